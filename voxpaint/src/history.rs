//! Unlimited undo. A step holds only the blocks of voxels that it changed.

use std::sync::Arc;

use voxcade_voxel::{Cell, CellPatch, Scene};

use crate::{Document, NodePath};

/// Which part and frame were being edited.
pub type Focus = (NodePath, u32);

/// Swapping a step with a document undoes it, and swapping again redoes it.
struct Step {
    label: String,
    scene: Option<Arc<Scene>>,
    cels: Vec<(usize, CellPatch, Cell, [u32; 3])>,
    selection: CellPatch,
    /// Before and after.
    focus: [Focus; 2],
    /// Names what would be saved after this step.
    version: u64,
}

/// The steps that led to a document, and those that were undone.
#[derive(Default)]
pub struct History {
    steps: Vec<Step>,
    done: usize,
    versions: u64,
}

impl History {
    /// Adds the step from `before` to `after`, and says whether there was one.
    pub(crate) fn record(
        &mut self,
        label: &str,
        before: &Document,
        after: &Document,
        focus: [Focus; 2],
    ) -> bool {
        let scene = (!Arc::ptr_eq(&before.scene, &after.scene) && before.scene != after.scene)
            .then(|| before.scene.clone());
        let pairs =
            before.cels.iter().zip(&after.cels).enumerate().filter(|(_, (old, new))| !Arc::ptr_eq(old, new));
        let cel = |(index, (old, new)): (usize, (&Arc<crate::Cel>, &Arc<crate::Cel>))| {
            let patch = new.cells.patch_to(&old.cells);
            (!patch.is_empty() || (old.corner, old.size) != (new.corner, new.size))
                .then_some((index, patch, old.corner, old.size))
        };
        let (cels, selection): (Vec<_>, _) =
            (pairs.filter_map(cel).collect(), after.selection.patch_to(&before.selection));
        let changes_file = scene.is_some() || !cels.is_empty();
        if !changes_file && selection.is_empty() {
            return false;
        }
        self.versions += 1;
        let version = if changes_file { self.versions } else { self.version() };
        self.steps.truncate(self.done);
        self.steps.push(Step { label: label.to_owned(), scene, cels, selection, focus, version });
        self.done += 1;
        true
    }

    /// Undoes or redoes until `done` steps are done, and returns where the last of them happened.
    pub(crate) fn go_to(&mut self, done: usize, document: &mut Document) -> Option<Focus> {
        let mut focus = None;
        while self.done != done.min(self.steps.len()) {
            let is_redo = done > self.done;
            self.done = if is_redo { self.done + 1 } else { self.done - 1 };
            let step = &mut self.steps[self.done - usize::from(is_redo)];
            step.scene.iter_mut().for_each(|scene| std::mem::swap(scene, &mut document.scene));
            for (index, patch, corner, size) in &mut step.cels {
                let cel = Arc::make_mut(&mut document.cels[*index]);
                cel.cells.swap(patch);
                std::mem::swap(corner, &mut cel.corner);
                std::mem::swap(size, &mut cel.size);
            }
            document.selection.swap(&mut step.selection);
            focus = Some(step.focus[usize::from(is_redo)].clone());
        }
        focus
    }

    /// What each step did, oldest first.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.label.as_str())
    }

    /// How many steps are done.
    pub fn done(&self) -> usize {
        self.done
    }

    /// A number that is the same whenever the file would be.
    pub fn version(&self) -> u64 {
        self.done.checked_sub(1).map_or(0, |last| self.steps[last].version)
    }

    /// The most memory that the steps' voxels take.
    pub fn voxel_bytes(&self) -> usize {
        self.steps
            .iter()
            .map(|step| step.selection.bytes() + step.cels.iter().map(|cel| cel.1.bytes()).sum::<usize>())
            .sum()
    }
}
