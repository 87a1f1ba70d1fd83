//! `binary-greedy-meshing` through `fast_mesh`, with its masks filled along with its chunks.
//!
//! Empty chunks are skipped. Without glass it reads colours only at its masks' bits, so they are not wiped.

use std::array::from_fn;

use binary_greedy_meshing::Mesher;
use voxcade_voxel::{Model, Palette};

use super::Side;

struct Chunk {
    colors: Vec<u16>,
    /// Of the opaque cells, and of the glass.
    masks: [Vec<u64>; 2],
    has_voxels: bool,
}

pub struct BinaryGreedy<const SIDE: usize> {
    mesher: Mesher<SIDE>,
    chunks: Vec<Chunk>,
}

impl<const SIDE: usize> BinaryGreedy<SIDE> {
    const PADDED: usize = SIDE + 2;

    pub fn new() -> Self {
        Self { mesher: Mesher::new(), chunks: Vec::new() }
    }

    fn chunk() -> Chunk {
        Chunk {
            colors: vec![0; Self::PADDED.pow(3)],
            masks: from_fn(|_| vec![0; Self::PADDED.pow(2)]),
            has_voxels: false,
        }
    }

    fn fill(&mut self, model: &Model, is_glass: &[bool; 256], low: [u8; 3], counts: [usize; 3]) {
        // For each axis and coordinate: its share of a chunk's number and its place in that chunk, then
        // the same for a chunk in whose border it lies.
        let places: [Vec<_>; 3] = from_fn(|axis| {
            let step = counts[..axis].iter().product::<usize>();
            let place = |c: usize| {
                let (chunk, at) = (c / SIDE, c % SIDE);
                let before = (at == 0 && chunk > 0).then(|| ((chunk - 1) * step, SIDE + 1));
                let after = (at == SIDE - 1 && chunk + 1 < counts[axis]).then_some(((chunk + 1) * step, 0));
                ((chunk * step, at + 1), before.or(after))
            };
            (0..(counts[axis] * SIDE).min(256)).map(place).collect()
        });
        for voxel in &model.voxels {
            let [x, y, z] = from_fn(|axis| &places[axis][usize::from(voxel.position[axis] - low[axis])]);
            let mut put = |x: (usize, usize), y: (usize, usize), z: (usize, usize), is_own: bool| {
                let (chunk, row) = (&mut self.chunks[x.0 + y.0 + z.0], y.1 + z.1 * Self::PADDED);
                chunk.colors[row * Self::PADDED + x.1] = voxel.color.into();
                chunk.masks[usize::from(is_glass[usize::from(voxel.color)])][row] |= 1 << x.1;
                if is_own {
                    chunk.has_voxels = true;
                }
            };
            put(x.0, y.0, z.0, true);
            // It looks only across faces, so a border's edges and corners stay empty.
            x.1.into_iter().for_each(|x| put(x, y.0, z.0, false));
            y.1.into_iter().for_each(|y| put(x.0, y, z.0, false));
            z.1.into_iter().for_each(|z| put(x.0, y.0, z, false));
        }
    }
}

impl<const SIDE: usize> Side for BinaryGreedy<SIDE> {
    fn mesh(&mut self, model: &Model, palette: &Palette, mut faces: Option<&mut usize>) -> usize {
        let ([low, high], is_glass) = (model.extent().unwrap(), palette.0.map(|swatch| swatch.is_glass()));
        let counts: [usize; 3] = from_fn(|axis| usize::from(high[axis] - low[axis]) / SIDE + 1);
        let (count, mut quads) = (counts.iter().product(), 0);
        self.chunks.resize_with(self.chunks.len().max(count), Self::chunk);
        if is_glass.contains(&true) {
            self.chunks[..count].iter_mut().for_each(|chunk| chunk.colors.fill(0));
        }
        self.fill(model, &is_glass, low, counts);
        for Chunk { colors, masks, has_voxels } in &mut self.chunks[..count] {
            if std::mem::take(has_voxels) {
                self.mesher.quads.iter_mut().for_each(Vec::clear);
                self.mesher.fast_mesh(colors, &masks[0], &masks[1]);
                quads += std::hint::black_box(&self.mesher.quads).iter().map(Vec::len).sum::<usize>();
                if let Some(faces) = &mut faces {
                    **faces += self
                        .mesher
                        .quads
                        .iter()
                        .flatten()
                        .map(|quad| quad.width() * quad.height())
                        .sum::<u64>() as usize;
                }
            }
            masks.iter_mut().for_each(|masks| masks.fill(0));
        }
        quads
    }
}
