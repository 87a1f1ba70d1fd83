//! `init`.

use std::path::Path;

use pipeline::{Definitions, Diagnostic, Manifest};
use voxcade_defs::{Record, json_schema};

use crate::outputs;
use crate::reply::Reply;

macro_rules! files {
    ($($folder:literal: $($name:literal),*;)*) => {
        [$($(($name, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), $folder, $name)) as &[u8]),)*)*]
    };
}

pub fn run(dir: &Path) -> Result<Reply, Diagnostic> {
    let schemas = [Definitions::record_info(), Manifest::record_info()]
        .map(|root| format!("{:#}\n", json_schema(root)));
    let starter = files! {
        "/starter/": "voxbake.json", "game.json";
        "/../assets-src/": "models/ship.vox", "models/beetle.vox", "models/bolt.vox", "sprites/shot.png", "fonts/arcade.png";
    };
    let schemas = [
        ("schemas/definitions.json", schemas[0].as_bytes()),
        ("schemas/manifest.json", schemas[1].as_bytes()),
    ];
    let files: Vec<_> =
        starter.into_iter().chain(schemas).map(|(name, bytes)| (dir.join(name), bytes)).collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Diagnostic::error(path, "this file exists already, so nothing was written")
            .with_help("choose a new folder".to_owned()));
    }
    let staged = files.iter().map(|(path, bytes)| outputs::stage(path, bytes)).collect::<Result<_, _>>()?;
    let mut reply = outputs::commit(staged).reply();
    if reply.diagnostics.is_empty() {
        reply.summary = format!(
            "Wrote a project to {}. In that folder, run `voxbake build`, then `voxcade --pack baked/main.vxpack`",
            dir.display()
        );
    }
    Ok(reply)
}
