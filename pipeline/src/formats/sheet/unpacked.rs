//! Measures what a workbook would unpack to, before calamine unpacks it with no limit. The walk through
//! an .ods file also finds its numbers with leading zeros, of which calamine keeps only the values.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::{MAX_SHEET_SIZE, WorkbookFault};

/// calamine holds every cell of the box around each sheet of an .ods file.
const MAX_ODS_CELLS: u64 = 12_000_000;
/// A spreadsheet shows this many, so that 1.1 × 100 is 110.
pub const SIGNIFICANT_DIGITS: usize = 15;
const ODS_CONTENT: &str = "content.xml";

pub enum Flavor {
    Xlsx,
    Ods(Vec<Padded>),
}

/// Cells that show a whole number with leading zeros.
pub struct Padded {
    /// Its index in the file.
    pub sheet: usize,
    pub rows: Range<u32>,
    pub columns: Range<u32>,
    pub digits: usize,
}

pub fn damaged(cause: impl ToString) -> WorkbookFault {
    WorkbookFault::Damaged(cause.to_string())
}

pub fn check(bytes: &[u8]) -> Result<Flavor, WorkbookFault> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|stated| stated > MAX_SHEET_SIZE.into()) {
        return Err(WorkbookFault::TooLarge);
    }
    // The stated sizes may be false.
    let mut room = MAX_SHEET_SIZE;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut file.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(WorkbookFault::TooLarge)?;
    }
    let Ok(content) = archive.by_name(ODS_CONTENT) else { return Ok(Flavor::Xlsx) };
    Ok(Flavor::Ods(walk_ods(BufReader::new(content))?))
}

/// The part of an .ods file that has been read, with its repeated rows, cells and spaces written out.
#[derive(Default)]
struct Extent {
    /// With this one.
    sheets: usize,
    /// Of the sheets before this one.
    cells: u64,
    bytes: u64,
    used_rows: u64,
    used_columns: u64,
    /// Up to the end of the present row and cell.
    rows: u64,
    columns: u64,
    row_repeats: u64,
    column_repeats: u64,
    /// How often the present cell stands in the sheet.
    copies: u64,
}

fn count(element: &BytesStart, attribute: &str) -> u64 {
    let value = element.try_get_attribute(attribute).ok().flatten();
    value.and_then(|value| value.value.parse::<u32>().ok()).map_or(1, u64::from)
}

impl Extent {
    fn add_bytes(&mut self, bytes: u64) {
        self.bytes = self.bytes.saturating_add(bytes.saturating_mul(self.copies));
    }

    fn all_cells(&self) -> u64 {
        self.cells.saturating_add(self.used_rows.saturating_mul(self.used_columns))
    }

    /// The present cell, if it holds a value and `text` is a number with leading zeros.
    fn padded(&self, text: &str) -> Option<Padded> {
        let has_value = self.copies > 0 && self.used_rows == self.rows && self.used_columns >= self.columns;
        let is_padded = (2..=SIGNIFICANT_DIGITS).contains(&text.len())
            && text.starts_with('0')
            && text.bytes().all(|byte| byte.is_ascii_digit());
        let span = |end: u64, repeats: u64| (end - repeats) as u32..end as u32;
        (has_value && is_padded).then(|| Padded {
            sheet: self.sheets.saturating_sub(1),
            rows: span(self.rows, self.row_repeats),
            columns: span(self.columns, self.column_repeats),
            digits: text.len(),
        })
    }

    fn enter(&mut self, element: &BytesStart) {
        match element.name().as_ref() {
            "table:table" => {
                *self = Self {
                    sheets: self.sheets + 1,
                    cells: self.all_cells(),
                    bytes: self.bytes,
                    ..Self::default()
                };
            }
            "table:table-row" => {
                self.row_repeats = count(element, "table:number-rows-repeated");
                self.rows += self.row_repeats;
                self.columns = 0;
                self.copies = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => self.enter_cell(element),
            "text:s" => self.add_bytes(count(element, "text:c")),
            _ => {}
        }
    }

    fn enter_cell(&mut self, element: &BytesStart) {
        let repeats = count(element, "table:number-columns-repeated");
        self.column_repeats = repeats;
        self.columns += repeats;
        self.copies = repeats * self.row_repeats;
        for attribute in element.attributes().flatten() {
            let key = attribute.key.as_ref();
            if key.contains("value") || key == "table:formula" {
                self.used_rows = self.rows;
                self.used_columns = self.used_columns.max(self.columns);
                self.add_bytes(attribute.value.len() as u64);
            }
        }
    }
}

fn walk_ods(content: impl BufRead) -> Result<Vec<Padded>, WorkbookFault> {
    let mut padded = Vec::new();
    let mut reader = quick_xml::Reader::from_reader(content);
    let mut buffer = Vec::new();
    let mut extent = Extent::default();
    loop {
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) | Event::Empty(element) => extent.enter(&element),
            Event::End(element) if element.name().as_ref().ends_with("table-cell") => extent.copies = 0,
            Event::Text(text) => {
                extent.add_bytes(text.trim().len() as u64);
                padded.extend(extent.padded(&text));
            }
            Event::GeneralRef(_) => extent.add_bytes(1),
            Event::Eof => return Ok(padded),
            _ => {}
        }
        if extent.all_cells() > MAX_ODS_CELLS {
            return Err(WorkbookFault::TooManyCells { limit: MAX_ODS_CELLS });
        }
        if extent.bytes > MAX_SHEET_SIZE {
            return Err(WorkbookFault::TooLarge);
        }
        buffer.clear();
    }
}
