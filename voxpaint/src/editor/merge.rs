//! Merging one part into another.

use super::refusal::Refusal;
use super::state::Editor;
use crate::document::NodePath;

impl Editor {
    /// Pours the present part into the nearest part above it in its group, frame by frame.
    pub fn merge_part(&mut self) -> Result<(), Refusal> {
        self.budget.charge_timeline(&self.document.scene, 3)?;
        let source = self.part.clone();
        let target = self.merge_target()?;
        let is_still = |path: &[usize]| {
            self.document.node(path).is_some_and(|node| node.keys.len() <= 1 && node.shape_keys().len() <= 1)
        };
        let is_still = is_still(&source) && is_still(&target) || self.document.scene.frame_count() == 1;
        let merged = self.merge_frames(is_still, |editor| editor.pour(&source, &target));
        self.part = source;
        merged?;
        let merged = vec![std::mem::replace(&mut self.part, target)];
        self.note_lost_keys(&merged);
        self.delete_others(merged)
    }

    /// Calls `merge` at each frame, or once for all of them if the parts are still. No slice holds it back,
    /// and voxels that do not fit are a refusal.
    pub(super) fn merge_frames(
        &mut self,
        is_still: bool,
        merge: impl Fn(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let frame_count = if is_still { 1 } else { self.document.scene.frame_count() };
        let frame = self.frame;
        let slice = self.slice.take();
        self.notice = None;
        let merged = self.with_all_frames(is_still, |editor| {
            (0..frame_count).try_for_each(|frame| {
                editor.frame = frame;
                merge(editor)
            })
        });
        self.frame = frame;
        self.slice = slice;
        if self.notice.take().is_some() {
            return Err(Refusal::MergeTooLarge);
        }
        merged
    }

    pub(super) fn note_lost_keys(&mut self, merged: &[NodePath]) {
        if merged.iter().any(|path| self.has_keys(path)) {
            self.notice =
                Some("What was merged has lost its keys, and moves with the part that it is in now.");
        }
    }

    fn merge_target(&self) -> Result<NodePath, Refusal> {
        if self.cel().is_none() {
            return Err(Refusal::NothingToMerge);
        }
        let (&index, parent) = self.part.split_last().ok_or(Refusal::NothingToMerge)?;
        let mut above = (0..index).rev().map(|sibling| [parent, &[sibling]].concat());
        above.find(|path| self.document.cel_at(path, self.frame).is_some()).ok_or(Refusal::NothingToMergeInto)
    }

    fn pour(&mut self, source: &[usize], target: &[usize]) -> Result<(), Refusal> {
        self.part = source.to_vec();
        self.budget.charge(20 * source.len())?;
        self.charge_voxels(2)?;
        let voxels: Vec<_> = self.voxels().collect();
        self.part = target.to_vec();
        self.write(&voxels, |_, color| color)
    }
}
