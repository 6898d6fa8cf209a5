//! Hiding, moving and capturing the X server's pointer.
//!
//! A captured pointer is confined to the window, and sent back to the middle whenever it strays, so
//! that it can travel without end.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, CreateGCAux, EventMask, GrabMode, GrabStatus,
    Rectangle,
};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use super::Outcome;
use crate::host::desktop::event::Event;
use crate::host::live::Grip;

type Place = (i16, i16);

pub(super) struct Pointer {
    window: u32,
    blank_cursor: u32,
    is_captured: bool,
    last: Place,
    /// A move of ours, and its request's number. Events from before that do not include it.
    warp: Option<(Place, u16)>,
}

impl Pointer {
    pub fn new(server: &RustConnection, window: u32) -> Outcome<Self> {
        let (bitmap, pen, blank_cursor) = (
            server.generate_id()?,
            server.generate_id()?,
            server.generate_id()?,
        );
        server.create_pixmap(1, bitmap, window, 1, 1)?;
        server.create_gc(pen, bitmap, &CreateGCAux::new().foreground(0))?;
        server.poly_fill_rectangle(
            bitmap,
            pen,
            &[Rectangle {
                x: 0,
                y: 0,
                width: 1,
                height: 1,
            }],
        )?;
        server
            .create_cursor(blank_cursor, bitmap, bitmap, 0, 0, 0, 0, 0, 0, 0, 0)?
            .check()?;
        Ok(Self {
            window,
            blank_cursor,
            is_captured: false,
            last: (0, 0),
            warp: None,
        })
    }

    /// Says whether it could: another program may be holding the pointer.
    pub fn set_grip(&mut self, server: &RustConnection, grip: Grip) -> Outcome<bool> {
        if grip == Grip::Captured {
            let events =
                EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION;
            let (window, mode) = (self.window, GrabMode::ASYNC);
            let grab = server.grab_pointer(
                true,
                window,
                events,
                mode,
                mode,
                window,
                NONE,
                CURRENT_TIME,
            )?;
            if grab.reply()?.status != GrabStatus::SUCCESS {
                return Ok(false);
            }
        } else if self.is_captured {
            server.ungrab_pointer(CURRENT_TIME)?;
        }
        self.is_captured = grip == Grip::Captured;
        let is_hidden = matches!(grip, Grip::Hidden | Grip::Captured);
        let cursor = ChangeWindowAttributesAux::new().cursor(if is_hidden {
            self.blank_cursor
        } else {
            NONE
        });
        server
            .change_window_attributes(self.window, &cursor)?
            .check()?;
        Ok(true)
    }

    /// A pointer that is outside the window stays where it is.
    pub fn warp(&mut self, server: &RustConnection, (x, y): (usize, usize)) -> Outcome {
        let place = (x as i16, y as i16);
        let request =
            server.warp_pointer(self.window, self.window, 0, 0, 0, 0, place.0, place.1)?;
        self.warp = Some((place, request.sequence_number() as u16));
        Ok(server.flush()?)
    }

    pub fn keep_from_edges(&mut self, server: &RustConnection, size: (usize, usize)) -> Outcome {
        let strays =
            |at: i16, length: usize| (at.max(0) as usize).abs_diff(length / 2) > length / 8;
        if self.is_captured
            && self.warp.is_none()
            && (strays(self.last.0, size.0) || strays(self.last.1, size.1))
        {
            self.warp(server, (size.0 / 2, size.1 / 2))?;
        }
        Ok(())
    }

    /// What it means that the pointer was at `place` once request number `sequence` had been done.
    pub fn seen_at(&mut self, place: Place, sequence: u16, size: (usize, usize)) -> Option<Event> {
        let is_done =
            |(_, request): &mut (Place, u16)| sequence.wrapping_sub(*request).cast_signed() >= 0;
        let from = self
            .warp
            .take_if(is_done)
            .map_or(self.last, |(place, _)| place);
        self.last = place;
        if self.is_captured {
            let distance = |from, to| i32::from(to) - i32::from(from);
            return Some(Event::Motion(
                distance(from.0, place.0),
                distance(from.1, place.1),
            ));
        }
        let within = |at: i16, length| usize::try_from(at).ok().filter(|&at| at < length);
        Some(Event::Pointer(
            within(place.0, size.0)?,
            within(place.1, size.1)?,
        ))
    }
}
