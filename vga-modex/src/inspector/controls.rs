//! Carrying out what the user asks for: pauses, steps, breaks and slow motion.

use std::time::Duration;

use super::command::{Act, CommandError};
use super::facts::counted;
use super::view::{Pane, Picture};
use super::wording::Kind;
use super::{Command, Inspector, Pointer, memory, moment, pixel};
use crate::Machine;
use crate::pc::Key;
use crate::pc::breaks::{Break, Stride};

const SLOWDOWNS: [u32; 3] = [1, 4, 16];
const LINES_PER_STEP: u64 = 25;
const LONGEST_COMMAND: usize = 100;

/// How the user wants an inspected machine to run. The [`Host`](crate::pc::Host) carries it out:
/// each refresh begins with [`follow`](Self::follow), and lasts until
/// [`lets_machine_run`](Self::lets_machine_run).
#[derive(Clone, Debug, Default)]
pub struct Controls {
    slowdown_index: usize,
    is_paused: bool,
    is_step_due: bool,
    /// The command line, while it is open.
    pub(super) typed: Option<String>,
    pub(super) complaint: Option<CommandError>,
}

impl Controls {
    /// Pauses if this refresh is for a break or the end of a step, and says whether it is.
    pub fn follow(&mut self, pc: &Machine) -> bool {
        self.is_paused |= pc.is_stopped();
        pc.is_stopped()
    }

    /// Acts on a key if it is the inspector's, and says whether it was. F6 to F10 always are, F3 to
    /// F5 during a pause, and every key while a command is being typed.
    pub fn handle_key(&mut self, key: Key, inspector: &mut Inspector, pc: &mut Machine) -> bool {
        let command = match (key, &mut self.typed) {
            (Key::F6, _) if self.is_paused => Ok(Act::Run.into()),
            (Key::F6, _) => Ok(Act::Pause.into()),
            (Key::F7, _) => Ok(Act::View(inspector.view.next()).into()),
            (Key::F8, _) => Ok(Act::Slow.into()),
            (Key::F9, _) => Ok(Act::StepLines.into()),
            (Key::F10, _) => Ok(Act::StepFrame.into()),
            (Key::F3, _) if self.is_paused => Ok(Act::Type("").into()),
            (Key::F4, _) if self.is_paused => Ok(Act::Back(1).into()),
            (Key::F5, _) if self.is_paused => Ok(Act::Step(Stride::Accesses(1)).into()),
            (_, None) => return false,
            (Key::Enter, Some(typed)) if !typed.trim().is_empty() => typed.parse(),
            (_, Some(typed)) => {
                match key {
                    Key::Backspace => drop(typed.pop()),
                    Key::Enter | Key::Escape => self.typed = None,
                    _ => {}
                }
                return true;
            }
        };
        self.obey(command, inspector, pc);
        true
    }

    /// Takes a character if a command is being typed, and says whether one is.
    pub fn handle_character(&mut self, character: char) -> bool {
        if let Some(typed) = self.typed.as_mut().filter(|it| it.len() < LONGEST_COMMAND) {
            typed.push(character);
        }
        self.typed.is_some()
    }

    /// Acts on the mouse or a finger, by the picture that was drawn last.
    pub fn handle_pointer(&mut self, event: Pointer, inspector: &mut Inspector, pc: &mut Machine) {
        if event == Pointer::Down {
            self.complaint = None;
        }
        if let Some(command) = inspector.follow_pointer(event) {
            self.obey(Ok(command), inspector, pc);
        }
    }

    fn obey(
        &mut self,
        command: Result<Command, CommandError>,
        inspector: &mut Inspector,
        pc: &mut Machine,
    ) {
        self.typed = None;
        self.complaint = command
            .and_then(|it| self.perform(&it, inspector, pc))
            .err();
    }

    /// Carries out a command. One that runs the machine does so once the refresh is over.
    ///
    /// # Errors
    /// If it needs a pixel or a frame that is not there.
    pub fn perform(
        &mut self,
        command: &Command,
        inspector: &mut Inspector,
        pc: &mut Machine,
    ) -> Result<(), CommandError> {
        let view = &mut inspector.choices;
        match command.0.clone() {
            Act::Run => self.go(None, false, inspector, pc),
            Act::Pause => self.pause(pc),
            Act::Step(stride) => self.go(Some(stride), false, inspector, pc),
            Act::StepFrame if view.back > 0 => view.back -= 1,
            Act::StepFrame => self.go(None, true, inspector, pc),
            Act::StepLines => {
                let step_ns = LINES_PER_STEP * pc.vga().timing().line_ns;
                pc.refresh_within(Duration::from_nanos(step_ns));
                self.go(None, true, inspector, pc);
            }
            Act::Back(frames) => self.visit(view.back.saturating_add(frames), inspector, pc)?,
            Act::Visit(back) => self.visit(back, inspector, pc)?,
            Act::Slow => self.slowdown_index = (self.slowdown_index + 1) % SLOWDOWNS.len(),
            Act::Point(place) => {
                if moment::look(pc, view.back, |it| pixel::find(it, place)).is_none() {
                    let name = if place.picture == Picture::Screen {
                        "the screen"
                    } else {
                        "memory"
                    };
                    return Err(CommandError(format!(
                        "{name} has no pixel {}, {}",
                        place.x, place.y
                    )));
                }
                view.hovered = None;
                view.pin(Some(place));
            }
            Act::Break(it) => set_break(pc, it),
            Act::BreakAtPixel => {
                let pixel = moment::look(pc, view.back, |it| pixel::find(it, view.place()?));
                let pixel = pixel.ok_or_else(nothing_pointed_at)?;
                set_break(pc, Break::Pixel(pixel.bytes));
            }
            Act::Unbreak(which) => {
                if let Some(mut recorder) = pc.recorder_mut() {
                    (recorder.breaks.set).retain(|&it| which.is_some_and(|which| which != it));
                }
            }
            Act::Filter(text) => (view.filter, view.tab) = (text, Some(Pane::Log)),
            Act::ToggleKind(kind) => {
                if view.hidden_kinds.extract_if(.., |it| *it == kind).count() == 0 {
                    view.hidden_kinds.push(kind);
                }
            }
            Act::Scroll(lines) => {
                let pane = view.tab.unwrap_or(Pane::Log);
                // Only a picture tells how far the pane can go.
                inspector.draw_with(pc, self);
                inspector.scroll(pane, lines);
            }
            Act::Show(pane) => view.tab = Some(pane),
            Act::ShowWrite => self.show_write(inspector, pc)?,
            Act::View(planes) => inspector.view = planes,
            Act::Overlay(overlay) => view.overlay = overlay,
            Act::Type(words) => self.typed = Some(words.into()),
        }
        Ok(())
    }

    fn pause(&mut self, pc: &mut Machine) {
        (self.is_paused, self.is_step_due) = (true, false);
        set_stride(pc, None);
    }

    /// Runs until the stride is over, or a break, or else if `once`, the next refresh.
    fn go(
        &mut self,
        stride: Option<Stride>,
        once: bool,
        inspector: &mut Inspector,
        pc: &mut Machine,
    ) {
        (self.is_paused, self.is_step_due, inspector.choices.back) = (once, once, 0);
        // The log goes to its end, which is where the machine will stop.
        inspector.choices.scrolls[Pane::Log as usize].follows_end = Some(true);
        inspector.choices.traced = None;
        set_stride(pc, stride);
    }

    fn show_write(
        &mut self,
        inspector: &mut Inspector,
        pc: &mut Machine,
    ) -> Result<(), CommandError> {
        let view = &mut inspector.choices;
        let place = view.place().ok_or_else(nothing_pointed_at)?;
        let (back, write, place) = moment::look(pc, view.back, |moment| {
            let write =
                pixel::write(moment, place).ok_or("no write to this pixel has been seen")?;
            let age = moment.age(write.origin);
            let back = moment.back + age as usize;
            if back > moment.most_back {
                return Err(format!(
                    "it was written {} ago, and that frame is no longer kept",
                    counted(age, "frame")
                ));
            }
            // In that frame the screen may have been showing another page.
            let kept = memory::place_in_memory(moment, place).filter(|_| age > 0);
            Ok((back, write, kept.unwrap_or(place)))
        })
        .map_err(CommandError)?;
        (view.pinned, view.hovered, view.traced) = (Some(place), None, Some(write));
        (view.tab, view.reveals_mark) = (Some(Pane::Log), true);
        view.filter.clear();
        view.hidden_kinds.retain(|&it| it != Kind::Memory);
        self.visit(back, inspector, pc)
    }

    fn visit(
        &mut self,
        back: usize,
        inspector: &mut Inspector,
        pc: &mut Machine,
    ) -> Result<(), CommandError> {
        self.pause(pc);
        inspector.choices.back = moment::look(pc, back, |moment| moment.back);
        match inspector.choices.back {
            reached if reached < back => Err(CommandError(format!(
                "the record goes back no further than {reached}"
            ))),
            _ => Ok(()),
        }
    }

    /// Whether the host may return from this refresh. While paused, each step allows it once.
    pub fn lets_machine_run(&mut self) -> bool {
        std::mem::take(&mut self.is_step_due) || !self.is_paused
    }

    /// Whether the machine runs only by steps.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// How many times slower than real time the machine is to run.
    pub fn slowdown(&self) -> u32 {
        SLOWDOWNS[self.slowdown_index]
    }

    /// Whether it is neither paused nor slowed.
    pub fn is_real_time(&self) -> bool {
        !self.is_paused && self.slowdown() == 1
    }
}

fn nothing_pointed_at() -> CommandError {
    CommandError("point at a pixel first".into())
}

fn set_stride(pc: &mut Machine, stride: Option<Stride>) {
    if let Some(mut recorder) = pc.recorder_mut() {
        recorder.breaks.stride = stride;
    }
}

fn set_break(pc: &mut Machine, it: Break) {
    if let Some(mut recorder) = pc.recorder_mut()
        && !recorder.breaks.set.contains(&it)
    {
        recorder.breaks.set.push(it);
    }
}
