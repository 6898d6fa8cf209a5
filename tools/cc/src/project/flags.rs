//! The command lines of DOS's compilers and assemblers.

use super::{Project, file_name, split_extension};
use crate::dialect::{Compiler, Model};

/// The compiler that a command runs, and its model when no option names one.
pub fn compiler_of(command: &str) -> Option<(Compiler, Model)> {
    Some(match program_name(command).as_str() {
        "bcc" | "bccx" | "tcc" => (Compiler::Borland, Model::Small),
        "cl" | "qcl" => (Compiler::Microsoft, Model::Small),
        "wcl" | "wcc" | "wpp" => (Compiler::Watcom, Model::Small),
        "wcl386" | "wcc386" | "wpp386" => (Compiler::Watcom, Model::Flat),
        "gcc" | "gxx" | "gpp" => (Compiler::Djgpp, Model::Flat),
        name if name.ends_with("djgpp-gcc") || name.ends_with("djgpp-g++") => {
            (Compiler::Djgpp, Model::Flat)
        }
        _ => return None,
    })
}

pub fn program_name(command: &str) -> String {
    let name = file_name(command.trim_start_matches(['@', '-', '*', '!']));
    split_extension(name).0.to_ascii_lowercase()
}

impl Project {
    /// Takes in a compiler's option, without its `-` or `/`.
    pub fn add_compiler_option(&mut self, compiler: Compiler, option: &str) {
        use Compiler::{Borland, Djgpp, Microsoft, Watcom};
        let Some((letter, rest)) = option.split_at_checked(1) else {
            return;
        };
        let options = &mut self.options;
        let list = rest.trim_start_matches('=').split(';').map(str::to_owned);
        let list = list.filter(|entry| !entry.is_empty());
        let lower_case = rest.to_ascii_lowercase();
        let model = Model::NAMES
            .into_iter()
            .find(|(name, _)| lower_case.starts_with(&name[..1]));
        match (compiler, letter, rest) {
            (_, "D", _) => options.definitions.defined.extend(list),
            (Watcom, "d", _) if !rest.starts_with(|it: char| !it.is_alphabetic() && it != '_') => {
                options.definitions.defined.extend(list);
            }
            (_, "U", _) => options.definitions.undefined.extend(list),
            (_, "I", _) | (Watcom, "i", _) => self.include_folders.extend(list),
            (Borland | Watcom, "m", _) | (Microsoft, "A", _)
                if options.model != Some(Model::Flat) =>
            {
                options.model = model.map(|(_, model)| model).or(options.model);
            }
            (Borland, "K", "") | (Microsoft, "J", "") | (Djgpp, "f", "unsigned-char") => {
                options.has_signed_char = Some(false);
            }
            (Borland, "a", "-" | "1") => options.packing = Some(1),
            (Watcom, "j", "") | (Borland, "K", "-") => options.has_signed_char = Some(true),
            (Borland, "a", "" | "2") => options.packing = Some(2),
            (Microsoft, "Z", "p") | (Djgpp, "f", "pack-struct") => options.packing = Some(1),
            (Microsoft, "Z", _) | (Watcom, "z", _) if matches!(rest, "p1" | "p2" | "p4" | "p8") => {
                options.packing = rest[1..].parse().ok();
            }
            (Borland, "P", "") => options.is_all_cpp = true,
            (Borland, "b", "-") => options.has_byte_enums = true,
            (Borland, "p", "") | (Microsoft, "G", "c") => {
                options.unsupported.push(format!("-{option}"));
            }
            _ => {}
        }
    }

    /// Takes in an assembler's option, without its `-` or `/`.
    pub(super) fn add_assembler_option(&mut self, option: &str) {
        match option.split_at_checked(1) {
            Some(("d" | "D", name)) if !name.is_empty() => {
                self.options.assembly_defined.push(name.into());
            }
            Some(("i" | "I", folder)) => self.include_folders.push(folder.into()),
            _ => {}
        }
    }
}
