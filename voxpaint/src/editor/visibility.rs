//! Hiding and showing nodes.

use super::layers::{LayerInfo, NO_LAYER};
use super::state::Editor;

impl Editor {
    /// Shows or hides one node. One that is shown on a hidden layer leaves that layer, unless it is alone
    /// there.
    pub fn set_hidden(&mut self, path: &[usize], hidden: bool) {
        let Some(node) = self.document.node_mut(path) else { return };
        node.set_hidden(hidden);
        if hidden {
            return;
        }
        match self.hidden_layer(path) {
            None => {}
            Some(layer) if layer.members == 1 => self.show_layer(layer.id),
            Some(_) => {
                let visible = self.document.scene.layers.iter().find(|layer| !layer.hidden());
                let id = visible.map_or(NO_LAYER, |layer| layer.id);
                if let Some(node) = self.document.node_mut(path) {
                    node.layer = id;
                }
            }
        }
    }

    /// The layer that hides a node.
    pub fn hidden_layer(&self, path: &[usize]) -> Option<LayerInfo> {
        let id = self.document.node(path)?.layer;
        self.document.scene.layers.iter().find(|layer| layer.id == id && layer.hidden())?;
        self.layers().into_iter().find(|layer| layer.id == id && layer.is_hidden)
    }

    /// Shows all nodes of a layer that are not hidden themselves.
    pub fn show_layer(&mut self, id: i32) {
        self.edit_layer(id, |layer| layer.set_hidden(false));
    }
}
