//! How a model is fitted to an engine, by flags and by rules.

use crate::formats::MeshStyle;
use crate::manifest::{Front, Lods, ModelOrigin, Rule};

/// What is left open here stays as the model was baked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shaping {
    /// Units a voxel.
    pub scale: Option<f32>,
    /// What lies at (0, 0, 0).
    pub origin: Option<ModelOrigin>,
    /// The side that is its face.
    pub front: Option<Front>,
    /// The level of detail to write, if not the model itself.
    pub lod: Option<u32>,
    /// Levels to write beside it.
    pub more_lods: Lods,
    /// How a GLB or an OBJ holds it.
    pub style: MeshStyle,
}

impl Shaping {
    /// The keys of a rule that baking has not applied already.
    pub fn of_baked(rule: &Rule) -> Self {
        let style = MeshStyle {
            palette_texture: rule.palette_texture,
            compress: rule.compress,
            collider: rule.collider,
            is_collider_alone: false,
        };
        Self { more_lods: rule.lods, style, ..Self::default() }
    }

    /// Fills in from a source file's rule what flags have left open.
    pub fn or_rule(self, rule: &Rule) -> Self {
        let style = MeshStyle {
            palette_texture: self.style.palette_texture || rule.palette_texture,
            compress: self.style.compress || rule.compress,
            collider: self.style.collider.or(rule.collider),
            is_collider_alone: self.style.is_collider_alone,
        };
        let is_one_file = self.lod.is_some() || style.is_collider_alone;
        Self {
            scale: self.scale.or(Some(rule.scale)),
            origin: self.origin.or(rule.origin),
            front: self.front.or(Some(rule.front)),
            lod: self.lod,
            more_lods: if is_one_file { Lods::default() } else { rule.lods },
            style,
        }
    }
}
