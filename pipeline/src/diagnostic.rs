//! Errors and warnings, in the forms that people, programs and GitHub read.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;
use voxcade_files::{FileError, printable};

/// How much of a long line is shown on each side of a mistake.
const CONTEXT: usize = 70;

/// Whether a diagnostic fails the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    /// It never does. It tells of something that is no mistake, such as colours that were reduced.
    Note,
    /// It does not, unless warnings are denied.
    Warning,
    /// It does.
    Error,
}

/// A place in a text file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Location {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The line, or the stretch of a long one that holds the place.
    excerpt: String,
    /// Carets under the place.
    marks: String,
}

impl Location {
    /// The place of `span`, in bytes, within `text`, which is the line numbered `line`.
    pub(crate) fn new(line: usize, column: usize, text: &str, span: Range<usize>) -> Self {
        let (before, rest) = text.split_at(text.floor_char_boundary(span.start));
        let start = before.char_indices().nth_back(CONTEXT - 1).map_or(0, |(at, _)| at);
        let end = rest.char_indices().nth(CONTEXT).map_or(rest.len(), |(at, _)| at);
        let shown = |text: &str| printable(&text.replace('\t', "    "));
        let lead = shown(&before[start..]);
        let marked = shown(&rest[..rest.floor_char_boundary(span.len()).min(end)]);
        // A terminal gives a wide character two cells, and a combining accent none.
        let marks = " ".repeat(lead.width()) + &"^".repeat(marked.width().max(1));
        let excerpt = lead + &shown(&rest[..end]);
        Self { line, column, excerpt, marks }
    }
}

/// A cell of a workbook.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CellPlace {
    /// The name of its sheet.
    pub sheet: String,
    /// From 0.
    pub row: u32,
    /// From 0.
    pub column: u32,
}

/// As in `Items!B7`.
impl fmt::Display for CellPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = String::new();
        let mut rest = u64::from(self.column) + 1;
        while rest > 0 {
            letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        write!(f, "{}!{letters}{}", self.sheet, u64::from(self.row) + 1)
    }
}

/// One error, warning or note.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Diagnostic {
    /// The file.
    pub path: PathBuf,
    /// Where in it, if it is text.
    pub location: Option<Box<Location>>,
    /// Where in it, if it is a workbook.
    pub cell: Option<Box<CellPlace>>,
    /// Whether it fails the build.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What to do.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error in the file at `path`.
    pub fn error(path: &Path, message: impl ToString) -> Self {
        Self {
            path: path.to_owned(),
            location: None,
            cell: None,
            severity: Severity::Error,
            message: message.to_string(),
            help: None,
        }
    }

    /// A warning about the file at `path`.
    pub fn warning(path: &Path, message: impl ToString) -> Self {
        Self::error(path, message).into_warning()
    }

    /// A note about the file at `path`.
    pub fn note(path: &Path, message: impl ToString) -> Self {
        Self { severity: Severity::Note, ..Self::error(path, message) }
    }

    /// The same, as a warning.
    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// The same, with advice.
    pub fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Whether it fails the build.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether it fails the build only if warnings are denied.
    pub fn is_warning(&self) -> bool {
        self.severity == Severity::Warning
    }

    /// `path:line:column`, `path:Sheet!B7`, or the path alone.
    pub fn place(&self) -> String {
        let position = match (&self.location, &self.cell) {
            (Some(at), _) => format!(":{}:{}", at.line, at.column),
            (None, Some(cell)) => format!(":{}", printable(&cell.to_string())),
            (None, None) => String::new(),
        };
        let path = printable(&self.path.to_string_lossy());
        // GitHub takes a line that starts with `::` for a command.
        let lead = if path.trim_start().starts_with("::") { "./" } else { "" };
        format!("{lead}{path}{position}")
    }

    /// `error`, `warning` or `note`.
    pub fn word(&self) -> &'static str {
        match self.severity {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }

    /// As it stands in `--json` output.
    pub fn to_json(&self) -> Value {
        let at = self.location.as_ref();
        let mut json = json!({
            "severity": self.word(), "file": self.path.to_string_lossy(), "line": at.map(|at| at.line),
            "column": at.map(|at| at.column), "message": self.message, "help": self.help,
        });
        if let Some(cell) = &self.cell {
            json["cell"] = cell.to_string().into();
        }
        json
    }

    /// As a workflow command, which GitHub shows beside the line.
    pub fn to_annotation(&self) -> String {
        let data =
            |text: &str| printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"));
        let file = data(&self.path.to_string_lossy()).replace(':', "%3A").replace(',', "%2C");
        let at = self
            .location
            .as_ref()
            .map(|at| format!(",line={},col={}", at.line, at.column))
            .unwrap_or_default();
        let help = self.help.as_ref().map(|help| format!("\n{help}")).unwrap_or_default();
        let command = if self.severity == Severity::Note { "notice" } else { self.word() };
        let cell = self.cell.as_ref().map(|cell| format!("{cell}: ")).unwrap_or_default();
        format!("::{command} file={file}{at}::{}", data(&format!("{cell}{}{help}", self.message)))
    }
}

/// Like a compiler's. The alternate form, `{:#}`, has terminal colours.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (on, off) = match (f.alternate(), self.severity) {
            (false, _) => ("", ""),
            (true, Severity::Error) => ("\x1b[1;31m", "\x1b[0m"),
            (true, Severity::Note) => ("\x1b[1;36m", "\x1b[0m"),
            (true, Severity::Warning) => ("\x1b[1;33m", "\x1b[0m"),
        };
        write!(f, "{}: {on}{}{off}: {}", self.place(), self.word(), printable(&self.message))?;
        if let Some(at) = &self.location {
            write!(f, "\n{:>5} | {}\n      | {on}{}{off}", at.line, at.excerpt, at.marks)?;
        }
        self.help.iter().try_for_each(|help| write!(f, "\n      = help: {}", printable(help)))
    }
}

impl From<FileError> for Diagnostic {
    fn from(error: FileError) -> Self {
        Self::error(&error.path, format!("cannot {}: {}", error.action, error.cause))
    }
}
