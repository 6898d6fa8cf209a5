//! Where a window's sound goes: to the sound card, or nowhere, with one line that says why.

use crate::Machine;
use crate::host::print_notice;

#[cfg(feature = "audio")]
pub(super) struct Speakers(crate::host::Audio);

#[cfg(feature = "audio")]
impl Speakers {
    pub fn open() -> Self {
        let (audio, failure) = crate::host::Audio::open_or_await();
        failure.into_iter().for_each(print_notice);
        Self(audio)
    }

    /// Slow motion and pauses are silent.
    pub fn play(&mut self, pc: &mut Machine, is_real_time: bool) {
        let audio = &mut self.0;
        audio.queue(&pc.sound_mut().take_samples());
        let is_heard = is_real_time && audio.has_card();
        pc.sound_mut()
            .set_output_rate(is_heard.then(|| audio.sample_rate()));
    }
}

#[cfg(not(feature = "audio"))]
pub(super) struct Speakers {
    has_explained: bool,
}

#[cfg(not(feature = "audio"))]
impl Speakers {
    pub fn open() -> Self {
        Self {
            has_explained: false,
        }
    }

    pub fn play(&mut self, pc: &mut Machine, _is_real_time: bool) {
        if pc.sound().has_played() && !std::mem::replace(&mut self.has_explained, true) {
            print_notice(
                "playing without sound: vga-modex was built without its `audio` feature \
                 (build with `--features vga-modex/audio`)",
            );
        }
    }
}
