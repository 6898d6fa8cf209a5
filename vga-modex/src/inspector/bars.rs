//! The buttons and the status above the panels, and the breaks and the hint below them.

use super::Controls;
use super::canvas::{Area, ink};
use super::command::Act;
use super::facts::{Fact, counted};
use super::moment::Moment;
use super::names::break_name;
use super::sheet::{Button, Sheet, Target};
use super::wording;
use crate::pc::breaks::Stride;
use crate::pc::recorder::KEPT_FRAMES;

const FRAME_BAR_WIDTH: i32 = 9;
/// The characters that a status or a hint may need.
const LONG_LINE: usize = 150;
const COMMANDS: &str = "break MAP_MASK, break port 3C9, break A4B00, point 160 100, step 10, filter TEXT, show palette";

/// Where the program is, and the access that it is stopped at.
pub(super) fn status(moment: &Moment) -> Fact {
    let status = Fact::new("").say(format_args!("Frame {}", moment.record.number));
    let status = match (moment.beam, moment.back) {
        (Some(beam), _) => status.say(format_args!(", scan line {}", beam.line)),
        (None, 0) => status.say(", finished"),
        (None, back) => status.inked(
            ink::WARNING,
            format_args!(", {} back", counted(back as u64, "frame")),
        ),
    };
    let Some(stop) = moment.stop() else {
        return status;
    };
    let status = match stop.cause {
        Some(cause) => status.inked(ink::BAD, format_args!(". Break on {}: ", break_name(cause))),
        None => status.say(". Step: "),
    };
    status.then(wording::sentence(moment, &stop.access))
}

/// The lines that the status and the footer each have.
pub(super) fn text_lines(sheet: &Sheet) -> i32 {
    if sheet.characters_across() < LONG_LINE {
        2
    } else {
        1
    }
}

pub(super) fn draw_top(sheet: &mut Sheet, moment: &Moment, controls: &Controls) {
    let (is_paused, has_keys) = (controls.is_paused(), !sheet.is_narrow);
    let button = |label: &str, key: &str, act: Act, hint: &str| {
        // The program keeps these three keys while it runs.
        let works = is_paused || !matches!(key, "F3" | "F4" | "F5");
        let blank = " ".repeat(key.len());
        let note = if !has_keys {
            ""
        } else if works {
            key
        } else {
            &blank
        };
        Button::new(label, act.into(), hint).noting(note)
    };
    let speed = format!("1/{}", controls.slowdown());
    let beside = sheet.buttons(
        [
            match is_paused {
                true => button(" Run ", "F6", Act::Run, "Let the program run on").on(true),
                false => button(
                    "Pause",
                    "F6",
                    Act::Pause,
                    "Stop the program at the end of this frame",
                ),
            },
            button(
                "Back",
                "F4",
                Act::Back(1),
                "Look at the frame before. The program itself stays where it is",
            ),
            button(
                "Frame",
                "F10",
                Act::StepFrame,
                "Step to the end of the next frame",
            ),
            button(
                if has_keys { "25 lines" } else { "Lines" },
                "F9",
                Act::StepLines,
                "Run while the beam moves down 25 scan lines",
            ),
            button(
                "Port",
                "",
                Act::Step(Stride::PortWrite),
                "Step to the next write to a port",
            ),
            button(
                "Access",
                "F5",
                Act::Step(Stride::Accesses(1)),
                "Step one access to a port or to video memory",
            ),
            button(
                if controls.slowdown() > 1 {
                    &speed
                } else {
                    "Slow"
                },
                "F8",
                Act::Slow,
                "Run at 1/4 or 1/16 of the speed",
            )
            .on(controls.slowdown() > 1),
        ]
        .into_iter()
        .chain(has_keys.then(|| button("Command", "F3", Act::Type(""), COMMANDS))),
    );
    draw_frames(sheet, beside, moment);

    let lines = text_lines(sheet);
    let (whole, clip) = (sheet.room, sheet.canvas.clip);
    sheet.canvas.clip = sheet.take(lines * sheet.canvas.line_height).within(clip);
    let below = std::mem::replace(&mut sheet.room, whole);
    sheet.facts(&[status(moment)]);
    (sheet.room, sheet.canvas.clip) = (below, clip);
    sheet.skip(3);
}

/// A bar for each frame that is kept: as tall as a 386's bus would be busy, and red if it is torn.
fn draw_frames(sheet: &mut Sheet, room: Area, moment: &Moment) {
    let label = "Last frames ";
    let width = sheet.scaled(FRAME_BAR_WIDTH);
    let left = room.right() - (KEPT_FRAMES as i32 + 1) * width;
    if left < room.x {
        return;
    }
    if left - sheet.canvas.text_width(label) > room.x {
        let y = room.y + (room.height - sheet.canvas.line_height) / 2;
        sheet
            .canvas
            .text(left - sheet.canvas.text_width(label), y, label, ink::FAINT);
    }
    for (frame, back) in moment.frames().zip((0..=moment.most_back).rev()) {
        let slot = Area::new(
            room.right() - (back as i32 + 1) * width,
            room.y,
            width,
            room.height,
        );
        let share = frame.traffic.busy_ns()[0] as f64 / moment.vga.frame_period().as_nanos() as f64;
        let torn = if frame.tearing.is_torn() {
            ", and it is torn"
        } else {
            ""
        };
        let hint = format!(
            "Frame {}: a 386's bus is busy for {:.0}% of it{torn}. Click to look at it.",
            frame.number,
            100.0 * share
        );
        let is_hovered = sheet.target(slot, Target::Button(Act::Visit(back).into(), hint));
        let mut bar = slot.inset(sheet.scaled(1), sheet.scaled(1));
        sheet.canvas.fill(
            bar,
            if is_hovered {
                ink::HOVERED
            } else {
                ink::RAISED
            },
        );
        let height = (f64::from(bar.height) * share.min(1.0)).ceil() as i32;
        match frame.tearing.is_torn() {
            true => sheet
                .canvas
                .fill(bar.take_bottom(height.max(sheet.scaled(4))), ink::BAD),
            false => sheet.canvas.fill(
                bar.take_bottom(height),
                if share < 1.0 { ink::GOOD } else { ink::WARNING },
            ),
        }
        if back == moment.back {
            sheet.canvas.outline(slot, ink::VALUE);
        }
    }
}

/// The command that is being typed, or why the last one failed, or what is under the pointer.
pub(super) fn footer(controls: &Controls, hint: Option<&str>, otherwise: &str) -> Fact {
    match (&controls.typed, &controls.complaint, hint) {
        (Some(typed), ..) => {
            let line = Fact::new("")
                .inked(ink::HEADING, "> ")
                .value(format_args!("{typed}_"));
            line.aside(if typed.is_empty() {
                format!("  {COMMANDS}")
            } else {
                String::new()
            })
        }
        (_, Some(complaint), _) => Fact::new("").inked(ink::BAD, complaint),
        (.., Some(hint)) => Fact::new("").say(hint),
        _ => Fact::new("").aside(otherwise),
    }
}
