//! The `tommy` program.
#![windows_subsystem = "windows"]

mod cli;

use std::env;
use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use tommy::data::demo::{self, Demo};
use tommy::data::{BuiltIn, DataSet, Files, Problem, read_file};
use tommy::recorder::Recorder;
use tommy::replay::{Outputs, replay};
use tommy::save::{Playthrough, Restored, Save};
use tommy::screens::{self, Session, Start};
use tommy::world::Content;
use vga_modex::host::output::{self, Kind};
use vga_modex::host::store::{Slot, Store};
use vga_modex::{Machine, host, text};

use self::cli::Arguments;

const WINDOW_TITLE: &str = "Tommy's Adventures";

type Failure = Box<dyn Error>;

fn main() -> ExitCode {
    let is_closed_pipe = |error: &Failure| {
        (error.downcast_ref().map(io::Error::kind)) == Some(io::ErrorKind::BrokenPipe)
    };
    let arguments = Arguments::try_parse_from(host::arguments()).unwrap_or_else(|error| {
        host::alert(WINDOW_TITLE, &error);
        error.exit()
    });
    match run(&arguments) {
        Err(error) if !is_closed_pipe(&error) => {
            tommy::warn(&error);
            host::alert(WINDOW_TITLE, error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(arguments: &Arguments) -> Result<(), Failure> {
    check_outputs(arguments)?;
    let (load, replay) = (arguments.load.as_deref(), arguments.replay.as_deref());
    let save = load.map(read_save).transpose()?;
    let demo = replay.map(read_demo).transpose()?;
    let files = match (&arguments.data, arguments.episode) {
        (Some(folder), _) => Files::folder(folder)?,
        (None, Some(episode)) => episode.files(),
        (None, None) => episode_of(save.as_ref(), demo.as_ref()).files(),
    };
    let content = Content::new(DataSet::load(&files)?);
    let saved = (load.zip(save)).map(|(path, save)| restore(&save, path, &content));
    let saved = saved.transpose()?;
    let Some((path, demo)) = replay.zip(demo) else {
        return run_live(arguments, &content, saved);
    };
    (demo.fits(content.data())).map_err(|cause| Problem::new(path.display(), cause))?;
    run_demo(arguments, &content, &demo, saved)
}

/// The built-in episode that a save or a demo asks for, or else the campaign.
fn episode_of(save: Option<&Save>, demo: Option<&Demo>) -> BuiltIn {
    match save.and_then(Save::set).or(demo.and_then(Demo::set)) {
        Some(set) => BuiltIn::with_id(&set.id).unwrap_or(BuiltIn::Campaign),
        None if save.is_some() || demo.is_some() => BuiltIn::FirstSteps,
        None => BuiltIn::Campaign,
    }
}

/// Refuses, before any work is done, an output that would destroy something.
fn check_outputs(arguments: &Arguments) -> Result<(), output::Refusal> {
    let script = env::var_os(host::SCRIPT_VARIABLE).map(PathBuf::from);
    let inputs = [&arguments.replay, &arguments.load, &script];
    let mut outputs = output::Outputs::new(arguments.force).reading(inputs.into_iter().flatten());
    let save = Kind::Other {
        name: "a saved game that this release can read",
        matches: &|path| Slot::<Save>::file(path).load().value.is_some(),
    };
    let named = [
        (&arguments.record, Kind::Recording),
        (&arguments.screenshot, Kind::Png),
        (&arguments.wav, Kind::Wav),
        (&arguments.save, save),
    ];
    for (path, kind) in named {
        path.iter().try_for_each(|path| outputs.claim(path, kind))?;
    }
    Ok(())
}

fn run_live(
    arguments: &Arguments,
    content: &Content,
    saved: Option<Restored>,
) -> Result<(), Failure> {
    let start = match (arguments.level, saved) {
        (Some(number), _) => {
            check_level(number, content)?;
            Start::Level(number - 1, arguments.difficulty)
        }
        (None, Some(saved)) => Start::Saved(Box::new(saved)),
        (None, None) => Start::Title,
    };
    // The recording's file comes first, so that a script finds it taken and does not write there.
    let recorder = arguments.record.as_deref().map(Recorder::new).transpose()?;
    match host::open(WINDOW_TITLE) {
        Ok(pc) => run_session(pc, arguments, content, start, recorder),
        Err(error) => {
            recorder.map(Recorder::finish).transpose()?;
            Err(error.into())
        }
    }
}

fn run_demo(
    arguments: &Arguments,
    content: &Content,
    demo: &Demo,
    saved: Option<Restored>,
) -> Result<(), Failure> {
    let start = match saved {
        Some(saved) => saved.playthrough,
        None => Playthrough::of_demo(content, demo),
    };
    let cues = demo.cues_between(start.frames, arguments.until.unwrap_or(u64::MAX));
    if !arguments.has_outputs() && !arguments.headless {
        match host::open(WINDOW_TITLE) {
            Ok(pc) => {
                let start = Start::Demo(Box::new(start), Box::new(cues));
                return run_session(pc, arguments, content, start, None);
            }
            Err(error) => tommy::warn(format_args!("{error}; replaying without a window")),
        }
    }

    let mut stdout = BufWriter::new(host::standard_output());
    let outputs = Outputs {
        trace: arguments.trace.then_some(&mut stdout),
        screenshot: arguments.screenshot.as_deref(),
        wav: arguments.wav.as_deref(),
    };
    let end = replay(content, start, cues, outputs)?;
    if let Some(path) = &arguments.save {
        let save = Save::of(&end, content).map_err(|cause| Problem::new(path.display(), cause))?;
        Slot::file(path).overwrite(&save)?;
    }
    if !arguments.has_outputs() {
        let (level, score) = (end.world.level() + 1, end.world.score());
        writeln!(
            stdout,
            "{} frames, level {level}, score {score}",
            end.frames
        )?;
    }
    Ok(stdout.flush()?)
}

fn run_session<'a>(
    pc: Machine,
    arguments: &'a Arguments,
    content: &'a Content,
    start: Start<'a>,
    recorder: Option<Recorder>,
) -> Result<(), Failure> {
    let host_fault = pc.host_fault();
    let has_both =
        arguments.data.is_none() && arguments.episode.is_none() && arguments.replay.is_none();
    let id = content.data().identity().id;
    let other = BuiltIn::ALL
        .into_iter()
        .find(|it| has_both && it.id() != id);
    let other = other
        .map(|it| DataSet::load(&it.files()))
        .transpose()?
        .map(Content::new);
    let session = Session {
        content,
        other_episode: other.as_ref(),
        folder: arguments.data.as_deref(),
        store: Store::of_user("tommy"),
        retraces_per_frame: arguments.retraces,
        recorder,
        trace: arguments
            .trace
            .then(|| Box::new(host::standard_output()) as _),
    };
    screens::run(pc, session, start)?;
    (host_fault.get()).map_or(Ok(()), |fault| Err(fault.to_string().into()))
}

fn read_demo(path: &Path) -> Result<Demo, Problem> {
    let text = text::decode(&read_file(path, demo::MAX_BYTES)?);
    Demo::parse(&text).map_err(|error| Problem::new(path.display(), error))
}

fn read_save(path: &Path) -> Result<Save, Failure> {
    let mut loaded = Slot::<Save>::file(path).load();
    loaded.value.ok_or_else(|| match loaded.problems.pop() {
        Some(problem) => Failure::from(problem),
        None => Problem::new(path.display(), "there is no such file").into(),
    })
}

fn restore(save: &Save, path: &Path, content: &Content) -> Result<Restored, Problem> {
    let restored = (save.restore(content)).map_err(|cause| Problem::new(path.display(), cause))?;
    if let Some(why) = &restored.restart {
        tommy::warn(format_args!("{}: {why}", path.display()));
    }
    Ok(restored)
}

fn check_level(number: usize, content: &Content) -> Result<(), String> {
    let last = content.data().levels.len();
    if (1..=last).contains(&number) {
        return Ok(());
    }
    Err(format!(
        "there is no level {number}; the levels are 1 to {last}"
    ))
}
