//! A whole function: its frame, what it saves, and its way out.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};

use super::body::{Body, EXIT_LABEL, Slots, label};
use super::code::Code;
use super::debug::DebugTypes;
use super::frame::{
    FRAME_SLOT, Frame, Home, Variable, interrupt_registers, is_native_parameter, return_bytes,
    target,
};
use super::memory::Memory;
use super::names::Names;
use super::native::float_name;
use super::place::view;
use super::symbols::Symbols;
use crate::assembly::{Address, Linker, Name, Target};
use crate::diagnostic::{Position, Result};
use crate::dialect::Dialect;
use crate::link::{EXPOSED_BYTES, INLINE_OFFSET, Image, InlineAssembly, ItemId, Origin, linear};
use crate::tree::{
    Callee, ExprKind, Function, LabelId, PlaceKind, Register, StatementKind, SymbolId,
};
use crate::types::{Convention, Kind, Reach, Scalar, Signature};
use crate::walk::{Node, walk};

/// The largest frame of a 16-bit function, and of a flat one.
const MAX_FRAME_BYTES: [i64; 2] = [0xFFF0, 16 << 20];

/// What stands in for a function's machine code: `int 3`, which no patch would write.
const UNPATCHED: u8 = 0xCC;

pub struct Translated {
    pub prototype: String,
    pub code: Code,
}

/// What assembly asks of the program, from inside a function or from a file of its own.
pub struct AssemblyLinker<'a> {
    pub symbols: &'a Symbols<'a>,
    pub function: Option<(usize, &'a Function, &'a Frame<'a>)>,
    /// A name that it asked for and that nothing defines.
    pub missing: RefCell<Option<String>>,
}

impl Linker for AssemblyLinker<'_> {
    fn data_group(&self) -> u16 {
        self.symbols.program.map.data_segment
    }

    fn named(&self, c_name: &str) -> Option<Target> {
        let id = self.symbols.program.assembly_bindings.get(c_name)?;
        Some(self.symbols.target(*id))
    }

    fn global(&self, symbol: usize) -> Target {
        let unit = self.function.map_or(0, |(unit, ..)| unit);
        match self.symbols.program.bindings.get(&(unit, SymbolId(symbol))) {
            Some(&id) => self.symbols.target(id),
            None => {
                let symbol = self
                    .symbols
                    .units
                    .get(unit)
                    .and_then(|it| it.symbols.get(symbol));
                self.missing
                    .replace(symbol.map(|symbol| symbol.name.clone()));
                Target {
                    address: Address {
                        segment: 0,
                        offset: 0,
                    },
                    native: None,
                }
            }
        }
    }

    fn local(&self, local: usize) -> i32 {
        self.function
            .map_or(0, |(.., frame)| frame.variables[local].offset as i32)
    }

    fn label(&self, name: &str) -> String {
        let labels = self
            .function
            .map_or(&[][..], |(_, function, _)| &function.labels);
        let index = labels.iter().position(|label| label == name);
        index.map_or_else(
            || format!("dos_label_{name}"),
            |index| label(LabelId(index)),
        )
    }
}

pub fn translate(
    symbols: &Symbols,
    types: &mut DebugTypes,
    image: &mut Image,
    id: ItemId,
    (origin, function, inline): (Origin, &Function, Option<&InlineAssembly>),
) -> Result<Translated> {
    let (dialect, at) = (symbols.program.dialect, origin.symbol.position);
    let signature = origin
        .symbol
        .ty
        .signature()
        .ok_or_else(|| at.error("this is no function"))?;
    let frame = Frame::new(
        function,
        signature,
        dialect,
        called_names(symbols, origin.unit, function),
    );
    if frame.size > MAX_FRAME_BYTES[usize::from(dialect.is_flat())] {
        let name = &origin.symbol.name;
        let cure = if dialect.is_flat() {
            "make them static"
        } else {
            "build with --model flat"
        };
        return Err(at.error(format!(
            "the variables of `{name}` do not fit on a stack; {cure}"
        )));
    }
    let slots = Slots {
        integers: frame.slots,
        reals: 0,
    };
    let mut body = Body {
        symbols,
        types,
        dialect,
        unit: origin.unit,
        address: symbols.program.items[id].address,
        frame: &frame,
        is_main: id == symbols.program.main,
        assembly: Vec::new(),
        code: Code::default(),
        at,
        cycles: 0,
        slots,
        most_slots: slots,
        loaded: Vec::new(),
        placed_labels: HashSet::new(),
        landings: 0,
    };
    let mut saved = saved_registers(function);
    let mut declarations = String::new();
    if let Some(inline) = inline {
        let linker = AssemblyLinker {
            symbols,
            function: Some((origin.unit, function, &frame)),
            missing: RefCell::default(),
        };
        let address = Address {
            offset: body.address.offset + INLINE_OFFSET,
            ..body.address
        };
        let translated = inline.code.translate(address, &linker);
        if let Some(name) = linker.missing.take() {
            return Err(at.error(format!(
                "this function's assembly uses `{name}`, which nothing defines"
            )));
        }
        let translated = translated?;
        image.add(address, translated.image);
        declarations = translated.declarations;
        body.assembly = inline
            .blocks
            .iter()
            .copied()
            .zip(translated.statements)
            .collect();
        saved.extend(inline.code.saved_registers());
    } else if symbols.program.items[id].is_exposed {
        image.add(body.address, vec![UNPATCHED; EXPOSED_BYTES as usize]);
        let address = linear(body.address);
        body.emit(format!(
            "dos_check_code({address:#x}, {EXPOSED_BYTES}, {UNPATCHED}, DOS_HERE);"
        ));
    }
    if signature.convention == Convention::Interrupt {
        saved.clear();
    }
    body.whole(
        &symbols.names[id],
        function,
        signature,
        &saved,
        declarations,
    )
}

/// The names that a function's locals must not hide.
fn called_names(symbols: &Symbols, unit: usize, function: &Function) -> Names<'static> {
    let mut names = Names::default();
    let mut add = |symbol| {
        let id = symbols.program.bindings.get(&(unit, symbol));
        id.into_iter()
            .for_each(|&id| names.reserve(&symbols.names[id]));
    };
    walk(&function.body, &mut |node| match node {
        Node::Expr(expr)
            if let ExprKind::Call(call) = &expr.kind
                && let Callee::Direct(symbol) = call.callee =>
        {
            add(symbol)
        }
        Node::Statement(statement) if let StatementKind::Assembly(block) = &statement.kind => {
            for name in block.names.values() {
                if let Name::Function { global, .. } = name {
                    add(SymbolId(*global));
                }
            }
        }
        _ => {}
    });
    names
}

/// Those that the compiler saved because of the function's keywords and pseudo-registers.
fn saved_registers(function: &Function) -> BTreeSet<&str> {
    let mut saved = BTreeSet::from_iter(function.loads_ds.then_some("ds"));
    if function.saves_registers {
        saved.extend(["bx", "cx", "si", "di", "ds", "es"]);
    }
    walk(&function.body, &mut |node| {
        if let Node::Place(place, owner) = node
            && !matches!(owner.kind, ExprKind::Load(_))
            && let PlaceKind::Register(Register::Word(number @ 6..) | Register::Long(number @ 6..)) =
                place.kind
        {
            saved.insert(if number == 6 { "si" } else { "di" });
        }
    });
    saved
}

/// As much of a register as the dialect pushes.
fn register(name: &str, dialect: Dialect) -> String {
    match name {
        "ds" | "es" | "fs" | "gs" => format!("dos.{name}"),
        _ => format!(
            "dos.{}.{}",
            name.trim_end_matches('x'),
            if dialect.is_flat() { 'e' } else { 'x' }
        ),
    }
}

impl Body<'_> {
    fn declaration(&mut self, variable: &Variable) -> String {
        let (ty, name) = (&variable.local.ty, &variable.name);
        match (variable.home, &ty.kind, ty.scalar()) {
            (Home::Slot(_), ..) if let Some((to, _)) = target(ty) => {
                self.types.declare_view(to, name)
            }
            (Home::Stack, Kind::Array(element, _), _) => self.types.declare_view(element, name),
            (Home::Stack, ..) => self.types.declare_view(ty, name),
            (.., Some(Scalar::Float(float))) => format!("{} {name}", float_name(float)),
            _ => self.types.declare(ty, name),
        }
    }

    pub fn declare(&mut self, variable: &Variable) {
        if !variable.name.is_empty() {
            let declaration = self.declaration(variable);
            self.emit(match variable.home {
                Home::Stack => {
                    format!("{declaration} = (void *)(dos_frame + {});", variable.offset)
                }
                _ => format!("{declaration} = 0;"),
            });
        }
    }

    fn whole(
        mut self,
        name: &str,
        function: &Function,
        signature: &Signature,
        saved: &BTreeSet<&str>,
        declarations: String,
    ) -> Result<Translated> {
        let (at, frame) = (self.at, self.frame);
        let parameters = frame
            .variables
            .iter()
            .filter(|it| is_native_parameter(it.local, signature));
        let mut parameters = Vec::from_iter(parameters.map(|it| self.declaration(it)));
        if parameters.is_empty() {
            parameters.push("void".into());
        }
        let prototype = format!("static void {name}({})", parameters.join(", "));
        let saved = Vec::from_iter(saved.iter().map(|name| {
            let (slot, _) = self.slot(&crate::types::Type::integer(4, false));
            (register(name, self.dialect), slot)
        }));
        self.enter(function, signature, &saved);
        self.statements(&function.body)?;
        self.leave(function, signature, &saved);
        let mut code = Code::default();
        let Slots { integers, reals } = self.most_slots;
        code.add(at, format!("{prototype} {{ dos_i64 dos_t[{integers}];"));
        if reals > 0 {
            code.add(at, format!("dos_real dos_r[{reals}];"));
        }
        for landing in 1..=self.landings {
            code.add(at, format!("DOS_LANDING(dos_landing{landing});"));
        }
        if !declarations.is_empty() {
            code.add(at, declarations.replace('\n', " "));
        }
        code.append(self.code);
        Ok(Translated { prototype, code })
    }

    fn enter(&mut self, function: &Function, signature: &Signature, saved: &[(String, String)]) {
        let frame = self.frame;
        let has_stack =
            |it: &Variable| it.home == Home::Stack && it.local.argument_offset.is_none();
        let clears = u8::from(frame.variables.iter().any(has_stack));
        if signature.convention == Convention::Interrupt {
            // The last is pushed where a frame has its BP, so that it starts the parameters.
            let registers = interrupt_registers(self.dialect);
            for name in &registers[..registers.len() - 1] {
                self.emit(format!("dos_push_word({});", register(name, self.dialect)));
            }
            let last = register(registers[registers.len() - 1], self.dialect);
            self.emit(format!("DOS_BP = {last};"));
            self.spend(2 * registers.len() as u32);
        }
        self.emit(format!(
            "{FRAME_SLOT} = dos_enter({}, {clears}, DOS_HERE);",
            frame.size
        ));
        let reach = if self.dialect.is_flat() {
            Reach::Flat
        } else {
            Reach::Far
        };
        let needs_frame = |it: &Variable| {
            it.home == Home::Stack || it.home != Home::Native && it.local.argument_offset.is_some()
        };
        if frame.variables.iter().any(needs_frame) {
            self.emit(format!("dos_u8 *dos_frame = {};", view(FRAME_SLOT, reach)));
        }
        for (register, slot) in saved {
            self.emit(format!("{slot} = {register};"));
        }
        if function.loads_ds && !self.dialect.is_flat() {
            self.emit(format!(
                "dos.ds = {:#x};",
                self.symbols.program.map.data_segment
            ));
        }
        for variable in &frame.variables {
            let is_parameter = is_native_parameter(variable.local, signature);
            if let Home::Slot(index) = variable.home {
                let first = match is_parameter {
                    true => {
                        Memory::Ram("dos_frame", variable.offset)
                            .load(&variable.local.ty, None)
                            .text
                    }
                    false => "0".into(),
                };
                self.emit(format!("dos_t[{index}] = {first};"));
            }
            if !is_parameter && !variable.is_in_block {
                self.declare(variable);
            }
        }
    }

    fn leave(&mut self, function: &Function, signature: &Signature, saved: &[(String, String)]) {
        self.at = if function.end == Position::default() {
            self.at
        } else {
            function.end
        };
        self.give_no_result();
        self.charge();
        self.emit(format!("{EXIT_LABEL}:;"));
        for (register, slot) in saved {
            self.emit(format!("{register} = {slot};"));
        }
        if signature.convention == Convention::Interrupt {
            self.emit(format!("DOS_SP = {FRAME_SLOT};"));
            for &name in interrupt_registers(self.dialect).iter().rev() {
                self.emit(match name {
                    "sp" => "dos_pop_word();".into(),
                    _ => format!("{} = dos_pop_word();", register(name, self.dialect)),
                });
            }
            self.emit("dos_pop_word(); dos_pop_word(); dos.flags = dos_pop_word(); }");
            return;
        }
        let arguments = if signature.convention == Convention::Pascal {
            function.argument_bytes
        } else {
            0
        };
        let bytes = return_bytes(signature.reach).saturating_add(arguments);
        self.emit(format!("dos_leave({FRAME_SLOT}, {bytes}); }}"));
    }
}
