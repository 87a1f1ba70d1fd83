//! What a developer's tools ask of a run afterwards.

use std::collections::BTreeMap;

use voxcade_defs::EntityId;
use voxcade_sim::{Cause, Input, World};

/// The most causes that are kept. Older ones are dropped a half at a time.
const MOST_CAUSES: usize = 50_000;

#[derive(Default)]
pub struct Log {
    /// Of each tick since the run last went on with another world.
    pub inputs: Vec<Input>,
    causes: BTreeMap<EntityId, Cause>,
    older_causes: BTreeMap<EntityId, Cause>,
}

impl Log {
    /// Adds the tick that `input` has just made of `world`.
    pub fn add(&mut self, input: Input, world: &World) {
        self.inputs.push(input);
        self.causes.extend(world.journal().ended.iter().copied());
        if self.causes.len() > MOST_CAUSES / 2 {
            self.older_causes = std::mem::take(&mut self.causes);
        }
    }

    /// Why an entity is gone.
    #[cfg(dev)]
    pub fn cause_of(&self, id: EntityId) -> Option<Cause> {
        self.causes.get(&id).or(self.older_causes.get(&id)).copied()
    }
}
