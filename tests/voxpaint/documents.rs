//! Making documents, and looking at them.

use glam::Vec3;
use voxcade_voxel::{CellMap, Node, NodeContent, Scene, vox};
use voxpaint::script::Console;
use voxpaint::{Document, Editor};

/// Six by six by two voxels of colour 10, with colour 20 in hand.
pub const SLAB: &str = "vox.color(10) vox.box(-3, -3, 0, 2, 2, 1) vox.color(20)";

/// A body on two legs of three parts. The hips are at X ±2 and Z 9, the knees at Z 5 and the ankles at Z 1.
pub const FIGURE: &str = "vox.rename('body') vox.box(-3, -1, 9, 2, 0, 12) vox.pivot(0, 0, 9)
    for _, side in { 'left', 'right' } do
        local x, parent = if side == 'left' then -2 else 2, 'body'
        for _, bone in { { 'thigh', 5, 9 }, { 'shin', 1, 5 }, { 'foot', 0, 1 } } do
            vox.addPart(`{side} {bone[1]}`) vox.box(x - 1, -1, bone[2], x, 0, bone[3] - 1)
            vox.pivot(x, 0, bone[3]) vox.parent(parent)
            parent = `{side} {bone[1]}`
        end
    end ";

#[track_caller]
pub fn run(editor: &mut Editor, script: &str) {
    Console::default().run(editor, "test", script).unwrap();
}

/// An editor whose history starts after `script`.
#[track_caller]
pub fn made(script: &str) -> Editor {
    let mut scripted = Editor::new(Document::default());
    run(&mut scripted, script);
    let mut editor = Editor::new(scripted.document);
    editor.color = scripted.color;
    editor
}

/// The voxels that `script` draws.
#[track_caller]
pub fn cells(script: &str) -> CellMap {
    shown(&made(script).document, 0)
}

pub fn bytes(document: &Document) -> Vec<u8> {
    vox::write(&document.to_scene())
}

#[track_caller]
pub fn scene(bytes: &[u8]) -> Scene {
    vox::read(bytes).unwrap().scene
}

/// The voxels that the viewport shows at a frame.
pub fn shown(document: &Document, frame: u32) -> CellMap {
    let mut cells = CellMap::default();
    for part in document.visible_parts(frame) {
        cells.extend(
            document.cels[part.cel].cells.iter().map(|(cell, color)| (part.placement.cell(cell), color)),
        );
    }
    cells
}

/// Every node but the root, parents first, with a `>` for each group around it.
pub fn outline(document: &Document) -> Vec<String> {
    let line = |path: &Vec<usize>| ">".repeat(path.len() - 1) + document.node(path).unwrap().name();
    document.paths()[1..].iter().map(line).collect()
}

pub fn node_mut<'a>(scene: &'a mut Scene, path: &[usize]) -> &'a mut Node {
    path.iter().fold(&mut scene.root, |node, &index| match &mut node.content {
        NodeContent::Group(children) => &mut children[index],
        NodeContent::Shape(_) => panic!("a shape has no children"),
    })
}

/// Where a node's pivot is at a time of a clip.
#[track_caller]
pub fn seen_pivot(editor: &Editor, name: &str, clip: &str, time: f32) -> Vec3 {
    editor.document.seen_pivot(&editor.document.find(name).unwrap(), 0, &editor.pose_at(clip, time))
}

/// Keys are rounded to a hundredth.
#[track_caller]
pub fn assert_near(found: Vec3, wanted: [f32; 3]) {
    assert!(found.distance(wanted.into()) < 0.01, "{found} is not {wanted:?}");
}
