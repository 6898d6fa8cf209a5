//! No sequence of accesses may panic, hang or grow without bound.
//!
//! `MODEX_FUZZ_ROUNDS` sets how many machines are tried.

use fastrand::Rng;
use vga_modex::pc::{Key, Registers};

use super::board_robustness::board_port;
use super::*;

const STEPS: usize = 1500;
/// The widest and tallest picture that the registers can describe.
const LARGEST_FRAME: (usize, usize) = (256 * 9, 2 * 1024);

/// Extremes are where the faults are.
pub fn byte(random: &mut Rng) -> u8 {
    match random.u8(..6) {
        0 => 0,
        1 => 0xFF,
        2 => random.u8(..0x20),
        _ => random.u8(..),
    }
}

pub fn word(random: &mut Rng) -> u16 {
    u16::from_le_bytes([byte(random), byte(random)])
}

fn port(random: &mut Rng) -> u16 {
    match random.u8(..8) {
        0 => random.u16(..),
        1 | 2 => board_port(random),
        3 => random.u16(0x3B0..0x3E0),
        _ => random.u16(0x3C0..0x3D0),
    }
}

fn address(random: &mut Rng) -> u32 {
    match random.u8(..8) {
        0 => random.u32(..),
        1 => random.u32(0x400..0x500),
        _ => random.u32(0x9_FFF0..0xC_0010),
    }
}

fn bios_call(pc: &mut Machine, random: &mut Rng) {
    let (number, function) = random
        .choice([
            (0x10, 0x1D),
            (0x10, 0x14),
            (0x16, 6),
            (0x1A, 3),
            (0x21, 0x0D),
            (0x33, 1),
        ])
        .unwrap();
    let ax = u16::from_be_bytes([random.u8(..function), byte(random)]);
    let mut registers = Registers {
        ax,
        bx: word(random),
        cx: word(random),
        dx: word(random),
        ..Registers::default()
    };
    let mut buffer: Vec<u8> = (0..random.usize(..40)).map(|_| byte(random)).collect();
    // With no key to come, reading one reports a closed machine rather than waiting.
    let _ = pc.call_bios(number, &mut registers, &mut buffer);
}

/// One thing that a program or its user might do. Gives whatever was read.
pub fn random_step(pc: &mut Machine, random: &mut Rng) -> u8 {
    match random.u8(..100) {
        0..25 => pc.outb(port(random), byte(random)),
        25..45 => pc.set_register(
            random.choice([0x3B4, 0x3C4, 0x3CE, 0x3D4, 0x3D4]).unwrap(),
            random.u8(..0x1A),
            byte(random),
        ),
        45..50 => pc.set_attribute(random.u8(0x10..0x15), byte(random)),
        50..62 => return pc.inb(port(random)).unwrap(),
        62..80 => pc.poke(address(random), byte(random)),
        80..90 => return pc.peek(address(random)),
        90..93 => pc.delay(Duration::from_micros(random.u64(..2000))).unwrap(),
        93 => pc.wait_retrace().unwrap(),
        94 => pc.key_down(*random.choice(Key::ALL).unwrap()),
        95 => Key::ALL.iter().for_each(|&key| pc.key_up(key)),
        96 => pc.outw(port(random), word(random)),
        97 => return u8::from(pc.set_interrupts_enabled(random.bool())),
        _ => bios_call(pc, random),
    }
    0
}

#[test]
fn random_accesses_always_leave_a_working_machine() {
    let rounds = test_support::fuzz_rounds(40);
    for seed in 0..rounds {
        let mut random = Rng::with_seed(seed);
        let mut pc = in_mode(random.choice([0x03, 0x04, 0x0D, 0x12, 0x13]).unwrap());
        pc.set_inspected(seed % 4 == 0);
        pc.set_speed(vga_modex::pc::Speed::ALL[seed as usize % 3]);
        for _ in 0..STEPS {
            random_step(&mut pc, &mut random);
            let frame = pc.vga().frame();
            assert!(
                frame.width() <= LARGEST_FRAME.0 && frame.scan_lines().len() <= LARGEST_FRAME.1,
                "seed {seed}"
            );
        }
        assert!(pc.activity().writes.len() <= 4096);
        #[cfg(feature = "files")]
        show(&pc, &mut random);

        pc.set_interrupts_enabled(false);
        pc.poke(0x489, 0x11); // the default palette, in colour
        pc.set_video_mode(0x13).unwrap();
        pc.poke(VIDEO_MEMORY + 321, 4);
        pc.wait_retrace().unwrap();
        assert_eq!(pc.vga().frame().colour(1, 1).0, [42, 0, 0], "seed {seed}");
    }
}

#[test]
fn random_keyboard_commands_and_mouse_calls_leave_both_working() {
    for seed in 0..test_support::fuzz_rounds(20) {
        let random = &mut Rng::with_seed(seed);
        let mut pc = in_mode(random.choice([0x01, 0x03, 0x04, 0x12, 0x13]).unwrap());
        for _ in 0..STEPS {
            let [bx, cx, dx, si, di, es] = [(); 6].map(|()| word(random));
            let [x, y] = [(); 2].map(|()| random.i32(..) >> random.u8(..32));
            let mut registers = Registers {
                bx,
                cx,
                dx,
                si,
                di,
                es,
                ..Registers::default()
            };
            let (number, ax) = match random.u8(..12) {
                0 => (
                    0x16,
                    u16::from_be_bytes([random.u8(..0x13), random.u8(..8)]),
                ),
                _ => (0x33, random.u16(1..0x28)),
            };
            registers.ax = ax;
            match random.u8(..12) {
                0 => pc.outb(0x60, random.u8(0xE0..)),
                1 => pc.outb(random.choice([0x60, 0x64]).unwrap(), random.u8(..)),
                2 => pc.mouse_mut().point_at(x, y),
                3 => pc.mouse_mut().move_by(x as f32, y as f32),
                4 => pc.mouse_mut().set_limits(x..=y, y..=x),
                5 => _ = pc.mouse_mut().recall_pointer(),
                6..9 => _ = random_step(&mut pc, random),
                _ => _ = pc.call_bios(number, &mut registers, &mut [byte(random); 70]),
            }
        }
        pc.set_interrupts_enabled(false);
        pc.set_video_mode(0x13).unwrap();
        pc.mouse_mut().point_at(7, 8);
        pc.mouse_mut().point_at(9, 10);
        assert_eq!(pc.mouse().position(), (9, 10), "seed {seed}");
        pc.outb(0x64, 0xAE);
        pc.outb(0x60, 0xEE);
        let echoes = (0..40).any(|_| {
            wait_ms(&mut pc, 2);
            pc.inb(0x64).unwrap() & 1 != 0 && pc.inb(0x60).unwrap() == 0xEE
        });
        assert!(echoes, "seed {seed}");
    }
}

/// The scaler and the inspector must cope with whatever the registers hold.
#[cfg(feature = "files")]
fn show(pc: &Machine, random: &mut Rng) {
    use vga_modex::host::{Inspector, MemoryView, Scaler};
    use vga_modex::pc::Monitor;

    let size = (random.usize(..900), random.usize(..700));
    let monitor = Monitor {
        integer_scale: random.bool(),
        scan_lines: random.bool(),
        border: random.bool(),
        ..Monitor::default()
    };
    assert_eq!(
        Scaler::default()
            .scale(pc.vga().frame(), size, monitor)
            .len(),
        size.0 * size.1
    );
    let view = if random.bool() {
        MemoryView::Picture
    } else {
        MemoryView::Plane(random.usize(..4))
    };
    assert_eq!(
        Inspector::new(view).draw(pc, "").len(),
        Inspector::SIZE.0 * Inspector::SIZE.1
    );
}
