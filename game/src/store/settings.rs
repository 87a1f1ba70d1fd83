//! What the player has chosen.

use std::collections::BTreeMap;

use voxcade_defs::{Choice, Difficulty, Name, Record};
use voxcade_sim::Content;

/// How much work goes into the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum Detail {
    /// The best that keeps the game smooth. It stays low on a software adapter.
    Auto,
    /// A coarser scene with hard edges and no shadows.
    Low,
    /// Hard edges, and plain shadows.
    Medium,
    /// Every pixel, with smooth edges, soft shadows and contact shading.
    High,
}

/// `settings.json`.
#[derive(Clone, Debug, Record)]
pub struct Settings {
    /// The music's loudness, from 0 to 10.
    #[field(default = 7)]
    pub music: u32,
    /// That of all other sounds.
    #[field(default = 8)]
    pub effects: u32,
    /// Whether the window fills the screen. A browser decides that itself.
    pub fullscreen: bool,
    /// The picture's quality.
    pub quality: Detail,
    /// Whether hits and blasts are dimmer.
    pub reduced_flashing: bool,
    /// Whether the camera keeps still.
    pub reduced_shake: bool,
    /// Whether sprites are drawn in their `colorBlind` form.
    pub color_blind: bool,
    /// Whether gamepads and phones shake.
    #[field(default = true)]
    pub rumble: bool,
    /// The keys and buttons of each control that does not have its usual ones, in games that have the usual controls.
    pub bindings: BTreeMap<String, Vec<Name>>,
    /// The same for each game that has others, by its title.
    pub game_bindings: BTreeMap<String, BTreeMap<String, Vec<Name>>>,
    /// The code of the language.
    pub language: Name,
    /// The ship that was last flown.
    pub ship: Name,
    /// The difficulty that was last played.
    pub difficulty: Difficulty,
}

impl Settings {
    pub const LOUDEST: u32 = 10;

    /// The keys that the player has chosen for a game.
    pub fn chosen_keys(&self, content: &Content) -> &BTreeMap<String, Vec<Name>> {
        static NONE: BTreeMap<String, Vec<Name>> = BTreeMap::new();
        if content.scheme().has_usual_names() {
            &self.bindings
        } else {
            self.game_bindings.get(&*content.game.title).unwrap_or(&NONE)
        }
    }

    pub fn chosen_keys_mut(&mut self, content: &Content) -> &mut BTreeMap<String, Vec<Name>> {
        if content.scheme().has_usual_names() {
            &mut self.bindings
        } else {
            self.game_bindings.entry(content.game.title.to_string()).or_default()
        }
    }
}
