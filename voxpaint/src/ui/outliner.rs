//! The tree of parts, groups and attachment points. A joint and its part share a row.

use eframe::egui::{self, Modifiers, Response, ScrollArea, Sense, Ui, vec2};
use voxcade_files::printable;
use voxcade_voxel::{Node, NodeContent};

use super::buttons::Buttons;
use super::dialogs::Dialog;
use super::rename::Renaming;
use super::style::{ACCENT, ROW, ROW_ICON, SMALL_BUTTON, WARNING, shared_width};
use super::workspace::Workspace;
use super::{actions, icons, layers};
use crate::{Document, NodePath};

const INDENT: f32 = 9.0;
const BUTTONS: [&str; 6] = ["addPart", "groupPart", "duplicatePart", "mergePart", "deletePart", "solo"];
const MENU: [&[&str]; 4] = [
    &["renamePart", "solo", "frameSelection"],
    &["duplicatePart", "duplicateLinked", "unlink"],
    &["groupPart", "ungroup", "parent", "align", "combine", "mergePart"],
    &["deletePart"],
];

#[derive(Default)]
pub struct Outliner {
    /// The part that was last scrolled into view.
    revealed: NodePath,
    /// How far the list is scrolled.
    offset: f32,
    renaming: Renaming<NodePath>,
}

/// What the rows work with.
struct Rows<'a, 'b> {
    paths: &'a [NodePath],
    cel_users: Vec<usize>,
    workspace: &'a mut Workspace,
    buttons: &'a mut Buttons<'b>,
    dialogs: &'a mut Vec<Dialog>,
    renaming: &'a mut Renaming<NodePath>,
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

/// The same, but a joint is called as its part is.
pub fn bone_title(document: &Document, path: &[usize]) -> String {
    let face = document.face_of(path);
    document.node(&face).map_or(String::new(), |node| title(node, &face))
}

/// A joint's part has a row of its own only while that is needed to show or unlock it.
fn has_row(document: &Document, path: &[usize]) -> bool {
    document.joint_of(path) == path
        || document.node(path).is_some_and(|node| node.locked() || document.scene.hides(node))
}

impl Outliner {
    pub fn rename(&mut self, workspace: &Workspace) {
        let editor = &workspace.editor;
        self.renaming.begin(editor.bone(), editor.document.bone_name(&editor.part));
        self.revealed = vec![usize::MAX];
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        buttons: &mut Buttons,
        dialogs: &mut Vec<Dialog>,
    ) {
        let width = shared_width(ui, BUTTONS.len());
        ui.horizontal(|ui| buttons.icons(ui, &BUTTONS, [width, SMALL_BUTTON[1]]));
        ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
        let part = workspace.editor.bone();
        let has_turned = self.revealed != part;
        if has_turned {
            workspace.folded.retain(|group| *group == part || !part.starts_with(group));
        }
        let mut paths = workspace.editor.document.paths();
        paths.retain(|path| (0..path.len()).all(|depth| !workspace.folded.contains(&path[..depth])));
        paths.retain(|path| has_row(&workspace.editor.document, path));

        let mut list = ScrollArea::vertical().id_salt("parts").auto_shrink(false);
        if has_turned && let Some(row) = paths.iter().position(|path| *path == part) {
            let top = row as f32 * (ROW + ui.spacing().item_spacing.y);
            let lowest = (top + 2.0 * ROW - ui.available_height()).min(top);
            list = list.vertical_scroll_offset(self.offset.clamp(lowest, top));
        }
        self.revealed = part;
        let cel_users = workspace.editor.document.cel_users(workspace.editor.frame);
        let mut rows =
            Rows { paths: &paths, cel_users, workspace, buttons, dialogs, renaming: &mut self.renaming };
        let shown = list.show_rows(ui, ROW, paths.len(), |ui, places| {
            for path in &paths[places] {
                ui.push_id(path, |ui| ui.horizontal(|ui| rows.row(ui, path)));
            }
        });
        self.offset = shown.state.clamped_offset().y;
    }
}

impl Rows<'_, '_> {
    fn row(&mut self, ui: &mut Ui, path: &NodePath) {
        let editor = &self.workspace.editor;
        let Some(node) = editor.document.node(path) else { return };
        let name = bone_title(&editor.document, path);
        let face = editor.document.face_of(path);
        let is_group = matches!(node.content, NodeContent::Group(_));
        let is_locked = node.locked();
        let is_hidden = editor.document.scene.hides(node);
        let shows = editor.document.is_visible(path) && editor.is_soloed(path);
        let users = editor
            .document
            .cel_at(path, editor.frame)
            .and_then(|cel| self.cel_users.get(cel))
            .map_or(0, |&users| users);
        let is_attachment = node.is_attachment();

        ui.spacing_mut().button_padding.x = 2.0;
        ui.add_space(INDENT * path.len().min(8) as f32);
        if is_group {
            self.fold_button(ui, path, &name);
        } else if users > 1 {
            let link = ui.scope(|ui| {
                ui.visuals_mut().widgets.inactive.fg_stroke.color = WARNING;
                icons::button(ui, icons::LINK, "", &format!("{name} is linked"), false, ROW_ICON)
            });
            link.inner.on_hover_text(format!("Linked: {users} parts show these voxels."));
        } else {
            let icon = if is_attachment { icons::PIN } else { icons::BOX };
            let (place, _) = ui.allocate_exact_size(ROW_ICON, Sense::hover());
            let place = egui::Rect::from_center_size(place.center(), vec2(13.0, 13.0));
            icons::paint(ui.painter(), icon, place, ui.visuals().weak_text_color());
        }

        let width = (ui.available_width() - 2.0 * (ROW_ICON.x + 3.0) - 8.0).max(20.0);
        if !self.renaming.is_of(path) {
            let text = if shows { egui::RichText::new(&name) } else { egui::RichText::new(&name).weak() };
            self.name_button(ui, path, text, width);
        } else if let Some(name) = self.renaming.field(ui, width) {
            self.workspace.edit("Rename", |editor| editor.rename(&face, &name));
        }
        if lock_button(ui, &name, is_locked).clicked() {
            self.edit_node(if is_locked { "Unlock" } else { "Lock" }, path, |node| {
                node.set_locked(!is_locked)
            });
        }
        if eye_button(ui, &name, is_hidden).clicked() {
            self.set_hidden(path, !is_hidden);
        }
    }

    fn edit_node(&mut self, label: &str, path: &NodePath, change: impl FnOnce(&mut Node)) {
        self.workspace.edit(label, |editor| editor.document.node_mut(path).map_or((), change));
    }

    /// With Shift, it folds or unfolds all groups beneath too.
    fn fold_button(&mut self, ui: &mut Ui, path: &NodePath, name: &str) {
        let was_folded = self.workspace.folded.contains(path);
        let icon = if was_folded { icons::FOLDED } else { icons::UNFOLDED };
        let button = icons::button(ui, icon, "", &format!("Fold {name}"), false, ROW_ICON);
        if !button.on_hover_text("Fold or unfold. With Shift, all groups within.").clicked() {
            return;
        }
        let mut groups = vec![path.clone()];
        if ui.input(|input| input.modifiers.shift) {
            groups = self.workspace.editor.document.paths();
            groups.retain(|other| other.starts_with(path));
        }
        for group in groups {
            if was_folded {
                self.workspace.folded.remove(&group);
            } else {
                self.workspace.folded.insert(group);
            }
        }
    }

    fn name_button(&mut self, ui: &mut Ui, path: &NodePath, text: egui::RichText, width: f32) {
        let editor = &self.workspace.editor;
        let face = &editor.document.face_of(path);
        let is_chosen = editor.is_chosen(path) || editor.is_chosen(face);
        let is_present = editor.bone() == *path;
        let button = egui::Button::selectable(is_chosen, text)
            .right_text("")
            .truncate()
            .sense(Sense::click_and_drag());
        let row = ui.add_sized([width, ROW], button);
        if is_present && !self.workspace.editor.others.is_empty() {
            ui.painter().rect_stroke(row.rect, 2.0, egui::Stroke::new(1.0, ACCENT), egui::StrokeKind::Inside);
        }
        let modifiers = ui.input(|input| input.modifiers);
        if row.double_clicked() && modifiers.is_none() && is_present {
            self.renaming.begin(path.clone(), self.workspace.editor.document.bone_name(path));
        } else if row.clicked() {
            self.choose(face, modifiers);
        } else if (row.drag_started() || row.secondary_clicked()) && !is_chosen {
            self.choose(face, Modifiers::NONE);
        }
        row.context_menu(|ui| self.menu(ui));
        drag_and_drop(ui, &row, path, is_chosen, self.workspace);
    }

    /// Ctrl adds one row or takes it out, and Shift adds those up to it.
    fn choose(&mut self, path: &NodePath, modifiers: Modifiers) {
        let paths = self.paths;
        self.workspace.edit("Select nothing", |editor| {
            if modifiers.shift {
                let low = path.min(&editor.part).clone();
                let high = path.max(&editor.part).clone();
                // A group that the stretch only enters would take all its other rows along.
                let is_wanted = |row: &NodePath| {
                    (&low..=&high).contains(&row) && (*row == high || !high.starts_with(row))
                };
                for row in paths {
                    let row = editor.document.face_of(row);
                    if is_wanted(&row) && !editor.is_chosen(&row) {
                        editor.toggle_chosen(row);
                    }
                }
            } else if modifiers.command {
                editor.toggle_chosen(path.clone());
            } else {
                editor.choose(path.clone());
            }
        });
        self.workspace.is_pinned = true;
    }

    fn menu(&mut self, ui: &mut Ui) {
        for group in MENU {
            for action in group.iter().filter_map(|id| actions::by_id(id)) {
                self.buttons.menu_item(ui, action);
            }
            ui.separator();
        }
        ui.menu_button("Move to a layer", |ui| {
            for layer in self.workspace.editor.layers() {
                if ui.button(printable(&layer.name)).clicked() {
                    self.workspace.edit("Move to a layer", |editor| editor.move_to_layer(Some(layer.id)));
                }
            }
            if ui.button("No layer").clicked() {
                self.workspace.edit("Move to a layer", |editor| editor.move_to_layer(None));
            }
            if ui.button("New layer").clicked() {
                layers::add_layer(self.workspace);
            }
        });
    }

    fn set_hidden(&mut self, path: &NodePath, hidden: bool) {
        if !hidden
            && let Some(layer) = self.workspace.editor.hidden_layer(path)
            && layer.members > 1
        {
            return self.dialogs.push(Dialog::ShowOnHiddenLayer(path.clone(), layer));
        }
        self.workspace.edit(if hidden { "Hide" } else { "Show" }, |editor| editor.set_hidden(path, hidden));
    }
}

fn eye_button(ui: &mut Ui, name: &str, is_hidden: bool) -> Response {
    let icon = if is_hidden { icons::EYE_SHUT } else { icons::EYE };
    icons::button(ui, icon, "", &format!("Hide {name}"), false, ROW_ICON).on_hover_text("Show or hide")
}

fn lock_button(ui: &mut Ui, name: &str, is_locked: bool) -> Response {
    let icon = if is_locked { icons::LOCK } else { icons::LOCK_OPEN };
    let button = ui.scope(|ui| {
        ui.set_opacity(if is_locked { 1.0 } else { 0.35 });
        icons::button(ui, icon, "", &format!("Lock {name}"), false, ROW_ICON)
    });
    button.inner.on_hover_text("Lock or unlock")
}

/// The chosen nodes go into a group that they are dropped on, and follow a part. On the edge of a part's row,
/// or on a point, they go beside it.
fn drag_and_drop(ui: &Ui, row: &Response, path: &NodePath, is_chosen: bool, workspace: &mut Workspace) {
    row.dnd_set_drag_payload(path.clone());
    let document = &workspace.editor.document;
    let Some(pointer) = ui.pointer_latest_pos().filter(|_| !is_chosen) else { return };
    let is_part = document.cel_at(&document.face_of(path), workspace.editor.frame).is_some();
    let is_point = document.node(path).is_some_and(Node::is_attachment);
    let offset = pointer.y - row.rect.center().y;
    let beside = path.split_last().filter(|_| is_point || (is_part && offset.abs() > 0.3 * ROW));
    if row.dnd_hover_payload::<NodePath>().is_some() {
        let stroke = egui::Stroke::new(2.0, ACCENT);
        let edge = if offset < 0.0 { row.rect.top() } else { row.rect.bottom() };
        match beside {
            Some(_) => ui.painter().hline(row.rect.x_range(), edge, stroke),
            None => ui.painter().rect_stroke(row.rect, 2.0, stroke, egui::StrokeKind::Inside),
        };
    }
    if row.dnd_release_payload::<NodePath>().is_none() {
        return;
    }
    let (parent, index) = match beside {
        Some((index, parent)) => (parent.to_vec(), index + usize::from(offset >= 0.0)),
        None if is_part => return workspace.edit("Parent", |editor| editor.parent_to(path)),
        None => (path.clone(), 0),
    };
    workspace.edit("Move in the outliner", |editor| editor.move_chosen_into(parent, index));
}
