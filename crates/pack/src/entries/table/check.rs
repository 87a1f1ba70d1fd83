//! Checks that every slot of a table can be read as its field says.

use super::schema::{FieldType, TableField};
use super::slot::TableSlot;
use super::value::Heap;
use super::{MAX_TABLE_INT, MAX_TABLE_SIZE};
use crate::entries::malformed::Malformed;

/// Slots can share what they point at, so a small entry could stand for a vast table.
pub struct Checker<'a> {
    heap: Heap<'a>,
    /// Bytes so far, with nothing shared.
    size: usize,
}

impl<'a> Checker<'a> {
    pub fn new(heap: Heap<'a>) -> Self {
        Self { heap, size: 0 }
    }

    pub fn record(&mut self, fields: &[TableField], slots: &[TableSlot]) -> Result<(), Malformed> {
        if fields.len() != slots.len() {
            return Err(Malformed::Values);
        }
        fields.iter().zip(slots).try_for_each(|(field, &slot)| self.value(field, slot))
    }

    fn value(&mut self, field: &TableField, slot: TableSlot) -> Result<(), Malformed> {
        self.size += size_of::<TableSlot>() + field.name.len();
        if self.size > MAX_TABLE_SIZE {
            return Err(Malformed::TableSize);
        }
        let items = self.heap.items.get(slot.to_span());
        let is_valid = match (&field.field_type, items) {
            _ if slot == TableSlot::NULL => field.optional,
            (FieldType::Bool | FieldType::Color, _) => true,
            (FieldType::Float, _) => slot.to_float().is_finite(),
            (FieldType::Vector { size }, Some(items)) => {
                items.len() == *size && *size <= 4 && items.iter().all(|item| item.to_float().is_finite())
            }
            (FieldType::List { of }, Some(items)) => {
                return items.iter().try_for_each(|&item| self.value(of, item));
            }
            (FieldType::Record { fields }, Some(items)) => return self.record(fields, items),
            (field_type, _) if field_type.is_int() => {
                (-MAX_TABLE_INT..=MAX_TABLE_INT).contains(&slot.to_int())
            }
            (field_type, _) => field_type.is_text() && self.text(slot),
        };
        if is_valid { Ok(()) } else { Err(Malformed::Values) }
    }

    fn text(&mut self, slot: TableSlot) -> bool {
        let Some(text) = self.heap.text.get(slot.to_span()) else { return false };
        self.size += text.len();
        true
    }
}
