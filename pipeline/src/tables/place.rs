//! Where each value of a table was written, and the mistakes found there.

use std::path::PathBuf;
use std::sync::Arc;

use super::column::Column;
use super::header::Header;
use crate::diagnostic::Diagnostic;
use crate::formats::sheet::{CellAt, Sheet};
use crate::json::{JsonFile, Pointer};

/// Past this many in one table, mistakes are only counted.
const MAX_MISTAKES: usize = 10_000;

/// Where a row or a value is. Each number is an index into [`Places`].
#[derive(Clone)]
pub enum Place {
    Cell { sheet: u32, at: CellAt },
    Json { file: u32, pointer: Box<Pointer> },
}

impl Place {
    /// The place of a value within this one. In a sheet it is the same cell.
    pub fn within(&self, step: impl FnOnce(&Pointer) -> Pointer) -> Self {
        match self {
            Self::Json { file, pointer } => Self::Json { file: *file, pointer: Box::new(step(pointer)) },
            Self::Cell { .. } => self.clone(),
        }
    }
}

pub struct OpenSheet {
    pub path: PathBuf,
    pub sheet: Arc<dyn Sheet>,
    /// None until it has been found.
    pub header: Option<Arc<Header>>,
}

/// The files that a table has been read from, and what is wrong in them.
#[derive(Default)]
pub struct Places {
    pub sheets: Vec<OpenSheet>,
    files: Vec<Arc<JsonFile>>,
    diagnostics: Vec<Diagnostic>,
    unlisted: usize,
    has_errors: bool,
}

impl Places {
    pub fn in_json(&mut self, file: &Arc<JsonFile>, pointer: Pointer) -> Place {
        self.files.push(Arc::clone(file));
        Place::Json { file: self.files.len() as u32 - 1, pointer: Box::new(pointer) }
    }

    /// Where the row at `row` has a field. None if its sheet has no column for that.
    pub fn of_field(&self, row: &Place, column: &Column) -> Option<Place> {
        match *row {
            Place::Json { .. } => Some(row.within(|pointer| pointer.join(&column.pointer))),
            Place::Cell { sheet, at } => {
                let column = self.sheets[sheet as usize].header.as_ref()?.column_of(column)?;
                Some(Place::Cell { sheet, at: CellAt { column, ..at } })
            }
        }
    }

    /// The header of the sheet that holds `row`.
    pub fn of_header(&self, row: &Place) -> Place {
        if let Place::Cell { sheet, .. } = *row
            && let Some(header) = &self.sheets[sheet as usize].header
        {
            return Place::Cell { sheet, at: header.key_cell };
        }
        row.clone()
    }

    pub fn locate(&self, place: &Place, message: String) -> Diagnostic {
        match place {
            Place::Json { file, pointer } => self.files[*file as usize].error(pointer, message),
            Place::Cell { sheet, at } => {
                let OpenSheet { path, sheet, .. } = &self.sheets[*sheet as usize];
                sheet.error(path, *at, message)
            }
        }
    }

    /// Whether another mistake would only be counted, so that advice for it is not worth working out.
    pub fn is_full(&self) -> bool {
        self.diagnostics.len() >= MAX_MISTAKES
    }

    /// The index that the next mistake will have, unless it will only be counted.
    pub fn next_index(&self) -> Option<usize> {
        (!self.is_full()).then_some(self.diagnostics.len())
    }

    pub fn set_help(&mut self, index: usize, help: String) {
        self.diagnostics[index].help = Some(help);
    }

    pub fn error(&mut self, place: &Place, message: String, help: impl Into<String>) {
        self.has_errors = true;
        if self.is_full() {
            self.unlisted += 1;
        } else {
            self.diagnostics.push(self.locate(place, message).with_help(help.into()));
        }
    }

    pub fn warning(&mut self, place: &Place, message: String, help: String) {
        if !self.is_full() {
            self.diagnostics.push(self.locate(place, message).into_warning().with_help(help));
        }
    }

    /// Adds an error in a file as a whole.
    pub fn add(&mut self, error: Diagnostic) {
        self.has_errors = true;
        self.diagnostics.push(error);
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// `table` is where to say how many mistakes are not listed.
    pub fn finish(mut self, table: &Place) -> Vec<Diagnostic> {
        if self.unlisted > 0 {
            let message = format!("the table has {} more mistakes than these {MAX_MISTAKES}", self.unlisted);
            self.diagnostics.push(self.locate(table, message));
        }
        self.diagnostics
    }
}
