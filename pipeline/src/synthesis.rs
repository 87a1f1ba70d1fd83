//! Sounds that are made from their definitions.
//!
//! A line of JSON can be minutes of samples, so a sound is rendered only once a pack has room for it.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use voxcade_defs::Field;
use voxcade_pack::{Blob, Sound};
use voxcade_synth::{Effect, Music, NotesError, Piece, SAMPLE_RATE};

use crate::cache::{Cache, Cached};
use crate::digest::Digest;
use crate::json::Pointer;

/// What is wrong with a sound that has passed the checks of its declaration.
pub struct WrongNotes {
    pub pointer: Pointer,
    pub message: String,
}

enum Notes {
    Effect(Effect),
    Music(Music),
}

/// A sound that is ready to be rendered.
pub struct Synthesis {
    notes: Notes,
    digest: Digest,
    least_samples: usize,
    blob: OnceLock<Blob>,
}

/// In the cache, with the sound's entry as its one blob.
#[derive(Serialize, Deserialize)]
struct Rendered;

impl Cached for Rendered {
    const TYPE: &str = "synthesised sound";
}

impl Synthesis {
    /// Takes a checked definition. Music is told from an effect by its `tracks`, as in a pack.
    pub fn new(definition: &Value) -> Result<Self, WrongNotes> {
        let mismatch = |error| WrongNotes { pointer: Pointer::default(), message: format!("{error}") };
        let notes = match definition.get("tracks") {
            Some(_) => Notes::Music(Music::from_value(definition).map_err(mismatch)?),
            None => Notes::Effect(Effect::from_value(definition).map_err(mismatch)?),
        };
        let least_samples = match &notes {
            Notes::Effect(effect) => effect.held_sample_count(),
            Notes::Music(music) => {
                let wrong =
                    |NotesError { path, message }| WrongNotes { pointer: Pointer::of(&path), message };
                music.piece().map_err(wrong)?.sample_count()
            }
        };
        let digest = Digest::of(&definition.to_string());
        Ok(Self { notes, digest, least_samples, blob: OnceLock::new() })
    }

    /// The size of its entry once it is rendered, and until then no more than that.
    pub fn size(&self) -> usize {
        self.blob.get().map_or(self.least_samples * size_of::<i16>(), |blob| blob.bytes().len())
    }

    pub fn render(&self) -> Vec<i16> {
        match &self.notes {
            Notes::Effect(effect) => effect.render(),
            Notes::Music(music) => music.piece().map(Piece::render).unwrap_or_default(),
        }
    }

    /// Its pack entry: from memory, else from the cache, else rendered.
    pub fn blob(&self, cache: Option<&Cache>) -> &Blob {
        self.blob.get_or_init(|| {
            if let Some(blob) = cache.and_then(|cache| cache.get::<Rendered>(self.digest)?.blobs.pop()) {
                return blob;
            }
            let blob = Sound::new(SAMPLE_RATE, 1, &self.render()).encode();
            if let Some(cache) = cache {
                cache.put(self.digest, &Rendered, std::slice::from_ref(&blob));
            }
            blob
        })
    }
}
