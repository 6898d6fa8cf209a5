//! The DAC's colours, each with who set it.

use super::breaks::offer_break;
use super::canvas::Area;
use super::facts::Fact;
use super::moment::Moment;
use super::sheet::Sheet;
use crate::pc::breaks::Break;
use crate::pc::frame_record::Setting;
use crate::vga::Layout;

const SWATCHES_ACROSS: i32 = 16;

pub(super) fn draw(sheet: &mut Sheet, moment: &Moment) {
    let (vga, gap) = (moment.vga, sheet.scaled(1));
    let width = sheet.room.width / SWATCHES_ACROSS;
    let height =
        (sheet.room.height / SWATCHES_ACROSS).clamp(sheet.scaled(12), width.max(sheet.scaled(12)));
    let swatch = |sheet: &mut Sheet, row: Area, column: i32, entry: u8| {
        let area = Area::new(row.x + column * width, row.y, width, height);
        let colour = vga.palette()[usize::from(entry)];
        let [red, green, blue] = colour.0;
        let about = Fact::new("").say(format_args!("DAC {entry}: RGB {red} {green} {blue}, set "));
        let about = moment
            .credit(about, moment.setter(Setting::Colour(entry)))
            .say(".");
        offer_break(
            sheet,
            area,
            moment,
            Break::Colour(entry),
            &about.to_string(),
        );
        sheet.canvas.fill(area.inset(gap, gap), colour.to_word());
    };
    if vga.layout() != Layout::Packed {
        sheet.heading("The 16 colours in use");
        let row = sheet.take(height);
        (0..16).for_each(|colour| swatch(sheet, row, colour.into(), vga.dac_entry(colour)));
        sheet.skip(5);
        sheet.heading("All of the DAC");
    }
    for first in (0..=u8::MAX).step_by(SWATCHES_ACROSS as usize) {
        let row = sheet.take(height);
        (0..SWATCHES_ACROSS).for_each(|column| swatch(sheet, row, column, first + column as u8));
    }
}
