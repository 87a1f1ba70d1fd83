//! A pack's atlas as PNG pages, each with JSON in the hash layout that Phaser and PixiJS read.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use voxcade_pack::{Error, Kind, Pack, SpriteFrame};

use super::{Files, encode_png};

/// The first page is `out` with the extensions `png` and `json`; the second is `NAME-1`, and so on.
pub fn export_atlas(pack: &Pack, out: &Path) -> Result<Files, Error> {
    let entries = pack.entries()?;
    let count = entries.iter().filter(|entry| entry.kind == Kind::Page).count().max(1);
    let file = |page: usize, extension: &str| {
        let stem = out.file_stem().unwrap_or_default().to_string_lossy();
        if page == 0 { format!("{stem}.{extension}") } else { format!("{stem}-{page}.{extension}") }
    };
    let mut sheets = vec![json!({"frames": {}, "animations": {}}); count];
    let mut add = |name: String, frame: &SpriteFrame, more: Value| {
        let mut described = describe(frame);
        described
            .as_object_mut()
            .into_iter()
            .for_each(|fields| fields.extend(more.as_object().cloned().unwrap_or_default()));
        sheets[(frame.page as usize).min(count - 1)]["frames"][name] = described;
    };
    let mut animations = Vec::new();
    for entry in entries.iter().filter(|entry| entry.kind == Kind::Font) {
        for (character, glyph) in pack.font(&entry.name)?.glyphs {
            add(format!("{}#{character}", entry.name), &glyph.frame, json!({"advance": glyph.advance}));
        }
    }
    for entry in entries.iter().filter(|entry| entry.kind == Kind::Sprite) {
        let sprite = pack.sprite(&entry.name)?;
        let frame_name = |index: usize| {
            if sprite.frames.len() == 1 { entry.name.clone() } else { format!("{}#{index}", entry.name) }
        };
        for (index, frame) in sprite.frames.iter().enumerate() {
            let pivot = json!({"x": sprite.pivot[0], "y": sprite.pivot[1]});
            let mut more = json!({"pivot": pivot, "anchor": pivot, "duration": frame.milliseconds});
            if let Some([left, top, right, bottom]) = sprite.nine_slice {
                let [width, height] = [
                    frame.size[0].saturating_sub(left).saturating_sub(right),
                    frame.size[1].saturating_sub(top).saturating_sub(bottom),
                ];
                more["borders"] = json!({"left": left, "top": top, "right": right, "bottom": bottom});
                more["scale9Borders"] = json!({"x": left, "y": top, "w": width, "h": height});
            }
            add(frame_name(index), frame, more);
        }
        let clips = sprite.clips.iter().map(|clip| {
            (
                format!("{}#{}", entry.name, clip.name),
                clip.frames.iter().map(|&index| frame_name(index as usize)).collect(),
            )
        });
        let all = (sprite.frames.len() > 1)
            .then(|| (entry.name.clone(), (0..sprite.frames.len()).map(frame_name).collect::<Vec<_>>()));
        animations.extend(clips.chain(all).map(|animation| (sprite.frames[0].page as usize, animation)));
    }
    animations
        .into_iter()
        .for_each(|(page, (name, frames))| sheets[page.min(count - 1)]["animations"][name] = frames.into());
    let mut files = Files::new();
    for (number, mut sheet) in sheets.into_iter().enumerate() {
        let page = pack.page(number as u32)?;
        let size = json!({"w": page.size[0], "h": page.size[1]});
        sheet["meta"] = json!({"app": "voxbake", "image": file(number, "png"), "format": "RGBA8888", "size": size, "scale": "1"});
        if number == 0 && count > 1 {
            sheet["meta"]["related_multi_packs"] = (1..count).map(|other| file(other, "json")).collect();
        }
        let path = |extension: &str| -> PathBuf { out.with_file_name(file(number, extension)) };
        files.extend([
            (path("png"), encode_png(page.size, page.pixels)),
            (path("json"), format!("{sheet:#}\n").into()),
        ]);
    }
    Ok(files)
}

fn describe(frame: &SpriteFrame) -> Value {
    let [x, y, w, h] = frame.rect;
    json!({
        "frame": {"x": x, "y": y, "w": w, "h": h}, "rotated": false, "trimmed": frame.size != [w, h],
        "spriteSourceSize": {"x": frame.offset[0], "y": frame.offset[1], "w": w, "h": h},
        "sourceSize": {"w": frame.size[0], "h": frame.size[1]},
    })
}
