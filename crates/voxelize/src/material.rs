//! What gives a point of a surface its swatch.

use std::sync::{Arc, LazyLock};

use glam::{Affine2, Vec2, Vec3, Vec4};
use voxcade_voxel::{Swatch, linear_to_srgb};

/// A blended surface is left out where it is clearer than this.
const LEAST_OPACITY: f32 = 0.02;
/// Opacity and glow that come from a texture are rounded to this many steps, since each mix of them needs
/// colours of its own in a palette.
const TEXTURED_STEPS: f32 = 5.0;

/// Decodes an sRGB colour with its opacity.
pub fn linear_color([red, green, blue, opacity]: [u8; 4]) -> Vec4 {
    static LINEAR: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|byte| Swatch::matt([byte as u8; 3]).linear()[0]));
    let linear = &*LINEAR;
    let color = [red, green, blue].map(|byte| linear[usize::from(byte)]);
    Vec3::from(color).extend(f32::from(opacity) / 255.0)
}

/// What a texture shows beyond its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// Itself again.
    Repeat,
    /// Its mirror image.
    Mirror,
    /// Its edge.
    Clamp,
}

impl Wrap {
    fn texel(self, coordinate: f32, side: u32) -> usize {
        let side = i64::from(side);
        let texel = (coordinate * side as f32).floor() as i64;
        let wrapped = match self {
            // A face that is mapped to the whole picture ends at 1, and that is not the start of the next.
            _ if coordinate == 1.0 => side - 1,
            Self::Repeat => texel.rem_euclid(side),
            Self::Mirror => {
                let folded = texel.rem_euclid(2 * side);
                folded.min(2 * side - 1 - folded)
            }
            Self::Clamp => texel.clamp(0, side - 1),
        };
        wrapped as usize
    }
}

/// A picture on a surface.
#[derive(Clone, Debug)]
pub struct Texture {
    /// The width and height, neither of them 0.
    pub size: [u32; 2],
    /// Four bytes a texel, sRGB and opacity, from the top left.
    pub texels: Arc<Vec<u8>>,
    /// From a vertex's coordinates to the picture's, in which (1, 1) is the bottom right.
    pub transform: Affine2,
    /// Across and down.
    pub wrap: [Wrap; 2],
}

impl Texture {
    /// The nearest texel, so that pixel art and palette textures keep their exact colours.
    fn sample(&self, uv: Vec2) -> Vec4 {
        let point = self.transform.transform_point2(uv);
        let column = self.wrap[0].texel(point.x, self.size[0]);
        let row = self.wrap[1].texel(point.y, self.size[1]);
        linear_color(self.texels.as_chunks().0[row * self.size[0] as usize + column])
    }
}

/// What the opacity of a colour means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// The surface is there only where it is at least this opaque.
    Mask(f32),
    /// The surface is glass.
    Blend,
}

/// The look of a surface. Its colour, its texture and the colours of its vertices are multiplied.
#[derive(Clone, Debug)]
pub struct Material {
    /// Linear, with opacity.
    pub color: Vec4,
    /// For the colour and the opacity.
    pub texture: Option<Texture>,
    /// What the opacity means.
    pub alpha: Alpha,
    /// The linear light that it gives off.
    pub glow: Vec3,
    /// Multiplies the glow.
    pub glow_texture: Option<Texture>,
    /// From 0 to 1.
    pub metal: f32,
    /// From 0 to 1.
    pub roughness: f32,
}

impl Default for Material {
    /// Matt white.
    fn default() -> Self {
        Self {
            color: Vec4::ONE,
            texture: None,
            alpha: Alpha::Opaque,
            glow: Vec3::ZERO,
            glow_texture: None,
            metal: 0.0,
            roughness: 1.0,
        }
    }
}

impl Material {
    /// Matt light grey, for a surface whose file gives it no colour at all.
    pub fn unpainted() -> Self {
        Self { color: linear_color([200, 200, 200, 255]), ..Self::default() }
    }

    /// Whether it needs texture coordinates.
    pub fn is_textured(&self) -> bool {
        self.texture.is_some() || self.glow_texture.is_some()
    }

    fn color_at(&self, vertex_color: Vec4, uv: Vec2) -> Vec4 {
        let texel = self.texture.as_ref().map_or(Vec4::ONE, |texture| texture.sample(uv));
        self.color * vertex_color * texel
    }

    pub(crate) fn is_cut_out(&self, vertex_color: Vec4, uv: Vec2) -> bool {
        match self.alpha {
            Alpha::Opaque => false,
            Alpha::Mask(cutoff) => self.color_at(vertex_color, uv).w < cutoff,
            Alpha::Blend => self.color_at(vertex_color, uv).w < LEAST_OPACITY,
        }
    }

    pub(crate) fn swatch(&self, vertex_color: Vec4, uv: Vec2) -> Swatch {
        let color = self.color_at(vertex_color, uv);
        let glow_texel = self.glow_texture.as_ref().map_or(Vec4::ONE, |texture| texture.sample(uv));
        let glow = self.glow * glow_texel.truncate();
        let glow = glow / glow.max_element().max(1.0);
        // A voxel glows in its own colour, so a lamp on a dark surface takes the colour of its light.
        let lit = color.truncate().max(glow).min(Vec3::ONE);
        let mut emission =
            if glow.max_element() > 0.0 { glow.max_element() / lit.max_element() } else { 0.0 };
        let mut opacity = if self.alpha == Alpha::Blend { color.w } else { 1.0 };
        if self.is_textured() {
            emission = (emission * TEXTURED_STEPS).round() / TEXTURED_STEPS;
            opacity = (opacity * TEXTURED_STEPS).round().max(1.0) / TEXTURED_STEPS;
        }
        let mut swatch = Swatch::matt(lit.to_array().map(linear_to_srgb));
        swatch.color[3] = byte(opacity).max(1);
        swatch.emission = byte(emission);
        swatch.metal = byte(self.metal);
        swatch.roughness = byte(self.roughness);
        swatch
    }
}

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
