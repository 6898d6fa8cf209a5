//! From bytes to an [`Instruction`], by the opcode map of Intel's 80386 manual.

use super::alu::{Binary, Decimal, Shift, Unary};
use super::instruction::{BitOperation, Instruction, Kind, Mode, Operand, Repeat, StringOperation};
use super::state::{Register, Segment, Width};

/// One more than the longest instruction.
pub const WINDOW_BYTES: usize = 16;

const ACCUMULATOR: Operand = Operand::register(Register::Ax);
const BIT_OPERATIONS: [BitOperation; 4] = {
    use BitOperation::*;
    [Test, Set, Reset, Complement]
};

/// Decodes the instruction that begins `bytes`, which are at that physical address.
pub fn decode(bytes: &[u8; WINDOW_BYTES], address: usize) -> Instruction {
    let it = Instruction::nothing(address as u16);
    let mut decoder = Decoder {
        bytes,
        it,
        segment: None,
    };
    let kind = decoder.prefixed();
    let mut it = decoder.it;
    it.kind = kind
        .filter(|_| usize::from(it.length) < WINDOW_BYTES)
        .unwrap_or(Kind::Invalid);
    it.length = it.length.min(WINDOW_BYTES as u8);
    it.segment = decoder.segment.unwrap_or(it.segment);
    it.end = it.end.wrapping_add(it.length.into());
    it
}

fn register(number: u8, width: Width) -> Operand {
    use Register::*;
    let names = match width {
        Width::Byte => [Ax, Cx, Dx, Bx, Ah, Ch, Dh, Bh],
        _ => Register::ALL,
    };
    Operand::register(names[usize::from(number & 7)])
}

fn segment(number: u8) -> Option<Segment> {
    Segment::ALL.get(usize::from(number)).copied()
}

struct Decoder<'a> {
    bytes: &'a [u8; WINDOW_BYTES],
    it: Instruction,
    /// From a prefix.
    segment: Option<Segment>,
}

impl Decoder<'_> {
    fn byte(&mut self) -> u8 {
        self.it.length += 1;
        self.bytes[usize::from(self.it.length - 1) % WINDOW_BYTES]
    }

    fn number(&mut self, width: Width) -> u32 {
        (0..width.bytes()).fold(0, |value, place| {
            value | u32::from(self.byte()) << (8 * place)
        })
    }

    fn signed(&mut self, width: Width) -> u32 {
        width.signed(self.number(width)) as u32
    }

    /// An immediate of that width, sign-extended to the instruction's.
    fn immediate(&mut self, width: Width) {
        self.it.immediate = self.signed(width) & self.it.width.mask();
    }

    fn relative(&mut self, width: Width, kind: Kind) -> Kind {
        let distance = self.signed(width) as u16;
        let end = self.it.end.wrapping_add(self.it.length.into());
        self.it.immediate = end.wrapping_add(distance).into();
        kind
    }

    /// In most opcodes, a clear low bit means bytes.
    fn sized(&mut self, opcode: u8) -> Width {
        if opcode & 1 == 0 {
            self.it.width = Width::Byte;
        }
        self.it.width
    }

    /// Reads a ModR/M byte and its address. Gives its middle field and its operand.
    fn mod_rm(&mut self, width: Width) -> (u8, Operand) {
        let byte = self.byte();
        let (mode, middle, low) = (byte >> 6, byte >> 3 & 7, byte & 7);
        if mode == 3 {
            return (middle, register(low, width));
        }
        let is_absolute = match self.it.address_width {
            Width::Double => self.long_address(mode, low),
            _ => self.short_address(mode, low),
        };
        if is_absolute {
            self.it.base = Register::Zero;
        }
        if matches!(self.it.base, Register::Bp | Register::Sp) {
            self.it.segment = Segment::Ss;
        }
        if mode == 1 {
            self.it.displacement = self.signed(Width::Byte);
        } else if mode == 2 || is_absolute {
            self.it.displacement = self.number(self.it.address_width);
        }
        (middle, Operand::MEMORY)
    }

    fn short_address(&mut self, mode: u8, form: u8) -> bool {
        use Register::*;
        self.it.base = [Bx, Bx, Bp, Bp, Si, Di, Bp, Bx][usize::from(form)];
        self.it.index = [Si, Di, Si, Di, Zero, Zero, Zero, Zero][usize::from(form)];
        (mode, form) == (0, 6)
    }

    fn long_address(&mut self, mode: u8, form: u8) -> bool {
        let named = |number| register(number, Width::Double).register;
        self.it.base = named(form);
        if self.it.base == Register::Sp {
            let sib = self.byte();
            self.it.base = named(sib);
            if named(sib >> 3) != Register::Sp {
                (self.it.index, self.it.scale) = (named(sib >> 3), sib >> 6);
            }
        }
        (mode, self.it.base) == (0, Register::Bp)
    }

    /// An r/m target. Gives the field that extends the opcode.
    fn group(&mut self) -> u8 {
        let middle;
        (middle, self.it.target) = self.mod_rm(self.it.width);
        middle
    }

    /// r/m, reg.
    fn outward(&mut self, kind: Kind) -> Kind {
        self.it.source = register(self.group(), self.it.width);
        kind
    }

    /// reg, r/m.
    fn inward(&mut self, source_width: Width, kind: Kind) -> Kind {
        let (middle, source) = self.mod_rm(source_width);
        (self.it.target, self.it.source) = (register(middle, self.it.width), source);
        kind
    }

    /// reg, m.
    fn inward_from_memory(&mut self, kind: Kind) -> Option<Kind> {
        self.inward(self.it.width, kind);
        (self.it.source.mode == Mode::Memory).then_some(kind)
    }

    /// Bit 1 of the opcode says which way.
    fn either_way(&mut self, opcode: u8, kind: Kind) -> Kind {
        let width = self.sized(opcode);
        if opcode & 2 == 0 {
            self.outward(kind)
        } else {
            self.inward(width, kind)
        }
    }

    fn on(&mut self, target: Operand, kind: Kind) -> Kind {
        self.it.target = target;
        kind
    }

    fn with_immediate(&mut self, width: Width, kind: Kind) -> Kind {
        self.immediate(width);
        kind
    }

    fn with_unsigned(&mut self, width: Width, kind: Kind) -> Kind {
        self.it.immediate = self.number(width);
        kind
    }

    fn prefixed(&mut self) -> Option<Kind> {
        const LOCK: u8 = 0xF0;
        while usize::from(self.it.length) < WINDOW_BYTES {
            match self.byte() {
                prefix @ (0x26 | 0x2E | 0x36 | 0x3E) => self.segment = segment(prefix >> 3 & 3),
                prefix @ (0x64 | 0x65) => self.segment = segment(prefix & 7),
                0x66 => self.it.width = Width::Double,
                0x67 => self.it.address_width = Width::Double,
                LOCK => {}
                0xF2 => self.it.repeat = Repeat::WhileUnequal,
                0xF3 => self.it.repeat = Repeat::WhileEqual,
                0x0F => return self.second_page(),
                opcode @ ..0x80 => return self.first_half(opcode),
                opcode @ ..0xC0 => return self.third_quarter(opcode),
                opcode => return self.last_quarter(opcode),
            }
        }
        None
    }

    fn string(&mut self, opcode: u8, operation: StringOperation) -> Kind {
        self.sized(opcode);
        Kind::String(operation)
    }

    fn on_accumulator(&mut self, opcode: u8, operation: Binary) -> Kind {
        let width = self.sized(opcode);
        self.immediate(width);
        self.on(ACCUMULATOR, Kind::Binary(operation))
    }

    fn first_half(&mut self, opcode: u8) -> Option<Kind> {
        let (width, row) = (self.it.width, opcode >> 3);
        let short_or_full = if opcode & 2 != 0 { Width::Byte } else { width };
        Some(match opcode {
            0x06 | 0x0E | 0x16 | 0x1E => Kind::PushSegment(segment(row)?),
            0x07 | 0x17 | 0x1F => Kind::PopSegment(segment(row)?),
            0x27 => Kind::Decimal(Decimal::Daa),
            0x2F => Kind::Decimal(Decimal::Das),
            0x37 => Kind::Decimal(Decimal::Aaa),
            0x3F => Kind::Decimal(Decimal::Aas),
            ..0x40 => match Binary::ALL[usize::from(row)] {
                operation if opcode & 4 == 0 => self.either_way(opcode, Kind::Binary(operation)),
                operation => self.on_accumulator(opcode, operation),
            },
            0x40..0x48 => self.on(register(opcode, width), Kind::Unary(Unary::Inc)),
            0x48..0x50 => self.on(register(opcode, width), Kind::Unary(Unary::Dec)),
            0x50..0x58 => self.on(register(opcode, width), Kind::Push),
            0x58..0x60 => self.on(register(opcode, width), Kind::Pop),
            0x60 => Kind::PushAll,
            0x61 => Kind::PopAll,
            0x62 => self.inward_from_memory(Kind::Bound)?,
            0x68 | 0x6A => self.with_immediate(short_or_full, Kind::Push),
            0x69 | 0x6B => {
                let kind = self.inward(width, Kind::MultiplyInto { by_immediate: true });
                self.with_immediate(short_or_full, kind)
            }
            0x6C | 0x6D => self.string(opcode, StringOperation::In),
            0x6E | 0x6F => self.string(opcode, StringOperation::Out),
            0x70.. => self.relative(Width::Byte, Kind::JumpIf(opcode & 0xF)),
            _ => return None,
        })
    }

    fn far(&mut self, kind: Kind) -> Kind {
        self.it.displacement = self.number(self.it.width);
        self.with_unsigned(Width::Word, kind)
    }

    fn third_quarter(&mut self, opcode: u8) -> Option<Kind> {
        let width = self.it.width;
        Some(match opcode {
            0x80..=0x83 => {
                let width = self.sized(opcode);
                let kind = Kind::Binary(Binary::ALL[usize::from(self.group())]);
                self.with_immediate(if opcode == 0x83 { Width::Byte } else { width }, kind)
            }
            0x84 | 0x85 => self.either_way(opcode, Kind::Binary(Binary::Test)),
            0x86 | 0x87 => self.either_way(opcode & 1, Kind::Exchange),
            0x88..=0x8B => self.either_way(opcode, Kind::Move),
            0x8C => {
                let kind = Kind::StoreSegment(segment(self.group())?);
                if self.it.target.mode == Mode::Memory {
                    self.it.width = Width::Word;
                }
                kind
            }
            0x8D => self.inward_from_memory(Kind::LoadAddress)?,
            0x8E => {
                self.it.width = Width::Word;
                Kind::LoadSegment(segment(self.group()).filter(|&it| it != Segment::Cs)?)
            }
            0x8F => (self.group() == 0).then_some(Kind::Pop)?,
            0x90 | 0x9B => Kind::Nothing,
            0x91..=0x97 => {
                self.it.source = register(opcode, width);
                self.on(ACCUMULATOR, Kind::Exchange)
            }
            0x98 => {
                self.it.source = ACCUMULATOR;
                self.on(ACCUMULATOR, Kind::SignExtend(Width::of(width as u8 / 2)))
            }
            0x99 => Kind::SignToDx,
            0x9A => self.far(Kind::CallFar),
            0x9C => Kind::PushFlags,
            0x9D => Kind::PopFlags,
            0x9E => Kind::AhToFlags,
            0x9F => Kind::FlagsToAh,
            0xA0..=0xA3 => {
                self.sized(opcode);
                self.it.displacement = self.number(self.it.address_width);
                (self.it.target, self.it.source) = match opcode & 2 {
                    0 => (ACCUMULATOR, Operand::MEMORY),
                    _ => (Operand::MEMORY, ACCUMULATOR),
                };
                Kind::Move
            }
            0xA4 | 0xA5 => self.string(opcode, StringOperation::Move),
            0xA6 | 0xA7 => self.string(opcode, StringOperation::Compare),
            0xA8 | 0xA9 => self.on_accumulator(opcode, Binary::Test),
            0xAA | 0xAB => self.string(opcode, StringOperation::Store),
            0xAC | 0xAD => self.string(opcode, StringOperation::Load),
            0xAE | 0xAF => self.string(opcode, StringOperation::Scan),
            _ => {
                let width = self.sized(opcode >> 3);
                self.immediate(width);
                self.on(register(opcode, width), Kind::Move)
            }
        })
    }

    fn last_quarter(&mut self, opcode: u8) -> Option<Kind> {
        let width = self.it.width;
        Some(match opcode {
            0xC0 | 0xC1 | 0xD0..=0xD3 => {
                self.sized(opcode);
                let kind = Kind::Shift(Shift::ALL[usize::from(self.group())]);
                match opcode {
                    0xC0 | 0xC1 => self.it.immediate = self.byte().into(),
                    0xD0 | 0xD1 => self.it.immediate = 1,
                    _ => self.it.source = Operand::register(Register::Cx),
                }
                kind
            }
            0xC2 => self.with_unsigned(Width::Word, Kind::Return),
            0xC3 => Kind::Return,
            0xC4 => self.inward_from_memory(Kind::LoadPointer(Segment::Es))?,
            0xC5 => self.inward_from_memory(Kind::LoadPointer(Segment::Ds))?,
            0xC6 | 0xC7 => {
                let width = self.sized(opcode);
                (self.group() == 0).then(|| self.with_immediate(width, Kind::Move))?
            }
            0xC8 => {
                self.it.immediate = self.number(Width::Word);
                self.it.displacement = self.byte().into();
                Kind::Enter
            }
            0xC9 => Kind::Leave,
            0xCA => self.with_unsigned(Width::Word, Kind::ReturnFar),
            0xCB => Kind::ReturnFar,
            0xCC | 0xF1 => {
                self.it.immediate = if opcode == 0xCC { 3 } else { 1 };
                Kind::Interrupt
            }
            0xCD => self.with_unsigned(Width::Byte, Kind::Interrupt),
            0xCE => Kind::InterruptIfOverflow,
            0xCF => Kind::InterruptReturn,
            0xD4 => self.with_unsigned(Width::Byte, Kind::Aam),
            0xD5 => self.with_unsigned(Width::Byte, Kind::Aad),
            0xD6 => Kind::CarryToAl,
            0xD7 => Kind::Translate,
            0xD8..=0xDF => {
                let second = self.bytes[usize::from(self.it.length) % WINDOW_BYTES];
                self.it.immediate = u16::from_be_bytes([opcode & 7, second]).into();
                self.group();
                Kind::Coprocessor
            }
            0xE0 => self.relative(Width::Byte, Kind::Loop(Repeat::WhileUnequal)),
            0xE1 => self.relative(Width::Byte, Kind::Loop(Repeat::WhileEqual)),
            0xE2 => self.relative(Width::Byte, Kind::Loop(Repeat::Once)),
            0xE3 => self.relative(Width::Byte, Kind::JumpIfNoCount),
            0xE4..=0xE7 | 0xEC..=0xEF => {
                self.sized(opcode);
                match opcode & 8 {
                    0 => self.it.immediate = self.byte().into(),
                    _ => self.it.source = Operand::register(Register::Dx),
                }
                if opcode & 2 == 0 { Kind::In } else { Kind::Out }
            }
            0xE8 => self.relative(width, Kind::Call),
            0xE9 => self.relative(width, Kind::Jump),
            0xEA => self.far(Kind::JumpFar),
            0xEB => self.relative(Width::Byte, Kind::Jump),
            0xF4 => Kind::Halt,
            0xF5 => Kind::ComplementCarry,
            0xF6 | 0xF7 => match (self.sized(opcode), self.group()) {
                (width, 0 | 1) => self.with_immediate(width, Kind::Binary(Binary::Test)),
                (_, number @ (2 | 3)) => Kind::Unary(Unary::ALL[usize::from(number)]),
                (_, number @ (4 | 5)) => Kind::Multiply {
                    is_signed: number == 5,
                },
                (_, number) => Kind::Divide {
                    is_signed: number == 7,
                },
            },
            0xF8 | 0xF9 => Kind::SetCarry(opcode & 1 != 0),
            0xFA | 0xFB => Kind::SetInterrupts(opcode & 1 != 0),
            0xFC | 0xFD => Kind::SetDirection(opcode & 1 != 0),
            _ => match (self.sized(opcode), self.group(), self.it.target.mode) {
                (_, number @ (0 | 1), _) => Kind::Unary(Unary::ALL[usize::from(number)]),
                (Width::Byte, ..) => return None,
                (_, 2, _) => Kind::CallIndirect,
                (_, 3, Mode::Memory) => Kind::CallFar,
                (_, 4, _) => Kind::JumpIndirect,
                (_, 5, Mode::Memory) => Kind::JumpFar,
                (_, 6, _) => Kind::Push,
                _ => return None,
            },
        })
    }

    /// After 0Fh.
    fn second_page(&mut self) -> Option<Kind> {
        let (opcode, width) = (self.byte(), self.it.width);
        let narrow = if opcode & 1 == 0 {
            Width::Byte
        } else {
            Width::Word
        };
        Some(match opcode {
            0x01 => match (self.group(), self.it.target.mode) {
                (0 | 1, Mode::Memory) => Kind::StoreTable,
                // The tables matter only once protected mode begins.
                (2 | 3, Mode::Memory) => Kind::Nothing,
                (number @ (4 | 6), _) => {
                    self.it.width = Width::Word;
                    if number == 4 {
                        Kind::ReadControl
                    } else {
                        Kind::WriteControl
                    }
                }
                _ => return None,
            },
            0x06 => Kind::Nothing,
            // Of the control, debug and test registers, only CR0 holds anything.
            0x20..=0x24 | 0x26 => {
                let byte = self.byte();
                (self.it.width, self.it.target) = (Width::Double, register(byte, Width::Double));
                match (opcode, byte >> 3 & 7) {
                    (0x20, 0) => Kind::ReadControl,
                    (0x22, 0) => Kind::WriteControl,
                    _ if opcode & 2 == 0 => Kind::Move,
                    _ => Kind::Nothing,
                }
            }
            0x80..=0x8F => self.relative(width, Kind::JumpIf(opcode & 0xF)),
            0x90..=0x9F => {
                self.it.width = Width::Byte;
                self.group();
                Kind::SetIf(opcode & 0xF)
            }
            0xA0 | 0xA8 => Kind::PushSegment(segment(opcode >> 3 & 7)?),
            0xA1 | 0xA9 => Kind::PopSegment(segment(opcode >> 3 & 7)?),
            0xA3 | 0xAB | 0xB3 | 0xBB => {
                self.outward(Kind::Bit(BIT_OPERATIONS[usize::from(opcode >> 3 & 3)]))
            }
            0xA4 | 0xA5 | 0xAC | 0xAD => {
                let by_cl = opcode & 1 != 0;
                let kind = self.outward(match opcode & 8 {
                    0 => Kind::ShiftLeftDouble { by_cl },
                    _ => Kind::ShiftRightDouble { by_cl },
                });
                if by_cl {
                    kind
                } else {
                    self.with_unsigned(Width::Byte, kind)
                }
            }
            0xAF => self.inward(
                width,
                Kind::MultiplyInto {
                    by_immediate: false,
                },
            ),
            0xB2 | 0xB4 | 0xB5 => {
                self.inward_from_memory(Kind::LoadPointer(segment(opcode & 7)?))?
            }
            0xB6 | 0xB7 => self.inward(narrow, Kind::ZeroExtend(narrow)),
            0xBE | 0xBF => self.inward(narrow, Kind::SignExtend(narrow)),
            0xBA => {
                let operation = BIT_OPERATIONS[usize::from(self.group().checked_sub(4)?)];
                self.with_unsigned(Width::Byte, Kind::Bit(operation))
            }
            0xBC | 0xBD => self.inward(
                width,
                Kind::BitScan {
                    is_reverse: opcode == 0xBD,
                },
            ),
            _ => return None,
        })
    }
}
