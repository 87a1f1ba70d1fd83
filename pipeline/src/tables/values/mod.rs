//! Turns what is written for a field into a checked value. Cells and JSON differ only in how they spell one.

mod cells;
mod empty;
mod json;

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use voxcade_pack::{FieldType, MAX_TABLE_INT, TableSlot, TableWriter};

use super::column::{Column, kind_named};
use super::declarations::DecimalMark;
use super::keys::{Adviser, Key};
use super::place::{Place, Places};
use crate::catalog::{Catalog, Lookup, reference_name};
use crate::names::{AssetId, list_some, suggest};

/// What a row says of a field.
#[derive(Clone, Default)]
pub enum Given {
    #[default]
    Nothing,
    Value(TableSlot),
    /// Some fields of a record.
    Fields(Vec<Given>),
}

/// The most values in a table: those of its rows, lists, vectors and records.
pub const MAX_VALUES: usize = 32_000_000;

/// Stands for a value whose mistake has been reported.
pub const WRONG: TableSlot = TableSlot::NULL;

/// The value of a `ref`, to be checked once its table has been read.
pub struct Reference {
    pub slot: TableSlot,
    pub place: Place,
}

/// What has been read for one column.
#[derive(Default)]
pub struct Seen {
    /// The words of an enum and the names of assets, as they were written.
    spellings: HashMap<String, TableSlot>,
    words: Option<Words>,
    pub default: Option<TableSlot>,
    pub references: Vec<Reference>,
}

/// The index of each word of an enum. Of two that are alike, the first counts.
#[derive(Default)]
struct Words {
    exact: HashMap<String, usize>,
    in_any_case: HashMap<String, usize>,
}

impl Words {
    fn new(words: &[String]) -> Self {
        let mut indices = Self::default();
        for (index, word) in words.iter().enumerate() {
            indices.exact.entry(word.clone()).or_insert(index);
            indices.in_any_case.entry(word.trim().to_lowercase()).or_insert(index);
        }
        indices
    }

    fn find(&self, text: &str) -> Option<usize> {
        self.exact.get(text).or_else(|| self.in_any_case.get(&text.trim().to_lowercase())).copied()
    }
}

/// What the numbers of one sheet have shown of its decimal mark.
#[derive(Default)]
pub struct Marks {
    pub declared: Option<DecimalMark>,
    has_decimal_comma: bool,
    /// Numbers such as `1.250`, each with its place.
    doubtful: Vec<(Place, String)>,
}

pub struct Values<'a> {
    catalog: &'a Catalog,
    pub writer: TableWriter,
    pub places: Places,
    /// By the id of the column.
    pub seen: Vec<Seen>,
    /// The assets that values name.
    pub uses: BTreeSet<AssetId>,
    pub marks: Marks,
    pub adviser: Adviser,
    /// The names that mean no asset, each after the index of its error.
    missing_assets: Vec<(usize, AssetId)>,
    /// How many values have been stored.
    stored: usize,
    /// The unknown keys of JSON rows that have been looked at.
    stray_keys: HashSet<String>,
    /// The fields that a sheet has been told it lacks, each after that sheet's index.
    lacking_columns: HashSet<(u32, usize)>,
}

impl Given {
    /// What is given for one of the `count` fields of a record. It replaces a value for the whole.
    pub fn field_mut(&mut self, index: usize, count: usize) -> &mut Self {
        match self {
            Self::Fields(fields) => &mut fields[index],
            _ => {
                *self = Self::Fields(vec![Self::Nothing; count]);
                self.field_mut(index, count)
            }
        }
    }
}

impl<'a> Values<'a> {
    pub fn new(catalog: &'a Catalog, row: &Column) -> Self {
        Self {
            catalog,
            writer: TableWriter::default(),
            places: Places::default(),
            seen: row.all().iter().map(|_| Seen::default()).collect(),
            uses: BTreeSet::new(),
            marks: Marks::default(),
            adviser: Adviser::default(),
            missing_assets: Vec::new(),
            stored: 0,
            stray_keys: HashSet::default(),
            lacking_columns: HashSet::default(),
        }
    }

    /// Gives better help with the names that mean no asset.
    pub fn advise_on_assets(&mut self, adviser: &mut Adviser) {
        let catalog = self.catalog;
        for (error, wanted) in &self.missing_assets {
            if adviser.can_compare(catalog.assets.len() + catalog.base.len())
                && let Some(help) = catalog.advice(wanted.kind, &wanted.name)
            {
                self.places.set_help(*error, help);
            }
        }
    }

    /// Notes that more values are stored, and gives how many there are in all.
    pub fn count_stored(&mut self, more: usize) -> usize {
        self.stored += more;
        self.stored
    }

    /// The most that a reader's values can take besides the entry's own text, if no row inherits. None if
    /// there are defaults, which can be of any size.
    pub fn most_bytes_read(&self, row: &Column) -> Option<usize> {
        if self.seen.iter().any(|seen| seen.default.is_some()) {
            return None;
        }
        let words = self.seen.iter().flat_map(|seen| seen.spellings.values());
        let longest_word = words.map(|&slot| self.writer.text(slot).len()).max().unwrap_or(0);
        let longest_name = row.all().iter().map(|column| column.field.name.len()).max().unwrap_or(0);
        self.stored.checked_mul(size_of::<TableSlot>() + longest_name + longest_word)
    }

    /// Defaults can make many values of a few bytes, so this holds to the limit within a row too.
    fn add_items(&mut self, items: &[TableSlot]) -> TableSlot {
        if self.count_stored(items.len()) > MAX_VALUES { WRONG } else { self.writer.add_items(items) }
    }

    fn is_full(&self) -> bool {
        self.stored > MAX_VALUES
    }

    fn wrong(&mut self, place: &Place, message: String, help: impl Into<String>) -> TableSlot {
        self.places.error(place, message, help);
        WRONG
    }

    /// Reports that a value "must be" something that it is not.
    fn must_be(
        &mut self,
        column: &Column,
        place: &Place,
        wanted: &str,
        found: &str,
        help: impl Into<String>,
    ) -> TableSlot {
        self.wrong(place, format!("{} must be {wanted}, but it is {found}", column.subject()), help)
    }

    /// The value of a field that holds a number, or of one number of a vector.
    fn number(&mut self, column: &Column, place: &Place, number: f64) -> TableSlot {
        let field = column.field;
        let is_int = field.field_type.is_int();
        let wanted = match (field.min, field.max) {
            _ if is_int && number.fract() != 0.0 => {
                let help = "round it, or make the field a `float`";
                return self.must_be(column, place, &column.wanted(), &number.to_string(), help);
            }
            _ if is_int && number.abs() > MAX_TABLE_INT as f64 => {
                let message =
                    format!("{} is past the limit of {MAX_TABLE_INT} for an `int`", column.subject());
                return self.wrong(place, message, "for a long id, make the field a `string`");
            }
            (Some(min), Some(max)) if !(min..=max).contains(&number) => format!("from {min} to {max}"),
            (Some(min), None) if number < min => format!("at least {min}"),
            (None, Some(max)) if number > max => format!("at most {max}"),
            _ if is_int => return self.note_reference(column, place, TableSlot::int(number as i64)),
            _ => return TableSlot::float(number),
        };
        self.must_be(column, place, &wanted, &number.to_string(), "change it, or the field's `min` and `max`")
    }

    /// The value of a field that holds text, which is not empty.
    fn text(&mut self, column: &Column, place: &Place, text: &str) -> TableSlot {
        let field_type = &column.field.field_type;
        if !matches!(field_type, FieldType::Enum { .. } | FieldType::Asset { .. }) {
            if column.pattern.as_ref().is_some_and(|pattern| !pattern.is_match(text)) {
                let pattern = column.field.pattern.as_deref().unwrap_or_default();
                let message =
                    format!("{} must match the pattern `{pattern}`, but it is `{text}`", column.subject());
                // The row keeps its key, so that references to it bring no more errors.
                self.places.error(place, message, "change it, or the field's `pattern`");
            }
            let slot = self.writer.add_text(text);
            return self.note_reference(column, place, slot);
        }
        if let Some(&slot) = self.seen[column.id].spellings.get(text) {
            return slot;
        }
        let slot = match field_type {
            FieldType::Enum { values } => self.word(column, place, values, text),
            FieldType::Asset { kind } => self.asset(place, kind, text),
            _ => WRONG,
        };
        if slot != WRONG {
            self.seen[column.id].spellings.insert(text.to_owned(), slot);
        }
        slot
    }

    fn note_reference(&mut self, column: &Column, place: &Place, slot: TableSlot) -> TableSlot {
        if matches!(column.field.field_type, FieldType::Ref { .. }) {
            self.seen[column.id].references.push(Reference { slot, place: place.clone() });
        }
        slot
    }

    fn word(&mut self, column: &Column, place: &Place, words: &[String], text: &str) -> TableSlot {
        if let Some(index) = self.seen[column.id].words.get_or_insert_with(|| Words::new(words)).find(text) {
            return self.writer.add_text(&words[index]);
        }
        let help = self
            .adviser
            .suggest(text, words)
            .unwrap_or_else(|| format!("it can be {}", list_some(words.iter())));
        self.must_be(column, place, &column.wanted(), &format!("`{text}`"), help)
    }

    fn asset(&mut self, place: &Place, kind: &str, text: &str) -> TableSlot {
        let catalog = self.catalog;
        let wanted = reference_name(text);
        let Some(kind) = kind_named(kind) else {
            return self.wrong(
                place,
                format!("this release has no assets of the kind `{kind}`"),
                "use a newer one",
            );
        };
        match catalog.look_up(kind, &wanted) {
            Lookup::Found(name) => {
                self.uses.insert(AssetId::new(kind, name));
                self.writer.add_text(name)
            }
            Lookup::Ambiguous(names) => {
                let message =
                    format!("`{text}` is ambiguous: it could mean the {kind} {}", list_some(names.iter()));
                self.wrong(place, message, "write the full name")
            }
            Lookup::Missing => {
                if let Some(error) = self.places.next_index() {
                    self.missing_assets.push((error, AssetId::new(kind, wanted)));
                }
                let help = format!("add that {kind}, or name another");
                self.wrong(place, format!("there is no {kind} named `{text}`"), help)
            }
        }
    }

    fn list(&mut self, column: &Column, place: &Place, items: &[TableSlot]) -> TableSlot {
        if column.field.unique {
            let item_type = &column.inner[0].field.field_type;
            let mut seen = HashSet::default();
            let mut is_repeat =
                |item| item != WRONG && !seen.insert(Key::of_slot(&self.writer, item_type, item));
            if let Some(index) = items.iter().position(|&item| is_repeat(item)) {
                let message = format!("item {} of {} repeats an earlier one", index + 1, column.subject());
                return self.wrong(place, message, "remove one, since the list is `unique`");
            }
        }
        self.add_items(items)
    }

    /// Advice for a name that is none of a record's fields.
    fn advise_field(&mut self, record: &Column, name: &str) -> String {
        let names = || record.inner.iter().map(|column| &*column.field.name);
        let suggestion =
            if self.adviser.can_compare(record.inner.len()) { suggest(name, names()) } else { None };
        suggestion.unwrap_or_else(|| format!("its fields are {}", list_some(names())))
    }
}
