//! `binary-greedy-meshing` through `fast_mesh`, with its masks filled along with its chunks.
//!
//! Empty chunks are skipped. Without glass it reads colours only at its masks' bits, so they are not wiped.

use std::array::from_fn;

use binary_greedy_meshing::Mesher;
use voxcade_voxel::{Model, Palette};

use super::side::Side;

struct Chunk {
    colors: Vec<u16>,
    /// Of the opaque cells, and of the glass.
    masks: [Vec<u64>; 2],
    has_voxels: bool,
}

/// Where a coordinate lies along one axis.
#[derive(Clone, Copy)]
struct Place {
    /// Its share of the chunk's number.
    chunk: usize,
    /// Within the padded chunk.
    cell: usize,
}

struct Places {
    own: Place,
    /// In the border of a neighbouring chunk.
    border: Option<Place>,
}

pub struct BinaryGreedy<const SIDE: usize> {
    mesher: Mesher<SIDE>,
    chunks: Vec<Chunk>,
    /// How many of them the loaded model has.
    count: usize,
}

impl<const SIDE: usize> BinaryGreedy<SIDE> {
    const PADDED: usize = SIDE + 2;

    pub fn new() -> Self {
        Self { mesher: Mesher::new(), chunks: Vec::new(), count: 0 }
    }

    fn chunk() -> Chunk {
        Chunk {
            colors: vec![0; Self::PADDED.pow(3)],
            masks: from_fn(|_| vec![0; Self::PADDED.pow(2)]),
            has_voxels: false,
        }
    }

    fn fill(&mut self, model: &Model, is_glass: &[bool; 256], low: [u8; 3], counts: [usize; 3]) {
        // By axis, then by coordinate.
        let places: [Vec<Places>; 3] = from_fn(|axis| {
            let step = counts[..axis].iter().product::<usize>();
            let places_of = |coordinate: usize| {
                let chunk = coordinate / SIDE;
                let cell = coordinate % SIDE;
                let border = if cell == 0 && chunk > 0 {
                    Some(Place { chunk: (chunk - 1) * step, cell: SIDE + 1 })
                } else if cell == SIDE - 1 && chunk + 1 < counts[axis] {
                    Some(Place { chunk: (chunk + 1) * step, cell: 0 })
                } else {
                    None
                };
                Places { own: Place { chunk: chunk * step, cell: cell + 1 }, border }
            };
            (0..(counts[axis] * SIDE).min(256)).map(places_of).collect()
        });
        for voxel in &model.voxels {
            let [x, y, z] = from_fn(|axis| &places[axis][usize::from(voxel.position[axis] - low[axis])]);
            let mut put = |x: Place, y: Place, z: Place, is_own: bool| {
                let chunk = &mut self.chunks[x.chunk + y.chunk + z.chunk];
                let row = y.cell + z.cell * Self::PADDED;
                chunk.colors[row * Self::PADDED + x.cell] = voxel.color.into();
                chunk.masks[usize::from(is_glass[usize::from(voxel.color)])][row] |= 1 << x.cell;
                if is_own {
                    chunk.has_voxels = true;
                }
            };
            put(x.own, y.own, z.own, true);
            // It looks only across faces, so a border's edges and corners stay empty.
            if let Some(border) = x.border {
                put(border, y.own, z.own, false);
            }
            if let Some(border) = y.border {
                put(x.own, border, z.own, false);
            }
            if let Some(border) = z.border {
                put(x.own, y.own, border, false);
            }
        }
    }
}

impl<const SIDE: usize> Side for BinaryGreedy<SIDE> {
    fn load(&mut self, model: &Model, palette: &Palette) {
        for chunk in &mut self.chunks[..self.count] {
            chunk.has_voxels = false;
            for mask in &mut chunk.masks {
                mask.fill(0);
            }
        }
        let [low, high] = model.extent().unwrap();
        let is_glass = palette.0.map(|swatch| swatch.is_glass());
        let counts: [usize; 3] = from_fn(|axis| usize::from(high[axis] - low[axis]) / SIDE + 1);
        let count: usize = counts.iter().product();
        self.chunks.resize_with(self.chunks.len().max(count), Self::chunk);
        if is_glass.contains(&true) {
            for chunk in &mut self.chunks[..count] {
                chunk.colors.fill(0);
            }
        }
        self.fill(model, &is_glass, low, counts);
        self.count = count;
    }

    fn mesh(&mut self, mut faces: Option<&mut usize>) -> usize {
        let mut quads = 0;
        for Chunk { colors, masks, has_voxels } in &self.chunks[..self.count] {
            if *has_voxels {
                for direction in self.mesher.quads.iter_mut() {
                    direction.clear();
                }
                self.mesher.fast_mesh(colors, &masks[0], &masks[1]);
                quads += std::hint::black_box(&self.mesher.quads).iter().map(Vec::len).sum::<usize>();
                if let Some(faces) = &mut faces {
                    let all = self.mesher.quads.iter().flatten();
                    **faces += all.map(|quad| quad.width() * quad.height()).sum::<u64>() as usize;
                }
            }
        }
        quads
    }
}
