//! Shapes of project in which a search inside a loop would show: each is checked at two sizes.

use std::path::Path;
use std::process::Stdio;

use serde_json::{Map, Value, json};
use tempfile::TempDir;
use voxcade_voxel::vox;

use crate::measure::{best_of, show, usage, voxbake_command};
use crate::project::{scene, write};

const SMALL: usize = 1000;
const LARGE: usize = 4 * SMALL;

/// Writes a project with `count` of something into a folder.
type Shape = fn(&Path, usize);

const VALID: &[(&str, Shape)] = &[
    ("rules, by name", |folder, count| rules(folder, count, |index| format!("m{index}/body{index}"))),
    ("rules, with wildcards", |folder, count| rules(folder, count, |index| format!("m{index}/*.vox"))),
    ("packs", packs),
    ("children in a chain", |folder, count| {
        chain(folder, count, |next| json!({"children": [{"prefab": next}]}))
    }),
    ("heirs in a chain", |folder, count| chain(folder, count, |next| json!({"extends": next}))),
    ("scripts beside generated ids", scripts_beside_ids),
    ("tables, keyed in a chain", tables_in_a_chain),
    ("tables, with wildcards", tables_with_wildcards),
    ("words of an enum", words_of_an_enum),
    ("meshes without their materials", meshes_without_materials),
];

const FAULTY: &[(&str, Shape)] = &[
    ("wrong targets", wrong_targets),
    ("missing models", |folder, count| references(folder, count, |index| format!("bodi{index}"))),
    ("ambiguous names", ambiguous_names),
    ("unknown components", unknown_components),
    ("unknown globals", unknown_globals),
    ("undeclared properties", undeclared_properties),
    ("missing tables", |folder, count| {
        tables(
            folder,
            count,
            |index| json!({"fields": {"id": {"type": "ref", "table": format!("u{index}")}}}),
        );
    }),
    ("missing files of rows", missing_files_of_rows),
    ("missing models in tables", missing_models_in_tables),
    ("missing rows", missing_rows),
];

pub fn run() {
    for (shapes, is_valid) in [(VALID, true), (FAULTY, false)] {
        for (what, shape) in shapes {
            let [small, large] = [SMALL, LARGE].map(|count| project(*shape, count));
            let [small, large] =
                best_of(3, [&mut || check(small.path(), is_valid), &mut || check(large.path(), is_valid)]);
            show(&format!("{LARGE} {what}"), large, format!("{:.1}× the time of {SMALL}", large / small));
        }
    }
}

fn project(shape: Shape, count: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    shape(folder.path(), count);
    folder
}

/// All of a build but its writing. Warnings count as mistakes only in a project that is meant to have some.
fn check(folder: &Path, is_valid: bool) -> f64 {
    let mut command = voxbake_command();
    command.args(["check", "--no-cache", "--jobs", "1"]).arg(folder).stderr(Stdio::null());
    if !is_valid {
        command.arg("--deny-warnings");
    }
    let used = usage(&mut command);
    assert_eq!(used.succeeded, is_valid, "{command:?}");
    used.cpu
}

fn write_json(folder: &Path, name: &str, value: Value) {
    write(folder, name, value.to_string());
}

/// An object whose keys are `prefix` and each number.
fn numbered(prefix: &str, count: usize, value: impl Fn(usize) -> Value) -> Map<String, Value> {
    (0..count).map(|index| (format!("{prefix}{index}"), value(index))).collect()
}

fn models(folder: &Path, count: usize, name: impl Fn(usize) -> String) {
    let cube = vox::write(&scene([1; 3], |_| 1));
    for index in 0..count {
        write(folder, &format!("{}.vox", name(index)), &cube);
    }
}

fn bodies(folder: &Path, count: usize) {
    models(folder, count, |index| format!("m{index}/body{index}"));
}

fn rules(folder: &Path, count: usize, pattern: fn(usize) -> String) {
    bodies(folder, count);
    let rules: Value = (0..count).map(|index| json!({"match": pattern(index), "mesh": "optimal"})).collect();
    write_json(folder, "voxbake.json", json!({"rules": rules}));
}

fn packs(folder: &Path, count: usize) {
    bodies(folder, count);
    let pack = |index| json!({"name": format!("p{index}"), "include": [format!("m{index}")]});
    write_json(folder, "voxbake.json", json!({"packs": (0..count).map(pack).collect::<Value>()}));
}

fn chain(folder: &Path, count: usize, link: fn(String) -> Value) {
    let mut prefabs = numbered("p", count, |index| link(format!("p{}", index + 1)));
    prefabs.insert(format!("p{count}"), json!({}));
    write_json(folder, "chain.json", json!({"prefabs": prefabs}));
}

fn scripts_beside_ids(folder: &Path, count: usize) {
    for index in 0..count {
        let source = format!("world.signal('go')\nreturn function() return require('s{}') end", index / 2);
        write(folder, &format!("s{index}/s{index}.luau"), source);
    }
    write(folder, "ids.luau", format!("-- {}\nreturn {{}}", pipeline::GENERATED_MARK));
}

fn tables(folder: &Path, count: usize, table: impl Fn(usize) -> Value) {
    write_json(folder, "tables.json", json!({"tables": numbered("t", count, table)}));
}

fn tables_in_a_chain(folder: &Path, count: usize) {
    tables(folder, count, |index| match index {
        0 => json!({"fields": {"id": "string"}}),
        _ => json!({"fields": {"id": {"type": "ref", "table": format!("t{}", index - 1)}}}),
    });
}

fn sheets(folder: &Path, count: usize) {
    for index in 0..count {
        write(folder, &format!("rows{index}/all{index}.csv"), "id\na\n");
    }
}

fn tables_with_wildcards(folder: &Path, count: usize) {
    sheets(folder, count);
    tables(folder, count, |index| json!({"fields": {"id": "string"}, "rows": format!("rows{index}/*.csv")}));
}

fn words_of_an_enum(folder: &Path, count: usize) {
    let words: Vec<String> = (0..count).map(|index| format!("word{index}")).collect();
    let rows: Value = words.iter().map(|word| json!({"id": word, "word": word.to_uppercase()})).collect();
    let fields = json!({"id": "string", "word": {"type": "enum", "values": words}});
    tables(folder, 1, |_| json!({"fields": fields, "rows": rows}));
}

fn meshes_without_materials(folder: &Path, count: usize) {
    for index in 0..count {
        let mesh = format!("mtllib m{index}.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        write(folder, &format!("m{index}.obj"), mesh);
    }
    write_json(folder, "voxbake.json", json!({"rules": [{"match": "*.obj", "voxelize": {"size": 2}}]}));
}

fn wrong_targets(folder: &Path, count: usize) {
    let pair = |index| {
        [json!({"name": format!("enemy{index}")}), json!({"target": format!("enemi{index}"), "signal": "go"})]
    };
    let events: Value = (0..count).flat_map(pair).collect();
    write_json(folder, "level.json", json!({"levels": {"level": {"events": events}}}));
}

fn prefabs_that_show(folder: &Path, count: usize, model: impl Fn(usize) -> String) {
    let prefab = |index| json!({"components": [{"type": "MeshRenderer", "mesh": model(index)}]});
    write_json(folder, "prefabs.json", json!({"prefabs": numbered("p", count, prefab)}));
}

fn references(folder: &Path, count: usize, model: fn(usize) -> String) {
    bodies(folder, count);
    prefabs_that_show(folder, count, model);
}

fn ambiguous_names(folder: &Path, count: usize) {
    models(folder, count, |index| format!("m{index}/body"));
    prefabs_that_show(folder, count, |_| "body".to_owned());
}

fn unknown_components(folder: &Path, count: usize) {
    let components: Value = (0..count).map(|index| json!({"type": format!("Part{index}")})).collect();
    write_json(folder, "prefabs.json", json!({"prefabs": {"p": {"components": components}}}));
}

fn unknown_globals(folder: &Path, count: usize) {
    let block = |index| format!("do local speed{index} = 1; world.signal(spede{index}) end\n");
    write(folder, "script.luau", (0..count).map(block).collect::<String>());
}

fn undeclared_properties(folder: &Path, count: usize) {
    let declared: String = (0..count).map(|index| format!("speed{index} = 1,\n")).collect();
    write(folder, "script.luau", format!("return {{properties = {{{declared}}}}}"));
    let script =
        json!({"type": "Script", "script": "script", "properties": numbered("spede", count, |_| json!(1))});
    write_json(folder, "prefabs.json", json!({"prefabs": {"p": {"components": [script]}}}));
}

fn missing_files_of_rows(folder: &Path, count: usize) {
    sheets(folder, count);
    tables(
        folder,
        count,
        |index| json!({"fields": {"id": "string"}, "rows": format!("rows{index}/al{index}.csv")}),
    );
}

fn missing_models_in_tables(folder: &Path, count: usize) {
    bodies(folder, count);
    let row = |index| json!({"id": "a", "look": format!("bodi{index}")});
    tables(folder, count, |index| json!({"fields": {"id": "string", "look": "model"}, "rows": [row(index)]}));
}

fn missing_rows(folder: &Path, count: usize) {
    let items: Value = (0..count).map(|index| json!({"id": format!("item{index}")})).collect();
    write_json(
        folder,
        "items.json",
        json!({"tables": {"items": {"fields": {"id": "string"}, "rows": items}}}),
    );
    let fields = json!({"id": {"type": "ref", "table": "items"}});
    tables(folder, count, |index| json!({"fields": fields, "rows": [{"id": format!("iten{index}")}]}));
}
