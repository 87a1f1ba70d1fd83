//! The row of playback, keying and the clip's settings.

use eframe::egui::{self, ComboBox, DragValue, Rect, Ui, UiBuilder};
use voxcade_files::printable;
use voxcade_voxel::{Ease, MAX_CLIP_SECONDS, RigClip};

use super::ruler::Zoom;
use crate::editor::tidy_time;
use crate::ui::buttons::Buttons;
use crate::ui::icons;
use crate::ui::rename::Renaming;
use crate::ui::style::{SMALL_BUTTON, choices, named};
use crate::ui::workspace::Workspace;

const RATES: [u32; 7] = [10, 12, 20, 24, 30, 50, 60];
const CLIP_WIDTH: f32 = 104.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Page {
    #[default]
    Keys,
    Curves,
}

#[derive(Default)]
pub struct Bar {
    pub page: Page,
    renaming: Renaming<String>,
    /// Whether a new length moves the keys with it.
    stretches: bool,
}

fn ease_title(ease: Ease) -> &'static str {
    match ease {
        Ease::Linear => "Linear",
        Ease::Step => "Step",
        Ease::In => "Ease in",
        Ease::Out => "Ease out",
        Ease::InOut => "Ease in and out",
        other => other.name(),
    }
}

fn seconds_field(seconds: &mut f32, most: f32) -> DragValue<'_> {
    DragValue::new(seconds)
        .range(0.0..=most)
        .speed(0.01)
        .min_decimals(2)
        .max_decimals(4)
        .suffix(" s")
        .update_while_editing(false)
}

impl Bar {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, buttons: &mut Buttons) {
        let Some(clip) = workspace.editor.posed_clip() else { return };
        egui::ScrollArea::horizontal().id_salt("bar").show(ui, |ui| {
            ui.horizontal(|ui| {
                buttons.button(ui, "poseMode", "Pose", [58.0, SMALL_BUTTON[1]]);
                ui.separator();
                self.clip_settings(ui, &clip, workspace, buttons);
                ui.separator();
                buttons.icons(ui, &["previousKey", "play", "nextKey"], SMALL_BUTTON);
                // A number that grew and shrank during play would shake the bar.
                let mut time = if workspace.is_playing {
                    (workspace.time() * 100.0).round() / 100.0
                } else {
                    workspace.time()
                };
                if named(ui.add_sized([52.0, 20.0], seconds_field(&mut time, clip.seconds)), "Time").changed()
                {
                    workspace.is_playing = false;
                    workspace.turn_to_time(tidy_time(time));
                }
                ui.separator();
                buttons.icons(ui, &["key", "autoKey", "onionSkin"], SMALL_BUTTON);
                ease_list(ui, &clip, workspace);
                rate_list(ui, &mut workspace.posing.rate);
            });
        });
    }

    fn clip_settings(
        &mut self,
        ui: &mut Ui,
        clip: &RigClip,
        workspace: &mut Workspace,
        buttons: &mut Buttons,
    ) {
        if !self.renaming.is_of(&clip.name) {
            clip_list(ui, clip, workspace);
        } else if let Some(name) = self.renaming.field(ui, CLIP_WIDTH) {
            workspace.edit_clip("Rename clip", |editor, old| {
                editor.edit_rig_clip(old, |_| {})?;
                editor.rename_clip(old, name.trim())
            });
        }
        let rename = icons::button(ui, icons::BRUSH, "", "Rename clip", false, SMALL_BUTTON.into());
        if rename.on_hover_text("Rename clip").clicked() {
            self.renaming.begin(clip.name.clone(), &clip.name);
        }
        buttons.icons(ui, &["newClip", "duplicateClip", "deleteClip"], SMALL_BUTTON);

        let mut seconds = clip.seconds;
        if named(ui.add(seconds_field(&mut seconds, MAX_CLIP_SECONDS).prefix("Length ")), "Length").changed()
        {
            let seconds = tidy_time(seconds);
            workspace.edit_afresh("Change the length", |editor| match self.stretches {
                true => editor.stretch_clip(&clip.name, seconds),
                false => editor.edit_rig_clip(&clip.name, |clip| clip.seconds = seconds),
            });
        }
        ui.checkbox(&mut self.stretches, "Stretch")
            .on_hover_text("A new length makes the clip slower or faster.");
        let mut looping = clip.looping;
        if ui.checkbox(&mut looping, "Loop").changed() {
            workspace.edit("Loop", |editor| editor.edit_rig_clip(&clip.name, |clip| clip.looping = looping));
        }
    }

    /// The switch between the dope sheet and the curves.
    pub fn pages(&mut self, ui: &mut Ui, rect: Rect, zoom: &mut Zoom) {
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
        ui.spacing_mut().button_padding.y = 0.0;
        choices(ui, &mut self.page, [(Page::Keys, "Keys"), (Page::Curves, "Curves")]);
        let fit = icons::button(ui, icons::FRAME, "", "Show the whole clip", false, egui::vec2(18.0, 18.0));
        if fit.on_hover_text("Show the whole clip. Ctrl and the wheel zoom, and Shift scrolls.").clicked() {
            zoom.fit();
        }
    }
}

fn clip_list(ui: &mut Ui, clip: &RigClip, workspace: &mut Workspace) {
    let list =
        ComboBox::from_id_salt("clip").selected_text(printable(&clip.name)).width(CLIP_WIDTH).truncate();
    let list = ui.allocate_ui(egui::vec2(CLIP_WIDTH, SMALL_BUTTON[1]), |ui| {
        list.show_ui(ui, |ui| {
            // Choosing a clip of frames begins the rig clip that plays along with it.
            for name in workspace.editor.clip_names() {
                if ui.selectable_label(name == clip.name, printable(&name)).clicked() {
                    workspace.turn_to_clip(&name);
                }
            }
        })
    });
    named(list.inner.response, "Clip");
}

/// The ease of the selected keys, and of new ones.
fn ease_list(ui: &mut Ui, clip: &RigClip, workspace: &mut Workspace) {
    let keys = workspace.posing.keys.clone();
    let eases = workspace.editor.eases_of(&clip.name, &keys);
    let present = match eases[..] {
        [] => Some(workspace.editor.keying.ease),
        [only] => Some(only),
        _ => None,
    };
    let list = ComboBox::from_id_salt("ease").selected_text(present.map_or("Mixed", ease_title)).width(112.0);
    let list = list.show_ui(ui, |ui| {
        for &ease in Ease::ALL {
            if ui.selectable_label(present == Some(ease), ease_title(ease)).clicked() {
                workspace.editor.keying.ease = ease;
                workspace.edit(ease_title(ease), |editor| editor.ease_keys(&clip.name, &keys, ease));
            }
        }
    });
    named(list.response, "Ease")
        .on_hover_text("The way from the selected keys, and from new ones, to the next");
}

fn rate_list(ui: &mut Ui, rate: &mut Option<u32>) {
    let title = |rate: Option<u32>| rate.map_or("No snap".to_owned(), |rate| format!("Snap 1/{rate} s"));
    let list = ComboBox::from_id_salt("rate").selected_text(title(*rate)).width(96.0).show_ui(ui, |ui| {
        for choice in RATES.map(Some).into_iter().chain([None]) {
            ui.selectable_value(rate, choice, title(choice));
        }
    });
    named(list.response, "Time snap");
}
