//! The pivots of the rig and the bones between them, which the pose tool shows.

use eframe::egui::{Color32, Painter, Pos2, Stroke};

use super::view::View;
use crate::{Editor, NodePath, Pose};

/// More than this would hide the model.
const MAX_JOINTS: usize = 128;
/// In points.
const REACH: f32 = 6.0;
const CHOSEN: Color32 = Color32::from_rgb(130, 245, 255);

/// The bones that show, in the outliner's order, with their places in the window.
fn joints(editor: &Editor, pose: &Pose, view: &View) -> Vec<(NodePath, Pos2)> {
    let document = &editor.document;
    let mut bones = document.bones();
    bones.retain(|path| {
        let is_point = document.node(path).is_some_and(|node| node.is_attachment());
        !path.is_empty() && !is_point && document.is_visible(path) && editor.is_soloed(path)
    });
    if bones.len() > MAX_JOINTS {
        return Vec::new();
    }
    let placed = |path: NodePath| {
        let position = view.on_screen(document.seen_pivot(&path, editor.frame, pose).into())?;
        Some((path, position))
    };
    bones.into_iter().filter_map(placed).collect()
}

/// Of a group and a part with one pivot it is the group, which no other click reaches.
pub fn joint_at(editor: &Editor, pose: &Pose, view: &View, position: Pos2) -> Option<NodePath> {
    let near = joints(editor, pose, view).into_iter().filter(|(_, own)| own.distance(position) < REACH);
    near.min_by(|(_, a), (_, b)| a.distance(position).total_cmp(&b.distance(position))).map(|(path, _)| path)
}

pub fn paint(painter: &Painter, editor: &Editor, pose: &Pose, view: &View) {
    let joints = joints(editor, pose, view);
    let chosen = editor.chosen_bones();
    for (path, position) in &joints {
        if let Some((_, parent)) = joints.iter().find(|(other, _)| *other == path[..path.len() - 1]) {
            painter.line_segment([*parent, *position], Stroke::new(3.0, Color32::from_black_alpha(70)));
            painter.line_segment([*parent, *position], Stroke::new(1.2, Color32::from_white_alpha(110)));
        }
    }
    for (path, position) in joints {
        let color = if chosen.contains(&path) { CHOSEN } else { Color32::from_gray(215) };
        painter.circle(position, 3.0, color, Stroke::new(1.0, Color32::from_black_alpha(190)));
    }
}
