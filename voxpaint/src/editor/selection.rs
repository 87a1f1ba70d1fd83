//! The selection, and what can be done with it. With nothing selected, that is the whole part.

use std::array::from_fn;

use voxcade_voxel::{Bounds, Cell, CellMap, Face, MAX_SIDE, Placement, Rotation};

use super::budget::volume;
use super::canvas::resized;
use super::refusal::Refusal;
use super::state::Editor;

/// The value of a selected cell.
const SELECTED: u8 = 1;

/// The steps to look a voxel up and list it, to look at its six neighbours, and to sample a cell to scale.
const LIST_STEPS: usize = 3;
const NEIGHBOURS_STEPS: usize = 10;
const SAMPLE_STEPS: usize = 4;

struct SelectedVoxels {
    voxels: Vec<(Cell, u8)>,
    bounds: Bounds,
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

    fn selected(&self) -> Result<SelectedVoxels, Refusal> {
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
    fn exchange(&mut self, old: &[(Cell, u8)], new: &[(Cell, u8)]) -> Result<(), Refusal> {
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
        let new = resampled(&old.iter().copied().collect(), from, to);
        self.exchange(&old, &new)
    }

    /// Removes the selected voxels that cannot be seen from any side.
    pub fn hollow(&mut self) -> Result<(), Refusal> {
        let old = self.selected()?.voxels;
        self.budget.charge(old.len() * NEIGHBOURS_STEPS)?;
        let color_at = self.reader();
        let palette = self.palette();
        let hides = |color: u8| color != 0 && !palette[color].is_glass();
        let is_buried = |cell: Cell| {
            Face::ALL.iter().all(|face| hides(color_at(Placement::at(face.normal()).cell(cell))))
        };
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

    pub fn copy(&mut self) -> Result<(), Refusal> {
        self.clipboard = self.selected()?.voxels.into_iter().collect();
        Ok(())
    }

    pub fn cut(&mut self) -> Result<(), Refusal> {
        self.copy()?;
        self.delete_selection()
    }

    /// Pastes, `by` away from where it was copied, and selects what it pasted.
    pub fn paste(&mut self, by: Cell) -> Result<(), Refusal> {
        if self.clipboard.is_empty() {
            return Err(Refusal::NothingToPaste);
        }
        self.budget.charge_scan(&self.clipboard, 2 * LIST_STEPS)?;
        let shift = Placement::at(by);
        let voxels: Vec<_> = self.clipboard.iter().map(|(cell, color)| (shift.cell(cell), color)).collect();
        self.write(&voxels, |_, color| color)?;
        self.deselect();
        self.select(voxels.into_iter().map(|(cell, _)| cell), true);
        Ok(())
    }

    /// Pastes where it was copied from. If the original is still there, the copy goes beside it, so
    /// that dragging it away does not take the original along.
    pub fn paste_beside(&mut self) -> Result<(), Refusal> {
        let color_at = self.reader();
        let width = self.clipboard.bounds().map_or(0, |bounds| bounds.size()[0]);
        let is_free =
            |&shift: &i32| self.clipboard.iter().all(|([x, y, z], _)| color_at([x + shift, y, z]) == 0);
        let mut shifts = std::iter::once(0).chain(width + 1..=MAX_SIDE as i32);
        let shift = shifts.find(is_free).unwrap_or(0);
        self.paste([shift, 0, 0])
    }
}

/// The voxels of the box `from`, stretched to fill the box `to`. A shrunken cell takes the first voxel that
/// it covers, so thin walls do not vanish.
fn resampled(colors: &CellMap, from: Bounds, to: Bounds) -> Vec<(Cell, u8)> {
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
