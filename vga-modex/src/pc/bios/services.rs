//! The way from a vector to a service of the BIOS, and the services that concern memory.

use super::{CLOCK, DOS, EQUIPMENT, KEYBOARD, MEMORY_SIZE, MOUSE, SYSTEM, VIDEO, halves, word};
use crate::pc::{Closed, EXTENDED_MEMORY, FarPointer, Handler, Machine, RAM_BYTES, Registers, rom};

const SERVICES: [u8; 8] = [
    VIDEO,
    EQUIPMENT,
    MEMORY_SIZE,
    SYSTEM,
    KEYBOARD,
    CLOCK,
    DOS,
    MOUSE,
];
/// Left at 0000:0000, which is how a program finds one for itself.
const USER_VECTORS: std::ops::RangeInclusive<u8> = 0x60..=0x67;

/// The variable that holds [`CONVENTIONAL_KIB`].
pub const MEMORY_KIB: u16 = 0x413;
const CONVENTIONAL_KIB: u16 = 640;
const EXTENDED_KIB: u16 = ((RAM_BYTES - EXTENDED_MEMORY) / 1024) as u16;

impl Machine {
    pub(super) fn fill_vector_table(&mut self) {
        let memory = &mut self.devices.low_memory;
        memory.set_word(MEMORY_KIB, CONVENTIONAL_KIB);
        for number in (0..=u8::MAX).filter(|number| !USER_VECTORS.contains(number)) {
            memory.set_vector(number, rom::IRET);
        }
        for number in SERVICES {
            let entry = rom::service_entry(number);
            let service = move |pc: &mut Self, registers: &mut _| pc.serve_hook(number, registers);
            self.place_handler(entry, Handler::with_registers(service));
            self.devices.low_memory.set_vector(number, entry);
        }
    }

    /// Makes a call wherever its vector leads.
    pub(super) fn call_vector(
        &mut self,
        number: u8,
        registers: &mut Registers,
        buffer: &mut [u8],
    ) -> Result<(), Closed> {
        if self.devices.low_memory.vector(number) == rom::service_entry(number) {
            return self.serve(number, registers, buffer);
        }
        let outer = std::mem::replace(&mut self.vectors.buffer, buffer.to_vec());
        self.interrupt_with(number, registers);
        buffer.copy_from_slice(&std::mem::replace(&mut self.vectors.buffer, outer));
        match std::mem::take(&mut self.vectors.was_closed) {
            true => Err(Closed),
            false => Ok(()),
        }
    }

    /// Serves a call that a hook has passed on. Like a real BIOS it enables interrupts meanwhile, or
    /// no key would ever come.
    fn serve_hook(&mut self, number: u8, registers: &mut Registers) {
        let mut buffer = std::mem::take(&mut self.vectors.buffer);
        let were_enabled = self.set_interrupts_enabled(true);
        let outcome = if self.vectors.processor.is_some() && buffer.is_empty() {
            self.serve_from_memory(number, registers)
        } else {
            self.serve(number, registers, &mut buffer)
        };
        self.set_interrupts_enabled(were_enabled);
        (self.vectors.buffer, self.vectors.was_closed) = (buffer, outcome.is_err());
    }

    /// The functions of INT 15h that concern memory.
    pub(super) fn memory_call(&mut self, registers: &mut Registers) {
        const MOVE_BLOCK: u8 = 0x87;
        const EXTENDED_SIZE: u8 = 0x88;
        const CONFIGURATION: u8 = 0xC0;
        let (function, al) = halves(registers.ax);
        registers.ax = match function {
            MOVE_BLOCK => {
                self.move_block(FarPointer::new(registers.es, registers.si), registers.cx);
                word(0, al)
            }
            EXTENDED_SIZE => EXTENDED_KIB,
            CONFIGURATION => {
                (registers.es, registers.bx) =
                    (rom::CONFIGURATION.segment, rom::CONFIGURATION.offset);
                word(0, al)
            }
            _ => return registers.carry = true,
        };
    }

    /// The third and fourth descriptors of `table` hold the 24-bit addresses.
    fn move_block(&mut self, table: FarPointer, words: u16) {
        let [source, destination] = [0x12, 0x1A].map(|offset| {
            u32::from_le_bytes(self.devices.low_memory.bytes(table.physical() + offset)) % RAM_BYTES
        });
        let mut bytes = vec![0; 2 * usize::from(words)];
        self.read_memory(source, &mut bytes);
        self.write_memory(destination, &bytes);
    }
}
