//! The three windows under weston, which draws no title bars. `scripts/test-wayland` runs these.
#![allow(clippy::unwrap_used)]

mod weston;
mod window;

use voxcade_harness::{Sandbox, eventually};
use weston::Weston;
use window::Window;

/// In the question about unsaved work.
const SAVE_BUTTON: [u32; 2] = [473, 419];

/// With the model `slab.vox`, and the starter project in `game`.
fn sources() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("slab.luau", "vox.color('#e04030') vox.box(-6, -6, 0, 5, 5, 3)");
    sandbox.run("voxpaint --script slab.luau -o slab.vox").ok();
    sandbox.run("voxbake init game").ok();
    sandbox
}

#[test]
fn each_program_draws_under_a_title_bar_and_has_an_app_id() {
    let sandbox = sources();
    for (line, app_id) in
        [("voxpaint slab.vox", "voxpaint"), ("voxcade --edit game", "voxcade-editor"), ("voxcade", "voxcade")]
    {
        let weston = Weston::headless();
        let client = weston.open(&mut sandbox.command(line));
        Window::find(&weston, app_id);
        assert_eq!(client.last_request("set_app_id").as_deref(), Some(app_id));
    }
}

#[test]
fn the_painter_takes_a_click_and_its_close_button_asks_about_that() {
    let sandbox = sources();
    let before = sandbox.read("slab.vox");
    let weston = Weston::nested("us");
    let painter = weston.open(&mut sandbox.command("voxpaint slab.vox"));
    let window = Window::find(&weston, "painter-input");
    window.click(&weston, [600, 400]);
    painter.await_title("slab.vox* - ");
    window.click_close_button(&weston);
    // Keys would not do: against the protocol, weston 10 gives the keyboard to a title bar that is clicked.
    eventually("the save", || {
        window.click(&weston, SAVE_BUTTON);
        (sandbox.read("slab.vox") != before).then_some(())
    });
    painter.await_success();
}

#[test]
fn the_level_editor_takes_keys_plays_and_closes() {
    let sandbox = sources();
    let level = || String::from_utf8(sandbox.read("game/game.json")).unwrap();
    let before = level();
    let weston = Weston::nested("fr");
    let editor = weston.open(&mut sandbox.command("voxcade --edit game"));
    editor.await_title("first - ");
    let window = Window::find(&weston, "editor-input");
    weston.xdotool("key w");
    eventually("a wait in the level", || (level() != before).then_some(()));
    weston.xdotool("key ctrl+z");
    eventually("the undo", || (level() == before).then_some(()));
    eventually("the trial", || {
        let is_playing = !editor.last_request("set_title")?.contains("voxcade editor");
        if !is_playing {
            weston.xdotool("key F5 sleep 2");
        }
        is_playing.then_some(())
    });
    weston.xdotool("key Escape");
    editor.await_title("voxcade editor");
    window.click_close_button(&weston);
    editor.await_success();
}

#[test]
fn the_game_takes_keys_and_its_close_button_saves() {
    let sandbox = Sandbox::default();
    let weston = Weston::nested("de");
    let game = weston.open(&mut sandbox.command("voxcade --difficulty easy --seed 1 --save run"));
    let window = Window::find(&weston, "game-input");
    weston.xdotool("key p");
    game.await_title("paused");
    window.click_close_button(&weston);
    game.await_success();
    sandbox.run("voxcade sim --load run --ticks 0").ok();
}

/// A shortcut, an edit that it is given to, and the X keycodes that press it on `us`, `fr` and `de`.
/// 50 is Shift, 37 is Ctrl, 64 is Alt and 108 is AltGr.
const SHORTCUTS: [(&str, &str, [&str; 3]); 10] = [
    ("1", "nudgeLeft", ["10", "50+10", "10"]),
    ("4", "nudgeRight", ["13", "13", "13"]),
    ("Ctrl+7", "nudgeBack", ["37+16", "37+50+16", "37+16"]),
    ("Comma", "nudgeForward", ["59", "58", "59"]),
    ("Period", "nudgeUp", ["60", "50+59", "60"]),
    ("Alt+Period", "nudgeDown", ["64+60", "64+50+59", "64+60"]),
    ("Slash", "turnPartX", ["61", "50+60", "50+16"]),
    ("OpenBracket", "turnPartY", ["34", "108+14", "108+17"]),
    ("Ctrl+CloseBracket", "turnPartZ", ["37+35", "37+108+20", "37+35"]),
    ("Ctrl+Quote", "addFrame", ["37+48", "37+13", "37+50+51"]),
];

/// The file that is saved after each of the shortcuts.
fn saved_after_shortcuts(layout: &str, column: usize) -> Vec<Vec<u8>> {
    let sandbox = sources();
    let keys: serde_json::Map<_, _> =
        SHORTCUTS.iter().map(|&(keys, id, _)| (id.into(), keys.into())).collect();
    let settings = serde_json::json!({"version": 1, "keys": keys});
    std::fs::create_dir_all(sandbox.data_dir()).unwrap();
    std::fs::write(sandbox.data_dir().join("voxpaint.json"), settings.to_string()).unwrap();
    let weston = Weston::nested(layout);
    let painter = weston.open(&mut sandbox.command("voxpaint slab.vox"));
    Window::find(&weston, layout);
    let mut files = Vec::new();
    for (shortcut, _, keycodes) in SHORTCUTS {
        println!("{shortcut} on {layout}");
        weston.xdotool(&format!("key {}", keycodes[column]));
        painter.await_title("slab.vox* - ");
        weston.xdotool("key ctrl+s");
        painter.await_title("slab.vox - ");
        files.push(sandbox.read("slab.vox"));
    }
    files
}

#[test]
fn shortcuts_on_digits_and_punctuation_do_the_same_on_azerty_and_qwertz() {
    let expected = saved_after_shortcuts("us", 0);
    assert!(expected.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(saved_after_shortcuts("fr", 1) == expected);
    assert!(saved_after_shortcuts("de", 2) == expected);
}
