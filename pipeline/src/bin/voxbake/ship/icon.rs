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
/// Of what stands on a tile.
const EMBLEM_SIZE: u32 = 216;
const CORNER_RADIUS: f32 = 48.0;
const TILE_COLOR: [u8; 3] = [24, 30, 62];

/// A square PNG.
pub fn draw(game: &Game) -> Result<Vec<u8>, Box<dyn Error>> {
    let pack = &game.pack;
    let (mut icon, emblem) = match name_at(&game.settings, "icon") {
        Some(name) => {
            (RgbaImage::new(SIZE, SIZE), frame_picture(pack, name, pack.sprite(name)?.frames[0], SIZE)?)
        }
        None => (tile(), default_emblem(game)?),
    };
    let margin = |side: u32| i64::from(SIZE.saturating_sub(side) / 2);
    imageops::overlay(&mut icon, &emblem, margin(emblem.width()), margin(emblem.height()));
    Ok(encode_png([SIZE; 2], icon.as_chunks().0))
}

fn name_at<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object[key].as_str().filter(|name| !name.is_empty())
}

/// The player's model, the logo, or the title's first letter.
fn default_emblem(game: &Game) -> Result<RgbaImage, Box<dyn Error>> {
    let pack = &game.pack;
    if let Some(model) = player_model(pack).as_deref().or(name_at(&game.settings, "logo")) {
        let view = View { pitch: 50.0, ..View::thumbnail(EMBLEM_SIZE) };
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
    frame_picture(pack, name, trimmed, EMBLEM_SIZE * 3 / 4)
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
fn tile() -> RgbaImage {
    let middle = SIZE as f32 / 2.0;
    let past_straight = |at: u32| ((at as f32 + 0.5 - middle).abs() - (middle - CORNER_RADIUS)).max(0.0);
    RgbaImage::from_fn(SIZE, SIZE, |x, y| {
        let distance = libm::hypotf(past_straight(x), past_straight(y));
        let cover = (CORNER_RADIUS + 0.5 - distance).clamp(0.0, 1.0);
        let [red, green, blue] = TILE_COLOR;
        Rgba([red, green, blue, (cover * 255.0) as u8])
    })
}
