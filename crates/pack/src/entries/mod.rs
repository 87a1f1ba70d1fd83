//! What is inside entries: small descriptions as JSON, and bulk data as flat arrays.

mod arrays;
mod compressed_sound;
mod decode;
mod font;
mod malformed;
mod model;
mod rig;
mod shape;
mod sound;
mod sprite;
mod table;

pub use compressed_sound::{CompressedSound, SoundFormat};
pub use font::{Font, Glyph, PlacedGlyph};
pub use model::{Model, ModelClip, Part, PartKey};
pub use rig::ModelPose;
pub use shape::Shape;
pub use sound::{LoopPoints, Sound};
pub use sprite::{Page, Sprite, SpriteClip, SpriteFrame};
pub use table::{
    FieldType, MAX_TABLE_INT, Table, TableField, TableList, TableRow, TableSchema, TableSlot, TableValue,
    TableWriter,
};

use crate::layout::{Key, name_hash};
use crate::{Error, Kind, Pack};

fn key(kind: Kind, name: &str) -> Key {
    (kind as u16, name_hash(name))
}

impl Pack {
    /// Checks the whole pack: the order of the index, the content hash and every entry.
    pub fn verify(&self) -> Result<(), Error> {
        self.verify_layout()?;
        self.verify_entries(|kind, name| self.verify_entry(kind, name))
    }

    /// Gives the other entries that it needs.
    fn verify_entry(&self, kind: Kind, name: &str) -> Result<Vec<Key>, Error> {
        match kind {
            Kind::Model => return self.verify_model(&self.model(name)?),
            Kind::Sprite => return self.verify_frames(self.sprite(name)?.frames.iter()),
            Kind::Font => {
                return self.verify_frames(self.font(name)?.glyphs.values().map(|glyph| &glyph.frame));
            }
            Kind::Shape => _ = self.shape(name)?,
            Kind::Palette => _ = self.palette(name)?,
            Kind::Page => _ = decode::decode_entry(self, kind, name, Page::from_entry)?,
            Kind::Sound => {
                if self.compressed_sound(name)?.is_none() {
                    self.sound(name)?;
                }
            }
            Kind::Table => _ = self.table(name)?,
            _ => _ = self.text(kind, name)?,
        }
        Ok(Vec::new())
    }

    fn verify_model(&self, model: &Model) -> Result<Vec<Key>, Error> {
        self.palette(&model.palette)?;
        let mut needs = vec![key(Kind::Palette, &model.palette)];
        for shape in model.shapes() {
            self.bytes(Kind::Shape, shape)?;
            needs.push(key(Kind::Shape, shape));
        }
        Ok(needs)
    }

    fn verify_frames<'a>(&self, frames: impl Iterator<Item = &'a SpriteFrame>) -> Result<Vec<Key>, Error> {
        let mut needs = Vec::new();
        for frame in frames {
            _ = self.pixels(frame)?;
            needs.push(key(Kind::Page, &frame.page.to_string()));
        }
        needs.dedup();
        Ok(needs)
    }
}
