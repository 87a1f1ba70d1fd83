//! `voxbake.json`: which packs to make, and how to import which files.

mod declarations;

use std::path::Path;

pub use declarations::*;
use serde_json::Value;
use voxcade_defs::{Field, Map, Name, Step, check};

use crate::Diagnostic;
use crate::catalog::Catalog;
use crate::formats::Content;
use crate::json::{JsonFile, key};
use crate::pattern::Patterns;
use crate::scan::Source;

/// The manifest's name, at the top of the source folder.
pub const MANIFEST_FILE: &str = "voxbake.json";

/// A pack of the manifest, with its patterns compiled.
pub struct PackPlan {
    pub settings: PackSettings,
    pub include: Patterns,
    pub exclude: Patterns,
    /// An error without a message, placed at this pack in the manifest.
    pub place: Diagnostic,
}

/// A checked manifest.
pub struct Plan {
    pub packs: Vec<PackPlan>,
    pub ignore: Patterns,
    rules: Vec<(Patterns, Map, Diagnostic)>,
    /// Each `include` pattern that is written out, and the warning if it matches nothing.
    includes: Vec<(Patterns, Diagnostic)>,
}

impl Plan {
    /// Reads the manifest of `dir`. Without one, everything goes into one pack.
    pub fn load(dir: &Path) -> Result<Self, Vec<Diagnostic>> {
        let path = dir.join(MANIFEST_FILE);
        let path = path.strip_prefix(".").unwrap_or(&path);
        let read = path.exists().then(|| JsonFile::read(path)).transpose().map_err(|error| vec![error])?;
        let (file, value) = read.unzip();
        let mut value = value.filter(|value| !value.is_null()).unwrap_or_else(|| Map::new().into());
        value.as_object_mut().map(|map| map.remove("$schema"));
        let mut compiler = Compiler { dir, file: file.as_ref(), errors: Vec::new() };
        if let Some(file) = &file {
            let problems = check(&Manifest::shape(), &mut value).problems.into_iter();
            compiler
                .errors
                .extend(file.flaws.iter().cloned().chain(problems.map(|problem| file.report(&[], problem))));
        }
        let plan = Manifest::from_value(&value).ok().and_then(|manifest| compiler.plan(manifest, &value));
        plan.filter(|_| compiler.errors.is_empty()).ok_or(compiler.errors)
    }

    /// The settings of all rules that match `source`, later ones winning.
    pub fn settings(&self, source: &Source) -> Rule {
        let matching = self.rules.iter().filter(|(patterns, ..)| source.is_in(patterns));
        let mut merged: Map = matching.flat_map(|(_, settings, _)| settings.clone()).collect();
        merged.remove("match");
        Rule::from_value(&merged.into()).unwrap_or_default()
    }

    /// A warning for each rule that matches none of `sources`.
    pub fn idle_rules(&self, sources: &[Source]) -> impl Iterator<Item = Diagnostic> {
        let idle =
            self.rules.iter().filter(|(patterns, ..)| !sources.iter().any(|source| source.is_in(patterns)));
        idle.map(|(.., warning)| warning.clone())
    }

    /// A warning for each `include` pattern that matches nothing in `catalog`.
    pub fn idle_includes(&self, catalog: &Catalog) -> impl Iterator<Item = Diagnostic> {
        let aliases = || catalog.assets.values().flat_map(|asset| &asset.aliases);
        let idle =
            self.includes.iter().filter(move |(pattern, _)| !aliases().any(|alias| pattern.matches(alias)));
        idle.map(|(_, warning)| warning.clone())
    }

    /// Whether no pack can hold anything from `source`, so that it need not even be read.
    pub fn excludes_everywhere(&self, source: &Source) -> bool {
        self.packs.iter().all(|pack| match source.format {
            // The pattern `levels` means a table, and not all that is in `levels.json`.
            format if format.holds(Content::Definitions) => pack.exclude.matches(&source.relative),
            _ => source.is_in(&pack.exclude),
        })
    }
}

impl Source {
    /// Whether a pattern matches it, with or without its extension.
    pub fn is_in(&self, patterns: &Patterns) -> bool {
        patterns.matches(&self.relative) || patterns.matches(&self.name)
    }
}

struct Compiler<'a> {
    dir: &'a Path,
    file: Option<&'a JsonFile>,
    errors: Vec<Diagnostic>,
}

impl Compiler<'_> {
    fn at(&self, path: &[Step], message: &str) -> Diagnostic {
        self.file.map_or_else(|| Diagnostic::error(self.dir, message), |file| file.error(path, message))
    }

    fn patterns(&mut self, path: &[Step], patterns: &[Name]) -> Option<Patterns> {
        let compiled = Patterns::new(patterns.iter().map(|pattern| &**pattern));
        compiled
            .map_err(|cause| {
                self.errors.push(self.at(path, &format!("this is not a valid pattern: {cause}")))
            })
            .ok()
    }

    fn plan(&mut self, mut manifest: Manifest, written: &Value) -> Option<Plan> {
        if manifest.packs.is_empty() {
            manifest.packs.push(PackSettings::default());
        }
        let packs: Vec<_> =
            (0..manifest.packs.len()).map(|index| self.pack(&manifest.packs, index)).collect();
        let rules = manifest.rules.iter().enumerate().map(|(index, rule)| {
            let path = [key("rules"), Step::Index(index), key("match")];
            let patterns = self.patterns(&path, std::slice::from_ref(&rule.r#match))?;
            Some((
                patterns,
                written["rules"][index].as_object()?.clone(),
                self.at(&path, "this rule matches no file").into_warning(),
            ))
        });
        let rules: Vec<_> = rules.collect();
        let includes = self.includes(written);
        let ignore = self.patterns(&[key("ignore")], &manifest.ignore)?;
        Some(Plan {
            packs: packs.into_iter().collect::<Option<_>>()?,
            rules: rules.into_iter().collect::<Option<_>>()?,
            ignore,
            includes,
        })
    }

    fn includes(&self, written: &Value) -> Vec<(Patterns, Diagnostic)> {
        let mut includes = Vec::new();
        for (pack, settings) in written["packs"].as_array().into_iter().flatten().enumerate() {
            for (index, pattern) in settings["include"].as_array().into_iter().flatten().enumerate() {
                let path = [key("packs"), Step::Index(pack), key("include"), Step::Index(index)];
                let warning =
                    self.at(&path, "this pattern matches nothing to put in the pack").into_warning();
                includes.extend(Patterns::new(pattern.as_str()).ok().map(|pattern| (pattern, warning)));
            }
        }
        includes
    }

    fn pack(&mut self, packs: &[PackSettings], index: usize) -> Option<PackPlan> {
        let (settings, field) = (&packs[index], |name: &str| [key("packs"), Step::Index(index), key(name)]);
        let name = &*settings.name;
        let is_plain = |character: char| character.is_alphanumeric() || "-_. ".contains(character);
        if name.is_empty() || name.starts_with('.') || !name.chars().all(is_plain) {
            self.errors.push(self.at(
                &field("name"),
                "a pack's name is its file's name: use letters, digits, spaces, `-`, `_` and `.`",
            ));
        } else if packs[..index].iter().any(|earlier| earlier.name.to_lowercase() == name.to_lowercase()) {
            self.errors.push(self.at(&field("name"), &format!("an earlier pack is called `{name}` too")));
        }
        if !settings.base.is_empty() && !packs[..index].iter().any(|earlier| earlier.name == settings.base) {
            self.errors
                .push(self.at(&field("base"), &format!("no earlier pack is called `{}`", settings.base)));
        }
        let (include, exclude) = (
            self.patterns(&field("include"), &settings.include),
            self.patterns(&field("exclude"), &settings.exclude),
        );
        Some(PackPlan {
            settings: settings.clone(),
            include: include?,
            exclude: exclude?,
            place: self.at(&field("name"), ""),
        })
    }
}
