//! `--script` and the console.

use voxcade_harness::Sandbox;
use voxpaint::script::FUNCTIONS;

use crate::documents::{SLAB, scene};
use crate::painter::Painter;

#[test]
fn a_script_makes_a_model_and_another_edits_it() {
    let sandbox = Sandbox::default();
    sandbox.write("make.luau", format!("\u{feff}{SLAB}\r\nvox.brush(math.random(5, 99), 0, 0)\r\n"));
    sandbox.write("edit.luau", "print(vox.count()) vox.brush(0, 0, 9)");
    ["a", "b"]
        .iter()
        .for_each(|name| drop(sandbox.run(&format!("voxpaint --script make.luau -o {name}.vox")).ok()));
    assert_eq!(sandbox.read("a.vox"), sandbox.read("b.vox"));
    assert_eq!(sandbox.run("voxpaint --script edit.luau a.vox -o a.vox").ok().stdout, "73\n");
    assert_eq!(scene(&sandbox.read("a.vox")).facts().voxels, 74);
    sandbox.run("voxpaint --script make.luau -o a.glb").ok();
    assert!(sandbox.read("a.glb").starts_with(b"glTF"));
}

#[test]
fn a_failed_script_names_its_line_and_writes_nothing() {
    let sandbox = Sandbox::default();
    sandbox.write("old.vox", "older");
    for (line, cause) in [
        ("vox.box(1, 2)", "vox.box(corner, corner): expected a number"),
        ("vox.part('wing')", "nothing is called \"wing\""),
        ("vox.brush(0 / 0, 0, 0)", "NaN"),
        ("local = 1", "Expected identifier"),
        ("error('enough')", "enough"),
        ("io.open('old.vox')", "nil"),
    ] {
        sandbox.write("bad.luau", format!("{SLAB}\n{line}\n"));
        for output in ["old.vox", "new.vox"] {
            sandbox.run(&format!("voxpaint --script bad.luau -o {output}")).fails(1, &["bad.luau:2:", cause]);
        }
        assert!(sandbox.read("old.vox") == b"older" && !sandbox.path("new.vox").exists());
    }
}

#[test]
fn wrong_calls_and_missing_files_are_told_apart() {
    let sandbox = Sandbox::default();
    sandbox.write("a.luau", SLAB);
    sandbox.run("voxpaint --script a.luau").fails(2, &["--output"]);
    sandbox.run("voxpaint --script none.luau -o a.vox").fails(1, &["none.luau"]);
    sandbox.run("voxpaint --script a.luau none.vox -o a.vox").fails(1, &["none.vox"]);
    sandbox.run("voxpaint --script a.luau -o a.txt").fails(1, &["a.txt", ".vox"]);
    sandbox.run("voxpaint a.luau").fails(1, &["a.luau"]);
}

#[test]
fn a_line_in_the_console_is_one_step_or_none() {
    let mut painter = Painter::with("");
    painter.keys("F9");
    painter.enter("n = 4 for x = 1, n do vox.addFrame() vox.brush(x, 0, 0) end");
    painter.enter("vox.brush(9, 9, 9) error('not ' .. n)");
    painter.enter("vox.count() * 1111");
    assert!(painter.says("not 4") && painter.says("4444"));
    assert_eq!(painter.steps(), ["Script"]);
    painter.keys("F9 Ctrl+Z");
    assert_eq!(
        (painter.cells().count(), painter.app().workspace.editor.document.scene.frame_count()),
        (0, 1)
    );
}

#[test]
fn every_function_does_what_it_says() {
    let (sandbox, script) = (Sandbox::default(), include_str!("every_function.luau"));
    let unused = FUNCTIONS.iter().find(|function| !script.contains(&format!("vox.{}(", function.name)));
    assert_eq!(unused.map(|function| function.name), None);
    sandbox.write("all.luau", script);
    sandbox.run("voxpaint --script all.luau -o all.vox").ok();
    let saved = scene(&sandbox.read("all.vox"));
    assert_eq!((saved.clips()[0].fps, saved.palette()[3].metal), (6.0, 255));
}

#[test]
fn require_starts_at_the_file_that_calls_it_and_stays_within_the_scripts_folder() {
    let sandbox = Sandbox::default();
    sandbox.write("art/lib/inner.luau", "return 7");
    sandbox.write("art/lib/outer.luau", "return require('./inner') * 6");
    sandbox.write("art/main.luau", "print(require('./lib/outer'), require('lib/inner'))");
    assert_eq!(sandbox.run("voxpaint --script art/main.luau -o out.vox").ok().stdout, "42\t7\n");
    sandbox.write("art/lib/main.luau", "require('../main')");
    sandbox.run("voxpaint --script art/lib/main.luau -o out.vox").fails(1, &["outside the script's folder"]);
}
