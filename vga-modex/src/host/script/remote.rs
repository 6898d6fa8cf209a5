//! A run whose script another process makes up as it watches the pictures, as `modex compare` does.
//!
//! `MODEX_SCRIPT=-` starts one. The program reads lines from standard input until one is `next`:
//!
//! | Line | Does |
//! |---|---|
//! | one of [`Script::inputs`](super::Script::inputs) | acts at once |
//! | `ignore 0 8 64 16` | makes a rectangle black in every picture: left, top, width and height |
//! | `save a.png` | saves the picture that was last reported |
//! | `next 3` | runs for so many frames, and writes a [`Report`] to standard error |
//!
//! The end of the input closes the machine.

use std::error::Error;
use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use super::{Script, ScriptHost, parse};
use crate::host::save_pixels;
use crate::pc::Host;
use crate::vga::Frame;
use crate::{Closed, Machine};

/// What `MODEX_SCRIPT` is for such a run.
pub const SCRIPT_NAME: &str = "-";
const MARK: &str = "modex-picture ";

/// What a program shows at one retrace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// By the virtual clock.
    pub time: Duration,
    /// A checksum of the picture's colours, or [`Self::BLACK`].
    pub picture: u32,
    /// Whether the program has finished drawing it: it is waiting, has turned the page, or has ended.
    pub is_whole: bool,
    /// Whether the program has ended.
    pub is_last: bool,
}

impl Report {
    /// The checksum of a black picture of any size.
    pub const BLACK: u32 = 0;

    /// The report that ends a line of standard error, if there is one.
    pub fn find(line: &str) -> Option<Self> {
        let mut words = line.rsplit_once(MARK)?.1.split_whitespace();
        Some(Self {
            time: Duration::from_nanos(words.next()?.parse().ok()?),
            picture: words.next()?.parse().ok()?,
            is_whole: words.next()?.parse().ok()?,
            is_last: words.next()?.parse().ok()?,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (ns, picture) = (self.time.as_nanos(), self.picture);
        write!(
            out,
            "{MARK}{ns} {picture} {} {}",
            self.is_whole, self.is_last
        )
    }
}

pub(in crate::host) fn machine() -> Machine {
    let script = Script {
        steps: [].into(),
        file: None,
    };
    Machine::new(RemoteHost {
        hands: script.into_host(),
        frames_left: None,
        ignored: Vec::new(),
        start_address: 0,
        width: 1,
        pixels: Vec::new(),
    })
}

struct RemoteHost {
    hands: ScriptHost,
    /// Until the next report. `None` if nobody has asked for one.
    frames_left: Option<u64>,
    ignored: Vec<[usize; 4]>,
    /// That of the frame before.
    start_address: u16,
    width: usize,
    pixels: Vec<u32>,
}

impl RemoteHost {
    fn obey(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        while self.frames_left.is_none() {
            let line = io::stdin().lines().next().ok_or(Closed)??;
            match line.split_once(' ') {
                Some(("next", frames)) => self.frames_left = Some(frames.parse()?),
                Some(("save", path)) => save_pixels(&self.pixels, self.width, path.as_ref())?,
                Some(("ignore", numbers)) => {
                    let numbers: Vec<_> = numbers.split(' ').flat_map(str::parse).collect();
                    self.ignored.push(numbers[..].try_into()?);
                }
                _ => {
                    for step in parse::line_steps(&line)? {
                        self.hands.perform(step, pc)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn take_picture(&mut self, frame: &Frame) {
        self.width = frame.width();
        self.pixels.resize(self.width * frame.height(), 0);
        frame.write_rgb(&mut self.pixels);
        for &[left, top, width, height] in &self.ignored {
            for row in self.pixels.chunks_mut(self.width).skip(top).take(height) {
                row.iter_mut().skip(left).take(width).for_each(|it| *it = 0);
            }
        }
    }

    fn checksum(&self) -> u32 {
        if self.pixels.iter().all(|&pixel| pixel == 0) {
            return Report::BLACK;
        }
        let mut checksum = crc32fast::Hasher::new_with_initial(self.width as u32);
        let bytes: Vec<_> = self.pixels.iter().map(|it| it.to_le_bytes()).collect();
        checksum.update(bytes.as_flattened());
        checksum.finalize()
    }

    fn report(
        &mut self,
        pc: &mut Machine,
        is_whole: bool,
        is_last: bool,
    ) -> Result<(), Box<dyn Error>> {
        let report = Report {
            time: pc.now(),
            picture: self.checksum(),
            is_whole,
            is_last,
        };
        self.frames_left = None;
        io::stderr().write_all(format!("{report}\n").as_bytes())?;
        self.obey(pc)
    }
}

/// Whether a colour changes more than once down the frame. A palette that is set late does not.
fn has_copper_bars(frame: &Frame) -> bool {
    let mut has_changed = [false; 256];
    let pairs = frame.scan_lines().zip(frame.scan_lines().skip(1));
    pairs
        .filter(|(above, below)| !std::ptr::eq(above.colours, below.colours))
        .any(|(above, below)| {
            (0..has_changed.len())
                .filter(|&colour| above.colours[colour] != below.colours[colour])
                .any(|colour| std::mem::replace(&mut has_changed[colour], true))
        })
}

impl Host for RemoteHost {
    fn notice(&mut self, message: &str) {
        self.hands.notice(message);
    }

    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        if pc.vga().frame().height() == 0 {
            return Ok(());
        }
        self.obey(pc)?;
        let start = pc.vga().finished_start();
        let has_flipped = std::mem::replace(&mut self.start_address, start) != start;
        if let Some(frames @ 2..) = &mut self.frames_left {
            *frames -= 1;
            return Ok(());
        }
        // Where the beam met the program's drawing is a matter of pace, so the page is read afresh.
        let beam = pc.vga().frame().clone();
        let afresh = pc.vga_mut().scan_unblinking(start);
        let has_bars = has_copper_bars(&beam);
        let is_whole = has_flipped && *afresh == beam;
        self.take_picture(if has_bars { &beam } else { afresh });
        let is_whole = is_whole || pc.is_waiting();
        self.report(pc, is_whole, false)
    }

    fn finish(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        self.obey(pc)?;
        let start = pc.vga().latched_start();
        self.take_picture(pc.vga_mut().scan_unblinking(start));
        self.report(pc, true, true)
    }
}
