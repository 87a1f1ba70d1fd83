//! Several parts at once: choosing, arranging, combining, linking, solo and layers.

use eframe::egui::{Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;
use voxcade_voxel::{Bounds, Cell};
use voxpaint::Document;

use crate::documents::{bytes, made, outline, scene, shown};
use crate::painter::Painter;

/// Three cubes of two cells in a row, each higher than the last.
const THREE: &str = "vox.color(10) vox.rename('a') vox.box(-6, 0, 0, -5, 1, 1)
    vox.addPart('b') vox.box(-1, 0, 1, 0, 1, 2) vox.addPart('c') vox.box(4, 0, 2, 5, 1, 3) vox.color(20)";

fn corners(document: &Document, names: [&str; 3]) -> [Cell; 3] {
    names.map(|name| document.bounds(&document.find(name).unwrap(), 0).unwrap().min)
}

fn document(painter: &Painter) -> &Document {
    painter.app().workspace.editor.committed()
}

fn choose(painter: &mut Painter, first: &str, modifiers: Modifiers, second: &str) {
    painter.press(first);
    painter.hold(modifiers);
    painter.press(second);
    painter.hold(Modifiers::NONE);
}

#[test]
fn chosen_parts_are_moved_copied_grouped_and_deleted_together() {
    let mut painter = Painter::with(THREE);
    choose(&mut painter, "c", Modifiers::COMMAND, "a");
    painter.keys("Up");
    assert_eq!(corners(document(&painter), ["a", "b", "c"]), [[-6, 1, 0], [-1, 0, 1], [4, 1, 2]]);
    painter.keys("Ctrl+J Ctrl+G");
    assert_eq!(outline(document(&painter)), ["a", "group", ">a 2", ">c 2", "b", "c"]);
    choose(&mut painter, "a", Modifiers::SHIFT, "b");
    painter.keys("Shift+Delete");
    assert_eq!(outline(document(&painter)), ["c"]);
    painter.keys("Ctrl+Z Shift+Delete");
    assert_eq!(outline(document(&painter)), ["c"]);
}

#[test]
fn several_parts_turn_about_the_first_and_line_up() {
    let turned = made(&format!("{THREE} vox.choose('b', 'a') vox.rotatePart('z', 2)")).document;
    assert_eq!(corners(&turned, ["a", "b", "c"]), [[4, -2, 0], [-1, -2, 1], [4, 0, 2]]);
    for (edge, heights) in [("low", [0, 0, 0]), ("middle", [1, 1, 1]), ("high", [2, 2, 2])] {
        let aligned = made(&format!("{THREE} vox.choose('a', 'b', 'c') vox.align('z', '{edge}')")).document;
        assert_eq!(corners(&aligned, ["a", "b", "c"]).map(|corner| corner[2]), heights);
    }
}

#[test]
fn one_locked_part_keeps_all_from_moving() {
    made(&format!(
        "{THREE} vox.lock(true) vox.choose('a', 'c') assert(not pcall(vox.movePart, 0, 5, 0)) assert(vox.bounds().min.y == 0)"
    ));
}

#[test]
fn booleans_work_in_the_scenes_cells_at_every_frame() {
    let two = "vox.rename('a') vox.box(0, 0, 0, 3, 3, 3) vox.addPart('b') vox.box(0, 0, 0, 3, 3, 3)
        vox.rotatePart('z') vox.movePart(6, 0, 0) vox.addFrame() vox.movePart(1, 0, 0) vox.choose('a', 'b')";
    for (how, counts) in [("union", [96, 112]), ("subtract", [32, 48]), ("intersect", [32, 16])] {
        let document = made(&format!("{two} vox.combine('{how}')")).document;
        assert_eq!(
            (outline(&document), [0, 1].map(|frame| shown(&document, frame).count())),
            (vec!["a".into()], counts)
        );
    }
    made(
        "vox.box(0, 0, 0, 3, 0, 0) vox.duplicateLinked() vox.duplicateLinked() vox.movePart(2, 0, 0)
        vox.choose('part', 'part 3') vox.combine('subtract') assert(vox.count() == 2)
        vox.part('part 2') assert(vox.count() == 4)",
    );
}

#[test]
fn a_link_is_marked_saved_kept_through_frames_and_broken() {
    let mut painter = Painter::with("vox.box(0, 0, 0, 1, 1, 0) vox.duplicateLinked() vox.movePart(4, 0, 0)");
    assert!(painter.says("part is linked") && painter.says("part 2 is linked"));
    painter.keys("Alt+N");
    painter.draw(&[[0, 0]]);
    assert_eq!((painter.cells().count(), scene(&bytes(document(&painter))).models.len()), (10, 2));
    painter.menu("Part", "Break the link");
    painter.draw(&[[1, 1]]);
    assert!(painter.cells().count() == 11 && !painter.says("is linked"));
}

#[test]
fn a_paint_stroke_goes_on_into_other_parts_unless_they_are_locked_or_that_is_off() {
    let strip =
        "vox.color(10) vox.box(-3, 0, 0, -1, 0, 0) vox.addPart('b') vox.box(0, 0, 0, 2, 0, 0) vox.color(20)";
    for (button, expected) in [("Grid", 6), ("Lock b", 3), ("Across all parts", 3)] {
        let mut painter = Painter::with(strip);
        painter.press(button);
        painter.keys("G");
        painter.draw(&[[-3, 0], [2, 0]]);
        assert_eq!(painter.cells().iter().filter(|&(_, color)| color == 20).count(), expected, "{button}");
    }
}

#[test]
fn a_solo_reaches_what_another_part_covers_and_is_not_saved() {
    let mut painter = Painter::with("vox.brush(0, 0, 0) vox.addPart('roof') vox.box(-2, -2, 5, 2, 2, 5)");
    painter.keys("Slash R");
    painter.draw(&[[0, 0]]);
    assert_eq!((painter.cells().count(), painter.cells().get([0, 0, 0]), painter.steps().len()), (25, 0, 1));
}

#[test]
fn a_row_is_renamed_in_place_and_put_on_a_layer_from_its_menu() {
    let mut painter = Painter::with(THREE);
    let right_click = |painter: &mut Painter, row: &str| {
        let place = painter.widget(row).rect().center();
        painter.button(place, PointerButton::Secondary, true);
        painter.button(place, PointerButton::Secondary, false);
    };
    right_click(&mut painter, "b");
    painter.pick("Rename");
    painter.enter("tower");
    painter.keys("Ctrl+R");
    painter.send(eframe::egui::Event::Text("never".to_owned()));
    painter.keys("Escape");
    right_click(&mut painter, "tower");
    painter.pick("Move to a layer");
    painter.pick("New layer");
    painter.press("Layers");
    painter.press("Hide layer 0");
    assert_eq!(outline(document(&painter)), ["a", "tower", "c"]);
    assert_eq!(scene(&bytes(document(&painter))).facts().voxels, 16);
}

#[test]
fn the_gizmo_moves_turns_and_scales_in_steps() {
    let mut painter = Painter::with("vox.box(-4, -1, 0, 3, 0, 0)");
    let size = |painter: &Painter| painter.cells().bounds().unwrap().size();
    painter.keys("Shift+A");
    let pivot = painter.app().on_screen([0.0; 3]).unwrap();
    let cell = painter.above([1, 0]).x - painter.above([0, 0]).x;
    let at = |x: f32, y: f32| pivot + eframe::egui::vec2(x, y);
    painter.press("Turn");
    painter.stroke(&[at(54.0, -54.0), at(-50.0, -58.0)]);
    assert_eq!(size(&painter), [2, 8, 1]);
    painter.press("Scale");
    painter.stroke(&[at(76.0, 0.0), at(150.0, 0.0)]);
    assert_eq!(size(&painter), [4, 8, 1]);
    let button = painter.ui.get_all_by_label("Move").next().unwrap().rect().center();
    painter.stroke(&[button]);
    painter.stroke(&[at(60.0, 0.0), at(60.0 + 3.2 * cell, 30.0)]);
    assert_eq!(painter.cells().bounds(), Some(Bounds::between([1, -4, 0], [4, 3, 0])));
    assert_eq!(painter.steps(), ["Turn Z by 90°", "Scale X to 200%", "Move X by 3"]);
}

#[test]
fn the_floor_and_a_position_stay_whatever_is_chosen_or_reopened() {
    let mut painter = Painter::with(
        "vox.box(0, 0, 0, 30, 1, 1) vox.addPart('turned') vox.box(0, 2, 0, 1, 3, 1) vox.rotatePart('x')",
    );
    let floor = painter.app().workspace.floor();
    painter.press("turned");
    assert_eq!((painter.app().workspace.floor(), floor.min[2]), (floor, 0));

    let position = |painter: &Painter| {
        ["Position X", "Position Z", "Pivot X"].map(|field| painter.widget(field).value())
    };
    painter.press("part");
    let before = position(&painter);
    painter.keys("Ctrl+S");
    painter.enter_path("a.vox");
    painter.keys("Ctrl+W");
    painter.drop_file(painter.sandbox.path("a.vox"));
    assert_eq!((position(&painter), before[0].as_deref()), (before.clone(), Some("0.0")));
}

#[test]
fn home_goes_to_the_chosen_part() {
    let mut painter = Painter::with("vox.brush(0, 0, 0) vox.addPart('far') vox.box(200, 0, 0, 201, 1, 1)");
    let middle = painter.app().on_screen([0.0, 0.0, 4.0]).unwrap();
    painter.press("far");
    painter.keys("Home");
    assert!(painter.app().on_screen([201.0, 1.0, 1.0]).unwrap().distance(middle) < 1.0);
}

#[test]
fn a_click_on_the_ground_beyond_the_present_parts_reach_goes_into_a_part_that_is_near() {
    let mut painter = Painter::with("vox.brush(-400, 0, 0) vox.addPart('near') vox.brush(3, 0, 0)");
    painter.draw(&[[0, 0]]);
    assert_eq!(document(&painter).bounds(&[1], 0), Some(Bounds::between([0, 0, 0], [3, 0, 0])));
}
