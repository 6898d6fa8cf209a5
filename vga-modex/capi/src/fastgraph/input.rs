//! The keyboard, the clock, the mouse and joysticks.

use vga_modex::fastgraph::{Lock, Rect, STALL_UNITS_PER_TICK};
use vga_modex::pc::{Key, Keystroke, MouseButton};

use super::{at_least_zero, draw, draw_in_any_mode, poll, wait, with};
use crate::boundary::{Ptr, misuse};

fn report(keystroke: Option<Keystroke>, key: Ptr, aux: Ptr) {
    key.set(keystroke.map_or(0, |keystroke| keystroke.ascii));
    aux.set(keystroke.map_or(0, |keystroke| keystroke.scan_code));
}

fn is_locked(lock: Lock) -> i32 {
    poll(|fg| fg.is_locked(lock)).into()
}

/// Fastgraph counts joysticks from 1.
fn joystick(number: i32) -> usize {
    usize::from(number == 2)
}

export! {
    fn fg_kbinit(state: i32) {
        with(|fg| fg.set_key_handler(state != 0));
    }

    fn fg_kbtest(scan_code: i32) -> i32 {
        poll(|fg| match u8::try_from(scan_code).ok().and_then(Key::from_scan_code) {
            Some(key) => fg.is_key_down(key),
            None if scan_code == 0 => fg.any_key_down(),
            None => Ok(false),
        })
        .into()
    }

    fn fg_getkey(key: Ptr, aux: Ptr) {
        report(Some(wait(|fg| fg.get_key())), key, aux);
    }

    fn fg_intkey(key: Ptr, aux: Ptr) {
        report(poll(|fg| fg.poll_key()), key, aux);
    }

    fn fg_waitkey() {
        wait(|fg| fg.wait_key());
    }

    fn fg_setnum(state: i32) {
        with(|fg| fg.set_lock(Lock::Num, state != 0));
    }

    fn fg_setcaps(state: i32) {
        with(|fg| fg.set_lock(Lock::Caps, state != 0));
    }

    fn fg_numlock() -> i32 {
        is_locked(Lock::Num)
    }

    fn fg_capslock() -> i32 {
        is_locked(Lock::Caps)
    }

    fn fg_scrlock() -> i32 {
        is_locked(Lock::Scroll)
    }

    fn fg_getclock() -> i64 {
        poll(|fg| fg.clock()).into()
    }

    fn fg_waitfor(ticks: i32) {
        wait(|fg| fg.wait_ticks(at_least_zero(ticks)));
    }

    fn fg_measure() -> i32 {
        STALL_UNITS_PER_TICK.cast_signed()
    }

    fn fg_stall(units: i32) {
        wait(|fg| fg.stall(at_least_zero(units)));
    }

    fn fg_mouseini() -> i32 {
        draw_in_any_mode(|fg| fg.mouse_init()).into()
    }

    fn fg_mousefin() {
        draw_in_any_mode(|fg| fg.mouse_finish());
    }

    fn fg_mousevis(state: i32) {
        draw(|fg| fg.show_mouse(state != 0));
    }

    fn fg_mousemov(x: i32, y: i32) {
        draw(|fg| fg.move_mouse((x, y)));
    }

    fn fg_mouselim(min_x: i32, max_x: i32, min_y: i32, max_y: i32) {
        draw(|fg| fg.limit_mouse(Rect::new(min_x, max_x, min_y, max_y)));
    }

    fn fg_mousespd(across: i32, down: i32) {
        with(|fg| fg.set_mouse_speed(across, down));
    }

    fn fg_mouseptr(masks: Ptr<[i32; 32]>, x: i32, y: i32) {
        let masks = masks.get().map(|row| row as u16);
        draw(|fg| fg.set_mouse_pointer(&masks, (x, y)));
    }

    fn fg_mousepos(x: Ptr<i32>, y: Ptr<i32>, buttons: Ptr<i32>) {
        let (position, held) = poll(|fg| fg.mouse());
        x.set(position.x);
        y.set(position.y);
        buttons.set(held.into());
    }

    fn fg_mousebut(number: i32, count: Ptr<i32>, x: Ptr<i32>, y: Ptr<i32>) {
        let Some(&button) = MouseButton::ALL.get((number.unsigned_abs() as usize).wrapping_sub(1)) else {
            misuse(format_args!("there is no mouse button {number}"));
        };
        let (clicks, position) = poll(|fg| if number > 0 { fg.mouse_presses(button) } else { fg.mouse_releases(button) });
        count.set(clicks.into());
        x.set(position.x);
        y.set(position.y);
    }

    fn fg_initjoy(number: i32) -> i32 {
        if with(|fg| fg.joystick_init(joystick(number))) { 0 } else { -1 }
    }

    fn fg_getxjoy(number: i32) -> i32 {
        poll(|fg| fg.joystick_position(joystick(number))).map_or(-1, |position| position.x)
    }

    fn fg_getyjoy(number: i32) -> i32 {
        poll(|fg| fg.joystick_position(joystick(number))).map_or(-1, |position| position.y)
    }

    fn fg_button(number: i32) -> i32 {
        poll(|fg| fg.joystick_buttons(joystick(number))).into()
    }

    fn fg_intjoy(number: i32, key: Ptr, aux: Ptr) {
        report(Some(poll(|fg| fg.joystick_key(joystick(number)))), key, aux);
    }
}
