//! The whole state as a value, and as a hash. One path serves saves, replays and checkpoints.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, Digest, EntityId, Field, MAX_PLAYERS, Map, Mismatch};

use crate::content::Content;
use crate::entities::{AnyTable, Entities, MAX_DEPTH, MAX_ENTITIES, Slots};
use crate::outbox::Fault;
use crate::progress::Progress;
use crate::scripting::SystemTable;
use crate::world::World;

/// The most characters of a value that a difference shows.
const MAX_SHOWN: usize = 80;

/// Why a snapshot is not that of a world.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum SnapshotError {
    /// A field of the wrong shape, with its path.
    #[error("{0}")]
    Field(String),
    #[error(transparent)]
    Level(#[from] Fault),
    #[error("the table `{0}` is unknown")]
    UnknownTable(String),
    #[error("its entities contradict each other")]
    Inconsistent,
}

fn within(part: &str) -> impl Fn(Mismatch) -> SnapshotError {
    move |mismatch| SnapshotError::Field(mismatch.within(part).to_string())
}

fn all_tables(entities: &Entities) -> impl Iterator<Item = &dyn AnyTable> {
    let components = ComponentKind::ALL.iter().map(|&kind| entities.tables.of(kind));
    std::iter::once(&entities.identities as &dyn AnyTable).chain(components)
}

impl World {
    /// Everything that the next tick depends on. Fields that have their default are left out.
    pub fn snapshot(&self) -> Value {
        let mut tables = Map::new();
        for table in all_tables(&self.entities).filter(|table| !table.entities().is_empty()) {
            tables.insert(table.name().to_owned(), table.save());
        }
        let mut systems = Map::new();
        for (order, system) in self.scripts.systems.iter().enumerate() {
            systems.insert(format!("{order:06}"), system.table.to_value());
        }
        json!({
            "progress": self.progress.to_value(),
            "slots": self.entities.slots.to_value(),
            "systems": systems,
            "tables": tables,
        })
    }

    /// A hash of what [`Self::snapshot`] holds.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::default();
        self.progress.digest(&mut digest);
        self.entities.slots.digest(&mut digest);
        for table in all_tables(&self.entities) {
            table.digest(&mut digest);
        }
        for system in &self.scripts.systems {
            system.table.digest(&mut digest);
        }
        digest.finish()
    }

    /// The world that gave `snapshot`.
    pub fn restore(content: Arc<Content>, snapshot: &Value) -> Result<Self, SnapshotError> {
        let progress = Progress::from_value(&snapshot["progress"]).map_err(within("progress"))?;
        if progress.partners.len() >= MAX_PLAYERS {
            return Err(SnapshotError::Inconsistent);
        }
        let mut world = Self::new(content, &progress.setup())?;
        world.progress = progress;
        let entities = &mut world.entities;
        entities.slots = Slots::from_value(&snapshot["slots"]).map_err(within("slots"))?;
        for saved in snapshot["systems"].as_object().into_iter().flat_map(Map::values) {
            world.scripts.systems.push(SystemTable::from_value(saved).map_err(within("systems"))?.into());
        }
        for (name, saved) in snapshot["tables"].as_object().into_iter().flatten() {
            let table = match ComponentKind::parse(name) {
                Some(kind) => entities.tables.of_mut(kind),
                None if name == entities.identities.name() => &mut entities.identities,
                None => return Err(SnapshotError::UnknownTable(name.clone())),
            };
            table.restore(saved).map_err(within(name))?;
        }
        entities.index_names(0);
        if is_consistent(entities) { Ok(world) } else { Err(SnapshotError::Inconsistent) }
    }

    /// The first table and field in which this world differs from a snapshot.
    pub fn difference(&self, expected: &Value) -> Option<String> {
        let found = self.snapshot();
        for name in all_tables(&self.entities).map(AnyTable::name) {
            if let Some(detail) = table_difference(&expected["tables"][name], &found["tables"][name]) {
                return Some(format!("table `{name}`, {detail}"));
            }
        }
        for name in ["progress", "slots", "systems"] {
            if let Some(detail) = field_difference(&expected[name], &found[name]) {
                return Some(format!("table `{name}`, {detail}"));
            }
        }
        None
    }
}

fn is_consistent(entities: &Entities) -> bool {
    let Slots { generations, free } = &entities.slots;
    let live = entities.identities.ids();
    let slots: BTreeSet<u32> = live.iter().map(|id| id.index).chain(free.iter().copied()).collect();
    let has_each_slot_once = generations.len() <= MAX_ENTITIES
        && live.len() + free.len() == generations.len()
        && slots.into_iter().eq(0..generations.len() as u32);
    let is_current = |id: EntityId| id.generation > 0 && generations[id.index as usize] == id.generation;
    has_each_slot_once
        && live.iter().all(|&id| is_current(id) && entities.tables.transform.has(id))
        && live.iter().all(|&id| fits_the_graph(entities, id))
        && all_tables(entities).flat_map(AnyTable::entities).all(|&id| entities.identities.has(id))
}

fn fits_the_graph(entities: &Entities, id: EntityId) -> bool {
    let children = entities.children(id);
    entities.lineage(id).count() <= MAX_DEPTH as usize
        && children.iter().all(|&child| entities.parent(child) == id)
        && children.iter().collect::<BTreeSet<_>>().len() == children.len()
}

fn table_difference(expected: &Value, found: &Value) -> Option<String> {
    let [expected, found] = [expected, found].map(|table| table.as_array().map_or(&[][..], Vec::as_slice));
    let row = (0..expected.len().max(found.len())).find(|&row| expected.get(row) != found.get(row))?;
    // A row is an entity and its fields.
    if let Some(expected) = expected.get(row)
        && let Some(found) = found.get(row)
        && expected[0] == found[0]
        && let Some(detail) = field_difference(&expected[1], &found[1])
    {
        return Some(format!("entity {}, {detail}", found[0]));
    }
    Some("which holds other entities".to_owned())
}

fn field_difference(expected: &Value, found: &Value) -> Option<String> {
    let keys: BTreeSet<&String> =
        [expected, found].into_iter().filter_map(Value::as_object).flat_map(Map::keys).collect();
    let key = keys.into_iter().find(|&key| expected[key] != found[key])?;
    let show = |value: &Value| match value {
        Value::Null => "its default".to_owned(),
        _ => value.to_string().chars().take(MAX_SHOWN).collect(),
    };
    Some(format!("field `{key}` is {}, not {}", show(&found[key]), show(&expected[key])))
}
