//! `voxbake set` changes one value and no other byte.

use voxcade_harness::Sandbox;

use crate::project::Project;

const FILE: &str = r#"// Café
{"prefabs": {
  "a": {"components": [
    {"type": "HealthComponent", "maxHealth": 2 /* two */},
    {"type": "Score"}, // last
  ]},
  "b": {"extends": "a"},
  "c": {"components": []}
}}
"#;

#[test]
fn a_field_a_component_or_a_list_is_added_where_an_author_would() {
    for (call, old, new) in [
        ("a Health maxHealth 7.5", "2 /*", "7.5 /*"),
        ("a Score chain false", r#""Score"}"#, r#""Score", "chain": false}"#),
        (
            "a Transform position [1,-2,3]",
            "// last",
            "// last\n    {\"type\": \"Transform\", \"position\": [1, -2, 3]},",
        ),
        ("b Text text é", r#""a"}"#, r#""a", "components": [{"type": "Text", "text": "é"}]}"#),
        ("c Script properties.speed -1", "[]", r#"[{"type": "Script", "properties": {"speed": -1}}]"#),
    ] {
        let encodings: [fn(&str) -> Vec<u8>; 4] = [
            |text| text.into(),
            |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            |text| text.chars().map(|character| character as u8).collect(),
        ];
        for encode in encodings {
            let sandbox = Sandbox::default();
            sandbox.write("game/things.json", encode(FILE));
            sandbox.run(&format!("voxbake set {call}")).ok();
            assert!(sandbox.read("game/things.json") == encode(&FILE.replace(old, new)), "{call}");
        }
    }
}

#[test]
fn a_wrong_name_or_value_changes_nothing() {
    let sandbox = Sandbox::default();
    sandbox.write("things.json", FILE);
    sandbox
        .run("voxbake set nobody Health maxHealth 1")
        .fails(1, &["no file here defines the prefab `nobody`"]);
    sandbox.run("voxbake set a Helth maxHealth 1").fails(1, &["did you mean `Health`?"]);
    sandbox.run("voxbake set a Health maxHealth -1").fails(1, &["`maxHealth` must be from"]);
    assert_eq!(sandbox.text("things.json"), FILE);
}
