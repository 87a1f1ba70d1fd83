//! Shortcuts on other layouts and systems. The events are those that egui makes of the keys there.

use eframe::egui::os::OperatingSystem;
use eframe::egui::{Event, Key, Modifiers};
use voxpaint::tools::Tool;

use crate::documents::SLAB;
use crate::painter::Painter;

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::CTRL.plus(Modifiers::COMMAND);
const CMD: Modifiers = Modifiers::MAC_CMD.plus(Modifiers::COMMAND);

fn painter_on(system: OperatingSystem, script: &str) -> Painter {
    let painter = Painter::with(script);
    painter.ui.ctx.set_os(system);
    painter
}

/// Sends events while modifiers are held, all within one slow frame.
fn send_with(painter: &mut Painter, modifiers: Modifiers, events: Vec<Event>) {
    let input = painter.ui.input_mut();
    input.events.push(Event::ModifiersChanged(modifiers));
    input.events.extend(events);
    input.events.push(Event::ModifiersChanged(PLAIN));
    painter.ui.run_steps(3);
}

/// Presses the key that a US keyboard has at `place`, and that gives `character` here.
fn strike(painter: &mut Painter, modifiers: Modifiers, place: Key, character: &str) {
    let key = Key::from_name(character).unwrap_or(place);
    let event = |pressed| Event::Key { key, physical_key: Some(place), pressed, repeat: false, modifiers };
    let mut events = vec![event(true)];
    if !modifiers.command {
        events.push(Event::Text(character.to_owned()));
    }
    events.push(event(false));
    send_with(painter, modifiers, events);
}

fn brush_size(painter: &Painter) -> i32 {
    painter.app().workspace.options.size
}

fn is_solo(painter: &Painter) -> bool {
    !painter.app().workspace.editor.solo.is_empty()
}

fn selected(painter: &Painter) -> usize {
    painter.app().workspace.editor.document.selection.count()
}

#[test]
fn azerty_has_the_digits_with_shift_and_without() {
    let mut painter = painter_on(OperatingSystem::Nix, SLAB);
    for (modifiers, one, four, is_on) in [(SHIFT, "1", "4", true), (PLAIN, "&", "'", false)] {
        strike(&mut painter, modifiers, Key::Num1, one);
        strike(&mut painter, modifiers, Key::Num4, four);
        let editor = &painter.app().workspace.editor;
        assert_eq!([editor.mirror[0].is_some(), editor.radial.is_some()], [is_on; 2]);
    }
    let corner = |painter: &Painter| painter.app().on_screen([3.0, 3.0, 0.0]);
    painter.keys("Ctrl+7");
    let from_below = corner(&painter);
    painter.keys("7");
    assert_ne!(corner(&painter), from_below);
    strike(&mut painter, CTRL | SHIFT, Key::Num7, "7");
    assert_eq!(corner(&painter), from_below);
}

#[test]
fn azerty_steps_and_moves_frames_with_its_comma_and_full_stop() {
    let mut painter = painter_on(OperatingSystem::Nix, SLAB);
    painter.keys("Alt+N Alt+N");
    let frame = |painter: &Painter| painter.app().workspace.editor.frame;
    strike(&mut painter, PLAIN, Key::M, ",");
    strike(&mut painter, PLAIN, Key::M, ",");
    assert_eq!(frame(&painter), 0);
    strike(&mut painter, SHIFT, Key::Comma, ".");
    assert_eq!(frame(&painter), 1);
    strike(&mut painter, Modifiers::ALT | SHIFT, Key::Comma, ".");
    assert_eq!(frame(&painter), 2);
}

#[test]
fn a_slash_that_takes_shift_is_a_slash_and_other_shifted_keys_are_nothing() {
    let mut painter = painter_on(OperatingSystem::Nix, SLAB);
    for (place, is_on) in [(Key::Num7, true), (Key::Period, false)] {
        strike(&mut painter, SHIFT, place, "/");
        assert_eq!(is_solo(&painter), is_on);
    }
    for (place, character) in
        [(Key::Slash, "?"), (Key::Num1, "!"), (Key::Num2, "@"), (Key::CloseBracket, "}")]
    {
        strike(&mut painter, SHIFT, place, character);
    }
    assert!(!is_solo(&painter));
    assert_eq!(painter.app().workspace.editor.mirror, [None; 3]);
    assert_eq!(brush_size(&painter), 1);
}

#[test]
fn brackets_work_however_a_system_writes_them_and_by_their_places() {
    for (system, modifiers, opening, closing) in [
        (OperatingSystem::Nix, PLAIN, (Key::Num8, "["), (Key::Num9, "]")),
        (OperatingSystem::Nix, PLAIN, (Key::OpenBracket, "ü"), (Key::CloseBracket, "+")),
        (OperatingSystem::Windows, CTRL | Modifiers::ALT, (Key::Num5, "["), (Key::Minus, "]")),
        (OperatingSystem::Mac, Modifiers::ALT | SHIFT, (Key::Num5, "["), (Key::Minus, "]")),
    ] {
        let mut painter = painter_on(system, SLAB);
        strike(&mut painter, modifiers, closing.0, closing.1);
        strike(&mut painter, modifiers, closing.0, closing.1);
        strike(&mut painter, modifiers, opening.0, opening.1);
        assert_eq!(brush_size(&painter), 2, "{system:?}");
    }
}

#[test]
fn a_new_shortcut_is_the_symbol_without_the_shift_that_writes_it() {
    let mut painter = painter_on(OperatingSystem::Nix, SLAB);
    painter.keys("F1");
    painter.pick("Sphere");
    strike(&mut painter, SHIFT, Key::Num7, "/");
    assert!(painter.says("the shortcut of \"Solo\""));
    painter.keys("Slash");
    assert_eq!(painter.app().workspace.tool, Tool::Sphere);
}

#[test]
fn on_windows_shift_and_delete_delete_the_part_and_cut_nothing() {
    let mut painter =
        painter_on(OperatingSystem::Windows, &format!("{SLAB} vox.addPart('top') vox.set(0, 0, 5, 10)"));
    send_with(&mut painter, SHIFT, vec![Event::Cut]);
    assert_eq!(painter.steps(), ["Delete part"]);
    // Shift may have been down since an earlier frame.
    painter.keys("Ctrl+Z");
    painter.hold(SHIFT);
    painter.send(Event::Cut);
    assert_eq!(painter.steps(), ["Delete part"]);
    assert!(painter.app().workspace.editor.clipboard.is_empty());
    send_with(&mut painter, CTRL, vec![Event::Cut]);
    assert_eq!(painter.steps(), ["Delete part", "Cut"]);
}

#[test]
fn on_windows_insert_copies_and_pastes_and_a_text_field_keeps_its_cut() {
    let mut painter = painter_on(OperatingSystem::Windows, SLAB);
    send_with(&mut painter, CTRL, vec![Event::Copy]);
    send_with(&mut painter, SHIFT, vec![Event::Paste("any text".to_owned())]);
    assert_eq!(painter.cells().count(), 144);
    painter.keys("Ctrl+R");
    send_with(&mut painter, SHIFT, vec![Event::Cut]);
    assert_eq!(painter.steps(), ["Paste"]);
}

#[test]
fn backspace_deletes_on_a_mac_alone_and_never_from_a_text_field() {
    for (system, left) in [(OperatingSystem::Mac, 0), (OperatingSystem::Windows, 72)] {
        let mut painter = painter_on(system, SLAB);
        painter.keys("Ctrl+A Ctrl+R Backspace Escape");
        assert_eq!(selected(&painter), 72);
        painter.keys("Backspace");
        assert_eq!(painter.cells().count(), left);
    }
    let mut painter =
        painter_on(OperatingSystem::Mac, &format!("{SLAB} vox.addPart('top') vox.set(0, 0, 5, 10)"));
    painter.keys("Alt+N Alt+Backspace Shift+Backspace");
    assert_eq!(painter.steps(), ["Add frame", "Delete frame", "Delete part"]);
}

#[test]
fn command_and_q_ask_about_unsaved_work_whatever_is_open() {
    for opener in ["F1", "Ctrl+R", "Ctrl+P", "Ctrl+E"] {
        let mut painter = painter_on(OperatingSystem::Mac, SLAB);
        painter.draw(&[[0, 0]]);
        painter.keys(opener);
        strike(&mut painter, CMD, Key::A, "q");
        assert!(painter.says("Save your changes?"), "after {opener}");
        painter.press("Cancel");
        assert!(painter.app().is_modified());
    }
}
