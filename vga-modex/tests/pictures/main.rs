//! Picture files, bitmaps and fonts.

mod bitmaps;
mod files;
mod pcx;
