//! Hiding and showing nodes, and the layers of files from MagicaVoxel.

use voxcade_voxel::Layer;

use super::state::Editor;

const NO_LAYER: i32 = -1;

/// A layer that hides what is on it.
#[derive(Clone, Debug)]
pub struct HiddenLayer {
    pub id: i32,
    pub name: String,
    /// How many nodes are on it.
    pub members: usize,
}

fn is_hidden(layer: &Layer) -> bool {
    layer.attributes.get("_hidden").is_some_and(|value| value.trim() == "1")
}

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
                let visible = self.document.scene.layers.iter().find(|layer| !is_hidden(layer));
                let id = visible.map_or(NO_LAYER, |layer| layer.id);
                if let Some(node) = self.document.node_mut(path) {
                    node.layer = id;
                }
            }
        }
    }

    pub fn hidden_layer(&self, path: &[usize]) -> Option<HiddenLayer> {
        let scene = &self.document.scene;
        let id = self.document.node(path)?.layer;
        let layer = scene.layers.iter().find(|layer| layer.id == id && is_hidden(layer))?;
        Some(HiddenLayer {
            id,
            name: layer.attributes.get("_name").cloned().unwrap_or_else(|| id.to_string()),
            members: scene.root.descendants().filter(|node| node.layer == id).count(),
        })
    }

    /// Shows all nodes of a layer that are not hidden themselves.
    pub fn show_layer(&mut self, id: i32) {
        for layer in &mut self.document.scene_mut().layers {
            if layer.id == id {
                layer.attributes.remove("_hidden");
            }
        }
    }
}
