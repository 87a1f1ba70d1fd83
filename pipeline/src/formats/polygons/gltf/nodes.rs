//! Where a glTF file's nodes are at rest, and which of them show.

use glam::{Mat3, Mat4};
use gltf::{Document, Node, Skin};

use super::accessor::Numbers;
use super::buffers::Buffers;
use crate::formats::polygons::error::MeshFault;

pub struct Nodes<'a> {
    /// From each node's space to the scene's.
    pub placements: Vec<Mat4>,
    /// Those of the default scene that have a mesh, parents first.
    pub shown: Vec<Node<'a>>,
}

impl<'a> Nodes<'a> {
    pub fn new(document: &'a Document) -> Result<Self, MeshFault> {
        let count = document.nodes().len();
        let mut has_parent = vec![false; count];
        for child in document.nodes().flat_map(|node| node.children()) {
            if has_parent[child.index()] {
                return Err(tangled(&child));
            }
            has_parent[child.index()] = true;
        }
        let scene = document.default_scene().or_else(|| document.scenes().next());
        let mut starts_scene = vec![scene.is_none(); count];
        for node in scene.iter().flat_map(|scene| scene.nodes()) {
            starts_scene[node.index()] = true;
        }

        let mut placements = vec![None; count];
        let mut shown = Vec::new();
        let roots = document.nodes().filter(|node| !has_parent[node.index()]);
        let mut pending: Vec<_> = roots.map(|node| (node, Mat4::IDENTITY, false)).collect();
        pending.reverse();
        while let Some((node, parent, is_parent_shown)) = pending.pop() {
            let placement = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
            placements[node.index()] = Some(placement);
            let is_shown = is_parent_shown || starts_scene[node.index()];
            let first_child = pending.len();
            pending.extend(node.children().map(|child| (child, placement, is_shown)));
            pending[first_child..].reverse();
            // An animation hides a node by scaling it to nothing.
            if is_shown && node.mesh().is_some() && Mat3::from_mat4(placement) != Mat3::ZERO {
                shown.push(node);
            }
        }
        let placements = document.nodes().map(|node| placements[node.index()].ok_or_else(|| tangled(&node)));
        Ok(Self { placements: placements.collect::<Result<_, _>>()?, shown })
    }

    /// For each joint of a skin, from the mesh's space to the scene's.
    pub fn joints(&self, skin: &Skin, buffers: &Buffers) -> Result<Vec<Mat4>, MeshFault> {
        let mut joints: Vec<Mat4> = skin.joints().map(|joint| self.placements[joint.index()]).collect();
        if let Some(accessor) = skin.inverse_bind_matrices() {
            let inverse_binds = Numbers::new(&accessor, joints.len(), buffers)?;
            for (index, joint) in joints.iter_mut().enumerate() {
                *joint *= inverse_binds.matrix(index);
            }
        }
        Ok(joints)
    }
}

fn tangled(node: &Node) -> MeshFault {
    MeshFault::Invalid {
        place: format!("nodes[{}]", node.index()),
        cause: "within itself, or within two nodes",
    }
}
