//! Calls: arguments and a return address on the DOS stack, and results in the registers.

use super::body::Body;
use super::cycles;
use super::expression::reach_of;
use super::frame::return_bytes;
use super::memory::Memory;
use super::value::{Nature, Value, integer_of, unsigned};
use crate::assembly::Address;
use crate::diagnostic::Result;
use crate::dialect::Dialect;
use crate::link::{What, pointer};
use crate::tree::{Argument, Call, Callee, Expr};
use crate::types::{Convention, Reach, Type};

/// The statement that pushes what a call from the function at `from` does.
pub fn push_return(
    from: Address,
    convention: Convention,
    reach: Reach,
    dialect: Dialect,
) -> String {
    // One past a function's own address, so that it is inside the function and starts nothing.
    let address = |reach| pointer(from, 1, reach);
    match (convention, reach) {
        (Convention::Interrupt, _) if dialect.is_flat() => {
            format!(
                "dos_push32(dos.flags); dos_push32(0); dos_push32({:#x});",
                address(Reach::Flat)
            )
        }
        (Convention::Interrupt, _) => format!(
            "dos_push16(dos.flags); dos_push32({:#x});",
            address(Reach::Far)
        ),
        _ => format!(
            "dos_push{}({:#x});",
            8 * return_bytes(reach),
            address(reach)
        ),
    }
}

impl Body<'_> {
    pub fn call(&mut self, call: &Call, expr: &Expr) -> Result<Value> {
        let item = match call.callee {
            Callee::Direct(symbol) => Some(self.symbols.id(self.unit, symbol)),
            Callee::Indirect(_) => None,
        };
        let what = item.map(|id| &self.symbols.program.items[id].what);
        match what {
            Some(What::Native(name)) => return self.call_native(name, call, expr),
            Some(What::Routine("alloca" | "_alloca", _)) => return self.allocate(call, expr),
            Some(What::Routine(name, _)) if call.convention != Convention::Cdecl => {
                let message = format!("the library's `{name}` is an ordinary C function");
                return Err(expr
                    .position
                    .error(message + "; include its header instead of declaring it"));
            }
            Some(What::Assembly(export))
                if !self.dialect.is_flat() && export.is_far == Some(call.reach == Reach::Near) =>
            {
                let (theirs, ours) = if call.reach == Reach::Near {
                    ("far", "near")
                } else {
                    ("near", "far")
                };
                let message = format!(
                    "this is a {ours} call of the {theirs} procedure at {}",
                    export.at
                );
                return Err(expr
                    .position
                    .error(message + "; name the program's model with --model"));
            }
            _ => {}
        }
        let mut bytes = 0u32;
        for argument in &call.arguments {
            let slots = self.slots;
            bytes = bytes.saturating_add(self.push(argument)?);
            self.slots = slots;
        }
        let (mut convention, mut reach) = (call.convention, call.reach);
        // A program that was written for another model may not say `near` or `far` everywhere.
        if let Some(What::Function(origin, ..)) = what
            && let Some(signature) = origin.symbol.ty.signature()
        {
            reach = signature.reach;
            if signature.convention == Convention::Interrupt {
                convention = signature.convention;
            }
        }
        let jump = match (&call.callee, what) {
            (Callee::Indirect(pointer), _) => {
                let target = self.value(pointer)?;
                match reach_of(&pointer.ty) {
                    Reach::Flat => format!("dos_call({target});"),
                    Reach::Near => format!("dos_call({} * 16 + {target});", self.address.segment),
                    _ => format!("dos_call(dos_far({target}, 0));"),
                }
            }
            (_, Some(What::Routine("setjmp" | "_setjmp", _))) => {
                self.landings += 1;
                format!(
                    "dos_setjmp(dos_landing{}, {});",
                    self.landings,
                    return_bytes(reach)
                )
            }
            (Callee::Direct(symbol), _) => self
                .symbols
                .call(self.symbols.id(self.unit, *symbol), reach),
        };
        self.at = expr.position;
        if !matches!(what, Some(What::Routine(name, _)) if cycles::was_inline(name, self.dialect)) {
            self.spend(cycles::call(reach));
        }
        if !matches!(what, Some(What::Function(..))) {
            self.charge();
        }
        self.emit(push_return(self.address, convention, reach, self.dialect));
        self.emit(jump);
        if bytes > 0 && convention != Convention::Pascal {
            self.emit(format!("DOS_SP += {bytes};"));
        }
        Ok(self.result(&expr.ty))
    }

    /// Gives how many bytes it pushed.
    fn push(&mut self, argument: &Argument) -> Result<u32> {
        let (Argument::Value(Expr { ty, .. }) | Argument::Bytes(crate::tree::Place { ty, .. })) =
            argument;
        let (size, word) = (ty.size(), self.dialect.word_size());
        let bytes = size.checked_next_multiple_of(word).unwrap_or(size);
        match argument {
            Argument::Bytes(place) => {
                let from = self.linear_address(place)?;
                self.emit(format!(
                    "DOS_SP -= {bytes}; dos_copy(DOS_STACK_TOP, {from}, {size});"
                ));
            }
            Argument::Value(expr) => {
                let value = self.value(expr)?;
                if ty.is_float() || size > 4 {
                    let value = self.keep(value, ty);
                    self.spend(cycles::FLOAT_STORE);
                    self.emit(format!(
                        "DOS_SP -= {bytes}; {}",
                        Memory::Ram("dos_top()", 0).store(ty, &value)
                    ));
                } else {
                    self.spend(2 * cycles::simple(bytes, self.dialect));
                    self.emit(format!("dos_push{}({value});", 8 * bytes));
                }
            }
        }
        Ok(bytes)
    }

    fn result(&mut self, ty: &Type) -> Value {
        let register = match ty.size() {
            _ if ty.scalar().is_none() => return Value::default(),
            _ if ty.is_float() => {
                return self.keep(Value::new(Nature::Sensitive, "dos_pop_float()".into()), ty);
            }
            8 => "dos_result64()",
            4 if !self.dialect.is_flat() => "dos_result32()",
            _ => "dos.a.e",
        };
        Value::new(Nature::Changing, register.into()).cast(integer_of(ty))
    }

    pub fn give_result(&mut self, expr: &Expr) -> Result<()> {
        if expr.ty.scalar().is_none() {
            return self.discard(expr);
        }
        let value = self.value(expr)?;
        self.emit(match expr.ty.size() {
            _ if expr.ty.is_float() => format!("dos_push_float({value});"),
            8 => format!("dos_return64({value});"),
            _ if self.dialect.is_flat() => format!("dos.a.e = {value};"),
            4 => format!("dos_return32({value});"),
            _ => format!("dos.a.x = {value};"),
        });
        Ok(())
    }

    /// Under DOS, a `main` that gave no status left one by chance. Here that would look like failure.
    pub fn give_no_result(&mut self) {
        if self.is_main {
            self.emit("dos.a.e = 0;");
        }
    }

    /// `alloca`, whose room lasts until the function puts SP back.
    fn allocate(&mut self, call: &Call, expr: &Expr) -> Result<Value> {
        let [Argument::Value(size)] = &call.arguments[..] else {
            return Err(expr.position.error("`alloca` takes a size"));
        };
        let size = self.value(size)?.cast(unsigned(4));
        self.emit(format!("DOS_SP -= ({size} + 3) & ~3u;"));
        let top = if self.dialect.is_flat() {
            "DOS_SP"
        } else {
            "((dos_u32)dos.ss << 16 | DOS_SP)"
        };
        Ok(Value::new(Nature::Changing, top.into()).cast(integer_of(&expr.ty)))
    }
}
