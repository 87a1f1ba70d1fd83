//! Playing a replay, checking it and seeking in it.

use std::sync::Arc;

use super::chunks::unreadable;
use super::values::unpack_value;
use super::{Replay, StoredError};
use crate::{Content, Fault, RULES_VERSION, World};

/// A replay in progress.
pub struct Playback {
    replay: Replay,
    world: World,
    position: usize,
}

impl Playback {
    /// Starts at the beginning.
    pub fn new(replay: Replay, content: Arc<Content>) -> Result<Self, StoredError> {
        Ok(Self { world: restore(content, &replay.snapshots[0].1)?, replay, position: 0 })
    }

    /// The run so far.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The replay.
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
        if let Ok(index) = self.replay.snapshots.binary_search_by_key(&self.position, |snapshot| snapshot.0) {
            self.jump_to(index)?;
        }
        Ok(true)
    }

    /// Goes to where `position` ticks have been played, from the nearest snapshot before it.
    pub fn seek(&mut self, position: usize) -> Result<(), Fault> {
        self.jump_to(self.replay.snapshots.partition_point(|snapshot| snapshot.0 <= position) - 1)?;
        while self.position < position && self.step()? {}
        Ok(())
    }

    fn jump_to(&mut self, snapshot: usize) -> Result<(), Fault> {
        let (position, packed) = &self.replay.snapshots[snapshot];
        self.world = restore(self.world.content.clone(), packed).map_err(|error| Fault(error.to_string()))?;
        self.position = *position;
        Ok(())
    }

    /// Names the tick, and plays a copy on to the next snapshot, which can show what differs.
    fn desync(&self) -> Fault {
        let detail = self.replay.snapshots.iter().find(|snapshot| snapshot.0 >= self.position).and_then(
            |(position, packed)| {
                let mut world = self.world.clone();
                self.replay.steps[self.position..*position]
                    .iter()
                    .try_for_each(|step| world.step(step.input))
                    .ok()?;
                Some(format!(
                    "; by tick {} the difference is in {}",
                    world.progress.tick,
                    world.difference(&unpack_value(packed).ok()?)?
                ))
            },
        );
        Fault(format!(
            "desync at tick {}: the state hash differs from the recorded one{}",
            self.world.progress.tick,
            detail.unwrap_or_default()
        ))
    }
}

fn restore(content: Arc<Content>, packed: &[u8]) -> Result<World, StoredError> {
    World::restore(content, &unpack_value(packed)?).map_err(unreadable)
}
