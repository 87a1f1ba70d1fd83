//! The lights and atmospheres of one tick.

use voxcade_defs::EntityId;
use voxcade_defs::components::{Atmosphere, Light};

use crate::blend;
use crate::entities::Entities;
use crate::space::Pose;

/// A light that shines.
#[derive(Clone)]
pub struct LightView {
    /// Whose it is.
    pub id: EntityId,
    /// The entity's, in world space.
    pub pose: Pose,
    /// Its colour, strength and reach.
    pub light: Light,
    /// How far it has blended in, from 0 to 1.
    pub weight: f32,
    /// Whether it comes suddenly and goes again.
    pub is_flash: bool,
}

/// An atmosphere that counts.
#[derive(Clone)]
pub struct AtmosphereView {
    /// What it changes.
    pub atmosphere: Atmosphere,
    /// How far it has blended in, from 0 to 1.
    pub weight: f32,
    /// Whether it comes suddenly and goes again.
    pub is_flash: bool,
    /// In ticks. One with no blend is older than any.
    pub age: u32,
}

/// All that changes a level's own light.
#[derive(Clone, Default)]
pub struct Lights {
    /// In any order.
    pub points: Vec<LightView>,
    /// Each is laid over those before it.
    pub atmospheres: Vec<AtmosphereView>,
}

impl Lights {
    pub(crate) fn capture(&mut self, entities: &Entities) {
        let tables = &entities.tables;
        self.points.clear();
        for (id, light) in tables.light.iter().filter(|&(id, _)| entities.is_active(id)) {
            let blend = tables.blend.get(id);
            self.points.push(LightView {
                id,
                pose: entities.pose(id),
                light: light.clone(),
                weight: blend::weight(blend),
                is_flash: blend::is_flash(blend),
            });
        }
        self.atmospheres.clear();
        for (id, atmosphere) in tables.atmosphere.iter().filter(|&(id, _)| entities.is_active(id)) {
            let blend = tables.blend.get(id);
            self.atmospheres.push(AtmosphereView {
                atmosphere: atmosphere.clone(),
                weight: blend::weight(blend),
                is_flash: blend::is_flash(blend),
                age: blend.map_or(u32::MAX, |blend| blend.age),
            });
        }
        self.atmospheres
            .sort_by(|a, b| a.atmosphere.priority.total_cmp(&b.atmosphere.priority).then(b.age.cmp(&a.age)));
    }
}
