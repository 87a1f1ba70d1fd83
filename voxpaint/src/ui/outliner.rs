//! The tree of parts, groups and attachment points.

use std::collections::BTreeSet;

use eframe::egui::{self, Response, ScrollArea, Sense, Ui, Vec2, vec2};
use voxcade_files::printable;
use voxcade_voxel::{Node, NodeContent};

use super::buttons::Buttons;
use super::dialogs::Dialog;
use super::icons;
use super::style::{ACCENT, ROW, SMALL_BUTTON, heading};
use super::workspace::Workspace;
use crate::NodePath;

const ICON: Vec2 = vec2(16.0, ROW);

#[derive(Default)]
pub struct Outliner {
    folded: BTreeSet<NodePath>,
    /// The part that was last scrolled into view.
    revealed: NodePath,
    /// How far the list is scrolled.
    offset: f32,
}

/// What a node is called in the outliner and the viewport.
pub fn title(node: &Node, path: &[usize]) -> String {
    match (node.name(), path.last(), &node.content) {
        ("", None, _) => "Scene".to_owned(),
        ("", Some(index), NodeContent::Group(_)) => format!("group {}", index + 1),
        ("", Some(index), NodeContent::Shape(_)) => format!("part {}", index + 1),
        (name, ..) => printable(name),
    }
}

impl Outliner {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        buttons: &mut Buttons,
        dialogs: &mut Vec<Dialog>,
    ) {
        heading(ui, "Parts");
        ui.horizontal(|ui| {
            let ids = ["addPart", "groupPart", "duplicatePart", "mergePart", "deletePart"];
            buttons.icons(ui, &ids, [43.0, SMALL_BUTTON[1]]);
        });
        let mut paths = workspace.editor.document.paths();
        paths.retain(|path| (0..path.len()).all(|depth| !self.folded.contains(&path[..depth])));
        let height = ((ui.available_height() - 130.0) * 0.55).max(2.0 * ROW);
        let mut list = ScrollArea::vertical().id_salt("parts").max_height(height).auto_shrink(false);
        if self.revealed != workspace.editor.part {
            self.revealed = workspace.editor.part.clone();
            if let Some(row) = paths.iter().position(|path| *path == self.revealed) {
                let top = row as f32 * (ROW + ui.spacing().item_spacing.y);
                list = list.vertical_scroll_offset(self.offset.clamp(top + 2.0 * ROW - height, top));
            }
        }
        let shown = list.show_rows(ui, ROW, paths.len(), |ui, rows| {
            for path in &paths[rows] {
                ui.horizontal(|ui| self.row(ui, path, workspace, dialogs));
            }
        });
        self.offset = shown.state.clamped_offset().y;
    }

    fn row(&mut self, ui: &mut Ui, path: &NodePath, workspace: &mut Workspace, dialogs: &mut Vec<Dialog>) {
        let document = &workspace.editor.document;
        let Some(node) = document.node(path) else { return };
        let name = title(node, path);
        let is_group = matches!(node.content, NodeContent::Group(_));
        let is_locked = node.locked();
        let is_hidden = document.scene.hides(node);
        let icon = match node.content {
            NodeContent::Group(_) => icons::FOLDER,
            NodeContent::Shape(_) if node.is_attachment() => icons::PIN,
            NodeContent::Shape(_) => icons::BOX,
        };

        ui.spacing_mut().button_padding.x = 2.0;
        if eye_button(ui, &name, is_hidden).clicked() {
            set_hidden(path, !is_hidden, workspace, dialogs);
        }
        if lock_button(ui, &name, is_locked).clicked() {
            workspace.edit(if is_locked { "Unlock" } else { "Lock" }, |editor| {
                if let Some(node) = editor.document.node_mut(path) {
                    node.set_locked(!is_locked);
                }
            });
        }
        ui.add_space(10.0 * path.len().min(8) as f32);
        if icons::button(ui, icon, "", &format!("Fold {name}"), false, ICON).clicked() && is_group {
            let was_folded = self.folded.remove(path);
            if !was_folded {
                self.folded.insert(path.clone());
            }
        }

        let label = if self.folded.contains(path) { format!("{name} …") } else { name };
        let button = egui::Button::selectable(*path == workspace.editor.part, label)
            .right_text("")
            .truncate()
            .min_size(vec2(ui.available_width(), ROW))
            .sense(Sense::click_and_drag());
        let row = ui.add(button);
        if row.clicked() || row.drag_started() {
            workspace.edit("Select nothing", |editor| editor.choose(path.clone()));
            workspace.is_pinned = true;
        }
        drag_and_drop(ui, &row, path, is_group, workspace);
    }
}

fn eye_button(ui: &mut Ui, name: &str, is_hidden: bool) -> Response {
    let icon = if is_hidden { icons::EYE_SHUT } else { icons::EYE };
    icons::button(ui, icon, "", &format!("Hide {name}"), false, ICON).on_hover_text("Show or hide")
}

fn lock_button(ui: &mut Ui, name: &str, is_locked: bool) -> Response {
    let icon = if is_locked { icons::LOCK } else { icons::LOCK_OPEN };
    let button = ui.scope(|ui| {
        ui.set_opacity(if is_locked { 1.0 } else { 0.35 });
        icons::button(ui, icon, "", &format!("Lock {name}"), false, ICON)
    });
    button.inner.on_hover_text("Lock or unlock")
}

fn set_hidden(path: &NodePath, hidden: bool, workspace: &mut Workspace, dialogs: &mut Vec<Dialog>) {
    if !hidden
        && let Some(layer) = workspace.editor.hidden_layer(path)
        && layer.members > 1
    {
        dialogs.push(Dialog::ShowOnHiddenLayer(path.clone(), layer));
    } else {
        workspace.edit(if hidden { "Hide" } else { "Show" }, |editor| editor.set_hidden(path, hidden));
    }
}

/// A node that is dropped on a group goes into it; on anything else, after that.
fn drag_and_drop(ui: &Ui, row: &Response, path: &NodePath, is_group: bool, workspace: &mut Workspace) {
    row.dnd_set_drag_payload(path.clone());
    if row.dnd_hover_payload::<NodePath>().is_some_and(|dragged| *dragged != *path) {
        ui.painter().hline(row.rect.x_range(), row.rect.bottom(), egui::Stroke::new(2.0, ACCENT));
    }
    if row.dnd_release_payload::<NodePath>().is_some_and(|dragged| *dragged != *path) {
        let (parent, index) = match path.split_last() {
            Some((index, parent)) if !is_group => (parent.to_vec(), index + 1),
            _ => (path.clone(), 0),
        };
        workspace.edit("Move in the outliner", |editor| editor.reparent(parent, index));
    }
}
