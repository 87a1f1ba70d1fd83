//! Binary glTF. Each part is a node whose origin is its pivot, and each clip is an animation.
//! A part that changes shape has a child for each shape, scaled to nothing while it does not show.

mod animation;
mod collision;
mod curve;
mod document;
mod layout;
mod material;
mod mesh;
mod pose;
mod schedule;
mod skeleton;
mod streams;

use std::collections::HashMap;
use std::path::Path;

use document::Document;
use glam::{IVec3, Vec3};
use mesh::Meshes;
use serde_json::json;
use skeleton::Skeleton;
use voxcade_pack::{Part, PartKey};

use super::baked::{BakedModel, ExportError, Files};

pub fn write(source: &BakedModel, out: &Path) -> Result<Files, ExportError> {
    let mut document = Document::new(source.style.compress);
    let mut skeleton = Skeleton::new(&mut document, source.model)?;
    if !source.style.is_collider_alone {
        add_meshes(&mut document, source, &mut skeleton)?;
        animation::add_all(&mut document, source, &skeleton)?;
    }
    if let Some(kind) = source.style.collider {
        collision::add(&mut document, source, kind)?;
    }
    Ok(vec![(out.to_owned(), document.finish()?)])
}

fn add_meshes(
    document: &mut Document,
    source: &BakedModel,
    skeleton: &mut Skeleton,
) -> Result<(), ExportError> {
    let mut meshes = Meshes::new(source);
    for (index, part) in source.model.parts.iter().enumerate() {
        let looks = distinct_looks(part);
        for (order, (look, changes)) in looks.iter().enumerate() {
            let Some(shown) = *look else { continue };
            let shift = IVec3::from(shown.offset).as_vec3() - Vec3::from(part.pivot);
            let Some(mesh) = meshes.place(document, shown.shape, shift, &part.name)? else { continue };
            let mut node = skeleton.nodes[index];
            if looks.len() > 1 {
                let name = format!("{} {order}", part.name);
                let scale = [f32::from(order == 0); 3];
                node = document.add_node(json!({"name": name.trim(), "scale": scale}), Some(node));
                skeleton.add_switch(node, changes);
            }
            mesh.attach(document, node);
        }
    }
    Ok(())
}

/// A shape, and where it is in its part.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shown<'a> {
    shape: &'a str,
    offset: [i32; 3],
}

impl<'a> Shown<'a> {
    fn at(key: &'a PartKey) -> Option<Self> {
        Some(Self { shape: key.shape.as_deref()?, offset: key.offset })
    }
}

/// What a key shows, which may be nothing, and from which frames on that does and does not show.
type Look<'a> = (Option<Shown<'a>>, Vec<(u32, bool)>);

/// Each once, in the order of the keys.
fn distinct_looks(part: &Part) -> Vec<Look<'_>> {
    let mut looks: Vec<Look> = Vec::new();
    let mut orders = HashMap::new();
    let mut before: Option<usize> = None;
    for key in &part.keys {
        let order = *orders.entry(Shown::at(key)).or_insert_with_key(|&look| {
            looks.push((look, vec![(0, looks.is_empty())]));
            looks.len() - 1
        });
        if let Some(before) = before.filter(|&before| before != order) {
            looks[before].1.push((key.frame, false));
            looks[order].1.push((key.frame, true));
        }
        before = Some(order);
    }
    looks
}
