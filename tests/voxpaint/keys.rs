//! Changing shortcuts.

use voxcade_harness::Sandbox;
use voxpaint::tools::Tool;

use crate::painter::Painter;

#[test]
fn a_changed_shortcut_is_taken_from_its_old_owner_and_kept() {
    let mut painter = Painter::with("");
    painter.keys("F1");
    painter.pick("Sphere");
    painter.keys("B");
    assert!(painter.says("the shortcut of \"Box\""));
    let mut painter = painter.restart();
    painter.keys("S");
    assert_eq!(painter.app().workspace.tool, Tool::Brush);
    painter.keys("B");
    assert_eq!(painter.app().workspace.tool, Tool::Sphere);
    painter.keys("F1");
    painter.press("Restore the usual shortcuts");
    painter.keys("B");
    assert_eq!(painter.app().workspace.tool, Tool::Box);
}

#[test]
fn no_two_actions_have_the_same_shortcut() {
    let page = voxpaint::ui::shortcut_page();
    let mut keys: Vec<_> = page.lines().filter_map(|row| row.split(" | ").nth(1)).collect();
    keys.retain(|keys| !["", "keys", "---"].contains(keys));
    keys.sort_unstable();
    assert!(keys.len() > 60);
    assert_eq!(keys.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn settings_that_cannot_be_used_are_never_overwritten() {
    for (text, notice, kept_as) in [
        ("{\"keys\": [", "set aside", "voxpaint.damaged-1.json"),
        ("{\"version\": 99}", "a newer release", "voxpaint.json"),
    ] {
        let sandbox = Sandbox::default();
        voxcade_files::write(&sandbox.data_dir().join("voxpaint.json"), text.as_bytes()).unwrap();
        let mut painter = Painter::start(sandbox);
        assert!(painter.says(notice));
        painter.keys("Enter Ctrl+S");
        painter.enter_path("new.vox");
        assert_eq!(std::fs::read_to_string(painter.sandbox.data_dir().join(kept_as)).unwrap(), text);
    }
}

#[test]
fn a_shortcut_of_the_artists_wins_over_the_usual_one_of_a_newer_action() {
    let sandbox = Sandbox::default();
    let settings = br#"{"version": 1, "keys": {"pivot": "Q"}}"#;
    voxcade_files::write(&sandbox.data_dir().join("voxpaint.json"), settings).unwrap();
    let mut painter = Painter::start(sandbox);
    painter.keys("Q");
    assert_eq!(painter.app().workspace.tool, Tool::Pivot);
}
