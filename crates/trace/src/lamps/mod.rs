//! Glowing voxels, sampled as lights.
//!
//! The scene is cut into regions. For each, and for each way that a surface there can look, a table
//! gives every cluster of glowing faces a chance that follows the light it is likely to bring. So choosing
//! a lamp takes two binary searches, however many there are. A table is made when it is first needed.

mod faces;

use std::sync::OnceLock;

use glam::{UVec3, Vec2, Vec3};

use self::faces::{Cluster, Face, cluster, glowing_faces};
use crate::geometry::{Geometry, STEPS};
use crate::material::{Material, luminance};

/// Along the scene's longest side.
const REGIONS: f32 = 24.0;
/// Every cluster keeps some chance, since a guess from the middle of a region can be wrong.
const LEAST_FACING: f32 = 0.02;

pub struct Lamps {
    faces: Vec<Face>,
    /// For each face, the share of its cluster's power that it and those before it have.
    shares: Vec<f32>,
    clusters: Vec<Cluster>,
    /// The lowest corner of the regions.
    corner: Vec3,
    region_size: f32,
    regions: UVec3,
    /// For each region and side, the running sum of the clusters' importance.
    tables: Vec<OnceLock<Box<[f32]>>>,
    /// The square of the distance within which a table no longer tells nearer from further.
    blur: f32,
}

/// The chances of the clusters, for one point of a surface.
#[derive(Clone, Copy)]
pub struct Chances<'a>(&'a [f32]);

/// A cluster that has been chosen.
#[derive(Clone, Copy)]
pub struct Choice {
    cluster: usize,
    pub chance: f32,
    /// The [`Chances::lamplight`] that it was chosen by.
    pub lamplight: f32,
}

/// A point of a glowing face.
pub struct LampSample {
    pub position: Vec3,
    pub normal: Vec3,
    pub glow: Vec3,
    /// For each unit of area.
    pub density: f32,
}

impl Lamps {
    /// There are none if nothing glows, or nearly everything.
    pub fn new(geometry: &Geometry, materials: &[Material; 256]) -> Option<Self> {
        let mut faces = glowing_faces(geometry, materials);
        if faces.is_empty() {
            return None;
        }
        let clusters = cluster(&mut faces);
        let mut shares = Vec::new();
        for cluster in &clusters {
            let mut sum = 0.0;
            for face in &faces[cluster.faces.clone()] {
                sum += face.power;
                shares.push(sum / cluster.power);
            }
        }
        let [corner, high] = geometry.bounds();
        let region_size = (high - corner).max_element() / REGIONS;
        let regions = ((high - corner) / region_size).ceil().as_uvec3().max(UVec3::ONE);
        let tables = vec![OnceLock::new(); regions.element_product() as usize * STEPS.len()];
        let power: f32 = clusters.iter().map(|cluster| cluster.power).sum();
        let spread = clusters.iter().map(|cluster| cluster.spread * cluster.power).sum::<f32>() / power;
        let blur = region_size * region_size / 2.0 + spread;
        Some(Self { faces, shares, clusters, corner, region_size, regions, tables, blur })
    }

    #[inline]
    pub fn chances(&self, position: Vec3, normal: Vec3) -> Chances<'_> {
        let region = ((position - self.corner) / self.region_size).as_uvec3().min(self.regions - 1);
        let axis = normal.abs().max_position();
        let side = 2 * axis + usize::from(normal[axis] < 0.0);
        let index = region.x + self.regions.x * (region.y + self.regions.y * region.z);
        let sums = self.tables[index as usize * STEPS.len() + side].get_or_init(|| self.table(region, side));
        Chances(sums)
    }

    fn table(&self, region: UVec3, side: usize) -> Box<[f32]> {
        let middle = self.corner + (region.as_vec3() + 0.5) * self.region_size;
        let normal = STEPS[side].as_vec3();
        let mut sum = 0.0;
        let running_sum = |cluster: &Cluster| {
            let doubt = self.region_size * self.region_size / 2.0 + cluster.spread;
            let way = cluster.middle - middle;
            let squared = way.length_squared() + doubt;
            let cosine = |along: f32| ((along + doubt.sqrt()) / squared.sqrt()).clamp(0.0, 1.0);
            let agreement = cluster.normal.length();
            let sent = cosine(-way.dot(cluster.normal)) * agreement + (1.0 - agreement) / 4.0;
            sum += cluster.power * (sent * cosine(way.dot(normal))).max(LEAST_FACING) / squared;
            sum
        };
        self.clusters.iter().map(running_sum).collect()
    }

    /// `face` and `point` are random numbers.
    #[inline]
    pub fn sample(&self, choice: Choice, face: f32, point: Vec2) -> LampSample {
        let cluster = &self.clusters[choice.cluster];
        let face = &self.faces[cluster.faces.start + place_of(&self.shares[cluster.faces.clone()], face)];
        LampSample {
            position: face.middle + face.edges[0] * (point.x - 0.5) + face.edges[1] * (point.y - 0.5),
            normal: face.normal,
            glow: face.glow,
            density: choice.chance * luminance(face.glow) / cluster.power,
        }
    }

    /// About the density, by solid angle, with which a lamp of this glow and distance is chosen where there is
    /// so much `lamplight`. It only shares a lamp's light out between the two ways to find it, so it need not
    /// be exact, and a path that hits a lamp need not know which one that is.
    #[inline]
    pub fn rough_density(&self, lamplight: f32, glow: Vec3, distance: f32) -> f32 {
        let squared = distance * distance;
        luminance(glow) * squared / (lamplight * (squared + self.blur))
    }
}

impl Chances<'_> {
    /// About the irradiance that all lamps would bring if nothing stood in the way.
    #[inline]
    pub fn lamplight(self) -> f32 {
        self.0[self.0.len() - 1]
    }

    #[inline]
    pub fn choose(self, random: f32) -> Choice {
        let lamplight = self.lamplight();
        let cluster = place_of(self.0, random * lamplight);
        let below = if cluster == 0 { 0.0 } else { self.0[cluster - 1] };
        Choice { cluster, chance: (self.0[cluster] - below) / lamplight, lamplight }
    }
}

/// The first of some running sums that is above `value`, or else the last.
#[inline]
fn place_of(sums: &[f32], value: f32) -> usize {
    sums[..sums.len() - 1].partition_point(|&sum| sum <= value)
}
