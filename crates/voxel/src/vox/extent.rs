//! Measures the tree that a file's nodes would make, without making it. Each node is visited once, however
//! often it is used, so a graph that explodes is refused at once.

use std::collections::HashMap;

use dot_vox::{Dict, SceneNode};

use super::chunk::Location;
use super::error::Error;
use super::limits::{MAX_COPIED_BYTES, MAX_DEPTH, MAX_NODES, MAX_VOXELS};
use crate::Model;

/// A node of the tree is two in the file: a transform, and a group or a shape.
const FILE_NODES_PER_NODE: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct FileNode<'a> {
    pub node: &'a SceneNode,
    pub location: Location,
}

pub(super) type NodesById<'a> = HashMap<u32, FileNode<'a>>;

/// What a file's node and all beneath it come to.
#[derive(Clone, Copy)]
struct Extent {
    depth: usize,
    nodes: u64,
    voxels: u64,
    copied_bytes: u64,
}

#[derive(Clone, Copy)]
enum Visit {
    InProgress,
    Done(Extent),
}

/// Refuses cycles, dangling ids and trees that are past a limit.
pub(super) fn check(nodes: &NodesById, models: &[Model], root: u32) -> Result<(), Error> {
    let mut walk = Walk { nodes, models, visits: HashMap::new() };
    walk.measure(root, nodes[&root].location, 0)?;
    Ok(())
}

struct Walk<'a> {
    nodes: &'a NodesById<'a>,
    models: &'a [Model],
    visits: HashMap<u32, Visit>,
}

impl Walk<'_> {
    /// Measures node `id`, which the chunk at `parent` refers to, with `above` nodes above it.
    fn measure(&mut self, id: u32, parent: Location, above: usize) -> Result<Extent, Error> {
        let bad_reference = |why: &str| parent.error(format!("it refers to node {id}, which {why}"));
        let Some(&FileNode { node, location }) = self.nodes.get(&id) else {
            return Err(bad_reference("does not exist"));
        };
        match self.visits.get(&id) {
            Some(Visit::InProgress) => {
                return Err(bad_reference("is its own ancestor: the scene graph has a cycle"));
            }
            Some(&Visit::Done(extent)) => {
                check_depth(above + extent.depth, location)?;
                return Ok(extent);
            }
            None => check_depth(above + 1, location)?,
        }
        self.visits.insert(id, Visit::InProgress);
        let mut extent = Extent {
            depth: 1,
            nodes: 1,
            voxels: shown_voxels(node, location, self.models)?,
            copied_bytes: attribute_bytes(node),
        };
        for &child in children(node) {
            let beneath = self.measure(child, location, above + 1)?;
            extent.depth = extent.depth.max(beneath.depth + 1);
            extent.nodes += beneath.nodes;
            extent.voxels += beneath.voxels;
            extent.copied_bytes += beneath.copied_bytes;
        }
        check_totals(extent, location)?;
        self.visits.insert(id, Visit::Done(extent));
        Ok(extent)
    }
}

fn children(node: &SceneNode) -> &[u32] {
    match node {
        SceneNode::Transform { child, .. } => std::slice::from_ref(child),
        SceneNode::Group { children, .. } => children,
        SceneNode::Shape { .. } => &[],
    }
}

fn shown_voxels(node: &SceneNode, location: Location, models: &[Model]) -> Result<u64, Error> {
    let SceneNode::Shape { models: keys, .. } = node else { return Ok(0) };
    let mut voxels = 0;
    for key in keys {
        let id = key.model_id;
        let Some(model) = models.get(id as usize) else {
            return Err(location.error(format!("it refers to model {id}, but the file has {}", models.len())));
        };
        voxels += model.voxels.len() as u64;
    }
    Ok(voxels)
}

/// About how much memory one copy of a node's attributes and keyframes takes.
fn attribute_bytes(node: &SceneNode) -> u64 {
    match node {
        SceneNode::Transform { attributes, frames, .. } => {
            let keys: u64 = frames.iter().map(|key| dict_bytes(&key.attributes)).sum();
            dict_bytes(attributes) + keys
        }
        SceneNode::Group { attributes, .. } => dict_bytes(attributes),
        SceneNode::Shape { attributes, models } => {
            let keys: u64 = models.iter().map(|key| dict_bytes(&key.attributes)).sum();
            dict_bytes(attributes) + keys
        }
    }
}

fn dict_bytes(dict: &Dict) -> u64 {
    const OVERHEAD: usize = 64;
    let pairs: usize = dict.iter().map(|(key, value)| OVERHEAD + key.len() + value.len()).sum();
    (OVERHEAD + pairs) as u64
}

fn check_depth(depth: usize, location: Location) -> Result<(), Error> {
    if depth > FILE_NODES_PER_NODE * MAX_DEPTH {
        return Err(location.error(format!("nodes nest deeper than the limit of {MAX_DEPTH}")));
    }
    Ok(())
}

fn check_totals(extent: Extent, location: Location) -> Result<(), Error> {
    let cause = if extent.nodes > (FILE_NODES_PER_NODE * MAX_NODES) as u64 {
        format!("the scene graph expands past the limit of {MAX_NODES} nodes")
    } else if extent.copied_bytes > MAX_COPIED_BYTES {
        format!("the scene graph expands past the limit of {} MiB of keys and text", MAX_COPIED_BYTES >> 20)
    } else if extent.voxels > MAX_VOXELS {
        format!("the scene shows more than the limit of {MAX_VOXELS} voxels")
    } else {
        return Ok(());
    };
    Err(location.error(cause))
}
