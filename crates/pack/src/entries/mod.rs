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

use crate::{Error, Kind, Pack};

impl Pack {
    /// Checks the whole pack: the order of the index, the content hash and every entry.
    pub fn verify(&self) -> Result<(), Error> {
        self.verify_layout()?;
        self.entries()?.iter().try_for_each(|entry| self.verify_entry(entry.kind, &entry.name))
    }

    fn verify_entry(&self, kind: Kind, name: &str) -> Result<(), Error> {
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
            Kind::Page => decode::decode_entry(self, kind, name, Page::from_entry).map(drop),
            Kind::Sound => match self.compressed_sound(name)? {
                Some(_) => Ok(()),
                None => self.sound(name).map(drop),
            },
            Kind::Table => self.table(name).map(drop),
            _ => self.text(kind, name).map(drop),
        }
    }
}
