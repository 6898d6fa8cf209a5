//! The directives that start a line.

use super::procedures::Language;
use super::text::{self, first_word};
use super::{Assembler, Outcome};
use crate::assembly::RUN_THE_EXECUTABLE;

/// Those that shape a listing or a warning, or allow what is allowed anyway. A dot may lead.
const IGNORED: &str = "title subttl subtitle page name echo display list nolist xlist listall listif nolistif \
    listmacro nolistmacro listmacroall lall sall xall cref nocref xcref lfcond sfcond tfcond warn nowarn multerrs \
    nomulterrs jumps nojumps locals nolocals smart nosmart masm51 nomasm51 quirks version dosseg alpha seq emul \
    noemul includelib 8087 287 387 487 587 no87 p8087 p287 p387 p487 p587 pno87 largestack smallstack \
    pushcontext popcontext pushstate popstate";

const LISTING_CONTROLS: &str = "out title subttl pagesize newpage list nolist incl noincl macs nomacs conds noconds \
    syms nosyms ctls noctls cref nocref crefall crefref crefuref trunc notrunc bin depth linum pcnt text tabsize \
    pushlctl poplctl";

impl Assembler<'_> {
    pub fn is_ignored(&self, word: &str) -> bool {
        let (known, bare) = match word.strip_prefix('%') {
            Some(bare) => (LISTING_CONTROLS, bare),
            None => (IGNORED, word.trim_start_matches('.')),
        };
        known
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(bare))
            && self.symbols.defined(word).is_none()
    }

    /// Obeys `word`, which is in lower case, if it is a directive.
    pub fn directive(&mut self, word: &str, operands: &str) -> Outcome<bool> {
        match word {
            "ideal" | "masm" => self.is_ideal = word == "ideal",
            "end" => self.has_ended = true,
            ".radix" | "radix" => {
                let radix = operands
                    .parse()
                    .ok()
                    .filter(|radix| (2..=16).contains(radix));
                self.radix = radix.ok_or("a radix is from 2 to 16")?;
            }
            "option" => text::list(operands)
                .into_iter()
                .for_each(|option| self.option(option)),
            ".model" | "model" => self.declare_model(operands)?,
            "assume" => self.assume(operands)?,
            "org" => self.origin(operands)?,
            "even" | "evendata" => self.align(2)?,
            "align" => self.align(if operands.is_empty() {
                self.word_size().into()
            } else {
                self.constant(operands)?
            })?,
            "public" | "publicdll" => self.declare_public(operands),
            "extrn" | "extern" => self.declare_externals(operands, false)?,
            "global" | "externdef" => self.declare_externals(operands, true)?,
            "comm" => self.declare_communals(operands)?,
            "arg" => self.arguments(operands)?,
            "local" => self.locals(operands)?,
            "uses" => self.uses(operands)?,
            "invoke" => self.invoke(operands)?,
            "_emit" | "__emit" => self.generate(&format!("db {operands}"))?,
            ".startup" | "startupcode" => {
                return Err(format!(
                    "a program that starts in assembly cannot be built; {RUN_THE_EXECUTABLE}"
                ));
            }
            ".exit" | "exitcode" => {
                if !operands.is_empty() {
                    self.generate(&format!("mov al, {operands}"))?;
                }
                self.generate("mov ah, 4Ch")?;
                self.generate("int 21h")?;
            }
            _ => {
                return Ok(self.choose_processor(word)
                    || self.simplified_segment(word, operands)?
                    || self.control(word, operands)?);
            }
        }
        Ok(true)
    }

    fn choose_processor(&mut self, word: &str) -> bool {
        let name = word
            .strip_prefix(['.', 'p'])
            .unwrap_or_default()
            .trim_end_matches(['p', 'n', 'c']);
        let processor = ["8086", "186", "286", "386", "486", "586"]
            .iter()
            .position(|&known| known == name);
        self.processor = processor.map_or(self.processor, |processor| processor as u8);
        processor.is_some()
    }

    /// The other options only make errors of what is accepted here.
    fn option(&mut self, option: &str) {
        let (name, setting) = option.split_once(':').unwrap_or((option, ""));
        let is_none = setting.trim().eq_ignore_ascii_case("none");
        match name.trim().to_ascii_lowercase().as_str() {
            "prologue" => self.omits_prologue = is_none,
            "epilogue" => self.omits_epilogue = is_none,
            "language" => self.language = Language::named(first_word(setting).0),
            _ => {}
        }
    }

    pub fn include(&mut self, operands: &str) -> Outcome {
        let name = operands.trim_matches(['"', '\'', '<', '>']);
        let key = (self.at.file, name.to_owned());
        let lines = match self.lasting.included.get(&key) {
            Some(lines) => lines.clone(),
            None => {
                let files = self.files.ok_or("inline assembly cannot include a file")?;
                let read = |name: &str| {
                    files
                        .include(name, key.0)
                        .map_err(|error| format!("cannot read {name}: {error}"))
                };
                let file = read(name)?
                    .map_or_else(|| read(&format!("{name}.asm")), |file| Ok(Some(file)))?;
                let file = file.ok_or_else(|| format!("cannot find {name}"))?;
                self.lasting
                    .included
                    .entry(key)
                    .or_insert(text::lines(&file).into())
                    .clone()
            }
        };
        self.nested(|assembler| Ok(assembler.run(&lines))).map(drop)
    }
}
