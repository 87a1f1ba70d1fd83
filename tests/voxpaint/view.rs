//! The camera and the slice view.

use eframe::egui::{Event, PointerButton, vec2};

use crate::documents::SLAB;
use crate::painter::Painter;

#[test]
fn the_camera_pans_zooms_and_orbits_without_drawing() {
    let mut painter = Painter::with(SLAB);
    let drag = |painter: &mut Painter, button| {
        let from = painter.above([0, 0]);
        painter.button(from, button, true);
        painter.button(from + vec2(60.0, 0.0), button, false);
    };
    let across = |painter: &Painter| painter.above([4, 0]) - painter.above([0, 0]);
    let (start, width) = (painter.above([0, 0]), across(&painter).x);
    drag(&mut painter, PointerButton::Middle);
    assert_eq!((painter.above([0, 0]) - start).round(), vec2(60.0, 0.0));
    painter.send(Event::Zoom(2.0));
    assert_eq!((across(&painter) / width * 10.0).round(), vec2(20.0, 0.0));
    drag(&mut painter, PointerButton::Secondary);
    assert_eq!(across(&painter).angle().to_degrees().abs().round(), 24.0);
    assert!(painter.steps().is_empty());
}

#[test]
fn the_slice_view_reaches_inside_and_spares_what_it_hides() {
    let mut painter = Painter::with("vox.box(-2, -2, 0, 2, 2, 4)");
    painter.keys("F2 R");
    painter.draw(&[[0, 0]]);
    assert_eq!((painter.cells().count(), painter.cells().get([0, 0, 2])), (124, 0));
    painter.keys("U R");
    painter.draw(&[[1, 1]]);
    assert_eq!(painter.cells().count(), 50);
}

#[test]
fn a_window_at_rest_asks_for_no_redraw() {
    let mut painter = Painter::with(SLAB);
    painter.draw(&[[0, 0]]);
    painter.send(Event::PointerMoved(painter.above([1, 1])));
    painter.ui.run();
    assert_eq!(painter.ui.run(), 1);
}
