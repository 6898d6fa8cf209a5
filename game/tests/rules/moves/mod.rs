//! The moves that the 1994 game lacks, with the campaign's numbers.

mod air_kick;
mod anywhere;
mod camera;
mod carried;
mod climbing;
mod gym;
mod jumping;
mod reach;
mod slopes;
mod stances;
mod swimming;
