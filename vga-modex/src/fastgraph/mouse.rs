//! The mouse. Positions are on the visual page, or columns and rows in text mode.
//!
//! As in DOS, these routines only drive the machine's mouse driver, which draws the pointer.

use std::borrow::BorrowMut;

use super::{Fastgraph, Mode, Point, Rect};
use crate::pc::{Clicks, Closed, Machine, MouseButton};

impl<M: BorrowMut<Machine>> Fastgraph<M> {
    /// Starts the mouse, hidden in the middle of the screen, and gives its number of buttons
    /// (`fg_mouseini`). Call it again after a mode set or a resize.
    #[doc(alias = "fg_mouseini")]
    #[track_caller]
    pub fn mouse_init(&mut self) -> u8 {
        self.begin();
        self.mouse_finish();
        self.state.mouse_limits.set(Some(self.shape().area()));
        // In mode 19 the original left the pointer to the driver, whose white is colour 15.
        let is_drivers = self.state.number.get() == Some(Mode::Linear320x200.number());
        let pc = self.machine_mut();
        pc.reset_mouse();
        pc.change_mouse_cursor(|cursor| cursor.white = if is_drivers { 0x0F } else { u8::MAX });
        self.confine_mouse();
        MouseButton::ALL.len() as u8
    }

    /// Takes the pointer off the screen and stops following the mouse (`fg_mousefin`).
    #[doc(alias = "fg_mousefin")]
    #[track_caller]
    pub fn mouse_finish(&mut self) {
        self.begin();
        self.show_mouse(false);
        self.state.mouse_limits.take();
    }

    /// Shows or hides the pointer (`fg_mousevis`). It is drawn into the visual page in colours 0
    /// and 255, so hide it while drawing there. In text mode it inverts a character's colours.
    #[doc(alias = "fg_mousevis")]
    #[track_caller]
    pub fn show_mouse(&mut self, shown: bool) {
        self.begin();
        if self.state.mouse_limits.get().is_some() {
            self.machine_mut()
                .change_mouse_cursor(|cursor| cursor.set_shown(shown));
        }
    }

    /// Gives the pointer a 16x16 shape (`fg_mouseptr`): 16 rows of a mask that is ANDed with the
    /// page, then 16 of one that is XORed with the result, each with its top bit leftmost.
    #[doc(alias = "fg_mouseptr")]
    #[track_caller]
    pub fn set_mouse_pointer(&mut self, masks: &[u16; 32], hot_spot: impl Into<Point>) {
        self.begin();
        let Point { x, y } = hot_spot.into();
        self.machine_mut()
            .change_mouse_cursor(|cursor| (cursor.masks, cursor.hot_spot) = (*masks, (x, y)));
    }

    /// Shapes the pointer of text mode (`fg_mousecur`): the character under it, with its attribute
    /// in the high byte, is ANDed with `keep` and XORed with `invert`.
    #[doc(alias = "fg_mousecur")]
    #[track_caller]
    pub fn set_text_pointer(&mut self, keep: u16, invert: u16) {
        self.begin();
        self.machine_mut()
            .change_mouse_cursor(|cursor| cursor.text_masks = [keep, invert]);
    }

    /// Moves the pointer as far as its limits allow (`fg_mousemov`), as
    /// [`Mouse::set_position`](crate::pc::Mouse::set_position) does.
    #[doc(alias = "fg_mousemov")]
    #[track_caller]
    pub fn move_mouse(&mut self, point: impl Into<Point>) {
        self.begin();
        let Point { x, y } = self.on_screen_at(point.into());
        self.machine_mut().mouse_mut().set_position(x, y);
        self.machine_mut().redraw_mouse_cursor();
    }

    /// Confines the pointer (`fg_mouselim`).
    #[doc(alias = "fg_mouselim")]
    #[track_caller]
    pub fn limit_mouse(&mut self, limits: Rect) {
        self.begin();
        self.state.mouse_limits.update(|old| old.and(Some(limits)));
        self.confine_mouse();
    }

    /// The pointer's position, and the buttons that are down: bit 0 left, 1 right, 2 middle
    /// (`fg_mousepos`).
    #[doc(alias = "fg_mousepos")]
    pub fn mouse(&mut self) -> Result<(Point, u8), Closed> {
        self.begin();
        self.machine_mut().poll()?;
        let mouse = self.machine().mouse();
        Ok((self.on_page_at(mouse.position()), mouse.buttons()))
    }

    /// How often a button was pressed since the last call, and where it last was, or (0, 0)
    /// (`fg_mousebut`).
    #[doc(alias = "fg_mousebut")]
    pub fn mouse_presses(&mut self, button: MouseButton) -> Result<(u16, Point), Closed> {
        self.begin();
        self.take_clicks(|pc| pc.mouse_mut().take_presses(button))
    }

    /// [`mouse_presses`](Self::mouse_presses) for releases (`fg_mousebut` with a negative button).
    pub fn mouse_releases(&mut self, button: MouseButton) -> Result<(u16, Point), Closed> {
        self.begin();
        self.take_clicks(|pc| pc.mouse_mut().take_releases(button))
    }

    fn take_clicks(
        &mut self,
        take: impl FnOnce(&mut Machine) -> Clicks,
    ) -> Result<(u16, Point), Closed> {
        self.machine_mut().poll()?;
        Ok(match take(self.machine_mut()) {
            Clicks { count: 0, .. } => (0, Point::default()),
            Clicks { count, position } => (count, self.on_page_at(position)),
        })
    }

    /// Sets the speed (`fg_mousespd`), as [`Mouse::set_speed`](crate::pc::Mouse::set_speed) does.
    #[doc(alias = "fg_mousespd")]
    pub fn set_mouse_speed(&mut self, horizontal: i32, vertical: i32) {
        self.begin();
        let [across, down] = [horizontal, vertical].map(|ratio| ratio.try_into().unwrap_or(0));
        self.machine_mut().mouse_mut().set_speed(across, down);
    }

    /// The machine's mouse works in pixels of the screen, so its limits move when the screen pans.
    pub(super) fn confine_mouse(&mut self) {
        let Some(limits) = self.state.mouse_limits.get() else {
            return self.machine_mut().redraw_mouse_cursor();
        };
        let near = self.on_screen_at(limits.top_left());
        let far = self.on_screen_at(Point::new(limits.max_x, limits.max_y));
        self.machine_mut()
            .mouse_mut()
            .set_limits(near.x..=far.x, near.y..=far.y);
        self.machine_mut().redraw_mouse_cursor();
    }

    fn on_page_at(&self, (x, y): (i32, i32)) -> Point {
        let (width, height) = self.mouse_unit();
        self.state.origin.get().offset(x / width, y / height)
    }

    fn on_screen_at(&self, point: Point) -> Point {
        let ((width, height), origin) = (self.mouse_unit(), self.state.origin.get());
        Point::new(
            point.x.saturating_sub(origin.x).saturating_mul(width),
            point.y.saturating_sub(origin.y).saturating_mul(height),
        )
    }

    /// The size in screen pixels of one step of a position: a pixel, or a character.
    fn mouse_unit(&self) -> (i32, i32) {
        self.state.display.get().unit
    }
}
