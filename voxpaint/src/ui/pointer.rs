//! What the pointer is doing in the viewport.

use eframe::egui::Pos2;
use glam::Vec2;
use voxcade_voxel::Bounds;

use super::gizmo::{Grip, Role};
use crate::tools::{Drag, Tool};
use crate::{Hit, Mode};

/// A tool at work.
pub struct Stroke {
    pub tool: Tool,
    pub drag: Drag,
    pub last_position: Pos2,
}

/// What the viewport shows, apart from any preview.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Showing {
    pub version: u64,
    pub frame: u32,
    pub slice: Option<i32>,
}

#[derive(Default)]
pub struct PointerState {
    pub stroke: Option<Stroke>,
    pub grip: Option<Grip>,
    pub hover: Option<Hit>,
    /// The handle that is under the pointer, or held.
    pub handle: Option<Role>,
    /// All that the preview in the document was made from.
    pub previewed: Option<String>,
    showing: Showing,
    /// Where the pointer was when that last changed.
    changed_at: Option<Pos2>,
}

impl PointerState {
    pub fn cancel(&mut self) {
        self.stroke = None;
        self.grip = None;
        self.previewed = None;
    }

    pub fn is_dragging(&self) -> bool {
        self.stroke.is_some() || self.grip.is_some()
    }

    /// Whether the pointer has moved since the picture last changed. Until it does there is no preview,
    /// which would make a click seem to add two voxels.
    pub fn has_moved_on(&mut self, showing: Showing, position: Option<Pos2>) -> bool {
        if showing != self.showing {
            self.showing = showing;
            self.changed_at = position;
        } else if position != self.changed_at {
            self.changed_at = None;
        }
        self.changed_at.is_none()
    }

    /// The corners of the rectangle or the lasso that is being dragged.
    pub fn outline(&self) -> Vec<Vec2> {
        let Some(stroke) = &self.stroke else { return Vec::new() };
        let trail: Vec<Vec2> = stroke.drag.trail.iter().map(|pointer| pointer.screen).collect();
        let from = trail[0];
        let to = trail[trail.len() - 1];
        match stroke.tool {
            Tool::SelectRectangle => vec![from, from.with_x(to.x), to, from.with_y(to.y)],
            Tool::SelectLasso => trail,
            _ => Vec::new(),
        }
    }

    /// The cell under the pointer, and during a drag, the size of the box from where that began.
    pub fn readout(&self) -> Option<String> {
        let cell = self.hover.as_ref()?.target(Mode::Paint);
        let [x, y, z] = cell;
        let mut text = format!("{x}, {y}, {z}");
        if let Some(stroke) = &self.stroke
            && let Some(start) = &stroke.drag.trail[0].hit
        {
            let [x, y, z] = Bounds::between(start.target(Mode::Paint), cell).size();
            text += &format!("   dragged {x} × {y} × {z}");
        }
        Some(text)
    }
}
