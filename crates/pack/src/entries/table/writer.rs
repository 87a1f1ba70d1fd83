//! Making the entry of a table.

use super::schema::TableSchema;
use super::slot::TableSlot;
use crate::Blob;
use crate::entries::arrays;
use crate::entries::decode::to_json;

/// Holds the text, lists, vectors and records that the slots of a table point at.
#[derive(Default)]
pub struct TableWriter {
    items: Vec<TableSlot>,
    text: String,
}

impl TableWriter {
    /// The slot for a string, an enum's word, a key or a name.
    #[inline]
    pub fn add_text(&mut self, text: &str) -> TableSlot {
        if text.is_empty() {
            return TableSlot::EMPTY;
        }
        let slot = TableSlot::span(self.text.len(), text.len());
        self.text.push_str(text);
        slot
    }

    /// The slot for a list, a vector, or a record with a slot for each field.
    #[inline]
    pub fn add_items(&mut self, items: &[TableSlot]) -> TableSlot {
        if items.is_empty() {
            return TableSlot::EMPTY;
        }
        let slot = TableSlot::span(self.items.len(), items.len());
        self.items.extend_from_slice(items);
        slot
    }

    /// What [`Self::add_text`] was given. Null gives nothing.
    #[inline]
    pub fn text(&self, slot: TableSlot) -> &str {
        self.text.get(slot.to_span()).unwrap_or_default()
    }

    /// What [`Self::add_items`] was given. Null gives nothing.
    #[inline]
    pub fn items(&self, slot: TableSlot) -> &[TableSlot] {
        self.items.get(slot.to_span()).unwrap_or_default()
    }

    /// The entry. `cells` has a slot for each field of each row. A mod that builds on a table of its base
    /// gives the indices of the rows that it adds or replaces as `patched`.
    pub fn finish(&self, schema: &TableSchema, cells: &[TableSlot], patched: Option<&[u32]>) -> Blob {
        let schema = to_json(schema);
        let parts = [
            schema.bytes(),
            bytemuck::cast_slice(cells),
            bytemuck::cast_slice(&self.items),
            self.text.as_bytes(),
            bytemuck::cast_slice(patched.unwrap_or_default()),
        ];
        arrays::encode(&[patched.is_some().into()], &parts)
    }
}
