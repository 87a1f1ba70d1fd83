//! The tables of system scripts: a row of numbers for each member, kept as columns.

use std::collections::BTreeMap;

use voxcade_defs::components::Systems;
use voxcade_defs::{ComponentKind, EntityId, MAX_NUMBER, Name, Record};
use voxcade_script::{CallError, Datum, Declaration, Meter, Property, PropertyType, Returned};

use super::values::{Entity, entity_number};
use crate::entities::{Table, Tables};
use crate::outbox::Outbox;

/// The furthest from 0 that a number in a column may be.
const MAX_MAGNITUDE: f32 = 1e12;
/// Members that are searched in a step of work.
const MEMBERS_PER_STEP: usize = 32;
/// The steps of work to find one column of a table.
const COLUMN_STEPS: usize = 4;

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

/// A component field that a system asks for.
struct ComponentColumn {
    name: String,
    kind: ComponentKind,
    key: &'static str,
    /// Numbers a member.
    width: usize,
    range: [f32; 2],
}

/// The component fields that a `batch` handler was given as buffers.
pub struct LentColumns {
    members: Vec<EntityId>,
    fields: Vec<ComponentColumn>,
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

fn check_finite(name: &str, mut numbers: impl Iterator<Item = f32> + Clone) -> Result<(), CallError> {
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

/// The numbers of a buffer that a script gave back.
fn returned<'a>(buffers: &'a BTreeMap<String, Datum>, name: &str) -> Result<&'a [[u8; 4]], CallError> {
    let Some(Datum::Buffer(bytes)) = buffers.get(name) else {
        return Err(CallError::Refused(format!("the column `{name}` was taken away")));
    };
    let (numbers, _) = bytes.as_chunks();
    check_finite(name, numbers.iter().map(|&number| f32::from_le_bytes(number)))?;
    Ok(numbers)
}

fn buffer<const N: usize>(numbers: impl Iterator<Item = [u8; N]>) -> Datum {
    Datum::Buffer(numbers.collect::<Vec<_>>().into_flattened())
}

impl ComponentColumn {
    /// `name` is as `Transform.position`.
    fn parse(name: &str) -> Option<Self> {
        let (component, key) = name.split_once('.')?;
        let kind = ComponentKind::parse(component)?;
        let field = kind.record_info().authored().find(|field| field.key == key)?;
        let range = field.range.unwrap_or([-MAX_NUMBER, MAX_NUMBER]).map(|limit| limit as f32);
        Some(Self {
            name: name.to_owned(),
            kind,
            key: field.key,
            width: field.value_type.float_count()?,
            range,
        })
    }
}

impl SystemTable {
    /// From the end, because members are most often looked for just after they join.
    pub(super) fn find(&self, outbox: &mut Outbox, id: EntityId) -> Option<usize> {
        if id == EntityId::default() {
            return None;
        }
        let row = self.members.iter().rposition(|&member| member == id);
        outbox.count_steps((self.members.len() - row.unwrap_or(0)) / MEMBERS_PER_STEP);
        row
    }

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

    /// Drops the rows of members that are gone or have left.
    pub(super) fn prune(&mut self, memberships: &Table<Systems>) {
        let is_member =
            |&id: &EntityId| memberships.get(id).is_some_and(|own| own.joined.contains(&self.script));
        let stays: Vec<bool> = self.members.iter().map(is_member).collect();
        if !stays.contains(&false) {
            return;
        }
        for column in self.columns.values_mut() {
            *column = rows_that_stay(column, &stays);
        }
        self.members = rows_that_stay(&self.members, &stays);
    }

    /// Its own columns and the component fields that it asks for, as buffers of 32-bit floats.
    pub(super) fn lend_columns(
        &self,
        tables: &mut Tables,
        declaration: &Declaration,
        meter: &Meter,
    ) -> Result<(LentColumns, Datum), CallError> {
        let mut buffers = BTreeMap::new();
        for (name, column) in &self.columns {
            buffers.insert(name.clone(), buffer(column.iter().map(|number| number.to_le_bytes())));
        }
        let entities = self.members.iter().map(|&id| entity_number(id).unwrap_or(0.0));
        buffers.insert("entity".to_owned(), buffer(entities.map(f64::to_le_bytes)));
        let mut lent = LentColumns { members: self.members.clone(), fields: Vec::new() };
        for name in &declaration.columns {
            let Some(field) = ComponentColumn::parse(name) else {
                return Err(CallError::Refused(format!(
                    "the column `{name}` is not a component's field of numbers, such as `Transform.position`"
                )));
            };
            meter.charge(self.members.len() as u64)?;
            let mut column = vec![[0; 4]; self.members.len() * field.width];
            tables.of_mut(field.kind).gather(&self.members, field.key, &mut column);
            buffers.insert(name.clone(), Datum::Buffer(column.into_flattened()));
            lent.fields.push(field);
        }
        Ok((lent, Datum::Map(buffers)))
    }

    pub(super) fn return_columns(
        &mut self,
        tables: &mut Tables,
        lent: &LentColumns,
        buffers: &BTreeMap<String, Datum>,
    ) -> Result<(), CallError> {
        for (name, column) in &mut self.columns {
            for (slot, &bytes) in column.iter_mut().zip(returned(buffers, name)?) {
                *slot = f32::from_le_bytes(bytes);
            }
        }
        for field in &lent.fields {
            let column = returned(buffers, &field.name)?;
            if column.len() >= lent.members.len() {
                tables.of_mut(field.kind).scatter(&lent.members, field.key, column, field.range);
            }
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
    systems: &mut Vec<SystemTable>,
    memberships: &mut Table<Systems>,
    outbox: &mut Outbox,
    Joining { entity, script, declaration, values }: Joining,
) -> Result<(), CallError> {
    if !declaration.handles("each") && !declaration.handles("batch") {
        return Err(CallError::Refused(format!(
            "`{script}` is no system: it has neither `each` nor `batch`"
        )));
    }
    let index = systems.iter().position(|system| system.script == *script).unwrap_or_else(|| {
        systems.push(SystemTable { script: script.clone(), ..SystemTable::default() });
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
        system.members.push(entity);
        system.members.len() - 1
    });
    outbox.count_steps(declaration.fields.len() * COLUMN_STEPS);
    system.set(row, values, declaration)
}

pub fn leave(
    systems: &mut [SystemTable],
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
    for system in systems.iter_mut().filter(|system| system.script == *script) {
        if let Some(row) = system.find(outbox, id) {
            system.members[row] = EntityId::default();
        }
    }
}
