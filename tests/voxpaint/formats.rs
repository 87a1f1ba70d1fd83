//! Other editors' models: opening, importing, and saving without a silent loss.

use pipeline::formats::Format;
use voxcade_harness::Sandbox;
use voxcade_voxel::{Scene, Swatch};
use voxpaint::Refusal;

use crate::documents::{SLAB, bytes, made, outline, shown};
use crate::model_files::qubicle::{Flags, Matrix, qb};
use crate::model_files::{figures, goxel, vxm};
use crate::painter::Painter;

const QUESTION: &str = "This format cannot hold everything";

fn figure(name: &str) -> Vec<u8> {
    figures().into_iter().find(|(own, _)| own == name).unwrap().1
}

fn opened(name: &str, file: &[u8]) -> Painter {
    let mut painter = Painter::with("");
    painter.sandbox.write(name, file);
    painter.drop_file(painter.sandbox.path(name));
    painter
}

fn on_disk(painter: &Painter, name: &str) -> Scene {
    Format::of(name.as_ref()).unwrap().read_scene(&painter.sandbox.read(name)).unwrap().scene
}

fn run(painter: &mut Painter, script: &str) {
    painter.sandbox.write("edit.luau", script);
    painter.drop_file(painter.sandbox.path("edit.luau"));
    assert!(painter.app().is_modified());
}

#[test]
fn every_format_opens_from_the_dialog() {
    let mut painter = Painter::with("");
    let mut files = figures();
    files.dedup_by_key(|(name, _)| name.rsplit('.').next().unwrap().to_owned());
    for (name, bytes) in files {
        painter.sandbox.write(&name, bytes);
        painter.keys("Ctrl+O");
        painter.enter_path(&name);
        assert!(painter.app().path().unwrap().ends_with(&name) && painter.cells().count() == 7, "{name}");
    }
}

#[test]
fn a_model_dropped_on_another_is_opened_or_imported_as_one_step() {
    let mut painter = Painter::with(SLAB);
    painter.sandbox.write("lamp.qb", qb(Flags::default(), &[Matrix::figure("arms", [20, 0, 0])]));
    painter.drop_file(painter.sandbox.path("lamp.qb"));
    painter.press("Import");
    painter.menu("File", "Import a model");
    painter.enter_path("lamp.qb");
    let document = painter.app().workspace.editor.committed();
    assert_eq!(outline(document), ["part", "lamp", ">arms", "lamp 2", ">arms"]);
    assert_eq!((painter.cells().count(), painter.app().path()), (79, None));
    assert_eq!(document.scene.swatch(painter.cells().get([-21, 0, 0])), Swatch::matt([255, 0, 0]));
    painter.keys("Ctrl+Z Ctrl+Z");
    assert_eq!(painter.cells().count(), 72);

    painter.drop_file(painter.sandbox.path("lamp.qb"));
    painter.press("Open");
    assert_eq!(painter.cells().count(), 7);
}

#[test]
fn an_import_keeps_materials_hidden_parts_frames_and_the_colours_in_use() {
    let mut editor = made(SLAB);
    let slab = editor.document.scene.swatch(10);
    let layers =
        voxpaint::files::parse("a.vxm".as_ref(), &vxm::file(12, &[("on", true), ("off", false)])).unwrap();
    editor.import_model("layers", &layers.document).unwrap();
    let moving = made("vox.brush(9, 9, 9) vox.addFrame() vox.brush(9, 9, 10) vox.clip('grow', 0, 1, 4)");
    editor.import_model("moving", &moving.document).unwrap();

    let saved = crate::documents::scene(&bytes(&editor.document));
    assert_eq!((saved.swatch(10), saved.swatch(saved.flatten(0).get([0, 0, 1])).emission), (slab, 255));
    assert!(saved.root.descendants().any(|node| node.name() == "off" && node.hidden()));
    assert_eq!(shown(&editor.document, 1).count(), shown(&editor.document, 0).count() + 1);
    assert_eq!(saved.clips()[0].name, "grow");
    assert_eq!(editor.import_model("empty", &made("").document), Err(Refusal::ModelIsEmpty));
}

#[test]
fn a_save_that_loses_nothing_asks_nothing() {
    let mut painter = opened("a.qb", &figure("plain.qb"));
    run(&mut painter, "vox.brush(-2, 2, 1)");
    painter.keys("Ctrl+S");
    assert!(!painter.app().is_modified());
    assert_eq!(on_disk(&painter, "a.qb").facts().voxels, 8);
}

#[test]
fn a_save_that_would_lose_something_says_what_and_asks_once_for_each_loss() {
    let original = figure("plain.qb");
    let mut painter = opened("a.qb", &original);
    run(&mut painter, "vox.addFrame()");
    painter.keys("Ctrl+S");
    assert!(painter.says(QUESTION) && painter.says("every frame but the first"));
    painter.keys("Escape Ctrl+S");
    assert!(painter.sandbox.read("a.qb") == original && painter.app().is_modified());
    painter.press("Save anyway");
    assert!(painter.sandbox.read("a.qb") != original && !painter.app().is_modified());

    run(&mut painter, "vox.addFrame()");
    painter.keys("Ctrl+S");
    assert!(!painter.says(QUESTION) && painter.says("Saved, without every frame but the first"));

    run(&mut painter, "vox.material(1, 'glow', 1)");
    painter.keys("Ctrl+S");
    assert!(painter.says("materials"));
    painter.keys("Enter Enter");
    assert_eq!(on_disk(&painter, "a.vox").frame_count(), 3);
}

#[test]
fn what_only_the_file_has_counts_as_a_loss() {
    let rainbow = Matrix {
        name: "",
        position: [0; 3],
        size: [20, 20, 1],
        color: |[x, y, _]| Some([x as u8, y as u8, 0]),
    };
    let cases = [
        ("a.qb", qb(Flags::default(), &[rainbow]), "the exact colours"),
        ("a.gox", [figure("v2.gox"), goxel::chunk("CAMR", &[])].concat(), "cameras"),
        ("a.vox", figure("slab6.vox"), "Slab6 format"),
    ];
    for (name, file, loss) in cases {
        let mut painter = opened(name, &file);
        painter.keys("Ctrl+S");
        assert!(painter.says(QUESTION) && painter.says(loss) && painter.sandbox.read(name) == file, "{name}");
    }
}

#[test]
fn a_format_that_is_only_read_is_saved_as_a_vox_beside_it() {
    let mut painter = opened("a.kv6", &figure("a.kv6"));
    painter.keys("Ctrl+S Enter");
    assert_eq!(painter.sandbox.read("a.kv6"), figure("a.kv6"));
    assert_eq!(on_disk(&painter, "a.vox").facts().voxels, 7);
}

#[test]
fn an_export_over_a_file_asks_before_it_loses_anything() {
    let mut painter = Painter::with("vox.brush(0, 0, 0) vox.addFrame()");
    painter.sandbox.write("a.gox", figure("v2.gox"));
    painter.keys("Ctrl+E Enter");
    painter.enter_path("a.gox");
    painter.press("Replace");
    assert!(painter.says("every frame but the first") && on_disk(&painter, "a.gox").facts().voxels == 7);
    painter.press("Export anyway");
    assert_eq!(on_disk(&painter, "a.gox").facts().voxels, 1);
}

#[test]
fn a_script_warns_of_what_its_output_loses() {
    let sandbox = Sandbox::default();
    sandbox.write("a.qbt", figure("plain.qbt"));
    sandbox.write("nothing.luau", "");
    sandbox
        .run("voxpaint a.qbt --script nothing.luau -o a.qb")
        .fails(0, &["warning: a.qb: writing it has lost pivots"]);
    sandbox.run("voxpaint a.qb --script nothing.luau -o a.qbt").fails(1, &["the name must end in"]);
}
