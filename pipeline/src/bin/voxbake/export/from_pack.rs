//! Exports from a pack: its atlas, one asset, or all that suit a format.

use std::path::{Path, PathBuf};

use pipeline::export::{ExportError, Files, Sheets};
use pipeline::formats::{GLB, RIG_LOSS, VOX};
use pipeline::{AssetId, Diagnostic, export, last_part, normalize, suggest};
use rayon::prelude::*;
use serde_json::Value;
use voxcade_pack::{Kind, Pack};

use super::batch::Exported;
use super::destination::{Destination, FileType};
use super::settings::loss_note;
use crate::arguments::Export;
use crate::reply::count;

const DEFINITIONS: [Kind; 6] =
    [Kind::Table, Kind::Prefab, Kind::Level, Kind::Pattern, Kind::Path, Kind::Game];

/// What tells a definition from its namesakes of other kinds, in `--asset` and in the path of its file.
fn kind_prefix(kind: Kind) -> String {
    format!("{kind}s/")
}

pub struct Exporter<'a> {
    pack: &'a Pack,
    /// Sorted.
    assets: Vec<AssetId>,
    arguments: &'a Export,
    destination: Destination,
}

impl<'a> Exporter<'a> {
    pub fn new(pack: &'a Pack, arguments: &'a Export, destination: Destination) -> Result<Self, Diagnostic> {
        let entries = pack.entries().map_err(|error| Diagnostic::error(&arguments.input, error))?;
        let assets = entries.into_iter().filter(|entry| entry.kind.is_asset());
        let mut assets: Vec<_> = assets.map(|entry| AssetId { kind: entry.kind, name: entry.name }).collect();
        assets.sort();
        Ok(Self { pack, assets, arguments, destination })
    }

    pub fn run(&self, diagnostics: &mut Vec<Diagnostic>) -> Result<Vec<Exported>, Diagnostic> {
        let chosen = match &self.arguments.asset {
            Some(wanted) => self.named(&normalize(wanted), diagnostics)?,
            None if self.wants_atlas() => return Ok(vec![self.atlas()?]),
            None => self.all_that_suit(),
        };
        if chosen.is_empty() || chosen.len() > 1 && matches!(self.destination, Destination::File(_)) {
            let kind = chosen.first().map_or(self.file_type().kinds()[0], |id| id.kind);
            let noun = match self.file_type() {
                FileType::Json if chosen.is_empty() => "definition",
                FileType::Compressed(format) => &format!(".{} sound", format.extension()),
                _ => kind.name(),
            };
            let help = if chosen.is_empty() {
                "`voxbake inspect` lists what it has"
            } else {
                "choose one with `--asset` and its full name, or give `-o` a folder; `voxbake inspect` lists them"
            };
            let error = self.error(format!("the pack has {} to choose from", count(chosen.len(), noun)));
            return Err(error.with_help(help.to_owned()));
        }
        let export = |id: &AssetId| {
            Exported::new(format!("the {id}"), &self.arguments.input, |warnings| self.convert(id, warnings))
        };
        Ok(chosen.into_par_iter().map(export).collect())
    }

    fn error(&self, message: impl ToString) -> Diagnostic {
        Diagnostic::error(&self.arguments.input, message)
    }

    fn file_type(&self) -> FileType {
        self.destination.file_type().unwrap_or(FileType::DEFAULT)
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &AssetId> {
        self.assets.iter().filter(move |id| id.kind == kind)
    }

    /// A pack without models has no other picture to give.
    fn wants_atlas(&self) -> bool {
        match self.destination {
            Destination::Atlas => true,
            Destination::File(file_type) => {
                file_type.is_picture() && self.of_kind(Kind::Model).next().is_none()
            }
            Destination::Folder(_) => false,
        }
    }

    fn atlas(&self) -> Result<Exported, Diagnostic> {
        if self.of_kind(Kind::Sprite).chain(self.of_kind(Kind::Font)).next().is_none() {
            return Err(self.error("the pack has no sprites, so it has no atlas"));
        }
        let convert = |warnings: &mut Vec<Diagnostic>| {
            let sheets =
                export::export_atlas(self.pack, &self.arguments.output).map_err(|error| self.error(error))?;
            Ok(self.files_of(sheets, warnings))
        };
        Ok(Exported::new("the atlas".to_owned(), &self.arguments.input, convert))
    }

    fn all_that_suit(&self) -> Vec<&AssetId> {
        match self.file_type() {
            FileType::Json => self.assets.iter().filter(|id| DEFINITIONS.contains(&id.kind)).collect(),
            FileType::Compressed(format) => {
                let kept_as = |id: &AssetId| Some(self.pack.compressed_sound(&id.name).ok()??.format);
                self.of_kind(Kind::Sound).filter(|id| kept_as(id) == Some(format)).collect()
            }
            file_type => self.of_kind(file_type.kinds()[0]).collect(),
        }
    }

    /// The assets of one kind that `wanted` is the name of, or else the last part.
    fn named(&self, wanted: &str, diagnostics: &mut Vec<Diagnostic>) -> Result<Vec<&AssetId>, Diagnostic> {
        let kinds = self.destination.file_type().map_or(Kind::ALL, FileType::kinds);
        let mut by_kind: Vec<_> = kinds.iter().map(|&kind| self.meant_by(wanted, kind)).collect();
        by_kind.retain(|meant| !meant.is_empty());
        if self.file_type() == FileType::Json {
            // So that the prefab `ship` can be had beside the sprite `sprites/ship`.
            by_kind.sort_by_key(|meant| meant[0].name != wanted);
            if let [first, second, ..] = &by_kind[..] {
                let message = format!("the {} was exported, and not the {}", first[0], second[0]);
                let help =
                    "write a full name, or a definition as `TABLE/NAME`, such as `prefabs/ship`".to_owned();
                diagnostics.push(self.error(message).into_warning().with_help(help));
            }
        }
        by_kind.into_iter().next().ok_or_else(|| self.unknown(wanted, kinds))
    }

    fn meant_by(&self, wanted: &str, kind: Kind) -> Vec<&AssetId> {
        let in_table =
            if DEFINITIONS.contains(&kind) { wanted.strip_prefix(&kind_prefix(kind)) } else { None };
        let named = |name: &str| self.of_kind(kind).find(|id| id.name == name);
        match named(wanted).or_else(|| named(in_table?)) {
            Some(id) => vec![id],
            None => self.of_kind(kind).filter(|id| last_part(&id.name) == wanted).collect(),
        }
    }

    fn unknown(&self, wanted: &str, kinds: &[Kind]) -> Diagnostic {
        let what = match kinds {
            [only] => only.to_string(),
            [first, second] => format!("{first} or {second}"),
            _ if kinds == Kind::ALL => "asset".to_owned(),
            _ => "sprite, font, definition or model".to_owned(),
        };
        let help = match Kind::ALL.iter().find(|&&kind| !self.meant_by(wanted, kind).is_empty()) {
            Some(&kind) => Some(format!(
                "it has such a {kind}; export that to a .{}",
                FileType::suited_to(kind).extension()
            )),
            None => {
                let ids = self.assets.iter().filter(|id| kinds.contains(&id.kind));
                suggest(wanted, ids.flat_map(|id| [&*id.name, last_part(&id.name)]))
            }
        };
        self.error(format!("the pack has no {what} named `{wanted}`")).with_help(help)
    }

    /// Each kind of definition has its own names. Of those that share one, all but the first go to the folder
    /// of their kind.
    fn file_stem(&self, id: &AssetId) -> String {
        let has_namesake = |kind: Kind| {
            self.assets.binary_search_by_key(&(kind, &id.name), |other| (other.kind, &other.name)).is_ok()
        };
        let is_one_of_all = self.arguments.asset.is_none() && DEFINITIONS.contains(&id.kind);
        if is_one_of_all && DEFINITIONS.into_iter().any(|kind| kind < id.kind && has_namesake(kind)) {
            kind_prefix(id.kind) + &id.name
        } else {
            id.name.clone()
        }
    }

    fn convert(&self, id: &AssetId, warnings: &mut Vec<Diagnostic>) -> Result<Files, Diagnostic> {
        let file_type = self.destination.file_type().unwrap_or(FileType::suited_to(id.kind));
        let out = self.destination.path(self.arguments, &self.file_stem(id), file_type)?;
        if self.arguments.frame.is_some() {
            let frames = self.frame_count(id).map_err(|error| self.error(error))?;
            self.arguments.check_frame(&self.arguments.input, &id.name, frames)?;
            warnings.extend(self.arguments.ignored_frame(file_type));
        }
        warnings.extend(self.arguments.ignored_flags(match file_type {
            FileType::Model(format) if id.kind == Kind::Model => Some(format),
            _ => None,
        }));
        self.encode(id, file_type, out, warnings).map_err(|error| self.error(error))
    }

    fn frame_count(&self, id: &AssetId) -> Result<usize, voxcade_pack::Error> {
        Ok(match id.kind {
            Kind::Model => self.pack.model(&id.name)?.frames as usize,
            Kind::Sprite => self.pack.sprite(&id.name)?.frames.len(),
            _ => 1,
        })
    }

    fn encode(
        &self,
        id: &AssetId,
        file_type: FileType,
        out: PathBuf,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Files, ExportError> {
        let pack = self.pack;
        let name = &*id.name;
        let bytes = match (file_type, id.kind) {
            (FileType::Model(format), Kind::Model) => {
                let model = pack.model(name)?;
                let settings = self.arguments.settings(format, model.turns != 0);
                let shows_motion = [&GLB, &VOX].contains(&format) || format.is_picture();
                if !shows_motion && !model.rig_clips.is_empty() {
                    warnings.extend(loss_note(&settings, &[RIG_LOSS], &out));
                }
                return export::export_model(pack, name, &settings, &out);
            }
            (FileType::Json, Kind::Sprite | Kind::Font) => return self.sheet(name, &out, warnings),
            (FileType::Model(_), _) => match self.arguments.frame {
                Some(frame) => {
                    export::export_frames(pack, name, &pack.sprite(name)?.frames[frame as usize..][..1])?
                }
                None => export::export_sprite(pack, name)?,
            },
            (FileType::Wav, _) => export::export_sound(pack, name)?,
            (FileType::Compressed(format), _) => export::export_compressed_sound(pack, name, format)?,
            (FileType::Luau, kind) => pack.bytes(kind, name)?.to_vec(),
            (FileType::Json, Kind::Table) => pack.table(name)?.to_json().into(),
            (FileType::Json, kind) => {
                let stored = pack.text(kind, name)?;
                serde_json::from_str::<Value>(stored)
                    .map_or(stored.to_owned(), |value| format!("{value:#}\n"))
                    .into()
            }
        };
        Ok(vec![(out, bytes)])
    }

    fn sheet(&self, name: &str, out: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Files, ExportError> {
        Ok(self.files_of(export::export_sheet(self.pack, name, out)?, warnings))
    }

    fn files_of(&self, sheets: Sheets, warnings: &mut Vec<Diagnostic>) -> Files {
        warnings.extend(sheets.warnings.iter().map(|warning| self.error(warning).into_warning()));
        sheets.files
    }
}
