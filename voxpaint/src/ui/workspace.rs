//! What every panel works on: the editor, the tool in hand, and the edit that is under way.

use std::collections::BTreeSet;

use voxcade_voxel::{Bounds, Cell};

use super::gizmo::GizmoOptions;
use super::pointer::PointerState;
use super::posing::Posing;
use crate::tools::{Options, Tool};
use crate::{Document, Editor, Mode, NodePath, Refusal};

/// A document in the artist's hands.
pub struct Workspace {
    /// The document and its history.
    pub editor: Editor,
    /// The tool in hand.
    pub tool: Tool,
    /// The tools' settings.
    pub options: Options,
    /// What went wrong last.
    pub message: String,
    /// What went well last.
    pub(super) news: String,
    pub(super) gizmo: GizmoOptions,
    pub(super) posing: Posing,
    /// The groups that the outliner shows shut.
    pub(super) folded: BTreeSet<NodePath>,
    /// Whether the document shows the preview of an operation.
    pub(super) shows_operation: bool,
    /// Which of the window's copies the editor's clipboard holds, and whether that is from another model.
    pub(super) clipboard_serial: u64,
    pub(super) has_foreign_clipboard: bool,
    /// How many nodes there were when the solo was set. Once that changes, its paths are out of date.
    nodes_at_solo: usize,
    pub(super) pointer: PointerState,
    /// Whether the artist chose the present part, so that new voxels go into it wherever they are put.
    pub(super) is_pinned: bool,
    pub(super) is_playing: bool,
    /// Whether something has changed that the panels drawn so far in this frame do not show.
    pub(super) needs_repaint: bool,
    /// The label of an edit that a slider, a picker or a text field is still making.
    live_edit: Option<&'static str>,
    /// The mode that a tool has set aside.
    displaced_mode: Option<Mode>,
}

/// What an edit returns: nothing, or whether it was refused.
pub(super) trait EditResult {
    fn into_result(self) -> Result<(), Refusal>;
}

impl EditResult for () {
    fn into_result(self) -> Result<(), Refusal> {
        Ok(())
    }
}

impl EditResult for Result<(), Refusal> {
    fn into_result(self) -> Result<(), Refusal> {
        self
    }
}

impl Workspace {
    pub(super) fn new() -> Self {
        let mut editor = Editor::new(Document::default());
        editor.is_masked = true;
        editor.crosses_parts = true;
        Self {
            editor,
            news: String::new(),
            gizmo: GizmoOptions::FOR_VOXELS,
            posing: Posing::default(),
            folded: BTreeSet::new(),
            shows_operation: false,
            clipboard_serial: 0,
            has_foreign_clipboard: false,
            nodes_at_solo: 0,
            tool: Tool::Brush,
            options: Options::default(),
            message: String::new(),
            pointer: PointerState::default(),
            is_pinned: false,
            is_playing: false,
            needs_repaint: false,
            live_edit: None,
            displaced_mode: None,
        }
    }

    pub(super) fn replace_document(&mut self, document: Document) {
        self.interrupt();
        let old = std::mem::replace(&mut self.editor, Editor::new(document));
        self.editor.is_masked = old.is_masked;
        self.editor.crosses_parts = old.crosses_parts;
        self.editor.keying = old.keying;
        // A file that is read again shows the same moment, if it still has that clip.
        if let Some(playhead) = old.playhead.filter(|playhead| self.editor.rig_clip(&playhead.clip).is_ok()) {
            self.editor.turn_to_time(&playhead.clip, playhead.time);
        }
        self.clipboard_serial = 0;
        self.folded.clear();
        self.is_pinned = false;
        self.is_playing = false;
        // The model's commonest colour is a better one to start with than whatever our default is here.
        let counts = self.editor.color_counts();
        let used = (1..=255).filter(|&color| counts[usize::from(color)] > 0);
        if let Some(commonest) = used.max_by_key(|&color| counts[usize::from(color)]) {
            self.editor.color = commonest;
        }
    }

    /// Takes the tool and its settings from another tab. A ramp belongs to one palette.
    pub(super) fn take_tools(&mut self, other: &Self) {
        self.tool = other.tool;
        self.options = Options { ramp_end: self.options.ramp_end, ..other.options.clone() };
        self.gizmo = other.gizmo;
        self.posing.gizmo = other.posing.gizmo;
        self.posing.rate = other.posing.rate;
        self.editor.keying = other.editor.keying;
        self.displaced_mode = other.displaced_mode;
        self.editor.mode = other.editor.mode;
        self.editor.is_masked = other.editor.is_masked;
        self.editor.crosses_parts = other.editor.crosses_parts;
        // Looking at a tab must not put the stamp's colours into its palette.
        if self.tool == Tool::Stamp {
            self.tool = Tool::Brush;
        }
    }

    /// A number that is the same whenever the file would be.
    pub(super) fn version(&self) -> u64 {
        self.editor.history().version()
    }

    /// Ends whatever is in progress: a live edit is kept, and a stroke or a preview is dropped.
    pub(super) fn interrupt(&mut self) {
        self.finish_live_edit();
        self.pointer.cancel();
        self.shows_operation = false;
        self.editor.revert();
    }

    /// Makes one undo step, and shows why if it is refused.
    pub(super) fn edit<R: EditResult>(&mut self, label: &str, operation: impl FnOnce(&mut Editor) -> R) {
        self.interrupt();
        let result = self.editor.transaction(label, |editor| operation(editor).into_result());
        self.report(result);
    }

    /// Adds to an edit that becomes one undo step when the pointer or the keyboard lets go.
    pub(super) fn edit_live<R: EditResult>(
        &mut self,
        label: &'static str,
        operation: impl FnOnce(&mut Editor) -> R,
    ) {
        if self.live_edit != Some(label) {
            self.interrupt();
        }
        self.live_edit = Some(label);
        let result = operation(&mut self.editor).into_result();
        if result.is_err() {
            self.editor.revert();
        }
        self.report(result);
    }

    /// Like [`Self::edit_live`], but each call starts from the last step, and not from the call before.
    pub(super) fn edit_afresh(
        &mut self,
        label: &'static str,
        operation: impl FnOnce(&mut Editor) -> Result<(), Refusal>,
    ) {
        self.edit_live(label, |editor| {
            editor.revert();
            operation(editor)
        });
    }

    pub(super) fn has_live_edit(&self) -> bool {
        self.live_edit.is_some()
    }

    pub(super) fn finish_live_edit(&mut self) {
        if let Some(label) = self.live_edit.take() {
            self.editor.commit(label);
        }
    }

    pub(super) fn report(&mut self, result: Result<(), impl ToString>) {
        let notice = self.editor.notice.take();
        self.news.clear();
        self.message = match result {
            Ok(()) => notice.unwrap_or_default().to_owned(),
            Err(refusal) => refusal.to_string(),
        };
        self.needs_repaint = true;
    }

    pub(super) fn tell(&mut self, news: String) {
        self.message.clear();
        self.news = news;
        self.needs_repaint = true;
    }

    pub(super) fn make_ramp(&mut self) {
        let end = self.options.ramp_end.unwrap_or(self.editor.color);
        self.edit("Make a ramp", |editor| editor.ramp(editor.color, end));
    }

    /// Filling and replacing nearly always mean painting. The mode that they displace comes back after.
    pub(super) fn take_up(&mut self, tool: Tool) {
        let recolors = matches!(tool, Tool::Fill | Tool::Replace);
        if recolors && self.editor.mode == Mode::Add {
            self.displaced_mode = Some(Mode::Add);
            self.editor.mode = Mode::Paint;
        } else if !recolors && let Some(mode) = self.displaced_mode.take() {
            self.editor.mode = mode;
        }
        self.tool = tool;
        if tool == Tool::Pose {
            self.enter_pose_mode();
        }
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        self.editor.mode = mode;
        self.displaced_mode = None;
        if !self.tool.has_modes() {
            self.tool = Tool::Brush;
        }
    }

    pub(super) fn turn_to_frame(&mut self, frame: u32) {
        if frame != self.editor.frame {
            self.interrupt();
            self.editor.turn_to_frame(frame);
        }
    }

    pub(super) fn step_frame(&mut self, step: i32) {
        self.is_playing = false;
        if let Some(clip) = self.editor.posed_clip() {
            return self.step_time(&clip, step);
        }
        let frames = self.editor.document.scene.frame_count() as i32;
        self.turn_to_frame((self.editor.frame as i32 + step).rem_euclid(frames) as u32);
    }

    /// Cuts the view halfway up the model, or stops.
    pub(super) fn toggle_slice(&mut self) {
        if self.editor.slice.take().is_none() {
            let bounds = self.editor.document.bounds(&[], self.editor.frame).unwrap_or(self.floor());
            self.editor.slice = Some(bounds.min[2].midpoint(bounds.max[2]));
        }
    }

    pub(super) fn toggle_solo(&mut self) {
        if self.editor.solo.is_empty() {
            self.solo_chosen();
        } else {
            self.editor.solo.clear();
        }
    }

    fn solo_chosen(&mut self) {
        self.editor.solo = self.editor.chosen();
        self.nodes_at_solo = self.editor.document.scene.root.descendants().count();
    }

    /// A solo moves on to whatever is chosen outside it.
    pub(super) fn follow_solo(&mut self) {
        let editor = &self.editor;
        if editor.solo.is_empty() {
            return;
        }
        let is_stale = editor.document.scene.root.descendants().count() != self.nodes_at_solo;
        if is_stale || !editor.chosen().iter().all(|path| editor.is_soloed(path)) {
            self.solo_chosen();
        }
    }

    /// The canvas of the present part as it was last committed.
    pub(super) fn canvas(&self) -> Bounds {
        let document = self.editor.committed();
        let shown = document.visible_parts(self.editor.frame);
        match shown.iter().find(|shown| shown.path == self.editor.part) {
            Some(part) => part.placement.bounds(document.cels[part.cel].canvas()),
            None => self.floor(),
        }
    }

    /// The box that the ground lies under. It is the same whichever part is chosen.
    pub fn floor(&self) -> Bounds {
        self.editor.committed().stage(self.editor.frame)
    }

    /// Where a new thing stands at first.
    pub(super) fn middle_of_floor(&self) -> Cell {
        let Bounds { min, max } = self.floor();
        [(min[0] + max[0] + 1) / 2, (min[1] + max[1] + 1) / 2, min[2]]
    }
}
