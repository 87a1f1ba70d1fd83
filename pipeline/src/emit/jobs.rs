//! What there is to emit of some packs, and its conversion into files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use voxcade_pack::{Entry, Kind, Pack};

use super::{Emit, paths};
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::emitted::{Converted, EmittedAsset, EmittedFile};
use crate::export::{self, ExportError, Files, Settings, Shaping};
use crate::formats::GLB;
use crate::names::AssetId;

const ATLAS_FOLDER: &str = "atlases";
const TABLE_FOLDER: &str = "tables";

/// One conversion.
pub struct Job<'a> {
    pack: &'a Pack,
    /// An asset's, or for an atlas its pack's.
    name: String,
    work: Work,
    /// The file that messages name.
    pub source: &'a Path,
    /// Of all that its files depend on.
    pub inputs: Digest,
}

#[derive(Debug)]
enum Work {
    Model {
        shaping: Shaping,
        occlusion: bool,
    },
    Sound,
    Table,
    /// With the sprites and fonts that are on it.
    Atlas,
}

/// An asset that is in several packs is emitted from the first.
pub fn list<'a>(packs: &'a [(String, Pack)], emit: &Emit<'a>) -> Result<Vec<Job<'a>>, Diagnostic> {
    let mut jobs = Vec::new();
    let mut seen = HashSet::default();
    for (pack_name, pack) in packs {
        let entries = pack.entries().map_err(|error| Diagnostic::error(emit.folder, error))?;
        let is_of_atlas = |entry: &Entry| matches!(entry.kind, Kind::Page | Kind::Sprite | Kind::Font);
        let (of_atlas, others): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_of_atlas);
        if !of_atlas.is_empty() {
            jobs.push(Job::new(pack, pack_name, Work::Atlas, emit.folder, &of_atlas));
        }
        for entry in others {
            let id = AssetId::new(entry.kind, &entry.name);
            let Some(asset) = emit.outcome.catalog.assets.get(&id) else { continue };
            let work = match (entry.kind, asset.import()) {
                (Kind::Model, Some(import)) => Work::Model {
                    shaping: Shaping::of_baked(import.job.rule()),
                    occlusion: import.job.asks_for_occlusion(),
                },
                (Kind::Sound, _) => Work::Sound,
                (Kind::Table, _) => Work::Table,
                _ => continue,
            };
            if seen.insert(id) {
                jobs.push(Job::new(pack, &entry.name, work, asset.path(), std::slice::from_ref(&entry)));
            }
        }
    }
    // Of two that want one path, the same one has it in every build.
    jobs.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(jobs)
}

impl<'a> Job<'a> {
    /// A model's entry names its shapes and its palette after their bytes, so its checksum covers them.
    fn new(pack: &'a Pack, name: &str, work: Work, source: &'a Path, entries: &[Entry]) -> Self {
        let entries: Vec<_> =
            entries.iter().map(|entry| (entry.kind as u16, &entry.name, entry.checksum)).collect();
        let inputs = Digest::of(&(name, format!("{work:?}"), entries));
        Self { pack, name: name.to_owned(), work, source, inputs }
    }

    /// Also gives the bytes of each of the first asset's files.
    pub fn convert(&self) -> Result<(Converted, Vec<Vec<u8>>), ExportError> {
        let name = &self.name;
        let (kind, files) = match self.work {
            Work::Model { shaping, occlusion } => {
                let settings = Settings { shaping, occlusion, ..Settings::new(&GLB) };
                let out = PathBuf::from(paths::of_file_name(name) + ".glb");
                (Kind::Model, export::export_model(self.pack, name, &settings, &out)?)
            }
            Work::Sound => {
                let export::SoundFile { extension, bytes } = export::export_sound_file(self.pack, name)?;
                let out = format!("{}.{extension}", paths::of_any_name(name));
                (Kind::Sound, vec![(out.into(), bytes)])
            }
            Work::Table => {
                let out = format!("{TABLE_FOLDER}/{}.json", paths::of_any_name(name));
                (Kind::Table, vec![(out.into(), self.pack.table(name)?.to_json().into_bytes())])
            }
            Work::Atlas => return self.convert_atlas(),
        };
        let assets = vec![describe(kind.name(), name, &files)];
        Ok((Converted { assets, warnings: Vec::new() }, contents(files)))
    }

    fn convert_atlas(&self) -> Result<(Converted, Vec<Vec<u8>>), ExportError> {
        let out = format!("{ATLAS_FOLDER}/{}.json", paths::of_any_name(&self.name));
        let export::Sheets { mut files, warnings } = export::export_atlas(self.pack, Path::new(&out))?;
        let mut atlas = describe("atlas", &self.name, &files);
        // A picture and its JSON.
        let pages: Vec<[EmittedFile; 2]> = atlas.files.as_chunks().0.to_vec();
        let mut members = Vec::new();
        for Entry { kind, name, .. } in self.pack.entries()? {
            let mut member = describe(kind.name(), &name, &[]);
            let numbers: BTreeSet<u32> = match kind {
                Kind::Sprite => self.pack.sprite(&name)?.frames.iter().map(|frame| frame.page).collect(),
                Kind::Font => {
                    let metrics = self.font_file(&name, &pages)?;
                    member.files.push(describe_file(&metrics));
                    atlas.files.push(describe_file(&metrics));
                    files.push(metrics);
                    export::pages_of(&self.pack.font(&name)?).into_iter().collect()
                }
                _ => continue,
            };
            for number in numbers {
                member.files.extend_from_slice(&pages[number as usize]);
            }
            members.push(member);
        }
        members.insert(0, atlas);
        Ok((Converted { assets: members, warnings }, contents(files)))
    }

    /// It lies with its atlas, since a font that is in two packs has other places on each.
    fn font_file(&self, name: &str, pages: &[[EmittedFile; 2]]) -> Result<(PathBuf, Vec<u8>), ExportError> {
        let path =
            format!("{ATLAS_FOLDER}/{}/{}.fnt", paths::of_any_name(&self.name), paths::of_any_name(name));
        let to_top = "../".repeat(paths::folders_of(&path).count());
        let page_path = |number: u32| to_top.clone() + &pages[number as usize][0].path;
        Ok((path.into(), export::export_font(self.pack, name, page_path)?.into_bytes()))
    }
}

fn describe(kind: &str, name: &str, files: &[(PathBuf, Vec<u8>)]) -> EmittedAsset {
    EmittedAsset {
        kind: kind.to_owned(),
        name: name.to_owned(),
        files: files.iter().map(describe_file).collect(),
    }
}

fn describe_file((path, bytes): &(PathBuf, Vec<u8>)) -> EmittedFile {
    EmittedFile {
        path: path.to_string_lossy().replace('\\', "/"),
        bytes: bytes.len() as u64,
        hash: Digest::of_bytes(bytes).to_hex(),
    }
}

fn contents(files: Files) -> Vec<Vec<u8>> {
    files.into_iter().map(|(_, bytes)| bytes).collect()
}
