//! Keeping the program's wish for fullscreen and the desktop's word in step. Either may change it.

#[derive(Default)]
pub(super) struct Fullscreen {
    /// What the desktop last reported.
    is_on: bool,
    has_changed: bool,
    /// What the wish was at the last look.
    was_wanted: bool,
}

impl Fullscreen {
    pub fn report(&mut self, is_on: bool) {
        self.has_changed |= std::mem::replace(&mut self.is_on, is_on) != is_on;
    }

    /// Gives what to ask the desktop for if the wish is new, or else updates the wish with any news.
    pub fn reconcile(&mut self, is_wanted: &mut bool) -> Option<bool> {
        let request = (*is_wanted != self.was_wanted).then_some(*is_wanted);
        if std::mem::take(&mut self.has_changed) && request.is_none() {
            *is_wanted = self.is_on;
        }
        self.was_wanted = *is_wanted;
        request
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_of_no_change_does_not_cancel_a_request() {
        let (mut fullscreen, mut is_wanted) = (Fullscreen::default(), true);
        assert_eq!(fullscreen.reconcile(&mut is_wanted), Some(true));
        fullscreen.report(false);
        assert_eq!(
            (fullscreen.reconcile(&mut is_wanted), is_wanted),
            (None, true)
        );
    }

    #[test]
    fn a_new_wish_beats_the_answer_to_the_last() {
        let mut fullscreen = Fullscreen::default();
        fullscreen.reconcile(&mut true);
        fullscreen.report(true);
        assert_eq!(fullscreen.reconcile(&mut false), Some(false));
    }
}
