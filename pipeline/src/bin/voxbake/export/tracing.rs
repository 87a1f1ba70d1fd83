//! The flags of `export` for path-traced pictures.

use clap::{Args, ValueEnum, value_parser};
use pipeline::{LightingPreset, Tracing};

use super::shaping::choice;
use crate::arguments::{color, number_in};

const FIELD_OF_VIEW: f32 = 30.0;

#[derive(Args)]
#[command(next_help_heading = "Path tracing")]
pub struct TracingFlags {
    /// Trace the light of a picture: soft shadows, bounced light, glow, glass and metal
    #[arg(long)]
    pub trace: bool,
    /// Paths of light for each pixel. Four times as many leave half the noise [default: 64]
    #[arg(long, value_name = "N", requires = "trace", value_parser = value_parser!(u32).range(1..=i64::from(Tracing::MAX_SAMPLES)))]
    samples: Option<u32>,
    /// The sun and the sky [default: day]
    #[arg(long, value_name = "PRESET", requires = "trace", value_parser = choice::<LightingPreset>())]
    lighting: Option<LightingPreset>,
    /// An even light of this colour from all sides, in place of the preset's sky
    #[arg(long, value_name = "COLOR", requires = "trace", value_parser = color)]
    sky: Option<[u8; 3]>,
    /// The sun's strength: 0 is none, and 1 makes a white face white [default: the preset's]
    #[arg(long, value_name = "STRENGTH", requires = "trace", value_parser = number_in(0.0..=1000.0), allow_negative_numbers = true)]
    sun: Option<f32>,
    /// Degrees from the camera to the sun, towards the right [default: the preset's]
    #[arg(long, value_name = "DEGREES", requires = "trace", value_parser = number_in(-360.0..=360.0), allow_negative_numbers = true)]
    sun_yaw: Option<f32>,
    /// The sun's degrees above the horizon [default: the preset's]
    #[arg(long, value_name = "DEGREES", requires = "trace", value_parser = number_in(-90.0..=90.0), allow_negative_numbers = true)]
    sun_pitch: Option<f32>,
    /// What the glow of voxels is multiplied by [default: the preset's]
    #[arg(long, value_name = "STRENGTH", requires = "trace", value_parser = number_in(0.0..=1000.0), allow_negative_numbers = true)]
    glow: Option<f32>,
    /// Leave out the unseen ground that catches shadows
    #[arg(long, requires = "trace")]
    no_ground: bool,
    /// The kind of camera [default: orthographic]
    #[arg(long, value_name = "KIND", requires = "trace")]
    pub camera: Option<CameraKind>,
    /// Perspective, with this many degrees across the picture [default: 30]
    #[arg(long, value_name = "DEGREES", requires = "trace", value_parser = number_in(1.0..=120.0), allow_negative_numbers = true)]
    fov: Option<f32>,
    /// Depth of field, from 0, where all is sharp, to 1 [default: 0]
    #[arg(long, value_name = "AMOUNT", requires = "trace", value_parser = number_in(0.0..=1.0), allow_negative_numbers = true)]
    aperture: Option<f32>,
    /// The place in the picture that is sharp, from 0,0 at the top left to 1,1 [default: the model's middle]
    #[arg(long, value_name = "X,Y", requires = "aperture", value_parser = place)]
    focus: Option<[f32; 2]>,
    /// Make the picture brighter by this many stops, or darker [default: 0]
    #[arg(long, value_name = "STOPS", requires = "trace", value_parser = number_in(-16.0..=16.0), allow_negative_numbers = true)]
    exposure: Option<f32>,
    /// Cut bright light off at white, instead of easing it there
    #[arg(long, requires = "trace")]
    no_tonemap: bool,
    /// Leave the noise in
    #[arg(long, requires = "trace")]
    no_denoise: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum CameraKind {
    /// No perspective, as in a picture that is not traced
    Orthographic,
    /// The same, by default from where a cube's three faces look alike
    Isometric,
    /// What is further away is smaller
    Perspective,
}

impl TracingFlags {
    pub fn tracing(&self) -> Option<Tracing> {
        let usual = Tracing::default();
        let field_of_view = match self.camera {
            Some(CameraKind::Perspective) => self.fov.or(Some(FIELD_OF_VIEW)),
            Some(_) => None,
            None => self.fov,
        };
        self.trace.then(|| Tracing {
            samples: self.samples.unwrap_or(usual.samples),
            preset: self.lighting.unwrap_or_default(),
            sky: self.sky,
            sun: self.sun,
            sun_yaw: self.sun_yaw,
            sun_pitch: self.sun_pitch,
            glow: self.glow,
            ground: !self.no_ground,
            field_of_view,
            aperture: self.aperture.unwrap_or(usual.aperture),
            focus: self.focus,
            exposure: self.exposure.unwrap_or(usual.exposure),
            tone_map: !self.no_tonemap,
            denoise: !self.no_denoise,
        })
    }

    /// A message for each flag that means nothing here.
    pub fn ignored(&self, is_picture: bool) -> Vec<String> {
        let mut messages = Vec::new();
        if self.trace && !is_picture {
            messages.push("`--trace` was ignored: it is for a .png, .gif or .webp of a model".to_owned());
        }
        if self.fov.is_some() && self.camera.is_some_and(|kind| kind != CameraKind::Perspective) {
            messages.push("`--fov` was ignored: it is for `--camera perspective`".to_owned());
        }
        messages
    }
}

#[derive(Debug, thiserror::Error)]
#[error("write two numbers from 0 to 1, such as 0.5,0.7")]
struct NotAPlace;

fn place(text: &str) -> Result<[f32; 2], NotAPlace> {
    let share = |text: &str| number_in(0.0..=1.0)(text.trim()).map_err(|_| NotAPlace);
    let (x, y) = text.split_once(',').ok_or(NotAPlace)?;
    Ok([share(x)?, share(y)?])
}
