//! Components that shoot, are shot and reward it.

use glam::Vec3;

use crate::{Choice, Condition, EntityId, Name, Record, Ref, Shared, to};

/// Lets the entity be destroyed by damage.
#[derive(Clone, Debug, Record)]
pub struct Health {
    /// The most that it can have.
    #[field(default = 1.0, range = 0.001..=1000000)]
    pub max_health: f32,
    /// What it has. 0 starts it full.
    #[field(kept, range = 0..=1000000)]
    pub health: f32,
    /// Whether hits do it no harm.
    pub invulnerable: bool,
    /// Whether the level waits for it to be gone. A player is never waited for.
    #[field(default = true)]
    pub objective: bool,
}

/// Entities to create, with random velocities.
#[derive(Clone, Debug, Record)]
pub struct Spawn {
    /// What to create.
    #[field(required)]
    pub prefab: Ref<to::Prefab>,
    /// How many.
    #[field(default = 1, range = 0..=100000)]
    pub spawn_count: u32,
    /// The chance that any appear.
    #[field(default = 1.0, range = 0..=1)]
    pub chance: f32,
    /// Where, from the place of the cause, in world axes.
    pub offset: Vec3,
    /// Each takes on the velocity of the shot that hit, times a random number between these two.
    pub bullet_velocity_factor: [f32; 2],
    /// The low corner of a box from which each draws more velocity.
    pub min_random_velocity_range: Vec3,
    /// The high corner of that box.
    pub max_random_velocity_range: Vec3,
    /// The runs in which any appear.
    pub when: Condition,
}

/// Lets projectiles and pickups touch the entity. Colliders are circles on the play plane, and height
/// is ignored. With a `Destructible`, shots meet the model's voxels instead of the circle.
#[derive(Clone, Debug, Record)]
pub struct TargetHandler {
    /// The circle's radius.
    #[field(default = 0.5, range = 0..=1000)]
    pub radius: f32,
    /// The layers that it is on, as a sum of their bits (1, 2, 4, …).
    #[field(default = 1, range = 0..=u32::MAX)]
    pub collider_mask: u32,
    /// Created where a shot hits.
    pub on_hit: Shared<Spawn>,
    /// Created when it is destroyed by damage.
    pub on_destroy: Shared<Spawn>,
    /// Played when a shot hits and it survives.
    pub hit_sound: Ref<to::Sound>,
    /// Played when it is destroyed by damage.
    pub destroy_sound: Ref<to::Sound>,
    /// Sent to every state machine when it is destroyed by damage.
    pub destroy_signal: Name,
    /// How hard its destruction shakes the camera.
    #[field(range = 0..=1)]
    pub shake: f32,
    /// Seconds for which its destruction holds the picture still. No tick is lost.
    #[field(range = 0..=0.5)]
    pub hit_stop: f32,
    /// Whether its destruction bursts its model into voxels.
    #[field(default = true)]
    pub burst: bool,
    /// The share of its damage that its parent takes too.
    #[field(range = 0..=100)]
    pub parent_damage: f32,
}

/// What holds a damaged model's voxels in place.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum Support {
    /// When it splits, the piece that has the most of its largest part stays, and the rest falls away.
    Largest,
    /// Whatever still reaches the model's lowest layer stays.
    Ground,
}

/// Lets shots carve the entity's model. A shot takes out an upright column, so later shots pass
/// through the gap. A child on an attachment point is destroyed with the voxels around that point.
/// All frames of the model must fit in one box of 256 voxels a side.
#[derive(Clone, Debug, Record)]
pub struct Destructible {
    /// Multiplies the radius that shots carve.
    #[field(default = 1.0, range = 0..=16)]
    pub softness: f32,
    /// What keeps voxels from falling away.
    pub support: Support,
    /// The entity is destroyed when no more than this share of its voxels is left.
    #[field(default = 0.1, range = 0..=1)]
    pub collapse: f32,
    /// A named part of the model breaks off when no more than this share of it is left.
    #[field(default = 0.3, range = 0..=1)]
    pub part_collapse: f32,
    /// The model that `carved` belongs to.
    #[field(state)]
    pub model: Name,
    /// The cells that are gone: rising indices at which stretches of them start and end in turn.
    #[field(state)]
    pub carved: Shared<u32>,
}

/// What makes a weapon fire.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum Trigger {
    /// It fires whenever it is ready and on the field.
    Auto,
    /// The player's `action`. Difficulty does not scale it.
    Player,
    /// The `Formation` that the entity is in.
    Formation,
    /// It runs its pattern one time, wherever it is.
    Once,
}

/// Where a weapon is in its pattern.
#[derive(Clone, Debug, Record)]
pub struct PatternRun {
    /// The pattern.
    pub pattern: Ref<to::Pattern>,
    /// The next instruction.
    pub next: u32,
    /// Seconds until it.
    pub wait: f32,
    /// Rounds left in each open repeat.
    pub repeats: Vec<u32>,
    /// Degrees a second of a turn, and its seconds left.
    pub turning: [f32; 2],
    /// Units a second, each second, of a change of speed, and its seconds left.
    pub accelerating: [f32; 2],
    /// Whether difficulty scales it.
    pub scaled: bool,
}

/// Runs a bullet pattern. For several weapons, give the entity children.
#[derive(Clone, Debug, Record)]
pub struct Weapon {
    /// What it does when it fires.
    pub pattern: Ref<to::Pattern>,
    /// What makes it fire.
    pub trigger: Trigger,
    /// Seconds from the end of the pattern until it is ready again.
    #[field(default = 1.0, range = 0..=3600)]
    pub cooldown: f32,
    /// The most seconds that are added to each cooldown at random.
    #[field(range = 0..=3600)]
    pub jitter: f32,
    /// Seconds until it is ready.
    #[field(kept, range = 0..=3600)]
    pub delay: f32,
    /// The attachment point that shots leave from.
    #[field(names = Attachment)]
    pub muzzle: Name,
    /// Whether it can start its pattern.
    #[field(default = true)]
    pub enabled: bool,
    /// The pattern in progress.
    #[field(state)]
    pub run: Option<PatternRun>,
    /// The direction of the last volley, in degrees.
    #[field(state)]
    pub last_angle: f32,
    /// Whether its formation has told it to fire.
    #[field(state)]
    pub ordered: bool,
    /// The pattern that the trigger `once` has run.
    #[field(state)]
    pub spent: Name,
    /// The action that fires it, with the trigger `player`; by default `fire`.
    #[field(names = Action)]
    pub action: Name,
}

/// A target that a projectile is passing through.
#[derive(Clone, Debug, Record)]
pub struct RecentHit {
    /// The target.
    pub target: EntityId,
    /// Seconds until it can be hit again.
    pub wait: f32,
}

/// Damages the targets that the entity touches, however fast it moves. On an enemy, with `hits` 0,
/// it makes ramming hurt.
#[derive(Clone, Debug, Record)]
pub struct Projectile {
    /// The layers that it hits, as a sum of their bits.
    #[field(default = 1, range = 0..=u32::MAX)]
    pub collider_mask: u32,
    /// Its radius.
    #[field(default = 0.1, range = 0..=1000)]
    pub radius: f32,
    /// Health that each hit takes.
    #[field(default = 1.0, range = 0..=1000000)]
    pub damage: f32,
    /// The radius in voxels that it carves out of a `Destructible`.
    #[field(default = 2.0, range = 0..=256)]
    pub carve: f32,
    /// It vanishes after this many hits. At 0 it never does.
    #[field(default = 1)]
    pub hits: u32,
    /// Seconds before it can hit the same target again.
    #[field(default = 0.25, range = 0..=3600)]
    pub hit_interval: f32,
    /// Hits so far.
    #[field(state)]
    pub landed: u32,
    /// Targets that it cannot hit yet.
    #[field(state)]
    pub recent: Vec<RecentHit>,
}

/// Vanishes on touching a target, and rewards it. A `Score` on the pickup counts too.
#[derive(Clone, Debug, Record)]
pub struct Pickup {
    /// The layers that can collect it, as a sum of their bits.
    #[field(default = 2, range = 0..=u32::MAX)]
    pub collider_mask: u32,
    /// Its radius.
    #[field(default = 1.0, range = 0..=1000)]
    pub radius: f32,
    /// Becomes a child of the collector; usually it has a `TimedEffect`. If the collector has one
    /// already, that one starts again.
    pub effect: Ref<to::Prefab>,
    /// Health that it gives back.
    #[field(range = 0..=1000000)]
    pub heal: f32,
    /// Lives that it adds.
    pub lives: u32,
    /// Bombs that it adds.
    pub bombs: u32,
    /// Played when it is collected.
    pub sound: Ref<to::Sound>,
    /// Shown when it is collected.
    pub message: Name,
}

/// Points for destroying the entity or collecting it.
#[derive(Clone, Debug, Record)]
pub struct Score {
    /// The points.
    #[field(default = 100)]
    pub points: u32,
    /// Whether it lengthens the chain and is multiplied by it.
    #[field(default = true)]
    pub chain: bool,
}
