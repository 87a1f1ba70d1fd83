//! A level's light as its atmospheres have changed it, and the lights of entities and bursts.

use glam::{Vec2, Vec3};
use voxcade_defs::components::Atmosphere;
use voxcade_defs::{Color, Level};
use voxcade_render::{Frame, Lighting, PointLight, Ripple, linear};
use voxcade_sim::{AtmosphereView, LightView};

use super::scene::Scene;

/// In diagonals of the field, the radius within which shadows fall. It takes in the scenery beside the field.
const SHADOW_REACH: f32 = 1.3;
/// The most strength that the lights of bursts have together, so that a bomb does not white out the field.
const MAX_FLARE_STRENGTH: f32 = 40.0;
/// A burst's light at a `glow` of 1.
const FLARE_STRENGTH: f32 = 2.0;
/// A burst's light is lifted by this share of its reach, to fall on the tops of things, which the camera sees.
const FLARE_LIFT: f32 = 0.1;

/// `glare` is the share of its strength that a flash has.
pub fn lighting(level: &Level, atmospheres: &[AtmosphereView], glare: f32) -> Lighting {
    let mut lighting = Lighting {
        background: linear(level.background.0),
        sun: linear(level.sunlight.0),
        ambient: linear(level.ambient.0),
        fog: fog_of(level.fog_depth),
        shadow_ball: (Vec3::ZERO, Vec2::from(level.field).length() * SHADOW_REACH),
        ..Lighting::default()
    };
    let mut sun_strength = 1.0;
    for layer in atmospheres {
        let weight = if layer.is_flash { layer.weight * glare } else { layer.weight };
        lay_over(&mut lighting, &layer.atmosphere, weight);
        ease(&mut sun_strength, layer.atmosphere.sun_strength, weight);
    }
    lighting.sun *= sun_strength;
    lighting
}

fn fog_of(depth: f32) -> f32 {
    if depth > 0.0 { 1.0 / depth.max(0.001) } else { 0.0 }
}

fn lay_over(lighting: &mut Lighting, atmosphere: &Atmosphere, weight: f32) {
    let tint = |own: &mut Vec3, wanted: Option<Color>| {
        if let Some(wanted) = wanted {
            *own = own.lerp(linear(wanted.0), weight);
        }
    };
    tint(&mut lighting.background, atmosphere.background);
    tint(&mut lighting.sun, atmosphere.sunlight);
    tint(&mut lighting.ambient, atmosphere.ambient);
    tint(&mut lighting.underlight, atmosphere.underlight);
    tint(&mut lighting.scenery_tint, atmosphere.scenery_tint);
    ease(&mut lighting.fog, atmosphere.fog_depth.map(fog_of), weight);
    ease(&mut lighting.scenery_sun, atmosphere.scenery_sun, weight);
    ease(&mut lighting.exposure, atmosphere.exposure, weight);
    ease(&mut lighting.bloom, atmosphere.bloom, weight);
    ease(&mut lighting.vignette, atmosphere.vignette, weight);
    if let Some(wanted) = atmosphere.sun_direction.and_then(Vec3::try_normalize) {
        let between = lighting.sun_direction.normalize().lerp(wanted, weight);
        lighting.sun_direction = between.try_normalize().unwrap_or(wanted);
    }
}

fn ease(own: &mut f32, wanted: Option<f32>, weight: f32) {
    if let Some(wanted) = wanted {
        *own += (wanted - *own) * weight;
    }
}

impl Scene<'_> {
    pub fn add_lights(&self, frame: &mut Frame) {
        for shown in &self.view.latest.lights.points {
            let pose = self.view.pose(shown.id, &shown.pose, self.share);
            let position = pose.point(shown.light.offset);
            if self.is_shown(position) {
                frame.lights.push(PointLight {
                    position,
                    radius: shown.light.radius * pose.scale,
                    color: linear(shown.light.color.0),
                    strength: self.strength_of(shown),
                });
            }
        }
    }

    fn strength_of(&self, shown: &LightView) -> f32 {
        let strength = shown.light.strength * shown.weight;
        if self.options.reduced_flashing {
            return if shown.is_flash { strength * self.glare() } else { strength };
        }
        let phase = self.seconds + shown.id.index as f32;
        let waver = ((phase * 23.0).sin() + (phase * 9.7).sin()) / 2.0;
        strength * (1.0 + shown.light.flicker * waver)
    }

    pub fn add_flares(&self, frame: &mut Frame) {
        let flares = || self.view.effects.flares.iter().filter(|flare| self.is_shown(flare.position));
        let lit = || flares().filter(|flare| flare.reach > 0.0);
        let total: f32 = lit().map(|flare| flare.light().1 * FLARE_STRENGTH).sum();
        let share = (MAX_FLARE_STRENGTH / total).min(1.0) * self.glare() * self.glare();
        for flare in lit() {
            let (color, strength) = flare.light();
            frame.lights.push(PointLight {
                position: flare.position + Vec3::Y * flare.reach * FLARE_LIFT,
                radius: flare.reach,
                color: linear(color),
                strength: strength * FLARE_STRENGTH * share,
            });
        }
        if self.options.reduced_shake {
            return;
        }
        for flare in flares() {
            if let Some((radius, strength)) = flare.ripple() {
                frame.ripples.push(Ripple { position: flare.position, radius, strength });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layer(atmosphere: Atmosphere, weight: f32, is_flash: bool) -> AtmosphereView {
        AtmosphereView { atmosphere, weight, is_flash, age: 0 }
    }

    #[test]
    fn atmospheres_change_only_what_they_name_and_as_far_as_they_have_come() {
        let level = Level { fog_depth: 10.0, sunlight: Color([255; 4]), ..Level::default() };
        let dusk = Atmosphere { sun_strength: Some(3.0), fog_depth: Some(0.0), ..Atmosphere::default() };
        let red = Atmosphere { sunlight: Some(Color([255, 0, 0, 255])), ..Atmosphere::default() };
        let found = lighting(&level, &[layer(dusk, 0.5, false), layer(red, 0.25, false)], 1.0);
        assert!(found.sun.abs_diff_eq(Vec3::new(2.0, 1.5, 1.5), 1e-4), "{}", found.sun);
        assert_eq!((found.fog, found.ambient), (0.05, linear(level.ambient.0)));
    }

    #[test]
    fn reduced_flashing_dims_a_flash_and_no_other_change() {
        let bright = Atmosphere { exposure: Some(2.0), ..Atmosphere::default() };
        let exposure =
            |is_flash| lighting(&Level::default(), &[layer(bright.clone(), 1.0, is_flash)], 0.25).exposure;
        assert_eq!([true, false].map(exposure), [1.25, 2.0]);
    }

    #[test]
    fn the_sun_always_has_a_direction() {
        let usual = Lighting::default().sun_direction;
        for wanted in [Vec3::ZERO, -usual] {
            let turned = Atmosphere { sun_direction: Some(wanted), ..Atmosphere::default() };
            let found = lighting(&Level::default(), &[layer(turned, 0.5, false)], 1.0);
            assert!(found.sun_direction.normalize().is_finite());
        }
    }
}
