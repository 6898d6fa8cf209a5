//! What the card shows, beyond the checksums of the traces.

use std::cell::RefCell;
use std::error::Error;
use std::fs;
use std::rc::Rc;

use tommy::data::demo::Demo;
use tommy::data::{BuiltIn, DataSet, Files};
use tommy::game::Game;
use tommy::save::Playthrough;
use tommy::view::{Display, Look};
use tommy::world::{Content, Input, Keys};
use vga_modex::Machine;
use vga_modex::pc::Host;
use vga_modex::vga::Frame;

use crate::support::{REFERENCE, REFERENCE_DATA};

const SURFACE_WIDTH: usize = 352;
const PAGE_HEIGHT: usize = 240;

fn reference_content() -> Content {
    Content::new(DataSet::load(&Files::folder(REFERENCE_DATA.as_ref()).unwrap()).unwrap())
}

/// Keeps every picture that the monitor is sent.
#[derive(Clone, Default)]
pub struct Film(pub Rc<RefCell<Vec<Frame>>>);

impl Host for Film {
    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        self.0.borrow_mut().push(pc.vga().frame().clone());
        Ok(())
    }
}

pub struct Studio<'a> {
    pub game: Game<'a>,
    pub display: Display,
    pub film: Film,
}

impl<'a> Studio<'a> {
    pub fn new(content: &'a Content, level: usize, look: Look) -> Self {
        Self::at(content, Playthrough::new(content, 1, level), look)
    }

    pub fn at(content: &'a Content, playthrough: Playthrough, look: Look) -> Self {
        let film = Film::default();
        let mut display = Display::new(Machine::new(film.clone()));
        let mut game = Game::new(content, playthrough, look);
        game.cut(&mut display).unwrap();
        Self {
            game,
            display,
            film,
        }
    }

    /// Plays a frame and returns its last picture.
    fn frame(&mut self, input: Input) -> Frame {
        self.game.frame(&mut self.display, input).unwrap();
        self.display.machine().vga_mut().scan_now().clone()
    }

    pub fn hold(&mut self, keys: Keys, frames: usize) -> Vec<Frame> {
        Vec::from_iter((0..frames).map(|_| self.frame(Input { ticks: 4, keys })))
    }
}

fn hits_demo() -> Demo {
    let text = fs::read_to_string(format!("{REFERENCE}/07-hits-and-lives.demo"));
    Demo::parse(&text.unwrap()).unwrap()
}

#[test]
fn only_dirty_tiles_are_repainted() {
    const STRAY: u8 = 255;
    let content = reference_content();
    let mut studio = Studio::new(&content, 0, Look::default());
    studio.hold(Keys::NONE, 3);
    for page in 0..2 {
        let row = page * PAGE_HEIGHT + 30;
        studio.display.machine().vga_mut().memory_mut()[row * SURFACE_WIDTH + 316] = STRAY;
    }
    let pictures = studio.hold(Keys::NONE, 4);
    assert!(pictures.iter().all(|it| it.pixel(300, 14) == STRAY));
}

#[test]
fn under_random_keys_every_picture_equals_a_complete_repaint() {
    let (content, mut random) = (reference_content(), fastrand::Rng::with_seed(6));
    for (level, pictures_per_frame) in [(0, 1), (1, 1), (0, 2), (1, 3)] {
        let look = Look {
            pictures_per_frame,
            ..Look::default()
        };
        let mut studio = Studio::new(&content, level, look);
        for _ in 0..150 {
            let keys = Keys::from_bits_truncate(random.u16(..) & random.u16(..)) - Keys::WARP;
            studio.hold(keys, random.usize(..20));
            studio.film.0.borrow_mut().clear();
            let mut afresh =
                Studio::at(&content, studio.game.playthrough().clone(), Look::default());
            assert!(studio.hold(keys, 1) == afresh.hold(keys, 1));
        }
    }
}

#[test]
fn the_1994_health_bar_loses_three_rows_a_hit() {
    let content = reference_content();
    let mut studio = Studio::new(&content, 0, Look::default());
    let mut most_hits = 0;
    for input in hits_demo().inputs() {
        let keys = input.keys | Keys::SHOW_SCORE;
        let picture = studio.frame(Input { keys, ..input });
        let hits = studio.game.playthrough().world.hud(&content).hits as usize;
        for (column, row) in (18..=40).flat_map(|row| [(62, row), (67, row)]) {
            let colour = if row <= 16 + 3 * hits { 14 } else { 18 };
            assert_eq!(picture.pixel(2 + column, 2 + row), colour);
        }
        most_hits = most_hits.max(hits);
    }
    assert_eq!(most_hits, 7);
}

#[test]
fn with_flashing_off_a_hit_does_not_make_tommy_blink() {
    let content = reference_content();
    let blackest = |flashing| {
        let look = Look {
            flashing,
            ..Look::default()
        };
        let mut studio = Studio::new(&content, 0, look);
        let black = |picture: Frame| picture.rows().flatten().filter(|&&it| it == 7).count();
        let demo = hits_demo();
        let counts = demo.inputs().map(|input| black(studio.frame(input)));
        counts.max().unwrap()
    };
    assert!(blackest(true) > blackest(false) + 200);
}

#[test]
fn smooth_motion_adds_a_picture_between_each_two_and_changes_none() {
    let content = Content::new(DataSet::load(&BuiltIn::FirstSteps.files()).unwrap());
    let smooth = Look {
        pictures_per_frame: 2,
        ..Look::default()
    };
    let mut studios = [Look::default(), smooth].map(|look| Studio::new(&content, 0, look));
    let [plain, gliding] = studios.each_mut().map(|it| it.hold(Keys::RIGHT, 40));
    assert!(plain == gliding);

    let film = studios[1].film.0.borrow();
    let last_half_second = &film[film.len() - 35..];
    let moves = |pair: &[Frame]| !pair[0].rows().eq(pair[1].rows());
    assert!(last_half_second.windows(2).all(moves));
}

#[test]
fn colours_cycle_unless_flashing_is_off() {
    let content = Content::new(DataSet::load(&BuiltIn::FirstSteps.files()).unwrap());
    for flashing in [true, false] {
        let look = Look {
            flashing,
            ..Look::default()
        };
        let mut studio = Studio::new(&content, 2, look);
        let first = *studio.display.machine().vga().palette();
        let has_changed = (0..35).any(|_| {
            studio.hold(Keys::NONE, 1);
            *studio.display.machine().vga().palette() != first
        });
        assert_eq!(has_changed, flashing);
    }
}
