//! Keeping a stream open on whichever card is the default, as cards come and go.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

/// What the thread that holds the stream is told.
pub(super) enum Signal {
    StreamLost,
    Stop,
}

/// How long to wait before opening the card again.
#[derive(Clone, Copy)]
pub(super) struct Waits {
    pub after_loss: Duration,
    pub after_failure: Duration,
}

/// An error callback for one stream, which signals the first error that it cannot outlive.
pub(super) fn watch(signals: &Sender<Signal>) -> impl FnMut(cpal::Error) + Send + use<> {
    use cpal::ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
    let mut signals = Some(signals.clone());
    move |error| {
        let is_fatal = !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun);
        if let Some(signals) = signals.take_if(|_| is_fatal) {
            let _ = signals.send(Signal::StreamLost);
        }
    }
}

/// Holds `stream` until it is lost, and then what `open` gives, until it is told to stop.
pub(super) fn keep<S>(
    mut stream: Option<S>,
    mut open: impl FnMut() -> Option<S>,
    signals: &Receiver<Signal>,
    waits: Waits,
) {
    loop {
        let wait = match stream {
            Some(_) => match signals.recv() {
                Ok(Signal::StreamLost) => waits.after_loss,
                _ => return,
            },
            None => waits.after_failure,
        };
        // A card may take only one stream at a time.
        drop(stream);
        match signals.recv_timeout(wait) {
            Ok(Signal::StreamLost) | Err(RecvTimeoutError::Timeout) => stream = open(),
            _ => return,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;
    use std::sync::mpsc::channel;

    use cpal::ErrorKind;

    use super::*;

    const NO_WAITS: Waits = Waits {
        after_loss: Duration::ZERO,
        after_failure: Duration::ZERO,
    };

    #[test]
    fn a_stream_is_reported_lost_once_and_not_for_an_underrun() {
        for fatal in [ErrorKind::StreamInvalidated, ErrorKind::DeviceNotAvailable] {
            let (sender, signals) = channel();
            let mut report = watch(&sender);
            report(ErrorKind::Xrun.into());
            report(ErrorKind::DeviceChanged.into());
            assert_eq!(signals.try_iter().count(), 0);
            (0..3).for_each(|_| report(fatal.into()));
            assert_eq!(signals.try_iter().count(), 1);
        }
    }

    #[test]
    fn a_card_is_followed_through_its_absence_and_a_change() {
        let ((sender, signals), card) = (channel(), Rc::new(()));
        // For each opening: no card, or what next befalls the stream.
        let mut fates = vec![None, None, Some(Signal::StreamLost), Some(Signal::Stop)].into_iter();
        let open = || {
            assert_eq!(Rc::strong_count(&card), 1, "a stream is still open");
            sender.send(fates.next().unwrap()?).unwrap();
            Some(Rc::clone(&card))
        };
        sender.send(Signal::StreamLost).unwrap();
        keep(Some(Rc::clone(&card)), open, &signals, NO_WAITS);
        assert_eq!((fates.len(), Rc::strong_count(&card)), (0, 1));
    }

    #[test]
    fn looking_for_a_card_ends_with_the_program() {
        let (sender, signals) = channel();
        sender.send(Signal::Stop).unwrap();
        keep::<()>(None, || panic!("it looked again"), &signals, NO_WAITS);
    }
}
