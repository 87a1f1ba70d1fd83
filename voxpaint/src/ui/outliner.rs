//! The right panel: the game preview, the parts, the present part's properties and the history.

use std::collections::BTreeSet;

use eframe::egui::{self, DragValue, ScrollArea, Sense, Ui, vec2};
use voxcade_files::printable;
use voxcade_voxel::{Content, Node};

use super::toolbar::SMALL_BUTTON;
use super::{ACCENT, App, heading, icons, named};
use crate::{Editor, NodePath, Refusal};

const ROW: f32 = 21.0;

#[derive(Default)]
pub struct State {
    /// Whether the artist chose the present part, so that new voxels go into it wherever they are put.
    pub is_pinned: bool,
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
        ("", Some(index), Content::Group(_)) => format!("group {}", index + 1),
        ("", Some(index), Content::Shape(_)) => format!("part {}", index + 1),
        (name, ..) => printable(name),
    }
}

/// A row of a grid, with a field for each axis.
fn coordinates<T: egui::emath::Numeric>(ui: &mut Ui, name: &str, values: &mut [T; 3], speed: f32) {
    ui.label(name);
    ui.horizontal(|ui| {
        for (value, axis) in values.iter_mut().zip(["X", "Y", "Z"]) {
            let field = DragValue::new(value).speed(speed).fixed_decimals(usize::from(!T::INTEGRAL));
            let field = field.range(-500_000..=500_000).clamp_existing_to_range(false);
            named(ui.add_sized([56.0, 20.0], field), &format!("{name} {axis}"));
        }
    });
    ui.end_row();
}

impl App {
    /// Runs an operation that turns to a part which the artist will want to work on.
    pub(super) fn perform_and_pin(
        &mut self,
        label: &str,
        operation: impl FnOnce(&mut Editor) -> Result<(), Refusal>,
    ) {
        self.perform(label, operation);
        self.outliner.is_pinned = true;
    }

    pub(super) fn parts_panel(&mut self, ui: &mut Ui) {
        if let Some(texture) =
            self.picture.as_ref().filter(|_| self.view.preview).and_then(|picture| picture.preview())
        {
            heading(ui, "In the game");
            ui.add(egui::Image::new((texture, super::picture::PREVIEW_SIZE)).corner_radius(3.0));
        }
        heading(ui, "Parts");
        ui.horizontal(|ui| {
            ["addPart", "groupPart", "duplicatePart", "mergePart", "deletePart"]
                .map(|id| self.button(ui, id, "", [43.0, SMALL_BUTTON[1]]))
        });
        let mut paths = self.editor.document.paths();
        paths.retain(|path| (0..path.len()).all(|depth| !self.outliner.folded.contains(&path[..depth])));
        let height = ((ui.available_height() - 130.0) * 0.55).max(2.0 * ROW);
        let mut list = ScrollArea::vertical().id_salt("parts").max_height(height).auto_shrink(false);
        if std::mem::replace(&mut self.outliner.revealed, self.editor.part.clone()) != self.editor.part
            && let Some(row) = paths.iter().position(|path| *path == self.editor.part)
        {
            let top = row as f32 * (ROW + ui.spacing().item_spacing.y);
            list = list.vertical_scroll_offset(self.outliner.offset.clamp(top + 2.0 * ROW - height, top));
        }
        let shown = list.show_rows(ui, ROW, paths.len(), |ui, rows| {
            paths[rows].iter().for_each(|path| drop(ui.horizontal(|ui| self.part_row(ui, path))));
        });
        self.outliner.offset = shown.state.clamped_offset().y;
        self.properties(ui);
        heading(ui, "History");
        self.history_list(ui);
    }

    fn part_row(&mut self, ui: &mut Ui, path: &NodePath) {
        let Some(node) = self.editor.document.node(path) else { return };
        let (name, is_group, is_locked, is_hidden) = (
            title(node, path),
            matches!(node.content, Content::Group(_)),
            node.locked(),
            self.editor.document.scene.hides(node),
        );
        let icon = if is_group {
            icons::FOLDER
        } else if node.is_attachment() {
            icons::PIN
        } else {
            icons::BOX
        };
        let small = vec2(16.0, ROW);
        ui.spacing_mut().button_padding.x = 2.0;
        if icons::button(
            ui,
            if is_hidden { icons::EYE_SHUT } else { icons::EYE },
            "",
            &format!("Hide {name}"),
            false,
            small,
        )
        .on_hover_text("Show or hide")
        .clicked()
        {
            self.change(if is_hidden { "Show" } else { "Hide" }, |editor| {
                editor.set_hidden(path, !is_hidden)
            });
        }
        let lock = ui.scope(|ui| {
            ui.set_opacity(if is_locked { 1.0 } else { 0.35 });
            icons::button(
                ui,
                if is_locked { icons::LOCK } else { icons::LOCK_OPEN },
                "",
                &format!("Lock {name}"),
                false,
                small,
            )
        });
        if lock.inner.on_hover_text("Lock or unlock").clicked() {
            self.change(if is_locked { "Unlock" } else { "Lock" }, |editor| {
                editor.document.node_mut(path).into_iter().for_each(|node| node.set_locked(!is_locked))
            });
        }
        ui.add_space(10.0 * path.len().min(8) as f32);
        if icons::button(ui, icon, "", &format!("Fold {name}"), false, small).clicked()
            && is_group
            && !self.outliner.folded.remove(path)
        {
            self.outliner.folded.insert(path.clone());
        }
        let label = if self.outliner.folded.contains(path) { format!("{name} …") } else { name };
        let row = ui.add(
            egui::Button::selectable(*path == self.editor.part, label)
                .right_text("")
                .truncate()
                .min_size(vec2(ui.available_width(), ROW))
                .sense(Sense::click_and_drag()),
        );
        if row.clicked() || row.drag_started() {
            self.change("Select nothing", |editor| editor.choose(path.clone()));
            self.outliner.is_pinned = true;
        }
        row.dnd_set_drag_payload(path.clone());
        if row.dnd_hover_payload::<NodePath>().is_some_and(|dragged| *dragged != *path) {
            ui.painter().hline(row.rect.x_range(), row.rect.bottom(), egui::Stroke::new(2.0, ACCENT));
        }
        // A node that is dropped on a group goes into it; on anything else, after that.
        if row.dnd_release_payload::<NodePath>().is_some_and(|dragged| *dragged != *path) {
            let (parent, index) = path
                .split_last()
                .filter(|_| !is_group)
                .map_or((path.clone(), 0), |(index, parent)| (parent.to_vec(), index + 1));
            self.perform("Move in the outliner", |editor| editor.reparent(parent, index));
        }
    }

    fn properties(&mut self, ui: &mut Ui) {
        let (document, part, frame) = (&self.editor.document, self.editor.part.clone(), self.editor.frame);
        let Some(node) = document.node(&part) else { return };
        let (mut name, hint, is_point) = (node.name().to_owned(), title(node, &part), node.is_attachment());
        let (position, pivot) = (document.placement(&part, frame).translation, document.pivot(&part, frame));
        let (mut new_position, mut new_pivot) = (position, pivot);
        ui.separator();
        egui::Grid::new("properties").num_columns(2).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 20.0;
            ui.spacing_mut().button_padding.y = 0.0;
            let label = ui.label("Name");
            let field =
                egui::TextEdit::singleline(&mut name).hint_text(hint).align(egui::Align2::LEFT_CENTER);
            if ui.add(field).labelled_by(label.id).changed() {
                self.tweak("Rename", |editor| editor.edit_node(|node| node.set_name(&name)));
            }
            ui.end_row();
            if !is_point {
                coordinates(ui, "Position", &mut new_position, 0.1);
            }
            coordinates(ui, if is_point { "Point" } else { "Pivot" }, &mut new_pivot, 0.05);
        });
        if new_position != position {
            self.adjust("Move part", |editor| {
                editor.move_part([0, 1, 2].map(|axis| new_position[axis] - position[axis]))
            });
        } else if new_pivot != pivot {
            self.adjust("Move pivot", |editor| {
                editor.set_pivot(new_pivot.map(|value| (value * 2.0).round() / 2.0))
            });
        }
    }

    fn history_list(&mut self, ui: &mut Ui) {
        let (history, mut wanted) = (self.editor.history(), None);
        ScrollArea::vertical().id_salt("history").auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            ROW,
            history.labels().len() + 1,
            |ui, rows| {
                for (done, label) in
                    ["Start"].into_iter().chain(history.labels()).enumerate().take(rows.end).skip(rows.start)
                {
                    let text = egui::RichText::new(format!("{done}  {label}"));
                    let text = if done > history.done() { text.weak() } else { text };
                    if ui
                        .add(
                            egui::Button::selectable(done == history.done(), text)
                                .right_text("")
                                .min_size(vec2(ui.available_width(), ROW)),
                        )
                        .clicked()
                    {
                        wanted = Some(done);
                    }
                }
            },
        );
        if let Some(done) = wanted {
            self.interrupt();
            self.editor.go_to(done);
        }
    }
}
