//! The memory that scripts have put into the world, where it outlasts them: properties, names, signals
//! in inboxes, the rows of systems, and texts and lists in components.
//!
//! Writes are only added up. What has since been replaced or destroyed is found by counting again, which
//! is done when the sum has doubled or seems to pass the limit.

use std::collections::BTreeSet;

use voxcade_defs::{ComponentKind, EntityId, Name, Override};
use voxcade_script::{Exceeded, Meter};

use super::members::System;
use crate::entities::Entities;
use crate::footprint::{heap_bytes, map_bytes};

/// A component with less than this in it is limited by the number of entities.
const SMALL: usize = 256;
/// Less than this is not worth counting again.
const FIRST_COUNT: usize = 16 << 20;
/// Bytes that are counted in a step of work.
const BYTES_PER_STEP: usize = 64;

#[derive(Clone, Default)]
pub struct Storage {
    counted: usize,
    added: usize,
    /// The components that were given much, each by its place in `ComponentKind::ALL`. Others may be large
    /// too, but share what they hold with their prefab.
    large: BTreeSet<(EntityId, usize)>,
}

impl Storage {
    pub fn add(&mut self, bytes: usize) {
        self.added = self.added.saturating_add(bytes);
    }

    pub fn add_component(&mut self, id: EntityId, written: &Override) {
        let bytes = written.fields.values().map(heap_bytes).sum();
        self.add(bytes);
        if bytes >= SMALL && written.kind != ComponentKind::Script {
            self.large.insert((id, written.kind as usize));
        }
    }

    pub fn check(&mut self, entities: &Entities, systems: &[System], meter: &Meter) -> Result<(), Exceeded> {
        let seems_full = self.counted.saturating_add(self.added) > meter.limits().host_memory;
        if !seems_full && self.added <= self.counted.max(FIRST_COUNT) {
            return Ok(());
        }
        self.counted = self.count_large(entities) + count_the_rest(entities, systems);
        self.added = 0;
        meter.check_memory(self.counted)?;
        meter.charge((entities.identities.ids().len() + self.counted / BYTES_PER_STEP) as u64)
    }

    fn count_large(&mut self, entities: &Entities) -> usize {
        let mut total = 0;
        self.large.retain(|&(id, kind)| {
            let fields = entities.tables.of(ComponentKind::ALL[kind]).value(id);
            total += fields.as_ref().map_or(0, heap_bytes);
            fields.is_some()
        });
        total
    }
}

fn count_the_rest(entities: &Entities, systems: &[System]) -> usize {
    let mut total = 0_usize;
    let mut add = |bytes: usize| total = total.saturating_add(bytes);
    for (_, identity) in entities.identities.iter() {
        add(identity.name.len());
    }
    for (_, script) in entities.tables.script.iter() {
        add(map_bytes(&script.properties));
    }
    // The machines share the text of a signal that was sent to all.
    let mut texts_seen = BTreeSet::new();
    for (_, machine) in entities.tables.state_machine.iter() {
        add(machine.inbox.len() * size_of::<Name>());
        for signal in &machine.inbox {
            if texts_seen.insert(signal.as_ptr()) {
                add(signal.len());
            }
        }
    }
    for column in systems.iter().flat_map(|system| system.table.columns.values()) {
        add(size_of_val(column.as_slice()));
    }
    total
}
