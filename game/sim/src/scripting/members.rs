//! The tables of system scripts: a row of numbers for each member, kept as columns.

use std::collections::{BTreeMap, BTreeSet};

use voxcade_defs::components::Systems;
use voxcade_defs::{EntityId, Name, Record};
use voxcade_script::{CallError, Datum, Declaration, Property, PropertyType, Returned};

use super::values::Entity;
use crate::entities::Table;
use crate::outbox::Outbox;

/// The furthest from 0 that a number in a column may be.
const MAX_MAGNITUDE: f32 = 1e12;
/// Finding a member costs a step of work for so many that have joined since.
const MEMBERS_PER_STEP: usize = 32;
/// The steps of work to find one column of a table.
const COLUMN_STEPS: usize = 4;
/// About what it costs to index a member, in members that are looked at.
const INDEX_COST: usize = 64;

/// What one system script keeps.
#[derive(Clone, Debug, Record)]
pub struct SystemTable {
    /// Its full name.
    pub script: Name,
    /// Its members, in the order that they joined. One that has left is the default id until the next turn.
    pub members: Vec<EntityId>,
    /// For each field, one number a member, or three for a vector.
    pub columns: BTreeMap<String, Vec<f32>>,
}

/// A table, with the way to find a member's row.
#[derive(Clone, Default)]
pub struct System {
    pub table: SystemTable,
    /// Members that searches have looked at since rows last moved.
    searched: usize,
    /// The first so many members with their rows, once searching has cost more than this does.
    index: BTreeSet<(EntityId, usize)>,
}

impl From<SystemTable> for System {
    fn from(table: SystemTable) -> Self {
        Self { table, ..Self::default() }
    }
}

fn width(field: &Property) -> usize {
    if field.kind == PropertyType::Vector { 3 } else { 1 }
}

fn numbers(name: &str, field: &Property, value: &Datum) -> Result<Vec<f32>, CallError> {
    let numbers = match (field.kind, value) {
        (PropertyType::Number, &Datum::Number(number)) => vec![number as f32],
        (PropertyType::Vector, Datum::Vector(vector)) => vector.to_vec(),
        _ => return Err(CallError::Refused(format!("the field `{name}` must be a {}", field.kind.word()))),
    };
    check_finite(name, numbers.iter().copied())?;
    Ok(numbers)
}

/// Like [`numbers`], but a vector may be written as a list.
fn written_numbers(name: &str, field: &Property, mut value: Datum) -> Result<Vec<f32>, CallError> {
    if field.kind == PropertyType::Vector
        && let Ok(vector) = field.accept(value.clone())
    {
        value = vector;
    }
    numbers(name, field, &value)
}

/// Whether [`SystemTable::set`] would take this field.
pub fn keeps(declaration: &Declaration, name: &str, value: Datum) -> bool {
    value == Datum::Nil
        || declaration.fields.get(name).is_some_and(|field| written_numbers(name, field, value).is_ok())
}

pub fn check_finite(name: &str, mut numbers: impl Iterator<Item = f32> + Clone) -> Result<(), CallError> {
    let fits = |number: f32| number.abs() <= MAX_MAGNITUDE;
    // With no early exit, so that it becomes vector instructions.
    if numbers.clone().fold(true, |all, number| all & fits(number)) {
        return Ok(());
    }
    let number = numbers.find(|&number| !fits(number)).unwrap_or_default();
    Err(CallError::Refused(format!(
        "`{name}` was set to {number}, which is not a finite number within ±1e12"
    )))
}

impl System {
    /// A member's last row.
    pub(super) fn find(&mut self, outbox: &mut Outbox, id: EntityId) -> Option<usize> {
        if id == EntityId::default() {
            return None;
        }
        let members = &self.table.members;
        let row = if self.searched <= INDEX_COST * members.len() {
            // From the end, because members are most often looked for just after they join.
            members.iter().rposition(|&member| member == id)
        } else {
            let unindexed = self.index.len()..members.len();
            self.index.extend(unindexed.map(|row| (members[row], row)));
            let rows = self.index.range((id, 0)..=(id, usize::MAX)).map(|&(_, row)| row);
            rows.rev().find(|&row| members[row] == id)
        };
        let later = members.len() - row.unwrap_or(0);
        self.searched = self.searched.saturating_add(later);
        outbox.count_steps(later / MEMBERS_PER_STEP);
        row
    }

    /// Drops the rows of members that are gone or have left.
    pub(super) fn prune(&mut self, memberships: &Table<Systems>) {
        let table = &mut self.table;
        let is_member =
            |&id: &EntityId| memberships.get(id).is_some_and(|own| own.joined.contains(&table.script));
        let stays: Vec<bool> = table.members.iter().map(is_member).collect();
        if !stays.contains(&false) {
            return;
        }
        for column in table.columns.values_mut() {
            *column = rows_that_stay(column, &stays);
        }
        table.members = rows_that_stay(&table.members, &stays);
        self.searched = 0;
        self.index.clear();
    }
}

impl SystemTable {
    pub(super) fn row(&self, row: usize, declaration: &Declaration) -> BTreeMap<String, Datum> {
        let mut values = BTreeMap::new();
        for (name, field) in &declaration.fields {
            let numbers = self.columns.get(name).and_then(|column| column.get(row * width(field)..));
            let value = match numbers {
                Some(&[x, y, z, ..]) if width(field) == 3 => Datum::Vector([x, y, z]),
                Some(&[number, ..]) if width(field) == 1 => f64::from(number).into(),
                _ => field.default.clone(),
            };
            values.insert(name.clone(), value);
        }
        values.insert("entity".to_owned(), Entity(self.members[row]).into_datum());
        values
    }

    /// Sets fields of a member's row. Columns that are too short are first filled with their defaults.
    pub(super) fn set(
        &mut self,
        row: usize,
        values: BTreeMap<String, Datum>,
        declaration: &Declaration,
    ) -> Result<(), CallError> {
        for (name, field) in &declaration.fields {
            let column = self.columns.entry(name.clone()).or_default();
            while column.len() < self.members.len() * width(field) {
                column.extend(numbers(name, field, &field.default)?);
            }
        }
        for (name, value) in values {
            let Some(field) = declaration.fields.get(&name) else {
                let script = &self.script;
                return Err(CallError::Refused(format!(
                    "`{name}` is not declared in the `fields` of `{script}`"
                )));
            };
            let numbers = written_numbers(&name, field, value)?;
            let column = self.columns.entry(name).or_default();
            column[row * numbers.len()..][..numbers.len()].copy_from_slice(&numbers);
        }
        Ok(())
    }
}

fn rows_that_stay<T: Copy>(column: &[T], stays: &[bool]) -> Vec<T> {
    let width = (column.len() / stays.len()).max(1);
    let mut kept = Vec::with_capacity(column.len());
    for (row, &stays) in column.chunks(width).zip(stays) {
        if stays {
            kept.extend_from_slice(row);
        }
    }
    kept
}

/// A live entity that joins a system.
pub struct Joining<'a> {
    pub entity: EntityId,
    pub script: &'a Name,
    pub declaration: &'a Declaration,
    pub values: BTreeMap<String, Datum>,
}

/// Makes an entity a member, or sets fields of one that is.
pub fn join(
    systems: &mut Vec<System>,
    memberships: &mut Table<Systems>,
    outbox: &mut Outbox,
    Joining { entity, script, declaration, values }: Joining,
) -> Result<(), CallError> {
    if !declaration.handles("each") && !declaration.handles("batch") {
        return Err(CallError::Refused(format!(
            "`{script}` is no system: it has neither `each` nor `batch`"
        )));
    }
    let index = systems.iter().position(|system| system.table.script == *script).unwrap_or_else(|| {
        systems.push(SystemTable { script: script.clone(), ..SystemTable::default() }.into());
        systems.len() - 1
    });
    let system = &mut systems[index];
    // The entity's own list spares a search through all members for each new one.
    let joined = &mut memberships.get_or_add(entity).joined;
    let row = if joined.contains(script) {
        system.find(outbox, entity)
    } else {
        joined.push(script.clone());
        None
    };
    let row = row.unwrap_or_else(|| {
        outbox.count_bytes(declaration.fields.values().map(width).sum::<usize>() * size_of::<f32>());
        system.table.members.push(entity);
        system.table.members.len() - 1
    });
    outbox.count_steps(declaration.fields.len() * COLUMN_STEPS);
    system.table.set(row, values, declaration)
}

pub fn leave(
    systems: &mut [System],
    memberships: &mut Table<Systems>,
    outbox: &mut Outbox,
    id: EntityId,
    script: &Name,
) {
    if let Some(own) = memberships.get_mut(id) {
        own.joined.retain(|joined| joined != script);
        let mut wanted = own.join.to_vec();
        outbox.count_steps(wanted.len() * COLUMN_STEPS);
        wanted.retain(|membership| *membership.system != *script);
        own.join = wanted.into();
    }
    for system in systems.iter_mut().filter(|system| system.table.script == *script) {
        if let Some(row) = system.find(outbox, id) {
            system.table.members[row] = EntityId::default();
        }
    }
}
