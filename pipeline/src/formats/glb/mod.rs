//! Binary glTF. Each part is a node whose origin is its pivot, and each clip is a stepped animation.
//! A part that changes shape has a child for each shape, scaled to nothing while it does not show.

mod animation;
mod collision;
mod document;
mod layout;
mod material;
mod mesh;
mod pose;
mod streams;

use std::path::Path;

use animation::Switch;
use document::Document;
use glam::{IVec3, Vec3};
use mesh::Meshes;
use pose::{Property, Shown};
use serde_json::{Value, json};
use voxcade_pack::{Model, Part};

use super::baked::{BakedModel, ExportError, Files};

pub fn write(source: &BakedModel, out: &Path) -> Result<Files, ExportError> {
    let model = source.model;
    let mut document = Document::new(source.style.compress);
    for part in &model.parts {
        document.add_node(node(model, part), part.parent);
    }
    if !source.style.is_collider_alone {
        let switches = add_meshes(&mut document, source)?;
        animation::add_all(&mut document, model, &switches);
    }
    if let Some(kind) = source.style.collider {
        collision::add(&mut document, source, kind)?;
    }
    Ok(vec![(out.to_owned(), document.finish()?)])
}

fn add_meshes<'a>(document: &mut Document, source: &'a BakedModel) -> Result<Vec<Switch<'a>>, ExportError> {
    let mut meshes = Meshes::new(source);
    let mut switches = Vec::new();
    for (index, part) in source.model.parts.iter().enumerate() {
        let looks = distinct_looks(part);
        for (order, look) in looks.iter().enumerate() {
            let Some(shown) = *look else { continue };
            let shift = IVec3::from(shown.offset).as_vec3() - Vec3::from(part.pivot);
            let Some(mesh) = meshes.place(document, shown.shape, shift, &part.name)? else { continue };
            let mut node = index;
            if looks.len() > 1 {
                let name = format!("{} {order}", part.name);
                let scale = [f32::from(order == 0); 3];
                node = document.add_node(json!({"name": name.trim(), "scale": scale}), Some(index));
                switches.push(Switch { node, part, shown });
            }
            mesh.attach(document, node);
        }
    }
    Ok(switches)
}

fn node(model: &Model, part: &Part) -> Value {
    let mut node = if part.name.is_empty() { json!({}) } else { json!({"name": part.name}) };
    for property in Property::ALL {
        let value = property.value(model, part, &part.keys[0]);
        if value != property.default_value() {
            node[property.name()] = value.into();
        }
    }
    node
}

/// What a part's keys show, each once and in order. `None` is a key that shows nothing.
fn distinct_looks(part: &Part) -> Vec<Option<Shown<'_>>> {
    let mut looks = Vec::new();
    for look in part.keys.iter().map(Shown::at) {
        if !looks.contains(&look) {
            looks.push(look);
        }
    }
    looks
}
