//! The fuzz targets. `scripts/fuzz` gives them to libFuzzer, and `tests/seeded.rs` runs them on seeded input.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! A target takes any bytes, makes their checksums valid, and uses what loads as the programs would.
#![allow(clippy::unwrap_used)]

mod editors;
mod edits;
mod models;
mod packs;
#[cfg(feature = "painter")]
mod painter;
mod play;
mod sheets;
mod sources;
mod stored;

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
    Target { name: "pack", input: Input::File(packs::samples), run: packs::container },
    Target { name: "entries", input: Input::Edits, run: packs::entries },
    Target { name: "chunks", input: Input::File(stored::samples), run: stored::chunks },
    Target { name: "snapshot", input: Input::Edits, run: stored::snapshot },
    Target { name: "json", input: Input::File(sources::json_samples), run: sources::json },
    Target { name: "definitions", input: Input::Edits, run: sources::definitions },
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
            Input::Edits => vec![Vec::new()],
        }
    }
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/v1").join(name)).unwrap()
}
