//! The union, difference and intersection of parts.

use voxcade_voxel::{CellMap, Node};

use super::refusal::Refusal;
use super::state::Editor;
use crate::document::NodePath;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boolean {
    /// Where they overlap, the present part keeps its colours.
    Union,
    Subtract,
    /// What the present part has in common with each of the others.
    Intersect,
}

impl Editor {
    /// Combines the other chosen nodes into the present part, frame by frame, and removes them.
    pub fn combine(&mut self, boolean: Boolean) -> Result<(), Refusal> {
        self.budget.charge_timeline(&self.document.scene, 3)?;
        self.check_all_unlocked()?;
        let mut others = self.others.clone();
        others.sort();
        others.dedup_by(|later, earlier| later.starts_with(earlier));
        if self.cel().is_none()
            || others.is_empty()
            || others.iter().any(|other| self.part.starts_with(other))
        {
            return Err(Refusal::NothingToCombine);
        }
        let is_still = self.chosen().iter().all(|path| self.is_still(path));
        self.unlink_node()?;
        self.merge_frames(is_still, |editor| {
            others.iter().try_for_each(|other| editor.combine_frame(boolean, other))
        })?;
        self.note_lost_keys(&others);
        self.others.clear();
        self.delete_others(others)
    }

    /// Whether a node, and all around and beneath it, are the same at every frame.
    fn is_still(&self, path: &[usize]) -> bool {
        let beneath = self.document.node(path).into_iter().flat_map(Node::descendants);
        self.document
            .lineage(path)
            .chain(beneath)
            .all(|node| node.keys.len() <= 1 && node.shape_keys().len() <= 1)
    }

    fn combine_frame(&mut self, boolean: Boolean, other: &NodePath) -> Result<(), Refusal> {
        self.budget.charge_nodes(&self.document.scene.root, 30, 0)?;
        let mut theirs = CellMap::default();
        for path in self.document.paths().into_iter().filter(|path| path.starts_with(other)) {
            self.in_part(path, |editor| {
                editor.charge_voxels(3)?;
                theirs.extend(editor.voxels());
                editor.budget.check_memory(theirs.bytes())
            })?;
        }
        match boolean {
            Boolean::Union => {
                self.write(&Vec::from_iter(theirs.iter()), |old, color| if old == 0 { color } else { old })
            }
            Boolean::Subtract => self.write(&Vec::from_iter(theirs.iter()), |_, _| 0),
            Boolean::Intersect => {
                self.charge_voxels(3)?;
                let outside: Vec<_> = self.voxels().filter(|&(cell, _)| theirs.get(cell) == 0).collect();
                self.write(&outside, |_, _| 0)
            }
        }
    }
}
