//! Baking the sources in a sandbox, and reading what comes out.

use std::path::PathBuf;

use image::RgbaImage;
use serde_json::Value;
use voxcade_harness::Sandbox;
use voxcade_pack::{Kind, Pack, SpriteFrame};

use crate::art::{BLUE, RED, cube, png, robot};

/// Where a build puts its pack unless it is told otherwise.
pub const PACK: &str = "baked/main.vxpack";

pub trait Project {
    /// Writes `voxbake.json`.
    fn manifest(&self, text: &str);
    /// Builds, which must succeed without a warning, and opens the pack.
    fn bake(&self) -> Pack;
    /// Opens a pack and checks all of it.
    fn pack(&self, file: &str) -> Pack;
    fn text(&self, file: &str) -> String;
    fn picture(&self, file: &str) -> RgbaImage;
    /// Every file under `folder`, sorted.
    fn files(&self, folder: &str) -> Vec<PathBuf>;
}

impl Project for Sandbox {
    fn manifest(&self, text: &str) {
        self.write("voxbake.json", text);
    }

    #[track_caller]
    fn bake(&self) -> Pack {
        assert_eq!(self.run("voxbake build --quiet").ok().stderr, "");
        self.pack(PACK)
    }

    #[track_caller]
    fn pack(&self, file: &str) -> Pack {
        let pack = Pack::from_vec(self.read(file)).unwrap();
        pack.verify().unwrap();
        pack
    }

    fn text(&self, file: &str) -> String {
        String::from_utf8(self.read(file)).unwrap()
    }

    fn picture(&self, file: &str) -> RgbaImage {
        image::load_from_memory(&self.read(file)).unwrap().into_rgba8()
    }

    fn files(&self, folder: &str) -> Vec<PathBuf> {
        let entries = walkdir::WalkDir::new(self.path(folder)).sort_by_file_name().into_iter().flatten();
        entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
    }
}

/// A sandbox that holds text files.
pub fn project(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::default();
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox
}

/// The files of a small game: four that are imported, and its definitions.
pub fn game_files() -> Vec<(&'static str, Vec<u8>)> {
    let definitions = r#"{
  "prefabs": {
    "robot": {"components": [{"type": "MeshRenderer", "mesh": "robot"}, {"type": "Health", "maxHealth": 4}]},
    "crate": {"components": [{"type": "MeshRenderer", "mesh": "crate"}, {"type": "Script", "script": "spin"}]},
    "spark": {"components": [{"type": "Sprite", "sprite": "spark"}, {"type": "Sound", "sound": "pew"}]}
  },
  "sounds": {"pew": {"tones": [{"duration": 0.01}]}},
  "levels": {"intro": {"events": [{"prefab": "robot"}, {"prefab": "crate"}, {"prefab": "spark"}]}}
}"#;
    vec![
        ("models/robot.vox", robot()),
        ("models/crate.vox", cube(2, 1)),
        ("sprites/spark.png", png(&RgbaImage::from_fn(3, 2, |x, _| if x == 1 { RED } else { BLUE }.into()))),
        ("scripts/spin.luau", b"return {\n}\n".into()),
        ("game.json", definitions.into()),
    ]
}

/// A sandbox with [`game_files`] under `folder`.
pub fn game(folder: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    game_files().iter().for_each(|(name, bytes)| sandbox.write(&format!("{folder}/{name}"), bytes));
    sandbox
}

/// Waits until voxbake trusts the stamps of the files that were just written.
pub fn settle() {
    std::thread::sleep(std::time::Duration::from_millis(70));
}

pub fn names(pack: &Pack, kind: Kind) -> Vec<String> {
    pack.entries().unwrap().into_iter().filter(|entry| entry.kind == kind).map(|entry| entry.name).collect()
}

pub fn definition(pack: &Pack, kind: Kind, name: &str) -> Value {
    serde_json::from_str(pack.text(kind, name).unwrap()).unwrap()
}

/// The pixels of a frame's trimmed rectangle.
pub fn pixels(pack: &Pack, frame: &SpriteFrame) -> Vec<[u8; 4]> {
    pack.pixels(frame).unwrap().flatten().copied().collect()
}

/// The first pixel of each frame of a sprite.
pub fn frame_colors(pack: &Pack, sprite: &str) -> Vec<[u8; 4]> {
    pack.sprite(sprite).unwrap().frames.iter().map(|frame| pixels(pack, frame)[0]).collect()
}
