//! Something that lies over the game and may act on it.

use voxcade_render::WindowSurface;
use winit::event::WindowEvent;
use winit::window::Window;

use crate::app::App;
use crate::stage::Stage;

pub trait Overlay {
    /// Called for each new window or device.
    fn connect(&mut self, window: &Window, screen: &WindowSurface);
    /// Hears of an event first, and says whether the game must not.
    fn event(&mut self, window: &Window, event: &WindowEvent) -> bool;
    /// Called before each frame.
    fn update(&mut self, app: &mut App);
    /// Called when the stage has been drawn to `picture`.
    fn draw(
        &mut self,
        app: &mut App,
        window: &Window,
        stage: &Stage,
        picture: &wgpu::TextureView,
        size: [u32; 2],
    );
    /// Called when the picture is on the screen.
    fn shown(&mut self);
    fn is_open(&self) -> bool;
}
