//! Smooths the noise out of one layer's light, and keeps its edges.
//!
//! It is the à-trous wavelet filter of Dammertz and others, steered by variance as in Schied's SVGF: a
//! few passes of a small kernel whose taps lie ever further apart. A neighbour counts if it lies in the
//! same plane, and differs by no more than noise would explain. So a picture is smoothed the less the more
//! samples it has. Colours are divided out before and multiplied in after, and so stay sharp.

use glam::{Vec3, Vec4};
use rayon::prelude::*;

use crate::material::luminance;

/// The pixels between taps, in each pass.
const STRIDES: [usize; 4] = [1, 2, 4, 8];
const KERNEL: [f32; 3] = [0.6, 1.0, 0.6];
/// How many standard deviations of difference may still be noise.
const TOLERANCE: f32 = 3.0;
/// How quickly a neighbour counts less as its normal differs.
const NORMAL_STRICTNESS: f32 = 16.0;

/// What a pixel shows. It has no noise to speak of.
#[derive(Clone, Copy, Default)]
pub struct Guide {
    /// The share of the pixel that the layer covers.
    pub cover: f32,
    pub normal: Vec3,
    /// In units within which two planes count as one.
    pub position: Vec3,
}

#[derive(Clone, Copy, Default)]
pub struct Noisy {
    /// The light, and an opacity that goes along with it.
    pub value: Vec4,
    /// Of the light's luminance.
    pub variance: f32,
}

struct Pass<'a> {
    width: usize,
    stride: usize,
    guides: &'a [Guide],
    pixels: &'a [Noisy],
}

pub fn denoise(width: usize, guides: &[Guide], pixels: &mut Vec<Noisy>) {
    let mut smoothed = pixels.clone();
    for stride in STRIDES {
        let pass = Pass { width, stride, guides, pixels };
        smoothed.par_chunks_mut(width).enumerate().for_each(|(y, row)| {
            for (x, pixel) in row.iter_mut().enumerate().filter(|(x, _)| guides[y * width + x].cover > 0.0) {
                *pixel = pass.smooth(x, y);
            }
        });
        std::mem::swap(pixels, &mut smoothed);
    }
}

impl Pass<'_> {
    /// Visits the index and weight of each tap around a pixel.
    #[inline]
    fn for_taps(&self, x: usize, y: usize, stride: usize, mut visit: impl FnMut(usize, f32)) {
        for (row, row_weight) in KERNEL.into_iter().enumerate() {
            let Some(y) = (y + row * stride).checked_sub(stride) else { continue };
            for (column, column_weight) in KERNEL.into_iter().enumerate() {
                let x = (x + column * stride).wrapping_sub(stride);
                if x < self.width
                    && let Some(guide) = self.guides.get(y * self.width + x)
                {
                    visit(y * self.width + x, row_weight * column_weight * guide.cover);
                }
            }
        }
    }

    /// A few samples can agree by chance, so the neighbours have a say in how noisy a pixel is.
    fn variance_around(&self, x: usize, y: usize) -> f32 {
        let mut sum = 0.0;
        let mut weights = 0.0;
        self.for_taps(x, y, 1, |index, weight| {
            sum += self.pixels[index].variance * weight;
            weights += weight;
        });
        sum / weights
    }

    fn smooth(&self, x: usize, y: usize) -> Noisy {
        let own = self.pixels[y * self.width + x];
        let variance = self.variance_around(x, y);
        if variance < 1e-10 {
            return own;
        }
        let guide = self.guides[y * self.width + x];
        let brightness = luminance(own.value.truncate());
        let strictness = 1.0 / (TOLERANCE * TOLERANCE * variance);
        let mut sum = Noisy::default();
        let mut weights = 0.0;
        self.for_taps(x, y, self.stride, |index, weight| {
            let other = self.pixels[index];
            let difference = luminance(other.value.truncate()) - brightness;
            let turn = self.guides[index].normal.distance_squared(guide.normal);
            let step = (self.guides[index].position - guide.position).dot(guide.normal);
            let weight = weight
                * falloff(difference * difference * strictness + turn * NORMAL_STRICTNESS + step * step);
            sum.value += other.value * weight;
            sum.variance += other.variance * weight * weight;
            weights += weight;
        });
        Noisy { value: sum.value / weights, variance: sum.variance / (weights * weights) }
    }
}

/// Close to e to the power of −`distance`.
#[inline]
fn falloff(distance: f32) -> f32 {
    let root = (1.0 - distance / 8.0).max(0.0);
    let squared = root * root;
    (squared * squared) * (squared * squared)
}
