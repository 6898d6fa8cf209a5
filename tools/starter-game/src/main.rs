//! Catch the falling gems.
#![windows_subsystem = "windows"]

use std::error::Error;
use std::process::ExitCode;

use vga_modex::fastgraph::{Fastgraph, Mode};
use vga_modex::pc::Key;
use vga_modex::picture::{Bitmap, Font};
use vga_modex::random::Rand;
use vga_modex::sound::Sample;
use vga_modex::{Closed, Machine, asset, host};

const WIDTH: i32 = 320;
const GROUND: i32 = 216;
const SPRITE: i32 = 24;
const FADE_RETRACES: u16 = 30;

/// Colours of the pictures' palette.
const DARK: u8 = 1;
const GOLD: [u8; 3] = [5, 6, 7];

struct Assets {
    sky: Bitmap,
    robot: Vec<Bitmap>,
    gem: Vec<Bitmap>,
    font: Font,
    chime: Sample,
}

fn main() -> ExitCode {
    vga_modex::run("TITLE", play)
}

fn play(mut pc: Machine) -> Result<(), Box<dyn Error>> {
    let sky = asset!("assets/sky.png").art()?;
    let sheet = asset!("assets/sprites.png").art()?.fitted_to(&sky.palette);
    let cells = sheet.cells(SPRITE as usize, SPRITE as usize);
    let assets = Assets {
        sky: sky.bitmap,
        robot: cells[..2].to_vec(),
        gem: cells[2..].to_vec(),
        font: Font::bios(8).proportional(1),
        chime: asset!("assets/gem.voc").sample()?,
    };
    pc.monitor_mut().icon = Some(include_bytes!("../icon.png"));
    let tune = asset!("assets/tune.song").song()?;
    pc.sound_mut().play_song(&tune);

    let mut fg = Fastgraph::new(pc);
    fg.set_mode(Mode::X320x240);
    let mut game = Game::new();
    fg.machine_mut().fade_to_black(0)?;
    game.draw(&mut fg, &assets);
    fg.flip()?;
    fg.machine_mut().fade_to(&sky.palette, FADE_RETRACES)?;

    // A flip waits for the retrace, so this runs 60 times a second.
    while !fg.is_key_down(Key::Escape)? {
        game.step(&mut fg, &assets)?;
        game.draw(&mut fg, &assets);
        fg.flip()?;
    }
    Ok(fg.machine_mut().fade_to_black(FADE_RETRACES)?)
}

struct Game {
    random: Rand,
    frame: usize,
    robot_x: i32,
    faces_left: bool,
    strides: usize,
    /// Their top-left corners.
    gems: Vec<(i32, i32)>,
    score: u32,
}

impl Game {
    fn new() -> Self {
        Self {
            random: Rand::BORLAND.seeded(host::random_seed() as u32),
            frame: 0,
            robot_x: (WIDTH - SPRITE) / 2,
            faces_left: false,
            strides: 0,
            gems: Vec::new(),
            score: 0,
        }
    }

    fn step(&mut self, fg: &mut Fastgraph, assets: &Assets) -> Result<(), Closed> {
        let way = i32::from(fg.is_key_down(Key::Right)?) - i32::from(fg.is_key_down(Key::Left)?);
        if way != 0 {
            self.robot_x = (self.robot_x + 3 * way).clamp(0, WIDTH - SPRITE);
            self.faces_left = way < 0;
            self.strides += 1;
        }
        if self.frame.is_multiple_of(70) {
            self.gems
                .push((self.random.random(WIDTH - SPRITE), -SPRITE));
        }
        self.frame += 1;

        let robot = (self.robot_x, GROUND - SPRITE);
        self.gems.retain_mut(|gem| {
            gem.1 += 1;
            let is_caught = assets.gem[0].touches(*gem, &assets.robot[0], robot);
            if is_caught {
                self.score += 10;
                fg.machine_mut().sound_mut().play(&assets.chime);
            }
            !is_caught && gem.1 < GROUND + SPRITE
        });
        Ok(())
    }

    fn draw(&self, fg: &mut Fastgraph, assets: &Assets) {
        fg.put_bitmap(&assets.sky, (0, 0));
        for &gem in &self.gems {
            fg.draw_bitmap(&assets.gem[self.frame / 8 % assets.gem.len()], gem);
        }
        let robot = &assets.robot[self.strides / 6 % assets.robot.len()];
        let place = (self.robot_x, GROUND - SPRITE);
        if self.faces_left {
            fg.draw_bitmap_mirrored(robot, place);
        } else {
            fg.draw_bitmap(robot, place);
        }
        let score = assets.font.render(&format!("Score {}", self.score));
        fg.draw_bitmap(&score.shaded(&GOLD).outlined(DARK, 1), (6, 6));
    }
}
