//! Random keys, clicks and drags, also in the middle of one another.

use eframe::egui::{Event, Modifiers, PointerButton, Pos2, pos2};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::documents::{bytes, scene, shown};
use crate::painter::Painter;

const SCENE: &str =
    "vox.box(-6, -3, 0, -1, 2, 2) vox.duplicateLinked() vox.movePart(7, 0, 0) vox.group('pair')
    vox.addPart('fin') vox.box(0, 4, 0, 1, 6, 3) vox.attach('tip', 0, 7, 3)";

/// None of them leads to a file.
const KEYS: &str = "V B E N Shift+G Shift+T K Q Shift+F M W A Shift+A P T R G 1 4 0 7 8 Slash F2 F4 Enter Escape
    Ctrl+Z Ctrl+Y Ctrl+C Ctrl+X Ctrl+V Ctrl+A Ctrl+D Ctrl+T Ctrl+R Ctrl+J Ctrl+Shift+J Ctrl+G Ctrl+M Shift+Delete
    Ctrl+Shift+N Alt+N Period Up Home O O O X I Shift+I Shift+O Alt+M Alt+V Alt+L Ctrl+Shift+P Ctrl+Shift+G Delete";
const COMMANDS: [&str; 7] =
    ["sculpt it", "pattern it", "combine", "align", "any angle", "generate stairs", "break the"];

#[derive(Clone, Debug)]
enum Press {
    Key(&'static str),
    Command(&'static str),
    Down(Pos2),
    Up(Pos2),
    Click(Pos2, Modifiers),
}

fn presses() -> impl Strategy<Value = Vec<Press>> {
    let in_viewport = || (500.0f32..780.0, 260.0f32..500.0).prop_map(|(x, y)| pos2(x, y));
    let in_dope_sheet = || (170.0f32..900.0, 575.0f32..680.0).prop_map(|(x, y)| pos2(x, y));
    let in_outliner = (1030.0f32..1270.0, 130.0f32..290.0).prop_map(|(x, y)| pos2(x, y));
    let modifiers = prop::sample::select(&[Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND][..]);
    let press = prop_oneof![
        8 => prop::sample::select(Vec::from_iter(KEYS.split_whitespace())).prop_map(Press::Key),
        1 => prop::sample::select(&COMMANDS[..]).prop_map(Press::Command),
        3 => in_viewport().prop_map(Press::Down),
        3 => in_viewport().prop_map(Press::Up),
        2 => in_dope_sheet().prop_map(Press::Down),
        2 => in_dope_sheet().prop_map(Press::Up),
        3 => (in_outliner, modifiers).prop_map(|(place, modifiers)| Press::Click(place, modifiers)),
    ];
    prop::collection::vec(press, 50)
}

proptest! {
    #![proptest_config(Config {
        cases: 2,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn whatever_is_pressed_can_be_saved_and_undone(presses in presses()) {
        let mut painter = Painter::with(SCENE);
        let start = bytes(painter.app().workspace.editor.committed());
        for press in presses {
            match press {
                Press::Key(keys) => painter.keys(keys),
                Press::Command(words) => {
                    painter.keys("Ctrl+P");
                    if painter.says("Command") {
                        painter.enter(words);
                    }
                }
                Press::Down(place) => painter.button(place, PointerButton::Primary, true),
                Press::Up(place) => painter.button(place, PointerButton::Primary, false),
                Press::Click(place, modifiers) => {
                    painter.hold(modifiers);
                    painter.stroke(&[place]);
                    painter.send(Event::ModifiersChanged(Modifiers::NONE));
                }
            }
            let editor = &painter.app().workspace.editor;
            prop_assert!(editor.chosen().iter().all(|path| editor.document.node(path).is_some()));
        }
        let editor = &mut painter.app_mut().workspace.editor;
        prop_assert!(scene(&bytes(editor.committed())).flatten(0) == shown(editor.committed(), 0));
        editor.go_to(0);
        prop_assert!(bytes(editor.committed()) == start);
    }
}
