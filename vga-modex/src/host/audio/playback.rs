//! Carries samples from the machine's clock to the sound card's.
//!
//! The two clocks never quite agree, so the queue is played slightly fast or slow to hold its
//! length. When it runs dry or far over all the same, the sound fades out and in again.

use rtrb::Consumer;

// Lengths are in seconds.
const FADE: f32 = 0.004;
/// The queue's length to aim for, beyond what the card takes at once: two frames of video and a bit.
const LEAST_MARGIN: f32 = 0.035;
/// Each time the queue runs dry the margin grows, and it shrinks again while all goes well.
const MARGIN_GROWTH: f32 = 0.02;
const MARGIN_SHRINK_PER_SECOND: f32 = 0.001;
const GREATEST_MARGIN: f32 = 0.12;
/// With this much too much in the queue, skipping is better than lagging.
const GREATEST_EXCESS: f32 = 0.15;
/// The queue's length is averaged over about this long, since it fills and drains in bursts.
const AVERAGING: f32 = 1.0;
/// An excess is worked off over about this long.
const CORRECTION: f32 = 10.0;
/// Five cents: below what a listener notices, far above what two crystals differ by.
const GREATEST_SPEED_CHANGE: f32 = 0.003;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    Playing,
    FadingOut,
}

pub struct Playback {
    queue: Consumer<i16>,
    queue_rate: f32,
    card_rate: f32,
    state: State,
    gain: f32,
    margin: f32,
    average_excess: f32,
    /// The output lies between the middle two of these, `fraction` of the way.
    window: [f32; 4],
    fraction: f32,
}

impl Playback {
    pub fn new(queue: Consumer<i16>, queue_rate: u32, card_rate: u32) -> Self {
        Self {
            queue,
            queue_rate: queue_rate as f32,
            card_rate: card_rate as f32,
            state: State::Waiting,
            gain: 0.0,
            margin: LEAST_MARGIN,
            average_excess: 0.0,
            window: [0.0; 4],
            fraction: 0.0,
        }
    }

    /// What has queued up since the last card is skipped, and the sound fades in.
    pub fn change_card(&mut self, card_rate: u32) {
        self.card_rate = card_rate as f32;
        (self.state, self.gain) = (State::Waiting, 0.0);
    }

    /// The values for the card's next `frames` frames.
    pub fn play(&mut self, frames: usize) -> impl Iterator<Item = f32> {
        let speed = self.regulate(frames as f32 / self.card_rate);
        let step = speed * self.queue_rate / self.card_rate;
        (0..frames).map(move |_| self.next(step))
    }

    fn queued(&self) -> f32 {
        self.queue.slots() as f32 / self.queue_rate
    }

    /// Decides how to play the next `span` seconds, and returns the speed.
    fn regulate(&mut self, span: f32) -> f32 {
        let excess = self.queued() - span - self.margin;
        match self.state {
            State::Waiting if excess >= 0.0 => {
                if excess > self.margin {
                    self.skip(excess);
                }
                self.average_excess = 0.0;
                self.window = [0.0; 4];
                self.state = State::Playing;
            }
            State::Playing if excess > GREATEST_EXCESS => self.state = State::FadingOut,
            State::Playing => {
                self.margin = (self.margin - MARGIN_SHRINK_PER_SECOND * span).max(LEAST_MARGIN);
                self.average_excess += (excess - self.average_excess) * (span / AVERAGING).min(1.0);
            }
            State::Waiting | State::FadingOut => {}
        }
        let change = self.average_excess / CORRECTION;
        1.0 + change.clamp(-GREATEST_SPEED_CHANGE, GREATEST_SPEED_CHANGE)
    }

    fn skip(&mut self, span: f32) {
        if let Ok(stale) = self.queue.read_chunk((span * self.queue_rate) as usize) {
            stale.commit_all();
        }
    }

    fn next(&mut self, step: f32) -> f32 {
        // The fade starts while there are still samples to fade.
        if self.state == State::Playing && self.queued() <= FADE {
            self.state = State::FadingOut;
            self.margin = (self.margin + MARGIN_GROWTH).min(GREATEST_MARGIN);
        }
        let fade_step = 1.0 / (FADE * self.card_rate);
        match self.state {
            State::Waiting => return 0.0,
            State::Playing => self.gain = (self.gain + fade_step).min(1.0),
            State::FadingOut => self.gain = (self.gain - fade_step).max(0.0),
        }
        if self.gain == 0.0 {
            self.state = State::Waiting;
        }
        self.fraction += step;
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            let [_, a, b, c] = self.window;
            let newest = self.queue.pop().map_or(c, cpal::Sample::to_sample);
            self.window = [a, b, c, newest];
        }
        (catmull_rom(self.window, self.fraction) * self.gain).clamp(-1.0, 1.0)
    }
}

fn catmull_rom([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    let cubic = 3.0 * (b - c) + d - a;
    let square = 2.0 * a - 5.0 * b + 4.0 * c - d;
    b + 0.5 * t * (c - a + t * (square + t * cubic))
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    const RATE: u32 = 48_000;
    const BURST: usize = 685;
    const BUFFER: usize = 512;
    const HZ: f64 = 100.0;
    /// The steepest step of the test tone, with room for a fade on top.
    const SMOOTH: f32 = 0.012;

    /// Feeds a tone in video frames' worth, as much as `produced` says by each time on the card's
    /// clock. Returns the output and the longest that the queue got after the card took its share.
    fn run(card_rate: u32, seconds: usize, produced: impl Fn(f64) -> f64) -> (Vec<f32>, f32) {
        let (mut feed, queue) = rtrb::RingBuffer::new(RATE as usize);
        let mut playback = Playback::new(queue, RATE, card_rate);
        let (mut output, mut fed, mut longest) = (Vec::new(), 0, 0.0_f32);
        while output.len() < seconds * card_rate as usize {
            let due = produced(output.len() as f64 / f64::from(card_rate)) * f64::from(RATE);
            while fed < due as usize / BURST * BURST {
                let angle = TAU * HZ * fed as f64 / f64::from(RATE);
                feed.push((angle.sin() * 16_384.0) as i16).unwrap();
                fed += 1;
            }
            output.extend(playback.play(BUFFER));
            longest = longest.max(playback.queued());
        }
        (output, longest)
    }

    fn steepest(output: &[f32]) -> f32 {
        let steps = output.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        steps.fold(0.0, f32::max)
    }

    fn gaps(output: &[f32]) -> usize {
        let ends = |run: &&[f32]| run[0] != 0.0 && run[1..] == [0.0; 3];
        output.windows(4).filter(ends).count()
    }

    #[test]
    fn drifting_clocks_cause_neither_gaps_nor_lag() {
        for speed in [0.999, 1.0, 1.001] {
            let (output, longest) = run(RATE, 120, |time| time * speed);
            assert_eq!(gaps(&output), 0, "at speed {speed}");
            assert!(longest < 0.065, "{longest} s queued at speed {speed}");
            assert!(steepest(&output) < SMOOTH);
        }
    }

    #[test]
    fn another_card_rate_keeps_the_pitch() {
        let (output, _) = run(44_100, 11, |time| time);
        let rising = |pair: &&[f32]| pair[0] < 0.0 && pair[1] >= 0.0;
        let cycles = output[44_100..][..441_000].windows(2).filter(rising);
        assert!(cycles.count().abs_diff(10 * HZ as usize) <= 1);
    }

    #[test]
    fn a_pause_fades_out_and_in() {
        let (output, _) = run(RATE, 3, |time| time.min(1.003) + (time - 2.0).max(0.0));
        assert_eq!(gaps(&output), 1);
        assert!(steepest(&output) < SMOOTH);
        assert!(
            output[output.len() - BUFFER..]
                .iter()
                .any(|&value| value > 0.49)
        );
    }

    #[test]
    fn a_new_card_starts_softly_with_the_latest_sound() {
        let (mut feed, queue) = rtrb::RingBuffer::new(RATE as usize);
        let mut playback = Playback::new(queue, RATE, RATE);
        let _ = feed.push_partial_slice(&[-16_384; 3000]);
        assert!(playback.play(BUFFER).last().unwrap() < -0.49);
        let _ = feed.push_partial_slice(&[16_384; 20_000]);
        playback.change_card(44_100);
        let output = Vec::from_iter(playback.play(BUFFER));
        assert!(output[0].abs() < SMOOTH && output[BUFFER - 1] > 0.49);
        assert!(playback.queued() < 0.065);
    }

    #[test]
    fn a_backlog_is_skipped_without_a_click() {
        let (output, _) = run(RATE, 4, |time| if time < 1.0 { time } else { time + 0.503 });
        assert_eq!(gaps(&output), 1);
        assert!(steepest(&output) < SMOOTH);
    }
}
