//! The JSON of a glTF file, parsed and checked.

use gltf::json::Root;
use gltf::json::validation::{self, Validate};
use gltf::{Document, Glb, Gltf};
use serde_json::{Value, json};

use super::compression;
use crate::formats::polygons::error::MeshFault;

pub const MAGIC: &[u8] = b"glTF";
/// How the names start of the extensions that are read, or that change nothing in a voxel.
const HARMLESS: [&str; 6] = [
    "KHR_mesh_quantization",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "KHR_lights_",
    "MSFT_texture_",
];

pub fn parse(bytes: &[u8]) -> Result<Gltf, MeshFault> {
    let (root, blob) = if bytes.starts_with(MAGIC) {
        let glb = split(bytes)?;
        (parse_json(&glb.json)?, glb.bin.map(Into::into))
    } else {
        let text = voxcade_files::decode_text(bytes);
        if !text.trim_start().starts_with('{') {
            return Err(MeshFault::Foreign("a glTF file"));
        }
        (parse_json(text.as_bytes())?, None)
    };
    let document = Document::from_json_without_validation(root);
    check(&document)?;
    Ok(Gltf { document, blob })
}

fn split(bytes: &[u8]) -> Result<Glb<'_>, MeshFault> {
    if bytes[MAGIC.len()..].starts_with(&1u32.to_le_bytes()) {
        return Err(MeshFault::FirstGltf);
    }
    Glb::from_slice(bytes).map_err(|_| MeshFault::Damaged)
}

fn parse_json(text: &[u8]) -> Result<Root, MeshFault> {
    let cause = match serde_json::from_slice(text) {
        Ok(root) => return Ok(root),
        Err(cause) if cause.is_eof() => return Err(MeshFault::Damaged),
        Err(cause) => cause,
    };
    let Ok(mut value) = serde_json::from_slice::<Value>(text) else { return Err(MeshFault::Json(cause)) };
    // Version 1 has its lists by name.
    if value["accessors"].is_object() {
        return Err(MeshFault::FirstGltf);
    }
    // An empty scene has no `nodes`, and the crate wants them.
    let scenes = value.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
    for scene in scenes.filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    serde_json::from_value(value).map_err(|_| MeshFault::Json(cause))
}

/// After this, the crate's wrappers find what each index refers to.
fn check(document: &Document) -> Result<(), MeshFault> {
    let is_known = |name: &&str| {
        compression::EXTENSIONS.contains(name) || HARMLESS.iter().any(|start| name.starts_with(start))
    };
    if let Some(name) = document.extensions_required().find(|name| !is_known(name)) {
        return Err(MeshFault::Unsupported(format!("the extension {name}")));
    }
    let root = document.as_json();
    let mut first_fault = None;
    root.validate(root, gltf::json::Path::new, &mut |place, error| {
        let place = place().0;
        // Exporters leave out the bounds of positions, which are not used here.
        let is_harmless =
            place.starts_with("extensionsRequired") || place.ends_with(".min") || place.ends_with(".max");
        let cause = match error {
            validation::Error::IndexOutOfBounds => "the index of something that the file does not have",
            validation::Error::Missing => "missing",
            _ => "not valid",
        };
        if !is_harmless {
            first_fault.get_or_insert(MeshFault::Invalid { place, cause });
        }
    });
    first_fault.map_or(Ok(()), Err)
}
