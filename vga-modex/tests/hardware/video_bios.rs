//! The video BIOS's options, fonts and state. The values are those of the Interrupt List and HelpPC.

use fastrand::Rng;
use vga_modex::pc::font;
use vga_modex::vga::{Rgb, Unit};

use super::*;

fn video(pc: &mut Machine, registers: [u16; 4]) -> Registers {
    call_bios(pc, 0x10, registers, &mut [])
}

fn bytes_at<const N: usize>(pc: &mut Machine, segment: u16, offset: u16) -> [u8; N] {
    let start = 16 * u32::from(segment) + u32::from(offset);
    std::array::from_fn(|index| pc.peek(start + index as u32))
}

/// Makes a font call with ES:BP at 2000:0000, where `table` is put.
fn with_font(pc: &mut Machine, [ax, bx, cx, dx]: [u16; 4], table: &[u8]) {
    for (address, &byte) in (0x2_0000..).zip(table) {
        pc.poke(address, byte);
    }
    let mut registers = Registers {
        ax,
        bx,
        cx,
        dx,
        es: 0x2000,
        ..Registers::default()
    };
    pc.call_bios(0x10, &mut registers, &mut []).unwrap();
}

fn first_cell<const N: usize>(pc: &mut Machine) -> [u8; N] {
    let frame = pc.vga_mut().scan_now();
    std::array::from_fn(|y| (0..8).fold(0, |bits, x| bits << 1 | u8::from(frame.pixel(x, y) != 0)))
}

#[test]
fn text_takes_the_chosen_scan_lines_at_the_next_mode_set() {
    for (choice, mode, size, height) in [
        (0, 3, (640, 200), 8),
        (1, 1, (320, 350), 14),
        (1, 7, (720, 350), 14),
        (2, 3, (720, 400), 16),
        (0, 0x12, (640, 480), 16),
    ] {
        let mut pc = Machine::headless();
        assert_eq!(
            video(&mut pc, [0x1200 | choice, 0x30, 0, 0]).ax & 0xFF,
            0x12
        );
        assert_eq!(pc.vga().screen_size(), (720, 400));
        pc.set_video_mode(mode).unwrap();
        assert_eq!((pc.vga().screen_size(), pc.peek(0x485)), (size, height));
    }
}

#[test]
fn a_new_text_font_leaves_only_whole_rows() {
    let mut pc = Machine::headless();
    video(&mut pc, [0x1201, 0x30, 0, 0]);
    pc.set_video_mode(3).unwrap();
    let results = [0x1112, 0x1111].map(|ax| {
        video(&mut pc, [ax, 0, 0, 0]);
        (pc.peek(0x484) + 1, pc.vga().screen_size().1)
    });
    assert_eq!(results, [(43, 344), (25, 350)]);
}

#[test]
fn the_data_area_tells_colour_from_monochrome() {
    for (mode, crtc, equipment, control, information) in [
        (0x03, 0xD4, 0x20, 0x60, 0x0003),
        (0x87, 0xB4, 0x30, 0xE2, 0x0103),
    ] {
        let mut pc = in_mode(mode);
        assert_eq!(bytes_at(&mut pc, 0x40, 0x63), [crtc, 0x03, 0x29, 0x30]);
        assert_eq!(
            (pc.peek(0x410) & 0x30, pc.peek(0x487)),
            (equipment, control)
        );
        let answer = video(&mut pc, [0x1200, 0x10, 0xFFFF, 0]);
        assert_eq!((answer.bx, answer.cx), (information, 9));
        assert_eq!(video(&mut pc, [0x0F00, 0, 0, 0]).ax & 0xFF, mode.into());
    }
}

#[test]
fn the_teletype_and_its_cursor_work_in_mode_7() {
    let mut pc = in_mode(7);
    pc.print("ok");
    assert_eq!(bytes_at(&mut pc, 0xB000, 0), [b'o', 7, b'k', 7]);
    pc.outb(0x3B4, crtc::CURSOR_LOW);
    assert_eq!(pc.inb(0x3B5), Ok(2));
}

#[test]
fn a_mode_set_can_be_told_to_keep_the_colours() {
    let mut pc = Machine::headless();
    pc.set_dacs(1, &[Rgb([1, 2, 3])]);
    let colours = [0x1201, 0x1200].map(|ax| {
        video(&mut pc, [ax, 0x31, 0, 0]);
        pc.set_video_mode(0x12).unwrap();
        pc.vga().palette()[1].0
    });
    assert_eq!(colours, [[1, 2, 3], [0, 0, 42]]);
}

#[test]
fn grey_is_30_59_and_11_per_cent() {
    let mut pc = in_mode(0x13);
    video(&mut pc, [0x101B, 1, 2, 0]);
    assert_eq!(
        pc.vga().palette()[1..4],
        [[5; 3], [25; 3], [0, 42, 42]].map(Rgb)
    );
    video(&mut pc, [0x1200, 0x33, 0, 0]);
    pc.set_video_mode(0x13).unwrap();
    video(&mut pc, [0x1010, 5, 0, 0x3F00]);
    assert_eq!(pc.vga().palette()[4..6], [[13; 3], [19; 3]].map(Rgb));
}

#[test]
fn a_colour_page_is_16_or_64_dac_entries() {
    for (paging, entry) in [(0, 128), (1, 32)] {
        let mut pc = in_mode(0x12);
        pc.set_dacs(entry, &[Rgb([1, 2, 3])]);
        video(&mut pc, [0x1013, paging << 8, 0, 0]);
        video(&mut pc, [0x1013, 0x0201, 0, 0]);
        assert_eq!(video(&mut pc, [0x101A, 0, 0, 0]).bx, 0x0200 | paging);
        assert_eq!(pc.vga_mut().scan_now().colour(0, 0), Rgb([1, 2, 3]));
    }
}

#[test]
fn the_mask_the_refresh_and_memory_access_can_be_switched() {
    let mut pc = in_mode(0x13);
    pc.poke(VIDEO_MEMORY, 15);
    video(&mut pc, [0x1018, 1, 0, 0]);
    assert_eq!(video(&mut pc, [0x1019, 0, 0, 0]).bx, 1);
    let seen = [0x1201, 0x1200].map(|ax| {
        video(&mut pc, [ax, 0x36, 0, 0]);
        video(&mut pc, [ax, 0x32, 0, 0]);
        (
            pc.vga_mut().scan_now().colour(0, 0).0,
            pc.peek(VIDEO_MEMORY),
        )
    });
    assert_eq!(seen, [([0; 3], 0xFF), ([0, 0, 42], 15)]);
}

#[test]
fn cursor_lines_are_scaled_until_that_is_turned_off() {
    let mut pc = Machine::headless();
    let tops = [0x1200, 0x1201].map(|ax| {
        video(&mut pc, [ax, 0x34, 0, 0]);
        video(&mut pc, [0x0100, 0, 0x0607, 0]);
        pc.vga().register(Unit::Crtc, crtc::CURSOR_START)
    });
    assert_eq!(tops, [13, 6]);
}

#[test]
fn the_cga_has_two_sets_of_colours_each_dim_or_bright() {
    let mut pc = in_mode(4);
    pc.poke(0xB_8000, 0x40);
    let colours = [0x0100, 0x0000, 0x0101, 0x0010].map(|bx| {
        video(&mut pc, [0x0B00, bx, 0, 0]);
        pc.vga_mut().scan_now().colour(0, 0).0
    });
    assert_eq!(
        colours,
        [[21, 63, 21], [0, 42, 0], [0, 42, 42], [21, 63, 63]]
    );
}

#[test]
fn a_background_in_mode_6_brings_the_first_of_the_three_colours_with_it() {
    let mut pc = in_mode(6);
    pc.poke(0xB_8000, 0x80);
    video(&mut pc, [0x0B00, 0x0001, 0, 0]);
    let colours = [0, 1].map(|x| pc.vga_mut().scan_now().colour(x, 0).0);
    assert_eq!(colours, [[0, 42, 42], [0, 0, 42]]);
}

#[test]
fn the_font_pointers_lead_to_the_glyphs() {
    let mut pc = in_mode(0x10);
    let mut glyph = |which: u16, offset: u16| {
        let answer = video(&mut pc, [0x1130, which << 8, 0, 0]);
        assert_eq!((answer.cx, answer.dx), (14, 24));
        bytes_at::<8>(&mut pc, answer.es, answer.bp + offset)
    };
    assert_eq!([glyph(0, 8), glyph(4, 8)], [font::glyph_8x8(0x81); 2]);
    assert_eq!(glyph(1, 14 * 65), font::glyph_8x14(65)[..8]);
    assert_eq!(glyph(2, 14 * 65), font::glyph_8x14(65)[..8]);
    assert_eq!(glyph(3, 8 * 65), font::glyph_8x8(65));
    assert_eq!(glyph(6, 16 * 65), font::glyph_8x16(65)[..8]);
    assert_eq!([glyph(5, 0)[0], glyph(7, 0)[0]], [0, 0]);
}

#[test]
fn graphics_modes_draw_the_programs_own_font() {
    let mut pc = in_mode(0x13);
    with_font(&mut pc, [0x1121, 0, 3, 66], &[0, 0, 0, 1, 2, 3]);
    pc.teletype(1, 15);
    assert_eq!((first_cell(&mut pc), pc.peek(0x484)), ([1, 2, 3, 0], 65));

    pc.set_video_mode(4).unwrap();
    with_font(&mut pc, [0x1120, 0, 0, 0], &[8, 7, 6, 5, 4, 3, 2, 1]);
    pc.teletype(0x80, 3);
    assert_eq!(first_cell(&mut pc), [8, 7, 6, 5, 4, 3, 2, 1]);
}

#[test]
fn a_graphics_mode_can_take_a_shorter_rom_font() {
    let mut pc = in_mode(0x10);
    video(&mut pc, [0x1123, 3, 0, 0]);
    pc.print("A");
    assert_eq!(
        (first_cell(&mut pc), pc.peek(0x484)),
        (font::glyph_8x8(b'A'), 42)
    );
}

#[test]
fn a_character_is_read_back_from_its_pixels() {
    for mode in [0x04, 0x12, 0x13] {
        let mut pc = in_mode(mode);
        video(&mut pc, [0x0951, 2, 1, 0]);
        assert_eq!(video(&mut pc, [0x0800, 0, 0, 0]).ax & 0xFF, 0x51);
    }
}

#[test]
fn a_string_goes_to_the_page_that_is_named() {
    let mut pc = Machine::headless();
    call_bios(&mut pc, 0x10, [0x1301, 0x011E, 1, 0], &mut [b'x']);
    assert_eq!(
        [0xB_8000, 0xB_9000, 0x452].map(|at| pc.peek(at)),
        [b' ', b'x', 1]
    );
}

#[test]
fn the_state_table_describes_the_mode() {
    for (mode, from_rows) in [
        (0x03, [25, 16, 0, 8, 0, 16, 0, 8, 2, 0, 0, 0x31]),
        (0x0E, [25, 8, 0, 8, 0, 16, 0, 4, 0, 0, 0, 0x11]),
        (0x12, [30, 16, 0, 8, 0, 16, 0, 1, 3, 0, 0, 0x11]),
        (0x13, [25, 8, 0, 8, 0, 0, 1, 1, 0, 0, 0, 0x11]),
    ] {
        let (mut pc, mut table) = (in_mode(mode), [0xEE; 65]);
        let answer = call_bios(&mut pc, 0x10, [0x1B00, 0, 0, 0], &mut table);
        assert_eq!((answer.ax & 0xFF, table[4]), (0x1B, mode));
        assert_eq!(table[0x22..0x2E], from_rows);
        assert_eq!([table[0x31], table[63], table[64]], [3, 0, 0xEE]);
        let [offset, segment] = [0, 2].map(|at| u16::from_le_bytes([table[at], table[at + 1]]));
        assert_eq!(
            bytes_at(&mut pc, segment, offset),
            [0xFF, 0xE0, 0x0F, 0, 0, 0, 0, 7]
        );
    }
}

#[test]
fn four_pages_of_50_rows_fit_in_text_memory() {
    let (mut pc, mut table) = (in_mode(3), [0; 64]);
    call_bios(&mut pc, 0x10, [0x1112, 0, 0, 0], &mut []);
    call_bios(&mut pc, 0x10, [0x1B00, 0, 0, 0], &mut table);
    assert_eq!([table[0x22], table[0x29]], [50, 4]);
}

#[test]
fn a_saved_state_comes_back_whole_or_in_parts() {
    let mut pc = Machine::headless();
    pc.set_unchained_mode(Unchained::X360x240);
    plot(&mut pc, 3, 0, 200);
    pc.set_dacs(200, &[Rgb([1, 2, 3])]);
    pc.set_attribute(0x14, 5);
    let picture = pc.vga_mut().scan_now().clone();
    let blocks = video(&mut pc, [0x1C00, 0, 7, 0]).bx;
    let mut state = vec![0; 64 * usize::from(blocks)];
    call_bios(&mut pc, 0x10, [0x1C01, 0, 7, 0], &mut state);

    pc.set_video_mode(0x8F).unwrap();
    call_bios(&mut pc, 0x10, [0x1C02, 0, 4, 0], &mut state);
    assert_eq!(
        (pc.vga().palette()[200], pc.video_mode()),
        (Rgb([1, 2, 3]), 0x0F)
    );
    let answer = call_bios(&mut pc, 0x10, [0x1C02, 0, 3, 0], &mut state);
    assert_eq!(
        (answer.ax & 0xFF, pc.video_mode(), pc.peek(0x410) & 0x30),
        (0x1C, 0x13, 0x20)
    );
    assert_eq!(*pc.vga_mut().scan_now(), picture);
    assert_eq!([0x3C4, 0x3C5].map(|port| pc.inb(port).unwrap()), [2, 8]);
    assert_eq!(pc.vga().register(Unit::Attribute, 0x14), 5);
}

#[test]
fn super_vga_calls_and_modes_change_nothing() {
    let mut pc = in_mode(0x13);
    let vesa = [[0x4F00, 0], [0x4F01, 0], [0x4F02, 0x101], [0x4F05, 0]];
    let vendors = [
        [0x1200, 0x80],
        [0x12F1, 0xF1],
        [0x5F00, 0],
        [0x6F00, 0],
        [0x7000, 0],
    ];
    let modes = [[0x002E, 0], [0x005F, 0], [0x006A, 0], [0x007F, 0x0200]];
    for [ax, bx] in [&vesa[..], &vendors, &modes].concat() {
        let mut buffer = [0; 256];
        let answer = call_bios(&mut pc, 0x10, [ax, bx, 0, 0], &mut buffer);
        assert_eq!((answer.ax, answer.bx, buffer), (ax, bx, [0; 256]));
    }
    assert_eq!(video(&mut pc, [0x0F00, 0, 0, 0]).ax, 0x2813);
}

#[test]
fn no_vendors_register_holds_what_is_written() {
    let mut pc = in_mode(0x13);
    // Cirrus, Trident, Paradise, S3 and Tseng.
    for (port, index) in [
        (0x3C4, 6),
        (0x3C4, 0x0E),
        (0x3CE, 0x0F),
        (0x3D4, 0x38),
        (0x3D4, 0x33),
    ] {
        pc.set_register(port, index, 0x12);
        assert_eq!(pc.inb(port + 1), Ok(0));
    }
    pc.outb(0x3CD, 0x55);
    assert_eq!(pc.inb(0x3CD), Ok(0xFF));
}

#[test]
fn any_subfunction_copes_with_any_registers_and_table() {
    for seed in 0..test_support::fuzz_rounds(10) {
        let (mut pc, mut random) = (Machine::headless(), Rng::with_seed(seed));
        for _ in 0..200 {
            let function = random
                .choice([0, 8, 9, 0x10, 0x11, 0x12, 0x1B, 0x1C])
                .unwrap();
            let limit = random.choice([3, 0x14, 0x38]).unwrap();
            let mut registers = Registers {
                ax: function << 8 | random.u16(..limit),
                bx: random.u16(..) & 0xFF37,
                cx: random.u16(..) >> random.u8(6..16),
                dx: random.u16(..),
                bp: random.u16(..),
                es: random.u16(..),
                ..Registers::default()
            };
            let mut table = vec![0; random.usize(..1000)];
            random.fill(&mut table);
            pc.call_bios(0x10, &mut registers, &mut table).unwrap();
        }
        pc.poke(0x489, 0x11);
        pc.set_video_mode(0x13).unwrap();
        pc.print("A");
        assert_eq!(first_cell(&mut pc), font::glyph_8x8(b'A'), "seed {seed}");
    }
}
