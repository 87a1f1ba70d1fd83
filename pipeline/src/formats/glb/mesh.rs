//! glTF meshes and materials. Colours are vertex colours, so a mesh has one primitive for each finish.

use std::collections::BTreeMap;

use glam::Vec3;
use serde_json::{Value, json};
use voxcade_voxel::{Face, Swatch, Triangles, Vertex};

use super::document::{Document, VERTEX_BUFFER};
use crate::export::{Source, Surface};

const NEAREST: u32 = 9728;

/// Adds a mesh with its vertices moved by `shift`, unless it has no faces.
pub fn add(
    document: &mut Document,
    source: &Source,
    surface: Surface,
    shift: Vec3,
    name: &str,
) -> Option<usize> {
    let Triangles { vertices, uvs, indices, .. } = surface.triangles;
    indices.first()?;
    let each = |value: &dyn Fn(&Vertex) -> [f32; 3]| vertices.iter().map(value).collect::<Vec<_>>();
    let positions = each(&|vertex| (Vec3::from(vertex.position.map(f32::from)) + shift).to_array());
    let mut attributes = json!({"POSITION": document.add_bounded(&positions, Some(VERTEX_BUFFER))});
    let mut add = |name: &str, values: &[f32], width: usize| {
        attributes[name] = document.add_floats(values, width, Some(VERTEX_BUFFER)).into();
    };
    let normals = Face::ALL.map(|face| face.normal().map(|c| c as f32));
    add("NORMAL", each(&|vertex| normals[vertex.direction() as usize]).as_flattened(), 3);
    if surface.texture.is_some() {
        add("TEXCOORD_0", uvs.as_flattened(), 2);
    } else {
        let linear = source.palette.0.map(Swatch::linear);
        let colors =
            each(&|vertex| linear[usize::from(vertex.color)].map(|channel| channel * vertex.light()));
        add("COLOR_0", colors.as_flattened(), 3);
    }
    let texture = surface.texture.map(|png| {
        let view = document.add_view(&png, None);
        let image = document.add("images", json!({"bufferView": view, "mimeType": "image/png"}));
        let sampler = document.share("samplers", json!({"magFilter": NEAREST, "minFilter": NEAREST}));
        document.add("textures", json!({"source": image, "sampler": sampler}))
    });
    let (mut material_of, mut groups) = ([None; 256], BTreeMap::<usize, Vec<u32>>::new());
    for corners in indices.as_chunks::<3>().0 {
        let color = vertices[corners[0] as usize].color;
        let material = material_of[usize::from(color)]
            .get_or_insert_with(|| document.share("materials", material(source.palette[color], texture)));
        groups.entry(*material).or_default().extend(corners);
    }
    let primitive = |(material, indices): (usize, Vec<u32>)| json!({"attributes": attributes, "indices": document.add_indices(&indices), "material": material});
    let primitives: Vec<_> = groups.into_iter().map(primitive).collect();
    Some(document.add("meshes", json!({"name": name, "primitives": primitives})))
}

fn material(swatch: Swatch, texture: Option<usize>) -> Value {
    let [opacity, emission, metal, roughness] = swatch.finish().map(|byte| f32::from(byte) / 255.0);
    let kinds = [(swatch.is_glass(), "glass"), (emission > 0.0, "emissive"), (metal > 0.0, "metal")];
    let mut material = json!({
        "name": kinds.into_iter().find(|kind| kind.0).map_or("matt", |kind| kind.1),
        // A texture has the opacity already.
        "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, if texture.is_some() { 1.0 } else { opacity }], "metallicFactor": metal, "roughnessFactor": roughness},
    });
    if swatch.is_glass() {
        material["alphaMode"] = "BLEND".into();
    }
    if emission > 0.0 {
        material["emissiveFactor"] = json!(
            if texture.is_some() { [1.0; 3] } else { swatch.linear() }.map(|channel| channel * emission)
        );
    }
    if let Some(index) = texture {
        material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": index});
        if emission > 0.0 {
            material["emissiveTexture"] = json!({"index": index});
        }
    }
    material
}
