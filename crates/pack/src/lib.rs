//! Reads and writes Voxcade packs: voxel models with their meshes, sprite atlases, sounds, scripts,
//! tables and game definitions in one file. `docs/pack-format.md` specifies the bytes.
//!
//! Opening a pack reads only its header. An entry is checked when it is first read, and its bulk data
//! is then borrowed from the pack, never copied.
//!
//! ```
//! use voxcade_pack::{Blob, Kind, Pack, PackWriter};
//!
//! let mut writer = PackWriter::default();
//! writer.add(Kind::Script, "scripts/hello", Blob::new(b"return {}".to_vec()));
//! let pack = Pack::from_vec(writer.finish()?)?;
//! assert_eq!(pack.text(Kind::Script, "scripts/hello")?, "return {}");
//! # Ok::<(), voxcade_pack::Error>(())
//! ```

#[cfg(target_endian = "big")]
compile_error!("packs are little-endian and are read in place");

mod blob;
mod entries;
mod entry;
mod error;
mod kind;
mod layout;
mod outline;
mod reader;
mod reread;
mod storage;
mod version;
mod writer;

pub use blob::Blob;
pub use entries::{
    CompressedSound, FieldType, Font, Glyph, LoopPoints, MAX_TABLE_INT, Model, ModelClip, ModelPose, Page,
    Part, PartKey, PlacedGlyph, Shape, Sound, SoundFormat, Sprite, SpriteClip, SpriteFrame, Table,
    TableField, TableList, TableRow, TableSchema, TableSlot, TableValue, TableWriter,
};
pub use entry::Entry;
pub use error::Error;
pub use kind::Kind;
pub use layout::name_hash;
pub use outline::Outline;
pub use reader::Pack;
pub use version::FORMAT_VERSION;
pub use voxcade_voxel::{
    Affine, Channel, Ease, Face, FrameDurations, Keyframe, MeshMode, MeshView, Palette, PartPose, Patch,
    Placement, Quad, RigClip, RigEvent, Rotation, RotationOrder, Run, Swatch, Track, Triangles, Vertex,
};
pub use writer::PackWriter;
