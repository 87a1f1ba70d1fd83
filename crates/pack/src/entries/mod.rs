//! What is inside entries: small descriptions as JSON, and bulk data as flat arrays.

mod arrays;
mod model;
mod shape;
mod sound;
mod sprite;

pub use model::{Model, ModelClip, Part, PartKey};
pub use shape::Shape;
pub use sound::Sound;
pub use sprite::{Font, Glyph, Page, Sprite, SpriteClip, SpriteFrame};

use crate::{Blob, Error, Kind, Pack};

fn to_json(value: &impl serde::Serialize) -> Blob {
    Blob::new(serde_json::to_vec(value).expect("entries have only text keys"))
}

impl Pack {
    /// Decodes an entry, naming it in any error.
    fn decode<'a, T>(
        &'a self,
        kind: Kind,
        name: &str,
        decode: impl FnOnce(&'a [u8]) -> Result<T, String>,
    ) -> Result<T, Error> {
        decode(self.bytes(kind, name)?).map_err(|cause| Error::in_entry(kind, name, cause))
    }

    fn json<T: serde::de::DeserializeOwned>(
        &self,
        kind: Kind,
        name: &str,
        sound: impl FnOnce(&T) -> bool,
    ) -> Result<T, Error> {
        self.decode(kind, name, |bytes| {
            let value = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
            if sound(&value) { Ok(value) } else { Err("its values contradict each other".to_owned()) }
        })
    }

    pub(crate) fn verify_entry(&self, kind: Kind, name: &str) -> Result<(), Error> {
        match kind {
            Kind::Model => {
                let model = self.model(name)?;
                self.palette(&model.palette)?;
                model.shapes().try_for_each(|shape| self.bytes(Kind::Shape, shape).map(drop))
            }
            Kind::Shape => self.shape(name).map(drop),
            Kind::Palette => self.palette(name).map(drop),
            Kind::Sprite => {
                self.sprite(name)?.frames.iter().try_for_each(|frame| self.pixels(frame).map(drop))
            }
            Kind::Font => {
                self.font(name)?.glyphs.values().try_for_each(|glyph| self.pixels(&glyph.frame).map(drop))
            }
            Kind::Page => self.decode(kind, name, Page::decode).map(drop),
            Kind::Sound => self.sound(name).map(drop),
            _ => self.text(kind, name).map(drop),
        }
    }
}
