//! Where a stroke goes: into its mirror images, through the mask, and into one part or all that it meets.

use std::array::from_fn;

use voxcade_voxel::{Bounds, Cell, Face, Node};

use super::refusal::Refusal;
use super::resample::beside;
use super::state::{Editor, Mode};

/// The steps to look a cell and its neighbours up in the selection.
const MASK_STEPS: usize = 8;

/// Voxels in the scene's cells, with their mirror images. The images are never stored, as there may be seven.
pub(super) struct Stroke<'a> {
    voxels: &'a [(Cell, u8)],
    mirror: [Option<i32>; 3],
    /// Cells above this are left out.
    top: i32,
}

impl<'a> Stroke<'a> {
    pub fn plain(voxels: &'a [(Cell, u8)]) -> Self {
        Self { voxels, mirror: [None; 3], top: i32::MAX }
    }

    /// For the voxels themselves and for each image, the planes that it is mirrored in.
    fn images(&self) -> impl Iterator<Item = [Option<i32>; 3]> + use<> {
        let mirror = self.mirror;
        let mirrored_axes: usize = (0..3).map(|axis| usize::from(mirror[axis].is_some()) << axis).sum();
        let subsets = (0..=mirrored_axes).filter(move |axes| axes & !mirrored_axes == 0);
        subsets.map(move |axes| from_fn(|axis| if (axes >> axis) & 1 == 1 { mirror[axis] } else { None }))
    }

    pub fn max_len(&self) -> usize {
        self.voxels.len() * self.images().count()
    }

    /// Where a cell comes twice, the later one counts.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, u8)> {
        let images = self.images().flat_map(|planes| {
            self.voxels.iter().map(move |&(cell, color)| (reflected(cell, planes), color))
        });
        images.filter(|(cell, _)| cell[2] <= self.top)
    }
}

fn reflected(mut cell: Cell, planes: [Option<i32>; 3]) -> Cell {
    for (coordinate, plane) in cell.iter_mut().zip(planes) {
        if let Some(twice_plane) = plane {
            *coordinate = twice_plane - 1 - *coordinate;
        }
    }
    cell
}

impl Editor {
    /// Whether the selection keeps drawing off other voxels.
    pub fn has_mask(&self) -> bool {
        self.is_masked && !self.document.selection.is_empty()
    }

    /// Like [`Self::stroke`], in the present colour.
    pub fn draw(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<(), Refusal> {
        self.stroke(cells.into_iter().map(|cell| (cell, 0)))
    }

    /// Does what the mode says to cells and to their symmetric images. A colour of 0 means the present one.
    pub fn stroke(&mut self, cells: impl IntoIterator<Item = (Cell, u8)>) -> Result<(), Refusal> {
        let mut voxels = Vec::new();
        cells.into_iter().try_for_each(|(cell, color)| {
            let color = if color == 0 { self.color } else { color };
            self.budget.push(&mut voxels, (cell, color))
        })?;
        self.budget.charge(voxels.len())?;
        self.add_radial_copies(&mut voxels)?;
        let stroke = Stroke { voxels: &voxels, mirror: self.mirror, top: self.top() };
        if self.has_mask() {
            return self.write_in_mode(&Stroke::plain(&self.masked(&stroke)?));
        }
        if self.mode == Mode::Add {
            return self.write_in_mode(&stroke);
        }
        let bounds = || Bounds::around(stroke.iter().map(|(cell, _)| cell));
        self.in_each_part_near(bounds, |editor| editor.write_in_mode(&stroke))
    }

    fn write_in_mode(&mut self, stroke: &Stroke) -> Result<(), Refusal> {
        match self.mode {
            Mode::Add => self.write_stroke(stroke, |old, new| if old == 0 { new } else { old }),
            Mode::Erase => self.write_stroke(stroke, |_, _| 0),
            Mode::Paint => self.write_stroke(stroke, |old, new| if old == 0 { 0 } else { new }),
        }
    }

    /// No empty cell is ever selected, so adding is let through where it touches a selected voxel.
    fn masked(&self, stroke: &Stroke) -> Result<Vec<(Cell, u8)>, Refusal> {
        self.budget.charge(stroke.max_len() * MASK_STEPS)?;
        let mut selection = self.document.selection.reader();
        let mut kept = Vec::new();
        for (cell, color) in stroke.iter() {
            let is_kept = selection.get(cell) != 0
                || self.mode == Mode::Add
                    && Face::ALL.iter().any(|&face| selection.get(beside(cell, face)) != 0);
            if is_kept {
                self.budget.push(&mut kept, (cell, color))?;
            }
        }
        Ok(kept)
    }

    /// Does something to the present part. If strokes cross parts, it then does it to each other part that
    /// shows, is not locked, and may have voxels in `bounds`. Parts that a pose has moved apart are no
    /// neighbours, but a mirrored stroke still goes on in the part's twin.
    pub(crate) fn in_each_part_near(
        &mut self,
        bounds: impl FnOnce() -> Option<Bounds>,
        operation: impl Fn(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        operation(self)?;
        if !self.crosses_parts || self.has_mask() {
            return Ok(());
        }
        self.budget.charge_nodes(&self.document.scene.root, 30, 0)?;
        let mut others = self.shown_parts(self.frame);
        others.retain(|part| part.path != self.part && !self.document.lineage(&part.path).any(Node::locked));
        let pose = self.pose();
        if !pose.is_rest() {
            let twins = self.mirror.iter().any(Option::is_some).then(|| self.twins());
            let twin =
                twins.filter(|twins| self.mirror[twins.axis].is_some()).map(|twins| twins.of(&self.bone()));
            others.retain(|part| {
                pose.of(&part.path) == pose.of(&self.part)
                    || twin.as_deref() == Some(self.document.joint_of(&part.path))
            });
        }
        if others.is_empty() {
            return Ok(());
        }
        let Some(bounds) = bounds() else { return Ok(()) };
        for part in others {
            let filled = self.document.cels[part.cel].cells.rough_bounds();
            if filled.and_then(|filled| part.placement.bounds(filled).intersection(bounds)).is_some() {
                self.in_part(part.path, &operation)?;
            }
        }
        Ok(())
    }
}
