//! The tables of system scripts: a row of numbers for each member, kept as columns.

use std::collections::BTreeMap;

use voxcade_defs::{ComponentKind, EntityId, MAX_NUMBER, Name, Record};
use voxcade_script::{Datum, Declaration, Property, PropertyType};

use super::entity_datum;
use crate::World;

/// What one system script keeps.
#[derive(Clone, Debug, Record)]
pub struct SystemTable {
    /// The script.
    pub script: Name,
    /// Its members, in the order that they joined. One that has left is the default id until the next turn.
    pub members: Vec<EntityId>,
    /// For each field, one number a member, or three for a vector.
    pub columns: BTreeMap<String, Vec<f32>>,
}

/// The component fields that were lent as buffers, each with its range.
pub struct Columns {
    members: Vec<EntityId>,
    fields: Vec<(String, ComponentKind, &'static str, [f32; 2])>,
}

fn width(field: &Property) -> usize {
    if field.kind == PropertyType::Vector { 3 } else { 1 }
}

fn numbers(name: &str, field: &Property, value: &Datum) -> Result<Vec<f32>, String> {
    let numbers = match (field.kind, value) {
        (PropertyType::Number, &Datum::Number(number)) => vec![number as f32],
        (PropertyType::Vector, Datum::Vector(vector)) => vector.to_vec(),
        _ => return Err(format!("the field `{name}` must be a {}", field.kind.word())),
    };
    numbers.into_iter().map(|number| finite(name, number)).collect()
}

/// The furthest from 0 that a number in a column may be.
const MAX_MAGNITUDE: f32 = 1e12;

fn finite(name: &str, number: f32) -> Result<f32, String> {
    if number.abs() <= MAX_MAGNITUDE {
        Ok(number)
    } else {
        Err(format!("`{name}` was set to {number}, which is not a finite number within ±1e12"))
    }
}

/// The numbers of a buffer that a script gave back.
fn returned<'a>(buffers: &'a BTreeMap<String, Datum>, name: &str) -> Result<&'a [[u8; 4]], String> {
    let Some(Datum::Buffer(bytes)) = buffers.get(name) else {
        return Err(format!("the column `{name}` was taken away"));
    };
    let mut numbers = bytes.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number));
    // With no early exit, so that it becomes vector instructions.
    if !numbers.clone().fold(true, |all, number| all & (number.abs() <= MAX_MAGNITUDE)) {
        numbers.try_for_each(|number| finite(name, number).map(drop))?;
    }
    Ok(bytes.as_chunks().0)
}

fn buffer<const N: usize>(numbers: impl Iterator<Item = [u8; N]>) -> Datum {
    Datum::Buffer(numbers.collect::<Vec<_>>().into_flattened())
}

impl SystemTable {
    /// From the end, because members are most often looked for just after they join.
    pub(super) fn find(&self, id: EntityId) -> Option<usize> {
        self.members.iter().rposition(|&member| member == id && id != EntityId::default())
    }

    pub(super) fn row(&self, row: usize, declaration: &Declaration) -> Datum {
        let value = |name: &String, field: &Property| match self
            .columns
            .get(name)
            .and_then(|column| column.get(row * width(field)..))
        {
            Some(&[x, y, z, ..]) if width(field) == 3 => Datum::Vector([x, y, z]),
            Some(&[number, ..]) if width(field) == 1 => f64::from(number).into(),
            _ => field.default.clone(),
        };
        let fields = declaration.fields.iter().map(|(name, field)| (name.clone(), value(name, field)));
        Datum::Map(fields.chain([("entity".to_owned(), entity_datum(self.members[row]))]).collect())
    }

    /// Sets fields of a row, which is added if it is the one after the last.
    pub(super) fn set(
        &mut self,
        row: usize,
        id: EntityId,
        values: BTreeMap<String, Datum>,
        declaration: &Declaration,
    ) -> Result<(), String> {
        self.members.extend((row == self.members.len()).then_some(id));
        for (name, field) in &declaration.fields {
            let column = self.columns.entry(name.clone()).or_default();
            while column.len() < self.members.len() * width(field) {
                column.extend(numbers(name, field, &field.default)?);
            }
        }
        for (name, value) in values {
            let field = declaration
                .fields
                .get(&name)
                .ok_or_else(|| format!("`{name}` is not declared in the `fields` of `{}`", self.script))?;
            let value = if field.kind == PropertyType::Vector {
                field.accept(value.clone()).unwrap_or(value)
            } else {
                value
            };
            let numbers = numbers(&name, field, &value)?;
            self.columns.entry(name).or_default()[row * numbers.len()..][..numbers.len()]
                .copy_from_slice(&numbers);
        }
        Ok(())
    }
}

impl World {
    pub(super) fn join(
        &mut self,
        id: EntityId,
        script: &Name,
        values: BTreeMap<String, Datum>,
        declaration: &Declaration,
    ) -> Result<(), String> {
        if !declaration.handles("each") && !declaration.handles("batch") {
            return Err(format!("`{script}` is no system: it has neither `each` nor `batch`"));
        }
        let index =
            self.systems.iter().position(|system| system.script == *script).unwrap_or(self.systems.len());
        self.systems.extend(
            (index == self.systems.len())
                .then(|| SystemTable { script: script.clone(), ..SystemTable::default() }),
        );
        // The entity's own list spares a search through all members for each new one.
        self.tables.of_mut(ComponentKind::Systems).ensure(id);
        let (system, Some(own)) = (&mut self.systems[index], self.tables.systems.get_mut(id)) else {
            return Ok(());
        };
        let row = own.joined.contains(script).then(|| system.find(id)).flatten();
        own.joined.extend((!own.joined.contains(script)).then(|| script.clone()));
        system.set(row.unwrap_or(system.members.len()), id, values, declaration)
    }

    pub(super) fn leave(&mut self, id: EntityId, script: &Name) {
        if let Some(own) = self.tables.systems.get_mut(id) {
            own.joined.retain(|joined| joined != script);
            own.join = own
                .join
                .iter()
                .filter(|membership| *membership.system != *script)
                .cloned()
                .collect::<Vec<_>>()
                .into();
        }
        for system in self.systems.iter_mut().filter(|system| system.script == *script) {
            system.find(id).into_iter().for_each(|row| system.members[row] = EntityId::default());
        }
    }

    /// Makes members of the entities whose `Systems` name a system that they have not joined.
    pub(super) fn enrol_members(&mut self) -> Result<(), String> {
        self.scratch.members_changed = !self.tables.systems.is_settled();
        if !self.scratch.members_changed {
            return Ok(());
        }
        let wanted = self.tables.systems.iter().flat_map(|(id, own)| {
            own.join
                .iter()
                .filter(|wish| !own.joined.contains(&wish.system))
                .map(move |wish| (id, wish.clone()))
        });
        for (id, wish) in wanted.collect::<Vec<_>>() {
            let values = wish.fields.iter().map(|(name, value)| (name.clone(), value.into())).collect();
            let runtime = self.runtime()?;
            runtime
                .declaration(&wish.system)
                .and_then(|declaration| self.join(id, &wish.system, values, declaration))
                .map_err(|problem| format!("script {problem}"))?;
        }
        self.tables.systems.settle();
        Ok(())
    }

    /// Drops the rows of members that are gone or have left.
    pub(super) fn prune_members(&mut self, index: usize) {
        let (system, own) = (&mut self.systems[index], &self.tables.systems);
        if own.is_settled() && !self.scratch.members_changed {
            return;
        }
        let stays: Vec<bool> = system
            .members
            .iter()
            .map(|&id| own.get(id).is_some_and(|own| own.joined.contains(&system.script)))
            .collect();
        if stays.contains(&false) {
            for column in system.columns.values_mut() {
                *column = column
                    .chunks((column.len() / stays.len()).max(1))
                    .zip(&stays)
                    .filter(|(_, stays)| **stays)
                    .flat_map(|(row, _)| row)
                    .copied()
                    .collect();
            }
            system.members =
                system.members.iter().zip(stays).filter(|(_, stays)| *stays).map(|(&id, _)| id).collect();
        }
    }

    /// A system's own columns and the component fields that it asks for, as buffers of 32-bit floats.
    pub(super) fn lend_columns(
        &mut self,
        index: usize,
        declaration: &Declaration,
    ) -> Result<(Columns, Datum), String> {
        let system = &self.systems[index];
        let mut buffers: BTreeMap<String, Datum> = system
            .columns
            .iter()
            .map(|(name, column)| (name.clone(), buffer(column.iter().map(|number| number.to_le_bytes()))))
            .collect();
        let entities = system
            .members
            .iter()
            .map(|&id| if let Datum::Number(number) = entity_datum(id) { number } else { 0.0 });
        buffers.insert("entity".to_owned(), buffer(entities.map(f64::to_le_bytes)));
        let mut lent = Columns { members: system.members.clone(), fields: Vec::new() };
        for name in &declaration.columns {
            let found = name.split_once('.').and_then(|(component, key)| {
                let kind = ComponentKind::parse(component)?;
                let field = kind.record_shape().authored().find(|field| field.key == key)?;
                Some((kind, field, field.shape.float_count()?))
            });
            let (kind, field, width) = found.ok_or_else(|| {
                format!(
                    "the column `{name}` is not a component's field of numbers, such as `Transform.position`"
                )
            })?;
            let mut column = vec![[0; 4]; lent.members.len() * width];
            self.tables.of_mut(kind).gather(&lent.members, field.key, &mut column);
            buffers.insert(name.clone(), Datum::Buffer(column.into_flattened()));
            lent.fields.push((
                name.clone(),
                kind,
                field.key,
                field.range.unwrap_or([-MAX_NUMBER, MAX_NUMBER]).map(|limit| limit as f32),
            ));
        }
        Ok((lent, Datum::Map(buffers)))
    }

    pub(super) fn return_columns(
        &mut self,
        index: usize,
        lent: &Columns,
        buffers: BTreeMap<String, Datum>,
    ) -> Result<(), String> {
        for (name, column) in &mut self.systems[index].columns {
            column
                .iter_mut()
                .zip(returned(&buffers, name)?)
                .for_each(|(slot, &bytes)| *slot = f32::from_le_bytes(bytes));
        }
        for (name, kind, key, range) in &lent.fields {
            let column = returned(&buffers, name)?;
            if column.len() >= lent.members.len() {
                self.tables.of_mut(*kind).scatter(&lent.members, key, column, *range);
            }
        }
        Ok(())
    }
}
