//! What a script's operations may cost. Edits by hand have no limit, but long ones can be cancelled.
//!
//! Only an operation knows how many cells, frames and parts it goes through, so it pays here, before the work
//! wherever that can be long. A step is about 10 ns of an optimised build, as in the sandbox.

use std::cell::Cell;

use voxcade_voxel::{Attributes, Bounds, CellMap, Node, Scene};

use super::progress::Progress;

/// Bytes of a cell map that are counted in a step, and that are searched for voxels in a step.
const COUNTED_BYTES_PER_STEP: usize = 64;
const SCANNED_BYTES_PER_STEP: usize = 16;
const FOUND_VOXELS_PER_STEP: usize = 4;
const COPIED_BYTES_PER_STEP: usize = 32;
/// The steps to read or write one attribute of the root, which is how a clip is kept.
const CLIP_STEPS: usize = 30;

/// The memory of a node, a key and a set of attributes, without their text.
const NODE_BYTES: usize = 256;
const KEY_BYTES: usize = 64;
const ATTRIBUTES_BYTES: usize = 640;
/// Text is copied to be listed, to be saved and for undo.
const TEXT_COPIES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The script is past its limits.")]
pub struct OverBudget;

pub struct Budget {
    max_steps: u64,
    max_bytes: usize,
    steps: Cell<u64>,
    /// What the document has grown by.
    held_bytes: Cell<usize>,
    /// The most memory that has been asked for.
    peak_bytes: Cell<usize>,
    /// Once that is cancelled, every charge fails.
    pub progress: Progress,
}

impl Budget {
    pub fn new(max_steps: u64, max_bytes: usize, progress: Progress) -> Self {
        Self {
            max_steps,
            max_bytes,
            steps: Cell::new(0),
            held_bytes: Cell::new(0),
            peak_bytes: Cell::new(0),
            progress,
        }
    }

    pub fn unlimited(progress: Progress) -> Self {
        Self::new(u64::MAX, usize::MAX, progress)
    }

    pub fn steps(&self) -> u64 {
        self.steps.get()
    }

    pub fn peak_bytes(&self) -> usize {
        self.peak_bytes.get()
    }

    /// Notes work that is short or done already. The next charge fails if it was too much.
    pub fn record(&self, steps: usize) {
        self.steps.set(self.steps.get().saturating_add(steps as u64));
    }

    pub fn charge(&self, steps: usize) -> Result<(), OverBudget> {
        self.record(steps);
        if self.steps.get() > self.max_steps || self.progress.is_cancelled() {
            Err(OverBudget)
        } else {
            Ok(())
        }
    }

    /// Pays for [`CellMap::count`].
    pub fn charge_count(&self, cells: &CellMap) -> Result<(), OverBudget> {
        self.charge(cells.bytes() / COUNTED_BYTES_PER_STEP)
    }

    /// Pays for going through a map, with so many more steps for each voxel.
    pub fn charge_scan(&self, cells: &CellMap, steps_per_voxel: usize) -> Result<(), OverBudget> {
        self.charge(1 + cells.bytes() / SCANNED_BYTES_PER_STEP)?;
        let voxels = cells.count();
        self.charge(voxels / FOUND_VOXELS_PER_STEP + voxels * steps_per_voxel)
    }

    pub fn charge_copy(&self, bytes: usize) -> Result<(), OverBudget> {
        self.charge(bytes / COPIED_BYTES_PER_STEP)
    }

    /// Pays for going through the nodes, with so many steps for each node and for each of its keys.
    pub fn charge_nodes(&self, root: &Node, per_node: usize, per_key: usize) -> Result<(), OverBudget> {
        let steps_of = |node: &Node| per_node + per_key * (node.keys.len() + node.shape_keys().len());
        self.charge(root.descendants().map(steps_of).sum())
    }

    /// Pays for so many calls of [`Scene::frame_count`] or [`Scene::clips`], which read all nodes and clips.
    pub fn charge_timeline(&self, scene: &Scene, times: usize) -> Result<(), OverBudget> {
        self.charge_root(scene, times)?;
        self.charge_nodes(&scene.root, times, 0)
    }

    /// Pays for reading the root's attributes so many times.
    pub fn charge_root(&self, scene: &Scene, times: usize) -> Result<(), OverBudget> {
        let attributes = &scene.root.attributes;
        self.charge(times * CLIP_STEPS * (1 + attributes.len()))?;
        self.charge_copy(times * attributes.values().map(String::len).sum::<usize>())
    }

    /// Checks that there is memory for something besides the document.
    pub fn check_memory(&self, bytes: usize) -> Result<(), OverBudget> {
        let total = self.held_bytes.get().saturating_add(bytes);
        self.peak_bytes.set(self.peak_bytes.get().max(total));
        if total > self.max_bytes { Err(OverBudget) } else { Ok(()) }
    }

    /// Pays for memory that becomes part of the document.
    pub fn hold(&self, bytes: usize) -> Result<(), OverBudget> {
        self.check_memory(bytes)?;
        self.held_bytes.set(self.held_bytes.get().saturating_add(bytes));
        Ok(())
    }

    pub fn release(&self, bytes: usize) {
        self.held_bytes.set(self.held_bytes.get().saturating_sub(bytes));
    }

    /// Pays for something in the document that has grown, or gives back what it has shrunk by.
    pub fn resize(&self, old_bytes: usize, new_bytes: usize) -> Result<(), OverBudget> {
        self.release(old_bytes.saturating_sub(new_bytes));
        self.hold(new_bytes.saturating_sub(old_bytes))
    }

    /// Adds to a list whose length is not known beforehand. Its memory is checked before it grows.
    #[inline]
    pub fn push<T>(&self, list: &mut Vec<T>, item: T) -> Result<(), OverBudget> {
        if list.len() == list.capacity() {
            self.check_memory(2 * list.capacity() * size_of::<T>())?;
        }
        list.push(item);
        Ok(())
    }
}

pub fn volume(bounds: Bounds) -> usize {
    bounds.size().iter().fold(1, |cells: usize, &side| cells.saturating_mul(side as usize))
}

/// The memory that a name in the document stands for.
pub fn text_bytes(text: &str) -> usize {
    TEXT_COPIES * text.len()
}

pub fn attributes_bytes(attributes: &Attributes) -> usize {
    if attributes.is_empty() {
        return 0;
    }
    let text: usize = attributes.iter().map(|(key, value)| key.len() + text_bytes(value)).sum();
    ATTRIBUTES_BYTES + text
}

/// About the memory of a node and all beneath it, without their cels.
pub fn tree_bytes(root: &Node) -> usize {
    let mut bytes = 0;
    for node in root.descendants() {
        bytes += NODE_BYTES + attributes_bytes(&node.attributes) + attributes_bytes(&node.content_attributes);
        for key in &node.keys {
            bytes += KEY_BYTES + attributes_bytes(&key.attributes);
        }
        for key in node.shape_keys() {
            bytes += KEY_BYTES + attributes_bytes(&key.attributes);
        }
    }
    bytes
}
