//! Changing the tree by one node: a part, a group or an attachment point.

use std::collections::HashSet;

use voxcade_voxel::{Bounds, Cell, FrameDurations, Key, Node, NodeContent, Placement, Scene, vox};

use super::budget::tree_bytes;
use super::links::Voxels;
use super::refusal::Refusal;
use super::state::Editor;
use super::transform::check_keys;
use crate::document::{Cel, Document, NodePath, place_always};

/// The memory of a cel without its voxels.
const CEL_BYTES: usize = 128;
/// The steps for each node of the scene, in the few walks through it that an operation takes.
const NODE_STEPS: usize = 3;

/// How many levels of nodes are beneath this one.
fn height(node: &Node) -> usize {
    node.children().iter().map(|child| 1 + height(child)).max().unwrap_or(0)
}

impl Editor {
    /// Changes the present node's name, visibility or lock.
    pub fn edit_node(&mut self, change: impl FnOnce(&mut Node)) {
        if let Some(node) = self.document.node_mut(&self.part) {
            change(node);
        }
    }

    /// Pays for an operation that looks at each node.
    pub(crate) fn charge_tree(&self) -> Result<(), Refusal> {
        Ok(self.budget.charge_nodes(&self.document.scene.root, NODE_STEPS, 0)?)
    }

    /// `wanted`, or if a node has that name, the first of "wanted 2", "wanted 3" and so on that none has.
    fn unused_name(&self, wanted: &str) -> String {
        if self.document.find(wanted).is_none() {
            return wanted.to_owned();
        }
        let stem = wanted.trim_end_matches(|character: char| character.is_ascii_digit()).trim_end();
        let prefix = format!("{stem} ");
        let nodes = self.document.scene.root.descendants();
        let taken: HashSet<&str> = nodes.filter_map(|node| node.name().strip_prefix(&prefix)).collect();
        self.budget.record(10 * taken.len());
        let mut numbers = (2usize..).map(|number| number.to_string());
        prefix + &numbers.find(|number| !taken.contains(number.as_str())).unwrap_or_default()
    }

    pub(super) fn add_cel(&mut self, cel: Cel) -> Result<usize, Refusal> {
        self.budget.hold(CEL_BYTES + cel.cells.bytes())?;
        Ok(self.document.add_cel(cel))
    }

    /// The copy shares its blocks at first. It is paid for in full, since any later edit may unshare them.
    pub(super) fn copy_cel(&mut self, cel: usize) -> Result<usize, Refusal> {
        let copy = Cel { copy_of: Some(cel), ..(*self.document.cels[cel]).clone() };
        self.add_cel(copy)
    }

    /// Puts a node into the present group or after the present part, and turns to it.
    fn insert(&mut self, mut node: Node, placement: Placement) -> Result<(), Refusal> {
        if self.document.scene.root.descendants().count() >= vox::MAX_NODES / 2 {
            return Err(Refusal::TooManyParts);
        }
        self.budget.hold(tree_bytes(&node))?;
        if matches!(self.document.scene.root.content, NodeContent::Shape(_)) {
            wrap_root(self.document.scene_mut());
        }
        let mut path = self.part.clone();
        let mut place = usize::MAX;
        if self.document.children_mut(&path).is_none() {
            place = path.pop().unwrap_or_default() + 1;
            // A part's attachment points stay beneath it, in the order that they were made.
            let siblings = self.document.node(&path).map(Node::children).unwrap_or_default();
            place += siblings.iter().skip(place).take_while(|node| node.is_attachment()).count();
        }
        let to_parent = self.document.placement(&path, self.frame).inverse();
        node.keys = vec![Key { placement: to_parent * placement, ..Key::default() }];
        let siblings = self.document.children_mut(&path).ok_or(Refusal::WholeScene)?;
        let place = place.min(siblings.len());
        siblings.insert(place, node);
        path.push(place);
        self.choose(path);
        Ok(())
    }

    /// Adds an empty part, with the canvas of the present one.
    pub fn add_part(&mut self, name: &str) -> Result<(), Refusal> {
        let canvas = self.canvas().unwrap_or(Document::NEW_CANVAS);
        let middle = |axis: usize| (canvas.min[axis] + canvas.max[axis] + 1) / 2;
        self.add_part_at(name, [middle(0), middle(1), canvas.min[2]], canvas)
    }

    /// Adds an empty part whose pivot is the low corner of the cell `origin`.
    pub fn add_part_at(&mut self, name: &str, origin: Cell, canvas: Bounds) -> Result<(), Refusal> {
        self.charge_tree()?;
        let placement = Placement::at(origin);
        let cel = self.add_cel(Cel::empty(placement.inverse().bounds(canvas)))?;
        let mut node = Node::shape(cel);
        node.set_name(&self.unused_name(name));
        self.insert(node, placement)
    }

    /// Adds a group to the root. Its cels are the document's already.
    pub(super) fn add_group(&mut self, name: &str, mut group: Node) -> Result<(), Refusal> {
        if self.document.scene.root.descendants().count() + group.descendants().count() > vox::MAX_NODES {
            return Err(Refusal::TooManyParts);
        }
        group.set_name(&self.unused_name(name));
        let placement = group.placement_at(0);
        self.part.clear();
        self.insert(group, placement)?;
        self.check_depth(self.part.len())
    }

    /// Adds an attachment point beside the present part.
    pub fn add_attachment(&mut self, name: &str, point: [f32; 3]) -> Result<(), Refusal> {
        self.charge_tree()?;
        let cel = self.add_cel(Cel::empty(Bounds::between([0; 3], [0; 3])))?;
        let mut node = Node::shape(cel);
        node.set_name(&self.unused_name(name));
        node.mark_attachment();
        self.insert(node, Placement::at(point.map(|coordinate| coordinate.floor() as i32)))?;
        self.set_pivot(point)
    }

    /// Takes the present node out of the tree, and turns to a neighbour.
    pub(super) fn take(&mut self) -> Result<Node, Refusal> {
        self.check_unlocked()?;
        let mut path = self.part.clone();
        let index = path.pop().ok_or(Refusal::WholeScene)?;
        let siblings = self.document.children_mut(&path).ok_or(Refusal::WholeScene)?;
        let node = siblings.remove(index);
        if !siblings.is_empty() {
            path.push(index.saturating_sub(1));
        }
        self.deselect();
        self.choose(path);
        Ok(node)
    }

    /// Copies the present node, and turns to the copy.
    pub(super) fn duplicate_node(&mut self, voxels: Voxels) -> Result<(), Refusal> {
        self.charge_tree()?;
        let mut path = self.part.clone();
        let index = path.pop().ok_or(Refusal::WholeScene)?;
        let original = self.document.node(&self.part).ok_or(Refusal::WholeScene)?;
        if self.document.scene.root.descendants().count() + original.descendants().count() > vox::MAX_NODES {
            return Err(Refusal::TooManyParts);
        }
        let bytes = tree_bytes(original);
        self.budget.charge_copy(bytes)?;
        self.budget.hold(bytes)?;
        let mut copy = original.clone();
        if voxels == Voxels::Own {
            self.give_own_cels(&mut copy)?;
        }
        let name = self.unused_name(if copy.name().is_empty() { "part" } else { copy.name() });
        copy.set_name(&name);
        self.document.children_mut(&path).ok_or(Refusal::WholeScene)?.insert(index + 1, copy);
        path.push(index + 1);
        if let Some(body) = self.document.body_of(&path) {
            self.rename(&body, &self.unused_name(self.document.bone_name(&path)))?;
        }
        self.choose(path);
        Ok(())
    }

    /// Puts the present node into a new group, which turns about the same pivot.
    pub(super) fn wrap_node(&mut self, name: &str) -> Result<(), Refusal> {
        self.charge_tree()?;
        self.check_depth(self.part.len() + 1)?;
        let name = self.unused_name(name);
        let pivot = self.document.pivot(&self.part, self.frame);
        let mut group = Node::group(Vec::new());
        group.set_name(&name);
        self.budget.hold(tree_bytes(&group))?;
        self.edit_node(|node| {
            wrap_in_group(node);
            node.set_name(&name);
        });
        self.deselect();
        self.set_pivot(pivot)
    }

    /// Checks that the present node can be put `depth` levels beneath the root.
    fn check_depth(&self, depth: usize) -> Result<(), Refusal> {
        if self.part.is_empty() {
            return Err(Refusal::WholeScene);
        }
        if depth + self.document.node(&self.part).map_or(0, height) >= vox::MAX_DEPTH {
            return Err(Refusal::TooDeep);
        }
        Ok(())
    }

    /// Moves the present node to place `index` in the group `parent`, without moving it in the scene.
    pub fn reparent(&mut self, mut parent: NodePath, mut index: usize) -> Result<(), Refusal> {
        self.budget.charge_nodes(&self.document.scene.root, NODE_STEPS, 1)?;
        self.check_depth(parent.len() + 1)?;
        if parent.starts_with(&self.part) {
            return Err(Refusal::GroupIntoItself);
        }
        let mut old_parent = self.part.clone();
        let old_index = old_parent.pop().ok_or(Refusal::WholeScene)?;
        let to_scene = self.document.placement(&old_parent, self.frame);
        let change = self.document.placement(&parent, self.frame).inverse() * to_scene;
        // A script may catch a refusal and go on, so there must be none while the node is out of the tree.
        if !matches!(self.document.node(&parent), Some(Node { content: NodeContent::Group(_), .. })) {
            return Err(Refusal::NotAGroup);
        }
        let mut keys = self.document.node(&self.part).ok_or(Refusal::WholeScene)?.keys.clone();
        place_always(&mut keys, |own| change * own);
        check_keys(&keys)?;
        let mut node = self.take()?;
        node.keys = keys;
        // Taking the node out has moved its later siblings up.
        if parent.starts_with(&old_parent) {
            let sibling = parent.get_mut(old_parent.len()).unwrap_or(&mut index);
            if *sibling > old_index {
                *sibling -= 1;
            }
        }
        let siblings = self.document.children_mut(&parent).ok_or(Refusal::NotAGroup)?;
        let index = index.min(siblings.len());
        siblings.insert(index, node);
        parent.push(index);
        self.part = parent;
        self.check_own_reach()
    }
}

fn wrap_in_group(node: &mut Node) {
    let child = std::mem::replace(node, Node::group(Vec::new()));
    node.content = NodeContent::Group(vec![child]);
}

/// What only a root holds stays with the root.
fn wrap_root(scene: &mut Scene) {
    let frame_count = scene.frame_count();
    let clips = scene.clips();
    let rig_clips = scene.rig_clips();
    let durations = scene.durations();
    scene.set_clips(&[]);
    scene.set_rig_clips(&[]);
    scene.set_durations(&FrameDurations::default());
    scene.set_frame_count(0);
    wrap_in_group(&mut scene.root);
    scene.set_clips(&clips);
    scene.set_rig_clips(&rig_clips);
    scene.set_durations(&durations);
    scene.set_frame_count(frame_count);
}
