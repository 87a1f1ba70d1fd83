//! Puts the results of imports into the catalog.

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashSet;
use voxcade_pack::Kind;

use crate::catalog::{Asset, Catalog, Origin};
use crate::diagnostic::Diagnostic;
use crate::job::{FailedImport, Import, Job, JobResult};
use crate::manifest::MANIFEST_FILE;
use crate::names::{AssetId, last_part, normalize};
use crate::scan::UnreadFile;
use crate::select::{Input, is_media};

/// The most bytes that an optional file may add to a pack, unless something refers to it.
const LARGEST_STRAY: u64 = 8 << 20;

/// The files that are not in the catalog, as far as later stages care.
#[derive(Default)]
pub struct SetAside {
    /// Art and sound that is not baked because of its format.
    pub skipped: Vec<PathBuf>,
    /// Scripts that voxbake wrote. They are baked only if another script requires them.
    pub generated_scripts: Vec<Arc<Import>>,
}

/// Notes the files that are not read at all, for whoever refers to them.
pub fn pass_over(excluded: &[Input], unread: &[UnreadFile], catalog: &mut Catalog, set_aside: &mut SetAside) {
    for Input { source, .. } in excluded {
        catalog
            .pass_over(source.name(), format!("every pack of {MANIFEST_FILE} excludes {}", source.relative));
    }
    // Of `boom.mp3` and `boom.txt`, the advice should name the first.
    let (media, others): (Vec<_>, Vec<_>) = unread.iter().partition(|file| is_media(file));
    set_aside.skipped.extend(media.iter().map(|file| file.path.clone()));
    for UnreadFile { relative, .. } in media.into_iter().chain(others) {
        let file_name = last_part(relative);
        // All extensions go, for `boom.wav.mp3`, whose last one Windows hides.
        let extensions = file_name.find('.').map_or("", |dot| &file_name[dot..]);
        let advice = format!("{relative} was skipped, because voxbake does not read its format");
        catalog.pass_over(&relative[..relative.len() - extensions.len()], advice.clone());
        if let Some((name, _)) = relative.rsplit_once('.')
            && extensions.matches('.').count() > 1
        {
            catalog.pass_over(name, advice);
        }
    }
}

/// Optional files go last, since they give way to all others.
pub fn enter_all(
    results: &[JobResult],
    catalog: &mut Catalog,
    set_aside: &mut SetAside,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut optional = Vec::new();
    for result in results {
        match result {
            Ok(import) if import.result.is_generated => set_aside_generated(import, catalog, set_aside),
            _ if job_of(result).source().is_optional => optional.push(result),
            Ok(import) => enter(import, catalog, diagnostics),
            Err(failed) => enter_failed(failed, catalog, diagnostics),
        }
    }
    for result in optional {
        let job = job_of(result);
        let cause = match result {
            _ if catalog.is_taken(&AssetId::new(job.kind(), &job.name)) => {
                "another asset has its name".to_owned()
            }
            Err(failed) => failed.error.message.clone(),
            Ok(import) => match excesses(import).pop() {
                Some(excess) => excess,
                None => {
                    enter(import, catalog, diagnostics);
                    continue;
                }
            },
        };
        catalog.pass_over(&job.name, format!("{} was skipped: {cause}", job.source().relative));
        set_aside.skipped.push(job.source().path.clone());
    }
}

/// Takes out the optional files that nothing refers to, if they are large, or if their short name or their
/// generated id could be taken for another asset's.
pub fn drop_strays(catalog: &mut Catalog, set_aside: &mut SetAside) {
    if !catalog.assets.values().any(Asset::is_optional) {
        return;
    }
    let likeness = |id: &AssetId| {
        let letters = last_part(&id.name).chars().filter(|letter| letter.is_alphanumeric());
        (id.kind, letters.flat_map(char::to_lowercase).collect::<String>())
    };
    let meant = catalog.assets.iter().filter(|(_, asset)| !asset.is_optional()).map(|(id, _)| id);
    let taken: HashSet<_> = meant.chain(catalog.base.keys()).map(likeness).collect();
    let used: HashSet<AssetId> = catalog.assets.values().flat_map(|asset| &asset.uses).cloned().collect();
    catalog.assets.retain(|id, asset| {
        let is_stray = asset.is_optional()
            && !used.contains(id)
            && (asset.size() > LARGEST_STRAY || taken.contains(&likeness(id)));
        if is_stray {
            set_aside.skipped.push(asset.path().to_owned());
        }
        !is_stray
    });
}

fn job_of(result: &JobResult) -> &Job {
    match result {
        Ok(import) => &import.job,
        Err(failed) => &failed.job,
    }
}

fn excesses(import: &Import) -> Vec<String> {
    import.job.rule().budget.excesses("it", import.result.triangles, import.result.size)
}

fn set_aside_generated(import: &Arc<Import>, catalog: &mut Catalog, set_aside: &mut SetAside) {
    let job = &import.job;
    let remedy = if job.kind() == Kind::Script {
        set_aside.generated_scripts.push(Arc::clone(import));
        "a script can `require` generated ids"
    } else {
        "a `render` rule makes a sprite of a model"
    };
    let advice = format!("voxbake wrote {}, so it is not a source; {remedy}", job.source().relative);
    catalog.pass_over(&job.name, advice);
}

/// Adds each asset of an import.
pub fn enter(import: &Arc<Import>, catalog: &mut Catalog, diagnostics: &mut Vec<Diagnostic>) {
    let job = &import.job;
    let path = &job.source().path;
    diagnostics.extend(import.result.warnings.iter().map(|warning| Diagnostic::warning(path, warning)));
    diagnostics.extend(import.result.notes.iter().map(|note| Diagnostic::note(path, note)));
    let excesses = excesses(import);
    diagnostics.extend(excesses.iter().map(|excess| Diagnostic::error(path, excess)));
    for (index, entry) in import.result.entries.iter().enumerate() {
        if !entry.kind.is_asset() {
            continue;
        }
        let id = AssetId::new(entry.kind, job.name.clone() + &normalize(&entry.name));
        let origin = Origin::Import { import: Arc::clone(import), entry: index };
        let asset = Asset { is_broken: !excesses.is_empty(), ..asset_of(job, &id, origin) };
        diagnostics.extend(catalog.add(id, asset).err());
    }
}

fn enter_failed(
    FailedImport { job, error }: &FailedImport,
    catalog: &mut Catalog,
    diagnostics: &mut Vec<Diagnostic>,
) {
    diagnostics.push(error.clone());
    let id = AssetId::new(job.kind(), &job.name);
    let origin = Origin::FailedImport(job.source().path.clone());
    let asset = Asset { is_broken: true, ..asset_of(job, &id, origin) };
    diagnostics.extend(catalog.add(id, asset).err());
}

fn asset_of(job: &Job, id: &AssetId, origin: Origin) -> Asset {
    let source = job.source();
    Asset {
        origin,
        relative: source.relative.clone(),
        alias: id.name.clone(),
        uses: Vec::new(),
        keep: job.rule().keep || source.is_optional,
        is_broken: false,
    }
}
