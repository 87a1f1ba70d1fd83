//! The node tree. One node is a `.vox` transform together with the group or shape beneath it.

use super::attributes::{Attributes, HIDDEN, NAME, flag, set};
use crate::Placement;

const PIVOT: &str = "voxcade_pivot";
const LOCKED: &str = "voxcade_locked";
const ATTACHMENT: &str = "voxcade_attachment";
const SEAMLESS: &str = "voxcade_seamless";

/// The furthest that a pivot may be from its node along an axis.
const MAX_PIVOT: f32 = 1e7;

/// Where a node is from one frame on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Key {
    /// The first frame that it holds for.
    pub frame: u32,
    /// From the node's space to its parent's.
    pub placement: Placement,
    /// What else the file says of it.
    pub attributes: Attributes,
}

/// What a node shows from one frame on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShapeKey {
    /// The first frame that it holds for.
    pub frame: u32,
    /// An index into the scene's models.
    pub model: usize,
    /// What else the file says of it.
    pub attributes: Attributes,
}

/// What is beneath a node.
#[derive(Clone, Debug, PartialEq)]
pub enum NodeContent {
    Group(Vec<Node>),
    /// A model for each keyframe, in frame order.
    Shape(Vec<ShapeKey>),
}

/// A part, a group or an attachment point.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// Its name, visibility, pivot and so on.
    pub attributes: Attributes,
    /// The id of its layer, or −1.
    pub layer: i32,
    /// Its keyframes, in frame order. With none it is where its parent is.
    pub keys: Vec<Key>,
    pub content: NodeContent,
    /// The attributes of the group or shape.
    pub content_attributes: Attributes,
}

/// The last key at or before `frame`, or else the first.
fn key_at<K>(keys: &[K], frame: u32, frame_of: impl Fn(&K) -> u32) -> Option<&K> {
    let started = keys.partition_point(|key| frame_of(key) <= frame);
    keys.get(started.saturating_sub(1))
}

impl Node {
    /// A nameless node at its parent's origin.
    pub fn new(content: NodeContent) -> Self {
        Self {
            attributes: Attributes::new(),
            layer: -1,
            keys: vec![Key::default()],
            content,
            content_attributes: Attributes::new(),
        }
    }

    pub fn group(children: Vec<Self>) -> Self {
        Self::new(NodeContent::Group(children))
    }

    /// A nameless node that always shows one model.
    pub fn shape(model: usize) -> Self {
        Self::new(NodeContent::Shape(vec![ShapeKey { model, ..ShapeKey::default() }]))
    }

    /// The nodes in a group; none in a shape.
    pub fn children(&self) -> &[Self] {
        match &self.content {
            NodeContent::Group(children) => children,
            NodeContent::Shape(_) => &[],
        }
    }

    /// The models of a shape; none in a group.
    pub fn shape_keys(&self) -> &[ShapeKey] {
        match &self.content {
            NodeContent::Group(_) => &[],
            NodeContent::Shape(keys) => keys,
        }
    }

    /// This node and all beneath it, parents first.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children().iter().rev());
            Some(node)
        })
    }

    /// The last frame at which it has a keyframe of either kind.
    pub(super) fn last_keyframe(&self) -> u32 {
        let moved = self.keys.last().map_or(0, |key| key.frame);
        let shown = self.shape_keys().last().map_or(0, |key| key.frame);
        moved.max(shown)
    }

    /// Where it is at `frame`. Before its first keyframe, that one holds.
    pub fn placement_at(&self, frame: u32) -> Placement {
        key_at(&self.keys, frame, |key| key.frame).map(|key| key.placement).unwrap_or_default()
    }

    /// The model that it shows at `frame`.
    pub fn model_at(&self, frame: u32) -> Option<usize> {
        key_at(self.shape_keys(), frame, |key| key.frame).map(|key| key.model)
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        self.attributes.get(NAME).map_or("", String::as_str)
    }

    pub fn set_name(&mut self, name: &str) {
        self.set(NAME, (!name.is_empty()).then(|| name.to_owned()));
    }

    /// Whether it is hidden by itself, whatever its layer and parents are.
    pub fn hidden(&self) -> bool {
        flag(&self.attributes, HIDDEN)
    }

    pub fn set_hidden(&mut self, hidden: bool) {
        self.set(HIDDEN, hidden.then(|| "1".to_owned()));
    }

    /// Whether the painter refuses to edit it.
    pub fn locked(&self) -> bool {
        flag(&self.attributes, LOCKED)
    }

    pub fn set_locked(&mut self, locked: bool) {
        self.set(LOCKED, locked.then(|| "1".to_owned()));
    }

    /// Whether it was made as an attachment point, and not as a part that is still empty.
    pub fn is_attachment(&self) -> bool {
        flag(&self.attributes, ATTACHMENT)
    }

    pub fn mark_attachment(&mut self) {
        self.set(ATTACHMENT, Some("1".to_owned()));
    }

    /// Whether its children are the pieces of one part, which is baked with no faces between them.
    pub fn is_seamless(&self) -> bool {
        flag(&self.attributes, SEAMLESS)
    }

    pub fn mark_seamless(&mut self) {
        self.set(SEAMLESS, Some("1".to_owned()));
    }

    /// The point that it turns about, in its own space, if one was chosen.
    pub fn pivot(&self) -> Option<[f32; 3]> {
        let numbers = self.attributes.get(PIVOT)?.split_whitespace().map(|number| number.parse().ok());
        let pivot: [f32; 3] = numbers.collect::<Option<Vec<f32>>>()?.try_into().ok()?;
        pivot.iter().all(|value| value.abs() <= MAX_PIVOT).then_some(pivot)
    }

    pub fn set_pivot(&mut self, pivot: Option<[f32; 3]>) {
        // Adding zero turns −0 into 0.
        self.set(PIVOT, pivot.map(|[x, y, z]| format!("{} {} {}", x + 0.0, y + 0.0, z + 0.0)));
    }

    fn set(&mut self, key: &str, value: Option<String>) {
        set(&mut self.attributes, key, value);
    }
}
