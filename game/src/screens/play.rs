//! Live play: frames at the player's keys, and everything that can interrupt them.

use std::ops::ControlFlow;

use vga_modex::Closed;
use vga_modex::pc::Key;

use super::episodes::SaveIn;
use super::{App, Exit, unchanged};
use crate::game::Game;
use crate::input::{Button, Pad, Shortcuts};
use crate::profile::SaveKind;
use crate::replay::wait_retraces;
use crate::save::{Playthrough, Restored};
use crate::world::{Input, Keys, Outcome, Report};

/// The 1994 game's pause before it warps, in ticks of the BIOS clock.
const WARP_PAUSE: u32 = 10;

pub const UNREADABLE: &str = "That save cannot be read";

/// What a press asks of the program rather than of Tommy.
#[derive(Clone, Copy)]
pub enum Command<'a> {
    StatusScreen,
    Pause,
    Help,
    QuickSave,
    QuickLoad,
    Load(SaveIn<'a>),
    ToMap,
    Leave,
}

impl<'a> App<'a> {
    /// Plays until the game ends or is left. Returns another game if one is to follow at once.
    pub(super) fn play(&mut self, mut start: Restored) -> Result<Option<Restored>, Exit> {
        let mut game = if start.playthrough.between_levels.is_some() {
            if let ControlFlow::Break(next) = self.interlude(&mut start.playthrough)? {
                return Ok(next);
            }
            let mut game = self.enter(start.playthrough)?;
            self.level_card(&mut game)?;
            game
        } else {
            self.begin(start)?
        };
        self.resume();
        loop {
            let shortcuts = self.shortcuts();
            let forced = match self.next_command(shortcuts) {
                Some(command) => match self.run_command(command, &mut game)? {
                    ControlFlow::Continue(keys) => keys,
                    ControlFlow::Break(next) => return Ok(next),
                },
                None => Keys::NONE,
            };
            let ticks = self.timer.take_ticks(self.longest_frame_ticks());
            self.controls.finish_key(self.display.machine())?;
            let input = Input {
                ticks,
                keys: self.controls.take_keys(&self.settings.controls, shortcuts) | forced,
            };

            let report = self.paced_frame(&mut game, input, self.retraces_per_frame)?;
            if let Outcome::Cleared(tally) = &report.outcome
                && self.has_interludes()
            {
                let next = game.playthrough().out_of(tally.level);
                self.profile.save(SaveKind::Checkpoint, &next);
                self.tally(&mut game, tally)?;
                // The frame's line of the trace is of the next level's first picture, as in a replay.
                self.display.fade_out()?;
                game.open_level(&mut self.display)?;
                self.log(input, &game)?;
                return Ok(Some(unchanged(next)));
            }
            if report.checkpoint {
                self.profile.save(SaveKind::Checkpoint, game.playthrough());
            }
            self.change_scene(&report.outcome, &mut game)?;
            self.log(input, &game)?;
            if let Some(warning) = self.profile.take_warning() {
                game.view().notify(&warning);
            }
            match report.outcome {
                Outcome::GameOver => return Ok(self.game_over(&mut game)?),
                Outcome::Won(tally) => {
                    return Ok(self.ending(&mut game, &tally).map(|()| None)?);
                }
                Outcome::Cleared(_) => {
                    self.level_card(&mut game)?;
                    self.resume();
                }
                _ => {}
            }
        }
    }

    /// A frame that takes a tenth of a second too long has stalled, as on a slow disk. Giving the
    /// rules all of that time would make Tommy leap.
    fn longest_frame_ticks(&self) -> u32 {
        2 * self.retraces_per_frame + 15
    }

    /// Enters a game, with a card if it is new or its level has had to start again.
    fn begin(&mut self, start: Restored) -> Result<Game<'a>, Closed> {
        let is_new = start.playthrough.frames == 0;
        let mut game = self.enter(start.playthrough)?;
        match start.restart {
            Some(why) => self.restart_card(&mut game, &why.to_string())?,
            None if is_new => self.level_card(&mut game)?,
            None => {}
        }
        Ok(game)
    }

    /// Takes the screen and the music over for a game.
    pub(super) fn enter(&mut self, playthrough: Playthrough) -> Result<Game<'a>, Closed> {
        let look = self.look(self.retraces_per_frame);
        let mut game = Game::new(self.content, playthrough, look);
        self.jukebox
            .level_music(self.display.machine(), game.world());
        if self.content.data().is_episode() {
            game.fade_to(&mut self.display)?;
        } else {
            self.display.blank();
            game.cut(&mut self.display)?;
        }
        Ok(game)
    }

    /// One frame with its sound, which lasts for `retraces`.
    pub(super) fn paced_frame(
        &mut self,
        game: &mut Game,
        input: Input,
        retraces: u32,
    ) -> Result<Report, Closed> {
        let look = self.look(retraces);
        let (pictures, start) = (look.pictures_per_frame, self.retrace_count());
        game.view().set_look(look);
        let report = game.frame(&mut self.display, input)?;
        self.jukebox.effects(self.display.machine(), &report);
        if report.outcome == Outcome::Playing {
            self.jukebox
                .level_music(self.display.machine(), game.world());
        }
        // On a slow machine the drawing has used up some of the frame.
        let spent = pictures.max((self.retrace_count() - start) as u32);
        wait_retraces(self.display.machine(), retraces.saturating_sub(spent))?;
        Ok(report)
    }

    fn retrace_count(&mut self) -> u64 {
        self.display.machine().vga().retrace_count()
    }

    /// Shows the level or the checkpoint that a frame has taken Tommy to, if any.
    fn change_scene(&mut self, outcome: &Outcome, game: &mut Game) -> Result<(), Closed> {
        match outcome {
            Outcome::Playing | Outcome::GameOver | Outcome::Won(_) => return Ok(()),
            Outcome::Warped => {
                self.display.wait_bios_ticks(WARP_PAUSE)?;
                game.cut(&mut self.display)?;
            }
            Outcome::Revived => game.fade_to(&mut self.display)?,
            Outcome::Cleared(tally) => {
                self.tally(game, tally)?;
                self.jukebox
                    .level_music(self.display.machine(), game.world());
                game.fade_to(&mut self.display)?;
            }
        }
        self.timer.reset();
        Ok(())
    }

    /// Nothing that happened in a menu, and none of its time, reaches the game.
    fn resume(&mut self) {
        self.controls.forget_presses();
        self.timer.reset();
    }

    fn log(&mut self, input: Input, game: &Game) -> Result<(), Exit> {
        if let Some(recorder) = &mut self.recorder {
            let pushed = recorder.push(self.content.data(), input, game.playthrough());
            pushed.map_err(|error| Exit::Failed(error.into()))?;
        }
        if let Some(trace) = &mut self.trace {
            let written = writeln!(trace, "{}", game.trace_line(&mut self.display));
            written.map_err(|error| Exit::Failed(error.into()))?;
        }
        Ok(())
    }

    fn next_command(&mut self, shortcuts: Shortcuts) -> Option<Command<'a>> {
        self.remember_fullscreen();
        if !self.display.machine().has_focus() {
            return Some(Command::Pause);
        }
        std::iter::from_fn(|| self.controls.next_press()).find_map(|button| match button {
            Button::Key(Key::Escape) if !self.content.data().is_episode() => {
                Some(Command::StatusScreen)
            }
            Button::Key(Key::Escape) | Button::Pad(Pad::Start) => Some(Command::Pause),
            Button::Key(key) if Some(key) == shortcuts.pause => Some(Command::Pause),
            Button::Key(key) if Some(key) == shortcuts.help => Some(Command::Help),
            Button::Key(Key::F5) => Some(Command::QuickSave),
            Button::Key(Key::F9) => Some(Command::QuickLoad),
            _ => None,
        })
    }

    /// Breaks if the level is left, with the game that is to follow, or else goes on with the keys
    /// that the next frame must have.
    fn run_command(
        &mut self,
        command: Command<'a>,
        game: &mut Game<'a>,
    ) -> Result<ControlFlow<Option<Restored>, Keys>, Exit> {
        match command {
            // The time spent there counts towards the next frame, as in 1994.
            Command::StatusScreen => {
                self.timer.count_whole();
                return self.status_screen().map(ControlFlow::Continue);
            }
            Command::Pause => {
                let chosen = self.pause_menu(game)?;
                self.resume();
                if let Some(command) = chosen {
                    return self.run_command(command, game);
                }
            }
            Command::Help => {
                let backdrop = self.capture_backdrop(game)?;
                self.help(&backdrop)?;
                self.resume();
            }
            Command::QuickSave => match self.quick_save(game.playthrough()) {
                Ok(notice) => game.view().notify(notice),
                Err(notice) => self.refuse(game, notice),
            },
            Command::QuickLoad => {
                let saved = self.quick_load();
                return Ok(self.switch_to(game, saved)?);
            }
            Command::Load(save) => {
                let saved = self.load(save).ok_or(UNREADABLE);
                return Ok(self.switch_to(game, saved)?);
            }
            Command::ToMap => {
                return Ok(ControlFlow::Break(Some(
                    self.back_to_map(game.playthrough()),
                )));
            }
            Command::Leave => return Ok(ControlFlow::Break(None)),
        }
        Ok(ControlFlow::Continue(Keys::NONE))
    }

    /// Returns what to tell the player, either way.
    pub(super) fn quick_save(
        &mut self,
        playthrough: &Playthrough,
    ) -> Result<&'static str, &'static str> {
        if !playthrough.world.can_save() {
            return Err("Tommy is down: not saved");
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.note_quick_save(playthrough);
        }
        (self.profile.save(SaveKind::Quick, playthrough)).ok_or("The game was NOT saved")?;
        self.effect("save");
        Ok("Game saved")
    }

    pub(super) fn quick_load(&mut self) -> Result<Restored, &'static str> {
        if let Some(recorder) = &mut self.recorder {
            return (recorder.rewind().map(unchanged)).ok_or("No save in this recording");
        }
        let save = self.quick_save_on_offer();
        (save.and_then(|it| self.load(it))).ok_or("No quick save to load")
    }

    /// Replaces `game` with the `saved` one, or says why there is none. It breaks for one that is
    /// between levels.
    fn switch_to(
        &mut self,
        game: &mut Game<'a>,
        saved: Result<Restored, &str>,
    ) -> Result<ControlFlow<Option<Restored>, Keys>, Closed> {
        match saved {
            Err(notice) => self.refuse(game, notice),
            Ok(saved) if saved.playthrough.between_levels.is_some() => {
                return Ok(ControlFlow::Break(Some(saved)));
            }
            Ok(saved) => {
                let has_card = saved.restart.is_some() || saved.playthrough.frames == 0;
                *game = self.begin(saved)?;
                game.view().notify("Game loaded");
                if has_card {
                    self.controls.forget_presses();
                }
                self.timer.reset();
            }
        }
        Ok(ControlFlow::Continue(Keys::NONE))
    }

    fn refuse(&mut self, game: &mut Game, notice: &str) {
        self.effect("denied");
        game.view().notify(notice);
    }
}
