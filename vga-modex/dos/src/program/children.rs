//! Programs that start others, load overlays, end, or stay resident.
//!
//! As in DOS, all that leads back to a parent is in memory: in the child's PSP and on the parent's
//! stack. Loaders that make their own PSPs rely on that.

use std::rc::Rc;

use vga_modex::Machine;
use vga_modex::pc::{FarPointer, Handler, Registers};

use super::image::{self, Image};
use super::shell;
use crate::cpu::{State, flag};
use crate::kernel::calls::{EXIT, SET_PROGRAM, TERMINATE, TERMINATE_VECTOR, VECTOR};
use crate::kernel::{Dos, Error, blocks, prefix};
use crate::memory::{Fields, name_at, read, write_words};

const RESIDENT_VECTOR: u8 = 0x27;

const COPY_PSP: u8 = 0x26;
const STAY_RESIDENT: u8 = 0x31;
const EXECUTE: u8 = 0x4B;
const GET_STATUS: u8 = 0x4D;
const MAKE_PSP: u8 = 0x55;

// The functions of EXECUTE.
const RUN: u8 = 0;
const LOAD: u8 = 1;
const OVERLAY: u8 = 3;

/// In the high byte of a [`Status`].
const STAYED_RESIDENT: u8 = 3;
const FEWEST_RESIDENT_PARAGRAPHS: u16 = 6;
const MAX_ENVIRONMENT_BYTES: u32 = 0x8000;
/// The first program's end leads here, to the host.
const SYSTEM_ROM: u16 = 0xF000;
/// What a parent has on its stack: nine registers, and then what `int` pushed.
const SAVED_BYTES: u16 = 18;
const FRAME_BYTES: u16 = 6;

/// How the last child ended, until someone asks.
#[derive(Clone, Default)]
struct Status(u16);

pub fn install(pc: &mut Machine, dos: &Rc<Dos>) {
    let (kernel, dos) = (pc.vector(VECTOR), dos.clone());
    let handler = Handler::with_registers(move |pc, registers| {
        // Sound goes on while a file loads.
        let were_enabled = pc.set_interrupts_enabled(true);
        match serve(pc, &dos, registers) {
            Ok(true) => registers.carry = false,
            Ok(false) => kernel.call_with(pc, registers),
            Err(error) => dos.fail(registers, error),
        }
        pc.set_interrupts_enabled(were_enabled);
    });
    for (number, function) in [
        (TERMINATE_VECTOR, TERMINATE),
        (RESIDENT_VECTOR, STAY_RESIDENT),
    ] {
        let handler = handler.clone();
        let older_form = move |pc: &mut Machine, registers: &mut Registers| {
            registers.ax = u16::from_be_bytes([function, 0]);
            registers.dx = registers.dx.div_ceil(16);
            handler.call_with(pc, registers);
        };
        pc.set_vector(number, Handler::with_registers(older_form));
    }
    pc.set_vector(VECTOR, handler);
}

/// Says whether it has done all that the function asks.
fn serve(pc: &mut Machine, dos: &Dos, r: &mut Registers) -> Result<bool, Error> {
    match r.ax.to_be_bytes() {
        [TERMINATE, _] => return Ok(end(pc, dos, r, 0, None)),
        [EXIT, status] => return Ok(end(pc, dos, r, status, None)),
        [STAY_RESIDENT, status] => return Ok(end(pc, dos, r, status, Some(r.dx))),
        [GET_STATUS, _] => r.ax = std::mem::take(&mut pc.driver_state::<Status>().0),
        [EXECUTE, RUN | LOAD] => execute(pc, dos, r)?,
        [EXECUTE, OVERLAY] => {
            let name = name_at(pc, r.ds, r.dx);
            let file = image::read_program(pc, dos, &name)?;
            let mut block = Fields::at(pc, FarPointer::new(r.es, r.bx));
            let (segment, base) = (block.word(), block.word());
            Image::of_overlay(&file)?.place(pc, segment, base);
            r.ax = 0;
        }
        [function @ (COPY_PSP | MAKE_PSP), _] => {
            save_caller(pc, dos, r);
            copy_prefix(pc, dos.program(), r.dx);
            if function == MAKE_PSP {
                write_words(pc, FarPointer::new(r.dx, prefix::END_OF_BLOCK), &[r.si]);
                dos.switch_to(r.dx);
            }
        }
        [SET_PROGRAM, _] => {
            save_caller(pc, dos, r);
            return Ok(false);
        }
        _ => return Ok(false),
    }
    Ok(true)
}

fn copy_prefix(pc: &mut Machine, parent: u16, child: u16) {
    let at = |offset| FarPointer::new(child, offset);
    let bytes: [u8; prefix::PARAGRAPHS as usize * 16] =
        Fields::at(pc, FarPointer::new(parent, 0)).bytes();
    let vectors = read(pc, &prefix::KEPT_VECTORS);
    pc.write_memory(at(0).physical(), &bytes);
    pc.write_memory(at(prefix::VECTORS).physical(), &vectors);
    write_words(pc, at(prefix::PARENT), &[parent]);
}

/// Leaves the registers below the stack's top, where a child's end will find them.
fn save_caller(pc: &mut Machine, dos: &Dos, r: &Registers) {
    let mut top = State::of(pc).stack();
    top.offset = top.offset.wrapping_sub(SAVED_BYTES);
    write_words(
        pc,
        top,
        &[r.ax, r.bx, r.cx, r.dx, r.si, r.di, r.bp, r.ds, r.es],
    );
    write_words(
        pc,
        FarPointer::new(dos.program(), prefix::STACK),
        &[top.offset, top.segment],
    );
}

/// The strings of an environment, each with its 0.
fn strings_at(pc: &mut Machine, segment: u16) -> Vec<u8> {
    let start = FarPointer::new(segment, 0).physical();
    let bytes = read(pc, &(start..start + MAX_ENVIRONMENT_BYTES));
    let length = bytes
        .windows(2)
        .position(|pair| pair == [0, 0])
        .filter(|_| segment != 0);
    bytes[..=length.unwrap_or(0)].to_vec()
}

fn execute(pc: &mut Machine, dos: &Dos, r: &mut Registers) -> Result<(), Error> {
    let parameters = FarPointer::new(r.es, r.bx);
    let mut fields = Fields::at(pc, parameters);
    let (strings, tail) = (fields.word(), fields.pointer());
    let control_blocks = [fields.pointer(), fields.pointer()];
    let [length, text @ ..] = Fields::at(pc, tail).bytes::<128>();
    let mut tail = text[..text.len().min(length.into())].to_vec();

    let mut name = name_at(pc, r.ds, r.dx);
    let is_by_shell = shell::is_named(dos, &name);
    if is_by_shell {
        let Some(command) = shell::run(pc, dos, &tail)? else {
            pc.driver_state::<Status>().0 = 0;
            return Ok(());
        };
        (name, tail) = command;
    }
    let file = image::read_program(pc, dos, &name)?;
    let image = Image::of(&file)?;
    let strings = match strings {
        0 => Fields::at(pc, FarPointer::new(dos.program(), prefix::ENVIRONMENT)).word(),
        given => given,
    };
    let environment = image::environment(&strings_at(pc, strings), &dos.full_name(&name)?);

    // An interrupt's handler would overwrite what is saved.
    pc.set_interrupts_enabled(false);
    save_caller(pc, dos, r);
    let start = image.load(
        pc,
        dos,
        &environment,
        &String::from_utf8_lossy(&name),
        &tail,
    )?;
    let stack = State::of(pc).stack();
    let way_back: [u8; 4] = Fields::at(pc, stack).bytes();
    pc.write_memory(prefix::KEPT_VECTORS.start, &way_back);
    pc.write_memory(
        FarPointer::new(start.psp, prefix::VECTORS).physical(),
        &way_back,
    );
    for (source, offset) in control_blocks.into_iter().zip(prefix::CONTROL_BLOCKS) {
        let block: [u8; 16] = Fields::at(pc, source).bytes();
        pc.write_memory(FarPointer::new(start.psp, offset).physical(), &block);
    }
    if is_by_shell {
        start.parse_arguments(pc, &tail);
    }

    if r.ax as u8 == RUN {
        start.enter(State::of(pc));
    } else {
        // The parent starts it, and first pops its AX.
        const ANSWER: u16 = 0x0E;
        let top = FarPointer::new(start.stack.segment, start.stack.offset.wrapping_sub(2));
        write_words(pc, top, &[0]);
        let answer = FarPointer::new(parameters.segment, parameters.offset.wrapping_add(ANSWER));
        write_words(
            pc,
            answer,
            &[
                top.offset,
                top.segment,
                start.code.offset,
                start.code.segment,
            ],
        );
    }
    Ok(())
}

/// Ends the running program, which may keep that many paragraphs. Says whether a parent goes on:
/// if none does, `r` asks the kernel to tell the host.
fn end(pc: &mut Machine, dos: &Dos, r: &mut Registers, status: u8, kept: Option<u16>) -> bool {
    let child = dos.program();
    let at = |offset| FarPointer::new(child, offset);
    let way_back = Fields::at(pc, at(prefix::VECTORS)).pointer();
    if way_back.segment == SYSTEM_ROM {
        r.ax = u16::from_be_bytes([EXIT, status]);
        return false;
    }
    pc.set_interrupts_enabled(false);
    let vectors: [u8; 12] = Fields::at(pc, at(prefix::VECTORS)).bytes();
    pc.write_memory(prefix::KEPT_VECTORS.start, &vectors);
    let parent = Fields::at(pc, at(prefix::PARENT)).word();
    // A chain that the child has destroyed is reported by the parent's next request for memory.
    let _ = match kept {
        Some(size) => blocks::resize(pc, child, size.max(FEWEST_RESIDENT_PARAGRAPHS)),
        None if parent == child => {
            save_caller(pc, dos, r);
            Ok(())
        }
        None => blocks::free_all(pc, child),
    };
    dos.return_to(parent, kept.is_none());
    let manner = kept.map_or(0, |_| STAYED_RESIDENT);
    pc.driver_state::<Status>().0 = u16::from_be_bytes([manner, status]);

    let top = Fields::at(pc, FarPointer::new(parent, prefix::STACK)).pointer();
    let mut saved = Fields::at(pc, top);
    let [ax, bx, cx, dx, si, di, bp, ds, es] = std::array::from_fn(|_| saved.word());
    let state = State::of(pc);
    state.set_flags(flag::INTERRUPT);
    state.set_registers(&Registers {
        ax,
        bx,
        cx,
        dx,
        si,
        di,
        bp,
        ds,
        es,
        ..Registers::default()
    });
    state.set_stack(FarPointer::new(
        top.segment,
        top.offset.wrapping_add(SAVED_BYTES + FRAME_BYTES),
    ));
    state.jump(way_back);
    true
}
