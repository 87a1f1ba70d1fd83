//! The tools, their settings and the status bar.

use eframe::egui::{self, DragValue, Ui};

use super::actions::{self, Effect};
use super::{App, WARNING, heading, named};
use crate::Mode;
use crate::tools::Tool;

pub const SMALL_BUTTON: [f32; 2] = [27.0, 23.0];

impl App {
    pub(super) fn take_up(&mut self, tool: Tool) {
        // Filling and replacing nearly always mean painting. The mode that they displace comes back after.
        let recolors = matches!(tool, Tool::Fill | Tool::Replace);
        if recolors && self.editor.mode == Mode::Add {
            self.pointer.displaced_mode = Some(std::mem::replace(&mut self.editor.mode, Mode::Paint));
        } else if let Some(mode) = self.pointer.displaced_mode.take_if(|_| !recolors) {
            self.editor.mode = mode;
        }
        self.tool = tool;
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        (self.editor.mode, self.pointer.displaced_mode) = (mode, None);
        if !self.tool.has_modes() {
            self.tool = Tool::Brush;
        }
    }

    pub(super) fn copy(&mut self, removes: bool) {
        self.perform("Cut", |editor| if removes { editor.cut() } else { editor.copy() });
        // Without text on the system's clipboard, the window system would swallow Ctrl+V.
        self.context.copy_text(format!("{} voxels", self.editor.clipboard.count()));
    }

    pub(super) fn paste(&mut self) {
        self.perform("Paste", crate::Editor::paste_beside);
        if !self.editor.document.selection.is_empty() {
            self.take_up(Tool::Move);
        }
    }

    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        heading(ui, "Mode");
        ui.horizontal(|ui| {
            [("add", "Add"), ("erase", "Erase"), ("paint", "Paint")]
                .map(|(id, text)| self.button(ui, id, text, [75.0, 28.0]))
        });
        for (title, has_modes) in [("Draw", true), ("Select and place", false)] {
            heading(ui, title);
            let tools: Vec<_> = actions::all()
                .filter(|action| matches!(action.effect, Effect::Tool(tool) if tool.has_modes() == has_modes))
                .collect();
            let (columns, width) = if has_modes { (5, 43.0) } else { (7, 29.2) };
            for row in tools.chunks(columns) {
                ui.horizontal(|ui| {
                    row.iter().for_each(|action| self.button(ui, action.id, "", [width, 29.0]))
                });
            }
        }
    }

    pub(super) fn tool_options(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.set_min_height(SMALL_BUTTON[1]);
            ui.allocate_ui_with_layout(
                egui::vec2(super::SIDE_WIDTH - 10.0, SMALL_BUTTON[1]),
                *ui.layout(),
                |ui| {
                    ui.set_min_width(super::SIDE_WIDTH - 10.0);
                    ui.strong(actions::of_tool(self.tool).map_or("", |action| action.label));
                    let options = &mut self.options;
                    match self.tool {
                        Tool::Brush | Tool::Line => {
                            ui.add(
                                DragValue::new(&mut options.size).range(1..=64).speed(0.1).prefix("Size "),
                            );
                            ui.selectable_value(&mut options.is_round, true, "Ball");
                            ui.selectable_value(&mut options.is_round, false, "Cube");
                        }
                        Tool::Box | Tool::Cylinder => {
                            let height =
                                if self.tool == Tool::Box { &mut options.depth } else { &mut options.length };
                            ui.add(DragValue::new(height).range(1..=256).speed(0.1).prefix("Height "));
                        }
                        Tool::Extrude | Tool::Fill | Tool::SelectRegion => {
                            drop(ui.checkbox(&mut options.same_color, "One colour only"))
                        }
                        _ => {}
                    }
                },
            );
            ui.label("Mirror");
            for (axis, (id, letter)) in
                [("mirrorX", "X"), ("mirrorY", "Y"), ("mirrorZ", "Z")].into_iter().enumerate()
            {
                self.button(ui, id, letter, SMALL_BUTTON);
                if let Some(twice) = &mut self.editor.mirror[axis] {
                    let mut plane = *twice as f32 / 2.0;
                    let field = DragValue::new(&mut plane).speed(0.05).max_decimals(1).range(-1e6..=1e6);
                    named(ui.add(field), &format!("Mirror plane {letter}"))
                        .on_hover_text("Where the mirror plane is");
                    *twice = (plane * 2.0).round() as i32;
                }
            }
            ui.separator();
            ["frameSelection", "orthographic", "grid", "slice"]
                .into_iter()
                .for_each(|id| self.button(ui, id, "", SMALL_BUTTON));
            self.view_options(ui);
        });
    }

    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if let Some(picture) = &self.picture {
                ui.label(format!("{} voxels   {} triangles", picture.voxels, picture.triangles));
            }
            for text in [self.view.selection_readout(&self.editor.document.selection), self.pointer.readout()]
                .into_iter()
                .flatten()
            {
                ui.separator();
                ui.label(text);
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                let hint =
                    egui::RichText::new(actions::of_tool(self.tool).map_or("", |action| action.help)).weak();
                ui.add(
                    egui::Label::new(if self.message.is_empty() {
                        hint
                    } else {
                        egui::RichText::new(&self.message).color(WARNING)
                    })
                    .truncate(),
                );
            });
        });
    }
}
