//! Pose mode in the workspace: the selected keys, the playhead's steps, and the commands on them.

use std::collections::BTreeSet;

use glam::IVec3;
use voxcade_voxel::RigClip;

use super::command::PoseCommand;
use super::gizmo::GizmoOptions;
use super::workspace::Workspace;
use crate::editor::{SAME_TIME, tidy_time};
use crate::tools::Tool;
use crate::{CopiedKeys, Editor, KeyId, Refusal};

/// Steps a second of the playhead's keys while snapping is off.
const FINE_RATE: u32 = 100;

pub struct Posing {
    pub gizmo: GizmoOptions,
    /// Times snap to so many steps a second.
    pub rate: Option<u32>,
    pub keys: BTreeSet<KeyId>,
    /// The selected event's place among those of the clip.
    pub event: Option<usize>,
    /// Whether that event has just been added, and waits for its name.
    pub is_event_new: bool,
    /// The clip to come back to.
    last_clip: Option<String>,
}

impl Default for Posing {
    fn default() -> Self {
        Self {
            gizmo: GizmoOptions::FOR_POSES,
            rate: Some(20),
            keys: BTreeSet::new(),
            event: None,
            is_event_new: false,
            last_clip: None,
        }
    }
}

impl Posing {
    pub fn snapped(&self, seconds: f32) -> f32 {
        let rate = self.rate.unwrap_or(1000) as f32;
        tidy_time((seconds * rate).round() / rate)
    }

    pub fn deselect(&mut self) {
        self.keys.clear();
        self.event = None;
    }
}

impl Workspace {
    /// Whether the Edit menu and the arrow keys work on keys and the pose, and not on voxels.
    pub(super) fn edits_pose(&self) -> bool {
        self.tool == Tool::Pose && self.editor.playhead.is_some()
    }

    pub(super) fn enter_pose_mode(&mut self) {
        if self.editor.playhead.is_none() {
            let last = self.posing.last_clip.take().filter(|name| self.editor.rig_clip(name).is_ok());
            self.turn_to_clip(&last.unwrap_or_else(|| self.editor.first_clip_name()));
        }
    }

    pub(super) fn toggle_pose_mode(&mut self) {
        let Some(playhead) = &self.editor.playhead else { return self.take_up(Tool::Pose) };
        self.posing.last_clip = Some(playhead.clip.clone());
        self.is_playing = false;
        self.interrupt();
        self.editor.turn_to_rest();
    }

    /// An edit can end pose mode, as baking does.
    pub(super) fn follow_pose_mode(&mut self) {
        if self.tool == Tool::Pose && self.editor.playhead.is_none() && !self.shows_operation {
            self.take_up(Tool::Brush);
        }
    }

    pub(super) fn turn_to_clip(&mut self, name: &str) {
        self.is_playing = false;
        self.posing.deselect();
        self.interrupt();
        self.editor.turn_to_time(name, 0.0);
    }

    /// Within the clip.
    pub(super) fn turn_to_time(&mut self, seconds: f32) {
        let Some(clip) = self.editor.posed_clip() else { return };
        let time = seconds.clamp(0.0, clip.seconds);
        if time != self.time() {
            self.interrupt();
            self.editor.turn_to_time(&clip.name, time);
            self.needs_repaint = true;
        }
    }

    pub(super) fn time(&self) -> f32 {
        self.editor.playhead.as_ref().map_or(0.0, |playhead| playhead.time)
    }

    /// The playhead goes to the nearest step, so that the next key lies on one.
    pub(super) fn stop_playing(&mut self) {
        if std::mem::take(&mut self.is_playing) {
            self.turn_to_time(self.posing.snapped(self.time()));
        }
    }

    /// Past either end, it goes on from the other.
    pub(super) fn step_time(&mut self, clip: &RigClip, step: i32) {
        let rate = self.posing.rate.unwrap_or(FINE_RATE) as f32;
        let time = self.time();
        let is_at_edge = time == if step > 0 { clip.seconds } else { 0.0 };
        if is_at_edge {
            self.turn_to_time(clip.seconds - time);
        } else {
            self.turn_to_time(tidy_time(((time * rate).round() + step as f32) / rate));
        }
    }

    /// The time of the next key of any node, or with `is_forward` off of the one before. In a loop, the
    /// search goes on from the other end.
    pub(super) fn neighbouring_key(&self, is_forward: bool) -> Option<f32> {
        let clip = self.editor.posed_clip()?;
        let mut times: Vec<f32> = self.editor.key_ids(&clip.name).iter().map(KeyId::time).collect();
        times.retain(|&time| time <= clip.seconds);
        times.sort_by(f32::total_cmp);
        let beyond = |from: f32| match is_forward {
            true => times.iter().copied().find(|&time| time > from + SAME_TIME),
            false => times.iter().copied().rfind(|&time| time < from - SAME_TIME),
        };
        let other_end = if is_forward { 0.0 } else { clip.seconds };
        beyond(self.time()).or_else(|| beyond(other_end).filter(|_| clip.looping))
    }

    /// An undo step in the clip that the playhead is in.
    pub(super) fn edit_clip(
        &mut self,
        label: &str,
        operation: impl FnOnce(&mut Editor, &str) -> Result<(), Refusal>,
    ) {
        self.stop_playing();
        self.edit(label, |editor| {
            let clip = editor.playhead.as_ref().ok_or(Refusal::NotPosing)?.clip.clone();
            operation(editor, &clip)
        });
    }

    /// The selected keys, or with none or if `is_pose` the whole pose.
    pub(super) fn copy_keys(&mut self, is_pose: bool) -> Option<CopiedKeys> {
        let count = if is_pose { 0 } else { self.posing.keys.len() };
        let copied = match &self.editor.playhead {
            Some(playhead) if count > 0 => Ok(self.editor.copy_keys(&playhead.clip, &self.posing.keys)),
            _ => self.editor.copy_pose(),
        };
        match (&copied, count) {
            (Err(refusal), _) => self.message = refusal.to_string(),
            (Ok(_), 0) => self.tell("The pose is copied.".to_owned()),
            (Ok(_), 1) => self.tell("The key is copied.".to_owned()),
            (Ok(_), _) => self.tell(format!("{count} keys are copied.")),
        }
        copied.ok()
    }

    pub(super) fn paste_keys(&mut self, copied: &CopiedKeys, is_mirrored: bool) {
        let mut pasted = BTreeSet::new();
        self.edit_clip(if is_mirrored { "Paste mirrored" } else { "Paste" }, |editor, _| {
            pasted = editor.paste_keys(copied, is_mirrored)?;
            Ok(())
        });
        self.posing.deselect();
        self.posing.keys = pasted;
    }

    /// Unlike a click in the viewport, it keeps the selected keys.
    pub(super) fn choose_bone(&mut self, path: &[usize], is_added: bool) {
        self.edit("Select nothing", |editor| {
            let face = editor.document.face_of(path);
            if is_added { editor.toggle_chosen(face) } else { editor.choose(face) }
        });
        self.is_pinned = true;
    }

    pub(super) fn carry_out(&mut self, command: PoseCommand) {
        match command {
            PoseCommand::Key => self.edit_clip("Set keys", |editor, _| editor.key_pose()),
            PoseCommand::Reset => self.edit_clip("Reset the pose", |editor, _| editor.reset_pose()),
            PoseCommand::Mirror => self.edit_clip("Mirror the pose", |editor, _| editor.mirror_pose()),
            PoseCommand::Nudge(by) => {
                self.edit_clip("Move", |editor, _| editor.move_pose(IVec3::from(by).as_vec3()))
            }
            PoseCommand::CloseLoop => {
                self.edit_clip("Close the loop", |editor, clip| editor.close_loop(clip))
            }
            PoseCommand::StepKey { is_forward } => {
                self.stop_playing();
                if let Some(time) = self.neighbouring_key(is_forward) {
                    self.turn_to_time(time);
                }
            }
            PoseCommand::SelectAll => {
                let clip = self.editor.posed_clip().unwrap_or_default();
                self.posing.deselect();
                self.posing.keys = self.editor.key_ids(&clip.name);
            }
            PoseCommand::Deselect => self.posing.deselect(),
            PoseCommand::Delete => self.delete_selected(),
            PoseCommand::AddEvent => self.add_event(),
            PoseCommand::NewClip => {
                let is_first = self.editor.document.scene.rig_clips().is_empty();
                let name = self.editor.unused_clip_name(if is_first { "idle" } else { "clip" });
                self.begin_clip("New clip", &name, |editor, _| editor.edit_rig_clip(&name, |_| {}));
            }
            PoseCommand::DuplicateClip => {
                let name = self.editor.unused_clip_name(&self.editor.posed_clip().unwrap_or_default().name);
                self.begin_clip("Duplicate clip", &name, |editor, old| editor.duplicate_rig_clip(old, &name));
            }
            PoseCommand::DeleteClip => {
                self.edit_clip("Delete clip", |editor, clip| editor.delete_rig_clip(clip))
            }
        }
    }

    /// Turns to a clip that `make` makes, given the name of the one before.
    fn begin_clip(
        &mut self,
        label: &str,
        name: &str,
        make: impl FnOnce(&mut Editor, &str) -> Result<(), Refusal>,
    ) {
        self.take_up(Tool::Pose);
        self.posing.deselect();
        self.edit_clip(label, |editor, old| {
            editor.set_playhead(name, 0.0);
            make(editor, old)
        });
    }

    fn delete_selected(&mut self) {
        let keys = std::mem::take(&mut self.posing.keys);
        match self.posing.event.take() {
            Some(index) => {
                self.edit_clip("Delete event", |editor, clip| editor.remove_event(clip, index).map(drop))
            }
            None if keys.is_empty() => self.message = "Select keys in the dope sheet first.".to_owned(),
            None => self.edit_clip("Delete keys", |editor, clip| editor.delete_keys(clip, &keys)),
        }
    }

    fn add_event(&mut self) {
        let mut added = None;
        self.edit_clip("Add event", |editor, clip| {
            let time = editor.playhead.as_ref().map_or(0.0, |playhead| playhead.time);
            added = Some(editor.add_event(clip, time, "event")?);
            Ok(())
        });
        self.posing.deselect();
        self.posing.event = added;
        self.posing.is_event_new = added.is_some();
    }
}
