//! What the pointer and the keys do.

use egui::{Event, Key, Modifiers, vec2};
use voxcade_editor::Moment;
use voxcade_editor::ui::{Slot, key_table};
use voxcade_harness::{eventually, repository};

use crate::project::{THINGS, at, level_text, replaced, sources, text};
use crate::screen::Screen;

#[test]
fn a_prefab_is_dragged_into_the_field_at_the_playhead_and_snaps() {
    let mut screen = Screen::new();
    screen.seek(Moment { clock: 9 * 60 + 8, waited: 0 });
    screen.drag(screen.middle_of("Prefab turret"), screen.in_field(6.1, -3.4));
    let line = "{\"time\": 9, \"prefab\": \"turret\", \"position\": [6, 0, -3.5]},\n        {\"time\": 14,";
    screen.assert_level(&[("{\"time\": 14,", line)]);
    screen.drag(screen.middle_of("Prefab drone"), screen.middle_of("Edit"));
    screen.press(Modifiers::COMMAND, Key::Z);
    screen.assert_level(&[]);
}

#[test]
fn a_box_selects_several_that_then_move_as_one_and_escape_takes_a_drag_back() {
    let mut screen = Screen::new();
    screen.seek(at(1));
    screen.drag(screen.in_field(-14.0, -17.0), screen.in_field(8.0, -2.0));
    assert_eq!(screen.editor().selection, [1, 2].into());
    let to = screen.in_field(9.0, 0.0);
    screen.pull(screen.in_field(4.0, -6.0), to);
    assert!(text(&screen.sandbox, "one.json").contains("[ 9, 0, 0 ]"));
    screen.key(Key::Escape);
    screen.event(Event::PointerMoved(to + vec2(30.0, 0.0)));
    screen.button(to, false);
    screen.assert_level(&[]);
    screen.drag(screen.in_field(4.0, -6.0), screen.in_field(4.0, -4.0));
    assert_eq!([1, 2].map(|index| screen.editor().plan().events[index].start.z), [-4.0, -12.0]);
    screen.key(Key::Delete);
    assert_eq!(screen.editor().plan().events.len(), 5);
}

#[test]
fn a_row_and_a_path_are_shaped_by_their_handles() {
    let mut screen = Screen::new();
    screen.click("Show all");
    screen.click("Enemies: drone ×2");
    screen.drag(screen.in_field(-4.0, -6.0), screen.in_field(0.0, -2.0));
    screen.assert_level(&[("[2, 0, 0]", "[6, 0, 4]")]);
    screen.click("Enemies: flyer ×3");
    screen.drag(screen.in_field(6.0, 0.0), screen.in_field(6.0, 5.0));
    screen.click_at(screen.in_field(-8.0, 0.0));
    screen.key(Key::Delete);
    assert_eq!(text(&screen.sandbox, "things.json"), replaced(THINGS, &[("[-8, 0, 0]", "[6, 0, 5]")]));
}

#[test]
fn times_intervals_and_messages_are_edited_in_the_timeline() {
    let mut screen = Screen::new();
    screen.click("Show all");
    let second = screen.x_of(at(1)) - screen.x_of(at(0));
    let chip = screen.middle_of("Enemies: drone ×2");
    screen.drag(chip, chip + vec2(3.05 * second, 0.0));
    screen.click("Enemies: flyer ×3");
    let handle = screen.middle_of("Interval");
    screen.drag(handle, handle + vec2(0.8 * second, 0.0));
    screen.double_click_at(screen.middle_of("Messages: Go"));
    // These letters are shortcuts too.
    screen.ui.key_press(Key::M);
    screen.event(Event::Text("Mind them".into()));
    screen.key(Key::Enter);
    screen.assert_level(&[("24", "27"), ("0.5}", "0.9}"), ("Go", "Mind them")]);
}

#[test]
fn closing_the_window_keeps_a_message_that_is_being_typed_and_not_one_that_was_given_up() {
    let mut screen = Screen::new();
    screen.double_click_at(screen.middle_of("Messages: Go"));
    screen.event(Event::Text("Stop".into()));
    screen.key(Key::Escape);
    screen.ui.state_mut().0.finish();
    screen.assert_level(&[]);
    screen.double_click_at(screen.middle_of("Messages: Go"));
    screen.event(Event::Text("Ready".into()));
    screen.ui.state_mut().0.finish();
    screen.assert_level(&[("Go", "Ready")]);
}

#[test]
fn a_macs_delete_key_deletes_and_its_command_key_undoes() {
    let mut screen = Screen::new();
    screen.ui.ctx.set_os(egui::os::OperatingSystem::Mac);
    screen.click("Messages: Go");
    screen.key(Key::Backspace);
    assert!(!screen.has("Messages: Go"));
    screen.press(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::Z);
    screen.assert_level(&[]);
}

#[test]
fn shift_and_enter_start_a_line_of_a_message_however_briefly_they_are_held() {
    let mut screen = Screen::new();
    screen.double_click_at(screen.middle_of("Messages: Go"));
    screen.event(Event::Text("Ready".into()));
    let modifiers = Modifiers::SHIFT;
    screen.event(Event::Key { key: Key::Enter, physical_key: None, pressed: true, repeat: false, modifiers });
    screen.event(Event::Text("Go".into()));
    screen.key(Key::Enter);
    screen.assert_level(&[("Go", r"Ready\nGo")]);
}

#[test]
fn enter_ends_a_text_in_the_inspector_and_adds_no_line() {
    let mut screen = Screen::new();
    screen.click("Messages: Go");
    screen.click_at(screen.middle_of("Remove message") - vec2(40.0, 0.0));
    screen.event(Event::Text(" on".into()));
    screen.key(Key::Enter);
    screen.event(Event::Text(" and on".into()));
    screen.assert_level(&[("Go", "Go on")]);
}

#[test]
fn keys_are_shortcuts_again_once_a_prefab_that_was_searched_for_is_dragged() {
    let mut screen = Screen::new();
    screen.click_at(screen.middle_of("New…") + vec2(100.0, 0.0));
    screen.event(Event::Text("gif".into()));
    screen.settle();
    screen.drag(screen.middle_of("Prefab gift"), screen.in_field(2.0, 2.0));
    screen.key(Key::Delete);
    screen.assert_level(&[]);
}

#[test]
fn the_playhead_runs_steps_and_hands_its_world_to_the_player() {
    let mut screen = Screen::new();
    screen.key(Key::L);
    screen.press(Modifiers::SHIFT, Key::J);
    assert_eq!(screen.playhead(), Moment { clock: 59, waited: 0 });
    let drawn = screen.host().drawn.len();
    screen.settle();
    assert_eq!(screen.host().drawn.len(), drawn);
    screen.key(Key::Space);
    screen.key(Key::F5);
    let played = screen.host().played.as_ref().unwrap().progress.clock;
    assert!(played > 90 && played == screen.playhead().clock);
}

#[test]
fn the_inspector_overrides_an_inherited_field_and_takes_that_back() {
    let mut screen = Screen::new();
    screen.click("Enemies: turret");
    screen.click("Health");
    let field = screen.middle_of("maxHealth") + vec2(85.0, 0.0);
    screen.click_at(field);
    screen.event(Event::Text("12".into()));
    screen.key(Key::Enter);
    screen.assert_level(&[("-8]", r#"-8], "components": [{"type": "Health", "maxHealth": 12}]"#)]);
    assert!(screen.has("ran out of health"));
    screen.click("Remove maxHealth");
    screen.assert_level(&[]);
}

#[test]
fn the_graph_follows_the_state_at_the_playhead() {
    let mut screen = Screen::new();
    screen.click("Enemies: turret");
    screen.key(Key::G);
    assert!(screen.has("State calm") && !screen.has("Current state"));
    screen.seek(Moment { clock: 14 * 60 + 30, waited: 0 });
    assert!(screen.has("Current state calm") && screen.has("to angry: after 1 s"));
    screen.seek(Moment { clock: 15 * 60 + 30, waited: 0 });
    assert!(screen.has("Current state angry"));
}

#[test]
fn a_mistake_leads_to_its_field() {
    let mut screen = Screen::new();
    screen.sandbox.write("src/one.json", replaced(&level_text(), &[("\"offset\"", "\"ofset\"")]));
    eventually("the mistake", || {
        screen.ui.step();
        screen.has("one.json:14:").then_some(())
    });
    screen.settle();
    assert!(screen.ui.state().0.title().contains("mistakes: 1"));
    let line =
        egui_kittest::kittest::Queryable::get_by_label_contains(&screen.ui, "one.json:14:").rect().center();
    screen.click_at(line);
    assert_eq!(screen.editor().selection, [6].into());
    screen.click("Remove ofset");
    screen.assert_level(&[(r#", "offset": [2, 0, 0]"#, "")]);
}

#[test]
fn a_model_has_a_thumbnail_and_a_double_click_opens_it_in_the_painter() {
    let sandbox = sources();
    sandbox.write("src/art/bug.vox", std::fs::read(repository("assets-src/models/beetle.vox")).unwrap());
    let model = r#"{"type": "MeshRenderer", "mesh": "bug"}, {"type": "Health", "maxHealth": 4}"#;
    sandbox.write("src/things.json", replaced(THINGS, &[(r#"{"type": "Health", "maxHealth": 4}"#, model)]));
    let mut screen = Screen::of(sandbox);
    assert!(screen.host().drawn.contains(&Slot::Thumbnail("turret".into())));
    screen.double_click_at(screen.middle_of("Prefab flyer"));
    screen.seek(Moment { clock: 14 * 60 + 20, waited: 0 });
    screen.double_click_at(screen.in_field(-3.0, -8.0));
    assert_eq!(screen.host().painted, vec![screen.sandbox.path("src/art/bug.vox"); 2]);
}

#[test]
fn levels_are_made_and_renamed_by_typing() {
    let mut screen = Screen::new();
    screen.click("Levels");
    for (button, typed) in [("New…", "Dusk"), ("Rename…", "-2")] {
        screen.click(button);
        screen.event(Event::Text(typed.into()));
        screen.key(Key::Enter);
    }
    assert_eq!(screen.editor().levels(), ["one", "dusk-2"]);
}

#[test]
fn every_key_in_every_state_is_harmless_and_undone() {
    let mut screen = Screen::new();
    for place in ["Enemies: flyer ×3", "Flow: wait", "Prefab drone", "Patterns", "fan", "Paths", "hook"] {
        screen.click(place);
        for modifiers in [Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND] {
            for &key in Key::ALL
                .iter()
                .filter(|key| ![Key::Tab, Key::Escape, Key::Delete, Key::Backspace].contains(key))
            {
                if key.name().len() == 1 || key.name().len() > 3 && key < Key::A {
                    screen.ui.key_press_modifiers(modifiers, key);
                    screen.ui.step();
                }
            }
        }
        let editor = &mut screen.ui.state_mut().0.editor;
        while editor.undo_label().is_some() {
            editor.undo();
        }
        screen.key(Key::Home);
        screen.assert_level(&[]);
    }
}

#[test]
fn the_manual_lists_the_keys() {
    let manual = std::fs::read_to_string(repository("docs/level-editor.md")).unwrap();
    assert!(manual.contains(&key_table()), "{}", key_table());
}
