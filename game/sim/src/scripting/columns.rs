//! What a `batch` handler is given: its system's fields, and fields of components, as buffers of 32-bit floats.
//!
//! The buffers are the VM's. They are filled and read where they lie, so a number is moved once each way.

use std::collections::BTreeMap;

use voxcade_defs::components::Transform;
use voxcade_defs::{ComponentKind, EntityId, MAX_NUMBER};
use voxcade_script::{CallError, Datum, Declaration, Meter, Returned};

use super::members::{SystemTable, check_finite};
use super::values::entity_number;
use crate::entities::{FloatField, Tables};

/// Bytes of a column that are filled or stored in a step of work.
const BYTES_PER_STEP: usize = 32;
/// Numbers of a system's field that are passed over together, if the handler has changed none of them.
const BLOCK: usize = 1024;

/// A component field that a system asks for.
struct ComponentColumn {
    name: String,
    kind: ComponentKind,
    field: FloatField,
}

/// One turn of a `batch` handler.
pub struct Batch {
    /// As they were when it began.
    members: Vec<EntityId>,
    components: Vec<ComponentColumn>,
}

impl ComponentColumn {
    /// `name` is as `Transform.position`, or `Transform.position.x` for one axis.
    fn parse(name: &str) -> Option<Self> {
        let mut parts = name.splitn(3, '.');
        let kind = ComponentKind::parse(parts.next()?)?;
        let key = parts.next()?;
        let declared = kind.record_info().authored().find(|field| field.key == key)?;
        let numbers = match (declared.value_type.float_count()?, parts.next()) {
            (width, None) => 0..width,
            (3, Some("x")) => 0..1,
            (3, Some("y")) => 1..2,
            (3, Some("z")) => 2..3,
            _ => return None,
        };
        let limits = declared.range.unwrap_or([-MAX_NUMBER, MAX_NUMBER]).map(|limit| limit as f32);
        Some(Self { name: name.to_owned(), kind, field: FloatField { key: declared.key, numbers, limits } })
    }

    // Looking a field up by its key takes longer than copying it, so the two that crowds move by are known here.

    fn gather(&self, tables: &mut Tables, members: &[EntityId], column: &mut [[u8; 4]]) {
        let field = &self.field;
        match (self.kind, field.key) {
            (ComponentKind::Transform, "position") => {
                tables.transform.gather_by(position, members, field, column)
            }
            (ComponentKind::Transform, "rotation") => {
                tables.transform.gather_by(rotation, members, field, column)
            }
            _ => tables.of_mut(self.kind).gather(members, field, column),
        }
    }

    fn scatter(&self, tables: &mut Tables, members: &[EntityId], column: &[[u8; 4]]) {
        let field = &self.field;
        match (self.kind, field.key) {
            (ComponentKind::Transform, "position") => {
                tables.transform.scatter_by(position, members, field, column)
            }
            (ComponentKind::Transform, "rotation") => {
                tables.transform.scatter_by(rotation, members, field, column)
            }
            _ => tables.of_mut(self.kind).scatter(members, field, column),
        }
    }
}

fn position(transform: &mut Transform) -> &mut [f32] {
    AsMut::<[f32; 3]>::as_mut(&mut transform.position)
}

fn rotation(transform: &mut Transform) -> &mut [f32] {
    AsMut::<[f32; 3]>::as_mut(&mut transform.rotation)
}

impl Batch {
    /// `table` must have members.
    pub fn new(table: &SystemTable, declaration: &Declaration, meter: &Meter) -> Result<Self, CallError> {
        let mut components = Vec::new();
        for name in &declaration.columns {
            let Some(column) = ComponentColumn::parse(name) else {
                return Err(CallError::Refused(format!(
                    "the column `{name}` is not a component's field of numbers, such as `Transform.position`"
                )));
            };
            meter.charge(table.members.len() as u64)?;
            components.push(column);
        }
        Ok(Self { members: table.members.clone(), components })
    }

    /// The bytes of each column, by its name.
    pub fn sizes(&self, table: &SystemTable) -> Datum {
        let mut sizes = BTreeMap::new();
        for (name, column) in &table.columns {
            sizes.insert(name.clone(), size_of_val(column.as_slice()).into_datum());
        }
        sizes.insert("entity".to_owned(), (self.members.len() * size_of::<f64>()).into_datum());
        for column in &self.components {
            let numbers = self.members.len() * column.field.numbers.len();
            sizes.insert(column.name.clone(), (numbers * size_of::<f32>()).into_datum());
        }
        Datum::Map(sizes)
    }

    /// The columns that are stored after the handler.
    pub fn written(&self, table: &SystemTable) -> Datum {
        let names = table.columns.keys().chain(self.components.iter().map(|column| &column.name));
        Datum::List(names.map(|name| name.as_str().into()).collect())
    }

    fn component(&self, name: &str) -> Option<&ComponentColumn> {
        self.components.iter().find(|column| column.name == name)
    }

    /// Writes all of a column, over whatever the buffer held.
    pub fn fill(&self, table: &SystemTable, tables: &mut Tables, name: &str, bytes: &mut [u8]) {
        if let Some(column) = self.component(name) {
            column.gather(tables, &self.members, bytes.as_chunks_mut().0);
        } else if name == "entity" {
            for (slot, &id) in bytes.as_chunks_mut().0.iter_mut().zip(&self.members) {
                *slot = entity_number(id).unwrap_or(0.0).to_le_bytes();
            }
        } else if let Some(column) = table.columns.get(name) {
            for (slot, number) in bytes.as_chunks_mut().0.iter_mut().zip(column) {
                *slot = number.to_le_bytes();
            }
        }
    }

    /// Keeps what the handler has left in a column, which may be another buffer of another length.
    pub fn store(
        &self,
        table: &mut SystemTable,
        tables: &mut Tables,
        name: &str,
        bytes: &[u8],
    ) -> Result<(), CallError> {
        let (returned, _) = bytes.as_chunks();
        if let Some(column) = table.columns.get_mut(name) {
            store_changes(name, column, returned)?;
        }
        if let Some(column) = self.component(name) {
            check_finite(name, numbers(returned))?;
            column.scatter(tables, &self.members, returned);
        }
        Ok(())
    }
}

/// The steps of work to fill or store a column.
pub fn steps(bytes: &[u8]) -> u64 {
    (bytes.len() / BYTES_PER_STEP) as u64
}

fn numbers(column: &[[u8; 4]]) -> impl Iterator<Item = f32> + Clone {
    column.iter().map(|&bytes| f32::from_le_bytes(bytes))
}

fn store_changes(name: &str, column: &mut [f32], returned: &[[u8; 4]]) -> Result<(), CallError> {
    let (returned, excess) = returned.split_at(column.len().min(returned.len()));
    for (kept, returned) in column.chunks_mut(BLOCK).zip(returned.chunks(BLOCK)) {
        // With no early exit, so that it becomes vector instructions.
        let pairs = kept.iter().zip(numbers(returned));
        if pairs.fold(0, |changes, (old, new)| changes | (old.to_bits() ^ new.to_bits())) != 0 {
            check_finite(name, numbers(returned))?;
            for (slot, number) in kept.iter_mut().zip(numbers(returned)) {
                *slot = number;
            }
        }
    }
    check_finite(name, numbers(excess))
}
