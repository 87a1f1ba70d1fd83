//! The `voxelize` key of a rule.

use voxcade_defs::{Choice, Record};

/// How a polygon mesh becomes a model.
#[derive(Clone, Debug, Record)]
pub struct Voxelize {
    /// Voxels along the longest side.
    #[field(required, range = 1..=1024)]
    pub size: u32,
    /// Whether the inside is filled.
    pub solid: bool,
    /// Whether each node or object becomes a part, instead of all one.
    pub parts: bool,
    /// The mesh's axis that points up. By default it is `y` in glTF and OBJ, and `z` in STL and PLY.
    pub up: Option<UpAxis>,
}

/// The axis of a mesh that points up.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum UpAxis {
    /// As in glTF.
    Y,
    /// As in a `.vox` file.
    Z,
}

#[cfg(feature = "meshes")]
impl From<&Voxelize> for voxcade_voxelize::Settings {
    fn from(rule: &Voxelize) -> Self {
        let up = rule.up.map(|axis| match axis {
            UpAxis::Y => voxcade_voxelize::Up::Y,
            UpAxis::Z => voxcade_voxelize::Up::Z,
        });
        Self { size: rule.size, solid: rule.solid, parts: rule.parts, up }
    }
}
