//! The asset commands of `modex`, run as their users run them.

mod colours;
mod episode;
mod maps;
mod mutation;
mod output;
mod pictures;
mod real_tiled;
mod round_trip;
mod sheets;
mod support;
