//! Tables that users declare: rows of typed fields.

mod check;
mod schema;
mod slot;
mod value;
mod writer;

use std::collections::HashMap;
use std::sync::OnceLock;

use check::Checker;
pub use schema::{FieldType, TableField, TableSchema};
pub use slot::TableSlot;
use value::Heap;
pub use value::{TableList, TableRow, TableValue};
pub use writer::TableWriter;

use super::arrays::Arrays;
use super::decode::decode_entry;
use super::malformed::Malformed;
use crate::{Error, Kind, Pack};

/// The largest whole number in a table. Every language that keeps numbers as 64-bit floats can hold it.
pub const MAX_TABLE_INT: i64 = (1 << 53) - 1;
/// The most bytes that a table's values, text and field names come to when nothing is shared.
const MAX_TABLE_SIZE: usize = 1 << 30;

/// The rows of a table, borrowed from its entry.
///
/// ```
/// use voxcade_pack::{FieldType, Table, TableField, TableSchema, TableSlot, TableWriter};
///
/// let fields = vec![TableField::new("id", FieldType::String), TableField::new("price", FieldType::Int)];
/// let mut writer = TableWriter::default();
/// let cells = [writer.add_text("sword"), TableSlot::int(120)];
/// let entry = writer.finish(&TableSchema::new(0, fields), &cells, None);
///
/// let items = Table::from_entry("items", entry.bytes())?;
/// let price = items.row("sword").and_then(|sword| sword.get("price")?.as_i64());
/// assert_eq!(price, Some(120));
/// # Ok::<(), voxcade_pack::Error>(())
/// ```
#[derive(Debug)]
pub struct Table<'a> {
    schema: TableSchema,
    cells: &'a [TableSlot],
    heap: Heap<'a>,
    patched: Option<&'a [u32]>,
    index: OnceLock<HashMap<String, usize>>,
}

impl<'a> Table<'a> {
    /// Checks the bytes of an entry, which must be aligned to 4. Errors call it `name`.
    pub fn from_entry(name: &str, bytes: &'a [u8]) -> Result<Self, Error> {
        Self::decode(bytes).map_err(|cause| Error::in_entry(Kind::Table, name, cause))
    }

    fn decode(bytes: &'a [u8]) -> Result<Self, Malformed> {
        let arrays = Arrays::decode(bytes)?;
        let [flags] = arrays.fields()?;
        let schema: TableSchema = serde_json::from_slice(arrays.get(0)?)?;
        let key = schema.fields.get(schema.key).ok_or(Malformed::Values)?;
        if key.optional || !key.field_type.is_text() && !key.field_type.is_int() {
            return Err(Malformed::Values);
        }
        let text = str::from_utf8(arrays.get(3)?).map_err(|_| Malformed::Array(3))?;
        let table = Self {
            schema,
            cells: arrays.get(1)?,
            heap: Heap { items: arrays.get(2)?, text },
            patched: if flags & 1 == 0 { None } else { Some(arrays.get(4)?) },
            index: OnceLock::new(),
        };
        let mut checker = Checker::new(table.heap);
        for slots in table.cells.chunks(table.schema.fields.len()) {
            checker.record(&table.schema.fields, slots)?;
        }
        let patched = table.patched.unwrap_or_default();
        if !patched.is_sorted_by(|a, b| a < b) || patched.iter().any(|&row| row as usize >= table.len()) {
            return Err(Malformed::Values);
        }
        Ok(table)
    }

    /// What its rows are made of.
    pub fn schema(&self) -> &TableSchema {
        &self.schema
    }

    /// How many rows it has.
    pub fn len(&self) -> usize {
        self.cells.len() / self.schema.fields.len()
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Its rows, in the order of their sources.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = TableRow<'_>> {
        (0..self.len()).map(|index| self.row_at(index))
    }

    /// The key of each row: text, or a whole number.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = TableValue<'_>> {
        self.rows().map(|row| row.at(self.schema.key))
    }

    /// The row with this key. The first call makes an index.
    pub fn row(&self, key: impl std::fmt::Display) -> Option<TableRow<'_>> {
        let index = self.index.get_or_init(|| self.keys().map(|key| key.to_string()).zip(0..).collect());
        index.get(&key.to_string()).map(|&index| self.row_at(index))
    }

    /// For a mod's table that builds on one of its base, the rows that the mod adds or replaces. Its
    /// other rows are the base's, as they were when the mod was baked.
    pub fn patched_rows(&self) -> Option<impl ExactSizeIterator<Item = TableRow<'_>>> {
        Some(self.patched?.iter().map(|&index| self.row_at(index as usize)))
    }

    /// A JSON list with an object for each row, one to a line. `serde_json` reads it into your own types.
    pub fn to_json(&self) -> String {
        let mut json = "[".to_owned();
        for (index, row) in self.rows().enumerate() {
            json += if index == 0 { "\n  " } else { ",\n  " };
            json += &TableValue::Record(row).to_string();
        }
        json + "\n]\n"
    }

    fn row_at(&self, index: usize) -> TableRow<'_> {
        let fields = &self.schema.fields;
        TableRow { fields, slots: &self.cells[index * fields.len()..][..fields.len()], heap: self.heap }
    }
}

impl Pack {
    /// A table. Each call checks all its rows, so keep the result.
    pub fn table(&self, name: &str) -> Result<Table<'_>, Error> {
        decode_entry(self, Kind::Table, name, Table::decode)
    }
}
