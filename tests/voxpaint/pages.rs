//! The reference pages that are made from the code, and the example in `docs/painter-scripts.md`.

use voxcade_harness::{Sandbox, assert_generated, code_block, repository};
use voxpaint::Editor;
use voxpaint::script::{declarations, reference_tables};

use crate::documents::{run, scene, seen_pivot};

const KEYS: &str = "# voxpaint shortcuts

These are the usual shortcuts. F1 shows them in the painter, where a click on one changes it. On a Mac, Ctrl is Cmd. The [look-up page](../voxpaint.md#view) has the mouse and the trackpad, and [other keyboards](../voxpaint.md#keyboards-and-desktops).
";

const SCRIPTS: &str = "# voxpaint script functions

These are the functions of the table `vox`. [Painter scripts](../painter-scripts.md) says how to run a script.

A `Point` is a `vector`, a list of three numbers or just three numbers, in the scene's cells with Z up. A `Color` is a palette index or `\"#rrggbb\"`, which is found in the palette or takes an unused entry. A parameter whose type ends in `?` may be left out.
";

#[test]
fn the_reference_pages_are_up_to_date() {
    assert_generated("docs/reference/voxpaint-keys.md", &format!("{KEYS}{}", voxpaint::ui::shortcut_page()));
    assert_generated("docs/reference/voxpaint-scripts.md", &format!("{SCRIPTS}{}", reference_tables()));
}

#[test]
fn the_luau_declaration_of_vox_is_up_to_date() {
    assert_generated("docs/reference/vox.d.luau", &declarations());
}

#[test]
fn the_example_script_makes_an_animated_model() {
    let block = |language| code_block("docs/painter-scripts.md", language);
    let sandbox = Sandbox::default();
    sandbox.write("mine.luau", block("luau"));
    assert_eq!(sandbox.run(&block("sh")).ok().stderr, "");
    let mine = scene(&sandbox.read("mine.vox"));
    assert_eq!((mine.frame_count(), mine.clips()[0].name.as_str()), (2, "pulse"));
    assert!(mine.flatten(0).count() < mine.flatten(1).count());

    let page = std::fs::read_to_string(repository("docs/painter-scripts.md")).unwrap();
    let mut editor = Editor::new(mine.into());
    run(&mut editor, page.split("```").filter_map(|block| block.strip_prefix("luau")).nth(1).unwrap());
    assert_eq!(editor.rig_clip("scan").unwrap().seconds, 2.0);
}

#[test]
fn the_humanoid_is_what_its_script_makes_and_its_feet_stay_on_the_ground() {
    let sandbox = Sandbox::default();
    for name in ["figure.luau", "humanoid.luau"] {
        sandbox.write(name, std::fs::read(repository("examples/humanoid/painting").join(name)).unwrap());
    }
    sandbox.run("voxpaint --script humanoid.luau -o humanoid.vox").ok();
    let made = scene(&sandbox.read("humanoid.vox"));
    assert!(made == scene(&std::fs::read(repository("examples/humanoid/humanoid.vox")).unwrap()));
    let editor = Editor::new(made.into());
    for clip in editor.rig_clips().unwrap() {
        for step in 0..=20 {
            let time = clip.seconds * step as f32 / 20.0;
            let [left, right] =
                ["left foot", "right foot"].map(|foot| seen_pivot(&editor, foot, &clip.name, time).z);
            assert!((left.min(right) - 3.0).abs() < 0.3, "{} at {time}: {left} and {right}", clip.name);
        }
    }
}
