//! A model that is ready to trace, and how it is pictured.

use glam::Vec2;

use crate::camera::{Camera, Lens};
use crate::geometry::{Caster, Geometry};
use crate::lamps::Lamps;
use crate::lighting::Lighting;
use crate::material::Material;
use crate::model::{Model, TooLarge};

/// One pose of a model. Any number of pictures can be taken of it.
pub struct Scene {
    pub(crate) geometry: Geometry,
    pub(crate) materials: [Material; 256],
    pub(crate) lamps: Option<Lamps>,
    pub(crate) has_glass: bool,
}

/// All that decides which light reaches a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// The width and height, in pixels.
    pub size: [u32; 2],
    /// Whether edges are smoothed. If not, a pixel shows only what is at its middle.
    pub smooth: bool,
    /// Where it is taken from.
    pub camera: Camera,
    /// The sun and the sky.
    pub lighting: Lighting,
    /// The height of a ground that is not seen, but that catches shadows and throws light back.
    pub ground: Option<f32>,
}

impl Scene {
    /// Works out what lets rays skip empty space, and finds the glowing faces.
    pub fn new(model: &Model) -> Result<Self, TooLarge> {
        let geometry = Geometry::new(model)?;
        let materials = model.palette.0.map(Material::from);
        let lamps = Lamps::new(&geometry, &materials);
        let is_glass = |color: u8| model.palette[color].is_glass();
        let has_glass = model.shapes.iter().any(|runs| runs.iter().any(|run| is_glass(run.color)));
        Ok(Self { geometry, materials, lamps, has_glass })
    }

    /// The [`Camera::focus`] that makes sharp what is at a point of the picture, if anything is there.
    /// The top left is (0, 0) and the bottom right (1, 1).
    pub fn focus_at(&self, shot: &Shot, point: [f32; 2]) -> Option<f32> {
        let lens = self.lens(&Shot { camera: Camera { aperture: 0.0, ..shot.camera }, ..*shot });
        let mut rays = [lens.ray(point.into(), Vec2::ZERO)];
        let mut caster = Caster::new();
        caster.cast(&self.geometry, &mut rays);
        caster.hits[0].map(|hit| lens.depth_of(rays[0].at(hit.distance)))
    }

    pub(crate) fn lens(&self, shot: &Shot) -> Lens {
        let aspect = shot.size[0] as f32 / shot.size[1] as f32;
        Lens::new(&shot.camera, aspect, self.geometry.zero, self.geometry.bounds())
    }
}
