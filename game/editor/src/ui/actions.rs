//! Everything that a key or a menu does, in one table.

use egui::{Button, Event, Key, KeyboardShortcut, Modifiers, Ui};
use glam::Vec3;
use serde_json::{Value, json};
use voxcade_defs::Kind;
use voxcade_sim::TICK_RATE;

use super::desk::{Desk, Steps};
use crate::rehearsal::Moment;

const SECOND: i32 = TICK_RATE as i32;

pub struct Action {
    pub label: &'static str,
    /// The first is the one that menus show.
    keys: &'static [KeyboardShortcut],
    is_possible: fn(&Desk) -> bool,
    run: fn(&mut Desk, Steps),
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

fn always(_: &Desk) -> bool {
    true
}

/// While a definition is open, the selection is out of sight.
fn has_selection(desk: &Desk) -> bool {
    !desk.editor.selection.is_empty()
        && desk.focus_on(Kind::Pattern).is_none()
        && desk.focus_on(Kind::Path).is_none()
}

fn has_level(desk: &Desk) -> bool {
    !desk.editor.level().name.is_empty()
}

fn is_shown(desk: &Desk) -> bool {
    desk.editor.rehearsal().is_some_and(|rehearsal| rehearsal.shown().is_some())
}

pub const UNDO: Action = Action {
    label: "Undo",
    keys: &[command(Key::Z)],
    is_possible: |desk| desk.editor.undo_label().is_some(),
    run: |desk, _| desk.editor.undo(),
};

pub const REDO: Action = Action {
    label: "Redo",
    keys: &[command(Key::Y), KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z)],
    is_possible: |desk| desk.editor.redo_label().is_some(),
    run: |desk, _| desk.editor.redo(),
};

pub const SELECTION: &[Action] = &[
    Action {
        label: "Duplicate",
        keys: &[command(Key::D)],
        is_possible: has_selection,
        run: |desk, _| desk.editor.duplicate_selection(),
    },
    Action {
        label: "Mirror",
        keys: &[plain(Key::M)],
        is_possible: has_selection,
        run: |desk, _| desk.editor.mirror_selection(),
    },
    Action {
        label: "Turn left",
        keys: &[plain(Key::R)],
        is_possible: has_selection,
        run: |desk, steps| turn(desk, steps.degrees),
    },
    Action {
        label: "Turn right",
        keys: &[shift(Key::R)],
        is_possible: has_selection,
        run: |desk, steps| turn(desk, -steps.degrees),
    },
    Action {
        label: "One more",
        keys: &[plain(Key::N)],
        is_possible: has_selection,
        run: |desk, _| desk.editor.lengthen_selection(1),
    },
    Action {
        label: "One fewer",
        keys: &[shift(Key::N)],
        is_possible: has_selection,
        run: |desk, _| desk.editor.lengthen_selection(-1),
    },
    Action {
        label: "Delete",
        keys: &[plain(Key::Delete), plain(Key::Backspace)],
        is_possible: |desk| has_selection(desk) || desk.choices.point.is_some(),
        run: |desk, _| delete(desk),
    },
];

pub const NUDGES: &[Action] = &[
    Action {
        label: "Select all",
        keys: &[command(Key::A)],
        is_possible: has_level,
        run: |desk, _| desk.editor.selection = (0..desk.editor.plan().events.len()).collect(),
    },
    Action {
        label: "Move left",
        keys: &[plain(Key::ArrowLeft)],
        is_possible: has_selection,
        run: |desk, steps| desk.editor.move_selection(Vec3::NEG_X * steps.units, None),
    },
    Action {
        label: "Move right",
        keys: &[plain(Key::ArrowRight)],
        is_possible: has_selection,
        run: |desk, steps| desk.editor.move_selection(Vec3::X * steps.units, None),
    },
    Action {
        label: "Move up",
        keys: &[plain(Key::ArrowUp)],
        is_possible: has_selection,
        run: |desk, steps| desk.editor.move_selection(Vec3::NEG_Z * steps.units, None),
    },
    Action {
        label: "Move down",
        keys: &[plain(Key::ArrowDown)],
        is_possible: has_selection,
        run: |desk, steps| desk.editor.move_selection(Vec3::Z * steps.units, None),
    },
    Action {
        label: "Make earlier",
        keys: &[shift(Key::ArrowLeft)],
        is_possible: has_selection,
        run: |desk, steps| desk.editor.delay_selection(-steps.seconds, None),
    },
    Action {
        label: "Make later",
        keys: &[shift(Key::ArrowRight)],
        is_possible: has_selection,
        run: |desk, steps| desk.editor.delay_selection(steps.seconds, None),
    },
];

pub const ADDITIONS: &[Action] = &[
    Action {
        label: "Add a wait",
        keys: &[plain(Key::W)],
        is_possible: has_level,
        run: |desk, steps| add(desk, steps, json!({"waitUntilCleared": true})),
    },
    Action {
        label: "Add a checkpoint",
        keys: &[plain(Key::K)],
        is_possible: has_level,
        run: |desk, steps| add(desk, steps, json!({"checkpoint": true})),
    },
    Action {
        label: "Add a message",
        keys: &[],
        is_possible: has_level,
        run: |desk, steps| {
            add(desk, steps, json!({"message": "Message"}));
            desk.choices.writing = desk.only_selected();
        },
    },
];

pub const RUN: Action = Action {
    label: "Run or stop",
    keys: &[plain(Key::Space)],
    is_possible: is_shown,
    run: |desk, _| desk.choices.is_running = !desk.choices.is_running,
};

pub const PLAY: Action = Action {
    label: "Play from here",
    keys: &[plain(Key::F5)],
    is_possible: is_shown,
    run: |desk, _| {
        desk.choices.is_running = false;
        if let Some(world) = desk.editor.world_to_play() {
            desk.host.play(world);
        }
    },
};

pub const SEEKS: &[Action] = &[
    Action {
        label: "To the start",
        keys: &[plain(Key::Home)],
        is_possible: is_shown,
        run: |desk, _| {
            if let Some(rehearsal) = desk.editor.rehearsal_mut() {
                rehearsal.seek(Moment::default());
            }
        },
    },
    Action {
        label: "A second back",
        keys: &[plain(Key::J)],
        is_possible: is_shown,
        run: |desk, _| skip(desk, -SECOND),
    },
    Action {
        label: "A second on",
        keys: &[plain(Key::L)],
        is_possible: is_shown,
        run: |desk, _| skip(desk, SECOND),
    },
    Action {
        label: "A tick back",
        keys: &[shift(Key::J)],
        is_possible: is_shown,
        run: |desk, _| skip(desk, -1),
    },
    Action {
        label: "A tick on",
        keys: &[shift(Key::L)],
        is_possible: is_shown,
        run: |desk, _| skip(desk, 1),
    },
];

pub const VIEWS: &[Action] = &[
    Action {
        label: "The game's camera",
        keys: &[plain(Key::C)],
        is_possible: always,
        run: |desk, _| desk.choices.uses_game_camera = !desk.choices.uses_game_camera,
    },
    Action {
        label: "Trails",
        keys: &[plain(Key::T)],
        is_possible: always,
        run: |desk, _| desk.choices.shows_trails = !desk.choices.shows_trails,
    },
    Action {
        label: "State machine",
        keys: &[plain(Key::G)],
        is_possible: always,
        run: |desk, _| desk.choices.shows_states = !desk.choices.shows_states,
    },
];

fn all() -> impl Iterator<Item = &'static Action> {
    [&[UNDO, REDO], SELECTION, NUDGES, ADDITIONS, &[RUN, PLAY], SEEKS, VIEWS].into_iter().flatten()
}

fn turn(desk: &mut Desk, degrees: f32) {
    if let Some(middle) = desk.editor.selection_middle() {
        desk.editor.turn_selection(degrees, middle, None);
    }
}

fn delete(desk: &mut Desk) {
    let selected = desk.only_selected().and_then(|index| desk.editor.plan().events[index].route.as_ref());
    let path = desk.focus_on(Kind::Path).or(selected.map(|route| &route.id)).cloned();
    match (desk.choices.point.take(), path) {
        (Some(point), Some(path)) => desk.editor.remove_point(&path, point),
        (None, _) => desk.editor.delete_selection(),
        _ => {}
    }
}

fn add(desk: &mut Desk, steps: Steps, event: Value) {
    desk.choices.focus = None;
    desk.editor.add_event(desk.editor.time_at_playhead(steps.seconds), event);
}

fn skip(desk: &mut Desk, ticks: i32) {
    desk.choices.is_running = false;
    if let Some(rehearsal) = desk.editor.rehearsal_mut() {
        rehearsal.skip(ticks);
    }
}

impl Action {
    fn perform(&self, ui: &Ui, desk: &mut Desk) {
        let steps = desk.steps(ui);
        (self.run)(desk, steps);
        desk.choices.gesture = desk.choices.gesture.next();
        ui.ctx().request_repaint();
    }

    fn shortcut(&self, ui: &Ui) -> String {
        self.keys.first().map(|keys| ui.ctx().format_shortcut(keys)).unwrap_or_default()
    }

    pub fn menu_item(&self, ui: &mut Ui, desk: &mut Desk) {
        let button = Button::new(self.label).shortcut_text(self.shortcut(ui));
        if ui.add_enabled((self.is_possible)(desk), button).clicked() {
            self.perform(ui, desk);
        }
    }

    pub fn button(&self, ui: &mut Ui, desk: &mut Desk, text: &str) {
        let help = format!("{}  {}", self.label, self.shortcut(ui));
        if ui.add_enabled((self.is_possible)(desk), Button::new(text)).on_hover_text(help).clicked() {
            self.perform(ui, desk);
        }
    }
}

pub fn menu(ui: &mut Ui, desk: &mut Desk, actions: &[Action]) {
    for action in actions {
        action.menu_item(ui, desk);
    }
}

/// Does what the keys of this frame ask for, unless they are for a text field, a menu or a drag.
pub fn follow_keys(ui: &Ui, desk: &mut Desk) {
    let context = ui.ctx();
    if context.text_edit_focused()
        || egui::Popup::is_any_open(context)
        || ui.input(|input| input.pointer.any_down())
    {
        return;
    }
    for event in ui.input(|input| input.events.clone()) {
        let Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
        let is_it =
            |keys: &KeyboardShortcut| keys.logical_key == key && modifiers.matches_exact(keys.modifiers);
        let Some(action) = all().find(|action| action.keys.iter().any(is_it)) else { continue };
        // Or Space would also press the button that has the focus.
        ui.input_mut(|input| input.consume_key(modifiers, key));
        if (action.is_possible)(desk) {
            action.perform(ui, desk);
        }
    }
}

/// Each key with what it does, as rows of a Markdown table.
pub fn key_table() -> String {
    let mut table = String::new();
    for action in all().filter(|action| !action.keys.is_empty()) {
        let keys: Vec<_> =
            action.keys.iter().map(|keys| keys.format(&egui::ModifierNames::NAMES, false)).collect();
        table += &format!("| {} | {} |\n", keys.join(", "), action.label);
    }
    table
}
