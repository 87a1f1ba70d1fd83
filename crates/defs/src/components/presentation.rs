//! Components that are seen and heard.

use glam::Vec3;

use crate::{Color, Name, Record, Ref, to};

/// Draws a voxel model, with the model's origin at the entity.
#[derive(Clone, Debug, Record)]
pub struct MeshRenderer {
    /// The model.
    pub mesh: Ref<to::Model>,
    /// How much light and shadow affect it. At 0 it shows its palette's colours as they are.
    #[field(default = 1.0, range = 0..=1)]
    pub lit_amount: f32,
    /// World units a voxel.
    #[field(default = 0.125, range = 0.001..=100)]
    pub voxel_size: f32,
    /// Multiplies its colours.
    pub tint: Color,
    /// Whether it is drawn.
    #[field(default = true)]
    pub visible: bool,
    /// Whether it casts a shadow.
    #[field(default = true)]
    pub shadow: bool,
    /// How much brighter than their colours its glowing voxels are, at their full emission.
    #[field(default = 1.0, range = 0..=100)]
    pub glow: f32,
    /// Whether debris bounces off its voxels and settles on them.
    pub catches_debris: bool,
    /// The frame that it shows. An `Animation` sets this.
    #[field(range = 0..=65535)]
    pub frame: u32,
    /// The clips that pose its rig, each laid over those before it. An `Animation` sets this.
    #[field(state)]
    pub pose: Vec<PoseLayer>,
}

/// One of the clips that pose a rig.
#[derive(Clone, Debug, Record)]
pub struct PoseLayer {
    /// The clip. Any that the rig lacks is the rest pose.
    pub clip: Name,
    /// Seconds that it has played.
    pub time: f32,
    /// How far it has faded in, from 0 to 1.
    pub share: f32,
}

/// Draws a sprite, with the sprite's pivot at the entity.
#[derive(Clone, Debug, Record)]
pub struct Sprite {
    /// The sprite.
    pub sprite: Ref<to::Sprite>,
    /// Its width in world units.
    #[field(default = 1.0, range = 0..=10000)]
    pub size: f32,
    /// Multiplies its colours and opacity.
    pub tint: Color,
    /// Whether it adds light instead of covering what is behind it.
    pub additive: bool,
    /// Whether it lies on the entity's XZ plane instead of facing the camera.
    pub flat: bool,
    /// Whether it is drawn over all models, debris and glow, as an enemy's shot should be.
    pub on_top: bool,
    /// Drawn instead, with no tint, for a player who has asked for colour-blind-safe shots.
    pub color_blind: Ref<to::Sprite>,
    /// Whether it is drawn.
    #[field(default = true)]
    pub visible: bool,
    /// The frame that it shows. An `Animation` sets this.
    #[field(range = 0..=65535)]
    pub frame: u32,
}

/// Draws text over the picture, upright, with the top of its first line at the entity.
#[derive(Clone, Debug, Record)]
pub struct Text {
    /// What it says, in one or more lines.
    pub text: Name,
    /// The font; by default, the game's.
    pub font: Ref<to::Font>,
    /// The height of a line, in world units.
    #[field(default = 1.0, range = 0..=10000)]
    pub size: f32,
    /// Its colour and opacity.
    pub color: Color,
    /// The share of each line that lies left of the entity: 0.5 centres it.
    #[field(range = 0..=1)]
    pub align: f32,
    /// Whether it is part of the HUD. X and Z are then shares of the safe area's width and height from its
    /// top left, and `size` is a share of its height.
    pub hud: bool,
}

/// Shows the entity's `Health` across the top of the picture, as for a boss.
#[derive(Clone, Debug, Record)]
pub struct HealthBar {
    /// The name over the bar.
    pub label: Name,
}

/// Plays a clip of the entity's model or sprite. Naming another clip starts that one. The events of a rig's
/// clip are signals to the entity and all beneath it.
#[derive(Clone, Debug, Record)]
pub struct Animation {
    /// The clip. Without one, all frames loop: a sprite's with their own timing, a model's at 10 a second.
    #[field(names = Clip)]
    pub clip: Name,
    /// Multiplies the clip's speed.
    #[field(default = 1.0, range = 0..=100)]
    pub speed: f32,
    /// Seconds into the clip.
    #[field(range = 0..=100000)]
    pub time: f32,
    /// The clip that `time` belongs to.
    #[field(state)]
    pub playing: Option<Name>,
    /// Seconds that a rig takes from the pose that it has to a new clip. Frames switch at once.
    #[field(range = 0..=3600)]
    pub fade: f32,
}

/// Lets the entity be the camera, which looks along its −Z. The one that a level's `camera` cue named
/// is used, else the one with the highest priority. With none, the whole field is seen from above.
#[derive(Clone, Debug, Record)]
pub struct Camera {
    /// Degrees from the top of the picture to the bottom. A window narrower than 4:3 sees more.
    #[field(default = 40.0, range = 1..=170)]
    pub field_of_view: f32,
    /// Above 0, the view has no perspective and is this many units high.
    #[field(range = 0..=10000)]
    pub orthographic_height: f32,
    /// Decides among several cameras.
    pub priority: f32,
}

/// Plays a sound when the entity appears, or when the component is added.
#[derive(Clone, Debug, Record)]
pub struct Sound {
    /// The sound.
    pub sound: Ref<to::Sound>,
    /// Multiplies its loudness.
    #[field(default = 1.0, range = 0..=4)]
    pub volume: f32,
    /// Above 0, it plays again after this many seconds.
    #[field(range = 0..=3600)]
    pub interval: f32,
    /// Seconds until it plays; none once it is done.
    #[field(state, default = Some(0.0))]
    pub wait: Option<f32>,
}

/// Gives off sparks, smoke or cubes. They are only for show, and never affect play.
#[derive(Clone, Debug, Record)]
pub struct Particles {
    /// What each looks like. Without a sprite, they are glowing cubes.
    pub sprite: Ref<to::Sprite>,
    /// How many appear at once at the start.
    #[field(range = 0..=10000)]
    pub burst: u32,
    /// How many appear each second.
    #[field(range = 0..=10000)]
    pub rate: f32,
    /// Seconds that each lasts, at most.
    #[field(default = 0.5, range = 0.01..=60)]
    pub life_time: f32,
    /// The velocity that they share, turned with the entity.
    pub velocity: Vec3,
    /// The most speed that each adds in a random direction.
    #[field(default = 2.0, range = 0..=1000)]
    pub scatter: f32,
    /// The sides of the box that they appear in.
    #[field(range = 0..=10000)]
    pub area: Vec3,
    /// Width in world units, at birth and at the end.
    #[field(default = [0.25, 0.0], range = 0..=1000)]
    pub size: [f32; 2],
    /// The colour at birth.
    pub color: Color,
    /// The colour at the end, if it changes.
    pub end_color: Option<Color>,
    /// Whether sprites add light instead of covering what is behind them.
    #[field(default = true)]
    pub additive: bool,
    /// Multiplies the light of sprites that add it. Above 1 they bloom.
    #[field(default = 1.0, range = 0..=100)]
    pub glow: f32,
    /// The share of its life in which each fades in.
    #[field(range = 0..=1)]
    pub fade_in: f32,
    /// How much sooner than evenly each reaches its last width. At 3 it races out and slows, as a shock wave does.
    #[field(range = 0..=20)]
    pub swell: f32,
    /// How quickly each slows: at 1, to about a third of its speed in a second.
    #[field(range = 0..=60)]
    pub drag: f32,
    /// Units a second, each second, by which each falls. Below 0 they rise.
    #[field(range = -1000..=1000)]
    pub gravity: f32,
    /// Above 0, a sprite is stretched over the way that it goes in this many seconds, as a spark is.
    #[field(range = 0..=10)]
    pub streak: f32,
    /// Whether sprites lie level instead of facing the camera.
    pub flat: bool,
    /// Above 0, the burst lights the voxels within this distance, in its colours and for its `lifeTime`.
    /// `glow` multiplies that light too.
    #[field(range = 0..=1000)]
    pub light: f32,
    /// Above 0, the burst bends the picture in a ring that grows to this radius in its `lifeTime`.
    #[field(range = 0..=1000)]
    pub ripple: f32,
    /// Whether the burst is done.
    #[field(state)]
    pub started: bool,
}
