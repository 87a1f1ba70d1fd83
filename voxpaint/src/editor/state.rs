//! The editor's state, and its undo steps.

use voxcade_voxel::{Bounds, CellMap};

use super::budget::Budget;
use super::last_write::LastWrite;
use super::progress::Progress;
use super::rig::Keying;
use super::symmetry::Radial;
use crate::document::{Document, NodePath};
use crate::history::{Focus, History, Playhead, Snapshot};

/// How far the slice view reaches from the origin, in the directions that it does not cut.
const REACH: i32 = 1 << 21;
/// A light blue of our own palette.
const FIRST_COLOR: u8 = 137;

/// What a tool does to the cells that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Fills the empty ones.
    Add,
    Erase,
    /// Recolours the filled ones.
    Paint,
}

pub struct Editor {
    /// With any change that is not committed yet.
    pub document: Document,
    /// The part, group or attachment point that operations work on.
    pub part: NodePath,
    /// The nodes that are chosen along with it.
    pub others: Vec<NodePath>,
    pub frame: u32,
    /// In pose mode, the moment that is shown. Without one the model rests.
    pub playhead: Option<Playhead>,
    pub keying: Keying,
    /// Whether operations work on every frame instead of `frame`.
    pub all_frames: bool,
    pub mode: Mode,
    pub color: u8,
    /// For each axis that is mirrored, twice the coordinate of its plane.
    pub mirror: [Option<i32>; 3],
    pub radial: Option<Radial>,
    /// Whether a selection keeps drawing off the other voxels.
    pub is_masked: bool,
    /// Whether painting, erasing and sculpting go on into other parts.
    pub crosses_parts: bool,
    /// If there are any, only these nodes show and can be drawn on.
    pub solo: Vec<NodePath>,
    /// Cells above this height are hidden and left alone.
    pub slice: Option<i32>,
    /// What was last copied, at its place in the scene.
    pub clipboard: CellMap,
    /// Something that the last operation could only do in part.
    pub notice: Option<&'static str>,
    pub(crate) budget: Budget,
    /// Whatever else changes a canvas must clear this.
    pub(super) last_write: Option<LastWrite>,
    committed: Snapshot,
    history: History,
}

impl Editor {
    /// Starts on the first part that can be painted.
    pub fn new(document: Document) -> Self {
        let part = document.visible_parts(0).into_iter().next().map(|first| first.path).unwrap_or_default();
        let focus = Focus { part: part.clone(), others: Vec::new(), frame: 0, playhead: None };
        Self {
            committed: Snapshot { document: document.clone(), focus },
            history: History::default(),
            document,
            part,
            others: Vec::new(),
            frame: 0,
            playhead: None,
            keying: Keying::default(),
            all_frames: false,
            mode: Mode::Add,
            color: FIRST_COLOR,
            mirror: [None; 3],
            radial: None,
            is_masked: false,
            crosses_parts: false,
            solo: Vec::new(),
            slice: None,
            clipboard: CellMap::default(),
            notice: None,
            budget: Budget::unlimited(Progress::default()),
            last_write: None,
        }
    }

    /// A copy with no history, for work on another thread that `progress` can cancel.
    pub fn fork(&self, progress: Progress) -> Self {
        let mut fork = Self::new(self.committed.document.clone());
        fork.committed.focus = self.committed.focus.clone();
        fork.revert();
        fork.take_settings(self);
        fork.budget = Budget::unlimited(progress);
        fork
    }

    /// Takes what a fork has made as a change that is not committed yet.
    pub fn take_work(&mut self, fork: &Self) {
        self.document = fork.document.clone();
        self.part = fork.part.clone();
        self.others = fork.others.clone();
        self.frame = fork.frame;
        self.playhead = fork.playhead.clone();
        self.notice = fork.notice;
        self.last_write = None;
    }

    /// Takes all that says how operations work, and is no part of a step.
    pub fn take_settings(&mut self, other: &Self) {
        self.all_frames = other.all_frames;
        self.keying = other.keying;
        self.mode = other.mode;
        self.color = other.color;
        self.mirror = other.mirror;
        self.radial = other.radial;
        self.is_masked = other.is_masked;
        self.crosses_parts = other.crosses_parts;
        self.solo = other.solo.clone();
        self.slice = other.slice;
        self.clipboard = other.clipboard.clone();
    }

    /// The document as of the last step.
    pub fn committed(&self) -> &Document {
        &self.committed.document
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Makes the changes since the last step one step, if there are any.
    pub fn commit(&mut self, label: &str) {
        if let Some(playhead) = self.playhead.as_mut().filter(|playhead| !playhead.unkeyed.is_empty())
            && self.document.paths() != self.committed.document.paths()
        {
            playhead.unkeyed.clear();
        }
        let focus = Focus {
            part: self.part.clone(),
            others: self.others.clone(),
            frame: self.frame,
            playhead: self.playhead.clone(),
        };
        if self.history.record(label, &self.committed, &self.document, &focus) {
            self.committed.document = self.document.clone();
        }
        self.committed.focus = focus;
        self.revert();
    }

    /// Throws away the changes since the last step.
    pub fn revert(&mut self) {
        self.document = self.committed.document.clone();
        self.part = self.committed.focus.part.clone();
        self.others = self.committed.focus.others.clone();
        self.frame = self.committed.focus.frame;
        self.playhead = self.committed.focus.playhead.clone();
        self.last_write = None;
    }

    /// Runs an operation as one step. If it is refused, nothing has changed.
    pub fn transaction<T, E>(
        &mut self,
        label: &str,
        operation: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        self.revert();
        let result = operation(self);
        if result.is_ok() {
            self.commit(label);
        } else {
            self.revert();
        }
        result
    }

    /// That is no undo step.
    pub fn turn_to_frame(&mut self, frame: u32) {
        let last_frame = self.committed.document.scene.frame_count() - 1;
        self.committed.focus.frame = frame.min(last_frame);
        self.revert();
    }

    /// Undoes or redoes until `done` steps are done.
    pub fn go_to(&mut self, done: usize) {
        let playhead = self.committed.focus.playhead.clone();
        self.history.go_to(done, &mut self.committed);
        // A step that was made at rest does not end pose mode.
        if self.committed.focus.playhead.is_none() {
            self.committed.focus.playhead =
                playhead.map(|own| Playhead { unkeyed: Default::default(), ..own });
        }
        self.turn_to_frame(self.committed.focus.frame);
    }

    pub fn undo(&mut self) {
        self.go_to(self.history.done().saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.go_to(self.history.done() + 1);
    }

    /// Turns to another node within an edit. The selection belongs to one part, so it goes.
    pub fn choose(&mut self, part: NodePath) {
        self.others.clear();
        if part != self.part {
            self.part = part;
            self.deselect();
        }
    }

    pub fn deselect(&mut self) {
        self.document.selection = CellMap::default();
    }

    /// The cells that the slice view leaves.
    pub fn visible_cells(&self) -> Option<Bounds> {
        self.slice.map(|top| Bounds { min: [-REACH; 3], max: [REACH, REACH, top] })
    }

    /// Runs an operation that must, or must not, work on all frames, whatever the artist has chosen.
    pub(crate) fn with_all_frames<T>(
        &mut self,
        all_frames: bool,
        operation: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let chosen = self.all_frames;
        self.all_frames = all_frames;
        let result = operation(self);
        self.all_frames = chosen;
        result
    }
}
