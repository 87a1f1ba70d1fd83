//! Bullet patterns and paths.

use glam::Vec3;

use crate::{Choice, Record, Ref, to};

/// Steps that a `Weapon` runs in order.
#[derive(Clone, Debug, Record)]
pub struct Pattern {
    /// The steps.
    #[field(required)]
    pub steps: Vec<PatternStep>,
    /// Whether difficulty scales its speeds, waits and counts.
    #[field(default = true)]
    pub scaled: bool,
}

/// What the angle of a volley is measured from.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum Aim {
    /// The way that the shooter faces.
    Forward,
    /// The way to the nearest player.
    Player,
    /// Up the screen.
    Absolute,
    /// The weapon's last volley.
    Sequence,
}

/// One step of a pattern, with exactly one of `fire`, `split`, `wait`, `repeat`, `turn` and
/// `accelerate`. Angles are degrees, anticlockwise on the screen.
#[derive(Clone, Debug, Record)]
pub struct PatternStep {
    /// Fires a volley of this prefab.
    #[field(verb)]
    pub fire: Ref<to::Prefab>,
    /// Fires a volley of this prefab, and the shooter vanishes.
    #[field(verb)]
    pub split: Ref<to::Prefab>,
    /// Waits this many seconds.
    #[field(verb, range = 0..=3600)]
    pub wait: Option<f32>,
    /// Runs `steps` this many times.
    #[field(verb, range = 0..=100000)]
    pub repeat: Option<u32>,
    /// Turns the shooter and its velocity by this angle.
    #[field(verb)]
    pub turn: Option<f32>,
    /// Adds this to the shooter's speed.
    #[field(verb)]
    pub accelerate: Option<f32>,
    /// What `repeat` runs.
    pub steps: Vec<PatternStep>,
    /// Seconds that `turn` or `accelerate` takes, while the next steps go on.
    #[field(range = 0..=3600)]
    pub over: f32,
    /// What `angle` is measured from.
    pub aim: Aim,
    /// The direction of the volley's middle.
    pub angle: f32,
    /// The most that is added to or taken from the angle at random.
    #[field(range = 0..=180)]
    pub jitter: f32,
    /// Shots in the volley. Difficulty scales it when it is above 2.
    #[field(default = 1, range = 1..=10000)]
    pub count: u32,
    /// The angle from the first shot to the last; 360 makes an even ring.
    #[field(range = 0..=360)]
    pub spread: f32,
    /// Units between the shots, side by side.
    pub gap: f32,
    /// The shots' units a second.
    #[field(default = 8.0, range = 0..=100000)]
    pub speed: f32,
    /// A pattern that each shot then runs, to curve, speed up or split.
    pub pattern: Ref<to::Pattern>,
    /// Played with the volley.
    pub sound: Ref<to::Sound>,
}

/// A line for a `PathFollower`.
#[derive(Clone, Debug, Record)]
pub struct Path {
    /// The points that it goes through.
    #[field(required)]
    pub points: Vec<Vec3>,
    /// Whether it curves through them instead of going straight from one to the next.
    #[field(default = true)]
    pub smooth: bool,
    /// Whether it comes back to the first.
    pub closed: bool,
}
