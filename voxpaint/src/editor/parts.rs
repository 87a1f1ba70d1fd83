//! The node tree: parts, groups, pivots and attachment points.

use std::collections::BTreeMap;

use voxcade_voxel::{Bounds, Cell, Content, Key, Layer, Node, Placement, Rotation, vox};

use super::{Editor, Refusal, TOO_FAR};
use crate::document::{place_always, set_at, visit};
use crate::{Cel, Document, NodePath};

const NOT_THE_ROOT: &str = "Choose a part or a group, not the whole scene.";

const NO_LAYER: i32 = -1;

/// A layer of a file from MagicaVoxel that hides what is on it.
#[derive(Clone, Debug)]
pub struct HiddenLayer {
    /// What nodes call it.
    pub id: i32,
    /// What the artist calls it.
    pub name: String,
    /// How many nodes are on it.
    pub members: usize,
}

fn is_hidden(layer: &Layer) -> bool {
    layer.attributes.get("_hidden").is_some_and(|value| value.trim() == "1")
}

impl Editor {
    /// Turns to another node. The selection belongs to one part, so it goes.
    pub fn choose(&mut self, part: NodePath) {
        if std::mem::replace(&mut self.part, part) != self.part {
            self.deselect();
        }
    }

    /// Changes the present node's name, visibility or lock.
    pub fn edit_node(&mut self, change: impl FnOnce(&mut Node)) {
        if let Some(node) = self.document.node_mut(&self.part) {
            change(node);
        }
    }

    /// Shows or hides one node. One that is shown on a hidden layer leaves that layer, unless it is alone there.
    pub fn set_hidden(&mut self, path: &[usize], hidden: bool) {
        let Some(node) = self.document.node_mut(path) else { return };
        node.set_hidden(hidden);
        if hidden {
            return;
        }
        match self.hidden_layer(path) {
            None => {}
            Some(layer) if layer.members == 1 => self.show_layer(layer.id),
            Some(_) => {
                let visible = self.document.scene.layers.iter().find(|layer| !is_hidden(layer));
                let id = visible.map_or(NO_LAYER, |layer| layer.id);
                if let Some(node) = self.document.node_mut(path) {
                    node.layer = id;
                }
            }
        }
    }

    /// The hidden layer that a node is on.
    pub fn hidden_layer(&self, path: &[usize]) -> Option<HiddenLayer> {
        let scene = &self.document.scene;
        let id = self.document.node(path)?.layer;
        let layer = scene.layers.iter().find(|layer| layer.id == id && is_hidden(layer))?;
        Some(HiddenLayer {
            id,
            name: layer.attributes.get("_name").cloned().unwrap_or_else(|| id.to_string()),
            members: scene.root.descendants().filter(|node| node.layer == id).count(),
        })
    }

    /// Shows all nodes of a layer that are not hidden themselves.
    pub fn show_layer(&mut self, id: i32) {
        for layer in &mut self.document.scene_mut().layers {
            if layer.id == id {
                layer.attributes.remove("_hidden");
            }
        }
    }

    fn unused_name(&self, wanted: &str) -> String {
        let is_free = |name: &String| self.document.scene.root.descendants().all(|node| node.name() != name);
        let stem = wanted.trim_end_matches(|character: char| character.is_ascii_digit()).trim_end();
        [wanted.to_owned()]
            .into_iter()
            .chain((2..).map(|number| format!("{stem} {number}")))
            .find(is_free)
            .unwrap_or_default()
    }

    /// Puts a node into the present group or after the present part, and turns to it.
    fn insert(&mut self, mut node: Node, placement: Placement) -> Result<(), Refusal> {
        if self.document.scene.root.descendants().count() >= vox::MAX_NODES / 2 {
            return Err("The scene has too many parts.".to_owned());
        }
        if matches!(self.document.scene.root.content, Content::Shape(_)) {
            let root = &mut self.document.scene_mut().root;
            *root = Node::group(vec![root.clone()]);
        }
        let (mut path, mut place) = (self.part.clone(), usize::MAX);
        if self.document.children_mut(&path).is_none() {
            place = path.pop().unwrap_or_default() + 1;
            // A part's attachment points stay beneath it, in the order that they were made.
            let siblings = self.document.node(&path).map(Node::children).unwrap_or_default();
            place += siblings.iter().skip(place).take_while(|node| node.is_attachment()).count();
        }
        node.keys = vec![Key {
            placement: self.document.placement(&path, self.frame).inverse() * placement,
            ..Key::default()
        }];
        let siblings = self.document.children_mut(&path).ok_or(NOT_THE_ROOT)?;
        path.push(place.min(siblings.len()));
        siblings.insert(place.min(siblings.len()), node);
        self.choose(path);
        Ok(())
    }

    /// Adds an empty part, with the canvas of the present one.
    pub fn add_part(&mut self, name: &str) -> Result<(), Refusal> {
        let canvas = self.canvas().unwrap_or(Document::NEW_CANVAS);
        let origin =
            [(canvas.min[0] + canvas.max[0] + 1) / 2, (canvas.min[1] + canvas.max[1] + 1) / 2, canvas.min[2]];
        let mut node =
            Node::shape(self.document.add_cel(Cel::new(Placement::at(origin).inverse().bounds(canvas))));
        node.set_name(&self.unused_name(name));
        self.insert(node, Placement::at(origin))
    }

    /// Adds an attachment point beside the present part.
    pub fn add_attachment(&mut self, name: &str, point: [f32; 3]) -> Result<(), Refusal> {
        let mut node = Node::shape(self.document.add_cel(Cel::new(Bounds::between([0; 3], [0; 3]))));
        node.set_name(&self.unused_name(name));
        node.mark_attachment();
        self.insert(node, Placement::at(point.map(|c| c.floor() as i32)))?;
        self.set_pivot(point)
    }

    /// Puts the present node's pivot, or the attachment point, at a point of the scene.
    pub fn set_pivot(&mut self, point: [f32; 3]) -> Result<(), Refusal> {
        self.check_unlocked()?;
        let local = self.document.placement(&self.part, self.frame).inverse().point(point);
        self.edit_node(|node| node.set_pivot(Some(local)));
        Ok(())
    }

    /// Takes the present node out of the tree, and turns to a neighbour.
    fn take(&mut self) -> Result<Node, Refusal> {
        self.check_unlocked()?;
        let mut path = self.part.clone();
        let index = path.pop().ok_or(NOT_THE_ROOT)?;
        let siblings = self.document.children_mut(&path).ok_or(NOT_THE_ROOT)?;
        let node = siblings.remove(index);
        path.extend(siblings.len().checked_sub(1).map(|last| index.saturating_sub(1).min(last)));
        self.deselect();
        self.part = path;
        Ok(node)
    }

    /// Removes the present node.
    pub fn delete_part(&mut self) -> Result<(), Refusal> {
        self.take().map(drop)
    }

    /// Copies the present node, with voxels of its own.
    pub fn duplicate_part(&mut self) -> Result<(), Refusal> {
        let (&index, parent) = self.part.split_last().ok_or(NOT_THE_ROOT)?;
        let (parent, mut copy, mut cels) =
            (parent.to_vec(), self.document.node(&self.part).ok_or(NOT_THE_ROOT)?.clone(), BTreeMap::new());
        visit(&mut copy, &mut |node| {
            if let Content::Shape(keys) = &mut node.content {
                keys.iter_mut().for_each(|key| {
                    key.model = *cels.entry(key.model).or_insert_with(|| self.document.copy_cel(key.model))
                });
            }
        });
        copy.set_name(&self.unused_name(Some(copy.name()).filter(|name| !name.is_empty()).unwrap_or("part")));
        self.document.children_mut(&parent).ok_or(NOT_THE_ROOT)?.insert(index + 1, copy);
        self.choose([parent, vec![index + 1]].concat());
        Ok(())
    }

    /// Puts the present node into a new group, which turns about the same pivot.
    pub fn group_part(&mut self, name: &str) -> Result<(), Refusal> {
        self.check_depth(self.part.len() + 1)?;
        let (name, pivot) = (self.unused_name(name), self.document.pivot(&self.part, self.frame));
        self.edit_node(|node| {
            *node = Node::group(vec![node.clone()]);
            node.set_name(&name);
        });
        self.deselect();
        self.set_pivot(pivot)
    }

    fn check_depth(&self, depth: usize) -> Result<(), Refusal> {
        let beneath = self
            .document
            .paths()
            .into_iter()
            .filter_map(|path| Some(path.strip_prefix(&self.part[..])?.len()))
            .max()
            .unwrap_or(0);
        self.part.first().ok_or(NOT_THE_ROOT)?;
        if depth + beneath < vox::MAX_DEPTH {
            Ok(())
        } else {
            Err("Groups cannot nest any deeper.".to_owned())
        }
    }

    /// Moves the present node to place `index` in the group `parent`, without moving it in the scene.
    pub fn reparent(&mut self, mut parent: NodePath, mut index: usize) -> Result<(), Refusal> {
        self.check_depth(parent.len() + 1)?;
        let (from, depth) = (self.part.clone(), self.part.len() - 1);
        if parent.starts_with(&from) {
            return Err("A group cannot go into itself.".to_owned());
        }
        let change = self.document.placement(&parent, self.frame).inverse()
            * self.document.placement(&from[..depth], self.frame);
        let mut node = self.take()?;
        place_always(&mut node.keys, |own| change * own);
        check_keys(&node)?;
        // Taking the node out has moved its later siblings up.
        if parent.starts_with(&from[..depth]) {
            let step = parent.get_mut(depth).unwrap_or(&mut index);
            *step -= usize::from(*step > from[depth]);
        }
        let siblings = self.document.children_mut(&parent).ok_or("Only a group can hold parts.")?;
        parent.push(index.min(siblings.len()));
        siblings.insert(index.min(siblings.len()), node);
        self.part = parent;
        self.check_own_reach()
    }

    fn check_own_reach(&self) -> Result<(), Refusal> {
        self.cel().map_or(Ok(()), |(cel, _)| self.check_reach(cel.canvas()))
    }

    /// Pours the present part into the nearest part above it in its group, frame by frame.
    pub fn merge_part(&mut self) -> Result<(), Refusal> {
        let (source, frame, all_frames, slice) = (self.part.clone(), self.frame, self.all_frames, self.slice);
        let (&index, parent) =
            source.split_last().filter(|_| self.cel().is_some()).ok_or("Choose a part to merge.")?;
        let is_part = |path: &NodePath| {
            self.document
                .node(path)
                .is_some_and(|node| !node.shape_keys().is_empty() && !node.is_attachment())
        };
        let target = (0..index)
            .rev()
            .map(|index| [parent, &[index]].concat())
            .find(is_part)
            .ok_or("There is no part above this one in its group to merge into.")?;
        let is_still = |path: &NodePath| {
            self.document.node(path).is_some_and(|node| node.keys.len() <= 1 && node.shape_keys().len() <= 1)
        };
        let frames =
            if is_still(&source) && is_still(&target) { 1 } else { self.document.scene.frame_count() };
        (self.all_frames, self.slice, self.notice) = (frames == 1, None, None);
        let poured = (0..frames).try_for_each(|frame| {
            (self.part, self.frame) = (source.clone(), frame);
            let voxels: Vec<_> = self.voxels().collect();
            self.part = target.clone();
            self.write(&voxels, |_, color| color)
        });
        (self.part, self.frame, self.all_frames, self.slice) = (source, frame, all_frames, slice);
        self.notice
            .take()
            .map_or(poured, |_| Err("Together they would be more than 256 cells a side.".to_owned()))?;
        self.take().map(|_| self.part = target)
    }

    /// Moves the present node in the scene.
    pub fn move_part(&mut self, by: Cell) -> Result<(), Refusal> {
        self.place_part(Placement::at(by))
    }

    /// Turns or mirrors the present node about its pivot, as nearly as the grid allows.
    pub fn turn_part(&mut self, rotation: Rotation) -> Result<(), Refusal> {
        let pivot = self.document.pivot(&self.part, self.frame);
        let turned = rotation.apply(pivot);
        self.place_part(Placement {
            rotation,
            translation: std::array::from_fn(|axis| (pivot[axis] - turned[axis]).round() as i32),
        })
    }

    fn place_part(&mut self, change: Placement) -> Result<(), Refusal> {
        self.check_unlocked()?;
        let parent = self
            .part
            .split_last()
            .map(|(_, parent)| self.document.placement(parent, self.frame))
            .unwrap_or_default();
        let (local, frame, frames, all_frames) = (
            parent.inverse() * change * parent,
            self.frame,
            self.document.scene.frame_count(),
            self.all_frames,
        );
        let node = self.document.node_mut(&self.part).ok_or(NOT_THE_ROOT)?;
        if all_frames {
            place_always(&mut node.keys, |own| local * own);
        } else {
            let key = set_at(&mut node.keys, frame, frames);
            key.placement = local * key.placement;
        }
        check_keys(node)?;
        self.check_own_reach()?;
        self.document.selection =
            self.document.selection.iter().map(|(cell, mark)| (change.cell(cell), mark)).collect();
        Ok(())
    }
}

fn check_keys(node: &Node) -> Result<(), Refusal> {
    let mut reach = node.keys.iter().flat_map(|key| key.placement.translation);
    if reach.any(|c| c.abs() > vox::MAX_TRANSLATION / 2) { Err(TOO_FAR.to_owned()) } else { Ok(()) }
}
