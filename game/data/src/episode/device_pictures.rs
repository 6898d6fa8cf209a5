//! Where a device's pictures lie, for the game and for `modex render` alike.

use super::{Area, DeviceKind, DeviceState, Power};

impl DeviceKind {
    /// The state that has the more substance: the solid one, or else the one that is seen.
    pub fn present_state(&self) -> Power {
        let substance = |state: &DeviceState| (state.solid.is_some(), state.clip.is_some());
        if substance(self.state(Power::On)) > substance(self.state(Power::Off)) {
            Power::On
        } else {
            Power::Off
        }
    }

    /// The rectangles over which a state's `clip`, `first` and `last` repeat while the device is at
    /// `area`, given the widths and heights of those that it has.
    pub fn lay_out(&self, area: Area, sizes: [Option<(i32, i32)>; 3]) -> [Option<Area>; 3] {
        let ([clip, first, last], mut middle) = (sizes, area);
        let is_upright = area.height > area.width;
        let first = first.map(|size| cut_end(&mut middle, size, is_upright, false));
        let last = last.map(|size| cut_end(&mut middle, size, is_upright, true));
        let standing = |(width, height): (i32, i32)| Area {
            x: area.x - (width - area.width) / 2,
            y: area.bottom() - height,
            width,
            height,
        };
        let clip = clip.map(|size| self.size.map_or(middle, |_| standing(size)));
        [clip, first, last]
    }
}

/// Takes the room for an end's picture out of `middle`, and returns it.
fn cut_end(middle: &mut Area, size: (i32, i32), is_upright: bool, is_last: bool) -> Area {
    let mut end = *middle;
    let (start, length, end_start, end_length, wanted) = if is_upright {
        (
            &mut middle.y,
            &mut middle.height,
            &mut end.y,
            &mut end.height,
            size.1,
        )
    } else {
        (
            &mut middle.x,
            &mut middle.width,
            &mut end.x,
            &mut end.width,
            size.0,
        )
    };
    *end_length = wanted.min(*length);
    *length -= *end_length;
    if is_last {
        *end_start += *length;
    } else {
        *start += *end_length;
    }
    end
}
