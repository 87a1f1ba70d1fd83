//! What the panels share: the editor, the host, and what is picked and shown.

use egui::Ui;
use pipeline::AssetId;
use voxcade_defs::components::MeshRenderer;
use voxcade_defs::{EntityId, Kind};

use super::host::Host;
use crate::baked::{component, items};
use crate::editor::Editor;
use crate::sources::Gesture;

/// Seconds that times snap to, unless snapping is off.
const TIME_STEP: f32 = 0.25;
const ANGLE_STEP: f32 = 15.0;

/// A prefab that is being dragged out of the palette.
pub struct DraggedPrefab(pub String);

pub struct Choices {
    /// The definition that the inspector shows instead of the selected events.
    pub focus: Option<AssetId>,
    pub picked: EntityId,
    /// Of the path that is shown.
    pub point: Option<usize>,
    /// The event whose message is being written in the timeline.
    pub writing: Option<usize>,
    /// Whether a text field had the keyboard in the last frame. Esc takes that from it before we hear of the key.
    pub was_typing: bool,
    pub gesture: Gesture,
    /// Whether the playhead moves by itself.
    pub is_running: bool,
    pub snaps: bool,
    /// Units that places snap to.
    pub grid: f32,
    pub uses_game_camera: bool,
    pub shows_trails: bool,
    pub shows_states: bool,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            focus: None,
            picked: EntityId::default(),
            point: None,
            writing: None,
            was_typing: false,
            gesture: Gesture::default(),
            is_running: false,
            snaps: true,
            grid: 0.5,
            uses_game_camera: false,
            shows_trails: true,
            shows_states: false,
        }
    }
}

/// What a drag rounds to.
#[derive(Clone, Copy)]
pub struct Steps {
    pub units: f32,
    pub seconds: f32,
    pub degrees: f32,
}

pub fn snapped(value: f32, step: f32) -> f32 {
    (value / step).round() * step
}

pub struct Desk<'a> {
    pub editor: &'a mut Editor,
    pub host: &'a mut dyn Host,
    pub choices: &'a mut Choices,
}

impl Desk<'_> {
    pub fn gesture(&self) -> Option<Gesture> {
        Some(self.choices.gesture)
    }

    /// Alt turns snapping off for a while.
    pub fn steps(&self, ui: &Ui) -> Steps {
        if self.choices.snaps && !ui.input(|input| input.modifiers.alt) {
            Steps { units: self.choices.grid, seconds: TIME_STEP, degrees: ANGLE_STEP }
        } else {
            Steps { units: 0.01, seconds: 0.05, degrees: 1.0 }
        }
    }

    pub fn focus_on(&self, kind: Kind) -> Option<&AssetId> {
        self.choices.focus.as_ref().filter(|focus| focus.kind == kind)
    }

    pub fn open(&mut self, id: AssetId) {
        self.choices.focus = Some(id);
        self.choices.point = None;
    }

    /// Selects only these events, or with Shift or Ctrl adds them. One alone is then also taken out again.
    pub fn select(&mut self, ui: &Ui, events: &[usize]) {
        let selection = &mut self.editor.selection;
        let adds = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        match events {
            [only] if adds && selection.contains(only) => _ = selection.remove(only),
            _ if adds => selection.extend(events),
            _ => *selection = events.iter().copied().collect(),
        }
        self.choices.focus = None;
        self.choices.point = None;
        self.choices.picked = EntityId::default();
    }

    /// Selects an event that is about to be dragged, unless it is one of those that are selected.
    pub fn grab(&mut self, ui: &Ui, event: usize) {
        if !self.editor.selection.contains(&event) {
            self.select(ui, &[event]);
        }
    }

    pub fn only_selected(&self) -> Option<usize> {
        self.editor.selection.first().copied().filter(|_| self.editor.selection.len() == 1)
    }

    pub fn paint_model(&mut self, name: &str) {
        let id = self.editor.baked().resolve(Kind::Model, name);
        let notice = match self.editor.file_of(&id) {
            None => format!("The {id} has no file in this folder."),
            Some(path) => match self.host.open_in_painter(path) {
                Ok(()) => format!("Opening {} in the painter.", path.display()),
                Err(cause) => format!("voxpaint cannot be started: {cause}"),
            },
        };
        self.editor.notice = Some(notice);
    }

    /// Its own model, or else that of its first child that has one.
    pub fn paint_prefab(&mut self, name: &str) {
        let baked = self.editor.baked();
        let prefab = baked.definition(Kind::Prefab, name);
        let of_child = |child| component::<MeshRenderer>(&[&baked.prefab_of(child), child]);
        match component::<MeshRenderer>(&[&prefab])
            .or_else(|| items(&prefab["children"]).iter().find_map(of_child))
        {
            Some(renderer) => self.paint_model(&renderer.mesh),
            None => self.editor.notice = Some(format!("The prefab `{name}` has no model of its own.")),
        }
    }
}
