//! The probes in `devices/` that are judged by their picture, and the video BIOS as C reaches it.

use crate::devices::built;
use crate::folder::colour::{BLACK, WHITE};
use crate::folder::{Picture, WAIT, passes};

fn picture_of(probe: &str, script: &str) -> Picture {
    let folder = built(probe);
    folder.run(script).exits_with(0);
    folder.picture("a.png")
}

#[test]
fn a_256_colour_pixel_passes_through_the_attribute_palette() {
    let picture = picture_of("ATTR256", "wait 1000\nscreenshot a.png");
    assert_eq!(picture.pixels, vec![[255, 0, 0]; 320 * 200]);
}

#[test]
fn vertical_blanking_hides_the_bottom_and_then_the_top() {
    let folder = built("VBLANK");
    let script = "wait 1000\nscreenshot a.png\npress space\nscreenshot b.png";
    folder.run(script).exits_with(0);
    let extents = |name| [WHITE, BLACK].map(|colour| folder.picture(name).extent(colour).unwrap());
    assert_eq!(extents("a.png"), [[0, 319, 0, 164], [0, 319, 165, 199]]);
    assert_eq!(extents("b.png"), [[0, 319, 50, 199], [0, 319, 0, 49]]);
}

#[test]
fn horizontal_blanking_hides_the_right_quarter() {
    let picture = picture_of("HBLANK", "wait 1000\nscreenshot a.png");
    assert_eq!(
        [WHITE, BLACK].map(|colour| picture.extent(colour).unwrap()),
        [[0, 239, 0, 199], [240, 319, 0, 199]]
    );
}

#[test]
fn the_border_is_in_a_screenshot_that_asks_for_it() {
    const GREEN: [u8; 3] = [0, 42, 0];
    let folder = built("BORDER");
    let script = "wait 1000\nscreenshot a.png\nscreenshot border b.png";
    folder.run(script).exits_with(0);
    let (plain, bordered) = (folder.picture("a.png"), folder.picture("b.png"));
    assert_eq!((plain.extent(GREEN), bordered.size), (None, (336, 216)));
    for (x, y) in (0..216).flat_map(|y| (0..336).map(move |x| (x, y))) {
        let is_inside = (8..328).contains(&x) && (8..208).contains(&y);
        let expected = if is_inside {
            plain.at(x - 8, y - 8)
        } else {
            GREEN
        };
        assert_eq!(bordered.at(x, y), expected, "{x}, {y}");
    }
}

#[test]
fn the_card_interrupts_every_frame_that_it_is_armed_for() {
    let outcome = built("VRETIRQ").run(WAIT).exits_with(0);
    assert!(
        outcome.output.contains("irq2_in_20_frames = 20"),
        "{}",
        outcome.output
    );
}

#[test]
fn the_state_calls_and_a_graphics_font_take_the_programs_own_memory() {
    passes(
        r#"#include <dos.h>
        struct REGPACK r;
        unsigned char table[64], state[1024], font[256 * 2] = { 0, 0, 0x80, 0x01 };
        int video(int ax, int bx, int cx, void *buffer) {
            r.r_ax = ax; r.r_cx = cx; r.r_es = FP_SEG(buffer);
            r.r_di = r.r_bp = FP_OFF(buffer);
            r.r_bx = ax >> 8 == 0x1C ? r.r_di : bx;
            intr(0x10, &r);
            return r.r_ax & 0xFF;
        }
        int main() {
            video(0x13, 0, 0, 0);
            if (video(0x1B00, 0, 0, table) != 0x1B || table[4] != 0x13) return 1;
            outportb(0x3C8, 255); outportb(0x3C9, 1); outportb(0x3C9, 2); outportb(0x3C9, 3);
            video(0x1C01, 0, 7, state);
            video(0x03, 0, 0, 0);
            video(0x1C02, 0, 7, state);
            video(0x1015, 255, 0, 0);
            if (r.r_cx != 0x0203 || video(0x0F00, 0, 0, 0) != 0x13) return 2;
            video(0x1121, 2, 2, font);
            video(0x0E01, 9, 0, 0);
            return peekb(0xA000, 0) == 9 && peekb(0xA000, 327) == 9 ? 42 : 3;
        }"#,
        WAIT,
    );
}

#[test]
fn monochrome_text_is_at_b000_until_colour_text_is_set_again() {
    let folder = passes(
        r#"#include <conio.h>
        #include <dos.h>
        int main() {
            char far *mono = (char far *)0xB0000000L;
            textmode(7);
            cputs("a");
            if (mono[0] != 'a' || peekb(0xB000, 1) != 7) return 1;
            mono[160] = 0xDB; mono[161] = 0x0F;
            while (inportb(0x3BA) & 8);
            getch();
            textmode(3);
            cputs("b");
            return peekb(0xB800, 0) == 'b' ? 42 : 2;
        }"#,
        "wait 500\nscreenshot a.png\npress space\nwait 9000",
    );
    assert_eq!(folder.picture("a.png").extent(WHITE), Some([0, 8, 16, 31]));
}
