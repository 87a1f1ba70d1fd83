//! A scene as a plain list of parts, for the formats that have no tree, and what that loses.

use voxcade_voxel::{Bounds, Cell, MAX_SIDE, Model, Node, Placement, Scene};

use crate::formats::RIG_LOSS;

/// The pieces of a longer part stay apart. Other programs refuse a larger box, or take memory for all of it.
const LONGEST_JOINED: i32 = 2047;

/// The voxels of a node in the first frame. There is at least one.
pub struct FlatPart<'a> {
    /// Its own, or else that of the nearest group above it that has one.
    name: &'a str,
    pub is_hidden: bool,
    /// Several for a part that was split. Each has the placement from its cells to the scene's.
    pieces: Vec<(&'a Model, Placement)>,
}

/// In the scene's order, hidden ones included.
pub fn flat_parts(scene: &Scene) -> Vec<FlatPart<'_>> {
    let mut parts = Vec::new();
    let mut pending = vec![(&scene.root, "", false, Placement::default())];
    while let Some((node, name, is_hidden, parent)) = pending.pop() {
        let name = if node.name().is_empty() { name } else { node.name() };
        let is_hidden = is_hidden || scene.hides(node);
        let placed = parent * node.placement_at(0);
        let pieces = match joined(scene, node, placed) {
            Some(pieces) => pieces,
            None => {
                pending.extend(node.children().iter().rev().map(|child| (child, name, is_hidden, placed)));
                Vec::from_iter(piece(scene, node, parent))
            }
        };
        if !pieces.is_empty() {
            parts.push(FlatPart { name, is_hidden, pieces });
        }
    }
    parts
}

fn piece<'a>(scene: &'a Scene, node: &Node, parent: Placement) -> Option<(&'a Model, Placement)> {
    let model = scene.models.get(node.model_at(0)?).filter(|model| !model.voxels.is_empty())?;
    Some((model, parent * node.placement_at(0) * Placement::at(model.corner())))
}

/// The pieces of a group that is no more than one part which had to be split.
fn joined<'a>(scene: &'a Scene, group: &Node, placed: Placement) -> Option<Vec<(&'a Model, Placement)>> {
    let is_plain =
        |child: &Node| child.children().is_empty() && child.name().is_empty() && !scene.hides(child);
    if !group.is_seamless() || !group.children().iter().all(is_plain) {
        return None;
    }
    let pieces: Vec<_> = group.children().iter().filter_map(|child| piece(scene, child, placed)).collect();
    canvas_of(&pieces)?.size().iter().all(|&side| side <= LONGEST_JOINED).then_some(pieces)
}

fn canvas_of(pieces: &[(&Model, Placement)]) -> Option<Bounds> {
    let canvases = pieces.iter().map(|(model, placement)| {
        placement
            .bounds(Bounds { min: [0; 3], max: model.size.map(|side| side.min(MAX_SIDE as u32) as i32 - 1) })
    });
    canvases.reduce(Bounds::union)
}

impl FlatPart<'_> {
    /// Its name, cut to at most this many bytes.
    pub fn name_within(&self, bytes: usize) -> &str {
        &self.name[..self.name.floor_char_boundary(bytes)]
    }

    /// The box of its models, in the scene.
    pub fn canvas(&self) -> Bounds {
        canvas_of(&self.pieces).expect("a part has a piece")
    }

    /// Each with its cell in the scene. Of two in one cell, the later counts.
    pub fn voxels(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.pieces.iter().flat_map(|&(model, placement)| {
            model.voxels.iter().map(move |voxel| (placement.cell(voxel.cell()), voxel.color))
        })
    }

    /// The cell values that its voxels have.
    pub fn colors(&self) -> Vec<u8> {
        let mut is_used = [false; 256];
        for voxel in self.pieces.iter().flat_map(|(model, _)| &model.voxels) {
            is_used[usize::from(voxel.color)] = true;
        }
        (1..=u8::MAX).filter(|&color| is_used[usize::from(color)]).collect()
    }
}

/// What a scene has that no list of parts holds.
pub fn losses(scene: &Scene, longest_name: usize) -> Vec<&'static str> {
    let nodes = || scene.root.descendants();
    let below_root = || nodes().skip(1);
    let is_group =
        |node: &Node| !node.children().is_empty() && joined(scene, node, Placement::default()).is_none();
    let is_empty =
        |node: &Node| node.children().is_empty() && piece(scene, node, Placement::default()).is_none();
    let features = [
        (scene.frame_count() > 1, "every frame but the first"),
        (!scene.clips().is_empty(), "clips"),
        (!scene.durations().is_empty(), "the frames' durations"),
        (!scene.rig_clips().is_empty(), RIG_LOSS),
        (below_root().any(is_group), "groups"),
        (nodes().any(|node| node.pivot().is_some()), "pivots"),
        (below_root().any(is_empty), "attachment points and empty parts"),
        (nodes().any(Node::locked), "locks"),
        (nodes().any(|node| node.name().len() > longest_name), "the ends of long names"),
        (!scene.other_chunks.is_empty(), "MagicaVoxel's cameras and settings"),
    ];
    features.into_iter().filter(|&(is_used, _)| is_used).map(|(_, feature)| feature).collect()
}
