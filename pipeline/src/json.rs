//! JSON files as people write them, and the way back from a value to its place in the text.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast};
use serde_json::Value;

use voxcade_defs::{Map, Problem, Step};

use crate::scan::composed;
use crate::{Diagnostic, Location};

/// Well below the 128 levels that readers of a pack's JSON allow.
const MAX_DEPTH: usize = 100;

/// For whoever wrote a path as Windows shows it.
pub const BACKSLASH_ADVICE: &str = r"for a backslash write `\\`; in a name, `/` does as well";

/// Where a value is in the text, and where its own values are.
#[derive(Default)]
struct Spans {
    key: Option<Range<usize>>,
    value: Range<usize>,
    inner: HashMap<Step, Spans>,
}

/// A parsed file, without its value.
pub struct JsonFile {
    pub path: PathBuf,
    text: String,
    line_starts: Vec<usize>,
    spans: Spans,
    /// Keys given twice and numbers too large. They matter only if the file turns out to be ours.
    pub flaws: Vec<Diagnostic>,
}

impl JsonFile {
    /// Reads JSON with comments and trailing commas, in any encoding, and composes its accents.
    /// An empty file is `null`.
    pub fn read(path: &Path) -> Result<(Self, Value), Diagnostic> {
        let text = voxcade_files::decode_text(&voxcade_files::read(path)?);
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1)).collect();
        let mut file = Self {
            path: path.to_owned(),
            text: text.clone(),
            line_starts,
            spans: Spans::default(),
            flaws: Vec::new(),
        };
        let options = ParseOptions {
            // These would read "models\ship" as "modelsship".
            allow_extended_string_escapes: false,
            allow_missing_commas: false,
            allow_non_finite_numbers: false,
            ..ParseOptions::default()
        };
        let parsed =
            jsonc_parser::parse_to_ast(&text, &CollectOptions::default(), &options).map_err(|error| {
                let mut message = error.kind().to_string();
                message.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
                let help = message.contains("escape").then(|| BACKSLASH_ADVICE.to_owned());
                file.error_in(
                    error.range().start..error.range().end,
                    format!("this is not valid JSON: {message}"),
                )
                .with_help(help)
            })?;
        let Some(root) = parsed.value else { return Ok((file, Value::Null)) };
        let (value, spans) = file.convert(&root, 0);
        Ok((Self { spans, ..file }, value))
    }

    /// An error in the value at `path`.
    pub fn error(&self, path: &[Step], message: impl ToString) -> Diagnostic {
        self.error_in(self.spans_at(path).value.clone(), message)
    }

    /// An error in the key of the value at `path`.
    pub fn key_error(&self, path: &[Step], message: impl ToString) -> Diagnostic {
        let spans = self.spans_at(path);
        self.error_in(spans.key.clone().unwrap_or(spans.value.clone()), message)
    }

    /// A problem that was found in the value at `base`.
    pub fn report(&self, base: &[Step], problem: Problem) -> Diagnostic {
        let path = [base, &problem.path].concat();
        if problem.in_key {
            self.key_error(&path, problem.message)
        } else {
            self.error(&path, problem.message)
        }
        .with_help(problem.help)
    }

    fn spans_at(&self, path: &[Step]) -> &Spans {
        path.iter()
            .try_fold(&self.spans, |spans, step| spans.inner.get(step).ok_or(spans))
            .unwrap_or_else(|nearest| nearest)
    }

    fn locate(&self, span: Range<usize>) -> Location {
        let line = self.line_starts.partition_point(|&start| start <= span.start);
        let start = self.line_starts[line - 1];
        let end = self.line_starts.get(line).map_or(self.text.len(), |next| next - 1);
        Location::new(line, &self.text[start..end], span.start - start..span.end - start)
    }

    fn error_in(&self, span: Range<usize>, message: impl ToString) -> Diagnostic {
        Diagnostic { location: Some(Box::new(self.locate(span))), ..Diagnostic::error(&self.path, message) }
    }

    fn convert(&mut self, node: &ast::Value, depth: usize) -> (Value, Spans) {
        let mut spans = Spans { value: node.start()..node.end(), ..Spans::default() };
        let mut flaw = |message: String| {
            self.flaws.push(self.error_in(node.start()..node.end(), message));
            Value::from(0)
        };
        let value = match node {
            _ if depth > MAX_DEPTH => flaw(format!("values nest deeper than the limit of {MAX_DEPTH}")),
            ast::Value::NullKeyword(_) => Value::Null,
            ast::Value::BooleanLit(flag) => flag.value.into(),
            ast::Value::StringLit(text) => composed(&text.value).into(),
            ast::Value::NumberLit(text) => {
                number(text.value).unwrap_or_else(|| flaw("this number is too large".to_owned()))
            }
            ast::Value::Array(array) => {
                let items = array.elements.iter().enumerate().map(|(index, element)| {
                    let (value, inner) = self.convert(element, depth + 1);
                    spans.inner.insert(Step::Index(index), inner);
                    value
                });
                items.collect()
            }
            ast::Value::Object(object) => self.convert_object(object, depth, &mut spans).into(),
        };
        (value, spans)
    }

    fn convert_object(&mut self, object: &ast::Object, depth: usize, spans: &mut Spans) -> Map {
        let mut map = Map::new();
        for property in &object.properties {
            let (key, key_span) =
                (composed(property.name.as_str()), property.name.start()..property.name.end());
            let step = Step::Key(key.clone());
            if let Some(first) = spans.inner.get(&step) {
                let help = format!("it is first given on line {}", self.locate(first.value.clone()).line);
                self.flaws.push(self.error_in(key_span, format!("duplicate key `{key}`")).with_help(help));
            } else {
                let (value, inner) = self.convert(&property.value, depth + 1);
                spans.inner.insert(step, Spans { key: Some(key_span), ..inner });
                map.insert(key, value);
            }
        }
        map
    }
}

fn number(text: &str) -> Option<Value> {
    let hexadecimal = text.strip_prefix("0x").and_then(|digits| i64::from_str_radix(digits, 16).ok());
    let whole = hexadecimal.or_else(|| text.parse().ok()).map(Value::from);
    whole.or_else(|| serde_json::Number::from_f64(text.parse().ok()?).map(Value::Number))
}

/// Whatever looks like a key in a file that could not be parsed.
pub fn apparent_keys(path: &Path) -> Vec<String> {
    let text = voxcade_files::decode_text(&voxcade_files::read(path).unwrap_or_default());
    let pieces: Vec<&str> = text.split('"').collect();
    let keys = pieces.array_windows().filter(|[_, after]| after.trim_start().starts_with(':'));
    keys.map(|[key, _]| composed(key)).collect()
}

/// The step into the object key `key`.
pub fn key(key: &str) -> Step {
    Step::Key(key.to_owned())
}
