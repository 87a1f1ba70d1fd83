//! Where the handles are, and how they look.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::{Affine3A, IVec3, Mat3, Vec3};

use super::options::GizmoKind;
use crate::document::undone;
use crate::tools::Tool;
use crate::ui::picture::AXIS_COLORS;
use crate::ui::style::WARNING;
use crate::ui::view::View;
use crate::ui::workspace::Workspace;
use crate::{Editor, Limb, Pose};

// In points.
pub(super) const LENGTH: f32 = 76.0;
const REACH: f32 = 8.0;
/// An arrow that is seen more end on than this cannot be dragged with any care.
const SHORTEST: f32 = 14.0;
const RING_STEPS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Move(usize),
    Turn(usize),
    Scale(usize),
    ScaleEvenly,
    /// The end of a limb, by its place among them.
    Reach(usize),
    Mirror(usize),
    RadialAxis(usize),
}

pub struct Handle {
    pub role: Role,
    /// The point that it works from, where that is seen.
    pub(super) anchor: Vec3,
    /// What one cell along each of its axes is seen as.
    pub(super) basis: Mat3,
    /// Undoes the pose of what it belongs to.
    pub(super) to_rest: Affine3A,
    pub(super) limb: Option<Limb>,
    /// In the window. It ends in its knob.
    line: Vec<Pos2>,
}

/// Handles that follow one deformation.
struct Handles<'a> {
    view: &'a View,
    deformation: Affine3A,
    list: Vec<Handle>,
}

impl<'a> Handles<'a> {
    /// What is scaled to nothing keeps the scene's axes, so that it can be scaled back.
    fn new(view: &'a View, deformation: Affine3A) -> Self {
        let deformation = if undone(deformation).is_some() { deformation } else { Affine3A::IDENTITY };
        Self { view, deformation, list: Vec::new() }
    }

    fn add(&mut self, role: Role, anchor: Vec3, points: &[Vec3], limb: Option<Limb>) {
        let line: Option<Vec<Pos2>> = points.iter().map(|&point| self.view.on_screen(point.into())).collect();
        if let Some(line) = line.filter(|line| line.len() != 2 || line[0].distance(line[1]) > SHORTEST) {
            let basis = self.deformation.matrix3.into();
            self.list.push(Handle { role, anchor, basis, to_rest: self.deformation.inverse(), limb, line });
        }
    }

    fn add_knob(&mut self, role: Role, at_rest: Vec3) {
        let anchor = self.deformation.transform_point3(at_rest);
        self.add(role, anchor, &[anchor], None);
    }

    fn with_axes(mut self, kind: GizmoKind, centre: Vec3) -> Vec<Handle> {
        let length = LENGTH * self.view.cells_per_point(centre);
        let arms = Vec3::AXES.map(|axis| self.deformation.transform_vector3(axis).normalize() * length);
        if kind == GizmoKind::Scale {
            self.add(Role::ScaleEvenly, centre, &[centre], None);
        }
        for (axis, arm) in arms.into_iter().enumerate() {
            match kind {
                GizmoKind::Move => self.add(Role::Move(axis), centre, &[centre, centre + arm], None),
                GizmoKind::Scale => self.add(Role::Scale(axis), centre, &[centre, centre + arm], None),
                GizmoKind::Turn => {
                    let ring = ring(centre, arms[(axis + 1) % 3], arms[(axis + 2) % 3]);
                    self.add(Role::Turn(axis), centre, &ring, None);
                }
                GizmoKind::Reach => {}
            }
        }
        self.list
    }
}

pub fn handles(workspace: &Workspace, pose: &Pose, view: &View) -> Vec<Handle> {
    match workspace.tool {
        Tool::Gizmo => shape_handles(workspace, pose, view),
        Tool::Pose if workspace.is_playing => Vec::new(),
        Tool::Pose => pose_handles(&workspace.editor, workspace.posing.gizmo.kind, pose, view),
        tool if tool.draws() => symmetry_handles(workspace, pose, view),
        _ => Vec::new(),
    }
}

fn shape_handles(workspace: &Workspace, pose: &Pose, view: &View) -> Vec<Handle> {
    let editor = &workspace.editor;
    let own = pose.of(&editor.part);
    let centre = match &workspace.pointer.grip {
        Some(grip) => grip.centre(),
        None => own.transform_point3(editor.transform_centre().into()),
    };
    let deformation = if editor.document.selection.is_empty() { pose.above(&editor.bone()) } else { own };
    Handles::new(view, deformation).with_axes(workspace.gizmo.kind, centre)
}

fn pose_handles(editor: &Editor, kind: GizmoKind, pose: &Pose, view: &View) -> Vec<Handle> {
    let bone = editor.bone();
    // A part is scaled before it is turned.
    let deformation = if kind == GizmoKind::Scale { pose.of(&bone) } else { pose.above(&bone) };
    let mut handles = Handles::new(view, deformation);
    if kind == GizmoKind::Reach {
        // Where handles overlap, a press meets the first: that of the chosen limb, or else the nearest.
        let present = editor.limb_of(&bone);
        let nearness = |limb: &Limb| match present.as_ref() == Some(limb) {
            true => f32::INFINITY,
            false => limb.seen_tip(pose).dot(view.orbit.rotation() * Vec3::Z),
        };
        let mut limbs: Vec<_> = editor.limbs().into_iter().enumerate().collect();
        limbs.sort_by(|(_, a), (_, b)| nearness(b).total_cmp(&nearness(a)));
        for (place, limb) in limbs {
            let tip = limb.seen_tip(pose);
            handles.add(Role::Reach(place), tip, &[tip], Some(limb));
        }
    }
    handles.with_axes(kind, editor.document.seen_pivot(&bone, editor.frame, pose))
}

/// They lie on the canvas's edge, out of the way of drawing.
fn symmetry_handles(workspace: &Workspace, pose: &Pose, view: &View) -> Vec<Handle> {
    let editor = &workspace.editor;
    let mut handles = Handles::new(view, pose.of(&editor.part));
    let corner = (IVec3::from(workspace.canvas().max) + 1).as_vec3();
    for (axis, twice_plane) in editor.mirror.into_iter().enumerate() {
        let Some(twice_plane) = twice_plane else { continue };
        let mut anchor = corner;
        anchor[axis] = twice_plane as f32 / 2.0;
        handles.add_knob(Role::Mirror(axis), anchor);
    }
    if let Some(radial) = editor.radial {
        let mut anchor = radial.centre().as_vec3();
        anchor[radial.axis] = corner[radial.axis] + 2.0;
        handles.add_knob(Role::RadialAxis(radial.axis), anchor);
    }
    handles.list
}

fn ring(centre: Vec3, one_arm: Vec3, other_arm: Vec3) -> Vec<Vec3> {
    let point = |step: usize| {
        let (sine, cosine) = (TAU * step as f32 / RING_STEPS as f32).sin_cos();
        centre + one_arm * cosine + other_arm * sine
    };
    (0..=RING_STEPS).map(point).collect()
}

pub fn handle_at(workspace: &Workspace, pose: &Pose, view: &View, position: Pos2) -> Option<Handle> {
    let near = handles(workspace, pose, view).into_iter().filter(|handle| handle.distance(position) < REACH);
    // A knob wins over the lines that start at it.
    let rank = |handle: &Handle| if handle.line.len() == 1 { -1.0 } else { handle.distance(position) };
    near.min_by(|a, b| rank(a).total_cmp(&rank(b)))
}

impl Handle {
    fn distance(&self, position: Pos2) -> f32 {
        let to_segment = |&[from, to]: &[Pos2; 2]| {
            let share = (position - from).dot(to - from) / from.distance_sq(to).max(1e-3);
            from.lerp(to, share.clamp(0.0, 1.0)).distance(position)
        };
        self.line.array_windows().map(to_segment).fold(self.line[0].distance(position), f32::min)
    }

    pub(super) fn rest_anchor(&self) -> Vec3 {
        self.to_rest.transform_point3(self.anchor)
    }

    pub fn paint(&self, painter: &Painter, is_lit: bool) {
        let color = match self.role {
            _ if is_lit => Color32::WHITE,
            Role::ScaleEvenly => Color32::from_gray(205),
            Role::Reach(_) => WARNING,
            Role::Move(axis)
            | Role::Turn(axis)
            | Role::Scale(axis)
            | Role::Mirror(axis)
            | Role::RadialAxis(axis) => {
                let [r, g, b] = AXIS_COLORS[axis];
                Color32::from_rgb(r, g, b)
            }
        };
        let rim = Stroke::new(1.0, Color32::from_black_alpha(190));
        painter.line(self.line.clone(), Stroke::new(4.5, rim.color));
        painter.line(self.line.clone(), Stroke::new(2.5, color));
        let tip = self.line[self.line.len() - 1];
        let knob = match self.role {
            Role::Turn(_) => Shape::Noop,
            Role::Reach(_) => {
                painter.circle_filled(tip, 8.0, rim.color);
                Shape::circle_filled(tip, 6.5, color)
            }
            Role::Move(_) => {
                let ahead = (tip - self.line[0]).normalized();
                let corners =
                    [ahead * 8.0, ahead * -6.0 - ahead.rot90() * 6.0, ahead * -6.0 + ahead.rot90() * 6.0];
                Shape::convex_polygon(corners.map(|corner| tip + corner).into(), color, rim)
            }
            Role::Scale(_) | Role::ScaleEvenly => {
                Shape::rect_filled(Rect::from_center_size(tip, Vec2::splat(11.0)), 1.0, color)
            }
            Role::Mirror(_) | Role::RadialAxis(_) => {
                let corners = [vec2(0.0, -7.0), vec2(7.0, 0.0), vec2(0.0, 7.0), vec2(-7.0, 0.0)];
                Shape::convex_polygon(corners.map(|corner| tip + corner).into(), color, rim)
            }
        };
        painter.add(knob);
    }
}
