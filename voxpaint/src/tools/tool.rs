//! The list of tools.

use super::drag::Drag;
use super::options::Options;
use super::{brush, extrude, figures, fill, patterns, place, sculpting, select, stamp, text};
use crate::editor::{Editor, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Line,
    Box,
    Sphere,
    Cylinder,
    Extrude,
    Fill,
    Replace,
    Stamp,
    Text,
    Sculpt,
    Pattern,
    Gradient,
    SelectBox,
    SelectRectangle,
    SelectLasso,
    SelectFace,
    SelectColor,
    SelectRegion,
    Move,
    /// Chooses parts. The window adds the handles that move, turn and scale them.
    Gizmo,
    /// The same, with handles that change the pose.
    Pose,
    Pivot,
    Attachment,
}

impl Tool {
    /// Does the tool's work for a drag so far.
    pub fn apply(self, editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
        let apply = match self {
            Self::Brush => brush::brush,
            Self::Line => figures::line,
            Self::Box => figures::cuboid,
            Self::Sphere => figures::sphere,
            Self::Cylinder => figures::cylinder,
            Self::Extrude => extrude::extrude,
            Self::Fill => fill::fill,
            Self::Replace => fill::replace,
            Self::Stamp => stamp::stamp,
            Self::Text => text::text,
            Self::Sculpt => sculpting::sculpt,
            Self::Pattern => patterns::pattern,
            Self::Gradient => patterns::gradient,
            Self::SelectBox => select::by_box,
            Self::SelectRectangle => select::by_rectangle,
            Self::SelectLasso => select::by_lasso,
            Self::SelectFace => select::by_face,
            Self::SelectColor => select::by_color,
            Self::SelectRegion => select::by_region,
            Self::Move => place::drag_along,
            Self::Gizmo | Self::Pose => place::choose,
            Self::Pivot => place::pivot,
            Self::Attachment => place::attachment,
        };
        let is_masked = editor.is_masked;
        let crosses_parts = editor.crosses_parts;
        editor.is_masked &= self.heeds_mask();
        // These three find their cells in one part.
        editor.crosses_parts &= !matches!(self, Self::Extrude | Self::Fill | Self::Replace);
        let result = apply(editor, options, drag);
        editor.is_masked = is_masked;
        editor.crosses_parts = crosses_parts;
        result
    }

    /// Whether it changes voxels.
    pub fn draws(self) -> bool {
        !self.selects()
            && !matches!(self, Self::Move | Self::Gizmo | Self::Pose | Self::Pivot | Self::Attachment)
    }

    /// Whether a selection confines it. What is stamped is often still selected, so the stamp is free.
    pub fn heeds_mask(self) -> bool {
        self.draws() && self != Self::Stamp
    }

    /// Whether the mode matters to it.
    pub fn has_modes(self) -> bool {
        self.draws() && !matches!(self, Self::Sculpt | Self::Pattern | Self::Gradient)
    }

    /// Whether it follows the pointer's whole way, and not just its ends.
    pub fn is_brush(self) -> bool {
        matches!(self, Self::Brush | Self::Sculpt | Self::Pattern)
    }

    pub fn selects(self) -> bool {
        use Tool::{SelectBox, SelectColor, SelectFace, SelectLasso, SelectRectangle, SelectRegion};
        matches!(self, SelectBox | SelectRectangle | SelectLasso | SelectFace | SelectColor | SelectRegion)
    }
}
