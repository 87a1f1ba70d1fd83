//! The models that every test can use. Cells are in the painter's axes, where +Y is up the screen.

use voxcade_voxel::{
    Channel, Clip, Ease, Keyframe, Model, Node, NodeContent, RigClip, RigEvent, Scene, ShapeKey, Track,
    Voxel, vox,
};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

/// A box whose cells hold what `color` gives: 0 for none, then red, green and blue.
fn model(size: [u8; 3], color: impl Fn([u8; 3]) -> u8) -> Model {
    let cells =
        (0..size[2]).flat_map(|z| (0..size[1]).flat_map(move |y| (0..size[0]).map(move |x| [x, y, z])));
    let voxels = cells.map(|position| Voxel { position, color: color(position) });
    Model { size: size.map(u32::from), voxels: voxels.filter(|voxel| voxel.color > 0).collect() }
}

fn scene(models: Vec<Model>, nodes: Vec<Node>) -> Scene {
    let mut scene = Scene { models, root: Node::group(nodes), ..Scene::default() };
    scene.colors[1..4].copy_from_slice(&[RED, GREEN, BLUE]);
    scene.root.set_pivot(Some([0.0; 3]));
    scene
}

fn placed(mut node: Node, name: &str, translation: [i32; 3]) -> Node {
    node.set_name(name);
    node.keys[0].placement.translation = translation;
    node
}

/// Four units wide and one deep: red on the player's side, and green behind.
fn wall() -> Scene {
    scene(vec![model([32, 8, 2], |[_, y, _]| if y < 4 { 1 } else { 2 })], vec![Node::shape(0)])
}

/// A small red post on the left, a thin green beam off the ground, and a large blue sign on the right.
fn signpost() -> Scene {
    let cell = |[x, y, z]: [u8; 3]| match (x, y, z) {
        (0..2, 3..5, _) => 1,
        (2..24, 4, 3) => 2,
        (24.., _, 2..) => 3,
        _ => 0,
    };
    scene(vec![model([32, 8, 4], cell)], vec![Node::shape(0)])
}

/// A red hull four units wide, a green wing on its right, and the points `gun` and `nose`.
fn boss() -> Scene {
    let point = |name, translation| placed(Node::group(Vec::new()), name, translation);
    let nodes = vec![
        placed(Node::shape(0), "hull", [0; 3]),
        placed(Node::shape(1), "wing", [20, 0, 0]),
        point("gun", [-12, 0, 0]),
        point("nose", [0, 8, 0]),
    ];
    scene(vec![model([32, 4, 2], |_| 1), model([8, 4, 2], |_| 2)], nodes)
}

/// Three frames, and the clips `walk` and `fall`.
fn walker() -> Scene {
    let keys = (0..3).map(|frame| ShapeKey { frame, model: frame as usize, ..ShapeKey::default() });
    let models = (1..=3).map(|color| model([8, 8, 2 * color], |_| color)).collect();
    let mut scene = scene(models, vec![Node::new(NodeContent::Shape(keys.collect()))]);
    scene.set_clips(&[Clip::new("walk", 0, 1, 4.0, true), Clip::new("fall", 1, 2, 4.0, false)]);
    scene
}

/// A red base, and on it a green arm that reaches three units to the right, with the point `hook` at its end.
/// In one second, `swing` turns the arm to point up the screen, `spin` turns it all the way round,
/// `vanish` scales it to nothing and `fling` takes it ten units to the left. `raised` is the end of `swing`.
fn crane() -> Scene {
    let hook = placed(Node::group(Vec::new()), "hook", [24, 0, 0]);
    let mut arm =
        placed(Node::group(vec![placed(Node::shape(1), "beam", [12, 0, 0]), hook]), "arm", [0, 0, 2]);
    for (clip, channel, from, to) in [
        ("swing", Channel::Rotation, [0.0; 3], [0.0, 0.0, 90.0]),
        ("raised", Channel::Rotation, [0.0, 0.0, 90.0], [0.0, 0.0, 90.0]),
        ("spin", Channel::Rotation, [0.0; 3], [0.0, 0.0, 360.0]),
        ("vanish", Channel::Scale, [1.0; 3], [0.0; 3]),
        ("fling", Channel::Position, [0.0; 3], [-80.0, 0.0, 0.0]),
    ] {
        let mut track = Track::default();
        track.set_key(channel, Keyframe::new(0.0, from, Ease::Linear));
        track.set_key(channel, Keyframe::new(1.0, to, Ease::Linear));
        arm.set_track(clip, &track);
    }
    let models = vec![model([8, 8, 2], |_| 1), model([24, 2, 2], |_| 2)];
    let mut scene = scene(models, vec![placed(Node::shape(0), "base", [0; 3]), arm]);
    let mut clips =
        ["spin", "swing", "raised", "vanish", "fling"].map(|name| RigClip::new(name, 1.0, name == "spin"));
    clips[0].events.push(RigEvent::new(0.26, "ding"));
    scene.set_rig_clips(&clips);
    scene
}

/// Two voxels that are further apart than one grid can hold.
fn span() -> Scene {
    scene(vec![model([1; 3], |_| 1)], vec![Node::shape(0), placed(Node::shape(0), "far", [256, 0, 0])])
}

/// The models, and a manifest that renders the sprite `walker/turn`, of four frames.
pub fn files() -> Vec<(&'static str, Vec<u8>)> {
    let manifest =
        r#"{"rules": [{"match": "walker", "render": [{"name": "turn", "size": 8, "directions": 4}]}]}"#;
    let models = [
        ("wall.vox", wall()),
        ("signpost.vox", signpost()),
        ("boss.vox", boss()),
        ("walker.vox", walker()),
        ("span.vox", span()),
        ("crane.vox", crane()),
    ];
    let models = models.into_iter().map(|(name, scene)| (name, vox::write(&scene)));
    models.chain([("voxbake.json", format!("{manifest}\n").into())]).collect()
}
