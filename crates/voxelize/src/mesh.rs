//! Triangles with their colours, gathered from any format.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};
use voxcade_voxel::Swatch;

use crate::error::Error;
use crate::material::{Alpha, Material};

/// The most triangles in a mesh, counting each instance.
pub const MAX_TRIANGLES: usize = 1 << 24;
const MAX_VERTICES: usize = 3 * MAX_TRIANGLES;

/// The axis of a mesh that points up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Up {
    /// As in glTF.
    Y,
    /// As in a `.vox` file.
    Z,
}

/// Triangles of one material, in the space of the whole mesh.
#[derive(Debug, Default)]
pub struct Surface {
    /// Of the vertices.
    pub positions: Vec<Vec3>,
    /// Linear, with opacity. One for each vertex, or none.
    pub colors: Vec<Vec4>,
    /// One for each vertex, or none.
    pub uvs: Vec<Vec2>,
    /// The vertices of each, counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    /// What colours them.
    pub material: Material,
}

/// A node of a file, which can become a part.
#[derive(Debug)]
pub struct Object {
    pub name: String,
    pub origin: Option<Vec3>,
    /// Among the mesh's. Never empty.
    pub surfaces: Range<usize>,
}

/// The lowest and the highest corner of a box.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub min: Vec3,
    pub max: Vec3,
}

impl Extent {
    const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    fn include(&mut self, point: Vec3) {
        self.min = self.min.min(point);
        self.max = self.max.max(point);
    }
}

/// What a file of polygons shows. Every index in it is valid, and every corner finite.
#[derive(Debug)]
pub struct Mesh {
    /// As is usual for its format.
    pub up: Up,
    pub(crate) surfaces: Vec<Surface>,
    pub(crate) objects: Vec<Object>,
    pub(crate) extent: Extent,
    triangle_count: usize,
    vertex_count: usize,
}

impl Mesh {
    /// An empty mesh.
    pub fn new(up: Up) -> Self {
        Self {
            up,
            surfaces: Vec::new(),
            objects: Vec::new(),
            extent: Extent::EMPTY,
            triangle_count: 0,
            vertex_count: 0,
        }
    }

    /// Checks what a header states, before anything is read for it.
    pub fn check_counts(vertices: usize, triangles: usize) -> Result<(), Error> {
        if triangles > MAX_TRIANGLES {
            Err(Error::TooManyTriangles { limit: MAX_TRIANGLES })
        } else if vertices > MAX_VERTICES {
            Err(Error::TooManyVertices { limit: MAX_VERTICES })
        } else {
            Ok(())
        }
    }

    /// Adds a node, unless it has no triangles. `origin` is what it turns about, if its format says.
    pub fn add(&mut self, name: &str, origin: Option<Vec3>, surfaces: Vec<Surface>) -> Result<(), Error> {
        let first = self.surfaces.len();
        for surface in surfaces.into_iter().filter(|surface| !surface.triangles.is_empty()) {
            self.triangle_count += surface.triangles.len();
            self.vertex_count += surface.positions.len();
            Self::check_counts(self.vertex_count, self.triangle_count)?;
            for &vertex in surface.triangles.as_flattened() {
                let position = *surface.positions.get(vertex as usize).ok_or(Error::StrayVertex)?;
                if !position.is_finite() {
                    return Err(Error::NotFinite);
                }
                self.extent.include(position);
            }
            self.surfaces.push(surface);
        }
        if self.surfaces.len() > first {
            let origin = origin.filter(|origin| origin.is_finite());
            self.objects.push(Object { name: name.to_owned(), origin, surfaces: first..self.surfaces.len() });
        }
        Ok(())
    }

    /// Counting each instance.
    pub fn triangle_count(&self) -> usize {
        self.triangle_count
    }

    /// How many parts it can be made into.
    pub fn object_count(&self) -> usize {
        self.objects.len()
    }
}

impl Surface {
    /// Gives each three vertices a triangle.
    pub fn join_in_threes(&mut self) {
        let count = self.positions.len() as u32 / 3;
        self.triangles = (0..count).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner)).collect();
    }

    pub(crate) fn may_be_cut_out(&self) -> bool {
        self.material.alpha != Alpha::Opaque
    }

    /// The swatch of all its points, if they are alike.
    pub(crate) fn plain_swatch(&self) -> Option<Swatch> {
        let is_plain = self.colors.is_empty() && !self.material.is_textured();
        is_plain.then(|| self.material.swatch(Vec4::ONE, Vec2::ZERO))
    }

    /// `weights` are those of the triangle's corners at the point.
    pub(crate) fn swatch(&self, triangle: usize, weights: Vec3) -> Swatch {
        let (color, uv) = self.attributes(triangle, weights);
        self.material.swatch(color, uv)
    }

    pub(crate) fn is_cut_out(&self, triangle: usize, weights: Vec3) -> bool {
        let (color, uv) = self.attributes(triangle, weights);
        self.material.is_cut_out(color, uv)
    }

    fn attributes(&self, triangle: usize, weights: Vec3) -> (Vec4, Vec2) {
        let mut color = Vec4::ZERO;
        let mut uv = Vec2::ZERO;
        for (vertex, weight) in self.triangles[triangle].into_iter().zip(weights.to_array()) {
            color += weight * self.colors.get(vertex as usize).copied().unwrap_or(Vec4::ONE);
            uv += weight * self.uvs.get(vertex as usize).copied().unwrap_or_default();
        }
        (color, uv)
    }
}
