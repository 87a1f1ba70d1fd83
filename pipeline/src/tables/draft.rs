//! A table while its rows come in.

use std::ops::ControlFlow;

use serde_json::Value;
use voxcade_pack::{TableSlot, TableValue};

use super::column::Column;
use super::header::EXTENDS;
use super::keys::KeyIndex;
use super::place::Place;
use super::plan::Plan;
use super::values::{Given, MAX_VALUES, Values, WRONG};
use crate::catalog::Catalog;

const MAX_ROWS: usize = 2_000_000;

/// The key of the row that a row extends.
pub struct Parent {
    pub key: String,
    pub place: Place,
}

/// A row that extends another, and so has to wait for it.
pub struct Heir {
    pub row: usize,
    pub parent: Parent,
    pub fields: Vec<Given>,
}

pub struct Draft<'a> {
    pub plan: &'a Plan<'a>,
    /// A record of the table's fields.
    pub row: &'a Column<'a>,
    pub values: Values<'a>,
    /// That of the table's first declaration.
    pub place: Place,
    /// A slot for each field of each row.
    pub cells: Vec<TableSlot>,
    /// The place of each row.
    pub rows: Vec<Place>,
    /// How many of the rows, from the first, are a base pack's.
    pub base_rows: usize,
    pub heirs: Vec<Heir>,
    /// It stays set once the heirs are settled.
    pub has_heirs: bool,
    /// Empty until all rows are in.
    pub index: KeyIndex,
    /// Whether rows are missing, so that nothing can be said of a key that is not among the rest.
    pub is_partial: bool,
    is_full: bool,
}

impl<'a> Draft<'a> {
    pub fn new(plan: &'a Plan<'a>, row: &'a Column<'a>, catalog: &'a Catalog) -> Self {
        let declared = plan.parts[0].declared;
        let mut values = Values::new(catalog, row);
        let place = values.places.in_json(declared.file, declared.declaration.pointer.clone());
        values.read_defaults(row, &place);
        Self {
            plan,
            row,
            values,
            place,
            cells: Vec::new(),
            rows: Vec::new(),
            base_rows: 0,
            heirs: Vec::new(),
            has_heirs: false,
            index: KeyIndex::default(),
            is_partial: plan.has_errors,
            is_full: false,
        }
    }

    pub fn width(&self) -> usize {
        self.row.inner.len()
    }

    /// Makes room at once for rows that are about to come. If there is none, they may yet be fewer.
    pub fn expect_rows(&mut self, rows: usize) {
        let rows = rows.min(MAX_ROWS).min(MAX_VALUES / self.width());
        self.rows.try_reserve(rows).ok();
        self.cells.try_reserve(rows * self.width()).ok();
    }

    pub fn key_column(&self) -> &'a Column<'a> {
        &self.row.inner[self.plan.schema.key]
    }

    /// The key of a row.
    pub fn key(&self, row: usize) -> TableSlot {
        self.cells[row * self.width() + self.plan.schema.key]
    }

    /// Starts with the rows of the base's table. They are read as any others, since a mod may declare more
    /// fields, or more words of an enum.
    pub fn add_base_rows(&mut self) {
        let Some(base) = &self.plan.base else { return };
        let place = self.place.clone();
        match base.table(&self.plan.id.name) {
            Ok(table) if table.schema().key_field().name == self.key_column().field.name => {
                let as_json = |row| serde_json::to_value(TableValue::Record(row)).unwrap_or_default();
                _ = table.rows().try_for_each(|row| self.add_json_row(place.clone(), &as_json(row)));
                self.base_rows = self.rows.len();
            }
            Ok(table) => {
                let message =
                    format!("the base pack's table has the key `{}`", table.schema().key_field().name);
                self.values.places.error(
                    &place,
                    message,
                    "use that key, or drop its rows with `\"replace\": true`",
                );
            }
            Err(error) => {
                self.values.places.error(&place, format!("in a base pack, {error}"), "bake that again")
            }
        }
    }

    pub fn add_json_row(&mut self, place: Place, row: &Value) -> ControlFlow<()> {
        let Value::Object(object) = row else {
            let help = format!("write it as in `{}`", self.row.example());
            self.values.places.error(&place, "a row must be an object".to_owned(), help);
            return ControlFlow::Continue(());
        };
        let mut fields = self.values.json_fields(self.row, &place, object);
        let is_own_field = || self.row.inner.iter().any(|column| column.field.name == EXTENDS);
        let parent = match object.get(EXTENDS) {
            Some(parent) if !parent.is_null() && parent != "" && !is_own_field() => Some(Parent {
                key: parent.as_str().map_or_else(|| parent.to_string(), str::to_owned),
                place: place.within(|row| row.key(EXTENDS)),
            }),
            _ => None,
        };
        self.add_row(place, &mut fields, parent)
    }

    /// Takes what is given for each field, and leaves nothing in its place. It breaks once the table is full.
    pub fn add_row(&mut self, place: Place, fields: &mut [Given], parent: Option<Parent>) -> ControlFlow<()> {
        if self.rows.len() == MAX_ROWS || self.values.count_stored(fields.len()) > MAX_VALUES {
            return self.refuse(&place);
        }
        let key_column = self.key_column();
        let key = match fields[self.plan.schema.key] {
            Given::Value(key) if key != TableSlot::EMPTY || key_column.field.field_type.is_int() => key,
            _ => {
                let place = self.values.places.of_field(&place, key_column).unwrap_or(place);
                let help = "every row needs its key; to make this row a note, start it with `# `";
                self.values.places.error(&place, format!("this row has no {}", key_column.subject()), help);
                fields.fill(Given::Nothing);
                return ControlFlow::Continue(());
            }
        };
        if let Some(parent) = parent {
            let keys = (0..fields.len()).map(|index| if index == self.plan.schema.key { key } else { WRONG });
            self.cells.extend(keys);
            let fields = fields.iter_mut().map(std::mem::take).collect();
            self.has_heirs = true;
            self.heirs.push(Heir { row: self.rows.len(), parent, fields });
        } else {
            for (column, given) in self.row.inner.iter().zip(fields) {
                self.cells.push(self.values.complete_field(column, &place, std::mem::take(given), None));
            }
        }
        self.rows.push(place);
        ControlFlow::Continue(())
    }

    /// Reports, once, that the table is too large.
    pub fn refuse(&mut self, place: &Place) -> ControlFlow<()> {
        if !self.is_full {
            let message =
                format!("here the table passes the limit of {MAX_ROWS} rows or {MAX_VALUES} values");
            self.values.places.error(place, message, "split it into several tables");
        }
        self.is_full = true;
        self.is_partial = true;
        ControlFlow::Break(())
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }
}
