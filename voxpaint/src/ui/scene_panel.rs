//! The panel on the right: parts, layers or history, above the present node's properties.

use eframe::egui::{Frame, Margin, Panel, Ui};

use super::buttons::Buttons;
use super::dialogs::Dialog;
use super::layers::LayersPanel;
use super::outliner::Outliner;
use super::style::choices;
use super::workspace::Workspace;
use super::{history, properties};

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Parts,
    Layers,
    History,
}

#[derive(Default)]
pub struct ScenePanel {
    page: Page,
    outliner: Outliner,
    layers: LayersPanel,
}

impl ScenePanel {
    pub fn rename(&mut self, workspace: &Workspace) {
        self.page = Page::Parts;
        self.outliner.rename(workspace);
    }

    pub fn forget_document(&mut self) {
        *self = Self { page: self.page, ..Self::default() };
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        buttons: &mut Buttons,
        dialogs: &mut Vec<Dialog>,
    ) {
        let frame = Frame::NONE.inner_margin(Margin::symmetric(0, 3));
        Panel::bottom("properties").frame(frame).show(ui, |ui| properties::show(ui, workspace));
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            choices(
                ui,
                &mut self.page,
                [(Page::Parts, "Parts"), (Page::Layers, "Layers"), (Page::History, "History")],
            );
        });
        match self.page {
            Page::Parts => self.outliner.show(ui, workspace, buttons, dialogs),
            Page::Layers => self.layers.show(ui, workspace),
            Page::History => history::show(ui, workspace),
        }
    }
}
