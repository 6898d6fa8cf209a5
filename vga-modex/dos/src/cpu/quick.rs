//! Steps for the common instructions, each compiled for one width and one kind of operand.
//!
//! They handle 16-bit addresses in conventional memory. For anything else they change nothing, and
//! leave the instruction to the [general] path.

use super::alu::{Binary, Shift, Unary};
use super::engine::{Engine, UPPER_MEMORY, is_on_card};
use super::execute::MULTIPLY_COST;
use super::flags::{Flags, flag};
use super::instruction::{Instruction, Kind, Mode, Operand, Repeat, StringOperation};
use super::state::Register::{self, Ax, Bp, Di, Si, Sp};
use super::state::{Segment, Width};
use super::step::{Exit, Run, Step, Steps, general, jump};

const REGISTER: u8 = Mode::Register as u8;
const MEMORY: u8 = Mode::Memory as u8;
const IMMEDIATE: u8 = Mode::Immediate as u8;
const WORD: Width = Width::Word;

/// Makes a constant of a value, for each of the cases that have steps of their own.
macro_rules! with {
    ($name:ident = $value:expr, [$($case:expr),*], $then:expr) => {
        match $value as u8 {
            $(value if value == $case => {
                const $name: u8 = $case;
                $then
            })*
            _ => general as Run,
        }
    };
}

/// The quickest way to run an instruction. Its flags may be left out if nothing will read them.
pub fn choose(it: &Instruction, needs_flags: bool) -> Run {
    let (target, source) = (it.target.mode, it.source.mode);
    macro_rules! sized {
        ($then:expr) => {
            with!(W = it.width, [1, 2, 4], $then)
        };
    }
    macro_rules! wide {
        ($then:expr) => {
            with!(W = it.width, [2, 4], $then)
        };
    }
    macro_rules! placed {
        ($mode:expr, $then:expr) => {
            with!(M = $mode, [REGISTER, MEMORY], $then)
        };
    }
    macro_rules! flagged {
        ($then:expr) => {
            with!(F = needs_flags, [0, 1], $then)
        };
    }
    if it.address_width != WORD {
        return general;
    }
    match it.kind {
        Kind::Binary(operation) if target == Mode::Memory => with!(
            O = operation,
            [0, 1, 2, 3, 4, 5, 6, 7, 8],
            sized!(with!(
                M = source,
                [REGISTER, IMMEDIATE],
                binary_in_memory::<O, W, M>
            ))
        ),
        Kind::Binary(operation) if needs_flags => with!(
            O = operation,
            [0, 1, 2, 3, 4, 5, 6, 7, 8],
            sized!(with!(
                M = source,
                [REGISTER, MEMORY, IMMEDIATE],
                binary::<O, W, M, 1>
            ))
        ),
        Kind::Binary(operation) => with!(
            O = operation,
            [0, 1, 2, 3, 4, 5, 6],
            sized!(with!(
                M = source,
                [REGISTER, MEMORY, IMMEDIATE],
                binary::<O, W, M, 0>
            ))
        ),
        Kind::Unary(operation) if target == Mode::Memory => {
            with!(O = operation, [0, 1], sized!(unary_in_memory::<O, W>))
        }
        Kind::Unary(operation) => with!(
            O = operation,
            [0, 1, 2, 3],
            sized!(flagged!(unary::<O, W, F>))
        ),
        Kind::Shift(operation) if target == Mode::Register => {
            with!(
                O = operation,
                [0, 1, 2, 3, 4, 5, 7],
                sized!(flagged!(shift::<O, W, F>))
            )
        }
        Kind::ShiftLeftDouble { by_cl: false } if target == Mode::Register => {
            wide!(shift_double::<1, W>)
        }
        Kind::ShiftRightDouble { by_cl: false } if target == Mode::Register => {
            wide!(shift_double::<0, W>)
        }
        Kind::Multiply { is_signed } => with!(
            S = is_signed,
            [0, 1],
            wide!(placed!(target, multiply::<S, W, M>))
        ),
        Kind::Divide { is_signed } => with!(
            S = is_signed,
            [0, 1],
            wide!(placed!(target, divide::<S, W, M>))
        ),
        Kind::MultiplyInto { by_immediate: true } => wide!(placed!(source, scale::<W, M>)),
        Kind::Move if target == Mode::Memory => {
            sized!(with!(M = source, [REGISTER, IMMEDIATE], store::<W, M>))
        }
        Kind::Move if source == Mode::Memory => sized!(load::<W>),
        Kind::Move => sized!(with!(M = source, [REGISTER, IMMEDIATE], copy::<W, M>)),
        Kind::ZeroExtend(from) => with!(
            N = from,
            [1, 2],
            wide!(placed!(source, extend::<0, N, W, M>))
        ),
        Kind::SignExtend(from) => with!(
            N = from,
            [1, 2],
            wide!(placed!(source, extend::<1, N, W, M>))
        ),
        Kind::SignToDx => wide!(sign_to_dx::<W>),
        Kind::Exchange if target == Mode::Register => sized!(exchange::<W>),
        Kind::Push => wide!(with!(
            M = target,
            [REGISTER, MEMORY, IMMEDIATE],
            push::<W, M>
        )),
        Kind::Pop if target == Mode::Register => wide!(pop::<W>),
        Kind::String(operation) if it.repeat == Repeat::Once => match operation {
            StringOperation::Load => sized!(load_string::<W>),
            StringOperation::Store => sized!(store_string::<W>),
            StringOperation::Move => sized!(move_string::<W>),
            _ => general,
        },
        Kind::Nothing => nothing,
        Kind::Jump => jump_near,
        Kind::JumpIf(condition) => {
            with!(
                C = condition,
                [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
                jump_if::<C>
            )
        }
        Kind::Loop(Repeat::Once) => repeat,
        _ if it.width != WORD => general,
        Kind::LoadAddress => load_address,
        Kind::LoadSegment(_) => placed!(target, load_segment::<M>),
        Kind::StoreSegment(_) if target == Mode::Register => store_segment,
        Kind::LoadPointer(_) => load_pointer,
        Kind::PushSegment(_) => push_segment,
        Kind::PopSegment(_) => pop_segment,
        Kind::Leave => leave,
        Kind::Call => call,
        Kind::CallFar => with!(M = target, [MEMORY, IMMEDIATE], call_far::<M>),
        Kind::Return => return_near,
        Kind::ReturnFar => return_far,
        _ => general,
    }
}

/// Defines steps that go on to the next one. A body that gives up with `?` must have changed nothing.
macro_rules! steps {
    ($(fn $name:ident$(<$($constant:ident),*>)?($cpu:ident, $it:ident) $(else ($other:expr))? $body:block)*) => {$(
        fn $name$(<$(const $constant: u8),*>)?(cpu: &mut Engine, all: &Steps, steps: &[Step]) -> Exit {
            #[inline(always)]
            fn body$(<$(const $constant: u8),*>)?($cpu: &mut Engine, $it: &Instruction) -> Option<()> {
                $body;
                Some(())
            }
            let [step, next, ..] = steps else { return Exit::Resume };
            match body$(::<$($constant),*>)?(cpu, &step.it) {
                Some(()) => (next.run)(cpu, all, &steps[1..]),
                None => [$($other as Run,)? general as Run][0](cpu, all, steps),
            }
        }
    )*};
}

/// Defines steps that always jump. A body gives the new IP.
macro_rules! jumps {
    ($(fn $name:ident$(<$constant:ident>)?($cpu:ident, $it:ident) $body:block)*) => {$(
        fn $name$(<const $constant: u8>)?(cpu: &mut Engine, all: &Steps, steps: &[Step]) -> Exit {
            #[inline(always)]
            fn body$(<const $constant: u8>)?($cpu: &mut Engine, $it: &Instruction) -> Option<u16> {
                Some($body)
            }
            let [step, ..] = steps else { return Exit::Resume };
            match body$(::<$constant>)?(cpu, &step.it) {
                Some(ip) => jump(cpu, all, step, ip),
                None => general(cpu, all, steps),
            }
        }
    )*};
}

impl Engine<'_> {
    #[inline(always)]
    fn short_address(&self, it: &Instruction) -> u32 {
        self.physical(it.segment, self.short_offset(it).into())
    }

    #[inline(always)]
    fn operand(&self, it: &Instruction, operand: Operand, mode: u8, width: u8) -> Option<u32> {
        match mode {
            REGISTER => Some(self.state.get(operand.register, Width::of(width))),
            MEMORY => self.plain_read(self.short_address(it), Width::of(width)),
            _ => Some(it.immediate & Width::of(width).mask()),
        }
    }

    #[inline(always)]
    fn set_target(&mut self, it: &Instruction, width: u8, value: u32) {
        self.state.set(it.target.register, Width::of(width), value);
    }

    /// Changes the target register. Unless the flags are `needed`, it works on a copy of them.
    #[inline(always)]
    fn change_target(
        &mut self,
        it: &Instruction,
        width: u8,
        needed: u8,
        change: impl FnOnce(&mut Flags, u32) -> u32,
    ) {
        let (old, mut copy) = (
            self.state.get(it.target.register, Width::of(width)),
            self.state.flags,
        );
        let new = change(
            if needed != 0 {
                &mut self.state.flags
            } else {
                &mut copy
            },
            old,
        );
        self.set_target(it, width, new);
    }

    #[inline(always)]
    fn change_memory(
        &mut self,
        it: &Instruction,
        width: Width,
        change: impl FnOnce(&mut Flags, u32) -> u32,
    ) -> Option<()> {
        let address = self.short_address(it);
        let old = width.load(self.plain_place(address, width)?);
        let new = change(&mut self.state.flags, old);
        width.store(self.ram[address as usize..].first_chunk_mut()?, new);
        Some(())
    }

    #[inline(always)]
    fn plain_write(&mut self, address: u32, width: Width, value: u32) -> Option<()> {
        width.store(self.plain_place(address, width)?, value);
        Some(())
    }

    #[inline(always)]
    fn plain_card_write(&mut self, address: u32, width: Width, value: u32) -> Option<()> {
        (is_on_card(address, width) && !self.is_inspected).then_some(())?;
        self.fuel -= self.card_ns(address, width.bytes(), self.timing.memory_write_ns);
        for place in 0..width.bytes() {
            self.pc
                .card_bus()
                .poke(address + place, (value >> (8 * place)) as u8);
        }
        Some(())
    }

    #[inline(always)]
    fn pointed_at(&self, segment: Segment, pointer: Register) -> u32 {
        self.physical(segment, self.state.word(pointer).into())
    }

    #[inline(always)]
    fn add_to(&mut self, register: Register, amount: u16) {
        self.state
            .set_word(register, self.state.word(register).wrapping_add(amount));
    }

    #[inline(always)]
    fn step_string(&mut self, pointer: Register, width: u8) {
        let is_down = self.state.flags.has(flag::DIRECTION);
        self.add_to(
            pointer,
            if is_down {
                u16::from(width).wrapping_neg()
            } else {
                width.into()
            },
        );
    }

    #[inline(always)]
    fn plain_push(&mut self, width: Width, value: u32) -> Option<()> {
        let top = self.state.word(Sp).checked_sub(width as u16)?;
        self.plain_write(self.physical(Segment::Ss, top.into()), width, value)?;
        self.state.set_word(Sp, top);
        Some(())
    }

    /// Also drops that many bytes of arguments.
    #[inline(always)]
    fn plain_pop(&mut self, width: Width, arguments: u32) -> Option<u32> {
        let value = self.plain_read(self.pointed_at(Segment::Ss, Sp), width)?;
        self.add_to(Sp, (width as u16).wrapping_add(arguments as u16));
        Some(value)
    }

    /// The offset and the segment at an address, unless they lie across the end of its segment.
    #[inline(always)]
    fn plain_pointer(&self, segment: Segment, offset: u16) -> Option<(u16, u16)> {
        offset.checked_add(2)?;
        let half =
            |further| self.plain_read(self.physical(segment, u32::from(offset) + further), WORD);
        Some((half(0)? as u16, half(2)? as u16))
    }
}

#[inline(always)]
fn named_segment(it: &Instruction) -> Option<Segment> {
    match it.kind {
        Kind::LoadSegment(segment)
        | Kind::StoreSegment(segment)
        | Kind::LoadPointer(segment)
        | Kind::PushSegment(segment)
        | Kind::PopSegment(segment) => Some(segment),
        _ => None,
    }
}

// O is an operation, W a width in bytes, M an operand's mode, F whether the flags are needed, and S
// whether numbers are signed.
steps! {
    fn nothing(_cpu, _it) {}

    fn binary<O, W, M, F>(cpu, it) {
        let (operation, b) = (Binary::ALL[O as usize], cpu.operand(it, it.source, M, W)?);
        if operation.keeps_result() {
            cpu.change_target(it, W, F, |flags, a| flags.binary(operation, Width::of(W), a, b));
        } else {
            let a = cpu.operand(it, it.target, REGISTER, W)?;
            cpu.state.flags.binary(operation, Width::of(W), a, b);
        }
    }

    fn binary_in_memory<O, W, M>(cpu, it) {
        let (operation, b) = (Binary::ALL[O as usize], cpu.operand(it, it.source, M, W)?);
        if operation.keeps_result() {
            cpu.change_memory(it, Width::of(W), |flags, a| flags.binary(operation, Width::of(W), a, b))?;
        } else {
            let a = cpu.operand(it, it.target, MEMORY, W)?;
            cpu.state.flags.binary(operation, Width::of(W), a, b);
        }
    }

    fn unary<O, W, F>(cpu, it) {
        cpu.change_target(it, W, F, |flags, a| flags.unary(Unary::ALL[O as usize], Width::of(W), a));
    }

    fn unary_in_memory<O, W>(cpu, it) {
        cpu.change_memory(it, Width::of(W), |flags, a| flags.unary(Unary::ALL[O as usize], Width::of(W), a))?;
    }

    fn shift<O, W, F>(cpu, it) {
        // One of the two is 0.
        let count = u32::from(cpu.state.byte(it.source.register)) | it.immediate;
        cpu.change_target(it, W, F, |flags, a| flags.shift(Shift::ALL[O as usize], Width::of(W), a, count));
    }

    fn shift_double<LEFT, W>(cpu, it) {
        let fill = cpu.operand(it, it.source, REGISTER, W)?;
        cpu.change_target(it, W, 1, |flags, a| flags.shift_double(LEFT != 0, Width::of(W), a, fill, it.immediate));
    }

    fn multiply<S, W, M>(cpu, it) {
        cpu.multiply(S != 0, Width::of(W), cpu.operand(it, it.target, M, W)?);
    }

    fn divide<S, W, M>(cpu, it) {
        cpu.divide(S != 0, Width::of(W), cpu.operand(it, it.target, M, W)?)?;
    }

    fn scale<W, M>(cpu, it) {
        let source = cpu.operand(it, it.source, M, W)?;
        cpu.change_target(it, W, 1, |flags, _| flags.multiply(true, Width::of(W), source, it.immediate).0);
        cpu.linger(MULTIPLY_COST);
    }

    fn copy<W, M>(cpu, it) {
        cpu.set_target(it, W, cpu.operand(it, it.source, M, W)?);
    }

    fn load<W>(cpu, it) else (load_from_upper_memory::<W>) {
        cpu.set_target(it, W, cpu.operand(it, it.source, MEMORY, W)?);
    }

    fn load_from_upper_memory<W>(cpu, it) {
        let address = Some(cpu.short_address(it)).filter(|address| UPPER_MEMORY.contains(address))?;
        cpu.set_target(it, W, u32::from_le_bytes(cpu.pc.peek_upper_memory(address)));
    }

    fn store<W, M>(cpu, it) else (store_on_card::<W, M>) {
        cpu.plain_write(cpu.short_address(it), Width::of(W), cpu.operand(it, it.source, M, W)?)?;
    }

    fn store_on_card<W, M>(cpu, it) {
        cpu.plain_card_write(cpu.short_address(it), Width::of(W), cpu.operand(it, it.source, M, W)?)?;
    }

    fn extend<S, FROM, W, M>(cpu, it) {
        let value = cpu.operand(it, it.source, M, FROM)?;
        cpu.set_target(it, W, if S != 0 { Width::of(FROM).signed(value) as u32 } else { value });
    }

    fn sign_to_dx<W>(cpu, _it) {
        cpu.sign_to_dx(Width::of(W));
    }

    fn exchange<W>(cpu, it) {
        let (a, b) = (cpu.operand(it, it.target, REGISTER, W)?, cpu.operand(it, it.source, REGISTER, W)?);
        cpu.state.set(it.source.register, Width::of(W), a);
        cpu.set_target(it, W, b);
    }

    fn load_address(cpu, it) {
        cpu.state.set_word(it.target.register, cpu.short_offset(it));
    }

    fn load_segment<M>(cpu, it) {
        cpu.state.set_segment(named_segment(it)?, cpu.operand(it, it.target, M, 2)? as u16);
    }

    fn store_segment(cpu, it) {
        cpu.state.set_word(it.target.register, cpu.state.segment(named_segment(it)?));
    }

    fn load_pointer(cpu, it) {
        let (offset, segment) = cpu.plain_pointer(it.segment, cpu.short_offset(it))?;
        cpu.state.set_segment(named_segment(it)?, segment);
        cpu.state.set_word(it.target.register, offset);
    }

    fn push<W, M>(cpu, it) {
        cpu.plain_push(Width::of(W), cpu.operand(it, it.target, M, W)?)?;
    }

    fn pop<W>(cpu, it) {
        let value = cpu.plain_pop(Width::of(W), 0)?;
        cpu.set_target(it, W, value);
    }

    fn push_segment(cpu, it) {
        cpu.plain_push(WORD, cpu.state.segment(named_segment(it)?).into())?;
    }

    fn pop_segment(cpu, it) {
        let (segment, value) = (named_segment(it)?, cpu.plain_pop(WORD, 0)?);
        cpu.state.set_segment(segment, value as u16);
    }

    fn leave(cpu, _it) {
        let frame = cpu.plain_read(cpu.pointed_at(Segment::Ss, Bp), WORD)?;
        cpu.state.set_word(Sp, cpu.state.word(Bp).wrapping_add(2));
        cpu.state.set(Bp, WORD, frame);
    }

    fn load_string<W>(cpu, it) {
        cpu.state.set(Ax, Width::of(W), cpu.plain_read(cpu.pointed_at(it.segment, Si), Width::of(W))?);
        cpu.step_string(Si, W);
    }

    fn store_string<W>(cpu, _it) else (store_string_on_card::<W>) {
        cpu.plain_write(cpu.pointed_at(Segment::Es, Di), Width::of(W), cpu.state.get(Ax, Width::of(W)))?;
        cpu.step_string(Di, W);
    }

    fn store_string_on_card<W>(cpu, _it) {
        cpu.plain_card_write(cpu.pointed_at(Segment::Es, Di), Width::of(W), cpu.state.get(Ax, Width::of(W)))?;
        cpu.step_string(Di, W);
    }

    fn move_string<W>(cpu, it) {
        let (address, width) = (cpu.pointed_at(Segment::Es, Di), Width::of(W));
        let value = cpu.plain_read(cpu.pointed_at(it.segment, Si), width)?;
        cpu.plain_write(address, width, value).or_else(|| cpu.plain_card_write(address, width, value))?;
        cpu.step_string(Si, W);
        cpu.step_string(Di, W);
    }
}

jumps! {
    fn jump_near(cpu, it) {
        cpu.ip_at(it.immediate as u16)
    }

    fn call(cpu, it) {
        cpu.plain_push(WORD, cpu.ip_at(it.end).into())?;
        cpu.ip_at(it.immediate as u16)
    }

    fn call_far<M>(cpu, it) {
        let (offset, segment) = match M {
            MEMORY => cpu.plain_pointer(it.segment, cpu.short_offset(it))?,
            _ => (it.displacement as u16, it.immediate as u16),
        };
        cpu.plain_push(Width::Double, u32::from(cpu.state.segment(Segment::Cs)) << 16 | u32::from(cpu.ip_at(it.end)))?;
        cpu.state.set_segment(Segment::Cs, segment);
        offset
    }

    fn return_near(cpu, it) {
        cpu.plain_pop(WORD, it.immediate)? as u16
    }

    fn return_far(cpu, it) {
        let (offset, segment) = cpu.plain_pointer(Segment::Ss, cpu.state.word(Sp))?;
        cpu.add_to(Sp, (it.immediate as u16).wrapping_add(4));
        cpu.state.set_segment(Segment::Cs, segment);
        offset
    }
}

#[inline(always)]
fn branch(
    cpu: &mut Engine,
    all: &Steps,
    steps: &[Step],
    is_taken: impl FnOnce(&mut Engine) -> bool,
) -> Exit {
    let [step, next, ..] = steps else {
        return Exit::Resume;
    };
    if is_taken(cpu) {
        jump(cpu, all, step, cpu.ip_at(step.it.immediate as u16))
    } else {
        (next.run)(cpu, all, &steps[1..])
    }
}

fn jump_if<const CONDITION: u8>(cpu: &mut Engine, all: &Steps, steps: &[Step]) -> Exit {
    branch(cpu, all, steps, |cpu| cpu.state.flags.meet(CONDITION))
}

fn repeat(cpu: &mut Engine, all: &Steps, steps: &[Step]) -> Exit {
    branch(cpu, all, steps, |cpu| cpu.count_down(WORD))
}
