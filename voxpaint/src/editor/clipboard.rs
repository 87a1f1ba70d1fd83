//! Copying and pasting voxels, within a document and between documents.

use std::array::from_fn;
use std::sync::Arc;

use voxcade_voxel::{Cell, CellMap, MAX_SIDE, Placement};

use super::refusal::Refusal;
use super::state::Editor;
use crate::document::{Cel, Document, fits_a_part};

/// The steps to list a pasted voxel and to select it.
const PASTE_STEPS: usize = 6;

impl Editor {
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
        self.budget.charge_scan(&self.clipboard, PASTE_STEPS)?;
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

    /// The clipboard as a model of its own, with its colours and materials.
    pub fn copied_model(&self) -> Option<Document> {
        let mut cel = Cel::empty(self.clipboard.bounds()?);
        cel.cells = self.clipboard.clone();
        let mut model = Document { cels: vec![Arc::new(cel)], ..Document::default() };
        model.scene_mut().colors = self.document.scene.colors;
        model.scene_mut().materials = self.document.scene.materials.clone();
        Some(model)
    }

    /// Puts what another model shows on the clipboard, and its colours into the palette. If it lay far from
    /// the canvas, it now stands on that.
    pub fn copy_model(&mut self, model: &Document) -> Result<(), Refusal> {
        let bounds = model.bounds(&[], 0).ok_or(Refusal::ModelIsEmpty)?;
        if !fits_a_part(bounds) {
            return Err(Refusal::PartTooLarge);
        }
        let canvas = self.canvas().unwrap_or(Document::NEW_CANVAS);
        let margin =
            |axis: usize| if axis == 2 { 0 } else { (canvas.size()[axis] - bounds.size()[axis]) / 2 };
        let shift = match canvas.intersection(bounds) {
            Some(_) => [0; 3],
            None => from_fn(|axis| canvas.min[axis] + margin(axis) - bounds.min[axis]),
        };
        self.clipboard = CellMap::default();
        let colors = self.adopt_colors(model)?;
        for part in model.visible_parts(0) {
            let placement = Placement::at(shift) * part.placement;
            let voxels = model.cels[part.cel].cells.iter();
            self.clipboard
                .extend(voxels.map(|(cell, color)| (placement.cell(cell), colors[usize::from(color)])));
        }
        Ok(())
    }
}
