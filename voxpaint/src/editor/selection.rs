//! The selection, and what can be done with it. With nothing selected, that is the whole part.

use std::array::from_fn;

use voxcade_voxel::{Bounds, Cell, CellMap, Face, MAX_SIDE, Placement, Rotation};

use super::{Editor, Refusal};

impl Editor {
    /// Adds the part's voxels among `cells` to the selection, or takes them out of it.
    pub fn select(&mut self, cells: impl IntoIterator<Item = Cell>, is_selected: bool) {
        let color = self.reader();
        self.document.selection.extend(
            cells.into_iter().filter(|&cell| color(cell) != 0).map(|cell| (cell, u8::from(is_selected))),
        );
    }

    /// The part's voxels that pass a test.
    pub fn cells_where(&self, test: impl Fn(Cell, u8) -> bool) -> Vec<Cell> {
        self.voxels().filter(|&(cell, color)| test(cell, color)).map(|(cell, _)| cell).collect()
    }

    /// Selects nothing.
    pub fn deselect(&mut self) {
        self.document.selection = CellMap::default();
    }

    /// Selects what is not selected.
    pub fn invert_selection(&mut self) {
        self.document.selection = self
            .cells_where(|cell, _| self.document.selection.get(cell) == 0)
            .into_iter()
            .map(|cell| (cell, 1))
            .collect();
    }

    fn selected(&self) -> Result<(Vec<(Cell, u8)>, Bounds), Refusal> {
        let (selection, color) = (&self.document.selection, self.reader());
        let chosen = selection.iter().map(|(cell, _)| (cell, color(cell))).filter(|voxel| voxel.1 != 0);
        let voxels: Vec<_> = if selection.is_empty() { self.voxels().collect() } else { chosen.collect() };
        let bounds = Bounds::around(voxels.iter().map(|voxel| voxel.0))
            .ok_or("There are no voxels here to work on.")?;
        Ok((voxels, bounds))
    }

    /// Takes the selected voxels out and puts `new` ones in, which are then what is selected.
    fn exchange(&mut self, old: &[(Cell, u8)], new: &[(Cell, u8)]) -> Result<(), Refusal> {
        self.notice = None;
        // Each frame has other voxels here, so moving this frame's into all of them would ruin the rest.
        let all_frames = std::mem::replace(&mut self.all_frames, false);
        let written = self.write(old, |_, _| 0).and_then(|()| self.write(new, |_, color| color));
        self.all_frames = all_frames;
        if self.notice.take().is_some() {
            return Err(format!("That would make the part more than {MAX_SIDE} cells a side."));
        }
        if !self.document.selection.is_empty() {
            self.document.selection = new.iter().map(|&(cell, _)| (cell, 1)).collect();
        }
        written
    }

    /// Moves the selection.
    pub fn move_selection(&mut self, by: Cell) -> Result<(), Refusal> {
        self.place_selection(|_| Placement::at(by))
    }

    /// Turns or flips the selection about its own middle.
    pub fn turn_selection(&mut self, rotation: Rotation) -> Result<(), Refusal> {
        self.place_selection(|bounds| {
            let turned = Placement::from(rotation).bounds(bounds);
            // Halves round towards zero, so four quarter turns come back to the start.
            let translation = from_fn(|axis| {
                bounds.min[axis] - turned.min[axis] + (bounds.size()[axis] - turned.size()[axis]) / 2
            });
            Placement { rotation, translation }
        })
    }

    fn place_selection(&mut self, placement: impl FnOnce(Bounds) -> Placement) -> Result<(), Refusal> {
        let (old, bounds) = self.selected()?;
        let placement = placement(bounds);
        self.exchange(
            &old,
            &old.iter().map(|&(cell, color)| (placement.cell(cell), color)).collect::<Vec<_>>(),
        )
    }

    /// Scales the selection about the middle of its floor.
    pub fn scale_selection(&mut self, factors: [f32; 3]) -> Result<(), Refusal> {
        let (old, from) = self.selected()?;
        let size: Cell = from_fn(|axis| ((from.size()[axis] as f32 * factors[axis]).round() as i32).max(1));
        if size.iter().any(|&side| side as usize > MAX_SIDE) || factors.iter().any(|&factor| factor <= 0.0) {
            return Err(format!(
                "A scale must be above 0, and leave the part at most {MAX_SIDE} cells a side."
            ));
        }
        let (colors, min): (CellMap, Cell) = (
            old.iter().copied().collect(),
            from_fn(|axis| from.min[axis] + if axis == 2 { 0 } else { (from.size()[axis] - size[axis]) / 2 }),
        );
        let sample = |cell: Cell| {
            // A shrunken cell takes the first voxel that it covers, so thin walls do not vanish.
            let edge = |step: i32, axis: usize| {
                from.min[axis] + (cell[axis] + step) * from.size()[axis] / size[axis]
            };
            let covered = Bounds {
                min: from_fn(|axis| edge(0, axis)),
                max: from_fn(|axis| (edge(1, axis) - 1).max(edge(0, axis))),
            };
            Some((
                Placement::at(min).cell(cell),
                covered.cells().map(|source| colors.get(source)).find(|&color| color != 0)?,
            ))
        };
        self.exchange(
            &old,
            &Bounds { min: [0; 3], max: size.map(|side| side - 1) }
                .cells()
                .filter_map(sample)
                .collect::<Vec<_>>(),
        )
    }

    /// Removes the selected voxels that cannot be seen from any side.
    pub fn hollow(&mut self) -> Result<(), Refusal> {
        let (old, color, palette) = (self.selected()?.0, self.reader(), self.document.scene.palette());
        let hides = |cell: Cell| color(cell) != 0 && !palette[color(cell)].is_glass();
        let shell = old.iter().filter(|(cell, _)| {
            !Face::ALL.iter().all(|face| hides(Placement::at(face.normal()).cell(*cell)))
        });
        self.exchange(&old, &shell.copied().collect::<Vec<_>>())
    }

    /// Gives the selection the present colour.
    pub fn paint_selection(&mut self) -> Result<(), Refusal> {
        let color = self.color;
        self.write(&self.selected()?.0, |old, _| if old == 0 { 0 } else { color })
    }

    /// Removes the selection.
    pub fn delete_selection(&mut self) -> Result<(), Refusal> {
        self.write(&self.selected()?.0, |_, _| 0).map(|()| self.deselect())
    }

    /// Copies the selection.
    pub fn copy(&mut self) -> Result<(), Refusal> {
        self.selected().map(|(voxels, _)| self.clipboard = voxels.into_iter().collect())
    }

    /// Copies the selection and removes it.
    pub fn cut(&mut self) -> Result<(), Refusal> {
        self.copy().and_then(|()| self.delete_selection())
    }

    /// Pastes, `by` away from where it was copied, and selects what it pasted.
    pub fn paste(&mut self, by: Cell) -> Result<(), Refusal> {
        let voxels: Vec<_> =
            self.clipboard.iter().map(|(cell, color)| (Placement::at(by).cell(cell), color)).collect();
        voxels.first().ok_or("Nothing has been copied yet.")?;
        self.write(&voxels, |_, color| color)?;
        self.deselect();
        self.select(voxels.into_iter().map(|(cell, _)| cell), true);
        Ok(())
    }

    /// Pastes where it was copied from. If the original is still there, the copy goes beside it, so
    /// that dragging it away does not take the original along.
    pub fn paste_beside(&mut self) -> Result<(), Refusal> {
        let (color, width) = (self.reader(), self.clipboard.bounds().map_or(0, |bounds| bounds.size()[0]));
        let is_free =
            |&shift: &i32| self.clipboard.iter().all(|([x, y, z], _)| color([x + shift, y, z]) == 0);
        self.paste([[0].into_iter().chain(width + 1..=MAX_SIDE as i32).find(is_free).unwrap_or(0), 0, 0])
    }
}
