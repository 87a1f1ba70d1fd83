//! A collider as a group of nodes beside the model's root, each with a convex mesh.

use std::collections::HashMap;

use glam::{IVec3, Vec3};
use serde_json::json;

use super::document::Document;
use super::layout::Layout;
use super::material;
use crate::collider;
use crate::formats::baked::{BakedModel, ExportError, scale_of, zero_of};
use crate::manifest::Collider;

/// A solid's size is in its mesh and not in its node, because physics engines take no uneven scale.
pub fn add(document: &mut Document, source: &BakedModel, kind: Collider) -> Result<(), ExportError> {
    let solids = collider::solids(source.pack, source.model, kind)?;
    let scale = scale_of(source.model);
    let shape = if kind == Collider::Boxes { "box" } else { "hull" };
    let group = document.add_node(json!({"name": "collider"}), None);
    let mut shared_indices = None;
    let mut meshes_by_size = HashMap::new();
    for solid in &solids {
        let points = || solid.points.iter().map(|&point| IVec3::from(point));
        let low = points().fold(IVec3::MAX, IVec3::min);
        let size = points().fold(IVec3::MIN, IVec3::max) - low;
        let half = size.as_vec3() / 2.0;
        let mesh = *meshes_by_size.entry(size).or_insert_with(|| {
            let positions = points().map(|point| (((point - low).as_vec3() - half) * scale).to_array());
            let positions = document.add_bounded(Layout::float_attribute(3), positions);
            let indices =
                *shared_indices.get_or_insert_with(|| document.add_indices(solid.triangles.as_flattened()));
            let mut primitive = json!({"attributes": {"POSITION": positions}, "indices": indices});
            if !source.style.is_collider_alone {
                primitive["material"] = material::invisible(document).into();
            }
            document.add("meshes", json!({"name": shape, "primitives": [primitive]}))
        });
        let middle: Vec3 = (low.as_vec3() + half - zero_of(source.model)) * scale;
        let extras = json!({"collider": shape});
        let node =
            json!({"name": solid.name, "mesh": mesh, "translation": middle.to_array(), "extras": extras});
        document.add_node(node, Some(group));
    }
    Ok(())
}
