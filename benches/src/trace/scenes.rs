//! The game's own scenery, made matt so that both renderers mean the same by it.

use std::path::Path;

use glam::{Affine3A, Vec3};
use voxcade_trace::{Camera, Instance, Lighting, Model, Shot, Sky};
use voxcade_voxel::{Grid, Palette, Rotation, Run, Swatch, vox};

pub const SIZE: u32 = 256;
pub const FIELD_OF_VIEW: f32 = 30.0;

pub struct Subject {
    pub name: &'static str,
    pub grid: Grid,
    pub palette: Palette,
    runs: Vec<Run>,
    pub shot: Shot,
}

pub fn all() -> [Subject; 4] {
    let even = |lighting: Lighting| Lighting { sky: Sky::even(lighting.sky.zenith), ..lighting };
    let mut overcast = even(Lighting::OVERCAST);
    overcast.sun.strength = 0.0;
    [
        Subject::new("a winged boss under an even sky", "queen", overcast, 1.0, false),
        Subject::new("a village in the sun", "cloudreach-village", even(Lighting::DAY), 1.0, false),
        Subject::new("a white ship that fills the picture", "carrier", even(Lighting::DAY), 4.0, false),
        Subject::new("a forge, by its own glow", "forgemaster", even(Lighting::NIGHT), 1.0, true),
    ]
}

impl Subject {
    fn new(name: &'static str, file: &str, lighting: Lighting, zoom: f32, glows: bool) -> Self {
        let path = Path::new("assets-src/models").join(file).with_extension("vox");
        let scene = vox::read(&std::fs::read(path).unwrap()).unwrap().scene;
        let cells = scene.flatten(0);
        let cells: Vec<_> =
            cells.iter().map(|(cell, color)| (Rotation::Z_UP_TO_Y_UP.cell(cell), color)).collect();
        let (grid, _) = Grid::around(cells.into_iter()).unwrap();
        let matt = |swatch: Swatch| {
            let [red, green, blue, _] = swatch.color;
            Swatch::with_finish([red, green, blue], [255, if glows { swatch.emission } else { 0 }, 0, 255])
        };
        let palette = Palette(scene.palette().0.map(matt));
        let camera =
            Camera { yaw: 145.0, pitch: 35.0, field_of_view: Some(FIELD_OF_VIEW), ..Camera::default() };
        let shot = Shot { size: [SIZE; 2], smooth: true, camera, lighting, ground: None };
        let mut subject = Self { name, runs: grid.runs(), grid, palette, shot };
        subject.shot.camera = camera.fitted(subject.model().corners(), 1.0);
        subject.shot.camera.height /= zoom;
        subject
    }

    pub fn model(&self) -> Model<'_> {
        let instances = vec![Instance { shape: 0, transform: Affine3A::IDENTITY }];
        Model { palette: &self.palette, shapes: vec![&self.runs], instances }
    }

    pub fn eye(&self) -> Vec3 {
        let camera = &self.shot.camera;
        let distance = camera.height / 2.0 / (FIELD_OF_VIEW / 2.0).to_radians().tan();
        camera.target + camera.rotation().z_axis * distance
    }
}
