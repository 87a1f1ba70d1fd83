//! What a field is when its row gives nothing for it.

use voxcade_pack::{FieldType, TableSlot};

use super::{Given, Values, WRONG};
use crate::tables::column::Column;
use crate::tables::place::Place;

const EMPTY_ADVICE: &str = "fill it in, or give the field a `default` or `\"optional\": true`";

/// Whose value is being completed, and so where to report that one is missing.
#[derive(Clone, Copy)]
enum Owner<'a> {
    Row(&'a Place),
    /// A cell or a JSON value that holds it among others.
    Value(&'a Place),
}

impl Values<'_> {
    /// Reads the default of every column. `table` is the place of the table's declaration.
    pub fn read_defaults(&mut self, row: &Column, table: &Place) {
        // That of a record may rest on those of its fields.
        for column in row.all().into_iter().rev() {
            if let Some(default) = &column.field.default {
                let place = table.within(|_| column.declared_at.key("default"));
                let given = self.json(column, &place, default);
                self.seen[column.id].default = Some(self.complete_within(column, &place, given));
            }
        }
    }

    /// The value of a row's field. `inherited` is that of the row which it extends.
    #[inline]
    pub fn complete_field(
        &mut self,
        column: &Column,
        row: &Place,
        given: Given,
        inherited: Option<TableSlot>,
    ) -> TableSlot {
        match given {
            Given::Value(slot) => slot,
            _ => self.complete(column, Owner::Row(row), given, inherited),
        }
    }

    /// The value of an item of a list, or of anything else that was written as a whole at `place`.
    pub(super) fn complete_within(&mut self, column: &Column, place: &Place, given: Given) -> TableSlot {
        self.complete(column, Owner::Value(place), given, None)
    }

    fn complete(
        &mut self,
        column: &Column,
        owner: Owner,
        given: Given,
        inherited: Option<TableSlot>,
    ) -> TableSlot {
        let field = column.field;
        let fallback = inherited.or(self.seen[column.id].default);
        let can_be_empty =
            matches!(field.field_type, FieldType::String | FieldType::List { .. }) && !field.required;
        match (given, fallback) {
            (Given::Value(slot), _) | (Given::Nothing, Some(slot)) => slot,
            (Given::Fields(fields), _) => self.complete_record(column, owner, fields, fallback),
            _ if field.optional => TableSlot::NULL,
            _ if can_be_empty => TableSlot::EMPTY,
            _ if column.is_record() => {
                self.complete_record(column, owner, vec![Given::Nothing; column.inner.len()], None)
            }
            _ => self.missing(column, owner),
        }
    }

    fn complete_record(
        &mut self,
        record: &Column,
        owner: Owner,
        fields: Vec<Given>,
        fallback: Option<TableSlot>,
    ) -> TableSlot {
        if self.is_full() {
            return WRONG;
        }
        let mut slots = Vec::with_capacity(fields.len());
        for (index, (column, given)) in record.inner.iter().zip(fields).enumerate() {
            let inherited = fallback.and_then(|record| self.writer.items(record).get(index).copied());
            slots.push(self.complete(column, owner, given, inherited));
        }
        self.add_items(&slots)
    }

    pub(super) fn explicitly_empty(&mut self, column: &Column, place: &Place) -> TableSlot {
        if column.field.required { self.missing(column, Owner::Value(place)) } else { TableSlot::EMPTY }
    }

    fn missing(&mut self, column: &Column, owner: Owner) -> TableSlot {
        let place = match owner {
            Owner::Value(place) => place.clone(),
            Owner::Row(row) => match self.places.of_field(row, column) {
                Some(place) => place,
                None => return self.missing_column(column, row),
            },
        };
        let message = format!("{} is empty, but it must be {}", column.subject(), column.wanted());
        self.wrong(&place, message, if column.field.required { "fill it in" } else { EMPTY_ADVICE })
    }

    /// One error serves for all the rows of a sheet.
    fn missing_column(&mut self, column: &Column, row: &Place) -> TableSlot {
        if let Place::Cell { sheet, .. } = row
            && self.lacking_columns.insert((*sheet, column.id))
        {
            let help = "add it, or give the field a `default` or `\"optional\": true`";
            self.places.error(
                &self.places.of_header(row),
                format!("there is no column `{}`", column.header),
                help,
            );
        }
        WRONG
    }
}
