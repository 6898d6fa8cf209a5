//! Headless runs with scripted input.

mod inspection;
mod parse;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
pub mod remote;

use std::collections::{BTreeSet, VecDeque};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::output::{Kind, Outputs, Refusal};
use super::{HostError, MemoryView, WavWriter, save_png, save_png_with_border, store};
use crate::pc::{Host, Key, MouseButton};
use crate::vga::Frame;
use crate::{Closed, Machine, text};
use inspection::{Inspection, Request};

const MAX_SCRIPT_BYTES: u64 = 1 << 20;
const WAV_RATE: u32 = 48_000;

/// Keys, clicks and screenshots at set times of the virtual clock, for testing any program on the
/// library. The same script gives the same run every time.
///
/// | Line | Does |
/// |---|---|
/// | `wait 500` | lets 500 ms pass |
/// | `press enter` | holds a [`Key`] for 60 ms, then waits as long; `ctrl+c` holds both |
/// | `down left`, `up left` | presses or releases a key; `down button left` is the mouse's |
/// | `type Hello` | types the rest of the line, in any script |
/// | `leave`, `return` | leaves the window, which releases every key, or comes back |
/// | `mouse 160 100` | points at a pixel |
/// | `move -5 0` | moves the mouse by so many pixels, as if it were captured |
/// | `click left` | clicks the `left`, `right` or `middle` button |
/// | `screenshot a.png` | saves the picture; `screenshot border a.png` includes the overscan border |
/// | `inspector a.png` | saves the [`Inspector`](super::Inspector); `inspector plane 2 a.png` shows one plane |
/// | `inspect break MAP_MASK` | gives the inspector a [`Command`](crate::inspector::Command), and waits if that runs the program |
/// | `inspect print pixel` | writes the inspector's answer on a [`Topic`](crate::inspector::Topic) to standard output |
/// | `wav a.wav` | records the sound from here to the end |
///
/// Lines act at retraces, or where an `inspect` line has stopped the program, and `#` starts a comment. The end of the script closes the machine. If
/// the program ends first, the remaining pictures show its last screen.
///
/// A picture or a recording replaces only an earlier, unedited one. If any of them would replace
/// something else, the machine closes at its first retrace with that as its fault, and writes nothing.
///
/// ```
/// use vga_modex::host::Script;
///
/// let mut pc = Script::parse("example", "wait 100\ntype Hi")?.into_machine();
/// assert_eq!(pc.wait_key()?.ascii, b'H');
/// assert_eq!(pc.wait_key()?.ascii, b'i');
/// assert!(pc.wait_key().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Script {
    steps: VecDeque<Step>,
    file: Option<PathBuf>,
}

#[derive(Clone, Debug)]
enum Step {
    Wait(Duration),
    Key(Key, Direction),
    Type(char),
    Leave,
    Return,
    PointAt(i32, i32),
    MoveBy(i32, i32),
    Button(MouseButton, Direction),
    Screenshot(Framing, PathBuf),
    Inspector(Option<MemoryView>, PathBuf),
    Inspect(Request),
    Wav(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    Down,
    Up,
}

/// How much of the screen a screenshot shows.
#[derive(Clone, Copy, Debug)]
enum Framing {
    Picture,
    WithBorder,
}

impl Framing {
    fn save(self, frame: &Frame, path: PathBuf) -> Result<(), HostError> {
        match self {
            Self::Picture => save_png(frame, path),
            Self::WithBorder => save_png_with_border(frame, path),
        }
    }
}

impl Script {
    /// Reads a script of at most 1 MiB.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`parse`](Self::parse).
    pub fn load(path: &Path) -> Result<Self, HostError> {
        let bytes = store::read_file(path, MAX_SCRIPT_BYTES).map_err(|cause| HostError::Read {
            path: path.into(),
            cause,
        })?;
        let mut script = Self::parse(&path.display().to_string(), &text::decode(&bytes))?;
        script.file = Some(path.into());
        Ok(script)
    }

    /// `name` is for error messages.
    ///
    /// # Errors
    /// At the first line that makes no sense, or that takes the script past 24 hours.
    pub fn parse(name: &str, text: &str) -> Result<Self, HostError> {
        let steps = parse::steps(text).map_err(|(line, cause)| HostError::Script {
            name: name.into(),
            line,
            cause,
        })?;
        Ok(Self {
            steps: steps.into(),
            file: None,
        })
    }

    /// What the script does with the keys and the mouse, as lines that do not wait, each with its time.
    pub fn inputs(&self) -> Vec<(Duration, String)> {
        let steps = self.times().zip(&self.steps);
        (steps.filter_map(|(time, step)| Some((time, parse::input_line(step)?)))).collect()
    }

    /// The sum of its waits.
    pub fn length(&self) -> Duration {
        self.times().last().unwrap_or_default()
    }

    /// When each step is over.
    fn times(&self) -> impl Iterator<Item = Duration> {
        self.steps.iter().scan(Duration::ZERO, |time, step| {
            if let Step::Wait(duration) = step {
                *time += *duration;
            }
            Some(*time)
        })
    }

    /// A headless machine that gets its input from this script.
    pub fn into_machine(self) -> Machine {
        let host = self.into_host();
        let (is_inspected, begins_stopped) = (host.inspection.is_some(), host.begins_stopped);
        let mut pc = Machine::new(host);
        pc.set_inspected(is_inspected);
        if begins_stopped {
            pc.stop_at_next_access();
        }
        pc
    }

    fn into_host(self) -> ScriptHost {
        let is_inspected = self
            .steps
            .iter()
            .any(|step| matches!(step, Step::Inspector(..) | Step::Inspect(_)));
        ScriptHost {
            permission: self.claim_outputs(),
            begins_stopped: matches!(self.steps.front(), Some(Step::Inspect(_))),
            steps: self.steps,
            resume_at: Duration::ZERO,
            wav: None,
            inspection: is_inspected.then(Inspection::new),
        }
    }

    /// A script may write the same picture again and again, so pictures are not held against each other.
    fn claim_outputs(&self) -> Result<(), Refusal> {
        let (mut recordings, mut pictures) = (BTreeSet::new(), BTreeSet::new());
        for step in &self.steps {
            match step {
                Step::Wav(path) => recordings.insert(path),
                Step::Screenshot(_, path) | Step::Inspector(_, path) => pictures.insert(path),
                _ => continue,
            };
        }
        let mut outputs = Outputs::never_forced().reading(&self.file);
        for path in recordings {
            outputs.claim(path, Kind::Wav)?;
        }
        pictures
            .iter()
            .try_for_each(|path| outputs.clone().claim(path, Kind::Png))
    }
}

struct ScriptHost {
    /// Whether the script's files may be written.
    permission: Result<(), Refusal>,
    steps: VecDeque<Step>,
    resume_at: Duration,
    wav: Option<WavWriter>,
    inspection: Option<Inspection>,
    /// Whether its first lines are still to act, at the program's first access.
    begins_stopped: bool,
}

impl ScriptHost {
    fn perform(&mut self, step: Step, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        match step {
            Step::Wait(duration) => {
                self.resume_at += duration;
                self.inspection.iter_mut().for_each(|it| it.resume(pc));
            }
            Step::Key(key, Direction::Down) => pc.key_down(key),
            Step::Key(key, Direction::Up) => pc.key_up(key),
            Step::Type(character) => pc.type_character(character),
            Step::Leave => {
                Key::ALL.iter().for_each(|&key| pc.key_up(key));
                pc.set_focus(false);
            }
            Step::Return => pc.set_focus(true),
            Step::PointAt(x, y) => pc.mouse_mut().point_at(x, y),
            Step::MoveBy(x, y) => pc.mouse_mut().move_by(x as f32, y as f32),
            Step::Button(button, direction) => pc
                .mouse_mut()
                .set_button(button, direction == Direction::Down),
            Step::Screenshot(framing, path) if pc.vga().frame().height() == 0 => {
                framing.save(pc.vga_mut().scan_now(), path)?;
            }
            Step::Screenshot(framing, path) => framing.save(pc.vga().frame(), path)?,
            Step::Inspector(view, path) => self.inspection().save(view, &path, pc)?,
            Step::Inspect(request) => self.inspection().perform(request, pc)?,
            Step::Wav(path) => {
                self.finish_wav()?;
                self.wav = Some(WavWriter::create(path, WAV_RATE)?);
                pc.sound_mut().set_output_rate(Some(WAV_RATE));
            }
        }
        Ok(())
    }

    fn inspection(&mut self) -> &mut Inspection {
        self.inspection.get_or_insert_with(Inspection::new)
    }

    /// The next step, if it is due. Only the inspector's can act before there is a picture.
    fn next_step(&mut self, pc: &Machine) -> Result<Option<Step>, Closed> {
        // A program that keeps setting the mode never finishes a frame.
        const PATIENCE: Duration = Duration::from_millis(100);
        let is_possible = pc.vga().frame().height() > 0
            || pc.now() > self.resume_at + PATIENCE
            || matches!(self.steps.front(), Some(Step::Inspect(_)));
        let is_waiting = pc.now() < self.resume_at
            || self.inspection.as_ref().is_some_and(Inspection::is_running);
        match is_possible && !is_waiting {
            true => self.steps.pop_front().ok_or(Closed).map(Some),
            false => Ok(None),
        }
    }

    fn record_sound(&mut self, pc: &mut Machine) -> Result<(), super::WavError> {
        self.wav
            .as_mut()
            .map_or(Ok(()), |wav| wav.write(&pc.sound_mut().take_samples()))
    }

    fn finish_wav(&mut self) -> Result<(), super::WavError> {
        self.wav.take().map_or(Ok(()), WavWriter::finish)
    }
}

impl Host for ScriptHost {
    fn notice(&mut self, message: &str) {
        super::terminal::print_machine_notice(message);
    }

    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        self.permission.clone()?;
        self.record_sound(pc)?;
        if self
            .inspection
            .as_mut()
            .is_some_and(|it| it.has_arrived(pc))
        {
            self.resume_at = pc.now();
        } else if !std::mem::take(&mut self.begins_stopped) && pc.is_stopped() {
            // A `wait` goes past breaks.
            return Ok(());
        }
        while let Some(step) = self.next_step(pc)? {
            self.perform(step, pc).inspect_err(|_| self.steps.clear())?;
        }
        Ok(())
    }

    fn finish(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        self.permission.clone()?;
        self.record_sound(pc)?;
        while let Some(step) = self.steps.pop_front() {
            match step {
                // The beam has stopped, perhaps before it showed the program's last drawing.
                Step::Screenshot(framing, path) => framing.save(pc.vga_mut().scan_now(), path)?,
                step => self.perform(step, pc)?,
            }
        }
        Ok(self.finish_wav()?)
    }
}
