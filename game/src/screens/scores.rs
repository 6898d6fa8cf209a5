//! The high-score table, and entering a name in it.

use vga_modex::Closed;

use super::App;
use super::menu::{Backdrop, CENTRE, MenuInput, Page, highlight, wrapped};
use super::name::{NameField, shortened};
use crate::geometry::area;
use crate::profile::{PLACES, Scores, enter_score, run_of};
use crate::save::Playthrough;
use crate::view::canvas::Align;
use crate::view::colour::SAND;
use crate::view::font::Style;
use crate::world::Content;

/// For a player who enters no name.
const DEFAULT_NAME: &str = "Tommy";

const PANEL_TOP: i32 = 18;
const LEFT: i32 = 52;
const WIDTH: i32 = 216;
const PITCH: i32 = 13;

impl App<'_> {
    /// Shows the table until the player has seen enough.
    pub(super) fn high_scores(&mut self, backdrop: &Backdrop) -> Result<(), Closed> {
        let (mut episodes, mut shown) = (self.episodes(), 0);
        // An empty table in front would look as if the scores were lost.
        episodes.sort_by_cached_key(|it| self.profile_of(it).scores().entries().is_empty());
        loop {
            let hint = match episodes.len() {
                1 => self.dismissal_hint(),
                _ => self.hint(
                    "Left, right: episode   Enter: back",
                    "Left, right: episode   A: back",
                ),
            };
            let scores = self.profile_of(episodes[shown]).scores();
            self.show_scores(backdrop, (episodes[shown], &scores), None, None, hint)?;
            match self.wait_navigation(&mut shown, episodes.len())? {
                MenuInput::Sideways(step) => shown = wrapped(shown, step, episodes.len()),
                MenuInput::Confirm | MenuInput::Back => return Ok(()),
                _ => {}
            }
        }
    }

    /// Brings the row of a game up to date under the name that it has. Says whether it had a row.
    pub(super) fn update_score(&mut self, playthrough: &Playthrough) -> bool {
        let scores = self.profile.scores();
        let Some(place) = scores.place_of_run(&run_of(playthrough)) else {
            return false;
        };
        self.profile
            .add_score(playthrough, &scores.entries()[place].name);
        true
    }

    /// Shows a game's `final_screens`, and then asks for a name if its score has earned a row, or
    /// beats the row that its run has. The score is kept even if the window is closed before that.
    pub(super) fn record_score(
        &mut self,
        playthrough: &Playthrough,
        final_screens: impl FnOnce(&mut Self) -> Result<Backdrop, Closed>,
    ) -> Result<Backdrop, Closed> {
        let (run, content) = (run_of(playthrough), self.content);
        let mut preview = self.profile.scores();
        let earlier = preview.place_of_run(&run).map(|it| &preview.entries()[it]);
        let mut field = NameField::new(earlier.map_or(DEFAULT_NAME, |it| &it.name));
        let Some(place) = enter_score(&mut preview, playthrough, "", content) else {
            return final_screens(self);
        };
        let backdrop = final_screens(self).and_then(|backdrop| {
            self.enter_name(&mut field, |app, field, hint| {
                app.show_scores(
                    &backdrop,
                    (content, &preview),
                    Some(place),
                    Some(field),
                    hint,
                )
            })?;
            self.effect("save");
            Ok(backdrop)
        });
        self.profile.add_score(playthrough, field.name());

        let backdrop = backdrop?;
        let mut scores = self.profile.scores();
        // This shows the row even if it could not be stored.
        enter_score(&mut scores, playthrough, field.name(), content);
        let place = scores.place_of_run(&run);
        let warning = self.profile.take_warning();
        let hint = (warning.as_deref()).unwrap_or(self.dismissal_hint());
        self.show_scores(&backdrop, (content, &scores), place, None, hint)?;
        self.wait_dismissal()?;
        Ok(backdrop)
    }

    /// The `chosen` row is highlighted, and shows `field` if its name is being entered.
    pub(super) fn show_scores(
        &mut self,
        backdrop: &Backdrop,
        (episode, scores): (&Content, &Scores),
        chosen: Option<usize>,
        field: Option<&NameField>,
        hint: &str,
    ) -> Result<(), Closed> {
        // With two episodes, a line says whose table it is.
        let has_both = self.other_profile.is_some();
        let line = if has_both { 8 } else { 0 };
        let page = Page {
            panel: area(LEFT - 8, PANEL_TOP, WIDTH + 16, 154 + line),
            heading: chosen.map_or("High scores", |_| "New high score!"),
            hint,
        };
        self.show_page(backdrop, page, |canvas| {
            let small = Style::small(SAND).edged();
            if has_both {
                canvas.text(
                    &episode.data().identity().name,
                    small,
                    CENTRE,
                    PANEL_TOP + 31,
                );
            }
            for place in 0..PLACES {
                let y = PANEL_TOP + 35 + line + PITCH * place as i32;
                let style = highlight(canvas, chosen == Some(place), LEFT, WIDTH, y);
                let (name, score, style) = match scores.entries().get(place) {
                    Some(entry) => (shortened(&entry.name), entry.score.to_string(), style),
                    None => ("- - -".to_owned(), "-".to_owned(), Style::FAINT),
                };
                canvas.text(
                    &(place + 1).to_string(),
                    Style::VALUE,
                    Align::Right(LEFT + 12),
                    y,
                );
                match field.filter(|_| chosen == Some(place)) {
                    Some(field) => field.draw(canvas, LEFT + 22, y),
                    None => canvas.text(&name, style, Align::Left(LEFT + 22), y),
                }
                let label = shortened(scores.label(place).unwrap_or_default());
                canvas.text(&label, small, Align::Centre(LEFT + 142), y + 1);
                canvas.text(&score, style, Align::Right(LEFT + WIDTH - 7), y);
            }
        })
    }
}
