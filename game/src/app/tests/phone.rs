//! A player whose game is composed for a phone's screen.

use glam::{Vec2, Vec3Swizzles, vec2};
use voxcade_render::{Gpu, Renderer};

use super::player::Player;
use crate::app::PointerEvent;
use crate::stage::{Rect, Stage, Tier, Viewport};

/// Upright. Its lengths are in CSS pixels.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub size: Vec2,
    pub ratio: f32,
    pub notch: f32,
    /// Along the bottom, either way up.
    pub bar: f32,
}

pub const SMALL: Model = Model { size: vec2(320.0, 568.0), ratio: 2.0, notch: 0.0, bar: 0.0 };
pub const PLAIN: Model = Model { size: vec2(360.0, 640.0), ratio: 1.0, notch: 0.0, bar: 0.0 };
pub const NOTCHED: Model = Model { size: vec2(390.0, 844.0), ratio: 3.0, notch: 47.0, bar: 21.0 };
pub const ODD: Model = Model { size: vec2(412.0, 915.0), ratio: 2.625, notch: 32.0, bar: 24.0 };

pub struct Phone {
    pub player: Player,
    pub stage: Stage,
    pub model: Model,
    pub is_upright: bool,
}

impl Phone {
    pub fn new(model: Model, mut player: Player) -> Self {
        let stage = Stage::new(&Gpu::headless().unwrap(), Renderer::CAPTURE_FORMAT, Tier::LOW);
        player.0.expect_fingers();
        Self { player, stage, model, is_upright: true }
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        let size = (self.model.size * self.model.ratio).round();
        if self.is_upright { size } else { vec2(size.y, size.x) }
    }

    fn insets(&self) -> [f32; 4] {
        let Model { notch, bar, ratio, .. } = self.model;
        let insets = if self.is_upright { [0.0, notch, 0.0, bar] } else { [notch, 0.0, notch, bar] };
        insets.map(|inset| inset * ratio)
    }

    /// In pixels.
    pub fn safe_area(&self) -> Rect {
        let [left, top, right, bottom] = self.insets();
        Rect::between(vec2(left, top), self.size() - vec2(right, bottom))
    }

    pub fn show(&mut self) -> &mut Self {
        self.stage.viewport =
            Viewport { pixels_a_point: self.model.ratio, insets: self.insets(), angle: 0.0 };
        let size = self.size().as_uvec2().into();
        self.player.0.compose(&mut self.stage, size);
        self
    }

    /// Where the letters of the last picture are. Only they come from so small a part of an atlas.
    pub fn letters(&self) -> Vec<Rect> {
        let quads = self.stage.frame.overlay.iter().map(|(_, quad)| quad);
        let letters = quads.filter(|quad| matches!(quad.source, [.., 2.0..8.0, 2.0..=10.0]));
        letters.map(|quad| Rect::new(quad.corner.xy(), (quad.across + quad.down).xy())).collect()
    }

    /// Drags from the middle of the picture, by pixels.
    pub fn drag(&mut self, way: Vec2) -> &mut Self {
        let start = self.size() / 2.0;
        self.player.finger(PointerEvent::Down, 1, start).finger(PointerEvent::Move, 1, start + way);
        self.player.finger(PointerEvent::Up, 1, start + way);
        self.show()
    }

    /// The first whose name starts so, once it has been scrolled to where a whole finger fits on it.
    #[track_caller]
    pub fn find(&mut self, name: &str) -> Rect {
        let finger = 44.0 * self.model.ratio;
        if self.show().stage.scroll_range > 0.0 {
            self.drag(Vec2::Y * 1e4);
        }
        for _ in 0..60 {
            let mut targets = self.player.0.targets().into_iter();
            match targets.find(|(own, area)| own.starts_with(name) && area.extent.min_element() >= finger) {
                Some((_, area)) => return area,
                None if self.stage.scroll_range > 0.0 => self.drag(Vec2::NEG_Y * finger / 2.0),
                None => break,
            };
        }
        panic!("no finger fits {name:?} on {:?} of {:?}", self.player.0.title(), self.size());
    }

    /// It waits first, as one who reads does.
    #[track_caller]
    pub fn tap(&mut self, name: &str) -> &mut Self {
        for _ in 0..5 {
            self.player.0.screens.advance(0.2);
        }
        let at = self.find(name).point(Vec2::splat(0.5));
        self.player.finger(PointerEvent::Down, 1, at).finger(PointerEvent::Up, 1, at);
        self.show()
    }
}
