//! What DOS and a compiler's start-up code did: the PSP, the stack, the heaps and the arguments.

use std::ops::Range;

use vga_modex::pc::BLASTER;
use vga_modex_dos::kernel::{Dos, Drive};
use vga_modex_dos::{ems, xms};

use super::{handlers, parent};
use crate::abi::{FLAT_ADDRESS, LOAD_ADDRESS, VIDEO_ADDRESS};
use crate::process::*;
use crate::runtime;

const PSP_SEGMENT: u16 = (LOAD_ADDRESS / 16) as u16 - 0x10;
const SEGMENT_BYTES: u32 = 0x1_0000;
/// What the compilers gave by default was 2 or 4 KiB.
const NEAR_STACK_BYTES: u32 = 0x1000;
const FAR_STACK_BYTES: u32 = 0x6000;
/// For `_nmalloc`, in a model whose `malloc` is far.
const NEAR_HEAP_BYTES: u32 = 0x1000;
const LOW_FLAT_STACK_BYTES: u32 = 0x1_8000;
const FLAT_STACK_BYTES: u32 = 0x80_0000;
/// Every exception masked, and rounding to the nearest.
const FLOAT_CONTROL: u16 = 0x037F;

/// Where things lie after the image, by linear address.
struct Plan {
    stack_segment: u16,
    stack: Range<u32>,
    near_heap: Range<u32>,
}

fn plan(p: &mut Process) -> Plan {
    let (program, asked) = (p.program, p.get::<Unsigned>(p.variable("_stklen")));
    let end = program.end.next_multiple_of(16);
    if p.dialect.is_flat {
        let (start, top) = (
            program.flat_end.max(FLAT_ADDRESS),
            program.memory.len() as u32,
        );
        // Locals are given to drivers too, so a program with real-mode addresses has a low stack.
        let (stack, heap_end) = match program.flat_end == 0 && p.dialect.is_real_mode_compiler() {
            true => (end..end + LOW_FLAT_STACK_BYTES.max(asked), top),
            false => (top - FLAT_STACK_BYTES..top, top - FLAT_STACK_BYTES),
        };
        return Plan {
            stack_segment: 0,
            stack,
            near_heap: start..heap_end,
        };
    }
    let base = u32::from(program.data_segment) * 16;
    let limit = base + SEGMENT_BYTES;
    let wanted = FAR_STACK_BYTES.max(asked);
    let (stack_segment, stack) = match p.dialect.has_far_data {
        false => {
            let bottom = limit - NEAR_STACK_BYTES.max(asked);
            (program.data_segment, bottom.max(end).min(limit)..limit)
        }
        true if end + NEAR_HEAP_BYTES + wanted <= limit => (
            program.data_segment,
            end + NEAR_HEAP_BYTES..end + NEAR_HEAP_BYTES + wanted,
        ),
        true => ((end / 16) as u16, end..end + wanted),
    };
    Plan {
        stack_segment,
        near_heap: end.min(stack.start)..stack.start,
        stack,
    }
}

pub fn run_main(p: &mut Process, name: &str, arguments: &[Vec<u8>]) {
    p.pc.share_memory(&handlers::SharedMemory);
    runtime::set_clocks(p);
    let plan = plan(p);
    let own_name = format!(r"C:\{}.EXE", name.to_ascii_uppercase()).into_bytes();
    let blaster = format!("BLASTER={BLASTER}");
    let environment =
        [r"COMSPEC=C:\COMMAND.COM", r"PATH=C:\", &blaster].map(|text| text.as_bytes().to_vec());

    let end = if plan.stack.end < FLAT_ADDRESS {
        plan.stack.end
    } else {
        p.program.end
    };
    start_dos(
        p,
        end,
        &[&environment.join(&0)[..], &[0, 0, 1, 0], &own_name, &[0]].concat(),
        arguments,
    );

    let cpu = p.cpu;
    cpu.cs.set(p.program.code_segment);
    cpu.ds.set(p.program.data_segment);
    cpu.es.set(p.program.data_segment);
    cpu.ss.set(plan.stack_segment);
    let stack_base = u32::from(plan.stack_segment) * 16;
    cpu.sp.set((plan.stack.end - stack_base - 16) & !3);
    cpu.float_control.set(FLOAT_CONTROL);
    p.set_interrupts_enabled(true);
    // Only data is worth guarding: the stack may use what the near heap has not.
    let floor = if plan.stack_segment == p.program.data_segment && !p.dialect.is_flat {
        plan.near_heap.start
    } else {
        plan.stack.start
    };
    p.guard_stack(floor - stack_base);

    let words = [&[own_name], arguments].concat();
    let (argv, envp) = runtime::start(p, plan.near_heap, &words, &environment);
    if let Some(constructors) = p.program.before_main {
        p.call(constructors, |_| {});
    }
    p.call(p.program.main, |p| {
        p.push::<Ptr>(envp);
        p.push::<Ptr>(argv);
        p.push::<Int>(words.len() as i32);
    });
    runtime::exit(p, p.cpu.ax.get() as i32);
}

fn start_dos(p: &mut Process, end: u32, environment: &[u8], arguments: &[Vec<u8>]) {
    if end > VIDEO_ADDRESS {
        fail(format_args!(
            "with its stack the program needs {} KiB, and DOS has {}; build it with --model flat",
            (end - LOAD_ADDRESS).div_ceil(1024),
            (VIDEO_ADDRESS - LOAD_ADDRESS) / 1024
        ));
    }
    let mut drive = Drive::new(".".as_ref())
        .unwrap_or_else(|error| fail(format_args!("cannot use the current folder: {error}")));
    for argument in arguments {
        drive.allow(argument);
    }
    xms::install(p.pc);
    ems::install(p.pc);
    let dos = Dos::install(p.pc, drive, parent::Terminal::default());
    let tail: Vec<u8> = arguments
        .iter()
        .flat_map(|argument| [b" ", &argument[..]].concat())
        .collect();
    let block = (PSP_SEGMENT, end.div_ceil(16) as u16);
    dos.start_program(p.pc, block, environment, &tail)
        .unwrap_or_else(|error| fail(error));
    runtime::use_kernel(p, dos);
}
