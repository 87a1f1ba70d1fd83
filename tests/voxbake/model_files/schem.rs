//! Sponge schematics, before gzip.

use super::{Place, cells};

pub const COMPOUND: u8 = 10;

pub fn tag(kind: u8, name: &str, content: &[u8]) -> Vec<u8> {
    [&[kind][..], &(name.len() as u16).to_be_bytes(), name.as_bytes(), content].concat()
}

pub fn compound(name: &str, tags: &[Vec<u8>]) -> Vec<u8> {
    tag(COMPOUND, name, &[tags.concat(), vec![0]].concat())
}

fn int(name: &str, value: u32) -> Vec<u8> {
    tag(3, name, &value.to_be_bytes())
}

/// `data` has an index into `palette` for each cell, in seven bits a byte.
pub fn file(version: u32, size: Place, palette: &[(&str, u32)], data: &[u8]) -> Vec<u8> {
    let mut tags = vec![int("Version", version), tag(11, "Offset", &[0, 0, 0, 1, 255, 255, 255, 255])];
    for (name, side) in ["Width", "Height", "Length"].into_iter().zip(size) {
        tags.push(tag(2, name, &(side as u16).to_be_bytes()));
    }
    let sign = [tag(8, "Id", b"\0\x04sign"), tag(6, "Turn", &[0; 8]), tag(9, "Lines", &[0; 5]), vec![0]];
    tags.push(tag(9, "Entities", &[vec![COMPOUND, 0, 0, 0, 1], sign.concat()].concat()));
    let palette =
        compound("Palette", &Vec::from_iter(palette.iter().map(|&(state, index)| int(state, index))));
    let data = [&(data.len() as u32).to_be_bytes(), data].concat();
    if version < 3 {
        tags.extend([palette, tag(7, "BlockData", &data)]);
        return compound("Schematic", &tags);
    }
    tags.push(compound("Blocks", &[palette, tag(7, "Data", &data)]));
    compound("", &[compound("Schematic", &tags)])
}

/// In red, green and blue wool.
pub fn figure(version: u32) -> Vec<u8> {
    let palette = [
        ("minecraft:red_wool", 0),
        ("minecraft:green_wool", 1),
        ("minecraft:blue_wool[made_up=true]", 2),
        ("minecraft:air", 130),
    ];
    let index =
        |[x, y, z]: Place| super::figure([x, 2 - z, y]).map_or(vec![0x82, 1], |color| vec![color as u8]);
    file(version, [4, 2, 3], &palette, &Vec::from_iter(cells([4, 2, 3], [0, 2, 1]).flat_map(index)))
}
