//! Gathers the sprites of one file, and their trimmed pictures.

use voxcade_pack::{Kind, Sprite, SpriteClip, SpriteFrame};

use super::error::Cause;
use crate::formats::Frame;
use crate::imported::{Imported, Item, Labels};
use crate::manifest::Rule;
use crate::trimmed::{self, Trimmed};

const MIDDLE: [f32; 2] = [0.5; 2];

pub struct Sprites<'a> {
    rule: &'a Rule,
    imported: Imported,
    picture_count: u32,
}

/// How long a frame shows.
pub fn milliseconds(fps: f32) -> u32 {
    (1000.0 / fps + 0.5) as u32
}

impl<'a> Sprites<'a> {
    /// `imported` has no pictures yet.
    pub fn new(imported: Imported, rule: &'a Rule) -> Self {
        Self { rule, imported, picture_count: 0 }
    }

    pub fn finish(self) -> Imported {
        self.imported
    }

    /// Adds a picture as a page of its own, and returns the frame that points to it.
    pub fn add_picture(&mut self, picture: Trimmed) -> SpriteFrame {
        let mut frame = SpriteFrame::default();
        frame.page = self.picture_count;
        frame.rect = [0, 0, picture.crop.size[0], picture.crop.size[1]];
        frame.offset = picture.crop.corner;
        frame.size = picture.whole_size;
        self.imported.items.push(Item::new(Kind::Page, frame.page.to_string(), picture.blob));
        self.picture_count += 1;
        frame
    }

    /// Trimming would move the borders of a nine-slice.
    pub fn trimming(&self, is_nine_slice: bool) -> trimmed::Options {
        let keeps_borders = is_nine_slice || self.rule.nine_slice.is_some();
        trimmed::Options { trim: self.rule.trim && !keeps_borders, bleed: self.rule.bleed }
    }

    /// `name` follows the file's own: nothing, or `/part`.
    pub fn add(
        &mut self,
        name: &str,
        frames: impl IntoIterator<Item = Frame>,
        clips: Vec<SpriteClip>,
    ) -> Result<(), Cause> {
        let mut placed = Vec::new();
        for source in frames {
            let trimming = self.trimming(source.nine_slice.is_some());
            let mut frame = self.add_picture(Trimmed::of(source.image, trimming));
            frame.milliseconds = source.milliseconds.unwrap_or(milliseconds(self.rule.fps));
            frame.pivot = source.pivot;
            frame.nine_slice = source.nine_slice;
            placed.push(frame);
        }
        self.add_placed(name, placed, clips)
    }

    /// Adds a sprite whose pictures are added already. The rule's pivot and borders win over its frames'.
    pub fn add_placed(
        &mut self,
        name: &str,
        frames: Vec<SpriteFrame>,
        clips: Vec<SpriteClip>,
    ) -> Result<(), Cause> {
        let mut sprite = Sprite::default();
        sprite.pivot = self.rule.pivot.or(frames[0].pivot).unwrap_or(MIDDLE);
        sprite.nine_slice = self.rule.nine_slice.or(frames[0].nine_slice);
        sprite.clips = clips;
        for mut frame in frames {
            if self.rule.pivot.is_some() || frame.pivot == Some(sprite.pivot) {
                frame.pivot = None;
            }
            if self.rule.nine_slice.is_some() || frame.nine_slice == sprite.nine_slice {
                frame.nine_slice = None;
            }
            if let Some(borders) = sprite.nine_slice_of(&frame) {
                check_borders(name, borders, frame.size)?;
            }
            sprite.frames.push(frame);
        }
        self.imported.labels.clips.extend(Labels::of_sprite(&sprite).clips);
        self.imported.items.push(Item::new(Kind::Sprite, name, sprite.encode()));
        Ok(())
    }
}

fn check_borders(name: &str, [left, top, right, bottom]: [u32; 4], size: [u32; 2]) -> Result<(), Cause> {
    if left.saturating_add(right) <= size[0] && top.saturating_add(bottom) <= size[1] {
        return Ok(());
    }
    let picture = match name.strip_prefix('/') {
        Some(part) => format!("the picture `{part}`"),
        None => "the picture".to_owned(),
    };
    Err(Cause::BordersTooWide { picture, size })
}
