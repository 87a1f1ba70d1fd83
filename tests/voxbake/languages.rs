//! Mistakes in a game's translations.

use serde_json::{Value, json};
use voxcade_harness::{Sandbox, code_block};

use crate::art::{RED, swatch_png};
use crate::project::{PACK, Project};

const ROWS: &str = "text,fr\nJump,Saut\nWave {wave},Vague {wave:2}\nCave,Grotte\n#Thanks,#Merci\n";

/// A game in English and French. The font `plain` has ASCII, and `accents` has only `Vaguetéè`.
struct Game {
    sandbox: Sandbox,
    definitions: Value,
}

impl Game {
    fn new() -> Self {
        let sandbox = Sandbox::default();
        sandbox.write("src/plain.png", swatch_png(95, 1, RED));
        sandbox.write("src/accents.png", swatch_png(8, 1, RED));
        let rule = |name, characters| json!({"match": name, "grid": {"cell": [1, 1]}, "font": {"characters": characters}, "keep": true});
        let rules = [rule("plain", ""), rule("accents", "Vaguetéè")];
        sandbox.write("src/voxbake.json", json!({"rules": rules}).to_string());
        sandbox.write("src/words.csv", ROWS);
        let definitions = json!({
            "game": {
                "font": "plain", "text": "words", "languages": [{"code": "en"}, {"code": "fr"}],
                "credits": ["#Thanks"],
                "actions": [{"name": "jump", "title": "Jump"}],
                "hud": [{"items": [{"text": "Wave {wave}"}, {"text": "x{multiplier} {score:6}"}]}],
            },
            "levels": {"cave": {"title": "Cave", "ranks": [{"name": "S"}]}, "untitled": {}},
            "tables": {"words": {"key": "text", "rows": "words.csv", "fields": {"text": "string", "fr": "string"}}},
        });
        Self { sandbox, definitions }
    }

    fn warnings(&self) -> Vec<String> {
        self.sandbox.write("src/game.json", self.definitions.to_string());
        self.messages("voxbake build src --json")
    }

    fn messages(&self, command: &str) -> Vec<String> {
        let reply = self.sandbox.run(command).ok().json();
        let diagnostics = reply["diagnostics"].as_array().unwrap();
        diagnostics.iter().map(|warning| warning["message"].as_str().unwrap().to_owned()).collect()
    }
}

#[test]
fn each_text_with_words_needs_a_translation() {
    let game = Game::new();
    assert_eq!(game.warnings(), [""; 0]);
    for row in ROWS.lines().skip(1) {
        let (written, _) = row.split_once(',').unwrap();
        for replacement in [String::new(), format!("{written},")] {
            game.sandbox.write("src/words.csv", ROWS.replace(row, &replacement));
            assert_eq!(game.warnings(), ["the table `words` does not have this text in `fr`"], "{row}");
        }
    }
}

#[test]
fn a_language_after_the_first_needs_a_column() {
    let mut game = Game::new();
    game.definitions["game"]["languages"][1]["code"] = "fra".into();
    assert_eq!(game.warnings(), ["the table `words` has no column `fra`"]);
}

#[test]
fn a_translation_keeps_the_fields() {
    let game = Game::new();
    game.sandbox.write("src/words.csv", ROWS.replace("Vague {wave:2}", "Vague").replace("Saut", "{saut}"));
    let expected = [
        r#"in `fr` for "Jump", `{saut}` is not in the original"#,
        r#"in `fr` for "Wave {wave}", `{wave}` is missing"#,
    ];
    assert_eq!(game.warnings(), expected);
}

#[test]
fn a_translation_is_checked_against_the_font_of_its_language() {
    let mut game = Game::new();
    game.sandbox.write("src/words.csv", "text,fr\nJump,été\nWave {wave},Vague{wave}\nCave,V\n#Thanks,#V\n");
    assert_eq!(game.warnings(), [r#"in `fr` for "Jump", the font `plain` has no `é`, which shows as `?`"#]);
    game.definitions["game"]["languages"][1]["font"] = "accents".into();
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn the_built_in_menus_need_their_letters_and_no_rows() {
    let mut game = Game::new();
    game.definitions["game"]["languages"][1]["code"] = "de".into();
    game.definitions["game"]["actions"][0]["title"] = "Fire".into();
    game.definitions["tables"]["words"]["fields"] = json!({"text": "string", "de": "string"});
    game.sandbox.write("src/words.csv", ROWS.replace(",fr\n", ",de\n"));
    let [warning] = &game.warnings()[..] else { panic!("{:?}", game.warnings()) };
    assert!(warning.starts_with("in the menus in `de`, the font `plain` has no `Ä`, `Ö`"), "{warning}");
}

#[test]
fn keys_may_be_ids_if_the_first_language_has_a_column() {
    let mut game = Game::new();
    game.definitions["tables"]["words"]["fields"]["en"] = "string".into();
    game.definitions["levels"]["cave"]["description"] = "cave·hint".into();
    let rows = ROWS.replace('\n', ",\n").replace("fr,\n", "fr,en\n");
    game.sandbox.write("src/words.csv", rows + "cave·hint,Presse {jump},Press {jump}\n");
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_mod_need_not_translate_and_answers_only_for_its_own_rows() {
    let game = Game::new();
    game.sandbox.write("src/words.csv", ROWS.replace("Saut", "été"));
    assert_eq!(game.warnings().len(), 1);
    let check = format!("voxbake check mod --base {PACK} --json");
    game.sandbox.write("mod/level.json", r#"{"levels": {"lake": {"title": "The lake"}}}"#);
    assert_eq!(game.messages(&check), [""; 0]);
    let rows = json!({"tables": {"words": {"rows": [{"text": "The lake", "fr": "Le {lac}"}]}}});
    game.sandbox.write("mod/words.json", rows.to_string());
    assert_eq!(game.messages(&check), [r#"in `fr` for "The lake", `{lac}` is not in the original"#]);
}

#[test]
fn the_page_on_languages_translates_the_starter_project() {
    let block = |language| code_block("docs/languages.md", language);
    let sandbox = Sandbox::default();
    sandbox.run("voxbake init .").ok();
    let starter = sandbox.text("game.json");
    let without_game: Vec<_> = starter.lines().filter(|line| !line.contains(r#""game":"#)).collect();
    sandbox.write("game.json", without_game.join("\n"));
    sandbox.write("page.json", block("json"));
    sandbox.write("words.csv", block("csv"));
    let pack = sandbox.bake();
    let table = pack.table("words").unwrap();
    assert_eq!(table.row("Here they come").unwrap().get("nl").unwrap().as_str(), Some("Daar komen ze"));
}
