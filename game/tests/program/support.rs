//! A scratch folder to run the program in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;
use vga_modex::host::scores::HighScores;
use vga_modex::host::store::Store;

pub const REFERENCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference");
pub const REFERENCE_DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/data");
pub const FULL_RUN: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../assets/first-steps/demos/full-run.demo"
);

pub const BUILT_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/built-in/first-steps");
pub const VERSION_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-1");
/// The built-in episode's folder among the user's files.
pub const SET_FOLDER: &str = "home/tommy/set-tommys-adventures";

/// A player's computer: a working folder and a user folder, and no display.
pub struct Computer {
    folder: TempDir,
    /// The built-in episode that the program is held to.
    episode: Option<&'static str>,
}

impl Computer {
    /// Its program has First Steps alone, unless it is given a data set.
    pub fn new() -> Self {
        Self {
            episode: Some("first-steps"),
            ..Self::with_both_episodes()
        }
    }

    pub fn with_both_episodes() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            episode: None,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies the files of `source` into the folder `name`.
    pub fn copy_folder(&self, source: impl AsRef<Path>, name: &str) {
        for entry in fs::read_dir(source).unwrap().map(Result::unwrap) {
            let target = format!("{name}/{}", entry.file_name().display());
            self.write(&target, fs::read(entry.path()).unwrap());
        }
    }

    /// The program, whose own files go to `home/tommy`.
    pub fn tommy(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tommy"));
        command.args(arguments).current_dir(self.folder.path());
        if let Some(episode) = self.episode.filter(|_| !arguments.contains(&"--data")) {
            command.args(["--episode", episode]);
        }
        command.env("MODEX_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("MODEX_SCRIPT");
        command
    }

    /// The program with a script at its keys. Semicolons end the script's lines.
    pub fn scripted(&self, arguments: &[&str], script: &str) -> Command {
        self.write("script", script.replace(';', "\n"));
        let mut command = self.tommy(arguments);
        command.env("MODEX_SCRIPT", "script");
        command
    }

    /// What a run prints, which must succeed without complaint.
    pub fn run(&self, arguments: &[&str]) -> String {
        printed(self.tommy(arguments).output().unwrap())
    }

    /// The trace of live play under a script.
    pub fn play(&self, arguments: &[&str], script: &str) -> String {
        let mut command = self.scripted(arguments, script);
        printed(command.arg("--trace").output().unwrap())
    }

    /// The trace of live play that has something to report, and the report.
    pub fn play_reporting(&self, arguments: &[&str], script: &str) -> (String, String) {
        let mut command = self.scripted(arguments, script);
        let output = command.arg("--trace").output().unwrap();
        let [trace, report] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(output.status.success(), "{report}");
        (trace, report)
    }

    /// The names and scores in the built-in episode's table.
    pub fn scores(&self) -> Vec<(String, u32)> {
        let slot = Store::at(self.path(SET_FOLDER)).slot::<HighScores<8>>("scores");
        let table = slot.load().value.unwrap_or_default();
        (table
            .entries()
            .iter()
            .map(|row| (row.name.clone(), row.score)))
        .collect()
    }

    /// The names of the built-in episode's games, from the latest.
    pub fn games(&self) -> Vec<String> {
        let list: toml::Table = self
            .read(&format!("{SET_FOLDER}/games.toml"))
            .parse()
            .unwrap();
        let games = list["games"].as_array().unwrap().iter();
        games
            .map(|game| game["name"].as_str().unwrap().to_owned())
            .collect()
    }

    /// The one line with which a run fails.
    pub fn failure(&self, arguments: &[&str]) -> String {
        let output = self.tommy(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert_eq!(message.lines().count(), 1, "{message}");
        message
    }

    /// The pixels of a PNG file.
    pub fn picture(&self, name: &str) -> Vec<[u8; 3]> {
        let file = std::io::Cursor::new(fs::read(self.path(name)).unwrap());
        let mut decoder = png::Decoder::new(file);
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        bytes.as_chunks().0.to_vec()
    }
}

fn printed(output: Output) -> String {
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && complaint.is_empty(),
        "{complaint}"
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The numbers in a trace's line, by their places in it.
#[derive(Clone, Copy)]
pub enum Field {
    Frame = 0,
    Level = 1,
    X = 2,
    Y = 3,
    Sprite = 5,
    Score = 8,
    Lives = 10,
}

/// One number from each line of a trace.
pub fn column(trace: &str, field: Field) -> Vec<i64> {
    let number = |line: &str| {
        line.split(' ')
            .nth(field as usize)
            .unwrap()
            .parse()
            .unwrap()
    };
    trace.lines().map(number).collect()
}

pub fn last(trace: &str, field: Field) -> i64 {
    *column(trace, field).last().expect("no frame was played")
}

/// Fails on the first line that differs, rather than printing thousands.
#[track_caller]
pub fn assert_same_trace(actual: &str, expected: &str, name: &str) {
    for (actual, expected) in actual.lines().zip(expected.lines()) {
        assert_eq!(actual, expected, "{name}");
    }
    assert!(actual == expected, "{name}: the lengths differ");
}

#[track_caller]
pub fn assert_mentions(message: &str, words: &[&str]) {
    let lower = message.to_lowercase();
    let is_there = |word: &&str| lower.contains(&word.to_lowercase());
    assert!(words.iter().all(is_there), "{message}");
}

/// The script that goes down a menu by `rows`, or up if that is negative, and chooses.
pub fn choose(rows: i32) -> String {
    let step = if rows < 0 { "press up;" } else { "press down;" };
    step.repeat(rows.unsigned_abs() as usize) + "press enter;"
}
