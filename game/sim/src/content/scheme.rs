//! A game's actions and axes, with their places in the input.

use serde_json::json;
use voxcade_defs::{Action, Axis, Field, Game, Name};

use crate::input::{MAX_AXES, PlayerInput};

/// These have the first bits, whether a game declares them or not.
const FIXED_ACTIONS: [&str; 3] = ["fire", "dash", "bomb"];
const MOVE: &str = "move";

/// What players can do.
#[derive(Default)]
pub struct Scheme {
    /// As the game lists them.
    pub actions: Vec<BoundAction>,
    /// The same.
    pub axes: Vec<BoundAxis>,
}

/// An action, and where it is in the input.
pub struct BoundAction {
    /// What the game says of it.
    pub action: Action,
    /// Its bit of [`PlayerInput::buttons`].
    pub bit: u32,
    /// Whether to tell players of it. One that the game has only by default, and never mentions, is not.
    pub is_shown: bool,
}

/// An axis, and where it is in the input.
pub struct BoundAxis {
    /// What the game says of it.
    pub axis: Axis,
    /// Its index in [`PlayerInput::axes`].
    pub index: usize,
}

fn usual_actions() -> Vec<Action> {
    let written = json!([
        {"name": "fire", "title": "Fire", "keys": ["Space", "KeyZ", "PadSouth", "PadR2"],
         "sharedKeys": ["Space", "Period"], "mouse": "left", "touch": "drag"},
        {"name": "dash", "title": "Dash", "keys": ["ShiftLeft", "ShiftRight", "PadWest", "PadL2"],
         "sharedKeys": ["ShiftLeft", "Comma"], "mouse": "middle", "touch": "button"},
        {"name": "bomb", "title": "Bomb", "keys": ["KeyX", "PadEast"],
         "sharedKeys": ["KeyE", "KeyM"], "mouse": "right", "touch": "button"},
    ]);
    Field::from_value(&written).unwrap_or_default()
}

fn usual_axes() -> Vec<Axis> {
    let arrows = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];
    let letters = ["KeyW", "KeyA", "KeyS", "KeyD"];
    let pad = ["PadUp", "PadLeft", "PadDown", "PadRight"];
    let written = json!([{"name": MOVE, "title": "Move", "keys": [arrows, letters, pad],
        "sharedKeys": [letters, arrows], "stick": "left", "mouse": "drag", "touch": "drag"}]);
    Field::from_value(&written).unwrap_or_default()
}

impl Scheme {
    /// `mentions` says whether any definition or script has a word. Of two with one name, the first counts.
    pub(super) fn new(game: &Game, mentions: impl Fn(&str) -> bool) -> Self {
        let mut scheme = Self::default();
        let mut free_bits = FIXED_ACTIONS.len() as u32..u32::BITS;
        for action in game.actions.clone().unwrap_or_else(usual_actions) {
            let fixed = FIXED_ACTIONS.iter().position(|&name| name == &*action.name);
            if scheme.action(&action.name).is_none()
                && let Some(place) = fixed.map(|place| place as u32).or_else(|| free_bits.next())
            {
                let is_shown = game.actions.is_some() || place == 0 || mentions(&action.name);
                scheme.actions.push(BoundAction { action, bit: 1 << place, is_shown });
            }
        }
        let mut free_axes = 1..MAX_AXES;
        for axis in game.axes.clone().unwrap_or_else(usual_axes) {
            if scheme.axis(&axis.name).is_none()
                && let Some(index) = if &*axis.name == MOVE { Some(0) } else { free_axes.next() }
            {
                scheme.axes.push(BoundAxis { axis, index });
            }
        }
        scheme
    }

    /// The action with this name.
    pub fn action(&self, name: &Name) -> Option<&BoundAction> {
        self.actions.iter().find(|bound| bound.action.name == *name)
    }

    /// The axis with this name.
    pub fn axis(&self, name: &Name) -> Option<&BoundAxis> {
        self.axes.iter().find(|bound| bound.axis.name == *name)
    }

    /// The bit of an action, or none.
    pub fn bit(&self, name: &Name) -> u32 {
        self.action(name).map_or(0, |bound| bound.bit)
    }

    /// Whether `input` holds the action, or pushes the axis, that has this name.
    pub fn is_held(&self, name: &Name, input: PlayerInput) -> bool {
        let is_pushed = self.axis(name).is_some_and(|bound| input.axes[bound.index] != [0; 2]);
        is_pushed || input.buttons & self.bit(name) != 0
    }

    /// Whether its names are those that a game has by default.
    pub fn has_usual_names(&self) -> bool {
        let actions = self.actions.iter().map(|bound| &*bound.action.name);
        actions.eq(FIXED_ACTIONS) && self.axes.iter().map(|bound| &*bound.axis.name).eq([MOVE])
    }
}
