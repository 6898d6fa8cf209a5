//! A scratch folder in which programs are built and run.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// What a program that checks itself returns from `main`. A run that is cut short exits with 0.
const PASSED: i32 = 42;
/// Long enough for any program that does not need keys.
pub const WAIT: &str = "wait 20000";

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub output: String,
    pub messages: String,
}

pub struct Picture {
    pub size: (usize, usize),
    pub pixels: Vec<[u8; 3]>,
}

/// The C library's own folder.
pub fn capi() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../vga-modex/capi")
}

/// Builds a program of one file, and checks that it reaches its `return 42`.
#[track_caller]
pub fn passes(source: &str, script: &str) -> Folder {
    let folder = Folder::with(&[("GAME.C", source)]);
    folder.build("GAME.C").passes(script);
    folder
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// A command that runs here, and is stopped if it hangs.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new("timeout");
        command.args(["300", program]).current_dir(self.0.path());
        command
    }

    pub fn cc(&self, arguments: &str) -> Outcome {
        Outcome::of(
            self.command(env!("CARGO_BIN_EXE_modex"))
                .arg("cc")
                .args(arguments.split_whitespace()),
        )
    }

    /// Builds the program `game`.
    #[track_caller]
    pub fn build(&self, arguments: &str) -> &Self {
        self.cc(&format!("-o game {arguments}")).exits_with(0);
        self
    }

    pub fn run(&self, script: &str) -> Outcome {
        self.write("keys.txt", script);
        Outcome::of(self.command("./game").env("MODEX_SCRIPT", "keys.txt"))
    }

    #[track_caller]
    pub fn passes(&self, script: &str) -> Outcome {
        self.run(script).exits_with(PASSED)
    }

    /// Every expected line must be in the output or in `NAME.OUT`. Words may follow an "ok".
    #[track_caller]
    pub fn prints(&self, script: &str, name: &str, expected: &str) {
        let outcome = self.run(script).exits_with(0);
        let written = fs::read_to_string(self.path(&format!("{name}.OUT"))).unwrap_or_default();
        let printed = format!("{}\n{written}", outcome.output);
        let is_printed = |wanted: &str| {
            (printed.lines().map(str::trim))
                .any(|line| line == wanted || wanted == "ok" && line.starts_with("ok "))
        };
        let missing = Vec::from_iter(expected.lines().filter(|line| !is_printed(line.trim())));
        let messages = outcome.messages;
        assert!(
            missing.is_empty(),
            "{missing:#?} missing from:\n{printed}\n{messages}"
        );
    }

    pub fn picture(&self, name: &str) -> Picture {
        let file = BufReader::new(File::open(self.path(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        Picture {
            size: (info.width as usize, info.height as usize),
            pixels: bytes.as_chunks().0.to_vec(),
        }
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let done = command.output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: done.status.code(),
            output: text(&done.stdout),
            messages: text(&done.stderr),
        }
    }

    #[track_caller]
    pub fn exits_with(self, status: i32) -> Self {
        assert_eq!(
            self.status,
            Some(status),
            "{}\n{}",
            self.output,
            self.messages
        );
        self
    }

    /// Checks for a failure whose message has these words, and that is no panic.
    #[track_caller]
    pub fn fails_with(&self, words: &str) {
        assert_ne!(self.status, Some(0), "{}", self.messages);
        assert!(
            self.messages.contains(words),
            "no {words:?} in {}",
            self.messages
        );
        assert!(!self.messages.contains("panicked"), "{}", self.messages);
    }
}

impl Picture {
    /// A pixel as the DAC holds it, with 6 bits a component.
    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.size.0 + x].map(|part| part >> 2)
    }

    /// The left, right, top and bottom edges of the pixels of one colour.
    pub fn extent(&self, colour: [u8; 3]) -> Option<[usize; 4]> {
        let places = (0..self.size.1).flat_map(|y| (0..self.size.0).map(move |x| (x, y)));
        let (xs, ys): (Vec<_>, Vec<_>) = places.filter(|&(x, y)| self.at(x, y) == colour).unzip();
        Some([
            *xs.iter().min()?,
            *xs.iter().max()?,
            *ys.first()?,
            *ys.last()?,
        ])
    }
}

/// Colours of the default palette.
pub mod colour {
    pub const BLACK: [u8; 3] = [0, 0, 0];
    pub const BLUE: [u8; 3] = [0, 0, 42];
    pub const RED: [u8; 3] = [42, 0, 0];
    pub const LIGHT_GREEN: [u8; 3] = [21, 63, 21];
    pub const YELLOW: [u8; 3] = [63, 63, 21];
    pub const WHITE: [u8; 3] = [63, 63, 63];
}
