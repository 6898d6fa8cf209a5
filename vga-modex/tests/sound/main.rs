//! The speaker, the FM chip, the Sound Blaster, the sample channels, songs, effects, and the way to
//! the host's sound card.

mod blaster;
#[cfg(all(feature = "audio", feature = "window", target_os = "linux"))]
mod capture;
mod channels;
mod dma;
mod driver;
mod effects;
mod files;
mod fm;
mod mutation;
mod notice;
mod songs;
mod speaker;
#[cfg(feature = "files")]
mod wav;

use std::time::Duration;

use test_support::signal::RATE;
use vga_modex::Machine;
use vga_modex::pc::port;
use vga_modex::sound::Sound;

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn listening() -> Sound {
    let mut sound = Sound::default();
    sound.set_output_rate(Some(RATE));
    sound
}

fn listening_machine() -> Machine {
    let mut pc = Machine::headless();
    pc.sound_mut().set_output_rate(Some(RATE));
    pc
}

/// What is heard from the last call until this time.
fn until(sound: &mut Sound, millis: u64) -> Vec<i16> {
    sound.advance_to(ms(millis));
    sound.take_samples()
}

/// What is heard during a wait that starts now.
fn during(pc: &mut Machine, millis: u64) -> Vec<i16> {
    pc.sound_mut().take_samples();
    pc.delay(ms(millis)).unwrap();
    pc.sound_mut().take_samples()
}

fn start_speaker(pc: &mut Machine, divisor: u16) {
    pc.outb(port::PIT_CONTROL, port::SPEAKER_SQUARE_WAVE);
    for byte in divisor.to_le_bytes() {
        pc.outb(port::PIT_CHANNEL_2, byte);
    }
    pc.outb(
        port::SYSTEM_CONTROL,
        port::SPEAKER_GATE | port::SPEAKER_DATA,
    );
}

fn write_fm(pc: &mut Machine, writes: &[(u8, u8)]) {
    for &(register, value) in writes {
        pc.outb(port::FM_ADDRESS, register);
        pc.outb(port::FM_DATA, value);
    }
}

/// A held sine on channel 0 with F-number 580 in block 4: 580 * 49716 / 2^16 = 440.0 Hz.
const FM_CONCERT_A: [(u8, u8); 5] = [
    (0x23, 0x21),
    (0x63, 0xF0),
    (0x83, 0x0F),
    (0xA0, 0x44),
    (0xB0, 0x32),
];
