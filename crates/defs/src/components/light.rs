//! Components that light the picture, and that are only for show.

use glam::Vec3;

use crate::{Color, Record, Ref, to};

/// Lights the voxels around the entity. It casts no shadow.
#[derive(Clone, Debug, Record)]
pub struct Light {
    /// Its colour.
    pub color: Color,
    /// At 1 it lights what touches it about as the sun does.
    #[field(default = 1.0, range = 0..=1000)]
    pub strength: f32,
    /// How far it reaches, times the entity's scale.
    #[field(default = 4.0, range = 0..=1000)]
    pub radius: f32,
    /// Where it is, in the entity's own space.
    pub offset: Vec3,
    /// The share of its strength by which it wavers, as a flame does.
    #[field(range = 0..=1)]
    pub flicker: f32,
}

/// Changes the level's light and fog while the entity lasts. What it leaves out stays as the level and
/// atmospheres of a lower priority have it.
#[derive(Clone, Debug, Record)]
pub struct Atmosphere {
    /// Decides among several. Of equal ones, the one whose `Blend` is the youngest counts most.
    pub priority: f32,
    /// The colour behind everything, which is also the fog's.
    pub background: Option<Color>,
    /// How far below the play plane scenery fades wholly into the background. At 0 it never does.
    #[field(range = 0..=10000)]
    pub fog_depth: Option<f32>,
    /// The colour of the light that casts shadows.
    pub sunlight: Option<Color>,
    /// Multiplies the sunlight. A level has 1.
    #[field(range = 0..=100)]
    pub sun_strength: Option<f32>,
    /// The way to the sun. A level has `[-0.42, 0.82, 0.38]`.
    pub sun_direction: Option<Vec3>,
    /// The colour of the light that comes from all round.
    pub ambient: Option<Color>,
    /// The colour of a light from below that grows with depth, as from lava. A level has none.
    pub underlight: Option<Color>,
    /// Multiplies the sunlight and the ambient light below the play plane, so that scenery can darken while
    /// ships stay clear.
    pub scenery_tint: Option<Color>,
    /// Multiplies the sunlight there once more, so that dark scenery can have strong shadows. A level has 1.
    #[field(range = 0..=100)]
    pub scenery_sun: Option<f32>,
    /// Multiplies all light in the scene. A level has 1.
    #[field(range = 0..=100)]
    pub exposure: Option<f32>,
    /// Multiplies the halo around what glows. A level has 1.
    #[field(range = 0..=100)]
    pub bloom: Option<f32>,
    /// How dark the corners of the picture are. A level has 0.
    #[field(range = 0..=1)]
    pub vignette: Option<f32>,
}

/// Brings the entity's `Atmosphere`, `Camera` and `Light` in over time, and out again. A camera blends with
/// those of a lower priority.
#[derive(Clone, Debug, Record)]
pub struct Blend {
    /// Seconds that they take to come in. Under half a second, with a `hold`, it counts as a flash.
    #[field(range = 0..=3600)]
    pub fade_in: f32,
    /// Seconds that they then last. Without it they stay.
    #[field(range = 0..=100000)]
    pub hold: Option<f32>,
    /// Seconds that they take to go after that.
    #[field(range = 0..=3600)]
    pub fade_out: f32,
    /// Ticks that it has lasted.
    #[field(state)]
    pub age: u32,
}

/// Leaves a ribbon of light along the entity's way.
#[derive(Clone, Debug, Record)]
pub struct Trail {
    /// Seconds that each stretch lasts.
    #[field(default = 0.25, range = 0.01..=10)]
    pub life_time: f32,
    /// Width in world units, at the entity and at the end.
    #[field(default = [0.3, 0.0], range = 0..=1000)]
    pub width: [f32; 2],
    /// The colour at the entity.
    pub color: Color,
    /// The colour at the end, if it changes.
    pub end_color: Option<Color>,
    /// Multiplies its light. Above 1 it blooms.
    #[field(default = 1.0, range = 0..=100)]
    pub glow: f32,
    /// How it drifts, turned with the entity, as an engine's flame does.
    pub velocity: Vec3,
}

/// When the entity is destroyed, its model comes apart piece by piece instead of bursting at once. The
/// pieces are only for show.
#[derive(Clone, Debug, Record)]
pub struct Wreck {
    /// How many pieces.
    #[field(default = 8, range = 1..=32)]
    pub pieces: u32,
    /// Seconds until the last of them bursts.
    #[field(default = 2.0, range = 0..=30)]
    pub duration: f32,
    /// The `Particles` of this prefab and of its children give their `rate` while a piece burns, and their
    /// `burst` when it bursts. No entity is created.
    pub particles: Ref<to::Prefab>,
}
