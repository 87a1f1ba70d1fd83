//! Small scenes, and ways to measure them.

use glam::{Affine3A, Vec3, Vec4};
use voxcade_trace::{Camera, Finish, Instance, Lighting, Model, Render, Scene, Shot, Sky, Sun};
use voxcade_voxel::{Bounds, Cell, Grid, Palette, Swatch};

pub const WHITE: Swatch = Swatch::matt([255; 3]);

/// Boxes between two cells each. A later one covers an earlier one, and one without a swatch is a hole.
pub struct Studio {
    grid: Grid,
    palette: Palette,
    colors: u8,
    pub transforms: Vec<Affine3A>,
}

impl Studio {
    pub fn new() -> Self {
        Self {
            grid: Grid::new([64; 3]),
            palette: Palette::default(),
            colors: 0,
            transforms: vec![Affine3A::IDENTITY],
        }
    }

    pub fn with(mut self, swatch: Swatch, low: Cell, high: Cell) -> Self {
        self.colors += 1;
        self.palette.0[usize::from(self.colors)] = swatch;
        for cell in Bounds::between(low, high).cells() {
            self.grid.set(cell, self.colors);
        }
        self
    }

    pub fn without(mut self, low: Cell, high: Cell) -> Self {
        for cell in Bounds::between(low, high).cells() {
            self.grid.set(cell, 0);
        }
        self
    }

    pub fn model<T>(&self, work: impl FnOnce(&Model) -> T) -> T {
        let instances = self.transforms.iter().map(|&transform| Instance { shape: 0, transform }).collect();
        work(&Model { palette: &self.palette, shapes: vec![&self.grid.runs()], instances })
    }

    pub fn scene(&self) -> Scene {
        self.model(|model| Scene::new(model).expect("a small model"))
    }

    /// Of all of it, from a corner.
    pub fn shot(&self, side: u32, lighting: Lighting) -> Shot {
        let camera = Camera { yaw: 35.0, pitch: 30.0, ..Camera::default() };
        let camera = self.model(|model| camera.fitted(model.corners(), 1.0));
        Shot { size: [side; 2], smooth: true, camera, lighting, ground: None }
    }

    /// The mean radiance of what covers the picture.
    pub fn mean(&self, shot: &Shot, samples: u32) -> Vec3 {
        let scene = self.scene();
        let mut render = Render::new(&scene, shot);
        render.add_samples(samples);
        let sum: Vec4 = render.radiance().into_iter().map(Vec4::from).sum();
        sum.truncate() / sum.w
    }

    pub fn picture(&self, shot: &Shot, samples: u32, finish: &Finish) -> Vec<[u8; 4]> {
        let scene = self.scene();
        let mut render = Render::new(&scene, shot);
        render.add_samples(samples);
        render.develop(finish)
    }
}

/// An even sky, and a white sun from straight above.
pub fn lighting(sky: f32, sun: f32) -> Lighting {
    let sun = Sun { color: Vec3::ONE, strength: sun, yaw: 0.0, pitch: 90.0, size: 2.0 };
    Lighting { sky: Sky::even(Vec3::splat(sky)), sun, glow: 1.0 }
}

/// A close look at one point, from a slant.
pub fn close_up(point: [f32; 3], lighting: Lighting) -> Shot {
    let camera = Camera { target: point.into(), pitch: 40.0, height: 0.02, ..Camera::default() };
    Shot { size: [8, 8], smooth: true, camera, lighting, ground: None }
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: f32, share: f32) {
    assert!((found / expected - 1.0).abs().max_element() <= share, "{found} is not {expected}");
}
