//! Files of polygons, written here byte by byte. Each holds a box from the origin to [`FAR`].

use serde_json::{Value, json};

pub const FAR: [f32; 3] = [4.0, 2.0, 1.0];
/// By the corners of [`corner`], counter-clockwise from outside: −X, +X, −Y, +Y, −Z, +Z.
pub const QUADS: [[u16; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

/// The bits of `index` say which axes it is far along.
pub fn corner(index: u16) -> [f32; 3] {
    [0, 1, 2].map(|axis| FAR[axis] * f32::from(index >> axis & 1))
}

fn triangles() -> Vec<[u16; 3]> {
    QUADS.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

fn floats(numbers: impl IntoIterator<Item = f32>) -> Vec<u8> {
    numbers.into_iter().flat_map(f32::to_le_bytes).collect()
}

/// `start` goes before the faces, and `after_vertex` after each position. A texture lies along X.
pub fn obj(start: &str, after_vertex: &str) -> String {
    let mut text = String::new();
    for [x, y, z] in (0..8).map(corner) {
        text += &format!("v {x} {y} {z}{after_vertex}\n");
    }
    text += &format!("vt 0 0.25\nvt 1 0.25\nvn 0 1 0\n{start}\n");
    for quad in QUADS {
        let corners = quad.map(|index| format!("{}/{}/1", index + 1, index % 2 + 1));
        text += &format!("f {}\n", corners.join(" "));
    }
    text
}

pub fn text_stl(name: &str) -> String {
    let mut text = format!("solid {name}\n");
    for triangle in triangles() {
        text += " facet normal 0 0 0\n  outer loop\n";
        for [x, y, z] in triangle.map(corner) {
            text += &format!("   vertex {x:e} {y:e} {z:e}\n");
        }
        text += "  endloop\n endfacet\n";
    }
    text + "endsolid\n"
}

/// `spare` is the last two bytes of each facet.
pub fn binary_stl(comment: &[u8], spare: u16) -> Vec<u8> {
    let mut bytes = comment.to_vec();
    bytes.resize(80, b' ');
    bytes.extend(12u32.to_le_bytes());
    for triangle in triangles() {
        bytes.extend([0; 12]);
        bytes.extend(floats(triangle.into_iter().flat_map(corner)));
        bytes.extend(spare.to_le_bytes());
    }
    bytes
}

/// `encoding` is as the header names it.
pub fn ply(encoding: &str, color: [u8; 3]) -> Vec<u8> {
    let mut bytes = format!(
        "ply\nformat {encoding} 1.0\ncomment a box\nelement vertex 8\nproperty float x\nproperty float y\n\
         property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nelement face 6\n\
         property list uchar int vertex_indices\nend_header\n"
    )
    .into_bytes();
    let word =
        |bits: u32| if encoding == "binary_big_endian" { bits.to_be_bytes() } else { bits.to_le_bytes() };
    let [red, green, blue] = color;
    for [x, y, z] in (0..8).map(corner) {
        if encoding == "ascii" {
            bytes.extend(format!("{x} {y} {z} {red} {green} {blue}\n").bytes());
        } else {
            bytes.extend([x, y, z].map(f32::to_bits).map(word).concat());
            bytes.extend(color);
        }
    }
    for [a, b, c, d] in QUADS {
        if encoding == "ascii" {
            bytes.extend(format!("4 {a} {b} {c} {d}\n").bytes());
        } else {
            bytes.push(4);
            bytes.extend([a, b, c, d].map(u32::from).map(word).concat());
        }
    }
    bytes
}

/// A PLY in text that has each side as a strip.
pub fn ply_of_strips() -> String {
    let faces = String::from_utf8(ply("ascii", [255, 0, 0])).unwrap().replace("face 6", "tristrips 1");
    let (start, _) = faces.split_once("\n4 0 4 6 2\n").unwrap();
    let strips = QUADS.map(|[a, b, c, d]| format!("{a} {b} {d} {c} -1"));
    format!("{start}\n30 {}\n", strips.join(" "))
}

/// What the accessors of [`gltf`] read.
pub fn gltf_buffer() -> Vec<u8> {
    let positions = floats((0..8).flat_map(corner));
    let uvs = floats((0..8u8).flat_map(|index| [f32::from(index % 2), 0.25]));
    let indices = triangles().concat().into_iter().flat_map(u16::to_le_bytes).collect();
    [positions, uvs, indices].concat()
}

/// One red node. Its buffer has no `uri`.
pub fn gltf() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "hull", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3", "min": [0, 0, 0], "max": FAR},
            {"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 8, "type": "VEC2"},
            {"bufferView": 1, "componentType": 5123, "count": 36, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 160}, {"buffer": 0, "byteOffset": 160, "byteLength": 72}],
        "buffers": [{"byteLength": 232}],
    })
}

/// With [`gltf_buffer`] as its binary part.
pub fn glb(document: &Value) -> Vec<u8> {
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let chunk = |kind: &[u8], body: &[u8]| [&(body.len() as u32).to_le_bytes(), kind, body].concat();
    let chunks = [chunk(b"JSON", &text), chunk(b"BIN\0", &gltf_buffer())].concat();
    [b"glTF\x02\0\0\0".as_slice(), &(12 + chunks.len() as u32).to_le_bytes(), &chunks].concat()
}
