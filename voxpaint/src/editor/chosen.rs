//! Several nodes at once: choosing them, and what shows while they are soloed.

use voxcade_voxel::{Bounds, Node};

use super::refusal::Refusal;
use super::state::Editor;
use crate::document::{NodePath, VisiblePart};

impl Editor {
    /// Adds a node to the chosen ones, or takes it out. The first that was chosen stays the present one.
    pub fn toggle_chosen(&mut self, path: NodePath) {
        if let Some(place) = self.others.iter().position(|other| *other == path) {
            self.others.remove(place);
        } else if path != self.part {
            self.others.push(path);
            self.deselect();
        } else if !self.others.is_empty() {
            self.part = self.others.remove(0);
        }
    }

    pub fn is_chosen(&self, path: &[usize]) -> bool {
        self.part == path || self.others.iter().any(|other| other == path)
    }

    /// The chosen nodes in the outliner's order, without those inside another. A part that carries others
    /// stands for its joint, and so takes them along.
    pub fn chosen(&self) -> Vec<NodePath> {
        let mut chosen = self.chosen_bones();
        chosen.dedup_by(|later, earlier| later.starts_with(earlier));
        chosen
    }

    pub(super) fn choose_all(&mut self, paths: Vec<NodePath>) {
        let paths: Vec<_> = paths.iter().map(|path| self.document.face_of(path)).collect();
        let mut paths = paths.into_iter();
        self.choose(paths.next().unwrap_or_default());
        self.others = paths.collect();
    }

    /// The box around the visible voxels of the chosen nodes.
    pub fn chosen_bounds(&self) -> Option<Bounds> {
        self.document.bounds_of(&self.chosen(), self.frame)
    }

    /// The parts and attachment points at or beneath the chosen nodes.
    pub(super) fn chosen_shapes(&self) -> Vec<NodePath> {
        let chosen = self.chosen();
        let mut paths = self.document.paths();
        paths.retain(|path| chosen.iter().any(|top| path.starts_with(top)));
        paths.retain(|path| self.document.node(path).is_some_and(|node| !node.shape_keys().is_empty()));
        paths
    }

    /// Refuses if any chosen node is locked, so that an operation on several does not stop halfway.
    pub(super) fn check_all_unlocked(&self) -> Result<(), Refusal> {
        if self.chosen().iter().any(|path| self.document.lineage(path).any(Node::locked)) {
            return Err(Refusal::Locked);
        }
        Ok(())
    }

    /// Runs an operation as if another node were the present one.
    pub(crate) fn in_part<T>(&mut self, path: NodePath, operation: impl FnOnce(&mut Self) -> T) -> T {
        let present = std::mem::replace(&mut self.part, path);
        let result = operation(self);
        self.part = present;
        result
    }

    pub(super) fn in_each_chosen(
        &mut self,
        operation: impl Fn(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.check_all_unlocked()?;
        self.chosen().into_iter().try_for_each(|path| self.in_part(path, &operation))
    }

    pub fn is_soloed(&self, path: &[usize]) -> bool {
        self.solo.is_empty() || self.solo.iter().any(|top| path.starts_with(top))
    }

    /// The visible parts, or during a solo those in it.
    pub fn shown_parts(&self, frame: u32) -> Vec<VisiblePart> {
        self.soloed(self.document.visible_parts(frame))
    }

    pub fn soloed(&self, mut parts: Vec<VisiblePart>) -> Vec<VisiblePart> {
        parts.retain(|part| self.is_soloed(&part.path));
        parts
    }
}
