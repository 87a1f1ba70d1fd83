//! `voxbake.json`: which packs to make, and how to import which files.

mod declarations;
mod fonts;
mod lighting;
mod model_keys;
mod pack_patterns;
mod voxelize;

use std::path::{Path, PathBuf};

pub use declarations::*;
use foldhash::HashSet;
pub use fonts::character_range;
pub use lighting::LightingPreset;
pub use model_keys::{Collider, Front, Lods, ModelOrigin};
pub use pack_patterns::{PackPattern, PackPatterns};
use serde_json::Value;
use voxcade_defs::{Field, Map, Name, check};

use crate::diagnostic::Diagnostic;
use crate::json::{JsonFile, Pointer, items};
use crate::names::without_extension;
use crate::pattern::{Pattern, PatternError, Patterns};

/// The manifest's name, at the top of the source folder.
pub const MANIFEST_FILE: &str = "voxbake.json";

/// A pack of the manifest.
pub struct PackPlan {
    pub settings: PackSettings,
    /// Whether `include` is the manifest's own and not the default.
    pub has_written_include: bool,
    /// Where it is in the manifest.
    pub pointer: Pointer,
}

/// A checked manifest.
#[derive(Default)]
pub struct Plan {
    pub packs: Vec<PackPlan>,
    /// Only those that are written.
    pub includes: PackPatterns,
    pub excludes: PackPatterns,
    pub ignore: Patterns,
    /// The `match` of each rule.
    pub rule_patterns: Patterns,
    /// The other keys of each rule, as far as they are written.
    pub rules: Vec<Map>,
    dir: PathBuf,
    file: Option<JsonFile>,
}

impl Plan {
    /// Reads the manifest of `dir`. Without one, everything goes into one pack.
    pub fn load(dir: &Path) -> Result<Self, Vec<Diagnostic>> {
        let mut plan = Self { dir: dir.to_owned(), ..Self::default() };
        let mut errors = Vec::new();
        let mut written = Value::from(Map::new());
        let path = dir.join(MANIFEST_FILE);
        let path = path.strip_prefix(".").unwrap_or(&path);
        if path.exists() {
            let bytes = voxcade_files::read(path).map_err(|error| vec![error.into()])?;
            let file = JsonFile::from_bytes(path, &bytes);
            written = read(&file, &mut errors).map_err(|error| vec![error])?;
            plan.file = Some(file);
        }
        match Manifest::from_value(&written) {
            Ok(manifest) => plan.compile(manifest, &written, &mut errors),
            Err(cause) if errors.is_empty() => errors.push(plan.error(&Pointer::default(), cause)),
            Err(_) => {}
        }
        if errors.is_empty() { Ok(plan) } else { Err(errors) }
    }

    /// An error in the value at `pointer`, or in the folder if it has no manifest.
    pub fn error(&self, pointer: &Pointer, message: impl ToString) -> Diagnostic {
        match &self.file {
            Some(file) => file.error(pointer, message),
            None => Diagnostic::error(&self.dir, message),
        }
    }

    /// An error in a pack as a whole.
    pub fn pack_error(&self, pack: &PackPlan, message: impl ToString) -> Diagnostic {
        self.error(&pack.pointer.key("name"), message)
    }

    /// Whether every pack excludes a file. A definition file counts only with its extension, since the
    /// pattern `levels` means a table, and not all that is in `levels.json`.
    pub fn excludes_everywhere(&self, relative: &str, has_definitions: bool) -> bool {
        let name = if has_definitions { relative } else { without_extension(relative) };
        self.excludes.packs_matching([relative, name]).len() == self.packs.len()
    }

    /// Where the pattern of a rule is in the manifest.
    pub fn rule_pointer(index: usize) -> Pointer {
        Pointer::to_key("rules").index(index).key("match")
    }

    /// The settings that the rules at `indices` give together, later ones winning.
    pub fn merge_rules(&self, indices: &[usize]) -> Rule {
        let merged: Map = indices.iter().flat_map(|&index| self.rules[index].clone()).collect();
        Rule::from_value(&merged.into()).unwrap_or_default()
    }

    fn compile(&mut self, mut manifest: Manifest, written: &Value, errors: &mut Vec<Diagnostic>) {
        if manifest.packs.is_empty() {
            manifest.packs.push(PackSettings::default());
        }
        self.check_pack_names(&manifest.packs, errors);
        self.check_character_ranges(&manifest.rules, errors);
        let mut includes = Vec::new();
        let mut excludes = Vec::new();
        for (index, settings) in manifest.packs.into_iter().enumerate() {
            let pointer = Pointer::to_key("packs").index(index);
            let has_written_include = written["packs"][index]["include"].is_array();
            let include: &[Name] = if has_written_include { &settings.include } else { &[] };
            includes.push(self.parse_patterns(include, |_| pointer.key("include"), errors));
            excludes.push(self.parse_patterns(&settings.exclude, |_| pointer.key("exclude"), errors));
            self.packs.push(PackPlan { has_written_include, settings, pointer });
        }
        self.includes = self.or_report(PackPatterns::new(includes), &Pointer::to_key("packs"), errors);
        self.excludes = self.or_report(PackPatterns::new(excludes), &Pointer::to_key("packs"), errors);
        let matches: Vec<Name> = manifest.rules.into_iter().map(|rule| rule.r#match).collect();
        self.rule_patterns = self.patterns(&matches, Self::rule_pointer, errors);
        for rule in items(&written["rules"]) {
            let mut keys = rule.as_object().cloned().unwrap_or_default();
            keys.remove("match");
            self.rules.push(keys);
        }
        self.ignore = self.patterns(&manifest.ignore, |_| Pointer::to_key("ignore"), errors);
    }

    /// `pointer` says where the pattern with an index is written.
    fn patterns(
        &self,
        written: &[Name],
        pointer: impl Fn(usize) -> Pointer,
        errors: &mut Vec<Diagnostic>,
    ) -> Patterns {
        let patterns = self.parse_patterns(written, &pointer, errors);
        self.or_report(Patterns::new(&patterns), &pointer(0), errors)
    }

    fn parse_patterns(
        &self,
        written: &[Name],
        pointer: impl Fn(usize) -> Pointer,
        errors: &mut Vec<Diagnostic>,
    ) -> Vec<Pattern> {
        let mut patterns = Vec::new();
        for (index, text) in written.iter().enumerate() {
            match Pattern::new(text) {
                Ok(pattern) => patterns.push(pattern),
                Err(cause) => errors.push(self.error(&pointer(index), cause)),
            }
        }
        patterns
    }

    fn or_report<T: Default>(
        &self,
        compiled: Result<T, PatternError>,
        pointer: &Pointer,
        errors: &mut Vec<Diagnostic>,
    ) -> T {
        compiled.unwrap_or_else(|cause| {
            errors.push(self.error(pointer, cause));
            T::default()
        })
    }

    fn check_character_ranges(&self, rules: &[Rule], errors: &mut Vec<Diagnostic>) {
        for (index, rule) in rules.iter().enumerate() {
            let pointer = Pointer::to_key("rules").index(index).key("font").key("ranges");
            for (place, range) in rule.font.iter().flat_map(|font| &font.ranges).enumerate() {
                if character_range(range).is_none() {
                    let message = format!("`{range}` is not a range of characters, such as `U+0400-04FF`");
                    errors.push(self.error(&pointer.index(place), message));
                }
            }
        }
    }

    fn check_pack_names(&self, packs: &[PackSettings], errors: &mut Vec<Diagnostic>) {
        let is_plain = |character: char| character.is_alphanumeric() || "-_. ".contains(character);
        let mut earlier = HashSet::default();
        let mut earlier_in_lowercase = HashSet::default();
        for (index, pack) in packs.iter().enumerate() {
            let pointer = Pointer::to_key("packs").index(index);
            let name = &*pack.name;
            if name.is_empty() || name.starts_with('.') || !name.chars().all(is_plain) {
                let message =
                    "a pack's name is its file's name: use letters, digits, spaces, `-`, `_` and `.`";
                errors.push(self.error(&pointer.key("name"), message));
            } else if !earlier_in_lowercase.insert(name.to_lowercase()) {
                let message = format!("an earlier pack is called `{name}` too");
                errors.push(self.error(&pointer.key("name"), message));
            }
            if !pack.base.is_empty() && !earlier.contains(&*pack.base) {
                let message = format!("no earlier pack is called `{}`", pack.base);
                errors.push(self.error(&pointer.key("base"), message));
            }
            earlier.insert(name);
        }
    }
}

/// The manifest's value, checked against its declaration. It fails only if the file cannot be parsed.
fn read(file: &JsonFile, errors: &mut Vec<Diagnostic>) -> Result<Value, Diagnostic> {
    let document = file.parse()?;
    errors.extend(document.flaws);
    let mut value = if document.value.is_null() { Map::new().into() } else { document.value };
    if let Some(keys) = value.as_object_mut() {
        keys.remove("$schema");
    }
    for problem in check(&Manifest::value_type(), &mut value).problems {
        errors.push(file.report(&Pointer::default(), problem));
    }
    for (index, rule) in items(&value["rules"]).iter().enumerate() {
        if let Some(Err(mismatch)) = rule.get("lods").map(Lods::from_value) {
            errors.push(
                file.error(&Pointer::to_key("rules").index(index).key("lods"), mismatch.within("lods")),
            );
        }
    }
    Ok(value)
}

impl Budget {
    /// What is over the budget, said of `subject`.
    pub fn excesses(&self, subject: &str, triangles: u64, bytes: u64) -> Vec<String> {
        let mut excesses = Vec::new();
        for (limit, used, unit) in [(self.triangles, triangles, "triangles"), (self.bytes, bytes, "bytes")] {
            if let Some(limit) = limit
                && used > limit
            {
                excesses.push(format!("{subject} has {used} {unit}, over its budget of {limit}"));
            }
        }
        excesses
    }
}
