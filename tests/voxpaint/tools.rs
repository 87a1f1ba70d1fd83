//! The drawing tools, in each mode.

use eframe::egui::{Event, Modifiers, PointerButton};
use voxcade_voxel::Bounds;
use voxpaint::Mode;
use voxpaint::tools::Tool;

use crate::documents::{SLAB, shown};
use crate::painter::Painter;

/// A tool's key and button, a drag, and after adding, erasing and painting, how many voxels there are
/// and how many have the colour in hand.
type Case = (&'static str, &'static str, &'static [[i32; 2]], [[usize; 2]; 3]);

const CASES: [Case; 9] = [
    ("V", "Brush", &[[-2, 0], [1, 0]], [[76, 4], [68, 0], [72, 4]]),
    ("L", "Line", &[[-2, -2], [1, -2], [1, 1]], [[76, 4], [68, 0], [72, 4]]),
    ("B", "Box", &[[-2, -2], [0, -1]], [[78, 6], [66, 0], [72, 6]]),
    ("S", "Sphere", &[[0, 0], [1, 0]], [[78, 6], [66, 0], [72, 6]]),
    ("C", "Cylinder", &[[0, 0], [1, 0]], [[92, 20], [62, 0], [72, 10]]),
    ("F", "Extrude", &[[0, 0]], [[108, 0], [36, 0], [72, 36]]),
    ("U", "Flood fill", &[[0, 0]], [[648, 576], [0, 0], [72, 72]]),
    ("Shift+U", "Replace colour", &[[0, 0]], [[108, 36], [0, 0], [72, 72]]),
    ("K", "Stamp", &[[0, 0]], [[74, 2], [70, 0], [72, 2]]),
];

#[test]
fn every_tool_adds_erases_and_paints_in_one_step() {
    let mut painter = Painter::with(&format!("{SLAB} vox.box(8, 8, 0, 9, 8, 0) vox.selectColor(20)"));
    painter.keys("Ctrl+X");
    let slab = painter.cells();
    for (key, tool, drag, results) in CASES {
        for ((mode_key, mode), expected) in
            [("T", "Add"), ("R", "Erase"), ("G", "Paint")].into_iter().zip(results)
        {
            if mode == "Erase" {
                painter.keys("M");
                [tool, mode].into_iter().for_each(|label| painter.press(label));
            } else {
                painter.keys(&format!("{key} {mode_key}"));
            }
            painter.draw(drag);
            let cells = painter.cells();
            let found = [cells.count(), cells.iter().filter(|voxel| voxel.1 == 20).count()];
            assert_eq!(found, expected, "{tool}: {mode}");
            assert_eq!(painter.steps(), ["Cut", &format!("{tool}: {mode}")]);
            painter.keys("Ctrl+Z");
            assert!(painter.cells() == slab, "{tool}: {mode}");
        }
    }
}

#[test]
fn hovering_previews_a_click_and_changes_nothing() {
    let mut painter = Painter::with(SLAB);
    let previewed = |painter: &Painter| shown(&painter.app().workspace.editor.document, 0);
    painter.keys("F");
    painter.send(Event::PointerMoved(painter.above([1, 1])));
    let preview = previewed(&painter);
    assert_eq!([preview.count(), painter.cells().count()], [108, 72]);
    assert!(!painter.app().is_modified());
    painter.send(Event::PointerGone);
    assert_eq!(previewed(&painter).count(), 72);
    painter.draw(&[[1, 1]]);
    assert!(painter.cells() == preview);
    assert!(previewed(&painter) == preview, "the next preview waits for the pointer to move");
    painter.send(Event::PointerMoved(painter.above([0, 1])));
    assert_eq!(previewed(&painter).count(), 144);
}

#[test]
fn a_fast_drag_leaves_no_gaps_and_never_piles_onto_itself() {
    let mut painter = Painter::with("");
    painter.draw(&[[-10, 4], [10, 4], [-10, 4], [10, 4]]);
    assert_eq!(painter.cells().count(), 21);
    assert_eq!(painter.cells().bounds(), Some(Bounds::between([-10, 4, 0], [10, 4, 0])));
}

#[test]
fn the_brush_has_a_size_and_a_shape() {
    let mut painter = Painter::with("");
    painter.keys("CloseBracket CloseBracket CloseBracket OpenBracket");
    painter.draw(&[[-5, 0]]);
    assert_eq!(painter.cells().count(), 7);
    painter.press("Cube");
    painter.draw(&[[5, 0]]);
    assert_eq!(painter.cells().count(), 7 + 27);
}

#[test]
fn mirrors_repeat_a_stroke_across_each_plane() {
    let mut painter = Painter::with("");
    painter.keys("1 2");
    painter.press("Mirror Z");
    painter.draw(&[[3, 5]]);
    let corners = Bounds::between([-4, -6, 0], [3, 5, 11]);
    assert_eq!((painter.cells().count(), painter.cells().bounds()), (8, Some(corners)));
    painter.keys("1 2 3");
    painter.draw(&[[0, 0]]);
    assert_eq!(painter.cells().count(), 9);
}

#[test]
fn alt_click_picks_a_colour() {
    let mut painter = Painter::with(SLAB);
    painter.hold(Modifiers::ALT);
    painter.draw(&[[0, 0]]);
    assert_eq!((painter.app().workspace.editor.color, painter.steps().len()), (10, 0));
}

#[test]
fn escape_drops_a_stroke() {
    let mut painter = Painter::with(SLAB);
    painter.button(painter.above([0, 0]), PointerButton::Primary, true);
    painter.keys("Escape");
    painter.button(painter.above([2, 2]), PointerButton::Primary, false);
    assert_eq!((painter.cells().count(), painter.steps().len()), (72, 0));
}

#[test]
fn shift_keeps_a_line_to_one_axis() {
    let mut painter = Painter::with("");
    painter.keys("L");
    painter.hold(Modifiers::SHIFT);
    painter.draw(&[[0, 0], [7, 2]]);
    assert_eq!(painter.cells().bounds(), Some(Bounds::between([0; 3], [7, 0, 0])));
}

#[test]
fn a_face_is_pulled_out_as_far_as_it_is_dragged() {
    let mut painter = Painter::with(SLAB);
    painter.keys("0 F");
    painter.stroke(&[2.0, 7.0].map(|z| painter.app().on_screen([0.5, 0.5, z]).unwrap()));
    assert_eq!(painter.cells().count(), 36 * 7);
}

#[test]
fn taking_up_a_tool_leaves_the_settings_of_the_others() {
    let mut painter = Painter::with("");
    painter.keys("C U");
    assert_eq!(
        (painter.app().workspace.tool, painter.app().workspace.editor.mode),
        (Tool::Fill, Mode::Paint)
    );
    painter.keys("B");
    painter.draw(&[[0, 0], [1, 1]]);
    assert_eq!(painter.cells().count(), 4);
}
