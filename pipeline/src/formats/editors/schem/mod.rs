//! The Sponge schematic, `.schem`, versions 1 to 3: NBT in gzip, with a palette of block states and an
//! index into it for each cell. Each block becomes one voxel.

mod blocks;
mod nbt;

use std::collections::BTreeSet;

use blocks::Look;
use foldhash::HashMap;
use nbt::Tag;
use voxcade_voxel::Swatch;

use super::axes::{Axes, X, Y, Z};
use super::fault::{ModelFault, Result};
use super::input::{Input, gunzip};
use super::lattice::Lattice;
use super::reading::Reading;
use crate::formats::true_color::Part;
use crate::names::list_some;

/// The type of the tag that holds all others.
const COMPOUND: u8 = 10;
const UNKNOWN_BLOCK: Swatch = Swatch::matt([140; 3]);

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Part> {
    let bytes = gunzip(bytes)?;
    Input::after(&[COMPOUND], &bytes)?;
    let root = Tag::parse(&bytes)?;
    // Version 3 moves everything down a level, and the blocks down another.
    let schematic = root.get("Schematic").unwrap_or(&root);
    check_version(schematic)?;
    let side = |name: &str| match schematic.get(name) {
        Some(&Tag::Number(side)) => Ok(side as u32),
        _ => Err(ModelFault::Damaged("it lacks its `Width`, `Height` or `Length`")),
    };
    let size = [side("Width")?, side("Height")?, side("Length")?];
    let (palette, data) = match schematic.get("Blocks") {
        Some(blocks) => (blocks.get("Palette"), blocks.get("Data")),
        None => (schematic.get("Palette"), schematic.get("BlockData")),
    };
    let Some(&Tag::Array(mut data)) = data else {
        return Err(ModelFault::Unsupported("it holds no blocks"));
    };
    let palette = palette.ok_or(ModelFault::Unsupported("it has no `Palette` to name its blocks"))?;
    let swatches = read_palette(palette, reading);

    let mut lattice = Lattice::new(reading, size, [X, Z, Y], Axes::Y_UP)?;
    while lattice.remaining() > 0 {
        let index =
            varint(&mut data).ok_or(ModelFault::Damaged("it has fewer blocks than its size needs"))?;
        let swatch = swatches.get(&index).ok_or(ModelFault::Damaged("a block is not in its palette"))?;
        lattice.fill(1, *swatch)?;
    }
    Ok(Part::shape("", lattice.finish()?))
}

fn check_version(schematic: &Tag) -> Result<()> {
    if let Some(Tag::Array(_)) = schematic.get("Blocks") {
        return Err(ModelFault::Unsupported(
            "it is in MCEdit's older format; load it in WorldEdit and save it again as a Sponge schematic",
        ));
    }
    match schematic.get("Version") {
        Some(&Tag::Number(version)) if !(1..=3).contains(&version) => {
            Err(ModelFault::Unknown { field: "version", value: version as u32 })
        }
        _ => Ok(()),
    }
}

/// By index. Air has no swatch.
fn read_palette(palette: &Tag, reading: &mut Reading) -> HashMap<u32, Option<Swatch>> {
    let mut swatches = HashMap::default();
    let mut unknown = BTreeSet::new();
    for (state, index) in palette.entries() {
        let &Tag::Number(index) = index else { continue };
        let block = state.split('[').next().unwrap_or_default();
        let swatch = match blocks::look(block) {
            Some(Look::Solid(swatch)) => Some(swatch),
            Some(Look::Invisible) => None,
            None => {
                unknown.insert(block);
                Some(UNKNOWN_BLOCK)
            }
        };
        swatches.insert(index as u32, swatch);
    }
    if !unknown.is_empty() {
        reading.note(&format!("blocks of unknown colour were made grey: {}", list_some(unknown.iter())));
    }
    swatches
}

/// Seven bits a byte, lowest first, for as long as the top bit is set.
fn varint(data: &mut &[u8]) -> Option<u32> {
    let mut value = 0;
    for shift in (0..u32::BITS).step_by(7) {
        let &byte = data.split_off_first()?;
        value |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(value);
        }
    }
    None
}
