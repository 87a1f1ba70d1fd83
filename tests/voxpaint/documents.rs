//! Making documents, and looking at them.

use voxcade_voxel::{CellMap, Scene, vox};
use voxpaint::script::Console;
use voxpaint::{Document, Editor};

/// Six by six by two voxels of colour 10, with colour 20 in hand.
pub const SLAB: &str = "vox.color(10) vox.box(-3, -3, 0, 2, 2, 1) vox.color(20)";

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
