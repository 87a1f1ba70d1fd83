//! MagicaVoxel's material settings, and what they mean to us.

use super::attributes::Attributes;
use crate::Swatch;

/// The settings of one colour, as a `.vox` file words them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Material(pub Attributes);

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

impl Material {
    /// The first of `keys` that holds a number, kept between 0 and 1.
    fn share(&self, keys: &[&str]) -> Option<f32> {
        let number =
            |key: &&str| self.0.get(*key)?.trim().parse::<f32>().ok().filter(|value| value.is_finite());
        keys.iter().find_map(number).map(|value| value.clamp(0.0, 1.0))
    }

    /// How `color` is drawn with this material. MagicaVoxel keeps the settings of every type that a
    /// colour has had, so only those of its present type count; older versions call them `_weight`.
    pub fn swatch(&self, [r, g, b, alpha]: [u8; 4]) -> Swatch {
        let mut transparency = None;
        let mut emission = None;
        let mut metal = None;
        let kind = self.0.get("_type").map_or("", String::as_str);
        match kind {
            "_glass" => transparency = self.share(&["_trans", "_alpha", "_weight"]),
            "_media" => transparency = self.share(&["_trans", "_alpha"]).or(Some(0.5)),
            "_emit" => emission = self.share(&["_emit", "_weight"]),
            "_metal" => metal = self.share(&["_metal", "_weight"]),
            "_blend" => {
                transparency = self.share(&["_trans", "_alpha"]);
                metal = self.share(&["_metal"]);
                emission = self.share(&["_emit"]);
            }
            _ => {}
        }
        let mut swatch = Swatch::matt([r, g, b]);
        // Some exporters write an alpha of 0 throughout, which MagicaVoxel ignores.
        let opacity = if alpha == 0 { 1.0 } else { f32::from(alpha) / 255.0 };
        swatch.color[3] = byte(opacity * (1.0 - transparency.unwrap_or(0.0)));
        swatch.emission = emission.map_or(0, byte);
        swatch.metal = metal.map_or(0, byte);
        if matches!(kind, "_glass" | "_metal" | "_blend") {
            swatch.roughness = self.share(&["_rough"]).map_or(255, byte);
        }
        swatch
    }

    /// Takes on the opacity, emission, metal and roughness of `swatch`.
    pub(super) fn set_finish(&mut self, swatch: Swatch) {
        let glows = swatch.emission > 0;
        let is_metal = swatch.metal > 0;
        let is_shiny = is_metal || swatch.roughness < 255;
        let kind = if glows {
            if swatch.is_glass() || is_shiny { "_blend" } else { "_emit" }
        } else if swatch.is_glass() {
            if is_metal { "_blend" } else { "_glass" }
        } else if is_shiny {
            "_metal"
        } else {
            "_diffuse"
        };
        self.0.insert("_type".to_owned(), kind.to_owned());
        self.0.remove("_weight");
        let transparency = 255 - swatch.color[3];
        let shares = [
            ("_trans", transparency),
            ("_alpha", transparency),
            ("_emit", swatch.emission),
            ("_metal", swatch.metal),
            ("_rough", swatch.roughness),
        ];
        for (key, value) in shares {
            self.0.insert(key.to_owned(), format!("{:.4}", f32::from(value) / 255.0));
        }
    }
}
