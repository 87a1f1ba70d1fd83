//! The game's icon: its own, or else a picture of its player on a tile.

use std::error::Error;

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use pipeline::export::{encode_png, export_frames};
use pipeline::{View, render_model};
use serde_json::Value;
use voxcade_pack::{Kind, Pack, SpriteFrame};

use super::game::Game;

const SIZE: u32 = 256;
/// Shares of an icon's side.
const EMBLEM_SHARE: f32 = 27.0 / 32.0;
const CORNER_SHARE: f32 = 3.0 / 16.0;
/// A phone may cut away all but a circle of four fifths of the side, and this square lies within that.
const SAFE_SHARE: f32 = 9.0 / 16.0;
const TILE_COLOR: [u8; 3] = [24, 30, 62];

/// A square PNG.
pub fn draw(game: &Game) -> Result<Vec<u8>, Box<dyn Error>> {
    draw_sized(game, SIZE)
}

pub fn draw_sized(game: &Game, size: u32) -> Result<Vec<u8>, Box<dyn Error>> {
    Ok(match own_emblem(game, size)? {
        Some(emblem) => centered_on(RgbaImage::new(size, size), &emblem),
        None => centered_on(tile(size), &default_emblem(game, share_of(size, EMBLEM_SHARE))?),
    })
}

/// An opaque one, for a phone to cut to its own shape.
pub fn draw_maskable(game: &Game, size: u32) -> Result<Vec<u8>, Box<dyn Error>> {
    let emblem = match own_emblem(game, share_of(size, SAFE_SHARE))? {
        Some(emblem) => emblem,
        // A model leaves the corners of its picture empty, and a letter has a margin.
        None => default_emblem(game, share_of(size, SAFE_SHARE / EMBLEM_SHARE))?,
    };
    let [red, green, blue] = TILE_COLOR;
    Ok(centered_on(RgbaImage::from_pixel(size, size, Rgba([red, green, blue, 255])), &emblem))
}

fn share_of(size: u32, share: f32) -> u32 {
    (size as f32 * share) as u32
}

fn centered_on(mut ground: RgbaImage, emblem: &RgbaImage) -> Vec<u8> {
    let size = ground.width();
    let margin = |side: u32| i64::from(size.saturating_sub(side) / 2);
    imageops::overlay(&mut ground, emblem, margin(emblem.width()), margin(emblem.height()));
    encode_png([size; 2], ground.as_chunks().0)
}

/// The sprite that `game` names as its icon.
fn own_emblem(game: &Game, side: u32) -> Result<Option<RgbaImage>, Box<dyn Error>> {
    let Some(name) = name_at(&game.settings, "icon") else { return Ok(None) };
    frame_picture(&game.pack, name, game.pack.sprite(name)?.frames[0], side).map(Some)
}

fn name_at<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object[key].as_str().filter(|name| !name.is_empty())
}

/// The player's model, the logo, or the title's first letter.
fn default_emblem(game: &Game, side: u32) -> Result<RgbaImage, Box<dyn Error>> {
    let pack = &game.pack;
    if let Some(model) = player_model(pack).as_deref().or(name_at(&game.settings, "logo")) {
        let view = View { pitch: 50.0, ..View::thumbnail(side) };
        return Ok(render_model(pack, &pack.model(model)?, &view)?);
    }
    let name = name_at(&game.settings, "font").unwrap_or_default();
    let font = pack.font(name)?;
    let mut letters = game.title.chars().filter(|letter| letter.is_alphanumeric());
    let Some(glyph) = letters.find_map(|letter| font.glyphs.get(&letter.to_ascii_uppercase())) else {
        return Ok(RgbaImage::default());
    };
    let mut trimmed = glyph.frame;
    trimmed.offset = [0; 2];
    trimmed.size = [0; 2];
    frame_picture(pack, name, trimmed, side * 3 / 4)
}

/// Of the first prefab that a player controls.
fn player_model(pack: &Pack) -> Option<String> {
    pack.entries().ok()?.iter().filter(|entry| entry.kind == Kind::Prefab).find_map(|entry| {
        let prefab: Value = serde_json::from_str(pack.text(Kind::Prefab, &entry.name).ok()?).ok()?;
        let component = |kind: &str| prefab["components"].as_array()?.iter().find(|own| own["type"] == kind);
        component("PlayerControl")?;
        name_at(component("MeshRenderer")?, "mesh").map(str::to_owned)
    })
}

/// A frame that fits a square. Pixel art grows by whole pixels, and stays sharp.
fn frame_picture(
    pack: &Pack,
    name: &str,
    frame: SpriteFrame,
    side: u32,
) -> Result<RgbaImage, Box<dyn Error>> {
    let picture = image::load_from_memory(&export_frames(pack, name, &[frame])?)?;
    let longest = picture.width().max(picture.height());
    let fitted = match side / longest {
        0 => picture.resize(side, side, FilterType::Triangle),
        times => picture.resize(longest * times, longest * times, FilterType::Nearest),
    };
    Ok(fitted.into_rgba8())
}

/// A square with round corners.
fn tile(size: u32) -> RgbaImage {
    let middle = size as f32 / 2.0;
    let radius = size as f32 * CORNER_SHARE;
    let past_straight = |at: u32| ((at as f32 + 0.5 - middle).abs() - (middle - radius)).max(0.0);
    RgbaImage::from_fn(size, size, |x, y| {
        let distance = libm::hypotf(past_straight(x), past_straight(y));
        let cover = (radius + 0.5 - distance).clamp(0.0, 1.0);
        let [red, green, blue] = TILE_COLOR;
        Rgba([red, green, blue, (cover * 255.0) as u8])
    })
}
