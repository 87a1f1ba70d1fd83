//! A colour's material, changed one setting at a time.

use voxcade_voxel::Swatch;

use super::state::Editor;

/// One side of a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialSetting {
    Glow,
    Glass,
    Metal,
    Roughness,
}

impl MaterialSetting {
    /// Its amount in a swatch.
    pub fn of(self, swatch: Swatch) -> u8 {
        match self {
            Self::Glow => swatch.emission,
            Self::Glass => 255 - swatch.color[3],
            Self::Metal => swatch.metal,
            Self::Roughness => swatch.roughness,
        }
    }

    fn set(self, swatch: &mut Swatch, amount: u8) {
        match self {
            Self::Glow => swatch.emission = amount,
            Self::Glass => swatch.color[3] = 255 - amount,
            Self::Metal => swatch.metal = amount,
            Self::Roughness => swatch.roughness = amount,
        }
    }

    /// What a `.vox` file calls it.
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Glow => &["_emit"],
            Self::Glass => &["_trans", "_alpha"],
            Self::Metal => &["_metal"],
            Self::Roughness => &["_rough"],
        }
    }
}

impl Editor {
    /// Whether a colour is one of MagicaVoxel's clouds. Of our settings, a cloud has only glass.
    pub fn is_cloud(&self, color: u8) -> bool {
        let material = self.document.scene.materials.get(&color.into());
        material.and_then(|material| material.0.get("_type")).is_some_and(|kind| kind == "_media")
    }

    /// Changes one setting. The material keeps its type and its other keys, unless that type cannot have
    /// the setting. A cloud has no surface, so it keeps a roughness without showing it.
    pub fn set_material(&mut self, color: u8, setting: MaterialSetting, amount: u8) {
        let scene = &self.document.scene;
        let mut wanted = scene.swatch(color);
        if setting.of(wanted) == amount {
            return;
        }
        setting.set(&mut wanted, amount);
        if let Some(mut material) = scene.materials.get(&color.into()).cloned() {
            for &key in setting.keys() {
                material.0.insert(key.to_owned(), format!("{:.4}", f32::from(amount) / 255.0));
            }
            let shows_it = material.swatch(scene.colors[usize::from(color)]) == wanted;
            let stays_a_cloud = self.is_cloud(color)
                && matches!(setting, MaterialSetting::Glass | MaterialSetting::Roughness);
            if shows_it || stays_a_cloud {
                self.document.scene_mut().materials.insert(color.into(), material);
                return;
            }
        }
        self.set_swatch(color, wanted);
    }
}
