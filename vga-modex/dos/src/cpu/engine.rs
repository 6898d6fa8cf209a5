//! The CPU during one burst: its registers, its memory and the time that it has left.

use vga_modex::Machine;
use vga_modex::pc::{
    Author, CONVENTIONAL_BYTES, ConventionalMemory, EXTENDED_MEMORY, FarPointer, Speed, Timing,
};
use vga_modex::vga;

use super::Stop;
use super::code_map::CodeMap;
use super::instruction::{Instruction, Mode, Operand};
use super::state::{Register, Segment, State, Width};
use crate::memory::HIGH_MEMORY_AREA;

/// What lies between the card and extended memory.
pub const UPPER_MEMORY: std::ops::Range<u32> = vga::ADDRESSES.end..EXTENDED_MEMORY;

/// Steps call one another, and where the compiler makes no jumps of those calls the stack grows.
/// So they come back after this many instructions.
const PORTION_INSTRUCTIONS: i64 = 512;
/// Keeps a burst short whatever the card's timing is.
const MAX_BURST_NS: u64 = 1_000_000;

/// What a plain instruction takes: 4.4 cycles of a 33 MHz 386, or two of a 66 MHz 486.
pub const fn instruction_ns(speed: Speed) -> u16 {
    match speed {
        Speed::Isa386 => 132,
        Speed::LocalBus486 => 30,
        Speed::Unlimited => 10,
    }
}

/// What comes after an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Next,
    /// CS:IP has changed. This is where a burst ends once its time is up.
    Jump,
    /// The burst ends at once.
    Yield,
}

pub struct Engine<'pc> {
    pub state: State,
    /// The nanoseconds left of this portion of the burst. A trace is paid for as it is left.
    pub fuel: i64,
    /// The nanoseconds of the burst after that.
    reserve: i64,
    /// What was left when the machine's clock was last right.
    left_at_sync: i64,
    /// What the running trace has taken, this instruction included.
    pub unpaid_ns: i64,
    pub ram: Box<ConventionalMemory>,
    pub map: CodeMap,
    pub pc: &'pc mut Machine,
    pub instruction_ns: u16,
    pub timing: Timing,
    pub is_inspected: bool,
    pub is_interrupt_requested: bool,
    /// The running trace may be out of date.
    pub has_patched_code: bool,
    /// Memory has changed, or a device has been addressed. Only the general path notes it.
    pub has_acted: bool,
    /// The offset of the instruction that the general path is running.
    pub start_ip: u16,
    /// The step whose check of patched code has failed.
    pub stale_step: usize,
    pub stop: Option<Stop>,
    /// What the general path has written, for a [watcher](super::watch).
    pub card_bytes: u32,
    pub port_writes: u32,
}

impl<'pc> Engine<'pc> {
    /// Begins a burst. `ram` is what the machine holds in place of its memory meanwhile.
    #[inline]
    pub fn new(pc: &'pc mut Machine, mut ram: Box<ConventionalMemory>, mut map: CodeMap) -> Self {
        while let Some(change) = pc.take_memory_change() {
            map.note_load(change.start as usize..change.end as usize);
        }
        pc.exchange_memory(&mut ram);
        let (speed, left) = (pc.speed(), pc.quiet_ns().min(MAX_BURST_NS) as i64);
        Self {
            state: State::of(pc).clone(),
            fuel: 0,
            reserve: left,
            left_at_sync: left,
            unpaid_ns: 0,
            ram,
            map,
            instruction_ns: instruction_ns(speed),
            timing: speed.timing(),
            is_inspected: pc.is_inspected(),
            is_interrupt_requested: pc.is_interrupt_requested(),
            has_patched_code: false,
            has_acted: false,
            start_ip: 0,
            stale_step: 0,
            stop: None,
            card_bytes: 0,
            port_writes: 0,
            pc,
        }
    }

    /// Ends the burst, and gives the time that the machine's clock is behind.
    #[inline]
    pub fn finish(&mut self) -> u64 {
        self.pc.exchange_memory(&mut self.ram);
        State::of(self.pc).clone_from(&self.state);
        self.unsynced_ns() as u64
    }

    #[inline]
    pub fn left_ns(&self) -> i64 {
        self.fuel + self.reserve - self.unpaid_ns
    }

    pub fn unsynced_ns(&self) -> i64 {
        self.left_at_sync - self.left_ns()
    }

    pub fn refuel(&mut self) {
        let left = self.fuel + self.reserve;
        self.fuel = left.min(PORTION_INSTRUCTIONS * i64::from(self.instruction_ns));
        self.reserve = left - self.fuel;
    }

    /// Pays for an instruction that takes as long as that many more plain ones.
    #[inline(always)]
    pub fn linger(&mut self, instructions: u32) {
        self.fuel -= i64::from(instructions) * i64::from(self.instruction_ns);
    }

    /// Addresses a device at the present moment, which must lie within the burst. The device may
    /// bring the burst's end forward.
    #[inline]
    pub fn on_time<R>(&mut self, access: impl FnOnce(&mut Machine) -> R) -> R {
        self.pc.pass_quietly(self.unsynced_ns() as u64);
        let result = self.with_machine(access);
        self.left_at_sync = self
            .left_ns()
            .min(self.pc.quiet_ns().min(MAX_BURST_NS) as i64);
        self.reserve -= self.left_ns() - self.left_at_sync;
        (self.fuel, self.reserve) = (self.fuel + self.reserve.min(0), self.reserve.max(0));
        result
    }

    /// Makes an access that may lead to DMA, or to the inspector and the host.
    #[inline]
    fn with_machine<R>(&mut self, access: impl FnOnce(&mut Machine) -> R) -> R {
        self.has_acted = true;
        if self.is_inspected {
            let place = FarPointer::new(self.state.segment(Segment::Cs), self.start_ip);
            self.pc.set_author(Some(Author::Code(place)));
        }
        self.pc.exchange_memory(&mut self.ram);
        let result = access(self.pc);
        self.pc.exchange_memory(&mut self.ram);
        result
    }

    /// Pays for moving `length` bytes over the card's bus in one instruction.
    #[inline(always)]
    pub fn card_ns(&self, address: u32, length: u32, access_ns: u64) -> i64 {
        let bus = self.timing.bus_bytes as u32;
        let further = ((address & (bus - 1)) + length - 1) >> bus.trailing_zeros();
        (u64::from(1 + further) * access_ns) as i64
    }

    #[inline(always)]
    pub fn write_card(&mut self, address: u32, bytes: &[u8]) {
        self.card_bytes += bytes.len() as u32;
        if self.is_inspected {
            self.with_machine(|pc| pc.card_bus().write(address, bytes));
        } else {
            self.has_acted = true;
            self.pc.card_bus().write(address, bytes);
        }
    }

    /// The conventional memory at an address, if a read there is nothing more.
    #[inline(always)]
    pub fn plain_read(&self, address: u32, width: Width) -> Option<u32> {
        let address = address as usize;
        (address <= CONVENTIONAL_BYTES - 4).then_some(())?;
        Some(width.load(self.ram[address..].first_chunk()?))
    }

    /// The same for a write.
    #[inline(always)]
    pub fn plain_place(&mut self, address: u32, width: Width) -> Option<&mut [u8; 4]> {
        let address = address as usize;
        (address <= CONVENTIONAL_BYTES - 4).then_some(())?;
        (width.load(self.map.watched[address..].first_chunk()?) == 0).then_some(())?;
        self.ram[address..].first_chunk_mut()
    }

    fn wraps(&self, address: u32) -> bool {
        !self.state.is_a20_on && HIGH_MEMORY_AREA.contains(&address)
    }

    #[inline]
    pub fn read(&mut self, address: u32, width: Width) -> u32 {
        self.plain_read(address, width)
            .unwrap_or_else(|| self.read_slowly(address, width))
    }

    #[inline(never)]
    fn read_slowly(&mut self, address: u32, width: Width) -> u32 {
        let mut all = [0; 4];
        let bytes = &mut all[..width as usize];
        if is_on_card(address, width) {
            self.fuel -= self.card_ns(address, width.bytes(), self.timing.memory_read_ns);
            self.with_machine(|pc| pc.card_bus().read(address, bytes));
        } else if self.wraps(address) {
            return self.read(address - EXTENDED_MEMORY, width);
        } else if address >= vga::ADDRESSES.end {
            all = self.pc.peek_upper_memory(address);
        } else if let (Width::Byte, Some(&byte)) = (width, self.ram.get(address as usize)) {
            all[0] = byte;
        } else {
            for (address, byte) in (address..).zip(bytes) {
                *byte = self.read_slowly(address, Width::Byte) as u8;
            }
        }
        width.load(&all)
    }

    #[inline]
    pub fn write(&mut self, address: u32, width: Width, value: u32) {
        if let Some(place) = self.plain_place(address, width) {
            let is_change = width.load(place) != value & width.mask();
            width.store(place, value);
            self.has_acted |= is_change;
        } else {
            self.write_slowly(address, width, value);
        }
    }

    #[inline(never)]
    fn write_slowly(&mut self, address: u32, width: Width, value: u32) {
        let bytes = &value.to_le_bytes()[..width as usize];
        if is_on_card(address, width) {
            self.fuel -= self.card_ns(address, width.bytes(), self.timing.memory_write_ns);
            self.write_card(address, bytes);
        } else if self.wraps(address) {
            self.write(address - EXTENDED_MEMORY, width, value);
        } else if address >= vga::ADDRESSES.end {
            self.has_acted = true;
            self.pc.write_memory(address, bytes);
        } else {
            for (address, &byte) in (address as usize..).zip(bytes) {
                match self.ram.get_mut(address) {
                    None => self.write_slowly(address as u32, Width::Byte, byte.into()),
                    Some(old) if *old == byte => {}
                    Some(old) => {
                        (*old, self.has_acted) = (byte, true);
                        if self.map.watched[address] != 0 {
                            self.has_patched_code |= self.map.note_patch(address);
                        }
                    }
                }
            }
        }
    }

    /// The offset of a memory operand whose address has 16 bits.
    #[inline(always)]
    pub fn short_offset(&self, it: &Instruction) -> u16 {
        let sum = self
            .state
            .word(it.base)
            .wrapping_add(self.state.word(it.index));
        sum.wrapping_add(it.displacement as u16)
    }

    #[inline]
    pub fn offset(&self, it: &Instruction) -> u32 {
        if it.address_width == Width::Word {
            return self.short_offset(it).into();
        }
        let index = self.state.double_word(it.index) << it.scale;
        self.state
            .double_word(it.base)
            .wrapping_add(index)
            .wrapping_add(it.displacement)
    }

    /// Segments have no limits, as in the "unreal mode" that memory managers leave behind.
    #[inline(always)]
    pub fn physical(&self, segment: Segment, offset: u32) -> u32 {
        self.state.base(segment).wrapping_add(offset)
    }

    /// The address of the memory operand, or of a later part of it.
    #[inline]
    pub fn address(&self, it: &Instruction, further: u32) -> u32 {
        let offset = self.offset(it).wrapping_add(further);
        self.physical(it.segment, offset & it.address_width.mask())
    }

    pub fn get(&mut self, it: &Instruction, operand: Operand, width: Width) -> u32 {
        match operand.mode {
            Mode::Register => self.state.get(operand.register, width),
            Mode::Memory => self.read(self.address(it, 0), width),
            Mode::Immediate => it.immediate,
        }
    }

    pub fn put(&mut self, it: &Instruction, operand: Operand, value: u32) {
        match operand.mode {
            Mode::Memory => self.write(self.address(it, 0), it.width, value),
            _ => self.state.set(operand.register, it.width, value),
        }
    }

    pub fn push(&mut self, width: Width, value: u32) {
        let top = self.state.word(Register::Sp).wrapping_sub(width as u16);
        self.state.set_word(Register::Sp, top);
        self.write(self.physical(Segment::Ss, top.into()), width, value);
    }

    pub fn pop(&mut self, width: Width) -> u32 {
        let top = self.state.word(Register::Sp);
        self.state
            .set_word(Register::Sp, top.wrapping_add(width as u16));
        self.read(self.physical(Segment::Ss, top.into()), width)
    }

    /// The offset in CS of an address in the form of [`Instruction::end`].
    #[inline(always)]
    pub fn ip_at(&self, address: u16) -> u16 {
        address.wrapping_sub(self.state.base(Segment::Cs) as u16)
    }
}

#[inline(always)]
pub fn is_on_card(address: u32, width: Width) -> bool {
    (vga::ADDRESSES.start..=vga::ADDRESSES.end - width.bytes()).contains(&address)
}
