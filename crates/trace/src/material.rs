//! What a swatch does to light. It is metal, or else a clear coat over matt paint and glass.

use std::f32::consts::FRAC_1_PI;

use glam::{Vec2, Vec3};
use voxcade_voxel::Swatch;

use crate::directions::by_cosine;
use crate::microfacet::Microfacets;

/// The index of refraction: that of water. A higher one breaks a model's steps up into a glitter.
pub const REFRACTION: f32 = 1.33;
/// The smoothest mirror, whose density still fits a number.
const LEAST_SPREAD: f32 = 2e-3;
/// A swatch is fully rough unless it says otherwise, and such glass must still be seen through.
const GLASS_SPREAD: f32 = 0.1;

#[derive(Clone, Copy)]
pub struct Material {
    pub color: Vec3,
    /// The radiance of its glow.
    pub glow: Vec3,
    pub is_glass: bool,
    /// What one face of it does to the light that goes through. Two make its colour.
    pub tint: Vec3,
    is_matt: bool,
    opacity: f32,
    metal: f32,
    /// How much of a full coat's reflection it has.
    coat: f32,
    spread: f32,
}

/// A material, as it is seen from one direction. Directions are in the surface's frame.
pub struct Lobes {
    view: Vec3,
    /// The chances of each lobe. The rest goes through.
    matt_share: f32,
    glossy_share: f32,
    /// The light that each lobe gives back.
    matt_color: Vec3,
    glossy_color: Vec3,
    tint: Vec3,
    facets: Microfacets,
}

/// Where a path goes on.
pub struct Scatter {
    pub direction: Vec3,
    /// What the path's light is multiplied by.
    pub weight: Vec3,
    /// That of the direction. There is none for glass, which lights are not sampled for.
    pub density: Option<f32>,
    pub is_matt: bool,
}

/// How many times its own colour a swatch gives off. A third of the most makes it about as bright as
/// sunlight would, and the most lights a room.
pub fn glow_strength(swatch: Swatch) -> f32 {
    let emission = f32::from(swatch.emission) / 255.0;
    emission * (2.0 + 4.0 * emission)
}

impl From<Swatch> for Material {
    fn from(swatch: Swatch) -> Self {
        let [opacity, _, metal, roughness] = swatch.finish().map(|byte| f32::from(byte) / 255.0);
        let color = Vec3::from(swatch.linear());
        let is_glass = swatch.is_glass();
        Self {
            color,
            glow: color * glow_strength(swatch),
            is_glass,
            tint: color.map(f32::sqrt),
            is_matt: !is_glass && metal == 0.0 && roughness == 1.0,
            opacity,
            metal,
            coat: if is_glass { 1.0 } else { (2.0 - 2.0 * roughness).min(1.0) },
            spread: (roughness * roughness * if is_glass { GLASS_SPREAD } else { 1.0 }).max(LEAST_SPREAD),
        }
    }
}

impl Material {
    /// No mirror is sharper than `least_spread`.
    #[inline]
    pub fn lobes(&self, view: Vec3, least_spread: f32) -> Lobes {
        if self.is_matt {
            return Lobes::matt(self.color);
        }
        let cosine = view.z.max(1e-4);
        let facets = Microfacets { spread: self.spread.max(least_spread) };
        let coat = (1.0 - self.metal) * self.coat * reflectance(cosine, REFRACTION);
        let slant = (1.0 - cosine) * (1.0 - cosine);
        let metal = self.color.lerp(Vec3::ONE, slant * slant * (1.0 - cosine)) * self.metal;
        let mirror_share = self.metal + coat;
        let paint_share = (1.0 - mirror_share) * self.opacity;
        // What goes from facet to facet comes out as it would from matt paint.
        let scattered = 1.0 - facets.kept(cosine);
        Lobes {
            view: view.with_z(cosine),
            matt_share: paint_share + mirror_share * scattered,
            glossy_share: mirror_share * (1.0 - scattered),
            matt_color: self.color * paint_share + (metal + coat) * scattered,
            glossy_color: metal + coat,
            tint: self.tint,
            facets,
        }
    }

    /// What gets into this glass of the light that meets it at this cosine.
    pub fn transmittance(&self, cosine: f32) -> Vec3 {
        self.tint * (1.0 - self.metal) * (1.0 - self.opacity) * (1.0 - reflectance(cosine, REFRACTION))
    }

    /// For a path that comes from within this glass.
    pub fn leave(&self, view: Vec3, chance: f32) -> Scatter {
        let through = (-view).refract(Vec3::Z, REFRACTION);
        let is_reflected = through == Vec3::ZERO || chance < reflectance(view.z, 1.0 / REFRACTION);
        let (direction, weight) =
            if is_reflected { ((-view).with_z(view.z), Vec3::ONE) } else { (through, self.tint) };
        Scatter { direction, weight, density: None, is_matt: false }
    }
}

/// Fresnel's share of reflected light. `ratio` is the index beyond the surface over that before it.
fn reflectance(cosine: f32, ratio: f32) -> f32 {
    let beyond_squared = 1.0 - (1.0 - cosine * cosine) / (ratio * ratio);
    if beyond_squared <= 0.0 {
        return 1.0;
    }
    let beyond = beyond_squared.sqrt();
    let across = (cosine - ratio * beyond) / (cosine + ratio * beyond);
    let along = (ratio * cosine - beyond) / (ratio * cosine + beyond);
    (across * across + along * along) / 2.0
}

impl Lobes {
    #[inline]
    pub fn matt(color: Vec3) -> Self {
        Self {
            view: Vec3::Z,
            matt_share: 1.0,
            glossy_share: 0.0,
            matt_color: color,
            glossy_color: Vec3::ZERO,
            tint: Vec3::ZERO,
            facets: Microfacets { spread: 1.0 },
        }
    }

    /// The share of the radiance from `light`, above the surface, that goes to the view, with the
    /// cosine. And the density with which [`Self::scatter`] chooses that direction.
    #[inline]
    pub fn reflect(&self, light: Vec3) -> (Vec3, f32) {
        let mut density = self.matt_share * light.z * FRAC_1_PI;
        let mut share = self.matt_color * (light.z * FRAC_1_PI);
        if self.glossy_share > 0.0 {
            let glossy = self.facets.density(self.view, light);
            share += self.glossy_color * glossy * self.facets.unmasked(light.z);
            density += self.glossy_share * glossy;
        }
        (share, density)
    }

    /// `chance` chooses the lobe. There is no way on if a facet reflects into the surface.
    #[inline]
    pub fn scatter(&self, random: Vec2, chance: f32) -> Option<Scatter> {
        if self.glossy_share > 0.0 || self.matt_share < 1.0 {
            return self.scatter_by_any_lobe(random, chance);
        }
        let direction = by_cosine(random);
        Some(Scatter {
            direction,
            weight: self.matt_color,
            density: Some(direction.z * FRAC_1_PI),
            is_matt: true,
        })
    }

    fn scatter_by_any_lobe(&self, random: Vec2, chance: f32) -> Option<Scatter> {
        let is_matt = chance < self.matt_share;
        let direction = if is_matt {
            by_cosine(random)
        } else if chance < self.matt_share + self.glossy_share {
            (-self.view).reflect(self.facets.facet(self.view, random))
        } else {
            return Some(self.enter(random));
        };
        if direction.z <= 0.0 {
            return None;
        }
        let (share, density) = self.reflect(direction);
        Some(Scatter { direction, weight: share / density, density: Some(density), is_matt })
    }

    fn enter(&self, random: Vec2) -> Scatter {
        let bent_by = |facet: Vec3| (-self.view).refract(facet, 1.0 / REFRACTION);
        let rough = bent_by(self.facets.facet(self.view, random));
        // At a slant that no smooth face gives, it could be mirrored round and round within a box.
        let can_leave = rough.z < 0.0 && rough.truncate().length() * REFRACTION < 1.0;
        let direction = if can_leave { rough } else { bent_by(Vec3::Z) };
        Scatter { direction, weight: self.tint, density: None, is_matt: false }
    }
}

/// How bright a colour looks.
#[inline]
pub fn luminance(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}
