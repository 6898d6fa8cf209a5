//! The buttons and places that set and clear breaks.

use super::canvas::{Area, ink};
use super::command::Act;
use super::moment::Moment;
use super::names::break_name;
use super::sheet::{Button, Sheet, Target};
use crate::pc::breaks::Break;

/// Sets a break, or clears it.
pub(super) fn break_button(moment: &Moment, it: Break, hint: &str) -> Button {
    let is_set = moment.breaks().contains(&it);
    let act = if is_set {
        Act::Unbreak(Some(it))
    } else {
        Act::Break(it)
    };
    Button::new("Break", act.into(), hint).on(is_set)
}

/// Makes an area set a break or clear it, and shades it to match.
pub(super) fn offer_break(sheet: &mut Sheet, area: Area, moment: &Moment, it: Break, about: &str) {
    let Button { command, is_on, .. } = break_button(moment, it, "");
    let verb = if is_on { "clear" } else { "set" };
    let hint = format!("{about}  Click to {verb} a break on {}.", break_name(it));
    if sheet.target(area, Target::Button(command, hint)) {
        sheet.canvas.fill(area, ink::RAISED);
    }
    if is_on {
        let dot = Area::new(
            area.x - sheet.scaled(7),
            area.y,
            sheet.scaled(5),
            area.height,
        );
        sheet.canvas.plate(dot.inset(0, sheet.scaled(2)), ink::BAD);
    }
}

/// The row of breaks, if there are any.
pub(super) fn draw_breaks(sheet: &mut Sheet, moment: &Moment) {
    let clear = |&it| {
        let label = format!("break {}", break_name(it));
        Button::new(label, Act::Unbreak(Some(it)).into(), "Clear this break")
            .noting("x")
            .coloured(ink::BAD)
    };
    if !moment.breaks().is_empty() {
        sheet.buttons(moment.breaks().iter().map(clear));
    }
}
