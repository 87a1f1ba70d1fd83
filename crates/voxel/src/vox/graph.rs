//! Turns a file's numbered nodes into a tree.

use dot_vox::SceneNode;

use super::chunk::Location;
use super::error::Error;
use super::extent::{self, FileNode, NodesById};
use super::limits::MAX_TRANSLATION;
use crate::{Attributes, Cell, Key, MAX_FRAMES, Model, Node, NodeContent, Placement, Rotation, ShapeKey};

pub(super) fn to_attributes(dict: &dot_vox::Dict) -> Attributes {
    dict.iter().map(|(key, value)| (key.clone(), value.clone())).collect()
}

/// The tree under node 0, or under the first node if none has that id.
pub(super) fn tree(nodes: &[SceneNode], ids: &[(u32, Location)], models: &[Model]) -> Result<Node, Error> {
    let mut by_id = NodesById::new();
    for (node, &(id, location)) in nodes.iter().zip(ids) {
        if by_id.insert(id, FileNode { node, location }).is_some() {
            return Err(location.error(format!("an earlier node has the id {id} too")));
        }
    }
    let (first, _) = ids[0];
    let root = if by_id.contains_key(&0) { 0 } else { first };
    extent::check(&by_id, models, root)?;
    link(&by_id, root)
}

/// The tree of a file with no scene graph, whose models are the frames of one part.
pub(super) fn tree_of_frames(models: &[Location]) -> Result<Node, Error> {
    if let Some(&first_too_many) = models.get(MAX_FRAMES as usize) {
        return Err(too_many_frames(models.len(), first_too_many));
    }
    if models.is_empty() {
        return Ok(Node::group(Vec::new()));
    }
    let keys = (0..models.len()).map(|model| ShapeKey { frame: model as u32, model, ..ShapeKey::default() });
    Ok(Node::group(vec![Node::new(NodeContent::Shape(keys.collect()))]))
}

fn too_many_frames(count: usize, location: Location) -> Error {
    location.error(format!("its {count} models are one frame each, past the limit of {MAX_FRAMES} frames"))
}

fn link(by_id: &NodesById, id: u32) -> Result<Node, Error> {
    let FileNode { node, location } = by_id[&id];
    match node {
        SceneNode::Transform { attributes, frames, child, layer_id } => {
            let mut node = link(by_id, *child)?;
            if matches!(by_id[child].node, SceneNode::Transform { .. }) {
                node = Node::group(vec![node]);
            }
            node.attributes = to_attributes(attributes);
            node.layer = *layer_id as i32;
            node.keys = frames.iter().map(|frame| key(frame, location)).collect::<Result<_, _>>()?;
            node.keys.sort_by_key(|key| key.frame);
            Ok(node)
        }
        SceneNode::Group { attributes, children } => {
            let children = children.iter().map(|&child| link(by_id, child)).collect::<Result<_, _>>()?;
            Ok(Node { content_attributes: to_attributes(attributes), ..Node::group(children) })
        }
        SceneNode::Shape { attributes, models } => {
            let content = NodeContent::Shape(shape_keys(models, location)?);
            Ok(Node { content_attributes: to_attributes(attributes), ..Node::new(content) })
        }
    }
}

fn shape_keys(models: &[dot_vox::ShapeModel], location: Location) -> Result<Vec<ShapeKey>, Error> {
    let mut keys = Vec::new();
    for shown in models {
        let mut attributes = to_attributes(&shown.attributes);
        let frame = take_frame(&mut attributes, location)?;
        keys.push(ShapeKey { frame, model: shown.model_id as usize, attributes });
    }
    keys.sort_by_key(|key| key.frame);
    // Exporters that give no frame numbers mean one model a frame.
    if keys.iter().all(|key| key.frame == 0) {
        if keys.len() > MAX_FRAMES as usize {
            return Err(too_many_frames(keys.len(), location));
        }
        for (key, frame) in keys.iter_mut().zip(0..) {
            key.frame = frame;
        }
    }
    Ok(keys)
}

fn take_frame(attributes: &mut Attributes, location: Location) -> Result<u32, Error> {
    let Some(text) = attributes.remove("_f") else { return Ok(0) };
    match text.trim().parse() {
        Ok(frame) if frame < MAX_FRAMES => Ok(frame),
        _ => {
            Err(location.error(format!("the frame number {text:?} is not a whole number below {MAX_FRAMES}")))
        }
    }
}

fn key(frame: &dot_vox::Frame, location: Location) -> Result<Key, Error> {
    let mut attributes = to_attributes(&frame.attributes);
    let mut placement = Placement::default();
    if let Some(text) = attributes.remove("_r") {
        let Some(rotation) = text.trim().parse().ok().and_then(Rotation::from_byte) else {
            return Err(location.error(format!("the rotation {text:?} is not a valid rotation byte")));
        };
        placement.rotation = rotation;
    }
    if let Some(text) = attributes.remove("_t") {
        let Some(translation) = parse_translation(&text) else {
            let cause = format!("the translation {text:?} is not three numbers within ±{MAX_TRANSLATION}");
            return Err(location.error(cause));
        };
        placement.translation = translation;
    }
    Ok(Key { frame: take_frame(&mut attributes, location)?, placement, attributes })
}

/// Some exporters write fractions, of which MagicaVoxel reads the whole part.
fn parse_translation(text: &str) -> Option<Cell> {
    let whole_part = |word: &str| {
        let number: f64 = word.parse().ok()?;
        (number.abs() <= MAX_TRANSLATION.into()).then_some(number as i32)
    };
    let numbers: Vec<i32> = text.split_whitespace().map(whole_part).collect::<Option<_>>()?;
    numbers.try_into().ok()
}
