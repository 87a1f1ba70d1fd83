//! Quads that span colours, with the colours in a texture.
//!
//! Faces merge wherever their materials agree. Each quad's colours become a patch of the texture;
//! equal patches are stored once, and a border of one texel keeps filtering from mixing patches.

use std::collections::HashMap;

use super::geometry::{Mesh, OCCLUSION_LIGHT, Patch, Quad};
use super::optimal;
use super::slice::{Look, Slicer};
use super::volume::Volume;
use crate::{Cell, Palette, linear_to_srgb};

/// The looks of a quad's faces, row by row.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Picture {
    size: [usize; 2],
    looks: Vec<Look>,
}

impl Picture {
    /// The picture of `quad`, from the `look` of each cell's face. One of a single look has one texel.
    #[inline]
    fn new(quad: Quad, look: impl Fn(Cell) -> Look) -> Self {
        let looks: Vec<Look> = quad.cells().map(look).collect();
        if looks.iter().all(|&look| look == looks[0]) {
            Self { size: [1, 1], looks: vec![looks[0]] }
        } else {
            Self { size: quad.size(), looks }
        }
    }
}

pub(super) fn bake(slicer: &mut Slicer, volume: &Volume, mesh: &mut Mesh) {
    let palette = &volume.palette;
    // For each colour, the first one of the same material.
    let stand_in: [u8; 256] = std::array::from_fn(|color| {
        (1..=255).find(|&other| palette[other].finish() == palette.0[color].finish()).unwrap_or(1)
    });
    let mut pictures = Vec::new();
    let mut index_of_picture = HashMap::new();
    let mut picture_of_quad = Vec::new();
    let mut true_looks = Vec::new();
    slicer.each(volume, mesh.occlusion, |slice| {
        let used = slice.rows.start * slice.width..slice.rows.end * slice.width;
        true_looks.clear();
        true_looks.extend_from_slice(&slice.looks[used.clone()]);
        for look in &mut slice.looks[used.clone()] {
            let [color, _] = look.to_le_bytes();
            *look = stand_in[usize::from(color)].into();
        }
        let first = mesh.quads.len();
        optimal::merge(slice, &mut mesh.quads);
        let [u, v] = slice.face.plane_axes();
        let width = slice.width;
        let look = |cell: Cell| true_looks[cell[v] as usize * width + cell[u] as usize - used.start];
        for &quad in &mesh.quads[first..] {
            let picture = Picture::new(quad, look);
            let index = index_of_picture.entry(picture).or_insert_with_key(|picture| {
                pictures.push(picture.clone());
                pictures.len() - 1
            });
            picture_of_quad.push(*index);
        }
    });
    let (patches, size) = shelve(&pictures);
    mesh.patches = picture_of_quad.into_iter().map(|picture| patches[picture]).collect();
    mesh.texture_size = size.map(|side| side as u32);
    mesh.texels = paint(&pictures, &patches, size, palette);
}

/// The texture with each picture in its patch, and its edge repeated in a border around it.
fn paint(
    pictures: &[Picture],
    patches: &[Patch],
    [width, height]: [usize; 2],
    palette: &Palette,
) -> Vec<[u8; 4]> {
    let mut texels = vec![[0, 0, 0, 255]; width * height];
    let mut texel_of_look = HashMap::new();
    for (picture, patch) in pictures.iter().zip(patches) {
        let [across, down] = picture.size;
        let [left, top] = patch.start.map(|start| usize::from(start) - 1);
        for y in 0..down + 2 {
            let row = &picture.looks[(y.clamp(1, down) - 1) * across..][..across];
            for x in 0..across + 2 {
                let look = row[x.clamp(1, across) - 1];
                let texel = texel_of_look.entry(look).or_insert_with(|| texel(palette, look));
                texels[(top + y) * width + left + x] = *texel;
            }
        }
    }
    texels
}

fn texel(palette: &Palette, look: Look) -> [u8; 4] {
    let [color, occlusion] = look.to_le_bytes();
    if occlusion == 0 {
        return palette[color].color;
    }
    let light: f32 =
        (0..4).map(|corner| OCCLUSION_LIGHT[usize::from(occlusion >> (2 * corner) & 3)] / 4.0).sum();
    let [r, g, b] = palette[color].linear().map(|channel| linear_to_srgb(channel * light));
    [r, g, b, 255]
}

/// Lays the pictures on shelves, tallest first, in a texture whose sides are powers of two.
fn shelve(pictures: &[Picture]) -> (Vec<Patch>, [usize; 2]) {
    let padded = |index: usize| pictures[index].size.map(|side| side + 2);
    let mut order: Vec<usize> = (0..pictures.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(padded(index)[1]));
    let area: usize = order.iter().map(|&index| padded(index)[0] * padded(index)[1]).sum();
    let widest = order.iter().map(|&index| padded(index)[0]).max().unwrap_or(1);
    let width = area.isqrt().max(widest).next_power_of_two();
    let mut patches = vec![Patch { start: [0; 2], size: [0; 2] }; pictures.len()];
    let mut x = 0;
    let mut top = 0;
    let mut bottom = 0;
    for index in order {
        let [across, down] = padded(index);
        if x + across > width {
            x = 0;
            top = bottom;
        }
        patches[index] = Patch {
            start: [x as u16 + 1, top as u16 + 1],
            size: pictures[index].size.map(|side| side as u16),
        };
        x += across;
        bottom = bottom.max(top + down);
    }
    (patches, [width, bottom.next_power_of_two()])
}
