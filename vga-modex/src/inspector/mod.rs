//! A debugger for the card: who wrote a pixel, what each frame did, and where the beam was.
//!
//! It opens no window. A host shows the [`Inspector`], and passes keys and the pointer to its
//! [`Controls`]. Every answer can also be had as text:
//!
//! ```
//! use vga_modex::Machine;
//! use vga_modex::inspector::{Controls, Inspector, MemoryView, Topic};
//!
//! let mut pc = Machine::headless();
//! pc.set_inspected(true);
//! pc.set_video_mode(0x13)?;
//! pc.poke(0xA0000 + 320 * 100 + 160, 14);
//! pc.wait_retrace()?;
//!
//! let mut inspector = Inspector::new(MemoryView::Picture);
//! Controls::default().perform(&"point 160 100".parse()?, &mut inspector, &mut pc)?;
//! assert!(inspector.answer(&pc, Topic::Pixel).contains("address: A7DA0h, plane 0"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bars;
mod breaks;
mod canvas;
mod card;
mod command;
mod controls;
mod facts;
mod hex;
mod layout;
mod log;
mod memory;
mod moment;
mod names;
mod outlines;
mod palette;
mod pixel;
mod pointer;
mod registers;
mod screen;
mod scroll;
mod sheet;
mod surface;
mod tearing;
mod view;
mod wording;

use crate::Machine;
use canvas::{Area, Canvas};
pub use command::{Command, CommandError};
pub use controls::Controls;
use layout::{Layout, TWO_COLUMNS};
pub use pointer::Pointer;
use sheet::{Sheet, Target};
pub use view::MemoryView;
use view::View;

/// An 8K screen.
const LARGEST: (usize, usize) = (7680, 4320);
const ADVICE: &str =
    "Point at a pixel to see who wrote it. Click a row of the log, or a register, to break on it.";

/// What [`Inspector::answer`] can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// The frame, the beam's line, and the access that the machine is stopped at.
    Status,
    /// The pixel that is pointed at, and who wrote it.
    Pixel,
    /// Whether the program drew where the beam was reading.
    Tearing,
    /// The mode, the start address and the timer.
    Card,
    /// The frame's accesses, and the time that they would take on a 386 and a 486.
    Bus,
    /// Where in memory the visible window and the program's marks are.
    Outlines,
    /// The frame's accesses in order, as far as they pass the filter.
    Log,
    /// Every register, with its last writer.
    Registers,
}

impl Topic {
    /// Each with its name in scripts.
    pub const ALL: [(Self, &str); 8] = [
        (Self::Status, "status"),
        (Self::Pixel, "pixel"),
        (Self::Tearing, "tearing"),
        (Self::Card, "card"),
        (Self::Bus, "bus"),
        (Self::Outlines, "outlines"),
        (Self::Log, "log"),
        (Self::Registers, "registers"),
    ];
}

/// Shows video memory, the screen, the registers and a frame's accesses, as a picture or as text.
///
/// F12 opens it beside any program's window, and a script can save it. Accesses and a program's
/// marks are recorded only while [`Machine::is_inspected`].
pub struct Inspector {
    /// What the memory panel shows.
    pub view: MemoryView,
    choices: View,
    canvas: Canvas,
    density: f32,
    /// Those of the last picture.
    targets: Vec<(Area, Target)>,
    pointer: Option<(i32, i32)>,
    press: Option<pointer::Press>,
}

impl Inspector {
    /// The picture's width and height until it is [resized](Self::resize). In a window, that fits a
    /// screen of 1366×768.
    pub const SIZE: (usize, usize) = (1280, 680);

    /// An inspector whose memory panel shows `view`.
    pub fn new(view: MemoryView) -> Self {
        Self {
            view,
            choices: View::default(),
            canvas: Canvas::new(Self::SIZE, 1.0),
            density: 1.0,
            targets: Vec::new(),
            pointer: None,
            press: None,
        }
    }

    /// The picture's width and height.
    pub fn size(&self) -> (usize, usize) {
        let Area { width, height, .. } = self.canvas.whole;
        (width as usize, height as usize)
    }

    /// Lays the picture out for another size: in fewer columns if it is narrow, and in larger type if
    /// it is large. `density` is the display's pixels to a point, which keeps a phone's legible.
    pub fn resize(&mut self, (width, height): (usize, usize), density: f32) {
        let size = (width.clamp(1, LARGEST.0), height.clamp(1, LARGEST.1));
        if (size, density) != (self.size(), self.density) {
            (self.canvas, self.density) = (Canvas::new(size, density), density);
        }
    }

    /// The picture, as rows of `0x00RRGGBB` words, with `footer` as its last line.
    pub fn draw(&mut self, pc: &Machine, footer: &str) -> &[u32] {
        self.compose(pc, &Controls::default(), footer)
    }

    /// The picture, with its buttons and its last line as `controls` has them.
    pub fn draw_with(&mut self, pc: &Machine, controls: &Controls) -> &[u32] {
        self.compose(pc, controls, ADVICE)
    }

    fn compose(&mut self, pc: &Machine, controls: &Controls, footer: &str) -> &[u32] {
        let hint = self.under_pointer().find_map(|(_, target)| match target {
            Target::Button(_, hint) | Target::Note(hint) if !hint.is_empty() => Some(hint.as_str()),
            _ => None,
        });
        let footer = bars::footer(controls, hint, footer);
        self.targets.clear();
        self.canvas.clip = self.canvas.whole;
        let mut sheet = Sheet {
            is_narrow: self.canvas.whole.width < self.canvas.scaled(TWO_COLUMNS),
            room: self.canvas.whole,
            canvas: &mut self.canvas,
            targets: &mut self.targets,
            pointer: self.pointer,
        };
        let (view, planes) = (&mut self.choices, self.view);
        moment::look(pc, view.back, |moment| {
            moment.is_brief = true;
            Layout {
                moment,
                view,
                planes,
            }
            .draw(&mut sheet, controls, footer);
        });
        self.canvas.pixels()
    }

    /// What the picture says of a topic, as lines of text.
    pub fn answer(&self, pc: &Machine, topic: Topic) -> String {
        let view = &self.choices;
        let facts = moment::look(pc, view.back, |moment| match topic {
            Topic::Status => vec![bars::status(moment)],
            Topic::Pixel => pixel::answer(moment, view.place()),
            Topic::Tearing => tearing::answer(moment),
            Topic::Card => card::answer(moment),
            Topic::Bus => card::bus_answer(moment),
            Topic::Outlines => outlines::answer(moment),
            Topic::Log => log::answer(moment, view),
            Topic::Registers => registers::answer(moment),
        });
        Vec::from_iter(facts.iter().map(ToString::to_string)).join("\n")
    }
}
