//! One primitive of a glTF mesh, where one node shows it.

use glam::{Mat4, Vec3, Vec4};
use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};
use voxcade_voxelize::{Error, Material, Surface, strip_triangles};

use super::accessor::Numbers;
use super::buffers::Buffers;
use super::materials::Look;
use crate::formats::polygons::error::MeshFault;

/// What moves the vertices of a node's mesh.
pub struct Pose<'a> {
    pub placement: Mat4,
    /// Of its skin, which takes the place of the placement.
    pub joints: &'a [Mat4],
    /// Of its morph targets.
    pub weights: &'a [f32],
}

/// How many corners its triangles are made from. Points and lines have none.
pub fn corner_count(primitive: &Primitive) -> usize {
    let has_faces = matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
    match primitive.get(&Semantic::Positions) {
        Some(positions) if has_faces => primitive.indices().unwrap_or(positions).count(),
        _ => 0,
    }
}

pub fn surface(
    primitive: &Primitive,
    look: Option<Look>,
    pose: &Pose,
    buffers: &Buffers,
) -> Result<Surface, MeshFault> {
    let Some(positions) = primitive.get(&Semantic::Positions) else { return Ok(Surface::default()) };
    let positions = Numbers::new(&positions, 0, buffers)?;
    if !positions.is_stored() {
        return Err(MeshFault::Unsupported("positions that are in no buffer".to_owned()));
    }
    let mut corners: Vec<u32> = match primitive.indices() {
        Some(indices) => {
            let indices = Numbers::new(&indices, 0, buffers)?;
            if !indices.is_stored() {
                return Err(MeshFault::Unsupported("indices that are in no buffer".to_owned()));
            }
            (0..indices.count).map(|corner| indices.index(corner)).collect()
        }
        None => (0..positions.count as u32).collect(),
    };
    if corners.iter().any(|&vertex| vertex as usize >= positions.count) {
        return Err(Error::StrayVertex.into());
    }
    // Many primitives may each use a few of the same vertices. Such a one takes only its own.
    let mut vertices: Vec<u32> = (0..corners.len().min(positions.count) as u32).collect();
    if corners.len() < positions.count {
        std::mem::swap(&mut vertices, &mut corners);
    }
    let attributes = Attributes { primitive, buffers, vertices: &vertices, count: positions.count };

    let mut surface = Surface { triangles: triangles(&corners, primitive.mode()), ..Surface::default() };
    surface.positions = attributes.read(&positions, Vec4::ZERO).map(Vec4::truncate).collect();
    attributes.morph(&mut surface.positions, pose.weights)?;
    if attributes.place(&mut surface.positions, pose)?.determinant() < 0.0 {
        for triangle in &mut surface.triangles {
            triangle.reverse();
        }
    }
    if let Some(accessor) = primitive.get(&Semantic::Colors(0)) {
        let colors = Numbers::new(&accessor, positions.count, buffers)?.normalized(&accessor);
        surface.colors = attributes.read(&colors, Vec4::ONE).collect();
    }
    let Some(Look { material, uv_set }) = look else {
        if surface.colors.is_empty() {
            surface.material = Material::unpainted();
        }
        return Ok(surface);
    };
    if material.is_textured()
        && let Some(uvs) = attributes.get(&Semantic::TexCoords(uv_set))?
    {
        surface.uvs = attributes.read(&uvs, Vec4::ZERO).map(|uv| uv.truncate().truncate()).collect();
    }
    surface.material = material;
    Ok(surface)
}

fn triangles(corners: &[u32], mode: Mode) -> Vec<[u32; 3]> {
    match mode {
        Mode::TriangleStrip => strip_triangles(corners).collect(),
        Mode::TriangleFan => corners.windows(2).skip(1).map(|two| [corners[0], two[0], two[1]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    }
}

/// The vertices that a surface takes of a primitive's.
struct Attributes<'a> {
    primitive: &'a Primitive<'a>,
    buffers: &'a Buffers,
    vertices: &'a [u32],
    /// Of all the primitive's.
    count: usize,
}

impl Attributes<'_> {
    fn get(&self, semantic: &Semantic) -> Result<Option<Numbers<'_>>, MeshFault> {
        self.primitive
            .get(semantic)
            .map(|accessor| Numbers::new(&accessor, self.count, self.buffers))
            .transpose()
    }

    fn read(&self, numbers: &Numbers, padding: Vec4) -> impl Iterator<Item = Vec4> {
        self.vertices.iter().map(move |&vertex| numbers.vector(vertex as usize, padding))
    }

    fn morph(&self, positions: &mut [Vec3], weights: &[f32]) -> Result<(), MeshFault> {
        for (target, &weight) in self.primitive.morph_targets().zip(weights) {
            let Some(shifts) = target.positions().filter(|_| weight != 0.0) else { continue };
            let shifts = Numbers::new(&shifts, self.count, self.buffers)?;
            for (position, shift) in positions.iter_mut().zip(self.read(&shifts, Vec4::ZERO)) {
                *position += weight * shift.truncate();
            }
        }
        Ok(())
    }

    /// Moves the positions into the scene's space. It returns a placement that mirrors if they were mirrored.
    fn place(&self, positions: &mut [Vec3], pose: &Pose) -> Result<Mat4, MeshFault> {
        let skinning = self.get(&Semantic::Joints(0))?.zip(self.get(&Semantic::Weights(0))?);
        let Some(((joints, weights), first)) = skinning.zip(pose.joints.first()) else {
            for position in positions {
                *position = moved(pose.placement, *position);
            }
            return Ok(pose.placement);
        };
        let influences = self.read(&joints, Vec4::ZERO).zip(self.read(&weights, Vec4::ZERO));
        for (position, (joints, weights)) in positions.iter_mut().zip(influences) {
            let mut sum = Vec3::ZERO;
            for (joint, weight) in joints.to_array().into_iter().zip(weights.to_array()) {
                sum += weight * moved(*pose.joints.get(joint as usize).unwrap_or(first), *position);
            }
            let total = weights.element_sum();
            *position = if total > 0.0 { sum / total } else { moved(*first, *position) };
        }
        Ok(*first)
    }
}

fn moved(placement: Mat4, position: Vec3) -> Vec3 {
    (placement * position.extend(1.0)).truncate()
}
