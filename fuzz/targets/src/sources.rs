//! What voxbake reads, other than models: JSON, pictures and sounds.

#[allow(dead_code)]
#[path = "../../../tests/voxbake/aseprite_file.rs"]
mod aseprite;

use std::collections::BTreeMap;
use std::sync::Mutex;

use pipeline::{BuildState, Options, Outcome, Scan};
use serde_json::json;
use tempfile::TempDir;
use voxcade_pack::Pack;

use crate::edits::{Choices, edit};
use crate::play;
use crate::scenes::{SCENES, TICKS, write_texts};

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn bake(folder: &TempDir) -> bool {
    play_baked(pipeline::bake(&Options { dir: folder.path().into(), ..Options::default() }, &|_, _| {}))
}

/// Plays, and says whether there was no error. What is baked is valid either way.
fn play_baked(outcome: Outcome) -> bool {
    assert!(outcome.diagnostics.iter().all(|found| !found.to_string().contains('\u{1b}')));
    for baked in outcome.packs {
        let pack = Pack::from_vec(baked.file.to_vec().unwrap()).unwrap();
        pack.verify().unwrap();
        play::pack(pack, TICKS);
    }
    !outcome.diagnostics.iter().any(pipeline::Diagnostic::is_error)
}

const MUSIC: &str = r#"{"sounds": {"a": {"tones": [{"duration": 0.01}]}},
  "music": {"b": {"tempo": 999, "tracks": [{"notes": ["A4+C#5 - | Bb2 ."]}]}}}"#;

pub fn json_samples() -> Vec<Vec<u8>> {
    let prefabs = r#"{"prefabs": { // é
  "a": {"components": [{"type": "Health", "maxHealth": 0x10},]},
  "b": {"extends": "a", /* "\u00e9" */ "children": [{"prefab": "a", "position": [1e0, -2.5, 0]}]}}}"#;
    let wide = prefabs.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let manifest = r#"{"ignore": ["a/**"], "packs": [{"name": "b", "exclude": ["*.{c,d}"]}]}"#;
    vec![prefabs.into(), wide, manifest.into(), MUSIC.into()]
}

/// Takes the text as definitions or as the manifest. Setting a field keeps good definitions good.
pub fn json(text: &[u8]) -> bool {
    let definitions = folder(&[("game.json", text)]);
    let is_good = bake(&definitions);
    if pipeline::set_field(definitions.path(), "a", "Score", "points", &json!(5)).is_ok() && is_good {
        assert!(bake(&definitions));
    }
    let is_good_manifest = bake(&folder(&[("voxbake.json", text)]));
    is_good || is_good_manifest
}

/// Changes a scene's definitions or its manifest, and builds it again as `watch` would.
pub fn definitions(index: usize, choices: &mut Choices) -> bool {
    static STATES: Mutex<BTreeMap<usize, BuildState>> = Mutex::new(BTreeMap::new());
    let scene = &SCENES[index];
    let mut texts = [scene.definitions.clone(), scene.manifest.clone()];
    choices.change(|choices| edit(&mut texts[usize::from(choices.below(8) == 7)], choices));

    let mut states = STATES.lock().unwrap();
    let dir = scene.folder.path();
    write_texts(dir, &texts[0], &texts[1]);
    let options = Options { dir: dir.into(), ..Options::default() };
    play_baked(pipeline::rebake(&options, Scan::new(dir, &[]), states.entry(index).or_default(), &|_, _| {}))
}

pub fn media_samples() -> Vec<Vec<u8>> {
    let picture = image::RgbaImage::from_pixel(2, 2, [9, 9, 9, 255].into());
    let chunks = vec![
        aseprite::layer(aseprite::VISIBLE),
        aseprite::cel(0, [1, 1], &picture),
        aseprite::tags(&[("a", [0, 1], 3, 2)]),
        aseprite::slice("b", [0, 0, 3, 3], [1, 1, 1, 1], [1, 1]),
    ];
    let wav =
        b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x04\0\0\0abcd";
    let flac = &include_bytes!("../../../tests/voxbake/ramp.flac")[..];
    let mp3 = &include_bytes!("../../../tests/voxbake/tone.mp3")[..];
    let png = pipeline::export::encode_png([2, 2], &[[9, 9, 9, 255]; 4]);
    vec![aseprite::file([4, 4], &[(100, chunks), (50, Vec::new())]), wav.into(), png, flac.into(), mp3.into()]
}

/// Takes a sound file, a picture or an Aseprite file.
pub fn media(bytes: &[u8]) -> bool {
    match bytes {
        [b'R', b'I', b'F', b'F', ..] | [b'f', b'L', b'a', b'C', ..] | [b'I', b'D', b'3', ..] => {
            bake(&folder(&[("a.wav", bytes)]))
        }
        [_, b'P', b'N', b'G', ..] => pipeline::decode_image(bytes).is_ok(),
        _ => bake(&folder(&[("a.aseprite", bytes)])),
    }
}
