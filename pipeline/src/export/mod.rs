//! What is in a scene or a pack, as files for other programs. The writers of models are rows of the
//! table in [`formats`](crate::formats).

mod atlas;
mod font;
mod lod;
mod model;
mod shaping;
mod sheet;
mod sound;
mod sprite;
mod voxel_frames;

pub use atlas::{Sheets, export_atlas};
pub(crate) use font::{export_font, pages_of};
pub use model::{Settings, export_model, export_scene};
pub use shaping::Shaping;
pub use sound::{SoundFile, export_compressed_sound, export_sound, export_sound_file};
pub use sprite::{export_frames, export_sheet, export_sprite};
pub use voxel_frames::voxel_frames;

pub use crate::formats::{ExportError, Files, Format, MeshStyle, encode_png};
pub use crate::takes::{Playback, PlaybackError};
