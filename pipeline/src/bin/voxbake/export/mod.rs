//! `export`.

mod batch;
mod destination;
mod from_models;
mod from_pack;
mod playback;
mod settings;
mod shaping;
mod tracing;

use std::collections::BTreeSet;

pub use destination::Destination;
use destination::FileType;
use pipeline::Diagnostic;
use pipeline::formats::{Format, GLB, OBJ, VOX};
pub use playback::PlaybackFlags;
pub use shaping::ShapingFlags;
pub use tracing::TracingFlags;

use crate::arguments::Export;
use crate::inspect::Input;
use crate::reply::{Reply, count};
use crate::voxelize;

/// The largest file of a small export.
const SMALL_FILE: u64 = 1 << 20;

/// Whether it only turns one small `.vox` file into a mesh, which takes a few milliseconds.
pub fn is_small(arguments: &Export) -> bool {
    let Ok(destination) = Destination::of(arguments) else { return false };
    let file_type = destination.file_type().unwrap_or(FileType::DEFAULT);
    matches!(file_type, FileType::Model(format) if format == &GLB || format == &OBJ)
        && Format::of_file(&arguments.input) == Some(&VOX)
        && arguments.input.metadata().is_ok_and(|input| input.is_file() && input.len() <= SMALL_FILE)
}

pub fn run(arguments: &Export, destination: Destination) -> Result<Reply, Diagnostic> {
    let input = &arguments.input;
    let voxelize = arguments.voxelize.settings();
    let mut diagnostics = Vec::from_iter(voxelize::ignored(input, voxelize));
    let exported = if input.is_dir() {
        from_models::folder(arguments, destination, &mut diagnostics)?
    } else {
        match Input::open(input, voxelize, &mut diagnostics)? {
            Input::Scene(scene, _) => {
                vec![from_models::file(&scene, arguments, destination, &mut diagnostics)?]
            }
            Input::Pack(pack) => {
                from_pack::Exporter::new(&pack, arguments, destination)?.run(&mut diagnostics)?
            }
        }
    };
    let committed = batch::commit(exported, &mut diagnostics);
    let summary = match committed.files.len() {
        0 => String::new(),
        files => format!("Exported {} to {}", count(files, "file"), arguments.output.display()),
    };
    let reply = committed.reply();
    diagnostics.extend(reply.diagnostics);
    let mut said = BTreeSet::new();
    diagnostics.retain(|diagnostic| said.insert(diagnostic.clone()));
    Ok(Reply { summary, diagnostics, ..reply })
}
