//! The glowing faces of a scene, in clusters of those that lie together and look the same way.

use std::ops::Range;

use glam::Vec3;

use crate::geometry::{Geometry, STEPS};
use crate::material::{Material, luminance};
use crate::model::box_around;

/// Where more faces glow, paths find them well enough by chance.
const MAX_FACES: usize = 1 << 19;
const MAX_CLUSTERS: usize = 256;

#[derive(Clone, Copy)]
pub struct Face {
    pub middle: Vec3,
    pub edges: [Vec3; 2],
    pub normal: Vec3,
    pub glow: Vec3,
    /// Its luminance times its area.
    pub power: f32,
}

pub struct Cluster {
    pub faces: Range<usize>,
    pub power: f32,
    pub middle: Vec3,
    /// The mean square of the distance from there to its light.
    pub spread: f32,
    /// The mean normal, which is the shorter the more they differ.
    pub normal: Vec3,
}

/// Those that can be seen, or none if they are too many.
pub fn glowing_faces(geometry: &Geometry, materials: &[Material; 256]) -> Vec<Face> {
    let mut glows = materials.map(|material| material.glow != Vec3::ZERO);
    glows[0] = false;
    let mut faces = Vec::new();
    if !glows.contains(&true) {
        return faces;
    }
    for part in &geometry.parts {
        let bricks = &part.volume.bricks;
        for (cell, color) in bricks.cells_of(&glows) {
            let material = &materials[usize::from(color)];
            for (side, step) in STEPS.into_iter().enumerate() {
                let cover = bricks.get(cell.wrapping_add_signed(step));
                if cover != 0 && (material.is_glass || !materials[usize::from(cover)].is_glass) {
                    continue;
                }
                if faces.len() == MAX_FACES {
                    return Vec::new();
                }
                let edges = [1, 2].map(|turn| Vec3::from(part.to_scene.matrix3.col((side / 2 + turn) % 3)));
                faces.push(Face {
                    middle: part.to_scene.transform_point3(cell.as_vec3() + 0.5 + step.as_vec3() * 0.5),
                    edges,
                    normal: part.frames[side].normal,
                    glow: material.glow,
                    power: luminance(material.glow) * edges[0].cross(edges[1]).length(),
                });
            }
        }
    }
    faces
}

/// Sorts the faces by cluster. The cluster that matters most is split, again and again.
pub fn cluster(faces: &mut [Face]) -> Vec<Cluster> {
    let mut clusters = vec![Cluster::of(faces, 0..faces.len())];
    while clusters.len() < MAX_CLUSTERS {
        let need = |&index: &usize| clusters[index].power.sqrt() * clusters[index].spread;
        let divisible = (0..clusters.len()).filter(|&index| clusters[index].faces.len() > 1);
        let Some(index) = divisible.max_by(|a, b| need(a).total_cmp(&need(b))) else { break };
        let Range { start, end } = clusters[index].faces;
        let middle = start + split(&mut faces[start..end]);
        clusters[index] = Cluster::of(faces, start..middle);
        // Neighbours stay together, so that evenly spread numbers choose evenly spread lamps.
        clusters.insert(index + 1, Cluster::of(faces, middle..end));
    }
    clusters
}

/// Sorts faces across their longest extent, or by their normals once they are close. Returns where to part them.
fn split(faces: &mut [Face]) -> usize {
    /// Faces that look opposite ways differ as much as those that lie this far apart.
    const TURN: f32 = 4.0;
    let places = box_around(faces.iter().map(|face| face.middle));
    let normals = box_around(faces.iter().map(|face| face.normal * TURN / 2.0));
    let extent = |[low, high]: [Vec3; 2]| high - low;
    let by_place = extent(places).max_element() >= extent(normals).max_element();
    let axis = extent(if by_place { places } else { normals }).max_position();
    let key = |face: &Face| if by_place { face.middle[axis] } else { face.normal[axis] };
    faces.sort_by(|a, b| key(a).total_cmp(&key(b)));
    let halfway = key(&faces[0]).midpoint(key(&faces[faces.len() - 1]));
    faces.partition_point(|face| key(face) < halfway).max(1)
}

impl Cluster {
    fn of(all: &[Face], faces: Range<usize>) -> Self {
        let own = &all[faces.clone()];
        let power: f32 = own.iter().map(|face| face.power).sum();
        let middle = own.iter().map(|face| face.middle * face.power).sum::<Vec3>() / power;
        let normal = own.iter().map(|face| face.normal * face.power).sum::<Vec3>() / power;
        let spread =
            own.iter().map(|face| face.middle.distance_squared(middle) * face.power).sum::<f32>() / power;
        Self { faces, power, middle, spread, normal }
    }
}
