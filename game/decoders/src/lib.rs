//! The decoders of Ogg, MP3 and FLAC for a browser. `game/web/streams.js` fetches this module when the
//! first compressed sound plays, so a game without one never downloads it.
#![cfg(target_family = "wasm")]

use std::sync::Arc;

use voxcade_codec::Playback;
use wasm_bindgen::prelude::*;

/// One compressed sound as it plays.
#[wasm_bindgen]
pub struct Packets(Playback<Arc<[u8]>>);

#[wasm_bindgen]
impl Packets {
    /// Plays `file` up to the frame `end`, and from there goes back to `loop_start`, if there is one.
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>, loop_start: Option<u32>, end: u32) -> Result<Self, JsError> {
        Ok(Self(Playback::new(file.into(), loop_start, end)?))
    }

    /// The samples of the next one, each channel in turn, or nothing at the end.
    pub fn take(&mut self) -> Option<Vec<i16>> {
        self.0.next()
    }
}
