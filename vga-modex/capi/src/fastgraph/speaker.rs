//! Tones and tunes.

use vga_modex::fastgraph::{Repeat, Tone};

use super::{at_least_zero, fg, wait};
use crate::process::*;

/// A list that never ends stops at the end of a segment's worth.
const MOST_TONES: usize = 0x4000;

fn repeat(times: i32) -> Repeat {
    u32::try_from(times).map_or(Repeat::Forever, Repeat::Times)
}

/// A tune ends at a dollar sign. One that lacks it stops at the end of its string.
fn tune(p: &mut Process, place: Ptr) -> Vec<u8> {
    let bytes = (0..=u32::from(u16::MAX)).map(|index| p.get::<Byte>(place + index));
    bytes.take_while(|byte| !matches!(byte, b'$' | 0)).collect()
}

/// The groups of `N` numbers before the first that starts with 0.
fn groups<const N: usize>(p: &mut Process, list: Ptr) -> impl Iterator<Item = [u16; N]> {
    let mut fields = Fields(list);
    let next = move || std::array::from_fn(|_| fields.get::<Unsigned>(p) as u16);
    std::iter::repeat_with(next)
        .take_while(|group| group[0] != 0)
        .take(MOST_TONES)
}

routines! {
    fn fg_sound(p, hertz: Int, ticks: Int) {
        wait(p, |fg| fg.sound(hertz, ticks));
    }

    fn fg_quiet(p) {
        fg(p).quiet();
    }

    fn fg_sounds(p, list: Ptr, times: Int) {
        let tones: Vec<_> = groups(p, list).map(|[hz, ticks]| Tone { hz, ticks }).collect();
        fg(p).sounds(&tones, repeat(times));
    }

    /// Only a Tandy has the chip for this and `fg_voices`. Elsewhere they take their time in silence.
    fn fg_voice(p, _channel: Int, _hertz: Int, _volume: Int, ticks: Int) {
        if !wait(p, |fg| fg.is_playing()) {
            wait(p, |fg| fg.wait_ticks(at_least_zero(ticks)));
        }
    }

    fn fg_voices(p, list: Ptr, times: Int) {
        let rests: Vec<_> = groups(p, list).map(|[_, _, _, ticks]| Tone { hz: 0, ticks }).collect();
        fg(p).sounds(&rests, repeat(times));
    }

    fn fg_music(p, text: Ptr) {
        let tune = tune(p, text);
        wait(p, |fg| fg.music(tune));
    }

    fn fg_musicb(p, text: Ptr, times: Int) {
        let tune = tune(p, text);
        fg(p).music_background(tune, repeat(times));
    }

    fn fg_playing(p) -> Bool {
        wait(p, |fg| fg.is_playing())
    }

    fn fg_hush(p) {
        fg(p).hush();
    }

    fn fg_hushnext(p) {
        fg(p).hush_next();
    }

    fn fg_suspend(p) {
        fg(p).suspend();
    }

    fn fg_resume(p) {
        fg(p).resume();
    }
}
