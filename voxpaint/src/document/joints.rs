//! Joints. A shape of a `.vox` file has no children, so a part that carries others lies with them in a
//! group: its joint. The joint has the keys, and the part is marked as its body.

use voxcade_voxel::Node;

use super::tree::{Document, NodePath};

const BODY: &str = "voxcade_jointed";

fn is_body(node: &Node) -> bool {
    node.attributes.contains_key(BODY) && !node.shape_keys().is_empty()
}

pub fn set_body(node: &mut Node, is_body: bool) {
    if is_body {
        node.attributes.insert(BODY.to_owned(), "1".to_owned());
    } else {
        node.attributes.remove(BODY);
    }
}

impl Document {
    /// The part whose joint this is.
    pub fn body_of(&self, joint: &[usize]) -> Option<NodePath> {
        let index = self.node(joint)?.children().iter().position(is_body)?;
        (!joint.is_empty()).then(|| [joint, &[index]].concat())
    }

    /// The node that moves when this one is moved or keyed: its joint, or else itself.
    pub fn joint_of<'a>(&self, path: &'a [usize]) -> &'a [usize] {
        match path.split_last() {
            Some((_, parent))
                if self.node(path).is_some_and(is_body) && self.body_of(parent).as_deref() == Some(path) =>
            {
                parent
            }
            _ => path,
        }
    }

    /// The node that stands for this one when the artist chooses it: a joint's part, or else itself.
    pub fn face_of(&self, path: &[usize]) -> NodePath {
        self.body_of(path).unwrap_or_else(|| path.to_vec())
    }

    /// Every node that can have keys of its own, parents first.
    pub fn bones(&self) -> Vec<NodePath> {
        let mut paths = self.paths();
        paths.retain(|path| self.joint_of(path) == path);
        paths
    }

    /// A node's name, or for a joint that of its part.
    pub fn bone_name(&self, path: &[usize]) -> &str {
        self.node(&self.face_of(path)).map_or("", Node::name)
    }
}
