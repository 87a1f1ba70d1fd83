//! The handles in the viewport: those that move, turn and scale, and those of the mirrors and the radial axis.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::{IVec3, Vec3};

use super::picture::AXIS_COLORS;
use super::view::View;
use super::workspace::Workspace;
use crate::Transform;
use crate::tools::Tool;

// In points.
const LENGTH: f32 = 76.0;
const REACH: f32 = 8.0;
/// An arrow that is seen more end on than this cannot be dragged with any care.
const SHORTEST: f32 = 14.0;
const DOUBLING_DRAG: f32 = 120.0;
const RING_STEPS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GizmoKind {
    Move,
    Turn,
    Scale,
}

/// Which handles show, and the steps that they snap to.
#[derive(Clone, Copy)]
pub struct GizmoOptions {
    pub kind: GizmoKind,
    pub cells: u32,
    pub degrees: u32,
    pub percent: u32,
}

impl Default for GizmoOptions {
    fn default() -> Self {
        Self { kind: GizmoKind::Move, cells: 1, degrees: 15, percent: 25 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Move(usize),
    Turn(usize),
    Scale(usize),
    ScaleEvenly,
    Mirror(usize),
    RadialAxis(usize),
}

pub struct Handle {
    pub role: Role,
    /// The point of the scene that it works from.
    pub anchor: Vec3,
    /// In the window. It ends in its knob.
    line: Vec<Pos2>,
}

/// A handle in the artist's hand.
pub struct Grip {
    pub role: Role,
    anchor: Vec3,
    start: Pos2,
    pub position: Pos2,
    /// What the document shows.
    pub transform: Transform,
}

pub fn handles(workspace: &Workspace, view: &View) -> Vec<Handle> {
    let mut handles = Vec::new();
    let mut add = |role: Role, anchor: Vec3, points: &[Vec3]| {
        let line: Option<Vec<Pos2>> = points.iter().map(|&point| view.on_screen(point.into())).collect();
        if let Some(line) = line.filter(|line| line.len() != 2 || line[0].distance(line[1]) > SHORTEST) {
            handles.push(Handle { role, anchor, line });
        }
    };
    if workspace.tool == Tool::Gizmo {
        let centre = match &workspace.pointer.grip {
            Some(grip) if grip.changes_the_document() => {
                grip.anchor + IVec3::from(grip.transform.offset).as_vec3()
            }
            _ => workspace.editor.transform_centre().into(),
        };
        let length = LENGTH * view.cells_per_point(centre);
        if workspace.gizmo.kind == GizmoKind::Scale {
            add(Role::ScaleEvenly, centre, &[centre]);
        }
        for (axis, direction) in Vec3::AXES.into_iter().enumerate() {
            match workspace.gizmo.kind {
                GizmoKind::Move => add(Role::Move(axis), centre, &[centre, centre + direction * length]),
                GizmoKind::Scale => add(Role::Scale(axis), centre, &[centre, centre + direction * length]),
                GizmoKind::Turn => add(Role::Turn(axis), centre, &ring(centre, axis, length)),
            }
        }
    } else if workspace.tool.draws() {
        // They lie on the canvas's edge, out of the way of drawing.
        let corner = (IVec3::from(workspace.canvas().max) + 1).as_vec3();
        for (axis, twice_plane) in workspace.editor.mirror.into_iter().enumerate() {
            let Some(twice_plane) = twice_plane else { continue };
            let mut anchor = corner;
            anchor[axis] = twice_plane as f32 / 2.0;
            add(Role::Mirror(axis), anchor, &[anchor]);
        }
        if let Some(radial) = workspace.editor.radial {
            let mut anchor = radial.centre().as_vec3();
            anchor[radial.axis] = corner[radial.axis] + 2.0;
            add(Role::RadialAxis(radial.axis), anchor, &[anchor]);
        }
    }
    handles
}

fn ring(centre: Vec3, axis: usize, radius: f32) -> Vec<Vec3> {
    let point = |step: usize| {
        let (sine, cosine) = (TAU * step as f32 / RING_STEPS as f32).sin_cos();
        centre + (Vec3::AXES[(axis + 1) % 3] * cosine + Vec3::AXES[(axis + 2) % 3] * sine) * radius
    };
    (0..=RING_STEPS).map(point).collect()
}

pub fn handle_at(workspace: &Workspace, view: &View, position: Pos2) -> Option<Handle> {
    let near = handles(workspace, view).into_iter().filter(|handle| handle.distance(position) < REACH);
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

    pub fn grip(&self, start: Pos2) -> Grip {
        Grip { role: self.role, anchor: self.anchor, start, position: start, transform: Transform::default() }
    }

    pub fn paint(&self, painter: &Painter, is_lit: bool) {
        let color = match self.role {
            _ if is_lit => Color32::WHITE,
            Role::ScaleEvenly => Color32::from_gray(205),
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

fn snapped(value: f32, step: f32) -> f32 {
    (value / step).round() * step
}

impl Grip {
    pub fn changes_the_document(&self) -> bool {
        !matches!(self.role, Role::Mirror(_) | Role::RadialAxis(_))
    }

    /// In cells.
    fn dragged_along(&self, axis: usize, view: &View, position: Pos2) -> f32 {
        let along = |position: Pos2| view.ray(position).along(self.anchor, Vec3::AXES[axis]);
        (along(position) - along(self.start)).clamp(-1e5, 1e5)
    }

    fn turned_about(&self, axis: usize, view: &View, position: Pos2) -> f32 {
        let Some(centre) = view.on_screen(self.anchor.into()) else { return 0.0 };
        let clockwise = ((position - centre).angle() - (self.start - centre).angle()).to_degrees();
        let points_at_eye = view.ray(centre).direction[axis] < 0.0;
        let degrees = if points_at_eye { -clockwise } else { clockwise };
        (degrees + 180.0).rem_euclid(360.0) - 180.0
    }

    /// What the drag so far comes to. A symmetry's handle moves its plane or axis at once instead.
    pub fn drag(&self, workspace: &mut Workspace, view: &View) -> Transform {
        let position = self.position;
        let snap = workspace.gizmo;
        let factor = |exact: f32| {
            let step = snap.percent as f32 / 100.0;
            (1.0 + snapped(exact - 1.0, step)).clamp(step.min(0.25), 16.0)
        };
        let mut transform = Transform::default();
        match self.role {
            Role::Move(axis) => {
                transform.offset[axis] =
                    snapped(self.dragged_along(axis, view, position), snap.cells as f32) as i32;
            }
            Role::Turn(axis) => {
                transform.degrees[axis] =
                    snapped(self.turned_about(axis, view, position), snap.degrees as f32);
            }
            Role::Scale(axis) => {
                let length = LENGTH * view.cells_per_point(self.anchor);
                transform.factors[axis] = factor(1.0 + self.dragged_along(axis, view, position) / length);
            }
            Role::ScaleEvenly => {
                let moved = position - self.start;
                transform.factors = [factor(((moved.x - moved.y) / DOUBLING_DRAG).exp2()); 3];
            }
            Role::Mirror(axis) => {
                let plane = self.anchor[axis] + self.dragged_along(axis, view, position);
                workspace.editor.mirror[axis] = Some((2.0 * plane).round() as i32);
            }
            Role::RadialAxis(axis) => {
                if let Some(radial) = &mut workspace.editor.radial
                    && let Some(point) = view.ray(position).on_plane(axis, self.anchor[axis])
                {
                    let level = radial.twice_centre[axis];
                    radial.twice_centre = (2.0 * point).round().as_ivec3().into();
                    radial.twice_centre[axis] = level;
                }
            }
        }
        transform
    }

    /// The name of its undo step.
    pub fn label(&self) -> String {
        let Transform { offset, degrees, factors } = self.transform;
        let letter = |axis: usize| ["X", "Y", "Z"][axis];
        match self.role {
            Role::Move(axis) => format!("Move {} by {}", letter(axis), offset[axis]),
            Role::Turn(axis) => format!("Turn {} by {}°", letter(axis), degrees[axis] + 0.0),
            Role::Scale(axis) => format!("Scale {} to {:.0}%", letter(axis), 100.0 * factors[axis]),
            Role::ScaleEvenly => format!("Scale to {:.0}%", 100.0 * factors[0]),
            Role::Mirror(_) | Role::RadialAxis(_) => String::new(),
        }
    }
}
