//! Unlimited undo. A step holds only the blocks of voxels that it changed.

use std::collections::BTreeMap;
use std::mem::swap;
use std::sync::Arc;

use voxcade_voxel::{Cell, CellPatch, Channel, Scene};

use crate::document::{Document, NodePath};

/// A moment of a rig's clip.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playhead {
    pub clip: String,
    /// In seconds.
    pub time: f32,
    /// What has been posed here and has no key yet.
    pub unkeyed: BTreeMap<NodePath, BTreeMap<Channel, [f32; 3]>>,
}

/// Which part and frame were being edited.
#[derive(Clone)]
pub struct Focus {
    pub part: NodePath,
    pub others: Vec<NodePath>,
    pub frame: u32,
    pub playhead: Option<Playhead>,
}

/// A document, and where in it the artist was.
pub struct Snapshot {
    pub document: Document,
    pub focus: Focus,
}

/// What a cel has on the other side of a step.
struct CelPatch {
    cel: usize,
    cells: CellPatch,
    corner: Cell,
    size: [u32; 3],
}

struct Step {
    label: String,
    scene: Option<Arc<Scene>>,
    cels: Vec<CelPatch>,
    selection: CellPatch,
    focus_before: Focus,
    focus_after: Focus,
    /// Names what would be saved after this step.
    version: u64,
}

impl Step {
    /// Undoes the step, and when called again redoes it.
    fn swap_with(&mut self, document: &mut Document) {
        if let Some(scene) = &mut self.scene {
            swap(scene, &mut document.scene);
        }
        for patch in &mut self.cels {
            let cel = document.cel_mut(patch.cel);
            cel.cells.swap(&mut patch.cells);
            swap(&mut patch.corner, &mut cel.corner);
            swap(&mut patch.size, &mut cel.size);
        }
        document.selection.swap(&mut self.selection);
    }

    fn voxel_bytes(&self) -> usize {
        self.selection.bytes() + self.cels.iter().map(|patch| patch.cells.bytes()).sum::<usize>()
    }
}

/// What turns the cels of `after` back into those of `before`.
fn cel_patches(before: &Document, after: &Document) -> Vec<CelPatch> {
    let mut patches = Vec::new();
    for (cel, (old, new)) in before.cels.iter().zip(&after.cels).enumerate() {
        if Arc::ptr_eq(old, new) {
            continue;
        }
        let cells = new.cells.patch_to(&old.cells);
        if !cells.is_empty() || old.corner != new.corner || old.size != new.size {
            patches.push(CelPatch { cel, cells, corner: old.corner, size: old.size });
        }
    }
    patches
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
    pub(crate) fn record(&mut self, label: &str, before: &Snapshot, after: &Document, focus: &Focus) -> bool {
        let old = &before.document;
        let changes_scene = !Arc::ptr_eq(&old.scene, &after.scene) && old.scene != after.scene;
        let cels = cel_patches(old, after);
        let selection = after.selection.patch_to(&old.selection);
        let changes_file = changes_scene || !cels.is_empty();
        if !changes_file && selection.is_empty() {
            return false;
        }
        self.versions += 1;
        let version = if changes_file { self.versions } else { self.version() };
        self.steps.truncate(self.done);
        self.steps.push(Step {
            label: label.to_owned(),
            scene: changes_scene.then(|| old.scene.clone()),
            cels,
            selection,
            focus_before: before.focus.clone(),
            focus_after: focus.clone(),
            version,
        });
        self.done += 1;
        true
    }

    /// Undoes or redoes until `done` steps are done, and turns to where the last of them happened.
    pub(crate) fn go_to(&mut self, done: usize, snapshot: &mut Snapshot) {
        while self.done > done {
            self.done -= 1;
            let step = &mut self.steps[self.done];
            step.swap_with(&mut snapshot.document);
            snapshot.focus = step.focus_before.clone();
        }
        while self.done < done.min(self.steps.len()) {
            let step = &mut self.steps[self.done];
            step.swap_with(&mut snapshot.document);
            snapshot.focus = step.focus_after.clone();
            self.done += 1;
        }
    }

    /// Oldest first.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.label.as_str())
    }

    /// How many steps are done.
    pub fn done(&self) -> usize {
        self.done
    }

    /// A number that is the same whenever the file would be.
    pub fn version(&self) -> u64 {
        self.steps[..self.done].last().map_or(0, |step| step.version)
    }

    /// The most memory that the steps' voxels take.
    pub fn voxel_bytes(&self) -> usize {
        self.steps.iter().map(Step::voxel_bytes).sum()
    }
}
