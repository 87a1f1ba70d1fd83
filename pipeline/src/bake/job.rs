//! The import of one file, or of one sequence of numbered files.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::json;
use voxcade_defs::{Choice, Field};
use voxcade_pack::MeshMode;

use super::memory::Known;
use crate::catalog::{Asset, Catalog};
use crate::formats::Content;
use crate::import::{self, MAX_FILE_SIZE};
use crate::imported::Imported;
use crate::manifest::{Budget, Meshing, Plan, Rule};
use crate::scan::{Source, normalize};
use crate::{Cache, Diagnostic};

pub struct Job {
    name: String,
    /// At least one.
    pub sources: Vec<Source>,
    rule: Rule,
}

/// `walk_07` is frame 7 of `walk`, and so is `walk/7`.
fn numbered(name: &str) -> Option<(String, u64)> {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    let sequence = stem.trim_end_matches(['_', '-', ' ', '.', '/']);
    Some((sequence.to_owned(), name[stem.len()..].parse().ok()?)).filter(|_| !sequence.is_empty())
}

pub fn jobs(sources: Vec<Source>, plan: &Plan, mesh: Option<MeshMode>) -> Vec<Job> {
    let (mut jobs, mut sequences) = (Vec::new(), BTreeMap::<String, Vec<(u64, Source)>>::new());
    for source in sources {
        let mut rule = plan.settings(&source);
        rule.mesh = mesh.map_or(rule.mesh, |mode| Meshing::ALL[mode as usize]);
        match numbered(&source.name).filter(|_| rule.sequence && source.format.holds(Content::Picture)) {
            Some((name, number)) => sequences.entry(name).or_default().push((number, source)),
            None => jobs.push(Job { name: source.name.clone(), sources: vec![source], rule }),
        }
    }
    for (name, mut frames) in sequences {
        frames.sort_by_key(|(number, _)| *number);
        jobs.push(Job {
            name,
            rule: plan.settings(&frames[0].1),
            sources: frames.into_iter().map(|(_, source)| source).collect(),
        });
    }
    jobs
}

fn read(source: &Source) -> Result<Vec<u8>, Diagnostic> {
    if std::fs::metadata(&source.path).is_ok_and(|metadata| metadata.len() > MAX_FILE_SIZE) {
        return Err(Diagnostic::error(&source.path, "the file is larger than the limit of 1 GiB"));
    }
    Ok(voxcade_files::read(&source.path)?)
}

/// What a job's files give.
pub struct Done {
    pub imported: Arc<Imported>,
    /// The name of its cache entry.
    pub key: Option<blake3::Hash>,
    pub was_cached: bool,
}

impl Job {
    /// Does as little as what is `known` allows. It gives nothing if voxbake wrote the files.
    pub(super) fn run(&self, known: Known, cache: Option<&Cache>) -> Result<Option<Done>, Diagnostic> {
        if let Some(imported) = known.imported.or_else(|| Some(cache?.get(known.key?)?.into())) {
            return Ok(Some(Done { imported, key: known.key, was_cached: true }));
        }
        let (format, files) =
            (self.sources[0].format, self.sources.iter().map(read).collect::<Result<Vec<_>, _>>()?);
        if import::is_generated(format, &files[0]) {
            return Ok(None);
        }
        let cache = cache.map(|cache| {
            let settings =
                Rule { budget: Budget::default(), keep: false, notes: false, ..self.rule.clone() }.to_value();
            let later_files: Vec<_> =
                files[1..].iter().map(|bytes| blake3::hash(bytes).to_string()).collect();
            (cache, Cache::key(&files[0], &json!([format.name, settings, later_files])))
        });
        let key = cache.map(|(_, key)| key);
        if let Some(imported) = cache.and_then(|(cache, key)| cache.get(key)) {
            return Ok(Some(Done { imported: imported.into(), key, was_cached: true }));
        }
        let imported = import::import(format, &files, &self.rule)
            .map_err(|error| Diagnostic::error(&self.sources[error.file].path, error))?;
        cache.inspect(|(cache, key)| cache.put(*key, &imported));
        Ok(Some(Done { imported: imported.into(), key, was_cached: false }))
    }

    /// Notes that voxbake wrote the job's file, for whoever refers to it.
    pub fn pass_over(&self, catalog: &mut Catalog) {
        let advice = format!(
            "voxbake wrote {}, so it is not a source; a `render` rule makes a sprite of a model",
            self.sources[0].relative
        );
        catalog.passed_over.insert(self.name.clone(), advice);
    }

    /// Puts the job's assets into the catalog. One that failed keeps its name, so that references to it
    /// bring no more errors.
    pub fn enter(
        &self,
        result: Result<Arc<Imported>, Diagnostic>,
        catalog: &mut Catalog,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let source = &self.sources[0];
        let imported = result.map_err(|error| diagnostics.push(error)).ok();
        let mut assets = vec![(import::kind_of(source.format, &self.rule), self.name.clone(), None)];
        if let Some(imported) = &imported {
            diagnostics
                .extend(imported.warnings.iter().map(|warning| Diagnostic::warning(&source.path, warning)));
            let excesses: Vec<_> =
                self.rule.budget.excesses("it", imported.triangles, imported.size()).collect();
            let named = imported.items.iter().filter(|item| item.kind.is_asset());
            assets = named
                .map(|item| {
                    (
                        item.kind,
                        self.name.clone() + &normalize(&item.name),
                        excesses.is_empty().then(|| item.body.clone()),
                    )
                })
                .collect();
            diagnostics.extend(excesses.into_iter().map(|excess| Diagnostic::error(&source.path, excess)));
        }
        for (kind, name, body) in assets {
            let (place, aliases) =
                (Diagnostic::error(&source.path, ""), [source.relative.clone(), name.clone()]);
            let asset = Asset {
                place,
                aliases,
                body,
                imported: imported.clone(),
                uses: BTreeSet::new(),
                keep: self.rule.keep,
            };
            diagnostics.extend(catalog.add((kind, name), asset).err());
        }
    }
}
