//! A build that takes saved files into the last one in memory, against a cold build.

use pipeline::{BuildState, Options, Outcome, Scan};
use voxcade_harness::Sandbox;

use crate::art::{cube, robot, swatch_png};
use crate::project::settle;

const MANIFEST: &str = r#"{
  "packs": [{"name": "main", "exclude": ["extra"]}, {"name": "more", "base": "main", "compress": true}],
  "rules": [{"match": "ship", "budget": {"bytes": 6000}}, {"match": "run*", "sequence": true},
            {"match": "font", "grid": {"cell": [2, 2]}, "font": {"characters": "ab"}}]}"#;

const FOES: &str = r#"{"prefabs": {
  "base": {"components": [{"type": "Health", "maxHealth": 1}, {"type": "MeshRenderer", "mesh": "ship"},
                          {"type": "Script", "script": "brain", "properties": {"speed": 1}}, {"type": "Text", "text": "a"}]},
  "carrier": {"children": [{"name": "gun", "prefab": "heir"}]},
  "plain": {"components": [{"type": "Sprite", "sprite": "spark"}]}
}}"#;

const LEVEL: &str =
    r#"{"levels": {"a": {"events": [{"prefab": "carrier"}, {"target": "gun", "signal": "go"}]}}}"#;
const GAME: &str = r#"{"game": {"font": "font"}}"#;
const SOUNDS: &str = r#"{"sounds": {"unused": {"tones": [{"duration": 0.01}]}}}"#;
const BRAIN: &str = "return {properties = {speed = {type = 'number', max = 9}}}";

fn files() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("voxbake.json", MANIFEST.into()),
        ("foes.json", FOES.into()),
        ("heir.json", r#"{"prefabs": {"heir": {"extends": "base"}}}"#.into()),
        ("level.json", LEVEL.into()),
        ("game.json", GAME.into()),
        ("sounds.json", SOUNDS.into()),
        ("tables.json", r#"{"tables": {"items": {"fields": {"id": "string"}, "rows": "rows.json"}}}"#.into()),
        ("rows.json", r#"[{"id": "a"}]"#.into()),
        ("brain.luau", BRAIN.into()),
        ("ship.vox", cube(2, 1)),
        ("extra.vox", cube(2, 1)),
        ("spark.png", swatch_png(3, 3, [9; 4])),
        ("run1.png", swatch_png(2, 2, [1; 4])),
        ("run2.png", swatch_png(2, 2, [2; 4])),
        ("font.png", swatch_png(4, 2, [255; 4])),
    ]
}

struct Save {
    file: &'static str,
    bytes: Vec<u8>,
    /// Whether it can be taken into a build of the first files.
    amends: bool,
}

fn saves() -> Vec<Save> {
    let save = |amends, file, bytes| Save { file, bytes, amends };
    let text = |amends, file, text: &str, old, new| save(amends, file, text.replace(old, new).into());
    let foes = |amends, old, new| text(amends, "foes.json", FOES, old, new);
    vec![
        save(true, "ship.vox", cube(3, 2)),
        save(true, "extra.vox", cube(4, 1)),
        save(true, "spark.png", swatch_png(3, 3, [8; 4])),
        save(true, "spark.png", swatch_png(7, 5, [8; 4])),
        save(true, "run2.png", swatch_png(2, 2, [3; 4])),
        foes(true, r#""maxHealth": 1"#, r#""maxHealth": 2"#),
        foes(true, r#""speed": 1"#, r#""speed": 2"#),
        foes(true, "\n", "\n\n"),
        text(true, "level.json", LEVEL, "[{", r#"[{"prefab": "carrier", "time": 2}, {"#),
        save(false, "extra.vox", robot()),
        save(false, "ship.vox", cube(60, 1)),
        save(false, "ship.vox", b"damaged".into()),
        foes(false, r#""maxHealth": 1"#, r#""maxHealth": "many""#),
        foes(false, r#""speed": 1"#, r#""speed": 10"#),
        foes(false, r#""mesh": "ship""#, r#""mesh": "extra""#),
        foes(false, r#""mesh": "ship""#, r#""mesh": "shop""#),
        foes(false, r#""mesh": "ship""#, r#""mesh": "ship", "clip": "none""#),
        foes(false, r#""text": "a""#, r#""text": "é""#),
        foes(false, r#""name": "gun""#, r#""name": "cannon""#),
        foes(false, r#""prefab": "heir""#, r#""prefab": "carrier""#),
        foes(false, r#""base": {"#, r#""base": {"extends": "heir", "#),
        foes(false, r#""plain""#, r#""simple""#),
        text(false, "level.json", LEVEL, r#""gun""#, r#""nobody""#),
        text(false, "game.json", GAME, r#""font": "font""#, r#""font": "font", "title": "é""#),
        text(false, "sounds.json", SOUNDS, "{\"unused", "\n{\"unused"),
        text(false, "brain.luau", BRAIN, "max = 9", "max = 0"),
        text(false, "voxbake.json", MANIFEST, "6000", "6"),
        save(false, "rows.json", r#"[{"id": "b"}]"#.into()),
    ]
}

struct Watched {
    sandbox: Sandbox,
    options: Options,
    state: BuildState,
}

impl Watched {
    fn new() -> Self {
        let sandbox = Sandbox::default();
        for (file, bytes) in files() {
            sandbox.write(&format!("src/{file}"), bytes);
        }
        let options = Options { dir: sandbox.path("src"), ..Options::default() };
        let mut watched = Self { sandbox, options, state: BuildState::default() };
        settle();
        let first = watched.build();
        assert!(!first.diagnostics.iter().any(|found| found.is_error()), "{:#?}", first.diagnostics);
        watched
    }

    /// Builds as `watch` does, which must come to the same as a cold build.
    #[track_caller]
    fn build(&mut self) -> Outcome {
        let scan = Scan::new(&self.options.dir, &[]);
        let mut outcome = pipeline::rebake(&self.options, scan, &mut self.state, &|_, _| {});
        let cold = pipeline::bake(&self.options, &|_, _| {});
        assert_eq!(outcome.diagnostics, cold.diagnostics);
        assert_eq!(format!("{:?}", outcome.assets()), format!("{:?}", cold.assets()));
        assert_eq!(outcome.imported + outcome.cached, cold.imported);
        assert_eq!(outcome.packs.len(), cold.packs.len());
        let paths: Vec<_> = cold.packs.iter().map(|pack| self.sandbox.path(&pack.name)).collect();
        let packs = std::mem::take(&mut outcome.packs);
        assert!(pipeline::write_packs(packs, &paths, false, &mut self.state).is_ok());
        for pack in &cold.packs {
            assert!(self.sandbox.read(&pack.name) == pack.file.to_vec().unwrap(), "{}", pack.name);
        }
        outcome
    }

    fn save(&self, file: &str, bytes: &[u8]) {
        self.sandbox.write(&format!("src/{file}"), bytes);
    }
}

#[test]
fn a_save_is_taken_into_the_last_build_only_if_no_other_file_could_tell() {
    let mut watched = Watched::new();
    let files = files();
    for (index, Save { file, bytes, amends }) in saves().into_iter().enumerate() {
        watched.save(file, &bytes);
        let outcome = watched.build();
        assert_eq!(outcome.is_amended, amends, "save {index}, of {file}");
        if file.ends_with(".vox") && bytes.starts_with(b"VOX ") {
            assert_eq!(outcome.imported, 1, "save {index}");
        }
        watched.save(file, &files.iter().find(|(own, _)| *own == file).unwrap().1);
        settle();
        // The earlier outcome is still there, and has to stay as it was.
        let assets = format!("{:?}", outcome.assets());
        watched.build();
        assert_eq!(format!("{:?}", outcome.assets()), assets);
    }
}

#[test]
fn amended_and_cold_builds_agree_after_random_saves() {
    let mut seed = 1_u32;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) as usize % limit
    };
    let mut watched = Watched::new();
    let (quiet, others): (Vec<_>, Vec<_>) = saves().into_iter().partition(|save| save.amends);
    let files = files();
    let mut amended = 0;
    for step in 0..60 {
        for _ in 0..=below(3) {
            let save = &quiet[below(quiet.len())];
            watched.save(save.file, &save.bytes);
        }
        if step % 6 == 5 {
            let Save { file, bytes, .. } = &others[below(others.len())];
            watched.save(file, bytes);
            watched.build();
            watched.save(file, &files.iter().find(|(own, _)| own == file).unwrap().1);
            settle();
        }
        amended += usize::from(watched.build().is_amended);
    }
    assert!(amended >= 45, "{amended}");
}

#[test]
fn a_new_a_renamed_or_a_removed_file_takes_a_whole_build() {
    let mut watched = Watched::new();
    let [first, second] = ["src/new.vox", "src/newer.vox"].map(|file| watched.sandbox.path(file));
    watched.save("new.vox", &cube(1, 1));
    assert!(!watched.build().is_amended);
    std::fs::rename(first, &second).unwrap();
    assert!(!watched.build().is_amended);
    std::fs::remove_file(second).unwrap();
    assert!(!watched.build().is_amended);
    assert!(watched.build().is_amended);
}
