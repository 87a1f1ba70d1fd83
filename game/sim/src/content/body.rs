//! A model's voxels in one grid, for shots to meet and carve.

use std::array::from_fn;
use std::sync::OnceLock;

use glam::{IVec3, Vec3};
use voxcade_voxel::{Bounds, Cell, Grid};

use super::{ModelInfo, Spans};

/// All frames of a model in one box of at most 256 cells a side. Damage is a set of cells of that box,
/// so it stays where it is as the model moves its limbs.
pub struct Body {
    /// The cells that are filled in any frame.
    pub solid: Grid,
    /// The low corner of the box, in voxels from the model's origin.
    pub corner: Vec3,
    /// The same cells.
    pub(crate) spans: Spans,
    /// How many cells each part fills. It is empty unless several parts have voxels.
    pub(crate) part_sizes: Vec<usize>,
    /// Whether the model is larger than the box, which then holds only some of it.
    pub(crate) is_cut: bool,
    low: Cell,
    frames: Vec<OnceLock<Grid>>,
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
        let (spans, mut part_sizes) = (Spans::new(&solid, &parts), Vec::new());
        if part_count > 1 {
            part_sizes.resize(info.model.parts.len(), 0);
            spans.0.iter().for_each(|span| part_sizes[usize::from(span.part)] += span.cells().len());
        }
        Self { solid, corner, spans, part_sizes, is_cut, low, frames: frames.collect() }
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

    /// The solid without the cells that a `Destructible` lists as carved.
    pub(crate) fn left(&self, carved: &[u32]) -> Spans {
        self.spans.without(carved.as_chunks().0.iter().map(|&[start, end]| start as usize..end as usize))
    }

    /// The list of carved cells that leaves `left` of the solid. A stretch runs on through empty cells.
    pub(crate) fn carved_to(&self, left: &Spans) -> Vec<u32> {
        let (mut edges, mut left) = (Vec::new(), left.0.iter().peekable());
        let mut enter = |index: usize, is_carved: bool| {
            edges.extend((is_carved != (edges.len() % 2 == 1)).then_some(index as u32));
        };
        for span in &self.spans.0 {
            let mut index = span.start;
            while let Some(kept) = left.next_if(|kept| kept.start < span.end) {
                enter(index, index < kept.start);
                enter(kept.start, false);
                index = kept.end;
            }
            if index < span.end {
                enter(index, true);
            }
        }
        enter(self.solid.cells().len(), false);
        edges
    }
}
