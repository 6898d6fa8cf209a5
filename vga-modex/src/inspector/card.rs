//! The mode, the start address and the timer, and what the frame asked of the bus.

use super::canvas::{Area, ink};
use super::facts::{Fact, counted, grouped};
use super::moment::Moment;
use super::sheet::Sheet;
use super::wording::movement;
use crate::pc::frame_record::{PERIOD_SPEEDS, Setting};
use crate::pc::log_entry::Event;
use crate::pc::{PIT_HZ, Speed, vector};
use crate::vga::{Layout, Unit, crtc};

pub(super) fn answer(moment: &Moment) -> Vec<Fact> {
    let (vga, record) = (moment.vga, moment.record);
    let (width, height) = vga.screen_size();
    let kind = match vga.layout() {
        Layout::Text => "text",
        Layout::Planar => "16 colours",
        Layout::Interleaved => "4 colours",
        Layout::Packed if vga.is_chained() => "256 colours, chained",
        Layout::Packed => "256 colours, unchained",
    };
    let (lines, hertz) = (
        vga.timing().total_lines,
        vga.frame_period().as_secs_f64().recip(),
    );
    let mode = Fact::new("mode").value(format_args!("{width}x{height}"));
    let mode = mode.say(format_args!(
        ", {kind}; {lines} scan lines at {hertz:.2} Hz"
    ));

    let mut start = Fact::new("start")
        .say("showing from address ")
        .value(format_args!("{:04X}h", record.start));
    if vga.start_address() != record.start {
        let movement = movement(moment, vga.start_address());
        start = start.say(format_args!("; {movement} "));
        start = start
            .value(format_args!("{:04X}h", vga.start_address()))
            .say(" at the retrace");
    }
    let halves = [crtc::START_ADDRESS_HIGH, crtc::START_ADDRESS_LOW];
    let setters = halves.map(|index| moment.setter(Setting::register(Unit::Crtc, index)));
    // The high half is the one that a flip cannot do without.
    let start_setter = setters
        .into_iter()
        .flatten()
        .rev()
        .max_by_key(|it| it.frame);

    let is_tick = |event| matches!(event, Event::Interrupt(vector::TIMER));
    let ticks = record.log.iter().filter(|it| is_tick(it.event)).count() as u64;
    let rate = f64::from(PIT_HZ) / f64::from(moment.divisor);
    let timer = Fact::new("timer").say(format_args!("{} Hz / divisor ", grouped(PIT_HZ)));
    let timer = timer
        .value(moment.divisor)
        .say(" = ")
        .value(format_args!("{rate:.2} Hz"));
    let divisor = Fact::new("").aside("port 40h set ");
    vec![
        mode,
        start,
        moment.credit(Fact::new("").aside("CRTC 0Ch, 0Dh set "), start_setter),
        timer.say(format_args!("; {}", counted(ticks, "interrupt"))),
        match moment.setter(Setting::Divisor) {
            None if moment.divisor == 0x1_0000 => {
                Fact::new("").aside("the BIOS's rate; port 40h sets another")
            }
            setter => moment.credit(divisor, setter),
        },
    ]
}

fn counts(moment: &Moment) -> Vec<Fact> {
    let traffic = moment.record.traffic;
    let list = |label, counts: &[(u64, &str)]| {
        let counts = counts.iter().map(|&(count, thing)| counted(count, thing));
        Fact::new(label).say(Vec::from_iter(counts).join(", "))
    };
    let outs = traffic.byte_outs + traffic.word_outs;
    let ports = Fact::new("ports").say(format_args!(
        "{} ({} to the map mask), ",
        counted(outs, "write"),
        grouped(traffic.map_masks)
    ));
    let reads = list("", &[(traffic.ins, "read"), (traffic.polls, "poll")]);
    let mut memory = Fact::new("memory").say(format_args!(
        "{} ({}), {}",
        counted(traffic.writes, "write"),
        counted(traffic.copies, "latch copy"),
        counted(traffic.reads, "read"),
    ));
    if traffic.direct > 0 {
        memory = memory.say(format_args!(
            ", {} without the bus",
            counted(traffic.direct, "byte")
        ));
    }
    vec![ports.say(reads), memory]
}

/// For each period machine: its name, its bus's time, and the share of a frame that is.
fn budgets(moment: &Moment) -> impl Iterator<Item = (Fact, f64)> {
    let period_ns = moment.vga.frame_period().as_nanos() as f64;
    let busy = PERIOD_SPEEDS
        .into_iter()
        .zip(moment.record.traffic.busy_ns());
    busy.map(move |(speed, ns)| {
        let (share, ms) = (ns as f64 / period_ns, ns as f64 / 1e6);
        let name = if speed == Speed::Isa386 { "386" } else { "486" };
        let fact = Fact::new(name).value(format_args!("{ms:.2} ms"));
        (
            fact.say(format_args!(", {:.0}% of a frame", 100.0 * share)),
            share,
        )
    })
}

pub(super) fn bus_answer(moment: &Moment) -> Vec<Fact> {
    let mut facts = counts(moment);
    facts.extend(budgets(moment).map(|(fact, _)| fact));
    facts
}

fn load_colour(share: f64) -> u32 {
    match share {
        ..0.75 => ink::GOOD,
        ..1.0 => ink::WARNING,
        _ => ink::BAD,
    }
}

pub(super) fn draw(sheet: &mut Sheet, moment: &Moment) {
    sheet.heading("Card and timer");
    sheet.facts(&answer(moment));
    sheet.skip(6);
    sheet.heading(&match moment.speed {
        Speed::Unlimited => "This frame on the bus of a period PC".into(),
        speed => format!("This frame on the bus (running as a {speed})"),
    });
    let first_bar = sheet.room.y;
    sheet.facts(&bus_answer(moment));
    let (line, text_width) = (sheet.canvas.line_height, 35 * sheet.canvas.character_width);
    let first_bar = first_bar.max(sheet.room.y - PERIOD_SPEEDS.len() as i32 * line);
    for ((_, share), row) in budgets(moment).zip(0..) {
        let mut bar = Area::new(sheet.room.x, first_bar + row * line, sheet.room.width, line);
        bar.take_left(text_width);
        let mut bar = bar.inset(0, sheet.scaled(4));
        sheet.canvas.fill(bar, ink::RAISED);
        let used = bar.take_left((f64::from(bar.width) * share.min(1.0)).ceil() as i32);
        sheet.canvas.fill(used, load_colour(share));
    }
}
