//! Where the panels lie, and what is done with their clicks.

use std::path::PathBuf;

use eframe::egui::{self, Panel, Ui};

use super::App;
use crate::script::Generator;
use crate::ui::browser::ModelUse;
use crate::ui::buttons::Buttons;
use crate::ui::command::FileUse;
use crate::ui::command_palette::{Found, Picked};
use crate::ui::console::ConsoleRequest;
use crate::ui::dialogs::Leave;
use crate::ui::menus::MenuChoice;
use crate::ui::style::{SIDE_WIDTH, SIDE_WIDTHS};
use crate::ui::tabs::TabClick;
use crate::ui::viewport::Focus;
use crate::ui::{actions, menus, rig, tool_options, toolbar, viewport};

/// Shows some widgets, which can be used only if `is_enabled`.
fn enabled<T>(ui: &mut Ui, is_enabled: bool, contents: impl FnOnce(&mut Ui) -> T) -> T {
    if !is_enabled {
        ui.disable();
    }
    contents(ui)
}

impl App {
    pub(super) fn show_panels(&mut self, ui: &mut Ui) {
        let is_rendering = self.is_rendering();
        let active =
            actions::all().filter(|action| self.is_on(action.command)).map(|action| action.id).collect();
        let mut buttons = Buttons { settings: &self.settings, active, clicked: Vec::new() };
        let workspace = &mut self.workspace;
        let panels = &mut self.panels;
        let is_idle = self.task.is_none();
        let is_free = is_idle && self.operation.is_none();

        let menus = Panel::top("menus").show(ui, |ui| {
            enabled(ui, is_idle, |ui| {
                let choice = menus::show(ui, workspace, &mut self.view, &mut buttons, &self.data_dir);
                ui.separator();
                ui.add_enabled_ui(is_free && !is_rendering, |ui| {
                    tool_options::show(ui, workspace, &mut buttons)
                });
                ui.add_space(3.0);
                choice
            })
        });
        let status = Panel::bottom("status").show(ui, |ui| {
            panels.status_bar.show(ui, workspace, self.picture.as_ref(), self.task.as_ref(), is_rendering)
        });
        if workspace.editor.playhead.is_some() {
            let heights = 110.0..=(ui.available_height() * 0.6).max(110.0);
            let panel = Panel::bottom("rig").resizable(true).default_size(rig::HEIGHT).size_range(heights);
            panel.show(ui, |ui| enabled(ui, is_free, |ui| panels.rig.show(ui, workspace, &mut buttons)));
        } else {
            Panel::bottom("timeline")
                .show(ui, |ui| enabled(ui, is_free, |ui| panels.timeline.show(ui, workspace, &mut buttons)));
        }
        Panel::left("tools").default_size(SIDE_WIDTH).size_range(SIDE_WIDTHS).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                enabled(ui, is_idle, |ui| {
                    toolbar::show(ui, &mut buttons);
                    panels.palette.show(ui, workspace);
                });
            });
        });
        let side = Panel::right("parts").default_size(SIDE_WIDTH).size_range(SIDE_WIDTHS).show(ui, |ui| {
            ui.take_available_width();
            if is_rendering {
                enabled(ui, is_idle, |ui| panels.render.show_panel(ui, &mut self.view, &mut buttons));
                return false;
            }
            let has_dialog = !self.dialogs.is_empty() || self.command_palette.is_some();
            let Some(operation) = &mut self.operation else {
                enabled(ui, is_idle, |ui| panels.scene.show(ui, workspace, &mut buttons, &mut self.dialogs));
                return false;
            };
            operation.show(ui, workspace, &self.view, has_dialog)
        });
        let clicked = buttons.clicked;

        if status.inner {
            self.cancel_task();
        }
        if side.inner {
            self.close_operation();
        }
        for action in clicked {
            self.execute(action);
        }
        match menus.inner {
            Some(MenuChoice::Recent(path)) => self.use_model(ModelUse::Open, path),
            Some(MenuChoice::Generator(generator)) => self.generate(generator),
            None => {}
        }
        self.show_inner_panels(ui);
    }

    /// Those that lie between the side panels.
    fn show_inner_panels(&mut self, ui: &mut Ui) {
        let is_idle = self.task.is_none();
        if self.tabs.count() > 1 {
            let title = self.file.title(&self.workspace);
            let tabs = Panel::top("tabs").show(ui, |ui| enabled(ui, is_idle, |ui| self.tabs.show(ui, title)));
            if let Some(click @ (TabClick::Show(place) | TabClick::Close(place))) = tabs.inner {
                self.close_operation();
                self.files().show_tab(place);
                if let TabClick::Close(_) = click {
                    self.files().leave(Leave::Close);
                }
            }
        }
        match self.panels.console.show(ui, is_idle) {
            Some(ConsoleRequest::Line(source)) => self.run_script("console", &source),
            Some(ConsoleRequest::File) => self.files().choose_file(FileUse::Script),
            None => {}
        }
        self.show_browser(ui);
    }

    fn show_browser(&mut self, ui: &mut Ui) {
        let browser = &mut self.panels.browser;
        if browser.is_open && browser.folder.is_none() {
            let remembered =
                self.settings.browsed.as_ref().map(PathBuf::from).filter(|folder| folder.is_dir());
            browser.go_to(remembered.unwrap_or_else(|| self.file.folder()));
        }
        let before = browser.folder.clone();
        let clicked = browser.show(ui, self.patience);
        if browser.folder != before {
            let folder = browser.folder.as_ref().map(|folder| folder.to_string_lossy().into_owned());
            let saved = self.settings.update(|settings| settings.browsed = folder);
            self.workspace.report(saved);
        }
        if let Some((model_use, path)) = clicked.filter(|_| self.task.is_none()) {
            self.use_model(model_use, path);
        }
    }

    fn use_model(&mut self, model_use: ModelUse, path: PathBuf) {
        self.close_operation();
        match model_use {
            ModelUse::Place => self.files().place_model(&path),
            ModelUse::Stamp => self.files().load_stamp(&path),
            ModelUse::Open => self.files().open_file(&path),
        }
    }

    /// An operation is tried in the plain viewport, where it can be placed.
    fn is_rendering(&self) -> bool {
        self.view.render.is_on && self.operation.is_none()
    }

    pub(super) fn show_viewport(&mut self, ui: &mut Ui) {
        if self.is_rendering() {
            let is_paused = self.task.is_some();
            egui::CentralPanel::no_frame()
                .show(ui, |ui| self.panels.render.show(ui, &self.workspace, &mut self.view, is_paused));
            return;
        }
        self.panels.render.close();
        let is_covered = !self.dialogs.is_empty() || self.command_palette.is_some() || self.task.is_some();
        let focus = match &mut self.operation {
            Some(panel) => Focus::Operation(panel.operation.place_mut().filter(|_| !is_covered)),
            None if is_covered => Focus::Elsewhere,
            None => Focus::Tool,
        };
        egui::CentralPanel::no_frame().show(ui, |ui| {
            viewport::show(ui, &mut self.workspace, &mut self.view, self.picture.as_mut(), focus);
        });
    }

    pub(super) fn show_command_palette(&mut self) {
        let Some(picked) =
            self.command_palette.as_mut().and_then(|open| open.show(&self.context, &self.settings))
        else {
            return;
        };
        self.command_palette = None;
        self.workspace.needs_repaint = true;
        match picked {
            Picked::Found(Found::Action(action)) => self.execute(action),
            Picked::Found(Found::Generator(generator)) => self.generate(generator),
            Picked::Nothing => {}
        }
    }

    pub(super) fn generators(&self) -> Vec<Generator> {
        Generator::all(&self.data_dir)
    }
}
