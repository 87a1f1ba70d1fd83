//! Moving and turning nodes, and placing their pivots.

use std::array::from_fn;

use voxcade_voxel::{Cell, Key, Placement, Rotation, vox};

use super::refusal::Refusal;
use super::state::Editor;
use crate::document::{key_for_frame, place_always};

impl Editor {
    /// Puts the present node's pivot, or the attachment point, at a point of the scene. A part and its
    /// joint have the same one.
    pub fn set_pivot(&mut self, point: [f32; 3]) -> Result<(), Refusal> {
        self.check_unlocked()?;
        let joint = self.bone();
        self.budget.charge(self.document.node(&joint).map_or(0, |node| node.children().len()))?;
        for path in [self.document.face_of(&joint), joint] {
            let local = self.document.placement(&path, self.frame).inverse().point(point);
            if let Some(node) = self.document.node_mut(&path) {
                node.set_pivot(Some(local));
            }
        }
        Ok(())
    }

    pub fn move_part(&mut self, by: Cell) -> Result<(), Refusal> {
        self.place_chosen(Placement::at(by))
    }

    /// Turns or mirrors the chosen nodes about the present one's pivot, as nearly as the grid allows.
    pub fn turn_part(&mut self, rotation: Rotation) -> Result<(), Refusal> {
        let pivot = self.document.pivot(&self.part, self.frame);
        let turned = rotation.apply(pivot);
        let translation = from_fn(|axis| (pivot[axis] - turned[axis]).round() as i32);
        self.place_chosen(Placement { rotation, translation })
    }

    fn place_chosen(&mut self, change: Placement) -> Result<(), Refusal> {
        self.in_each_chosen(|editor| editor.place_node(change))
    }

    /// `change` is in the scene's space.
    pub(super) fn place_node(&mut self, change: Placement) -> Result<(), Refusal> {
        self.check_unlocked()?;
        self.budget.charge_timeline(&self.document.scene, 1)?;
        let parent = match self.part.split_last() {
            Some((_, parent)) => self.document.placement(parent, self.frame),
            None => Placement::default(),
        };
        let local = parent.inverse() * change * parent;
        let frame_count = self.document.scene.frame_count();
        let node = self.document.node_mut(&self.part).ok_or(Refusal::WholeScene)?;
        self.budget.charge(2 * node.keys.len())?;
        if self.all_frames {
            place_always(&mut node.keys, |own| local * own);
        } else {
            let key = key_for_frame(&mut node.keys, self.frame, frame_count);
            key.placement = local * key.placement;
        }
        check_keys(&node.keys)?;
        self.check_own_reach()?;
        // All frames share the keys, so a turn at one frame of several leaves them.
        if self.all_frames || frame_count == 1 {
            self.turn_tracks(change.rotation)?;
        }
        if !self.others.is_empty() {
            self.deselect();
        }
        let selection = &mut self.document.selection;
        self.budget.charge_scan(selection, 2)?;
        // Moved off the grid of blocks, the cells of one block can spread over eight.
        self.budget.check_memory(8 * selection.bytes())?;
        *selection = selection.iter().map(|(cell, mark)| (change.cell(cell), mark)).collect();
        Ok(())
    }

    pub(super) fn check_own_reach(&self) -> Result<(), Refusal> {
        match self.cel() {
            Some((cel, _)) => self.check_reach(cel.canvas()),
            None => Ok(()),
        }
    }
}

/// Refuses a node that is too far from its parent at any frame.
pub fn check_keys(keys: &[Key]) -> Result<(), Refusal> {
    let mut coordinates = keys.iter().flat_map(|key| key.placement.translation);
    if coordinates.any(|coordinate| coordinate.abs() > vox::MAX_TRANSLATION / 2) {
        return Err(Refusal::TooFar);
    }
    Ok(())
}
