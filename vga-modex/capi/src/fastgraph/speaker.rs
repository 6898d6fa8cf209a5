//! Tones and tunes.

use vga_modex::fastgraph::{Repeat, Tone};

use super::{poll, wait, with};
use crate::boundary::Ptr;

/// A tune ends at a dollar sign. One that lacks it stops at the end of its string.
const TUNE_ENDS: &[u8] = b"$\0";

fn repeat(times: i32) -> Repeat {
    u32::try_from(times).map_or(Repeat::Forever, Repeat::Times)
}

export! {
    fn fg_sound(hertz: i32, ticks: i32) {
        wait(|fg| fg.sound(hertz, ticks));
    }

    fn fg_quiet() {
        with(|fg| fg.quiet());
    }

    /// The list holds a frequency and a length for each tone, and then a zero.
    fn fg_sounds(list: Ptr<i32>, times: i32) {
        let starts = (0..).step_by(2).take_while(|&index| list.at(index) != 0);
        let tones: Vec<_> = starts.map(|index| Tone { hz: list.at(index) as u16, ticks: list.at(index + 1) as u16 }).collect();
        with(|fg| fg.sounds(&tones, repeat(times)));
    }

    fn fg_music(tune: Ptr) {
        let tune = tune.until(TUNE_ENDS).to_owned();
        wait(|fg| fg.music(tune));
    }

    fn fg_musicb(tune: Ptr, times: i32) {
        with(|fg| fg.music_background(tune.until(TUNE_ENDS), repeat(times)));
    }

    fn fg_playing() -> i32 {
        poll(|fg| fg.is_playing()).into()
    }

    fn fg_hush() {
        with(|fg| fg.hush());
    }

    fn fg_hushnext() {
        with(|fg| fg.hush_next());
    }
}
