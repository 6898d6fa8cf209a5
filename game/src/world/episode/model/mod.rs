//! The data of a level in play, and the map and camera that it moves over.

pub mod body;
pub mod camera;
mod carrying;
pub mod character;
pub mod collision;
pub mod context;
pub mod devices;
mod edges;
pub mod inventory;
pub mod message;
pub mod object;
pub mod random;
pub mod solid;
