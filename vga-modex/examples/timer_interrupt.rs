//! A timer interrupt: eight times as many ticks for the program, and the usual 18.2 for the BIOS.

use std::process::ExitCode;

use vga_modex::Machine;
use vga_modex::pc::port::{
    END_OF_INTERRUPT, PIC_COMMAND, PIT_CHANNEL_0, PIT_CONTROL, TIMER_SQUARE_WAVE,
};
use vga_modex::pc::{Handler, vector};

const VIDEO_MEMORY: u32 = 0xA_0000;
const SPEED_UP: u32 = 8;

fn main() -> ExitCode {
    vga_modex::run("A timer interrupt", |mut pc| {
        pc.set_video_mode(0x13)?;
        let (first_bios_tick, bios_handler) = (pc.bios_ticks(), pc.vector(vector::TIMER));
        let (handler, ticks) = Handler::with_state(0, move |pc, ticks| {
            *ticks += 1;
            if *ticks % SPEED_UP == 0 {
                bios_handler.call(pc); // counts a BIOS tick, and ends the interrupt
            } else {
                pc.outb(PIC_COMMAND, END_OF_INTERRUPT); // without this, no more would come
            }
        });
        pc.set_vector(vector::TIMER, handler);

        // 1,193,182 Hz / 8,192 = 145.65 Hz.
        let [low, high] = ((0x1_0000 / SPEED_UP) as u16).to_le_bytes();
        pc.outb(PIT_CONTROL, TIMER_SQUARE_WAVE);
        pc.outb(PIT_CHANNEL_0, low);
        pc.outb(PIT_CHANNEL_0, high);

        // The main loop counts nothing but its own frames; the rest happens while it waits.
        for frame in 0.. {
            pc.wait_retrace()?;
            show_count(&mut pc, 5, "Our handler  145.65 Hz", ticks.get(), 42);
            show_count(&mut pc, 11, "Retraces      70.09 Hz", frame, 47);
            let bios_ticks = pc.bios_ticks().wrapping_sub(first_bios_tick);
            show_count(&mut pc, 17, "BIOS clock    18.21 Hz", bios_ticks, 54);
            if pc.poll_key()?.is_some() {
                break;
            }
        }
        Ok(())
    })
}

/// A label, the count, and a bar that grows by a pixel for each.
fn show_count(pc: &mut Machine, row: u8, label: &str, count: u32, colour: u8) {
    pc.move_cursor(2, row);
    pc.print(&format!("{label}{count:14}"));
    let top = 8 * u32::from(row) + 12;
    for y in top..top + 10 {
        for x in 0..288 {
            pc.poke(
                VIDEO_MEMORY + 320 * y + 16 + x,
                if x < count % 288 { colour } else { 18 },
            );
        }
    }
}
