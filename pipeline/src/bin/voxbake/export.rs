//! `export`.

use std::path::{Component, Path, PathBuf};

use pipeline::export::{Files, Format, Settings, export_atlas, export_model, export_scene, export_sprite};
use pipeline::{Diagnostic, View, model_files};
use rayon::prelude::*;
use serde_json::json;
use voxcade_defs::nearest;
use voxcade_pack::{Kind, Pack};

use crate::arguments::Export;
use crate::inspect::Input;
use crate::reply::{Reply, count};

/// What the arguments ask to be written.
#[derive(Clone, Copy)]
pub enum Destination {
    File(&'static Format),
    Folder(&'static Format, &'static str),
    Atlas,
}

impl Export {
    /// What to write, or why the call is wrong.
    pub fn format(&self) -> Result<Destination, String> {
        let (out, wanted) = (&self.output, self.format.as_deref());
        let format = wanted.and_then(Format::of_export).unwrap_or(&pipeline::formats::GLB);
        let extension = format.extension();
        match (out.extension().filter(|_| !out.is_dir()), Format::of(out)) {
            (extension, _)
                if self.atlas
                    || extension.is_some_and(|extension| extension.eq_ignore_ascii_case("json")) =>
            {
                Ok(Destination::Atlas)
            }
            (Some(_), Some(_)) if self.input.is_dir() => {
                Err("a folder is exported to a folder: give `-o FOLDER --format FORMAT`".to_owned())
            }
            (Some(_), Some(named)) if wanted.is_some() && named != format => {
                Err("`--format` and the extension of `-o` disagree".to_owned())
            }
            (Some(_), Some(named)) => Ok(Destination::File(named)),
            (Some(unknown), None) if !self.input.is_dir() => Err(format!(
                "cannot export to `.{}`; use .glb, .obj, .vox, .png, .json for an atlas, or a folder",
                unknown.display()
            )),
            _ => Ok(Destination::Folder(format, extension)),
        }
    }

    fn settings(&self, format: &'static Format) -> Settings {
        let view = View {
            yaw: self.yaw.into(),
            pitch: self.pitch.into(),
            frame: self.frame,
            ..View::thumbnail(self.size)
        };
        Settings { format, mesh: self.mesh, occlusion: self.occlusion, view }
    }

    /// Where the model `name` goes. A name from a pack cannot lead out of the folder.
    fn place(&self, destination: Destination, name: &str) -> Result<(Settings, PathBuf), Diagnostic> {
        match destination {
            Destination::File(format) => Ok((self.settings(format), self.output.clone())),
            Destination::Folder(..)
                if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) =>
            {
                Err(Diagnostic::error(
                    &self.input,
                    format!(
                        "the name `{name}` is not a path within a folder; export it alone with `--asset`"
                    ),
                ))
            }
            Destination::Folder(format, extension) => {
                Ok((self.settings(format), self.output.join(format!("{name}.{extension}"))))
            }
            Destination::Atlas => Err(Diagnostic::error(&self.input, "only a pack has an atlas")),
        }
    }
}

/// The files written for one model, and what there is to say of it.
type Done = (Vec<PathBuf>, Vec<Diagnostic>);

fn write(input: &Path, export: impl FnOnce(&mut Vec<Diagnostic>) -> Result<Files, Diagnostic>) -> Done {
    let (mut written, mut diagnostics) = Done::default();
    let result = export(&mut diagnostics).and_then(|files| {
        files.into_iter().try_for_each(|(path, bytes)| {
            if path.canonicalize().is_ok_and(|real| input.canonicalize().is_ok_and(|input| input == real)) {
                return Err(Diagnostic::error(&path, "this is the input, so it was not overwritten"));
            }
            voxcade_files::write(&path, &bytes)?;
            written.push(path);
            Ok(())
        })
    });
    diagnostics.extend(result.err());
    (written, diagnostics)
}

pub fn run(arguments: &Export, destination: Destination) -> Result<Reply, Diagnostic> {
    let (input, mut diagnostics) = (&arguments.input, Vec::new());
    let scene_files = |scene: &_, name: &str, path: &Path| {
        let (settings, out) = arguments.place(destination, name)?;
        export_scene(scene, &settings, &out).map_err(|error| Diagnostic::error(path, error))
    };
    let ignored_asset = arguments
        .asset
        .as_ref()
        .map(|_| Diagnostic::warning(input, "`--asset` was ignored: it chooses within a pack"));
    let done: Vec<Done> = if input.is_dir() {
        diagnostics.extend(ignored_asset);
        let (mut models, inside) = (model_files(input, &mut diagnostics), |path: &Path, folder: &Path| {
            Some(path.canonicalize().ok()?.starts_with(folder.canonicalize().ok()?))
        });
        // What an earlier export left in a folder within the input is not input.
        if inside(input, &arguments.output) == Some(false) {
            models.retain(|(_, path)| inside(path, &arguments.output) != Some(true));
        }
        if models.is_empty() {
            return Err(Diagnostic::error(input, "this folder has no .vox files"));
        }
        let export = |(name, path): &(String, PathBuf)| {
            write(path, |diagnostics| match Input::open(path, diagnostics)? {
                Input::Scene(scene) => scene_files(&scene, name, path),
                Input::Pack(_) => Err(Diagnostic::error(path, "this is a pack, not a .vox file")),
            })
        };
        models.par_iter().with_max_len(1).map(export).collect()
    } else {
        match Input::open(input, &mut diagnostics)? {
            Input::Scene(scene) => vec![write(input, |diagnostics| {
                diagnostics.extend(ignored_asset);
                scene_files(&scene, &input.file_stem().unwrap_or_default().to_string_lossy(), input)
            })],
            Input::Pack(pack) => from_pack(&pack, arguments, destination)?,
        }
    };
    let (files, found): (Vec<_>, Vec<_>) = done.into_iter().unzip();
    let files = files.concat();
    diagnostics.extend(found.concat());
    let summary = if files.is_empty() {
        String::new()
    } else {
        format!("Exported {} to {}", count(files.len(), "file"), arguments.output.display())
    };
    let json = json!({"files": files.iter().map(|file| file.to_string_lossy()).collect::<Vec<_>>()});
    Ok(Reply { json, summary, diagnostics, ..Reply::default() })
}

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The name that is `wanted`, or else those that end in it.
fn meant_by<'a>(wanted: &str, names: &[&'a str]) -> Vec<&'a str> {
    let exact = names.contains(&wanted);
    names.iter().copied().filter(|name| wanted == if exact { name } else { last_part(name) }).collect()
}

fn from_pack(pack: &Pack, arguments: &Export, destination: Destination) -> Result<Vec<Done>, Diagnostic> {
    let input = &arguments.input;
    let fail = |error: voxcade_pack::Error| Diagnostic::error(input, error);
    let entries = pack.entries().map_err(fail)?;
    let names_of = |kind| -> Vec<&str> {
        entries.iter().filter(|entry| entry.kind == kind).map(|entry| entry.name.as_str()).collect()
    };
    let (mut names, mut kind) = (names_of(Kind::Model), Kind::Model);
    let pictured = matches!(destination, Destination::File(format) | Destination::Folder(format, _) if format == &pipeline::formats::PNG);
    let is_only_picture =
        pictured && matches!((destination, &names[..], &arguments.asset), (Destination::File(_), [], None));
    if matches!(destination, Destination::Atlas) || is_only_picture {
        if !entries.iter().any(|entry| entry.kind == Kind::Page) {
            return Err(Diagnostic::error(input, "the pack has no sprites, so it has no atlas"));
        }
        return Ok(vec![write(input, |diagnostics| {
            let sheets =
                export_atlas(pack, &arguments.output).map_err(|error| Diagnostic::error(input, error))?;
            diagnostics.extend(sheets.warnings.iter().map(|warning| Diagnostic::warning(input, warning)));
            Ok(sheets.files)
        })]);
    }
    if let Some(wanted) = arguments.asset.as_deref().map(pipeline::normalize) {
        let (models, sprites) = (names, if pictured { names_of(Kind::Sprite) } else { Vec::new() });
        names = meant_by(&wanted, &models);
        if names.is_empty() {
            (names, kind) = (meant_by(&wanted, &sprites), Kind::Sprite);
        }
        if names.is_empty() {
            let near =
                nearest(&wanted, models.iter().chain(&sprites).flat_map(|name| [*name, last_part(name)]));
            let what = if pictured { "model or sprite" } else { "model" };
            let error = Diagnostic::error(input, format!("the pack has no {what} named `{wanted}`"));
            return Err(error.with_help(near.map(|near| format!("did you mean `{near}`?"))));
        }
    }
    if names.is_empty() || names.len() > 1 && matches!(destination, Destination::File(_)) {
        let help = "choose one with `--asset` and its full name, or give `-o` a folder; `voxbake inspect` lists them".to_owned();
        return Err(Diagnostic::error(
            input,
            format!("the pack has {} to choose from", count(names.len(), kind.name())),
        )
        .with_help(help));
    }
    let export = |name: &str| {
        write(input, |_| {
            let (settings, out) = arguments.place(destination, name)?;
            let files = match kind {
                Kind::Sprite => export_sprite(pack, name).map(|bytes| vec![(out, bytes)]),
                _ => export_model(pack, name, &settings, &out),
            };
            files.map_err(|error| Diagnostic::error(input, error))
        })
    };
    Ok(names.into_par_iter().map(export).collect())
}
