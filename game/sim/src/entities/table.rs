//! Component tables: dense arrays behind generational ids.

use serde_json::{Value, json};
use voxcade_defs::components::*;
use voxcade_defs::{Component, ComponentKind, Digest, EntityId, Field, Mismatch, Record, name_hash};

use super::identity::MAX_ENTITIES;

/// How many rows of two tables are matched at once.
const STRETCH: usize = 128;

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
    /// Whether it is as it was at the last [`Self::settle`].
    is_settled: bool,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { ids: Vec::new(), items: Vec::new(), rows: Vec::new(), is_settled: false }
    }
}

impl<T> Table<T> {
    #[inline]
    fn row(&self, id: EntityId) -> Option<usize> {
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
        self.is_settled = false;
        Some(&mut self.items[row])
    }

    /// Whether nothing can have changed since the last [`Self::settle`].
    pub(crate) fn is_settled(&self) -> bool {
        self.is_settled
    }

    pub(crate) fn settle(&mut self) {
        self.is_settled = true;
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
        self.is_settled = false;
        self.ids.iter().copied().zip(&mut self.items)
    }

    /// Visits each component, with the same entity's in `other` if it has one.
    #[inline]
    pub(crate) fn each_with<U>(
        &mut self,
        other: &mut Table<U>,
        mut visit: impl FnMut(&mut T, Option<&mut U>),
    ) {
        self.is_settled = false;
        other.is_settled = false;
        // Entities that were spawned together lie in one order in both tables, and need no look-ups.
        for (ids, items) in self.ids.chunks(STRETCH).zip(self.items.chunks_mut(STRETCH)) {
            let rows = other.row(ids[0]).map(|first| first..first + ids.len());
            if let Some(rows) = rows
                && other.ids.get(rows.clone()).is_some_and(|theirs| same_ids(ids, theirs))
            {
                for (own, theirs) in items.iter_mut().zip(&mut other.items[rows]) {
                    visit(own, Some(theirs));
                }
            } else {
                for (own, &id) in items.iter_mut().zip(ids) {
                    visit(own, other.get_mut(id));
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
        self.is_settled = false;
        self.ids.push(id);
        self.items.push(item);
    }

    pub(super) fn take(&mut self, id: EntityId) -> Option<T> {
        let row = self.row(id)?;
        self.is_settled = false;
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
        self.is_settled = false;
        &mut self.items[row]
    }
}

/// A table, whatever it holds.
pub(crate) trait AnyTable {
    fn name(&self) -> &'static str;
    fn entities(&self) -> &[EntityId];
    fn holds(&self, id: EntityId) -> bool;
    /// Copies one field of numbers into equal shares of `column`, one for each entity that has the component.
    fn gather(&mut self, ids: &[EntityId], key: &str, column: &mut [[u8; 4]]);
    /// The reverse, with each number clamped to `range`.
    fn scatter(&mut self, ids: &[EntityId], key: &str, column: &[[u8; 4]], range: [f32; 2]);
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

    fn holds(&self, id: EntityId) -> bool {
        self.has(id)
    }

    fn gather(&mut self, ids: &[EntityId], key: &str, column: &mut [[u8; 4]]) {
        let width = column.len() / ids.len();
        for (&id, row) in ids.iter().zip(column.chunks_exact_mut(width)) {
            match (self.get_mut(id).map_or(&mut [][..], |item| item.floats_of(key)), row) {
                (&mut [x, y, z], [a, b, c]) => [*a, *b, *c] = [x, y, z].map(f32::to_le_bytes),
                (numbers, row) => {
                    row.iter_mut().zip(numbers).for_each(|(slot, own)| *slot = own.to_le_bytes())
                }
            }
        }
    }

    fn scatter(&mut self, ids: &[EntityId], key: &str, column: &[[u8; 4]], [low, high]: [f32; 2]) {
        let read = |bytes: [u8; 4]| f32::from_le_bytes(bytes).clamp(low, high);
        for (&id, row) in ids.iter().zip(column.chunks_exact(column.len() / ids.len())) {
            match (self.get_mut(id).map_or(&mut [][..], |item| item.floats_of(key)), row) {
                ([x, y, z], &[a, b, c]) => [*x, *y, *z] = [read(a), read(b), read(c)],
                (numbers, row) => numbers.iter_mut().zip(row).for_each(|(own, &bytes)| *own = read(bytes)),
            }
        }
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
