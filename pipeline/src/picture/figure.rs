//! What a picture shows.

use glam::Vec3;
use voxcade_pack::{Affine, Model, ModelPose, Pack, Palette, Quad, Shape, Vertex};

use super::camera::{Reach, floor_of};
use super::{MAX_TRIANGLES, RenderError, View};

/// A model in one pose.
pub struct Figure<'a> {
    pub palette: &'a Palette,
    /// The model's own.
    pub origin: Vec3,
    /// Where the model stands at rest, from its origin. So a figure that jumps leaves the ground.
    floor: f32,
    /// In the order of their parts.
    pub shapes: Vec<PosedShape<'a>>,
}

pub struct PosedShape<'a> {
    /// Shapes of one name are the same.
    pub name: &'a str,
    pub shape: Shape<'a>,
    /// From its cells to the model's space. It may mirror, shear or flatten.
    pub transform: Affine,
}

impl<'a> Figure<'a> {
    pub fn new(pack: &'a Pack, model: &'a Model, pose: &ModelPose) -> Result<Self, RenderError> {
        let mut shapes = Vec::new();
        let mut triangles = 0;
        for (_, name, transform) in model.posed_shapes(pose) {
            // A scale of 0 is how a rig hides a part.
            if transform.columns[..3] == [[0.0; 3]; 3] {
                continue;
            }
            let shape = pack.shape(name)?;
            triangles += shape.mesh.triangle_count();
            if triangles > MAX_TRIANGLES {
                return Err(RenderError::TooManyTriangles);
            }
            shapes.push(PosedShape { name, shape, transform });
        }
        Ok(Self {
            palette: pack.palette(&model.palette)?,
            origin: model.origin.into(),
            floor: floor_of(model),
            shapes,
        })
    }

    pub(super) fn triangle_count(&self) -> usize {
        self.shapes.iter().map(|posed| posed.shape.mesh.triangle_count()).sum()
    }

    /// Where a vertex of one of its shapes is, from the origin.
    pub(super) fn position(&self, posed: &PosedShape, vertex: Vertex) -> Vec3 {
        Vec3::from(posed.transform.point(vertex.position.map(f32::from))) - self.origin
    }

    /// The smallest box around it, as `view` sees it.
    pub(super) fn reach(&self, view: &View) -> Reach {
        let turn = view.turn();
        let slope = view.slope();
        let mut reach = Reach { floor: self.floor, ..Reach::NONE };
        for posed in &self.shapes {
            let mesh = posed.shape.mesh;
            for vertex in
                mesh.vertices.iter().copied().chain(mesh.quads.iter().copied().flat_map(Quad::corners))
            {
                let position = self.position(posed, vertex);
                let point = turn * position;
                let slack = Vec3::new(slope, slope, 0.0) * point.z;
                reach = reach.union(Reach { low: point - slack, high: point + slack, floor: position.y });
            }
        }
        reach
    }
}
