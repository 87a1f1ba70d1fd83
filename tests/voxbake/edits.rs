//! Whatever is done to the sources, a cached build and a clean one agree.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use voxcade_harness::Sandbox;

use crate::art::{model, swatch_png, vox_of};
use crate::project::{Project, settle};

const STEPS: usize = 40;
const FILES: [&str; 9] =
    ["a.vox", "b.vox", "deep/c.vox", "d.png", "run1.png", "run2.png", "deep/e.luau", "f.json", "g.json"];

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// One of a few versions of a file, all of the same size.
fn version(file: &str, number: u8) -> Vec<u8> {
    let mut bytes = match file.split_once('.').unwrap() {
        (_, "vox") => vox_of(model([3; 3], |[x, y, z]| 1 + (x * number + y + z * z) % 4)),
        (_, "png") => swatch_png(4, 2, [number, 0, 0, 255]),
        (_, "luau") => format!("return {number}").into(),
        (name, _) => format!(
            r#"{{"sounds": {{"{name}": {{"tones": [{{"frequency": 4{number}0, "duration": 0.01}}]}}}},
                "prefabs": {{"{name}": {{"components": [{{"type": "MeshRenderer", "mesh": "a"}}]}}}}}}"#
        )
        .into(),
    };
    bytes.resize(bytes.len().max(128), b' ');
    bytes
}

fn manifest(random: &mut Random) -> String {
    let flags = [(); 4].map(|()| random.pick(&[true, false]));
    let rules = [
        serde_json::json!({"match": random.pick(&["a", "deep", "*.vox"]), "mesh": random.pick(&["optimal", "textured"]), "occlusion": flags[0]}),
        serde_json::json!({"match": "b", "render": [{"size": random.pick(&[4, 5])}], "budget": {"triangles": random.pick(&[1, 999, 999])}}),
        serde_json::json!({"match": "*.png", "sequence": flags[1], "fps": random.pick(&[5, 20])}),
        serde_json::json!({"match": "d", "grid": {"cell": [random.pick(&[2, 4]), 2]}, "pivot": [0, u8::from(flags[2])]}),
    ];
    serde_json::json!({"packs": [{"compress": flags[3]}], "rules": rules}).to_string()
}

/// Makes one edit, and says what it was.
fn edit(sandbox: &Sandbox, random: &mut Random) -> String {
    let file = random.pick(&FILES);
    let number = random.below(6) as u8;
    let name = format!("src/{file}");
    let path = sandbox.path(&format!("src/{file}"));
    let date = path.metadata().and_then(|metadata| metadata.modified()).unwrap_or(SystemTime::now());
    let write = |bytes: &[u8], date: SystemTime| {
        sandbox.write(&name, bytes);
        File::options().append(true).open(&path).unwrap().set_modified(date).unwrap();
    };
    let action = random.pick(&[
        "save",
        "same date",
        "same date",
        "older date",
        "settings",
        "settings",
        "remove",
        "damage",
    ]);
    match action {
        "save" => sandbox.write(&name, version(file, number)),
        "same date" => write(&version(file, number), date),
        "older date" => write(&version(file, number), date - Duration::from_secs(86_400)),
        "settings" => sandbox.write("src/voxbake.json", manifest(random)),
        "damage" => write(&vec![b'?'; version(file, number).len()], date),
        _ => drop(fs::remove_file(&path)),
    }
    format!("{action} {file} {number}")
}

fn run(seed: u64) {
    let sandbox = Sandbox::default();
    let mut random = Random(seed);
    FILES.iter().for_each(|file| sandbox.write(&format!("src/{file}"), version(file, 0)));
    let mut history = Vec::new();
    let mut packs = std::collections::HashSet::new();
    let mut hits = 0;
    for step in 0..STEPS {
        if step % 4 != 3 {
            settle();
        }
        let [cached, clean] = ["-o cached.vxpack", "-o clean.vxpack --no-cache"]
            .map(|flags| sandbox.run(&format!("voxbake build src --keep-going --json {flags}")).json());
        assert_eq!(cached["diagnostics"], clean["diagnostics"], "seed {seed} after {history:?}");
        assert_eq!(cached["packs"][0]["written"], true);
        assert!(
            sandbox.read("cached.vxpack") == sandbox.read("clean.vxpack"),
            "seed {seed} after {history:?}"
        );
        packs.insert(sandbox.pack("clean.vxpack").content_hash());
        hits += cached["cached"].as_u64().unwrap() as usize;
        history.push(edit(&sandbox, &mut random));
    }
    assert!(packs.len() > STEPS / 2 && hits > 2 * STEPS, "seed {seed}: {} packs, {hits} hits", packs.len());
}

#[test]
fn cached_and_clean_builds_agree_after_random_edits() {
    for file in FILES {
        assert!((1..6).all(|number| version(file, number).len() == version(file, 0).len()), "{file}");
    }
    std::thread::scope(|scope| (1..=4).for_each(|seed| drop(scope.spawn(move || run(seed)))));
}

/// Versions of files that depend on each other in every way that a definition can. The first of each is right.
const TANGLED: [(&str, &[&str]); 7] = [
    (
        "base.json",
        &[
            r#"{"prefabs": {"foes/base": {"components": [{"type": "Script", "script": "brain"}, {"type": "Text", "text": "a"}]}}}"#,
            r#"{"prefabs": {"foes/base": {"components": [{"type": "Script", "script": "limits"}, {"type": "Health"}]}}}"#,
            r#"{"prefabs": {"old/base": {"components": [{"type": "Script", "script": "brain"}], "children": [{"name": "gun"}]}}}"#,
            r#"{"prefabs": {"foes/base": {"extends": "heir"}}}"#,
            r#"{"prefabs": {"foes/base": {"children": [{"prefab": "heir"}]}}}"#,
            r#"{"prefabs": {"foes/base": {"#,
        ],
    ),
    (
        "heir.json",
        &[
            r#"{"prefabs": {"heir": {"extends": "base", "components": [{"type": "Script", "properties": {"speed": 5}}]}}}"#,
            r#"{"prefabs": {"heir": {"extends": "base", "components": [{"type": "Text", "text": "é"}]}}}"#,
            r#"{"prefabs": {"heir": {"extends": "base", "remove": ["Script"]}, "spare/base": {}}}"#,
        ],
    ),
    (
        "level.json",
        &[
            r#"{"levels": {"a": {"events": [{"prefab": "heir", "components": [{"type": "Script", "properties": {"speed": 2}}]}]}}}"#,
            r#"{"levels": {"a": {"events": [{"prefab": "base", "message": "b"}, {"target": "gun", "signal": "go"}]}}}"#,
        ],
    ),
    (
        "brain.luau",
        &[
            "return {properties = {speed = {type = 'number', max = require('limits').top}}}",
            "return {properties = {pace = 1}} -- 'gun'",
            "return {",
        ],
    ),
    ("limits.luau", &["return {top = 9}", "return {top = 3}"]),
    (
        "game.json",
        &[
            r#"{"game": {"font": "font"}, "sounds": {"pew": {"tones": [{"duration": 0.01}]}}}"#,
            r#"{"game": {}, "sounds": {"pew": {"tones": [{"duration": 0.02}]}}}"#,
        ],
    ),
    (
        "voxbake.json",
        &[
            r#"{"rules": [{"match": "font", "grid": {"cell": [2, 2]}, "font": {"characters": "ab"}}]}"#,
            r#"{"rules": [{"match": "font", "grid": {"cell": [2, 2]}, "font": {"characters": "é"}}, {"match": "game", "notes": true}]}"#,
        ],
    ),
];

#[test]
fn cached_and_clean_builds_agree_after_edits_to_what_definitions_depend_on() {
    let sandbox = Sandbox::default();
    sandbox.write("src/font.png", swatch_png(4, 2, [255; 4]));
    let save = |file: &str, text: &str| sandbox.write(&format!("src/{file}"), text);
    let mut messages = std::collections::HashSet::new();
    let mut compare = |history: &str| {
        let [cached, clean] = ["-o cached.vxpack", "-o clean.vxpack --no-cache"]
            .map(|flags| sandbox.run(&format!("voxbake build src --keep-going --json {flags}")).json());
        for key in ["diagnostics", "leftOut", "assets"] {
            assert_eq!(cached[key], clean[key], "after {history}");
        }
        assert!(sandbox.read("cached.vxpack") == sandbox.read("clean.vxpack"), "after {history}");
        messages.extend(
            clean["diagnostics"].as_array().unwrap().iter().map(|found| found["message"].to_string()),
        );
    };
    TANGLED.iter().for_each(|(file, versions)| save(file, versions[0]));
    compare("nothing");
    for (file, versions) in TANGLED {
        for &text in versions[1..].iter().flat_map(|other| [other, &versions[0]]) {
            save(file, text);
            compare(text);
        }
    }
    let mut random = Random(7);
    for step in 0..STEPS {
        let (file, versions) = random.pick(&TANGLED);
        save(file, random.pick(versions));
        compare(&format!("random edit {step}"));
    }
    for phrase in [
        "at most 3",
        "declares no",
        "inheritance cycle",
        "contains itself",
        "ambiguous",
        "has no `é`",
        "`gun`",
    ] {
        assert!(messages.iter().any(|message| message.contains(phrase)), "no {phrase:?} in {messages:?}");
    }
}
