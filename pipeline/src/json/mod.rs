//! JSON files as people write them, and errors that point into them.

mod layout;
mod pointer;
mod spans;
mod spell;
mod text;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use foldhash::HashMap;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseError;
use jsonc_parser::{CollectOptions, ParseOptions, ast};
pub use pointer::Pointer;
use serde_json::Value;
use serde_json::map::Entry;
use spans::Spans;
pub use text::{JsonText, inner_value};
use voxcade_defs::{Map, Problem};

use crate::diagnostic::Diagnostic;
use crate::lines::Lines;
use crate::names::composed;

/// Well below the 128 levels that readers of a pack's JSON allow.
const MAX_DEPTH: usize = 100;

/// For whoever wrote a path as Windows shows it.
pub const BACKSLASH_ADVICE: &str = r"for a backslash write `\\`; in a name, `/` does as well";

/// A JSON file. Its text is read, and its values are located, only when something needs that.
pub struct JsonFile {
    pub path: PathBuf,
    lines: OnceLock<Lines>,
    spans: OnceLock<Spans>,
}

/// What a [`JsonFile`] holds.
#[derive(Default)]
pub struct Document {
    /// `null` for an empty file.
    pub value: Value,
    /// Keys given twice and numbers too large. They matter only if the file turns out to be ours.
    pub flaws: Vec<Diagnostic>,
}

impl JsonFile {
    /// A file whose values are known from an earlier build.
    pub fn unread(path: &Path) -> Self {
        Self { path: path.to_owned(), lines: OnceLock::new(), spans: OnceLock::new() }
    }

    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Self {
        Self { lines: Lines::new(voxcade_files::decode_text(bytes)).into(), ..Self::unread(path) }
    }

    /// Reads JSON with comments and trailing commas, and composes its accents.
    pub fn parse(&self) -> Result<Document, Diagnostic> {
        let root = self.syntax_tree().map_err(|error| self.syntax_error(&error))?;
        let mut document = Document::default();
        if let Some(root) = root {
            document.value = self.convert(&root, 0, &mut document.flaws);
        }
        Ok(document)
    }

    /// Whatever looks like a key, for a file that cannot be parsed.
    pub fn apparent_keys(&self) -> Vec<String> {
        let pieces: Vec<&str> = self.lines().text().split('"').collect();
        let keys = pieces.array_windows().filter(|[_, after]| after.trim_start().starts_with(':'));
        keys.map(|[key, _]| composed(key)).collect()
    }

    /// An error in the value at `pointer`.
    pub fn error(&self, pointer: &Pointer, message: impl ToString) -> Diagnostic {
        self.error_in(self.spans().at(pointer).value.clone(), message)
    }

    /// An error in the key of the value at `pointer`.
    pub fn key_error(&self, pointer: &Pointer, message: impl ToString) -> Diagnostic {
        let spans = self.spans().at(pointer);
        self.error_in(spans.key.clone().unwrap_or(spans.value.clone()), message)
    }

    /// Where the value at `pointer` starts, which tells the order that keys were written in.
    pub fn offset_of(&self, pointer: &Pointer) -> usize {
        self.spans().at(pointer).value.start
    }

    /// A problem that was found in the value at `base`.
    pub fn report(&self, base: &Pointer, problem: Problem) -> Diagnostic {
        let pointer = base.join(&Pointer::of(&problem.path));
        let error = if problem.in_key {
            self.key_error(&pointer, problem.message)
        } else {
            self.error(&pointer, problem.message)
        };
        error.with_help(problem.help)
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| {
            // If it has gone since the build began, its errors are placed at its start.
            let bytes = voxcade_files::read(&self.path).unwrap_or_default();
            Lines::new(voxcade_files::decode_text(&bytes))
        })
    }

    fn spans(&self) -> &Spans {
        self.spans.get_or_init(|| match self.syntax_tree() {
            Ok(Some(root)) => Spans::of(&root, MAX_DEPTH + 1),
            _ => Spans::default(),
        })
    }

    fn syntax_tree(&self) -> Result<Option<ast::Value<'_>>, ParseError> {
        let options = ParseOptions {
            // These would read "models\ship" as "modelsship".
            allow_extended_string_escapes: false,
            allow_missing_commas: false,
            allow_non_finite_numbers: false,
            ..ParseOptions::default()
        };
        Ok(jsonc_parser::parse_to_ast(self.lines().text(), &CollectOptions::default(), &options)?.value)
    }

    fn syntax_error(&self, error: &ParseError) -> Diagnostic {
        let mut cause = error.kind().to_string();
        if let Some(first_letter) = cause.get_mut(..1) {
            first_letter.make_ascii_lowercase();
        }
        let help = cause.contains("escape").then(|| BACKSLASH_ADVICE.to_owned());
        let span = error.range().start..error.range().end;
        self.error_in(span, format!("this is not valid JSON: {cause}")).with_help(help)
    }

    fn error_in(&self, span: Range<usize>, message: impl ToString) -> Diagnostic {
        let location = Some(Box::new(self.lines().locate(span)));
        Diagnostic { location, ..Diagnostic::error(&self.path, message) }
    }

    fn convert(&self, node: &ast::Value, depth: usize, flaws: &mut Vec<Diagnostic>) -> Value {
        let mut flawed = |message: String| {
            flaws.push(self.error_in(node.start()..node.end(), message));
            Value::from(0)
        };
        match node {
            _ if depth > MAX_DEPTH => flawed(format!("values nest deeper than the limit of {MAX_DEPTH}")),
            ast::Value::NullKeyword(_) => Value::Null,
            ast::Value::BooleanLit(flag) => flag.value.into(),
            ast::Value::StringLit(text) => composed(&text.value).into(),
            ast::Value::NumberLit(text) => {
                number(text.value).unwrap_or_else(|| flawed("this number is too large".to_owned()))
            }
            ast::Value::Array(array) => {
                array.elements.iter().map(|element| self.convert(element, depth + 1, flaws)).collect()
            }
            ast::Value::Object(object) => self.convert_object(object, depth, flaws).into(),
        }
    }

    fn convert_object(&self, object: &ast::Object, depth: usize, flaws: &mut Vec<Diagnostic>) -> Map {
        let mut map = Map::new();
        let mut has_duplicates = false;
        for property in &object.properties {
            match map.entry(composed(property.name.as_str())) {
                Entry::Vacant(entry) => _ = entry.insert(self.convert(&property.value, depth + 1, flaws)),
                Entry::Occupied(_) => has_duplicates = true,
            }
        }
        if has_duplicates {
            flaws.extend(self.duplicate_keys(object));
        }
        map
    }

    fn duplicate_keys(&self, object: &ast::Object) -> Vec<Diagnostic> {
        let mut first_values = HashMap::default();
        let mut errors = Vec::new();
        for property in &object.properties {
            let key = composed(property.name.as_str());
            let Some(&first) = first_values.get(&key) else {
                first_values.insert(key, property.value.start());
                continue;
            };
            let help = format!("it is first given on line {}", self.lines().locate(first..first).line);
            let span = property.name.start()..property.name.end();
            errors.push(self.error_in(span, format!("duplicate key `{key}`")).with_help(help));
        }
        errors
    }
}

fn number(text: &str) -> Option<Value> {
    let hexadecimal = text.strip_prefix("0x").and_then(|digits| i64::from_str_radix(digits, 16).ok());
    let whole = hexadecimal.or_else(|| text.parse().ok()).map(Value::from);
    whole.or_else(|| serde_json::Number::from_f64(text.parse().ok()?).map(Value::Number))
}

/// The items of a list; none for any other value.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
