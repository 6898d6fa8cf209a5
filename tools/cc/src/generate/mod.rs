//! Writes a linked program as one file of C.
//!
//! The program's data is in the PC's memory, and every call goes through the DOS stack. What a
//! debugger needs is added beside that: `#line`, the variables' own names, and their types.

mod body;
mod call;
mod code;
mod cycles;
mod debug;
mod expression;
mod frame;
mod function;
mod memory;
mod names;
mod native;
mod place;
mod symbols;
mod value;

use std::cell::RefCell;

use crate::assembly::{self, Address};
use crate::diagnostic::Result;
use crate::link::{Image, ItemId, Program, What, linear, usual_code_reach};
use crate::tree::Unit;
use crate::types::Convention;
use call::push_return;
use code::{Code, literal};
use debug::DebugTypes;
use frame::return_bytes;
use function::AssemblyLinker;
use symbols::Symbols;

/// The bytes of data on one line.
const DATA_LINE_BYTES: usize = 48;

/// A translated program. The whole file is the headers and then the rest.
pub struct Generated {
    /// They can be compiled by themselves too, for copies of their functions.
    pub headers: String,
    rest: String,
}

impl Generated {
    pub const FIRST_LINE: &str =
        "/* Translated by modex cc. Build with -fwrapv -fno-strict-aliasing -ffreestanding. */\n";

    pub fn whole(&self) -> String {
        [Self::FIRST_LINE, &self.headers, &self.rest].concat()
    }
}

struct File<'a> {
    symbols: &'a Symbols<'a>,
    types: DebugTypes,
    image: Image,
    declarations: Vec<String>,
    /// Functions that are in no source, and the descriptor's tables.
    support: Vec<String>,
    code: Code,
    entries: Vec<(Address, String)>,
}

pub fn generate(program: &Program, units: &[Unit]) -> Result<Generated> {
    let has_inline = |item: &crate::link::Item| matches!(item.what, What::Function(.., Some(_)));
    let has_assembly = !program.assembly.pieces.is_empty() || program.items.iter().any(has_inline);
    let headers = [
        if program.dialect.is_flat() {
            "#define DOS_FLAT\n"
        } else {
            ""
        },
        program.library.header,
        include_str!("helpers.h"),
        if has_assembly { assembly::HELPERS } else { "" },
    ]
    .join("\n");
    let symbols = Symbols::new(program, units, &headers);
    let mut file = File {
        symbols: &symbols,
        types: DebugTypes::default(),
        image: Image::of(program),
        declarations: Vec::new(),
        support: Vec::new(),
        code: Code::default(),
        entries: Vec::new(),
    };
    let mut ids = Vec::from_iter(0..program.items.len());
    ids.sort_by_key(|&id| linear(program.items[id].address));
    ids.into_iter().try_for_each(|id| file.add_item(id))?;
    file.add_assembly()?;
    Ok(Generated {
        rest: file.finish(),
        headers,
    })
}

impl File<'_> {
    fn add_item(&mut self, id: ItemId) -> Result<()> {
        let symbols = self.symbols;
        let item = &symbols.program.items[id];
        let (name, entry) = (&symbols.names[id], &symbols.entries[id]);
        let is_entered = item.is_pointed_to || id == symbols.program.main;
        let entry_body = match &item.what {
            What::Function(origin, body, inline) => {
                let parts = (*origin, *body, inline.as_ref());
                let function =
                    function::translate(symbols, &mut self.types, &mut self.image, id, parts)?;
                self.declarations.push(function.prototype + ";");
                self.code.append(function.code);
                (entry != name).then(|| symbols.call(id, usual_code_reach(symbols.program.dialect)))
            }
            // The position stays that of the call through the pointer.
            What::Routine(routine, reach) => Some(match symbols.routine_number(routine) {
                Some(number) => format!("dos_host.library({number}, {});", return_bytes(*reach)),
                None => format!("dos_host.stop(\"{routine} cannot be called through a pointer\");"),
            }),
            // No code uses the name: it is for a debugger, which finds the type here and the address by it.
            What::Data(origin, _) if !name.is_empty() => {
                let (declaration, address) = (
                    self.types.declare(&origin.symbol.ty, name),
                    linear(item.address),
                );
                let size = item.size();
                self.declarations.push(format!(
                    "extern {declaration}; DOS_NAME({name}, {address:#x}, {size});"
                ));
                return Ok(());
            }
            What::Native(name) => {
                let own = native::native_name(name);
                self.declarations
                    .push(format!("extern void {own}() __asm__(\"{name}\");"));
                return Ok(());
            }
            What::Data(..) | What::Variable(_) | What::Assembly(_) => return Ok(()),
        };
        if !is_entered {
            return Ok(());
        }
        self.entries.push((item.address, entry.clone()));
        if let Some(body) = entry_body {
            let prototype = format!("static void {entry}(void)");
            let definition = format!("{prototype} {{ {body} }}");
            self.declarations.push(prototype + ";");
            match item.origin() {
                // A debugger that steps through it is already at the function.
                Some(origin) => self.code.add(origin.symbol.position, definition),
                None => self.support.push(definition),
            }
        }
        Ok(())
    }

    fn add_assembly(&mut self) -> Result<()> {
        let program = self.symbols.program;
        let used = Vec::from_iter(program.items.iter().filter_map(|item| match &item.what {
            What::Assembly(export) => Some(export.clone()),
            _ => None,
        }));
        let linker = AssemblyLinker {
            symbols: self.symbols,
            function: None,
            missing: RefCell::default(),
        };
        let translation = program
            .assembly
            .translate(&program.map.pieces, &used, &linker)?;
        for (&address, bytes) in program.map.pieces.iter().zip(translation.images) {
            self.image.add(address, bytes);
        }
        self.declarations.push(translation.declarations);
        self.code.add_lines(translation.definitions);
        self.entries.extend(translation.entries);
        Ok(())
    }

    /// Defines a function that calls each of these, and gives its name.
    fn add_hooks<'n>(&mut self, name: &'n str, hooks: &[ItemId]) -> &'n str {
        let program = self.symbols.program;
        let usual = usual_code_reach(program.dialect);
        let calls = String::from_iter(hooks.iter().map(|&id| {
            let item = &program.items[id];
            let signature = item
                .origin()
                .and_then(|origin| origin.symbol.ty.signature());
            let reach = signature.map_or(usual, |signature| signature.reach);
            let push = push_return(item.address, Convention::Cdecl, reach, program.dialect);
            format!("    {push} {}\n", self.symbols.call(id, reach))
        }));
        let bytes = return_bytes(usual);
        self.support.push(format!(
            "static void {name}(void) {{\n{calls}    DOS_SP += {bytes};\n}}"
        ));
        name
    }

    fn add_table(&mut self, declaration: &str, rows: impl Iterator<Item = String>) {
        let rows = String::from_iter(rows.map(|row| format!("    {row},\n")));
        self.support.push(format!(
            "static const {declaration}[] = {{\n{rows}    {{0}}\n}};"
        ));
    }

    fn finish(mut self) -> String {
        let (symbols, program) = (self.symbols, self.symbols.program);
        let before_main = self.add_hooks("dos_before_main", &program.startup);
        let after_main = self.add_hooks("dos_after_main", &program.exit);
        let runs = std::mem::take(&mut self.image).runs();
        self.add_table(
            "struct dos_data dos_image",
            runs.into_iter().map(|(address, bytes)| {
                let lines = Vec::from_iter(bytes.chunks(DATA_LINE_BYTES).map(literal));
                format!(
                    "{{{}, {address:#x}, {}}}",
                    lines.join("\n     "),
                    bytes.len()
                )
            }),
        );
        let mut entries = std::mem::take(&mut self.entries);
        entries.sort_by_key(|(address, _)| linear(*address));
        let entries = entries
            .iter()
            .map(|(address, name)| format!("{{{name}, {:#x}}}", linear(*address)));
        self.add_table("struct dos_entry dos_entries", entries);
        let routines = symbols.routines.iter().map(|name| literal(name.as_bytes()));
        self.add_table("char *const dos_routines", routines);
        let variables = program
            .variables
            .iter()
            .map(|&(name, id)| format!("{{\"{name}\", {:#x}}}", linear(program.items[id].address)));
        self.add_table("struct dos_variable dos_variables", variables);
        let (dialect, map) = (program.dialect, &program.map);
        let compiler = format!("{:?}", dialect.compiler).to_uppercase();
        let model = if dialect.is_flat() {
            "FLAT_MODEL".into()
        } else {
            dialect.model.name().to_uppercase()
        };
        self.support.push(format!(
            "DOS_PROGRAM(.compiler = DOS_{compiler}, .model = DOS_{model}, .code_segment = {:#x}, .data_segment = {:#x},
    .end = {:#x}, .flat_end = {:#x}, .data = dos_image, .entries = dos_entries, .routines = dos_routines,
    .variables = dos_variables, .main = {}, .before_main = {before_main}, .after_main = {after_main});",
            map.code_segment, map.data_segment, map.end, map.flat_end, symbols.entries[program.main]
        ));
        let mut text = [
            self.types.definitions,
            self.declarations.join("\n"),
            self.support.join("\n"),
        ]
        .join("\n");
        self.code.write_to(&mut text);
        text
    }
}
