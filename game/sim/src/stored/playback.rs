//! Playing a replay, checking it and seeking in it.

use std::sync::Arc;

use super::error::{StoredError, unreadable};
use super::header::RULES_VERSION;
use super::replay::Replay;
use super::values::unpack_value;
use crate::content::Content;
use crate::outbox::Fault;
use crate::world::World;

/// A replay in progress.
pub struct Playback {
    replay: Replay,
    world: World,
    position: usize,
}

impl Playback {
    /// Starts at the beginning.
    pub fn new(replay: Replay, content: Arc<Content>) -> Result<Self, StoredError> {
        Ok(Self { world: restore(content, &replay.snapshots[0].packed)?, replay, position: 0 })
    }

    /// The run so far.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What it plays.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// How many of its ticks have been played.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Whether it was recorded under earlier rules. Its hashes are then not checked, and it picks up
    /// again at each of its snapshots.
    pub fn has_old_rules(&self) -> bool {
        self.replay.header.rules < RULES_VERSION
    }

    /// Plays one tick, and says whether there was one.
    pub fn step(&mut self) -> Result<bool, Fault> {
        let Some(&step) = self.replay.steps.get(self.position) else { return Ok(false) };
        self.world.step(step.input)?;
        self.position += 1;
        if !self.has_old_rules() {
            return if self.world.state_hash() & step.mask == step.hash {
                Ok(true)
            } else {
                Err(self.desync())
            };
        }
        if let Ok(index) =
            self.replay.snapshots.binary_search_by_key(&self.position, |snapshot| snapshot.position)
        {
            self.jump_to(index)?;
        }
        Ok(true)
    }

    /// Goes to where `position` ticks have been played, from the nearest snapshot before it.
    pub fn seek(&mut self, position: usize) -> Result<(), Fault> {
        self.jump_to(self.replay.snapshots.partition_point(|snapshot| snapshot.position <= position) - 1)?;
        while self.position < position && self.step()? {}
        Ok(())
    }

    fn jump_to(&mut self, index: usize) -> Result<(), Fault> {
        let snapshot = &self.replay.snapshots[index];
        let restored = restore(self.world.content().clone(), &snapshot.packed);
        self.world = restored.map_err(|error| Fault(error.to_string()))?;
        self.position = snapshot.position;
        Ok(())
    }

    fn desync(&self) -> Fault {
        let tick = self.world.progress.tick;
        let detail = self.next_difference().unwrap_or_default();
        Fault(format!("desync at tick {tick}: the state hash differs from the recorded one{detail}"))
    }

    /// Plays a copy on to the next snapshot, which can show what differs.
    fn next_difference(&self) -> Option<String> {
        let snapshot = self.replay.snapshots.iter().find(|snapshot| snapshot.position >= self.position)?;
        let mut world = self.world.clone();
        for step in &self.replay.steps[self.position..snapshot.position] {
            world.step(step.input).ok()?;
        }
        let difference = world.difference(&unpack_value(&snapshot.packed).ok()?)?;
        Some(format!("; by tick {} the difference is in {difference}", world.progress.tick))
    }
}

fn restore(content: Arc<Content>, packed: &[u8]) -> Result<World, StoredError> {
    World::restore(content, &unpack_value(packed)?).map_err(unreadable)
}
