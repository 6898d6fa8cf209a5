//! The keyboard, the mouse and the game port.

use std::cell::RefCell;

use vga_modex::Closed;
use vga_modex::pc::{Joystick, JoystickButtons, Key, MouseButton};

use super::*;

fn tap(pc: &mut Machine, keys: &[Key]) {
    keys.iter().for_each(|&key| pc.key_down(key));
    keys.iter().rev().for_each(|&key| pc.key_up(key));
    wait_ms(pc, 10);
}

fn buffered(pc: &mut Machine) -> Vec<(u8, u8)> {
    std::iter::from_fn(|| pc.poll_key().unwrap())
        .map(|key| (key.ascii, key.scan_code))
        .collect()
}

fn mouse_call(pc: &mut Machine, registers: [u16; 4]) -> [u16; 4] {
    let registers = call_bios(pc, 0x33, registers, &mut []);
    [registers.ax, registers.bx, registers.cx, registers.dx]
}

#[test]
fn an_int_9_handler_reads_each_code_at_port_60_and_can_still_chain() {
    let mut pc = Machine::headless();
    let codes = Rc::new(RefCell::new(Vec::new()));
    let seen = Rc::clone(&codes);
    count_calls(&mut pc, 9, move |pc, old| {
        seen.borrow_mut().push(pc.inb(0x60).unwrap());
        wait_ms(pc, 2);
        old.call(pc);
    });
    tap(&mut pc, &[Key::LeftShift, Key::A]);
    wait_ms(&mut pc, 10);
    assert_eq!(*codes.borrow(), [0x2A, 0x1E, 0x9E, 0xAA]);
    assert_eq!(buffered(&mut pc), [(b'A', 0x1E)]);
}

#[test]
fn with_irq_1_masked_a_program_can_poll_the_controller() {
    let mut pc = Machine::headless();
    pc.outb(0x21, 2);
    tap(&mut pc, &[Key::Escape]);
    for code in [0x01, 0x81] {
        while pc.inb(0x64).unwrap() & 1 == 0 {}
        assert_eq!(pc.inb(0x60).unwrap(), code);
    }
}

#[test]
fn the_bios_translates_modifiers() {
    let mut pc = Machine::headless();
    let combinations: [&[Key]; 7] = [
        &[Key::Ctrl, Key::C],
        &[Key::Alt, Key::X],
        &[Key::Up],
        &[Key::RightShift, Key::F1],
        &[Key::CapsLock],
        &[Key::Q],
        &[Key::Digit1],
    ];
    combinations.iter().for_each(|keys| tap(&mut pc, keys));
    assert_eq!(
        buffered(&mut pc),
        [
            (3, 0x2E),
            (0, 0x2D),
            (0, 0x48),
            (0, 0x54),
            (b'Q', 0x10),
            (b'1', 2)
        ]
    );
}

#[test]
fn the_bios_buffer_holds_15_keys() {
    let mut pc = Machine::headless();
    (0..20).for_each(|_| tap(&mut pc, &[Key::Z]));
    assert_eq!(buffered(&mut pc).len(), 15);
}

#[test]
fn copying_the_tail_pointer_to_the_head_empties_the_buffer() {
    let mut pc = Machine::headless();
    tap(&mut pc, &[Key::Z]);
    let tail = pc.peek(0x41C);
    pc.poke(0x41A, tail);
    assert_eq!(buffered(&mut pc), []);
}

#[test]
fn a_held_key_repeats_after_half_a_second() {
    let mut pc = Machine::headless();
    pc.key_down(Key::Left);
    wait_ms(&mut pc, 490);
    assert_eq!(buffered(&mut pc).len(), 1);
    wait_ms(&mut pc, 100);
    pc.key_up(Key::Left);
    wait_ms(&mut pc, 1000);
    assert_eq!(buffered(&mut pc).len(), 3);
}

#[test]
fn waiting_for_a_key_that_cannot_come_is_an_error() {
    let mut pc = Machine::headless();
    pc.key_down(Key::LeftShift);
    assert_eq!(pc.wait_key(), Err(Closed));
    pc.outb(0x21, 0xFF);
    pc.key_down(Key::A);
    pc.key_up(Key::A);
    assert_eq!(pc.wait_key(), Err(Closed));
}

#[test]
fn the_mouse_driver_doubles_x_in_mode_13h() {
    let mut pc = in_mode(0x13);
    assert_eq!(mouse_call(&mut pc, [0; 4])[0], 0xFFFF);
    assert_eq!(mouse_call(&mut pc, [3, 0, 0, 0]), [3, 0, 320, 100]);
    mouse_call(&mut pc, [7, 0, 0, 200]);
    pc.mouse_mut().point_at(300, 40);
    assert_eq!(mouse_call(&mut pc, [3, 0, 0, 0]), [3, 0, 200, 40]);
}

#[test]
fn the_mouse_driver_remembers_a_click_that_is_over() {
    let mut pc = in_mode(0x12);
    pc.mouse_mut().point_at(10, 20);
    pc.mouse_mut().set_button(MouseButton::Right, true);
    pc.mouse_mut().set_button(MouseButton::Right, false);
    pc.mouse_mut().point_at(50, 60);
    assert_eq!(mouse_call(&mut pc, [5, 1, 0, 0]), [0, 1, 10, 20]);
    assert_eq!(mouse_call(&mut pc, [5, 1, 0, 0])[1], 0);
}

#[test]
fn a_joystick_axis_is_the_length_of_a_pulse() {
    let mut pc = Machine::headless();
    let lengths = [-32_767, 0, 32_767].map(|x| {
        pc.set_joystick(
            0,
            Joystick {
                connected: true,
                x,
                y: 0,
                buttons: JoystickButtons::B,
            },
        );
        pc.outb(0x201, 0);
        (0..)
            .take_while(|_| pc.inb(0x201).unwrap() & 1 != 0)
            .count()
    });
    assert_eq!(lengths, [24, 574, 1124]);
    assert_eq!(
        pc.inb(0x201).unwrap(),
        0b1101_1100,
        "button 2 is down and the second stick is absent"
    );
}

#[test]
fn ctrl_and_backspace_give_the_rub_out_character() {
    let mut pc = Machine::headless();
    pc.key_down(Key::Ctrl);
    pc.key_down(Key::Backspace);
    assert_eq!(pc.wait_key().unwrap().ascii, 0x7F);
}
