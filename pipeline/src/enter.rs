//! Puts the results of imports into the catalog.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;
use voxcade_pack::Kind;

use crate::catalog::{Asset, Catalog, Origin};
use crate::diagnostic::Diagnostic;
use crate::formats::{Content, Format};
use crate::job::{EntryInfo, FailedImport, Import, Job, JobResult};
use crate::manifest::MANIFEST_FILE;
use crate::names::{AssetId, last_part, normalize};
use crate::scan::UnreadFile;
use crate::select::{Input, is_media};

/// The most bytes that an optional picture may add to a pack, unless something refers to it.
const LARGEST_STRAY: u64 = 8 << 20;

const NAME_IS_TAKEN: &str = "another asset has its name";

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
    for UnreadFile { relative, path } in media.into_iter().chain(others) {
        let file_name = last_part(relative);
        // All extensions go, for `boom.wav.mp3`, whose last one Windows hides.
        let extensions = file_name.find('.').map_or("", |dot| &file_name[dot..]);
        let advice = format!("{relative} was skipped, because {}", why_unread(path));
        catalog.pass_over(&relative[..relative.len() - extensions.len()], advice.clone());
        if let Some((name, _)) = relative.rsplit_once('.')
            && extensions.matches('.').count() > 1
        {
            catalog.pass_over(name, advice);
        }
    }
}

fn why_unread(path: &Path) -> &'static str {
    match Format::of_file(path) {
        Some(format) if format.holds(Content::Mesh) => {
            r#"no rule gives it a size, as `"voxelize": {"size": 32}` does"#
        }
        Some(format) if format.holds(Content::Font) => {
            r#"no rule gives it a size, as `"font": {"size": 16}` does"#
        }
        _ => "voxbake does not read its format",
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
    let mut asked_for = Vec::new();
    for result in results {
        match result {
            Ok(import) if import.result.is_generated => set_aside_generated(import, catalog, set_aside),
            _ if job_of(result).source().is_optional => optional.push(result),
            _ if job_of(result).source().format.is_optional => asked_for.push(result),
            Ok(import) => enter(import, catalog, diagnostics),
            Err(failed) => enter_failed(failed, catalog, diagnostics),
        }
    }
    for result in asked_for {
        let job = job_of(result);
        match result {
            _ if ids_of(result).iter().any(|id| catalog.has_name(id)) => {
                skip(job, NAME_IS_TAKEN, catalog, set_aside);
            }
            Ok(import) => enter(import, catalog, diagnostics),
            Err(failed) => enter_failed(failed, catalog, diagnostics),
        }
    }
    for result in optional {
        let job = job_of(result);
        let cause = match result {
            _ if catalog.is_taken(&AssetId::new(job.kind(), &job.name)) => NAME_IS_TAKEN.to_owned(),
            Err(failed) => {
                // Unlike a recording, a model is nearly always meant, so its owner will want to know.
                if job.kind() == Kind::Model {
                    let note = format!("it was skipped: {}", failed.error.message);
                    diagnostics.push(Diagnostic::note(&job.source().path, note));
                }
                failed.error.message.clone()
            }
            Ok(import) => match excesses(import).pop() {
                Some(excess) => excess,
                None => {
                    enter(import, catalog, diagnostics);
                    continue;
                }
            },
        };
        skip(job, &cause, catalog, set_aside);
    }
}

fn skip(job: &Job, cause: &str, catalog: &mut Catalog, set_aside: &mut SetAside) {
    catalog.pass_over(&job.name, format!("{} was skipped: {cause}", job.source().relative));
    set_aside.skipped.push(job.source().path.clone());
}

/// Takes out the optional files that nothing refers to, if they are large pictures, or if their short name
/// or their generated id could be taken for another asset's. Only one that is referred to gets its warnings.
pub fn drop_strays(catalog: &mut Catalog, set_aside: &mut SetAside, diagnostics: &mut Vec<Diagnostic>) {
    set_aside.skipped.append(&mut catalog.displaced);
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
        let Some(import) = asset.import().filter(|_| asset.is_optional()) else { return true };
        if used.contains(id) {
            diagnostics.extend(warnings(import));
            return true;
        }
        let is_large_picture = id.kind == Kind::Sprite && asset.size() > LARGEST_STRAY;
        let is_stray = is_large_picture || taken.contains(&likeness(id));
        if is_stray {
            set_aside.skipped.push(asset.path().to_owned());
        }
        !is_stray
    });
}

/// Takes out the sprites of pictures that meshes have as textures, unless they are used or kept as well.
pub fn drop_textures<'a>(catalog: &mut Catalog, named_by_meshes: impl Iterator<Item = &'a Path>) {
    let textures: HashSet<PathBuf> = named_by_meshes.filter_map(|path| path.canonicalize().ok()).collect();
    if textures.is_empty() {
        return;
    }
    let used: HashSet<AssetId> = catalog.assets.values().flat_map(|asset| &asset.uses).cloned().collect();
    catalog.assets.retain(|id, asset| {
        let is_idle =
            id.kind == Kind::Sprite && !asset.keep && !used.contains(id) && !catalog.base.contains_key(id);
        !(is_idle && asset.path().canonicalize().is_ok_and(|path| textures.contains(&path)))
    });
}

fn job_of(result: &JobResult) -> &Job {
    match result {
        Ok(import) => &import.job,
        Err(failed) => &failed.job,
    }
}

/// The assets that a file gives, as far as is known.
fn ids_of(result: &JobResult) -> Vec<AssetId> {
    match result {
        Ok(import) => {
            let assets = import.result.entries.iter().filter(|entry| entry.kind.is_asset());
            assets.map(|entry| id_of(&import.job, entry)).collect()
        }
        Err(failed) => vec![AssetId::new(failed.job.kind(), &failed.job.name)],
    }
}

fn id_of(job: &Job, entry: &EntryInfo) -> AssetId {
    AssetId::new(entry.kind, job.name.clone() + &normalize(&entry.name))
}

fn warnings(import: &Import) -> impl Iterator<Item = Diagnostic> {
    import.result.warnings.iter().map(|warning| Diagnostic::warning(&import.job.source().path, warning))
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
    if !job.source().is_optional {
        diagnostics.extend(warnings(import));
    }
    diagnostics.extend(import.result.notes.iter().map(|note| Diagnostic::note(path, note)));
    let excesses = excesses(import);
    diagnostics.extend(excesses.iter().map(|excess| Diagnostic::error(path, excess)));
    for (index, entry) in import.result.assets() {
        let id = id_of(job, entry);
        let origin = Origin::Import { import: Arc::clone(import), entry: index };
        let asset = Asset { is_broken: !excesses.is_empty(), ..asset_of(job, &id, origin) };
        diagnostics.extend(catalog.add(id, asset).err());
    }
}

/// Puts `new` in the place of `old`, an earlier import of the same files, unless that could change what a later
/// stage finds. After a refusal the catalog may have some of each.
pub fn replace(old: &Arc<Import>, new: &Arc<Import>, catalog: &mut Catalog) -> Option<()> {
    let job = &new.job;
    let may_be_stray =
        job.source().is_optional && job.kind() == Kind::Sprite && new.result.size > LARGEST_STRAY;
    let is_alike = new.result.has_interface_of(&old.result) && excesses(new).is_empty();
    // The checks read a script's text.
    if old.digest != new.digest && (!is_alike || may_be_stray || job.kind() == Kind::Script) {
        return None;
    }
    for (index, entry) in new.result.assets() {
        let asset = catalog.assets.get_mut(&id_of(job, entry))?;
        if !Arc::ptr_eq(asset.import()?, old) {
            return None;
        }
        asset.origin = Origin::Import { import: Arc::clone(new), entry: index };
    }
    Some(())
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
