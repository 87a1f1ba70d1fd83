//! A script's calls count for what they cost. The limits here are small, so that the tests are quick.

use std::time::Duration;

use voxcade_script::Limits;
use voxpaint::script::{Console, LIMITS};
use voxpaint::{Document, Editor};

use crate::documents::{bytes, made};

/// No clock: what stops a script here must be a count.
const SMALL: Limits = Limits {
    steps: LIMITS.steps,
    work: 1_000_000,
    memory: 8 << 20,
    host_memory: 8 << 20,
    overtime: Duration::MAX,
};

const CUBE: &str = "vox.box(0, 0, 0, 31, 31, 31)";
/// A voxel in each of 512 blocks: 2 MiB that are cheap to draw.
const LATTICE: &str =
    "for x = 0, 7 do for y = 0, 7 do for z = 0, 7 do vox.set(x * 16, y * 16, z * 16, 1) end end end";
const FRAMES: &str = "for x = 1, 200 do vox.addFrame() vox.set(x % 9, 0, 0, x) end";
const PARTS: &str = "for n = 1, 400 do vox.addPart(`p{n}`) end vox.brush(0, 0, 0)";
const KEYS: &str =
    "vox.brush(0, 0, 2) vox.pivot(0, 0, 3) vox.addPart('shin') vox.brush(0, 0, 0) vox.pivot(0, 0, 2)
    vox.parent('part') vox.part('part')
    for n = 1, 50 do vox.key('c', n, { position = { n, 0, 0 } }) vox.event('c', n, 'e') end";

struct Stopped {
    message: String,
    printed_lines: usize,
}

/// Runs a script that must fail on what `setup` made, and must leave that as it was.
#[track_caller]
fn stopped(limits: Limits, setup: &str, script: &str) -> Stopped {
    let mut editor = made(setup);
    let before = bytes(&editor.document);
    let mut console = Console::new(limits);
    let Err(error) = console.run(&mut editor, "test", script) else { panic!("it ran to its end: {script}") };
    assert!(bytes(&editor.document) == before, "{script}");
    Stopped { message: error.to_string(), printed_lines: console.output.len() }
}

#[test]
fn a_loop_around_a_heavy_call_stops_after_few_rounds_even_in_pcall() {
    let selected = format!("{CUBE} vox.invertSelection()");
    let cases: &[(&str, &[&str])] = &[
        ("", &["sphere(0, 0, 0, 20)", "ellipsoid(0, 0, 0, 30, 30, 30)", "cylinder(0, 0, 0, 30, 30, 30)"]),
        ("", &["box(0, 0, 0, 30, 30, 30)", "brush(0, 0, 0, 30)", "line(0, 0, 0, 200, 90, 40, 9)"]),
        ("", &["sortPalette('hue')", "reducePalette(1)", "color(`#{math.random(100000, 999999)}`)"]),
        ("vox.resize(32, 32, 32)", &["fill(0, 0, 0) vox.delete()"]),
        (
            CUBE,
            &[
                "bounds()",
                "voxels()",
                "replace(1)",
                "mode('paint') vox.extrude(0, 0, 0, '-x')",
                "selectRegion(0, 0, 0)",
            ],
        ),
        (CUBE, &["selectBox(0, 0, 0, 0, 0, 0)", "selectColor(1)", "invertSelection()", "copy()", "crop()"]),
        (CUBE, &["move(1, 0, 0)", "rotate('z')", "flip('x')", "scale(1)", "scale(99)", "hollow()"]),
        (CUBE, &["resize(99, 99, 99)", "duplicatePart() vox.mergePart()"]),
        (LATTICE, &["count()", "bounds()", "scale(0.1) vox.set(99, 99, 99, 1)"]),
        (CUBE, &["copy() vox.paste()", "copy() vox.stamp(0, 0, 0)"]),
        (&selected, &["movePart(1, 0, 0)", "rotatePart('z')", "flipPart('x')"]),
        (FRAMES, &["addFrame() vox.deleteFrame()", "moveFrame(9)", "allFrames(true) vox.set(0, 0, 1, 1)"]),
        (PARTS, &["part('none')", "parts()", "addPart('p')", "attach('a', 0, 0, 0)", "moveInto('')"]),
        (CUBE, &["smooth()", "roughen()", "flatten(0, 0, 31, '+z')", "turn('z', 1)", "turnPart('z', 1)"]),
        (
            CUBE,
            &["dither(1)", "noise(1, 2)", "shade(1, 2)", "scatter(0)", "gradient(0, 0, 0, 1, 1, 1, 1, 2)"],
        ),
        (
            CUBE,
            &[
                "selectLasso('z', 0, 0, 0)",
                "selectFace(0, 0, 0, '-z')",
                "align('z', 'low')",
                "moveColor(1, 2)",
            ],
        ),
        (&selected, &["growSelection()", "shrinkSelection()"]),
        ("", &["text('a', 0, 0, 0, 8)", "generate('stairs')", "radial(32) vox.brush(9, 0, 0)"]),
        (PARTS, &["layer('l')", "unlink()", "allParts(true) vox.mode('paint') vox.brush(0, 0, 0)"]),
        (PARTS, &["group('g')", "clip('c', 0, 0)", "addFrame()"]),
        ("", &["key('c', math.random(), { scale = 2 })", "event('c', math.random(), 'e')", "rigClip(`{_}`)"]),
        (KEYS, &["keys('c')", "removeKeys('c', 0.5)", "events('c')", "rigClips()", "rotatePart('z')"]),
        (KEYS, &["copyPose('c', 0, 1, true)", "duplicateClip('c', 'd') vox.deleteClip('d')"]),
        (KEYS, &["renameClip('c', 'd') vox.renameClip('d', 'c')", "reach('c', 0, 1, 1, 1)"]),
        (FRAMES, &["frame(_ % 200) vox.frameDuration(1)"]),
        (PARTS, &["parent('p1') vox.part('p1') vox.ungroup() vox.part('p2')"]),
    ];
    for (setup, calls) in cases {
        for call in *calls {
            // At the price of a plain call, these rounds would cost a tenth of the limit.
            let script = format!("for _ = 1, 2000 do pcall(function() vox.{call} end) end");
            let message = stopped(Limits { memory: LIMITS.memory, ..SMALL }, setup, &script).message;
            assert!(message.contains("steps of work"), "{call}: {message}");
        }
    }
}

#[test]
fn one_call_that_is_too_much_stops_before_its_end() {
    let mirrors = "vox.mirror('x') vox.mirror('y') vox.mirror('z')";
    for (setup, script, cause) in [
        ("", "vox.line(0, 0, 0, 255, 255, 255, 256, 'cube')", "steps of work"),
        ("", "vox.box(0, 0, 0, 255, 255, 255)", "not enough memory"),
        ("", &format!("{mirrors} vox.box(0, 0, 0, 49, 49, 49)"), "steps of work"),
        ("vox.resize(256, 256, 256)", "vox.fill(0, 0, 0)", "steps of work"),
        ("vox.brush(0, 0, 0)", "vox.scale(256)", "steps of work"),
        (FRAMES, &format!("vox.allFrames(true) {CUBE}"), "steps of work"),
        (
            &format!("{FRAMES} vox.addPart('cube') vox.allFrames(true) {CUBE}"),
            "vox.part('cube') vox.mergePart()",
            "steps of work",
        ),
    ] {
        let message = stopped(SMALL, setup, script).message;
        assert!(message.starts_with("test:1: ") && message.contains(cause), "{script}: {message}");
    }
}

#[test]
fn whatever_grows_without_end_runs_out_of_memory() {
    let limits = Limits { work: LIMITS.work, ..SMALL };
    let long = "string.rep('x', 100000)";
    let spread_frames = format!("{LATTICE} for _ = 1, 9 do vox.addFrame() vox.movePart(200, 0, 0) end");
    for (setup, round) in [
        (LATTICE, "vox.duplicatePart()"),
        (LATTICE, "vox.duplicatePart() vox.deletePart()"),
        (LATTICE, "vox.addFrame() vox.set(0, 0, 0, n % 2 + 2)"),
        ("", &format!("vox.addPart('p') {LATTICE}")),
        (&spread_frames, "vox.frame(n) vox.selectColor(1)"),
        ("", "vox.addPart(`{n}{LONG}`)"),
        ("vox.group('g')", "vox.part('g') vox.duplicatePart() vox.moveInto('g')"),
        ("", "vox.attach(`{n}{LONG}`, 0, 0, 0)"),
        ("", "vox.group(`{n}{LONG}`)"),
        ("", "vox.addPart('p') vox.rename(LONG)"),
        ("", "vox.clip(`{n}{LONG}`, 0, 0)"),
        ("", "print(LONG)"),
        (KEYS, "for copy = 1, 2 do vox.duplicatePart() end vox.duplicateClip('c', `{n}`)"),
        (CUBE, "kept[n] = vox.voxels()"),
    ] {
        let script =
            format!("local LONG, kept = {long}, {{}} for n = 1, 200 do pcall(function() {round} end) end");
        let Stopped { message, printed_lines } = stopped(limits, setup, &script);
        assert!(message.contains("not enough memory"), "{round}: {message}");
        assert!(printed_lines * 100_000 <= limits.host_memory);
    }
}

#[test]
fn copies_that_could_not_be_saved_in_the_memory_are_refused() {
    // 100 cubes take 3.3 MB here, and 13 MB in a file.
    let message = stopped(SMALL, CUBE, "for _ = 1, 100 do vox.duplicatePart() end").message;
    assert!(message.contains("not enough memory") && message.contains("2097152 voxels"), "{message}");
}

#[test]
fn memory_that_a_script_frees_can_be_used_again() {
    let mut console = Console::new(Limits { work: LIMITS.work, ..SMALL });
    let script = format!(
        "local long = string.rep('x', 100000)
        for _ = 1, 10 do {LATTICE} vox.delete() end
        for _ = 1, 50 do vox.addPart(long) vox.deletePart() vox.rename(long) vox.clip(long, 0, 0) end"
    );
    console.run(&mut Editor::new(Document::default()), "test", &script).unwrap();
}

/// The steps allow about seven million calls. This is that script, with all limits a thousandth of theirs.
#[test]
fn calls_for_single_cells_run_out_of_steps_before_work_in_a_scene_of_many_parts_and_frames() {
    let limits = Limits { steps: LIMITS.steps / 1000, work: LIMITS.work / 1000, ..SMALL };
    for call in ["set(x, y, z, 5)", "set(x, y, z, '#ffffff')", "brush(x, y, z)", "get(x, y, z)"] {
        let script = format!("for z = 0, 99 do for y = 0, 31 do for x = 0, 31 do vox.{call} end end end");
        let message = stopped(limits, &format!("{PARTS} {FRAMES}"), &script).message;
        assert!(message.contains("200000 steps;"), "{call}: {message}");
    }
}

#[test]
fn edits_by_hand_have_no_limit_after_a_script_has_passed_its_own() {
    let mut editor = Editor::new(Document::default());
    let mut console = Console::new(SMALL);
    console.run(&mut editor, "test", "while true do vox.sphere(0, 0, 0, 20) end").unwrap_err();
    editor.transaction("Add", |editor| editor.draw([[0, 0, 0]])).unwrap();
    console.run(&mut editor, "test", "print(vox.count())").unwrap();
    assert_eq!(console.output, ["1"]);
}
