//! `block-mesh-bgm` over one grid that just holds the model, a chunk of it at a time. Empty chunks are skipped.

use std::array::from_fn;

use block_mesh::ndshape::{RuntimeShape, Shape};
use block_mesh::{MergeVoxel, RIGHT_HANDED_Y_UP_CONFIG, Voxel, VoxelVisibility};
use block_mesh_bgm::{BinaryGreedyQuadsBuffer, binary_greedy_quads, binary_greedy_quads_ao_safe};
use voxcade_voxel::{Model, Palette};

use super::side::Side;

/// A colour, and where the palette has glass, a second byte that says whether this is.
#[derive(Clone, Copy)]
struct Cell<const BYTES: usize>([u8; BYTES]);

impl<const BYTES: usize> Voxel for Cell<BYTES> {
    #[inline]
    fn get_visibility(&self) -> VoxelVisibility {
        match self.0[..] {
            [0, ..] => VoxelVisibility::Empty,
            [_, 1] => VoxelVisibility::Translucent,
            _ => VoxelVisibility::Opaque,
        }
    }
}

impl<const BYTES: usize> MergeVoxel for Cell<BYTES> {
    type MergeValue = u8;

    #[inline]
    fn merge_value(&self) -> u8 {
        self.0[0]
    }
}

pub struct BlockMesh {
    chunks: Chunks,
    plain: Vec<Cell<1>>,
    glassy: Vec<Cell<2>>,
    has_glass: bool,
}

struct Chunks {
    side: usize,
    is_ao_safe: bool,
    buffer: BinaryGreedyQuadsBuffer,
    /// Of the loaded model.
    size: [usize; 3],
    has_voxels: Vec<bool>,
}

impl BlockMesh {
    pub fn new(side: usize, is_ao_safe: bool) -> Self {
        let buffer = BinaryGreedyQuadsBuffer::new();
        let chunks = Chunks { side, is_ao_safe, buffer, size: [0; 3], has_voxels: Vec::new() };
        Self { chunks, plain: Vec::new(), glassy: Vec::new(), has_glass: false }
    }
}

impl Side for BlockMesh {
    fn load(&mut self, model: &Model, palette: &Palette) {
        self.has_glass = palette.0.iter().any(|swatch| swatch.is_glass());
        if self.has_glass {
            self.chunks
                .load(model, &mut self.glassy, |color| Cell([color, palette[color].is_glass().into()]));
        } else {
            self.chunks.load(model, &mut self.plain, |color| Cell([color]));
        }
    }

    fn mesh(&mut self, faces: Option<&mut usize>) -> usize {
        if self.has_glass {
            self.chunks.mesh(&self.glassy, faces)
        } else {
            self.chunks.mesh(&self.plain, faces)
        }
    }
}

impl Chunks {
    /// Of the padded grid, and of its chunks.
    fn shapes(&self) -> [RuntimeShape<u32, 3>; 2] {
        [self.size.map(|side| side + 2), self.size.map(|side| side.div_ceil(self.side))]
            .map(|size| RuntimeShape::<u32, 3>::new(size.map(|side| side as u32)))
    }

    fn load<const BYTES: usize>(
        &mut self,
        model: &Model,
        grid: &mut Vec<Cell<BYTES>>,
        cell: impl Fn(u8) -> Cell<BYTES>,
    ) {
        let [low, high] = model.extent().unwrap();
        let size: [usize; 3] = from_fn(|axis| usize::from(high[axis] - low[axis]) + 1);
        self.size = size;
        let [shape, chunks] = self.shapes();
        grid.clear();
        grid.resize(shape.usize(), Cell([0; BYTES]));
        // For each axis and coordinate, its shares of a cell's index and of a chunk's.
        let shares: [[[u32; 2]; 256]; 3] = from_fn(|axis| {
            let along = |c: usize| from_fn(|other| if other == axis { c as u32 } else { 0 });
            let mut shares = [[0; 2]; 256];
            for (c, share) in shares[low[axis].into()..][..size[axis]].iter_mut().enumerate() {
                *share = [shape.linearize(along(c + 1)), chunks.linearize(along(c / self.side))];
            }
            shares
        });
        let mut has_voxels = vec![false; chunks.usize()];
        for voxel in &model.voxels {
            let [x, y, z] = from_fn(|axis| shares[axis][usize::from(voxel.position[axis])]);
            grid[(x[0] + y[0] + z[0]) as usize] = cell(voxel.color);
            has_voxels[(x[1] + y[1] + z[1]) as usize] = true;
        }
        self.has_voxels = has_voxels;
    }

    fn mesh<const BYTES: usize>(&mut self, grid: &[Cell<BYTES>], mut faces: Option<&mut usize>) -> usize {
        let [shape, chunks] = self.shapes();
        let size = self.size;
        let mesh = if self.is_ao_safe { binary_greedy_quads_ao_safe } else { binary_greedy_quads };
        let mut quads = 0;
        for chunk in (0..chunks.size()).filter(|&chunk| self.has_voxels[chunk as usize]) {
            let min = chunks.delinearize(chunk).map(|c| c * self.side as u32);
            let max = from_fn(|axis| (min[axis] + self.side as u32).min(size[axis] as u32) + 1);
            mesh(grid, &shape, min, max, &RIGHT_HANDED_Y_UP_CONFIG.faces, &mut self.buffer);
            quads += std::hint::black_box(&self.buffer.quads).num_quads();
            if let Some(faces) = &mut faces {
                let all = self.buffer.quads.groups.iter().flatten();
                **faces += all.map(|quad| quad.width * quad.height).sum::<u32>() as usize;
            }
        }
        quads
    }
}
