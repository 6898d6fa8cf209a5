//! The PC speaker, through the PIT and port 61h.

use std::time::Duration;

use vga_modex::pc::port;

use crate::signal::{amplitude_at, assert_pitch, peak};
use crate::{RATE, during, listening, listening_machine, start_speaker, until};

const PIT_HZ: f64 = 1_193_182.0;

fn tone(divisor: u16) -> Vec<i16> {
    let mut pc = listening_machine();
    start_speaker(&mut pc, divisor);
    during(&mut pc, 500);
    during(&mut pc, 1000)
}

#[test]
fn the_pitch_is_the_pit_clock_over_the_divisor() {
    for divisor in [200, 1193, 2712, 20_000] {
        assert_pitch(&tone(divisor), PIT_HZ / f64::from(divisor), 1.0);
    }
}

#[test]
fn harmonics_above_the_output_band_do_not_fold_back() {
    let (samples, hertz) = (tone(170), PIT_HZ / 170.0);
    let alias = f64::from(RATE) - 5.0 * hertz;
    assert!(amplitude_at(&samples, alias) < amplitude_at(&samples, hertz) / 1000.0);
}

#[test]
fn an_ultrasonic_tone_is_silent() {
    for divisor in [2, 19, 40] {
        assert!(peak(&tone(divisor)) < 10, "divisor {divisor}");
    }
}

#[test]
fn toggling_the_data_bit_makes_a_tone() {
    let mut pc = listening_machine();
    for _ in 0..500 {
        for bits in [port::SPEAKER_DATA, 0] {
            pc.outb(port::SYSTEM_CONTROL, bits);
            pc.delay(Duration::from_micros(500)).unwrap();
        }
    }
    assert_pitch(&pc.sound_mut().take_samples()[4800..], 1000.0, 2.0);
}

#[test]
fn a_cone_held_out_settles_to_silence() {
    let mut pc = listening_machine();
    pc.outb(port::SYSTEM_CONTROL, port::SPEAKER_DATA);
    assert!(peak(&during(&mut pc, 1000)) > 4000);
    assert_eq!(peak(&during(&mut pc, 100)), 0);
}

#[test]
fn uncollected_output_is_bounded() {
    assert_eq!(until(&mut listening(), 12_000).len(), 10 * RATE as usize);
}
