//! From a scene to the bytes of a file. The same scene always gives the same bytes.

use super::chunk::Output;
use crate::{Attributes, Key, Node, NodeContent, RawChunk, Rotation, Scene, ShapeKey};

/// What the format wants in its reserved fields.
const RESERVED: u32 = u32::MAX;

/// Writes a `.vox` file that MagicaVoxel opens.
pub fn write(scene: &Scene) -> Vec<u8> {
    let mut out = Output::new(scene.version);
    let (leading, trailing): (Vec<_>, Vec<_>) =
        scene.other_chunks.iter().partition(|chunk| matches!(&chunk.id, b"PACK" | b"META"));
    for chunk in leading {
        match &chunk.id {
            b"PACK" => out.chunk(b"PACK", |out| out.u32(scene.models.len() as u32)),
            _ => write_raw(&mut out, chunk),
        }
    }
    for model in &scene.models {
        out.chunk(b"SIZE", |out| {
            for side in model.size {
                out.u32(side);
            }
        });
        out.chunk(b"XYZI", |out| {
            out.u32(model.voxels.len() as u32);
            out.bytes(bytemuck::cast_slice(&model.voxels));
        });
    }
    write_node(&mut out, &scene.root, 0);
    for layer in &scene.layers {
        out.chunk(b"LAYR", |out| {
            out.u32(layer.id as u32);
            out.dict(&layer.attributes);
            out.u32(RESERVED);
        });
    }
    out.chunk(b"RGBA", |out| {
        // A file lists the colour of cell value 1 first.
        out.bytes(scene.colors[1..].as_flattened());
        out.bytes(&scene.colors[0]);
    });
    for (&id, material) in &scene.materials {
        out.chunk(b"MATL", |out| {
            out.u32(id);
            out.dict(&material.0);
        });
    }
    for chunk in trailing {
        write_raw(&mut out, chunk);
    }
    out.finish()
}

fn write_raw(out: &mut Output, RawChunk { id, content, children }: &RawChunk) {
    out.bytes(id);
    out.u32(content.len() as u32);
    out.u32(children.len() as u32);
    out.bytes(content);
    out.bytes(children);
}

/// Writes a node as transform `id` and group or shape `id + 1`, then the nodes beneath it.
fn write_node(out: &mut Output, node: &Node, id: u32) {
    write_transform(out, node, id);
    match &node.content {
        NodeContent::Group(children) => write_group(out, &node.content_attributes, children, id + 1),
        NodeContent::Shape(keys) => write_shape(out, &node.content_attributes, keys, id + 1),
    }
}

fn write_transform(out: &mut Output, node: &Node, id: u32) {
    let still = [Key::default()];
    let keys = if node.keys.is_empty() { &still[..] } else { &node.keys };
    out.chunk(b"nTRN", |out| {
        out.u32(id);
        out.dict(&node.attributes);
        out.u32(id + 1);
        out.u32(RESERVED);
        out.u32(node.layer as u32);
        out.u32(keys.len() as u32);
        for key in keys {
            let mut attributes = with_frame(&key.attributes, key.frame, keys.len());
            if key.placement.rotation != Rotation::IDENTITY {
                attributes.insert("_r".to_owned(), key.placement.rotation.to_byte().to_string());
            }
            if key.placement.translation != [0; 3] {
                let [x, y, z] = key.placement.translation;
                attributes.insert("_t".to_owned(), format!("{x} {y} {z}"));
            }
            out.dict(&attributes);
        }
    });
}

fn write_group(out: &mut Output, attributes: &Attributes, children: &[Node], id: u32) {
    let mut child_ids = Vec::new();
    let mut next_id = id + 1;
    for child in children {
        child_ids.push(next_id);
        next_id += 2 * child.descendants().count() as u32;
    }
    out.chunk(b"nGRP", |out| {
        out.u32(id);
        out.dict(attributes);
        out.u32(child_ids.len() as u32);
        for &child_id in &child_ids {
            out.u32(child_id);
        }
    });
    for (child, child_id) in children.iter().zip(child_ids) {
        write_node(out, child, child_id);
    }
}

fn write_shape(out: &mut Output, attributes: &Attributes, keys: &[ShapeKey], id: u32) {
    out.chunk(b"nSHP", |out| {
        out.u32(id);
        out.dict(attributes);
        out.u32(keys.len() as u32);
        for key in keys {
            out.u32(key.model as u32);
            out.dict(&with_frame(&key.attributes, key.frame, keys.len()));
        }
    });
}

/// A key's attributes with its frame number, which a lone key at frame 0 goes without.
fn with_frame(attributes: &Attributes, frame: u32, key_count: usize) -> Attributes {
    let mut attributes = attributes.clone();
    if frame != 0 || key_count > 1 {
        attributes.insert("_f".to_owned(), frame.to_string());
    }
    attributes
}
