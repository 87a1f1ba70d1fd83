//! What a tick wants seen and heard.

use glam::Vec3;
use voxcade_defs::{EntityId, Name};
use voxcade_pack::Swatch;

/// The most cubes, and the most particles, that are shown at once.
pub const MAX_EACH: usize = 100_000;

/// How voxels leave a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scatter {
    /// Sprayed back from a hit.
    Chips,
    /// Dropping together, as one piece.
    Fall,
    /// Thrown in all directions.
    Burst,
}

/// Something that a tick wants seen or heard.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Cue {
    Sound {
        sound: Name,
        volume: f32,
    },
    /// Voxels of `size` leave a model, away `from` a point, pushed by a shot's velocity.
    Debris {
        voxels: Vec<(Vec3, Swatch)>,
        size: f32,
        scatter: Scatter,
        from: Vec3,
        push: Vec3,
    },
    /// An entity's `Particles` give their burst.
    Burst(EntityId),
    /// An entity with a `Wreck` was destroyed.
    Wreck(EntityId),
    /// An entity was hurt.
    Flash(EntityId),
    Shake(f32),
    /// The picture should hold still for this many seconds.
    HitStop(f32),
    Points {
        points: u64,
        position: Vec3,
    },
    /// A continue should resume from the end of this tick.
    Checkpoint,
    /// A script printed this.
    Print(String),
}
