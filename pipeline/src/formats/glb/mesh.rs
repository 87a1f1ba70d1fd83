//! glTF meshes and materials. Colours are vertex colours, so a mesh has one primitive for each finish.

use std::collections::BTreeMap;

use glam::Vec3;
use serde_json::{Value, json};
use voxcade_voxel::{Face, MeshMode, MeshView, Palette, Swatch, Triangles, Vertex};

use super::document::{Document, VERTEX_BUFFER};
use crate::formats::baked::ExportError;
use crate::formats::png::encode_png;

const NEAREST: u32 = 9728;

/// Adds a mesh with its vertices moved by `shift`, unless it has no faces.
pub fn add(
    document: &mut Document,
    palette: &Palette,
    mesh: MeshView,
    shift: Vec3,
    name: &str,
) -> Result<Option<usize>, ExportError> {
    if mesh.triangle_count() == 0 {
        return Ok(None);
    }
    let png = (mesh.mode == MeshMode::Textured).then(|| encode_png(mesh.texture_size, mesh.texels));
    document.reserve(buffer_size(mesh) + png.as_ref().map_or(0, Vec::len))?;
    let triangles = mesh.triangles();
    let attributes = add_attributes(document, palette, &triangles, shift);
    let texture = png.map(|png| add_texture(document, &png));
    let mut primitives = Vec::new();
    for (material, indices) in indices_by_material(document, palette, &triangles, texture) {
        let indices = document.add_indices(&indices);
        primitives.push(json!({"attributes": attributes, "indices": indices, "material": material}));
    }
    Ok(Some(document.add("meshes", json!({"name": name, "primitives": primitives}))))
}

/// The bytes of a mesh's attributes and indices.
fn buffer_size(mesh: MeshView) -> usize {
    let floats_a_vertex = if mesh.mode == MeshMode::Textured { 8 } else { 9 };
    let vertices = 4 * mesh.quads.len() + mesh.vertices.len();
    4 * (floats_a_vertex * vertices + 3 * mesh.triangle_count())
}

fn add_attributes(document: &mut Document, palette: &Palette, triangles: &Triangles, shift: Vec3) -> Value {
    let target = Some(VERTEX_BUFFER);
    let vertices = || triangles.vertices.iter();
    let position = |vertex: &Vertex| (Vec3::from(vertex.position.map(f32::from)) + shift).to_array();
    let mut attributes = json!({"POSITION": document.add_bounded(vertices().map(position), target)});

    let normals = Face::ALL.map(|face| face.normal().map(|c| c as f32));
    let normal = |vertex: &Vertex| normals[vertex.direction() as usize];
    attributes["NORMAL"] = document.add_vectors(vertices().map(normal), target).into();

    if triangles.uvs.is_empty() {
        let linear = palette.0.map(Swatch::linear);
        let color =
            |vertex: &Vertex| linear[usize::from(vertex.color)].map(|channel| channel * vertex.light());
        attributes["COLOR_0"] = document.add_vectors(vertices().map(color), target).into();
    } else {
        attributes["TEXCOORD_0"] = document.add_vectors(triangles.uvs.iter().copied(), target).into();
    }
    attributes
}

fn add_texture(document: &mut Document, png: &[u8]) -> usize {
    let view = document.add_view(png, None);
    let image = document.add("images", json!({"bufferView": view, "mimeType": "image/png"}));
    let sampler = document.share("samplers", json!({"magFilter": NEAREST, "minFilter": NEAREST}));
    document.add("textures", json!({"source": image, "sampler": sampler}))
}

fn indices_by_material(
    document: &mut Document,
    palette: &Palette,
    triangles: &Triangles,
    texture: Option<usize>,
) -> BTreeMap<usize, Vec<u32>> {
    let mut material_of = [None; 256];
    let mut groups = BTreeMap::<usize, Vec<u32>>::new();
    for corners in triangles.indices.as_chunks::<3>().0 {
        let color = triangles.vertices[corners[0] as usize].color;
        let material = material_of[usize::from(color)]
            .get_or_insert_with(|| document.share("materials", material(palette[color], texture)));
        groups.entry(*material).or_default().extend(corners);
    }
    groups
}

fn material(swatch: Swatch, texture: Option<usize>) -> Value {
    let [opacity, emission, metal, roughness] = swatch.finish().map(|byte| f32::from(byte) / 255.0);
    let name = if swatch.is_glass() {
        "glass"
    } else if emission > 0.0 {
        "emissive"
    } else if metal > 0.0 {
        "metal"
    } else {
        "matt"
    };
    // A texture has the opacity already.
    let alpha = if texture.is_some() { 1.0 } else { opacity };
    let surface =
        json!({"baseColorFactor": [1, 1, 1, alpha], "metallicFactor": metal, "roughnessFactor": roughness});
    let mut material = json!({"name": name, "pbrMetallicRoughness": surface});
    if swatch.is_glass() {
        material["alphaMode"] = "BLEND".into();
    }
    if emission > 0.0 {
        let color = if texture.is_some() { [1.0; 3] } else { swatch.linear() };
        material["emissiveFactor"] = json!(color.map(|channel| channel * emission));
    }
    if let Some(index) = texture {
        material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": index});
        if emission > 0.0 {
            material["emissiveTexture"] = json!({"index": index});
        }
    }
    material
}
