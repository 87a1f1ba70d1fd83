//! The flags of `export` that fit a model to an engine.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use pipeline::export::{MeshStyle, Shaping};
use pipeline::formats::{Format, GLB, OBJ};
use pipeline::{Collider, Front, Lods, ModelOrigin};
use voxcade_defs::Choice;

/// As the rule `scale` allows.
const SCALES: std::ops::RangeInclusive<f32> = 1e-6..=1e6;

#[derive(Args)]
#[command(next_help_heading = "Fitting a model to an engine")]
pub struct ShapingFlags {
    /// Units a voxel [default: as its rule says, or 1]
    #[arg(long, value_name = "UNITS", value_parser = scale, allow_negative_numbers = true)]
    scale: Option<f32>,
    /// What lies at (0, 0, 0) [default: as its rule says, or the file's own zero]
    #[arg(long, value_name = "POINT", value_parser = choice::<ModelOrigin>())]
    origin: Option<ModelOrigin>,
    /// The side of the .vox that is the model's face [default: as its rule says, or +y]
    #[arg(long, value_name = "SIDE", value_parser = choice::<Front>(), allow_hyphen_values = true)]
    front: Option<Front>,
    /// Write the level of detail whose voxels are 2^N wide
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(Lods::MAX_LEVEL)))]
    lod: Option<u32>,
    /// Write a collision shape in place of the mesh
    #[arg(long, value_name = "SHAPE", value_parser = choice::<Collider>())]
    collider: Option<Collider>,
    /// Put the colours in one small texture, for engines that ignore vertex colours
    #[arg(long)]
    palette_texture: bool,
    /// Use KHR_mesh_quantization and EXT_meshopt_compression in a .glb
    #[arg(long)]
    compress: bool,
}

impl ShapingFlags {
    pub fn shaping(&self) -> Shaping {
        let style = MeshStyle {
            palette_texture: self.palette_texture,
            compress: self.compress,
            collider: self.collider,
            is_collider_alone: self.collider.is_some(),
        };
        Shaping {
            scale: self.scale,
            origin: self.origin,
            front: self.front,
            lod: self.lod,
            style,
            ..Shaping::default()
        }
    }

    /// A message for each flag that means nothing for `format`, which is none for what is no model.
    pub fn ignored(&self, format: Option<&Format>) -> Vec<String> {
        let models = (format.is_some(), "a model");
        let meshes = (format == Some(&GLB) || format == Some(&OBJ), "a .glb or an .obj");
        let flags = [
            ("--scale", self.scale.is_some(), meshes),
            ("--origin", self.origin.is_some(), models),
            ("--front", self.front.is_some(), models),
            ("--lod", self.lod.is_some(), models),
            ("--collider", self.collider.is_some(), meshes),
            ("--palette-texture", self.palette_texture, meshes),
            ("--compress", self.compress, (format == Some(&GLB), "a .glb")),
        ];
        let ignored = flags.into_iter().filter(|&(_, is_given, (applies, _))| is_given && !applies);
        ignored.map(|(flag, _, (_, target))| format!("`{flag}` was ignored: it is for {target}")).collect()
    }
}

pub fn choice<T: Choice + Default + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let named =
        |word: String| T::ALL.iter().copied().find(|choice| choice.word() == word).unwrap_or_default();
    PossibleValuesParser::new(T::WORDS.iter().map(|&(word, _)| word)).map(named)
}

#[derive(Debug, thiserror::Error)]
#[error("write a number from {} to {}, such as 0.1", SCALES.start(), SCALES.end())]
struct NotAScale;

fn scale(text: &str) -> Result<f32, NotAScale> {
    text.parse().ok().filter(|scale| SCALES.contains(scale)).ok_or(NotAScale)
}
