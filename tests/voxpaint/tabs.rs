//! Several documents, what passes between them, and work on other threads.

use std::time::Duration;

use eframe::egui::Event;
use voxcade_harness::Sandbox;
use voxpaint::files::clipboard::{from_text, to_text};
use voxpaint::files::settings::Settings;

use crate::documents::{SLAB, bytes, made, outline, scene};
use crate::painter::Painter;

const LAMP: &str =
    "vox.palette(10, '#123456') vox.material(10, 'glow', 1) vox.set(0, 0, 0, 10) vox.set(0, 0, 1, 10)";

fn has_the_lamp(painter: &Painter) -> bool {
    let wanted = made(LAMP).document.scene.swatch(10);
    let scene = &painter.app().workspace.editor.committed().scene;
    painter.cells().iter().filter(|&(_, color)| scene.swatch(color) == wanted).count() == 2
}

/// Two tabs with unsaved work: the slab and a voxel, and in front two voxels.
fn two_tabs() -> Painter {
    let mut painter = Painter::with(SLAB);
    painter.draw(&[[0, 0]]);
    painter.keys("Ctrl+N 7");
    painter.draw(&[[0, 0], [1, 0]]);
    painter
}

#[test]
fn each_tab_has_its_own_history() {
    let mut painter = two_tabs();
    painter.keys("Ctrl+PageUp Ctrl+Z Ctrl+Z");
    assert_eq!(painter.cells().count(), 72);
    painter.press("untitled*");
    assert_eq!(painter.cells().count(), 2);
    painter.keys("Ctrl+W");
    painter.press("Discard");
    assert_eq!(painter.cells().count(), 72);
}

#[test]
fn quitting_asks_about_every_tab_and_a_crash_gives_each_back() {
    let mut painter = two_tabs().restart();
    painter.keys("Enter Enter");
    assert_eq!(painter.cells().count(), 73);
    painter.keys("Ctrl+N Ctrl+Q");
    assert_eq!(painter.cells().count(), 2);
    painter.press("Discard");
    assert!(painter.says("Save your changes?") && painter.cells().count() == 73);
    painter.press("Cancel");
    let mut painter = painter.restart();
    painter.press("Recover");
    assert!(painter.cells().count() == 73 && !painter.says("Recover"));
}

#[test]
fn a_file_that_is_open_comes_to_the_front() {
    let mut painter = Painter::with(SLAB);
    painter.keys("Ctrl+S");
    painter.enter_path("slab.vox");
    assert!(painter.says("Saved slab.vox"));
    painter.draw(&[[0, 0]]);
    painter.keys("Ctrl+N");
    painter.drop_file(painter.sandbox.path("./slab.vox"));
    assert_eq!(painter.cells().count(), 73);
}

#[test]
fn a_paste_into_another_tab_keeps_colours_and_materials_even_after_an_undo() {
    let mut painter = Painter::with(LAMP);
    painter.sandbox.write("slab.vox", bytes(&made(SLAB).document));
    painter.keys("Ctrl+C");
    painter.drop_file(painter.sandbox.path("slab.vox"));
    let slab = painter.app().workspace.editor.committed().scene.swatch(10);
    painter.keys("Ctrl+V Ctrl+Z Ctrl+V");
    assert!(has_the_lamp(&painter) && painter.steps() == ["Paste"]);
    assert_eq!(painter.app().workspace.editor.committed().scene.swatch(10), slab);
}

#[test]
fn another_painters_copy_is_pasted_and_other_text_is_not() {
    let mut other = made(LAMP);
    other.copy().unwrap();
    let text = to_text(&other.copied_model().unwrap());
    assert!((0..text.len() - 8).all(|length| from_text(&text[..length]).is_none()));

    let mut painter = Painter::with(SLAB);
    painter.send(Event::Paste("a shopping list".to_owned()));
    assert!(painter.says("Nothing has been copied"));
    painter.send(Event::Paste(text));
    assert!(has_the_lamp(&painter));
}

#[test]
fn the_browser_places_a_model_or_stamps_with_it() {
    let mut painter = Painter::with(SLAB);
    painter.sandbox.write("props/lamp.vox", bytes(&made(LAMP).document));
    painter.sandbox.write("props/cut.vox", "VOX ");
    painter.keys("Ctrl+B");
    painter.press("Folder");
    painter.enter_path("");
    painter.press("props");
    painter.press("lamp.vox");
    painter.draw(&[[1, 1]]);
    painter.keys("Enter");
    assert_eq!(outline(painter.app().workspace.editor.committed()), ["part", "lamp"]);
    assert!(has_the_lamp(&painter) && painter.cells().get([1, 1, 3]) != 0);

    painter.keys("Ctrl+Z");
    painter.press("Stamp with");
    painter.press("lamp.vox");
    painter.draw(&[[-2, 0]]);
    assert!(has_the_lamp(&painter) && painter.cells().get([-2, 0, 3]) != 0);
    painter.press("cut.vox");
    assert!(painter.says("That did not work"));
}

#[test]
fn an_endless_script_leaves_the_window_alive_and_is_cancelled() {
    let mut painter = Painter::with(SLAB);
    painter.keys("F9");
    painter.enter("kept = 7");
    painter.app_mut().patience = Duration::ZERO;
    painter.enter("vox.delete() while true do pcall(vox.progress, 0.5) end");
    painter.draw(&[[0, 0]]);
    assert!(painter.says("Running the script") && painter.steps().is_empty());
    painter.press("Cancel");
    assert!(painter.says("was cancelled") && painter.cells().count() == 72);
    painter.app_mut().patience = Duration::MAX;
    painter.press("Script");
    painter.enter("kept * 111");
    assert!(painter.says("777"));
}

#[test]
fn an_export_has_options_and_one_that_is_dropped_writes_nothing() {
    let mut painter = Painter::with(SLAB);
    painter.keys("Ctrl+E");
    painter.press(".obj");
    painter.press("Units a voxel");
    painter.keys("Ctrl+A");
    painter.send(Event::Text("0.5".to_owned()));
    painter.keys("Tab");
    painter.press("Export…");
    painter.enter_path("half");
    let text = String::from_utf8(painter.sandbox.read("half.obj")).unwrap();
    assert!(text.contains("\nv 1.5 ") && !text.contains("\nv 3 "), "{text}");

    let document = painter.app().workspace.editor.committed();
    let settings = pipeline::export::Settings::new(&pipeline::formats::GLB);
    let folder = Sandbox::default();
    drop(voxpaint::export::prepare(document, &folder.path("a.obj"), settings, &Default::default()).unwrap());
    assert!(!folder.path("a.obj").exists() && !folder.path("a.mtl").exists());
}

#[test]
fn a_reference_picture_is_remembered_for_its_model_even_while_it_is_missing() {
    let mut painter = Painter::with(SLAB);
    let picture = painter.sandbox.path("side.png");
    image::RgbaImage::new(4, 4).save(&picture).unwrap();
    painter.keys("9");
    painter.menu("View", "Reference picture");
    painter.enter_path("side.png");
    painter.keys("Ctrl+S");
    painter.enter_path("slab.vox");
    std::fs::remove_file(picture).unwrap();

    let mut painter = painter.restart();
    painter.drop_file(painter.sandbox.path("slab.vox"));
    assert!(painter.says("side.png") && painter.says("Reference"));
    let remembered = Settings::load(&painter.sandbox.data_dir()).0.references;
    assert_eq!(Vec::from_iter(remembered.values().flatten().map(|reference| reference.axis)), [0]);
    assert_eq!(scene(&painter.sandbox.read("slab.vox")).facts().voxels, 72);
}

#[test]
fn the_command_palette_finds_an_action_by_its_help() {
    let mut painter = Painter::with("vox.box(0, 0, 0, 2, 2, 2)");
    painter.keys("Ctrl+P");
    painter.enter("holl");
    assert_eq!(painter.cells().count(), 26);
    painter.keys("Ctrl+P");
    painter.enter("boolean");
    assert!(painter.says("Ctrl+click the others"));
}
