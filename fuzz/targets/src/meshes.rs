//! Polygon meshes, and the voxeliser.

use std::io::ErrorKind;

use pipeline::formats::Format;
use pipeline::formats::polygons::Settings;
use serde_json::json;
use voxcade_voxel::vox;

use crate::art::{RED, swatch_png};
use crate::mesh_file as file;

/// In an input, the files that a mesh names follow it, each after this.
const NEXT_FILE: &[u8] = b"\n--file--\n";

fn split(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut files = Vec::new();
    while let Some(at) = bytes.windows(NEXT_FILE.len()).position(|window| window == NEXT_FILE) {
        files.push(&bytes[..at]);
        bytes = &bytes[at + NEXT_FILE.len()..];
    }
    files.push(bytes);
    files
}

/// What is read lies within the size that is asked for, and can be saved and read again.
pub fn mesh(extension: &str, bytes: &[u8]) -> bool {
    let files = split(bytes);
    let mut side_files = files[1..].iter();
    let mut read_side_file =
        |_: &str| side_files.next().map(|file| file.to_vec()).ok_or(ErrorKind::NotFound.into());
    let Ok(mesh) = Format::of_source(extension).unwrap().read_mesh(files[0], &mut read_side_file) else {
        return false;
    };
    let choice = bytes.len();
    let size = 1 + choice / 4 % 9;
    let settings = Settings { size: size as u32, solid: choice & 1 == 1, parts: choice & 2 == 2, up: None };
    let Ok(vox::Loaded { scene, .. }) = mesh.voxelize(settings) else { return false };
    assert!(
        scene
            .flatten(0)
            .bounds()
            .is_none_or(|bounds| bounds.size().iter().all(|&side| side as usize <= size))
    );
    assert_eq!(vox::read(&vox::write(&scene)).unwrap().scene.models, scene.models);
    true
}

pub fn obj_samples() -> Vec<Vec<u8>> {
    let textured = file::obj("mtllib a.mtl\no box\nusemtl a", "");
    let materials = b"newmtl a\nKd 1 0.5 0\nKe 0 1 0\nd 0.5\nPm 1\nmap_Kd -o 1 0.5 -clamp on a.png\n";
    let colored = file::obj("g a\nf 1 2 4 8 7 -4\ng b", " 1 0.5 0");
    vec![[textured.as_bytes(), materials, &swatch_png(2, 2, RED)].join(NEXT_FILE), colored.into()]
}

pub fn stl_samples() -> Vec<Vec<u8>> {
    let text = file::text_stl("a").trim_end().into();
    vec![text, file::binary_stl(b"solid", 0x801f), file::binary_stl(b"COLOR=abcd", 31)]
}

pub fn ply_samples() -> Vec<Vec<u8>> {
    let textured = b"ply\nformat ascii 1.0\ncomment TextureFile a.png\nelement vertex 3\nproperty double x\n\
        property short y\nproperty float z\nelement face 1\nproperty list uchar uint vertex_index\n\
        property list uchar float texcoord\nproperty int texnumber\nproperty float red\nend_header\n\
        0 0 0\n1 0 0\n0 1 1\n3 0 1 2 6 0 0 1 0 0 1 0 0.5\n";
    let mut samples =
        ["ascii", "binary_little_endian", "binary_big_endian"].map(|name| file::ply(name, [9; 3])).to_vec();
    samples.push([textured.as_slice(), &swatch_png(2, 2, RED)].join(NEXT_FILE));
    samples.push(file::ply_of_strips().into());
    samples
}

pub fn gltf_samples() -> Vec<Vec<u8>> {
    let mut rich = file::gltf();
    let map = json!({"index": 0, "extensions": {"KHR_texture_transform": {"rotation": 1, "scale": [2, 1]}}});
    rich["buffers"][0]["uri"] = json!("a.bin");
    rich["images"] = json!([{"uri": "a.png"}]);
    rich["samplers"] = json!([{"wrapS": 33648}]);
    rich["textures"] = json!([{"source": 0, "sampler": 0}]);
    rich["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorTexture": map}, "alphaMode": "MASK"});
    rich["nodes"] = json!([{"children": [1], "scale": [1, -2, 1]}, {"mesh": 0, "skin": 0, "weights": [0.5]}]);
    rich["skins"] = json!([{"joints": [0]}]);
    rich["accessors"][1]["sparse"] =
        json!({"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}});
    rich["meshes"][0]["primitives"][0] = json!({
        "attributes": {"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 0, "JOINTS_0": 2, "WEIGHTS_0": 1},
        "targets": [{"POSITION": 0}], "mode": 5, "material": 0,
    });
    let files = [rich.to_string().into(), file::gltf_buffer(), swatch_png(2, 2, RED)];
    vec![file::glb(&file::gltf()), files.join(NEXT_FILE)]
}
