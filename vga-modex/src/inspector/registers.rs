//! The registers by name, each with who set it.

use super::breaks::offer_break;
use super::canvas::ink;
use super::facts::{Fact, cut};
use super::moment::Moment;
use super::names::{self, UNITS};
use super::sheet::Sheet;
use super::wording::Kind;
use crate::pc::breaks::Break;
use crate::pc::frame_record::Setting;
use crate::vga::{RegisterInfo, Unit};

fn describe(moment: &Moment, unit: Unit, register: &RegisterInfo) -> Fact {
    let (index, value) = (register.index, moment.vga.register(unit, register.index));
    let setter = moment.setter(Setting::register(unit, index));
    let is_fresh = setter.is_some_and(|it| moment.has(it));
    let fact = Fact::new("").aside(format_args!("{index:02X} "));
    let fact = fact.inked(
        if is_fresh { ink::HEADING } else { ink::VALUE },
        format_args!("{value:02X} "),
    );
    match names::fields(unit, index, value) {
        fields if fields.is_empty() => fact.say(register.name),
        fields => fact
            .say(register.name)
            .inked(Kind::Drawing.colour(), format_args!(" {fields}")),
    }
}

fn others(moment: &Moment) -> [Fact; 2] {
    let latches = moment.vga.latches().map(|latch| format!("{latch:02X}"));
    [
        Fact::new("latches").value(latches.join(" ")),
        Fact::new("misc output").value(format_args!("{:02X}", moment.vga.misc_output())),
    ]
}

pub(super) fn answer(moment: &Moment) -> Vec<Fact> {
    let mut facts = others(moment).to_vec();
    for names in &UNITS {
        facts.push(Fact::new("").say(names.title));
        for register in names.unit.registers() {
            let fact = describe(moment, names.unit, register);
            facts.push(
                match moment.setter(Setting::register(names.unit, register.index)) {
                    None => fact,
                    setter => moment.credit(fact.say(", set "), setter),
                },
            );
        }
    }
    facts
}

pub(super) fn draw(sheet: &mut Sheet, moment: &Moment) {
    sheet.facts(&others(moment));
    for names in &UNITS {
        sheet.skip(5);
        sheet.heading(names.title);
        for register in names.unit.registers() {
            draw_register(sheet, moment, names.unit, register);
        }
    }
}

/// Its fields run on to further lines, and its last writer takes what room is left on the first.
fn draw_register(sheet: &mut Sheet, moment: &Moment, unit: Unit, register: &RegisterInfo) {
    const INDENT: usize = 6;
    let (across, line) = (sheet.characters_across(), sheet.canvas.line_height);
    let lines = describe(moment, unit, register).wrapped(across.saturating_sub(INDENT).max(1));
    let area = sheet.take(lines.len() as i32 * line);
    let setter = moment.setter(Setting::register(unit, register.index));
    let about = moment
        .credit(Fact::new("").say("Set "), setter)
        .say(".")
        .to_string();
    offer_break(
        sheet,
        area,
        moment,
        Break::Register(unit, register.index),
        &about,
    );
    let (canvas, mut end) = (&mut *sheet.canvas, area.x);
    for (parts, number) in lines.iter().zip(0..) {
        end = area.x + number.min(1) * INDENT as i32 * canvas.character_width;
        for (colour, text) in parts {
            end = canvas.text(end, area.y + number * line, text, *colour);
        }
    }
    if let Some(setter) = setter {
        let room = ((area.right() - end) / canvas.character_width - 1).max(0) as usize;
        let author = cut(&format!("{:#}", moment.author(setter)), room);
        let x = area.right() - canvas.text_width(&author);
        canvas.text(x, area.bottom() - line, &author, ink::AUTHOR);
    }
}
