//! The screen: two pages of arena above a split, and the status bar below it.
//!
//! | Rows of memory | Hold |
//! |---|---|
//! | 0–31 | the status bar, since the picture restarts at address 0 below the split |
//! | 32–239, 240–447 | the two pages |
//! | 448–655 | the clean background, from which dirty rectangles are restored |

mod lettering;
mod status;

use vga_modex::fastgraph::{Fastgraph, Mode, Rect};
use vga_modex::pc::Mark;
use vga_modex::picture::{Art, Bitmap};
use vga_modex::vga::Rgb;
use vga_modex::{Closed, Machine};

use crate::art;
use crate::sim::{ARENA_SIZE, Phase, Sprite, World};
pub use lettering::{Ink, Size};
pub use status::PLAYER_NAMES;

const WIDTH: i32 = ARENA_SIZE.0;
const HEIGHT: i32 = ARENA_SIZE.1;
const SCAN_LINES_PER_ROW: u16 = 2;
const BAR_HEIGHT: i32 = 32;
const PAGE_TOPS: [i32; 2] = [BAR_HEIGHT, BAR_HEIGHT + HEIGHT];
const BACKGROUND_TOP: i32 = BAR_HEIGHT + 2 * HEIGHT;

/// A ground colour has this bit, and gains the next when it is in shadow.
const GROUND: u8 = 0x80;
const IN_SHADOW: u8 = 0x40;
const FIGHT_BANNER_TICKS: u32 = 30;

const NOTICE_ROW: i32 = 52;
const PAUSE_HINT_ROW: i32 = 68;
const HEADLINE_ROW: i32 = 92;
const REMATCH_ROW: i32 = 122;
const READY_ROW: i32 = 136;
const DIALOG_ROW: i32 = 104;
const DIALOG_HEIGHT: usize = 48;
/// The small characters that fit across the screen.
pub const LINE_LENGTH: usize = 39;
const LINE_HEIGHT: usize = 12;

/// What is behind the sprites.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Backdrop {
    Title,
    Arena(usize),
}

pub struct View {
    pub fg: Fastgraph,
    backdrop: Option<Backdrop>,
    hidden_page: usize,
    /// For each page, the rectangles that have been drawn on since it was clean.
    dirty_rects: [Vec<Rect>; 2],
    panel: Bitmap,
    /// Loaded at the flip, so that the old page is never shown in the new colours.
    next_palette: Option<Vec<Rgb>>,
}

impl View {
    pub fn new(pc: Machine) -> Self {
        let mut fg = Fastgraph::new(pc);
        fg.set_mode(Mode::X320x240);
        fg.resize(WIDTH, BACKGROUND_TOP + HEIGHT);
        fg.machine_mut()
            .split_screen_at(SCAN_LINES_PER_ROW * HEIGHT as u16);
        Self {
            fg,
            backdrop: None,
            hidden_page: 0,
            dirty_rects: Default::default(),
            panel: art::decode(art::PANEL).bitmap,
            next_palette: None,
        }
    }

    /// Starts a picture of the title, with two lines of hints in the bar.
    pub fn draw_title(&mut self, hints: [&str; 2]) {
        status::draw_hints(&mut self.fg, hints);
        self.restore_background(Backdrop::Title);
    }

    /// Starts a picture of the match. `names` are for the bar.
    pub fn draw_world(&mut self, world: &World, names: [&str; 2]) {
        status::draw(&mut self.fg, &self.panel, world, names);
        self.restore_background(Backdrop::Arena(world.arena));
        let mut sprites: Vec<&Sprite> = world.sprites.iter().collect();
        sprites.sort_by_key(|sprite| sprite.layer());
        for sprite in sprites {
            self.draw_sprite(sprite);
        }
        self.draw_phase(world);
    }

    fn draw_phase(&mut self, world: &World) {
        match world.phase {
            Phase::Ready => self.headline("READY", Ink::GOLD),
            Phase::Fight if world.ticks < FIGHT_BANNER_TICKS => self.headline("FIGHT!", Ink::GOLD),
            Phase::Fight | Phase::Aftermath => {}
            Phase::RoundOver(None) => self.headline("DRAW", Ink::GOLD),
            Phase::RoundOver(Some(winner)) => self.headline(
                &format!("{} SCORES", PLAYER_NAMES[winner]),
                Ink::PLAYERS[winner],
            ),
            Phase::MatchOver { winner, rematch } => {
                self.headline(
                    &format!("{} WINS!", PLAYER_NAMES[winner]),
                    Ink::PLAYERS[winner],
                );
                self.write(
                    REMATCH_ROW,
                    Size::Small,
                    Ink::WHITE,
                    "Fire for a rematch, Esc to leave",
                );
                if let Some(player) = rematch.iter().position(|&has_asked| has_asked) {
                    self.write(
                        READY_ROW,
                        Size::Small,
                        Ink::PLAYERS[player],
                        &format!("{} is ready", PLAYER_NAMES[player]),
                    );
                }
            }
        }
    }

    pub fn draw_pause(&mut self, key: &str) {
        self.write(NOTICE_ROW, Size::Medium, Ink::WHITE, "PAUSED");
        let hint = format!("{key} goes on, Esc leaves");
        self.write(PAUSE_HINT_ROW, Size::Small, Ink::WHITE, &hint);
    }

    pub fn notice(&mut self, text: &str) {
        self.write(NOTICE_ROW, Size::Small, Ink::WHITE, text);
    }

    /// Two lines on a dark band across the title. The second is large if it fits.
    pub fn draw_dialog(&mut self, heading: &str, subject: &str) {
        self.draw_band(DIALOG_HEIGHT);
        self.write(DIALOG_ROW - 11, Size::Small, Ink::WHITE, heading);
        let size = Size::Medium.or_smaller_to_fit(subject);
        self.write(DIALOG_ROW + 8, size, Ink::GOLD, subject);
    }

    /// A message of any length, on a dark band across the title.
    pub fn draw_message(&mut self, message: &str) {
        let lines = textwrap::wrap(message, LINE_LENGTH);
        self.draw_band((lines.len() + 2) * LINE_HEIGHT);
        let first_row = DIALOG_ROW - ((lines.len() - 1) * LINE_HEIGHT / 2) as i32;
        for (row, line) in (first_row..).step_by(LINE_HEIGHT).zip(&lines) {
            self.write(row, Size::Small, Ink::WHITE, line);
        }
    }

    fn draw_band(&mut self, height: usize) {
        let row_colour = |row| match row {
            0 => Ink::GOLD.0[4],
            _ if row == height - 1 => Ink::GOLD.0[6],
            _ => lettering::OUTLINE,
        };
        let band = Bitmap::from_fn(WIDTH as usize, height, |_, row| row_colour(row));
        self.draw_centred(DIALOG_ROW, &band);
    }

    fn headline(&mut self, text: &str, ink: Ink) {
        self.write(HEADLINE_ROW, Size::Large, ink, text);
    }

    /// Centres a line of text on row `y` of the page.
    pub fn write(&mut self, y: i32, size: Size, ink: Ink, text: &str) {
        self.draw_centred(y, &lettering::letter(text, size, ink));
    }

    fn draw_centred(&mut self, y: i32, image: &Bitmap) {
        let place = self.place_and_mark_dirty((WIDTH / 2, y), image);
        self.fg.draw_bitmap(image, place.top_left());
    }

    /// Shows the page at the next retrace.
    pub fn flip(&mut self) -> Result<(), Closed> {
        self.mark_for_inspector();
        self.fg.pan((0, PAGE_TOPS[self.hidden_page]))?;
        if let Some(palette) = self.next_palette.take() {
            self.fg.machine_mut().set_dacs(0, &palette);
        }
        self.hidden_page = 1 - self.hidden_page;
        Ok(())
    }

    /// The CRC-32 of the arena as the card now shows it.
    pub fn arena_checksum(&mut self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        self.fg
            .machine_mut()
            .vga_mut()
            .scan_now()
            .rows()
            .take(HEIGHT as usize)
            .for_each(|row| hasher.update(row));
        hasher.finalize()
    }

    /// Copies the background over whatever was last drawn on the hidden page.
    fn restore_background(&mut self, backdrop: Backdrop) {
        if self.backdrop.replace(backdrop) != Some(backdrop) {
            let Art { bitmap, palette } = art::decode(match backdrop {
                Backdrop::Title => art::TITLE,
                Backdrop::Arena(arena) => art::GROUNDS[arena],
            });
            self.fg
                .set_clip(Rect::with_size((0, BACKGROUND_TOP), WIDTH, HEIGHT));
            self.fg.put_bitmap(&bitmap, (0, BACKGROUND_TOP));
            self.next_palette = Some(palette);
            self.dirty_rects = [(); 2].map(|()| vec![Rect::with_size((0, 0), WIDTH, HEIGHT)]);
        }
        let top = PAGE_TOPS[self.hidden_page];
        for Rect {
            min_x,
            max_x,
            min_y,
            max_y,
        } in self.dirty_rects[self.hidden_page].drain(..)
        {
            self.fg.transfer(
                Rect::new(min_x, max_x, BACKGROUND_TOP + min_y, BACKGROUND_TOP + max_y),
                (min_x, top + max_y),
                0,
                0,
            );
        }
        self.fg.set_clip(Rect::with_size((0, top), WIDTH, HEIGHT));
    }

    /// Where in memory `image` is when centred on a point of the page. The area is noted as dirty.
    fn place_and_mark_dirty(&mut self, (x, y): (i32, i32), image: &Bitmap) -> Rect {
        let (width, height) = (image.width() as i32, image.height() as i32);
        let area = Rect::with_size((x - width / 2, y - height / 2), width, height);
        let on_page = area.intersection(Rect::with_size((0, 0), WIDTH, HEIGHT));
        self.dirty_rects[self.hidden_page].push(on_page);
        Rect::with_size(
            (area.min_x, PAGE_TOPS[self.hidden_page] + area.min_y),
            width,
            height,
        )
    }

    fn draw_sprite(&mut self, sprite: &Sprite) {
        let art::Picture { solid, shadow } = sprite.picture();
        let place = self.place_and_mark_dirty(sprite.position.pixel(), solid);
        let under = self.fg.get_bitmap(place);
        let shaded = Bitmap::from_fn(shadow.width(), shadow.height(), |x, y| {
            match under.pixel(x, y) {
                pixel if pixel & GROUND != 0 && shadow.pixel(x, y) != 0 => pixel | IN_SHADOW,
                _ => 0,
            }
        });
        self.fg.draw_bitmap(&shaded, place.top_left());
        self.fg.draw_bitmap(solid, place.top_left());
    }

    fn mark_for_inspector(&mut self) {
        if self.fg.machine().is_inspected() {
            let top = PAGE_TOPS[self.hidden_page];
            let to_mark = |area: &Rect| Mark {
                label: "dirty",
                x: area.min_x,
                y: top + area.min_y,
                width: area.width(),
                height: area.height(),
            };
            let background = Mark {
                label: "background",
                x: 0,
                y: BACKGROUND_TOP,
                width: WIDTH,
                height: HEIGHT,
            };
            let marks = std::iter::once(background)
                .chain(self.dirty_rects[self.hidden_page].iter().map(to_mark))
                .collect();
            self.fg.machine_mut().set_marks(marks);
        }
    }
}
