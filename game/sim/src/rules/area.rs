//! Boxes on the play plane.

use glam::Vec2;

#[derive(Clone, Copy, Default)]
pub struct Area {
    pub low: Vec2,
    pub high: Vec2,
}

impl Area {
    /// The smallest box around all of `areas`.
    pub fn around(areas: impl IntoIterator<Item = Self>) -> Self {
        let mut whole = Self { low: Vec2::MAX, high: Vec2::MIN };
        for area in areas {
            whole.low = whole.low.min(area.low);
            whole.high = whole.high.max(area.high);
        }
        whole
    }

    /// The box around a circle's way.
    pub fn swept(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self { low: from.min(to) - radius, high: from.max(to) + radius }
    }

    /// The same with room for rounding: if two shapes are found to touch, these boxes of theirs meet.
    pub fn padded(&self) -> Self {
        let furthest = self.low.abs().max(self.high.abs()).max_element();
        Self::swept(self.low, self.high, 1e-5 * (furthest + 1.0))
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.low.cmple(other.low).all() && self.high.cmpge(other.high).all()
    }

    pub fn size(&self) -> Vec2 {
        self.high - self.low
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.low.cmple(other.high).all() && self.high.cmpge(other.low).all()
    }
}
