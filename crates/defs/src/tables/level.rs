//! Levels.

use glam::Vec3;

use super::condition::{Condition, Finish};
use super::hud::HudItem;
use crate::{Choice, Color, ComponentKind, Name, Override, Record, Ref, to};

/// A timeline of events. It is cleared when they have all happened and no objective is left.
/// A level with no player runs as a scene, which is neither cleared nor lost.
#[derive(Clone, Debug, Record)]
pub struct Level {
    /// The level to start from. Objects merge key by key; a list, such as `events`, replaces a list.
    pub extends: Ref<to::Level>,
    /// Inherited keys to drop, such as `order`.
    pub remove: Vec<Name>,
    /// The keys of lists that are added to the inherited ones instead, such as `events`.
    pub append: Vec<Name>,
    /// What players see it called.
    pub title: Name,
    /// Its place in the campaign. Without one it is outside the campaign.
    pub order: Option<f32>,
    /// A line about it, for the stage select.
    pub description: Name,
    /// What the menus do with it.
    pub role: Role,
    /// The ranks that clearing it can earn. The one with the highest score that is reached is given.
    pub ranks: Vec<Rank>,
    /// The width and depth of the play field, whose middle is the origin.
    #[field(default = [32.0, 24.0], range = 1..=10000)]
    pub field: [f32; 2],
    /// The colour behind everything.
    #[field(default = Color([6, 8, 20, 255]))]
    pub background: Color,
    /// How far below the play plane scenery fades wholly into the background. At 0 it never does.
    #[field(range = 0..=10000)]
    pub fog_depth: f32,
    /// The colour of the light that casts shadows.
    #[field(default = Color([255, 244, 224, 255]))]
    pub sunlight: Color,
    /// The colour of the light that comes from all round.
    #[field(default = Color([150, 160, 190, 255]))]
    pub ambient: Color,
    /// A script for its rules, run on an entity named `level`.
    pub script: Ref<to::Script>,
    /// Whether it is cleared once its events are over and no objective is left. By default it is, unless it
    /// has a script.
    pub clear_when_empty: Option<bool>,
    /// When it is lost.
    pub lose_when: LoseWhen,
    /// Shown as well as the game's HUD.
    pub hud: Vec<HudItem>,
    /// What happens, in order of time and then as written.
    pub events: Vec<Event>,
}

/// What a level is to the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum Role {
    /// It is in the stage select.
    Stage,
    /// It is the endless mode, which has no continues.
    Endless,
    /// It is a scene that follows the campaign's last stage, until its events are over.
    Ending,
}

/// When a level is lost by itself. An event, a state or a script can end it at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum LoseWhen {
    /// No player has a life left.
    AllDown,
    /// Some player has none.
    AnyDown,
    /// It is not.
    Never,
}

/// A grade for a cleared level.
#[derive(Clone, Debug, Record)]
pub struct Rank {
    /// What it is called, such as `S`.
    #[field(required)]
    pub name: Name,
    /// The points that must be won in the level.
    pub score: u32,
}

/// Something that happens in a level. One event can do several things.
#[derive(Clone, Debug, Record)]
pub struct Event {
    /// Seconds on the level's clock.
    #[field(range = 0..=100000)]
    pub time: f32,
    /// Whether the clock stops here, before this event, until no objective is left.
    pub wait_until_cleared: bool,
    /// Text to show. `{fire}` and the like stand for the player's own controls, or for a value of the HUD.
    pub message: Name,
    /// Where the middle of that text is, as a share of the picture's height from its top.
    #[field(default = 0.3, range = 0..=1)]
    pub message_at: f32,
    /// What to create.
    pub prefab: Ref<to::Prefab>,
    /// What later events, cues and joints call the new entity.
    #[field(declares = Entity)]
    pub name: Name,
    /// Instead of creating an entity, change the live ones with this name.
    #[field(names = Entity)]
    pub target: Name,
    /// Where it is. A Y other than 0 is off the play plane, as scenery should be.
    pub position: Option<Vec3>,
    /// How it is turned.
    pub rotation: Option<Vec3>,
    /// Fields and components to set. With no prefab or target, they make an entity of their own.
    pub components: Vec<Override>,
    /// Components to drop.
    pub remove: Vec<ComponentKind>,
    /// How many to create, for a line or a stream.
    #[field(default = 1, range = 1..=100000)]
    pub count: u32,
    /// From each of those to the next.
    pub offset: Vec3,
    /// Seconds from each of those to the next.
    #[field(range = 0..=3600)]
    pub interval: f32,
    /// Sent to the target's state machine, or to every one.
    pub signal: Name,
    /// Whether a continue resumes from here.
    pub checkpoint: bool,
    /// Music to change to; `""` for silence.
    pub music: Option<Ref<to::Sound>>,
    /// A sound to play.
    pub sound: Ref<to::Sound>,
    /// The name of the entity to look through; `""` to go by priority again.
    #[field(names = Entity)]
    pub camera: Option<Name>,
    /// How hard to shake the camera.
    #[field(range = 0..=1)]
    pub shake: f32,
    /// Ends the level.
    pub finish: Option<Finish>,
    /// The runs in which it happens.
    pub when: Condition,
}
