//! Compiles every script, and checks what definitions give to scripts against what those declare.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use voxcade_defs::{Step, nearest};
use voxcade_pack::Kind;
use voxcade_script::{Declaration, Modules, Property, ScriptError};

use super::Definition;
use super::inherit::items;
use crate::catalog::Catalog;
use crate::json::key;
use crate::{Diagnostic, Location};

/// What a string in a script can name.
const NAMED: [Kind; 8] = [
    Kind::Script,
    Kind::Prefab,
    Kind::Sound,
    Kind::Model,
    Kind::Sprite,
    Kind::Font,
    Kind::Pattern,
    Kind::Path,
];

/// The text between each pair of quotes on a line. It is only a guess at the script's strings, and errs
/// towards too many.
pub fn quoted(source: &str) -> impl Iterator<Item = &str> {
    source.lines().flat_map(|line| ['"', '\''].map(|quote| line.split(quote).skip(1).step_by(2))).flatten()
}

/// The source of every script of the project and of its base packs.
pub fn sources(catalog: &Catalog) -> BTreeMap<String, String> {
    let base = catalog
        .base
        .iter()
        .filter(|(id, _)| id.0 == Kind::Script)
        .filter_map(|((kind, name), pack)| Some((name, pack.bytes(*kind, name).ok()?)));
    let own = catalog
        .assets
        .iter()
        .filter(|(id, _)| id.0 == Kind::Script)
        .filter_map(|((_, name), asset)| Some((name, asset.body.as_ref()?.blob().bytes())));
    base.chain(own).map(|(name, bytes)| (name.clone(), String::from_utf8_lossy(bytes).into_owned())).collect()
}

struct Checker<'a> {
    modules: Modules,
    sources: BTreeMap<String, String>,
    declarations: BTreeMap<String, Option<Declaration>>,
    /// The script of each prefab, once its inheritance is flattened.
    prefab_scripts: BTreeMap<String, String>,
    catalog: &'a mut Catalog,
    diagnostics: &'a mut Vec<Diagnostic>,
}

fn script_of(prefab: &Value) -> Option<String> {
    items(&prefab["components"]).iter().find(|component| component["type"] == "Script")?["script"]
        .as_str()
        .map(str::to_owned)
}

/// `written` holds each definition as it was before its inheritance was flattened.
pub fn check_scripts(
    definitions: &mut [Definition],
    written: &[Value],
    catalog: &mut Catalog,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let sources = sources(catalog);
    if sources.is_empty() {
        return;
    }
    let modules = match Modules::new(sources.clone()) {
        Ok(modules) => modules,
        Err(error) => {
            return diagnostics
                .push(Diagnostic::error("voxbake".as_ref(), format!("cannot start Luau: {error}")));
        }
    };
    let base = catalog.base.iter().filter(|(id, _)| id.0 == Kind::Prefab);
    let base = base.filter_map(|((kind, name), pack)| {
        Some((name.clone(), script_of(&serde_json::from_str(pack.text(*kind, name).ok()?).ok()?)?))
    });
    let own = definitions
        .iter()
        .filter(|definition| definition.kind == Kind::Prefab)
        .filter_map(|prefab| Some((prefab.name.clone(), script_of(&prefab.value)?)));
    let prefab_scripts = base.chain(own).collect();
    let mut checker =
        Checker { modules, sources, declarations: BTreeMap::new(), prefab_scripts, catalog, diagnostics };
    checker.sources.clone().iter().for_each(|(name, source)| checker.compile(name, source));
    for (definition, written) in
        definitions.iter_mut().zip(written).filter(|(definition, _)| !definition.broken)
    {
        let own =
            checker.prefab_scripts.get(&definition.name).filter(|_| definition.kind == Kind::Prefab).cloned();
        let before = checker.diagnostics.len();
        checker.walk(definition, written, &mut Vec::new(), own.as_deref());
        definition.broken = checker.diagnostics.len() > before;
    }
}

impl Checker<'_> {
    fn compile(&mut self, name: &str, source: &str) {
        if let Err(error) = self.modules.compile(name) {
            self.declarations.insert(name.to_owned(), None);
            self.report(name, error);
        }
        let (catalog, folder) =
            (&*self.catalog, name.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/")));
        let texts: BTreeSet<&str> = quoted(source).map(|text| text.trim_start_matches(['.', '/'])).collect();
        let spellings = texts.into_iter().flat_map(|text| [text.to_owned(), format!("{folder}{text}")]);
        let uses: Vec<_> = spellings
            .flat_map(|text| NAMED.map(|kind| Some((kind, catalog.find(kind, &text)?))))
            .flatten()
            .collect();
        if let Some(asset) = self.catalog.assets.get_mut(&(Kind::Script, name.to_owned())) {
            asset.uses.extend(uses.into_iter().filter(|used| *used != (Kind::Script, name.to_owned())));
        }
    }

    /// Reports an error that came of loading `name`, in the file that it names, and leaves `name` out.
    fn report(&mut self, name: &str, ScriptError { place, message }: ScriptError) {
        let (script, line) = place
            .filter(|(script, _)| self.catalog.assets.contains_key(&(Kind::Script, script.clone())))
            .unwrap_or((name.to_owned(), 1));
        let text = self.sources[&script].lines().nth((line as usize).saturating_sub(1)).unwrap_or("");
        let location = Some(Box::new(Location::new(
            line as usize,
            text,
            text.len() - text.trim_start().len()..text.len(),
        )));
        let place = self.catalog.assets.get(&(Kind::Script, script)).map(|asset| asset.place.clone());
        self.diagnostics.push(Diagnostic {
            message,
            location,
            ..place.unwrap_or(Diagnostic::error(name.as_ref(), ""))
        });
        self.catalog
            .assets
            .get_mut(&(Kind::Script, name.to_owned()))
            .into_iter()
            .for_each(|asset| asset.body = None);
    }

    /// Only a script that a definition uses is run, so that a folder may hold Lua for another engine.
    fn declaration(&mut self, name: &str) -> Option<Declaration> {
        if !self.declarations.contains_key(name) && self.sources.contains_key(name) {
            let declared = self.modules.declaration(name).map_err(|error| self.report(name, error)).ok();
            self.declarations.insert(name.to_owned(), declared);
        }
        self.declarations.get(name)?.clone()
    }

    /// `inherited` is the script of the entity that `value` is about, if that is known.
    fn walk(
        &mut self,
        definition: &Definition,
        value: &Value,
        path: &mut Vec<Step>,
        inherited: Option<&str>,
    ) {
        let is_other_entity = value.get("prefab").is_some()
            || value["type"] == "TimedEffect"
            || path.iter().rev().nth(1) == Some(&key("children"));
        let from_prefab =
            value["prefab"].as_str().and_then(|prefab| self.prefab_scripts.get(prefab)).cloned();
        let inherited = if is_other_entity { from_prefab.as_deref() } else { inherited };
        if let Some(script) = value["script"].as_str().or(inherited.filter(|_| value["type"] == "Script")) {
            if let Some(declaration) = self.declaration(script) {
                self.check(
                    definition,
                    &[&path[..], &[key("properties")]].concat(),
                    &value["properties"],
                    (script, "property", &declaration.properties),
                );
            }
        } else if let Some(script) = value["system"].as_str() {
            if let Some(declaration) = self.declaration(script) {
                self.check(
                    definition,
                    &[&path[..], &[key("fields")]].concat(),
                    &value["fields"],
                    (script, "field", &declaration.fields),
                );
                let error = || {
                    definition.error(
                        &[&path[..], &[key("system")]].concat(),
                        format!("`{script}` is no system: it has neither `each` nor `batch`"),
                    )
                };
                self.diagnostics
                    .extend((!declaration.handles("each") && !declaration.handles("batch")).then(error));
            }
            return;
        }
        self.walk_within(definition, value, path, inherited);
    }

    fn walk_within(
        &mut self,
        definition: &Definition,
        value: &Value,
        path: &mut Vec<Step>,
        inherited: Option<&str>,
    ) {
        let fields = value
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, _)| *name != "properties")
            .map(|(name, inner)| (key(name), inner));
        for (step, inner) in
            fields.chain(items(value).iter().enumerate().map(|(index, inner)| (Step::Index(index), inner)))
        {
            path.push(step);
            self.walk(definition, inner, path, inherited);
            path.pop();
        }
    }

    fn check(
        &mut self,
        definition: &Definition,
        path: &[Step],
        given: &Value,
        (script, noun, declared): (&str, &str, &BTreeMap<String, Property>),
    ) {
        for (name, value) in given.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            let path = [&definition.path, path, &[key(name)]].concat();
            self.diagnostics.extend(match declared.get(name).map(|property| property.accept(value.into())) {
                Some(accepted) => accepted.err().map(|wanted| {
                    definition
                        .file
                        .error(&path, format!("the {noun} `{name}` must be {wanted}, but it is {value}"))
                }),
                None => {
                    let help = nearest(name, declared.keys().map(String::as_str))
                        .map(|near| format!("did you mean `{near}`?"));
                    Some(
                        definition
                            .file
                            .key_error(&path, format!("the script `{script}` declares no {noun} `{name}`"))
                            .with_help(help),
                    )
                }
            });
        }
    }
}
