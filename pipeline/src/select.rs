//! The second stage: the manifest says which of the scanned files are read, and with which settings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use voxcade_defs::{Choice, Field};
use voxcade_pack::MeshMode;

use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::formats::{Content, Format};
use crate::manifest::{Budget, MANIFEST_FILE, Meshing, Plan, Rule};
use crate::names::last_part;
use crate::scan::{Scan, Source, UnreadFile};

/// The extensions of art and sound in other tools' formats. Such a file was likely meant to be an asset.
const MEDIA_EXTENSIONS: &[&[&str]] = &[
    &["avif", "bmp", "dds", "exr", "hdr", "heic", "jxl", "ktx", "ktx2", "pcx", "qoi", "svg", "tga"],
    &["tif", "tiff", "webp", "apng", "kra", "ora", "psd", "xcf", "otf", "ttf", "fnt"],
    &["aac", "aif", "aiff", "it", "m4a", "mid", "midi", "oga", "opus", "s3m", "wma", "xm"],
    &["blend", "dae", "fbx", "glb", "gltf", "obj", "ply", "stl"],
    &["binvox", "cub", "gox", "kv6", "kvx", "qb", "qbcl", "qbt", "schem", "schematic", "vengi", "vxl", "vxm"],
    &["litematic", "qef", "vxr"],
];

/// The keys of a rule that change nothing in a pack.
const KEYS_FOR_EXPORTS: &[&str] = &["lods", "collider", "paletteTexture", "compress"];

/// What the rules that match a file come to. Files that match the same rules share one.
pub struct Settings {
    pub rule: Rule,
    /// The indices of those rules in the manifest.
    pub matched: Vec<usize>,
    /// Of the keys that change what an importer gives.
    pub digest: Digest,
    /// Whether a rule itself says that occlusion is wanted. Emitted meshes have none by default.
    #[cfg(feature = "export")]
    pub asks_for_occlusion: bool,
}

/// A source with its settings.
pub struct Input {
    pub source: Source,
    pub settings: Arc<Settings>,
}

/// The files of a folder, by what becomes of them.
#[derive(Default)]
pub struct Selection {
    /// Models, pictures, sounds and scripts.
    pub assets: Vec<Input>,
    pub definitions: Vec<Input>,
    /// No pack can hold anything from these, so they are not even read.
    pub excluded: Vec<Input>,
    /// In no format that is read, and neither ignored nor excluded.
    pub unread: Vec<UnreadFile>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Settings {
    fn new(plan: &Plan, matched: Vec<usize>, mesh: Option<MeshMode>) -> Self {
        let mut rule = plan.merge_rules(&matched);
        if let Some(mode) = mesh {
            rule.mesh = Meshing::ALL[mode as usize];
        }
        let for_importers = Rule { budget: Budget::default(), keep: false, notes: false, ..rule.clone() };
        let mut keys = for_importers.to_value();
        if let Some(keys) = keys.as_object_mut() {
            keys.retain(|key, _| !KEYS_FOR_EXPORTS.contains(&key.as_str()));
        }
        let digest = Digest::of(&keys.to_string());
        Self {
            #[cfg(feature = "export")]
            asks_for_occlusion: rule.occlusion
                && matched.iter().any(|&index| plan.rules[index].contains_key("occlusion")),
            rule,
            matched,
            digest,
        }
    }
}

/// `mesh` overrides the mode that the rules give.
pub fn select(scan: Scan, plan: &Plan, mesh: Option<MeshMode>) -> Selection {
    select_files(scan, plan, mesh, false)
}

fn select_files(scan: Scan, plan: &Plan, mesh: Option<MeshMode>, all_meshes: bool) -> Selection {
    let mut selection = Selection { diagnostics: scan.errors, ..Selection::default() };
    let mut settings_by_rules = HashMap::default();
    let mut unread = scan.unread;
    for mut source in scan.sources {
        // A sheet is read only by a table that names it.
        if source.format.holds(Content::Sheet) || plan.ignore.matches_file(&source.relative) {
            continue;
        }
        source.is_optional = source.is_optional && !is_asked_for(plan, &source);
        let settings = settings_by_rules
            .entry(plan.rule_patterns.matching_file(&source.relative))
            .or_insert_with_key(|matched| Arc::new(Settings::new(plan, matched.clone(), mesh)));
        let is_mesh = source.format.holds(Content::Mesh);
        if is_mesh || source.format.holds(Content::Font) {
            let rule = &settings.rule;
            let is_named =
                if is_mesh { all_meshes || rule.voxelize.is_some() } else { rule.has_font_sizes() };
            if !is_named {
                unread.push(UnreadFile { path: source.path, relative: source.relative });
                continue;
            }
            source.is_optional = false;
        }
        let input = Input { source, settings: Arc::clone(settings) };
        if plan.excludes_everywhere(&input.source.relative, input.source.format.holds(Content::Definitions)) {
            selection.excluded.push(input);
        } else if input.source.format.holds(Content::Definitions) {
            selection.definitions.push(input);
        } else {
            selection.assets.push(input);
        }
    }
    set_aside_outranked_models(&mut selection);
    for file in unread {
        if plan.excludes_everywhere(&file.relative, false) || plan.ignore.matches_file(&file.relative) {
            continue;
        }
        if is_misnamed_manifest(&file.relative) {
            selection.diagnostics.push(skipped_manifest(&file.path));
        }
        selection.unread.push(file);
    }
    selection
}

/// Of models with one name, such as `ship.vox` and `ship.qb`, those in a later format of the table are not read.
fn set_aside_outranked_models(selection: &mut Selection) {
    let rank = |source: &Source| Format::sources(Content::Model).position(|format| format == source.format);
    let may_give_way = |source: &Source| source.format.is_optional && source.format.holds(Content::Model);
    if !selection.assets.iter().any(|input| may_give_way(&input.source)) {
        return;
    }
    let mut best_ranks = HashMap::default();
    for Input { source, .. } in &selection.assets {
        if let Some(rank) = rank(source) {
            let best = best_ranks.entry(source.name().to_lowercase()).or_insert(rank);
            *best = rank.min(*best);
        }
    }
    let outranked = selection.assets.extract_if(.., |Input { source, .. }| {
        may_give_way(source) && rank(source) > best_ranks.get(&source.name().to_lowercase()).copied()
    });
    for Input { source, .. } in outranked {
        selection.unread.push(UnreadFile { path: source.path, relative: source.relative });
    }
}

/// Whether a rule matches a file by its extension, and so shows that the file is meant as a source.
fn is_asked_for(plan: &Plan, source: &Source) -> bool {
    let with_any_extension = plan.rule_patterns.matching_file(&format!("{}.any", source.name()));
    let matching = plan.rule_patterns.matching_file(&source.relative);
    matching.iter().any(|rule| with_any_extension.binary_search(rule).is_err())
}

/// Whether a file is called as the manifest is, but for its case, its folder or an extension that an editor
/// added, as in `voxbake.json.txt`. A backup such as `voxbake.json.old` is not.
pub fn is_misnamed_manifest(relative: &str) -> bool {
    let name = last_part(relative).to_lowercase();
    let Some(extensions) = name.strip_prefix("voxbake.") else { return false };
    let is_likely = |extension: &str| matches!(extension.trim(), "json" | "jsonc" | "json5" | "txt" | "rtf");
    extensions.contains("json") && extensions.split('.').all(is_likely)
}

pub fn skipped_manifest(path: &Path) -> Diagnostic {
    let message =
        format!("this manifest was skipped: only `{MANIFEST_FILE}` at the top of the source folder is read");
    Diagnostic::warning(path, message)
}

/// Whether a file that is not read is a model, a picture, a font or a sound all the same.
pub fn is_media(file: &UnreadFile) -> bool {
    let extension = file.path.extension().unwrap_or_default();
    MEDIA_EXTENSIONS.iter().copied().flatten().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A model that a build would bake.
pub struct ModelFile {
    /// Its name in a pack.
    pub name: String,
    /// Its file.
    pub path: PathBuf,
    /// What the manifest's rules come to for it.
    pub rule: Rule,
    /// Whether a build would pass it over if it cannot be read.
    pub is_optional: bool,
}

/// The models that a build of `dir` would bake, and with `all_meshes` also the meshes that no rule names. It
/// fails if the manifest has errors.
pub fn project_models(
    dir: &Path,
    all_meshes: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<ModelFile>, Vec<Diagnostic>> {
    let selection = select_files(Scan::new(dir, &[]), &Plan::load(dir)?, None, all_meshes);
    diagnostics.extend(selection.diagnostics);
    let mut models = Vec::new();
    for Input { source, settings } in selection.assets {
        if source.format.holds(Content::Model) || source.format.holds(Content::Mesh) {
            let name = source.name().to_owned();
            let rule = settings.rule.clone();
            models.push(ModelFile { name, path: source.path, rule, is_optional: source.is_optional });
        }
    }
    Ok(models)
}
