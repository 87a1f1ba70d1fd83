//! How a figure is pictured.

use pipeline::Tracing;
use voxcade_trace::{Camera, Finish, Scene, Shot};

#[derive(Clone, Copy, PartialEq)]
pub struct Setup {
    /// In pixels.
    pub size: [u32; 2],
    /// Its aperture and focus are those of `tracing`.
    pub camera: Camera,
    pub tracing: Tracing,
    /// In sRGB. With none, it is clear.
    pub background: Option<[u8; 3]>,
}

impl Setup {
    /// For a scene that stands at the height `floor`.
    pub(super) fn shot(&self, scene: &Scene, floor: f32) -> Shot {
        let mut shot = Shot {
            size: self.size,
            smooth: true,
            camera: Camera { aperture: self.tracing.aperture, focus: 0.0, ..self.camera },
            lighting: self.tracing.lighting(),
            ground: self.tracing.ground.then_some(floor),
        };
        if let Some(point) = self.tracing.focus.filter(|_| self.tracing.aperture > 0.0) {
            shot.camera.focus = scene.focus_at(&shot, point).unwrap_or(0.0);
        }
        shot
    }

    pub(super) fn finish(&self) -> Finish {
        self.tracing.finish(self.background)
    }

    /// Whether the samples of a picture of `other` are as good for this.
    pub(super) fn has_the_light_of(&self, other: &Self) -> bool {
        let light = |setup: &Self| {
            let tracing =
                Tracing { samples: 0, exposure: 0.0, tone_map: true, denoise: true, ..setup.tracing };
            Self { tracing, background: None, ..*setup }
        };
        light(self) == light(other)
    }
}
