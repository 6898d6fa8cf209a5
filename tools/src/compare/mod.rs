//! `modex compare`: plays one script to a program and its port, and finds the first picture that differs.

mod film;
mod folder;
mod follow;
mod picture;
mod process;
mod retime;
mod take;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use vga_modex::host::output::Kind;
use vga_modex::host::{Script, print_line};
use vga_modex::pc::Speed;

use crate::output::Overwrite;
use film::Film;
use follow::{Difference, Outcome, Rules, Symptom};
use process::{Program, is_for_dos};
use take::Take;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The arguments of `modex compare`.
#[derive(clap::Args)]
pub struct Args {
    /// A DOS program (.EXE or .COM), or a native one on the library
    original: PathBuf,
    /// The same
    port: PathBuf,
    /// The keys, timed for the original
    #[arg(long, value_name = "KEYS")]
    script: PathBuf,
    /// An argument for the original; repeat it for more
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    original_arg: Vec<String>,
    /// An argument for the port; repeat it for more
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    port_arg: Vec<String>,
    /// The original's PC: 386, 486 or unlimited
    #[arg(long, value_name = "SPEED")]
    original_speed: Option<Speed>,
    /// The port's PC
    #[arg(long, value_name = "SPEED")]
    port_speed: Option<Speed>,
    /// A native program runs in a copy of this [default: the DOS program's folder, or else the current one]
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Leave a rectangle out of every picture; repeat it for more
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = rectangle)]
    ignore: Vec<[u16; 4]>,
    /// Begin at this time of the original's. Earlier keys do not go to the port
    #[arg(long, value_name = "MS")]
    from: Option<u32>,
    /// The keys that take the port to where --from is
    #[arg(long, value_name = "KEYS", requires = "from")]
    port_intro: Option<PathBuf>,
    /// Let either leave out pictures, as a game does that drops frames to keep its pace
    #[arg(long)]
    allow_skips: bool,
    /// Report the first difference at once, without trying the keys a little earlier or later
    #[arg(long)]
    no_retiming: bool,
    /// Where to save the two pictures and their difference
    #[arg(short, long, value_name = "FILE", default_value = "difference.png")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

fn rectangle(text: &str) -> std::result::Result<[u16; 4], &'static str> {
    let numbers: Option<Vec<_>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    (numbers.and_then(|it| it.try_into().ok())).ok_or("expected four numbers, as in 0,8,64,16")
}

impl Args {
    fn program(&self, path: &Path, arguments: &[String], speed: Option<Speed>) -> Result<Program> {
        let own_folder = |path: &Path| Some(path.parent()?.join(".")).filter(|_| is_for_dos(path));
        let folder = (own_folder(path).or(self.folder.clone()))
            .or_else(|| own_folder(&self.original))
            .or_else(|| own_folder(&self.port));
        if !path.is_file() {
            return Err(format!("cannot run {}: there is no such file", path.display()).into());
        }
        Ok(Program {
            path: path.into(),
            arguments: arguments.into(),
            speed,
            folder: folder.unwrap_or(".".into()),
            ignored: self.ignore.clone(),
        })
    }
}

/// The status is 0 if the pictures agree.
pub fn run(args: Args) -> Result<ExitCode> {
    let script = Script::load(&args.script)?;
    let intro = args.port_intro.as_deref().map(Script::load).transpose()?;
    let original = args.program(&args.original, &args.original_arg, args.original_speed)?;
    let port = args.program(&args.port, &args.port_arg, args.port_speed)?;
    let inputs = [&args.original, &args.port, &args.script].into_iter();
    let outputs = args.overwrite.outputs();
    (outputs.reading(inputs.chain(&args.port_intro))).claim(&args.output, Kind::Png)?;
    let from = args.from.map(|ms| Duration::from_millis(ms.into()));
    if from.is_some_and(|from| from >= script.length()) {
        return Err(format!("--from is not before the end of {}", args.script.display()).into());
    }

    let film = Film::shoot(&original, &script, from.unwrap_or_default())?;
    if film.has_ended {
        print_ending("original", &film.take);
    }
    if film.is_blank() {
        return Err(format!("{} shows no picture to compare", args.original.display()).into());
    }
    let rules = Rules {
        allows_skips: args.allow_skips,
        intro: from.map(|_| intro.as_ref().map(Script::inputs).unwrap_or_default()),
    };
    let (outcome, moved_inputs) = retime::closest_run(&film, &port, &rules, !args.no_retiming)?;
    print_tally(&outcome, moved_inputs);
    let Some(difference) = &outcome.difference else {
        return Ok(conclude(&film, &outcome));
    };
    show(
        (&original, &film.take),
        (&port, &outcome.take),
        difference,
        &args.output,
    )?;
    Ok(ExitCode::FAILURE)
}

/// The verdict on a run in which no picture differs.
fn conclude(film: &Film, outcome: &Outcome) -> ExitCode {
    /// Fewer than this are just a screen being drawn.
    const MANY_PICTURES: usize = 8;
    let (original, port) = (&film.take, &outcome.take);
    let unmatched = outcome.passed_over[0].min(outcome.passed_over[1]);
    if film.has_ended && port.has_ended() && original.status != port.status {
        print_ending("port", port);
        print_line("The pictures agree, but the exit statuses do not.");
    } else if unmatched >= MANY_PICTURES && unmatched > outcome.agreed {
        print_line("Too few pictures agree to tell. The others may differ, or be half drawn.");
    } else {
        print_line("The port agrees with the original.");
        return ExitCode::SUCCESS;
    }
    ExitCode::FAILURE
}

fn print_ending(who: &str, take: &Take) {
    let moment = take.moment(take.frames.len() - 1);
    print_line(format_args!("The {who} ends at {moment}."));
    for line in &take.last_words {
        print_line(format_args!("  {line}"));
    }
}

fn print_tally(outcome: &Outcome, moved_inputs: usize) {
    print_line(format_args!("Pictures that agree: {}", outcome.agreed));
    if let [original, port] = outcome.passed_over
        && original + port > 0
    {
        print_line(format_args!(
            "Passed over as half drawn or skipped: {original} of the original's, {port} of the port's"
        ));
    }
    if moved_inputs > 0 {
        print_line(format_args!(
            "Inputs that the port needed earlier or later: {moved_inputs}"
        ));
    }
}

fn show(
    (original, original_take): (&Program, &Take),
    (port, port_take): (&Program, &Take),
    difference: &Difference,
    path: &Path,
) -> Result<()> {
    let theirs = port_take.picture(port, difference.port_frame)?;
    let mut candidates = Vec::new();
    for &frame in &difference.original_frames {
        candidates.push((frame, original_take.picture(original, frame)?));
    }
    let (frame, ours) = (candidates.iter())
        .min_by_key(|(_, ours)| ours.differences(&theirs).count())
        .ok_or("the original has no picture to show")?;
    let moments = [
        original_take.moment(*frame),
        port_take.moment(difference.port_frame),
    ];

    if port_take.has_ended() {
        print_ending("port", port_take);
    }
    print_line(match difference.symptom {
        Symptom::Differs => "The port shows another picture than the original.",
        Symptom::Missing => "The port does not show the original's next picture.",
        Symptom::Skips => {
            "One shows a picture that the other leaves out. If the game drops frames, use --allow-skips."
        }
        Symptom::NeverWhole => {
            "The pictures stop agreeing, though neither program waits, so they may be half drawn."
        }
        Symptom::EndsEarly => "The port ends, and the original goes on.",
        Symptom::GoesOn => "The original ends, and the port goes on.",
    });
    let summary = ours.summarise_differences(&theirs);
    print_line(format_args!(
        "  original: {}\n  port:     {}\n  {summary}",
        moments[0], moments[1]
    ));
    picture::save_side_by_side([ours, &theirs], &moments, path)?;
    print_line(format_args!("Saved {}", path.display()));
    Ok(())
}
