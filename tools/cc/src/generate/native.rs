//! Calls of the host's own functions.

use super::body::Body;
use super::expression::reach_of;
use super::place::view;
use super::value::{Nature, Value, type_name};
use crate::diagnostic::Result;
use crate::tree::{Argument, Call, Callee, Expr};
use crate::types::{Convention, Float, Reach, Scalar, Type};

/// The C name by which generated code knows a native function.
pub fn native_name(name: &str) -> String {
    format!("dos_native_{name}")
}

pub fn float_name(float: Float) -> &'static str {
    match float {
        Float::Single => "float",
        Float::Double => "double",
        Float::Extended(_) => "long double",
    }
}

fn is_function_pointer(ty: &Type) -> bool {
    ty.pointee().is_some_and(|(to, _)| to.signature().is_some())
}

impl Body<'_> {
    /// Integers go as 64 bits, which suits a parameter of any width on a 64-bit host.
    pub fn call_native(&mut self, name: &str, call: &Call, expr: &Expr) -> Result<Value> {
        let refuse = |what| {
            let message = format!("`{name}` is native, so it cannot take or give {what}");
            Err(expr.position.error(message))
        };
        let signature = match call.callee {
            Callee::Direct(id) => self.symbols.units[self.unit].symbols[id.0].ty.signature(),
            Callee::Indirect(_) => None,
        };
        if signature.is_some_and(|it| it.result.record().is_some()) {
            return refuse("a structure; use a pointer to one");
        }
        let mut arguments = Vec::new();
        for argument in &call.arguments {
            let Argument::Value(argument) = argument else {
                return refuse("a structure; use a pointer to one");
            };
            let value = self.value(argument)?;
            let value = self.keep(value, &argument.ty);
            arguments.push(match argument.ty.scalar() {
                _ if is_function_pointer(&argument.ty) => return refuse("a pointer to a function"),
                Some(Scalar::Float(float)) => (float_name(float), value.text),
                Some(Scalar::Pointer(reach)) => (
                    "void *",
                    format!("dos_to_native({}, DOS_HERE)", view(&value.text, reach)),
                ),
                _ => ("dos_i64", value.text),
            });
        }
        if call.convention != Convention::Pascal {
            arguments.reverse();
        }
        let mut types = Vec::from_iter(arguments.iter().map(|(ty, _)| *ty));
        if let Some(signature) = signature.filter(|it| it.is_variadic && !it.parameters.is_empty())
        {
            types.truncate(signature.parameters.len());
            types.push("...");
        }
        let values = Vec::from_iter(arguments.iter().map(|(ty, value)| format!("({ty}){value}")));
        let result = match expr.ty.scalar() {
            _ if is_function_pointer(&expr.ty) => return refuse("a pointer to a function"),
            None => "void",
            Some(Scalar::Float(float)) => float_name(float),
            Some(Scalar::Pointer(_)) => "void *",
            Some(Scalar::Int(int)) => type_name(int),
        };
        let types = if types.is_empty() {
            "void".into()
        } else {
            types.join(", ")
        };
        let text = format!(
            "(({result} (*)({types})){})({})",
            native_name(name),
            values.join(", ")
        );
        self.at = expr.position;
        let text = match (result, reach_of(&expr.ty)) {
            ("void", _) => {
                self.emit(text + ";");
                return Ok(Value::default());
            }
            ("void *", Reach::Near) => {
                format!("dos_from_native({text}, dos_near(0, 0), 0xFFFF, DOS_HERE)")
            }
            ("void *", Reach::Flat) => {
                format!("dos_from_native({text}, 0, DOS_MEMORY_BYTES, DOS_HERE)")
            }
            ("void *", _) => {
                format!("dos_normalised(dos_from_native({text}, 0, DOS_VIDEO_ADDRESS, DOS_HERE))")
            }
            _ => text,
        };
        Ok(self.keep(Value::new(Nature::Sensitive, text), &expr.ty))
    }
}
