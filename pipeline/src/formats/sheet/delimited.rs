//! CSV and TSV. Whatever a file is called, its header shows what parts its cells.

use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::OnceLock;

use csv::{ReaderBuilder, StringRecord};

use super::{Cell, CellAt, Sheet, SheetRequest, SheetRow, is_workbook};
use crate::diagnostic::Diagnostic;
use crate::formats::{LFS_POINTER, ReadError};
use crate::lines::Lines;
use crate::names::into_composed;

/// Where several serve equally, the first is taken.
const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down the header is sought with each delimiter.
const MAX_TITLE_ROWS: usize = 1000;
/// How much of the text tells the length of its lines.
const SAMPLE_BYTES: usize = 1 << 16;
/// What spreadsheets write for a failed formula, in some of their languages.
const FORMULA_ERRORS: &[&[&str]] = &[
    &["#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"],
    &[
        "#BEZUG!",
        "#NV",
        "#WERT!",
        "#ZAHL!",
        "#VALEUR!",
        "#NOM?",
        "#NOMBRE!",
        "#¡REF!",
        "#¡VALOR!",
        "#¿NOMBRE?",
    ],
];

struct Delimited {
    text: String,
    delimiter: u8,
    lines: OnceLock<Lines>,
}

/// A cell as it is written.
struct Written {
    span: Range<usize>,
    has_open_quote: bool,
}

pub fn recognizes(bytes: &[u8]) -> bool {
    !is_workbook(bytes) && !bytes.starts_with(LFS_POINTER)
}

pub fn read(bytes: &[u8], request: &SheetRequest) -> Result<Box<dyn Sheet>, ReadError> {
    let text = into_composed(voxcade_files::decode_text(bytes));
    let mut sheet = Delimited { text, delimiter: DELIMITERS[0], lines: OnceLock::new() };
    let mut best = (0, DELIMITERS[0]);
    for delimiter in DELIMITERS {
        sheet.delimiter = delimiter;
        let headers = sheet.count_headers(request);
        if headers > best.0 {
            best = (headers, delimiter);
        }
    }
    sheet.delimiter = best.1;
    Ok(Box::new(sheet))
}

fn cell(text: &str) -> Option<Cell<'_>> {
    // Most cells have nothing to trim, and trimming decodes both ends as Unicode.
    let is_plain = |end: Option<&u8>| end.is_some_and(u8::is_ascii_graphic);
    let is_trimmed = is_plain(text.as_bytes().first()) && is_plain(text.as_bytes().last());
    let text = if is_trimmed { text } else { text.trim() };
    let is_error = match text.as_bytes().first()? {
        b'#' => FORMULA_ERRORS.iter().any(|errors| errors.contains(&text)),
        // LibreOffice's, such as `Err:502`.
        b'E' => text.strip_prefix("Err:").is_some_and(|code| code.len() == 3 && code.parse::<u16>().is_ok()),
        _ => false,
    };
    Some(if is_error { Cell::Error(text) } else { Cell::Text(text) })
}

impl Delimited {
    fn count_headers(&self, request: &SheetRequest) -> usize {
        let mut headers = None;
        let mut rows = 0;
        self.read(&mut |row| {
            headers = (request.count_headers)(row);
            rows += 1;
            if headers.is_some() || rows == MAX_TITLE_ROWS {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        headers.unwrap_or(0)
    }

    /// The cells of the row that starts at `start`. The csv crate tells neither where a cell is, nor that
    /// a quote is never closed.
    fn written(&self, start: usize) -> Vec<Written> {
        let bytes = self.text.as_bytes();
        let ends_cell = |at: usize| bytes.get(at).is_none_or(|&byte| byte == self.delimiter || byte == b'\n');
        let mut at = start + bytes[start..].iter().take_while(|&&byte| byte == b'\n').count();
        let mut cells = Vec::new();
        loop {
            let from = at;
            let mut is_closed = true;
            // A doubled quote reads as the end of one quoted stretch and the start of the next.
            while bytes.get(at) == Some(&b'"') {
                let length = self.text[at + 1..].find('"');
                is_closed = length.is_some();
                at = length.map_or(bytes.len(), |length| at + length + 2);
            }
            let quoted = from..at;
            while !ends_cell(at) {
                at += 1;
            }
            let goes_on = !self.text[quoted.end..at].trim().is_empty();
            let has_open_quote = !is_closed || goes_on && self.text[quoted].contains('\n');
            cells.push(Written { span: from..at, has_open_quote });
            if bytes.get(at) != Some(&self.delimiter) {
                return cells;
            }
            at += 1;
        }
    }
}

impl Sheet for Delimited {
    fn read(&self, visit: &mut dyn FnMut(&SheetRow) -> ControlFlow<()>) {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.delimiter).has_headers(false).flexible(true);
        let mut reader = builder.from_reader(self.text.as_bytes());
        let mut record = StringRecord::new();
        let has_quotes = self.text.contains('"');
        // Text in memory, with rows of any length, gives no errors.
        while let Ok(true) = reader.read_record(&mut record) {
            let start = record.position().map_or(0, |position| position.byte() as usize);
            let mut cells = Vec::with_capacity(record.len());
            for (column, text) in (0..).zip(&record) {
                if let Some(cell) = cell(text) {
                    cells.push((column, cell));
                }
            }
            let mut open_quote = None;
            if has_quotes && record.as_slice().contains('\n') {
                open_quote = self.written(start).iter().position(|cell| cell.has_open_quote);
            }
            let row = SheetRow {
                row: start as u32,
                width: Some(record.len() as u32),
                cells: &cells,
                open_quote: open_quote.map(|column| column as u32),
            };
            if !cells.is_empty() && visit(&row).is_break() {
                return;
            }
        }
    }

    fn likely_rows(&self) -> usize {
        let sample = &self.text.as_bytes()[..self.text.len().min(SAMPLE_BYTES)];
        let lines = sample.iter().filter(|&&byte| byte == b'\n').count();
        lines * self.text.len().div_ceil(SAMPLE_BYTES)
    }

    fn error(&self, path: &Path, at: CellAt, message: String) -> Diagnostic {
        let written = self.written(at.row as usize);
        let row_end = written.last().map_or(0, |last| last.span.end);
        let span = written.get(at.column as usize).map_or(row_end..row_end, |cell| cell.span.clone());
        let lines = self.lines.get_or_init(|| Lines::new(self.text.clone()));
        Diagnostic { location: Some(Box::new(lines.locate(span))), ..Diagnostic::error(path, message) }
    }
}
