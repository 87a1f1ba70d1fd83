//! What the panels need of the program around them.

use std::path::Path;

use egui::TextureId;
use glam::Mat4;
use voxcade_sim::{CameraView, Content, InterpolatedView, Replay, World};

/// Which picture is meant. Each keeps its texture until it is drawn again.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Viewport,
    /// Of the prefab with this name.
    Thumbnail(String),
}

pub struct PictureOrder<'a> {
    pub world: &'a World,
    pub view: &'a InterpolatedView,
    /// In pixels.
    pub size: [u32; 2],
    /// Whether it is as the player sees it, with the HUD. If not, it is through the view's steady camera.
    pub is_as_played: bool,
}

#[derive(Clone, Copy)]
pub struct Picture {
    pub texture: TextureId,
    /// From the world to clip space.
    pub to_clip: Mat4,
}

pub trait Host {
    fn draw(&mut self, slot: Slot, order: &PictureOrder) -> Picture;
    /// Lets a person play on from `world`. [`Editor::keep_play`](crate::Editor::keep_play) gets what they did.
    fn play(&mut self, world: World);
    fn open_in_painter(&mut self, model: &Path) -> std::io::Result<()>;
    /// The game's recordings of a level, the latest first.
    fn replays<'a>(&mut self, content: &Content, level: &'a str) -> Box<dyn Iterator<Item = Replay> + 'a>;
}

/// Draws a world through `camera`, or without one as the player sees it.
pub fn draw_through(
    host: &mut dyn Host,
    slot: Slot,
    world: &World,
    view: &mut InterpolatedView,
    camera: Option<CameraView>,
    size: [u32; 2],
) -> Picture {
    let own = view.latest.steady_camera.clone();
    let is_as_played = camera.is_none();
    view.latest.steady_camera = camera.unwrap_or_else(|| own.clone());
    let picture = host.draw(slot, &PictureOrder { world, view, size, is_as_played });
    view.latest.steady_camera = own;
    picture
}
