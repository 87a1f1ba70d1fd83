//! The sculpting brush.

use voxcade_voxel::{Cell, Face};

use super::brush::broad_stroke;
use super::drag::Drag;
use super::options::Options;
use crate::editor::{Editor, Refusal, Sculpt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SculptKind {
    Inflate,
    Deflate,
    Smooth,
    Flatten,
    Roughen,
}

impl SculptKind {
    /// Flattening goes to the plane of a cell's face.
    pub fn at(self, cell: Cell, face: Face, seed: i32) -> Sculpt {
        match self {
            Self::Inflate => Sculpt::Inflate,
            Self::Deflate => Sculpt::Deflate,
            Self::Smooth => Sculpt::Smooth,
            Self::Flatten => Sculpt::Flatten { cell, face },
            Self::Roughen => Sculpt::Roughen { seed },
        }
    }
}

/// With Shift it smooths, whatever kind is chosen.
pub fn sculpt(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(start) = drag.first_voxel() else { return Ok(()) };
    let kind = if drag.shift { SculptKind::Smooth } else { options.sculpt };
    let sculpt = kind.at(start.cell, start.face, editor.history().done() as i32);
    editor.sculpt_cells(sculpt, &broad_stroke(options, drag))
}
