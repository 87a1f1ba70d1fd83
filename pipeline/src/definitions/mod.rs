//! Definition files: their tables are merged, checked, resolved and put into the catalog.

mod edit;
mod inherit;
mod labels;
mod resolve;
mod scripts;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use edit::set_field;
pub use resolve::resolve;
use serde_json::Value;
use voxcade_defs::{
    Field, GAME_ENTRY, Game, Level, Mention, Path, Pattern, Prefab, Record, Shape, Step, check, nearest,
};
use voxcade_pack::Kind;
use voxcade_synth::{Effect, Music};

use crate::json::{JsonFile, key};
use crate::manifest::Rule;
use crate::scan::{Source, normalize};
use crate::{Diagnostic, MANIFEST_FILE};

/// A definition file. Any `.json` file may hold any of these tables, and the tables of all files merge.
#[derive(Clone, Debug, Record)]
pub struct Definitions {
    /// Recipes for entities.
    pub prefabs: BTreeMap<String, Prefab>,
    /// Timelines of events.
    pub levels: BTreeMap<String, Level>,
    /// Bullet patterns.
    pub patterns: BTreeMap<String, Pattern>,
    /// Paths to follow.
    pub paths: BTreeMap<String, Path>,
    /// Sound effects to synthesise.
    pub sounds: BTreeMap<String, Effect>,
    /// Music to synthesise. A piece is a sound like any other, and shares their names.
    pub music: BTreeMap<String, Music>,
    /// Settings for the whole game.
    pub game: Game,
}

/// Each table, and the kind of its entries.
const TABLES: [(&str, Kind); 7] = [
    ("prefabs", Kind::Prefab),
    ("levels", Kind::Level),
    ("patterns", Kind::Pattern),
    ("paths", Kind::Path),
    ("sounds", Kind::Sound),
    ("music", Kind::Sound),
    ("game", Kind::Game),
];

/// One entry of a table.
pub struct Definition {
    pub table: &'static str,
    pub kind: Kind,
    pub name: String,
    /// Its file's path under the source folder.
    pub relative: String,
    pub keep: bool,
    /// Whether a sound is stored as its notes.
    as_notes: bool,
    file: Arc<JsonFile>,
    /// Where it is in its file.
    path: Vec<Step>,
    value: Value,
    mentions: Vec<Mention>,
    broken: bool,
}

impl Definition {
    fn error(&self, path: &[Step], message: impl ToString) -> Diagnostic {
        self.file.error(&[&self.path, path].concat(), message)
    }
}

/// Reads the definitions in one file and checks each against its declaration. It fails only if the file
/// cannot be parsed.
pub fn read(source: &Source, rule: &Rule) -> Result<(Vec<Definition>, Vec<Diagnostic>), Diagnostic> {
    let (file, mut root) = match JsonFile::read(&source.path)? {
        (file, Value::Object(root)) if !is_other_tools(source, &root) => (Arc::new(file), root),
        _ => return Ok(Default::default()),
    };
    root.remove("$schema");
    let tables: Vec<_> =
        TABLES.into_iter().filter_map(|(table, kind)| Some((table, kind, root.remove(table)?))).collect();
    if tables.is_empty()
        && source.name.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case("voxbake"))
    {
        let message = format!(
            "this manifest was skipped: only `{MANIFEST_FILE}` at the top of the source folder is read"
        );
        return Ok((Vec::new(), vec![Diagnostic::warning(&source.path, message)]));
    } else if tables.is_empty() {
        let near_miss = |word: &String| {
            let table = nearest(word, TABLES.map(|table| table.0))
                .filter(|table| table.len() > 4 || word.eq_ignore_ascii_case(table))?;
            let warning = file
                .key_error(&[key(word)], format!("this file was skipped, because `{word}` is not a table"));
            Some(warning.into_warning().with_help(format!("did you mean `{table}`?")))
        };
        return Ok((Vec::new(), root.keys().filter_map(near_miss).collect()));
    }
    let mut diagnostics = file.flaws.clone();
    diagnostics.extend(
        check(&Definitions::shape(), &mut root.into())
            .problems
            .into_iter()
            .map(|problem| file.report(&[], problem)),
    );
    let mut definitions = Vec::new();
    for (table, kind, mut value) in tables {
        let Some(field) = Definitions::record_shape().fields.iter().find(|field| field.key == table) else {
            continue;
        };
        let (shape, entries) = match (&field.shape, value.take()) {
            (Shape::Table(shape), Value::Object(entries)) => (
                &**shape,
                entries
                    .into_iter()
                    .map(|(name, value)| (normalize(&name), vec![key(table), key(&name)], value))
                    .collect(),
            ),
            (Shape::Table(_), _) => {
                let help =
                    format!("if this file is not for voxbake, list it under `ignore` in {MANIFEST_FILE}");
                diagnostics.push(
                    file.error(&[key(table)], format!("`{table}` must be an object of entries by name"))
                        .with_help(help),
                );
                continue;
            }
            (shape, value) => (shape, vec![(GAME_ENTRY.to_owned(), vec![key(table)], value)]),
        };
        for (name, path, mut value) in entries {
            let findings = check(shape, &mut value);
            let broken = !findings.problems.is_empty() || !file.flaws.is_empty() || name.is_empty();
            diagnostics.extend(name.is_empty().then(|| file.key_error(&path, "a name cannot be empty")));
            diagnostics.extend(findings.problems.into_iter().map(|problem| file.report(&path, problem)));
            let (relative, file) = (source.relative.clone(), file.clone());
            definitions.push(Definition {
                table,
                kind,
                name,
                relative,
                keep: rule.keep,
                as_notes: rule.notes,
                file,
                path,
                value,
                mentions: findings.mentions,
                broken,
            });
        }
    }
    Ok((definitions, diagnostics))
}

/// Whether a file is known to hold no definitions, whatever its keys look like: what `--json` makes our
/// programs print, or a package's description.
fn is_other_tools(source: &Source, root: &voxcade_defs::Map) -> bool {
    let is_level_list =
        root.len() == 1 && root.get("levels").is_some_and(|levels| levels[0]["campaign"].is_boolean());
    let is_reply = root.get("ok").is_some_and(Value::is_boolean) || root.contains_key("stateHash");
    is_level_list || is_reply || source.relative.rsplit('/').next() == Some("package.json")
}
