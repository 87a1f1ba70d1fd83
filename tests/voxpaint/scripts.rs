//! `--script` and the console.

use voxcade_harness::Sandbox;
use voxpaint::script::function_names;

use crate::documents::{SLAB, bytes, made, scene};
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
        ("vox.box(1, 2)", "vox.box(from, to): expected a number"),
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
    let unused = function_names().find(|name| !script.contains(&format!("vox.{name}(")));
    assert_eq!(unused, None);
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

#[test]
fn a_point_is_three_numbers_a_vector_or_a_list_wherever_it_stands() {
    let painted = |script: &str| bytes(&made(script).document);
    let numbers = painted("vox.line(0, 0, 0, 4, 2, 0, 2) vox.scale(2, 2, 1) vox.resize(20, 20, 9)");
    for script in [
        "vox.line(vector.zero, {4, 2, 0}, 2, nil) vox.scale({2, 2, 1}) vox.resize(vector.create(20, 20, 9))",
        "vox.line({0, 0, 0}, 4.5, 2, 0, 2, 'ball') vox.scale(2, nil, 1) vox.resize({20, 20}, 9)",
        "vox.line({0, 0, 0, 4, 2, 0, 2}) vox.scale(vector.create(2, 2, 1)) vox.resize(20, 20, 9, nil)",
    ] {
        assert!(painted(script) == numbers, "{script}");
    }
}

#[test]
fn the_list_of_voxels_has_each_position_and_colour() {
    made(
        "assert(#vox.voxels() == 0)
        vox.set(-70000, 3, 5, 255) vox.set(-69999, 4, -6, 1)
        local low, high = unpack(vox.voxels())
        assert(low.position == vector.create(-69999, 4, -6) and low.color == 1)
        assert(high.position == vector.create(-70000, 3, 5) and high.color == 255)",
    );
}

/// Single cells take a short way, which remembers where the last one went.
#[test]
fn a_cell_goes_to_the_present_part_and_frame_whatever_came_between() {
    made(
        "vox.set(0, 0, 0, 1) vox.addFrame() vox.set(1, 0, 0, 1) vox.frame(0) vox.set(2, 0, 0, 1)
        assert(vox.count() == 2 and vox.get(1, 0, 0) == 0)
        vox.allFrames(true) vox.set(3, 0, 0, 1) vox.allFrames(false) vox.frame(1) vox.set(4, 0, 0, 1)
        assert(vox.count() == 4 and vox.get(2, 0, 0) == 0)
        vox.hide(true) assert(not pcall(vox.set, 5, 0, 0, 1)) vox.hide(false)
        vox.set(5, 0, 0, 1) vox.addPart('other') vox.set(6, 0, 0, 1) assert(vox.count() == 1)
        for x = 7, 300 do vox.set(x, 0, 0, 1) end assert(vox.count() == 256)",
    );
}

#[test]
fn removing_the_only_animated_part_turns_to_a_frame_that_is_left() {
    for call in ["vox.addFrame()", "vox.moveFrame(0)", "assert(not pcall(vox.deleteFrame))"] {
        made(&format!(
            "vox.addPart('moving') for x = 1, 3 do vox.addFrame() vox.set(x, 0, 0, 1) end vox.moveFrame(3)
            vox.deletePart() assert(vox.frameCount() == 1 and vox.frame() == 0) {call}"
        ));
    }
}

#[test]
fn a_part_that_cannot_move_into_another_stays_in_the_scene() {
    made("vox.addPart('wing') assert(not pcall(vox.moveInto, 'part')) assert(#vox.parts() == 2)");
}
