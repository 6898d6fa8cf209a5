//! Where the panels go: three columns, two or one, with tabs for whatever has to share the last.

use super::canvas::{Area, ink};
use super::command::Act;
use super::facts::Fact;
use super::moment::Moment;
use super::sheet::{Button, MARGIN, Sheet};
use super::view::{MemoryView, Pane, View};
use super::{
    Controls, bars, breaks, card, hex, log, memory, palette, pixel, registers, screen, tearing,
};

/// The least widths for two columns and for three.
pub(super) const TWO_COLUMNS: i32 = 780;
const THREE_COLUMNS: i32 = 1180;
const SCREEN_WIDTH: i32 = 412;
/// What the screen leaves for the tearing and the pixel below it.
const BELOW_SCREEN: i32 = 310;
/// The height in which both of those fit.
const TALL: i32 = 560;
const GAP: i32 = 6;

pub(super) struct Layout<'a> {
    pub moment: &'a Moment<'a>,
    pub view: &'a mut View,
    pub planes: MemoryView,
}

impl Layout<'_> {
    pub fn draw(&mut self, sheet: &mut Sheet, controls: &Controls, footer: Fact) {
        let (whole, gap) = (sheet.canvas.whole, sheet.scaled(GAP));
        sheet.canvas.fill(whole, ink::BACKGROUND);
        sheet.room = whole.inset(gap, gap);
        sheet.room.height += gap / 2;
        bars::draw_top(sheet, self.moment, controls);
        let mut body = sheet.room;

        let lines = bars::text_lines(sheet);
        sheet.room = body.take_bottom(lines * sheet.canvas.line_height + gap / 2);
        sheet.skip(GAP / 2);
        sheet.facts(&[footer]);
        // The breaks are laid out unseen first, to learn how many rows they take.
        (sheet.room, sheet.canvas.clip) = (body, Area::default());
        breaks::draw_breaks(sheet, self.moment);
        (sheet.room, sheet.canvas.clip) = (body.take_bottom(sheet.room.y - body.y), whole);
        sheet.skip(GAP / 2);
        breaks::draw_breaks(sheet, self.moment);

        let mut tabs = &Pane::ALL[..];
        if whole.width >= sheet.scaled(THREE_COLUMNS) {
            let spare = body.width - sheet.scaled(THREE_COLUMNS);
            let widths = [
                sheet.scaled(256) + spare / 4,
                sheet.scaled(SCREEN_WIDTH) + spare / 5,
            ];
            for (pane, width) in [Pane::Memory, Pane::Screen].into_iter().zip(widths) {
                self.panel(sheet, body.take_left(width), pane, &[]);
                body.take_left(gap);
            }
            let card = self.card_height(sheet, body);
            self.panel(sheet, body.take_top(card), Pane::Card, &[]);
            body.take_top(gap);
            tabs = &tabs[3..];
        } else if whole.width >= sheet.scaled(TWO_COLUMNS) {
            self.panel(
                sheet,
                body.take_left(sheet.scaled(SCREEN_WIDTH)),
                Pane::Screen,
                &[],
            );
            body.take_left(gap);
            tabs = &tabs[1..];
        } else {
            // A phone has no room for the last tab.
            tabs = &tabs[..tabs.len() - 1];
        }
        let chosen = self
            .view
            .tab
            .filter(|&tab| tabs.iter().any(|it| it.0 == tab));
        self.panel(sheet, body, chosen.unwrap_or(tabs[0].0), tabs);
    }

    /// Room for the card's usual lines and one more, so that the log below it stays still.
    fn card_height(&self, sheet: &Sheet, column: Area) -> i32 {
        (12 * sheet.canvas.line_height + sheet.scaled(24)).min(column.height / 2)
    }

    fn panel(&mut self, sheet: &mut Sheet, area: Area, pane: Pane, tabs: &[(Pane, &str)]) {
        sheet.canvas.clip = area.within(sheet.canvas.whole);
        sheet.canvas.plate(area, ink::PANEL);
        sheet.room = area.inset(sheet.scaled(MARGIN), sheet.scaled(GAP));
        if !tabs.is_empty() {
            sheet.buttons(
                tabs.iter().map(|&(tab, name)| {
                    Button::new(name, Act::Show(tab).into(), "").on(tab == pane)
                }),
            );
            sheet.skip(2);
        }
        let (moment, view) = (self.moment, &mut *self.view);
        // These two are long, and draw only the rows in sight.
        match pane {
            Pane::Log => return log::draw(sheet, moment, view),
            Pane::Hex => return hex::draw(sheet, moment, view),
            _ => {}
        }
        let mut scroll = view.scrolls[pane as usize];
        sheet.scrolling(pane, &mut scroll, |sheet| match pane {
            Pane::Screen => {
                // With little room, the answer to the pointer comes first.
                let is_pixel_first =
                    view.place().is_some() && sheet.room.height < sheet.scaled(TALL);
                if tabs.is_empty() {
                    sheet.heading("Screen, and where the beam was at each access");
                }
                screen::draw(sheet, moment, view, sheet.scaled(BELOW_SCREEN));
                if is_pixel_first {
                    pixel::draw(sheet, moment, view.place());
                }
                tearing::draw(sheet, moment);
                if !is_pixel_first {
                    pixel::draw(sheet, moment, view.place());
                }
            }
            Pane::Memory => {
                if tabs.is_empty() {
                    let (width, height) = moment.vga.surface_size();
                    sheet.heading(&format!("Video memory, {width}x{height}"));
                }
                let has_pixel = tabs.iter().any(|it| it.0 == Pane::Screen);
                sheet.room.height -= if has_pixel { sheet.scaled(40) } else { 0 };
                memory::draw(sheet, moment, view, self.planes);
                if has_pixel {
                    pixel::draw(sheet, moment, view.place());
                }
            }
            Pane::Card => card::draw(sheet, moment),
            Pane::Registers => registers::draw(sheet, moment),
            Pane::Palette => palette::draw(sheet, moment),
            Pane::Log | Pane::Hex => {}
        });
        view.scrolls[pane as usize] = scroll;
    }
}
