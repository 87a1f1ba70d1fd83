//! Music, written as rows of notes.

use std::collections::HashMap;

use voxcade_defs::{Name, Record, Step};

use crate::notes::{NotANote, Sequence};
use crate::samples::{RATE, quantise};
use crate::voice::Voice;

const MAX_SECONDS: f32 = 600.0;

/// A mistake at a place within a description.
#[derive(Debug)]
pub struct NotesError {
    /// The way to it.
    pub path: Vec<Step>,
    /// What is wrong.
    pub message: String,
}

/// A piece that loops without a seam. It is as long as its longest track, and shorter ones repeat.
#[derive(Clone, Debug, Record)]
pub struct Music {
    /// Beats a minute.
    #[field(default = 120.0, range = 10..=1000)]
    tempo: f32,
    /// Steps in a beat.
    #[field(default = 4, range = 1..=16)]
    steps_per_beat: u32,
    /// What plays together.
    #[field(required)]
    tracks: Vec<Track>,
}

/// One voice of a piece.
#[derive(Clone, Debug, Record)]
struct Track {
    /// What it sounds like.
    voice: Voice,
    /// Rows of steps with spaces between: a note (`C4`, `F#2`, `Bb3`), a chord (`C4+E4+G4`), `-` to hold
    /// and `.` to rest. A `|` is ignored, to mark bars.
    #[field(required)]
    notes: Vec<Name>,
    /// Semitones added to every note.
    #[field(range = -48..=48)]
    transpose: f32,
    /// Steps until an echo, and its share of the loudness.
    #[field(range = 0..=64)]
    echo: [f32; 2],
}

/// Music whose notes have been read, and found to be right.
pub struct Piece<'a> {
    tracks: &'a [Track],
    /// One for each track.
    sequences: Vec<Sequence>,
    steps: usize,
    step_seconds: f32,
}

impl Music {
    /// Reads the notes.
    pub fn piece(&self) -> Result<Piece<'_>, NotesError> {
        let key = |key: &str| Step::Key(key.to_owned());
        let mut sequences = Vec::new();
        for (index, track) in self.tracks.iter().enumerate() {
            let sequence = Sequence::parse(&track.notes).map_err(|NotANote { row, word }| {
                let path = vec![key("tracks"), Step::Index(index), key("notes"), Step::Index(row)];
                NotesError {
                    path,
                    message: format!("`{word}` is not a note such as `C4` or `F#2`, a `-` or a `.`"),
                }
            })?;
            sequences.push(sequence);
        }
        let step_seconds = 60.0 / self.tempo / self.steps_per_beat as f32;
        let steps = sequences.iter().map(|sequence| sequence.steps).max().unwrap_or(0);
        if steps == 0 || steps as f32 * step_seconds > MAX_SECONDS {
            let message =
                format!("a piece must have at least one step, and last at most {MAX_SECONDS} seconds");
            return Err(NotesError { path: vec![key("tracks")], message });
        }
        Ok(Piece { tracks: &self.tracks, sequences, steps, step_seconds })
    }
}

impl Piece<'_> {
    /// How many samples it has, without rendering them.
    pub fn sample_count(&self) -> usize {
        self.sample_at(self.steps as f32)
    }

    /// Its samples, at [`crate::SAMPLE_RATE`].
    pub fn render(self) -> Vec<i16> {
        let mut mix = vec![0.0; self.sample_count()];
        for (track, sequence) in self.tracks.iter().zip(&self.sequences) {
            self.add_track(&mut mix, track, sequence);
        }
        quantise(&mix)
    }

    fn sample_at(&self, step: f32) -> usize {
        (f64::from(step) * f64::from(self.step_seconds) * f64::from(RATE)) as usize
    }

    /// Adds a track, repeated to the end of the piece.
    fn add_track(&self, mix: &mut [f32], track: &Track, sequence: &Sequence) {
        let [echo_steps, echo_gain] = track.echo;
        let mut rendered: HashMap<_, Vec<f32>> = HashMap::new();
        for round_start in (0..self.steps).step_by(sequence.steps.max(1)) {
            for note in &sequence.notes {
                let start = round_start + note.start;
                if start >= self.steps {
                    break;
                }
                let samples = rendered.entry((note.pitch, note.held)).or_insert_with(|| {
                    let frequency = 440.0 * libm::exp2f((note.pitch as f32 + track.transpose) / 12.0);
                    track.voice.note(frequency, note.held as f32 * self.step_seconds).collect()
                });
                add_looped(mix, self.sample_at(start as f32), samples, 1.0);
                if echo_gain > 0.0 {
                    add_looped(mix, self.sample_at(start as f32 + echo_steps), samples, echo_gain.min(1.0));
                }
            }
        }
    }
}

/// Adds `samples` to `mix` from `start` on. What rings past the end comes back at the start, which closes
/// the loop.
fn add_looped(mix: &mut [f32], start: usize, mut samples: &[f32], gain: f32) {
    let mut place = start % mix.len();
    while !samples.is_empty() {
        for (mixed, sample) in mix[place..].iter_mut().zip(samples) {
            *mixed += sample * gain;
        }
        samples = samples.get(mix.len() - place..).unwrap_or_default();
        place = 0;
    }
}
