//! What is drawn over the picture: the chosen parts, points, handles, axes and notes.

use eframe::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke};
use glam::{Affine3A, BVec3, IVec3, Vec3};
use voxcade_voxel::Bounds;

use super::camera::corners_of;
use super::picture::AXIS_COLORS;
use super::style::{ACCENT, WARNING};
use super::view::View;
use super::workspace::Workspace;
use super::{gizmo, icons, outliner, skeleton};
use crate::{Editor, Pose};

/// More boxes than this would hide the model.
const MAX_BOXES: usize = 64;

pub fn paint(painter: &Painter, workspace: &Workspace, view: &View) {
    // The boxes lie over the model, so they step back while it plays or is drawn on.
    let mut boxes = painter.clone();
    if workspace.is_playing && workspace.editor.playhead.is_some() {
        boxes.set_invisible();
    } else if workspace.tool.draws()
        && workspace.pointer.hover.as_ref().is_some_and(|hit| hit.voxel.is_some())
    {
        boxes.set_opacity(0.35);
    }
    let pose = workspace.editor.pose();
    let linked = mark_chosen(&boxes, workspace, &pose, view);
    let shows_rig = workspace.edits_pose() && !workspace.is_playing;
    if shows_rig {
        skeleton::paint(painter, &workspace.editor, &pose, view);
    }
    mark_points(painter, &workspace.editor, &pose, view, !workspace.edits_pose());
    mark_axes(painter, view);
    let outline: Vec<Pos2> =
        workspace.pointer.outline().into_iter().map(|point| view.to_window(point)).collect();
    painter.add(egui::Shape::closed_line(outline, Stroke::new(1.5, ACCENT)));
    if !workspace.shows_operation {
        for handle in gizmo::handles(workspace, &pose, view) {
            handle.paint(painter, workspace.pointer.handle == Some(handle.role));
        }
    }
    for (line, note) in notes(workspace, linked).into_iter().enumerate() {
        let at = view.rect.left_top() + egui::vec2(10.0, 16.0 + 21.0 * line as f32);
        tag(painter, at, note, WARNING);
    }
}

/// What changes the effect of a stroke, and could be overlooked.
fn notes(workspace: &Workspace, linked: usize) -> Vec<String> {
    let editor = &workspace.editor;
    let mut notes = Vec::new();
    if editor.all_frames {
        notes.push("Editing all frames".to_owned());
    }
    if editor.playhead.as_ref().is_some_and(|playhead| !playhead.unkeyed.is_empty()) {
        notes.push("Not keyed yet: moving the playhead drops this pose".to_owned());
    }
    if linked > 0 {
        notes.push(format!("Linked: drawing changes {} parts", linked + 1));
    }
    if editor.has_mask() && workspace.tool.heeds_mask() {
        notes.push("The selection masks drawing".to_owned());
    }
    if !editor.solo.is_empty() {
        notes.push("Solo".to_owned());
    }
    notes.extend(workspace.pointer.grip.as_ref().map(gizmo::Grip::label).filter(|label| !label.is_empty()));
    notes
}

fn tag(painter: &Painter, left: Pos2, text: String, color: Color32) {
    let label = painter.layout_no_wrap(text, FontId::proportional(12.0), color);
    let place = Align2::LEFT_CENTER.anchor_size(left, label.size());
    painter.rect_filled(place.expand(2.0), 3.0, Color32::from_black_alpha(170));
    painter.galley(place.min, label, color);
}

/// Brackets go around the chosen nodes, and around the parts that are linked to the one under the pointer or
/// else to the present one. Returns how many are linked to that.
fn mark_chosen(painter: &Painter, workspace: &Workspace, pose: &Pose, view: &View) -> usize {
    let editor = &workspace.editor;
    let document = &editor.document;
    let parts = editor.shown_parts(editor.frame);
    let hovered =
        workspace.pointer.hover.as_ref().and_then(|hit| hit.voxel.as_ref()).map(|voxel| &voxel.part);
    let target = hovered.filter(|_| workspace.tool.draws()).unwrap_or(&editor.part);
    let cel = document.cel_at(target, editor.frame);
    let linked = cel.map_or(0, |cel| document.cel_users(editor.frame)[cel] - 1);
    if let Some(cel) = cel.filter(|_| linked > 0)
        && let Some(bounds) = document.cels[cel].cells.bounds()
    {
        for part in
            parts.iter().filter(|part| part.cel == cel && !editor.is_chosen(&part.path)).take(MAX_BOXES)
        {
            brackets(
                painter,
                view,
                part.placement.bounds(bounds),
                pose.of(&part.path),
                Stroke::new(1.2, WARNING),
            );
        }
    }
    if parts.iter().filter(|part| !document.cels[part.cel].cells.is_empty()).count() > 1 {
        let shown = if workspace.pointer.previewed.is_some() { editor.committed() } else { document };
        let mut chosen = if workspace.edits_pose() { editor.chosen_bones() } else { editor.chosen() };
        chosen.truncate(MAX_BOXES);
        for bone in chosen {
            // A part's box turns with it. A group's is around its members, wherever they are seen.
            let path = shown.face_of(&bone);
            let (bounds, deformation) = match shown.cel_at(&path, editor.frame) {
                Some(_) => (shown.bounds(&path, editor.frame), pose.of(&path)),
                None => (shown.seen_bounds(&[path], editor.frame, pose), Affine3A::IDENTITY),
            };
            let Some(bounds) = bounds else { continue };
            let is_present = bone == editor.bone();
            let color = if is_present { Color32::from_rgb(130, 245, 255) } else { ACCENT };
            brackets(painter, view, bounds, deformation, Stroke::new(2.0, color));
            // The pose tool's handles would cross the name.
            if is_present && !workspace.edits_pose() {
                name_above(painter, view, bounds, deformation, outliner::bone_title(shown, &bone), color);
            }
        }
    }
    linked
}

fn name_above(
    painter: &Painter,
    view: &View,
    bounds: Bounds,
    deformation: Affine3A,
    name: String,
    color: Color32,
) {
    let corners =
        corners_of(bounds).filter_map(|corner| view.on_screen(deformation.transform_point3(corner).into()));
    if let Some(highest) = corners.min_by(|a, b| a.y.total_cmp(&b.y)) {
        tag(painter, highest + egui::vec2(2.0, -12.0), name, color);
    }
}

/// The corners of a box, but for the one that is behind it.
fn brackets(painter: &Painter, view: &View, bounds: Bounds, deformation: Affine3A, stroke: Stroke) {
    let low = IVec3::from(bounds.min).as_vec3();
    let high = (IVec3::from(bounds.max) + 1).as_vec3();
    let behind = (deformation.matrix3.transpose() * (view.orbit.rotation() * Vec3::Z)).cmplt(Vec3::ZERO);
    for corner in 0..8 {
        let is_high = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
        let from = Vec3::select(is_high, high, low);
        let opposite = Vec3::select(is_high, low, high);
        for axis in Vec3::AXES.into_iter().filter(|_| is_high != behind) {
            let to = from + (opposite - from) * axis * 0.22;
            let halfway = from + (opposite - from) * axis * 0.5;
            if let [Some(from), Some(to), Some(halfway)] =
                [from, to, halfway].map(|point| view.on_screen(deformation.transform_point3(point).into()))
            {
                painter.line_segment([to, halfway], Stroke::new(1.0, stroke.color.gamma_multiply(0.35)));
                painter.line_segment(
                    [from, to],
                    Stroke::new(stroke.width + 1.5, Color32::from_black_alpha(130)),
                );
                painter.line_segment([from, to], stroke);
            }
        }
    }
}

/// The attachment points, and perhaps the chosen nodes' pivots.
fn mark_points(painter: &Painter, editor: &Editor, pose: &Pose, view: &View, marks_pivot: bool) {
    let document = &editor.document;
    for path in document.paths() {
        let Some(node) = document.node(&path) else { continue };
        let is_chosen = editor.is_chosen(&path);
        let is_marked =
            is_chosen || node.is_attachment() && document.is_visible(&path) && editor.is_soloed(&path);
        if !is_marked {
            continue;
        }
        let Some(at) = view.on_screen(document.seen_pivot(&path, editor.frame, pose).into()) else {
            continue;
        };
        if node.is_attachment() {
            let color = if is_chosen { Color32::WHITE } else { WARNING };
            painter.circle(at, 4.0, color, Stroke::new(1.5, Color32::BLACK));
            tag(painter, at + egui::vec2(10.0, 0.0), outliner::title(node, &path), color);
        } else if marks_pivot {
            let place = Rect::from_center_size(at, egui::Vec2::splat(14.0));
            icons::paint(painter, icons::PIVOT, place, Color32::from_white_alpha(190));
        }
    }
}

fn mark_axes(painter: &Painter, view: &View) {
    let middle = painter.clip_rect().left_bottom() + egui::vec2(76.0, -48.0);
    for (axis, name) in ["X", "Y front", "Z"].into_iter().enumerate() {
        let [r, g, b] = AXIS_COLORS[axis];
        let color = Color32::from_rgb(r, g, b);
        let seen = view.orbit.rotation().inverse() * Vec3::AXES[axis];
        let reach = egui::vec2(seen.x, -seen.y);
        painter.line_segment([middle, middle + reach * 24.0], Stroke::new(2.0, color));
        let side = match reach.x {
            ..-0.2 => Align2::RIGHT_CENTER,
            0.2.. => Align2::LEFT_CENTER,
            _ => Align2::CENTER_CENTER,
        };
        painter.text(middle + reach * 32.0, side, name, FontId::proportional(11.0), color);
    }
}
