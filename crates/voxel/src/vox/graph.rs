//! Turns a file's numbered nodes into a tree, refusing cycles, dangling ids and graphs that explode.

use std::collections::HashMap;

use dot_vox::SceneNode;

use super::chunk::Site;
use super::{Error, MAX_DEPTH, MAX_NODES, MAX_TRANSLATION, MAX_VOXELS};
use crate::{Attributes, Content, Key, MAX_FRAMES, Model, Node, Placement, Rotation, ShapeKey};

/// A bound on the keys and text that shared nodes may copy into the tree.
const MAX_COPIED_BYTES: usize = 256 << 20;

pub(super) fn attributes(dict: &dot_vox::Dict) -> Attributes {
    dict.iter().map(|(key, value)| (key.clone(), value.clone())).collect()
}

/// The tree under node 0, or under the first node if none has that id.
pub(super) fn tree(nodes: &[SceneNode], ids: &[(u32, Site)], models: &[Model]) -> Result<Node, Error> {
    let mut by_id = HashMap::new();
    for (node, &(id, site)) in nodes.iter().zip(ids) {
        if by_id.insert(id, (node, site)).is_some() {
            return Err(site.error(format!("an earlier node has the id {id} too")));
        }
    }
    let (root, site) = ids.iter().find(|(id, _)| *id == 0).copied().unwrap_or(ids[0]);
    let mut linker = Linker { by_id, models, path: Vec::new(), nodes: 0, voxels: 0, copied_bytes: 0 };
    linker.node(root, site)
}

struct Linker<'a> {
    by_id: HashMap<u32, (&'a SceneNode, Site)>,
    models: &'a [Model],
    path: Vec<u32>,
    nodes: usize,
    voxels: u64,
    copied_bytes: usize,
}

impl Linker<'_> {
    /// Node `id`, which the chunk at `from` refers to.
    fn node(&mut self, id: u32, from: Site) -> Result<Node, Error> {
        let &(source, site) = self
            .by_id
            .get(&id)
            .ok_or_else(|| from.error(format!("it refers to node {id}, which does not exist")))?;
        if self.path.contains(&id) {
            return Err(from.error(format!(
                "it refers to node {id}, which is its own ancestor: the scene graph has a cycle"
            )));
        }
        // A level of the tree is a transform and a group.
        if self.path.len() >= 2 * MAX_DEPTH {
            return Err(site.error(format!("nodes nest deeper than the limit of {MAX_DEPTH}")));
        }
        self.nodes += 1;
        if self.nodes > 2 * MAX_NODES || self.copied_bytes > MAX_COPIED_BYTES {
            return Err(site.error(format!("the scene graph expands past the limit of {MAX_NODES} nodes")));
        }
        self.path.push(id);
        let node = self.link(source, site)?;
        self.path.pop();
        Ok(node)
    }

    fn link(&mut self, source: &SceneNode, site: Site) -> Result<Node, Error> {
        match source {
            SceneNode::Transform { attributes, frames, child, layer_id } => {
                let mut node = self.node(*child, site)?;
                if matches!(self.by_id[child].0, SceneNode::Transform { .. }) {
                    node = Node::group(vec![node]);
                }
                node.attributes = self.copy(attributes);
                node.layer = *layer_id as i32;
                node.keys = frames
                    .iter()
                    .map(|frame| key(self.copy(&frame.attributes), site))
                    .collect::<Result<_, _>>()?;
                node.keys.sort_by_key(|key| key.frame);
                Ok(node)
            }
            SceneNode::Group { attributes, children } => {
                let children =
                    children.iter().map(|&child| self.node(child, site)).collect::<Result<_, _>>()?;
                Ok(Node { content_attributes: self.copy(attributes), ..Node::group(children) })
            }
            SceneNode::Shape { attributes, models } => {
                let mut keys =
                    models.iter().map(|shown| self.shape_key(shown, site)).collect::<Result<Vec<_>, _>>()?;
                keys.sort_by_key(|key| key.frame);
                // Exporters that give no frame numbers mean one model a frame.
                if keys.iter().all(|key| key.frame == 0) {
                    keys.iter_mut().zip(0..).for_each(|(key, frame)| key.frame = frame);
                }
                Ok(Node { content_attributes: self.copy(attributes), ..Node::new(Content::Shape(keys)) })
            }
        }
    }

    fn shape_key(&mut self, shown: &dot_vox::ShapeModel, site: Site) -> Result<ShapeKey, Error> {
        let (model, count) = (shown.model_id as usize, self.models.len());
        let missing = || site.error(format!("it refers to model {model}, but the file has {count}"));
        self.voxels += self.models.get(model).ok_or_else(missing)?.voxels.len() as u64;
        if self.voxels > MAX_VOXELS {
            return Err(site.error(format!("the scene shows more than the limit of {MAX_VOXELS} voxels")));
        }
        let mut attributes = self.copy(&shown.attributes);
        Ok(ShapeKey { frame: take_frame(&mut attributes, site)?, model, attributes })
    }

    fn copy(&mut self, dict: &dot_vox::Dict) -> Attributes {
        self.copied_bytes += 64 + dict.iter().map(|(key, value)| 64 + key.len() + value.len()).sum::<usize>();
        attributes(dict)
    }
}

fn take_frame(attributes: &mut Attributes, site: Site) -> Result<u32, Error> {
    let Some(text) = attributes.remove("_f") else { return Ok(0) };
    let frame = text.trim().parse().ok().filter(|&frame| frame < MAX_FRAMES);
    frame.ok_or_else(|| {
        site.error(format!("the frame number {text:?} is not a whole number below {MAX_FRAMES}"))
    })
}

fn key(mut attributes: Attributes, site: Site) -> Result<Key, Error> {
    let mut placement = Placement::default();
    if let Some(text) = attributes.remove("_r") {
        let rotation = text.trim().parse().ok().and_then(Rotation::from_byte);
        placement.rotation = rotation
            .ok_or_else(|| site.error(format!("the rotation {text:?} is not a valid rotation byte")))?;
    }
    if let Some(text) = attributes.remove("_t") {
        // Some exporters write fractions, of which MagicaVoxel reads the whole part.
        let whole = |word: &str| {
            word.parse::<f64>()
                .ok()
                .filter(|value| value.abs() <= MAX_TRANSLATION.into())
                .map(|value| value as i32)
        };
        let numbers = text.split_whitespace().map(whole).collect::<Option<Vec<_>>>();
        placement.translation = numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
            site.error(format!("the translation {text:?} is not three numbers within ±{MAX_TRANSLATION}"))
        })?;
    }
    Ok(Key { frame: take_frame(&mut attributes, site)?, placement, attributes })
}
