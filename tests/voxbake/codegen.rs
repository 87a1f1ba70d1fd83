//! Generated ids compile, and give back the names, whatever those are.

use std::process::Command;

use serde_json::{Map, json};
use voxcade_harness::{Ran, Sandbox};
use voxcade_pack::Kind;

use crate::art::{RED, cube, swatch_png};
use crate::project::{PACK, Project, names, project};

const NAMES: [&str; 24] = [
    "!",
    "#1",
    "*/",
    "1st",
    "??/",
    "Self",
    "a b",
    "a\"b",
    "a-b",
    "a-l-l",
    "a/b",
    "a\nb",
    "a_b",
    "ab",
    "all",
    "count",
    "e",
    "fn",
    "int",
    "tough-scout",
    "é",
    "\u{202e}x",
    "船",
    "🚀",
];

fn oddly_named() -> Sandbox {
    let prefabs: Map<_, _> = NAMES.iter().map(|name| ((*name).to_owned(), json!({}))).collect();
    let sandbox = project(&[("src/all.json", &json!({"prefabs": prefabs}).to_string())]);
    sandbox.write("src/models/big ship.vox", cube(1, 1));
    sandbox
}

/// Compiles a program, and returns what it prints, cut at each `|`.
fn compile_and_run(sandbox: &Sandbox, compiler: &str, arguments: &str) -> Vec<String> {
    let program = sandbox.path(&format!("program{}", std::env::consts::EXE_SUFFIX));
    let mut compile = Command::new(compiler);
    Ran::from(compile.args(arguments.split(' ')).arg("-o").arg(&program).current_dir(sandbox.path(""))).ok();
    Ran::from(&mut Command::new(program)).ok().stdout.split('|').map(str::to_owned).collect()
}

fn expected(last: &str) -> Vec<&str> {
    let mut names = NAMES.to_vec();
    names.sort_unstable();
    names.push(last);
    names
}

#[test]
fn rust_enums_compile_without_a_warning() {
    let sandbox = oddly_named();
    sandbox.run("voxbake codegen --lang rust src -o ids.rs").ok();
    let main = r#"mod ids;
        fn main() {
            ids::PrefabId::ALL.iter().for_each(|id| print!("{}|", id.name()));
            print!("{} {}", ids::ModelId::ModelsBigShip.name(), ids::PrefabId::ToughScout.name());
        }"#;
    sandbox.write("main.rs", main);
    let printed = compile_and_run(&sandbox, "rustc", "--edition 2021 -D warnings main.rs");
    assert_eq!(printed, expected("models/big ship tough-scout"));
}

#[cfg(unix)]
#[test]
fn the_c_header_compiles_without_a_warning() {
    let sandbox = oddly_named();
    sandbox.run("voxbake codegen --lang c src -o ids.h").ok();
    let main = r#"#include <stdio.h>
        #include "ids.h"
        #include "ids.h"
        #define NAME(id, name, hash) printf("%s|", name);
        #define HASH(id, name, hash) printf("%llu", hash);
        int main(void) {
            VxModel ship = VX_MODEL_MODELS_BIG_SHIP;
            VX_PREFABS(NAME)
            printf("%d %d ", (int)ship, VX_COUNT_PREFABS);
            VX_MODELS(HASH)
            return 0;
        }"#;
    sandbox.write("main.c", main);
    let printed = compile_and_run(&sandbox, "cc", "-std=c99 -Wall -Wextra -pedantic -Werror main.c");
    assert_eq!(printed, expected(&format!("0 24 {}", voxcade_pack::name_hash("models/big ship"))));
}

#[test]
fn a_pack_gives_the_same_ids_as_its_folder() {
    let sandbox = oddly_named();
    sandbox.run("voxbake build src -o game.vxpack").ok();
    sandbox.run("voxbake codegen --lang luau src -o ids.luau").ok();
    let text = sandbox.run("voxbake codegen --lang luau game.vxpack").ok().stdout;
    assert_eq!(text, sandbox.text("ids.luau"));
    assert!(text.contains("export type Model =\n\t| \"models/big ship\"\n"));
    assert!(text.contains("ToughScout = \"tough-scout\" :: Prefab,"));
}

#[test]
fn an_id_that_a_new_name_takes_away_is_a_warning() {
    let sandbox = Sandbox::default();
    sandbox.write("hp-bar.png", swatch_png(1, 1, RED));
    let alone = sandbox.run("voxbake codegen --lang rust").ok();
    assert!(alone.stdout.contains("    HpBar,") && alone.stderr.is_empty());
    sandbox.write("hp_bar.png", swatch_png(1, 1, RED));
    sandbox
        .run("voxbake codegen --lang rust")
        .fails(0, &["warning", "`hp-bar`, `hp_bar`", "none is `HpBar`"]);
}

#[test]
fn scripts_can_require_the_luau_ids() {
    let mut prefabs: Map<_, _> = (0..1200).map(|index| (format!("spare{index}"), json!({}))).collect();
    prefabs.insert("shots/éclair".to_owned(), json!({}));
    prefabs.insert("gun".to_owned(), json!({"components": [{"type": "Script", "script": "fire"}]}));
    let script = "local ids = require('./ids')\nreturn {properties = {shot = 'x' .. ids.Prefab.ShotsEclair}}";
    let sandbox =
        project(&[("a.json", &json!({"prefabs": prefabs}).to_string()), ("scripts/fire.luau", script)]);
    sandbox.manifest(r#"{"packs": [{"include": ["prefabs/gun"]}]}"#);
    let generate = "voxbake codegen --lang luau -o scripts/ids.luau";
    sandbox.run(generate).fails(0, &["fire.luau:1:1: warning"]);
    let ids = sandbox.text("scripts/ids.luau");
    let pack = sandbox.bake();
    assert_eq!(names(&pack, Kind::Script), ["scripts/fire", "scripts/ids"]);
    assert_eq!(names(&pack, Kind::Prefab), ["gun", "shots/éclair"]);

    assert!(!sandbox.run(generate).ok().stderr.contains("warning"));
    assert_eq!(sandbox.text("scripts/ids.luau"), ids);
    assert!(!sandbox.run(&format!("voxbake codegen --lang luau {PACK}")).ok().stdout.contains("scripts/ids"));
}
