//! What the pointer has done, and the cells that this points at.

use glam::{IVec3, Mat4, Vec2};
use voxcade_voxel::{Bounds, Cell, MAX_SIDE};

use crate::document::{Hit, Ray};
use crate::editor::Mode;

/// The furthest that one cell of a part can be from another.
pub const REACH: i32 = MAX_SIDE as i32 - 1;

/// The pointer at one moment.
#[derive(Clone, Debug)]
pub struct Pointer {
    pub ray: Ray,
    pub hit: Option<Hit>,
    /// From −1 to 1 across the viewport.
    pub screen: Vec2,
}

/// A press and all that has followed it.
#[derive(Clone, Debug)]
pub struct Drag {
    /// The way that the pointer went, in small steps; at least one.
    pub trail: Vec<Pointer>,
    /// From the scene to the viewport.
    pub to_screen: Mat4,
    pub shift: bool,
    /// Ctrl, or on a Mac Cmd.
    pub command: bool,
    /// A hover over a large model shows a fill only within this box, so that it stays quick.
    pub preview_box: Option<Bounds>,
}

impl Hit {
    /// The cell that a mode works on: the one in front of the face to add, else the voxel itself.
    pub fn target(&self, mode: Mode) -> Cell {
        if mode == Mode::Add || self.voxel.is_none() { self.outside() } else { self.cell }
    }
}

impl Drag {
    /// What the press met.
    pub(super) fn start(&self) -> Option<&Hit> {
        self.trail[0].hit.as_ref()
    }

    /// The first voxel that the pointer met.
    pub fn first_voxel(&self) -> Option<&Hit> {
        self.trail.iter().filter_map(|pointer| pointer.hit.as_ref()).find(|hit| hit.voxel.is_some())
    }

    pub(super) fn now(&self) -> &Pointer {
        &self.trail[self.trail.len() - 1]
    }

    /// How many cells the pointer has moved out of a face, along its normal.
    pub(super) fn distance_out_of(&self, hit: &Hit) -> i32 {
        let normal = IVec3::from(hit.face.normal()).as_vec3();
        let along = |pointer: &Pointer| pointer.ray.along(hit.middle(), normal);
        let distance = along(self.now()) - along(&self.trail[0]);
        (distance.round() as i32).clamp(-REACH, REACH)
    }

    /// Where the pointer is on the plane of the face that was pressed, at most a part's width away.
    pub(super) fn on_start_plane(&self, mode: Mode) -> Option<Cell> {
        let start = self.start()?;
        let axis = start.face.axis();
        let from = IVec3::from(start.target(mode));
        let mut cell = from;
        if self.trail.len() > 1
            && let Some(point) = self.now().ray.on_plane(axis, start.middle()[axis])
        {
            cell = point.floor().as_ivec3().clamp(from - REACH, from + REACH);
            cell[axis] = from[axis];
        }
        Some(cell.into())
    }

    /// The cells where the drag began and where it is: on a voxel if the pointer is, else on the plane.
    pub(super) fn ends(&self, mode: Mode) -> Option<[Cell; 2]> {
        let from = self.start()?.target(mode);
        if let Some(hit) = &self.now().hit
            && hit.voxel.is_some()
            && Bounds::between(from, from).grown(REACH).contains(hit.target(mode))
        {
            return Some([from, hit.target(mode)]);
        }
        Some([from, self.on_start_plane(mode)?])
    }
}
