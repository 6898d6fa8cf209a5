//! Working out a script's expressions.

use std::cell::Cell;
use std::error::Error;
use std::f64::consts::TAU;

use super::program::{Expression, Function, Operator, Place};
use super::{Target, command};
use crate::pc::Machine;
use crate::vga::{Unit, attribute, port};

/// The script's own mistake. The run adds the line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Slip(pub String);

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// An argument, as the type that the hardware takes.
pub fn narrow<T: TryFrom<i64>>(value: i64, meaning: &str) -> Result<T, Slip> {
    T::try_from(value).map_err(|_| {
        let largest = (1_u64 << (8 * size_of::<T>())) - 1;
        Slip(format!(
            "the {meaning} {value} is not between 0 and {largest}"
        ))
    })
}

/// The first of `count` addresses, which must all be in video memory.
pub fn address(value: i64, count: u32) -> Result<u32, Slip> {
    let addresses = command::addresses(narrow(value, "address")?, count);
    addresses.map(|it| it.start).map_err(Slip)
}

pub fn machine(target: &mut impl Target) -> Result<&mut Machine, Slip> {
    (target.machine()).ok_or_else(|| Slip("this needs a whole PC, and the card is alone".into()))
}

/// Makes a register the one that its unit's data port reaches.
pub fn select(target: &mut impl Target, unit: Unit, mut index: u8) -> Outcome {
    if unit == Unit::Attribute {
        target.inb(target.vga().present_port(port::INPUT_STATUS_1))?;
        index |= attribute::DISPLAY_ON;
    }
    target.outb(target.vga().present_port(unit.index_port()), index);
    Ok(())
}

/// The variables, which a script shares with its interrupt handlers.
pub struct Variables(pub Box<[Cell<i64>]>);

impl Variables {
    pub fn at(&self, place: &Place, target: &mut impl Target) -> Outcome<&Cell<i64>> {
        match place {
            Place::Variable(slot) => Ok(&self.0[*slot]),
            Place::Element(slots, index) => {
                let (table, index) = (&self.0[slots.clone()], self.evaluate(index, target)?);
                let element = usize::try_from(index).ok().and_then(|it| table.get(it));
                let length = table.len();
                let outside = || Slip(format!("a table of {length} has no element {index}"));
                Ok(element.ok_or_else(outside)?)
            }
        }
    }

    pub fn evaluate(&self, expression: &Expression, target: &mut impl Target) -> Outcome<i64> {
        Ok(match expression {
            Expression::Number(number) => *number,
            Expression::Load(place) => self.at(place, target)?.get(),
            Expression::Not(inner) => !self.evaluate(inner, target)?,
            Expression::Binary(operator, sides) => {
                match (operator, self.evaluate(&sides[0], target)?) {
                    (Operator::Both, 0) => 0,
                    (Operator::Either, left) if left != 0 => 1,
                    (_, left) => operate(*operator, left, self.evaluate(&sides[1], target)?)?,
                }
            }
            Expression::Function(function, arguments) => {
                let mut values = [0; 2];
                for (value, argument) in values.iter_mut().zip(arguments) {
                    *value = self.evaluate(argument, target)?;
                }
                apply(*function, values, target)?
            }
        })
    }
}

fn operate(operator: Operator, left: i64, right: i64) -> Result<i64, Slip> {
    Ok(match operator {
        Operator::Divide | Operator::Remainder if right == 0 => {
            return Err(Slip("a division by zero".into()));
        }
        Operator::ShiftLeft | Operator::ShiftRight if !(0..64).contains(&right) => {
            return Err(Slip(format!("a shift by {right} is not between 0 and 63")));
        }
        Operator::Either | Operator::Both => (right != 0).into(),
        Operator::Equal => (left == right).into(),
        Operator::Unequal => (left != right).into(),
        Operator::Less => (left < right).into(),
        Operator::AtMost => (left <= right).into(),
        Operator::More => (left > right).into(),
        Operator::AtLeast => (left >= right).into(),
        Operator::Or => left | right,
        Operator::Xor => left ^ right,
        Operator::And => left & right,
        Operator::ShiftLeft => left << right,
        Operator::ShiftRight => left >> right,
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::Multiply => left.wrapping_mul(right),
        Operator::Divide => left.wrapping_div(right),
        Operator::Remainder => left.wrapping_rem(right),
    })
}

fn apply(function: Function, [one, other]: [i64; 2], target: &mut impl Target) -> Outcome<i64> {
    Ok(match function {
        Function::Inb => target.inb(narrow(one, "port")?)?.into(),
        Function::Peek => target.peek(address(one, 1)?).into(),
        Function::Get(unit) => {
            select(target, unit, narrow(one, "index")?)?;
            let value = target.inb(target.vga().present_port(unit.index_port()) + 1)?;
            value.into()
        }
        Function::Micros => machine(target)?.now().as_micros() as i64,
        Function::BiosTicks => machine(target)?.bios_ticks().into(),
        Function::Sin => (other as f64 * ((one & 0xFF) as f64 * TAU / 256.0).sin()).round() as i64,
        Function::Abs => one.wrapping_abs(),
        Function::Min => one.min(other),
        Function::Max => one.max(other),
    })
}
