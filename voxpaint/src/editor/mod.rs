//! A document with its history, and every operation on it. Tools, menus and scripts all come here.
//!
//! Operations change [`Editor::document`] at once. [`Editor::commit`] makes what has changed one undo
//! step, and [`Editor::revert`] throws it away, which is all that a preview is.

mod frames;
mod material;
mod palette;
mod parts;
mod selection;
mod voxels;

pub use material::MaterialSetting;
pub use palette::SortKey;
pub use parts::HiddenLayer;
use voxcade_voxel::{Bounds, CellMap};

use crate::history::Focus;
use crate::{Document, History, NodePath};

/// How far the slice view reaches from the origin, in the directions that it does not cut.
const REACH: i32 = 1 << 21;
const TOO_FAR: &str = "That is too far from the origin.";

/// What a tool does to the cells that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Fills the empty ones.
    Add,
    /// Empties them.
    Erase,
    /// Recolours the filled ones.
    Paint,
}

/// Why an operation cannot be done, in words for the artist.
pub type Refusal = String;

/// A document that is being edited.
pub struct Editor {
    /// The document, with any change that is not committed yet.
    pub document: Document,
    /// The part, group or attachment point that operations work on.
    pub part: NodePath,
    /// The frame that they work on.
    pub frame: u32,
    /// Whether they work on every frame instead.
    pub all_frames: bool,
    /// What tools do.
    pub mode: Mode,
    /// The colour that they do it with.
    pub color: u8,
    /// For each axis that is mirrored, twice the coordinate of its plane.
    pub mirror: [Option<i32>; 3],
    /// Cells above this height are hidden and left alone.
    pub slice: Option<i32>,
    /// What was last copied, at its place in the scene.
    pub clipboard: CellMap,
    /// Something that the last operation could only do in part.
    pub notice: Option<&'static str>,
    committed: (Document, Focus),
    history: History,
}

impl Editor {
    /// Starts on the first part that can be painted.
    pub fn new(document: Document) -> Self {
        let part = document.shown(0).into_iter().next().map(|shown| shown.path).unwrap_or_default();
        let committed = (document.clone(), (part.clone(), 0));
        let (clipboard, history) = Default::default();
        Self {
            document,
            part,
            frame: 0,
            all_frames: false,
            mode: Mode::Add,
            color: 137,
            mirror: [None; 3],
            slice: None,
            clipboard,
            notice: None,
            committed,
            history,
        }
    }

    /// The document as of the last step.
    pub fn committed(&self) -> &Document {
        &self.committed.0
    }

    /// The steps so far.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Makes the changes since the last step one step, if there are any.
    pub fn commit(&mut self, label: &str) {
        let focus = (self.part.clone(), self.frame);
        if self.history.record(
            label,
            &self.committed.0,
            &self.document,
            [self.committed.1.clone(), focus.clone()],
        ) {
            self.committed.0 = self.document.clone();
        }
        self.committed.1 = focus;
        self.revert();
    }

    /// Throws away the changes since the last step.
    pub fn revert(&mut self) {
        self.document = self.committed.0.clone();
        (self.part, self.frame) = self.committed.1.clone();
    }

    /// Runs an operation as one step. If it is refused, nothing has changed.
    pub fn perform<T, E>(
        &mut self,
        label: &str,
        operation: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        self.revert();
        operation(self).inspect(|_| self.commit(label)).inspect_err(|_| self.revert())
    }

    /// Turns to a part and a frame. That is no undo step.
    pub fn focus(&mut self, part: NodePath, frame: u32) {
        self.committed.1 = (part, frame.min(self.committed.0.scene.frame_count() - 1));
        self.revert();
    }

    /// Undoes or redoes until `done` steps are done.
    pub fn go_to(&mut self, done: usize) {
        let (part, frame) =
            self.history.go_to(done, &mut self.committed.0).unwrap_or(self.committed.1.clone());
        self.focus(part, frame);
    }

    /// Undoes one step.
    pub fn undo(&mut self) {
        self.go_to(self.history.done().saturating_sub(1));
    }

    /// Redoes one step.
    pub fn redo(&mut self) {
        self.go_to(self.history.done() + 1);
    }

    /// The cells that the slice view leaves.
    pub fn visible_cells(&self) -> Option<Bounds> {
        self.slice.map(|top| Bounds { min: [-REACH; 3], max: [REACH, REACH, top] })
    }
}
