//! Where things are, kept from one search of a round to the next until something moves.
//!
//! A search is charged as if nothing were kept, so a script's limits do not depend on what others do.

use std::collections::BTreeMap;

use glam::Vec3Swizzles;
use voxcade_defs::{ComponentKind, EntityId};
use voxcade_script::{Exceeded, Meter};

use crate::entities::{AnyTable, Entities};
use crate::rules::places::{Circle, Places};
use crate::rules::probes::{self, Colliders};

/// Counts of changes to all the tables that something was worked out from.
type Stamp = ([u64; 3], [u64; 3]);

struct Kept<T> {
    stamp: Stamp,
    /// The steps of work of each search.
    steps: u64,
    value: T,
}

#[derive(Default)]
pub struct Surroundings {
    colliders: Option<Kept<Colliders>>,
    /// By the component's place in `ComponentKind::ALL`.
    holders: BTreeMap<usize, Option<Kept<Places>>>,
}

/// What a pose in world space depends on.
fn pose_edits(entities: &Entities) -> [u64; 3] {
    [entities.identities.edits(), entities.tables.transform.edits(), entities.tables.mesh_renderer.edits()]
}

/// Pays for a search, and gives what is kept, or makes it if that is out of date.
fn renewed<'a, T>(
    slot: &'a mut Option<Kept<T>>,
    stamp: Stamp,
    meter: &Meter,
    steps: impl FnOnce() -> usize,
    make: impl FnOnce() -> T,
) -> Result<&'a mut T, Exceeded> {
    slot.take_if(|kept| kept.stamp != stamp);
    let steps = slot.as_ref().map_or_else(|| steps() as u64, |kept| kept.steps);
    meter.charge(steps)?;
    Ok(&mut slot.get_or_insert_with(|| Kept { stamp, steps, value: make() }).value)
}

impl Surroundings {
    /// Pays for a probe, and gives what it may meet.
    pub fn colliders(&mut self, entities: &Entities, meter: &Meter) -> Result<&mut Colliders, Exceeded> {
        let tables = &entities.tables;
        let shapes = [tables.target_handler.edits(), tables.wall.edits(), tables.destructible.turnover()];
        let stamp = (pose_edits(entities), shapes);
        renewed(&mut self.colliders, stamp, meter, || probes::steps(entities), || Colliders::of(entities))
    }

    /// Pays for a search among the entities with a component, and gives them as points.
    pub fn holders(
        &mut self,
        entities: &Entities,
        kind: ComponentKind,
        meter: &Meter,
    ) -> Result<&mut Places, Exceeded> {
        let table = entities.tables.of(kind);
        let stamp = (pose_edits(entities), [table.turnover(), 0, 0]);
        let steps = || table.entities().iter().map(|&id| entities.position_steps(id)).sum();
        let point =
            |&id: &EntityId| Circle { id, mask: u32::MAX, middle: entities.position(id).xz(), radius: 0.0 };
        let points = || Places::new(table.entities().iter().map(point).collect());
        renewed(self.holders.entry(kind as usize).or_default(), stamp, meter, steps, points)
    }
}
