//! The present node's pose at the playhead, in numbers.

use eframe::egui::{self, DragValue, Sense, Shape, Stroke, Ui};
use voxcade_voxel::Channel;

use super::marks::diamond;
use crate::KeyId;
use crate::editor::SAME_TIME;
use crate::ui::style::{AXES, WARNING, named};
use crate::ui::workspace::Workspace;

const DIAMOND_WIDTH: f32 = 14.0;

pub fn channel_title(channel: Channel) -> &'static str {
    match channel {
        Channel::Position => "Move",
        Channel::Rotation => "Turn",
        Channel::Scale => "Scale",
    }
}

/// Rows of a grid. `width` is that of each of three fields without the diamond.
pub fn pose_fields(ui: &mut Ui, workspace: &mut Workspace, width: f32) {
    let bone = workspace.editor.bone();
    let width = width - (DIAMOND_WIDTH / 3.0).ceil() - 1.0;
    for channel in Channel::ALL {
        let title = channel_title(channel);
        let (speed, suffix) = match channel {
            Channel::Position => (0.05, ""),
            Channel::Rotation => (0.5, "°"),
            Channel::Scale => (0.01, ""),
        };
        let mut value = workspace.editor.posed_value(&bone, channel);
        let mut has_changed = false;
        ui.label(title);
        ui.horizontal(|ui| {
            for (axis, letter) in AXES {
                let field =
                    DragValue::new(&mut value[axis]).speed(speed).range(channel.range()).suffix(suffix);
                let field = field.min_decimals(0).max_decimals(if suffix.is_empty() { 2 } else { 1 });
                has_changed |=
                    named(ui.add_sized([width, 20.0], field), &format!("{title} {letter}")).changed();
            }
            key_button(ui, workspace, &bone, channel);
        });
        ui.end_row();
        if has_changed {
            workspace.stop_playing();
            workspace.edit_live(title, |editor| editor.pose_channel(&bone, channel, value));
        }
    }
}

/// Filled where the channel has a key at the playhead. A click sets that key, or removes it.
fn key_button(ui: &mut Ui, workspace: &mut Workspace, bone: &[usize], channel: Channel) {
    let Some(playhead) = &workspace.editor.playhead else { return };
    let track = workspace.editor.track(bone, &playhead.clip);
    let is_unkeyed = playhead.unkeyed.get(bone).is_some_and(|unkeyed| unkeyed.contains_key(&channel));
    let mut keys = track.keys(channel).iter().filter(|_| !is_unkeyed);
    let key = keys.find(|key| (key.time - playhead.time).abs() <= SAME_TIME);

    let (rect, button) = ui.allocate_exact_size(egui::vec2(DIAMOND_WIDTH, 20.0), Sense::click());
    let name = format!("Key {}", channel_title(channel));
    button.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, key.is_some(), &name));
    let color = if key.is_some() || is_unkeyed { WARNING } else { ui.style().interact(&button).text_color() };
    let fill = if key.is_some() { color } else { egui::Color32::TRANSPARENT };
    ui.painter().add(Shape::convex_polygon(diamond(rect.center(), 5.0), fill, Stroke::new(1.0, color)));
    if !button.on_hover_text(if key.is_some() { "Remove this key" } else { "Set a key" }).clicked() {
        return;
    }
    match key.map(|key| KeyId::new(bone, channel, key.time)) {
        Some(id) => workspace.edit_clip("Delete keys", |editor, clip| editor.delete_keys(clip, &[id].into())),
        None => workspace.edit_clip("Set keys", |editor, _| editor.hold_channel(bone, channel)),
    }
}
