//! What samples bring back, and their sums in a pixel.
//!
//! A picture has two layers, the model and the ground, which are denoised apart and then laid together.

use glam::Vec3;

use crate::material::luminance;

/// The denoiser divides by a colour, so none is darker than this.
const DARKEST: f32 = 0.03;

/// What the camera's ray meets first.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Sky,
    Ground,
    Model,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub layer: Layer,
    /// On the model, its radiance without `glow`. On the ground, what the model adds to the radiance of
    /// white ground: below 0 in a shadow.
    pub light: Vec3,
    /// What the first face gives off itself.
    pub glow: Vec3,
    /// Below 1 where the background shows through glass.
    pub opacity: f32,
    pub color: Vec3,
    pub normal: Vec3,
    pub position: Vec3,
}

impl Sample {
    pub const SKY: Self = Self {
        layer: Layer::Sky,
        light: Vec3::ZERO,
        glow: Vec3::ZERO,
        opacity: 1.0,
        color: Vec3::ZERO,
        normal: Vec3::ZERO,
        position: Vec3::ZERO,
    };
}

/// The sums of the light in one layer.
#[derive(Clone, Copy, Default)]
pub struct Exposure {
    pub light: Vec3,
    /// Of the luminance of each sample, once its colour is divided out; and of the square of that.
    pub moments: [f32; 2],
}

#[derive(Clone, Copy, Default)]
pub struct Pixel {
    pub model: Exposure,
    pub ground: Exposure,
    /// How many samples have met the model. The rest are sums over those.
    pub hits: u32,
    pub glow: Vec3,
    pub opacity: f32,
    pub color: Vec3,
    pub normal: Vec3,
    pub position: Vec3,
}

impl Exposure {
    #[inline]
    fn add(&mut self, light: Vec3, brightness: f32) {
        self.light += light;
        self.moments[0] += brightness;
        self.moments[1] += brightness * brightness;
    }

    /// That of the mean brightness of `count` samples. Of one sample nothing is known, so all of it is noise.
    pub fn variance(&self, count: f32) -> f32 {
        let [sum, squares] = self.moments;
        if count < 2.0 { squares } else { (squares - sum * sum / count).max(0.0) / (count * (count - 1.0)) }
    }
}

impl Pixel {
    #[inline]
    pub fn add(&mut self, sample: &Sample) {
        // One sample that is no number would spoil the pixel for good, and its neighbours in the denoiser.
        let light = if sample.light.element_sum().is_finite() { sample.light } else { Vec3::ZERO };
        match sample.layer {
            Layer::Sky => {}
            Layer::Ground => self.ground.add(light, luminance(light)),
            Layer::Model => {
                let color = sample.color + DARKEST;
                self.model.add(light, luminance(light / color));
                self.hits += 1;
                self.glow += sample.glow;
                self.opacity += sample.opacity;
                self.color += color;
                self.normal += sample.normal;
                self.position += sample.position;
            }
        }
    }
}
