//! From the sums of samples to a picture: denoising, tone mapping, and the model over its shadow.

use glam::{Vec2, Vec3, Vec4};
use rayon::prelude::*;
use voxcade_voxel::{Swatch, linear_to_srgb};

use crate::denoise::{Guide, Noisy, denoise};
use crate::film::Pixel;
use crate::material::luminance;
use crate::paths::GROUND_ALBEDO;
use crate::scene::Shot;

/// Tone mapping leaves all below this as it is.
const KNEE: f32 = 0.7;
/// How quickly light that is too bright to show turns white.
const BLEACHING: f32 = 0.04;
/// On a clear background, a shadow fades out over this share of the picture, so that its edge does not cut it off.
const EDGE_FADE: f32 = 0.13;
/// A clear background fades fainter shadows, which would veil the whole picture.
const FAINTEST_SHADOW: f32 = 0.04;
/// And added light below this share of the ground's own, which is what any sunlit model throws back.
const FAINTEST_SPILL: f32 = 0.4;
/// The darkest that the ground's light counts as, when a shadow is measured against it.
const LEAST_OPEN_LIGHT: f32 = 1e-3;

/// How light becomes pixels. It can change without tracing again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// Whether noise is smoothed away.
    pub denoise: bool,
    /// Whether bright light is eased towards white, instead of being cut off.
    pub tone_map: bool,
    /// In stops: each doubles the light.
    pub exposure: f32,
    /// An sRGB colour behind the model. With none, the background is clear.
    pub background: Option<[u8; 3]>,
}

impl Default for Finish {
    fn default() -> Self {
        Self { denoise: true, tone_map: true, exposure: 0.0, background: None }
    }
}

/// The sums of one picture.
pub(crate) struct Negative<'a> {
    pub shot: &'a Shot,
    pub pixels: &'a [Pixel],
    pub samples: u32,
}

impl Negative<'_> {
    /// The model's linear light and its opacity, premultiplied.
    pub fn model(&self, is_denoised: bool) -> Vec<Vec4> {
        let samples = self.samples.max(1) as f32;
        // A step of one voxel parts two planes only where a voxel is larger than a pixel.
        let plane_gap = 0.7 + self.shot.camera.height / self.shot.size[1] as f32;
        let layer = self.layer(is_denoised, |pixel| {
            let hits = pixel.hits.max(1) as f32;
            let light = pixel.model.light / pixel.color.max(Vec3::splat(f32::MIN_POSITIVE));
            let noisy =
                Noisy { value: light.extend(pixel.opacity / hits), variance: pixel.model.variance(hits) };
            let position = pixel.position / (hits * plane_gap);
            (Guide { cover: pixel.hits as f32 / samples, normal: pixel.normal / hits, position }, noisy)
        });
        let with_color = |(pixel, light): (&Pixel, Noisy)| {
            let radiance = light.value.truncate() * pixel.color + pixel.glow;
            radiance.extend(light.value.w * pixel.hits as f32) / samples
        };
        self.pixels.par_iter().zip(layer).map(with_color).collect()
    }

    /// What the model adds to the light of white ground.
    fn ground(&self, is_denoised: bool) -> Vec<Noisy> {
        self.layer(is_denoised && self.shot.ground.is_some(), |pixel| {
            let misses = (self.samples - pixel.hits) as f32;
            let light = pixel.ground.light / misses.max(1.0);
            let noisy = Noisy { value: light.extend(0.0), variance: pixel.ground.variance(misses) };
            (Guide { cover: misses / self.samples.max(1) as f32, ..Guide::default() }, noisy)
        })
    }

    fn layer(&self, is_denoised: bool, split: impl Fn(&Pixel) -> (Guide, Noisy) + Send + Sync) -> Vec<Noisy> {
        let (guides, mut layer): (Vec<Guide>, Vec<Noisy>) = self.pixels.par_iter().map(split).unzip();
        if is_denoised {
            denoise(self.shot.size[0] as usize, &guides, &mut layer);
        }
        layer
    }

    /// sRGB with straight alpha, row by row from the top.
    pub fn develop(&self, finish: &Finish) -> Vec<[u8; 4]> {
        let darkroom = Darkroom {
            tone_map: finish.tone_map,
            gain: libm::exp2f(finish.exposure),
            background: finish.background.map(|color| Swatch::matt(color).linear().into()),
            open_ground: self.shot.lighting.on_open_ground().max(Vec3::splat(LEAST_OPEN_LIGHT)),
        };
        let layers = self.model(finish.denoise).into_par_iter().zip(self.ground(finish.denoise));
        let develop = |(index, (model, ground)): (usize, (Vec4, Noisy))| {
            let ground = ground.value.truncate();
            let under = match darkroom.background {
                Some(color) => darkroom.on_background(ground, color),
                None => darkroom.on_nothing(ground) * self.edge_fade(index as u32),
            };
            let over = darkroom.model(model);
            encode(over + under * (1.0 - over.w))
        };
        layers.enumerate().map(develop).collect()
    }

    fn edge_fade(&self, index: u32) -> f32 {
        let [width, height] = self.shot.size;
        let place = Vec2::new((index % width) as f32, (index / width) as f32);
        let inward = place.min(Vec2::new(width as f32, height as f32) - 1.0 - place);
        let shares = (inward / (EDGE_FADE * width.min(height) as f32)).min(Vec2::ONE);
        (shares * shares * (3.0 - 2.0 * shares)).element_product()
    }
}

/// Its colours are linear and premultiplied.
struct Darkroom {
    tone_map: bool,
    gain: f32,
    background: Option<Vec3>,
    open_ground: Vec3,
}

impl Darkroom {
    /// From radiance to what a screen can show. The tone mapping keeps hues, and the colours that the artist chose.
    fn tone(&self, radiance: Vec3) -> Vec3 {
        let color = (radiance * self.gain).max(Vec3::ZERO);
        let peak = color.max_element();
        if !self.tone_map || peak <= KNEE {
            return color.min(Vec3::ONE);
        }
        let room = 1.0 - KNEE;
        let shown = 1.0 - room * room / (peak - KNEE + room);
        let bleached = 1.0 - 1.0 / (1.0 + BLEACHING * (peak - shown));
        (color * shown / peak).lerp(Vec3::splat(shown), bleached)
    }

    fn model(&self, model: Vec4) -> Vec4 {
        let opacity = model.w.min(1.0);
        if opacity <= 0.0 {
            return Vec4::ZERO;
        }
        self.tone(model.truncate() / opacity).extend(1.0) * opacity
    }

    /// The light that the model throws on the ground.
    fn spill(&self, ground: Vec3) -> Vec3 {
        self.tone(ground * GROUND_ALBEDO)
    }

    fn on_background(&self, ground: Vec3, background: Vec3) -> Vec4 {
        let shaded = background * (1.0 + ground / self.open_ground).clamp(Vec3::ZERO, Vec3::ONE);
        (shaded + (1.0 - shaded) * self.spill(ground)).extend(1.0)
    }

    fn on_nothing(&self, ground: Vec3) -> Vec4 {
        let lit = (1.0 + luminance(ground) / luminance(self.open_ground)).clamp(0.0, 1.0);
        // Viewers blend sRGB values, not light, and that makes a shadow darker by about a square.
        let shadow = 1.0 - lit.sqrt();
        let shadow = shadow * shadow * shadow / (shadow * shadow + FAINTEST_SHADOW * FAINTEST_SHADOW);
        let spill = self.spill(ground - self.open_ground * FAINTEST_SPILL);
        let cover = spill.max_element().sqrt();
        (spill / cover.max(f32::MIN_POSITIVE)).extend(cover + shadow * (1.0 - cover))
    }
}

fn encode(pixel: Vec4) -> [u8; 4] {
    let alpha = (pixel.w * 255.0 + 0.5) as u8;
    if alpha == 0 {
        return [0; 4];
    }
    let [red, green, blue] = (pixel.truncate() / pixel.w).to_array().map(linear_to_srgb);
    [red, green, blue, alpha]
}
