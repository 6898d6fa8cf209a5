//! The whole game in Rust, which needs neither the executable nor a CPU.

use std::cell::RefCell;
use std::error::Error;
use std::rc::Rc;

use vga_modex::Machine;
use vga_modex::pc::port::KEYBOARD_DATA;
use vga_modex::pc::{Handler, Key, vector};
use vga_modex::vga::port::PEL_MASK;

use crate::output;
use crate::rules::{self, BRICKS, Ball, Held, Wall};

struct Game {
    paddle: i16,
    ball: Ball,
    wall: Wall,
    score: u16,
}

pub fn play(mut pc: Machine) -> Result<(), Box<dyn Error>> {
    let held = watch_keys(&mut pc);
    pc.set_video_mode(0x13)?;
    pc.outb(PEL_MASK, 0);
    let mut game = Game::new(&mut pc);
    pc.wait_retrace()?;
    pc.outb(PEL_MASK, 0xFF);
    while !rules::is_held(&held.borrow(), Key::Escape) {
        let keys = *held.borrow();
        game.play_frame(&mut pc, &keys);
        pc.wait_retrace()?;
    }
    output::set_tone(&mut pc, 0);
    Ok(pc.set_video_mode(3)?)
}

fn watch_keys(pc: &mut Machine) -> Rc<RefCell<Held>> {
    let held = Rc::new(RefCell::new([false; _]));
    let shared = held.clone();
    let on_key = move |pc: &mut Machine| {
        if let Ok(code) = pc.inb(KEYBOARD_DATA) {
            rules::note_key(&mut shared.borrow_mut(), code);
        }
        pc.end_of_interrupt();
    };
    pc.set_vector(vector::KEYBOARD, Handler::new(on_key));
    held
}

impl Game {
    fn new(pc: &mut Machine) -> Self {
        let mut game = Self {
            paddle: 140,
            ball: Ball {
                x: 158,
                y: 180,
                dx: 0,
                dy: 0,
            },
            wall: [false; _],
            score: 0,
        };
        output::set_palette(pc);
        output::court(pc);
        game.build_wall(pc);
        output::score(pc, game.score);
        output::flip_ball(pc, game.ball.x, game.ball.y);
        game
    }

    fn build_wall(&mut self, pc: &mut Machine) {
        self.wall.fill(true);
        for (x, y, hue) in (0..BRICKS as u16).map(rules::brick) {
            output::block(pc, x, y, 23, 9, hue);
        }
    }

    fn play_frame(&mut self, pc: &mut Machine, held: &Held) {
        output::flip_ball(pc, self.ball.x, self.ball.y);
        output::sky(pc, self.paddle, 184, 40, 6);
        rules::move_paddle(&mut self.paddle, held);
        output::block(pc, self.paddle, 184, 40, 6, output::STEEL);
        let struck = self.ball.fly(&mut self.wall, self.paddle, held);
        if let Some((x, y, _)) = struck.map(rules::brick) {
            output::sky(pc, x, y, 23, 9);
            self.score = self.score.wrapping_add(1);
            output::score(pc, self.score);
            if !self.wall.contains(&true) {
                self.build_wall(pc);
            }
        }
        output::set_tone(pc, struck.map_or(0, |number| 1200 + 16 * number));
        output::flip_ball(pc, self.ball.x, self.ball.y);
    }
}
