//! The attachment points that the game's flight prefabs need.

use voxcade_voxel::Bounds;

use crate::document::Document;
use crate::editor::Editor;

/// The attachment points whose names start so, from left to right.
fn points_named(document: &Document, prefix: &str) -> Vec<[f32; 3]> {
    let mut points = Vec::new();
    for path in document.paths() {
        if let Some(node) = document.node(&path)
            && node.is_attachment()
            && node.name().to_lowercase().starts_with(prefix)
        {
            points.push(document.pivot(&path, 0));
        }
    }
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    points
}

/// The document with those points. One that is missing is put where the artist has a point of a like
/// name, or else at the nose or the tail.
pub fn with_points(document: Document, Bounds { min, max }: Bounds) -> Document {
    let middle = |axis: usize| (min[axis] + max[axis] + 1) as f32 / 2.0;
    let nose = [middle(0), max[1] as f32 + 1.0, middle(2)];
    let tail = |side: f32| [middle(0) + side * (max[0] - min[0]) as f32 / 6.0, min[1] as f32, middle(2)];
    let muzzles = points_named(&document, "muzzle");
    let engines = points_named(&document, "engine");
    let wanted = [
        ("muzzle", muzzles.get(muzzles.len() / 2).copied().unwrap_or(nose)),
        ("engine-left", engines.first().copied().unwrap_or(tail(-1.0))),
        ("engine-right", engines.last().copied().unwrap_or(tail(1.0))),
    ];
    let mut editor = Editor::new(document);
    for (name, point) in wanted {
        // A part with voxels may have the name, and cannot serve.
        editor.document.each_node(|node| {
            if node.name() == name && !node.is_attachment() {
                node.set_name(&format!("{name} part"));
            }
        });
        if editor.document.scene.root.descendants().all(|node| node.name() != name) {
            editor.part.clear();
            // If the point cannot be made, the bake says that it is missing.
            editor.add_attachment(name, point).ok();
        }
    }
    editor.document
}
