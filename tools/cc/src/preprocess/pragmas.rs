//! The pragmas that change what a program means. The rest only tuned its compiler.

use super::{Preprocessor, spell};
use crate::diagnostic::{Position, Result};
use crate::token::{Kind, Pragma, Token};

impl Preprocessor<'_> {
    pub(super) fn pragma(&mut self, at: Position, rest: &[Token]) -> Result<()> {
        match rest.first().map(|token| token.text) {
            Some("once") => self
                .read_once
                .extend(self.open.last().map(|file| file.name)),
            Some("pack") => {
                let arguments = self.expand_line(&rest[1..])?;
                self.pack(&arguments)?;
            }
            Some("option") => {
                for option in spell(&rest[1..]).split(' ') {
                    self.borland_option(at, option)?;
                }
            }
            Some("aux" | "startup" | "exit") => {
                let tokens = [&rest[..1], &self.expand_line(&rest[1..])?].concat();
                self.output.pragmas.push(Pragma { tokens });
            }
            _ => {}
        }
        Ok(())
    }

    fn pack(&mut self, arguments: &[Token]) -> Result<()> {
        let mut arguments = arguments.iter().filter(|it| it.kind != Kind::Punctuator);
        if arguments.clone().next().is_none() {
            self.packing = self.dialect.packing;
        }
        arguments.try_for_each(|argument| {
            match (argument.text.trim_start_matches('_'), argument.text.parse()) {
                ("push", _) => self.pushed_packings.push(self.packing),
                ("pop", _) => {
                    self.packing = self.pushed_packings.pop().unwrap_or(self.dialect.packing);
                }
                (_, Ok(0)) => self.packing = self.dialect.packing,
                (_, Ok(bytes @ (1 | 2 | 4 | 8 | 16))) => self.packing = bytes,
                _ if argument.kind == Kind::Word => {}
                _ => return Err(argument.at.error("#pragma pack takes 1, 2, 4, 8 or 16")),
            }
            Ok(())
        })
    }

    fn borland_option(&mut self, at: Position, option: &str) -> Result<()> {
        match option {
            "-a." => self.packing = self.dialect.packing,
            "-a-" | "-a1" => self.packing = 1,
            "-a" | "-a2" => self.packing = 2,
            "-a4" => self.packing = 4,
            "-K" => self.dialect.has_signed_char = false,
            "-K-" => self.dialect.has_signed_char = true,
            "-p" => {
                return Err(at.error("option -p is not supported; declare the functions `pascal`"));
            }
            "-b-" => return Err(at.error("option -b- is supported only in a project or makefile")),
            _ => {}
        }
        Ok(())
    }
}
