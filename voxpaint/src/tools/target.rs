//! Which part a tool works on.

use voxcade_voxel::{Bounds, Cell};

use super::drag::Drag;
use super::tool::Tool;
use crate::document::{NodePath, VisiblePart, fits_a_part};
use crate::editor::{Editor, Mode};

impl Tool {
    /// A lasso, like a brush that only changes what is there, may well start beside the model.
    fn starts_anywhere(self) -> bool {
        matches!(self, Self::SelectLasso | Self::Sculpt | Self::Pattern)
    }

    /// Whether it puts new voxels wherever it points, and not only onto those of its own part.
    fn adds_anywhere(self, editor: &Editor) -> bool {
        let adds = self.has_modes() && editor.mode == Mode::Add;
        adds && !matches!(self, Self::Extrude | Self::Replace) && editor.cel().is_some()
    }

    /// Whether it stays with the chosen nodes when it is pressed on the part `pressed`.
    fn keeps_choice(self, editor: &Editor, pressed: Option<&NodePath>, is_pinned: bool) -> bool {
        match self {
            Self::Gizmo | Self::Pose => true,
            Self::Pivot => is_pinned,
            Self::SelectLasso => is_pinned && editor.cel().is_some(),
            Self::Move => {
                let is_chosen =
                    |path: &NodePath| editor.chosen().iter().any(|chosen| path.starts_with(chosen));
                (is_pinned || !editor.others.is_empty()) && pressed.is_some_and(is_chosen)
            }
            _ => (editor.has_mask() && self.heeds_mask()) || (is_pinned && self.adds_anywhere(editor)),
        }
    }

    /// A tool works on the part that it is used on, unless the artist has pinned the one where things go.
    /// None leaves the choice as it is.
    pub fn part_to_work_on(self, editor: &Editor, drag: &Drag, is_pinned: bool) -> Option<NodePath> {
        let first = if self.starts_anywhere() { drag.first_voxel() } else { drag.start() };
        let pressed = first.and_then(|hit| hit.voxel.as_ref()).map(|voxel| &voxel.part);
        if self.keeps_choice(editor, pressed, is_pinned) {
            return None;
        }
        if let Some(ground) = first.filter(|hit| self.adds_anywhere(editor) && hit.voxel.is_none()) {
            return part_within_reach(editor, ground.outside());
        }
        if pressed.is_some() || editor.cel().is_some() {
            return pressed.cloned();
        }
        editor.shown_parts(editor.frame).into_iter().next().map(|first| first.path)
    }
}

/// The ground lies under the whole scene, and that may be larger than a part. None if the present part can
/// grow to a cell, or if no other can either.
fn part_within_reach(editor: &Editor, cell: Cell) -> Option<NodePath> {
    let reaches = |part: &&VisiblePart| {
        let filled =
            editor.document.cels[part.cel].cells.bounds().map(|filled| part.placement.bounds(filled));
        filled.is_none_or(|filled| fits_a_part(filled.union(Bounds::between(cell, cell))))
    };
    let parts = editor.shown_parts(editor.frame);
    let present = parts.iter().find(|part| part.path == editor.part)?;
    if reaches(&present) { None } else { parts.iter().find(reaches).map(|part| part.path.clone()) }
}
