//! The mouse, as its driver sees it: a position within limits, counted clicks and a drawn cursor.
//!
//! A real mouse reports only motion, and a desktop only where its pointer is. So the position follows
//! the pointer until the program takes it elsewhere, and from then on the pointer's motion is added to
//! it. A program that *steers*, by putting the mouse back on one spot or by reading the motion
//! counters, needs motion without end, and a window then captures the pointer.
//! `tests/hardware/mouse.rs` has a test for each fact.

use std::ops::RangeInclusive;

use super::meter::QUESTION_TURNS;
use super::mouse_axis::{Axis, Extent};
use super::mouse_cursor::Cursor;
use super::stand_in::StandIn;
use super::{FarPointer, Machine, Registers};

/// The bit of an event for motion. Each button's press and release have the next two.
const MOVED: u16 = 1;
/// The mickeys in 8 of the driver's units, across and down.
const USUAL_RATIOS: [u16; 2] = [8, 16];
/// Doing it once is only setting up.
const TIMES_TO_STEER: u8 = 2;
/// A program that steers puts the mouse back sooner than this. A window reports a move each frame.
const MOVES_TO_WANDER: u8 = 70;

/// A mouse button, whose value is its bit number in [`Mouse::buttons`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    /// Bit 0.
    Left,
    /// Bit 1.
    Right,
    /// Bit 2.
    Middle,
}

impl MouseButton {
    /// The buttons in the order of their bits.
    pub const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Middle];
}

/// The presses, or the releases, of one button since they were last taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clicks {
    /// How many there were.
    pub count: u16,
    /// Where the last one was, or (0, 0) if there was none.
    pub position: (i32, i32),
}

/// The mouse. Positions are in the pixels of the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mouse {
    /// Across and down.
    pub(super) axes: [Axis; 2],
    /// Where the user's own pointer last was.
    pointer: Option<(i32, i32)>,
    /// Whether the position has left that pointer, and only follows its motion.
    is_adrift: bool,
    /// Where the program last put the mouse, and how many times running.
    placed: ((i32, i32), u8),
    moves_since_placed: u8,
    motion_reads: u8,
    buttons: u8,
    /// The presses and then the releases of each button, with the last one's place in units.
    clicks: [[(Clicks, [u16; 2]); 3]; 2],
    /// What has happened since the driver last looked.
    pub(super) events: u16,
    pub(super) has_event: bool,
    pub(super) cursor: Cursor,
    pub(super) driver: Driver,
}

/// What INT 33h remembers for its callers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Driver {
    pub callback: FarPointer,
    /// The events that it is called for.
    pub callback_events: u16,
    pub is_in_callback: bool,
    pub is_disabled: bool,
    pub double_speed_threshold: u16,
    pub page: u16,
}

impl Default for Mouse {
    fn default() -> Self {
        Self {
            axes: USUAL_RATIOS.map(Axis::new),
            pointer: None,
            is_adrift: false,
            placed: Default::default(),
            moves_since_placed: 0,
            motion_reads: 0,
            buttons: 0,
            clicks: Default::default(),
            events: 0,
            has_event: false,
            cursor: Cursor::default(),
            driver: Driver::default(),
        }
    }
}

impl Mouse {
    /// Where the mouse is.
    pub fn position(&self) -> (i32, i32) {
        self.axes.each_ref().map(Axis::pixel).into()
    }

    /// The buttons that are down: bit 0 left, 1 right, 2 middle.
    pub fn buttons(&self) -> u8 {
        self.buttons
    }

    /// Moves the mouse, as far as its limits allow. The user's next movement overrides it, unless
    /// the program keeps returning to one spot: then each movement is added to that.
    pub fn set_position(&mut self, x: i32, y: i32) {
        self.axes[0].set_pixel(x);
        self.axes[1].set_pixel(y);
        self.note_placing();
    }

    /// The driver's way, which always adds the next movement.
    pub(super) fn set_units(&mut self, x: u16, y: u16) {
        self.axes[0].set_unit(x);
        self.axes[1].set_unit(y);
        self.note_placing();
        self.is_adrift = true;
    }

    fn note_placing(&mut self) {
        let (spot, times) = self.placed;
        let times = if spot == self.position() { times } else { 0 };
        self.placed = (self.position(), times.saturating_add(1));
        self.moves_since_placed = 0;
        self.is_adrift |= self.placed.1 >= TIMES_TO_STEER;
    }

    fn note_move(&mut self) {
        self.moves_since_placed = self.moves_since_placed.saturating_add(1);
        if self.moves_since_placed >= MOVES_TO_WANDER {
            self.placed.1 = 0;
        }
        self.note_event(MOVED);
    }

    /// The columns and rows to which the mouse is confined.
    pub fn limits(&self) -> (RangeInclusive<i32>, RangeInclusive<i32>) {
        self.axes.each_ref().map(Axis::pixel_limits).into()
    }

    /// Confines the mouse. A reversed range is turned round, as the driver does.
    pub fn set_limits(&mut self, columns: RangeInclusive<i32>, rows: RangeInclusive<i32>) {
        for (axis, range) in self.axes.iter_mut().zip([columns, rows]) {
            axis.limit_pixels(*range.start(), *range.end());
        }
    }

    /// How many mickeys move the mouse 8 of the driver's units: at first 8 across and 16 down. It
    /// applies to motion, not to pointing.
    pub fn set_speed(&mut self, across: u16, down: u16) {
        self.axes[0].set_ratio(across);
        self.axes[1].set_ratio(down);
    }

    /// The button's presses since the last call.
    pub fn take_presses(&mut self, button: MouseButton) -> Clicks {
        self.take_clicks(button, true).0
    }

    /// The button's releases since the last call.
    pub fn take_releases(&mut self, button: MouseButton) -> Clicks {
        self.take_clicks(button, false).0
    }

    /// The driver goes on reporting the last one's place.
    pub(super) fn take_clicks(&mut self, button: MouseButton, is_down: bool) -> (Clicks, [u16; 2]) {
        let (clicks, units) = &mut self.clicks[usize::from(!is_down)][button as usize];
        (std::mem::take(clicks), *units)
    }

    /// How far the user has moved since the last call, limits or not.
    pub fn take_motion(&mut self) -> (i32, i32) {
        self.note_motion_read();
        self.axes.each_mut().map(Axis::take_pixels).into()
    }

    pub(super) fn note_motion_read(&mut self) {
        self.motion_reads = self.motion_reads.saturating_add(1);
    }

    /// For hosts: whether the program steers by the mouse's motion, so that a pointer should be
    /// captured. Showing the cursor ends that, and so does no longer putting the mouse back.
    pub fn wants_capture(&self) -> bool {
        self.placed.1.max(self.motion_reads) >= TIMES_TO_STEER && !self.cursor.is_shown()
    }

    /// For hosts: whether a cursor is drawn on the screen, so that the desktop's should be hidden.
    pub fn is_cursor_shown(&self) -> bool {
        self.cursor.is_shown()
    }

    /// For hosts that can move their pointer: the pixel to put it on, if the mouse has left it.
    /// The mouse takes it to be there, and follows it again.
    pub fn recall_pointer(&mut self) -> Option<(i32, i32)> {
        std::mem::take(&mut self.is_adrift).then(|| {
            *self
                .pointer
                .insert(self.axes.each_ref().map(Axis::pointing_pixel).into())
        })
    }

    /// For hosts and tests: the user points at a pixel.
    pub fn point_at(&mut self, x: i32, y: i32) {
        let previous = self.pointer.replace((x, y));
        if previous == Some((x, y)) {
            return;
        }
        // The first sight of the pointer is not motion, and must not jerk a program that steers.
        self.is_adrift &= previous.is_some() || self.wants_capture();
        let (from_x, from_y) = previous.unwrap_or((x, y));
        for (axis, (from, to)) in self.axes.iter_mut().zip([(from_x, x), (from_y, y)]) {
            axis.travel(to.wrapping_sub(from) as f32, self.is_adrift);
            if !self.is_adrift {
                axis.point_at(to);
            }
        }
        self.note_move();
    }

    /// For hosts and tests: the user moves a captured mouse by so many pixels.
    pub fn move_by(&mut self, across: f32, down: f32) {
        if (across, down) != (0.0, 0.0) {
            self.axes[0].travel(across, true);
            self.axes[1].travel(down, true);
            self.pointer = None;
            self.note_move();
        }
    }

    /// For hosts and tests: the user presses or releases a button.
    pub fn set_button(&mut self, button: MouseButton, is_down: bool) {
        let bit = 1 << button as u8;
        if is_down != (self.buttons & bit != 0) {
            self.buttons ^= bit;
            let (position, units) = (self.position(), self.units());
            let last = &mut self.clicks[usize::from(!is_down)][button as usize];
            let count = last.0.count.saturating_add(1);
            *last = (Clicks { count, position }, units);
            self.note_event(MOVED << (1 + 2 * button as u8 + u8::from(!is_down)));
        }
    }

    pub(super) fn units(&self) -> [u16; 2] {
        self.axes.each_ref().map(Axis::unit)
    }

    fn note_event(&mut self, event: u16) {
        self.events |= event;
        self.has_event = true;
    }

    fn stop_steering(&mut self) {
        (self.placed.1, self.motion_reads) = (0, 0);
    }
}

impl Machine {
    /// The mouse.
    pub fn mouse(&self) -> &Mouse {
        self.count(QUESTION_TURNS)
            .map_or(&self.devices.mouse, StandIn::mouse)
    }

    /// The mouse, to move or to take clicks from.
    pub fn mouse_mut(&mut self) -> &mut Mouse {
        self.begin_work(QUESTION_TURNS);
        self.recheck_devices();
        self.measured_mouse()
    }

    /// Programs change the screen's size through the registers, at any time.
    pub(super) fn measured_mouse(&mut self) -> &mut Mouse {
        let mouse = &mut self.devices.mouse;
        for (axis, screen) in mouse.axes.iter_mut().zip(Extent::of(&self.devices.vga)) {
            if std::mem::replace(&mut axis.screen, screen) != screen {
                mouse.pointer = None;
            }
        }
        mouse
    }

    /// Resets the driver: the mouse is centred with the whole screen as its limits, and has no
    /// clicks, cursor or callback. A mode set does the same, but keeps the callback and the shapes.
    pub fn reset_mouse(&mut self) {
        self.begin_call();
        self.change_mouse_cursor(|cursor| *cursor = Cursor::default());
        self.centre_mouse();
        let mouse = &mut self.devices.mouse;
        mouse.axes.iter_mut().for_each(Axis::reset_ratio);
        mouse.driver = Driver {
            is_in_callback: mouse.driver.is_in_callback,
            ..Driver::default()
        };
    }

    pub(super) fn centre_mouse(&mut self) {
        let mouse = self.measured_mouse();
        mouse.axes.iter_mut().for_each(Axis::centre);
        mouse.cursor.forget_screen();
        mouse.stop_steering();
        (mouse.clicks, mouse.events, mouse.is_adrift) = Default::default();
    }

    /// What the driver does as the mouse interrupts, whatever handler the vector has.
    pub(super) fn serve_mouse(&mut self) {
        self.redraw_mouse_cursor();
        // Events that come during the callback wait for it to end.
        if self.devices.mouse.driver.is_in_callback {
            return;
        }
        let mouse = self.measured_mouse();
        let events = std::mem::take(&mut mouse.events);
        if events & mouse.driver.callback_events == 0 || mouse.driver.is_disabled {
            return;
        }
        let [cx, dx] = mouse.units();
        let [si, di] = mouse.axes.each_ref().map(|axis| axis.mickeys() as u16);
        let mut registers = Registers {
            ax: events & mouse.driver.callback_events,
            bx: mouse.buttons().into(),
            cx,
            dx,
            si,
            di,
            ..Registers::default()
        };
        mouse.driver.is_in_callback = true;
        let callback = mouse.driver.callback;
        let were_enabled = std::mem::replace(&mut self.devices.interrupts_enabled, false);
        self.call_far(callback, &mut registers);
        self.devices.interrupts_enabled = were_enabled;
        let mouse = &mut self.devices.mouse;
        mouse.driver.is_in_callback = false;
        mouse.has_event |= mouse.events != 0;
    }

    /// Makes a change with the cursor lifted off the screen, and then draws it where it belongs.
    pub(crate) fn change_mouse_cursor(&mut self, change: impl FnOnce(&mut Cursor)) {
        self.expect_direct_drawing();
        let (mouse, vga) = (&mut self.devices.mouse, &mut self.devices.vga);
        mouse.cursor.lift(vga);
        let was_shown = mouse.cursor.is_shown();
        change(&mut mouse.cursor);
        if mouse.cursor.is_shown() {
            if !was_shown {
                mouse.stop_steering();
            }
            let tip = mouse.position();
            mouse.cursor.draw(vga, tip);
        }
    }

    /// Keeps the cursor off the screen during `draw`, even if the mouse moves meanwhile.
    pub(crate) fn without_mouse_cursor(&mut self, draw: impl FnOnce(&mut Self)) {
        self.change_mouse_cursor(Cursor::hide);
        draw(self);
        self.change_mouse_cursor(Cursor::undo_hiding);
    }

    pub(crate) fn redraw_mouse_cursor(&mut self) {
        if self.devices.mouse.cursor.is_shown() {
            self.change_mouse_cursor(|_| {});
        }
    }
}
