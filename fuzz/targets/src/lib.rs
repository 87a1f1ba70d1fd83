//! The fuzz targets. `scripts/fuzz` gives them to libFuzzer, and `tests/seeded.rs` runs them on seeded input.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! A target takes any bytes, makes their checksums valid, and uses what loads as the programs would.
#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../../../tests/voxbake/art.rs"]
mod art;
#[allow(dead_code)]
#[path = "../../../tests/voxbake/mesh_file.rs"]
mod mesh_file;

mod editors;
mod edits;
mod meshes;
mod models;
mod packs;
#[cfg(feature = "painter")]
mod painter;
mod play;
mod scenes;
mod sheets;
mod sources;
mod stored;

use scenes::{try_plain, try_scripted};

use std::path::Path;

/// One reader under test.
pub struct Target {
    /// What `scripts/fuzz` calls it.
    pub name: &'static str,
    /// What it takes.
    pub input: Input,
    /// Says whether the input was accepted, and panics on a fault.
    pub run: fn(&[u8]) -> bool,
}

/// What a target's bytes are.
pub enum Input {
    /// A file, such as these sound ones.
    File(fn() -> Vec<Vec<u8>>),
    /// Choices that steer changes to a sound file, to reach what lies behind a strict syntax.
    Edits,
}

/// The target of another editor's format, with the samples whose names end so.
macro_rules! editor {
    ($name:literal, $extension:literal, $ending:literal) => {
        Target {
            name: $name,
            input: Input::File(|| editors::samples($ending)),
            run: |bytes| editors::read($extension, bytes),
        }
    };
    ($extension:literal) => {
        editor!($extension, $extension, $extension)
    };
}

/// Every target.
pub const TARGETS: &[Target] = &[
    Target { name: "vox", input: Input::File(models::samples), run: models::vox },
    editor!("teardown", "vox", "teardown.vox"),
    editor!("slab6", "vox", "slab6.vox"),
    editor!("qb"),
    editor!("qbt"),
    editor!("qbcl"),
    editor!("qef"),
    editor!("vxm"),
    editor!("kvx"),
    editor!("kv6"),
    editor!("binvox"),
    editor!("cub"),
    editor!("schem"),
    Target {
        name: "gox",
        input: Input::File(editors::goxel_samples),
        run: |bytes| editors::read("gox", bytes),
    },
    Target { name: "obj", input: Input::File(meshes::obj_samples), run: |bytes| meshes::mesh("obj", bytes) },
    Target {
        name: "gltf",
        input: Input::File(meshes::gltf_samples),
        run: |bytes| meshes::mesh("glb", bytes),
    },
    Target { name: "stl", input: Input::File(meshes::stl_samples), run: |bytes| meshes::mesh("stl", bytes) },
    Target { name: "ply", input: Input::File(meshes::ply_samples), run: |bytes| meshes::mesh("ply", bytes) },
    Target { name: "pack", input: Input::File(packs::samples), run: packs::container },
    Target { name: "entries", input: Input::Edits, run: |bytes| try_plain(packs::entries, bytes) },
    Target { name: "chunks", input: Input::File(stored::samples), run: stored::chunks },
    Target { name: "snapshot", input: Input::Edits, run: |bytes| try_plain(stored::snapshot, bytes) },
    Target { name: "json", input: Input::File(sources::json_samples), run: sources::json },
    Target { name: "definitions", input: Input::Edits, run: |bytes| try_plain(sources::definitions, bytes) },
    Target {
        name: "scripted",
        input: Input::Edits,
        run: |bytes| try_scripted(&[packs::entries, stored::snapshot, sources::definitions], bytes),
    },
    Target { name: "sheet", input: Input::File(sheets::samples), run: sheets::sheet },
    Target { name: "media", input: Input::File(sources::media_samples), run: sources::media },
    #[cfg(feature = "painter")]
    Target { name: "palette", input: Input::File(painter::palette_samples), run: painter::palette },
    #[cfg(feature = "painter")]
    Target { name: "recovery", input: Input::File(painter::recovery_samples), run: painter::recovery },
];

impl Target {
    /// The target with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }

    /// Inputs that it accepts.
    pub fn samples(&self) -> Vec<Vec<u8>> {
        match self.input {
            Input::File(samples) => samples(),
            Input::Edits => (0..scenes::SCENES.len() as u8).map(|scene| vec![scene]).collect(),
        }
    }
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/v1").join(name)).unwrap()
}
