//! Breaks and steps, as a host sees them.

use std::cell::RefCell;
use std::error::Error;
use std::rc::Rc;

use vga_modex::inspector::Command;
use vga_modex::pc::Host;
use vga_modex::vga::Rgb;

use super::*;

/// Gives the next commands at each pause, and notes the status and the first byte of memory there.
struct User {
    inspector: Inspector,
    controls: Controls,
    commands: std::vec::IntoIter<&'static str>,
    seen: Rc<RefCell<Vec<String>>>,
    has_begun: bool,
}

impl Host for User {
    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        if self.controls.follow(pc) {
            let status = self.inspector.answer(pc, Topic::Status);
            (self.seen.borrow_mut()).push(format!("{status} [{}]", pc.vga().memory()[0]));
        } else if std::mem::replace(&mut self.has_begun, true) {
            return Ok(());
        }
        for command in self.commands.next().unwrap_or("run").split(';') {
            self.controls
                .perform(&command.parse()?, &mut self.inspector, pc)?;
        }
        Ok(())
    }
}

fn stops(commands: &[&'static str]) -> Vec<String> {
    let seen = Rc::default();
    let mut pc = Machine::new(User {
        inspector: Inspector::new(MemoryView::Picture),
        controls: Controls::default(),
        commands: Vec::from(commands).into_iter(),
        seen: Rc::clone(&seen),
        has_begun: false,
    });
    pc.set_unchained_mode(Unchained::X320x240);
    pc.set_interrupts_enabled(false);
    pc.set_inspected(true);
    pc.wait_retrace().unwrap();

    pc.set_register(port::SEQUENCER_INDEX, sequencer::MAP_MASK, 0b0001);
    pc.poke(VIDEO, 7);
    pc.peek(VIDEO + 5);
    pc.set_register(port::SEQUENCER_INDEX, sequencer::MAP_MASK, 0b0100);
    pc.poke(VIDEO, 8);
    pc.outb(port::PEL_MASK, 0xFF);
    pc.set_dacs(6, &[Rgb([1, 2, 3]), Rgb([4, 5, 6]), Rgb([7, 8, 9])]);
    wait_for_line(&mut pc, 100);
    pc.poke(VIDEO + 80, 9);
    flip(&mut pc, PAGE);
    assert!(pc.host_fault().get().is_none());
    seen.take()
}

#[track_caller]
fn assert_stops(commands: &[&'static str], expected: &[&str]) {
    let stops = stops(commands);
    assert_eq!(stops.len(), expected.len(), "{stops:#?}");
    for (stop, expected) in stops.iter().zip(expected) {
        assert_says(stop, &[expected, file!()]);
    }
}

#[test]
fn a_step_is_one_access_and_the_host_sees_it_made() {
    let expected = [
        "3C5 MAP_MASK 01 (plane 0)",
        "mem A0000 07 (1 write)",
        "mem A0005 00 (1 read)",
    ];
    assert_stops(&["step"; 3], &expected);
    let stops = stops(&["step"; 2]);
    assert!(stops[0].ends_with("[0]") && stops[1].ends_with("[7]"));
    assert_stops(&["step 2", "step port"], &["A0000 07", "MAP_MASK 04"]);
}

#[test]
fn each_kind_of_break_stops_at_its_accesses_and_no_others() {
    assert_stops(&["break map_mask"], &["MAP_MASK 01", "MAP_MASK 04"]);
    assert_stops(&["break MAP_MASK", "unbreak;run"], &["Break on MAP_MASK"]);
    assert_stops(
        &["break crtc 0Ch"],
        &["scan line 100. Break on START_ADDRESS_HIGH"],
    );
    assert_stops(&["break port 3C6"], &["PEL_MASK FF"]);
    assert_stops(&["break colour 7"], &["06 (blue of colour 7)"]);
    assert_stops(&["break port 3C4"], &["MAP_MASK", "MAP_MASK"]);
    assert_stops(&["break A000:0000"], &["A0000 07", "A0000 08"]);
    assert_stops(&["break A0001-A00FF"], &["A0050 09"]);
    assert_stops(&["break read A0000-AFFFF"], &["A0005"]);
    assert_stops(&["point 2 0;break pixel"], &["A0000 08"]);
    assert_stops(&["break tearing"], &["A0050 09"]);
}

#[test]
fn a_command_that_makes_no_sense_says_what_was_expected() {
    for (line, expected) in [
        ("jump", "expected run, pause"),
        ("break", "expected a register's name"),
        ("break 12345", "found \"12345\""),
        ("break crtc 99", "found \"crtc 99\""),
        ("step 0", "a number of accesses"),
        ("point 1 -1", "pixels down"),
        ("show plane 4", "from 0 to 3"),
    ] {
        assert_says(
            &line.parse::<Command>().unwrap_err().to_string(),
            &[expected],
        );
    }
}
