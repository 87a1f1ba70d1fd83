//! Linked parts, which show the same voxels in several places.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use voxcade_voxel::{Node, NodeContent};

use super::refusal::Refusal;
use super::state::Editor;
use crate::document::visit;

/// What a copy of a node shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Voxels {
    Own,
    Shared,
}

impl Editor {
    /// Gives the chosen parts voxels of their own.
    pub fn unlink(&mut self) -> Result<(), Refusal> {
        self.check_all_unlocked()?;
        let mut has_unlinked = false;
        for path in self.chosen_shapes() {
            has_unlinked |= self.in_part(path, Self::unlink_node)?;
        }
        if has_unlinked { Ok(()) } else { Err(Refusal::NotLinked) }
    }

    /// Says whether the present part was linked.
    pub(super) fn unlink_node(&mut self) -> Result<bool, Refusal> {
        let root = &self.document.scene.root;
        self.budget.charge_nodes(root, 3, 3)?;
        let node = self.document.node(&self.part).ok_or(Refusal::NotAPart)?;
        let own: std::collections::BTreeSet<_> = node.shape_keys().iter().map(|key| key.model).collect();
        let shares = |other: &&Node| other.shape_keys().iter().any(|key| own.contains(&key.model));
        if root.descendants().filter(shares).count() < 2 {
            return Ok(false);
        }
        let mut copy = node.clone();
        self.give_own_cels(&mut copy)?;
        self.edit_node(|node| *node = copy);
        Ok(true)
    }

    pub(super) fn give_own_cels(&mut self, root: &mut Node) -> Result<(), Refusal> {
        self.budget.charge_nodes(root, 0, 20)?;
        let mut copies = BTreeMap::new();
        for key in root.descendants().flat_map(Node::shape_keys) {
            if let Entry::Vacant(entry) = copies.entry(key.model) {
                entry.insert(self.copy_cel(key.model)?);
            }
        }
        visit(root, &mut |node| {
            if let NodeContent::Shape(keys) = &mut node.content {
                for key in keys {
                    key.model = copies[&key.model];
                }
            }
        });
        Ok(())
    }
}
