//! The Sound Blaster's DSP and mixer.

use std::time::Duration;

use vga_modex::Machine;

use crate::driver::*;
use crate::{FM_CONCERT_A, during, listening_machine, write_fm};
use test_support::signal::{amplitude_at, assert_pitch, peak, roughness};

/// A machine whose DMA goes round and round, and the time at which it was sent `commands`.
fn after(commands: &[u8]) -> (Machine, Interrupts, Duration) {
    let mut pc = ready(Machine::headless());
    let interrupts = Interrupts::acknowledged(&mut pc);
    set_dma(&mut pc, AUTO, BUFFER, 2000);
    send(&mut pc, commands);
    let start = pc.now();
    (pc, interrupts, start)
}

/// 500 Hz for ever.
fn humming() -> Machine {
    let mut pc = ready(listening_machine());
    load(&mut pc, AUTO, &sine(500.0, 0..200));
    send(&mut pc, &[0x48, 99, 0, 0x1C]);
    pc
}

fn settled_amplitude(pc: &mut Machine, hertz: f64) -> f64 {
    during(pc, 50);
    amplitude_at(&during(pc, 100), hertz)
}

/// The replies are those of DOSBox 0.74-3 as a Sound Blaster 2, but for the input, which is 7Fh there.
#[test]
fn the_dsp_answers_what_detection_routines_ask() {
    let mut pc = Machine::headless();
    assert_eq!(replies(&mut pc), []);
    reset(&mut pc);
    assert_eq!(read(&mut pc, 0x22A), 0xAA, "the last reply stays");
    let questions: [(&[u8], &[u8]); 7] = [
        (&[0xE1], &[2, 1]),
        (&[0xE0, 0x55], &[0xAA]),
        (&[0xE4, 0x3C, 0xE8], &[0x3C]),
        (&[0xD8], &[0x00]),
        (&[0xD1, 0xD8], &[0xFF]),
        (&[0xF8], &[0x00]),
        (&[0x20], &[0x80]),
    ];
    for (question, answer) in questions {
        send(&mut pc, question);
        assert_eq!(replies(&mut pc), answer, "{question:02X?}");
    }
}

/// As DOSBox 0.74-3 answers.
#[test]
fn the_challenge_of_creatives_drivers_is_answered_by_dma() {
    let mut pc = ready(Machine::headless());
    set_dma(&mut pc, TO_MEMORY, BUFFER, 4);
    send(&mut pc, &[0xE2, 0x12, 0xE2, 0x34, 0xE2, 0x00, 0xE2, 0xFF]);
    let answers = [0, 1, 2, 3].map(|offset| pc.peek(BUFFER + offset));
    assert_eq!(answers, [0x2E, 0xBF, 0x28, 0xCD]);
}

#[test]
fn midi_bytes_are_not_taken_for_commands() {
    let mut pc = ready(Machine::headless());
    send(&mut pc, &[0x38, 0xE1, 0x35, 0xE1]);
    assert_eq!(replies(&mut pc), []);
    reset(&mut pc);
}

#[test]
fn a_forced_interrupt_comes_again_only_after_it_is_acknowledged() {
    let mut pc = ready(Machine::headless());
    let interrupts = Interrupts::handled_by(&mut pc, |_, _| {});
    force_interrupt(&mut pc);
    force_interrupt(&mut pc);
    assert_eq!(interrupts.times().len(), 1);
    read(&mut pc, 0x22E);
    force_interrupt(&mut pc);
    assert_eq!(interrupts.times().len(), 2);
}

fn force_interrupt(pc: &mut Machine) {
    send(pc, &[0xF2]);
    wait_us(pc, 100);
}

#[test]
fn a_forced_interrupt_leaves_the_driver_time_to_clear_its_flag() {
    let mut pc = ready(Machine::headless());
    let interrupts = Interrupts::acknowledged(&mut pc);
    send(&mut pc, &[0xF2]);
    wait_us(&mut pc, 10);
    assert_eq!(interrupts.times(), []);
    wait_us(&mut pc, 20);
    assert_eq!(interrupts.times().len(), 1);
}

#[test]
fn an_interrupt_that_is_acknowledged_while_masked_never_comes() {
    let mut pc = ready(Machine::headless());
    force_interrupt(&mut pc);
    assert_eq!(read(&mut pc, 0x20) & 0x80, 0x80);
    read(&mut pc, 0x22E);
    let interrupts = Interrupts::acknowledged(&mut pc);
    wait_us(&mut pc, 1000);
    assert_eq!(interrupts.times(), []);
}

#[cfg(feature = "files")]
#[test]
fn a_sample_comes_out_of_the_wav_at_its_pitch_and_length_and_interrupts_at_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sample.wav");
    let script = format!("wav {}\nwait 1000", path.display());
    let script = vga_modex::host::Script::parse("test", &script).unwrap();
    let mut pc = ready(script.into_machine());
    let interrupts = Interrupts::acknowledged(&mut pc);
    wait_us(&mut pc, 100_000);
    play(&mut pc, &sine(440.0, 0..5000));
    let start = pc.now();
    while pc.wait_retrace().is_ok() {}
    interrupts.assert_at(start, &[500_000]);

    let mut wav = hound::WavReader::open(path).unwrap();
    let rate = f64::from(wav.spec().sample_rate);
    let samples: Vec<i16> = wav.samples().map(Result::unwrap).collect();
    let is_loud = |sample: &i16| sample.abs() > 5000;
    let first = samples.iter().position(is_loud).unwrap();
    let last = samples.iter().rposition(is_loud).unwrap();
    let seconds = (last - first) as f64 / rate;
    assert!((seconds - 0.5).abs() < 0.001, "{seconds} s");
    assert_pitch(&samples[first..last], 440.0, 1.0);
}

#[test]
fn every_kind_of_transfer_interrupts_on_time() {
    let thrice = &[10_000, 20_000, 30_000];
    let transfers: [(&[u8], &[u64]); 14] = [
        (&[0x14, 99, 0], &[10_000]),
        (&[0x14, 0, 0], &[100]),
        (&[0x40, 211, 0x14, 99, 0], &[4500]),
        (&[0x48, 99, 0, 0x1C], thrice),
        (&[0x48, 99, 0, 0x90], thrice),
        (&[0x48, 99, 0, 0x91], &[10_000]),
        (&[0x80, 99, 0], &[10_000]),
        (&[0x24, 99, 0], &[10_000]),
        // ADPCM interrupts as it takes its last byte, with that byte's other samples still to play.
        (&[0x74, 49, 0], &[9900]),
        (&[0x77, 33, 0], &[9800]),
        (&[0x48, 49, 0, 0x1F], &[19_400]),
        (&[0x41, 0x4E, 0x20, 0xC0, 0x00, 99, 0], &[5000]),
        (&[0xC0, 0x20, 99, 0], &[5000]),
        (&[0xC6, 0x00, 99, 0], thrice),
    ];
    for (commands, times) in transfers {
        let (mut pc, interrupts, start) = after(commands);
        wait_us(&mut pc, 35_000);
        interrupts.assert_at(start, times);
    }
}

#[test]
fn silence_needs_no_dma() {
    let (mut pc, interrupts, start) = after(&[0x80, 99, 0]);
    wait_us(&mut pc, 5000);
    pc.outb(0x0A, 5);
    wait_us(&mut pc, 10_000);
    interrupts.assert_at(start, &[10_000]);
    assert_eq!(dma_word(&mut pc, 3), 1999);
}

#[test]
fn a_pause_keeps_the_place() {
    let (mut pc, interrupts, start) = after(&[0x14, 99, 0]);
    wait_us(&mut pc, 4010);
    send(&mut pc, &[0xD0]);
    wait_us(&mut pc, 49_985);
    assert_eq!(dma_word(&mut pc, 3), 1999 - 40);
    send(&mut pc, &[0xD4]);
    wait_us(&mut pc, 50_000);
    interrupts.assert_at(start, &[60_000]);
}

#[test]
fn commands_during_an_auto_initialised_transfer_wait_for_the_end_of_its_block() {
    let changes: [(&[u8], &[u64]); 3] = [
        (&[0xDA], &[10_000, 20_000]),
        (&[0x14, 29, 0], &[10_000, 20_000, 23_000]),
        (&[0x48, 199, 0], &[10_000, 20_000, 40_000]),
    ];
    for (commands, times) in changes {
        let (mut pc, interrupts, start) = after(&[0x48, 99, 0, 0x1C]);
        wait_us(&mut pc, 15_000);
        send(&mut pc, commands);
        wait_us(&mut pc, 40_000);
        interrupts.assert_at(start, times);
    }
}

#[test]
fn a_reset_ends_a_high_speed_transfer() {
    let (mut pc, interrupts, start) = after(&[0x48, 99, 0, 0x90]);
    wait_us(&mut pc, 15_000);
    reset(&mut pc);
    wait_us(&mut pc, 40_000);
    interrupts.assert_at(start, &[10_000]);
}

#[test]
fn a_reset_switches_the_speaker_off_unless_it_ends_a_high_speed_transfer() {
    let cases = [
        (0x90, 15_000, 0xFF),
        (0x91, 5000, 0xFF),
        (0x91, 15_000, 0),
        (0x1C, 5000, 0),
    ];
    for (command, micros, speaker) in cases {
        let (mut pc, ..) = after(&[0x48, 99, 0, command]);
        wait_us(&mut pc, micros);
        pc.outb(0x226, 1);
        reset(&mut pc);
        send(&mut pc, &[0xD8]);
        assert_eq!(replies(&mut pc), [speaker], "{command:02X} for {micros} µs");
    }
}

/// That card's output is always on, so its drivers need not send D1h.
#[test]
fn a_sound_blaster_16s_transfer_is_heard_without_the_speaker_command() {
    let mut pc = listening_machine();
    reset(&mut pc);
    load(&mut pc, AUTO, &sine(500.0, 0..200));
    send(&mut pc, &[0x41, 0x27, 0x10, 0xC6, 0x00, 99, 0]);
    assert!(settled_amplitude(&mut pc, 500.0) > 10_000.0);
}

#[test]
fn the_dsp_is_busy_now_and_then_while_it_plays() {
    let (mut pc, ..) = after(&[0x14, 99, 0]);
    let busy = (0..1000).filter(|_| read(&mut pc, 0x22C) & 0x80 != 0);
    assert!((1..100).contains(&busy.count()));
}

/// No block holds a whole number of cycles, so a stale, lost or late sample breaks the wave.
const AWKWARD_HZ: f64 = 437.0;
const BLOCK: usize = 256;

fn block(number: usize) -> Vec<u8> {
    sine(AWKWARD_HZ, number * BLOCK..(number + 1) * BLOCK)
}

/// Plays a sine from two halves of a buffer, and refills each as it ends.
fn double_buffering(pc: Machine) -> (Machine, Interrupts) {
    let mut pc = ready(pc);
    let interrupts = Interrupts::handled_by(&mut pc, |pc, played| {
        read(pc, 0x22E);
        store(pc, BUFFER + (played % 2 * BLOCK) as u32, &block(played + 2));
    });
    load(&mut pc, AUTO, &[block(0), block(1)].concat());
    send(&mut pc, &[0x48, 255, 0, 0x1C]);
    (pc, interrupts)
}

#[track_caller]
fn assert_plays_an_unbroken_sine(pc: &mut Machine) {
    during(pc, 200);
    let samples = during(pc, 1000);
    assert_pitch(&samples, AWKWARD_HZ, 1.0);
    // Rounding to eight bits is worth about 1%. A lost sample would turn the wave by 16 degrees.
    let roughness = roughness(&samples, AWKWARD_HZ);
    assert!(roughness < 0.015, "{roughness}");
}

#[test]
fn double_buffering_plays_without_clicks() {
    assert_plays_an_unbroken_sine(&mut double_buffering(listening_machine()).0);
}

#[test]
fn single_transfers_that_the_handler_chains_play_without_clicks() {
    let mut pc = ready(listening_machine());
    Interrupts::handled_by(&mut pc, |pc, played| {
        read(pc, 0x22E);
        play(pc, &block(played + 1));
    });
    play(&mut pc, &block(0));
    assert_plays_an_unbroken_sine(&mut pc);
}

#[test]
fn a_program_sees_the_same_whether_or_not_anyone_listens() {
    let observe = |pc| {
        let (mut pc, interrupts) = double_buffering(pc);
        let look = |step: u64| {
            wait_us(&mut pc, step * 7);
            (dma_word(&mut pc, 3), read(&mut pc, 0x22C), read(&mut pc, 8))
        };
        let seen: Vec<_> = (0..300).map(look).collect();
        (seen, interrupts.times(), pc.sound().has_played())
    };
    let unheard = observe(Machine::headless());
    assert_eq!((unheard.1.len(), unheard.2), (12, true));
    assert_eq!(observe(listening_machine()), unheard);
}

#[test]
fn a_snapshot_holds_a_transfer() {
    let (mut pc, interrupts, start) = after(&[0x14, 99, 0]);
    wait_us(&mut pc, 4000);
    let snapshot = pc.snapshot();
    wait_us(&mut pc, 10_000);
    pc.restore(&snapshot);
    assert_eq!(dma_word(&mut pc, 3), 1999 - 40);
    wait_us(&mut pc, 10_000);
    interrupts.assert_at(start, &[10_000, 10_000]);
}

#[test]
fn direct_output_plays_at_the_pace_of_the_program() {
    let mut pc = ready(listening_machine());
    for sample in sine(440.0, 0..5000) {
        let next = pc.now() + Duration::from_micros(125);
        send(&mut pc, &[0x10, sample]);
        pc.delay(next - pc.now()).unwrap();
    }
    assert_pitch(&pc.sound_mut().take_samples(), 440.0 * 0.8, 1.0);
}

#[test]
fn the_images_of_a_sample_are_filtered_out() {
    let mut pc = humming();
    let tone = settled_amplitude(&mut pc, 500.0);
    assert!(settled_amplitude(&mut pc, 9500.0) < tone / 300.0);
}

#[test]
fn a_transfer_goes_on_unheard_with_the_speaker_off() {
    let mut pc = humming();
    send(&mut pc, &[0xD3]);
    let interrupts = Interrupts::acknowledged(&mut pc);
    assert!(settled_amplitude(&mut pc, 500.0) < 1.0);
    assert_eq!(interrupts.times().len(), 15);
}

#[test]
fn stereo_is_mixed_to_one_channel() {
    let sides = sine(500.0, 0..200).into_iter().zip(sine(800.0, 0..200));
    let pairs: Vec<u8> = sides.flat_map(<[u8; 2]>::from).collect();
    let signed: Vec<u8> = pairs.iter().map(|sample| sample ^ 0x80).collect();
    let alone = settled_amplitude(&mut humming(), 500.0);
    let as_a_pro: (&[u8], _, &[u8]) = (&pairs, 2, &[0x40, 206, 0x48, 99, 0, 0x90]);
    for (bytes, switch, commands) in [as_a_pro, (&signed, 0, &[0xC6, 0x30, 99, 0])] {
        let mut pc = ready(listening_machine());
        set_mixer(&mut pc, 0x0E, switch);
        load(&mut pc, AUTO, bytes);
        send(&mut pc, commands);
        for hertz in [500.0, 800.0] {
            let share = settled_amplitude(&mut pc, hertz) / alone;
            assert!((share - 0.5).abs() < 0.02, "{share} at {hertz} Hz");
        }
    }
}

#[test]
fn adpcm_adds_up_its_differences() {
    // Twelve steps up and twelve down, each of the smallest size that leaves the step size alone.
    let formats = [(0x75, 0x11, 0x99, 2), (0x77, 0x25, 0xB7, 3)];
    for (command, up, down, per_byte) in formats {
        let cycle = [vec![up; 12 / per_byte], vec![down; 12 / per_byte]].concat();
        let bytes = [vec![0x80], cycle.repeat(300)].concat();
        let mut pc = ready(listening_machine());
        load(&mut pc, ONCE, &bytes);
        send_with_length(&mut pc, command, bytes.len() as u16);
        during(&mut pc, 100);
        assert_pitch(&during(&mut pc, 500), 10_000.0 / 24.0, 2.0);
    }
}

#[test]
fn the_mixer_reads_back_and_resets() {
    let mut pc = Machine::headless();
    set_mixer(&mut pc, 0x22, 0xF3);
    assert_eq!(read(&mut pc, 0x225), 0xF3);
    set_mixer(&mut pc, 0x00, 0);
    pc.outb(0x224, 0x22);
    assert_eq!(read(&mut pc, 0x225), 0xFF);
}

#[test]
fn each_volume_of_the_mixer_governs_its_own_sources() {
    let heard_with = |register, value| {
        let mut pc = humming();
        write_fm(&mut pc, &FM_CONCERT_A);
        set_mixer(&mut pc, register, value);
        [500.0, 440.0].map(|hertz| settled_amplitude(&mut pc, hertz))
    };
    let full = heard_with(0x22, 0xFF);
    // Level 4 of 7 is about 10 dB down, and one side alone 6.
    let settings = [
        (0x04, 0x99, [-10.0, 0.0]),
        (0x26, 0x99, [0.0, -10.0]),
        (0x22, 0xF0, [-6.0, -6.0]),
    ];
    for (register, value, expected) in settings {
        let heard = heard_with(register, value);
        let decibels = [0, 1].map(|n| (20.0 * (heard[n] / full[n]).log10()).round());
        assert_eq!(decibels, expected, "register {register:02X}");
    }
}

#[test]
fn the_fm_chip_is_at_the_cards_ports_too() {
    for base in [0x220, 0x228] {
        let mut pc = listening_machine();
        for (register, value) in FM_CONCERT_A.into_iter().chain([(2, 0xFF), (4, 0x21)]) {
            pc.outb(base, register);
            pc.outb(base + 1, value);
        }
        assert_pitch(&during(&mut pc, 500), 440.0, 1.0);
        assert_eq!(read(&mut pc, base) & 0xE0, 0xC0);
    }
}

/// The machine's own fuzzing seldom gets a transfer going, and never listens.
#[test]
fn random_commands_always_leave_a_working_card() {
    for seed in 0..test_support::fuzz_rounds(20) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut pc = humming();
        let noise: Vec<u8> = (0..200).map(|_| random.u8(..)).collect();
        store(&mut pc, BUFFER, &noise);
        for _ in 0..2000 {
            let any = random.u8(..);
            let byte = random.choice([0, 0xFF, any, any, any, any]).unwrap();
            match random.u8(..40) {
                0 => reset(&mut pc),
                1 => set_dma(&mut pc, AUTO, BUFFER, 200),
                2 => pc.outb(random.u16(..0x10), byte),
                3 => pc.outb(0x83, byte),
                4 => set_mixer(&mut pc, random.u8(..0x40), byte),
                5 => _ = read(&mut pc, random.u16(0x220..0x230)),
                6..10 => wait_us(&mut pc, random.u64(..1000)),
                _ => pc.outb(0x22C, byte),
            }
        }
        assert!(peak(&pc.sound_mut().take_samples()) < 32_767, "seed {seed}");
        let mut pc = ready(pc);
        pc.outb(0x0D, 0);
        set_mixer(&mut pc, 0, 0);
        play(&mut pc, &sine(500.0, 0..2000));
        assert!(settled_amplitude(&mut pc, 500.0) > 10_000.0, "seed {seed}");
    }
}
