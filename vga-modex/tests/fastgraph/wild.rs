//! No arguments, in any order of calls, make a routine panic, hang or run out of memory.

use fastrand::Rng;
use vga_modex::fastgraph::{
    Fastgraph, Image, Justify, Mask, Mode, Operation, PcxOptions, Point, Rect, Repeat, Scroll,
    StrokeFonts, Tone, World,
};
use vga_modex::pc::{MouseButton, Unchained};
use vga_modex::vga::port::{CRTC_INDEX, GRAPHICS_INDEX, SEQUENCER_INDEX};

use crate::{Observed, rounds, start};

struct Wild(Rng);

impl Wild {
    fn int(&mut self) -> i32 {
        match self.0.u8(..8) {
            0 => i32::MIN + self.0.i32(0..3),
            1 => i32::MAX - self.0.i32(0..3),
            2 => self.0.i32(..),
            3 => self.0.i16(..).into(),
            4 => self.0.i32(-2..3),
            _ => self.0.i32(-50..700),
        }
    }

    fn page(&mut self) -> u8 {
        self.0.u8(..) >> self.0.u8(..8)
    }

    fn point(&mut self) -> Point {
        Point::new(self.int(), self.int())
    }

    fn points(&mut self) -> Vec<Point> {
        (0..self.0.u8(..6)).map(|_| self.point()).collect()
    }

    fn rect(&mut self) -> Rect {
        Rect::new(self.int(), self.int(), self.int(), self.int())
    }

    fn bytes(&mut self) -> Vec<u8> {
        (0..self.0.u8(..)).map(|_| self.0.u8(..)).collect()
    }

    fn image(&mut self) -> Image {
        let sizes = [
            (0, usize::MAX),
            (usize::MAX, 0),
            (70_000, 1),
            (1, 3000),
            (16, 16),
            (37, 5),
        ];
        let (width, height) = sizes[self.0.usize(..sizes.len())];
        let make = if self.0.bool() {
            Image::bottom_up
        } else {
            Image::top_down
        };
        make(vec![self.0.u8(..); width * height], width, height).unwrap()
    }

    fn tune(&mut self) -> Vec<u8> {
        let letters = b"ABCDEFGPLOSTl#..+-01234569 \xFF";
        (0..self.0.u8(..40))
            .map(|_| letters[self.0.usize(..letters.len())])
            .collect()
    }

    fn justify(&mut self) -> Justify {
        [Justify::Start, Justify::Centre, Justify::End][self.0.usize(..3)]
    }
}

/// Waits are as long as they are told to be, so those are given small arguments.
const CALLS: &[fn(&mut Fastgraph, &mut Wild)] = &[
    |fg, wild| fg.resize(wild.int(), wild.int()),
    |fg, wild| fg.pan(wild.point()).unwrap(),
    |fg, wild| fg.set_page(wild.page()),
    |fg, wild| fg.set_hidden_page(wild.page()),
    |fg, wild| fg.set_visual_page(wild.page()).unwrap(),
    |fg, wild| _ = fg.allocate(wild.page()),
    |fg, wild| _ = fg.free_page(wild.page()),
    |fg, wild| fg.set_colour(wild.0.u8(..)),
    |fg, wild| {
        fg.set_operation([Operation::Replace, Operation::And, Operation::Xor][wild.0.usize(..3)])
    },
    |fg, wild| fg.set_clip(wild.rect()),
    |fg, _| fg.set_clip(Rect::new(i32::MIN, i32::MAX, i32::MIN, i32::MAX)),
    |fg, wild| fg.move_to(wild.point()),
    |fg, wild| fg.move_by(wild.int(), wild.int()),
    |fg, wild| fg.set_box_depth(wild.int(), wild.int()),
    |fg, wild| fg.set_polygon_offset(wild.point()),
    |fg, wild| fg.set_palette(wild.0.u8(..), wild.0.u8(..)),
    |fg, _| fg.erase(),
    |fg, _| fg.fill_page(),
    |fg, wild| fg.rect(wild.rect()),
    |fg, wild| fg.clipped_rect(wild.rect()),
    |fg, wild| fg.dithered_rect(wild.rect(), &wild.bytes()),
    |fg, wild| fg.outline(wild.rect()),
    |fg, wild| fg.outline_xor(wild.rect()),
    |fg, wild| fg.point(wild.point()),
    |fg, wild| _ = fg.pixel(wild.point()),
    |fg, wild| fg.line_to(wild.point()),
    |fg, wild| fg.line_by_xor(wild.int(), wild.int()),
    |fg, wild| fg.dash_to(wild.point(), wild.0.u16(..)),
    |fg, wild| fg.polyline(&wild.points()),
    |fg, wild| fg.fill_polygon(&wild.points()),
    |fg, wild| fg.circle(wild.int()),
    |fg, wild| fg.fill_ellipse(wild.int(), wild.int()),
    |fg, wild| fg.paint(wild.point()),
    |fg, wild| fg.flood(wild.point()),
    |fg, wild| fg.put_image(&wild.image()),
    |fg, wild| fg.reverse_image(&wild.image().mirrored()),
    |fg, wild| fg.clip_image(&wild.image()),
    |fg, wild| fg.flip_image(&wild.image()),
    |fg, wild| fg.get_image(&mut wild.image()),
    |fg, wild| fg.draw_map(&wild.image()),
    |fg, wild| fg.get_map(&mut wild.image()),
    |fg, wild| fg.display(&wild.bytes(), wild.int()),
    |fg, wild| fg.display_packed(&wild.bytes(), wild.0.usize(..), wild.int()),
    |fg, wild| {
        if let Some(mut file) = fg.make_pcx(wild.rect()) {
            file[wild.0.usize(..128)] = wild.0.u8(..);
            _ = Mode::for_pcx(&file);
            _ = fg.show_pcx(
                &file,
                PcxOptions {
                    keep_palette: wild.0.bool(),
                    at_cursor: wild.0.bool(),
                },
            );
        }
    },
    |fg, wild| fg.set_transparent_mask(wild.0.u16(..4)),
    |fg, wild| fg.transfer(wild.rect(), wild.point(), wild.page(), wild.page()),
    |fg, wild| fg.transfer_keyed(wild.rect(), wild.point(), wild.page(), wild.page()),
    |fg, wild| fg.copy_page(wild.page(), wild.page()),
    |fg, wild| fg.restore(wild.rect()),
    |fg, wild| {
        fg.scroll(
            wild.rect(),
            wild.int(),
            [Scroll::Circular, Scroll::EndOff][wild.0.usize(..2)],
        )
    },
    |fg, wild| fg.justify(wild.justify(), wild.justify()),
    |fg, wild| fg.set_font_height(wild.0.u8(..18)),
    |fg, wild| fg.print(wild.bytes()),
    |fg, wild| fg.locate(wild.int(), wild.int()),
    |fg, wild| fg.text(wild.bytes()),
    |fg, _| _ = fg.mouse_init(),
    |fg, wild| fg.show_mouse(wild.0.u8(..4) > 0),
    |fg, wild| fg.move_mouse(wild.point()),
    |fg, wild| fg.limit_mouse(wild.rect()),
    |fg, wild| fg.set_mouse_pointer(&[wild.0.u16(..); 32], wild.point()),
    |fg, wild| {
        fg.machine_mut()
            .mouse_mut()
            .point_at(wild.int(), wild.int())
    },
    |fg, _| _ = fg.mouse_releases(MouseButton::Middle),
    |fg, wild| _ = fg.joystick_key(wild.0.usize(..)),
    |fg, wild| fg.sound(wild.int(), wild.int().min(1)).unwrap(),
    |fg, wild| fg.music_background(wild.tune(), Repeat::Times(wild.int() as u32)),
    |fg, wild| {
        fg.sounds(
            &[Tone {
                hz: wild.int() as u16,
                ticks: wild.0.u16(..2),
            }],
            Repeat::Forever,
        )
    },
    |fg, wild| _ = fg.set_mode_number(wild.0.i32(-1..25)),
    |fg, wild| fg.set_text_rows([25, 43, 50, wild.int()][wild.0.usize(..4)]),
    |fg, wild| _ = fg.allocate_logical(wild.page()),
    |fg, wild| {
        _ = fg.place_page(
            wild.page(),
            [0x2_0000, 0xA_8000, wild.0.u32(..)][wild.0.usize(..3)],
        )
    },
    |fg, wild| _ = (fg.page_address(wild.page()), fg.page_bytes()),
    |fg, wild| fg.define_colour(wild.0.u8(..), wild.0.u8(..)),
    |fg, wild| fg.set_levels(wild.int(), [wild.0.u8(..); 3]),
    |fg, wild| fg.set_pattern(wild.0.u8(..), wild.0.u16(..)),
    |fg, wild| fg.point_xor(wild.point()),
    |fg, wild| _ = fg.is_inside(&wild.points(), wild.point()),
    |fg, wild| {
        fg.draw_mask(
            &wild.bytes(),
            wild.int(),
            Mask {
                clipped: wild.0.bool(),
                mirrored: wild.0.bool(),
            },
        )
    },
    |fg, wild| _ = fg.make_packed_runs(wild.rect()),
    |fg, wild| {
        let area = wild.rect();
        assert_eq!(fg.get_block(area).len(), fg.block_size(area));
    },
    |fg, wild| fg.put_block(wild.rect(), &wild.bytes()),
    |fg, wild| _ = fg.character(wild.int(), wild.int()),
    |fg, wild| fg.change_text(wild.bytes()),
    |fg, wild| fg.change_attributes(wild.0.u16(..)),
    |fg, wild| {
        let [min_x, max_x, min_y, max_y] = [0; 4].map(|_| wild.int().into());
        fg.set_world(World {
            min_x,
            max_x,
            min_y,
            max_y,
        });
        fg.set_stroke_rows(wild.int());
    },
    |fg, wild| fg.line_to(fg.world_step(wild.int().into(), f64::from_bits(wild.0.u64(..)))),
    |fg, wild| fg.stroke_text(wild.tune(), wild.justify(), StrokeFonts::Both),
    |fg, _| fg.suspend(),
    |fg, _| fg.resume(),
    |fg, _| fg.hush_next(),
    |fg, _| fg.hush(),
];

/// Changes the mode behind Fastgraph's back, to one that may make no sense.
fn tamper(fg: &mut Fastgraph, rng: &mut Rng) {
    let pc = fg.machine_mut();
    match rng.u8(..8) {
        0 => _ = pc.set_video_mode(rng.u8(..0x14)),
        1 => pc.set_unchained_mode(Unchained::X360x240),
        2 => pc.set_attribute(rng.u8(0x10..0x15), rng.u8(..)),
        3 => pc.set_register(SEQUENCER_INDEX, rng.u8(..5), rng.u8(..)),
        4 => pc.set_register(GRAPHICS_INDEX, rng.u8(..9), rng.u8(..)),
        _ => pc.set_register(CRTC_INDEX, rng.u8(..0x19), rng.u8(..)),
    }
}

#[test]
fn the_back_ends_agree_after_any_calls_in_any_mode() {
    for mode in Mode::ALL {
        for seed in (0..rounds(1)).map(|round| round * 100 + u64::from(mode.number())) {
            let mut runs = [false, true].map(|uses_ports| {
                let mut fg = start(mode);
                fg.machine_mut().force_ports(uses_ports);
                Rng::with_seed(seed).fill(fg.machine_mut().vga_mut().memory_mut());
                (fg, Wild(Rng::with_seed(seed)))
            });
            for call in 0..150 {
                for (fg, wild) in &mut runs {
                    if call >= 75 && call % 4 == 0 {
                        tamper(fg, &mut wild.0);
                    }
                    CALLS[wild.0.usize(..CALLS.len())](fg, wild);
                }
                let [(direct, _), (ports, _)] = &mut runs;
                let case = format!("{mode:?}, seed {seed}, call {call}");
                assert_eq!(Observed::of(direct), Observed::of(ports), "{case}");
                let memories = [direct, ports].map(|fg| fg.machine().vga().memory());
                assert!(memories[0] == memories[1], "{case}");
            }
        }
    }
}

#[test]
fn fastgraph_still_works_after_any_calls() {
    for mode in Mode::ALL {
        for seed in (0..rounds(3)).map(|round| round * 100 + u64::from(mode.number())) {
            println!("{mode:?}, seed {seed}");
            let (mut fg, mut wild) = (start(mode), Wild(Rng::with_seed(seed)));
            for _ in 0..250 {
                CALLS[wild.0.usize(..CALLS.len())](&mut fg, &mut wild);
            }
            if seed < 100 {
                fg.fade_in(0).unwrap();
            }
            fg.set_mode(Mode::X320x200);
            fg.set_colour(7);
            fg.point((3, 4));
            assert_eq!(fg.machine_mut().vga_mut().scan_now().pixel(3, 4), 7);
        }
    }
}
