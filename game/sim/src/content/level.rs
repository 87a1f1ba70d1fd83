//! Levels, and their events in the order that they happen.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use glam::Vec2;
use voxcade_defs::{ComponentKind, Event, Level, Name, Override};

use super::error::EntryError;
use crate::time::ticks;

/// The most entities that a level's events may create in all.
const MAX_SCHEDULE: u64 = 1 << 22;

pub struct LinkedLevel {
    pub name: Name,
    pub level: Level,
    /// A few lines of events can stand for millions, so they are expanded only while the level is in play.
    timeline: Mutex<Weak<Timeline>>,
}

/// One of an event's `count`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence {
    /// Of the level's clock.
    pub tick: u32,
    pub event: u32,
    pub copy: u32,
}

/// A level in play. All its runs share one.
pub struct Timeline {
    source: Arc<LinkedLevel>,
    pub schedule: Vec<Occurrence>,
}

impl LinkedLevel {
    pub fn new(name: &str, level: Level) -> Result<Self, EntryError> {
        let occurrences: u64 = level.events.iter().map(|event| u64::from(event.count)).sum();
        if occurrences > MAX_SCHEDULE {
            return Err(EntryError::TooManyEvents(MAX_SCHEDULE));
        }
        Ok(Self { name: name.into(), level, timeline: Mutex::default() })
    }

    pub fn timeline(self: &Arc<Self>) -> Arc<Timeline> {
        let mut in_play = self.timeline.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(timeline) = in_play.upgrade() {
            return timeline;
        }
        let timeline = Arc::new(Timeline { source: self.clone(), schedule: expand(&self.level.events) });
        *in_play = Arc::downgrade(&timeline);
        timeline
    }
}

fn expand(events: &[Event]) -> Vec<Occurrence> {
    let mut schedule = Vec::new();
    for (Event { time, count, interval, .. }, event) in events.iter().zip(0..) {
        for copy in 0..*count {
            schedule.push(Occurrence { tick: ticks(time + interval * copy as f32), event, copy });
        }
    }
    schedule.sort_unstable();
    schedule
}

impl Timeline {
    pub fn level(&self) -> &Level {
        &self.source.level
    }

    pub fn event(&self, occurrence: &Occurrence) -> &Event {
        &self.level().events[occurrence.event as usize]
    }

    /// Whether the level's clock stops here until no objective is left.
    pub fn waits_at(&self, occurrence: &Occurrence) -> bool {
        occurrence.copy == 0 && self.event(occurrence).wait_until_cleared
    }

    /// Whether its events say which player each of their players is.
    pub fn places_players(&self) -> bool {
        let names_one =
            |own: &Override| own.kind == ComponentKind::PlayerControl && own.fields.contains_key("player");
        self.level().events.iter().flat_map(|event| &event.components).any(names_one)
    }

    /// Half the field's width and depth.
    pub fn half_field(&self) -> Vec2 {
        Vec2::from(self.level().field) / 2.0
    }
}
