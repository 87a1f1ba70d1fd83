//! What holds for a whole game.

use super::condition::Difficulty;
use super::controls::{Action, Axis};
use super::hud::HudItem;
use super::players::Coop;
use crate::{Name, Record, Ref, to};

/// The name of the one pack entry of the kind `Game`.
pub const GAME_ENTRY: &str = "game";

/// Settings for the whole game. One file may hold them.
#[derive(Clone, Debug, Record)]
pub struct Game {
    /// In a mod, `"game"` starts from the base pack's settings. Objects merge key by key; a list replaces a list.
    pub extends: Ref<to::Game>,
    /// Inherited keys to drop, such as `logo` or `menuSounds.music`.
    pub remove: Vec<Name>,
    /// The keys of lists that are added to the inherited ones instead, such as `credits` or `hud`.
    pub append: Vec<Name>,
    /// The name in the window's title.
    pub title: Name,
    /// The icon that `voxbake ship` gives the game. By default it is a picture of the player's model.
    pub icon: Ref<to::Sprite>,
    /// The font of the score and of messages. Without one, the window's title shows them.
    pub font: Ref<to::Font>,
    /// A nine-slice sprite to put behind messages.
    pub panel: Ref<to::Sprite>,
    /// Shown once for each life, in the usual HUD.
    pub life_icon: Ref<to::Sprite>,
    /// Shown once for each bomb, in the usual HUD.
    pub bomb_icon: Ref<to::Sprite>,
    /// Shown on the title screen instead of the title, with its top towards the player.
    pub logo: Ref<to::Model>,
    /// The lines of the credits. One that starts with `#` is a heading.
    pub credits: Vec<Name>,
    /// What the menus sound like.
    pub menu_sounds: MenuSounds,
    /// How often a lost run can go on from its last checkpoint.
    #[field(default = 3, range = 0..=99)]
    pub continues: u32,
    /// The lives that a player has at least after a continue.
    #[field(default = 3, range = 1..=99)]
    pub continue_lives: u32,
    /// Seconds from the last objective to the end of a level, to see it burst.
    #[field(default = 1.5, range = 0..=3600)]
    pub clear_delay: f32,
    /// What goes on from one level to the next: `score`, `lives`, `bombs`, and values that scripts set.
    #[field(default = vec![Name::from("score"), "lives".into(), "bombs".into()], names = Value)]
    pub carries: Vec<Name>,
    /// Seconds within which the next kill lengthens the chain. At 0 there are no chains.
    #[field(range = 0..=60)]
    pub chain_time: f32,
    /// Kills in a chain for each step up of the score multiplier.
    #[field(default = 5, range = 1..=1000)]
    pub chain_step: u32,
    /// Played when the multiplier steps up.
    pub chain_sound: Ref<to::Sound>,
    /// The highest multiplier.
    #[field(default = 8, range = 1..=1000)]
    pub max_multiplier: u32,
    /// The easy difficulty.
    #[field(default = Scaling { bullet_speed: 0.75, fire_rate: 0.7, bullet_count: 0.7 })]
    pub easy: Scaling,
    /// The normal difficulty.
    pub normal: Scaling,
    /// The hard difficulty.
    #[field(default = Scaling { bullet_speed: 1.25, fire_rate: 1.4, bullet_count: 1.4 })]
    pub hard: Scaling,
    /// What players can do with a button; by default `fire`, `dash` and `bomb`.
    #[field(most = 24)]
    pub actions: Option<Vec<Action>>,
    /// The directions that players give; by default `move`.
    #[field(most = 3)]
    pub axes: Option<Vec<Axis>>,
    /// How several play at once.
    pub coop: Coop,
    /// What is shown in play; by default the score, lives, bombs, timed effects and health bars.
    pub hud: Option<Vec<HudItem>>,
    /// The table that all that players read is looked up in. Its key is a text as it is written, and it has a
    /// column for each language.
    pub text: Ref<to::Table>,
    /// The languages on offer. The first is used until the player chooses.
    pub languages: Vec<Language>,
}

/// The sounds around the game.
#[derive(Clone, Debug, Record)]
pub struct MenuSounds {
    /// The music of the title screen.
    pub music: Ref<to::Sound>,
    /// Played when another row or value is chosen.
    pub step: Ref<to::Sound>,
    /// Played when a row is taken.
    pub accept: Ref<to::Sound>,
    /// Played when a screen is left.
    pub back: Ref<to::Sound>,
    /// Played with the results of a cleared level.
    pub results: Ref<to::Sound>,
    /// Played when the game is over.
    pub game_over: Ref<to::Sound>,
}

/// What a difficulty does to the weapons of enemies.
#[derive(Clone, Copy, Debug, Record)]
pub struct Scaling {
    /// Multiplies the speed of shots.
    #[field(default = 1.0, range = 0.1..=10)]
    pub bullet_speed: f32,
    /// Divides waits and cooldowns.
    #[field(default = 1.0, range = 0.1..=10)]
    pub fire_rate: f32,
    /// Multiplies the shots in volleys of more than two.
    #[field(default = 1.0, range = 0.1..=10)]
    pub bullet_count: f32,
}

/// A language that the player can choose.
#[derive(Clone, Debug, Record)]
pub struct Language {
    /// Its column in the game's `text`, such as `de`.
    #[field(required)]
    pub code: Name,
    /// Its name in the settings, in its own words.
    pub title: Name,
    /// Said beneath that: who translated it, say.
    pub note: Name,
    /// Used in place of the game's font.
    pub font: Ref<to::Font>,
}

impl Game {
    /// What `difficulty` does.
    pub fn scaling(&self, difficulty: Difficulty) -> Scaling {
        match difficulty {
            Difficulty::Easy => self.easy,
            Difficulty::Normal => self.normal,
            Difficulty::Hard => self.hard,
        }
    }
}
