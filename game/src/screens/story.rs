//! Words that are typed out: the story's pages, and the ending's.

use std::ops::ControlFlow;
use std::time::Duration;

use vga_modex::Closed;
use vga_modex::fastgraph::Rect;

use super::App;
use super::menu::{Backdrop, MenuInput};
use crate::data::episode::with_lower_case_placeholders;
use crate::data::{
    Bitmap, Juncture, PICTURE_HEIGHT, PICTURE_WIDTH, STORY_PICTURE_HEIGHT, StoryPage,
};
use crate::geometry::area;
use crate::save::Playthrough;
use crate::view::canvas::{Align, Canvas};
use crate::view::captions::with_key_names;
use crate::view::font::Style;

/// With its frame, it fills the screen under a page's picture.
const PANEL: Rect = area(6, STORY_PICTURE_HEIGHT as i32 + 6, 308, 52);
const WORDS: Rect = area(PANEL.min_x + 8, PANEL.min_y + 4, 292, 33);

const LINE_HEIGHT: i32 = 11;
const LETTER_TIME: Duration = Duration::from_millis(20);

/// The lines that are on the screen together, each with its y.
type Screenful = Vec<(String, i32)>;

impl<'a> App<'a> {
    /// Shows the pages of `juncture`, unless the game is past it. Returns whether it was not.
    pub(super) fn tell(
        &mut self,
        juncture: Juncture,
        playthrough: &mut Playthrough,
    ) -> Result<bool, Closed> {
        if playthrough.story_junctures >= juncture.count() {
            return Ok(false);
        }
        let story = &self.content.data().extras.story;
        for page in story.iter().filter(|page| page.juncture == juncture) {
            if self.story_page(page)?.is_break() {
                break;
            }
        }
        playthrough.story_junctures = juncture.count();
        Ok(true)
    }

    fn story_page(&mut self, page: &'a StoryPage) -> Result<ControlFlow<()>, Closed> {
        if let Some(song) = &page.music {
            self.song(song);
        }
        let (
            Backdrop {
                picture,
                panel_tint,
            },
            palette,
        ) = Backdrop::of(&page.picture);
        let mut screen = Bitmap::blank(PICTURE_WIDTH, PICTURE_HEIGHT);
        let (left, top) = (
            PICTURE_WIDTH - picture.width(),
            STORY_PICTURE_HEIGHT - picture.height(),
        );
        screen.draw(&picture, left / 2, top / 2);
        (self.display).show_in(&palette, &screen, |canvas| canvas.panel(PANEL, &panel_tint))?;
        let screen = self.display.capture();
        let hint = self.hint("Enter: next   Esc: skip", "A: next   B: skip");
        self.type_out(&screen, &page.text, WORDS, hint)
    }

    /// Types `text` into `column`, a screenful at a time. A press shows the rest of one at once.
    /// It breaks if the player skips it all.
    pub(super) fn type_out(
        &mut self,
        picture: &Bitmap,
        text: &str,
        column: Rect,
        hint: &str,
    ) -> Result<ControlFlow<()>, Closed> {
        let text = with_key_names(&with_lower_case_placeholders(text), &self.look(1).key_names);
        for lines in screenfuls(&text, column) {
            let letters: usize = lines.iter().map(|(line, _)| line.chars().count()).sum();
            let mut shown = 0;
            loop {
                let is_whole = shown >= letters;
                self.display.show(picture, |canvas| {
                    draw_lines(canvas, &lines, column, shown);
                    if is_whole {
                        draw_hint(canvas, hint, column);
                    }
                })?;
                let press =
                    self.wait_press_for(if is_whole { Duration::MAX } else { LETTER_TIME })?;
                match press.map(|button| self.menu_input(button)) {
                    Some(MenuInput::Back) => return Ok(ControlFlow::Break(())),
                    Some(MenuInput::Confirm) if is_whole => break,
                    Some(_) => shown = letters,
                    None => shown += 1,
                }
            }
            self.effect("menu-select");
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// Under the column's right end.
pub fn draw_hint(canvas: &mut Canvas, hint: &str, column: Rect) {
    canvas.text(
        hint,
        Style::HINT,
        Align::Right(column.max_x),
        column.max_y + 6,
    );
}

/// A paragraph starts a screenful. A text of no words still has one, to wait on.
fn screenfuls(text: &str, column: Rect) -> Vec<Screenful> {
    let mut all = Vec::new();
    for paragraph in Style::PLAIN
        .wrap(text, column.width())
        .split(String::is_empty)
    {
        let (mut lines, mut y) = (Vec::new(), column.min_y);
        for line in paragraph {
            let headroom = Style::PLAIN.headroom(line);
            if y + headroom + LINE_HEIGHT > column.max_y + 1 {
                all.push(std::mem::take(&mut lines));
                y = column.min_y;
            }
            lines.push((line.clone(), y + headroom));
            y += headroom + LINE_HEIGHT;
        }
        all.push(lines);
    }
    all.retain(|lines| !lines.is_empty());
    all.resize(all.len().max(1), Vec::new());
    all
}

fn draw_lines(canvas: &mut Canvas, lines: &Screenful, column: Rect, mut letters: usize) {
    for (line, y) in lines {
        let start: String = line.chars().take(letters).collect();
        letters -= start.chars().count();
        canvas.text(&start, Style::PLAIN, Align::Left(column.min_x), *y);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_of_a_text_stays_in_its_column() {
        for text in ["W".repeat(500), "Ễ".repeat(500)] {
            let lines = screenfuls(&text, WORDS).concat();
            assert_eq!(String::from_iter(lines.iter().map(|(it, _)| &**it)), text);
            for (line, y) in lines {
                assert!(Style::PLAIN.width(&line) <= WORDS.width());
                assert!(y - Style::PLAIN.render(&line).rise >= WORDS.min_y - 1);
                assert!(y + LINE_HEIGHT <= WORDS.max_y + 1);
            }
        }
        assert_eq!(screenfuls(&"a\n".repeat(7), WORDS)[0].len(), 3);
    }
}
