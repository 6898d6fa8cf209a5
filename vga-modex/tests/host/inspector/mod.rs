//! The inspector's answers, held against programs whose truth is known.

mod authors;
mod beam;
mod frames;
mod picture;
mod stops;

use vga_modex::inspector::{Controls, Inspector, MemoryView, Topic};
use vga_modex::pc::Unchained;
use vga_modex::vga::{crtc, port, sequencer};

use super::*;

const VIDEO: u32 = 0xA_0000;
const PAGE: u32 = 80 * 240;

/// Does something, and gives the inspector's name for the line that it is on.
macro_rules! here {
    ($action:expr) => {{
        $action;
        format!("{}:{}", file!(), line!())
    }};
}
use here;

/// An inspected machine in 320×240, at a retrace.
fn mode_x() -> Machine {
    let mut pc = Machine::headless();
    pc.set_unchained_mode(Unchained::X320x240);
    pc.set_inspected(true);
    pc.wait_retrace().unwrap();
    pc
}

fn wait_for_line(pc: &mut Machine, line: usize) {
    while pc.beam_position().line != line {
        pc.inb(port::INPUT_STATUS_1).unwrap();
    }
}

#[track_caller]
fn flip(pc: &mut Machine, page: u32) {
    let [high, low] = (page as u16).to_be_bytes();
    pc.set_register(port::CRTC_INDEX, crtc::START_ADDRESS_HIGH, high);
    pc.set_register(port::CRTC_INDEX, crtc::START_ADDRESS_LOW, low);
}

/// The answer on a topic, after some commands with `;` between them.
fn ask(pc: &mut Machine, commands: &str, topic: Topic) -> String {
    let (mut inspector, mut controls) = (Inspector::new(MemoryView::Picture), Controls::default());
    for command in commands.split_terminator(';') {
        let command = command.parse().unwrap();
        controls.perform(&command, &mut inspector, pc).unwrap();
    }
    inspector.answer(pc, topic)
}

#[track_caller]
fn assert_says(answer: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(answer.contains(phrase), "{phrase:?} is not in:\n{answer}");
    }
}
