//! The frame strip, clips and playback.

use std::time::Duration;

use eframe::egui::{self, DragValue, Sense, Ui, vec2};
use voxcade_files::printable;
use voxcade_voxel::{Clip, FrameDurations};

use super::buttons::Buttons;
use super::icons;
use super::style::{ACCENT, SMALL_BUTTON, named};
use super::workspace::Workspace;
use crate::{Editor, Refusal};

const DEFAULT_FPS: f32 = 10.0;
const DIGIT_WIDTH: f32 = 7.0;

#[derive(Default)]
pub struct Timeline {
    /// When playing began.
    started: Option<f64>,
    /// The clip that is shown and played.
    clip: Option<usize>,
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, buttons: &mut Buttons) {
        let frames = workspace.editor.document.scene.frame_count();
        let mut clips = workspace.editor.document.scene.clips();
        let chosen = self.clip.and_then(|index| clips.get(index)).cloned();
        let all_frames = Clip::new("", 0, frames - 1, DEFAULT_FPS, true);
        self.play(ui, chosen.as_ref().unwrap_or(&all_frames), workspace);

        ui.add_space(4.0);
        ui.horizontal(|ui| {
            buttons.button(ui, "poseMode", "Pose", [58.0, SMALL_BUTTON[1]]);
            ui.separator();
            let ids =
                ["previousFrame", "play", "nextFrame", "addFrame", "deleteFrame", "onionSkin", "allFrames"];
            buttons.icons(ui, &ids, [29.2, SMALL_BUTTON[1]]);
            duration_field(ui, chosen.as_ref().unwrap_or(&all_frames), workspace);
            ui.separator();
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let before = clips.clone();
                self.clip_settings(ui, &mut clips, frames);
                if clips != before {
                    workspace.edit_afresh("Change clips", |editor| change_clips(editor, &clips));
                }
                ui.separator();
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    egui::ScrollArea::horizontal()
                        .show(ui, |ui| strip(ui, frames, chosen.as_ref(), workspace));
                });
            });
        });
        ui.add_space(2.0);
    }

    fn play(&mut self, ui: &Ui, clip: &Clip, workspace: &mut Workspace) {
        if !workspace.is_playing {
            self.started = None;
            return;
        }
        let now = ui.input(|input| input.time);
        let seconds = (now - *self.started.get_or_insert(now)) as f32;
        let durations = workspace.editor.document.scene.durations();
        let frame = clip.timed_frame_at(seconds, &durations);
        if !workspace.has_live_edit() {
            workspace.turn_to_frame(frame);
        }
        let length = clip.start_of(clip.last + 1, &durations);
        workspace.is_playing = clip.looping || seconds < length;
        let until_next = clip.start_of(frame + 1, &durations) - seconds % length;
        ui.ctx().request_repaint_after(Duration::from_secs_f32(until_next.clamp(0.0, 1.0)));
    }

    /// Laid out from right to left.
    fn clip_settings(&mut self, ui: &mut Ui, clips: &mut Vec<Clip>, frames: u32) {
        let new_clip = ui
            .button("New clip")
            .on_hover_text("A clip is a named stretch of frames that the game can play.");
        if new_clip.clicked() {
            let first = clips.last().map(|clip| clip.last + 1).filter(|&first| first < frames).unwrap_or(0);
            let name = if clips.is_empty() { "idle".to_owned() } else { format!("clip {}", clips.len() + 1) };
            self.clip = Some(clips.len());
            clips.push(Clip::new(name, first, frames - 1, DEFAULT_FPS, true));
        }
        if let Some(index) = self.clip
            && index < clips.len()
        {
            let delete = icons::button(ui, icons::BIN, "", "Delete clip", false, SMALL_BUTTON.into())
                .on_hover_text("Delete clip");
            clip_fields(ui, &mut clips[index], frames);
            if delete.clicked() {
                clips.remove(index);
                self.clip = None;
            }
        }
        if !clips.is_empty() {
            self.clip_list(ui, clips);
        }
    }

    fn clip_list(&mut self, ui: &mut Ui, clips: &[Clip]) {
        let chosen = self.clip.and_then(|index| clips.get(index));
        let text = chosen.map_or("All frames".to_owned(), |clip| printable(&clip.name));
        let list = egui::ComboBox::from_id_salt("clip").selected_text(text).width(84.0).show_ui(ui, |ui| {
            ui.selectable_value(&mut self.clip, None, "All frames");
            for (index, clip) in clips.iter().enumerate() {
                ui.selectable_value(&mut self.clip, Some(index), printable(&clip.name));
            }
        });
        named(list.response, "Clip");
    }
}

/// A rig clip that plays along with one that is renamed is renamed too, unless that name is in use.
fn change_clips(editor: &mut Editor, clips: &[Clip]) -> Result<(), Refusal> {
    let before = editor.document.scene.clips();
    for (old, new) in before.iter().zip(clips).filter(|_| before.len() == clips.len()) {
        if editor.rig_clip(&old.name).is_ok() {
            editor.rename_clip(&old.name, &new.name).ok();
        }
    }
    editor.set_clips(clips)
}

/// How long the present frame shows. It is faint while the frame follows its clip's rate.
fn duration_field(ui: &mut Ui, clip: &Clip, workspace: &mut Workspace) {
    let own = workspace.editor.frame_duration().ok().flatten();
    let mut milliseconds = 1000.0 * own.unwrap_or(1.0 / clip.fps.max(0.01));
    let field = DragValue::new(&mut milliseconds).range(0.0..=1000.0 * FrameDurations::RANGE.end());
    let field = ui.scope(|ui| {
        ui.set_opacity(if own.is_some() { 1.0 } else { 0.6 });
        ui.add_sized([58.0, 20.0], field.max_decimals(0).suffix(" ms").update_while_editing(false))
    });
    let field = named(field.inner, "Frame duration");
    if field.on_hover_text("How long this frame lasts. With 0 it follows its clip's rate again.").changed() {
        workspace.is_playing = false;
        let seconds = Some(milliseconds.round() / 1000.0).filter(|&seconds| seconds > 0.0);
        workspace.edit_live("Frame duration", |editor| editor.set_frame_duration(seconds));
    }
}

fn clip_fields(ui: &mut Ui, clip: &mut Clip, frames: u32) {
    ui.checkbox(&mut clip.looping, "Loop");
    let rate = DragValue::new(&mut clip.fps)
        .range(0.1..=120.0)
        .clamp_existing_to_range(false)
        .speed(0.1)
        .max_decimals(1)
        .suffix(" fps");
    ui.add(rate);
    ui.add(DragValue::new(&mut clip.last).range(clip.first..=frames - 1).speed(0.05).prefix("to "));
    ui.add(DragValue::new(&mut clip.first).range(0..=clip.last).speed(0.05).prefix("from "));
    named(ui.add(egui::TextEdit::singleline(&mut clip.name).desired_width(70.0)), "Clip name");
}

/// A button for each frame that is in view.
fn strip(ui: &mut Ui, frames: u32, clip: Option<&Clip>, workspace: &mut Workspace) {
    let width = DIGIT_WIDTH * (frames - 1).to_string().len().max(2) as f32 + 14.0;
    let (whole, _) = ui.allocate_exact_size(vec2(width * frames as f32, SMALL_BUTTON[1]), Sense::hover());
    let frame_at = |x: f32| ((x - whole.left()) / width) as u32;
    let first = frame_at(ui.clip_rect().left());
    let last = frame_at(ui.clip_rect().right());
    for frame in first..frames.min(last + 1) {
        let corner = whole.min + vec2(width * frame as f32, 0.0);
        let rect = egui::Rect::from_min_size(corner, vec2(width - 2.0, whole.height()));
        let button = egui::Button::new(frame.to_string())
            .small()
            .wrap_mode(egui::TextWrapMode::Extend)
            .selected(frame == workspace.editor.frame)
            .sense(Sense::click_and_drag());
        let button = ui.place(rect, button);
        button.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Frame {frame}")));
        if clip.is_some_and(|clip| (clip.first..=clip.last).contains(&frame)) {
            ui.painter().hline(
                rect.x_range().expand(1.0),
                rect.bottom() - 1.0,
                egui::Stroke::new(2.0, ACCENT),
            );
        }
        if button.clicked() || button.drag_started() {
            workspace.is_playing = false;
            workspace.turn_to_frame(frame);
        }
        button.dnd_set_drag_payload(frame);
        if button.dnd_release_payload::<u32>().is_some() {
            workspace.edit("Move frame", |editor| editor.move_frame(frame));
        }
    }
}
