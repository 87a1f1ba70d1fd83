//! A rectangle of the picture.

use glam::{Vec2, vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left.
    pub corner: Vec2,
    pub extent: Vec2,
}

impl Rect {
    pub fn new(corner: Vec2, extent: Vec2) -> Self {
        Self { corner, extent }
    }

    /// It is empty if `end` lies before `corner`.
    pub fn between(corner: Vec2, end: Vec2) -> Self {
        Self { corner, extent: (end - corner).max(Vec2::ZERO) }
    }

    /// The bottom right.
    pub fn end(self) -> Vec2 {
        self.corner + self.extent
    }

    /// The point at these shares of its width and height.
    pub fn point(self, shares: Vec2) -> Vec2 {
        self.corner + self.extent * shares
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.corner).all() && point.cmplt(self.end()).all()
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self::between(self.corner.max(other.corner), self.end().min(other.end()));
        (shared.extent.min_element() > 0.0).then_some(shared)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// Smaller by `margin` on each side.
    pub fn shrunk(self, margin: Vec2) -> Self {
        Self::between(self.corner + margin, self.end() - margin)
    }

    /// The part that is above row `bottom`.
    pub fn above(self, bottom: f32) -> Self {
        Self::between(self.corner, vec2(self.end().x, self.end().y.min(bottom)))
    }

    /// The part that is below row `top`.
    pub fn below(self, top: f32) -> Self {
        Self::between(vec2(self.corner.x, self.corner.y.max(top)), self.end())
    }

    /// Where something of `width` starts that would start at `left`, but must not cross a side.
    pub fn keep_across(self, left: f32, width: f32) -> f32 {
        left.min(self.end().x - width).max(self.corner.x)
    }
}
