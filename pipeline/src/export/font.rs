//! A font's metrics in the text format of BMFont, which Godot, PixiJS and libGDX read.

use std::collections::{BTreeMap, BTreeSet};

use voxcade_pack::{Font, Pack};

use crate::formats::ExportError;

/// The numbers of the atlas pages that its glyphs are on, in rising order.
pub fn pages_of(font: &Font) -> Vec<u32> {
    BTreeSet::from_iter(font.glyphs.values().map(|glyph| glyph.frame.page)).into_iter().collect()
}

/// `page_path` gives the way from the file to a page of the atlas, by its number.
pub fn export_font(
    pack: &Pack,
    name: &str,
    page_path: impl Fn(u32) -> String,
) -> Result<String, ExportError> {
    let font = pack.font(name)?;
    let pages = pages_of(&font);
    let [width, height] = match pages.first() {
        Some(&first) => pack.page(first)?.size,
        None => [0; 2],
    };
    // The format has no escapes.
    let face = name.replace(|character: char| character == '"' || character.is_control(), "_");
    let line = font.line_height;
    let base = font.baseline.unwrap_or(line);
    let mut text = format!("info face=\"{face}\" size={line} unicode=1\n");
    text += &format!("common lineHeight={line} base={base} scaleW={width} scaleH={height} ");
    text += &format!("pages={} packed=0\n", pages.len());
    for (id, &page) in pages.iter().enumerate() {
        text += &format!("page id={id} file=\"{}\"\n", page_path(page));
    }
    text += &format!("chars count={}\n", font.glyphs.len());
    for (&character, glyph) in &font.glyphs {
        let [x, y, width, height] = glyph.frame.rect;
        let [left, top] =
            [0, 1].map(|axis| i64::from(glyph.frame.offset[axis]) - i64::from(glyph.overhang[axis]));
        let page = pages.partition_point(|&page| page < glyph.frame.page);
        text += &format!("char id={} x={x} y={y} width={width} height={height} ", u32::from(character));
        text += &format!("xoffset={left} yoffset={top} xadvance={} page={page} chnl=15\n", glyph.advance);
    }
    Ok(text + &kerning_lines(&font))
}

fn kerning_lines(font: &Font) -> String {
    let count: usize = font.kerning.values().map(BTreeMap::len).sum();
    let mut text = format!("kernings count={count}\n");
    for (&left, by_right) in &font.kerning {
        for (&right, amount) in by_right {
            let [first, second] = [left, right].map(u32::from);
            text += &format!("kerning first={first} second={second} amount={amount}\n");
        }
    }
    text
}
