//! One oscillator with its envelope and filter.

use std::f32::consts::TAU;

use voxcade_defs::{Choice, Record};

use crate::samples::RATE;

/// The shape of a sound wave.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
enum Wave {
    /// Hollow and bright.
    Square,
    /// Pure.
    Sine,
    /// Soft.
    Triangle,
    /// Buzzing.
    Saw,
    /// Hiss at high frequencies, rumble at low ones.
    Noise,
}

/// What a note sounds like.
#[derive(Clone, Debug, Record)]
pub struct Voice {
    /// Its wave.
    wave: Wave,
    /// Its loudness.
    #[field(default = 0.3, range = 0..=4)]
    volume: f32,
    /// Seconds to rise to full loudness.
    #[field(default = 0.003, range = 0..=30)]
    attack: f32,
    /// Seconds to then fall to `sustain`.
    #[field(default = 0.1, range = 0..=30)]
    decay: f32,
    /// The share of its loudness that it holds.
    #[field(default = 0.6, range = 0..=1)]
    sustain: f32,
    /// Seconds to fade after the note ends.
    #[field(default = 0.05, range = 0..=30)]
    release: f32,
    /// The share of a square wave that is high.
    #[field(default = 0.5, range = 0.01..=0.99)]
    duty: f32,
    /// Semitones a second by which the pitch slides.
    #[field(range = -10000..=10000)]
    slide: f32,
    /// The depth of vibrato in semitones, and its rate a second.
    #[field(range = 0..=1000)]
    vibrato: [f32; 2],
    /// Hertz above which it is muffled, at the start of the note and at its end.
    #[field(range = 10..=16000)]
    low_pass: Option<[f32; 2]>,
}

impl Voice {
    /// The samples of one note that is held for `seconds`, and of its release.
    pub fn note(&self, frequency: f32, seconds: f32) -> impl Iterator<Item = f32> {
        let mut phase = 0.0f32;
        let mut filtered = [0.0f32; 2];
        let mut noise = 0x2545_f491u32;
        let [vibrato_depth, vibrato_rate] = self.vibrato;
        let length = seconds + self.release;
        (0..(length * RATE) as usize).map(move |index| {
            let time = index as f32 / RATE;
            let semitones = self.slide * time + vibrato_depth * libm::sinf(TAU * vibrato_rate * time);
            let step = (frequency * libm::exp2f(semitones / 12.0) / RATE).clamp(1e-6, 0.5);
            // Noise takes a new value twice a cycle.
            if ((phase + step) * 2.0) as u32 != (phase * 2.0) as u32 {
                noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            }
            phase = (phase + step).fract();
            let mut sample = match self.wave {
                Wave::Sine => libm::sinf(TAU * phase),
                Wave::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
                Wave::Saw => saw(phase, step),
                Wave::Square => saw(phase, step) - saw((phase + self.duty).fract(), step),
                Wave::Noise => (noise >> 16) as f32 / 32768.0 - 1.0,
            };
            if let Some([start, end]) = self.low_pass {
                let share = 1.0 - libm::expf(-TAU * start * libm::powf(end / start, time / length) / RATE);
                for stage in &mut filtered {
                    *stage += share * (sample - *stage);
                    sample = *stage;
                }
            }
            sample * self.volume * self.envelope(time, seconds)
        })
    }

    fn envelope(&self, time: f32, held: f32) -> f32 {
        let time_held = time.min(held);
        let rising = 1.0 - share_left(time_held, self.attack);
        let falling = share_left((time_held - self.attack).max(0.0), self.decay);
        let level = self.sustain + (1.0 - self.sustain) * falling * falling;
        let fading = if time > held { share_left(time - held, self.release) } else { 1.0 };
        rising * level * fading * fading
    }
}

/// How much of a stretch of `length` seconds is left once `passed` have gone, from 1 to 0.
fn share_left(passed: f32, length: f32) -> f32 {
    if passed >= length { 0.0 } else { (1.0 - passed / length).min(1.0) }
}

/// A saw wave whose jump is spread over two samples, which keeps high notes from aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let near = |distance: f32| (1.0 - distance / step).max(0.0);
    2.0 * phase - 1.0 + near(phase) * near(phase) - near(1.0 - phase) * near(1.0 - phase)
}
