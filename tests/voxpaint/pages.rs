//! The reference pages that are made from the code, and the example in `docs/voxpaint.md`.

use voxcade_harness::{Sandbox, assert_generated, code_block};
use voxpaint::script::{FUNCTIONS, Function};

use crate::documents::scene;

const KEYS: &str = "# voxpaint shortcuts

These are the usual shortcuts. F1 shows them in the painter, where a click on one changes it. On a Mac, Ctrl is Cmd. The [look-up page](../voxpaint.md#view) has the mouse and the trackpad.
";

const SCRIPTS: &str = "# voxpaint script functions

These are the functions of the table `vox`. The [look-up page](../voxpaint.md#scripts) says how to run a script.

A point or a corner is three numbers, a `vector` or a list of three, in the scene's cells with Z up. An axis is `\"x\"`, `\"y\"` or `\"z\"`. A colour is a palette index or `\"#rrggbb\"`, which is found in the palette or takes an unused entry. A parameter with `?` may be left out.

| function | does |
| --- | --- |
";

#[test]
fn the_reference_pages_are_up_to_date() {
    assert_generated("docs/reference/voxpaint-keys.md", &format!("{KEYS}{}", voxpaint::ui::shortcut_page()));
    let row = |function: &Function| {
        format!(
            "| `vox.{}({})` | {} |\n",
            function.name,
            function.parameters.replace('|', "\\|"),
            function.help
        )
    };
    assert_generated(
        "docs/reference/voxpaint-scripts.md",
        &FUNCTIONS.iter().map(row).fold(SCRIPTS.to_owned(), |page, row| page + &row),
    );
}

#[test]
fn the_luau_declaration_of_vox_is_up_to_date() {
    let entry = |function: &Function| {
        format!("\t--- ({}) {}\n\t{}: (...any) -> any,\n", function.parameters, function.help, function.name)
    };
    let entries: String = FUNCTIONS.iter().map(entry).collect();
    assert_generated("docs/reference/vox.d.luau", &format!("declare vox: {{\n{entries}}}\n"));
}

#[test]
fn the_example_script_makes_an_animated_model() {
    let block = |language| code_block("docs/voxpaint.md", language);
    let sandbox = Sandbox::default();
    sandbox.write("mine.luau", block("luau"));
    assert_eq!(sandbox.run(&block("sh")).ok().stderr, "");
    let mine = scene(&sandbox.read("mine.vox"));
    assert_eq!((mine.frame_count(), mine.clips()[0].name.as_str()), (2, "pulse"));
    assert!(mine.flatten(0).count() < mine.flatten(1).count());
}
