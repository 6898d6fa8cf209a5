//! Expressions. What has an effect becomes statements, and the rest one C expression after them.

use super::body::Body;
use super::code::Code;
use super::cycles;
use super::value::{Nature, Value, integer_of, type_name, unsigned};
use crate::diagnostic::Result;
use crate::tree::{Binary, Comparison, Expr, ExprKind, Unary};
use crate::types::{Reach, Scalar, Type};

pub fn reach_of(pointer: &Type) -> Reach {
    match pointer.scalar() {
        Some(Scalar::Pointer(reach)) => reach,
        _ => Reach::Near,
    }
}

fn constant(expr: &Expr) -> Option<i64> {
    match expr.kind {
        ExprKind::Int(number) => Some(number),
        _ => None,
    }
}

/// One side of a choice.
struct Arm {
    code: Code,
    value: Value,
    cycles: u32,
}

impl Body<'_> {
    /// Evaluates an expression for its effects.
    pub fn discard(&mut self, expr: &Expr) -> Result<()> {
        let value = match &expr.kind {
            ExprKind::Convert(inner) => return self.discard(inner),
            ExprKind::Sequence(first, second) => {
                self.discard(first)?;
                return self.discard(second);
            }
            ExprKind::Store(value, place) => self.assign(value, place, false)?,
            ExprKind::Update { place, value, .. } => self.update(place, value, None)?,
            _ => self.value(expr)?,
        };
        if value.nature == Nature::Sensitive {
            self.emit(format!("(void){value};"));
        }
        Ok(())
    }

    pub fn value(&mut self, expr: &Expr) -> Result<Value> {
        let ty = &expr.ty;
        Ok(match &expr.kind {
            ExprKind::Int(_) if ty.is_void() => Value::default(),
            ExprKind::Int(number) if ty.is_float() => Value::float(*number as f64),
            ExprKind::Int(number) => Value::integer(*number, integer_of(ty)),
            ExprKind::Float(number) => Value::float(*number),
            ExprKind::Load(place) => {
                let location = self.locate(place)?;
                self.load(location, place)
            }
            ExprKind::Address(place) => self.address(place, reach_of(ty))?,
            ExprKind::Convert(inner) => self.convert(inner, ty)?,
            ExprKind::FarPointer(segment, offset) => {
                let (segment, offset) = self.both(segment, offset)?;
                segment.with(&offset, |segment, offset| match self.dialect.is_flat() {
                    true => format!("((dos_u32){segment} * 16 + (dos_u32){offset})"),
                    false => format!("((dos_u32){segment} << 16 | (dos_u16){offset})"),
                })
            }
            ExprKind::Unary(operation, operand) => self.unary(*operation, operand, ty)?,
            ExprKind::Binary(operation, left, right) => self.binary(*operation, left, right, ty)?,
            ExprKind::Compare(comparison, left, right) => self.compare(*comparison, left, right)?,
            ExprKind::Offset(pointer, count, size) => {
                let (pointer, bytes) = self.pointer_and_bytes(pointer, count, *size)?;
                self.advance(&pointer, &bytes, reach_of(ty))
            }
            ExprKind::And(left, right) => self.logic("&&", left, right, ty)?,
            ExprKind::Or(left, right) => self.logic("||", left, right, ty)?,
            ExprKind::Choose(test, yes, no) => self.choose(test, yes, no, ty)?,
            ExprKind::Sequence(first, second) => {
                self.discard(first)?;
                self.value(second)?
            }
            ExprKind::After(statements, value) => {
                self.statements(statements)?;
                self.value(value)?
            }
            ExprKind::Store(value, place) => self.assign(value, place, true)?,
            ExprKind::Update {
                place,
                value,
                gives_old,
            } => self.update(place, value, Some(*gives_old))?,
            ExprKind::Loaded => self.loaded.last().cloned().unwrap_or_default(),
            ExprKind::Copy(from, to) => {
                self.copy(from, to)?;
                Value::default()
            }
            ExprKind::Call(call) => self.call(call, expr)?,
        })
    }

    /// Translates what comes after `first`, which it keeps safe from the effects of that.
    pub fn then<T>(
        &mut self,
        mut first: Value,
        ty: &Type,
        translate: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Value, T)> {
        // The slot is taken beforehand, because statements in between reuse any that is free.
        let (slot, kept) = self.slot(ty);
        let at = self.at;
        let (code, second) = self.apart(translate)?;
        if !code.is_empty() && first.nature != Nature::Fixed {
            self.code.add(at, format!("{slot} = {first};"));
            first = kept;
        }
        self.code.append(code);
        Ok((first, second))
    }

    fn both(&mut self, left: &Expr, right: &Expr) -> Result<(Value, Value)> {
        let first = self.value(left)?;
        if matches!(right.kind, ExprKind::Int(_)) {
            return Ok((first, self.value(right)?));
        }
        self.then(first, &left.ty, |body| body.value(right))
    }

    /// The operands of an `Offset`, with the count turned into bytes.
    pub fn pointer_and_bytes(
        &mut self,
        pointer: &Expr,
        count: &Expr,
        size: i32,
    ) -> Result<(Value, Value)> {
        let word = self.dialect.word_size();
        let (pointer, number) = self.both(pointer, count)?;
        if let Some(count) = constant(count) {
            return Ok((
                pointer,
                Value::integer(count.wrapping_mul(size.into()), unsigned(4)),
            ));
        }
        let scale = Some(i64::from(size).abs());
        self.spend(1 + cycles::integer(Binary::Multiply, word, scale, self.dialect));
        Ok((
            pointer,
            match size {
                1 => number.cast(unsigned(4)),
                _ => number.map(|number| format!("((dos_u32){number} * {:#x}u)", size as u32)),
            },
        ))
    }

    pub fn advance(&mut self, pointer: &Value, bytes: &Value, reach: Reach) -> Value {
        self.spend(if reach == Reach::Huge {
            cycles::HUGE_ARITHMETIC
        } else {
            1
        });
        pointer.with(bytes, |pointer, bytes| match reach {
            Reach::Far => format!("dos_far_add({pointer}, {bytes})"),
            Reach::Huge => format!("dos_huge_add({pointer}, {bytes})"),
            Reach::Flat => format!("(dos_u32)({pointer} + {bytes})"),
            _ => format!("(dos_u16)({pointer} + {bytes})"),
        })
    }

    fn convert(&mut self, inner: &Expr, to: &Type) -> Result<Value> {
        if to.scalar().is_none() {
            return self.discard(inner).map(|()| Value::default());
        }
        let value = self.value(inner)?;
        let [from, int] = [&inner.ty, to].map(integer_of);
        Ok(match (inner.ty.is_float(), to.is_float()) {
            (true, true) => value,
            (false, true) => {
                self.spend(cycles::INTEGER_TO_FLOAT);
                value.map(|value| format!("(dos_real){value}"))
            }
            (true, false) => {
                self.spend(cycles::FLOAT_TO_INTEGER);
                value
                    .map(|value| format!("dos_truncate({value})"))
                    .cast(int)
            }
            _ if (from.bytes, from.signed) == (int.bytes, int.signed) => value,
            _ => {
                self.spend(u32::from(int.bytes > from.bytes));
                value.cast(int)
            }
        })
    }

    fn unary(&mut self, operation: Unary, operand: &Expr, ty: &Type) -> Result<Value> {
        let value = self.value(operand)?;
        self.spend(cycles::simple(ty.size(), self.dialect));
        let result = value.map(|value| match operation {
            Unary::Negate => format!("(-{value})"),
            Unary::Complement => format!("(~{value})"),
            Unary::Linear if self.dialect.is_flat() => value.to_owned(),
            Unary::Linear => format!("dos_far({value}, 0)"),
        });
        Ok(if ty.is_float() {
            result
        } else {
            result.cast(integer_of(ty))
        })
    }

    fn binary(&mut self, operation: Binary, left: &Expr, right: &Expr, ty: &Type) -> Result<Value> {
        let (a, b) = self.both(left, right)?;
        let sign = match operation {
            Binary::Add => "+",
            Binary::Subtract => "-",
            Binary::Multiply => "*",
            Binary::Divide => "/",
            Binary::Remainder => "%",
            Binary::And => "&",
            Binary::Or => "|",
            Binary::Xor => "^",
            Binary::ShiftLeft => "<<",
            Binary::ShiftRight => ">>",
        };
        let plain = |a: &str, b: &str| format!("({a} {sign} {b})");
        if ty.is_float() {
            self.spend(cycles::float(operation));
            return Ok(a.with(&b, plain));
        }
        let (int, by) = (integer_of(ty), constant(right));
        self.spend(cycles::integer(operation, ty.size(), by, self.dialect));
        let result = match operation {
            // The helper that shifts a 16-bit program's `long` goes on past 31.
            Binary::ShiftLeft | Binary::ShiftRight
                if ty.size() == 4 && self.dialect.word_size() == 2 =>
            {
                let wide = if sign == ">>" { "long long" } else { "dos_u64" };
                a.with(&b, |a, b| {
                    format!("(({})(({wide}){a} {sign} ({b} & 63)))", type_name(int))
                })
            }
            Binary::ShiftLeft | Binary::ShiftRight => {
                let mask = if int.bytes == 8 { 63 } else { 31 };
                a.with(&b, |a, b| format!("({a} {sign} ({b} & {mask}))"))
            }
            Binary::Divide | Binary::Remainder if by.is_none_or(|by| by == 0 || by == -1) => {
                // The helper that divides a 16-bit program's `long` faults only at zero.
                let can_overflow =
                    int.signed && (ty.size() <= self.dialect.word_size() || int.bytes == 8);
                let least = if can_overflow {
                    -1i64 << (8 * int.bytes - 1)
                } else {
                    0
                };
                let helper = if sign == "/" { "quotient" } else { "remainder" };
                let checked = a.with(&b, |a, b| match type_name(int) {
                    "dos_u64" => plain(a, &format!("(dos_u64)dos_divisor(0, {b}, 0, DOS_HERE)")),
                    _ => format!("dos_{helper}({a}, {b}, {least:#x}, DOS_HERE)"),
                });
                checked.at_least(Nature::Sensitive)
            }
            _ => a.with(&b, plain),
        };
        Ok(result.cast(int))
    }

    fn compare(&mut self, comparison: Comparison, left: &Expr, right: &Expr) -> Result<Value> {
        let (a, b) = self.both(left, right)?;
        self.spend(match left.ty.is_float() {
            true => cycles::FLOAT_COMPARE,
            false => cycles::simple(left.ty.size(), self.dialect),
        });
        let sign = match comparison {
            Comparison::Equal => "==",
            Comparison::NotEqual => "!=",
            Comparison::Less => "<",
            Comparison::LessOrEqual => "<=",
            Comparison::Greater => ">",
            Comparison::GreaterOrEqual => ">=",
        };
        Ok(a.with(&b, |a, b| format!("({a} {sign} {b})")))
    }

    fn arm(&mut self, expr: &Expr, is_wanted: bool) -> Result<Arm> {
        let before = std::mem::take(&mut self.cycles);
        let (code, value) = self.apart(|body| match is_wanted {
            true => body.value(expr),
            false => body.discard(expr).map(|()| Value::default()),
        })?;
        let cycles = std::mem::replace(&mut self.cycles, before + cycles::BRANCH);
        Ok(Arm {
            code,
            value,
            cycles,
        })
    }

    /// Runs an arm that has effects, and then `ending`, which closes its brace.
    fn take(&mut self, arm: Arm, ending: String) {
        self.code.append(arm.code);
        self.cycles = arm.cycles;
        self.charge();
        self.emit(ending);
    }

    fn logic(&mut self, sign: &str, left: &Expr, right: &Expr, ty: &Type) -> Result<Value> {
        let (slot, result) = self.slot(ty);
        let first = self.value(left)?;
        let at = self.at;
        let arm = self.arm(right, true)?;
        if arm.code.is_empty() {
            // With no statement to charge in, an arm counts as taken half of the time.
            self.spend(arm.cycles / 2);
            return Ok(first.with(&arm.value, |a, b| format!("({a} {sign} {b})")));
        }
        self.at = at;
        self.charge();
        let goes_on_at = u8::from(sign == "&&");
        self.emit(format!("if (({slot} = !!{first}) == {goes_on_at}) {{"));
        let ending = format!("{slot} = !!{}; }}", arm.value);
        self.take(arm, ending);
        Ok(result)
    }

    fn choose(&mut self, test: &Expr, yes: &Expr, no: &Expr, ty: &Type) -> Result<Value> {
        let is_wanted = ty.scalar().is_some();
        let (slot, result) = self.slot(ty);
        let test = self.value(test)?;
        let at = self.at;
        let (yes, no) = (self.arm(yes, is_wanted)?, self.arm(no, is_wanted)?);
        if is_wanted && yes.code.is_empty() && no.code.is_empty() {
            self.spend((yes.cycles + no.cycles) / 2);
            let arms = yes.value.with(&no.value, |yes, no| format!("{yes} : {no}"));
            return Ok(test.with(&arms, |test, arms| format!("({test} ? {arms})")));
        }
        self.at = at;
        self.charge();
        self.emit(format!("if ({test}) {{"));
        for (arm, ending) in [(yes, "} else {"), (no, "}")] {
            let ending = match is_wanted {
                true => format!("{slot} = {}; {ending}", arm.value),
                false => ending.to_owned(),
            };
            self.take(arm, ending);
        }
        Ok(result)
    }
}
