//! A model's voxels in one grid, for shots to meet and carve.

use std::array::from_fn;

use glam::{IVec3, Vec3};
use voxcade_pack::{Model, Pack, Placement, Shape};
use voxcade_voxel::{Bounds, Cell, Grid};

use super::spans::Spans;

/// All frames of a model in one box of at most 256 cells a side. Damage is a set of cells of that box,
/// so it stays where it is as the model moves its limbs.
pub struct VoxelCollider {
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
}

/// Calls `fill` with the part, cell and colour of each voxel at `frame`.
fn each_voxel(model: &Model, pack: &Pack, frame: u32, low: Cell, mut fill: impl FnMut(usize, Cell, u8)) {
    for (part, name, placement) in model.shapes_at(frame) {
        for run in pack.shape(name).map_or(&[][..], |shape| shape.runs) {
            let [x, y, z] = run.start.map(i32::from);
            for cell in (x..=x + i32::from(run.extra)).map(|x| placement.cell([x, y, z])) {
                fill(part, from_fn(|axis| cell[axis].saturating_sub(low[axis])), run.color);
            }
        }
    }
}

/// The box around a model's shapes in all of `frames`.
fn bounds(model: &Model, pack: &Pack, frames: &[u32]) -> Option<Bounds> {
    let shapes = frames.iter().flat_map(|&frame| model.shapes_at(frame));
    let boxes = shapes.filter_map(|(_, name, placement)| {
        let max = pack.shape(name).ok()?.size.map(|side| side as i32 - 1);
        Some(placement.bounds(Bounds { min: [0; 3], max }))
    });
    boxes.reduce(Bounds::union)
}

impl VoxelCollider {
    pub(super) fn new(model: &Model, pack: &Pack, key_frames: &[u32]) -> Self {
        let Bounds { min: low, max } =
            bounds(model, pack, key_frames).unwrap_or(Bounds::between([0; 3], [0; 3]));
        let size = from_fn(|axis| max[axis].abs_diff(low[axis]) as usize + 1);
        let mut solid = Grid::new(size);
        let is_cut = solid.size() != size;
        let mut parts = vec![0; solid.cells().len()];
        for &frame in key_frames {
            each_voxel(model, pack, frame, low, |part, cell, color| {
                if let Some(index) = solid.index(cell) {
                    solid.cells_mut()[index] = color;
                    parts[index] = part as u16;
                }
            });
        }
        let corner = IVec3::from(low).as_vec3() - Vec3::from(model.origin);
        let spans = Spans::new(&solid, &parts);
        let filled_parts = model.parts.iter().filter(|part| part.keys.iter().any(|key| key.shape.is_some()));
        let mut part_sizes = Vec::new();
        if filled_parts.count() > 1 {
            part_sizes.resize(model.parts.len(), 0);
            for span in &spans.0 {
                part_sizes[usize::from(span.part)] += span.cells().len();
            }
        }
        Self { solid, corner, spans, part_sizes, is_cut, low }
    }

    /// The low corner of the box, in the model's space.
    pub(crate) fn low(&self) -> Vec3 {
        IVec3::from(self.low).as_vec3()
    }

    /// Calls `fill` with the part, cell and colour of each voxel of its model at `frame`.
    pub(super) fn each_voxel(
        &self,
        model: &Model,
        pack: &Pack,
        frame: u32,
        fill: impl FnMut(usize, Cell, u8),
    ) {
        each_voxel(model, pack, frame, self.low, fill);
    }

    /// One frame of its model, in its box.
    pub(super) fn draw_frame(&self, model: &Model, pack: &Pack, frame: u32) -> Grid {
        let mut grid = Grid::new(self.solid.size());
        self.each_voxel(model, pack, frame, |_, cell, color| grid.set(cell, color));
        grid
    }

    /// `grid` without the cells that a `Destructible` lists as carved.
    pub fn without(grid: &Grid, carved: &[u32]) -> Grid {
        let mut grid = grid.clone();
        for &[start, end] in carved.as_chunks().0 {
            if let Some(cells) = grid.cells_mut().get_mut(start as usize..end as usize) {
                cells.fill(0);
            }
        }
        grid
    }

    /// One shape of its model, which `placement` puts in it, without the `carved` cells. If it has lost
    /// none, there is none.
    pub fn damaged_shape(&self, shape: &Shape, placement: Placement, carved: &[u32]) -> Option<Grid> {
        let to_box = Placement::at(self.low).inverse() * placement;
        let mut grid = Grid::from_runs(shape.size, shape.runs);
        let mut is_damaged = false;
        for run in shape.runs {
            let [x, y, z] = run.start.map(i32::from);
            for cell in (x..=x + i32::from(run.extra)).map(|x| [x, y, z]) {
                if self.solid.index(to_box.cell(cell)).is_some_and(|index| Self::is_carved(carved, index)) {
                    grid.set(cell, 0);
                    is_damaged = true;
                }
            }
        }
        is_damaged.then_some(grid)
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
        let mut edges = Vec::new();
        let mut left = left.0.iter().peekable();
        let mut enter = |index: usize, is_carved: bool| {
            let was_carved = edges.len() % 2 == 1;
            if is_carved != was_carved {
                edges.push(index as u32);
            }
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
