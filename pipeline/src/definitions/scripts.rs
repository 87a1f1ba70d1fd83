//! Compiles every script, and checks what definitions give to scripts against what those declare.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use serde_json::Value;
use voxcade_pack::Kind;
use voxcade_script::{CallError, Datum, Declaration, Meter, Modules, ScriptError, table_datum};

use super::definition::{Definition, Prefabs};
use super::entities::ScriptUse;
use super::ids::{self, Sources, quoted};
use crate::cache::Cache;
use crate::catalog::Catalog;
use crate::diagnostic::{Diagnostic, Location};
use crate::digest::Digest;
use crate::names::{AdviceQuota, AssetId, suggest};

/// What a string in a script can name.
const NAMED: [Kind; 9] = [
    Kind::Script,
    Kind::Prefab,
    Kind::Sound,
    Kind::Model,
    Kind::Sprite,
    Kind::Font,
    Kind::Pattern,
    Kind::Path,
    Kind::Table,
];

fn script_id(name: &str) -> AssetId {
    AssetId::new(Kind::Script, name)
}

/// Every script of the project and of its base packs.
pub fn sources(catalog: &mut Catalog, cache: Option<&Cache>, diagnostics: &mut Vec<Diagnostic>) -> Sources {
    let mut sources = Sources::new();
    for (id, pack) in catalog.base_of_kind(Kind::Script) {
        if let Ok(bytes) = pack.bytes(id.kind, &id.name) {
            sources.insert(id.name.clone(), String::from_utf8_lossy(bytes).into_owned());
        }
    }
    for (id, asset) in
        catalog.assets.iter_mut().filter(|(id, asset)| id.kind == Kind::Script && !asset.is_broken)
    {
        let Some(import) = asset.import() else { continue };
        match ids::script_text(import, cache) {
            Ok(text) => _ = sources.insert(id.name.clone(), text),
            Err(error) => {
                diagnostics.push(error);
                asset.is_broken = true;
            }
        }
    }
    sources
}

/// Gives each script of the project the assets that it may name.
pub fn note_uses(sources: &Sources, catalog: &mut Catalog) {
    let mut generated_ids = Vec::new();
    let mut written_by_hand = Vec::new();
    for (name, source) in sources {
        match catalog.assets.get(&script_id(name)) {
            Some(asset) if asset.is_generated() => generated_ids.push(ids::ids_in(source)),
            Some(_) => written_by_hand.push((name, source)),
            None => {}
        }
    }
    for (name, source) in written_by_hand {
        let mut uses = named_in_strings(name, source, catalog);
        for module in &generated_ids {
            let named = ids::field_names(source).filter_map(|field| module.get(field)).flatten();
            uses.extend(
                named.filter(|id| catalog.assets.contains_key(id) || catalog.base.contains_key(id)).cloned(),
            );
        }
        let id = script_id(name);
        uses.remove(&id);
        if let Some(asset) = catalog.assets.get_mut(&id) {
            asset.uses = uses.into_iter().collect();
        }
    }
}

fn named_in_strings(script: &str, source: &str, catalog: &Catalog) -> BTreeSet<AssetId> {
    let folder = script.rfind('/').map_or("", |slash| &script[..=slash]);
    let texts: BTreeSet<&str> = quoted(source).map(|text| text.trim_start_matches(['.', '/'])).collect();
    let mut named = BTreeSet::new();
    for text in texts {
        for spelling in [text, &format!("{folder}{text}")] {
            for kind in NAMED {
                named.extend(catalog.find(kind, spelling).map(|name| AssetId::new(kind, name)));
            }
        }
    }
    named
}

/// `passed` holds the checks that the last build passed, which are not made again, and then this build's.
pub fn check(
    definitions: &mut [Definition],
    sources: &Sources,
    catalog: &mut Catalog,
    passed: &mut HashSet<Digest>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let passed_before = std::mem::take(passed);
    let mut luau = Luau::new(sources, catalog);
    let mut quota = AdviceQuota::default();
    let mut digests = Vec::new();
    for (name, source) in sources {
        let digest = Digest::of(&(name, source));
        if passed_before.contains(&digest) || luau.compiles(name) {
            passed.insert(digest);
        }
        digests.push(digest);
    }
    // What a script declares can come from any other, through `require`, and from any table.
    let all_scripts = Digest::of(&(digests, catalog.digest_tables()));
    let prefabs = Prefabs::new(definitions);
    let mut broken = Vec::new();
    for (index, definition) in definitions.iter().enumerate().filter(|(_, definition)| !definition.is_broken)
    {
        for used in &definition.linked.findings.script_uses {
            let Some(script) = script_of(used, &prefabs, catalog) else { continue };
            let digest = Digest::of(&(all_scripts, &script, used.is_system, &used.given));
            if passed_before.contains(&digest) {
                passed.insert(digest);
            } else if let Some(declaration) = luau.declaration(&script) {
                let errors = check_use(definition, used, &script, declaration, &mut quota);
                if errors.is_empty() {
                    passed.insert(digest);
                } else {
                    broken.push(index);
                    diagnostics.extend(errors);
                }
            } else if luau.unloaded.contains(&script) {
                broken.push(index);
            } else if luau.errors.contains_key(&script) && !catalog.assets.contains_key(&script_id(&script)) {
                // One of the project's would take its users with it, but a base pack's cannot be left out.
                broken.push(index);
            }
        }
    }
    for index in broken {
        definitions[index].is_broken = true;
    }
    for (script, error) in luau.errors {
        diagnostics.push(error);
        if let Some(asset) = catalog.assets.get_mut(&script_id(&script)) {
            asset.is_broken = true;
        }
    }
}

fn script_of(used: &ScriptUse, prefabs: &Prefabs, catalog: &Catalog) -> Option<String> {
    used.script.clone().or_else(|| prefabs.supplied_by(&used.entity, catalog)?.script.clone())
}

/// Whether scripts take what the definitions with these indices give them, so that [`check`] would find nothing.
pub fn accept(indices: &[usize], definitions: &[Definition], sources: &Sources, catalog: &Catalog) -> bool {
    let prefabs = Prefabs::new(definitions);
    let mut luau = Luau::new(sources, catalog);
    let mut is_accepted = |definition, used| {
        let Some(script) = script_of(used, &prefabs, catalog) else { return true };
        luau.declaration(&script).is_some_and(|declaration| {
            check_use(definition, used, &script, declaration, &mut AdviceQuota::default()).is_empty()
        })
    };
    indices.iter().map(|&index| &definitions[index]).all(|definition| {
        definition.linked.findings.script_uses.iter().all(|used| is_accepted(definition, used))
    })
}

/// A VM that starts only when it has work.
struct Luau<'a> {
    sources: &'a Sources,
    catalog: &'a Catalog,
    modules: Option<Modules>,
    declarations: HashMap<String, Declaration>,
    /// By the script that could not be compiled or loaded.
    errors: BTreeMap<String, Diagnostic>,
    /// The scripts that read a table with errors.
    unloaded: BTreeSet<String>,
    /// For the names of tables.
    quota: RefCell<AdviceQuota>,
}

impl<'a> Luau<'a> {
    fn new(sources: &'a Sources, catalog: &'a Catalog) -> Self {
        Self {
            sources,
            catalog,
            modules: None,
            declarations: HashMap::default(),
            errors: BTreeMap::new(),
            unloaded: BTreeSet::new(),
            quota: RefCell::default(),
        }
    }

    fn modules(&mut self) -> Result<&Modules, ScriptError> {
        let modules = match self.modules.take() {
            Some(modules) => modules,
            None => Modules::new(self.sources.clone())?,
        };
        Ok(self.modules.insert(modules))
    }

    fn compiles(&mut self, script: &str) -> bool {
        let compiled = self.modules().and_then(|modules| modules.compile(script));
        compiled.map_err(|error| self.report(script, error)).is_ok()
    }

    /// Only a script that a definition uses is run, so that a folder may hold Lua for another engine.
    fn declaration(&mut self, script: &str) -> Option<&Declaration> {
        let is_tried = self.declarations.contains_key(script)
            || self.errors.contains_key(script)
            || self.unloaded.contains(script);
        if !is_tried && self.sources.contains_key(script) {
            let catalog = self.catalog;
            let met_broken_table = Cell::new(false);
            let quota = RefCell::new(self.quota.take());
            let read =
                |name: &str, meter: &Meter| read_table(catalog, name, meter, &met_broken_table, &quota);
            let declared = self.modules().and_then(|modules| modules.declaration(script, &read));
            self.quota = quota;
            match declared {
                Ok(declaration) => _ = self.declarations.insert(script.to_owned(), declaration),
                // The table's own errors are the ones to mend.
                Err(_) if met_broken_table.get() => _ = self.unloaded.insert(script.to_owned()),
                Err(error) => self.report(script, error),
            }
        }
        self.declarations.get(script)
    }

    /// Places an error that came of loading `script` in the file that it names, which may be another.
    fn report(&mut self, script: &str, ScriptError { place, message }: ScriptError) {
        let own_place = place.filter(|(name, _)| self.catalog.assets.contains_key(&script_id(name)));
        let (name, line) = own_place.unwrap_or((script.to_owned(), 1));
        let line = line as usize;
        let text = self.sources.get(&name).and_then(|source| source.lines().nth(line.saturating_sub(1)));
        let text = text.unwrap_or_default();
        let indent = text.len() - text.trim_start().len();
        let column = text[..indent].chars().count() + 1;
        let mut error = match self.catalog.assets.get(&script_id(&name)) {
            Some(asset) => asset.error(message),
            None => Diagnostic::error(script.as_ref(), message),
        };
        error.location = Some(Box::new(Location::new(line, column, text, indent..text.len())));
        self.errors.insert(script.to_owned(), error);
    }
}

fn read_table(
    catalog: &Catalog,
    written: &str,
    meter: &Meter,
    is_broken: &Cell<bool>,
    quota: &RefCell<AdviceQuota>,
) -> Result<Datum, CallError> {
    let name = catalog.find(Kind::Table, written);
    if let Some(table) = name.and_then(|name| catalog.table(name)) {
        return table_datum(&[table], meter);
    }
    is_broken.set(name.is_some() || catalog.may_be_unparsed(Kind::Table, written));
    let advice = quota.borrow_mut().advise(|| catalog.advice(Kind::Table, written));
    let advice = advice.map(|advice| format!("; {advice}")).unwrap_or_default();
    Err(CallError::Refused(format!("there is no one table named `{written}`{advice}")))
}

fn check_use(
    definition: &Definition,
    used: &ScriptUse,
    script: &str,
    declaration: &Declaration,
    quota: &mut AdviceQuota,
) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    if used.is_system && !declaration.handles("each") && !declaration.handles("batch") {
        let message = format!("`{script}` is no system: it has neither `each` nor `batch`");
        errors.push(definition.error(&used.pointer.key("system"), message));
    }
    let noun = if used.is_system { "field" } else { "property" };
    let table = used.pointer.key(if used.is_system { "fields" } else { "properties" });
    let declared = if used.is_system { &declaration.fields } else { &declaration.properties };
    let given: Value = serde_json::from_str(&used.given).unwrap_or_default();
    for (name, value) in given.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        let Some(property) = declared.get(name) else {
            let message = format!("the script `{script}` declares no {noun} `{name}`");
            let help = quota.advise(|| suggest(name, declared.keys().map(String::as_str)));
            errors.push(definition.key_error(&table.key(name), message).with_help(help));
            continue;
        };
        if let Err(wanted) = property.accept(value.into()) {
            let message = format!("the {noun} `{name}` must be {wanted}, but it is {value}");
            errors.push(definition.error(&table.key(name), message));
        }
    }
    errors
}
