//! The manager as a DOS device, which is how programs find it.

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Handler, Registers};

use crate::memory::{DRIVER_SEGMENT, Fields, set_low};

/// The name of the manager's device.
pub(crate) const DEVICE_NAME: &[u8; 8] = b"EMMXXXX0";
/// The handle that INT 21h gives for the device.
const DEVICE_HANDLE: u16 = 0xFE;

const HEADER: FarPointer = FarPointer::new(DRIVER_SEGMENT, 0);
/// What comes before the name: no next driver, the attributes of a character device, and two entries.
const HEADER_FIELDS: [u8; 10] = [0xFF, 0xFF, 0xFF, 0xFF, 0x00, 0xC0, 0, 0, 0, 0];
const ENTRY: FarPointer = FarPointer::new(DRIVER_SEGMENT, 0x20);
const NOP_OPCODE: u8 = 0x90;

const DOS: u8 = 0x21;
const OPEN: u8 = 0x3D;
const CLOSE: u8 = 0x3E;
const CONTROL: u8 = 0x44;
const DESCRIBE: u8 = 0x00;
const OUTPUT_STATUS: u8 = 0x07;
const IS_CHARACTER_DEVICE: u16 = 0xC080;
const READY: u8 = 0xFF;

pub fn install(pc: &mut Machine, manager: Handler) {
    pc.write_memory(
        HEADER.physical(),
        &[&HEADER_FIELDS[..], DEVICE_NAME].concat(),
    );
    pc.poke(ENTRY.physical(), NOP_OPCODE);
    pc.place_handler(ENTRY, manager.clone());
    pc.set_vector(super::VECTOR, manager);

    let dos = pc.vector(DOS);
    let hook = move |pc: &mut _, registers: &mut Registers| match (
        registers.ax.to_be_bytes(),
        registers.bx,
    ) {
        ([OPEN, _], _) if names_device(pc, registers) => registers.ax = DEVICE_HANDLE,
        ([CONTROL, DESCRIBE], DEVICE_HANDLE) => registers.dx = IS_CHARACTER_DEVICE,
        ([CONTROL, OUTPUT_STATUS], DEVICE_HANDLE) => set_low(&mut registers.ax, READY),
        ([CLOSE, _], DEVICE_HANDLE) => {}
        _ => dos.call_with(pc, registers),
    };
    pc.set_vector(DOS, Handler::with_registers(hook));
}

/// Whether the machine has the manager.
pub(crate) fn is_installed(pc: &mut Machine) -> bool {
    let name = FarPointer::new(HEADER.segment, HEADER_FIELDS.len() as u16);
    Fields::at(pc, name).bytes() == *DEVICE_NAME
}

fn names_device(pc: &mut Machine, registers: &Registers) -> bool {
    let mut text = Fields::at(pc, FarPointer::new(registers.ds, registers.dx));
    text.bytes::<8>().eq_ignore_ascii_case(DEVICE_NAME) && text.bytes() == [0]
}
