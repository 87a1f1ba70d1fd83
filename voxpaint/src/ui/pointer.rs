//! What the pointer is doing in the viewport.

use eframe::egui::Pos2;
use glam::Vec2;
use voxcade_voxel::Bounds;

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
    pub hover: Option<Hit>,
    /// All that the preview in the document was made from.
    pub previewed: Option<String>,
    showing: Showing,
    /// Where the pointer was when that last changed.
    changed_at: Option<Pos2>,
}

impl PointerState {
    pub fn cancel(&mut self) {
        self.stroke = None;
        self.previewed = None;
    }

    pub fn is_dragging(&self) -> bool {
        self.stroke.is_some()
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

    /// The corners of the selection rectangle that is being dragged.
    pub fn rectangle(&self) -> Option<[Vec2; 2]> {
        let trail = &self.stroke.as_ref().filter(|stroke| stroke.tool == Tool::SelectRectangle)?.drag.trail;
        Some([trail.first()?.screen, trail.last()?.screen])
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
