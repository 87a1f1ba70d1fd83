//! Components that decide what an entity does, and for how long.

use std::collections::BTreeMap;

use glam::Vec3;

use super::combat::Spawn;
use crate::{EntityId, MAX_PLAYERS, Name, Record, Ref, Shared, Value, to};

/// Moves the entity with the player's input, inside the field. When its health runs out it loses a
/// life and comes back where it started. In a co-op game, an event that creates it creates one for each player.
#[derive(Clone, Debug, Record)]
pub struct PlayerControl {
    /// Units a second.
    #[field(default = 12.0, range = 0..=1000)]
    pub speed: f32,
    /// Degrees that it rolls into a turn.
    #[field(range = -90..=90)]
    pub bank: f32,
    /// How near it comes to the edges of the field. Below 0, it can leave the field.
    #[field(default = 1.0)]
    pub margin: f32,
    /// Lives left, the present one included.
    #[field(kept, default = 3, range = 1..=99)]
    pub lives: u32,
    /// Seconds from losing a life to coming back.
    #[field(default = 1.2, range = 0..=60)]
    pub respawn_delay: f32,
    /// Seconds that nothing can hit it after it comes back.
    #[field(default = 2.5, range = 0..=60)]
    pub safe_time: f32,
    /// Units a second during a dash, in which nothing can hit it. At 0 it cannot dash.
    #[field(range = 0..=1000)]
    pub dash_speed: f32,
    /// Seconds that a dash lasts.
    #[field(default = 0.15, range = 0..=10)]
    pub dash_time: f32,
    /// Seconds from one dash to the next.
    #[field(default = 0.8, range = 0..=60)]
    pub dash_cooldown: f32,
    /// Played at the start of a dash.
    pub dash_sound: Ref<to::Sound>,
    /// Bombs left.
    #[field(kept, range = 0..=99)]
    pub bombs: u32,
    /// Created where the entity is when a bomb is used.
    pub bomb: Ref<to::Prefab>,
    /// Where it started.
    #[field(state)]
    pub home: Option<Vec3>,
    /// Seconds until it comes back.
    #[field(state)]
    pub down: f32,
    /// Seconds until it can be hit.
    #[field(state)]
    pub safe: f32,
    /// Seconds of dash left.
    #[field(state)]
    pub dashing: f32,
    /// Seconds until it can dash.
    #[field(state)]
    pub dash_wait: f32,
    /// Whose it is. A level that sets this places each player itself.
    #[field(default = 1, range = 1..=4)]
    pub player: u32,
    /// An axis that it turns to face along, whenever that is pushed.
    #[field(names = Action)]
    pub aim: Name,
    /// How far a partner has come in reviving it, from 0 to 1.
    #[field(state)]
    pub revival: f32,
    /// What marks its place meanwhile.
    #[field(state)]
    pub beacon: EntityId,
}

impl PlayerControl {
    /// Its player, counted from 0.
    pub fn index(&self) -> usize {
        (self.player as usize).clamp(1, MAX_PLAYERS) - 1
    }
}

/// Offers the prefab in the hangar. An event that creates any ship creates the one that the player
/// chose instead.
#[derive(Clone, Debug, Record)]
pub struct Ship {
    /// What players see it called.
    pub title: Name,
    /// How it plays, in a line or two.
    pub description: Name,
    /// Its place in the hangar.
    pub order: f32,
}

/// Removes the entity quietly, with no score.
#[derive(Clone, Debug, Record)]
pub struct AutoDestroy {
    /// Above 0, the seconds that it lasts.
    #[field(range = 0..=100000)]
    pub life_time: f32,
    /// It goes once it is this far outside the field, if it has been nearer before.
    #[field(range = 0..=10000)]
    pub outside: Option<f32>,
    /// Created when its time is up.
    pub on_expire: Shared<Spawn>,
    /// Ticks that it has lasted.
    #[field(state)]
    pub age: u32,
    /// Whether it has been within `outside` of the field.
    #[field(state)]
    pub entered: bool,
}

/// Runs a Luau script for the entity.
#[derive(Clone, Debug, Record)]
pub struct Script {
    /// The script.
    pub script: Ref<to::Script>,
    /// Values for properties that the script declares. Overrides merge with these name by name.
    pub properties: BTreeMap<String, Value>,
    /// The script whose `spawn` handler has run.
    #[field(state)]
    pub running: Name,
}

/// A place in a system script.
#[derive(Clone, Debug, Record)]
pub struct Membership {
    /// The script.
    #[field(required)]
    pub system: Ref<to::Script>,
    /// Starting values for fields that the script declares.
    pub fields: BTreeMap<String, Value>,
}

/// Makes the entity a member of system scripts, which work on all their members in one turn.
/// Without the component, it is a member of none.
#[derive(Clone, Debug, Record)]
pub struct Systems {
    /// The systems to join.
    pub join: Shared<Membership>,
    /// The systems that it is in.
    #[field(state)]
    pub joined: Vec<Name>,
}
