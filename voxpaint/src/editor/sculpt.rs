//! Sculpting. Each kind looks at some voxels as they are now, and says which cells change.

use glam::DAffine3;
use voxcade_voxel::{Bounds, Cell, CellMap, Face, MAX_SIDE};

use super::noise::Noise;
use super::refusal::Refusal;
use super::resample::{beside, cell_at, middle_of};
use super::state::Editor;

/// The steps to look at a voxel's six neighbours, and at all 26 of a voxel or of a cell beside it.
const FACE_STEPS: usize = 10;
const CUBE_STEPS: usize = 60;
/// More than half of the 27 cells of a cube.
const MAJORITY: usize = 14;
/// The width of a bump, in cells, and how strong the noise must be to make one.
const BUMP_SIZE: f32 = 4.0;
const BUMP_LEVEL: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sculpt {
    /// Rounds edges off and fills creases.
    Smooth,
    /// Adds a layer.
    Inflate,
    /// Takes a layer off.
    Deflate,
    /// Cuts down and builds up to the plane of one face of a cell.
    Flatten {
        cell: Cell,
        face: Face,
    },
    Roughen {
        seed: i32,
    },
}

impl Sculpt {
    /// What it is in a symmetric image of its stroke.
    pub fn seen_through(self, symmetry: DAffine3) -> Self {
        let Self::Flatten { cell, face } = self else { return self };
        let normal = symmetry.transform_vector3(middle_of(beside(cell, face)) - middle_of(cell));
        let axis = normal.abs().max_position();
        let cell = cell_at(symmetry.transform_point3(middle_of(cell)));
        Self::Flatten { cell, face: Face::along(axis, normal[axis] > 0.0) }
    }
}

/// The voxels before, and the changes to them.
struct Clay<R> {
    color_at: R,
    changes: Vec<(Cell, u8)>,
}

impl<R: Fn(Cell) -> u8> Clay<R> {
    fn is_filled(&self, cell: Cell) -> bool {
        (self.color_at)(cell) != 0
    }

    fn empty_neighbours(&self, cell: Cell) -> Vec<Cell> {
        let neighbours = Face::ALL.into_iter().map(|face| beside(cell, face));
        neighbours.filter(|&neighbour| !self.is_filled(neighbour)).collect()
    }

    fn is_mostly_surrounded(&self, cell: Cell) -> bool {
        Bounds::between(cell, cell).grown(1).cells().filter(|&near| self.is_filled(near)).count() >= MAJORITY
    }

    /// Whether a voxel holds a rod or a wall together that is one cell thick.
    fn is_link(&self, cell: Cell) -> bool {
        let sides =
            |axis: usize| [true, false].map(|end| self.is_filled(beside(cell, Face::along(axis, end))));
        let axes = [0, 1, 2].map(sides);
        axes.contains(&[false, false]) && axes.contains(&[true, true])
    }

    fn smooth(&mut self, cell: Cell, color: u8, open: &[Cell], tried: &mut CellMap) {
        if !self.is_mostly_surrounded(cell) && !self.is_link(cell) {
            self.changes.push((cell, 0));
        }
        for &neighbour in open {
            if tried.get(neighbour) == 0 {
                tried.set(neighbour, 1);
                if self.is_mostly_surrounded(neighbour) {
                    self.changes.push((neighbour, color));
                }
            }
        }
    }

    fn roughen(&mut self, cell: Cell, color: u8, open: &[Cell], noise: f32) {
        if noise > BUMP_LEVEL {
            self.changes.extend(open.iter().map(|&neighbour| (neighbour, color)));
        } else if noise < -BUMP_LEVEL && !self.is_link(cell) {
            self.changes.push((cell, 0));
        }
    }

    fn flatten(&mut self, cell: Cell, color: u8, plane: Cell, face: Face) {
        let axis = face.axis();
        let depth = (plane[axis] - cell[axis]) * face.normal()[axis];
        if depth < 0 {
            self.changes.push((cell, 0));
        }
        let mut above = beside(cell, face);
        for _ in 0..depth.min(MAX_SIDE as i32) {
            if self.is_filled(above) {
                break;
            }
            self.changes.push((above, color));
            above = beside(above, face);
        }
    }
}

impl Editor {
    /// Sculpts the selection once, or with none the whole part. What grows from a selection joins it.
    pub fn sculpt_selection(&mut self, sculpt: Sculpt) -> Result<(), Refusal> {
        let changes = self.sculpted(sculpt, &self.selected()?.voxels)?;
        self.write_shape(&changes)
    }

    /// Sculpts the voxels under a brush, and under its symmetric images.
    pub fn sculpt_cells(&mut self, sculpt: Sculpt, cells: &[Cell]) -> Result<(), Refusal> {
        let images = self.brush_images(cells);
        let bounds = || Bounds::around(images.iter().flat_map(|image| image.cells.iter().copied()));
        self.in_each_part_near(bounds, |editor| {
            let mut changes = Vec::new();
            for image in &images {
                let voxels = editor.voxels_under(&image.cells);
                changes.extend(editor.sculpted(sculpt.seen_through(image.symmetry), &voxels)?);
            }
            editor.write_shape(&changes)
        })
    }

    fn sculpted(&self, sculpt: Sculpt, voxels: &[(Cell, u8)]) -> Result<Vec<(Cell, u8)>, Refusal> {
        self.budget.charge(voxels.len() * FACE_STEPS)?;
        let mut clay = Clay { color_at: self.reader(), changes: Vec::new() };
        let mut tried = CellMap::default();
        let bumps = Noise::new(if let Sculpt::Roughen { seed } = sculpt { seed } else { 0 }, BUMP_SIZE);
        for &(cell, color) in voxels {
            let open = clay.empty_neighbours(cell);
            let changes_before = clay.changes.len();
            match sculpt {
                Sculpt::Flatten { cell: plane, face } => clay.flatten(cell, color, plane, face),
                _ if open.is_empty() => continue,
                Sculpt::Smooth => clay.smooth(cell, color, &open, &mut tried),
                Sculpt::Inflate => clay.changes.extend(open.iter().map(|&neighbour| (neighbour, color))),
                Sculpt::Deflate => clay.changes.push((cell, 0)),
                Sculpt::Roughen { .. } => clay.roughen(cell, color, &open, bumps.at(cell)),
            }
            self.budget.charge(CUBE_STEPS + clay.changes.len() - changes_before)?;
            self.budget.check_memory(size_of_val(&clay.changes[..]))?;
        }
        clay.changes.retain(|(cell, _)| cell[2] <= self.top());
        Ok(clay.changes)
    }

    /// Each frame has another shape, so these changes are right only for the present one.
    fn write_shape(&mut self, changes: &[(Cell, u8)]) -> Result<(), Refusal> {
        self.with_all_frames(false, |editor| editor.write(changes, |_, color| color))?;
        let mut selection = self.document.selection.reader();
        let mut touches_selection =
            |cell: Cell| Face::ALL.iter().any(|&face| selection.get(beside(cell, face)) != 0);
        let marks: Vec<_> = changes
            .iter()
            .map(|&(cell, color)| (cell, u8::from(color != 0 && touches_selection(cell))))
            .collect();
        self.document.selection.extend(marks);
        Ok(())
    }
}
