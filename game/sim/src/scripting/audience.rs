//! Which scripts a signal to all need visit.

use voxcade_defs::EntityId;
use voxcade_defs::components::Script;

use super::runtime::Runtime;
use crate::entities::Table;

/// The entities that had a script when the latest such signal set out.
#[derive(Default)]
pub struct Audience {
    all: Vec<EntityId>,
    /// The places in `all` of those for which a signal may run a handler.
    listeners: Vec<usize>,
    /// The table's `edits` for which `listeners` is known to hold.
    edits: Option<u64>,
}

impl Audience {
    pub fn is_current(&self, scripts: &Table<Script>) -> bool {
        self.edits == Some(scripts.edits())
    }

    /// Says that the table's changes since it was current have given no entity another script.
    pub fn keep(&mut self, scripts: &Table<Script>) {
        self.edits = Some(scripts.edits());
    }

    pub fn renew(&mut self, scripts: &Table<Script>, runtime: &Runtime) {
        if self.is_current(scripts) {
            return;
        }
        // A script that has not started runs `spawn` first, and one that failed to load stops the run.
        let listens = |own: &Script| {
            own.running != *own.script
                || runtime.declaration(&own.script).map_or(true, |declared| declared.handles("signal"))
        };
        self.all = scripts.ids().to_vec();
        let places = scripts.iter().enumerate().filter(|(_, (_, own))| listens(own));
        self.listeners = places.map(|(place, _)| place).collect();
        self.keep(scripts);
    }

    /// The first place from `from` on that must be visited, or the end.
    pub fn next_place(&self, scripts: &Table<Script>, from: usize) -> usize {
        if !self.is_current(scripts) {
            return from;
        }
        let passed = self.listeners.partition_point(|&place| place < from);
        self.listeners.get(passed).copied().unwrap_or(self.all.len().max(from))
    }

    pub fn at(&self, place: usize) -> Option<EntityId> {
        self.all.get(place).copied()
    }
}
