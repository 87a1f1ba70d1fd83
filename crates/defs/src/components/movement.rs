//! Components that place and move entities.

use glam::Vec3;

use super::combat::Spawn;
use crate::{Choice, EntityId, Name, Record, Ref, Shared, to};

/// Where the entity is, in its parent's space. Every entity has one.
#[derive(Clone, Debug, Record)]
pub struct Transform {
    /// World units. Play is on the XZ plane, with +X right and −Z up the screen.
    #[field(kept)]
    pub position: Vec3,
    /// Degrees about X, Y and Z, applied Z first, then X, then Y. Unrotated, an entity faces −Z.
    pub rotation: Vec3,
    /// Multiplies its size, its colliders and its children.
    #[field(default = 1.0, range = 0.001..=1000)]
    pub scale: f32,
}

/// Moves the entity, in its parent's space.
#[derive(Clone, Debug, Record)]
pub struct LinearVelocity {
    /// Units a second.
    pub velocity: Vec3,
    /// Added to the velocity each second.
    pub acceleration: Vec3,
    /// How quickly it slows: the share of its speed that it loses each tick, times 60.
    #[field(range = 0..=60)]
    pub drag: f32,
}

/// Spins the entity.
#[derive(Clone, Debug, Record)]
pub struct AngularVelocity {
    /// Degrees a second about X, Y and Z.
    pub velocity: Vec3,
}

/// What happens at the end of a path.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum PathEnd {
    /// It stays there.
    Stop,
    /// It goes round again.
    Loop,
    /// It flies straight on.
    Continue,
    /// It vanishes.
    Destroy,
}

/// Moves the entity along a path at a steady speed. Naming another path starts that one.
#[derive(Clone, Debug, Record)]
pub struct PathFollower {
    /// The path.
    pub path: Ref<to::Path>,
    /// Units a second.
    #[field(default = 5.0, range = 0..=1000)]
    pub speed: f32,
    /// Whether the path is shifted to start where the entity is.
    #[field(default = true)]
    pub relative: bool,
    /// Whether left and right are swapped.
    pub mirror: bool,
    /// Whether the entity turns to face the way that it goes.
    pub face: bool,
    /// What happens at the end.
    pub end: PathEnd,
    /// The path that `travelled` and `shift` belong to.
    #[field(state)]
    pub following: Name,
    /// Distance along the path.
    #[field(state)]
    pub travelled: f32,
    /// Added to the path's points.
    #[field(state)]
    pub shift: Vec3,
    /// Whether it has reached the end at least once.
    #[field(state)]
    pub ended: bool,
}

/// Turns the entity and its `LinearVelocity` towards the nearest target.
#[derive(Clone, Debug, Record)]
pub struct Homing {
    /// The layers to seek, as a sum of their bits.
    #[field(default = 1, range = 0..=u32::MAX)]
    pub collider_mask: u32,
    /// Degrees a second.
    #[field(default = 180.0, range = 0..=100000)]
    pub turn_rate: f32,
    /// How far it sees.
    #[field(default = 1000.0, range = 0..=100000)]
    pub range: f32,
}

/// A grid of children that marches from side to side, steps down at each edge and speeds up as it
/// thins. It vanishes with its last member.
#[derive(Clone, Debug, Record)]
pub struct Formation {
    /// A prefab for each row, from the top of the screen down.
    pub rows: Shared<Ref<to::Prefab>>,
    /// Members in a row.
    #[field(default = 8, range = 1..=256)]
    pub columns: u32,
    /// Units between columns and between rows.
    #[field(default = [2.0, 2.0], range = 0..=1000)]
    pub spacing: [f32; 2],
    /// Units a second while it is whole, and with one member left.
    #[field(default = [1.5, 8.0], range = 0..=1000)]
    pub speed: [f32; 2],
    /// Units that it steps down at an edge.
    #[field(default = 0.75, range = 0..=1000)]
    pub drop: f32,
    /// How near its members come to the sides of the field.
    #[field(default = 1.0)]
    pub margin: f32,
    /// Above 0, the seconds between shots of a random member that has none below it. That member
    /// needs a `Weapon` with the trigger `formation`.
    #[field(range = 0..=3600)]
    pub fire_interval: f32,
    /// Sent to a random member now and then, to start a dive, say.
    pub signal: Name,
    /// Seconds between signals.
    #[field(default = 5.0, range = 0..=3600)]
    pub signal_interval: f32,
    /// The level is lost when a row comes down to this Z.
    pub landing: Option<f32>,
    /// Its members row by row, gone ones too.
    #[field(state)]
    pub members: Shared<EntityId>,
    /// Whether it marches to the left.
    #[field(state)]
    pub leftward: bool,
    /// How far it has yet to step down.
    #[field(state)]
    pub dropping: f32,
    /// Seconds since the last shot and since the last signal.
    #[field(state)]
    pub clocks: [f32; 2],
}

/// Brings the entity back on the other side when it leaves the field.
#[derive(Clone, Debug, Record)]
pub struct ScreenWrap {
    /// Whether it wraps between left and right.
    #[field(default = true)]
    pub horizontal: bool,
    /// Whether it wraps between top and bottom.
    #[field(default = true)]
    pub vertical: bool,
    /// How far past the edge it goes first.
    #[field(default = 1.0, range = 0..=10000)]
    pub margin: f32,
}

/// Tethers the entity to another, as a link of a chain or a mine on a rope. Give it a `LinearVelocity`
/// with an acceleration and it swings. When the other is gone, it flies free.
#[derive(Clone, Debug, Record)]
pub struct Joint {
    /// The name of the other entity, looked for first among those spawned with this one.
    /// Without a name, it is the entity that spawned this one.
    #[field(names = Entity)]
    pub anchor: Name,
    /// The longest that the tether gets.
    #[field(default = 2.0, range = 0..=10000)]
    pub length: f32,
    /// Whether it is a rod, which cannot get shorter either.
    pub rigid: bool,
    /// The share of any stretch that is taken up each tick.
    #[field(default = 1.0, range = 0..=1)]
    pub stiffness: f32,
    /// The other entity, once it is found.
    #[field(state)]
    pub link: Option<EntityId>,
}

/// A box on the play plane that targets slide along and cannot enter. It turns and scales with the entity.
/// It does not stop a child, or what follows a path.
#[derive(Clone, Debug, Record)]
pub struct Wall {
    /// Its width and depth.
    #[field(default = [1.0, 1.0], range = 0..=100000)]
    pub size: [f32; 2],
    /// Added all round. With a size of 0, it is a round pillar.
    #[field(range = 0..=10000)]
    pub radius: f32,
    /// The layers of the targets that it stops, as a sum of their bits.
    #[field(default = 3, range = 0..=u32::MAX)]
    pub collider_mask: u32,
    /// Whether it uses up shots, apart from those whose `hits` is 0. If it is a target too, they hit it.
    #[field(default = true)]
    pub stops_shots: bool,
    /// Created where it stops one.
    pub on_hit: Shared<Spawn>,
}

/// Keeps the entity with the players, as a camera over a field that is larger than the screen.
#[derive(Clone, Debug, Record)]
pub struct Follow {
    /// The name of the entities to follow instead.
    #[field(names = Entity)]
    pub target: Name,
    /// Where it is from their middle.
    pub offset: Vec3,
    /// Seconds in which it makes up about two thirds of the way.
    #[field(default = 0.2, range = 0..=60)]
    pub lag: f32,
    /// The width and depth that it sees. That stays within the field, and it stands back to keep all its targets
    /// in sight. At 0 it does neither.
    #[field(range = 0..=10000)]
    pub view: [f32; 2],
    /// The point that it is with in X and Z, and in Y how many times its offset it stands back.
    #[field(state)]
    pub focus: Option<Vec3>,
}
