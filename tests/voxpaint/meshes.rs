//! Polygon meshes: the dialog that previews their size, and what becomes of their voxels and their files.

use serde_json::json;
use voxcade_harness::Sandbox;
use voxcade_voxel::Swatch;

use crate::documents::{SLAB, outline, scene};
use crate::mesh_file as file;
use crate::painter::Painter;

const QUESTION: &str = "Voxelise a mesh";

fn dropped(script: &str, name: &str, bytes: impl AsRef<[u8]>) -> Painter {
    let mut painter = Painter::with(script);
    painter.sandbox.write(name, bytes);
    painter.drop_file(painter.sandbox.path(name));
    painter
}

fn wait_for_preview(painter: &mut Painter) {
    while painter.says("Voxelising…") {
        std::thread::yield_now();
        painter.ui.run_steps(1);
    }
}

fn set_size(painter: &mut Painter, size: u32) {
    painter.press("Size");
    painter.keys("Ctrl+A");
    painter.send(eframe::egui::Event::Text(size.to_string()));
    painter.keys("Tab");
    wait_for_preview(painter);
}

#[test]
fn every_format_opens_from_the_dialog_and_imports_by_a_drop() {
    let mut text = file::gltf();
    text["buffers"][0]["uri"] = json!("box.bin");
    let files = [
        ("a.obj", file::obj("", "").into_bytes(), [64, 16, 32]),
        ("b.glb", file::glb(&file::gltf()), [64, 16, 32]),
        ("c.gltf", text.to_string().into_bytes(), [64, 16, 32]),
        ("d.STL", file::binary_stl(b"", 0), [64, 32, 16]),
        ("e.ply", file::ply("ascii", [9; 3]), [64, 32, 16]),
    ];
    let mut painter = Painter::with("");
    painter.sandbox.write("box.bin", file::gltf_buffer());
    for (name, bytes, size) in files {
        painter.sandbox.write(name, bytes);
        painter.keys("Ctrl+O");
        painter.enter_path(name);
        painter.press("Open");
        assert!(painter.app().path().unwrap().ends_with(name));
        assert_eq!(painter.cells().bounds().unwrap().size(), size, "{name}");

        painter.drop_file(painter.sandbox.path(name));
        painter.press("Import");
        assert!(painter.says(QUESTION));
        painter.press("Import");
        assert_eq!(outline(painter.app().workspace.editor.committed())[1], name[..1]);
        painter.keys("Ctrl+Z");
    }
}

#[test]
fn the_preview_follows_the_settings_and_is_what_opens() {
    let mut painter = dropped("", "box.glb", file::glb(&file::gltf()));
    assert!(painter.says("box.glb has 12 triangles") && painter.says("64 × 16 × 32"));
    set_size(&mut painter, 16);
    assert!(painter.says("16 × 4 × 8") && painter.says("344 voxels"));
    painter.press("Solid");
    painter.press("Z is up");
    wait_for_preview(&mut painter);
    assert!(painter.says("16 × 8 × 4") && painter.says("512 voxels"));

    painter.keys("Enter");
    assert_eq!(painter.cells().count(), 512);
    let document = painter.app().workspace.editor.committed();
    assert_eq!(document.scene.swatch(painter.cells().get([0, 0, 0])), Swatch::matt([255, 0, 0]));
}

#[test]
fn each_object_can_be_a_part() {
    let mut painter = dropped("", "two.stl", file::text_stl("hull") + &file::text_stl("wing"));
    painter.press("A part for each object");
    wait_for_preview(&mut painter);
    assert!(painter.says("in 2 parts"));
    painter.keys("Enter");
    assert_eq!(outline(painter.app().workspace.editor.committed()), ["hull", "wing"]);
}

#[test]
fn a_missing_material_is_told_and_a_cancel_changes_nothing() {
    let mut painter = dropped(SLAB, "box.obj", file::obj("mtllib gone.mtl", ""));
    painter.press("Open");
    wait_for_preview(&mut painter);
    assert!(painter.says("`gone.mtl` was not found"));
    painter.keys("Escape");
    assert_eq!((painter.cells().count(), painter.app().path()), (72, None));
}

#[test]
fn a_size_past_a_limit_is_refused_and_another_can_be_chosen() {
    let sheets = "v 0 0 0\nv 1 0 0\nv 0 1 0\n".to_owned() + &"f 1 2 3\n".repeat(200);
    let mut painter = dropped("", "sheets.obj", sheets);
    set_size(&mut painter, 1024);
    assert!(painter.says("Too large") && painter.says("choose a smaller size"));
    painter.press("Open");
    painter.press("OK");
    set_size(&mut painter, 2);
    painter.press("Open");
    assert_eq!(painter.cells().count(), 3);
}

#[test]
fn a_damaged_mesh_is_refused_by_name() {
    let painter = dropped("", "cut.stl", &file::binary_stl(b"", 0)[..200]);
    assert!(painter.says("cut.stl: cannot read this STL file") && !painter.says(QUESTION));
}

#[test]
fn a_mesh_that_is_dropped_with_its_materials_takes_them() {
    let mut painter = Painter::with("");
    painter.sandbox.write("box.mtl", "newmtl leaf\nKd 0 1 0\n");
    painter.sandbox.write("box.obj", file::obj("mtllib box.mtl\nusemtl leaf", ""));
    painter.drop_files(["box.mtl", "box.obj"].map(|name| painter.sandbox.path(name)));
    painter.press("Open");
    let document = painter.app().workspace.editor.committed();
    assert_eq!(document.scene.swatch(painter.cells().get([0, 0, 0])), Swatch::matt([0, 255, 0]));
}

#[test]
fn a_save_goes_beside_the_mesh_and_an_export_over_it_asks() {
    let original = file::glb(&file::gltf());
    let mut painter = dropped("", "box.glb", &original);
    painter.keys("Enter Ctrl+S Enter");
    assert_eq!(scene(&painter.sandbox.read("box.vox")).facts().size, [64, 16, 32]);

    painter.keys("Ctrl+E Enter Enter");
    painter.press("Replace");
    assert!(painter.says("the polygons and textures") && painter.sandbox.read("box.glb") == original);
    painter.press("Export anyway");
    assert_ne!(painter.sandbox.read("box.glb"), original);
}

#[test]
fn a_script_takes_a_mesh_at_the_usual_size_and_writes_over_its_own_exports_quietly() {
    let sandbox = Sandbox::default();
    sandbox.write("box.ply", file::ply("ascii", [9; 3]));
    sandbox.write("nothing.luau", "");
    sandbox
        .run("voxpaint box.ply --script nothing.luau -o box.vox")
        .fails(0, &["64 voxels along its longest"]);
    assert_eq!(scene(&sandbox.read("box.vox")).facts().size, [64, 32, 16]);
    for output in ["a.glb", "a.obj"].repeat(2) {
        assert_eq!(sandbox.run(&format!("voxpaint box.vox --script nothing.luau -o {output}")).stderr, "");
    }
}
