//! A level at one moment, and who plays it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use voxcade_defs::EntityId;
use voxcade_sim::dev::{self, FrozenWorld};
use voxcade_sim::{Content, Fault, Input, Setup, World, autopilot};

/// How many parents and owners are asked which event an entity came from.
const LONGEST_DESCENT: usize = 64;
/// Origins of entities that are gone are dropped when there are this many more than entities.
const SPARE_ORIGINS: usize = 1024;

/// A time in a level. Unlike a tick, it stays with its wave when an edit makes an earlier wait longer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// Ticks of the level's clock.
    pub clock: u32,
    /// Ticks for which the clock has stood there.
    pub waited: u32,
}

/// How a run starts, and what its player does.
#[derive(Clone, Default)]
pub struct Pilot {
    pub setup: Setup,
    /// By tick. Where there is none, the autopilot plays.
    pub inputs: Arc<[Option<Input>]>,
}

#[derive(Clone)]
pub struct Scene {
    pub world: World,
    waited: u32,
    /// The index of the event that made each entity.
    origins: Arc<BTreeMap<EntityId, usize>>,
}

/// A scene that is kept to seek from.
pub struct Keyframe {
    pub tick: u32,
    world: FrozenWorld,
    waited: u32,
    origins: Arc<BTreeMap<EntityId, usize>>,
}

impl Scene {
    pub(super) fn start(content: &Arc<Content>, setup: &Setup) -> Result<Self, Fault> {
        Ok(Self { world: World::new(content.clone(), setup)?, waited: 0, origins: Arc::default() })
    }

    pub fn tick(&self) -> u32 {
        self.world.progress.tick
    }

    pub fn moment(&self) -> Moment {
        Moment { clock: self.world.progress.clock, waited: self.waited }
    }

    pub(super) fn step(&mut self, pilot: &Pilot) -> Result<(), Fault> {
        let recorded = pilot.inputs.get(self.tick() as usize).copied().flatten();
        self.step_with(recorded.unwrap_or_else(|| autopilot(&self.world)))
    }

    pub(super) fn step_with(&mut self, input: Input) -> Result<(), Fault> {
        let clock = self.world.progress.clock;
        self.world.step(input)?;
        self.waited = if self.world.progress.clock == clock { self.waited + 1 } else { 0 };
        let created = &self.world.journal().created;
        if !created.is_empty() {
            Arc::make_mut(&mut self.origins).extend(created.iter().copied());
        }
        Ok(())
    }

    /// The index of the event that made an entity itself.
    pub fn event_that_made(&self, id: EntityId) -> Option<usize> {
        self.origins.get(&id).copied()
    }

    /// The same, or of the one that made what it is part of, or what spawned it.
    pub fn event_behind(&self, id: EntityId) -> Option<usize> {
        let maker = |id: &EntityId| {
            let identity = self.world.entities.identities.get(*id)?;
            Some(if identity.parent == EntityId::default() { identity.owner } else { identity.parent })
        };
        std::iter::successors(Some(id), maker).take(LONGEST_DESCENT).find_map(|id| self.event_that_made(id))
    }

    /// The same scene under other content, as `--dev` would take it up.
    pub(super) fn reloaded(self, content: &Arc<Content>) -> Result<Self, Fault> {
        Ok(Self { world: dev::reload(&self.world, content.clone())?, ..self })
    }

    pub(super) fn keyframe(&mut self) -> Keyframe {
        let identities = &self.world.entities.identities;
        if self.origins.len() > 2 * identities.ids().len() + SPARE_ORIGINS {
            let needed: BTreeSet<_> = identities.iter().flat_map(|(id, own)| [id, own.owner]).collect();
            Arc::make_mut(&mut self.origins).retain(|id, _| needed.contains(id));
        }
        let world = FrozenWorld::of(&self.world);
        Keyframe { tick: self.tick(), world, waited: self.waited, origins: self.origins.clone() }
    }
}

impl Keyframe {
    pub fn thaw(&self, sibling: Option<&World>) -> Scene {
        Scene { world: self.world.thaw(sibling), waited: self.waited, origins: self.origins.clone() }
    }

    pub fn entity_count(&self) -> usize {
        self.world.entity_count()
    }
}
