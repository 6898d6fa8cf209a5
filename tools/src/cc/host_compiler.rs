//! Running the host's C compiler.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use modex_cc::Generated;

use super::args::Args;
use super::error::{Error, about};

/// What the generated C counts on: wrapping sums, any pointer to anything, and no names taken.
const DIALECT: &str = "-c -pipe -w -std=gnu11 -fPIC -fwrapv -fno-strict-aliasing -ffreestanding \
    -fno-stack-protector -fvisibility=hidden";
/// The program calls copies of the headers' functions unless it is optimised. That compiles four
/// times as fast as inlining them, and a debugger steps over them, since they have no lines.
const PROGRAM: [&str; 3] = [
    "-g",
    "-DDOS_INLINE=extern inline __attribute__((gnu_inline))",
    "-DDOS_STATE=",
];
const COPIES: [&str; 3] = [
    "-O1",
    "-DDOS_INLINE=inline __attribute__((gnu_inline))",
    "-DDOS_STATE=extern",
];
/// No code names the program's global variables, which are declared for the debugger.
const KEEP_DECLARATIONS: &str = "-fno-eliminate-unused-debug-symbols";
/// The program's own names come before the host's, in a debugger too.
const LINK_FOR_LINUX: &str = "-shared -Wl,-Bsymbolic -Wl,--no-undefined";
const LINK_FOR_WINDOWS: &str = "-shared -static-libgcc";

struct HostCompiler<'a> {
    args: &'a Args,
    program: PathBuf,
    /// The rest of a command such as `ccache gcc`.
    first_options: &'a [&'a str],
    /// The command that installs it.
    installation: &'static str,
    work: &'a Path,
}

/// Compiles a translated program and its native code into a shared object.
pub fn compile(c: &Generated, args: &Args) -> Result<Vec<u8>, Error> {
    let work = tempfile::tempdir().map_err(about(&std::env::temp_dir()))?;
    let (usual, installation) = match (cfg!(windows), args.is_for_windows()) {
        (true, _) => ("gcc", "`winget install BrechtSanders.WinLibs.POSIX.UCRT`"),
        (_, true) => (
            "x86_64-w64-mingw32-gcc",
            "`sudo apt install gcc-mingw-w64-x86-64` or `sudo dnf install mingw64-gcc`",
        ),
        _ => ("cc", "`sudo apt install gcc` or `sudo dnf install gcc`"),
    };
    let named = std::env::var("CC").unwrap_or_default();
    let mut words = match Path::new(&named).is_file() {
        true => vec![named.as_str()].into_iter(),
        false => Vec::from_iter(named.split_whitespace()).into_iter(),
    };
    HostCompiler {
        args,
        program: words.next().unwrap_or(usual).into(),
        first_options: words.as_slice(),
        installation,
        work: work.path(),
    }
    .build(c)
}

impl HostCompiler<'_> {
    fn command(&self, options: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(self.first_options);
        command.args(options.split_whitespace());
        command
    }

    /// Its messages go straight to the user.
    fn start(&self, command: &mut Command) -> Result<Child, Error> {
        (command.spawn())
            .map_err(|error| Error::NoCompiler(self.program.clone(), error, self.installation))
    }

    /// Writes a file of C, and gives the command that compiles it and the object that that makes.
    fn compiling(&self, name: &str, text: &str) -> Result<(Command, PathBuf), Error> {
        let source = self.work.join(name);
        fs::write(&source, text).map_err(about(&source))?;
        let (mut command, object) = (self.command(DIALECT), source.with_extension("o"));
        command.arg(source).arg("-o").arg(&object);
        Ok((command, object))
    }

    fn build(&self, c: &Generated) -> Result<Vec<u8>, Error> {
        let args = self.args;
        let level = format!("-O{}", args.optimisation);
        // The translator has taken the macros, and they could only spoil its output.
        let is_macro = |option: &&String| option.starts_with("-D") || option.starts_with("-U");
        let (mut program, program_object) = self.compiling("program.c", &c.whole())?;
        program.args(PROGRAM).args([KEEP_DECLARATIONS, &level]);
        program.args(
            args.compiler_options
                .iter()
                .filter(|option| !is_macro(option)),
        );
        let (mut copies, copies_object) = self.compiling("copies.c", &c.headers)?;
        let running = [self.start(copies.args(COPIES))?, self.start(&mut program)?];
        running.map(finish).into_iter().collect::<Result<(), _>>()?;

        let shared_object = self.work.join("program.so");
        let mut link = self.command(if args.is_for_windows() {
            LINK_FOR_WINDOWS
        } else {
            LINK_FOR_LINUX
        });
        link.args(["-g", "-fPIC", &level, "-o"]);
        link.args([&shared_object, &program_object, &copies_object]);
        link.args(args.native.iter().map(|path| Path::new(".").join(path)));
        link.args(&args.compiler_options);
        for folder in &args.library_folders {
            let folder = folder.canonicalize().map_err(about(folder))?;
            link.arg("-L").arg(&folder);
            if !args.is_for_windows() {
                link.args(["-Xlinker", "-rpath", "-Xlinker"]).arg(&folder);
            }
        }
        link.args(args.libraries.iter().flat_map(|name| ["-l", name]));
        finish(self.start(link.arg("-lm"))?)?;
        fs::read(&shared_object).map_err(about(&shared_object))
    }
}

fn finish(mut compiler: Child) -> Result<(), Error> {
    match compiler.wait() {
        Ok(status) if status.success() => Ok(()),
        _ => Err(Error::Compiler),
    }
}
