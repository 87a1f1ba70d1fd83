//! The frame strip, clips and playback.

use std::time::Duration;

use eframe::egui::{self, DragValue, Sense, Ui, vec2};
use voxcade_files::printable;
use voxcade_voxel::Clip;

use super::toolbar::SMALL_BUTTON;
use super::{ACCENT, App, icons, named};

const DEFAULT_FPS: f32 = 10.0;
const FRAME_WIDTH: f32 = 28.0;

#[derive(Default)]
pub struct State {
    pub is_playing: bool,
    /// When playing began.
    started: Option<f64>,
    /// The clip that is shown and played.
    clip: Option<usize>,
}

impl App {
    fn turn_to_frame(&mut self, frame: u32) {
        if frame != self.editor.frame {
            self.interrupt();
            self.editor.focus(self.editor.part.clone(), frame);
        }
    }

    pub(super) fn step_frame(&mut self, step: i32) {
        self.timeline.is_playing = false;
        self.turn_to_frame(
            (self.editor.frame as i32 + step).rem_euclid(self.editor.document.scene.frame_count() as i32)
                as u32,
        );
    }

    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        let (frames, mut clips) =
            (self.editor.document.scene.frame_count(), self.editor.document.scene.clips());
        let clip = self.timeline.clip.and_then(|index| clips.get(index)).cloned();
        self.play(ui, &clip.clone().unwrap_or(Clip::new("", 0, frames - 1, DEFAULT_FPS, true)));
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ["previousFrame", "play", "nextFrame", "addFrame", "deleteFrame", "onionSkin", "allFrames"]
                .into_iter()
                .for_each(|id| self.button(ui, id, "", [29.2, SMALL_BUTTON[1]]));
            ui.separator();
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let before = clips.clone();
                self.clip_settings(ui, &mut clips, frames);
                if clips != before {
                    self.adjust("Change clips", |editor| editor.set_clips(&clips));
                }
                ui.separator();
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    egui::ScrollArea::horizontal().show(ui, |ui| self.strip(ui, frames, clip.as_ref()))
                });
            });
        });
        ui.add_space(2.0);
    }

    fn play(&mut self, ui: &Ui, clip: &Clip) {
        if !self.timeline.is_playing {
            self.timeline.started = None;
            return;
        }
        let now = ui.input(|input| input.time);
        let (seconds, fps) = ((now - *self.timeline.started.get_or_insert(now)) as f32, clip.fps.max(0.01));
        if self.pending.is_none() {
            self.turn_to_frame(clip.frame_at(seconds));
        }
        self.timeline.is_playing = clip.looping || seconds * fps < (clip.last - clip.first + 1) as f32;
        ui.ctx().request_repaint_after(Duration::from_secs_f32((1.0 - (seconds * fps).fract()) / fps));
    }

    fn strip(&mut self, ui: &mut Ui, frames: u32, clip: Option<&Clip>) {
        let (whole, _) =
            ui.allocate_exact_size(vec2(FRAME_WIDTH * frames as f32, SMALL_BUTTON[1]), Sense::hover());
        let [first, last] = [ui.clip_rect().left(), ui.clip_rect().right()]
            .map(|x| ((x - whole.left()) / FRAME_WIDTH) as u32);
        for frame in first..frames.min(last + 1) {
            let rect = egui::Rect::from_min_size(
                whole.min + vec2(FRAME_WIDTH * frame as f32, 0.0),
                vec2(FRAME_WIDTH - 2.0, whole.height()),
            );
            let button = ui.place(
                rect,
                egui::Button::new(frame.to_string())
                    .small()
                    .selected(frame == self.editor.frame)
                    .sense(Sense::click_and_drag()),
            );
            button.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Frame {frame}"))
            });
            if clip.is_some_and(|clip| (clip.first..=clip.last).contains(&frame)) {
                ui.painter().hline(
                    rect.x_range().expand(1.0),
                    rect.bottom() - 1.0,
                    egui::Stroke::new(2.0, ACCENT),
                );
            }
            if button.clicked() || button.drag_started() {
                self.timeline.is_playing = false;
                self.turn_to_frame(frame);
            }
            button.dnd_set_drag_payload(frame);
            if button.dnd_release_payload::<u32>().is_some() {
                self.perform("Move frame", |editor| editor.move_frame(frame));
            }
        }
    }

    /// Laid out from right to left.
    fn clip_settings(&mut self, ui: &mut Ui, clips: &mut Vec<Clip>, frames: u32) {
        let chosen = &mut self.timeline.clip;
        if ui
            .button("New clip")
            .on_hover_text("A clip is a named stretch of frames that the game can play.")
            .clicked()
        {
            let first = clips.last().map(|clip| clip.last + 1).filter(|&first| first < frames).unwrap_or(0);
            let name = if clips.is_empty() { "idle".to_owned() } else { format!("clip {}", clips.len() + 1) };
            *chosen = Some(clips.len());
            clips.push(Clip::new(name, first, frames - 1, DEFAULT_FPS, true));
        }
        if let Some(index) = chosen.filter(|&index| index < clips.len()) {
            let (is_deleted, clip) = (
                icons::button(ui, icons::BIN, "", "Delete clip", false, SMALL_BUTTON.into())
                    .on_hover_text("Delete clip")
                    .clicked(),
                &mut clips[index],
            );
            ui.checkbox(&mut clip.looping, "Loop");
            ui.add(
                DragValue::new(&mut clip.fps)
                    .range(0.1..=120.0)
                    .clamp_existing_to_range(false)
                    .speed(0.1)
                    .max_decimals(1)
                    .suffix(" fps"),
            );
            ui.add(DragValue::new(&mut clip.last).range(clip.first..=frames - 1).speed(0.05).prefix("to "));
            ui.add(DragValue::new(&mut clip.first).range(0..=clip.last).speed(0.05).prefix("from "));
            named(ui.add(egui::TextEdit::singleline(&mut clip.name).desired_width(70.0)), "Clip name");
            if is_deleted {
                clips.remove(index);
                *chosen = None;
            }
        }
        if !clips.is_empty() {
            let name = |index: Option<usize>| {
                index
                    .and_then(|index| clips.get(index))
                    .map_or("All frames".to_owned(), |clip| printable(&clip.name))
            };
            let list = egui::ComboBox::from_id_salt("clip").selected_text(name(*chosen)).width(84.0).show_ui(
                ui,
                |ui| {
                    [None]
                        .into_iter()
                        .chain((0..clips.len()).map(Some))
                        .for_each(|index| drop(ui.selectable_value(chosen, index, name(index))));
                },
            );
            named(list.response, "Clip");
        }
    }
}
