//! Which column of a sheet, or key of a JSON object, is which field.

use foldhash::HashMap;

use super::column::Column;
use crate::formats::sheet::{Cell, CellAt, SheetRow};

/// The column, or the key, with which a row names the row that it starts from.
pub const EXTENDS: &str = "extends";

/// What a column of a sheet holds.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Heading {
    /// A field of the row, and then perhaps of its records, each by its index.
    Field(Vec<usize>),
    Extends,
}

/// Every header that a sheet of one table may have.
pub struct Headings {
    all: Vec<(String, Heading)>,
    /// For each of [`SPELLINGS`], the first of `all` that is spelled so.
    by_spelling: [HashMap<String, usize>; 3],
    key: Heading,
}

/// From the strictest to the loosest.
const SPELLINGS: [fn(&str) -> String; 3] =
    [|name| name.trim().to_owned(), |name| name.trim().to_lowercase(), plain];

/// The header of a sheet.
pub struct Header {
    /// By column.
    pub headings: Vec<Option<Heading>>,
    pub key_cell: CellAt,
    /// In delimited text, how many cells it has.
    pub width: Option<u32>,
    by_name: HashMap<String, u32>,
    /// As they are written.
    cells: Vec<String>,
}

/// A column of a header that is no field's.
pub struct Stray {
    pub column: u32,
    pub name: String,
    /// The field that another column already has, if that is why.
    pub repeats: Option<String>,
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| letter.is_whitespace() || letter == '_' || letter == '-', "")
}

/// The field whose name `stray` is nearly. This is stricter than advice for a sure mistake, since a column
/// called `note` is no misspelt `name`.
pub fn nearly<'a>(stray: &str, fields: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if stray.starts_with(['#', '$']) {
        return None;
    }
    let stray = plain(stray);
    let with_distance = |field: &'a str| {
        let spelling = plain(field);
        let length = spelling.chars().count();
        let limit = if length < 3 { 0 } else { 1 + length / 8 };
        if stray.chars().count().abs_diff(length) > limit {
            return None;
        }
        let distance = strsim::osa_distance(&stray, &spelling);
        (distance <= limit).then_some((distance, field))
    };
    fields.filter_map(with_distance).min().map(|(_, field)| field)
}

fn add_fields(record: &Column, path: &[usize], all: &mut Vec<(String, Heading)>) {
    for (index, column) in record.inner.iter().enumerate() {
        let path = [path, &[index]].concat();
        all.push((column.header.clone(), Heading::Field(path.clone())));
        if column.is_record() {
            add_fields(column, &path, all);
        }
    }
}

impl Headings {
    pub fn new(row: &Column, key: usize) -> Self {
        let mut all = Vec::new();
        add_fields(row, &[], &mut all);
        all.push((EXTENDS.to_owned(), Heading::Extends));
        let by_spelling = SPELLINGS.map(|spell| {
            let mut indices = HashMap::default();
            for (index, (name, _)) in all.iter().enumerate() {
                indices.entry(spell(name)).or_insert(index);
            }
            indices
        });
        Self { all, by_spelling, key: Heading::Field(vec![key]) }
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.all.iter().map(|(name, _)| &**name)
    }

    /// How loosely `text` is spelled, and the index of the header that it is.
    fn find(&self, text: &str) -> Option<(usize, usize)> {
        (0..SPELLINGS.len()).find_map(|looseness| {
            let index = self.by_spelling[looseness].get(&SPELLINGS[looseness](text))?;
            Some((looseness, *index))
        })
    }

    /// How many headers a row has, if the key field's is among them.
    pub fn count_in(&self, row: &SheetRow) -> Option<usize> {
        let found: Vec<_> = row.cells.iter().filter_map(|(_, cell)| self.find(&cell.to_string())).collect();
        found.iter().any(|&(_, index)| self.all[index].1 == self.key).then_some(found.len())
    }

    /// Takes a row for the header. Of two columns for one field, the one that is spelled better has it.
    pub fn read(&self, row: &SheetRow) -> (Header, Vec<Stray>) {
        let columns = row.cells.last().map_or(0, |&(column, _)| column as usize + 1);
        let mut header = Header {
            headings: vec![None; columns],
            key_cell: CellAt { row: row.row, column: 0 },
            width: row.width,
            by_name: HashMap::default(),
            cells: row.cells.iter().map(|(_, cell)| cell.to_string()).collect(),
        };
        let mut cells: Vec<_> = row.cells.iter().map(|(column, cell)| (*column, cell.to_string())).collect();
        cells.sort_by_cached_key(|(_, name)| self.find(name));
        let mut strays = Vec::new();
        for (column, name) in cells {
            let Some((_, index)) = self.find(&name) else {
                strays.push(Stray { column, name, repeats: None });
                continue;
            };
            let (field, heading) = &self.all[index];
            if header.by_name.contains_key(field) {
                strays.push(Stray { column, name, repeats: Some(field.clone()) });
                continue;
            }
            if *heading == self.key {
                header.key_cell.column = column;
            }
            header.by_name.insert(field.clone(), column);
            header.headings[column as usize] = Some(heading.clone());
        }
        (header, strays)
    }
}

impl Header {
    /// Whether a row is the header again, as where files were joined.
    pub fn is_repeated_in(&self, row: &SheetRow) -> bool {
        let own = self.cells.iter().map(|name| Cell::Text(name));
        self.cells.len() > 1 && row.cells.iter().map(|&(_, cell)| cell).eq(own)
    }

    /// The column of a field, or of the record that holds it.
    pub fn column_of(&self, field: &Column) -> Option<u32> {
        let mut header = &*field.header;
        loop {
            if let Some(&column) = self.by_name.get(header) {
                return Some(column);
            }
            header = header.rsplit_once('.')?.0;
        }
    }
}
