//! Binary glTF. Each part is a node whose origin is its pivot, and each clip is a stepped animation.
//! A part that changes shape has a child for each shape, scaled to nothing while it does not show.

mod animation;
mod document;
mod mesh;
mod pose;

use std::collections::HashMap;
use std::path::Path;

use animation::Switch;
use document::Document;
use glam::{IVec3, Vec3};
use pose::{Property, Shown};
use serde_json::{Value, json};
use voxcade_pack::{Model, Part};

use super::baked::{BakedModel, ExportError, Files};

pub fn write(source: &BakedModel, out: &Path) -> Result<Files, ExportError> {
    let model = source.model;
    let mut document = Document::default();
    for part in &model.parts {
        document.add_node(node(model, part), part.parent);
    }
    let mut meshes = HashMap::new();
    let mut switches = Vec::new();
    for (index, part) in model.parts.iter().enumerate() {
        let looks = distinct_looks(part);
        for (order, look) in looks.iter().enumerate() {
            let Some(shown) = *look else { continue };
            let shift = IVec3::from(shown.offset).as_vec3() - Vec3::from(part.pivot);
            let key = (shown.shape, shift.to_array().map(f32::to_bits));
            let mesh = match meshes.get(&key) {
                Some(&mesh) => mesh,
                None => {
                    let surface = source.surface(shown.shape)?;
                    mesh::add(&mut document, source.palette, surface.view(), shift, &part.name)?
                }
            };
            meshes.insert(key, mesh);
            let Some(mesh) = mesh else { continue };
            if looks.len() == 1 {
                document.list("nodes")[index]["mesh"] = mesh.into();
            } else {
                let name = format!("{} {order}", part.name);
                let scale = [f32::from(order == 0); 3];
                let child = json!({"name": name.trim(), "mesh": mesh, "scale": scale});
                switches.push(Switch { node: document.add_node(child, Some(index)), part, shown });
            }
        }
    }
    animation::add_all(&mut document, model, &switches);
    Ok(vec![(out.to_owned(), document.finish())])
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
