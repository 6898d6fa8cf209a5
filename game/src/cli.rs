//! The command line.

use std::path::PathBuf;

use clap::{Parser, value_parser};
use tommy::data::{BuiltIn, Difficulty};

/// Tommy's Adventures: a 1994-style side-scroller on an emulated VGA.
///
/// Arrows run and look. Ctrl jumps, Alt shoots and Space kicks, and so do the first three letter
/// keys of the bottom row (Z, X and C on a US keyboard). Esc pauses.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    /// Play the data set in this folder, not the built-in episodes
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,

    /// Play only this built-in episode: sun-scarab or first-steps. A save or a demo chooses its own
    #[arg(long, value_name = "NAME", conflicts_with = "data")]
    pub episode: Option<BuiltIn>,

    /// Skip the title and start a new game on this level, of the campaign unless another episode is named
    #[arg(long, value_name = "N", conflicts_with_all = ["replay", "load"])]
    pub level: Option<usize>,

    /// How hard the game that --level starts is: easy, normal or hard
    #[arg(long, value_name = "NAME", default_value_t, requires = "level")]
    pub difficulty: Difficulty,

    /// Skip the title and carry on from this save, as a game of its own; a replay skips the frames that led to it
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,

    /// Screen refreshes for each frame of live play: 2 is 35 frames a second, 1 is 70
    #[arg(long, value_name = "N", default_value_t = 2, conflicts_with = "replay")]
    #[arg(value_parser = value_parser!(u32).range(1..=8))]
    pub retraces: u32,

    /// Write one game's keys to this demo file, which must be new
    #[arg(long, value_name = "FILE", conflicts_with_all = ["replay", "load"])]
    pub record: Option<PathBuf>,

    /// Play this demo file. It is shown in a window unless it has something to print or write
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,

    /// Print the game's state after every frame (in live play too)
    #[arg(long)]
    pub trace: bool,

    /// Write the replay's last picture to this PNG file
    #[arg(long, value_name = "FILE", requires = "replay")]
    pub screenshot: Option<PathBuf>,

    /// Write the replay's sound to this WAV file
    #[arg(long, value_name = "FILE", requires = "replay")]
    pub wav: Option<PathBuf>,

    /// Save the game to this file where the replay ends
    #[arg(long, value_name = "FILE", requires = "replay")]
    pub save: Option<PathBuf>,

    /// End the replay after this frame
    #[arg(long, value_name = "FRAME", requires = "replay")]
    pub until: Option<u64>,

    /// Replay at full speed and print only how it ended
    #[arg(long, requires = "replay")]
    pub headless: bool,

    /// Let an output replace a recording, an input of this command or a file of another kind
    #[arg(long)]
    pub force: bool,
}

impl Arguments {
    /// Whether a replay is to print or write something, and so needs no window.
    pub fn has_outputs(&self) -> bool {
        self.trace || self.screenshot.is_some() || self.wav.is_some() || self.save.is_some()
    }
}
