//! Arithmetic, and the flags that it leaves. Operands and results have no bits beyond their width.
//!
//! All of it is inlined, so that a caller with a constant width and operation gets just that case.

use super::flags::{Flags, flag};
use super::state::Width;

/// The first eight are in the order of their opcodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Or,
    Adc,
    Sbb,
    And,
    Sub,
    Xor,
    Cmp,
    Test,
}

impl Binary {
    pub const ALL: [Self; 9] = {
        use Binary::*;
        [Add, Or, Adc, Sbb, And, Sub, Xor, Cmp, Test]
    };

    #[inline(always)]
    pub const fn keeps_result(self) -> bool {
        !matches!(self, Self::Cmp | Self::Test)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Inc,
    Dec,
    Not,
    Neg,
}

impl Unary {
    pub const ALL: [Self; 4] = [Self::Inc, Self::Dec, Self::Not, Self::Neg];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    Rol,
    Ror,
    Rcl,
    Rcr,
    Shl,
    Shr,
    Sar = 7,
}

impl Shift {
    /// By their number in an instruction.
    pub const ALL: [Self; 8] = {
        use Shift::*;
        [Rol, Ror, Rcl, Rcr, Shl, Shr, Shl, Sar]
    };
}

/// The corrections of decimal arithmetic, in the order of their opcodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    Daa,
    Das,
    Aaa,
    Aas,
}

/// A 386 looks at no more of a shift's count.
pub const COUNT_MASK: u32 = 31;

impl Flags {
    /// Sets SF, ZF and PF by a result, and AF by what it was made of.
    #[inline(always)]
    fn note(&mut self, width: Width, result: u32, operands: u32) -> u32 {
        (self.result, self.operands) = (width.signed(result).into(), operands as u8);
        result & width.mask()
    }

    #[inline(always)]
    pub fn logic(&mut self, width: Width, result: u32) -> u32 {
        (self.carry, self.overflow) = (false, false);
        self.note(width, result, result)
    }

    #[inline(always)]
    fn add(&mut self, width: Width, a: u32, b: u32, carry: bool) -> u32 {
        let sum = u64::from(a) + u64::from(b) + u64::from(carry);
        self.carry = sum > width.mask().into();
        self.overflow = width.is_negative((a ^ sum as u32) & (b ^ sum as u32));
        self.note(width, sum as u32, a ^ b)
    }

    #[inline(always)]
    fn subtract(&mut self, width: Width, a: u32, b: u32, borrow: bool) -> u32 {
        let difference = a.wrapping_sub(b).wrapping_sub(borrow.into());
        self.carry = u64::from(a) < u64::from(b) + u64::from(borrow);
        self.overflow = width.is_negative((a ^ b) & (a ^ difference));
        self.note(width, difference, a ^ b)
    }

    #[inline(always)]
    pub fn binary(&mut self, operation: Binary, width: Width, a: u32, b: u32) -> u32 {
        match operation {
            Binary::Add => self.add(width, a, b, false),
            Binary::Adc => self.add(width, a, b, self.carry),
            Binary::Sub | Binary::Cmp => self.subtract(width, a, b, false),
            Binary::Sbb => self.subtract(width, a, b, self.carry),
            Binary::Or => self.logic(width, a | b),
            Binary::And | Binary::Test => self.logic(width, a & b),
            Binary::Xor => self.logic(width, a ^ b),
        }
    }

    #[inline(always)]
    pub fn unary(&mut self, operation: Unary, width: Width, a: u32) -> u32 {
        let lowest = 1 << (width.bits() - 1);
        match operation {
            Unary::Inc => {
                self.overflow = a == lowest - 1;
                self.note(width, a.wrapping_add(1), a)
            }
            Unary::Dec => {
                self.overflow = a == lowest;
                self.note(width, a.wrapping_sub(1), a)
            }
            Unary::Not => !a & width.mask(),
            Unary::Neg => self.subtract(width, 0, a, false),
        }
    }

    /// OF is defined for a count of 1. For others it is as the last single step leaves it.
    #[inline(always)]
    pub fn shift(&mut self, operation: Shift, width: Width, a: u32, count: u32) -> u32 {
        let (count, bits, wide) = (count & COUNT_MASK, width.bits(), u64::from(a));
        if count == 0 {
            return a;
        }
        let with_carry = u64::from(self.carry) << bits | wide;
        let rotated = |value: u64, bits: u32, left: u32| value << left | value >> (bits - left);
        let (result, carry) = match operation {
            Shift::Rol => {
                let result = rotated(wide, bits, count % bits);
                (result, result)
            }
            Shift::Ror => {
                let result = rotated(wide, bits, bits - count % bits);
                (result, result >> (bits - 1))
            }
            Shift::Rcl => {
                let result = rotated(with_carry, bits + 1, count % (bits + 1));
                (result, result >> bits)
            }
            Shift::Rcr => {
                let result = rotated(with_carry, bits + 1, bits + 1 - count % (bits + 1));
                (result, result >> bits)
            }
            Shift::Shl => (wide << count, wide << count >> bits),
            Shift::Shr => (wide >> count, wide >> (count - 1)),
            Shift::Sar => {
                let signed = i64::from(width.signed(a));
                ((signed >> count) as u64, (signed >> (count - 1)) as u64)
            }
        };
        let is_left = matches!(operation, Shift::Rol | Shift::Rcl | Shift::Shl);
        let result = result as u32 & width.mask();
        self.note_shift(width, result, carry & 1 != 0, is_left);
        if matches!(operation, Shift::Shl | Shift::Shr | Shift::Sar) {
            self.note(width, result, result);
        }
        result
    }

    #[inline(always)]
    fn note_shift(&mut self, width: Width, result: u32, carry: bool, is_left: bool) {
        let former_sign = if is_left {
            carry
        } else {
            width.is_negative(result << 1)
        };
        (self.carry, self.overflow) = (carry, width.is_negative(result) != former_sign);
    }

    /// `shld` and `shrd`. A word that is shifted by more than 16 takes in `fill` again.
    #[inline(always)]
    pub fn shift_double(
        &mut self,
        is_left: bool,
        width: Width,
        a: u32,
        fill: u32,
        count: u32,
    ) -> u32 {
        let (count, bits) = (count & COUNT_MASK, width.bits());
        if count == 0 {
            return a;
        }
        let fill = u64::from(if width == Width::Word {
            fill << 16 | fill
        } else {
            fill
        });
        let (result, carry) = if is_left {
            let both = u64::from(a) << 32 | fill;
            (both << count >> 32, both >> (32 + bits - count))
        } else {
            let both = fill << bits | u64::from(a);
            (both >> count, both >> (count - 1))
        };
        self.note_shift(width, result as u32, carry & 1 != 0, is_left);
        self.note(width, result as u32, result as u32)
    }

    /// Gives the low and high halves.
    #[inline(always)]
    pub fn multiply(&mut self, is_signed: bool, width: Width, a: u32, b: u32) -> (u32, u32) {
        let extended = |value: u32| match is_signed {
            true => i64::from(width.signed(value)),
            false => i64::from(value & width.mask()),
        };
        let product = extended(a).wrapping_mul(extended(b));
        self.carry = product != extended(product as u32);
        self.overflow = self.carry;
        let high = (product >> width.bits()) as u32;
        (product as u32 & width.mask(), high & width.mask())
    }

    /// Gives the corrected AX.
    pub fn correct(&mut self, operation: Decimal, ax: u16) -> u16 {
        let (al, is_addition) = (ax & 0xFF, matches!(operation, Decimal::Daa | Decimal::Aaa));
        let moved = |value: u16, by| match is_addition {
            true => value.wrapping_add(by),
            false => value.wrapping_sub(by),
        };
        let low_carries = al & 0xF > 9 || self.half_carry();
        let (ax, carry) = if matches!(operation, Decimal::Aaa | Decimal::Aas) {
            (
                moved(ax, 0x106 * u16::from(low_carries)) & 0xFF0F,
                low_carries,
            )
        } else {
            let high_carries = al > 0x99 || self.carry;
            let low = moved(al, 6 * u16::from(low_carries));
            let al = moved(low, 0x60 * u16::from(high_carries));
            (ax & 0xFF00 | al & 0xFF, high_carries || low > 0xFF)
        };
        self.logic(Width::Byte, ax.into());
        self.set(flag::HALF_CARRY, low_carries);
        self.carry = carry;
        ax
    }
}

/// Gives the quotient and the remainder, unless the quotient does not fit.
#[inline(always)]
pub fn divide(
    is_signed: bool,
    width: Width,
    (low, high): (u32, u32),
    by: u32,
) -> Option<(u32, u32)> {
    if is_signed {
        let dividend = i64::from(width.signed(high)) << width.bits() | i64::from(low);
        let by = i64::from(width.signed(by));
        let quotient = dividend.checked_div(by)?;
        let fits = quotient == width.signed(quotient as u32).into();
        fits.then(|| (quotient as u32, (dividend % by) as u32))
    } else {
        let (dividend, wide) = (
            u64::from(high) << width.bits() | u64::from(low),
            u64::from(by),
        );
        (high < by).then(|| ((dividend / wide) as u32, (dividend % wide) as u32))
    }
}
