//! What a page asks of its figures, and the replies.
//!
//! A request is a list of strings with a zero between them: a verb, the number of a figure if it
//! needs one, and its arguments. Each line of a reply is a key, a space and a value, and a key may repeat.

use std::collections::HashMap;
use std::error::Error;
use std::fmt::Write;
use std::time::Duration;

use vga_modex::register_script;
use vga_modex::vga::{PLANE_BYTES, PLANES, Unit, Vga, attribute, graphics, sequencer};

use crate::exercise;
use crate::figure::Figure;
use crate::views::{self, Picture};

/// The addresses that the table of planes shows at once.
const COLUMNS: usize = 8;

type Outcome = Result<(), Box<dyn Error>>;

/// The figures of one page.
#[derive(Default)]
pub struct Server {
    figures: HashMap<String, Figure>,
    reply: Reply,
}

#[derive(Default)]
struct Reply {
    text: String,
    /// The text gives the addresses of these, which hold until the next request.
    pictures: Vec<Vec<u8>>,
}

impl Reply {
    fn add(&mut self, key: &str, value: impl std::fmt::Display) {
        _ = writeln!(self.text, "{key} {value}");
    }

    fn picture(&mut self, key: &str, picture: &Picture) {
        let (rgba, width, height) = (picture.rgba(), picture.width, picture.height());
        if height > 0 {
            self.add(key, format!("{} {width} {height}", rgba.as_ptr().addr()));
            self.pictures.push(rgba);
        }
    }
}

impl Server {
    /// Carries out a request. A failure is the reply's `error`.
    pub fn serve(&mut self, request: &str) -> String {
        self.reply = Reply::default();
        if let Err(error) = self.carry_out(&Vec::from_iter(request.split('\0'))) {
            self.reply.add("error", error);
        }
        std::mem::take(&mut self.reply.text)
    }

    fn carry_out(&mut self, request: &[&str]) -> Outcome {
        let reply = &mut self.reply;
        match *request {
            ["constant", name] => reply.add("value", register_script::constant(name)?),
            ["register", name] => describe_register(name, reply)?,
            ["judge", label, answer, solution] => exercise::judge(label, answer, solution)?,
            ["start", id, script] => _ = self.figures.insert(id.into(), Figure::new(script)?),
            [verb, id, ref arguments @ ..] => {
                let figure = self.figures.get_mut(id).ok_or("nothing has run yet")?;
                work_figure(figure, verb, arguments, reply)?;
            }
            _ => return Err("a request of the wrong shape".into()),
        }
        Ok(())
    }
}

fn work_figure(figure: &mut Figure, verb: &str, arguments: &[&str], reply: &mut Reply) -> Outcome {
    match (verb, arguments) {
        ("advance", [ms]) => {
            let time = Duration::try_from_secs_f64(ms.parse::<f64>()? / 1000.0)?;
            if !figure.advance(time)? {
                reply.add("behind", "");
            }
        }
        ("step", []) => _ = figure.step_line()?,
        ("press", [key]) => figure.pc.key_down(key.parse()?),
        ("release", [key]) => figure.pc.key_up(key.parse()?),
        ("screen", [motion]) => describe_screen(figure, *motion == "slow", reply),
        ("palette", []) => reply.picture("picture", &Picture::of_palette(figure.pc.vga())),
        ("memory", [rows]) => {
            let vga = figure.pc.vga();
            let ((x, y), (width, height)) = (vga.surface_window_origin(), vga.screen_size());
            reply.picture("picture", &Picture::of_memory(vga, rows.parse()?));
            reply.add("window", format!("{x} {y} {width} {height}"));
        }
        ("address", [across, down]) => {
            reply.add(
                "address",
                address_at(figure.pc.vga(), across.parse()?, down.parse()?),
            );
        }
        ("planes", [address]) => describe_planes(figure.pc.vga(), address.parse()?, reply),
        _ => return Err(format!("no request is named {verb}").into()),
    }
    Ok(())
}

fn describe_screen(figure: &mut Figure, is_slow: bool, reply: &mut Reply) {
    // The machine tells its card the time only when it has to.
    let now_ns = figure.pc.now().as_nanos() as u64;
    figure.pc.vga_mut().advance_to_ns(now_ns);
    let (vga, (line, across)) = (figure.pc.vga(), views::beam(figure));
    let (timing, (width, height)) = (vga.timing(), vga.screen_size());
    let hertz = 1.0 / vga.frame_period().as_secs_f64();
    reply.add("status", format!("{width}×{height}, {hertz:.2} Hz"));
    if is_slow {
        let share = |lines: usize| lines as f64 / timing.total_lines as f64;
        let (right, bottom) = (
            timing.display_ns as f64 / timing.line_ns as f64,
            share(timing.display_lines),
        );
        let place = match line {
            _ if (timing.retrace_start..timing.retrace_end).contains(&line) => ", in retrace",
            _ if line >= timing.display_lines => ", between frames",
            _ => "",
        };
        reply.picture("picture", &Picture::under_the_beam(figure));
        reply.add("beam", format!("{across} {} {right} {bottom}", share(line)));
        reply.add(
            "status",
            format!("line {line} of {}{place}", timing.total_lines),
        );
    } else {
        reply.picture("picture", &Picture::of_frame(vga.frame()));
    }
    match (figure.line(), figure.took()) {
        (Some(line), _) => reply.add("line", line),
        (_, Some(took)) if figure.pc.speed() != Default::default() => {
            reply.add(
                "status",
                format!("took {took:.1?} on a {}", figure.pc.speed()),
            );
        }
        _ => {}
    }
    (figure.printed().lines()).for_each(|line| reply.add("printed", line));
}

/// The address under a place on the screen, which is given as shares of its width and height.
fn address_at(vga: &Vga, across: f64, down: f64) -> usize {
    let ((left, top), (width, height)) = (vga.surface_window_origin(), vga.screen_size());
    let x = left + (across * width as f64) as usize;
    let y = top + (down * height as f64) as usize;
    let row = vga.surface_row_addresses();
    let address = y * row + x * row / vga.surface_size().0;
    (address - address % vga.address_step().unwrap_or(1)) % PLANE_BYTES
}

/// A line for each plane: its latch and then its bytes, each with a colour if a byte is a pixel.
fn describe_planes(vga: &Vga, first: usize, reply: &mut Reply) {
    let mode = vga.register(Unit::Attribute, attribute::MODE_CONTROL);
    let colours = (mode & attribute::EIGHT_BIT != 0).then(|| views::colours(vga));
    let cell = |byte: u8| match &colours {
        Some(colours) => format!("{byte:02X}#{:06X}", colours[usize::from(byte)]),
        None => format!("{byte:02X}"),
    };
    let addresses = (first..first + COLUMNS).map(|address| address % PLANE_BYTES);
    for plane in 0..PLANES {
        let bytes = addresses
            .clone()
            .map(|it| vga.memory()[PLANES * it + plane]);
        let cells = [vga.latches()[plane]].into_iter().chain(bytes).map(cell);
        reply.add("plane", Vec::from_iter(cells).join(" "));
    }
    addresses.for_each(|address| reply.add("address", format!("{address:04X}")));
    reply.add("mask", vga.register(Unit::Sequencer, sequencer::MAP_MASK));
}

fn describe_register(name: &str, reply: &mut Reply) -> Outcome {
    let (unit, register) = register_script::register(name)?;
    let plain = |meaning: &str| meaning.replace(['[', ']', '`'], "");
    reply.add("meaning", plain(register.meaning));
    for ((mask, name), meaning) in register.fields.iter().zip(register.field_meanings) {
        reply.add("field", format!("{mask} {name} {}", plain(meaning)));
    }
    if let (Unit::Sequencer, sequencer::MAP_MASK)
    | (Unit::Graphics, graphics::SET_RESET | graphics::ENABLE_SET_RESET)
    | (Unit::Attribute, attribute::PLANE_ENABLE) = (unit, register.index)
    {
        (0..PLANES).for_each(|it| reply.add("field", format!("{} PLANE_{it} ", 1 << it)));
    }
    Ok(())
}
