//! The list of tools.

use super::drag::Drag;
use super::options::Options;
use super::{brush, extrude, figures, fill, place, select, stamp};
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
    SelectBox,
    SelectRectangle,
    SelectColor,
    SelectRegion,
    Move,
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
            Self::SelectBox => select::by_box,
            Self::SelectRectangle => select::by_rectangle,
            Self::SelectColor => select::by_color,
            Self::SelectRegion => select::by_region,
            Self::Move => place::drag_along,
            Self::Pivot => place::pivot,
            Self::Attachment => place::attachment,
        };
        apply(editor, options, drag)
    }

    /// Whether the mode matters to it.
    pub fn has_modes(self) -> bool {
        !self.selects() && !matches!(self, Self::Move | Self::Pivot | Self::Attachment)
    }

    pub fn selects(self) -> bool {
        matches!(self, Self::SelectBox | Self::SelectRectangle | Self::SelectColor | Self::SelectRegion)
    }
}
