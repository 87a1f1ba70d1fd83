//! Resizing a part's canvas.

use std::array::from_fn;

use voxcade_voxel::{Bounds, Cell, MAX_SIDE, Node};

use super::refusal::Refusal;
use super::state::Editor;
use crate::document::Document;

/// A box of another size, about the same middle and on the same floor.
pub fn resized(bounds: Bounds, size: [i32; 3]) -> Bounds {
    let mut min: Cell = from_fn(|axis| bounds.min[axis] + (bounds.size()[axis] - size[axis]) / 2);
    min[2] = bounds.min[2];
    Bounds { min, max: from_fn(|axis| min[axis] + size[axis] - 1) }
}

impl Editor {
    /// Gives the part a canvas of `size` along the scene's axes. Voxels outside it go.
    pub fn resize_canvas(&mut self, size: [i32; 3]) -> Result<(), Refusal> {
        if size.iter().any(|side| !(1..=MAX_SIDE as i32).contains(side)) {
            return Err(Refusal::CanvasSize);
        }
        let old = self.canvas().unwrap_or(Document::NEW_CANVAS);
        self.set_canvas(resized(old, size))
    }

    /// Shrinks the canvas to the selection, or with none, to the voxels of all the part's frames.
    pub fn crop(&mut self) -> Result<(), Refusal> {
        self.budget.charge_scan(&self.document.selection, 1)?;
        if let Some(selected) = self.document.selection.bounds() {
            return self.set_canvas(selected);
        }
        let keys = self.document.node(&self.part).map(Node::shape_keys).unwrap_or_default();
        let filled = self.filled_bounds(keys.iter().map(|key| key.model))?.ok_or(Refusal::NothingToCrop)?;
        self.set_canvas(self.placement().bounds(filled))
    }

    fn set_canvas(&mut self, canvas: Bounds) -> Result<(), Refusal> {
        self.last_write = None;
        let cels = self.with_all_frames(true, Self::cels_to_edit)?;
        let local = self.placement().inverse().bounds(canvas);
        for index in cels {
            let cel = self.document.cel_mut(index);
            self.budget.charge_scan(&cel.cells, 1)?;
            let outside = cel.cells.iter().filter(|&(cell, _)| !local.contains(cell));
            let emptied: Vec<_> = outside.map(|(cell, _)| (cell, 0)).collect();
            let old_bytes = cel.cells.bytes();
            cel.cells.extend(emptied);
            cel.set_canvas(local);
            self.budget.release(old_bytes - cel.cells.bytes());
        }
        self.budget.charge_scan(&self.document.selection, 1)?;
        self.document.selection = self.document.selection.within(canvas).collect();
        Ok(())
    }
}
