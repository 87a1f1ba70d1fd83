//! Binary glTF. Each part is a node whose origin is its pivot, and each clip is a stepped animation.
//! A part that changes shape has a child for each shape, scaled to nothing while it does not show.

mod animation;
mod document;
mod mesh;

use std::collections::HashMap;

use document::Document;
use glam::{IVec3, Mat3, Quat, Vec3};
use serde_json::json;
use voxcade_pack::{Error, Model, Part, PartKey, Rotation};

use super::Source;

/// A shape, and where it is in its part.
type Shown<'a> = (&'a str, [i32; 3]);

fn shown(key: &PartKey) -> Option<Shown<'_>> {
    key.shape.as_deref().map(|shape| (shape, key.offset))
}

/// A node's translation, rotation and scale at one key.
fn transform(model: &Model, part: &Part, key: &PartKey) -> [Vec<f32>; 3] {
    let (placement, parent_pivot) = (key.placement(), part.parent.map(|parent| model.parts[parent].pivot));
    let translation = Vec3::from(placement.point(part.pivot)) - Vec3::from(parent_pivot.unwrap_or_default());
    let mirrors = placement.rotation.mirrors();
    let [x, y, z] = if mirrors { placement.rotation * Rotation::mirror(0) } else { placement.rotation }
        .rows()
        .map(|row| IVec3::from(row).as_vec3());
    let rotation = Quat::from_mat3(&Mat3::from_cols(x, y, z).transpose()).normalize();
    [
        translation.to_array().into(),
        rotation.to_array().into(),
        vec![if mirrors { -1.0 } else { 1.0 }, 1.0, 1.0],
    ]
}

const TRANSFORM_KEYS: [&str; 3] = ["translation", "rotation", "scale"];

pub fn export(source: &Source) -> Result<Vec<u8>, Error> {
    let (model, mut document) = (source.model, Document::default());
    let (mut meshes, mut switches) = (HashMap::new(), Vec::new());
    for part in &model.parts {
        let mut node = if part.name.is_empty() { json!({}) } else { json!({"name": part.name}) };
        let still: [&[f32]; 3] = [&[0.0; 3], &[0.0, 0.0, 0.0, 1.0], &[1.0; 3]];
        for ((key, value), still) in
            TRANSFORM_KEYS.into_iter().zip(transform(model, part, &part.keys[0])).zip(still)
        {
            if value != still {
                node[key] = value.into();
            }
        }
        document.add_node(node, part.parent);
    }
    for (index, part) in model.parts.iter().enumerate() {
        let mut distinct: Vec<Option<Shown>> = Vec::new();
        for shape in part.keys.iter().map(shown) {
            if !distinct.contains(&shape) {
                distinct.push(shape);
            }
        }
        for (order, shape) in distinct.iter().enumerate() {
            let Some(shape) = *shape else { continue };
            let shift = IVec3::from(shape.1).as_vec3() - Vec3::from(part.pivot);
            let key = (shape.0, shift.to_array().map(f32::to_bits));
            let mesh = match meshes.get(&key) {
                Some(&mesh) => mesh,
                None => mesh::add(&mut document, source, source.surface(shape.0)?, shift, &part.name),
            };
            meshes.insert(key, mesh);
            let Some(mesh) = mesh else { continue };
            if distinct.len() == 1 {
                document.list("nodes")[index]["mesh"] = mesh.into();
            } else {
                let node = json!({"name": format!("{} {order}", part.name).trim(), "mesh": mesh, "scale": vec![f32::from(order == 0); 3]});
                switches.push(animation::Switch { node: document.add_node(node, Some(index)), part, shape });
            }
        }
    }
    animation::add_all(&mut document, model, &switches);
    Ok(document.finish())
}
