//! What holds for a whole game.

use crate::{Choice, Name, Record, Ref, to};

/// The name of the one pack entry of the kind `Game`.
pub const GAME_ENTRY: &str = "game";

/// Settings for the whole game. One file may hold them.
#[derive(Clone, Debug, Record)]
pub struct Game {
    /// In a mod, `"game"` starts from the base pack's settings. Objects merge key by key; a list replaces a list.
    pub extends: Ref<to::Game>,
    /// Inherited keys to drop, such as `logo` or `menuSounds.music`.
    pub remove: Vec<Name>,
    /// The name in the window's title.
    pub title: Name,
    /// The icon that `voxbake ship` gives the game. By default it is a picture of the player's model.
    pub icon: Ref<to::Sprite>,
    /// The font of the score and of messages. Without one, the window's title shows them.
    pub font: Ref<to::Font>,
    /// A nine-slice sprite to put behind messages.
    pub panel: Ref<to::Sprite>,
    /// Shown once for each life.
    pub life_icon: Ref<to::Sprite>,
    /// Shown once for each bomb.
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

/// How hard a run is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum Difficulty {
    /// As designed.
    Normal,
    /// Gentler.
    Easy,
    /// Fiercer.
    Hard,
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
