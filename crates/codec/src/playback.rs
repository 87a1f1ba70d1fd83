//! A file as a player hears it: once, or round and round its loop.
//!
//! No format here can seek to an exact sample cheaply. So a second decoder works its way to the loop's
//! start, a little with each packet that plays, and takes over at the loop's end.

use crate::{Decoder, Error, Step};

/// A loop that is this many times shorter than what comes before it is kept in memory, since decoding
/// all that again for each round would cost too much.
const LONGEST_INTRO: usize = 4;
/// So is one of fewer frames than this.
const SHORTEST_STREAMED_LOOP: usize = 1 << 16;
/// A loop that is in memory is given out in blocks of at most this many frames.
const BLOCK_FRAMES: usize = 4096;

/// Gives blocks of samples, each channel in turn and never none. It ends where the file fails it.
pub struct Playback<F> {
    file: F,
    playing: Cursor,
    /// The frame at which playing ends, or goes back.
    end: usize,
    repeat: Repeat,
}

enum Repeat {
    Never,
    Streamed { start: usize, next_round: Option<Box<Cursor>> },
    InMemory { start: usize, samples: Vec<i16>, given: usize },
}

/// A decoder that can stop at any frame.
struct Cursor {
    decoder: Decoder<'static>,
    /// Decoded, but not yet taken.
    pending: Vec<i16>,
    /// The frames that have been taken.
    position: usize,
}

impl Cursor {
    fn open(file: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Error> {
        Ok(Self { decoder: Decoder::open(file)?, pending: Vec::new(), position: 0 })
    }

    /// At least one frame and at most a packet, but none from `end` on.
    fn take_before(&mut self, end: usize) -> Option<Vec<i16>> {
        let channels = self.decoder.channels();
        while self.pending.len() < channels {
            let Ok(Step::Samples(samples)) = self.decoder.step() else { return None };
            self.pending = samples;
        }
        let frames = (self.pending.len() / channels).min(end - self.position);
        self.position += frames;
        let rest = self.pending.split_off(frames * channels);
        Some(std::mem::replace(&mut self.pending, rest))
    }

    fn skip_to(&mut self, frame: usize) -> Option<()> {
        while self.position < frame {
            self.take_before(frame)?;
        }
        Some(())
    }
}

impl<F: AsRef<[u8]> + Clone + Send + Sync + 'static> Playback<F> {
    /// Plays `file` up to the frame `end`, and from there goes back to `loop_start`, if there is one.
    pub fn new(file: F, loop_start: Option<u32>, end: u32) -> Result<Self, Error> {
        let end = end as usize;
        let repeat = match loop_start.map(|start| start as usize).filter(|&start| start < end) {
            None => Repeat::Never,
            Some(start) if end - start < SHORTEST_STREAMED_LOOP.max(start / LONGEST_INTRO) => {
                Repeat::InMemory { start, samples: Vec::new(), given: 0 }
            }
            Some(start) => Repeat::Streamed { start, next_round: None },
        };
        Ok(Self { playing: Cursor::open(file.clone())?, file, end, repeat })
    }

    fn channels(&self) -> usize {
        self.playing.decoder.channels()
    }

    fn decode_block(&mut self) -> Option<Vec<i16>> {
        let channels = self.channels();
        let first = self.playing.position;
        let block = self.playing.take_before(self.end)?;
        let position = self.playing.position;
        match &mut self.repeat {
            Repeat::InMemory { start, samples, .. } if position > *start => {
                samples.extend(&block[start.saturating_sub(first) * channels..]);
            }
            Repeat::Streamed { start, next_round } if position > *start => {
                let cursor = match next_round {
                    Some(cursor) => cursor,
                    None => next_round.insert(Cursor::open(self.file.clone()).ok()?.into()),
                };
                // It is as far through the intro as playing is through the loop.
                let due = *start as u64 * (position - *start) as u64 / (self.end - *start) as u64;
                cursor.skip_to(due as usize)?;
            }
            _ => {}
        }
        Some(block)
    }
}

impl<F: AsRef<[u8]> + Clone + Send + Sync + 'static> Iterator for Playback<F> {
    type Item = Vec<i16>;

    fn next(&mut self) -> Option<Vec<i16>> {
        if self.playing.position < self.end {
            return self.decode_block();
        }
        let channels = self.channels();
        match &mut self.repeat {
            Repeat::Never => None,
            Repeat::Streamed { next_round, .. } => {
                self.playing = *next_round.take()?;
                self.decode_block()
            }
            Repeat::InMemory { samples, given, .. } => {
                let rest = &samples[*given..];
                let block = rest[..rest.len().min(BLOCK_FRAMES * channels)].to_vec();
                *given = (*given + block.len()) % samples.len();
                Some(block)
            }
        }
    }
}
