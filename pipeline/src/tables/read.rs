//! Reads the rows of a table from its files.

use std::ops::ControlFlow;
use std::sync::Arc;

use serde_json::Value;

use super::column::Column;
use super::declare::Declaration;
use super::draft::{Draft, Parent};
use super::files::{HashedFile, HashedFiles};
use super::header::{Header, Heading, Headings, Stray, nearly};
use super::place::{OpenSheet, Place};
use super::plan::Feed;
use super::values::Given;
use crate::diagnostic::Diagnostic;
use crate::formats::Content;
use crate::formats::sheet::{Cell, CellAt, Sheet, SheetRequest, SheetRow, is_workbook};
use crate::json::{JsonFile, Pointer};
use crate::names::list_some;

/// A row that starts so is a note.
const NOTE_MARK: &str = "# ";

pub fn read_rows(draft: &mut Draft, files: &HashedFiles) {
    let headings = Headings::new(draft.row, draft.plan.schema.key);
    draft.add_base_rows();
    for part in &draft.plan.parts {
        let inline = draft.values.places.in_json(part.declared.file, Pointer::default());
        for feed in &part.feeds {
            if draft.is_full() {
                return;
            }
            match feed {
                Feed::Row { pointer, row } => _ = draft.add_json_row(inline.within(|_| pointer.clone()), row),
                Feed::File { relative, .. } => match files.get(relative) {
                    Some(file) => read_file(draft, &headings, part.declared.declaration, file),
                    None => draft.is_partial = true,
                },
            }
        }
    }
}

fn read_file(draft: &mut Draft, headings: &Headings, declaration: &Declaration, file: &HashedFile) {
    let result = if file.file.format.holds(Content::Sheet) {
        read_sheets(draft, headings, declaration, file)
    } else {
        read_json(draft, file)
    };
    if let Err(error) = result {
        draft.values.places.add(error);
        draft.is_partial = true;
    }
}

fn read_json(draft: &mut Draft, file: &HashedFile) -> Result<(), Diagnostic> {
    let json = Arc::new(file.with_bytes(|bytes| JsonFile::from_bytes(&file.file.path, bytes))?);
    let document = json.parse()?;
    for flaw in document.flaws {
        draft.values.places.add(flaw);
    }
    let Value::Array(rows) = document.value else {
        let help = format!("write them as in `[{}]`", draft.row.example());
        return Err(json
            .error(&Pointer::default(), "a file of rows must hold a list of objects")
            .with_help(help));
    };
    let list = draft.values.places.in_json(&json, Pointer::default());
    _ = rows
        .iter()
        .enumerate()
        .try_for_each(|(index, row)| draft.add_json_row(list.within(|list| list.index(index)), row));
    Ok(())
}

fn read_sheets(
    draft: &mut Draft,
    headings: &Headings,
    declaration: &Declaration,
    file: &HashedFile,
) -> Result<(), Diagnostic> {
    let path = &file.file.path;
    let mut names: Vec<_> = declaration.sheets.iter().map(|name| Some(&**name)).collect();
    if names.is_empty() || !file.with_bytes(is_workbook)? {
        names = vec![None];
    }
    for name in names {
        let request = SheetRequest { sheet: name, count_headers: &|row| headings.count_in(row) };
        let sheet = file.with_bytes(|bytes| file.file.format.read_sheet(bytes, &request))?;
        let sheet: Arc<dyn Sheet> = sheet.map_err(|error| Diagnostic::error(path, error))?.into();
        let sheets = &mut draft.values.places.sheets;
        sheets.push(OpenSheet { path: path.clone(), sheet: Arc::clone(&sheet), header: None });
        let mut reader = SheetReader {
            sheet: sheets.len() as u32 - 1,
            headings,
            header: None,
            first_row: None,
            fields: vec![Given::Nothing; draft.width()],
        };
        draft.values.marks.declared = declaration.decimal;
        draft.expect_rows(sheet.likely_rows());
        sheet.read(&mut |row| reader.read(draft, row));
        reader.finish(draft);
    }
    Ok(())
}

struct SheetReader<'a> {
    /// Its index among the table's sheets.
    sheet: u32,
    headings: &'a Headings,
    header: Option<Arc<Header>>,
    /// The row that is most like a header, while none has been found.
    first_row: Option<(CellAt, Vec<String>)>,
    fields: Vec<Given>,
}

/// The column at the end of `path`, and what is given for it.
fn descend<'a, 'b>(
    record: &'a Column<'a>,
    fields: &'b mut [Given],
    path: &[usize],
) -> (&'a Column<'a>, &'b mut Given) {
    let mut column = &record.inner[path[0]];
    let mut given = &mut fields[path[0]];
    for &index in &path[1..] {
        given = given.field_mut(index, column.inner.len());
        column = &column.inner[index];
    }
    (column, given)
}

/// In a first column of notes, or of text such as Markdown, the mark is only part of that cell.
fn is_note(header: &Header, row: &SheetRow) -> bool {
    let Some((0, Cell::Text(first))) = row.cells.first() else { return false };
    first.starts_with(NOTE_MARK) && (header.key_cell.column == 0 || row.cells.len() == 1)
}

impl SheetReader<'_> {
    fn place(&self, row: &SheetRow, column: u32) -> Place {
        Place::Cell { sheet: self.sheet, at: CellAt { row: row.row, column } }
    }

    fn read(&mut self, draft: &mut Draft, row: &SheetRow) -> ControlFlow<()> {
        if let Some(column) = row.open_quote {
            let help = "close it; within a quoted cell, a quote is written twice";
            draft.values.places.error(
                &self.place(row, column),
                "this quote is never closed".to_owned(),
                help,
            );
            draft.is_partial = true;
            return ControlFlow::Continue(());
        }
        let Some(header) = &self.header else {
            self.seek_header(draft, row);
            return ControlFlow::Continue(());
        };
        if is_note(header, row) || header.is_repeated_in(row) {
            return ControlFlow::Continue(());
        }
        if let (Some(width), Some(&(last, _))) = (header.width, row.cells.last())
            && last >= width
        {
            let message = format!("this row has {} cells, but the header has {width}", last + 1);
            let help =
                "put quotes around a cell that holds the delimiter, such as a number with a decimal comma";
            draft.values.places.error(&self.place(row, width), message, help);
            draft.is_partial = true;
            return ControlFlow::Continue(());
        }
        let mut parent = None;
        let mut is_empty = true;
        for &(column, cell) in row.cells {
            let Some(Some(heading)) = header.headings.get(column as usize) else { continue };
            let place = self.place(row, column);
            is_empty = false;
            match heading {
                Heading::Extends => parent = Some(Parent { key: cell.to_string(), place }),
                Heading::Field(path) => {
                    let (column, given) = descend(draft.row, &mut self.fields, path);
                    *given = draft.values.cell(column, &place, cell);
                }
            }
        }
        if is_empty {
            return ControlFlow::Continue(());
        }
        draft.add_row(self.place(row, header.key_cell.column), &mut self.fields, parent)
    }

    fn seek_header(&mut self, draft: &mut Draft, row: &SheetRow) {
        if self.headings.count_in(row).is_none() {
            if self.first_row.as_ref().is_none_or(|(_, cells)| cells.len() < 2 && row.cells.len() > 1) {
                let cells = row.cells.iter().map(|(_, cell)| cell.to_string()).collect();
                self.first_row = Some((CellAt { row: row.row, column: row.cells[0].0 }, cells));
            }
            return;
        }
        let (header, strays) = self.headings.read(row);
        for Stray { column, name, repeats } in strays {
            let place = self.place(row, column);
            let places = &mut draft.values.places;
            if let Some(field) = repeats {
                places.error(
                    &place,
                    format!("there are two columns for `{field}`"),
                    format!("remove one, or call it `#{name}`"),
                );
            } else if draft.values.adviser.can_compare(self.headings.names().len())
                && let Some(field) = nearly(&name, self.headings.names())
            {
                let message = format!("the column `{name}` is ignored, because the table has no such field");
                places.warning(
                    &place,
                    message,
                    format!("did you mean `{field}`? If it holds notes, call it `#{name}`"),
                );
            }
        }
        self.header = Some(Arc::new(header));
        draft.values.places.sheets[self.sheet as usize].header.clone_from(&self.header);
    }

    fn finish(self, draft: &mut Draft) {
        draft.values.finish_sheet();
        if self.header.is_some() {
            return;
        }
        let key = &draft.key_column().header;
        let (at, cells) = self.first_row.unwrap_or((CellAt { row: 0, column: 0 }, Vec::new()));
        let help = match cells.iter().find(|cell| nearly(cell, [&**key].into_iter()).is_some()) {
            Some(near) => format!("did you mean `{key}` where it says `{near}`?"),
            None => format!(
                "add a row that names the fields: {}",
                list_some(draft.row.inner.iter().map(|column| &column.header))
            ),
        };
        let message = format!("there is no header: no row names the key field `{key}`");
        draft.values.places.error(&Place::Cell { sheet: self.sheet, at }, message, help);
        draft.is_partial = true;
    }
}
