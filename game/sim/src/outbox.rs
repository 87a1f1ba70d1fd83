//! What the systems of a tick leave for each other and for the program. None of it is in a snapshot.

use std::collections::{BTreeSet, VecDeque};

use glam::Vec3;
use voxcade_defs::components::Script;
use voxcade_defs::{EntityId, Name};

use crate::cue::Cue;
use crate::journal::Journal;

/// Content that cannot go on, such as runaway spawning.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

/// Something that a script may have a handler for. It is handled in the tick in which it happens.
#[derive(Clone)]
pub enum ScriptEvent {
    Update(EntityId),
    Hit {
        target: EntityId,
        damage: f32,
        point: Vec3,
        velocity: Vec3,
    },
    Signal {
        target: EntityId,
        name: Name,
    },
    /// A signal to every script.
    Broadcast(Name),
    /// The same, once it has reached the scripts before this place in their table.
    Delivery {
        name: Name,
        next: usize,
    },
    /// An entity is gone, with the script that it had and where it was.
    Destroyed {
        entity: EntityId,
        script: Script,
        position: Vec3,
    },
    /// The turn of a system script, by its place among them.
    System(usize),
    /// The turn of one of its members.
    Member {
        system: usize,
        row: usize,
    },
}

/// What changes to entities have cost. The script that asked for them is charged.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// In the steps of `Meter::charge`.
    pub steps: u64,
    pub bytes: usize,
}

/// Signals in the order of their sending, each once.
#[derive(Clone, Default)]
pub struct Broadcasts {
    names: Vec<Name>,
    hashes: BTreeSet<u64>,
}

impl Broadcasts {
    pub fn names(&self) -> &[Name] {
        &self.names
    }

    /// Says whether it is new.
    pub fn add(&mut self, name: &Name) -> bool {
        let is_new = self.hashes.insert(name.hash());
        if is_new {
            self.names.push(name.clone());
        }
        is_new
    }
}

#[derive(Clone, Default)]
pub struct Outbox {
    pub cues: Vec<Cue>,
    pub journal: Journal,
    /// How many voxels the cues of bursts hold.
    pub burst_voxels: usize,
    /// Signals for every state machine that are not yet delivered.
    pub broadcasts: Broadcasts,
    pub script_events: VecDeque<ScriptEvent>,
    /// The index of the player whose shot or pickup is being dealt with, who gets what points come of it.
    pub scorer: usize,
    pub cost: Cost,
    pub fault: Option<Fault>,
}

impl Outbox {
    pub fn begin_tick(&mut self) {
        self.cues.clear();
        self.journal.clear();
        self.burst_voxels = 0;
    }

    /// Stops the run. The first fault is the one that is reported.
    pub fn fail(&mut self, message: String) {
        self.fault.get_or_insert(Fault(message));
    }

    /// The fault of a change that was made between ticks, which does not stop the run.
    pub fn take_fault(&mut self) -> Result<(), Fault> {
        self.fault.take().map_or(Ok(()), Err)
    }

    pub fn play(&mut self, sound: &Name, volume: f32) {
        if !sound.is_empty() {
            self.cues.push(Cue::Sound { sound: sound.clone(), volume });
        }
    }

    pub fn shake(&mut self, amount: f32) {
        if amount > 0.0 {
            self.cues.push(Cue::Shake(amount));
        }
    }

    #[inline]
    pub fn count_steps(&mut self, steps: usize) {
        self.cost.steps = self.cost.steps.saturating_add(steps as u64);
    }

    #[inline]
    pub fn count_bytes(&mut self, bytes: usize) {
        self.cost.bytes = self.cost.bytes.saturating_add(bytes);
    }
}
