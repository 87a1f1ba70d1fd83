//! A handle in the artist's hand, and what dragging it does.

use eframe::egui::{Modifiers, Pos2};
use glam::Vec3;

use super::handles::{Handle, LENGTH, Role};
use crate::tools::Tool;
use crate::ui::view::View;
use crate::ui::workspace::Workspace;
use crate::{Editor, Refusal, Transform};

/// In points.
const DOUBLING_DRAG: f32 = 120.0;

/// What a drag comes to.
#[derive(Clone, Copy, PartialEq)]
struct Change {
    offset: Vec3,
    /// Whole turns count.
    degrees: f32,
    factors: Vec3,
    is_flipped: bool,
}

impl Change {
    const NONE: Self = Self { offset: Vec3::ZERO, degrees: 0.0, factors: Vec3::ONE, is_flipped: false };
}

pub struct Grip {
    handle: Handle,
    is_posing: bool,
    start: Pos2,
    position: Pos2,
    /// The degrees that the pointer has gone clockwise around the handle's middle.
    wound: f32,
    /// What the document shows.
    shown: Change,
}

fn snapped(value: f32, step: f32) -> f32 {
    (value / step).round() * step + 0.0
}

impl Grip {
    pub fn new(handle: Handle, tool: Tool, start: Pos2) -> Self {
        Self {
            handle,
            is_posing: tool == Tool::Pose,
            start,
            position: start,
            wound: 0.0,
            shown: Change::NONE,
        }
    }

    pub fn follow(&mut self, position: Pos2, view: &View) {
        if let Some(centre) = view.on_screen(self.handle.anchor.into()) {
            let step = ((position - centre).angle() - (self.position - centre).angle()).to_degrees();
            self.wound += (step + 180.0).rem_euclid(360.0) - 180.0;
        }
        self.position = position;
    }

    /// Where the handles of a shape are while it is dragged.
    pub fn centre(&self) -> Vec3 {
        self.handle.anchor + self.handle.basis * self.shown.offset
    }

    /// In cells.
    fn dragged_along(&self, axis: usize, view: &View) -> f32 {
        let direction = self.handle.basis.col(axis);
        let along = |position: Pos2| view.ray(position).along(self.handle.anchor, direction.normalize());
        ((along(self.position) - along(self.start)) / direction.length()).clamp(-1e5, 1e5)
    }

    /// Across the picture, at the handle's depth.
    fn dragged_across(&self, view: &View) -> Vec3 {
        let moved = (self.position - self.start) * view.cells_per_point(self.handle.anchor);
        view.orbit.rotation() * Vec3::new(moved.x, -moved.y, 0.0)
    }

    fn turned_about(&self, axis: usize, view: &View) -> f32 {
        let Some(centre) = view.on_screen(self.handle.anchor.into()) else { return 0.0 };
        let points_at_eye = view.ray(centre).direction.dot(self.handle.basis.col(axis)) < 0.0;
        let degrees = if points_at_eye { -self.wound } else { self.wound };
        if self.is_posing { degrees } else { (degrees + 180.0).rem_euclid(360.0) - 180.0 }
    }

    /// A symmetry's handle moves its plane or axis at once instead.
    fn change(&self, workspace: &mut Workspace, view: &View, modifiers: Modifiers) -> Change {
        let steps =
            if self.is_posing { workspace.posing.gizmo.steps(modifiers.command) } else { workspace.gizmo };
        let factor = |exact: f32| {
            let step = steps.percent / 100.0;
            (1.0 + snapped(exact - 1.0, step)).clamp(step.min(0.25), 16.0)
        };
        let Handle { anchor, basis, .. } = self.handle;
        let mut change = Change::NONE;
        match self.handle.role {
            Role::Move(axis) => change.offset[axis] = snapped(self.dragged_along(axis, view), steps.cells),
            Role::Turn(axis) => change.degrees = snapped(self.turned_about(axis, view), steps.degrees),
            Role::Scale(axis) => {
                let length = LENGTH * view.cells_per_point(anchor) / basis.col(axis).length();
                change.factors[axis] = factor(1.0 + self.dragged_along(axis, view) / length);
            }
            Role::ScaleEvenly => {
                let moved = self.position - self.start;
                change.factors = Vec3::splat(factor(((moved.x - moved.y) / DOUBLING_DRAG).exp2()));
            }
            Role::Reach(_) => {
                change.offset = self.dragged_across(view);
                change.is_flipped = modifiers.shift;
            }
            Role::Mirror(axis) => {
                let plane = self.handle.rest_anchor()[axis] + self.dragged_along(axis, view);
                workspace.editor.mirror[axis] = Some((2.0 * plane).round() as i32);
            }
            Role::RadialAxis(axis) => {
                let ray = view.ray(self.position).transformed(self.handle.to_rest);
                if let Some(radial) = &mut workspace.editor.radial
                    && let Some(point) = ray.on_plane(axis, self.handle.rest_anchor()[axis])
                {
                    let level = radial.twice_centre[axis];
                    radial.twice_centre = (2.0 * point).round().as_ivec3().into();
                    radial.twice_centre[axis] = level;
                }
            }
        }
        change
    }

    /// Makes the document the committed one with the drag so far.
    pub fn show(&mut self, workspace: &mut Workspace, view: &View, modifiers: Modifiers) {
        let change = self.change(workspace, view, modifiers);
        if change != self.shown {
            self.shown = change;
            let editor = &mut workspace.editor;
            editor.revert();
            let result = self.apply(editor).inspect_err(|_| editor.revert());
            workspace.report(result);
        }
    }

    fn apply(&self, editor: &mut Editor) -> Result<(), Refusal> {
        let Change { offset, degrees, factors, is_flipped } = self.shown;
        match (self.handle.role, &self.handle.limb) {
            (_, Some(limb)) => editor.reach(limb, self.handle.anchor + offset, is_flipped),
            (Role::Move(_), _) if self.is_posing => editor.move_pose(offset),
            (Role::Turn(axis), _) if self.is_posing => editor.turn_pose(axis, degrees),
            (Role::Turn(axis), _) => editor.transform(Transform::turn_about(axis, degrees)),
            _ if self.is_posing => editor.scale_pose(factors),
            _ => editor.transform(Transform {
                offset: offset.round().as_ivec3().into(),
                factors: factors.into(),
                ..Transform::default()
            }),
        }
    }

    /// The name of its undo step.
    pub fn label(&self) -> String {
        let Change { offset, degrees, factors, .. } = self.shown;
        let letter = |axis: usize| ["X", "Y", "Z"][axis];
        match self.handle.role {
            Role::Move(axis) => {
                format!("Move {} by {}", letter(axis), (offset[axis] * 100.0).round() / 100.0)
            }
            Role::Turn(axis) => format!("Turn {} by {degrees}°", letter(axis)),
            Role::Scale(axis) => format!("Scale {} to {:.0}%", letter(axis), 100.0 * factors[axis]),
            Role::ScaleEvenly => format!("Scale to {:.0}%", 100.0 * factors.x),
            Role::Reach(_) => "Reach".to_owned(),
            Role::Mirror(_) | Role::RadialAxis(_) => String::new(),
        }
    }
}
