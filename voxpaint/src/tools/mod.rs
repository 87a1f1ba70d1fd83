//! Tools: what a press, a drag and a hover mean. Each turns a [`Drag`] into operations of the editor.
//!
//! A tool always starts from the committed document, and the pointer always meets that document. So a
//! hover is a press that is never committed, and a stroke cannot pile onto itself.

mod brush;
mod extrude;
mod figures;
mod fill;
mod place;
mod select;
pub(crate) mod shapes;
mod stamp;

pub(crate) use extrude::extrude_face;
pub(crate) use fill::{flood_from, replace_color};
use glam::{IVec3, Mat4, Vec2, Vec3};
pub(crate) use stamp::stamp_at;
use voxcade_voxel::{Bounds, Cell};

use crate::{Editor, Hit, Mode, Ray, Refusal};

/// A tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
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

/// The settings of the tools.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The width of the brush and of lines.
    pub size: i32,
    /// Whether the brush is a ball instead of a cube.
    pub is_round: bool,
    /// The least thickness of a box.
    pub depth: i32,
    /// The height of a cylinder.
    pub length: i32,
    /// Whether a fill or an extrusion stops at another colour.
    pub same_color: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { size: 1, is_round: true, depth: 1, length: 4, same_color: true }
    }
}

/// The pointer at one moment.
#[derive(Clone, Debug)]
pub struct Pointer {
    /// The ray through it.
    pub ray: Ray,
    /// What that meets.
    pub hit: Option<Hit>,
    /// Where it is, from −1 to 1 across the viewport.
    pub screen: Vec2,
}

/// A press and all that has followed it.
#[derive(Clone, Debug)]
pub struct Drag {
    /// The way that the pointer went, in small steps; at least one.
    pub trail: Vec<Pointer>,
    /// From the scene to the viewport.
    pub to_screen: Mat4,
    /// Whether Shift is held.
    pub shift: bool,
    /// Whether Ctrl is held.
    pub command: bool,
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
            Self::Fill => fill::flood,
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

    /// Whether it selects.
    pub fn selects(self) -> bool {
        matches!(self, Self::SelectBox | Self::SelectRectangle | Self::SelectColor | Self::SelectRegion)
    }
}

impl Hit {
    /// The cell that a mode works on: the one in front of the face to add, else the voxel itself.
    pub fn target(&self, mode: Mode) -> Cell {
        if mode == Mode::Add || self.voxel.is_none() { self.outside() } else { self.cell }
    }

    /// The middle of the face.
    pub fn middle(&self) -> Vec3 {
        (IVec3::from(self.cell) + IVec3::from(self.outside())).as_vec3() / 2.0 + 0.5
    }
}

impl Drag {
    /// What the press met.
    fn start(&self) -> Option<&Hit> {
        self.trail[0].hit.as_ref()
    }

    fn now(&self) -> &Pointer {
        &self.trail[self.trail.len() - 1]
    }

    /// Where the pointer is on the plane of the face that was pressed, at most a part's width away.
    fn on_start_plane(&self, mode: Mode) -> Option<Cell> {
        let start = self.start()?;
        let (axis, from) = (start.face.axis(), IVec3::from(start.target(mode)));
        let point = self.now().ray.on_plane(axis, start.middle()[axis]).filter(|_| self.trail.len() > 1);
        let mut cell = point.map_or(from, |point| point.floor().as_ivec3().clamp(from - 255, from + 255));
        cell[axis] = from[axis];
        Some(cell.into())
    }

    /// The cells where the drag began and where it is: on a voxel if the pointer is, else on the plane.
    fn ends(&self, mode: Mode) -> Option<[Cell; 2]> {
        let from = self.start()?.target(mode);
        let on_voxel = self.now().hit.as_ref().filter(|hit| hit.voxel.is_some()).map(|hit| hit.target(mode));
        Some([
            from,
            on_voxel
                .filter(|&to| Bounds::between(from, from).grown(255).contains(to))
                .or_else(|| self.on_start_plane(mode))?,
        ])
    }
}

/// Cells that take the present colour.
pub(crate) fn plain(cells: impl IntoIterator<Item = Cell>) -> impl Iterator<Item = (Cell, u8)> {
    cells.into_iter().map(|cell| (cell, 0))
}
