//! glTF 2, as text or as GLB, through the `gltf` crate: the default scene at rest, Y up.

mod accessor;
mod buffers;
mod compression;
mod document;
mod materials;
mod nodes;
mod primitive;

use buffers::Buffers;
use foldhash::HashMap;
use gltf::mesh::Mode;
use gltf::{Gltf, Node};
use materials::Materials;
use nodes::Nodes;
use primitive::{Pose, corner_count};
use voxcade_voxelize::{Mesh, Up};

use super::error::MeshFault;
use super::loaded::{LoadedMesh, ReadSideFile};
use crate::formats::guard::guarded;

const OWN_GENERATOR: &[u8] = br#""generator":"voxbake"#;
/// A primitive takes about the memory of this many vertices, however few it has.
const PRIMITIVE_COST: usize = 64;

pub fn recognizes(bytes: &[u8]) -> bool {
    bytes.starts_with(document::MAGIC)
}

/// Whether another program has written it.
pub fn is_foreign(bytes: &[u8]) -> bool {
    !bytes.windows(OWN_GENERATOR.len()).any(|window| window == OWN_GENERATOR)
}

pub fn read(bytes: &[u8], read_side_file: ReadSideFile) -> Result<LoadedMesh, MeshFault> {
    let Gltf { document, blob } = guarded(MeshFault::Damaged, || document::parse(bytes))?;
    let nodes = Nodes::new(&document)?;
    check_counts(&nodes.shown)?;
    let buffers = Buffers::load(&document, blob, read_side_file)?;
    let mut materials = Materials::new(&document, &buffers, read_side_file);
    let mut skins = HashMap::default();
    let mut mesh = Mesh::new(Up::Y);
    for node in &nodes.shown {
        let Some(source) = node.mesh() else { continue };
        let skin = node.skin();
        if let Some(skin) = skin.as_ref().filter(|skin| !skins.contains_key(&skin.index())) {
            skins.insert(skin.index(), nodes.joints(skin, &buffers)?);
        }
        let pose = Pose {
            placement: nodes.placements[node.index()],
            joints: skin.map_or(&[], |skin| &skins[&skin.index()]),
            weights: morph_weights(node),
        };
        let mut surfaces = Vec::new();
        for primitive in source.primitives().filter(|primitive| corner_count(primitive) > 0) {
            let look = materials.look(&primitive.material())?;
            surfaces.push(primitive::surface(&primitive, look, &pose, &buffers)?);
        }
        let name = node.name().or(source.name()).unwrap_or_default();
        mesh.add(name, Some(pose.placement.w_axis.truncate()), surfaces)?;
    }
    LoadedMesh::new(mesh, materials.textures.warnings)
}

fn morph_weights<'a>(node: &Node<'a>) -> &'a [f32] {
    node.weights().or_else(|| node.mesh()?.weights()).unwrap_or_default()
}

/// A small file can show a large mesh a million times, so all is counted before any of it is read.
fn check_counts(shown: &[Node]) -> Result<(), MeshFault> {
    let mut vertices = 0usize;
    let mut triangles = 0usize;
    for node in shown {
        let weights = morph_weights(node);
        let passes = 1 + weights.iter().filter(|&&weight| weight != 0.0).count();
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            let corners = corner_count(&primitive);
            let stored = primitive.get(&gltf::Semantic::Positions).map_or(0, |positions| positions.count());
            let cost = corners.min(stored).saturating_mul(passes).max(PRIMITIVE_COST + weights.len());
            vertices = vertices.saturating_add(cost);
            triangles = triangles.saturating_add(if primitive.mode() == Mode::Triangles {
                corners / 3
            } else {
                corners
            });
            Mesh::check_counts(vertices, triangles)?;
        }
    }
    Ok(())
}
