//! Layers: named sets of nodes that are hidden together, as MagicaVoxel has them.

use voxcade_voxel::Layer;

use super::budget::text_bytes;
use super::refusal::Refusal;
use super::state::Editor;

pub(super) const NO_LAYER: i32 = -1;
const MAX_LAYERS: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct LayerInfo {
    pub id: i32,
    pub name: String,
    pub is_hidden: bool,
    /// How many nodes are on it.
    pub members: usize,
}

impl Editor {
    pub fn layers(&self) -> Vec<LayerInfo> {
        let scene = &self.document.scene;
        let mut members = std::collections::BTreeMap::<i32, usize>::new();
        for node in scene.root.descendants() {
            *members.entry(node.layer).or_default() += 1;
        }
        let describe = |layer: &Layer| LayerInfo {
            id: layer.id,
            name: if layer.name().is_empty() {
                format!("layer {}", layer.id)
            } else {
                layer.name().to_owned()
            },
            is_hidden: layer.hidden(),
            members: members.get(&layer.id).copied().unwrap_or(0),
        };
        scene.layers.iter().map(describe).collect()
    }

    /// Returns its id. Nodes of a file may name a layer that it lacks, so those ids are not taken.
    pub fn add_layer(&mut self, name: &str) -> Result<i32, Refusal> {
        let scene = &self.document.scene;
        if scene.layers.len() >= MAX_LAYERS {
            return Err(Refusal::TooManyLayers);
        }
        self.budget.hold(text_bytes(name))?;
        let on_nodes = scene.root.descendants().map(|node| node.layer);
        let taken: std::collections::BTreeSet<_> =
            scene.layers.iter().map(|layer| layer.id).chain(on_nodes).collect();
        let id = (0..).find(|id| !taken.contains(id)).unwrap_or_default();
        let mut layer = Layer { id, ..Layer::default() };
        layer.set_name(name);
        self.document.scene_mut().layers.push(layer);
        Ok(id)
    }

    pub fn edit_layer(&mut self, id: i32, change: impl Fn(&mut Layer)) {
        self.document.scene_mut().layers.iter_mut().filter(|layer| layer.id == id).for_each(change);
    }

    /// Its nodes stay, on no layer.
    pub fn delete_layer(&mut self, id: i32) {
        self.document.scene_mut().layers.retain(|layer| layer.id != id);
        self.document.each_node(|node| {
            if node.layer == id {
                node.layer = NO_LAYER;
            }
        });
    }

    /// Puts the chosen nodes on a layer, or on none.
    pub fn move_to_layer(&mut self, id: Option<i32>) {
        for path in self.chosen() {
            if let Some(node) = self.document.node_mut(&path) {
                node.layer = id.unwrap_or(NO_LAYER);
            }
        }
    }

    pub fn choose_layer(&mut self, id: i32) {
        let mut members = self.document.paths();
        members.retain(|path| self.document.node(path).is_some_and(|node| node.layer == id));
        if !members.is_empty() {
            self.choose_all(members);
        }
    }
}
