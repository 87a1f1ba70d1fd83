//! The dope sheet: a row of keys for each node that has any or is chosen.

use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::{self, Color32, Rect, ScrollArea, Sense, Stroke, Ui, UiBuilder, pos2, vec2};
use voxcade_voxel::{Channel, Ease, Keyframe};

use super::dragging::Surface;
use super::fields::channel_title;
use super::marks::{Mark, Target, paint_key};
use super::ruler::Ruler;
use crate::tools::Tool;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, outliner};
use crate::{KeyId, NodePath};

const ROW_HEIGHT: f32 = 19.0;
/// Keys share a mark if their times are the same when rounded to so many steps a second.
const MARK_RATE: f32 = 2000.0;

#[derive(Default)]
pub struct Sheet {
    /// The nodes whose channels have rows of their own.
    unfolded: BTreeSet<NodePath>,
    /// The node that was last scrolled into view.
    revealed: NodePath,
}

enum Label {
    All,
    Node(NodePath),
    Channel(Channel),
}

struct Row {
    label: Label,
    keys: Vec<(KeyId, Keyframe)>,
}

impl Sheet {
    fn rows(&self, workspace: &Workspace, clip: &str) -> Vec<Row> {
        let editor = &workspace.editor;
        let chosen = editor.chosen_bones();
        let mut rows = vec![Row { label: Label::All, keys: Vec::new() }];
        for path in editor.document.paths() {
            let track = editor.track(&path, clip);
            if track.is_empty() && !chosen.contains(&path) {
                continue;
            }
            let keys_of = |channel: Channel| -> Vec<_> {
                track.keys(channel).iter().map(|&key| (KeyId::new(&path, channel, key.time), key)).collect()
            };
            let keys = Channel::ALL.map(keys_of).concat();
            rows[0].keys.extend(keys.iter().cloned());
            rows.push(Row { label: Label::Node(path.clone()), keys });
            if self.unfolded.contains(&path) {
                rows.extend(
                    Channel::ALL
                        .map(|channel| Row { label: Label::Channel(channel), keys: keys_of(channel) }),
                );
            }
        }
        rows
    }

    pub fn show(&mut self, ui: &mut Ui, ruler: &Ruler, clip: &str, workspace: &mut Workspace) -> Surface {
        let rows = self.rows(workspace, clip);
        let room = ui.available_size();
        let area = ScrollArea::vertical().id_salt("keys").auto_shrink(false).min_scrolled_height(0.0);
        let shown = area.show(ui, |ui| {
            let size = vec2(room.x, room.y.max(ROW_HEIGHT * rows.len() as f32));
            let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
            let response =
                ui.interact(ruler.times_of(whole), ui.scope_id().with("keys"), Sense::click_and_drag());
            let bone = workspace.editor.bone();
            let mut marks = Vec::new();
            for (place, row) in rows.iter().enumerate() {
                let top = whole.top() + ROW_HEIGHT * place as f32;
                let rect = Rect::from_x_y_ranges(whole.x_range(), top..=top + ROW_HEIGHT);
                if matches!(&row.label, Label::Node(path) if *path == bone) && self.revealed != bone {
                    self.revealed = bone.clone();
                    ui.scroll_to_rect(rect, None);
                }
                if ui.is_rect_visible(rect) {
                    self.label(ui, rect, ruler, &row.label, workspace);
                }
                marks.extend(row_marks(ui, rect, ruler, row, &workspace.posing.keys));
            }
            if rows[0].keys.is_empty() {
                let hint = "Click a part, move the playhead, and drag the part's handles to make a key.";
                let at = pos2(response.rect.center().x, whole.top() + 3.5 * ROW_HEIGHT);
                let font = egui::FontId::proportional(13.0);
                ui.painter().text(
                    at,
                    egui::Align2::CENTER_CENTER,
                    hint,
                    font,
                    ui.visuals().weak_text_color(),
                );
            }
            Surface { response, marks, units_a_point: 0.0 }
        });
        shown.inner
    }

    fn label(&mut self, ui: &mut Ui, row: Rect, ruler: &Ruler, label: &Label, workspace: &mut Workspace) {
        ui.painter().hline(
            ruler.times_of(row).x_range(),
            row.bottom(),
            Stroke::new(1.0, Color32::from_black_alpha(50)),
        );
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let names = &mut ui.new_child(
            UiBuilder::new().id_salt(row.top() as i32).max_rect(ruler.names_of(row)).layout(layout),
        );
        names.spacing_mut().button_padding = vec2(3.0, 0.0);
        names.spacing_mut().item_spacing.x = 1.0;
        match label {
            Label::All => {
                names.add_space(20.0);
                names.strong("All keys");
            }
            Label::Channel(channel) => {
                names.add_space(32.0);
                names.weak(channel_title(*channel));
            }
            Label::Node(path) => {
                if workspace.editor.chosen_bones().contains(path) {
                    ui.painter().rect_filled(ruler.times_of(row), 0.0, Color32::from_white_alpha(5));
                }
                self.node_label(names, path, workspace);
            }
        }
    }

    fn node_label(&mut self, ui: &mut Ui, path: &NodePath, workspace: &mut Workspace) {
        let name = outliner::bone_title(&workspace.editor.document, path);
        let icon = if self.unfolded.contains(path) { icons::UNFOLDED } else { icons::FOLDED };
        let fold =
            icons::button(ui, icon, "", &format!("Channels of {name}"), false, vec2(16.0, ROW_HEIGHT - 1.0));
        if fold.clicked() && !self.unfolded.remove(path) {
            self.unfolded.insert(path.clone());
        }
        let is_chosen = workspace.editor.chosen_bones().contains(path);
        let button = egui::Button::selectable(is_chosen, &name).right_text("").truncate();
        let button = ui.add_sized([ui.available_width(), ROW_HEIGHT - 1.0], button);
        button.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Keys of {name}")));
        if button.clicked() {
            workspace.choose_bone(path, ui.input(|input| input.modifiers.command));
            workspace.take_up(Tool::Pose);
        }
    }
}

/// Paints a row's keys, with one mark for all that lie at one time.
fn row_marks(ui: &Ui, rect: Rect, ruler: &Ruler, row: &Row, selected: &BTreeSet<KeyId>) -> Vec<Mark> {
    let mut by_time = BTreeMap::<u32, (Ease, Vec<KeyId>)>::new();
    for (id, key) in &row.keys {
        by_time
            .entry((key.time * MARK_RATE).round() as u32)
            .or_insert((key.ease, Vec::new()))
            .1
            .push(id.clone());
    }
    let times = ruler.times_of(rect);
    let painter = ui.painter().with_clip_rect(times);
    let (radius, gray) = match row.label {
        Label::All => (6.5, 245),
        Label::Node(_) => (6.0, 205),
        Label::Channel(_) => (5.0, 165),
    };
    let mut marks = Vec::new();
    for (ease, keys) in by_time.into_values() {
        let position = pos2(ruler.x_of(keys[0].time()), rect.center().y);
        if ui.is_rect_visible(rect) && times.contains(position) {
            let is_selected = keys.iter().all(|id| selected.contains(id));
            paint_key(&painter, position, radius, ease, Color32::from_gray(gray), is_selected);
        }
        marks.push(Mark { position, target: Target::Keys(keys) });
    }
    marks
}
