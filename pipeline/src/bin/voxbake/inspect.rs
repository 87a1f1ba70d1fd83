//! `inspect`.

use std::collections::BTreeMap;
use std::path::Path;

use pipeline::Diagnostic;
use serde_json::{Value, json};
use voxcade_files::printable;
use voxcade_pack::{Entry, Error, Kind, Pack};
use voxcade_voxel::{Scene, vox};

use crate::reply::{Reply, bytes, count, hex};

/// A file that a command can read models from.
pub enum Input {
    Scene(Box<Scene>),
    Pack(Pack),
}

impl Input {
    /// Opens a pack or a `.vox` file, by what is in it. Warnings go to `diagnostics`.
    pub fn open(path: &Path, diagnostics: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let bytes = voxcade_files::read(path)?;
        let named_vox = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("vox"));
        if bytes.starts_with(b"VXPACK") || !(named_vox || bytes.starts_with(b"VOX ")) {
            return Pack::from_vec(bytes).map(Self::Pack).map_err(|error| Diagnostic::error(path, error));
        }
        let loaded = vox::read(&bytes).map_err(|error| Diagnostic::error(path, error))?;
        diagnostics.extend(loaded.warnings.iter().map(|warning| Diagnostic::warning(path, warning)));
        Ok(Self::Scene(Box::new(loaded.scene)))
    }
}

pub fn run(path: &Path) -> Result<Reply, Diagnostic> {
    let mut diagnostics = Vec::new();
    let (text, json) = match Input::open(path, &mut diagnostics)? {
        Input::Scene(scene) => describe_scene(&scene),
        Input::Pack(pack) => describe_pack(&pack).map_err(|error| Diagnostic::error(path, error))?,
    };
    Ok(Reply {
        text: format!("{}: {text}", printable(&path.to_string_lossy())),
        json,
        diagnostics,
        ..Reply::default()
    })
}

fn describe_scene(scene: &Scene) -> (String, Value) {
    let (facts, frames) = (scene.facts(), scene.frame_count());
    let names: Vec<_> =
        scene.root.descendants().map(|node| node.name()).filter(|name| !name.is_empty()).collect();
    let clips: Vec<_> = scene.clips().into_iter().map(|clip| clip.name).collect();
    let mut chunks = BTreeMap::<String, usize>::new();
    scene
        .other_chunks
        .iter()
        .for_each(|chunk| *chunks.entry(chunk.id.escape_ascii().to_string()).or_default() += 1);
    let [x, y, z] = facts.size;
    let rows = [
        ("size", format!("{x} × {y} × {z}, Z up")),
        (
            "voxels",
            format!(
                "{} in {}, {} lost to overlaps",
                facts.voxels,
                count(facts.parts, "visible part"),
                facts.overlaps
            ),
        ),
        ("surface", count(facts.surface, "face")),
        ("frames", frames.to_string()),
        ("clips", clips.join(", ")),
        ("names", names.join(", ")),
        (
            "chunks",
            chunks.iter().map(|(id, number)| format!("{id} × {number}")).collect::<Vec<_>>().join(", "),
        ),
    ];
    let lines = rows
        .iter()
        .filter(|row| !row.1.is_empty())
        .map(|(label, value)| format!("  {label:<8} {}\n", printable(value)));
    let json = json!({
        "format": "vox", "version": scene.version, "models": scene.models.len(), "parts": facts.parts, "voxels": facts.voxels,
        "overlaps": facts.overlaps, "size": facts.size, "surface": facts.surface, "positionSum": facts.position_sum,
        "colorSum": facts.color_sum, "frames": frames, "clips": clips, "names": names, "otherChunks": chunks,
    });
    (
        format!(
            "MagicaVoxel version {}, {}\n{}",
            scene.version,
            count(scene.models.len(), "model"),
            lines.collect::<String>()
        ),
        json,
    )
}

fn describe_pack(pack: &Pack) -> Result<(String, Value), Error> {
    pack.verify()?;
    let (entries, hash) = (pack.entries()?, hex(&pack.content_hash()));
    let (mut lines, mut assets, mut counts) = (String::new(), Vec::new(), BTreeMap::<&str, usize>::new());
    entries.iter().for_each(|entry| *counts.entry(entry.kind.name()).or_default() += 1);
    let width = entries
        .iter()
        .filter(|entry| entry.kind.is_asset())
        .map(|entry| entry.name.chars().count())
        .max()
        .unwrap_or(0)
        .min(48);
    for entry in entries.iter().filter(|entry| !matches!(entry.kind, Kind::Shape | Kind::Palette)) {
        let (detail, mut json) = describe_entry(pack, entry)?;
        lines += format!("  {:<7} {:<width$}  {}", entry.kind, printable(&entry.name), printable(&detail))
            .trim_end();
        lines.push('\n');
        (json["kind"], json["name"], json["bytes"]) =
            (entry.kind.name().into(), entry.name.clone().into(), entry.size.into());
        assets.push(json);
    }
    let totals = counts.iter().map(|(kind, number)| count(*number, kind)).collect::<Vec<_>>().join(", ");
    let text = format!(
        "pack version {}, {}, content hash {hash}\n  {totals}\n{lines}",
        pack.format_version(),
        bytes(pack.size())
    );
    Ok((
        text,
        json!({"format": "pack", "version": pack.format_version(), "bytes": pack.size(), "contentHash": hash, "counts": counts, "entries": assets}),
    ))
}

/// A line about an entry, and all that it says apart from bulk data.
pub fn describe_entry(pack: &Pack, entry: &Entry) -> Result<(String, Value), Error> {
    let stored = || {
        pack.text(entry.kind, &entry.name).map(|text| serde_json::from_str::<Value>(text).unwrap_or_default())
    };
    Ok(match entry.kind {
        Kind::Model => {
            let (model, mut json) = (pack.model(&entry.name)?, stored()?);
            let shapes =
                model.shapes_at(0).map(|(_, name, _)| pack.shape(name)).collect::<Result<Vec<_>, _>>()?;
            let voxels: usize = shapes.iter().map(|shape| shape.voxel_count()).sum();
            let triangles: usize = shapes.iter().map(|shape| shape.mesh.triangle_count()).sum();
            let mode = shapes.first().map(|shape| shape.mesh.mode).unwrap_or_default().name();
            let [x, y, z] = [0, 1, 2].map(|axis| model.bounds[1][axis].abs_diff(model.bounds[0][axis]));
            (json["voxels"], json["triangles"], json["mesh"]) =
                (voxels.into(), triangles.into(), mode.into());
            let counts = [
                (voxels, "voxel"),
                (triangles, "triangle"),
                (shapes.len(), "part"),
                (model.frames as usize, "frame"),
            ];
            (
                format!(
                    "{x}×{y}×{z}, {}, {mode}",
                    counts.map(|(number, thing)| count(number, thing)).join(", ")
                ),
                json,
            )
        }
        Kind::Sprite => {
            let frames = pack.sprite(&entry.name)?.frames;
            (
                format!("{}×{}, {}", frames[0].size[0], frames[0].size[1], count(frames.len(), "frame")),
                stored()?,
            )
        }
        Kind::Font => (count(pack.font(&entry.name)?.glyphs.len(), "glyph"), stored()?),
        Kind::Page => {
            let [width, height] = pack.page(entry.name.parse().unwrap_or(u32::MAX))?.size;
            (format!("{width}×{height}"), json!({"size": [width, height]}))
        }
        Kind::Sound if pack.sound(&entry.name)?.notes.is_some() => {
            ("notes to synthesise".to_owned(), json!({"notes": true}))
        }
        Kind::Sound => {
            let sound = pack.sound(&entry.name)?;
            let text = format!(
                "{:.2} s, {} Hz, {}",
                sound.seconds(),
                sound.rate,
                count(sound.channels as usize, "channel")
            );
            (text, json!({"seconds": sound.seconds(), "rate": sound.rate, "channels": sound.channels}))
        }
        Kind::Script => (bytes(entry.size as u64), json!({})),
        _ => (String::new(), json!({"definition": stored()?})),
    })
}
