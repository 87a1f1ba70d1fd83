//! Excel's .xlsx and OpenDocument's .ods, through calamine. A formula gives the result that was saved with it.

use std::io::Cursor;
use std::ops::{ControlFlow, Range};
use std::path::Path;

use calamine::{Data, Ods, Reader, SheetType, Xlsx};
use foldhash::HashMap;

use super::unpacked::{self, Flavor, Padded, SIGNIFICANT_DIGITS, damaged};
use super::{Cell, CellAt, MAX_SHEET_SIZE, Sheet, SheetRequest, SheetRow, WorkbookFault, is_compound_file};
use crate::diagnostic::{CellPlace, Diagnostic};
use crate::formats::ReadError;
use crate::formats::guard::guarded;
use crate::names::{composed, list_some};

type Bytes<'a> = Cursor<&'a [u8]>;

/// By row and column, the digits of each cell with a format such as `000`. People keep an id such as 007 so.
type Widths = HashMap<(u32, u32), usize>;

/// The cells of one sheet that are not empty, row by row.
struct Worksheet {
    name: String,
    cells: Vec<(CellAt, Stored)>,
    text: String,
}

/// A [`Cell`] whose text is in its sheet's.
enum Stored {
    Text(Range<usize>),
    Error(Range<usize>),
    Other(Cell<'static>),
}

pub fn read(bytes: &[u8], request: &SheetRequest) -> Result<Box<dyn Sheet>, ReadError> {
    if is_compound_file(bytes) {
        return Err(WorkbookFault::Locked.into());
    }
    let mut sheet = guarded(damaged("its XML cannot be followed"), || match unpacked::check(bytes)? {
        Flavor::Xlsx => read_xlsx(bytes, request.sheet),
        Flavor::Ods(padded) => read_ods(bytes, request.sheet, &padded),
    })?;
    sheet.cells.sort_by_key(|(at, _)| (at.row, at.column));
    Ok(Box::new(sheet))
}

fn read_xlsx(bytes: &[u8], wanted: Option<&str>) -> Result<Worksheet, WorkbookFault> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheet = Worksheet::choose(workbook.sheets_metadata(), wanted)?;
    let widths = padded_widths(&mut workbook, &sheet.name).map_err(damaged)?;
    let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let (row, column) = cell.pos;
        let at = CellAt { row, column };
        match Data::from(cell.value) {
            Data::Empty if cell.formula.is_some() => {
                sheet.cells.push((at, Stored::Other(Cell::Uncalculated)))
            }
            value => sheet.add(at, &value, &widths)?,
        }
    }
    Ok(sheet)
}

fn padded_widths(workbook: &mut Xlsx<Bytes>, sheet: &str) -> Result<Widths, calamine::XlsxError> {
    let mut reader = workbook.worksheet_cells_reader(sheet)?;
    let width_of = |style: &calamine::Style| {
        let code = &style.number_format.as_ref()?.format_code;
        let is_padding =
            (2..=SIGNIFICANT_DIGITS).contains(&code.len()) && code.bytes().all(|byte| byte == b'0');
        is_padding.then_some(code.len())
    };
    let by_style: Vec<Option<usize>> = reader.styles().iter().map(width_of).collect();
    let mut widths = HashMap::default();
    if by_style.iter().any(Option::is_some) {
        while let Some((row, column, style)) = reader.next_style_id()? {
            if let Some(&Some(width)) = by_style.get(style) {
                widths.insert((row, column), width);
            }
        }
    }
    Ok(widths)
}

fn read_ods(bytes: &[u8], wanted: Option<&str>, padded: &[Padded]) -> Result<Worksheet, WorkbookFault> {
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(|error| match error {
        calamine::OdsError::Password => WorkbookFault::Locked,
        other => damaged(other),
    })?;
    let mut sheet = Worksheet::choose(workbook.sheets_metadata(), wanted)?;
    let index = workbook.sheets_metadata().iter().position(|listed| listed.name == sheet.name);
    let mut widths = Widths::default();
    for cells in padded.iter().filter(|cells| Some(cells.sheet) == index) {
        for row in cells.rows.clone() {
            widths.extend(cells.columns.clone().map(|column| ((row, column), cells.digits)));
        }
    }
    let values = workbook.worksheet_range(&sheet.name).map_err(damaged)?;
    let (top, left) = values.start().unwrap_or_default();
    for (row, column, value) in values.used_cells() {
        sheet.add(CellAt { row: top + row as u32, column: left + column as u32 }, value, &widths)?;
    }
    Ok(sheet)
}

impl Worksheet {
    /// The sheet called `wanted` in any case, or the first, with no cells yet.
    fn choose(sheets: &[calamine::Sheet], wanted: Option<&str>) -> Result<Self, WorkbookFault> {
        let sheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        let names: Vec<&str> = sheets.map(|sheet| &*sheet.name).collect();
        let plain = |name: &str| composed(name.trim()).to_lowercase();
        let name = match wanted {
            None => names.first().ok_or_else(|| damaged("it has no sheet"))?,
            Some(wanted) => names.iter().find(|name| plain(name) == plain(wanted)).ok_or_else(|| {
                WorkbookFault::NoSuchSheet { wanted: wanted.to_owned(), found: list_some(names.iter()) }
            })?,
        };
        Ok(Self { name: (*name).to_owned(), cells: Vec::new(), text: String::new() })
    }

    fn add(&mut self, at: CellAt, value: &Data, widths: &Widths) -> Result<(), WorkbookFault> {
        let stored = match value {
            Data::Empty => return Ok(()),
            Data::String(text) if text.trim().is_empty() => return Ok(()),
            Data::String(text) => Stored::Text(self.add_text(&composed(&text.trim().replace("\r\n", "\n")))?),
            Data::Error(error) => Stored::Error(self.add_text(&error.to_string())?),
            Data::Int(number) => Stored::Other(Cell::Number(*number as f64)),
            Data::Float(number)
                if number.fract() == 0.0
                    && let Some(&width) = widths.get(&(at.row, at.column)) =>
            {
                Stored::Text(self.add_text(&format!("{number:0width$}"))?)
            }
            Data::Float(number) => Stored::Other(Cell::Number(as_shown(*number))),
            Data::Bool(flag) => Stored::Other(Cell::Bool(*flag)),
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => Stored::Other(Cell::Date),
        };
        self.cells.push((at, stored));
        Ok(())
    }

    /// Any number of cells can share one long string in the file.
    fn add_text(&mut self, text: &str) -> Result<Range<usize>, WorkbookFault> {
        let start = self.text.len();
        if (start + text.len()) as u64 > MAX_SHEET_SIZE {
            return Err(WorkbookFault::TooLarge);
        }
        self.text.push_str(text);
        Ok(start..self.text.len())
    }

    fn cell(&self, stored: &Stored) -> Cell<'_> {
        match stored {
            Stored::Text(span) => Cell::Text(&self.text[span.clone()]),
            Stored::Error(span) => Cell::Error(&self.text[span.clone()]),
            Stored::Other(cell) => *cell,
        }
    }
}

fn as_shown(number: f64) -> f64 {
    if number.fract() == 0.0 {
        return number;
    }
    format!("{number:.*e}", SIGNIFICANT_DIGITS - 1).parse().unwrap_or(number)
}

impl Sheet for Worksheet {
    fn read(&self, visit: &mut dyn FnMut(&SheetRow) -> ControlFlow<()>) {
        for stored in self.cells.chunk_by(|(a, _), (b, _)| a.row == b.row) {
            let cells: Vec<_> = stored.iter().map(|(at, cell)| (at.column, self.cell(cell))).collect();
            let row = SheetRow { row: stored[0].0.row, width: None, cells: &cells, open_quote: None };
            if visit(&row).is_break() {
                return;
            }
        }
    }

    fn error(&self, path: &Path, CellAt { row, column }: CellAt, message: String) -> Diagnostic {
        let cell = CellPlace { sheet: self.name.clone(), row, column };
        Diagnostic { cell: Some(Box::new(cell)), ..Diagnostic::error(path, message) }
    }
}
