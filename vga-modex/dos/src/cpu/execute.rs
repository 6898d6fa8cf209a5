//! The general path: what every instruction does, for any width and any operands.

use vga_modex::pc::FarPointer;

use super::Stop;
use super::alu::{self, Binary};
use super::engine::{Engine, Flow};
use super::flags::flag;
use super::instruction::{BitOperation, Instruction, Kind, Mode, Repeat};
use super::state::Register::{self, Ah, Ax, Bp, Bx, Cx, Dx, Sp};
use super::state::{Segment, Width};

/// What these take beyond a plain instruction, in plain instructions.
pub const MULTIPLY_COST: u32 = 5;
pub const DIVIDE_COST: u32 = 10;
const INTERRUPT_COST: u32 = 10;

const DIVIDE_ERROR: u8 = 0;
const OVERFLOW: u8 = 4;
const OUT_OF_BOUNDS: u8 = 5;
const INVALID_OPCODE: u8 = 6;

/// In CR0.
const PROTECTION: u32 = 0x01;
const HAS_387: u32 = 0x10;
const IRET: u32 = 0xCF;
const SYSTEM_ROM: u16 = 0xF000;

/// The register that holds the high half of a product or a dividend.
#[inline(always)]
pub const fn high_half(width: Width) -> Register {
    if matches!(width, Width::Byte) { Ah } else { Dx }
}

impl Engine<'_> {
    /// Runs one instruction, whose time the caller has put in `unpaid_ns`.
    #[inline(never)]
    pub fn execute(&mut self, it: &Instruction) -> Flow {
        self.state.ip = self.ip_at(it.end);
        self.start_ip = self.state.ip.wrapping_sub(it.length.into());
        let width = it.width;
        match it.kind {
            Kind::Binary(operation) => {
                let (a, b) = (self.target(it), self.source(it));
                let result = self.state.flags.binary(operation, width, a, b);
                if operation.keeps_result() {
                    self.put(it, it.target, result);
                }
            }
            Kind::Unary(operation) => {
                self.change(it, |cpu, a| cpu.state.flags.unary(operation, width, a))
            }
            Kind::Shift(operation) => {
                let count = self.source(it);
                self.change(it, |cpu, a| {
                    cpu.state.flags.shift(operation, width, a, count)
                });
            }
            Kind::ShiftLeftDouble { by_cl } | Kind::ShiftRightDouble { by_cl } => {
                let is_left = matches!(it.kind, Kind::ShiftLeftDouble { .. });
                let count = if by_cl {
                    self.state.byte(Cx).into()
                } else {
                    it.immediate
                };
                let fill = self.source(it);
                self.change(it, |cpu, a| {
                    cpu.state.flags.shift_double(is_left, width, a, fill, count)
                });
            }
            Kind::Multiply { is_signed } => {
                let factor = self.target(it);
                self.multiply(is_signed, width, factor);
            }
            Kind::MultiplyInto { by_immediate } => {
                let factor = if by_immediate {
                    it.immediate
                } else {
                    self.target(it)
                };
                let source = self.source(it);
                let (product, _) = self.state.flags.multiply(true, width, source, factor);
                self.put(it, it.target, product);
                self.linger(MULTIPLY_COST);
            }
            Kind::Divide { is_signed } => {
                let divisor = self.target(it);
                if self.divide(is_signed, width, divisor).is_none() {
                    return self.fault(DIVIDE_ERROR);
                }
            }
            Kind::Decimal(operation) => {
                let ax = self.state.flags.correct(operation, self.state.word(Ax));
                self.state.set_word(Ax, ax);
            }
            Kind::Aam if it.immediate == 0 => {
                self.state
                    .flags
                    .logic(Width::Word, self.state.byte(Ax).into());
                return self.fault(DIVIDE_ERROR);
            }
            Kind::Aam => {
                let (al, base) = (self.state.byte(Ax), it.immediate as u8);
                self.state
                    .set_word(Ax, u16::from_le_bytes([al % base, al / base]));
                self.state.flags.logic(Width::Byte, (al % base).into());
            }
            Kind::Aad => {
                let tens = (u32::from(self.state.byte(Ah)) * it.immediate) & 0xFF;
                let units = self.state.byte(Ax).into();
                let sum = self
                    .state
                    .flags
                    .binary(Binary::Add, Width::Byte, units, tens);
                self.state.set(Ax, Width::Word, sum);
            }
            Kind::Bit(operation) => self.bit(it, operation),
            Kind::BitScan { is_reverse } => {
                let bits = self.source(it);
                self.state.flags.set(flag::ZERO, bits == 0);
                if let Some(highest) = bits.checked_ilog2() {
                    self.put(
                        it,
                        it.target,
                        if is_reverse {
                            highest
                        } else {
                            bits.trailing_zeros()
                        },
                    );
                }
            }
            Kind::SetIf(condition) => {
                self.put(it, it.target, self.state.flags.meet(condition).into())
            }
            Kind::CarryToAl => self
                .state
                .set_byte(Ax, 0xFF * u8::from(self.state.flags.carry)),

            Kind::Move => {
                let value = self.source(it);
                self.put(it, it.target, value);
            }
            Kind::ZeroExtend(from) => {
                let value = self.get(it, it.source, from);
                self.put(it, it.target, value);
            }
            Kind::SignExtend(from) => {
                let value = from.signed(self.get(it, it.source, from));
                self.put(it, it.target, value as u32);
            }
            Kind::SignToDx => self.sign_to_dx(width),
            Kind::Exchange => {
                let (a, b) = (self.target(it), self.source(it));
                // The target may be memory whose address the source is part of.
                self.put(it, it.target, b);
                self.put(it, it.source, a);
            }
            Kind::LoadAddress => self.put(it, it.target, self.offset(it)),
            Kind::Translate => {
                let offset = self
                    .state
                    .double_word(Bx)
                    .wrapping_add(self.state.byte(Ax).into());
                let address = self.physical(it.segment, offset & it.address_width.mask());
                let byte = self.read(address, Width::Byte);
                self.state.set(Ax, Width::Byte, byte);
            }
            Kind::LoadSegment(segment) => {
                let value = self.target(it);
                self.state.set_segment(segment, value as u16);
            }
            Kind::StoreSegment(segment) => {
                self.put(it, it.target, self.state.segment(segment).into())
            }
            Kind::LoadPointer(segment) => {
                let (selector, offset) = self.pointer(it);
                self.put(it, it.target, offset);
                self.state.set_segment(segment, selector);
            }
            Kind::Push => {
                let value = self.target(it);
                self.push(width, value);
            }
            Kind::Pop => {
                let value = self.pop(width);
                self.put(it, it.target, value);
            }
            Kind::PushSegment(segment) => self.push(width, self.state.segment(segment).into()),
            Kind::PopSegment(segment) => {
                let value = self.pop(width);
                self.state.set_segment(segment, value as u16);
            }
            Kind::PushAll => {
                for value in Register::ALL.map(|register| self.state.get(register, width)) {
                    self.push(width, value);
                }
                self.linger(4);
            }
            Kind::PopAll => {
                for register in Register::ALL.into_iter().rev() {
                    let value = self.pop(width);
                    if register != Sp {
                        self.state.set(register, width, value);
                    }
                }
                self.linger(4);
            }
            Kind::PushFlags => self.push(width, self.state.flags().into()),
            Kind::PopFlags => return self.pop_flags(width, Flow::Next),
            Kind::Enter => self.enter(it),
            Kind::Leave => {
                self.state.set_word(Sp, self.state.word(Bp));
                let frame = self.pop(width);
                self.state.set(Bp, width, frame);
            }
            Kind::String(operation) => return self.string(it, operation),
            Kind::In | Kind::Out => return self.port_instruction(it),

            Kind::FlagsToAh => self.state.set_byte(Ah, self.state.flags() as u8),
            Kind::AhToFlags => self
                .state
                .set_flags(self.state.flags() & 0xFF00 | u16::from(self.state.byte(Ah))),
            Kind::ComplementCarry => self.state.flags.carry ^= true,
            Kind::SetCarry(is_set) => self.state.flags.carry = is_set,
            Kind::SetDirection(is_set) => self.set_control(flag::DIRECTION, is_set),
            Kind::SetInterrupts(is_set) => {
                let lets_one_in =
                    is_set && self.is_interrupt_requested && !self.state.flags.has(flag::INTERRUPT);
                self.set_control(flag::INTERRUPT, is_set);
                if lets_one_in {
                    self.state.is_shielded = true;
                    return Flow::Yield;
                }
            }

            Kind::Coprocessor => {
                if self.coprocessor(it).is_none() {
                    return self.fault(INVALID_OPCODE);
                }
            }
            Kind::ReadControl => self.put(it, it.target, HAS_387),
            Kind::WriteControl if self.target(it) & PROTECTION != 0 => {
                return self.stop_with(Stop::ProtectedMode);
            }
            Kind::StoreTable => {
                // Both have the limit of the vector table, and begin at 0.
                self.write(self.address(it, 0), Width::Word, 0x3FF);
                self.write(self.address(it, 2), Width::Double, 0);
            }
            Kind::Nothing | Kind::WriteControl => {}
            _ => return self.transfer(it),
        }
        Flow::Next
    }

    /// The instructions that may go elsewhere.
    fn transfer(&mut self, it: &Instruction) -> Flow {
        let (width, relative) = (it.width, self.ip_at(it.immediate as u16));
        self.state.ip = match it.kind {
            Kind::Jump => relative,
            Kind::JumpIf(condition) if self.state.flags.meet(condition) => relative,
            Kind::JumpIfNoCount if self.state.get(Cx, it.address_width) == 0 => relative,
            Kind::Loop(repeat) if self.count_down(it.address_width) && self.goes_on(repeat) => {
                relative
            }
            Kind::Call | Kind::CallIndirect => {
                let target = if it.kind == Kind::Call {
                    relative
                } else {
                    self.target(it) as u16
                };
                self.push(width, self.state.ip.into());
                target
            }
            Kind::JumpIndirect => self.target(it) as u16,
            Kind::JumpFar | Kind::CallFar => {
                let (segment, offset) = match it.target.mode {
                    Mode::Memory => self.pointer(it),
                    _ => (it.immediate as u16, it.displacement),
                };
                if it.kind == Kind::CallFar {
                    self.push(width, self.state.segment(Segment::Cs).into());
                    self.push(width, self.state.ip.into());
                }
                self.state.set_segment(Segment::Cs, segment);
                offset as u16
            }
            Kind::Return | Kind::ReturnFar | Kind::InterruptReturn => {
                self.state.ip = self.pop(width) as u16;
                if it.kind != Kind::Return {
                    let segment = self.pop(width);
                    self.state.set_segment(Segment::Cs, segment as u16);
                }
                if it.kind == Kind::InterruptReturn {
                    return self.pop_flags(width, Flow::Jump);
                }
                self.state
                    .set_word(Sp, self.state.word(Sp).wrapping_add(it.immediate as u16));
                return Flow::Jump;
            }
            Kind::Interrupt => return self.interrupt(it.immediate as u8),
            Kind::InterruptIfOverflow if self.state.flags.overflow => {
                return self.interrupt(OVERFLOW);
            }
            Kind::Bound if !self.is_within_bounds(it) => return self.fault(OUT_OF_BOUNDS),
            Kind::Halt => {
                self.state.is_halted = true;
                return Flow::Yield;
            }
            Kind::Invalid => return self.fault(INVALID_OPCODE),
            _ => return Flow::Next,
        };
        Flow::Jump
    }

    fn target(&mut self, it: &Instruction) -> u32 {
        self.get(it, it.target, it.width)
    }

    fn source(&mut self, it: &Instruction) -> u32 {
        self.get(it, it.source, it.width)
    }

    fn change(&mut self, it: &Instruction, change: impl FnOnce(&mut Self, u32) -> u32) {
        let old = self.target(it);
        let new = change(self, old);
        self.put(it, it.target, new);
    }

    /// The segment and the offset of a far pointer in memory.
    fn pointer(&mut self, it: &Instruction) -> (u16, u32) {
        let offset = self.read(self.address(it, 0), it.width);
        (
            self.read(self.address(it, it.width.bytes()), Width::Word) as u16,
            offset,
        )
    }

    #[inline(always)]
    pub fn multiply(&mut self, is_signed: bool, width: Width, factor: u32) {
        let accumulator = self.state.get(Ax, width);
        let (low, high) = self
            .state
            .flags
            .multiply(is_signed, width, accumulator, factor);
        self.state.set(Ax, width, low);
        self.state.set(high_half(width), width, high);
        self.linger(MULTIPLY_COST);
    }

    /// Changes nothing if the quotient does not fit.
    #[inline(always)]
    pub fn divide(&mut self, is_signed: bool, width: Width, divisor: u32) -> Option<()> {
        let dividend = (
            self.state.get(Ax, width),
            self.state.get(high_half(width), width),
        );
        let (quotient, remainder) = alu::divide(is_signed, width, dividend, divisor)?;
        self.state.set(Ax, width, quotient);
        self.state.set(high_half(width), width, remainder);
        self.linger(DIVIDE_COST);
        Some(())
    }

    #[inline(always)]
    pub fn sign_to_dx(&mut self, width: Width) {
        let sign = width.signed(self.state.get(Ax, width)) >> 31;
        self.state.set(Dx, width, sign as u32);
    }

    /// Takes one from CX, and says whether any is left.
    #[inline(always)]
    pub fn count_down(&mut self, width: Width) -> bool {
        let count = self.state.get(Cx, width).wrapping_sub(1);
        self.state.set(Cx, width, count);
        count != 0
    }

    pub fn goes_on(&self, repeat: Repeat) -> bool {
        repeat == Repeat::Once || self.state.flags.zero() == (repeat == Repeat::WhileEqual)
    }

    /// A bit's number in a register reaches beyond a memory operand, either way.
    fn bit(&mut self, it: &Instruction, operation: BitOperation) {
        let (number, mut it) = (it.width.signed(self.source(it)), *it);
        if it.source.mode == Mode::Register {
            let distance = number.div_euclid(it.width.bits() as i32) * it.width as i32;
            it.displacement = it.displacement.wrapping_add_signed(distance);
        }
        let (old, bit) = (self.target(&it), 1 << (number as u32 % it.width.bits()));
        self.state.flags.carry = old & bit != 0;
        match operation {
            BitOperation::Test => {}
            BitOperation::Set => self.put(&it, it.target, old | bit),
            BitOperation::Reset => self.put(&it, it.target, old & !bit),
            BitOperation::Complement => self.put(&it, it.target, old ^ bit),
        }
    }

    fn enter(&mut self, it: &Instruction) {
        let (width, level) = (it.width, it.displacement as u16 % 32);
        self.push(width, self.state.get(Bp, width));
        let frame = self.state.word(Sp).into();
        for outer in 1..level {
            let offset = self.state.word(Bp).wrapping_sub(outer * width as u16);
            let link = self.read(self.physical(Segment::Ss, offset.into()), width);
            self.push(width, link);
        }
        if level > 0 {
            self.push(width, frame);
        }
        self.state.set(Bp, width, frame);
        self.state
            .set_word(Sp, self.state.word(Sp).wrapping_sub(it.immediate as u16));
    }

    fn is_within_bounds(&mut self, it: &Instruction) -> bool {
        let [low, high] = [0, it.width.bytes()]
            .map(|at| it.width.signed(self.read(self.address(it, at), it.width)));
        (low..=high).contains(&it.width.signed(self.target(it)))
    }

    fn set_control(&mut self, bits: u16, is_set: bool) {
        self.state.flags.control = self.state.flags.control & !bits | (u16::from(is_set) * bits);
    }

    fn pop_flags(&mut self, width: Width, flow: Flow) -> Flow {
        let word = self.pop(width) as u16;
        self.state.set_flags(word);
        let lets_one_in = word & flag::INTERRUPT != 0 && self.is_interrupt_requested;
        if lets_one_in || word & flag::TRAP != 0 {
            Flow::Yield
        } else {
            flow
        }
    }

    fn vector(&mut self, number: u8) -> FarPointer {
        self.read(u32::from(number) * 4, Width::Double).into()
    }

    pub fn interrupt(&mut self, number: u8) -> Flow {
        let (handler, back) = (self.vector(number), self.state.code());
        for word in [self.state.flags(), back.segment, back.offset] {
            self.push(Width::Word, word.into());
        }
        self.set_control(flag::INTERRUPT | flag::TRAP, false);
        self.state.jump(handler);
        self.linger(INTERRUPT_COST);
        Flow::Jump
    }

    /// An interrupt that returns to the same instruction, and so for ever if it is the BIOS's `iret`.
    fn fault(&mut self, number: u8) -> Flow {
        let handler = self.vector(number);
        let is_ignored =
            handler.segment == SYSTEM_ROM && self.read(handler.physical(), Width::Byte) == IRET;
        match number {
            DIVIDE_ERROR if is_ignored => self.stop_with(Stop::DivideOverflow),
            INVALID_OPCODE if is_ignored => self.stop_with(Stop::InvalidInstruction),
            _ => {
                self.state.ip = self.start_ip;
                self.interrupt(number)
            }
        }
    }

    fn stop_with(&mut self, reason: fn(FarPointer) -> Stop) -> Flow {
        self.state.ip = self.start_ip;
        self.stop = Some(reason(self.state.code()));
        Flow::Yield
    }
}
