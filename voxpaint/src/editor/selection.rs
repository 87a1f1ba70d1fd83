//! The selection, and what can be done with it. With nothing selected, that is the whole part.

use std::array::from_fn;

use voxcade_voxel::{Bounds, Cell, CellMap, Face, MAX_SIDE, Placement, Rotation};

use super::budget::volume;
use super::canvas::resized;
use super::refusal::Refusal;
use super::resample::beside;
use super::state::Editor;

/// The value of a selected cell.
const SELECTED: u8 = 1;

/// The steps to look a voxel up and list it, to look at its six neighbours, and to sample a cell to scale.
const LIST_STEPS: usize = 3;
const NEIGHBOURS_STEPS: usize = 10;
const SAMPLE_STEPS: usize = 4;

pub(super) struct SelectedVoxels {
    pub voxels: Vec<(Cell, u8)>,
    pub bounds: Bounds,
}

impl Editor {
    /// Adds the part's voxels among `cells` to the selection, or takes them out of it.
    pub fn select(&mut self, cells: impl IntoIterator<Item = Cell>, is_selected: bool) {
        let color_at = self.reader();
        let mark = if is_selected { SELECTED } else { 0 };
        let filled = cells.into_iter().filter(|&cell| color_at(cell) != 0);
        self.document.selection.extend(filled.map(|cell| (cell, mark)));
    }

    pub fn invert_selection(&mut self) {
        let unselected = self.cells_where(|cell, _| self.document.selection.get(cell) == 0);
        self.document.selection = unselected.into_iter().map(|cell| (cell, SELECTED)).collect();
    }

    /// Adds the voxels that touch a selected one by a face.
    pub fn grow_selection(&mut self) -> Result<(), Refusal> {
        let old = self.selection_to_change()?;
        self.select(old.iter().flat_map(|(cell, _)| Face::ALL.map(|face| beside(cell, face))), true);
        Ok(())
    }

    /// Takes out the voxels that touch an unselected one by a face.
    pub fn shrink_selection(&mut self) -> Result<(), Refusal> {
        let old = self.selection_to_change()?;
        let color_at = self.reader();
        let is_unselected = |cell: Cell| old.get(cell) == 0 && color_at(cell) != 0;
        let is_at_rim = |&cell: &Cell| Face::ALL.iter().any(|&face| is_unselected(beside(cell, face)));
        self.select(old.iter().map(|(cell, _)| cell).filter(is_at_rim), false);
        Ok(())
    }

    fn selection_to_change(&self) -> Result<CellMap, Refusal> {
        if self.document.selection.is_empty() {
            return Err(Refusal::NothingSelected);
        }
        self.budget.charge_scan(&self.document.selection, 2 * NEIGHBOURS_STEPS)?;
        Ok(self.document.selection.clone())
    }

    pub(super) fn selected(&self) -> Result<SelectedVoxels, Refusal> {
        let selection = &self.document.selection;
        let voxels: Vec<_> = if selection.is_empty() {
            self.charge_voxels(LIST_STEPS)?;
            self.voxels().collect()
        } else {
            self.budget.charge_scan(selection, 2 * LIST_STEPS)?;
            let color_at = self.reader();
            selection
                .iter()
                .map(|(cell, _)| (cell, color_at(cell)))
                .filter(|&(_, color)| color != 0)
                .collect()
        };
        let bounds = Bounds::around(voxels.iter().map(|&(cell, _)| cell)).ok_or(Refusal::NoVoxels)?;
        Ok(SelectedVoxels { voxels, bounds })
    }

    /// Takes the selected voxels out and puts `new` ones in, which are then what is selected.
    pub(super) fn exchange(&mut self, old: &[(Cell, u8)], new: &[(Cell, u8)]) -> Result<(), Refusal> {
        self.notice = None;
        // Each frame has other voxels here, so moving this frame's into all of them would ruin the rest.
        let written = self.with_all_frames(false, |editor| {
            editor.write(old, |_, _| 0)?;
            editor.write(new, |_, color| color)
        });
        if self.notice.take().is_some() {
            return Err(Refusal::PartTooLarge);
        }
        if !self.document.selection.is_empty() {
            self.document.selection = new.iter().map(|&(cell, _)| (cell, SELECTED)).collect();
        }
        written
    }

    pub fn move_selection(&mut self, by: Cell) -> Result<(), Refusal> {
        let old = self.selected()?;
        self.place_voxels(&old.voxels, Placement::at(by))
    }

    /// Turns or flips the selection about its own middle.
    pub fn turn_selection(&mut self, rotation: Rotation) -> Result<(), Refusal> {
        let SelectedVoxels { voxels, bounds } = self.selected()?;
        let turned = Placement::from(rotation).bounds(bounds);
        // Halves round towards zero, so four quarter turns come back to the start.
        let translation = from_fn(|axis| {
            bounds.min[axis] - turned.min[axis] + (bounds.size()[axis] - turned.size()[axis]) / 2
        });
        self.place_voxels(&voxels, Placement { rotation, translation })
    }

    fn place_voxels(&mut self, old: &[(Cell, u8)], placement: Placement) -> Result<(), Refusal> {
        let new: Vec<_> = old.iter().map(|&(cell, color)| (placement.cell(cell), color)).collect();
        self.exchange(old, &new)
    }

    /// Scales the selection about the middle of its floor.
    pub fn scale_selection(&mut self, factors: [f32; 3]) -> Result<(), Refusal> {
        let SelectedVoxels { voxels: old, bounds: from } = self.selected()?;
        let size: Cell = from_fn(|axis| ((from.size()[axis] as f32 * factors[axis]).round() as i32).max(1));
        if size.iter().any(|&side| side as usize > MAX_SIDE) || factors.iter().any(|&factor| factor <= 0.0) {
            return Err(Refusal::Scale);
        }
        let to = resized(from, size);
        self.budget.charge(volume(from.union(to)) * SAMPLE_STEPS)?;
        let new = stretched(&old.iter().copied().collect(), from, to);
        self.exchange(&old, &new)
    }

    /// Removes the selected voxels that cannot be seen from any side.
    pub fn hollow(&mut self) -> Result<(), Refusal> {
        let old = self.selected()?.voxels;
        self.budget.charge(old.len() * NEIGHBOURS_STEPS)?;
        let color_at = self.reader();
        let palette = self.palette();
        let hides = |color: u8| color != 0 && !palette[color].is_glass();
        let is_buried = |cell: Cell| Face::ALL.iter().all(|&face| hides(color_at(beside(cell, face))));
        let shell: Vec<_> = old.iter().copied().filter(|&(cell, _)| !is_buried(cell)).collect();
        self.exchange(&old, &shell)
    }

    /// Gives the selection the present colour.
    pub fn paint_selection(&mut self) -> Result<(), Refusal> {
        let color = self.color;
        self.write(&self.selected()?.voxels, |old, _| if old == 0 { 0 } else { color })
    }

    pub fn delete_selection(&mut self) -> Result<(), Refusal> {
        self.write(&self.selected()?.voxels, |_, _| 0)?;
        self.deselect();
        Ok(())
    }
}

/// The voxels of the box `from`, stretched to fill the box `to`. A shrunken cell takes the first voxel that
/// it covers, so thin walls do not vanish.
fn stretched(colors: &CellMap, from: Bounds, to: Bounds) -> Vec<(Cell, u8)> {
    let from_size = from.size();
    let to_size = to.size();
    let source_of = |coordinate: i32, axis: usize| {
        from.min[axis] + (coordinate - to.min[axis]) * from_size[axis] / to_size[axis]
    };
    let mut reader = colors.reader();
    let mut voxels = Vec::new();
    for cell in to.cells() {
        let min: Cell = from_fn(|axis| source_of(cell[axis], axis));
        let max = from_fn(|axis| (source_of(cell[axis] + 1, axis) - 1).max(min[axis]));
        let mut covered = Bounds { min, max }.cells().map(|source| reader.get(source));
        if let Some(color) = covered.find(|&color| color != 0) {
            voxels.push((cell, color));
        }
    }
    voxels
}
