//! What Tommy and the enemies both do and suffer: attacks, hits and ailments.

mod change;
mod character;
mod devices;
mod enemy;
pub mod kick;
pub mod launch;
