//! Which way a model faces, and where its origin is. Packs, pictures and exports all come through here.

use std::array::from_fn;

use voxcade_pack::{Model, Part, PartKey};
use voxcade_voxel::{Key, MAX_SIDE, Node, NodeContent, Placement, Rotation, Scene};

use crate::manifest::{Front, ModelOrigin};

/// The quarter turns, anticlockwise from above, that take `front` to +Y.
pub fn turns_to_front(front: Front) -> u8 {
    match front {
        Front::PosY => 0,
        Front::PosX => 1,
        Front::NegY => 2,
        Front::NegX => 3,
    }
}

/// With Z up.
fn rotation_of(turns: u8) -> Rotation {
    (0..turns).fold(Rotation::IDENTITY, |turned, _| turned * Rotation::quarter_turn(2))
}

/// Makes the scene what it would be had it been drawn facing +Y. Its voxels turn and its nodes do not, so
/// that an attachment point looks the way that the model does.
pub fn turn_scene(scene: &mut Scene, front: Front) {
    let turn = rotation_of(turns_to_front(front));
    if turn == Rotation::IDENTITY {
        return;
    }
    turn_tracks(&mut scene.root, turn);
    // A model that states too large a size has its voxels off its middle, and no room for them on the other side.
    if scene.models.iter().any(|model| model.size.iter().any(|&side| side as usize > MAX_SIDE)) {
        return turn_root(&mut scene.root, turn);
    }
    for model in &mut scene.models {
        turn_voxels(model, turn);
    }
    turn_node(&mut scene.root, turn);
}

/// Keys are along the model's axes, so they turn with it whichever way its nodes do.
fn turn_tracks(node: &mut Node, turn: Rotation) {
    for (clip, track) in node.tracks() {
        node.set_track(&clip, &track.turned(turn));
    }
    if let NodeContent::Group(children) = &mut node.content {
        for child in children {
            turn_tracks(child, turn);
        }
    }
}

fn turn_root(root: &mut Node, turn: Rotation) {
    if root.keys.is_empty() {
        root.keys.push(Key::default());
    }
    for key in &mut root.keys {
        key.placement = Placement::from(turn) * key.placement;
    }
}

fn turn_voxels(model: &mut voxcade_voxel::Model, turn: Rotation) {
    let into_node = Placement::at(model.corner());
    // The middle of an odd side is rounded down, so a reversed one needs a cell more.
    let turned_size = turn.apply(model.size.map(|side| side as i32));
    model.size = turned_size.map(|side| side.unsigned_abs().next_multiple_of(if side < 0 { 2 } else { 1 }));
    let placement = Placement::at(model.corner()).inverse() * turn.into() * into_node;
    for voxel in &mut model.voxels {
        voxel.position = placement.cell(voxel.cell()).map(|c| c as u8);
    }
}

fn turn_node(node: &mut Node, turn: Rotation) {
    for key in &mut node.keys {
        key.placement = Placement::from(turn) * key.placement * turn.inverse().into();
    }
    node.set_pivot(node.pivot().map(|pivot| turn.apply(pivot)));
    if let NodeContent::Group(children) = &mut node.content {
        for child in children {
            turn_node(child, turn);
        }
    }
}

/// Turns a model that is baked already, by its root. What a rule has turned it by counts towards that.
#[cfg(feature = "export")]
pub fn turn_model(model: &mut Model, front: Front) {
    let to_pack = Rotation::Z_UP_TO_Y_UP;
    let turns = turns_to_front(front);
    let turn = to_pack * rotation_of(turns) * rotation_of(model.turns).inverse() * to_pack.inverse();
    model.turns = turns;
    for key in &mut model.parts[0].keys {
        let placement = Placement::from(turn) * key.placement();
        key.rotation = placement.rotation.rows();
        key.translation = placement.translation;
    }
    for track in model.parts.iter_mut().flat_map(|part| part.tracks.values_mut()) {
        *track = track.turned(turn);
    }
    model.origin = turn.apply(model.origin);
    let [a, b] = model.bounds.map(|corner| turn.apply(corner));
    model.bounds = [from_fn(|axis| a[axis].min(b[axis])), from_fn(|axis| a[axis].max(b[axis]))];
}

/// Chooses the model's origin, and makes it the root's pivot and the zero of every export. A root that has
/// keys must go on turning about its own pivot, so it gets a new root above it.
pub fn anchor(model: &mut Model, origin: ModelOrigin) {
    let [low, high] = model.bounds.map(|corner| corner.map(|c| c as f32));
    let middle: [f32; 3] = from_fn(|axis| (low[axis] + high[axis]) / 2.0);
    model.origin = match origin {
        ModelOrigin::Pivot => model.origin,
        ModelOrigin::Center => middle,
        ModelOrigin::Bottom => [middle[0], low[1], middle[2]],
    };
    let root = &model.parts[0];
    if !root.tracks.is_empty() && root.keys[0].placement().point(root.pivot) != model.origin {
        add_root(model);
    }
    let root = &mut model.parts[0];
    // Adding zero turns −0 into 0.
    root.pivot = root.keys[0].placement().inverse().point(model.origin).map(|c| c + 0.0);
    model.anchored = true;
}

fn add_root(model: &mut Model) {
    for part in &mut model.parts {
        part.parent = Some(part.parent.map_or(0, |parent| parent + 1));
    }
    let mut key = PartKey::default();
    key.rotation = Rotation::IDENTITY.rows();
    let mut root = Part::default();
    root.keys.push(key);
    model.parts.insert(0, root);
}

/// Does to a scene what [`anchor`] does above a root that has keys. The clips stay on the root.
#[cfg(feature = "export")]
pub fn add_root_node(scene: &mut Scene) {
    let root = &mut scene.root;
    let mut lowered = Node::group(Vec::new());
    std::mem::swap(&mut lowered.content, &mut root.content);
    std::mem::swap(&mut lowered.keys, &mut root.keys);
    lowered.set_name(root.name());
    root.set_name("");
    lowered.set_pivot(root.pivot());
    if root.is_seamless() {
        lowered.mark_seamless();
    }
    for (clip, track) in root.tracks() {
        lowered.set_track(&clip, &track);
        root.set_track(&clip, &voxcade_voxel::Track::default());
    }
    root.content = NodeContent::Group(vec![lowered]);
}
