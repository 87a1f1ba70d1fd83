//! A pack's atlas as PNG pages, each with JSON in the hash layout that Phaser and PixiJS read.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde_json::{Value, json};
use voxcade_pack::{Font, Kind, Pack, Sprite, SpriteFrame};

use crate::formats::{ExportError, Files, encode_png};

/// An exported atlas.
#[derive(Debug, Default)]
pub struct Sheets {
    /// A picture and a JSON file for each page.
    pub files: Files,
    /// What an engine will not find where it looks.
    pub warnings: Vec<String>,
}

/// The first page is `out` with the extensions `png` and `json`; the second is `NAME-1`, and so on.
pub fn export_atlas(pack: &Pack, out: &Path) -> Result<Sheets, ExportError> {
    let entries = pack.entries()?;
    let names_of = |kind| entries.iter().filter(move |entry| entry.kind == kind).map(|entry| &entry.name);
    let page_count = names_of(Kind::Page).count().max(1);
    let mut sprites = Vec::new();
    for name in names_of(Kind::Sprite) {
        sprites.push((name, pack.sprite(name)?));
    }
    let mut index = Index::new(page_count);
    // A still is known by its sprite's own name, so it chooses before the names that are made up.
    sprites.sort_by_key(|(_, sprite)| sprite.frames.len() > 1);
    for (name, sprite) in &sprites {
        index.add_sprite(name, sprite);
    }
    for name in names_of(Kind::Font) {
        index.add_font(name, &pack.font(name)?);
    }

    let stem = out.file_stem().unwrap_or_default().to_string_lossy();
    let file_name = |page: usize, extension: &str| match page {
        0 => format!("{stem}.{extension}"),
        _ => format!("{stem}-{page}.{extension}"),
    };
    let mut files = Files::new();
    for (number, mut sheet) in index.sheets.into_iter().enumerate() {
        let page = pack.page(number as u32)?;
        let image = file_name(number, "png");
        let size = json!({"w": page.size[0], "h": page.size[1]});
        sheet["meta"] =
            json!({"app": "voxbake", "image": image, "format": "RGBA8888", "size": size, "scale": "1"});
        if number == 0 && page_count > 1 {
            sheet["meta"]["related_multi_packs"] =
                (1..page_count).map(|other| file_name(other, "json")).collect();
        }
        files.push((out.with_file_name(image), encode_png(page.size, page.pixels)));
        files.push((out.with_file_name(file_name(number, "json")), format!("{sheet:#}\n").into()));
    }
    Ok(Sheets { files, warnings: index.warnings })
}

/// The keys of frames, or of animations, on all pages.
#[derive(Default)]
struct Keys {
    taken: HashSet<String>,
    last_numbers: HashMap<String, u32>,
}

impl Keys {
    /// `wanted` if it is free, and else with the next number that makes it so.
    fn claim(&mut self, wanted: String, what: &str, warnings: &mut Vec<String>) -> String {
        let mut key = wanted.clone();
        while !self.taken.insert(key.clone()) {
            let number = self.last_numbers.entry(wanted.clone()).or_insert(1);
            *number += 1;
            key = format!("{wanted}-{number}");
        }
        if key != wanted {
            warnings
                .push(format!("more than one {what} is called `{wanted}`, so one is exported as `{key}`"));
        }
        key
    }
}

/// The JSON of each page.
struct Index {
    sheets: Vec<Value>,
    frame_keys: Keys,
    animation_keys: Keys,
    warnings: Vec<String>,
}

impl Index {
    fn new(page_count: usize) -> Self {
        Self {
            sheets: vec![json!({"frames": {}, "animations": {}}); page_count],
            frame_keys: Keys::default(),
            animation_keys: Keys::default(),
            warnings: Vec::new(),
        }
    }

    fn sheet_of(&mut self, frame: &SpriteFrame) -> &mut Value {
        let last = self.sheets.len() - 1;
        &mut self.sheets[last.min(frame.page as usize)]
    }

    /// Returns the frame's key.
    fn add_frame(&mut self, name: String, frame: &SpriteFrame, description: Value) -> String {
        let key = self.frame_keys.claim(name, "frame", &mut self.warnings);
        self.sheet_of(frame)["frames"][&key] = description;
        key
    }

    fn add_font(&mut self, name: &str, font: &Font) {
        for (character, glyph) in &font.glyphs {
            let mut description = describe(&glyph.frame);
            description["advance"] = glyph.advance.into();
            if glyph.overhang != [0, 0] {
                description["overhang"] = json!({"x": glyph.overhang[0], "y": glyph.overhang[1]});
            }
            if let Some(kerning) = font.kerning.get(character) {
                description["kerning"] = json!(kerning);
            }
            self.add_frame(format!("{name}#{character}"), &glyph.frame, description);
        }
    }

    fn add_sprite(&mut self, name: &str, sprite: &Sprite) {
        let is_animated = sprite.frames.len() > 1;
        let mut keyed = Vec::new();
        for (number, frame) in sprite.frames.iter().enumerate() {
            let wanted = if is_animated { format!("{name}#{number}") } else { name.to_owned() };
            keyed.push((self.add_frame(wanted, frame, describe_in_sprite(sprite, frame)), frame));
        }
        if is_animated {
            self.add_animation(name.to_owned(), keyed.iter().collect());
        }
        for clip in &sprite.clips {
            let played = clip.frames.iter().map(|&number| &keyed[number as usize]);
            self.add_animation(format!("{name}#{}", clip.name), played.collect());
        }
    }

    /// An animation is listed on the page of its first frame.
    fn add_animation(&mut self, name: String, played: Vec<&(String, &SpriteFrame)>) {
        let Some((_, first)) = played.first() else { return };
        let key = self.animation_keys.claim(name, "animation", &mut self.warnings);
        if played.iter().any(|(_, frame)| frame.page != first.page) {
            self.warnings.push(format!(
                "the frames of the animation `{key}` are not on one page, so PixiJS will miss some of them; \
                 bake it with a larger `pageSize`"
            ));
        }
        self.sheet_of(first)["animations"][key] = played.iter().map(|(key, _)| key.as_str()).collect();
    }
}

fn describe(frame: &SpriteFrame) -> Value {
    let [x, y, w, h] = frame.rect;
    json!({
        "frame": {"x": x, "y": y, "w": w, "h": h},
        "rotated": false,
        "trimmed": frame.size != [w, h],
        "spriteSourceSize": {"x": frame.offset[0], "y": frame.offset[1], "w": w, "h": h},
        "sourceSize": {"w": frame.size[0], "h": frame.size[1]},
    })
}

/// Phaser reads `pivot` and `scale9Borders`, and PixiJS `anchor` and `borders`.
fn describe_in_sprite(sprite: &Sprite, frame: &SpriteFrame) -> Value {
    let mut description = describe(frame);
    let [x, y] = sprite.pivot_of(frame);
    description["pivot"] = json!({"x": x, "y": y});
    description["anchor"] = json!({"x": x, "y": y});
    description["duration"] = frame.milliseconds.into();
    if let Some([left, top, right, bottom]) = sprite.nine_slice_of(frame) {
        let width = frame.size[0].saturating_sub(left).saturating_sub(right);
        let height = frame.size[1].saturating_sub(top).saturating_sub(bottom);
        description["borders"] = json!({"left": left, "top": top, "right": right, "bottom": bottom});
        description["scale9Borders"] = json!({"x": left, "y": top, "w": width, "h": height});
    }
    description
}
