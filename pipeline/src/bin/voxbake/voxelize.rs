//! The flags that turn a polygon mesh into voxels, for `export` and `inspect`.

use std::path::Path;

use clap::{Args, ValueEnum, value_parser};
use pipeline::formats::polygons::{MAX_SIZE, Settings, Up};
use pipeline::formats::{Content, Format, ReadError};
use pipeline::{Diagnostic, SideFiles};
use voxcade_voxel::vox::Loaded;

use crate::reply::count;

#[derive(Args)]
#[command(next_help_heading = "Polygon meshes")]
pub struct VoxelizeFlags {
    /// Turn a mesh into voxels, this many along its longest side
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_SIZE)))]
    voxelize: Option<u32>,
    /// Fill the inside, instead of leaving a shell
    #[arg(long, requires = "voxelize")]
    solid: bool,
    /// Make a part of each node or object
    #[arg(long, requires = "voxelize")]
    parts: bool,
    /// The mesh's axis that points up [default: y in glTF and OBJ, z in STL and PLY]
    #[arg(long, value_name = "AXIS", requires = "voxelize")]
    up: Option<Axis>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Axis {
    Y,
    Z,
}

impl VoxelizeFlags {
    /// None without `--voxelize`.
    pub fn settings(&self) -> Option<Settings> {
        let up = self.up.map(|axis| match axis {
            Axis::Y => Up::Y,
            Axis::Z => Up::Z,
        });
        Some(Settings { size: self.voxelize?, solid: self.solid, parts: self.parts, up })
    }
}

pub fn is_mesh(path: &Path) -> bool {
    !path.is_dir() && Format::of_file(path).is_some_and(|format| format.holds(Content::Mesh))
}

/// A warning if there are settings, but nothing at `path` that takes them.
pub fn ignored(path: &Path, settings: Option<Settings>) -> Option<Diagnostic> {
    let is_ignored = settings.is_some() && !path.is_dir() && !is_mesh(path);
    is_ignored.then(|| Diagnostic::warning(path, "`--voxelize` was ignored: this is not a polygon mesh"))
}

/// The voxels of the mesh at `path`. Without settings, a note says which were taken.
pub fn read(
    format: &Format,
    path: &Path,
    bytes: &[u8],
    settings: Option<Settings>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Loaded, ReadError> {
    let loaded = format.read_mesh(bytes, &mut |name| SideFiles::of(path).read(name))?;
    let settings = settings.unwrap_or_else(|| {
        let settings = Settings::default();
        let triangles = count(loaded.mesh.triangle_count(), "triangle");
        let objects = count(loaded.mesh.object_count(), "object");
        let note =
            format!("this mesh of {triangles} in {objects} is shown as with `--voxelize {}`", settings.size);
        diagnostics.push(Diagnostic::note(path, note));
        settings
    });
    loaded.voxelize(settings)
}
