//! A game on the screen: its state, its view, and the changes of scene between its frames.

use vga_modex::Closed;

use crate::frame::{self, changes_scene};
use crate::save::Playthrough;
use crate::view::{Display, Look, Scene, Showing, View};
use crate::world::{Ambience, Content, Input, Report, World};

/// A game and its pictures.
pub struct Game<'a> {
    content: &'a Content,
    playthrough: Playthrough,
    view: View<'a>,
}

impl<'a> Game<'a> {
    /// Follow this with [`cut`](Self::cut), which loads the level.
    pub fn new(content: &'a Content, playthrough: Playthrough, look: Look) -> Self {
        let view = View::new(content, look);
        Self {
            content,
            playthrough,
            view,
        }
    }

    /// Plays one frame and shows it.
    ///
    /// A frame that takes Tommy elsewhere leaves the old picture up, for the
    /// caller to pause on or fade before it calls [`cut`](Self::cut).
    pub fn frame(&mut self, display: &mut Display, input: Input) -> Result<Report, Closed> {
        let Playthrough { frames, world, .. } = &mut self.playthrough;
        *frames += 1;
        let report = frame::play(world, self.content, &mut self.view, display, input)?;
        if !changes_scene(&report.outcome) {
            self.view.change_colours(display, *frames);
        }
        Ok(report)
    }

    /// Leaves the level for the start of `level`. Follow this with [`cut`](Self::cut).
    pub(crate) fn enter_level(&mut self, level: usize) {
        self.playthrough.world.enter_level(self.content, level);
    }

    /// Loads the level and shows its first picture: in a 1994 game, the tiles alone.
    pub fn cut(&mut self, display: &mut Display) -> Result<(), Closed> {
        self.open_level(display)?;
        display.set_palette(&self.view.palette(self.playthrough.frames));
        Ok(())
    }

    /// The same as [`cut`](Self::cut), by way of black.
    pub(crate) fn fade_to(&mut self, display: &mut Display) -> Result<(), Closed> {
        display.fade_out()?;
        self.open_level(display)?;
        display.fade_in(&self.view.palette(self.playthrough.frames))
    }

    /// Loads the level and draws its first picture, leaving the palette as it is.
    pub(crate) fn open_level(&mut self, display: &mut Display) -> Result<(), Closed> {
        let (view, world) = (&mut self.view, &self.playthrough.world);
        view.load_level(display, world);
        if self.content.data().is_episode() {
            view.refresh_scoreboard(display, world);
            let scenes = view.scenes(world);
            return (scenes.iter()).try_for_each(|it| frame::draw_and_flip(view, display, it));
        }
        let scene = Scene::of(world, self.content, Ambience::default(), false);
        display.catch_up(scene.viewport());
        display.repaint_dirty_cells(&view.layers(&scene));
        display.flip(Showing::default())
    }

    /// Shows the last picture again without its sign and notice, to make way for a menu.
    pub(crate) fn clear_captions(&mut self, display: &mut Display) -> Result<(), Closed> {
        let scene = self.view.remove_captions(display);
        scene.map_or(Ok(()), |it| frame::draw_and_flip(&self.view, display, &it))
    }

    /// The state after the last frame.
    pub fn playthrough(&self) -> &Playthrough {
        &self.playthrough
    }

    pub(crate) fn world(&self) -> &World {
        &self.playthrough.world
    }

    pub(crate) fn view(&mut self) -> &mut View<'a> {
        &mut self.view
    }

    /// The last frame's line of a trace. Its checksum is of what the card scans out.
    pub fn trace_line(&self, display: &mut Display) -> String {
        let Playthrough { frames, world, .. } = &self.playthrough;
        let state = world.trace(self.content);
        if world.scoreboard_shown() {
            return format!("{frames} {state} -");
        }
        let mut checksum = crc32fast::Hasher::new();
        for row in display.machine().vga_mut().scan_now().rows() {
            checksum.update(row);
        }
        format!("{frames} {state} {:08x}", checksum.finalize())
    }
}
