//! The small games in `scenes/`, which the targets for entries, snapshots and definitions change.
//!
//! A fuzzer needs thousands of tries a second. So each scene has only a few entities, and all that it shows
//! happens within [`TICKS`].

use std::path::Path;
use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};
use tempfile::TempDir;
use voxcade_pack::Pack;

use crate::edits::Choices;
use crate::{art, fixture, models};

/// How long a scene is played.
pub const TICKS: u32 = 8;

pub struct Scene {
    pub definitions: Value,
    pub manifest: Value,
    /// Its sources, which a target may write to.
    pub folder: TempDir,
    pub pack: Arc<Pack>,
}

pub static SCENES: LazyLock<Vec<Scene>> = LazyLock::new(|| {
    let robot = ("robot.vox", art::robot());
    let dots = ("dots.png", art::swatch_png(2, 1, art::RED));
    let scripts = ["hive.luau", "orbit.luau"].map(|name| (name, fixture(&format!("source/{name}"))));
    let sheet = json!({"rules": [{"match": "dots", "grid": {"cell": [1, 1]}, "fps": 30}]});
    vec![
        Scene::new(include_str!("../scenes/volley.json"), json!({}), &[]),
        Scene::new(include_str!("../scenes/pattern.json"), json!({}), &[]),
        Scene::new(include_str!("../scenes/player.json"), json!({}), &[]),
        Scene::new(include_str!("../scenes/formation.json"), json!({}), &[]),
        Scene::new(include_str!("../scenes/motion.json"), json!({}), &[]),
        Scene::new(
            include_str!("../scenes/carving.json"),
            json!({"rules": [{"match": "robot", "occlusion": false}]}),
            &[robot],
        ),
        Scene::new(include_str!("../scenes/rig.json"), json!({}), &[("robot.vox", models::RIGGED.into())]),
        Scene::new(include_str!("../scenes/sprite.json"), sheet, &[dots]),
        Scene::new(include_str!("../scenes/script.json"), json!({}), &scripts),
    ]
});

impl Scene {
    fn new(definitions: &str, manifest: Value, files: &[(&str, Vec<u8>)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in files {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        let definitions = serde_json::from_str(definitions).unwrap();
        write_texts(folder.path(), &definitions, &manifest);
        let options = pipeline::Options { dir: folder.path().into(), ..Default::default() };
        let outcome = pipeline::bake(&options, &|_, _| {});
        assert_eq!(outcome.diagnostics, []);
        let pack = Pack::from_vec(outcome.packs[0].file.to_vec().unwrap()).unwrap();
        Self { definitions, manifest, folder, pack: Arc::new(pack) }
    }
}

/// Makes changes to the scene with an index, tries the result, and says whether it was accepted.
pub type Trial = fn(usize, &mut Choices) -> bool;

/// Runs a trial on the scene that the first choice asks for, among those with no scripts.
pub fn try_plain(trial: Trial, choices: &[u8]) -> bool {
    let mut choices = Choices::new(choices);
    trial(choices.below(SCENES.len() - 1), &mut choices)
}

/// Runs one of some trials on the last scene. Compiling its scripts takes longer than dozens of other tries.
pub fn try_scripted(trials: &[Trial], choices: &[u8]) -> bool {
    let mut choices = Choices::new(choices);
    choices.pick(trials).unwrap()(SCENES.len() - 1, &mut choices)
}

pub fn write_texts(folder: &Path, definitions: &Value, manifest: &Value) {
    for (name, value) in [("game.json", definitions), ("voxbake.json", manifest)] {
        let path = folder.join(name);
        // Writing over a file makes some file systems wait for the disk.
        std::fs::remove_file(&path).ok();
        std::fs::write(path, value.to_string()).unwrap();
    }
}
