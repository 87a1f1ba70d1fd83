//! Changing the voxels of the present part. Every such edit ends in [`Editor::write_stroke`].

use std::array::from_fn;
use std::collections::BTreeSet;
use std::sync::Arc;

use voxcade_voxel::{Bounds, Cell, MAX_SIDE, Node, NodeContent};

use super::last_write::LastWrite;
use super::refusal::Refusal;
use super::state::Editor;
use super::stroke::Stroke;
use crate::document::{fits_a_part, key_for_frame};

const TOO_LARGE: &str =
    "A part is at most 256 cells a side, so some voxels were left out. Add another part for them.";

/// The steps of any write to a cel, and of each cell in it.
const WRITE_STEPS: usize = 20;
const CELL_STEPS: usize = 2;

impl Editor {
    /// Sets each cell of the scene to `blend(old colour, given colour)`, growing the part as needed.
    pub(crate) fn write(
        &mut self,
        voxels: &[(Cell, u8)],
        blend: impl Fn(u8, u8) -> u8,
    ) -> Result<(), Refusal> {
        self.write_stroke(&Stroke::plain(voxels), blend)
    }

    pub(super) fn write_stroke(
        &mut self,
        stroke: &Stroke,
        blend: impl Fn(u8, u8) -> u8,
    ) -> Result<(), Refusal> {
        self.check_unlocked()?;
        // An edit that changes nothing must not split a frame off.
        if self.changes_nothing(stroke, &blend) {
            return Ok(());
        }
        if let Some(mut last) = self.last_write.take()
            && last.is_for(&self.document.scene, &self.part, self.frame, self.all_frames)
        {
            if let Some(grown) = self.write_cel(last.cel, last.shared_canvas, stroke, &blend)? {
                last.shared_canvas = grown;
                self.last_write = Some(last);
            }
            return Ok(());
        }
        let cels = self.cels_to_edit()?;
        for &cel in &cels {
            let grown = self.write_cel(cel, self.shared_canvas(cel)?, stroke, &blend)?;
            if cels.len() == 1
                && let Some(shared_canvas) = grown
            {
                self.last_write = Some(LastWrite {
                    scene: Arc::downgrade(&self.document.scene),
                    part: self.part.clone(),
                    frame: self.frame,
                    all_frames: self.all_frames,
                    cel,
                    shared_canvas,
                });
            }
        }
        Ok(())
    }

    fn changes_nothing(&self, stroke: &Stroke, blend: impl Fn(u8, u8) -> u8) -> bool {
        let Some((cel, placement)) = self.cel() else { return false };
        if self.all_frames || !self.document.is_visible(&self.part) {
            return false;
        }
        let to_part = placement.inverse();
        let top = self.top();
        let mut reader = cel.cells.reader();
        let first_change = stroke.iter().position(|(cell, color)| {
            let old = if cell[2] > top { 0 } else { reader.get(to_part.cell(cell)) };
            blend(old, color) != old
        });
        self.budget.record(first_change.unwrap_or(stroke.max_len()));
        first_change.is_none()
    }

    /// Returns what `shared_canvas` has grown to, unless the canvas had to give way instead.
    fn write_cel(
        &mut self,
        index: usize,
        shared_canvas: Bounds,
        stroke: &Stroke,
        blend: impl Fn(u8, u8) -> u8,
    ) -> Result<Option<Bounds>, Refusal> {
        let length = stroke.max_len();
        self.budget.charge(WRITE_STEPS + length * CELL_STEPS)?;
        self.budget.check_memory(length)?;
        let to_part = self.placement().inverse();
        let cells = || stroke.iter().map(|(cell, color)| (to_part.cell(cell), color));

        let old = &self.document.cels[index];
        let old_canvas = old.canvas();
        let old_bytes = old.cells.bytes();
        let mut reader = old.cells.reader();
        let mut colors = Vec::with_capacity(length);
        let mut wanted: Option<Bounds> = None;
        cells().for_each(|(cell, color)| {
            let color = blend(reader.get(cell), color);
            colors.push(color);
            if color != 0 {
                let here = Bounds { min: cell, max: cell };
                wanted = Some(wanted.map_or(here, |wanted| wanted.union(here)));
            }
        });

        let mut canvas = old_canvas;
        let mut grown_shared_canvas = Some(shared_canvas);
        if let Some(wanted) = wanted {
            if fits_a_part(shared_canvas.union(wanted)) {
                canvas = old_canvas.union(wanted);
                grown_shared_canvas = Some(shared_canvas.union(wanted));
            } else {
                canvas = self.tight_canvas(index, wanted)?;
                grown_shared_canvas = None;
            }
            if canvas.union(wanted) != canvas {
                self.notice = Some(TOO_LARGE);
            }
        }
        if canvas != old_canvas {
            self.check_reach(canvas)?;
        }

        let cel = self.document.cel_mut(index);
        let changes = cells().map(|(cell, _)| cell).zip(colors);
        cel.cells.extend(changes.filter(|&(cell, color)| color == 0 || canvas.contains(cell)));
        if canvas != old_canvas {
            cel.set_canvas(canvas);
        }
        // One cel is at most 20 MiB, so it can be paid for afterwards.
        let new_bytes = cel.cells.bytes();
        self.budget.charge_copy(new_bytes.abs_diff(old_bytes))?;
        self.budget.resize(old_bytes, new_bytes)?;
        Ok(grown_shared_canvas)
    }

    /// The cels that an edit goes into. Unless all frames are edited, the present frame gets a cel of
    /// its own first.
    pub(super) fn cels_to_edit(&mut self) -> Result<Vec<usize>, Refusal> {
        self.check_unlocked()?;
        self.budget.charge_timeline(&self.document.scene, 1)?;
        if self.document.scene.root.descendants().all(|node| node.shape_keys().is_empty()) {
            self.add_part("part")?;
        }
        let cel = self.document.cel_at(&self.part, self.frame).ok_or(Refusal::NotAPart)?;
        let node = self.document.node(&self.part).ok_or(Refusal::NotAPart)?;
        if !self.document.is_visible(&self.part) {
            return Err(Refusal::Hidden);
        }
        if self.all_frames {
            let cels: BTreeSet<usize> = node.shape_keys().iter().map(|key| key.model).collect();
            return Ok(cels.into_iter().collect());
        }
        let frame_count = self.document.scene.frame_count();
        self.budget.charge(2 * frame_count as usize)?;
        let is_shared =
            (0..frame_count).any(|frame| frame != self.frame && node.model_at(frame) == Some(cel));
        if !is_shared {
            return Ok(vec![cel]);
        }
        let old_keys = node.shape_keys().to_vec();
        let own = self.copy_cel(cel)?;
        self.budget.charge_nodes(&self.document.scene.root, 1, 1)?;
        // Linked parts stay linked at this frame too.
        self.document.each_node(|node| {
            if let NodeContent::Shape(keys) = &mut node.content
                && *keys == old_keys
            {
                key_for_frame(keys, self.frame, frame_count).model = own;
            }
        });
        Ok(vec![own])
    }

    /// All frames of a part share one box in the file. These are the cels of every part that has `cel`.
    fn cels_saved_with(&self, cel: usize) -> Result<Vec<usize>, Refusal> {
        let root = &self.document.scene.root;
        self.budget.charge_nodes(root, 2, 1)?;
        let owners = root.descendants().filter(|node| node.shape_keys().iter().any(|key| key.model == cel));
        Ok(owners.flat_map(Node::shape_keys).map(|key| key.model).collect())
    }

    fn shared_canvas(&self, cel: usize) -> Result<Bounds, Refusal> {
        let cels = &self.document.cels;
        let canvases = self.cels_saved_with(cel)?.into_iter().map(|other| cels[other].canvas());
        Ok(canvases.fold(cels[cel].canvas(), Bounds::union))
    }

    /// A canvas with no empty margin, for the voxels of all frames and as much of `wanted` as fits.
    fn tight_canvas(&self, cel: usize, wanted: Bounds) -> Result<Bounds, Refusal> {
        let filled = self.filled_bounds(self.cels_saved_with(cel)?)?;
        let filled = filled.unwrap_or(Bounds::between(wanted.min, wanted.min));
        let reach = MAX_SIDE as i32 - 1;
        let min: Cell = from_fn(|axis| wanted.min[axis].max(filled.max[axis] - reach).min(filled.min[axis]));
        let max = from_fn(|axis| wanted.max[axis].min(min[axis] + reach).max(filled.max[axis]));
        Ok(Bounds { min, max })
    }

    /// The box around the voxels of some cels, in their own space.
    pub(super) fn filled_bounds(
        &self,
        cels: impl IntoIterator<Item = usize>,
    ) -> Result<Option<Bounds>, Refusal> {
        let mut boxes = Vec::new();
        for cel in BTreeSet::from_iter(cels) {
            let cells = &self.document.cels[cel].cells;
            self.budget.charge_scan(cells, 1)?;
            boxes.extend(cells.bounds());
        }
        Ok(boxes.into_iter().reduce(Bounds::union))
    }
}
