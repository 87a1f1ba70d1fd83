//! What happens to every sprite on its way to the atlas: trimming and alpha bleeding.

use image::{RgbaImage, imageops};
use voxcade_pack::{Kind, Page, Sprite, SpriteClip, SpriteFrame};

use super::{Imported, Item, Labels};
use crate::manifest::Rule;

/// The longest side of a picture.
pub const MAX_SIDE: u32 = 16_384;

/// A sprite as its file gives it.
pub struct Draft {
    /// Each picture and its milliseconds.
    pub frames: Vec<(RgbaImage, u32)>,
    pub clips: Vec<SpriteClip>,
    pub pivot: Option<[f32; 2]>,
    pub nine_slice: Option<[u32; 4]>,
}

impl Draft {
    pub fn new(pictures: Vec<RgbaImage>, fps: f32) -> Self {
        let frames = pictures.into_iter().map(|picture| (picture, (1000.0 / fps + 0.5) as u32)).collect();
        Self { frames, clips: Vec::new(), pivot: None, nine_slice: None }
    }
}

pub fn add_sprite(imported: &mut Imported, name: &str, draft: Draft, rule: &Rule) -> Result<(), String> {
    let mut sprite = Sprite::default();
    sprite.pivot = rule.pivot.or(draft.pivot).unwrap_or([0.5; 2]);
    sprite.nine_slice = rule.nine_slice.or(draft.nine_slice);
    sprite.clips = draft.clips;
    for (picture, milliseconds) in &draft.frames {
        let (width, height) = picture.dimensions();
        if sprite
            .nine_slice
            .is_some_and(|[left, top, right, bottom]| left + right > width || top + bottom > height)
        {
            return Err(format!(
                "the nine-slice borders are wider than the picture, which is {width}×{height}"
            ));
        }
        let mut frame = add_picture(imported, picture, rule.trim && sprite.nine_slice.is_none(), rule.bleed);
        frame.milliseconds = *milliseconds;
        sprite.frames.push(frame);
    }
    imported.labels.clips.extend(Labels::of_sprite(&sprite).clips);
    imported.items.push(Item::new(Kind::Sprite, name, sprite.encode()));
    Ok(())
}

/// The left, top, width and height of the pixels that are not clear.
pub fn ink(picture: &RgbaImage) -> Option<[u32; 4]> {
    let inked = picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).map(|(x, y, _)| [x, y, x, y]);
    let [left, top, right, bottom] =
        inked.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
    Some([left, top, right - left + 1, bottom - top + 1])
}

/// Adds a picture as a page of its own, and returns the frame that points to it.
pub fn add_picture(imported: &mut Imported, picture: &RgbaImage, trim: bool, bleed: bool) -> SpriteFrame {
    let [left, top, width, height] =
        if trim { ink(picture).unwrap_or([0, 0, 1, 1]) } else { [0, 0, picture.width(), picture.height()] };
    let mut trimmed = imageops::crop_imm(picture, left, top, width, height).to_image();
    let pixels = trimmed.as_chunks_mut().0;
    // What hides under clear pixels varies from editor to editor, and must not reach the pack.
    pixels.iter_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = [0; 4]);
    if bleed {
        spread_colors(pixels, width as usize);
    }
    let mut frame = SpriteFrame::default();
    frame.page = imported
        .items
        .iter()
        .rev()
        .find(|item| item.kind == Kind::Page)
        .map_or(0, |item| item.name.parse().unwrap_or(0) + 1);
    (frame.rect, frame.offset, frame.size) =
        ([0, 0, width, height], [left, top], picture.dimensions().into());
    imported.items.push(Item::new(
        Kind::Page,
        frame.page.to_string(),
        Page::new([width, height], pixels).encode(),
    ));
    frame
}

/// Gives each clear pixel the mean colour of its coloured neighbours, ring by ring outwards.
fn spread_colors(pixels: &mut [[u8; 4]], width: usize) {
    let height = pixels.len() / width;
    let around = move |index: usize| {
        let near = |at: usize, side: usize| at.saturating_sub(1)..(at + 2).min(side);
        near(index / width, height).flat_map(move |y| near(index % width, width).map(move |x| y * width + x))
    };
    let mut ring_of: Vec<u16> = pixels.iter().map(|pixel| if pixel[3] > 0 { 0 } else { u16::MAX }).collect();
    let mut ring: Vec<usize> = (0..pixels.len())
        .filter(|&at| ring_of[at] > 0 && around(at).any(|other| ring_of[other] == 0))
        .collect();
    ring.iter().for_each(|&index| ring_of[index] = 1);
    while !ring.is_empty() {
        for index in std::mem::take(&mut ring) {
            let (mut sum, mut count) = ([0; 3], 0);
            for other in around(index) {
                if ring_of[other] < ring_of[index] {
                    sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(pixels[other][channel]));
                    count += 1;
                } else if ring_of[other] == u16::MAX {
                    ring_of[other] = ring_of[index] + 1;
                    ring.push(other);
                }
            }
            pixels[index][..3].copy_from_slice(&sum.map(|total| (total / count) as u8));
        }
    }
}
