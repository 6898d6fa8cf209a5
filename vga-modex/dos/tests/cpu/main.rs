//! The 386 and the 387.

mod programs;
mod vectors;
