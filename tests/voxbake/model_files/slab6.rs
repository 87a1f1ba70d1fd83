//! Slab6's three formats. Two of them hold only the voxels that can be seen.

use super::{COLORS, Place, cells, figure, floats, words};

pub struct Model {
    pub size: Place,
    /// Which of [`COLORS`] a cell has.
    pub color: fn(Place) -> Option<usize>,
}

pub const FIGURE: Model = Model { size: [4, 3, 2], color: |[x, y, z]| figure([x, 2 - y, 1 - z]) };
pub const PIVOT: [f32; 3] = [1.5, 1.0, 2.0];

struct Surface {
    z: u32,
    color: usize,
    open_faces: u8,
}

impl Model {
    fn open_faces(&self, cell: Place) -> u8 {
        let is_open = |face: &usize| {
            let mut beside = cell;
            beside[face / 2] = cell[face / 2].wrapping_add_signed([-1, 1][face % 2]);
            beside[face / 2] >= self.size[face / 2] || (self.color)(beside).is_none()
        };
        (0..6).filter(is_open).map(|face| 1 << face).sum()
    }

    /// Y changes fastest.
    fn columns(&self) -> Vec<Vec<Surface>> {
        let surface = |cell: Place| {
            Some(Surface { z: cell[2], color: (self.color)(cell)?, open_faces: self.open_faces(cell) })
        };
        let column = |[x, y, _]: Place| {
            (0..self.size[2])
                .filter_map(|z| surface([x, y, z]))
                .filter(|voxel| voxel.open_faces != 0)
                .collect()
        };
        cells([self.size[0], self.size[1], 1], [1, 0, 2]).map(column).collect()
    }
}

fn palette() -> Vec<u8> {
    (0..256).flat_map(|index| COLORS[index % 3].map(|channel| channel >> 2)).collect()
}

pub fn vox(model: &Model) -> Vec<u8> {
    let indices =
        cells(model.size, [2, 1, 0]).map(|cell| (model.color)(cell).map_or(255, |color| color as u8));
    [words(&model.size), indices.collect(), palette()].concat()
}

pub fn kv6(model: &Model) -> Vec<u8> {
    let columns = model.columns();
    let mut out = [b"Kvxl".into(), words(&model.size), floats(&PIVOT)].concat();
    out.extend(words(&[columns.iter().flatten().count() as u32]));
    for voxel in columns.iter().flatten() {
        let [r, g, b] = COLORS[voxel.color];
        out.extend([b, g, r, 128, voxel.z as u8, 0, voxel.open_faces, 0]);
    }
    for slice in columns.chunks(model.size[1] as usize) {
        out.extend(words(&[slice.iter().flatten().count() as u32]));
    }
    out.extend(columns.iter().flat_map(|column| (column.len() as u16).to_le_bytes()));
    out
}

/// With the model at this many sizes. The smaller ones are empty.
pub fn kvx(model: &Model, sizes: u32) -> Vec<u8> {
    let mut out = kvx_level(model);
    for level in 1..sizes {
        out.extend(kvx_level(&Model {
            size: model.size.map(|side| side.div_ceil(1 << level)),
            color: |_| None,
        }));
    }
    [out, palette()].concat()
}

fn kvx_level(model: &Model) -> Vec<u8> {
    let [width, depth, _] = model.size;
    let tables = (width + 1) * 4 + width * (depth + 1) * 2;
    let mut slice_offsets = vec![tables];
    let mut column_offsets = Vec::new();
    let mut slabs = Vec::new();
    for slice in model.columns().chunks(depth as usize) {
        let start = slabs.len();
        column_offsets.extend([0, 0]);
        for column in slice {
            for slab in column.chunk_by(|above, below| above.z + 1 == below.z) {
                let faces = slab.iter().fold(0, |faces, voxel| faces | voxel.open_faces);
                slabs.extend([slab[0].z as u8, slab.len() as u8, faces]);
                slabs.extend(slab.iter().map(|voxel| voxel.color as u8));
            }
            column_offsets.extend(((slabs.len() - start) as u16).to_le_bytes());
        }
        slice_offsets.push(tables + slabs.len() as u32);
    }
    let pivot = PIVOT.map(|value| (value * 256.0) as u32);
    super::counted([words(&model.size), words(&pivot), words(&slice_offsets), column_offsets, slabs].concat())
}
