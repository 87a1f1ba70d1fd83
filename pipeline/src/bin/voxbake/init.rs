//! `init`.

use std::path::Path;

use pipeline::{Definitions, Diagnostic, Manifest};
use voxcade_defs::{Record, json_schema};

use crate::arguments::Template;
use crate::outputs;
use crate::reply::Reply;

macro_rules! files {
    ($($folder:literal: $($name:literal),*;)*) => {
        vec![$($(($name, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), $folder, $name)) as &[u8]),)*)*]
    };
}

fn files_of(template: Template) -> Vec<(&'static str, &'static [u8])> {
    match template {
        Template::Shooter => files! {
            "/templates/shooter/": "voxbake.json", "game.json";
            "/../assets-src/":
                "models/ship.vox", "models/beetle.vox", "models/bolt.vox", "sprites/shot.png", "fonts/arcade.png";
        },
        Template::Arena => files! {
            "/templates/arena/":
                "game.json", "hero.json", "levels.json", "monsters.json", "scenery.json", "sounds.json",
                "voxbake.json", "text.csv", "scripts/hero.luau", "scripts/map.luau", "scripts/monster.luau",
                "scripts/plane.luau", "scripts/rules.luau", "scripts/spark.luau", "sprites/bolt.png",
                "sprites/glow.png", "sprites/heart.png", "sprites/lantern.png", "sprites/panel.png",
                "sprites/ring.png", "sprites/spore.png", "sprites/star.png", "models/bat.vox",
                "models/boar.vox", "models/flowers.vox", "models/grass.vox", "models/heart.vox",
                "models/hedge.vox", "models/hero.vox", "models/king.vox", "models/lamp.vox",
                "models/logo.vox", "models/partner.vox", "models/paving.vox", "models/potion.vox",
                "models/pumpkin.vox", "models/slime.vox", "models/toadstool.vox", "models/tomb.vox",
                "models/tree.vox", "painting/bat.luau", "painting/boar.luau", "painting/flowers.luau",
                "painting/grass.luau", "painting/heart.luau", "painting/hedge.luau", "painting/hero.luau",
                "painting/king.luau", "painting/lamp.luau", "painting/logo.luau", "painting/partner.luau",
                "painting/paving.luau", "painting/potion.luau", "painting/pumpkin.luau",
                "painting/slime.luau", "painting/toadstool.luau", "painting/tomb.luau",
                "painting/tree.luau", "painting/lib/gourd.luau", "painting/lib/kit.luau",
                "painting/lib/wizard.luau";
            "/../assets-src/": "fonts/arcade.png";
        },
    }
}

pub fn run(dir: &Path, template: Template) -> Result<Reply, Diagnostic> {
    let schemas = [Definitions::record_info(), Manifest::record_info()]
        .map(|root| format!("{:#}\n", json_schema(root)));
    let schemas = [
        ("schemas/definitions.json", schemas[0].as_bytes()),
        ("schemas/manifest.json", schemas[1].as_bytes()),
    ];
    let files: Vec<_> =
        files_of(template).into_iter().chain(schemas).map(|(name, bytes)| (dir.join(name), bytes)).collect();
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
