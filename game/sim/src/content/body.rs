//! A model's voxels in one grid, for shots to meet and carve.

use std::array::from_fn;
use std::sync::OnceLock;

use glam::{IVec3, Vec3};
use voxcade_voxel::{Bounds, Cell, Face, Grid};

use super::ModelInfo;

/// All frames of a model in one box of at most 256 cells a side. Damage is a set of cells of that box,
/// so it stays where it is as the model moves its limbs.
pub struct Body {
    /// The cells that are filled in any frame.
    pub solid: Grid,
    /// The low corner of the box, in voxels from the model's origin.
    pub corner: Vec3,
    /// For each cell, the part that fills it.
    pub(crate) parts: Vec<u16>,
    /// How many parts have voxels.
    pub(crate) part_count: usize,
    /// Whether the model is larger than the box, which then holds only some of it.
    pub(crate) is_cut: bool,
    low: Cell,
    frames: Vec<OnceLock<Grid>>,
    islands: OnceLock<Vec<u32>>,
}

/// Calls `fill` with the part, cell and colour of each voxel at `frame`.
fn each_voxel(info: &ModelInfo, frame: u32, low: Cell, mut fill: impl FnMut(usize, Cell, u8)) {
    for (part, name, placement) in info.model.shapes_at(frame) {
        for run in info.pack.shape(name).map_or(&[][..], |shape| shape.runs) {
            let [x, y, z] = run.start.map(i32::from);
            for cell in (x..=x + i32::from(run.extra)).map(|x| placement.cell([x, y, z])) {
                fill(part, from_fn(|axis| cell[axis].saturating_sub(low[axis])), run.color);
            }
        }
    }
}

impl Body {
    pub(super) fn new(info: &ModelInfo) -> Self {
        let boxes = info.key_frames.iter().flat_map(|&frame| info.model.shapes_at(frame)).filter_map(
            |(_, name, placement)| {
                Some(placement.bounds(Bounds {
                    min: [0; 3],
                    max: info.pack.shape(name).ok()?.size.map(|side| side as i32 - 1),
                }))
            },
        );
        let Bounds { min: low, max } = boxes.reduce(Bounds::union).unwrap_or(Bounds::between([0; 3], [0; 3]));
        let size = from_fn(|axis| max[axis].abs_diff(low[axis]) as usize + 1);
        let mut solid = Grid::new(size);
        let is_cut = solid.size() != size;
        let mut parts = vec![0; solid.cells().len()];
        for &frame in &info.key_frames {
            each_voxel(info, frame, low, |part, cell, color| {
                if let Some(index) = solid.index(cell) {
                    (solid.cells_mut()[index], parts[index]) = (color, part as u16);
                }
            });
        }
        let (corner, frames) = (
            IVec3::from(low).as_vec3() - Vec3::from(info.model.origin),
            info.key_frames.iter().map(|_| OnceLock::new()),
        );
        let part_count =
            info.model.parts.iter().filter(|part| part.keys.iter().any(|key| key.shape.is_some())).count();
        Self {
            solid,
            corner,
            parts,
            part_count,
            is_cut,
            low,
            frames: frames.collect(),
            islands: OnceLock::new(),
        }
    }

    /// The undamaged voxels at `frame`.
    pub fn frame(&self, info: &ModelInfo, frame: u32) -> &Grid {
        let key = info.key_frames.partition_point(|&key| key <= frame) - 1;
        self.frames[key].get_or_init(|| {
            let mut grid = Grid::new(self.solid.size());
            each_voxel(info, frame, self.low, |_, cell, color| grid.set(cell, color));
            grid
        })
    }

    /// `grid` without the cells that a `Destructible` lists as carved.
    pub fn without(grid: &Grid, carved: &[u32]) -> Grid {
        let mut grid = grid.clone();
        for &[start, end] in carved.as_chunks().0 {
            grid.cells_mut()
                .get_mut(start as usize..end as usize)
                .into_iter()
                .for_each(|cells| cells.fill(0));
        }
        grid
    }

    /// Whether cell `index` is among the carved ones.
    pub(crate) fn is_carved(carved: &[u32], index: usize) -> bool {
        carved.partition_point(|&edge| edge as usize <= index) % 2 == 1
    }

    /// The list of carved cells that leaves `left` of the solid. A stretch runs on through empty cells.
    pub(crate) fn carved_to(&self, left: &Grid) -> Vec<u32> {
        let mut edges = Vec::new();
        for (index, (&was, &is)) in self.solid.cells().iter().zip(left.cells()).enumerate() {
            if was != 0 && (is == 0) != (edges.len() % 2 == 1) {
                edges.push(index as u32);
            }
        }
        edges.extend((edges.len() % 2 == 1).then_some(left.cells().len() as u32));
        edges
    }

    /// For each cell, which of the undamaged model's separate pieces it is in.
    pub(crate) fn islands(&self) -> &[u32] {
        self.islands.get_or_init(|| {
            let mut islands = vec![0; self.solid.cells().len()];
            Self::pieces(&self.solid)
                .iter()
                .zip(0..)
                .for_each(|(piece, number)| piece.iter().for_each(|&index| islands[index] = number));
            islands
        })
    }

    /// The groups of cells that touch face to face.
    pub(crate) fn pieces(grid: &Grid) -> Vec<Vec<usize>> {
        let (mut open, mut pieces) = (grid.cells().to_vec(), Vec::new());
        for start in 0..open.len() {
            if std::mem::take(&mut open[start]) == 0 {
                continue;
            }
            let (mut piece, mut next) = (vec![start], 0);
            while let Some(cell) = piece.get(next).map(|&index| grid.cell(index)) {
                let neighbours = Face::ALL
                    .into_iter()
                    .filter_map(|face| grid.index(from_fn(|axis| cell[axis] + face.normal()[axis])));
                piece.extend(neighbours.filter(|&index| std::mem::take(&mut open[index]) != 0));
                next += 1;
            }
            pieces.push(piece);
        }
        pieces
    }
}
