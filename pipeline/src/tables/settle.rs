//! What can be done once all rows of a table are in: keys, inheritance, and the rows that a mod replaces.

use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashMapExt};
use voxcade_pack::{FieldType, TableSlot};

use super::column::Column;
use super::draft::{Draft, Heir};
use super::keys::{Key, key_text};
use super::values::WRONG;

/// The base's row that each of a mod's own replaces.
type Replaced = HashMap<usize, usize>;

/// How far a row that extends another has got.
enum Progress {
    Waiting(Heir),
    /// Its ancestors are being sought.
    Started,
}

impl Draft<'_> {
    /// Gives the indices of a mod's own rows, if it builds on a table of its base.
    pub fn settle(&mut self) -> Option<Vec<u32>> {
        let replaced = self.index_keys();
        self.inherit(&replaced);
        let own_rows = self.plan.base.is_some().then(|| self.replace(&replaced));
        for (index, column) in self.row.inner.iter().enumerate() {
            let is_list = matches!(column.field.field_type, FieldType::List { .. });
            if column.field.unique && !is_list && index != self.plan.schema.key {
                self.check_unique(index, column);
            }
        }
        own_rows
    }

    pub fn key_text(&self, row: usize) -> String {
        key_text(&self.values.writer, &self.key_column().field.field_type, self.key(row))
    }

    /// The keys of all rows, as they are written.
    pub fn key_texts(&self) -> Vec<String> {
        (0..self.rows.len()).filter(|&row| self.key(row) != WRONG).map(|row| self.key_text(row)).collect()
    }

    /// Each row's value of a field, unless it has none. They are hashed ahead of any lookup, so that the
    /// processor can wait for several lookups at once.
    fn hashes(&self, field: usize) -> Vec<(u32, Key)> {
        let field_type = &self.row.inner[field].field.field_type;
        let mut hashes = Vec::with_capacity(self.rows.len());
        for (row, &slot) in (0..).zip(self.cells.iter().skip(field).step_by(self.width())) {
            if slot != WRONG && !(slot == TableSlot::EMPTY && field_type.is_text()) {
                hashes.push((row, Key::of_slot(&self.values.writer, field_type, slot)));
            }
        }
        hashes
    }

    fn index_keys(&mut self) -> Replaced {
        let mut replaced = Replaced::default();
        self.index.reserve(self.rows.len());
        for (row, key) in self.hashes(self.plan.schema.key) {
            let Some(earlier) = self.index.insert(key, row) else { continue };
            if (earlier as usize) < self.base_rows {
                replaced.insert(row as usize, earlier as usize);
            } else {
                self.index.insert(key, earlier);
                let message =
                    format!("duplicate key: there is already a row `{}`", self.key_text(row as usize));
                self.report_repeat(self.key_column(), row, earlier, message);
            }
        }
        replaced
    }

    fn check_unique(&mut self, field: usize, column: &Column) {
        let mut first_rows = HashMap::with_capacity(self.rows.len());
        for (row, value) in self.hashes(field) {
            match first_rows.entry(value) {
                Entry::Vacant(entry) => _ = entry.insert(row),
                Entry::Occupied(first) => {
                    let other = self.key_text(*first.get() as usize);
                    let message = format!(
                        "{} must be unique, but it is the same as in the row `{other}`",
                        column.subject()
                    );
                    self.report_repeat(column, row, *first.get(), message);
                }
            }
        }
    }

    fn report_repeat(&mut self, column: &Column, row: u32, earlier: u32, message: String) {
        let places = &mut self.values.places;
        let [place, other] = [row, earlier].map(|row| {
            let row = &self.rows[row as usize];
            places.of_field(row, column).unwrap_or_else(|| row.clone())
        });
        let other =
            if places.is_full() { String::new() } else { places.locate(&other, String::new()).place() };
        places.error(&place, message, format!("change one; the other is at {other}"));
    }

    /// Completes the rows that extend others, parents first.
    fn inherit(&mut self, replaced: &Replaced) {
        let heirs = std::mem::take(&mut self.heirs);
        let rows: Vec<usize> = heirs.iter().map(|heir| heir.row).collect();
        let mut unfinished: HashMap<usize, Progress> =
            heirs.into_iter().map(|heir| (heir.row, Progress::Waiting(heir))).collect();
        let mut keys = None;
        for row in rows {
            let mut chain = Vec::new();
            let mut next = Some(row);
            while let Some(progress) = next.and_then(|row| unfinished.get_mut(&row)) {
                let Progress::Waiting(heir) = std::mem::replace(progress, Progress::Started) else { break };
                next = self.parent_of(&heir, replaced, &mut keys);
                if next.is_some_and(|parent| matches!(unfinished.get(&parent), Some(Progress::Started))) {
                    let message = format!(
                        "the row `{}` extends itself, by way of `{}`",
                        self.key_text(heir.row),
                        heir.parent.key
                    );
                    self.values.places.error(
                        &heir.parent.place,
                        message,
                        "clear `extends` in one row of the circle",
                    );
                    next = None;
                }
                chain.push((heir, next));
            }
            for (heir, parent) in chain.into_iter().rev() {
                unfinished.remove(&heir.row);
                self.complete(heir, parent);
            }
        }
    }

    /// A mod's row that names its own key extends the base's row that it replaces.
    fn parent_of(
        &mut self,
        heir: &Heir,
        replaced: &Replaced,
        keys: &mut Option<Vec<String>>,
    ) -> Option<usize> {
        let wanted = &heir.parent.key;
        let key = Key::of_written(&self.key_column().field.field_type, wanted);
        if let Some(&parent) = key.and_then(|key| self.index.get(&key)) {
            let parent = parent as usize;
            return match replaced.get(&parent) {
                Some(&of_base) if parent == heir.row => Some(of_base),
                _ => Some(parent),
            };
        }
        if !self.is_partial {
            let keys = keys.get_or_insert_with(|| self.key_texts());
            let help = self
                .values
                .adviser
                .suggest(wanted, keys)
                .unwrap_or_else(|| "write the key of a row of this table".to_owned());
            self.values.places.error(
                &heir.parent.place,
                format!("there is no row `{wanted}` to extend"),
                help,
            );
        }
        None
    }

    /// Without its parent, whose lack has been reported, nothing can be said of what a row leaves empty.
    fn complete(&mut self, heir: Heir, parent: Option<usize>) {
        let Some(parent) = parent else { return };
        let width = self.width();
        for (index, (column, given)) in self.row.inner.iter().zip(heir.fields).enumerate() {
            let inherited = Some(self.cells[parent * width + index]);
            self.cells[heir.row * width + index] =
                self.values.complete_field(column, &self.rows[heir.row], given, inherited);
        }
    }

    /// Moves each row that replaces one of the base's into that one's place.
    fn replace(&mut self, replaced: &Replaced) -> Vec<u32> {
        let mut order: Vec<usize> = (0..self.rows.len()).filter(|row| !replaced.contains_key(row)).collect();
        for (&own, &base) in replaced {
            order[base] = own;
        }
        let width = self.width();
        self.cells = order.iter().flat_map(|row| &self.cells[row * width..][..width]).copied().collect();
        self.rows = order.iter().map(|&row| self.rows[row].clone()).collect();
        (0..).zip(order).filter(|&(_, row)| row >= self.base_rows).map(|(index, _)| index).collect()
    }
}
