//! A whole mesh into its parts, within the limits.

use glam::Vec3;

use crate::error::Error;
use crate::lattice::{Lattice, MAX_SIZE};
use crate::mesh::{Mesh, Up};
use crate::placed::Placed;
use crate::run::Run;
use crate::shell::Shell;
use crate::solid;

const MAX_PARTS: usize = 4096;
/// The most cells that triangles may cross, counting a cell once for each. It bounds the time.
const MAX_CROSSED: u64 = 1 << 26;
/// The most cells in the boxes of all solid parts. It bounds the memory.
const MAX_VOLUME: u64 = 1 << 28;

/// How to voxelise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Voxels along the longest side.
    pub size: u32,
    /// Whether the inside is filled.
    pub solid: bool,
    /// Whether each object becomes a part, instead of all one.
    pub parts: bool,
    /// By default, the mesh's own.
    pub up: Option<Up>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { size: 64, solid: false, parts: false, up: None }
    }
}

/// The voxels of one object, or of all. Parts share their space, and each is whole where they overlap.
#[derive(Debug, PartialEq)]
pub struct Part {
    /// Its object's. It is empty for a whole mesh.
    pub name: String,
    /// Its object's origin.
    pub pivot: Option<[f32; 3]>,
    /// In order of Z, then Y, then X.
    pub runs: Vec<Run>,
}

/// The voxels of a mesh, Z up, in the box from 0 to [`size_in_voxels`](crate::size_in_voxels).
pub fn voxelize(mesh: &Mesh, settings: Settings) -> Result<Vec<Part>, Error> {
    if !(1..=MAX_SIZE).contains(&settings.size) {
        return Err(Error::Size { limit: MAX_SIZE });
    }
    if mesh.objects.is_empty() {
        return Err(Error::NoFaces);
    }
    if settings.parts && mesh.objects.len() > MAX_PARTS {
        return Err(Error::TooManyParts { count: mesh.objects.len(), limit: MAX_PARTS });
    }
    let lattice = Lattice::new(mesh, settings.size, settings.up.unwrap_or(mesh.up));
    let surfaces: Vec<Placed> = mesh.surfaces.iter().map(|surface| Placed::new(surface, &lattice)).collect();
    check_crossed(&surfaces)?;

    let mut parts = Vec::new();
    let mut groups = Vec::new();
    if settings.parts {
        for object in &mesh.objects {
            let pivot = object.origin.map(|origin| lattice.point(origin)).filter(|pivot| pivot.is_finite());
            parts.push(Part { name: object.name.clone(), pivot: pivot.map(Vec3::into), runs: Vec::new() });
            groups.push(&surfaces[object.surfaces.clone()]);
        }
    } else {
        parts.push(Part { name: String::new(), pivot: None, runs: Vec::new() });
        groups.push(&surfaces[..]);
    }
    let shells: Vec<Shell> = groups.iter().map(|group| Shell::new(group, lattice.size)).collect();
    if settings.solid && shells.iter().map(|shell| shell.cells.volume()).sum::<u64>() > MAX_VOLUME {
        return Err(Error::TooMuchVolume { limit: MAX_VOLUME });
    }
    for ((part, group), shell) in parts.iter_mut().zip(groups).zip(shells) {
        part.runs = shell.runs();
        if settings.solid {
            part.runs = solid::fill(&part.runs, group, shell.cells);
        }
    }
    Ok(parts)
}

/// A few bytes can describe a triangle that crosses a million cells.
fn check_crossed(surfaces: &[Placed]) -> Result<(), Error> {
    let crossed: f64 = surfaces.iter().map(Placed::crossed_cells).sum();
    if crossed > MAX_CROSSED as f64 { Err(Error::TooMuchSurface { limit: MAX_CROSSED }) } else { Ok(()) }
}
