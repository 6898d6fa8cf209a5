//! The keyboard, the clock, the mouse and joysticks.

use vga_modex::fastgraph::{Lock, Point, Rect, STALL_UNITS_PER_TICK};
use vga_modex::pc::{Key, Keystroke, MouseButton};

use super::{at_least_zero, fg, wait};
use crate::process::*;

fn report_key(p: &mut Process, keystroke: Option<Keystroke>, key: Ptr, aux: Ptr) {
    p.set::<Byte>(key, keystroke.map_or(0, |keystroke| keystroke.ascii));
    p.set::<Byte>(aux, keystroke.map_or(0, |keystroke| keystroke.scan_code));
}

fn report_point(p: &mut Process, point: Point, x: Ptr, y: Ptr) {
    p.set::<Int>(x, point.x);
    p.set::<Int>(y, point.y);
}

/// Fastgraph counts joysticks from 1.
fn joystick(number: i32) -> usize {
    usize::from(number == 2)
}

routines! {
    fn fg_kbinit(p, is_installed: Bool) {
        fg(p).set_key_handler(is_installed);
    }

    fn fg_kbtest(p, scan_code: Int) -> Bool {
        wait(p, |fg| match u8::try_from(scan_code).ok().and_then(Key::from_scan_code) {
            Some(key) => fg.is_key_down(key),
            None if scan_code == 0 => fg.any_key_down(),
            None => Ok(false),
        })
    }

    fn fg_getkey(p, key: Ptr, aux: Ptr) {
        let keystroke = wait(p, |fg| fg.get_key());
        report_key(p, Some(keystroke), key, aux);
    }

    fn fg_intkey(p, key: Ptr, aux: Ptr) {
        let keystroke = wait(p, |fg| fg.poll_key());
        report_key(p, keystroke, key, aux);
    }

    fn fg_waitkey(p) {
        wait(p, |fg| fg.wait_key());
    }

    fn fg_setnum(p, is_on: Bool) {
        fg(p).set_lock(Lock::Num, is_on);
    }

    fn fg_setcaps(p, is_on: Bool) {
        fg(p).set_lock(Lock::Caps, is_on);
    }

    fn fg_numlock(p) -> Bool {
        wait(p, |fg| fg.is_locked(Lock::Num))
    }

    fn fg_capslock(p) -> Bool {
        wait(p, |fg| fg.is_locked(Lock::Caps))
    }

    fn fg_scrlock(p) -> Bool {
        wait(p, |fg| fg.is_locked(Lock::Scroll))
    }

    fn fg_getclock(p) -> UnsignedLong {
        wait(p, |fg| fg.clock())
    }

    fn fg_waitfor(p, ticks: Int) {
        wait(p, |fg| fg.wait_ticks(at_least_zero(ticks)));
    }

    fn fg_measure(_) -> Unsigned {
        STALL_UNITS_PER_TICK
    }

    fn fg_stall(p, units: Int) {
        wait(p, |fg| fg.stall(at_least_zero(units)));
    }

    fn fg_mouseini(p) -> Int {
        fg(p).mouse_init().into()
    }

    fn fg_mousefin(p) {
        fg(p).mouse_finish();
    }

    fn fg_mousevis(p, is_shown: Bool) {
        fg(p).show_mouse(is_shown);
    }

    fn fg_mousemov(p, x: Int, y: Int) {
        fg(p).move_mouse((x, y));
    }

    fn fg_mouselim(p, min_x: Int, max_x: Int, min_y: Int, max_y: Int) {
        fg(p).limit_mouse(Rect::new(min_x, max_x, min_y, max_y));
    }

    fn fg_mousespd(p, across: Int, down: Int) {
        fg(p).set_mouse_speed(across, down);
    }

    fn fg_mouseptr(p, masks: Ptr, x: Int, y: Int) {
        let rows = p.array::<Unsigned>(masks, 32);
        fg(p).set_mouse_pointer(&std::array::from_fn(|row| rows[row] as u16), (x, y));
    }

    fn fg_mousecur(p, keep: Word, invert: Word) {
        fg(p).set_text_pointer(keep, invert);
    }

    fn fg_mousepos(p, x: Ptr, y: Ptr, buttons: Ptr) {
        let (position, held) = wait(p, |fg| fg.mouse());
        report_point(p, position, x, y);
        p.set::<Int>(buttons, held.into());
    }

    fn fg_mousebut(p, number: Int, count: Ptr, x: Ptr, y: Ptr) {
        let Some(&button) = MouseButton::ALL.get((number.unsigned_abs() as usize).wrapping_sub(1)) else {
            misuse(format_args!("there is no mouse button {number}"));
        };
        let (clicks, position) = wait(p, |fg| match number {
            0.. => fg.mouse_presses(button),
            _ => fg.mouse_releases(button),
        });
        p.set::<Int>(count, clicks.into());
        report_point(p, position, x, y);
    }

    fn fg_initjoy(p, number: Int) -> Int {
        if fg(p).joystick_init(joystick(number)) { 0 } else { -1 }
    }

    fn fg_getxjoy(p, number: Int) -> Int {
        wait(p, |fg| fg.joystick_position(joystick(number))).map_or(-1, |position| position.x)
    }

    fn fg_getyjoy(p, number: Int) -> Int {
        wait(p, |fg| fg.joystick_position(joystick(number))).map_or(-1, |position| position.y)
    }

    fn fg_button(p, number: Int) -> Int {
        wait(p, |fg| fg.joystick_buttons(joystick(number))).into()
    }

    fn fg_intjoy(p, number: Int, key: Ptr, aux: Ptr) {
        let keystroke = wait(p, |fg| fg.joystick_key(joystick(number)));
        report_key(p, Some(keystroke), key, aux);
    }
}
