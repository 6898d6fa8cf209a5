//! Simple makefiles, for Borland's MAKE, NMAKE, WMAKE or GNU make. No command in them is run.

use std::collections::{HashMap, VecDeque};

use super::flags::{compiler_of, program_name};
use super::{Project, file_name, split_extension};
use crate::dialect::{Compiler, Language};
use crate::preprocess::arithmetic_holds;

/// How many times a line's variables may be looked up, which ends those that name themselves.
const MAX_EXPANSIONS: usize = 1000;
const MAX_LINE_BYTES: usize = 0x1_0000;
const MAX_INCLUDES: usize = 64;
const MAX_PROGRAMS: usize = 256;

type Reader<'a> = dyn Fn(&str) -> Option<String> + 'a;

/// Where the lines of a conditional stand.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    Sought,
    Past,
}

#[derive(Default)]
struct Rule {
    targets: Vec<String>,
    needs: Vec<String>,
    /// With their variables unexpanded. Each has the lines of its inline file joined to it.
    commands: Vec<String>,
}

#[derive(Default)]
struct Makefile {
    /// By name in upper case.
    variables: HashMap<String, String>,
    rules: Vec<Rule>,
}

/// The programs that a makefile links, with those that its first rule asks for at the front.
///
/// `read` gives the text of a file beside it, if there is one of that name.
pub fn read_makefile(text: &str, read: &Reader) -> Vec<Project> {
    let makefile = Makefile::parse(text, read);
    let rules = makefile
        .rules
        .iter()
        .filter_map(|rule| makefile.program(rule, read));
    let mut programs = Vec::from_iter(rules.take(MAX_PROGRAMS));
    let first = makefile.rules.iter().find(|rule| !rule.is_implicit());
    let wanted = first.map_or(&[][..], |rule| &rule.needs);
    let turn = |name: &str| wanted.iter().position(|need| program_name(need) == name);
    if first.is_some_and(|rule| makefile.program(rule, read).is_none()) {
        programs.sort_by_key(|program| turn(&program.name).unwrap_or(usize::MAX));
    }
    programs
}

/// The first word in lower case, and the rest.
fn first_word(line: &str) -> (String, &str) {
    let line = line.trim_start();
    let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    (word.to_ascii_lowercase(), rest)
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    extensions.contains(&split_extension(name).1.as_str())
}

fn is_object(name: &str) -> bool {
    has_extension(name, &["obj", "o"])
}

fn is_source(name: &str) -> bool {
    Language::of_extension(&split_extension(name).1).is_some()
}

impl Rule {
    fn is_implicit(&self) -> bool {
        let is_pattern =
            |name: &String| name.starts_with(['.', '{', '%']) && file_name(name) == name;
        self.targets.iter().any(is_pattern)
    }

    fn makes(&self, name: &str) -> bool {
        (self.targets.iter()).any(|target| target.eq_ignore_ascii_case(name))
    }
}

/// The lines, joined where they were continued, and without comments.
fn lines(text: &str) -> Vec<String> {
    let (mut lines, mut joined) = (Vec::new(), String::new());
    let mut rest = text.lines().peekable();
    while let Some(line) = rest.next() {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        // WMAKE continues with `&`, so there a backslash can be a variable's whole value.
        let is_assignment = |next: &&str| !next.starts_with([' ', '\t']) && next.contains('=');
        let is_value = line.ends_with("=\\") && rest.peek().is_some_and(is_assignment);
        let continued = line.strip_suffix('\\').filter(|_| !is_value);
        let continued = continued.or(line.strip_suffix(" &"));
        joined += continued.unwrap_or(line);
        joined.push(' ');
        if continued.is_none() {
            lines.push(std::mem::take(&mut joined));
        }
    }
    lines.push(joined);
    lines
}

impl Makefile {
    fn parse(text: &str, read: &Reader) -> Self {
        let mut makefile = Self::default();
        let (mut branches, mut includes) = (Vec::new(), 0);
        let mut lines = VecDeque::from(self::lines(text));
        while let Some(mut line) = lines.pop_front() {
            let (directive, rest) = first_word(line.trim_start_matches('!'));
            let branch = |holds| if holds { Branch::Taken } else { Branch::Sought };
            match directive.as_str() {
                "" => {}
                // The shell has an `if` too.
                "if" if !line.starts_with('!') => {}
                _ if let Some(holds) = makefile.test(&directive, rest) => {
                    branches.push(branch(holds))
                }
                "else" | "elif" | "elseif" | "elseifdef" | "elseifndef" => {
                    let (test, rest) = match directive.trim_start_matches("else") {
                        "" => first_word(rest),
                        "elif" => ("if".into(), rest),
                        test => (test.into(), rest),
                    };
                    if let Some(last) = branches.last_mut() {
                        *last = match last {
                            Branch::Sought => branch(makefile.test(&test, rest).unwrap_or(true)),
                            _ => Branch::Past,
                        };
                    }
                }
                "endif" => _ = branches.pop(),
                _ if branches.iter().any(|&it| it != Branch::Taken) => {}
                "include" | "-include" if includes < MAX_INCLUDES && !rest.contains('=') => {
                    includes += 1;
                    let name = makefile.expand(rest);
                    let text = read(name.trim_matches(['"', '<', '>', ' '])).unwrap_or_default();
                    (self::lines(&text).into_iter().rev()).for_each(|it| lines.push_front(it));
                }
                _ if line.starts_with('!') => {}
                _ if line.starts_with([' ', '\t']) && !makefile.rules.is_empty() => {
                    // Borland's `&&|` and Microsoft's `<<` start a file of more arguments.
                    let mark = line.split_once("&&").and_then(|(_, mark)| mark.get(..1));
                    let mark = mark.or(line.contains("<<").then_some("<<"));
                    if let Some(mark) = mark.filter(|&mark| mark != " ").map(str::to_owned) {
                        let later = std::iter::from_fn(|| lines.pop_front());
                        line.extend(later.take_while(|line| !line.starts_with(&mark)));
                    }
                    let rule = makefile.rules.last_mut();
                    rule.into_iter()
                        .for_each(|rule| rule.commands.push(line.clone()));
                }
                _ => makefile.add_line(&line),
            }
        }
        makefile
    }

    /// Whether a directive's condition holds, if it has one.
    fn test(&self, directive: &str, rest: &str) -> Option<bool> {
        let are_equal = || {
            let text = self.expand(rest).replace(['"', '(', ')', ' ', '\t'], "");
            text.split_once(',')
                .is_some_and(|(left, right)| left == right)
        };
        Some(match directive {
            "ifdef" => self.is_defined(rest),
            "ifndef" => !self.is_defined(rest),
            "ifeq" => are_equal(),
            "ifneq" => !are_equal(),
            "if" => self.holds(rest),
            _ => return None,
        })
    }

    fn is_defined(&self, name: &str) -> bool {
        self.variables.contains_key(&name.trim().to_uppercase())
    }

    /// A condition is C's, in which each different word or string stands for a number of its own.
    fn holds(&self, condition: &str) -> bool {
        let mut text = condition
            .replace("DEFINED(", "$d(")
            .replace("defined(", "$d(");
        while let Some((before, rest)) = text.split_once("$d(")
            && let Some((name, after)) = rest.split_once(')')
        {
            text = format!("{before}{}{after}", u8::from(self.is_defined(name)));
        }
        let (text, mut words) = (self.expand(&text), HashMap::new());
        let is_operator = |it: char| "=!<>&|()+-*".contains(it);
        let pieces = text.split_inclusive(is_operator).map(|piece| {
            let (word, operator) = piece.split_at(piece.trim_end_matches(is_operator).len());
            let bare = word.trim().trim_matches('"');
            if word.trim().is_empty() || bare.parse::<i32>().is_ok() {
                return [bare, operator].concat();
            }
            let unused = i32::MAX as usize - words.len();
            format!("{}{operator}", words.entry(bare).or_insert(unused))
        });
        arithmetic_holds(&String::from_iter(pieces)).unwrap_or(false)
    }

    fn add_line(&mut self, line: &str) {
        let is_name = |name: &str| name.chars().all(|it| it.is_alphanumeric() || it == '_');
        if let Some((left, value)) = line.split_once('=')
            && let name = left.trim().trim_end_matches(['+', ':', '?', ' ', '\t'])
            && is_name(name)
        {
            let old = self
                .variables
                .remove(&name.to_uppercase())
                .unwrap_or_default();
            let value = match left.ends_with('+') {
                true => format!("{old} {value}"),
                false => value.replacen(&format!("$({name})"), &old, 1),
            };
            if value.len() <= MAX_LINE_BYTES {
                self.variables
                    .insert(name.to_uppercase(), value.trim().into());
            }
            return;
        }
        let line = self.expand(line);
        let is_drive = |colon: usize| line[colon + 1..].starts_with('\\');
        if let Some((colon, _)) = line.match_indices(':').find(|&(at, _)| !is_drive(at)) {
            let words = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_owned));
            let targets = words(&line[..colon]);
            let stem = targets.first().map_or("", |it| split_extension(it).0);
            self.rules.push(Rule {
                needs: words(&line[colon..].trim_start_matches(':').replace("$*", stem)),
                targets,
                commands: Vec::new(),
            });
        }
    }

    /// Replaces each `$(NAME)` and `$(NAME:old=new)`.
    fn expand(&self, text: &str) -> String {
        let mut text = text.replace("${", "$(").replace('}', ")");
        for _ in 0..MAX_EXPANSIONS {
            let Some(start) = text.rfind("$(").filter(|_| text.len() <= MAX_LINE_BYTES) else {
                break;
            };
            let Some((inside, _)) = text[start + 2..].split_once(')') else {
                break;
            };
            let (name, change) = inside.split_once(':').unwrap_or((inside, ""));
            let value = self.variables.get(&name.to_uppercase());
            let mut value = value.cloned().unwrap_or_default();
            if let Some((old, new)) = change.replace('%', "").split_once('=')
                && !old.is_empty()
                && new.len() <= old.len() + 8
            {
                value = value.replace(old, new);
            }
            text.replace_range(start..start + inside.len() + 3, &value);
        }
        text
    }

    /// The program that a rule links, if it links one.
    fn program(&self, rule: &Rule, read: &Reader) -> Option<Project> {
        let target = rule.targets.first().filter(|_| !rule.is_implicit())?;
        // GNU make links a program that is named after one of its objects without being told how.
        let has_namesake = (rule.needs.iter()).any(|it| program_name(it) == program_name(target));
        let is_program = has_extension(target, &["exe", "com"])
            || has_extension(target, &[""]) && (has_namesake || !rule.commands.is_empty());
        let named = |is_wanted: fn(&str) -> bool, rule: &Rule| {
            Vec::from_iter(rule.needs.iter().filter(|need| is_wanted(need)).cloned())
        };
        // Beside objects, a source is only something that one of them includes.
        let mut parts = named(is_object, rule);
        if parts.is_empty() {
            parts = named(is_source, rule);
        }
        for file in self.linked_files(rule) {
            if (parts.iter()).all(|part| program_name(part) != program_name(&file)) {
                parts.push(file);
            }
        }
        if !is_program || parts.is_empty() {
            return None;
        }
        let libraries = named(|name| has_extension(name, &["lib", "a"]), rule);
        let makes_library = |rule: &&Rule| libraries.iter().any(|name| rule.makes(name));
        let library_rules = self.rules.iter().filter(makes_library);
        let library_parts = Vec::from_iter(library_rules.flat_map(|rule| named(is_object, rule)));
        let mut project = Project {
            name: program_name(if target == "all" { &parts[0] } else { target }),
            ..Project::default()
        };
        // Borland's IDE writes makefiles that put the options in a .CFG file.
        let is_used = |other: &&Rule| {
            let mut names = parts.iter().chain(&library_parts).chain([target]);
            let writes_options = other.targets.iter().any(|it| has_extension(it, &["cfg"]));
            other.is_implicit() || writes_options || names.any(|name| other.makes(name))
        };
        let commands = self
            .rules
            .iter()
            .filter(is_used)
            .flat_map(|it| &it.commands);
        project.add_commands(&Vec::from_iter(commands.map(|it| self.expand(it))), read);
        // A rule that make has built in would use these.
        if project.options.compiler.is_none() {
            project.add_commands(&[self.expand("$(CC) $(CFLAGS)")], read);
        }
        project.parts = parts.iter().map(|part| self.source_of(part)).collect();
        project.library_parts = library_parts.iter().map(|it| self.source_of(it)).collect();
        Some(project)
    }

    /// The sources and objects that a rule gives a compiler or a linker, which it may not list.
    fn linked_files(&self, rule: &Rule) -> Vec<String> {
        let mut files = Vec::new();
        for command in rule.commands.iter().map(|it| self.expand(it)) {
            let mut words = command.split([' ', '\t', '+', ',', ';']);
            let program = words.find(|word| !word.is_empty()).unwrap_or_default();
            if compiler_of(program).is_some() || program_name(program).ends_with("link") {
                let names =
                    words.filter(|it| !it.starts_with(['-', '/']) && !it.contains(['$', '*']));
                files.extend(
                    names
                        .filter(|it| is_source(it) || is_object(it))
                        .map(str::to_owned),
                );
            }
        }
        files
    }

    /// The source that a rule makes an object from, or else the object.
    fn source_of(&self, object: &str) -> String {
        let rules = self.rules.iter().filter(|rule| rule.makes(object));
        let named = rules.flat_map(|rule| [rule.needs.clone(), self.linked_files(rule)].concat());
        let sources = Vec::from_iter(named.filter(|it| is_source(it)));
        let mut sources = sources.iter();
        let is_namesake = |source: &&String| program_name(source) == program_name(object);
        let source = sources.clone().find(is_namesake).or(sources.next());
        source.map_or(object, String::as_str).to_owned()
    }
}

impl Project {
    fn add_commands(&mut self, commands: &[String], read: &Reader) {
        let programs = commands
            .iter()
            .filter_map(|it| it.split_whitespace().next());
        let compiler = programs.filter_map(compiler_of).next();
        (self.options.compiler, self.options.model) = compiler.unzip();
        let usual = (self.options.compiler == Some(Compiler::Borland)).then(|| read("TURBOC.CFG"));
        let usual = usual.flatten().map(|options| format!("bcc {options}"));
        for command in usual.iter().chain(commands) {
            let with_file = |word: &str| {
                word.strip_prefix(['@', '+'])
                    .and_then(read)
                    .unwrap_or(word.into())
            };
            let command = Vec::from_iter(command.split_whitespace().map(with_file)).join(" ");
            let mut words = command.split_whitespace();
            let program = words.next().unwrap_or_default();
            let name = program_name(program);
            let compiles = compiler_of(program).is_some() || name == "copy";
            while let Some(word) = words.next() {
                let option = match word.strip_prefix(['-', '/']) {
                    Some("link") => break,
                    Some(letter @ ("D" | "I")) => [letter, words.next().unwrap_or("")].concat(),
                    Some(option) => option.to_owned(),
                    None => continue,
                };
                match (name.as_str(), compiler) {
                    ("tasm" | "tasmx" | "masm" | "ml" | "wasm", _) => {
                        self.add_assembler_option(&option);
                    }
                    (_, Some((compiler, _))) if compiles => {
                        self.add_compiler_option(compiler, &option)
                    }
                    _ => {}
                }
            }
        }
    }
}
