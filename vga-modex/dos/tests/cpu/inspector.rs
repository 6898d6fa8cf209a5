//! The inspector, on machine code.

use std::cell::RefCell;
use std::error::Error;
use std::rc::Rc;
use std::time::Duration;

use vga_modex::inspector::{Controls, Inspector, MemoryView, Topic};
use vga_modex::pc::Host;
use vga_modex::{Closed, Machine};
use vga_modex_dos::cpu::{Cpu, Segment, State, Stop};

use crate::{boot, boot_on};

/// Draws in a new colour each frame, in every way that has a path of its own.
const DRAWING: &[&[u8]] = &[
    &[0x31, 0xFF, 0x43, 0x88, 0xD8], // 00 xor di, di; inc bx; mov al, bl
    &[0x26, 0x88, 0x05],             // 05 mov [es:di], al
    &[0x47, 0xAA],                   // 08 inc di; 09 stosb
    &[0xB9, 8, 0, 0xF3, 0xAA],       // 0A mov cx, 8; 0D rep stosb
    &[0x26, 0x80, 0x05, 3],          // 0F add byte [es:di], 3
    &[0x47, 0x31, 0xF6, 0xA4],       // 13 inc di; xor si, si; 16 movsb
    &[0xB4, 0x0C, 0xB1, 20, 0x31, 0xD2], // 17 mov ah, 0Ch; mov cl, 20; xor dx, dx
    &[0xCD, 0x10],                   // 1D int 10h
    &[0xBA, 0xC4, 0x03, 0xB8, 0x02, 0x0F], // 1F mov dx, 3C4h; mov ax, 0F02h
    &[0xEF],                         // 25 out dx, ax
    &[0xB2, 0xDA],                   // 26 mov dl, DAh
    &[0xEC, 0xA8, 8, 0x75, 0xFB],    // 28 in al, dx, until the retrace ends
    &[0xEC, 0xA8, 8, 0x74, 0xFB],    // 2D the same until the next begins
    &[0xEB, 0xCC],                   // 32 jmp 0
];
const SOME_FRAMES: Duration = Duration::from_millis(70);

fn prepare((mut pc, cpu): (Machine, Rc<Cpu>)) -> (Machine, Rc<Cpu>) {
    pc.set_video_mode(0x13).unwrap();
    State::of(&mut pc).set_segment(Segment::Es, 0xA000);
    (pc, cpu)
}

struct User {
    controls: Controls,
    inspector: Inspector,
}

impl User {
    fn new() -> Self {
        Self {
            controls: Controls::default(),
            inspector: Inspector::new(MemoryView::Picture),
        }
    }

    fn enter(&mut self, pc: &mut Machine, command: &str) {
        let command = command.parse().unwrap();
        (self.controls.perform(&command, &mut self.inspector, pc)).unwrap();
    }
}

#[test]
fn each_pixel_and_register_is_credited_to_its_instruction() {
    let ((mut pc, cpu), mut user) = (prepare(boot(DRAWING)), User::new());
    // The code is decoded before the inspector opens.
    cpu.run_for(&mut pc, SOME_FRAMES).unwrap();
    pc.set_inspected(true);
    cpu.run_for(&mut pc, SOME_FRAMES).unwrap();
    for (x, offset) in [(0, 5), (1, 9), (7, 0xD), (10, 0xF), (11, 0x16), (20, 0x1D)] {
        user.enter(&mut pc, &format!("point {x} 0"));
        let answer = user.inspector.answer(&pc, Topic::Pixel);
        let author = format!("written: by 1000:{offset:04X}");
        assert!(answer.contains(&author), "{answer}");
    }
    let registers = user.inspector.answer(&pc, Topic::Registers);
    let mut rows = registers.lines();
    assert!(
        rows.any(|row| row.contains("MAP_MASK") && row.contains("1000:0025")),
        "{registers}"
    );
}

#[test]
fn the_program_runs_the_same_while_it_is_inspected() {
    let outcome = |is_inspected| {
        let (mut pc, cpu) = prepare(boot(DRAWING));
        pc.set_inspected(is_inspected);
        cpu.run_for(&mut pc, SOME_FRAMES).unwrap();
        let picture = pc.vga().memory().to_vec();
        (pc.now(), State::of(&mut pc).clone(), picture)
    };
    assert!(outcome(true) == outcome(false));
}

/// Enters some commands at the start and at each stop, and notes where that was.
struct Session {
    user: User,
    commands: std::slice::Iter<'static, &'static [&'static str]>,
    has_begun: bool,
    stops: Rc<RefCell<Vec<String>>>,
}

impl Host for Session {
    fn refresh(&mut self, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        if self.user.controls.follow(pc) {
            let status = self.user.inspector.answer(pc, Topic::Status);
            self.stops.borrow_mut().push(status);
        } else if self.has_begun || !pc.is_inspected() {
            return Ok(());
        }
        self.has_begun = true;
        for command in *self.commands.next().ok_or(Closed)? {
            self.user.enter(pc, command);
        }
        assert!(self.user.controls.lets_machine_run());
        Ok(())
    }
}

#[test]
fn a_break_stops_within_a_repeated_store_and_steps_go_on_from_there() {
    const COMMANDS: &[&[&str]] = &[
        &["break A0005", "run"],
        &["step"],
        &["step port"],
        &["unbreak", "break read A000A", "run"],
    ];
    let stops = Rc::<RefCell<_>>::default();
    let session = Session {
        user: User::new(),
        commands: COMMANDS.iter(),
        has_begun: false,
        stops: Rc::clone(&stops),
    };
    let (mut pc, cpu) = prepare(boot_on(Machine::new(session), DRAWING));
    pc.set_inspected(true);
    assert_eq!(cpu.run_for(&mut pc, SOME_FRAMES), Err(Stop::Closed));
    let (stops, expected) = (
        stops.take(),
        [
            ("mem A0005", "1000:000D"),
            ("mem A0006", "1000:000D"),
            ("MAP_MASK 0F", "1000:0025"),
            ("mem A000A", "1000:000F"),
        ],
    );
    assert_eq!(stops.len(), expected.len(), "{stops:?}");
    for (stop, (access, author)) in stops.iter().zip(expected) {
        assert!(stop.contains(access) && stop.contains(author), "{stop}");
    }
}
