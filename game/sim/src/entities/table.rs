//! Component tables: dense arrays behind generational ids.

use std::slice;

use serde_json::{Value, json};
use voxcade_defs::components::*;
use voxcade_defs::{Component, ComponentKind, Digest, EntityId, Field, Mismatch, Record, name_hash};

use super::floats::FloatField;
use super::identity::MAX_ENTITIES;

/// How many rows of two tables are matched at once.
pub(super) const STRETCH: usize = 128;

/// With no early exit, so that it becomes vector instructions.
#[inline]
fn same_ids(ours: &[EntityId], theirs: &[EntityId]) -> bool {
    let bits = |id: &EntityId| u64::from(id.generation) << 32 | u64::from(id.index);
    ours.iter().zip(theirs).fold(0, |differences, (a, b)| differences | (bits(a) ^ bits(b))) == 0
}

/// The components of one type. Their order is part of the state.
#[derive(Clone, Debug)]
pub struct Table<T> {
    ids: Vec<EntityId>,
    items: Vec<T>,
    /// By entity slot, the row that may be that entity's.
    rows: Vec<u32>,
    /// Rises whenever a component may have changed.
    edits: u64,
    /// The value of `edits` at the last [`Self::settle`].
    settled_at: Option<u64>,
    removals: u64,
    matches: Matches,
}

/// The stretches of a table that were found to list the same entities as one of the transforms.
#[derive(Clone, Debug, Default)]
struct Matches {
    /// Of both tables at that time. Only a removal moves a row.
    removals: [u64; 2],
    /// For each whole stretch, its first row among the transforms.
    first_rows: Vec<Option<u32>>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self {
            ids: Vec::new(),
            items: Vec::new(),
            rows: Vec::new(),
            edits: 0,
            settled_at: None,
            removals: 0,
            matches: Matches::default(),
        }
    }
}

impl<T> Table<T> {
    #[inline]
    pub(crate) fn row(&self, id: EntityId) -> Option<usize> {
        let row = *self.rows.get(id.index as usize)? as usize;
        (self.ids.get(row) == Some(&id)).then_some(row)
    }

    /// An entity's component. A stale id has none.
    #[inline]
    pub fn get(&self, id: EntityId) -> Option<&T> {
        self.row(id).map(|row| &self.items[row])
    }

    /// An entity's component, to change.
    #[inline]
    pub fn get_mut(&mut self, id: EntityId) -> Option<&mut T> {
        let row = self.row(id)?;
        self.edits += 1;
        Some(&mut self.items[row])
    }

    /// Whether nothing can have changed since the last [`Self::settle`].
    pub(crate) fn is_settled(&self) -> bool {
        self.settled_at == Some(self.edits)
    }

    pub(crate) fn settle(&mut self) {
        self.settled_at = Some(self.edits);
    }

    /// While it stays the same, so does all that the table holds.
    pub(crate) fn edits(&self) -> u64 {
        self.edits
    }

    /// Whether an entity has the component.
    pub fn has(&self, id: EntityId) -> bool {
        self.row(id).is_some()
    }

    /// The entities that have the component.
    pub fn ids(&self) -> &[EntityId] {
        &self.ids
    }

    /// Each entity with its component.
    pub fn iter(&self) -> impl Iterator<Item = (EntityId, &T)> + Clone {
        self.ids.iter().copied().zip(&self.items)
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (EntityId, &mut T)> {
        self.edits += 1;
        self.ids.iter().copied().zip(&mut self.items)
    }

    /// The first of the rows that hold just these entities, in this order. Those that were spawned together
    /// lie so, and need no look-ups.
    #[inline]
    fn stretch_of(&self, ids: &[EntityId]) -> Option<usize> {
        let first = self.row(*ids.first()?)?;
        let own = self.ids.get(first..first + ids.len())?;
        (own.last() == ids.last() && same_ids(own, ids)).then_some(first)
    }

    /// Visits each of `ids` with its component, if it has one, and with its own of `extras`, which come in
    /// groups of [`STRETCH`].
    #[inline]
    pub(super) fn each_of<E>(
        &mut self,
        ids: &[EntityId],
        extras: impl Iterator<Item = impl IntoIterator<Item = E>>,
        mut visit: impl FnMut(Option<&mut T>, E),
    ) {
        self.edits += 1;
        for (ids, extras) in ids.chunks(STRETCH).zip(extras) {
            if let Some(first) = self.stretch_of(ids) {
                for (item, extra) in self.items[first..][..ids.len()].iter_mut().zip(extras) {
                    visit(Some(item), extra);
                }
            } else {
                for (&id, extra) in ids.iter().zip(extras) {
                    visit(self.row(id).map(|row| &mut self.items[row]), extra);
                }
            }
        }
    }

    /// Visits all components beside the same entities' transforms, as many at once as lie in one order.
    #[inline]
    pub(crate) fn each_with_transforms(
        &mut self,
        transforms: &mut Table<Transform>,
        mut visit: impl FnMut(&mut [T], &mut [Transform]),
    ) {
        self.edits += 1;
        transforms.edits += 1;
        let Matches { removals, first_rows } = &mut self.matches;
        if *removals != [self.removals, transforms.removals] {
            *removals = [self.removals, transforms.removals];
            first_rows.clear();
        }
        first_rows.resize(self.ids.len() / STRETCH, None);
        let mut first_rows = first_rows.iter_mut();
        for (ids, items) in self.ids.chunks(STRETCH).zip(self.items.chunks_mut(STRETCH)) {
            let mut of_last_stretch = None;
            let first_row = first_rows.next().unwrap_or(&mut of_last_stretch);
            if first_row.is_none() {
                *first_row = transforms.stretch_of(ids).map(|row| row as u32);
            }
            if let Some(first) = *first_row {
                visit(items, &mut transforms.items[first as usize..][..ids.len()]);
                continue;
            }
            for (own, &id) in items.iter_mut().zip(ids) {
                if let Some(row) = transforms.row(id) {
                    visit(slice::from_mut(own), slice::from_mut(&mut transforms.items[row]));
                }
            }
        }
    }

    /// Writes back a copy that a system worked on, unless the component has gone meanwhile.
    pub(crate) fn update(&mut self, id: EntityId, item: T) {
        if let Some(slot) = self.get_mut(id) {
            *slot = item;
        }
    }

    pub(crate) fn insert(&mut self, id: EntityId, item: T) {
        if let Some(slot) = self.get_mut(id) {
            *slot = item;
            return;
        }
        self.rows.resize(self.rows.len().max(id.index as usize + 1), u32::MAX);
        self.rows[id.index as usize] = self.ids.len() as u32;
        self.edits += 1;
        self.ids.push(id);
        self.items.push(item);
    }

    pub(super) fn take(&mut self, id: EntityId) -> Option<T> {
        let row = self.row(id)?;
        self.edits += 1;
        self.removals += 1;
        self.ids.swap_remove(row);
        if let Some(moved) = self.ids.get(row) {
            self.rows[moved.index as usize] = row as u32;
        }
        Some(self.items.swap_remove(row))
    }
}

impl<T: Default> Table<T> {
    /// An entity's component, which is added with its defaults if it is missing.
    pub(crate) fn get_or_add(&mut self, id: EntityId) -> &mut T {
        let row = self.row(id).unwrap_or_else(|| {
            self.insert(id, T::default());
            self.items.len() - 1
        });
        self.edits += 1;
        &mut self.items[row]
    }
}

/// A table, whatever it holds.
pub(crate) trait AnyTable {
    fn name(&self) -> &'static str;
    fn entities(&self) -> &[EntityId];
    /// How many rows have ever been added or removed. While it stays the same, so do the entities.
    fn turnover(&self) -> u64;
    fn holds(&self, id: EntityId) -> bool;
    /// [`Table::gather_by`] the field's key.
    fn gather(&mut self, ids: &[EntityId], field: &FloatField, column: &mut [[u8; 4]]);
    /// [`Table::scatter_by`] the field's key.
    fn scatter(&mut self, ids: &[EntityId], field: &FloatField, column: &[[u8; 4]]);
    /// An entity's fields that differ from their defaults.
    fn value(&self, id: EntityId) -> Option<Value>;
    fn field(&self, id: EntityId, key: &str) -> Option<Value>;
    /// Adds the component with its defaults, if it is missing.
    fn ensure(&mut self, id: EntityId);
    /// Writes the field, and does nothing else.
    fn set_field(&mut self, id: EntityId, key: &str, value: &Value) -> Result<(), Mismatch>;
    fn remove(&mut self, id: EntityId);
    fn save(&self) -> Value;
    fn restore(&mut self, saved: &Value) -> Result<(), Mismatch>;
    fn digest(&self, digest: &mut Digest);
}

impl<T: Record> AnyTable for Table<T> {
    fn name(&self) -> &'static str {
        T::record_info().name
    }

    fn entities(&self) -> &[EntityId] {
        &self.ids
    }

    fn turnover(&self) -> u64 {
        self.ids.len() as u64 + 2 * self.removals
    }

    fn holds(&self, id: EntityId) -> bool {
        self.has(id)
    }

    fn gather(&mut self, ids: &[EntityId], field: &FloatField, column: &mut [[u8; 4]]) {
        self.gather_by(|item| item.floats_of(field.key), ids, field, column);
    }

    fn scatter(&mut self, ids: &[EntityId], field: &FloatField, column: &[[u8; 4]]) {
        self.scatter_by(|item| item.floats_of(field.key), ids, field, column);
    }

    fn value(&self, id: EntityId) -> Option<Value> {
        self.get(id).map(T::to_value)
    }

    fn field(&self, id: EntityId, key: &str) -> Option<Value> {
        self.get(id)?.get(key)
    }

    fn ensure(&mut self, id: EntityId) {
        if !self.has(id) {
            self.insert(id, T::default());
        }
    }

    fn set_field(&mut self, id: EntityId, key: &str, value: &Value) -> Result<(), Mismatch> {
        self.get_mut(id).map_or(Ok(()), |item| item.set(key, value))
    }

    fn remove(&mut self, id: EntityId) {
        self.take(id);
    }

    fn save(&self) -> Value {
        self.iter().map(|(id, item)| json!([id.to_value(), item.to_value()])).collect()
    }

    fn restore(&mut self, saved: &Value) -> Result<(), Mismatch> {
        for row in saved.as_array().ok_or_else(|| Mismatch::new("must be a list"))? {
            let id = EntityId::from_value(&row[0])?;
            if id.index as usize >= MAX_ENTITIES {
                return Err(Mismatch::new("has an impossible entity"));
            }
            self.insert(id, T::from_value(&row[1])?);
        }
        Ok(())
    }

    /// An empty table adds nothing, so a new component changes no old hash.
    fn digest(&self, digest: &mut Digest) {
        if !self.ids.is_empty() {
            digest.add(name_hash(self.name()));
        }
        for (id, item) in self.iter() {
            digest.add(u64::from(id.index) << 32 | u64::from(id.generation));
            item.digest(digest);
        }
    }
}

macro_rules! declare {
    ($($table:ident: $type:ident,)*) => {
        /// A table for each type of component.
        #[derive(Clone, Default)]
        #[allow(missing_docs)]
        pub struct Tables {
            $(pub $table: Table<$type>,)*
        }

        impl Tables {
            pub(crate) fn of(&self, kind: ComponentKind) -> &dyn AnyTable {
                match kind {
                    $(ComponentKind::$type => &self.$table,)*
                }
            }

            pub(crate) fn of_mut(&mut self, kind: ComponentKind) -> &mut dyn AnyTable {
                match kind {
                    $(ComponentKind::$type => &mut self.$table,)*
                }
            }

            pub(super) fn insert(&mut self, id: EntityId, component: &Component) {
                match component {
                    $(Component::$type(component) => self.$table.insert(id, component.clone()),)*
                }
            }

            pub(super) fn remove_all(&mut self, id: EntityId) {
                $(self.$table.take(id);)*
            }
        }
    };
}
voxcade_defs::with_components!(declare);
