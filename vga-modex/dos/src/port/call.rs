//! What a replacement is given: the machine, and the program as it stands at the routine's entry.

use std::ops::{Deref, DerefMut};

use vga_modex::Machine;
use vga_modex::pc::FarPointer;

use super::function::{result_in, slot_bytes};
use super::session::Session;
use super::value::{further, load};
use super::{Arguments, Convention, Place, Reg, Result, Returned, Value, code};
use crate::cpu::State;
use crate::cpu::watch::Position;

/// A routine that Rust has called returns to this offset in its own segment.
const RETURN_OFFSET: u16 = 0xFFFF;

/// A routine that has just been called.
#[derive(Clone, Copy)]
pub struct Frame {
    pub entry: Position,
    pub convention: Convention,
    pub caller: FarPointer,
}

impl Frame {
    pub fn on_stack(pc: &mut Machine, convention: Convention) -> Self {
        let entry = Position::of(State::of(pc));
        let mut caller: FarPointer = load(pc, entry.stack);
        if convention.is_near() {
            caller.segment = entry.code.segment;
        }
        Self {
            entry,
            convention,
            caller,
        }
    }

    /// The argument that was pushed last.
    pub fn arguments(&self) -> FarPointer {
        further(self.entry.stack, self.convention.return_bytes())
    }

    /// Unlike a recursive call, this leaves the stack above where it was.
    pub fn has_returned(&self, state: &State) -> bool {
        state.code().physical() == self.caller.physical()
            && is_above(state.stack(), self.entry.stack)
    }
}

/// Whether one stack pointer is the other after some pops.
pub fn is_above(one: FarPointer, other: FarPointer) -> bool {
    one.segment == other.segment && one.offset.wrapping_sub(other.offset) as i16 > 0
}

/// One call of a replaced routine. It is also the [`Machine`], with all of its methods.
///
/// While the function waits or addresses ports, the program's interrupt handlers run if its
/// interrupt flag is set. Rust's own computing takes no time on the machine's clock.
pub struct Call<'a> {
    pc: &'a mut Machine,
    session: &'a Session,
    frame: Frame,
    /// How many bytes of arguments have been read.
    taken: u16,
    /// The registers that the function has set or returned.
    given: Vec<Reg>,
}

impl Deref for Call<'_> {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        self.pc
    }
}

impl DerefMut for Call<'_> {
    fn deref_mut(&mut self) -> &mut Machine {
        self.pc
    }
}

impl Call<'_> {
    /// A register.
    pub fn get(&mut self, register: Reg) -> u16 {
        register.get(State::of(self.pc))
    }

    /// Changes a register, for the caller or for a routine that is about to be called.
    pub fn set(&mut self, register: Reg, value: impl Into<u16>) {
        register.set(State::of(self.pc), value.into());
        if !self.given.contains(&register) {
            self.given.push(register);
        }
        if register == Reg::Interrupt {
            self.let_interrupts_in();
        }
    }

    /// The argument after those that the function declares, and then the next, as `va_arg` gives.
    pub fn next_argument<T: Value>(&mut self) -> T {
        let before = self.taken;
        self.taken = before.wrapping_add(slot_bytes::<T>() as u16);
        let pascal_bytes = self.frame.convention.pascal_bytes();
        let depth = pascal_bytes.map_or(before, |all| all.wrapping_sub(self.taken));
        load(self.pc, further(self.frame.arguments(), depth))
    }

    /// Where a variable or a routine is.
    ///
    /// # Errors
    /// Like each method that takes a [`Place`], if it is an unknown name.
    pub fn pointer(&self, place: impl Place) -> Result<FarPointer> {
        self.session.symbols.find(place)
    }

    /// What a near pointer points at: that offset in DS.
    pub fn near(&mut self, offset: u16) -> FarPointer {
        FarPointer::new(self.get(Reg::Ds), offset)
    }

    /// An element of an array of `T`, for [`read`](Self::read) or [`write`](Self::write).
    ///
    /// # Errors
    /// If the place is unknown.
    pub fn element<T: Value>(&self, array: impl Place, index: u16) -> Result<FarPointer> {
        let bytes = index.wrapping_mul(T::BYTES as u16);
        Ok(further(self.pointer(array)?, bytes))
    }

    /// The value of a variable, or at a pointer.
    ///
    /// # Errors
    /// If the place is unknown.
    pub fn read<T: Value>(&mut self, place: impl Place) -> Result<T> {
        let pointer = self.pointer(place)?;
        Ok(load(self.pc, pointer))
    }

    /// Changes a variable, or what is at a pointer. Give a number its type: `0_u16`.
    ///
    /// # Errors
    /// If the place is unknown.
    pub fn write<T: Value>(&mut self, place: impl Place, value: T) -> Result {
        let (pointer, mut bytes) = (self.pointer(place)?, Vec::new());
        value.put(&mut bytes);
        self.pc.write_memory(pointer.physical(), &bytes);
        Ok(())
    }

    /// Reads a variable, lets `change` work on it, and writes it back.
    ///
    /// # Errors
    /// If the place is unknown.
    pub fn update<T: Value, R>(
        &mut self,
        place: impl Place,
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<R> {
        let pointer = self.pointer(place)?;
        let mut value = self.read(pointer)?;
        let result = change(&mut value);
        self.write(pointer, value).map(|()| result)
    }

    /// The bytes of a C string, without the zero.
    ///
    /// # Errors
    /// If the place is unknown.
    pub fn string(&mut self, place: impl Place) -> Result<Vec<u8>> {
        let start = self.pointer(place)?;
        let bytes = (0..=u16::MAX).map(|index| load(self.pc, further(start, index)));
        Ok(bytes.take_while(|&byte: &u8| byte != 0).collect())
    }

    /// Runs the original routine on the arguments that it was called with, and the registers as
    /// they are now.
    ///
    /// # Errors
    /// The [`Stop`](crate::cpu::Stop), if the program stops first.
    pub fn original<R: Returned>(&mut self) -> Result<R> {
        State::of(self.pc).jump(self.frame.entry.code);
        self.session.run_original(self.pc, &self.frame)?;
        Ok(self.resume())
    }

    /// Runs the original routine on other arguments.
    ///
    /// # Errors
    /// As for [`call`](Self::call).
    pub fn original_with<R: Returned>(&mut self, arguments: impl Arguments) -> Result<R> {
        let frame = self.enter(self.frame.entry.code, &arguments)?;
        self.session.run_original(self.pc, &frame)?;
        Ok(self.resume())
    }

    /// Calls any routine, or its replacement if it has one. The arguments are a tuple, whose
    /// numbers need their types: `(x, 8_i16)`.
    ///
    /// # Errors
    /// If the place is unknown, a Pascal routine takes other arguments, or the program stops first.
    pub fn call<R: Returned>(
        &mut self,
        routine: impl Place,
        arguments: impl Arguments,
    ) -> Result<R> {
        let frame = self.enter(self.pointer(routine)?, &arguments)?;
        self.session.run_to_return(self.pc, &frame)?;
        Ok(self.resume())
    }

    /// The instructions that a routine can reach, as they are now.
    ///
    /// # Errors
    /// If the place is unknown.
    pub fn disassemble(&mut self, routine: impl Place) -> Result<String> {
        let entry = self.pointer(routine)?;
        Ok(code::listing(self.pc, entry, &self.session.symbols))
    }

    /// Does what a caller does, up to its `call` instruction.
    fn enter(&mut self, routine: FarPointer, arguments: &impl Arguments) -> Result<Frame> {
        let convention = self.session.convention(self.pc, routine)?;
        let mut slots = arguments.each();
        if convention.pascal_bytes().is_some() {
            slots.reverse();
        }
        let arguments = slots.concat();
        (self.session).expect_arguments(routine, convention, arguments.len())?;

        self.pc.set_interrupts_enabled(false);
        let (state, mut bytes) = (State::of(self.pc), Vec::new());
        [RETURN_OFFSET, routine.segment, state.flags()].put(&mut bytes);
        bytes.truncate(convention.return_bytes().into());
        bytes.extend(arguments);
        let top = further(state.stack(), (bytes.len() as u16).wrapping_neg());
        state.set_stack(top);
        state.jump(routine);
        if convention == Convention::Interrupt {
            Reg::Interrupt.set(state, 0);
        }
        self.pc.write_memory(top.physical(), &bytes);
        self.session.note_stack(top);
        Ok(Frame::on_stack(self.pc, convention))
    }

    /// Comes back to the function from machine code.
    fn resume<R: Returned>(&mut self) -> R {
        let state = State::of(self.pc);
        state.jump(self.frame.entry.code);
        state.set_stack(self.frame.entry.stack);
        let result = result_in(state);
        // What was set before was for the callee.
        self.given.clear();
        self.let_interrupts_in();
        result
    }

    fn let_interrupts_in(&mut self) {
        let are_enabled = self.get(Reg::Interrupt) != 0 && !self.session.cpu.holds_interrupts.get();
        self.pc.set_interrupts_enabled(are_enabled);
    }

    pub(super) fn give<R: Returned>(&mut self, result: R) {
        let (state, bits) = (State::of(self.pc), result.to_bits());
        // C widens a byte to all of AX.
        let words = [(Reg::Ax, bits as u16), (Reg::Dx, (bits >> 16) as u16)];
        for (register, word) in words.into_iter().take(R::REGISTERS.len()) {
            register.set(state, word);
        }
        self.given.extend(R::REGISTERS);
    }

    /// Runs `body` in place of a routine, and returns to the routine's caller. Gives the registers
    /// that it has set.
    pub(super) fn make(
        pc: &mut Machine,
        session: &Session,
        frame: Frame,
        body: &dyn Fn(&mut Call) -> Result,
    ) -> Result<Vec<Reg>> {
        let mut call = Call {
            pc,
            session,
            frame,
            taken: 0,
            given: Vec::new(),
        };
        call.let_interrupts_in();
        let outcome = body(&mut call);
        let Call { pc, given, .. } = call;
        pc.set_interrupts_enabled(false);
        outcome?;

        let [_, _, stacked_flags]: [u16; 3] = load(pc, frame.entry.stack);
        let state = State::of(pc);
        if frame.convention == Convention::Interrupt {
            let left = state.clone();
            state.set_flags(stacked_flags);
            for flag in given
                .iter()
                .filter(|it| it.is_flag() && **it != Reg::Interrupt)
            {
                flag.set(state, flag.get(&left));
            }
        }
        let removed = frame.convention.pascal_bytes().unwrap_or(0);
        state.set_stack(further(frame.arguments(), removed));
        state.jump(frame.caller);
        Ok(given)
    }
}
