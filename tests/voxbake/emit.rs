//! What `--emit` writes.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::SystemTime;

use serde_json::{Value, json};
use voxcade_harness::{Running, Sandbox, eventually};

use crate::art::{RED, cube, swatch_png};
use crate::glb_file::{Glb, volume};
use crate::project::{PACK, Project, game, settle};

/// Builds `src` into `out`, and gives how many files were written and how many removed.
#[track_caller]
pub fn emit(sandbox: &Sandbox, flags: &str) -> [u64; 2] {
    let reply = sandbox.run(&format!("voxbake build src --emit out --json {flags}")).ok().json();
    ["written", "removed"].map(|key| reply["emitted"][key].as_u64().unwrap())
}

/// The files under `folder`, by their paths within it.
pub fn listing(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let within =
        |file: PathBuf| file.strip_prefix(sandbox.path(folder)).unwrap().to_string_lossy().replace('\\', "/");
    sandbox.files(folder).into_iter().map(within).collect()
}

/// The kind, name and paths of each asset in the index, whose sizes and hashes must be right.
pub fn indexed(sandbox: &Sandbox) -> Vec<Value> {
    let index: Value = serde_json::from_slice(&sandbox.read("out/index.json")).unwrap();
    let mut assets = Vec::new();
    for asset in index["assets"].as_array().unwrap() {
        let mut paths = Vec::new();
        for file in asset["files"].as_array().unwrap() {
            let bytes = sandbox.read(&format!("out/{}", file["path"].as_str().unwrap()));
            assert_eq!(file["bytes"], bytes.len());
            assert_eq!(file["hash"], blake3::hash(&bytes).to_string());
            paths.push(&file["path"]);
        }
        assets.push(json!([asset["kind"], asset["name"], paths]));
    }
    assets
}

fn dates(sandbox: &Sandbox) -> Vec<SystemTime> {
    sandbox.files("out").iter().map(|file| file.metadata().unwrap().modified().unwrap()).collect()
}

#[test]
fn each_asset_is_what_export_gives_and_is_in_the_index() {
    let sandbox = game("src");
    assert_eq!(emit(&sandbox, ""), [5, 0]);
    let page = ["atlases/main.png", "atlases/main.json"];
    let expected = [
        json!(["atlas", "main", page]),
        json!(["model", "models/crate", ["models/crate.glb"]]),
        json!(["model", "models/robot", ["models/robot.glb"]]),
        json!(["sound", "pew", ["pew.wav"]]),
        json!(["sprite", "sprites/spark", page]),
    ];
    assert_eq!(indexed(&sandbox), expected);
    sandbox.run("voxbake export src -o again").ok();
    sandbox.run(&format!("voxbake export {PACK} -o again/atlases/main.json")).ok();
    sandbox.run(&format!("voxbake export {PACK} --asset pew -o again/pew.wav")).ok();
    assert_eq!(listing(&sandbox, "out").len(), 6);
    for file in listing(&sandbox, "out").iter().filter(|file| *file != "index.json") {
        assert!(sandbox.read(&format!("out/{file}")) == sandbox.read(&format!("again/{file}")), "{file}");
    }
}

#[test]
fn a_font_is_a_bmfont_over_the_atlas() {
    let sandbox = Sandbox::default();
    sandbox.write("src/fonts/tiny.png", swatch_png(4, 3, RED));
    let rule = json!({"match": "tiny", "grid": {"cell": [2, 3]}, "font": {"characters": "aé"}});
    sandbox.write("src/voxbake.json", json!({"rules": [rule]}).to_string());
    emit(&sandbox, "");
    let files = ["atlases/main/fonts/tiny.fnt", "atlases/main.png", "atlases/main.json"];
    assert_eq!(indexed(&sandbox)[1], json!(["font", "fonts/tiny", files]));
    let glyph = sandbox.pack(PACK).font("fonts/tiny").unwrap().glyphs[&'é'];
    let [x, y, ..] = glyph.frame.rect;
    let advance = glyph.advance;
    let text = sandbox.text("out/atlases/main/fonts/tiny.fnt");
    let lines = [
        "page id=0 file=\"../../../atlases/main.png\"\n",
        &format!("char id=233 x={x} y={y} width=2 height=3 xoffset=0 yoffset=0 xadvance={advance} page=0 "),
    ];
    assert!(lines.iter().all(|line| text.contains(line)), "{text}");
}

#[test]
fn a_typeface_keeps_its_baseline_overhang_and_kerning() {
    let sandbox = Sandbox::default();
    sandbox.write("src/boxes.ttf", include_bytes!("boxes.ttf"));
    sandbox.write("src/voxbake.json", r#"{"rules": [{"match": "boxes", "font": {"size": 8}}]}"#);
    emit(&sandbox, "");
    let text = sandbox.text("out/atlases/main/boxes.fnt");
    let pieces = [
        "lineHeight=10 base=8 ",
        "width=3 height=7 xoffset=-1 yoffset=3 xadvance=3 ",
        "kernings count=3\nkerning first=65 second=86 amount=-1\n",
    ];
    assert!(pieces.iter().all(|piece| text.contains(piece)), "{text}");
}

#[test]
fn a_sound_that_stays_compressed_is_its_own_file() {
    let sandbox = Sandbox::default();
    sandbox.write("src/theme.ogg", include_bytes!("music.ogg"));
    for (stream, file) in [(false, "theme.wav"), (true, "theme.ogg")] {
        sandbox
            .write("src/voxbake.json", json!({"rules": [{"match": "theme", "stream": stream}]}).to_string());
        emit(&sandbox, "");
        assert_eq!(listing(&sandbox, "out"), ["index.json", file]);
    }
    assert!(sandbox.read("out/theme.ogg") == sandbox.read("src/theme.ogg"));
}

#[test]
fn the_bytes_depend_on_the_sources_alone() {
    let [first, second] = [game("src"), game("src")];
    let rules = r#"{"rules": [{"match": "*.vox", "lods": 2, "collider": "boxes", "compress": true}]}"#;
    emit(&second, "");
    first.write("src/voxbake.json", rules);
    second.write("src/voxbake.json", rules);
    emit(&first, "-j 1 --no-cache");
    emit(&second, "-j 4");
    assert_eq!(listing(&first, "out"), listing(&second, "out"));
    assert_eq!(indexed(&first), indexed(&second));
    assert_eq!(first.text("out/index.json"), second.text("out/index.json"));
}

#[test]
fn only_what_changes_is_touched() {
    let sandbox = game("src");
    emit(&sandbox, "");
    let before = dates(&sandbox);
    settle();
    sandbox.write("src/models/crate.vox", cube(2, 1));
    for flags in ["", "", "--no-cache"] {
        assert_eq!(emit(&sandbox, flags), [0, 0]);
        assert_eq!(dates(&sandbox), before);
    }
    sandbox.write("src/models/crate.vox", cube(3, 1));
    assert_eq!(emit(&sandbox, ""), [1, 0]);
    let files = listing(&sandbox, "out").into_iter().zip(before.into_iter().zip(dates(&sandbox)));
    let touched: Vec<_> =
        files.filter(|(_, (before, after))| before != after).map(|(file, _)| file).collect();
    assert_eq!(touched, ["index.json", "models/crate.glb"]);
}

#[test]
fn what_is_lost_or_damaged_is_written_again() {
    let sandbox = game("src");
    sandbox.run("voxbake build src").ok();
    settle();
    sandbox.run("voxbake build src").ok();
    assert_eq!(emit(&sandbox, ""), [5, 0]);
    let whole = indexed(&sandbox);
    settle();
    emit(&sandbox, "");
    fs::remove_file(sandbox.path("out/pew.wav")).unwrap();
    sandbox.write("out/models/crate.glb", vec![0; sandbox.read("out/models/crate.glb").len()]);
    assert_eq!(emit(&sandbox, ""), [2, 0]);
    fs::remove_file(sandbox.path("out/index.json")).unwrap();
    assert_eq!(emit(&sandbox, ""), [0, 0]);
    assert_eq!(indexed(&sandbox), whole);
}

#[test]
fn every_pack_is_emitted_and_a_mod_emits_only_its_own() {
    let sandbox = Sandbox::default();
    for name in ["src/a", "src/b", "mod/c"] {
        sandbox.write(&format!("{name}.vox"), cube(2, 1));
        sandbox.write(&format!("{name}.png"), swatch_png(2, 2, RED));
    }
    let packs = r#"{"packs": [{"name": "demo", "include": ["a"], "compress": true}, {"name": "full", "base": "demo"}]}"#;
    sandbox.write("src/voxbake.json", packs);
    emit(&sandbox, "");
    let atlases = ["atlases/demo.json", "atlases/demo.png", "atlases/full.json", "atlases/full.png"];
    assert_eq!(listing(&sandbox, "out"), [&["a.glb"][..], &atlases, &["b.glb", "index.json"]].concat());
    sandbox.run("voxbake build mod --base baked/demo.vxpack -o mod.vxpack --emit modded").ok();
    assert_eq!(listing(&sandbox, "modded"), ["atlases/main.json", "atlases/main.png", "c.glb", "index.json"]);
    assert!(sandbox.read("modded/c.glb") == sandbox.read("out/b.glb"));
}

#[cfg(unix)]
#[test]
fn the_packs_may_be_thrown_away() {
    let sandbox = Sandbox::default();
    sandbox.write("src/a.vox", cube(2, 1));
    sandbox.write("src/b.vox", cube(3, 1));
    sandbox.write("src/voxbake.json", r#"{"packs": [{"name": "demo", "include": ["a"]}, {"name": "full"}]}"#);
    let reply = sandbox.run("voxbake build src --emit out -o /dev/null --json").ok().json();
    let files: Vec<_> = reply["packs"].as_array().unwrap().iter().map(|pack| &pack["file"]).collect();
    assert_eq!(files, ["/dev/null"; 2]);
    assert_eq!(listing(&sandbox, "out"), ["a.glb", "b.glb", "index.json"]);
}

#[test]
fn watch_keeps_the_folder_up_to_date_and_is_not_woken_by_it() {
    let sandbox = game("src");
    let log = fs::File::create(sandbox.path("log.txt")).unwrap();
    let _watch = Running(
        sandbox
            .command("voxbake watch src --emit src/out --json")
            .stdout(log)
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let await_builds = |count: usize| {
        eventually("a build", || (sandbox.text("log.txt").lines().count() >= count).then_some(()));
    };
    await_builds(1);
    sandbox.write("rock.vox", cube(3, 1));
    fs::rename(sandbox.path("rock.vox"), sandbox.path("src/rock.vox")).unwrap();
    await_builds(2);
    assert_eq!(volume(&Glb::new(&sandbox.read("src/out/rock.glb")).triangles()), 27.0);
    fs::remove_file(sandbox.path("src/rock.vox")).unwrap();
    await_builds(3);
    assert!(!sandbox.path("src/out/rock.glb").exists());
    settle();
    assert_eq!(sandbox.text("log.txt").lines().count(), 3);
}
