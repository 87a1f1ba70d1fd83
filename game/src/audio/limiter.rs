//! Turns the mix down just before it would clip, and slowly up again. A quieter mix is only delayed.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// It leaves room for the peaks that a sound server's resampling adds.
const CEILING: f32 = 0.9;
/// Frames that the gain has to come down in: 1.3 ms at 48 kHz.
const LOOKAHEAD: usize = 64;
/// How much the gain recovers in a second.
const RELEASE: f32 = 2.0;

pub struct Limiter {
    /// A ring of the frames that have come in and are not yet heard.
    delayed: [Frame; LOOKAHEAD],
    oldest: usize,
    gain: f32,
    /// The gain that is low enough for every delayed frame.
    target: f32,
    /// How much the gain falls with each frame, to be there in time.
    fall: f32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { delayed: [Frame::ZERO; LOOKAHEAD], oldest: 0, gain: 1.0, target: 1.0, fall: 0.0 }
    }
}

impl Limiter {
    fn limit(&mut self, frame: Frame, seconds: f32) -> Frame {
        self.aim(frame);
        if self.gain > self.target {
            self.gain = (self.gain - self.fall).max(self.target);
        } else {
            self.fall = 0.0;
            self.gain = (self.gain + RELEASE * seconds).min(self.target);
        }
        let heard = self.delayed[self.oldest];
        self.delayed[self.oldest] = frame;
        self.oldest = (self.oldest + 1) % LOOKAHEAD;
        heard * self.gain
    }

    fn aim(&mut self, coming: Frame) {
        // Once a turn of the ring, it forgets the peaks that have been heard.
        if self.oldest == 0 {
            self.target = self.delayed.into_iter().map(highest_gain).fold(1.0, f32::min);
        }
        let needed = highest_gain(coming);
        self.target = self.target.min(needed);
        self.fall = self.fall.max((self.gain - needed) / LOOKAHEAD as f32);
    }
}

fn highest_gain(frame: Frame) -> f32 {
    let peak = frame.left.abs().max(frame.right.abs());
    CEILING / peak.max(CEILING)
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], seconds_a_frame: f64, _: &Info) {
        for frame in frames {
            *frame = self.limit(*frame, seconds_a_frame as f32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limited(samples: &[f32]) -> Vec<f32> {
        let mut limiter = Limiter::default();
        let padded = samples.iter().chain(&[0.0; LOOKAHEAD]);
        let heard = padded.map(|&sample| limiter.limit(Frame::new(0.0, sample), 1.0 / 48_000.0).right);
        heard.skip(LOOKAHEAD).collect()
    }

    fn tone(height: f32, frames: usize) -> Vec<f32> {
        (0..frames).map(|frame| height * (frame as f32 * 0.02).sin()).collect()
    }

    #[test]
    fn a_quiet_mix_is_unchanged() {
        assert_eq!(limited(&tone(0.89, 5000)), tone(0.89, 5000));
    }

    #[test]
    fn a_loud_mix_keeps_its_shape_under_the_ceiling_and_what_follows_recovers() {
        let mix = [tone(0.5, 1000), vec![-9.0], tone(3.0, 20_000), tone(0.5, 30_000)].concat();
        let heard = limited(&mix);
        assert!(heard.iter().all(|sample| sample.abs() <= CEILING + 1e-4));
        for frame in 10_000..20_000 {
            assert!((heard[frame] - mix[frame] * CEILING / 3.0).abs() < 0.02, "at {frame}");
        }
        assert_eq!(heard[45_000..], mix[45_000..]);
    }
}
