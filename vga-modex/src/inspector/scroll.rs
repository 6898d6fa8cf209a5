//! How far a pane has been scrolled.

/// In pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scroll {
    offset: i32,
    limit: i32,
    /// Whether it keeps to the end as that moves, as the log does until it is scrolled away.
    pub follows_end: Option<bool>,
}

impl Scroll {
    pub fn offset(self) -> i32 {
        self.offset
    }

    pub fn set_limit(&mut self, limit: i32) {
        self.limit = limit.max(0);
        self.offset = match self.follows_end {
            Some(true) => self.limit,
            _ => self.offset.min(self.limit),
        };
    }

    pub fn move_to(&mut self, offset: i32) {
        self.offset = offset.clamp(0, self.limit);
        self.follows_end = self.follows_end.map(|_| self.offset == self.limit);
    }
}
