//! What a developer does to a run and a player cannot: change it by hand, skip ahead, swap its content.

mod reload;

use glam::Vec3;
use voxcade_defs::{ComponentKind, EntityId, Name, Override, Value};

use crate::world::Recipe;
use crate::{Fault, Input, Setup, World};

impl World {
    /// A field of an entity's component, if it has that component.
    pub fn field(&self, id: EntityId, kind: ComponentKind, key: &str) -> Option<Value> {
        self.tables.of(kind).field(id, key)
    }

    /// The types of an entity's components.
    pub fn kinds(&self, id: EntityId) -> impl Iterator<Item = ComponentKind> {
        ComponentKind::ALL.iter().copied().filter(move |&kind| self.tables.of(kind).holds(id))
    }

    /// Sets fields of an entity's component.
    pub fn edit(&mut self, id: EntityId, change: Override) -> Result<(), Fault> {
        self.apply(id, &[change], &[]);
        self.scratch.fault.take().map_or(Ok(()), Err)
    }

    /// Creates an entity from a prefab.
    pub fn place(&mut self, prefab: &Name, position: Vec3) -> Result<EntityId, Fault> {
        let id = self.spawn(Recipe { position: Some(position), ..Recipe::of(prefab, EntityId::default()) });
        self.scratch.fault.take().map_or(Ok(id.unwrap_or_default()), Err)
    }

    /// How this run began.
    pub fn setup(&self) -> Setup {
        let progress = &self.progress;
        Setup {
            level: progress.level.clone(),
            seed: progress.seed,
            difficulty: progress.difficulty,
            ship: progress.ship.clone(),
            carried: progress.carried.clone(),
        }
    }

    /// The level's events in the order that they happen, each with whether it has.
    pub fn events(&self) -> impl Iterator<Item = (usize, bool)> {
        let firsts = self.timeline.schedule.iter().zip(0..).filter(|((.., copy), _)| *copy == 0);
        firsts.map(|(&(_, event, _), place)| (event, place < self.progress.next_event))
    }

    /// The same level, played afresh until one of its events has just happened. On the way the player
    /// is safe, and whatever the level would wait for is removed.
    pub fn at_event(&self, event: usize) -> Result<Self, Fault> {
        let (mut world, timeline) = (Self::new(self.content.clone(), &self.setup())?, &self.timeline);
        let last = timeline.schedule.iter().position(|entry| entry.1 == event).unwrap_or(0);
        let last_wait = timeline
            .schedule
            .iter()
            .take(last + 1)
            .rposition(|&(_, event, copy)| copy == 0 && timeline.level.events[event].wait_until_cleared);
        // Scripts can hold a level up for ever, so there is a limit: an hour.
        for _ in 0..3600 * crate::TICK_RATE {
            let next = world.progress.next_event as usize;
            if next > last || next == timeline.schedule.len() {
                break;
            } else if last_wait.is_some_and(|wait| next <= wait) {
                let shots = world.tables.projectile.ids().iter().copied();
                let doomed: Vec<_> =
                    world.objectives().chain(shots.filter(|&id| world.tables.auto_destroy.has(id))).collect();
                doomed.into_iter().for_each(|id| world.despawn(id));
            }
            world.tables.player_control.iter_mut().for_each(|(_, player)| player.safe = 1.0);
            world.step(Input::default())?;
        }
        Ok(world)
    }
}
