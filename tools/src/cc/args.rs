//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use modex_cc::dialect::{Compiler, Model};

use crate::output::Overwrite;

/// The arguments of `modex cc`.
#[derive(clap::Args)]
#[command(
    after_help = "The host's C compiler is the program that $CC names, or else cc (gcc on Windows)."
)]
pub struct Args {
    /// Sources (.C, .CPP, .ASM), a project file (.PRJ), a makefile, or a folder that holds a program
    #[arg(default_value = ".", value_name = "FILE")]
    pub(super) inputs: Vec<PathBuf>,
    /// The program to write [default: the project's or the first source's name, in lower case]
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// The compiler that it was written for [default: what the sources show, or else borland]
    #[arg(long, ignore_case = true, value_parser = one_of(&Compiler::NAMES))]
    pub(super) compiler: Option<Compiler>,
    /// Its memory model; flat has a 32-bit int and 64 MiB [default: what the sources show, or else large]
    #[arg(long, ignore_case = true, value_parser = one_of(&Model::NAMES))]
    pub(super) model: Option<Model>,
    /// Also look for #include files in this folder
    #[arg(short = 'I', value_name = "FOLDER")]
    pub(super) include_folders: Vec<PathBuf>,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    pub(super) defined: Vec<String>,
    /// Undefine a macro, such as __TURBOC__
    #[arg(short = 'U', value_name = "NAME")]
    pub(super) undefined: Vec<String>,
    /// Optimise, which spares the host's processor and leaves the program's pace as it is
    #[arg(short = 'O', value_name = "LEVEL", default_value = "0", value_parser = ["0", "1", "2", "3", "s", "g"])]
    pub(super) optimisation: String,
    /// Add code for this computer (.c, .o or .a), whose functions the DOS sources may call
    #[arg(long, value_name = "FILE")]
    pub(super) native: Vec<PathBuf>,
    /// Link one of the host's libraries, whose functions they may call too
    #[arg(short = 'l', value_name = "NAME")]
    pub(super) libraries: Vec<String>,
    /// Also look for those libraries in this folder
    #[arg(short = 'L', value_name = "FOLDER")]
    pub(super) library_folders: Vec<PathBuf>,
    /// Keep the C that the program is translated into
    #[arg(long, value_name = "FILE")]
    pub(super) emit_c: Option<PathBuf>,
    /// Build for Windows with MinGW, given this version of modex for Windows
    #[arg(long, value_name = "MODEX.EXE")]
    pub(super) windows: Option<PathBuf>,
    #[command(flatten)]
    pub(super) overwrite: Overwrite,
    /// More options for the host's compiler
    #[arg(last = true, value_name = "OPTION")]
    pub(super) compiler_options: Vec<String>,
}

impl Args {
    pub(super) fn is_for_windows(&self) -> bool {
        cfg!(windows) || self.windows.is_some()
    }

    /// `-lm` is a habit, and the DOS library has all of its mathematics.
    pub(super) fn has_native_code(&self) -> bool {
        !self.native.is_empty() || self.libraries.iter().any(|name| name != "m")
    }
}

fn one_of<T: Copy + Send + Sync>(
    names: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names.iter().map(|&(name, _)| name)).try_map(|given| {
        let mut names = names.iter();
        let found = names.find(|(name, _)| name.eq_ignore_ascii_case(&given));
        found
            .map(|&(_, value)| value)
            .ok_or("it is not in the list")
    })
}
