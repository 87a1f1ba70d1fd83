//! Music, written as rows of notes.

use std::collections::HashMap;

use voxcade_defs::{Name, Record, Step};

use super::voice::Voice;
use super::{Mistake, RATE, quantise};

const MAX_SECONDS: f32 = 600.0;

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

/// A pitch in semitones from A4, the step that it starts on, and the steps that it lasts.
type Note = (i32, usize, usize);

fn pitch(word: &str) -> Option<i32> {
    let mut characters = word.chars();
    let letter = "C D EF G A B".find(characters.next()?.to_ascii_uppercase())? as i32;
    let octave = characters.next_back()?.to_digit(10)? as i32;
    let accidental = ["b", "", "#"].iter().position(|&sign| sign == characters.as_str())? as i32 - 1;
    Some(12 * (octave - 4) + letter + accidental - 9)
}

impl Track {
    /// Its notes and its length in steps, or the row and word that is no note.
    fn parse(&self) -> Result<(Vec<Note>, usize), (usize, &str)> {
        let (mut notes, mut step): (Vec<Note>, _) = (Vec::new(), 0);
        for (row, text) in self.notes.iter().enumerate() {
            for word in text
                .split(|character: char| character.is_whitespace() || character == '|')
                .filter(|word| !word.is_empty())
            {
                match word {
                    "." => {}
                    "-" => notes
                        .iter_mut()
                        .rev()
                        .take_while(|note| note.1 + note.2 == step)
                        .for_each(|note| note.2 += 1),
                    _ => {
                        for name in word.split('+') {
                            notes.push((pitch(name).ok_or((row, word))?, step, 1));
                        }
                    }
                }
                step += 1;
            }
        }
        Ok((notes, step))
    }
}

/// Music whose notes have been read, and found to be right.
pub struct Piece<'a> {
    tracks: &'a [Track],
    parsed: Vec<(Vec<Note>, usize)>,
    steps: usize,
    step_seconds: f32,
}

impl Music {
    /// Reads the notes.
    pub fn piece(&self) -> Result<Piece<'_>, Mistake> {
        let key = |key: &str| Step::Key(key.to_owned());
        let parsed = self.tracks.iter().enumerate().map(|(index, track)| {
            track.parse().map_err(|(row, word)| {
                let path = vec![key("tracks"), Step::Index(index), key("notes"), Step::Index(row)];
                (path, format!("`{word}` is not a note such as `C4` or `F#2`, a `-` or a `.`"))
            })
        });
        let parsed = parsed.collect::<Result<Vec<_>, _>>()?;
        let step_seconds = 60.0 / self.tempo / self.steps_per_beat as f32;
        let steps = parsed.iter().map(|(_, length)| *length).max().unwrap_or(0);
        if steps == 0 || steps as f32 * step_seconds > MAX_SECONDS {
            return Err((
                vec![key("tracks")],
                format!("a piece must have at least one step, and last at most {MAX_SECONDS} seconds"),
            ));
        }
        Ok(Piece { tracks: &self.tracks, parsed, steps, step_seconds })
    }
}

impl Piece<'_> {
    /// Its samples.
    pub fn render(self) -> Vec<i16> {
        let Self { steps, step_seconds, parsed, .. } = self;
        let sample_at = |step: f32| (f64::from(step) * f64::from(step_seconds) * f64::from(RATE)) as usize;
        let mut mix = vec![0.0; sample_at(steps as f32)];
        for (track, (notes, length)) in self.tracks.iter().zip(parsed) {
            let mut rendered: HashMap<_, Vec<f32>> = HashMap::new();
            let repeated = (0..steps)
                .step_by(length.max(1))
                .flat_map(|round| notes.iter().map(move |note| (note.0, round + note.1, note.2)));
            for (pitch, start, held) in repeated.filter(|note| note.1 < steps) {
                let frequency = 440.0 * libm::exp2f((pitch as f32 + track.transpose) / 12.0);
                let samples = rendered
                    .entry((pitch, held))
                    .or_insert_with(|| track.voice.note(frequency, held as f32 * step_seconds).collect());
                for (delay, gain) in [(0.0, 1.0), (track.echo[0], track.echo[1].min(1.0))]
                    .into_iter()
                    .filter(|echo| echo.1 > 0.0)
                {
                    // What rings past the end comes back at the start, which closes the loop.
                    let (mut place, mut rest) = (sample_at(start as f32 + delay) % mix.len(), &samples[..]);
                    while !rest.is_empty() {
                        mix[place..].iter_mut().zip(rest).for_each(|(mixed, sample)| *mixed += sample * gain);
                        (place, rest) = (0, rest.get(mix.len() - place..).unwrap_or_default());
                    }
                }
            }
        }
        quantise(&mix)
    }
}
