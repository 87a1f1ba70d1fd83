//! From a scene to the bytes of a file. The same scene always gives the same bytes.

use super::chunk::Output;
use crate::{Attributes, Content, Key, Node, RawChunk, Rotation, Scene};

/// Writes a `.vox` file that MagicaVoxel opens.
pub fn write(scene: &Scene) -> Vec<u8> {
    let mut out = Output::new(scene.version);
    let (leading, trailing): (Vec<_>, Vec<_>) =
        scene.other_chunks.iter().partition(|chunk| matches!(&chunk.id, b"PACK" | b"META"));
    for chunk in leading {
        match &chunk.id {
            b"PACK" => out.chunk(b"PACK", |out| out.u32(scene.models.len() as u32)),
            _ => raw(&mut out, chunk),
        }
    }
    for model in &scene.models {
        out.chunk(b"SIZE", |out| model.size.into_iter().for_each(|side| out.u32(side)));
        out.chunk(b"XYZI", |out| {
            out.u32(model.voxels.len() as u32);
            out.bytes(bytemuck::cast_slice(&model.voxels));
        });
    }
    node(&mut out, &scene.root, 0);
    for layer in &scene.layers {
        out.chunk(b"LAYR", |out| {
            out.u32(layer.id as u32);
            out.dict(&layer.attributes);
            out.u32(u32::MAX);
        });
    }
    out.chunk(b"RGBA", |out| (1..=256).for_each(|value| out.bytes(&scene.colors[value % 256])));
    for (&id, material) in &scene.materials {
        out.chunk(b"MATL", |out| {
            out.u32(id);
            out.dict(&material.0);
        });
    }
    trailing.into_iter().for_each(|chunk| raw(&mut out, chunk));
    out.finish()
}

fn raw(out: &mut Output, RawChunk { id, content, children }: &RawChunk) {
    out.bytes(id);
    out.u32(content.len() as u32);
    out.u32(children.len() as u32);
    out.bytes(content);
    out.bytes(children);
}

/// Writes a node as transform `id` and group or shape `id + 1`, then the nodes beneath it.
fn node(out: &mut Output, source: &Node, id: u32) {
    out.chunk(b"nTRN", |out| {
        out.u32(id);
        out.dict(&source.attributes);
        [id + 1, u32::MAX, source.layer as u32].into_iter().for_each(|number| out.u32(number));
        let still = [Key::default()];
        let keys = if source.keys.is_empty() { &still[..] } else { &source.keys };
        out.u32(keys.len() as u32);
        for key in keys {
            let mut attributes = with_frame(&key.attributes, key.frame, keys.len());
            if key.placement.rotation != Rotation::IDENTITY {
                attributes.insert("_r".to_owned(), key.placement.rotation.to_byte().to_string());
            }
            if key.placement.translation != [0; 3] {
                attributes
                    .insert("_t".to_owned(), key.placement.translation.map(|c| c.to_string()).join(" "));
            }
            out.dict(&attributes);
        }
    });
    let mut next = id + 2;
    let ids = source.children().iter().map(|child| {
        let after = next + 2 * child.descendants().count() as u32;
        std::mem::replace(&mut next, after)
    });
    let ids: Vec<u32> = ids.collect();
    out.chunk(if matches!(source.content, Content::Group(_)) { b"nGRP" } else { b"nSHP" }, |out| {
        out.u32(id + 1);
        out.dict(&source.content_attributes);
        let keys = source.shape_keys();
        out.u32((ids.len() + keys.len()) as u32);
        ids.iter().for_each(|&child| out.u32(child));
        for key in keys {
            out.u32(key.model as u32);
            out.dict(&with_frame(&key.attributes, key.frame, keys.len()));
        }
    });
    source.children().iter().zip(ids).for_each(|(child, id)| node(out, child, id));
}

fn with_frame(attributes: &Attributes, frame: u32, keys: usize) -> Attributes {
    let mut attributes = attributes.clone();
    if frame != 0 || keys > 1 {
        attributes.insert("_f".to_owned(), frame.to_string());
    }
    attributes
}
