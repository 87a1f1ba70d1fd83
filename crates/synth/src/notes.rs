//! Reads a track's rows of notes.

use voxcade_defs::Name;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// Semitones from A4.
    pub pitch: i32,
    /// The step that it starts on.
    pub start: usize,
    /// The steps that it lasts.
    pub held: usize,
}

/// The notes of one track, in order.
#[derive(Debug, Default)]
pub struct Sequence {
    pub notes: Vec<Note>,
    /// Its length, with rests.
    pub steps: usize,
}

/// A word that is no note, chord, hold or rest.
#[derive(Debug)]
pub struct NotANote {
    pub row: usize,
    pub word: String,
}

impl Sequence {
    pub fn parse(rows: &[Name]) -> Result<Self, NotANote> {
        let mut sequence = Self::default();
        for (row, text) in rows.iter().enumerate() {
            for word in text.split('|').flat_map(str::split_whitespace) {
                match word {
                    "." => {}
                    "-" => sequence.hold(),
                    chord => {
                        for name in chord.split('+') {
                            let pitch = pitch(name).ok_or_else(|| NotANote { row, word: word.to_owned() })?;
                            sequence.notes.push(Note { pitch, start: sequence.steps, held: 1 });
                        }
                    }
                }
                sequence.steps += 1;
            }
        }
        Ok(sequence)
    }

    /// Lengthens the notes that sound in the last step.
    fn hold(&mut self) {
        for note in self.notes.iter_mut().rev() {
            if note.start + note.held != self.steps {
                break;
            }
            note.held += 1;
        }
    }
}

/// The semitones from A4 to a note such as `F#2`.
fn pitch(name: &str) -> Option<i32> {
    /// Each letter is at its number of semitones above C.
    const OCTAVE: &str = "C D EF G A B";
    const A: i32 = 9;
    let mut characters = name.chars();
    let letter = OCTAVE.find(characters.next()?.to_ascii_uppercase())? as i32;
    let octave = characters.next_back()?.to_digit(10)? as i32;
    let accidental = match characters.as_str() {
        "b" => -1,
        "" => 0,
        "#" => 1,
        _ => return None,
    };
    Some(12 * (octave - 4) + letter + accidental - A)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chord_is_held_across_bars_and_rows_but_not_across_a_rest() {
        let sequence = Sequence::parse(&["A4+c#5 -|-".into(), "- . - Bb3".into()]).unwrap();
        let expected = [
            Note { pitch: 0, start: 0, held: 4 },
            Note { pitch: 4, start: 0, held: 4 },
            Note { pitch: -11, start: 6, held: 1 },
        ];
        assert_eq!(sequence.notes, expected);
        assert_eq!(sequence.steps, 7);
    }

    #[test]
    fn a_wrong_word_is_named_with_its_row() {
        for word in ["H4", "C", "C##4", "C4+", "é"] {
            let error = Sequence::parse(&["C4".into(), word.into()]).unwrap_err();
            assert_eq!((error.row, error.word.as_str()), (1, word));
        }
    }
}
