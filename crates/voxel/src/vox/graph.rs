//! Turns a file's numbered nodes into a tree.

use std::collections::HashMap;

use dot_vox::SceneNode;

use super::chunk::Site;
use super::extent::{self, ById};
use super::{Error, MAX_TRANSLATION};
use crate::{Attributes, Content, Key, MAX_FRAMES, Model, Node, Placement, Rotation, ShapeKey};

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
    let root = if by_id.contains_key(&0) { 0 } else { ids[0].0 };
    extent::check(&by_id, models, root)?;
    link(&by_id, root)
}

fn link(by_id: &ById, id: u32) -> Result<Node, Error> {
    let (source, site) = by_id[&id];
    match source {
        SceneNode::Transform { attributes: own, frames, child, layer_id } => {
            let mut node = link(by_id, *child)?;
            if matches!(by_id[child].0, SceneNode::Transform { .. }) {
                node = Node::group(vec![node]);
            }
            node.attributes = attributes(own);
            node.layer = *layer_id as i32;
            node.keys = frames
                .iter()
                .map(|frame| key(attributes(&frame.attributes), site))
                .collect::<Result<_, _>>()?;
            node.keys.sort_by_key(|key| key.frame);
            Ok(node)
        }
        SceneNode::Group { attributes: own, children } => {
            let children = children.iter().map(|&child| link(by_id, child)).collect::<Result<_, _>>()?;
            Ok(Node { content_attributes: attributes(own), ..Node::group(children) })
        }
        SceneNode::Shape { attributes: own, models } => {
            let mut keys =
                models.iter().map(|shown| shape_key(shown, site)).collect::<Result<Vec<_>, _>>()?;
            keys.sort_by_key(|key| key.frame);
            // Exporters that give no frame numbers mean one model a frame.
            if keys.iter().all(|key| key.frame == 0) {
                keys.iter_mut().zip(0..).for_each(|(key, frame)| key.frame = frame);
            }
            Ok(Node { content_attributes: attributes(own), ..Node::new(Content::Shape(keys)) })
        }
    }
}

fn shape_key(shown: &dot_vox::ShapeModel, site: Site) -> Result<ShapeKey, Error> {
    let mut attributes = attributes(&shown.attributes);
    Ok(ShapeKey { frame: take_frame(&mut attributes, site)?, model: shown.model_id as usize, attributes })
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
