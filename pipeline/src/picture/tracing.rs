//! The settings of a path-traced picture, as flags, rules and the painter give them.

use crate::manifest::LightingPreset;

/// What is left open is as the preset has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracing {
    /// Paths of light for each pixel.
    pub samples: u32,
    /// The sun and the sky.
    pub preset: LightingPreset,
    /// An even light of this sRGB colour, in place of the preset's sky.
    pub sky: Option<[u8; 3]>,
    /// The sun's strength. At 1, a white face that looks at a white sun is white.
    pub sun: Option<f32>,
    /// Degrees from the camera to the sun, towards the right.
    pub sun_yaw: Option<f32>,
    /// The sun's degrees above the horizon.
    pub sun_pitch: Option<f32>,
    /// What the glow of voxels is multiplied by.
    pub glow: Option<f32>,
    /// Whether an unseen ground catches shadows.
    pub ground: bool,
    /// In degrees. With none, there is no perspective.
    pub field_of_view: Option<f32>,
    /// From 0, where everything is sharp, to 1.
    pub aperture: f32,
    /// What is sharp, as shares of the picture's size from its top left. By default, the model's middle.
    pub focus: Option<[f32; 2]>,
    /// In stops.
    pub exposure: f32,
    /// Whether bright light is eased towards white, instead of being cut off.
    pub tone_map: bool,
    /// Whether noise is smoothed away.
    pub denoise: bool,
}

impl Tracing {
    /// The most samples for a pixel.
    pub const MAX_SAMPLES: u32 = 1 << 16;
    /// The degrees above the horizon from which a cube's three faces look alike.
    pub const ISOMETRIC_PITCH: f32 = 35.264_39;
}

impl Default for Tracing {
    fn default() -> Self {
        Self {
            samples: 64,
            preset: LightingPreset::default(),
            sky: None,
            sun: None,
            sun_yaw: None,
            sun_pitch: None,
            glow: None,
            ground: true,
            field_of_view: None,
            aperture: 0.0,
            focus: None,
            exposure: 0.0,
            tone_map: true,
            denoise: true,
        }
    }
}
