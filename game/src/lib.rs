//! Tommy's Adventures.

pub mod data;
pub mod screens;
pub mod view;
pub mod world;
