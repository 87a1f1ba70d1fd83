//! Exports from a model file, or from a folder of them.

use std::path::Path;

use pipeline::export::{Files, export_scene};
use pipeline::formats::{Format, GLB, OBJ, RIG_LOSS};
use pipeline::{Diagnostic, Front, Lods, ModelFile, Rule, project_models};
use rayon::prelude::*;
use voxcade_voxel::Scene;

use super::batch::Exported;
use super::destination::{Destination, FileType};
use super::settings::loss_note;
use crate::arguments::Export;
use crate::inspect::Input;

pub fn file(
    scene: &Scene,
    arguments: &Export,
    destination: Destination,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Exported, Diagnostic> {
    let format = model_format(arguments, destination, diagnostics)?;
    let path = arguments.input.clone();
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let model = ModelFile { name, path, rule: Rule::default(), is_optional: false };
    Ok(Exported::alone(&model.path, |notes| convert(scene, &model, format, arguments, destination, notes)))
}

/// The models that a build would bake, meshed as it would mesh them. None if the manifest has errors.
pub fn folder(
    arguments: &Export,
    destination: Destination,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<Exported>, Diagnostic> {
    let input = &arguments.input;
    let format = model_format(arguments, destination, diagnostics)?;
    let mut models = match project_models(input, arguments.voxelize.settings().is_some(), diagnostics) {
        Ok(models) => models,
        Err(errors) => {
            diagnostics.extend(errors);
            return Ok(Vec::new());
        }
    };
    // What an earlier export left in a folder within the input is not input.
    if !is_within(input, &arguments.output) {
        models.retain(|model| !is_within(&model.path, &arguments.output));
    }
    if models.is_empty() {
        return Err(Diagnostic::error(input, "this folder has no .vox files that a build would bake"));
    }
    let export = |model: &ModelFile| {
        Exported::new(model.path.display().to_string(), &model.path, |warnings| {
            let voxelize = arguments.voxelize.settings().or(model.rule.voxelize.as_ref().map(Into::into));
            match Input::open(&model.path, voxelize, warnings) {
                Ok(Input::Scene(scene, _)) => {
                    convert(&scene, model, format, arguments, destination, warnings)
                }
                Ok(Input::Pack(_)) => Err(Diagnostic::error(&model.path, "this is a pack, not a model")),
                Err(error) if model.is_optional => {
                    warnings
                        .push(Diagnostic::note(&model.path, format!("it was skipped: {}", error.message)));
                    Ok(Files::new())
                }
                Err(error) => Err(error),
            }
        })
    };
    Ok(models.par_iter().with_max_len(1).map(export).collect())
}

fn is_within(path: &Path, folder: &Path) -> bool {
    folder.canonicalize().is_ok_and(|folder| path.canonicalize().is_ok_and(|path| path.starts_with(folder)))
}

/// Also warns of the options that mean nothing here.
fn model_format(
    arguments: &Export,
    destination: Destination,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<&'static Format, Diagnostic> {
    let input = &arguments.input;
    let file_type = destination.file_type().unwrap_or(FileType::DEFAULT);
    let FileType::Model(format) = file_type else {
        let message = match destination {
            Destination::Atlas => "only a pack has an atlas".to_owned(),
            _ => format!("only an asset of a pack can be exported to .{}", file_type.extension()),
        };
        return Err(Diagnostic::error(input, message));
    };
    if arguments.asset.is_some() {
        diagnostics.push(Diagnostic::warning(input, "`--asset` was ignored: it chooses within a pack"));
    }
    diagnostics.extend(arguments.ignored_frame(file_type));
    diagnostics.extend(arguments.ignored_flags(Some(format)));
    Ok(format)
}

fn convert(
    scene: &Scene,
    model: &ModelFile,
    format: &'static Format,
    arguments: &Export,
    destination: Destination,
    notes: &mut Vec<Diagnostic>,
) -> Result<Files, Diagnostic> {
    let out = destination.path(arguments, &model.name, FileType::Model(format))?;
    if arguments.frame.is_some() {
        arguments.check_frame(&model.path, &model.name, scene.frame_count() as usize)?;
    }
    let mut settings = arguments.settings(format, model.rule.front != Front::default());
    let mut losses = format.losses(scene);
    if format == &OBJ && !scene.rig_clips().is_empty() {
        losses.push(RIG_LOSS);
    }
    notes.extend(loss_note(&settings, &losses, &out));
    settings.mesh.get_or_insert(model.rule.mesh.into());
    settings.shaping = settings.shaping.or_rule(&model.rule);
    if format != &GLB && format != &OBJ {
        settings.shaping.more_lods = Lods::default();
    }
    export_scene(scene, &settings, &out).map_err(|error| Diagnostic::error(&model.path, error))
}
