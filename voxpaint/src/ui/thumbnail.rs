//! Small pictures of models, drawn without the GPU so that any thread can make them.

use eframe::egui::{self, ColorImage, TextureHandle, TextureOptions};
use pipeline::{View, pack_of_scene, render_model};
use voxcade_pack::MeshMode;
use voxcade_voxel::Scene;

/// None for a scene that is empty, or too large to draw. `side` is in points.
pub fn thumbnail(scene: &Scene, side: f32, context: &egui::Context) -> Option<TextureHandle> {
    let side = (side * context.pixels_per_point()) as u32;
    let pack = pack_of_scene(scene, MeshMode::Greedy, true).ok()?;
    let pixels = render_model(&pack, &pack.model("").ok()?, &View::thumbnail(side)).ok()?;
    let image = ColorImage::from_rgba_unmultiplied([side as usize; 2], &pixels);
    Some(context.load_texture("thumbnail", image, TextureOptions::LINEAR))
}
