//! VoxEdit's `.vxm`, with something in each of the sections that a reader must pass over.

use super::{COLORS, cells, counted, figure, floats, words};

const SIZE: [u32; 3] = [4, 2, 3];

/// The figure in each layer, which has a name and may be visible. From version 4 on, blue glows.
pub fn file(version: u32, layers: &[(&str, bool)]) -> Vec<u8> {
    let only = |is_present: bool, bytes: Vec<u8>| if is_present { bytes } else { Vec::new() };
    let surface = [vec![1], words(&[0, 0, 0, 1, 2, 3, 0]), only(version >= 10, words(&[2, 3])), vec![7; 6]];
    let has_levels = (7..=12).contains(&version);
    let mut out = [
        format!("VXM{version:X}").into_bytes(),
        only(version >= 6, words(&SIZE)),
        only(version >= 5, floats(&[0.25, 0.5, 0.0])),
        only(version >= 9, surface.concat()),
        only((8..=12).contains(&version), floats(&[1.0; 4])),
        only(has_levels, words(&[2])),
        mesh(version).repeat(if has_levels { 2 } else { 1 }),
        only(version < 6, words(&SIZE)),
        only(version >= 11, [&[7; 2048][..], b"\x01range\0\0\x05"].concat()),
        vec![3],
    ]
    .concat();
    for [r, g, b] in COLORS {
        out.extend([b, g, r, 255]);
        out.extend(only(version >= 4, vec![u8::from(b > 0)]));
    }
    out.extend(only(version >= 12, vec![layers.len() as u8]));
    for &(name, is_visible) in layers {
        out.extend(only(version >= 12, [name.as_bytes(), &[0, is_visible.into()]].concat()));
        for [x, y, z] in cells(SIZE, [2, 1, 0]) {
            out.extend([1, figure([x, z, y]).map_or(255, |color| color as u8)]);
        }
        out.push(0);
    }
    [out, only(version >= 10, vec![0])].concat()
}

fn mesh(version: u32) -> Vec<u8> {
    let pixels = if version >= 6 { counted("pixels") } else { vec![1, 9, 9, 9, 0] };
    let textures = match version {
        4..=10 => [words(&[1]), b"Diffuse\0".into(), pixels].concat(),
        _ => pixels,
    };
    [words(&[1, 1]), textures, words(&[1]), vec![7; 80], words(&[0; 5])].concat()
}
