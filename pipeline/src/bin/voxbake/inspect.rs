//! `inspect`.

use std::collections::BTreeMap;
use std::path::Path;

use pipeline::Diagnostic;
use pipeline::formats::polygons::Settings;
use pipeline::formats::{Content, Format, VOX};
use serde_json::{Value, json};
use voxcade_files::printable;
use voxcade_pack::{CompressedSound, Entry, Error, Kind, Pack, RigClip, Sound, Table};
use voxcade_voxel::Scene;

use crate::reply::{Reply, bytes, count, hex};
use crate::voxelize;

/// A file that a command can read models from.
pub enum Input {
    Scene(Box<Scene>, &'static Format),
    Pack(Pack),
}

impl Input {
    /// Opens a pack, a model file or a mesh, by what is in it and else by its name. Warnings go to
    /// `diagnostics`.
    pub fn open(
        path: &Path,
        voxelize: Option<Settings>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let bytes = voxcade_files::read(path)?;
        let named = Format::of_file(path)
            .filter(|format| format.holds(Content::Model) || format.holds(Content::Mesh));
        let format = if bytes.starts_with(b"VOX ") { Some(&VOX) } else { named };
        let Some(format) = format.filter(|_| !bytes.starts_with(b"VXPACK")) else {
            return Pack::from_vec(bytes).map(Self::Pack).map_err(|error| Diagnostic::error(path, error));
        };
        let loaded = if format.holds(Content::Mesh) {
            voxelize::read(format, path, &bytes, voxelize, diagnostics)
        } else {
            format.read_scene(&bytes)
        };
        let loaded = loaded.map_err(|error| error.diagnostic(path, &bytes))?;
        diagnostics.extend(loaded.warnings.iter().map(|warning| Diagnostic::warning(path, warning)));
        diagnostics.extend(loaded.notes.iter().map(|note| Diagnostic::note(path, note)));
        Ok(Self::Scene(Box::new(loaded.scene), format.disguised(&bytes).unwrap_or(format)))
    }
}

pub fn run(path: &Path, voxelize: Option<Settings>) -> Result<Reply, Diagnostic> {
    let mut diagnostics = Vec::from_iter(voxelize::ignored(path, voxelize));
    let Description { text, json } = match Input::open(path, voxelize, &mut diagnostics)? {
        Input::Scene(scene, format) => describe_scene(&scene, format),
        Input::Pack(pack) => describe_pack(&pack).map_err(|error| Diagnostic::error(path, error))?,
    };
    Ok(Reply {
        text: format!("{}: {text}", printable(&path.to_string_lossy())),
        json,
        diagnostics,
        ..Reply::default()
    })
}

/// What is said of something to people, and to programs.
pub struct Description {
    pub text: String,
    json: Value,
}

fn describe_scene(scene: &Scene, format: &Format) -> Description {
    let facts = scene.facts();
    let frames = scene.frame_count();
    let names: Vec<_> =
        scene.root.descendants().map(|node| node.name()).filter(|name| !name.is_empty()).collect();
    let clips: Vec<_> = scene.clips().into_iter().map(|clip| clip.name).collect();
    let rig_clips = scene.rig_clips();
    let mut chunks = BTreeMap::<String, usize>::new();
    for chunk in &scene.other_chunks {
        *chunks.entry(chunk.id.escape_ascii().to_string()).or_default() += 1;
    }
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
        ("rig", rig_clips.iter().map(describe_rig_clip).collect::<Vec<_>>().join(", ")),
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
    // The scene of another editor's file has only the version that it would be saved with.
    let version = (format == &VOX).then_some(scene.version);
    let json = json!({
        "format": format.extension(), "formatName": format.name, "version": version,
        "models": scene.models.len(), "parts": facts.parts, "voxels": facts.voxels,
        "overlaps": facts.overlaps, "size": facts.size, "surface": facts.surface, "positionSum": facts.position_sum,
        "colorSum": facts.color_sum, "frames": frames, "clips": clips, "names": names, "otherChunks": chunks,
        "rigClips": rig_clips, "durations": scene.durations(),
    });
    let models = count(scene.models.len(), "model");
    let version = version.map(|version| format!(" version {version}")).unwrap_or_default();
    let text = format!("{}{version}, {models}\n{}", format.name, lines.collect::<String>());
    Description { text, json }
}

/// Such as "walk (0.8 s, loop, 2 events)".
fn describe_rig_clip(clip: &RigClip) -> String {
    let repeat = if clip.looping { "loop" } else { "once" };
    let events = if clip.events.is_empty() {
        String::new()
    } else {
        format!(", {}", count(clip.events.len(), "event"))
    };
    format!("{} ({} s, {repeat}{events})", clip.name, clip.seconds)
}

fn describe_pack(pack: &Pack) -> Result<Description, Error> {
    pack.verify()?;
    let entries = pack.entries()?;
    let mut counts = BTreeMap::<&str, usize>::new();
    for entry in &entries {
        *counts.entry(entry.kind.name()).or_default() += 1;
    }
    let names = entries.iter().filter(|entry| entry.kind.is_asset()).map(|entry| &entry.name);
    let width = names.map(|name| name.chars().count()).max().unwrap_or(0).min(48);
    let mut lines = String::new();
    let mut listed = Vec::new();
    for entry in entries.iter().filter(|entry| !matches!(entry.kind, Kind::Shape | Kind::Palette)) {
        let Description { text, mut json } = describe_entry(pack, entry)?;
        lines += format!("  {:<7} {:<width$}  {}", entry.kind, printable(&entry.name), printable(&text))
            .trim_end();
        lines.push('\n');
        json["kind"] = entry.kind.name().into();
        json["name"] = entry.name.clone().into();
        json["bytes"] = entry.size.into();
        listed.push(json);
    }
    let version = pack.format_version();
    let hash = hex(&pack.content_hash());
    let totals = counts.iter().map(|(kind, number)| count(*number, kind)).collect::<Vec<_>>().join(", ");
    let text =
        format!("pack version {version}, {}, content hash {hash}\n  {totals}\n{lines}", bytes(pack.size()));
    let json = json!({
        "format": "pack",
        "version": version,
        "bytes": pack.size(),
        "contentHash": hash,
        "counts": counts,
        "entries": listed,
    });
    Ok(Description { text, json })
}

/// A line about an entry, and all that it says apart from bulk data.
pub fn describe_entry(pack: &Pack, entry: &Entry) -> Result<Description, Error> {
    Ok(match entry.kind {
        Kind::Model => describe_model(pack, entry)?,
        Kind::Sprite => {
            let frames = pack.sprite(&entry.name)?.frames;
            let [width, height] = frames[0].size;
            let text = format!("{width}×{height}, {}", count(frames.len(), "frame"));
            Description { text, json: stored_json(pack, entry)? }
        }
        Kind::Font => {
            let font = pack.font(&entry.name)?;
            let mut text = count(font.glyphs.len(), "glyph");
            let pairs = font.kerning.values().map(|by_right| by_right.len()).sum();
            if pairs > 0 {
                text = format!("{text}, {}", count(pairs, "kerned pair"));
            }
            Description { text, json: stored_json(pack, entry)? }
        }
        Kind::Page => {
            let [width, height] = pack.page(entry.name.parse().unwrap_or(u32::MAX))?.size;
            Description { text: format!("{width}×{height}"), json: json!({"size": [width, height]}) }
        }
        Kind::Sound => match pack.compressed_sound(&entry.name)? {
            Some(sound) => describe_compressed_sound(&sound),
            None => describe_sound(&pack.sound(&entry.name)?),
        },
        Kind::Table => describe_table(&pack.table(&entry.name)?),
        Kind::Script => Description { text: bytes(entry.size as u64), json: json!({}) },
        _ => Description { text: String::new(), json: json!({"definition": stored_json(pack, entry)?}) },
    })
}

fn stored_json(pack: &Pack, entry: &Entry) -> Result<Value, Error> {
    Ok(serde_json::from_str(pack.text(entry.kind, &entry.name)?).unwrap_or_default())
}

fn describe_model(pack: &Pack, entry: &Entry) -> Result<Description, Error> {
    let model = pack.model(&entry.name)?;
    let shapes = model.shapes_at(0).map(|(_, name, _)| pack.shape(name)).collect::<Result<Vec<_>, _>>()?;
    let voxels: usize = shapes.iter().map(|shape| shape.voxel_count()).sum();
    let triangles: usize = shapes.iter().map(|shape| shape.mesh.triangle_count()).sum();
    let mode = shapes.first().map(|shape| shape.mesh.mode).unwrap_or_default().name();
    let [x, y, z] = [0, 1, 2].map(|axis| model.bounds[1][axis].abs_diff(model.bounds[0][axis]));
    let mut counts = vec![
        count(voxels, "voxel"),
        count(triangles, "triangle"),
        count(shapes.len(), "part"),
        count(model.frames as usize, "frame"),
    ];
    if !model.rig_clips.is_empty() {
        counts.push(count(model.rig_clips.len(), "rig clip"));
    }
    let mut json = stored_json(pack, entry)?;
    json["voxels"] = voxels.into();
    json["triangles"] = triangles.into();
    json["mesh"] = mode.into();
    Ok(Description { text: format!("{x}×{y}×{z}, {}, {mode}", counts.join(", ")), json })
}

fn describe_table(table: &Table) -> Description {
    let schema = table.schema();
    Description {
        text: format!("{} of {}", count(table.len(), "row"), count(schema.fields.len(), "field")),
        json: json!({"rows": table.len(), "key": schema.key_field().name, "fields": schema.fields}),
    }
}

fn describe_sound(sound: &Sound) -> Description {
    if sound.notes.is_some() {
        return Description { text: "notes to synthesise".to_owned(), json: json!({"notes": true}) };
    }
    describe_samples(sound.seconds(), sound.rate, sound.channels)
}

fn describe_compressed_sound(sound: &CompressedSound) -> Description {
    let Description { text, mut json } = describe_samples(sound.seconds(), sound.rate, sound.channels);
    let extension = sound.format.extension();
    json["compressed"] = extension.into();
    Description { text: format!("{text}, {} of .{extension}", bytes(sound.file.len() as u64)), json }
}

fn describe_samples(seconds: f64, rate: u32, channels: u32) -> Description {
    Description {
        text: format!("{seconds:.2} s, {rate} Hz, {}", count(channels as usize, "channel")),
        json: json!({"seconds": seconds, "rate": rate, "channels": channels}),
    }
}
