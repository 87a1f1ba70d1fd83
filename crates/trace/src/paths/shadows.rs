//! Rays towards the sun and the lamps.
//!
//! They go straight through glass, which only tints them. True caustics would take thousands of samples,
//! and without them the bed of a pond and the ground around a lantern would be dark.

use glam::{Vec2, Vec3};

use super::stage::{Stage, share_of};
use super::vertex::Vertex;
use crate::film::Sample;
use crate::geometry::{Caster, Ray};
use crate::lamps::{Choice, Lamps};
use crate::lighting::SunDisc;
use crate::material::REFRACTION;

/// The most faces of glass that light gets through.
const MAX_CROSSINGS: usize = 16;
/// A ray to a lamp stops short of it by this share of the way, and a little more.
const SHORT_OF_LAMP: f32 = 1e-3;

#[derive(Clone, Copy)]
struct Shadow {
    sample: u32,
    light: Vec3,
    /// This ray's share of the light. Paths that hit the sun or the lamp by chance bring the rest.
    share: f32,
    length: f32,
}

#[derive(Default)]
pub struct Shadows {
    rays: Vec<Ray>,
    shadows: Vec<Shadow>,
    /// Each with the index of the vertex that has chosen it.
    choices: Vec<(usize, Choice)>,
}

impl Shadows {
    pub fn ask_sun(&mut self, stage: &Stage, sun: &SunDisc, vertices: &[Vertex], samples: &mut [Sample]) {
        let irradiance = sun.radiance / sun.density;
        for vertex in vertices {
            let direction = sun.direction(vertex.random_point());
            let local = vertex.frame.local(direction);
            if local.z <= 0.0 || (stage.ground.is_some() && direction.y < 0.0) {
                continue;
            }
            let (reflected, density) = vertex.lobes.reflect(local);
            let light = vertex.path.throughput * reflected * irradiance;
            let share = share_of(sun.density, density);
            self.rays.push(Ray::endless(vertex.position + vertex.lift, direction));
            self.shadows.push(Shadow { sample: vertex.path.sample, light, share, length: f32::MAX });
            if vertex.catches_shadow {
                samples[vertex.path.sample as usize].light -= light * share;
            }
        }
    }

    pub fn ask_lamps(&mut self, stage: &Stage, lamps: &Lamps, vertices: &[Vertex]) {
        self.choices.clear();
        for (index, vertex) in vertices.iter().enumerate() {
            let Some(chances) = vertex.chances else { continue };
            let likely = chances.lamplight() * stage.glow * vertex.path.throughput.max_element();
            let chance = (likely / stage.faint_light).min(1.0);
            if likely > 0.0 && vertex.random[0] < chance {
                let mut choice = chances.choose(vertex.random[0] / chance);
                choice.chance *= chance;
                self.choices.push((index, choice));
            }
        }
        for &(index, choice) in &self.choices {
            let vertex = &vertices[index];
            let [_, face, across, along] = vertex.random;
            let lamp = lamps.sample(choice, face, Vec2::new(across, along));
            let origin = vertex.position + vertex.lift;
            let (direction, distance) = (lamp.position - origin).normalize_and_length();
            let local = vertex.frame.local(direction);
            let facing = -direction.dot(lamp.normal);
            if local.z <= 0.0 || facing <= 0.0 {
                continue;
            }
            let (reflected, density) = vertex.lobes.reflect(local);
            let solid_angle = facing / (distance * distance * lamp.density);
            let light = vertex.path.throughput * reflected * lamp.glow * (stage.glow * solid_angle);
            let share = share_of(lamps.rough_density(choice.lamplight, lamp.glow, distance), density);
            let length = distance - (distance + 1.0) * SHORT_OF_LAMP;
            self.rays.push(Ray { origin, direction, far: length });
            self.shadows.push(Shadow { sample: vertex.path.sample, light, share, length });
        }
    }

    /// Casts all rays, and gives their samples the light of those that get through.
    pub fn resolve(&mut self, stage: &Stage, caster: &mut Caster, samples: &mut [Sample]) {
        for _ in 0..=MAX_CROSSINGS {
            if self.rays.is_empty() {
                break;
            }
            caster.cast(&stage.scene.geometry, &mut self.rays);
            for (shadow, hit) in self.shadows.iter().zip(&caster.hits) {
                let share = if hit.is_none() { shadow.share } else { 0.0 };
                samples[shadow.sample as usize].light += shadow.light * share;
            }
            let going_on = if stage.scene.has_glass { self.cross_glass(stage, caster) } else { 0 };
            self.rays.truncate(going_on);
            self.shadows.truncate(going_on);
        }
        self.rays.clear();
        self.shadows.clear();
    }

    /// Takes the rays that have hit glass through it, and puts them first. Returns how many they are.
    fn cross_glass(&mut self, stage: &Stage, caster: &Caster) -> usize {
        let mut count = 0;
        for (index, hit) in caster.hits.iter().enumerate() {
            let Some(hit) = *hit else { continue };
            let ray = self.rays[index];
            let Some(surface) = stage.scene.geometry.surface(&ray, hit) else { continue };
            let material = &stage.scene.materials[usize::from(surface.color)];
            if !material.is_glass {
                continue;
            }
            // Light is spread over a wider angle in air than in glass.
            let widening = REFRACTION * REFRACTION;
            let passed = if surface.is_from_within {
                material.tint / widening
            } else {
                material.transmittance(-ray.direction.dot(surface.frame.normal)) * widening
            };
            let shadow = self.shadows[index];
            let origin = surface.position - surface.lift;
            // The new ray is a little aside of the old, and must still stop short of a lamp that it grazes.
            let length = shadow.length - hit.distance - 16.0 * surface.lift.length();
            self.rays[count] = Ray { origin, direction: ray.direction, far: length };
            self.shadows[count] = Shadow { light: shadow.light * passed, share: 1.0, length, ..shadow };
            count += 1;
        }
        count
    }
}
