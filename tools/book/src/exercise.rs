//! Judges an answer by what the card does with it. The solution is run only to say what that is.

use std::cmp::Reverse;
use std::error::Error;
use std::rc::Rc;
use std::time::Duration;

use vga_modex::pc::{Key, PIT_HZ};
use vga_modex::register_script;
use vga_modex::vga::{Unit, graphics};

use crate::figure::Figure;
use crate::views::Picture;
use crate::{number_option, option};

/// The frames that are judged, and more if keys are held long. Those before are for setting up.
const JUDGED: std::ops::Range<usize> = 8..32;
/// By how many frames an answer may be ahead of the solution, or behind it.
const SLACK: usize = 3;
/// The frames between the keys of `press=`, and for which each is held unless `hold=` says.
const KEY_FRAMES: usize = 4;
const MAX_WORK: u64 = 8_000_000;

/// What a script did.
struct Film {
    figure: Figure,
    checksums: Vec<u32>,
    pictures: Vec<Rc<Picture>>,
}

impl Film {
    fn of(script: &str, label: &str) -> Result<Self, Box<dyn Error>> {
        let keys = option(label, "press")
            .into_iter()
            .flat_map(|it| it.split(','));
        let keys: Vec<Key> = keys.map(str::parse).collect::<Result<_, _>>()?;
        let mut figure = Figure::new(script)?;
        let (mut checksums, mut pictures) = (Vec::new(), Vec::new());
        let (mut checksum, mut last) = (0, Rc::new(Picture::default()));
        let hold = number_option(label, "hold").map_or(KEY_FRAMES, |it| it as usize);
        let stride = hold + KEY_FRAMES;
        for frame in 0..JUDGED.end.max(JUDGED.start + keys.len() * stride) + SLACK {
            let retraces = figure.pc.vga().retrace_count();
            let is_in_frame = |it: &Figure| it.pc.vga().retrace_count() == retraces;
            while !figure.run_while(is_in_frame)? {
                if figure.work() > MAX_WORK {
                    return Err("The script does far more work than it needs to.".into());
                }
            }
            let picture = Picture::of_frame(figure.pc.vga().frame());
            if picture != *last {
                (checksum, last) = (crc32fast::hash(&picture.rgba()), Rc::new(picture));
            }
            checksums.push(checksum);
            pictures.push(Rc::clone(&last));
            for (key, down) in keys.iter().zip((JUDGED.start..).step_by(stride)) {
                if frame == down {
                    figure.pc.key_down(*key);
                } else if frame == down + hold {
                    figure.pc.key_up(*key);
                }
            }
        }
        Ok(Self {
            figure,
            checksums,
            pictures,
        })
    }

    /// This film's first wrong frame and the goal's frame that it should be, at the lead or lag that
    /// keeps them together longest, and then most alike. One lag must serve for every frame, or a
    /// scroll that jerks would pass for a smooth one.
    fn first_wrong_frame(&self, goal: &Self) -> Option<(usize, usize)> {
        let parting = |shift: usize| {
            let judged = JUDGED.start..goal.checksums.len() - SLACK;
            let mut pairs = judged.map(|at| (at + shift - SLACK, at));
            pairs.find(|&(own, wanted)| self.checksums[own] != goal.checksums[wanted])
        };
        let partings: Option<Vec<_>> = (0..=2 * SLACK).map(parting).collect();
        partings?.into_iter().min_by_key(|&(own, wanted)| {
            let wrong = differences(&self.pictures[own], &goal.pictures[wanted]);
            (Reverse(wanted), wrong.count(), own.abs_diff(wanted))
        })
    }

    fn is_still(&self) -> bool {
        let checksums = &self.checksums[JUDGED.start..];
        checksums.iter().all(|it| *it == checksums[0])
    }

    fn mode(&self) -> String {
        let vga = self.figure.pc.vga();
        let ((width, height), period) = (vga.screen_size(), vga.frame_period());
        format!("{width}×{height} at {:.0} Hz", 1.0 / period.as_secs_f64())
    }

    fn timer_hertz(&self) -> f64 {
        f64::from(PIT_HZ) / (f64::from(self.figure.pc.timer_divisor().wrapping_sub(1)) + 1.0)
    }
}

/// Whether `answer` does what `solution` does. `label` is that of the exercise's block.
///
/// # Errors
/// What is wrong with the answer, for the reader.
pub fn judge(label: &str, answer: &str, solution: &str) -> Result<(), Box<dyn Error>> {
    let (yours, goal) = (Film::of(answer, label)?, Film::of(solution, label)?);
    let complaint = wrong_mode(&yours, &goal)
        .or_else(|| wrong_timer(&yours, &goal))
        .or_else(|| wrong_picture(&yours, &goal))
        .or_else(|| wrong_register(&yours, &goal, option(label, "same")?))
        .or_else(|| lost_shift(&yours, &goal))
        .or_else(|| too_slow(&yours, number_option(label, "within")?));
    complaint.map_or(Ok(()), |complaint| Err(complaint.into()))
}

fn wrong_mode(yours: &Film, goal: &Film) -> Option<String> {
    let (mode, wanted) = (yours.mode(), goal.mode());
    if mode != wanted {
        return Some(format!("The picture is {mode}, and should be {wanted}."));
    }
    let (speed, wanted) = (yours.figure.pc.speed(), goal.figure.pc.speed());
    (speed != wanted).then(|| format!("The machine's speed is {speed}, and should be {wanted}."))
}

fn wrong_timer(yours: &Film, goal: &Film) -> Option<String> {
    let (hertz, wanted) = (yours.timer_hertz(), goal.timer_hertz());
    if (hertz / wanted - 1.0).abs() > 0.002 {
        return Some(format!(
            "The timer runs at {hertz:.2} Hz, and should at {wanted:.2} Hz."
        ));
    }
    let (ticks, wanted) = (yours.figure.pc.bios_ticks(), goal.figure.pc.bios_ticks());
    (ticks.abs_diff(wanted) > 1)
        .then(|| format!("The BIOS has counted {ticks} ticks, where it should have {wanted}."))
}

fn wrong_picture(yours: &Film, goal: &Film) -> Option<String> {
    let (frame, wanted) = yours.first_wrong_frame(goal)?;
    let pixel = wrong_pixel(&yours.pictures[frame], goal, wanted);
    let advice = "Slow it down, and compare it with the goal.";
    Some(if goal.is_still() && yours.is_still() {
        pixel
    } else if yours.is_still() {
        "The picture stands still, and should change.".into()
    } else if goal.checksums.contains(&yours.checksums[frame]) {
        format!("Frame {frame} has one of the right pictures, but at the wrong time. {advice}")
    } else {
        format!("Frame {frame} is not as it should be. {pixel} {advice}")
    })
}

/// The indices of the pixels that differ.
fn differences(one: &Picture, other: &Picture) -> impl Iterator<Item = usize> {
    let pairs = one.pixels.iter().zip(&other.pixels).enumerate();
    pairs.filter_map(|(index, (one, other))| (one != other).then_some(index))
}

fn wrong_pixel(picture: &Picture, goal: &Film, frame: usize) -> String {
    let wanted = &goal.pictures[frame];
    let Some(index) = differences(picture, wanted).next() else {
        return "The picture has the wrong size.".into();
    };
    let rows = goal.figure.pc.vga().frame().height();
    let (x, y) = (
        index % wanted.width,
        index / wanted.width * rows / wanted.height(),
    );
    let [colour, wanted] = [picture, wanted].map(|it| components(it.pixels[index]));
    format!(
        "The first wrong pixel is at x = {x}, y = {y}. Its red, green and blue are {colour}, \
         and should be {wanted}."
    )
}

/// What an exercise asks for that the picture does not show.
fn wrong_register(yours: &Film, goal: &Film, name: &str) -> Option<String> {
    let (unit, register) = match register_script::register(name) {
        Ok(found) => found,
        Err(cause) => return Some(cause),
    };
    let [value, wanted] = [yours, goal].map(|it| it.figure.pc.vga().register(unit, register.index));
    (value != wanted).then(|| {
        format!("The picture is right, but {name} is {value:02X}h, and should be {wanted:02X}h.")
    })
}

/// The emulated card forgives this slip, and real ones do not.
fn lost_shift(yours: &Film, goal: &Film) -> Option<String> {
    let [is_set, is_wanted] = [yours, goal].map(|it| {
        it.figure.pc.vga().register(Unit::Graphics, graphics::MODE) & graphics::SHIFT_256 != 0
    });
    (is_wanted && !is_set).then(|| {
        "A real card would garble this picture. Keep SHIFT_256 set when you change the write mode."
            .into()
    })
}

fn components(rgb: u32) -> String {
    let [_, red, green, blue] = rgb.to_be_bytes().map(|byte| byte >> 2);
    format!("({red}, {green}, {blue})")
}

fn too_slow(yours: &Film, allowed_us: u64) -> Option<String> {
    let allowed = Duration::from_micros(allowed_us);
    let took = match yours.figure.took() {
        Some(took) if took <= allowed => return None,
        Some(took) => format!("takes {took:.1?}"),
        None => "does not end".into(),
    };
    Some(format!(
        "The picture is right, but the script {took}. The limit is {allowed:.1?}."
    ))
}
