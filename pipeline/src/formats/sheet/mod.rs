//! Spreadsheets, as plain cells with their places. Nothing here knows what a column is meant to hold.

pub(super) mod delimited;
#[cfg(feature = "all-formats")]
mod unpacked;
#[cfg(feature = "all-formats")]
pub(super) mod workbook;

use std::ops::ControlFlow;
use std::path::Path;

use crate::diagnostic::Diagnostic;

/// The most bytes in a file of rows, and the most that a workbook may unpack to.
pub const MAX_SHEET_SIZE: u64 = 256 << 20;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    /// Never empty, and with no space around it.
    Text(&'a str),
    /// Only in a workbook. Delimited text has no types.
    Number(f64),
    /// Likewise.
    Bool(bool),
    /// A date or a time.
    Date,
    /// What a failed formula shows, such as `#REF!`.
    Error(&'a str),
    /// A formula whose result was not saved with it.
    Uncalculated,
}

/// Where a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellAt {
    /// A number in a workbook, and an offset in text.
    pub row: u32,
    /// From 0.
    pub column: u32,
}

/// A row that is not empty.
pub struct SheetRow<'a> {
    /// For a [`CellAt`].
    pub row: u32,
    /// In delimited text, how many cells it has, with the empty ones.
    pub width: Option<u32>,
    /// Each cell that is not empty, after its column.
    pub cells: &'a [(u32, Cell<'a>)],
    /// The column of a cell that opens a quote and does not close it, and so swallows other rows.
    pub open_quote: Option<u32>,
}

/// One sheet of a file.
pub trait Sheet: Send + Sync {
    /// Visits the rows that are not empty, from the top.
    fn read(&self, visit: &mut dyn FnMut(&SheetRow) -> ControlFlow<()>);
    /// An error in a cell of the file at `path`.
    fn error(&self, path: &Path, at: CellAt, message: String) -> Diagnostic;

    /// About how many rows it has, or 0 if that is not known.
    fn likely_rows(&self) -> usize {
        0
    }
}

/// What to look for in a file.
pub struct SheetRequest<'a> {
    /// The name of a workbook's sheet. None means the first.
    pub sheet: Option<&'a str>,
    /// How many fields a row names, if it can be the header. Text is cut in the way that gives the most.
    pub count_headers: &'a dyn Fn(&SheetRow) -> Option<usize>,
}

/// Why a workbook cannot be read.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum WorkbookFault {
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it has a password, or is in Excel's old format; save it as .xlsx without one")]
    Locked,
    #[error("it unpacks to more than the limit of {} MiB; save the rows as CSV", MAX_SHEET_SIZE >> 20)]
    TooLarge,
    #[error("its sheets span more than the limit of {limit} cells; clear any stray cell far from the rows")]
    TooManyCells { limit: u64 },
    #[error("it has no sheet `{wanted}`; it has {found}")]
    NoSuchSheet { wanted: String, found: String },
}

/// Whether a file is a zip archive, or one of Microsoft's compound files.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || is_compound_file(bytes)
}

fn is_compound_file(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// As a spreadsheet shows it.
impl std::fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Text(text) | Self::Error(text) => f.write_str(text),
            Self::Number(number) => number.fmt(f),
            Self::Bool(flag) => f.write_str(if *flag { "TRUE" } else { "FALSE" }),
            Self::Date | Self::Uncalculated => Ok(()),
        }
    }
}
