//! Mistakes in definitions, and how they are reported.

use voxcade_harness::Sandbox;

use crate::art::{RED, cube, robot, swatch_png};
use crate::project::{Project, project};

/// Checks that a build fails with exactly these errors, each a place and a phrase of its message or help.
#[track_caller]
fn assert_errors(sandbox: &Sandbox, expected: &[(&str, &str)]) {
    let ran = sandbox.run("voxbake build").fails(1, &[]);
    let errors: Vec<_> = ran.stderr.split(": error: ").collect();
    assert_eq!(errors.len() - 1, expected.len(), "{}", ran.stderr);
    for ([before, after], (place, phrase)) in errors.array_windows().zip(expected) {
        assert_eq!(before.lines().last(), Some(*place), "{}", ran.stderr);
        assert!(after.contains(phrase), "no {phrase:?} at {place} in:\n{}", ran.stderr);
    }
    assert!(!sandbox.path("baked").exists());
}

#[test]
fn an_error_reads_like_a_compilers() {
    let text =
        "{\"prefabs\": {\"é\": {\"components\": [\r\n\t{\"type\": \"Health\", \"maxHelth\": 4}\r\n]}}}";
    let expected = r#"foes.json:2:21: error: `Health` has no key `maxHelth`
    2 |     {"type": "Health", "maxHelth": 4}
      |                        ^^^^^^^^^^
      = help: did you mean `maxHealth`?
Failed, and wrote no pack; 1 error
"#;
    let ran = project(&[("foes.json", text)]).run("voxbake build").fails(1, &[]);
    assert_eq!((&*ran.stderr, &*ran.stdout), (expected, ""));
}

#[test]
fn every_kind_of_mistake_is_found_in_one_run() {
    let first = r#"{"prefabs": {
"key": {"componets": []},
"type": {"components": [{"type": "Helth"}]},
"value": {"components": [{"type": "Health", "maxHealth": "4"}]},
"range": {"components": [{"type": "MeshRenderer", "litAmount": 2}]},
"mesh": {"components": [{"type": "MeshRenderer", "mesh": "robto"}]},
"clip": {"components": [{"type": "MeshRenderer", "mesh": "robot"}, {"type": "Animation", "clip": "wav"}]},
"hen": {"extends": "egg"},
"egg": {"extends": "hen"},
"doll": {"children": [{"prefab": "doll"}]},
"twin": {}, "Rock": {}
}}"#;
    let second = r#"{"prefabs": {"twin": {}, "rock": {}},
"levels": {"intro": {"events": [{"prefab": "twim"}]}}}"#;
    let third = "{\"levels\": {\"outro\": {\"order\": 1,\n\"order\": 2}}}";
    let sandbox =
        project(&[("a.json", first), ("b.json", second), ("c.json", third), ("d.json", "{\n\"prefabs\" 1}")]);
    sandbox.write("robot.vox", robot());
    sandbox.write("torn.vox", &robot()[..100]);
    assert_errors(
        &sandbox,
        &[
            ("a.json:2:9", "did you mean `components`?"),
            ("a.json:3:34", "did you mean `Health`?"),
            ("a.json:4:58", "`maxHealth` must be a number, but it is \"4\""),
            ("a.json:5:64", "`litAmount` must be from 0 to 1, but it is 2"),
            ("a.json:6:58", "did you mean `robot`?"),
            ("a.json:7:98", "did you mean `wave`?"),
            ("a.json:9:20", "inheritance cycle: egg → hen → egg"),
            ("a.json:10:22", "the prefab `doll` contains itself"),
            ("b.json:1:14", "the other is at a.json:11:1"),
            ("b.json:1:26", "`rock` and `Rock` differ only by case"),
            ("b.json:2:44", "did you mean `twin`?"),
            ("c.json:2:1", "duplicate key `order`"),
            ("d.json:2:11", "this is not valid JSON"),
            ("torn.vox", "chunk MAIN at byte 8"),
        ],
    );
}

#[test]
fn files_whose_names_clash_are_errors() {
    let sandbox = Sandbox::default();
    sandbox.write("Ship.png", swatch_png(1, 1, RED));
    ["ship.jpg", "star.jpg", "star.png"].iter().for_each(|file| sandbox.write(file, swatch_png(1, 1, RED)));
    sandbox.write("star.vox", cube(1, 1));
    assert_errors(&sandbox, &[("ship.jpg", "differ only by case"), ("star.png", "the other is at star.jpg")]);
}

#[test]
fn a_broken_file_brings_no_errors_for_what_refers_to_it() {
    let level = r#"{"levels": {"intro": {"events": [{"prefab": "scout"}, {"prefab": "rock"}, {"prefab": "ghost"}]}},
"prefabs": {"rock": {"components": [{"type": "MeshRenderer", "mesh": "rock"}]}}}"#;
    let sandbox = project(&[
        ("foes.json", r#"{"prefabs": {"scout": {} "diver": {}}}"#),
        ("level.json", level),
        ("rock.vox", ""),
    ]);
    let expected = [
        ("foes.json:1:25", "not valid JSON"),
        ("level.json:1:86", "no prefab named `ghost`"),
        ("rock.vox", "empty"),
    ];
    assert_errors(&sandbox, &expected);
}

#[test]
fn a_single_backslash_gets_advice() {
    let text = |name: &str| format!(r#"{{"prefabs": {{"a": {{"extends": "foes\{name}"}}}}}}"#);
    let sandbox = project(&[("a.json", &text("scout")), ("b.json", &text("tank"))]);
    let advice = r"for a backslash write `\\`";
    assert_errors(&sandbox, &[("a.json:1:36", advice), ("b.json:1:31", advice)]);
}

#[test]
fn only_a_stretch_of_a_long_line_is_shown() {
    let title = "é".repeat(500);
    let text = format!(r#"{{"game": {{"title": "{title}", "x": "{title}"}}}}"#);
    let ran = project(&[("a.json", &text)]).run("voxbake check").fails(1, &["a.json:1:524: error"]);
    let lines: Vec<Vec<char>> = ran.stderr.lines().map(|line| line.chars().collect()).collect();
    assert_eq!(lines[1].len(), 148);
    assert_eq!(lines[1][lines[2].len() - 3..][..3], ['"', 'x', '"']);
}

#[test]
fn every_missing_reference_is_reported_and_the_first_hundred_get_advice() {
    let events = vec![serde_json::json!({"prefab": "scuot"}); 150];
    let text = serde_json::json!({"prefabs": {"scout": {}}, "levels": {"intro": {"events": events}}});
    let ran = project(&[("a.json", &text.to_string())]).run("voxbake check").fails(1, &["150 errors"]);
    assert_eq!(ran.stderr.matches("did you mean `scout`?").count(), 100);
}

#[test]
fn mistakes_in_the_manifest_are_placed_too() {
    let sandbox = Sandbox::default();
    sandbox.manifest(
        r#"{"rules": [{"match": "*", "mesh": "gredy"},
{"match": "*", "trimm": true}]}"#,
    );
    assert_errors(
        &sandbox,
        &[("voxbake.json:1:35", "did you mean `greedy`?"), ("voxbake.json:2:16", "`trim`?")],
    );
    sandbox.manifest("{\"packs\": [{\"name\": \"../up\"},\n{\"base\": \"core\",\n\"include\": [\"[a\"]}]}");
    let expected = [
        ("voxbake.json:1:21", "a pack's name is its file's name"),
        ("voxbake.json:2:10", "no earlier pack is called `core`"),
        ("voxbake.json:3:12", "not a valid pattern"),
    ];
    assert_errors(&sandbox, &expected);
}

#[test]
fn carets_line_up_under_wide_characters_and_accents() {
    let sandbox = project(&[("a.json", "{\"prefabs\": {\"船🚀e\u{301}\": {\"色彩\": 1}}}")]);
    let ran = sandbox.run("voxbake check").fails(1, &["a.json:1:23: error"]);
    let carets = format!("      | {}^^^^^^", " ".repeat(23));
    assert_eq!(ran.stderr.lines().nth(2), Some(&*carets));
}
