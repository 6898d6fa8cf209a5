//! The asset commands of `modex`, run as their users run them.

mod between_levels;
mod colours;
mod devices;
mod enemy_guide;
mod episode;
mod folders;
mod identity;
mod interruption;
mod letter_case;
mod maps;
mod mutation;
mod new_game;
mod output;
mod palettes;
mod pictures;
mod reach;
mod real_tiled;
mod round_trip;
mod scenery;
mod sheets;
mod slips;
mod support;
mod text;
mod tile_properties;
mod tiled_formats;
mod versions;
