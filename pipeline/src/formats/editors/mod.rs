//! The formats of other voxel editors, and their rows of the table.
//!
//! Each reader gives a tree of true-colour parts, which [`fit`] turns into a scene. It lists cells to a
//! `Lattice`, which knows the file's axes, and counts what it takes in a `Reading`, which knows the limits.

mod axes;
mod fault;
mod flat;
mod input;
mod lattice;
mod reading;

mod binvox;
mod cub;
mod goxel;
mod qubicle;
mod schem;
mod slab6;
mod vxm;

pub use fault::ModelFault;
use qubicle::{qb, qbcl, qbt, qef};
use reading::Reading;
use slab6::{kv6, kvx};
use voxcade_voxel::Scene;
use voxcade_voxel::vox::Loaded;

use super::true_color::Part;
use super::{Format, ReadError, Reader};

type ReadParts = fn(&[u8], &mut Reading) -> fault::Result<Part>;

/// The row of a format whose files are optional as sources, and are told by `$recognizes`.
macro_rules! editor {
    ($name:literal, $extension:literal, $read:path, $recognizes:expr) => {
        Format::new($name, &[$extension])
            .reads($recognizes, Reader::Model(|bytes| fit($name, $read, bytes)))
            .optional()
    };
}

/// In the order in which they give way to each other: of two files with one name, the first is baked.
pub(super) static FORMATS: &[&Format] = &[
    &editor!("Slab6", "vox", slab6::vox::read, slab6::vox::recognizes).only_by_its_extension(),
    &editor!("Goxel", "gox", goxel::read, |bytes| bytes.starts_with(goxel::SIGNATURE))
        .writes(|model, out| super::vox::write_as(goxel::write, model, out))
        .saves(goxel::write)
        .loses(goxel::losses)
        .passes_over(|bytes| [goxel::extras(bytes), extra_colors(goxel::read, bytes)].concat()),
    &editor!("Qubicle project", "qbcl", qbcl::read, |bytes| bytes.starts_with(qbcl::SIGNATURE)),
    &editor!("Qubicle tree", "qbt", qbt::read, |bytes| bytes.starts_with(qbt::SIGNATURE)),
    &editor!("VoxEdit", "vxm", vxm::read, |bytes| bytes.starts_with(vxm::SIGNATURE)),
    &editor!("Qubicle", "qb", qb::read, has_no_signature)
        .writes(|model, out| super::vox::write_as(qb::write, model, out))
        .saves(qb::write)
        .loses(qb::losses)
        .passes_over(|bytes| extra_colors(qb::read, bytes)),
    &editor!("Qubicle exchange", "qef", qef::read, |bytes| bytes.starts_with(qef::SIGNATURE)),
    &editor!("Voxlap", "kv6", kv6::read, |bytes| bytes.starts_with(kv6::SIGNATURE)),
    &editor!("Build engine", "kvx", kvx::read, has_no_signature),
    &editor!("Sponge schematic", "schem", schem::read, has_no_signature),
    &editor!("Cube World", "cub", cub::read, has_no_signature),
    &editor!("binvox", "binvox", binvox::read, |bytes| bytes.starts_with(binvox::SIGNATURE)),
];

impl Format {
    const fn only_by_its_extension(self) -> Self {
        Self { needs_its_extension: true, ..self }
    }

    const fn loses(self, losses: fn(&Scene) -> Vec<&'static str>) -> Self {
        Self { losses, ..self }
    }

    const fn passes_over(self, extras: fn(&[u8]) -> Vec<&'static str>) -> Self {
        Self { extras, ..self }
    }
}

/// Only its name tells such a file.
fn has_no_signature(_: &[u8]) -> bool {
    false
}

fn extra_colors(read: ReadParts, bytes: &[u8]) -> Vec<&'static str> {
    match Reading::run(|reading| read(bytes, reading)) {
        Ok((root, _)) if !root.fits_a_palette() => {
            vec!["the exact colours, of which the file has more than 255"]
        }
        _ => Vec::new(),
    }
}

fn fit(format: &'static str, read: ReadParts, bytes: &[u8]) -> Result<Loaded, ReadError> {
    if bytes.is_empty() {
        return Err(ReadError::Empty);
    }
    let refusal = |fault: ModelFault| ReadError::Model { format, fault };
    let (root, reading) = Reading::run(|reading| read(bytes, reading)).map_err(refusal)?;
    let mut loaded = root.into_scene().map_err(|limit| refusal(limit.into()))?;
    loaded.warnings.extend(reading.warnings);
    loaded.notes.extend(reading.notes);
    Ok(loaded)
}
