//! Tones and tunes, judged by the samples that come out.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use vga_modex::fastgraph::{Fastgraph, Repeat, Tone};
use vga_modex::pc::{FastTimer, Handler, vector};

use crate::{Outcome, mode_20};

const RATE: usize = 48_000;

fn listening() -> Fastgraph {
    let mut fg = mode_20();
    fg.machine_mut()
        .sound_mut()
        .set_output_rate(Some(RATE as u32));
    fg
}

fn wait(fg: &mut Fastgraph, milliseconds: u64) {
    fg.machine_mut()
        .delay(Duration::from_millis(milliseconds))
        .unwrap();
}

/// Checks the pitch, or 0 for silence, in the 40 ms from each of these times in milliseconds.
#[track_caller]
fn assert_heard(fg: &mut Fastgraph, expected: &[(usize, usize)]) {
    const WINDOW: usize = RATE / 25;
    let samples = fg.machine_mut().sound_mut().take_samples();
    for &(time, hz) in expected {
        let window = &samples[time * RATE / 1000..][..WINDOW];
        let rises: Vec<usize> = (1..WINDOW)
            .filter(|&at| window[at - 1] < 1000 && window[at] >= 1000)
            .collect();
        let heard = match rises[..] {
            [first, .., last] => (rises.len() - 1) * RATE / (last - first),
            _ => 0,
        };
        assert!(
            heard.abs_diff(hz) <= hz / 100,
            "{heard} Hz at {time} ms, not {hz}"
        );
    }
}

fn milliseconds_of(tune: &str) -> u128 {
    let mut fg = mode_20();
    let before = fg.machine().now();
    fg.music(tune).unwrap();
    (fg.machine().now() - before).as_millis()
}

#[test]
fn a_tone_lasts_its_ticks_or_until_it_is_stopped() -> Outcome {
    let mut fg = listening();
    fg.sound(1000, 4)?;
    assert_eq!(fg.machine().now().as_millis() / 10, 21);
    wait(&mut fg, 100);
    fg.sound(500, 0)?;
    wait(&mut fg, 200);
    fg.quiet();
    wait(&mut fg, 100);
    assert_heard(&mut fg, &[(100, 1000), (250, 0), (400, 500), (550, 0)]);
    Ok(())
}

#[test]
fn notes_have_their_pitches_and_gaps() -> Outcome {
    let mut fg = listening();
    fg.music("C a O+ C# O- O- S2 A P O9 S0 B $ C")?;
    let notes = [
        (100, 262),
        (450, 0),
        (600, 440),
        (1100, 554),
        (1600, 220),
        (1890, 0),
        (2100, 0),
        (2950, 247),
    ];
    assert_heard(&mut fg, &notes);
    Ok(())
}

#[test]
fn lengths_follow_the_tempo_and_dots_and_bad_commands_are_skipped() {
    let tunes = [
        "C",
        "L1 T240 C",
        "L8 C#..",
        "P.",
        "L0 L65 T31 T256 T99999999999 C",
        "L T O S ? #",
        "C$C",
    ];
    assert_eq!(
        tunes.map(milliseconds_of),
        [500, 1000, 437, 750, 500, 0, 500]
    );
}

#[test]
fn background_tones_repeat_while_the_clock_keeps_time_and_other_sounds_are_ignored() -> Outcome {
    let mut fg = listening();
    let handler = fg.machine().vector(vector::TIMER);
    fg.sounds(
        &[Tone { hz: 400, ticks: 18 }, Tone { hz: 800, ticks: 18 }],
        Repeat::Times(2),
    );
    assert_eq!(fg.machine().timer_divisor(), 16_384);
    fg.sound(3000, 5)?;
    fg.music("C")?;
    fg.quiet();
    wait(&mut fg, 950);
    assert!(fg.is_playing()?);
    assert_eq!(fg.clock()?, 17);
    wait(&mut fg, 150);
    assert!(fg.machine().vector(vector::TIMER) == handler && fg.machine().timer_divisor() == 0);
    assert!(!fg.is_playing()?);
    assert_heard(
        &mut fg,
        &[(100, 400), (300, 800), (600, 400), (900, 800), (1030, 0)],
    );
    Ok(())
}

#[test]
fn endless_music_stops_now_or_after_its_round() -> Outcome {
    let mut fg = mode_20();
    fg.music_background("C", Repeat::Forever);
    wait(&mut fg, 5100);
    fg.hush_next();
    assert!(fg.is_playing()?);
    wait(&mut fg, 450);
    assert!(!fg.is_playing()?);
    fg.music_background("C", Repeat::Forever);
    fg.hush();
    assert!(!fg.is_playing()?);
    Ok(())
}

#[test]
fn background_music_leaves_the_programs_fast_timer_alone() {
    for timer_comes_first in [true, false] {
        let mut fg = mode_20();
        let calls = Rc::new(Cell::new(0));
        let counter = Rc::clone(&calls);
        fg.machine_mut().set_vector(
            vector::USER_TIMER,
            Handler::new(move |_| counter.update(|count| count + 1)),
        );
        let _early = timer_comes_first.then(|| FastTimer::install(fg.machine_mut(), 8));
        fg.music_background("C", Repeat::Times(1));
        let _late = (!timer_comes_first).then(|| FastTimer::install(fg.machine_mut(), 8));
        wait(&mut fg, 2000);
        assert_eq!((calls.get(), fg.machine().bios_ticks()), (291, 36));
    }
}

#[test]
fn suspended_sound_is_silent_and_resumes_where_it_was() -> Outcome {
    let mut fg = listening();
    fg.music_background("S0 A O5 A", Repeat::Times(1));
    wait(&mut fg, 200);
    fg.suspend();
    wait(&mut fg, 1000);
    assert!(fg.is_playing()?);
    fg.resume();
    wait(&mut fg, 1000);
    assert_heard(
        &mut fg,
        &[(100, 440), (600, 0), (1400, 440), (1600, 880), (2100, 0)],
    );
    Ok(())
}
