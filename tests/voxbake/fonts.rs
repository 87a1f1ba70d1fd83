//! Text with characters that its font lacks.

use serde_json::{Value, json};
use voxcade_harness::Sandbox;

use crate::art::{RED, swatch_png};
use crate::project::{PACK, Project};

/// The game's font has `ZO ?`, and the font `fancy` has `Zoë`.
fn with_fonts() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("src/plain.png", swatch_png(4, 1, RED));
    sandbox.write("src/fancy.png", swatch_png(3, 1, RED));
    let rule = |name, characters| json!({"match": name, "grid": {"cell": [1, 1]}, "font": {"characters": characters}, "keep": true});
    sandbox.write(
        "src/voxbake.json",
        json!({"rules": [rule("plain", "ZO ?"), rule("fancy", "Zoë")]}).to_string(),
    );
    sandbox.write("src/game.json", r#"{"game": {"font": "plain"}}"#);
    sandbox
}

fn warnings(sandbox: &Sandbox, definitions: &str) -> Vec<Value> {
    sandbox.write("src/texts.json", definitions);
    let reply = sandbox.run("voxbake check src --json").ok().json();
    reply["diagnostics"].as_array().unwrap().clone()
}

#[test]
fn every_text_that_is_shown_is_checked_where_it_is_written() {
    let component = |fields: &str| format!(r#"{{"prefabs": {{"a": {{"components": [{{{fields}}}]}}}}}}"#);
    let level = |fields: &str| format!(r#"{{"levels": {{"z": {{{fields}}}}}}}"#);
    let sandbox = with_fonts();
    let places = [
        component(r#""type": "Text", "text": "@""#),
        component(r#""type": "Pickup", "message": "@""#),
        component(r#""type": "HealthBar", "label": "@""#),
        component(r#""type": "TimedEffect", "label": "@""#),
        component(r#""type": "Ship", "title": "@""#),
        component(r#""type": "Ship", "title": "Z", "description": "@""#),
        component(
            r#""type": "StateMachine", "states": [{"name": "é", "components": [{"type": "Text", "text": "@"}]}]"#,
        ),
        level(r#""title": "@""#),
        level(r#""description": "@""#),
        level(r#""ranks": [{"name": "@"}]"#),
        level(r#""events": [{"message": "@"}]"#),
        level(r#""hud": [{"text": "@ {score:6}"}]"#),
        level(r#""events": [{"components": [{"type": "Text", "text": "@"}]}]"#),
        r#"{"levels": {"@": {}}}"#.to_owned(),
        r#"{"prefabs": {"@": {"components": [{"type": "Ship"}]}}}"#.to_owned(),
    ];
    let in_game = [
        r#"{"game": {"font": "plain", "title": "@"}}"#,
        r#"{"game": {"font": "plain", "credits": ["@"]}}"#,
        r#"{"game": {"font": "plain", "hud": [{"items": [{"text": "@"}]}]}}"#,
        r#"{"game": {"font": "plain", "actions": [{"name": "jump", "title": "@"}]}}"#,
        r#"{"game": {"font": "plain", "axes": [{"name": "@"}]}}"#,
    ];
    let check = |place: &str| {
        assert_eq!(warnings(&sandbox, &place.replace('@', "Zo")), [Value::Null; 0], "{place}");
        let [warning] = &warnings(&sandbox, &place.replace('@', "Zoë"))[..] else {
            panic!("not one in {place}")
        };
        assert_eq!(warning["message"], "the font `plain` has no `ë`, which shows as `?`");
        assert_eq!(warning["column"], place.chars().position(|letter| letter == '@').unwrap(), "{place}");
    };
    places.iter().for_each(|place| check(place));
    std::fs::remove_file(sandbox.path("src/game.json")).unwrap();
    in_game.into_iter().for_each(check);
}

#[test]
fn markup_and_text_in_a_font_that_has_it_are_no_mistakes() {
    let definitions = r#"{
      "prefabs": {
        "sign": {"components": [{"type": "Text", "font": "fancy", "text": "Zoë\nZoë"}]},
        "heir": {"extends": "sign", "components": [{"type": "Text", "text": "ë"}]}},
      "levels": {"z": {"events": [
        {"prefab": "heir", "name": "sign", "message": "{fire} Z {bomb}", "components": [{"type": "Text", "text": "ë"}]},
        {"target": "sign", "components": [{"type": "Text", "text": "ë"}]}]}}}"#;
    let sandbox = with_fonts();
    sandbox.write("src/game.json", r##"{"game": {"font": "plain", "credits": ["# ZOO"]}}"##);
    assert_eq!(warnings(&sandbox, definitions), [Value::Null; 0]);
    let changed_font = definitions.replace(r#""text": "ë"}]}},"#, r#""font": "plain"}]}},"#);
    assert_eq!(warnings(&sandbox, &changed_font).len(), 2);
}

#[test]
fn a_character_that_cannot_be_seen_is_given_by_its_number() {
    let found = warnings(&with_fonts(), r#"{"levels": {"z": {"title": "Z\u00a0Z\u200b'"}}}"#);
    assert_eq!(found[0]["message"], "the font `plain` has no `'`, `U+00A0`, `U+200B`, which shows as `?`");
}

#[test]
fn a_mod_is_checked_against_the_font_of_its_base() {
    let sandbox = with_fonts();
    sandbox.run("voxbake build src").ok();
    sandbox.pack(PACK).font("plain").unwrap();
    sandbox.write("mod/a.json", r#"{"levels": {"a": {"title": "Zoë"}}}"#);
    sandbox.run(&format!("voxbake check mod --base {PACK}")).fails(0, &["`plain` has no `ë`"]);
}
