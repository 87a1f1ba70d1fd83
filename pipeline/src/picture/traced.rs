//! Hands a figure to the path tracer.

use foldhash::HashMap;
use glam::Affine3A;
use image::RgbaImage;
use voxcade_trace::{Finish, Instance, Lighting, Model, Render, Scene, Shot, Sky};
use voxcade_voxel::Swatch;

use super::{Camera, Figure, RenderError, Tracing};
use crate::manifest::LightingPreset;

impl Tracing {
    /// The preset, with what is set beside it.
    pub fn lighting(&self) -> Lighting {
        let mut lighting = match self.preset {
            LightingPreset::Day => Lighting::DAY,
            LightingPreset::Studio => Lighting::STUDIO,
            LightingPreset::Sunset => Lighting::SUNSET,
            LightingPreset::Overcast => Lighting::OVERCAST,
            LightingPreset::Night => Lighting::NIGHT,
        };
        if let Some(color) = self.sky {
            lighting.sky = Sky::even(Swatch::matt(color).linear().into());
        }
        lighting.sun.strength = self.sun.unwrap_or(lighting.sun.strength);
        lighting.sun.yaw = self.sun_yaw.unwrap_or(lighting.sun.yaw);
        lighting.sun.pitch = self.sun_pitch.unwrap_or(lighting.sun.pitch);
        lighting.glow = self.glow.unwrap_or(lighting.glow);
        lighting
    }

    /// How the light becomes pixels, in front of this sRGB colour or of nothing.
    pub fn finish(&self, background: Option<[u8; 3]>) -> Finish {
        Finish { denoise: self.denoise, tone_map: self.tone_map, exposure: self.exposure, background }
    }
}

pub fn draw(figure: &Figure, camera: &Camera, tracing: &Tracing) -> Result<RgbaImage, RenderError> {
    let Camera { view, window } = *camera;
    let scene = Scene::new(&model_of(figure))?;
    let camera = voxcade_trace::Camera {
        target: figure.origin + view.turn().transpose() * window.middle,
        yaw: view.yaw - 180.0,
        pitch: view.pitch,
        height: window.width,
        field_of_view: tracing.field_of_view,
        aperture: tracing.aperture,
        focus: 0.0,
    };
    let ground = tracing.ground.then_some(figure.origin.y + window.floor);
    let mut shot =
        Shot { size: [view.size; 2], smooth: view.smooth, camera, lighting: tracing.lighting(), ground };
    shot.camera.focus = tracing.focus.and_then(|point| scene.focus_at(&shot, point)).unwrap_or(0.0);
    let mut render = Render::new(&scene, &shot);
    render.add_samples(tracing.samples);
    let pixels = render.develop(&tracing.finish(view.background));
    Ok(RgbaImage::from_fn(view.size, view.size, |x, y| pixels[(y * view.size + x) as usize].into()))
}

fn model_of<'a>(figure: &Figure<'a>) -> Model<'a> {
    let mut model = Model { palette: figure.palette, shapes: Vec::new(), instances: Vec::new() };
    let mut indices = HashMap::default();
    for posed in &figure.shapes {
        let shape = *indices.entry(posed.name).or_insert_with(|| {
            model.shapes.push(posed.shape.runs);
            model.shapes.len() - 1
        });
        model
            .instances
            .push(Instance { shape, transform: Affine3A::from_cols_array_2d(&posed.transform.columns) });
    }
    model
}
