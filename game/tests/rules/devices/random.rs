//! Random devices, placed and played at random.

use super::*;
use crate::episode::RandomKeys;
use tommy::data::Difficulty;
use tommy::save::{Playthrough, Save};
use tommy::world::Input;
use vga_modex::host::store::Stored;
