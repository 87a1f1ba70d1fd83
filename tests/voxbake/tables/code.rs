//! Generated code compiles, and loads the rows, whatever the names and cells are.
//!
//! Each program in `programs/` prints [`printed`]. `scripts/test` installs the tools of the ignored tests.

use std::process::Command;

use serde_json::{Value, json};
use voxcade_harness::{Ran, Sandbox};

use super::{ITEMS_CSV, declare, items};
use crate::art::robot;
use crate::project::{PACK, Project};

/// Keywords of each language, names that the generated code has uses for, and text that could end a string.
const ODD_NAMES: [&str; 30] = [
    "type",
    "class",
    "self",
    "Self",
    "fn",
    "end",
    "int",
    "bool",
    "null",
    "func",
    "script",
    "PI",
    "all",
    "row",
    "key",
    "table",
    "json",
    "__proto__",
    "constructor",
    "toString",
    "OddRow",
    "Rgba",
    "a b",
    "a_b",
    "1st",
    "*/ ]] ??/",
    "\"'`${x}\\",
    "a\nb",
    "剣",
    "🚀\u{2028}\u{202e}",
];
const ODD_TEXT: &str = "\"\\ */ ]] ??/ ${x} {0} %s </script>\n剣🚀\u{2028}";

fn printed() -> String {
    format!("sword 120 3.5 sharp greatsword rare|{ODD_TEXT}|30 255 128 2.5 7 2 4 none|wave")
}

/// `items`, `odd` with a field, a word and a row for each odd name, `loot` with each type, and `empty`.
fn generate(language: &str, file: &str) -> Sandbox {
    let sandbox = items("items.csv", ITEMS_CSV);
    sandbox.write("models/robot.vox", robot());

    let mut fields = vec![json!(["id", "string"]), json!(["word", {"type": "enum", "values": ODD_NAMES}])];
    fields.push(json!(["text", {"type": "string", "default": ODD_TEXT}]));
    for (index, name) in ODD_NAMES.iter().enumerate() {
        let record = json!({"type": "record", "fields": {*name: {"type": "bool", "default": true}}});
        let word = json!({"type": "enum", "values": [name], "default": name});
        fields.push(json!([name, if index % 2 == 0 { record } else { word }]));
    }
    let rows: Value = ODD_NAMES.iter().map(|name| json!({"id": name, "word": name})).collect();
    declare(&sandbox, "odd", &fields.into(), &json!({"rows": rows}));

    let drop =
        json!({"type": "record", "fields": {"item": {"type": "ref", "table": "items"}, "maxCount": "int"}});
    let fields = json!([
        ["number", "int"],
        ["tint", "color"],
        ["at", "vector"],
        ["next", {"type": "ref", "table": "loot", "optional": true}],
        ["drops", {"type": "list", "of": drop}],
        ["grid", {"type": "list", "of": {"type": "list", "of": "int"}}],
        ["chance", {"type": "float", "optional": true}],
        ["sizes", {"type": "list", "of": {"type": "vector", "size": 2, "optional": true}, "optional": true}],
        ["grade", {"type": "enum", "values": ["low"], "optional": true}],
    ]);
    let rows = json!([
        {"number": -1, "tint": "#ff000080", "at": [1, 2.5, 1e21], "next": 7, "grid": [[], [3, 4]],
            "drops": [{"item": "007", "maxCount": 2}], "sizes": [[1, 2], null], "grade": "low"},
        {"number": 7, "tint": "#00ff00", "at": [0, 0, 0], "chance": 0.5},
    ]);
    declare(&sandbox, "loot", &fields, &json!({"rows": rows}));
    declare(&sandbox, "empty", &json!([["id", "string"]]), &json!({"rows": []}));

    sandbox.bake();
    sandbox.run(&format!("voxbake export {PACK} --format json -o .rows")).ok();
    sandbox.run(&format!("voxbake codegen --lang {language} -o {file}")).ok();
    let from_pack = sandbox.run(&format!("voxbake codegen --lang {language} {PACK}")).ok().stdout;
    assert_eq!(from_pack, sandbox.text(file));
    assert!(from_pack.is_ascii());
    sandbox
}

/// Runs another program in the sandbox, and gives what it prints.
#[track_caller]
fn run(sandbox: &Sandbox, line: &str) -> String {
    let mut words = line.split(' ');
    let program = words.next().unwrap();
    let own = program.strip_prefix("./").map(|name| sandbox.path(name));
    let ran =
        Ran::from(Command::new(own.unwrap_or(program.into())).args(words).current_dir(sandbox.path("")));
    assert_eq!(ran.code, Some(0), "{}{}", ran.stdout, ran.stderr);
    ran.stdout
}

#[test]
fn rust_loads_the_rows() {
    let sandbox = generate("rust", "ids.rs");
    sandbox.write("main.rs", include_str!("programs/main.rs"));
    run(&sandbox, "clippy-driver --edition 2024 -D warnings main.rs -o program");
    assert_eq!(run(&sandbox, "./program"), printed());
    run(&sandbox, "rustc --edition 2015 -D warnings --crate-type lib --emit metadata ids.rs");
}

#[cfg(unix)]
#[test]
fn c_has_the_rows() {
    let sandbox = generate("c", "ids.h");
    sandbox.write("main.c", include_str!("programs/main.c"));
    run(&sandbox, "cc -std=c99 -Wall -Wextra -pedantic -Werror main.c -o program");
    assert_eq!(run(&sandbox, "./program"), printed());
    run(&sandbox, "c++ -Wall -Wextra -Werror -fsyntax-only -x c++ ids.h");
}

#[test]
#[ignore = "needs tsc and node"]
fn typescript_loads_the_rows() {
    let sandbox = generate("ts", "ids.ts");
    sandbox.write("main.ts", include_str!("programs/main.ts"));
    run(&sandbox, "tsc --strict --noUnusedLocals --noUncheckedIndexedAccess --erasableSyntaxOnly main.ts");
    assert_eq!(run(&sandbox, "node main.js"), printed());
}

#[test]
#[ignore = "needs Mono"]
fn csharp_loads_the_rows() {
    let sandbox = generate("csharp", "Ids.cs");
    sandbox.write("Main.cs", include_str!("programs/Main.cs"));
    run(&sandbox, "mcs -warn:4 -warnaserror -langversion:6 Ids.cs Main.cs -out:program.exe");
    assert_eq!(run(&sandbox, "mono program.exe"), printed());
}

#[test]
#[ignore = "needs gdtoolkit"]
fn gdscript_parses_and_passes_its_linter() {
    let sandbox = generate("gdscript", "ids.gd");
    run(&sandbox, "gdparse ids.gd");
    run(&sandbox, "gdlint ids.gd");
    assert!(sandbox.text("ids.gd").contains("class ItemsRow:\n\tvar id: String\n\tvar price: int\n"));
}

#[test]
fn luau_loads_the_rows_in_a_script() {
    let sandbox = generate("luau", "ids.luau");
    sandbox.write("main.luau", include_str!("programs/main.luau"));
    sandbox.write(
        "game.json",
        r#"{"prefabs": {"main": {"components": [{"type": "Script", "script": "main"}]}}}"#,
    );
    let reply = sandbox.run("voxbake check --json").json();
    let bytes: Vec<_> = printed().bytes().map(|byte| byte.to_string()).collect();
    assert_eq!(reply["diagnostics"][0]["message"], bytes.join(" "));
}

#[test]
#[ignore = "needs tools/luau-check"]
fn luau_passes_its_type_checker() {
    let sandbox = generate("luau", "ids.luau");
    sandbox.write("none.d.luau", "");
    run(&sandbox, "luau-check none.d.luau ids.luau");
}
