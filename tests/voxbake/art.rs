//! Models and pictures to bake.

use image::RgbaImage;
use voxcade_voxel::{
    Clip, Key, Model, Node, NodeContent, Placement, Rotation, Scene, ShapeKey, Swatch, Voxel, vox,
};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const YELLOW: [u8; 4] = [255, 255, 0, 255];
pub const CLEAR: [u8; 4] = [0; 4];

/// A box whose cells hold what `color` gives, with 0 for none.
pub fn model(size: [u8; 3], color: impl Fn([u8; 3]) -> u8) -> Model {
    let cells =
        (0..size[2]).flat_map(|z| (0..size[1]).flat_map(move |y| (0..size[0]).map(move |x| [x, y, z])));
    let voxels = cells.map(|position| Voxel { position, color: color(position) });
    Model { size: size.map(u32::from), voxels: voxels.filter(|voxel| voxel.color > 0).collect() }
}

/// A box in which the same `seed` always fills the same half of the cells, with colours 1, 2 and 9.
pub fn speckled(size: [u8; 3], seed: u8) -> Model {
    model(size, |[x, y, z]| [0, 0, 0, 1, 2, 9][usize::from(blake3::hash(&[seed, x, y, z]).as_bytes()[0]) % 6])
}

/// A scene whose colours 1 to 4 are red, green, blue glass and glowing yellow.
pub fn scene(models: Vec<Model>, nodes: Vec<Node>) -> Scene {
    let mut scene = Scene { models, root: Node::group(nodes), ..Scene::default() };
    scene.colors[1..5].copy_from_slice(&[RED, GREEN, BLUE, YELLOW]);
    let mut glass = Swatch::matt([0, 0, 255]);
    let mut lamp = Swatch::matt([255, 255, 0]);
    glass.color[3] = 102;
    lamp.emission = 255;
    scene.set_swatch(3, glass);
    scene.set_swatch(4, lamp);
    scene
}

/// A file of one model.
pub fn vox_of(model: Model) -> Vec<u8> {
    vox::write(&scene(vec![model], vec![Node::shape(0)]))
}

pub fn cube(side: u8, color: u8) -> Vec<u8> {
    vox_of(model([side; 3], |_| color))
}

pub fn placed(mut node: Node, name: &str, translation: [i32; 3]) -> Node {
    node.set_name(name);
    node.keys[0].placement.translation = translation;
    node
}

/// Four parts that do not touch, with 21 voxels and 66 faces in the first of three frames: a red body
/// with a pivot, a mirrored green arm that changes shape, a glass visor and a glowing lamp that moves.
/// It also has an attachment point, a hidden part and two clips.
pub fn robot() -> Vec<u8> {
    let models = vec![
        model([4, 2, 2], |_| 1),
        model([2, 2, 1], |cell| if cell == [1, 1, 0] { 0 } else { 2 }),
        model([2, 2, 1], |_| 2),
        model([1; 3], |_| 3),
        model([1; 3], |_| 4),
    ];
    let mut body = placed(Node::shape(0), "body", [0; 3]);
    body.set_pivot(Some([0.0, 0.5, -1.0]));
    let shapes = [0, 1].map(|frame| ShapeKey { frame, model: frame as usize + 1, ..ShapeKey::default() });
    let mut arm = placed(Node::new(NodeContent::Shape(shapes.into())), "arm", [4, 0, 0]);
    arm.keys[0].placement.rotation = Rotation::mirror(0);
    let mut lamp = placed(Node::shape(4), "lamp", [0, 3, 0]);
    let raised = Placement { rotation: Rotation::quarter_turn(2), translation: [0, 3, 2] };
    lamp.keys.push(Key { frame: 2, placement: raised, ..Key::default() });
    let head = placed(Node::group(vec![placed(Node::shape(3), "visor", [0, 0, 1])]), "head", [0, 0, 2]);
    let mut muzzle = placed(Node::group(Vec::new()), "muzzle", [1, 5, 0]);
    muzzle.mark_attachment();
    let mut sketch = placed(Node::shape(0), "sketch", [20, 0, 0]);
    sketch.set_hidden(true);
    let mut scene = scene(models, vec![body, arm, lamp, head, muzzle, sketch]);
    scene.set_clips(&[Clip::new("wave", 0, 1, 4.0, true), Clip::new("lift", 1, 2, 8.0, false)]);
    vox::write(&scene)
}

pub fn png(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A PNG of one colour.
pub fn swatch_png(width: u32, height: u32, color: [u8; 4]) -> Vec<u8> {
    png(&RgbaImage::from_pixel(width, height, color.into()))
}
