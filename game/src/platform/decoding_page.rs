//! Compressed sounds in a browser, where the page decodes them. `game/web/streams.js` is the other side.

use super::page::{self, SoundStream};

/// Gives the samples of each packet, or none while the page is still fetching its decoders.
pub struct Packets(SoundStream);

impl Packets {
    /// Plays `file` up to the frame `end`, and from there goes back to `loop_start`, if there is one.
    pub fn open(file: impl AsRef<[u8]>, loop_start: Option<u32>, end: u32) -> Option<Self> {
        Some(Self(page::open_stream(file.as_ref(), loop_start, end)))
    }
}

impl Iterator for Packets {
    type Item = Vec<i16>;

    fn next(&mut self) -> Option<Vec<i16>> {
        self.0.take()
    }
}

impl Drop for Packets {
    fn drop(&mut self) {
        self.0.close();
    }
}
