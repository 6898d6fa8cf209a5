//! Whether the program drew where the beam was reading, in plain words.

use super::breaks::break_button;
use super::canvas::ink;
use super::facts::{Fact, counted};
use super::moment::Moment;
use super::sheet::Sheet;
use crate::pc::Speed;
use crate::pc::breaks::Break;

/// The lines that are kept for the verdict, so that what is below it stays still.
const LINES: i32 = 2;

pub(super) fn answer(moment: &Moment) -> Vec<Fact> {
    let (tearing, verdict) = (moment.record.tearing, Fact::new(""));
    let late = counted(tearing.late.bytes, "byte");
    let verdict = if tearing.is_torn() {
        let verdict = verdict.inked(ink::BAD, "Torn. ").say(format_args!(
            "The program drew on the page that the beam was reading, so the picture has only part \
             of the drawing. {late}, shown in red, came after the beam had passed, the first "
        ));
        moment.credit(verdict, tearing.late.first).say(". ").say(match tearing.pending_start {
            Some(start) => format!(
                "The card takes the new start address, {start:04X}h, only at the next retrace: wait for it."
            ),
            None => "Draw on a hidden page and flip.".into(),
        })
    } else if tearing.late.bytes > 0 {
        let verdict = verdict
            .inked(ink::WARNING, "Behind the beam. ")
            .say(format_args!(
                "{late} of the visible page changed too late for this picture, the first "
            ));
        moment.credit(verdict, tearing.late.first).say(".")
    } else if tearing.racing.bytes > 0 {
        let verdict = verdict
            .inked(ink::WARNING, "Ahead of the beam. ")
            .say(format_args!(
                "{} of the visible page changed just in time, the first ",
                counted(tearing.racing.bytes, "byte")
            ));
        moment.credit(verdict, tearing.racing.first).say(".")
    } else {
        let so_far = if moment.beam.is_some() { " so far" } else { "" };
        let verdict = verdict.inked(ink::GOOD, format_args!("No tearing{so_far}. "));
        verdict.say(match tearing.has_early {
            true => "The visible page changed, but before the picture began.",
            false => "Nothing on the visible page changed while the beam was reading it.",
        })
    };
    let torn = moment.frames().filter(|it| it.tearing.is_torn()).count();
    let mut facts = vec![verdict];
    facts.extend(saved_by_speed(moment));
    if torn > 0 && !tearing.is_torn() {
        let others = format!(
            "Torn frames among the last {}: {torn}.",
            moment.most_back + 1
        );
        facts.push(Fact::new("").inked(ink::BAD, others));
    }
    facts
}

/// Drawing that takes no time always beats the beam, which hides a missing flip.
fn saved_by_speed(moment: &Moment) -> Option<Fact> {
    let (tearing, [needed_ns, _]) = (moment.record.tearing, moment.record.traffic.busy_ns());
    let gap_ns = moment.lines_into_frame(0) as u64 * moment.vga.timing().line_ns;
    let is_saved = moment.speed == Speed::Unlimited && tearing.has_early && !tearing.is_torn();
    (is_saved && needed_ns > gap_ns).then(|| {
        let [needed, gap] = [needed_ns, gap_ns].map(|ns| ns as f64 / 1e6);
        let advice = match cfg!(target_family = "wasm") {
            true => "",
            false => " MODEX_SPEED=386 shows whether it would tear.",
        };
        let fact = Fact::new("").inked(ink::WARNING, "Drawing takes no time here. ");
        fact.say(format_args!(
            "A 386 needs {needed:.1} ms for this frame, and the picture begins after {gap:.1} ms.{advice}"
        ))
    })
}

pub(super) fn draw(sheet: &mut Sheet, moment: &Moment) {
    let hint = "Stop the program at the write that tears a frame";
    sheet.heading_with("Tearing", [break_button(moment, Break::Tearing, hint)]);
    let least = sheet.room.y + LINES * sheet.canvas.line_height;
    sheet.facts(&answer(moment));
    sheet.take((least - sheet.room.y).max(0));
    sheet.skip(6);
}
