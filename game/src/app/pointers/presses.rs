//! A pointer that is down outside a flight. It acts when it lifts, unless it has slid off or scrolled.

use glam::Vec2;

use super::PointerMeaning;
use crate::controls::MenuInput;
use crate::stage::{Hotspot, Target};

/// How far a tap may wander before it scrolls, in points.
const SLOP: f32 = 10.0;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Armed,
    SlidOff,
    Scrolling,
}

pub struct Press {
    pub id: u64,
    start: Vec2,
    at: Vec2,
    /// As it was when it was pressed, since selecting a row can move it.
    hotspot: Option<Hotspot>,
    phase: Phase,
}

impl Press {
    pub fn new(id: u64, at: Vec2, hotspot: Option<Hotspot>) -> Self {
        Self { id, start: at, at, hotspot, phase: Phase::Armed }
    }

    fn target(&self) -> Option<Target> {
        self.hotspot.map(|hotspot| hotspot.target)
    }

    pub fn is_seeking(&self) -> bool {
        self.target() == Some(Target::Timeline)
    }

    /// How far along the timeline it is, if it holds that.
    fn share(&self) -> Option<f32> {
        let area = self.hotspot.filter(|_| self.is_seeking())?.area;
        Some(((self.at.x - area.corner.x) / area.extent.x).clamp(0.0, 1.0))
    }

    pub fn begin(&self) -> PointerMeaning {
        if let Some(share) = self.share() {
            return PointerMeaning::Seek(share);
        }
        match self.target() {
            Some(Target::Row(row) | Target::RowBackwards(row)) => PointerMeaning::Press(Some(row)),
            _ => PointerMeaning::Press(None),
        }
    }

    pub fn follow(&mut self, at: Vec2, pixels_a_point: f32, can_scroll: bool) -> Option<PointerMeaning> {
        let mut risen = self.at.y - at.y;
        self.at = at;
        if let Some(share) = self.share() {
            return Some(PointerMeaning::Seek(share));
        }
        let slop = SLOP * pixels_a_point;
        let way = at - self.start;
        if self.phase != Phase::Scrolling && can_scroll && way.y.abs() > slop {
            self.phase = Phase::Scrolling;
            risen = -way.y;
        }
        if self.phase == Phase::Scrolling {
            return Some(PointerMeaning::Scroll(risen));
        }
        let is_still_on = self.hotspot.map_or(way.length() <= slop, |hotspot| hotspot.area.contains(at));
        if !is_still_on {
            self.phase = Phase::SlidOff;
        }
        None
    }

    pub fn lift(self) -> Option<PointerMeaning> {
        if self.phase != Phase::Armed {
            return None;
        }
        match self.target() {
            None => Some(PointerMeaning::Tap),
            Some(Target::Row(row)) => Some(PointerMeaning::Click { row, input: MenuInput::Accept }),
            Some(Target::RowBackwards(row)) => Some(PointerMeaning::Click { row, input: MenuInput::Left }),
            Some(Target::MenuInput(input)) => Some(PointerMeaning::Button(input)),
            Some(Target::Timeline) => Some(PointerMeaning::EndSeek(self.share())),
            Some(Target::Pause | Target::Action(_)) => None,
        }
    }
}
