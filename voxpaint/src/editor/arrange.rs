//! Copying, grouping, aligning and removing the chosen nodes together.

use voxcade_voxel::{Bounds, Node};

use super::budget::tree_bytes;
use super::links::Voxels;
use super::refusal::Refusal;
use super::state::Editor;
use crate::document::NodePath;

/// What is lined up along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Low,
    Middle,
    High,
}

impl Edge {
    /// Twice its coordinate.
    fn of(self, bounds: Bounds, axis: usize) -> i32 {
        match self {
            Self::Low => 2 * bounds.min[axis],
            Self::Middle => bounds.min[axis] + bounds.max[axis] + 1,
            Self::High => 2 * (bounds.max[axis] + 1),
        }
    }
}

/// Mends a path after `count` nodes were put in at `place`, or with −1 after the node there was taken out.
fn shift(path: &mut NodePath, place: &[usize], count: isize) {
    if let Some((&index, parent)) = place.split_last()
        && path.starts_with(parent)
        && let Some(own) = path.get_mut(parent.len())
        && *own >= index
    {
        *own = own.saturating_add_signed(count);
    }
}

impl Editor {
    pub fn delete_part(&mut self) -> Result<(), Refusal> {
        self.check_all_unlocked()?;
        for path in self.chosen().into_iter().rev() {
            self.part = path;
            self.delete_node()?;
        }
        Ok(())
    }

    /// Copies the chosen nodes with voxels of their own, and chooses the copies.
    pub fn duplicate_part(&mut self) -> Result<(), Refusal> {
        self.duplicate_chosen(Voxels::Own)
    }

    /// Like [`Self::duplicate_part`], but painting a copy paints its original too.
    pub fn duplicate_linked(&mut self) -> Result<(), Refusal> {
        self.duplicate_chosen(Voxels::Shared)
    }

    fn duplicate_chosen(&mut self, voxels: Voxels) -> Result<(), Refusal> {
        let mut originals = self.chosen();
        let mut copies = Vec::new();
        for next in 0..originals.len() {
            self.choose(originals[next].clone());
            self.duplicate_node(voxels)?;
            self.budget.charge(originals.len())?;
            for later in &mut originals[next + 1..] {
                shift(later, &self.part, 1);
            }
            copies.push(self.part.clone());
        }
        self.choose_all(copies);
        Ok(())
    }

    /// Puts the chosen nodes into a new group, which turns about the first one's pivot.
    pub fn group_part(&mut self, name: &str) -> Result<(), Refusal> {
        let mut members = self.chosen();
        if members.len() > 1 {
            self.check_all_unlocked()?;
        }
        self.choose(members.remove(0));
        self.wrap_node(name)?;
        // The group comes before them all, so taking one out never moves it.
        let group = self.part.clone();
        self.gather(members, &group, 1)?;
        self.choose(group);
        Ok(())
    }

    /// Moves the chosen nodes to place `index` in the group `parent`, without moving them in the scene.
    pub fn move_chosen_into(&mut self, parent: NodePath, index: usize) -> Result<(), Refusal> {
        self.check_all_unlocked()?;
        let members = self.chosen();
        if members.iter().any(|member| parent.starts_with(member)) {
            return Err(Refusal::GroupIntoItself);
        }
        self.gather(members, &parent, index)
    }

    pub(super) fn gather(
        &mut self,
        mut members: Vec<NodePath>,
        parent: &[usize],
        index: usize,
    ) -> Result<(), Refusal> {
        let mut parent = parent.to_vec();
        let mut index = index;
        for next in 0..members.len() {
            let from = members[next].clone();
            self.part = from.clone();
            self.reparent(parent, index)?;
            self.budget.charge(members.len())?;
            for later in &mut members[next + 1..] {
                shift(later, &from, -1);
                shift(later, &self.part, 1);
            }
            parent = self.part.clone();
            index = parent.pop().unwrap_or_default() + 1;
        }
        let placed =
            (index.saturating_sub(members.len())..index).map(|place| [&parent[..], &[place]].concat());
        self.choose_all(placed.collect());
        Ok(())
    }

    /// Lines the chosen nodes up with the box around them all. One alone is lined up with the origin.
    pub fn align(&mut self, axis: usize, edge: Edge) -> Result<(), Refusal> {
        self.charge_all_voxels(0)?;
        let all = self.chosen_bounds().ok_or(Refusal::NoVoxels)?;
        let twice_target = if self.chosen().len() > 1 { edge.of(all, axis) } else { 0 };
        self.in_each_chosen(|editor| {
            editor.budget.charge_nodes(&editor.document.scene.root, 30, 0)?;
            let Some(own) = editor.document.bounds(&editor.part, editor.frame) else { return Ok(()) };
            let mut by = [0; 3];
            by[axis] = (twice_target - edge.of(own, axis)).div_euclid(2);
            editor.place_node(voxcade_voxel::Placement::at(by))
        })
    }

    /// Puts each chosen node's pivot on a side, an edge or a corner of the box around its own voxels.
    pub fn place_pivots(&mut self, edges: [Edge; 3]) -> Result<(), Refusal> {
        let mut has_placed = false;
        for bone in self.chosen_bones() {
            let Some(bounds) = self.document.bounds(&self.document.face_of(&bone), self.frame) else {
                continue;
            };
            let point = [0, 1, 2].map(|axis| edges[axis].of(bounds, axis) as f32 / 2.0);
            self.in_part(bone, |editor| editor.set_pivot(point))?;
            has_placed = true;
        }
        if has_placed { Ok(()) } else { Err(Refusal::NothingToCentreOn) }
    }

    fn delete_node(&mut self) -> Result<(), Refusal> {
        self.budget.charge_timeline(&self.document.scene, 2)?;
        let node: Node = self.take()?;
        self.budget.release(tree_bytes(&node));
        // The last frames may have existed only as keys of this node.
        self.frame = self.frame.min(self.document.scene.frame_count() - 1);
        Ok(())
    }

    /// Removes some nodes, none of which is around the present one, and stays on that.
    pub(super) fn delete_others(&mut self, mut paths: Vec<NodePath>) -> Result<(), Refusal> {
        let mut present = self.part.clone();
        paths.sort();
        for path in paths.into_iter().rev() {
            shift(&mut present, &path, -1);
            self.part = path;
            self.delete_node()?;
        }
        self.part = present;
        Ok(())
    }
}
