//! Turns the names on the command line into a program's sources and options.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use modex_cc::Source;
use modex_cc::dialect::{Compiler, Language};
use modex_cc::project::{Project, file_name, read_makefile, read_project_file, split_extension};
use modex_cc::token::decode;
use vga_modex::host::print_notice;

use super::args::Args;
use super::disk::{Disk, find, shown};
use super::error::{Error, about, refuse};

pub struct Inputs {
    pub disk: Disk,
    pub sources: Vec<Source>,
    /// Its name is empty unless a project file or a makefile gave one.
    pub project: Project,
    /// The folders that were named, and the project's.
    folders: Vec<PathBuf>,
}

/// How deep, and through how many folders, the search for sources that nothing names goes.
const MAX_DEPTH: usize = 3;
const MAX_FOLDERS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Source(Language),
    ProjectFile,
    Makefile,
    ObjectCode,
    Other,
}

impl Kind {
    fn of(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (stem, extension) = split_extension(&name);
        match extension.as_str() {
            _ if let Some(language) = Language::of_extension(&extension) => Self::Source(language),
            "prj" => Self::ProjectFile,
            "obj" | "lib" => Self::ObjectCode,
            _ if extension == "mak" || stem.eq_ignore_ascii_case("makefile") => Self::Makefile,
            _ => Self::Other,
        }
    }
}

pub fn is_source(path: &Path) -> bool {
    matches!(Kind::of(path), Kind::Source(_))
}

pub fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Names on the command line ignore case too, because they are often copied from a DOS makefile.
fn locate(name: &Path) -> PathBuf {
    match name.exists() {
        true => name.to_owned(),
        false => vga_modex_c::host_path(Path::new(""), name.as_os_str().as_encoded_bytes()),
    }
}

fn listing(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = folder.read_dir().map_err(about(folder))?.flatten();
    let mut files = Vec::from_iter(
        entries
            .map(|entry| entry.path())
            .filter(|path| path.is_file() || path.is_dir()),
    );
    files.sort();
    Ok(files)
}

/// The files in some folders and below them, nearest first.
fn files_below(folders: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut waiting = VecDeque::from_iter(folders.into_iter().map(|it| (it, 0)));
    for _ in 0..MAX_FOLDERS {
        let Some((folder, depth)) = waiting.pop_front() else {
            break;
        };
        for path in listing(&Path::new(".").join(folder)).unwrap_or_default() {
            if path.is_file() {
                files.push(path);
            } else if depth < MAX_DEPTH && !stem(&path).starts_with('.') {
                waiting.push_back((path, depth + 1));
            }
        }
    }
    files
}

impl Inputs {
    pub fn gather(args: &Args) -> Result<Self, Error> {
        let mut inputs = Self {
            disk: Disk::default(),
            sources: Vec::new(),
            project: Project::default(),
            folders: Vec::new(),
        };
        let wanted = args.output.as_deref().map(stem);
        let paths = Vec::from_iter(args.inputs.iter().map(|name| locate(name)));
        let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
        for &file in &files {
            inputs.add_file(file, wanted.as_deref())?;
        }
        for &folder in &folders {
            let mut contents = listing(folder)?;
            contents.retain(|path| path.is_file());
            match inputs.description_among(
                folder,
                &contents,
                wanted.as_deref(),
                paths.len() == 1,
            )? {
                Some(description) => inputs.add_file(description, wanted.as_deref())?,
                None => contents
                    .iter()
                    .try_for_each(|path| inputs.add_source(path, true))?,
            }
            inputs.disk.include_folders.push(folder.clone());
            inputs.folders.push(folder.clone());
        }
        if inputs.sources.is_empty() {
            inputs.widen(&[])?;
        }
        if inputs.sources.is_empty() {
            return refuse(&paths[0], "no C, C++ or assembly source is there");
        }
        inputs.add_options(args);
        Ok(inputs)
    }

    /// Keeps the `chosen` sources, and offers all that are in the folders and below them. Returns
    /// whether any is new.
    pub fn widen(&mut self, chosen: &[&str]) -> Result<bool, Error> {
        for source in &mut self.sources {
            source.is_spare &= !chosen.contains(&source.file.name);
        }
        let count = self.sources.len();
        for path in files_below(std::mem::take(&mut self.folders)) {
            self.add_source(&path, true)?;
        }
        Ok(self.sources.len() > count)
    }

    /// The command line has the last word.
    fn add_options(&mut self, args: &Args) {
        let mut own = Project {
            options: std::mem::take(&mut self.project.options),
            ..Project::default()
        };
        for option in args
            .compiler_options
            .iter()
            .filter_map(|option| option.strip_prefix('-'))
        {
            // DJGPP's options are gcc's.
            own.add_compiler_option(Compiler::Djgpp, option);
        }
        let folders = args.include_folders.iter().map(PathBuf::as_path);
        let folders = folders.chain(own.include_folders.iter().map(Path::new));
        self.disk.include_folders.push(PathBuf::new());
        self.disk.include_folders.extend(folders.map(locate));
        let mut options = own.options;
        options.compiler = args.compiler.or(options.compiler);
        options.model = args.model.or(options.model);
        let now = chrono::Local::now();
        let moment = [r#"__DATE__="%b %e %Y""#, r#"__TIME__="%T""#];
        (options.definitions.defined).extend(moment.map(|form| now.format(form).to_string()));
        options.definitions.defined.extend_from_slice(&args.defined);
        options
            .definitions
            .undefined
            .extend_from_slice(&args.undefined);
        for source in self
            .sources
            .iter_mut()
            .filter(|it| it.language == Language::C && options.is_all_cpp)
        {
            source.language = Language::Cpp;
        }
        self.project.options = options;
    }

    fn add_file(&mut self, path: &Path, wanted: Option<&str>) -> Result<(), Error> {
        match Kind::of(path) {
            Kind::Source(_) => self.add_source(path, false),
            Kind::ProjectFile | Kind::Makefile => {
                let mut programs = self.programs(path)?;
                let index = programs
                    .iter()
                    .position(|it| Some(it.name.as_str()) == wanted);
                let program = programs.remove(index.unwrap_or(0));
                if index.is_none() && !programs.is_empty() {
                    let others =
                        Vec::from_iter(programs.iter().map(|it| it.name.as_str())).join(", ");
                    print_notice(format_args!(
                        "{}: building {}; -o chooses another of {others}",
                        shown(path),
                        program.name
                    ));
                }
                self.add_project(path, program)
            }
            Kind::ObjectCode => refuse(
                path,
                "DOS object code cannot be linked; name its source, or leave Fastgraph's and BGI's libraries out",
            ),
            Kind::Other => {
                path.metadata().map_err(about(path))?;
                refuse(
                    path,
                    "is not a source (.C, .CPP or .ASM), a project file, a makefile or a folder",
                )
            }
        }
    }

    fn add_source(&mut self, path: &Path, is_spare: bool) -> Result<(), Error> {
        let is_known = |known: &Source| known.file.name == shown(path);
        if let Kind::Source(language) = Kind::of(path)
            && !self.sources.iter().any(is_known)
        {
            let file = self.disk.read(path).map_err(about(path))?;
            self.sources.push(Source {
                file,
                language,
                is_spare,
            });
        }
        Ok(())
    }

    /// The programs that a project file or a makefile describes, of which there is at least one.
    fn programs(&self, path: &Path) -> Result<Vec<Project>, Error> {
        let bytes = self.disk.read_bytes(path).map_err(about(path))?;
        let programs = match Kind::of(path) {
            Kind::Makefile => read_makefile(&decode(&bytes), &|name| {
                let other = find(&path.with_file_name(""), name);
                Some(decode(&self.disk.read_bytes(&other).ok()?))
            }),
            _ => match read_project_file(&bytes) {
                Ok(project) => vec![Project {
                    name: stem(path),
                    ..project
                }],
                Err(reason) => return refuse(path, reason),
            },
        };
        match programs.is_empty() {
            true => refuse(
                path,
                "no rule in it links a program; name the sources instead",
            ),
            false => Ok(programs),
        }
    }

    /// The project file or makefile that says what a folder's program is, if it is asked `alone`.
    fn description_among<'a>(
        &self,
        folder: &Path,
        contents: &'a [PathBuf],
        wanted: Option<&str>,
        alone: bool,
    ) -> Result<Option<&'a PathBuf>, Error> {
        let describes =
            |path: &&PathBuf| alone && matches!(Kind::of(path), Kind::ProjectFile | Kind::Makefile);
        let found = contents
            .iter()
            .filter(describes)
            .filter_map(|path| Some((path, self.programs(path).ok()?)));
        let rank = |(path, programs): (&'a PathBuf, Vec<Project>)| {
            let is_wanted = programs.iter().any(|it| Some(it.name.as_str()) == wanted);
            let is_usual = path
                .extension()
                .is_none_or(|it| it.eq_ignore_ascii_case("mak"))
                && stem(path) == "makefile";
            (
                (is_wanted, Kind::of(path) == Kind::ProjectFile, is_usual),
                path,
            )
        };
        let mut ranked = Vec::from_iter(found.map(rank));
        let best = ranked.iter().map(|&(rank, _)| rank).max();
        ranked.retain(|&(rank, _)| Some(rank) == best);
        if ranked.len() > 1 {
            let names = Vec::from_iter(ranked.iter().map(|(_, path)| shown(path))).join(", ");
            return refuse(
                folder,
                format!("it has several projects, so name one: {names}"),
            );
        }
        Ok(ranked.pop().map(|(_, path)| path))
    }

    fn add_project(&mut self, path: &Path, project: Project) -> Result<(), Error> {
        if !self.project.name.is_empty() {
            return refuse(path, "a program has only one project file or makefile");
        }
        if let Some(option) = project.options.unsupported.first() {
            let advice = "name the sources instead, if they do not depend on it";
            return refuse(
                path,
                format!("the compiler's option {option} is not supported; {advice}"),
            );
        }
        let folder = path.with_file_name("");
        for (parts, is_spare) in [(&project.parts, false), (&project.library_parts, true)] {
            for part in parts {
                match source_of(&folder, part) {
                    Some(source) => self.add_source(&source, is_spare)?,
                    None if is_source(Path::new(part)) => {
                        self.add_source(&source_below(path, part)?, is_spare)?;
                    }
                    // A library, or object code. If the program needs it, the linker names the functions.
                    None => {}
                }
            }
        }
        let include_folders = project
            .include_folders
            .iter()
            .map(|name| find(&folder, name));
        self.disk
            .include_folders
            .extend(include_folders.chain([folder.clone()]));
        self.folders.push(folder);
        self.project = project;
        Ok(())
    }
}

/// The source that a project means, where it says or else beside it.
fn source_of(folder: &Path, part: &str) -> Option<PathBuf> {
    let (name, extension) = split_extension(part);
    let extensions = match extension.as_str() {
        "" | "obj" | "o" => vec!["c", "cpp", "cc", "cxx", "asm"],
        own => vec![own],
    };
    let names = [name, file_name(name)].into_iter();
    let mut paths = names.flat_map(|name| {
        extensions
            .iter()
            .map(move |it| find(folder, &format!("{name}.{it}")))
    });
    paths.find(|path| path.is_file() && is_source(path))
}

/// The only file below a project that has the name of a source which is not where it says.
fn source_below(project: &Path, part: &str) -> Result<PathBuf, Error> {
    let mut found = files_below(vec![project.with_file_name("")]);
    found.retain(|path| {
        path.file_name()
            .is_some_and(|it| it.eq_ignore_ascii_case(file_name(part)))
    });
    let trouble = match &found[..] {
        [only] => return Ok(only.clone()),
        [] => "is not there".into(),
        [first, second, ..] => format!("could be {} or {}", shown(first), shown(second)),
    };
    refuse(project, format!("it lists {part}, which {trouble}"))
}
