//! The whole state as a value, and as a hash. One path serves saves, replays and checkpoints.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, Digest, Field, Map};

use super::entities::{MAX_DEPTH, Slots};
use super::table::AnyTable;
use super::{MAX_ENTITIES, Progress, Setup, World};
use crate::Content;

impl World {
    fn all_tables(&self) -> impl Iterator<Item = &dyn AnyTable> {
        [&self.identities as &dyn AnyTable]
            .into_iter()
            .chain(ComponentKind::ALL.iter().map(|&kind| self.tables.of(kind)))
    }

    /// Everything that the next tick depends on. Fields that have their default are left out.
    pub fn snapshot(&self) -> Value {
        let tables: Map = self
            .all_tables()
            .filter(|table| !table.entities().is_empty())
            .map(|table| (table.name().to_owned(), table.save()))
            .collect();
        let systems: Map = self
            .systems
            .iter()
            .enumerate()
            .map(|(order, system)| (format!("{order:06}"), system.to_value()))
            .collect();
        json!({"progress": self.progress.to_value(), "slots": self.slots.to_value(), "systems": systems, "tables": tables})
    }

    /// A hash of what [`Self::snapshot`] holds.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::default();
        self.progress.digest(&mut digest);
        self.slots.digest(&mut digest);
        self.all_tables().for_each(|table| table.digest(&mut digest));
        self.systems.iter().for_each(|system| system.digest(&mut digest));
        digest.finish()
    }

    /// The world that gave `snapshot`, or what is wrong with it.
    pub fn restore(content: Arc<Content>, snapshot: &Value) -> Result<Self, String> {
        let progress = Progress::from_value(&snapshot["progress"])
            .map_err(|error| error.within("progress").to_string())?;
        let setup = Setup { level: progress.level.clone(), ..Setup::default() };
        let mut world = Self::new(content, &setup).map_err(|fault| fault.0)?;
        world.progress = progress;
        world.slots =
            Slots::from_value(&snapshot["slots"]).map_err(|error| error.within("slots").to_string())?;
        let systems =
            snapshot["systems"].as_object().into_iter().flat_map(Map::values).map(Field::from_value);
        world.systems =
            systems.collect::<Result<_, _>>().map_err(|error| error.within("systems").to_string())?;
        for (name, saved) in snapshot["tables"].as_object().into_iter().flatten() {
            let table = match ComponentKind::parse(name) {
                Some(kind) => world.tables.of_mut(kind),
                None if name == world.identities.name() => &mut world.identities,
                None => return Err(format!("the table `{name}` is unknown")),
            };
            table.restore(saved).map_err(|error| error.within(name).to_string())?;
        }
        if world.is_consistent() { Ok(world) } else { Err("its entities contradict each other".to_owned()) }
    }

    fn is_consistent(&self) -> bool {
        let (Slots { generations, free }, live) = (&self.slots, self.identities.ids());
        let slots: BTreeSet<u32> = live.iter().map(|id| id.index).chain(free.iter().copied()).collect();
        let children: usize = self
            .identities
            .iter()
            .map(|(_, identity)| identity.children.iter().collect::<BTreeSet<_>>().len())
            .sum();
        generations.len() <= MAX_ENTITIES
            && live.len() + free.len() == generations.len()
            && slots.into_iter().eq(0..generations.len() as u32)
            && live.iter().all(|&id| {
                id.generation > 0
                    && generations[id.index as usize] == id.generation
                    && self.tables.transform.has(id)
            })
            && live.iter().all(|&id| {
                self.lineage(id).count() <= MAX_DEPTH as usize
                    && self.children(id).iter().all(|&child| self.parent(child) == id)
            })
            && live.iter().map(|&id| self.children(id).len()).sum::<usize>() == children
            && self.all_tables().flat_map(AnyTable::entities).all(|&id| self.identities.has(id))
    }

    /// The first table and field in which this world differs from a snapshot.
    pub fn difference(&self, expected: &Value) -> Option<String> {
        fn field(expected: &Value, found: &Value) -> Option<String> {
            let keys: BTreeSet<&String> =
                [expected, found].into_iter().filter_map(Value::as_object).flat_map(Map::keys).collect();
            let key = keys.into_iter().find(|&key| expected[key] != found[key])?;
            let show = |value: &Value| {
                if value.is_null() {
                    "its default".to_owned()
                } else {
                    value.to_string().chars().take(80).collect()
                }
            };
            Some(format!("field `{key}` is {}, not {}", show(&found[key]), show(&expected[key])))
        }
        let found = self.snapshot();
        let in_table = |table: &dyn AnyTable| {
            let [expected, found] = [expected, &found]
                .map(|snapshot| snapshot["tables"][table.name()].as_array().map_or(&[][..], Vec::as_slice));
            let row =
                (0..expected.len().max(found.len())).find(|&row| expected.get(row) != found.get(row))?;
            let pair =
                expected.get(row).zip(found.get(row)).filter(|(expected, found)| expected[0] == found[0]);
            let detail = pair.and_then(|(expected, found)| {
                Some(format!("entity {}, {}", found[0], field(&expected[1], &found[1])?))
            });
            Some(format!(
                "table `{}`, {}",
                table.name(),
                detail.as_deref().unwrap_or("which holds other entities")
            ))
        };
        let in_record = |name: &str| {
            field(&expected[name], &found[name]).map(|detail| format!("table `{name}`, {detail}"))
        };
        self.all_tables()
            .find_map(in_table)
            .or_else(|| in_record("progress"))
            .or_else(|| in_record("slots"))
            .or_else(|| in_record("systems"))
    }
}
