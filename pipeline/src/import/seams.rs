//! The pieces of a part that was too long for one model are meshed with each other as neighbours. So no
//! faces lie in a cut, and the shading goes on across it.

use std::collections::BTreeMap;

use voxcade_voxel::{Bounds, Cell, CellMap, Model, Node, Placement, Scene};

/// By the index of a model, the voxels next to its box, in its own cells.
pub type Neighbours = BTreeMap<usize, Vec<(Cell, u8)>>;

/// A model that stands still in its group, and that nothing else shows.
struct Piece<'a> {
    index: usize,
    model: &'a Model,
    /// The box around its voxels.
    filled: Bounds,
    to_group: Placement,
}

/// `nodes` are those of the scene that are baked.
pub fn neighbours<'a>(scene: &'a Scene, nodes: impl Iterator<Item = &'a Node> + Clone) -> Neighbours {
    let mut uses = BTreeMap::<usize, usize>::new();
    for key in nodes.clone().flat_map(Node::shape_keys) {
        *uses.entry(key.model).or_default() += 1;
    }
    let mut neighbours = Neighbours::new();
    for group in nodes.filter(|node| node.is_seamless()) {
        let shown = group.children().iter().filter(|child| !scene.hides(child));
        let pieces: Vec<_> =
            shown.filter_map(|child| piece(scene, child)).filter(|piece| uses[&piece.index] == 1).collect();
        let mut rims = CellMap::default();
        for piece in &pieces {
            let inside = piece.filled.grown(-1);
            let rim = piece.model.voxels.iter().filter(|voxel| !inside.contains(voxel.cell()));
            rims.extend(rim.map(|voxel| (piece.to_group.cell(voxel.cell()), voxel.color)));
        }
        for piece in &pieces {
            let to_model = piece.to_group.inverse();
            let near = rims.within(piece.to_group.bounds(piece.filled.grown(1)));
            let near = near.map(|(cell, color)| (to_model.cell(cell), color));
            neighbours.insert(piece.index, near.filter(|&(cell, _)| !piece.filled.contains(cell)).collect());
        }
    }
    neighbours
}

fn piece<'a>(scene: &'a Scene, node: &Node) -> Option<Piece<'a>> {
    let [key] = node.shape_keys() else { return None };
    if node.keys.len() > 1 || !node.tracks().is_empty() {
        return None;
    }
    let model = scene.models.get(key.model)?;
    let [min, max] = model.extent()?.map(|corner| corner.map(i32::from));
    let to_group = node.placement_at(0) * Placement::at(model.corner());
    Some(Piece { index: key.model, model, filled: Bounds { min, max }, to_group })
}
