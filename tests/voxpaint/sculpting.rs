//! Sculpting, patterns, masks and symmetry.

use std::collections::BTreeSet;

use eframe::egui::Modifiers;
use voxcade_voxel::{Bounds, Cell, CellMap};

use crate::documents::{SLAB, cells, shown};
use crate::painter::Painter;

const CUBE: &str = "vox.color(10) vox.box(0, 0, 0, 7, 7, 7) vox.color(20)";

fn of_color(cells: &CellMap, wanted: u8) -> Vec<Cell> {
    cells.iter().filter(|&(_, color)| color == wanted).map(|(cell, _)| cell).collect()
}

#[test]
fn inflating_adds_a_layer_in_the_colours_beneath_and_deflating_takes_one() {
    assert_eq!(of_color(&cells(&format!("{CUBE} vox.inflate()")), 10).len(), 512 + 6 * 64);
    assert_eq!(cells(&format!("{CUBE} vox.deflate()")).count(), 216);
    let top = format!("{CUBE} vox.selectBox(2, 2, 7, 3, 3, 7) vox.inflate()");
    assert_eq!(cells(&top).count(), 516);
    assert_eq!(cells(&format!("{top} vox.inflate()")).get([2, 2, 9]), 10);
}

#[test]
fn smoothing_takes_edges_and_spikes_fills_pits_and_spares_thin_things() {
    let smooth = cells(&format!("{CUBE} vox.set(3, 3, 8, 5) vox.set(4, 4, 0, 0) vox.smooth()"));
    assert_eq!([[0, 0, 3], [3, 3, 8], [4, 4, 0], [3, 0, 3]].map(|cell| smooth.get(cell)), [0, 0, 10, 10]);
    assert_eq!(cells("vox.box(0, 0, 0, 5, 5, 0) vox.smooth()").count(), 32);
    let mast = cells(&format!("{CUBE} vox.box(3, 3, 8, 3, 3, 12) vox.smooth()"));
    assert_eq!(Bounds::around(of_color(&mast, 20)), Some(Bounds::between([3, 3, 8], [3, 3, 11])));
}

#[test]
fn flattening_cuts_and_fills_to_a_plane_and_roughening_follows_its_seed() {
    let steps = "for x = 0, 5 do vox.box(x, 0, 0, x, 1, x) end vox.flatten(0, 0, 2, '+z')";
    assert!(cells(steps) == cells("vox.box(0, 0, 0, 5, 1, 2)"));
    let rough = |seed: u32| cells(&format!("{CUBE} vox.roughen({seed})"));
    assert!(rough(1) == rough(1) && rough(1) != rough(2));
    assert_eq!(rough(1).within(Bounds::between([1; 3], [6; 3])).count(), 216);
}

#[test]
fn a_gradient_runs_through_its_ramp_and_dithers_between_neighbours() {
    let bar = "vox.box(0, 0, 0, 8, 7, 7) vox.gradient(0, 0, 0, 8, 0, 0, 34, 32";
    let plain = cells(&format!("{bar})"));
    assert_eq!([0, 1, 4, 7, 8].map(|x| plain.get([x, 3, 3])), [34, 34, 33, 32, 32]);
    let dithered = cells(&format!("{bar}, true)"));
    let across = dithered.within(Bounds::between([2, 0, 0], [2, 7, 7]));
    assert_eq!(across.filter(|&(_, color)| color == 33).count(), 32);
}

#[test]
fn dithering_paints_its_share_of_every_face() {
    for (amount, share) in [(0.0, 0), (0.25, 16), (0.5, 32), (0.75, 48), (1.0, 64)] {
        let painted = of_color(&cells(&format!("{CUBE} vox.dither({amount})")), 20);
        for (axis, level) in [(0, 0), (0, 7), (1, 0), (1, 7), (2, 0), (2, 7)] {
            assert_eq!(
                painted.iter().filter(|cell| cell[axis] == level).count(),
                share,
                "{amount} {axis} {level}"
            );
        }
    }
}

#[test]
fn noise_keeps_to_its_ramp_and_specks_to_the_surface() {
    let noisy = cells(&format!("{CUBE} vox.noise(40, 42)"));
    assert_eq!(BTreeSet::from_iter(noisy.iter().map(|(_, color)| color)), BTreeSet::from([40, 41, 42]));
    let floor = "vox.color(10) vox.box(0, 0, 0, 39, 39, 2) vox.color(20)";
    let grass = of_color(&cells(&format!("{floor} vox.scatter(0.25)")), 20);
    assert!((340..460).contains(&grass.len()) && grass.iter().all(|cell| cell[2] == 3));
    let painted = cells(&format!("{CUBE} vox.mode('paint') vox.scatter(1)"));
    assert_eq!([of_color(&painted, 10).len(), painted.count()], [216, 512]);
}

#[test]
fn shade_is_darkest_in_a_crease() {
    let step = cells("vox.box(0, 0, 0, 19, 19, 7) vox.box(0, 0, 8, 9, 19, 15) vox.shade(40, 47)");
    let [edge, flat, crease] = [[19, 10, 7], [14, 10, 7], [10, 10, 7]].map(|cell| step.get(cell));
    assert!(edge == 40 && edge < flat && flat < crease, "{edge} {flat} {crease}");
}

#[test]
fn a_mask_is_off_at_first_and_then_keeps_drawing_to_the_selection() {
    let half = format!("{CUBE} vox.selectBox(0, 0, 0, 3, 7, 7)");
    let over_all = "vox.box(-2, -2, -2, 9, 9, 9)";
    let painted =
        |mask: &str| of_color(&cells(&format!("{half} {mask} vox.mode('paint') {over_all}")), 20).len();
    assert_eq!(["", "vox.mask(true)", "vox.mask(true) vox.deselect()"].map(painted), [512, 256, 512]);
    assert_eq!(
        cells(&format!("{half} vox.mask(true) vox.mode('erase') vox.mirror('x', 4) {over_all}")).count(),
        256
    );
    assert_eq!(cells(&format!("{half} vox.mask(true) {over_all}")).count(), 512 + 64 + 4 * 32);
}

#[test]
fn the_window_masks_tools_and_not_scripts() {
    let mut painter = Painter::with(SLAB);
    painter.keys("M");
    painter.draw(&[[0, 0], [1, 0]]);
    painter.keys("G B");
    painter.draw(&[[-3, -3], [2, 2]]);
    assert_eq!(of_color(&painter.cells(), 20), [[0, 0, 1], [1, 0, 1]]);
    painter.keys("F9");
    painter.enter("vox.box(-3, -3, 0, 2, 2, 1)");
    assert_eq!(of_color(&painter.cells(), 20).len(), 72);
}

#[test]
fn radial_symmetry_repeats_a_stroke_with_no_holes() {
    let four = cells("vox.radial(4, 'z', 0, 0, 0) vox.brush(5, 1, 0)");
    assert_eq!(
        BTreeSet::from_iter(four.iter().map(|(cell, _)| cell)),
        BTreeSet::from([[5, 1, 0], [-2, 5, 0], [-6, -2, 0], [1, -6, 0]])
    );
    for count in [3, 5, 7] {
        assert_eq!(
            cells(&format!("vox.radial({count}) vox.brush(9, 0, 0)"))
                .iter()
                .filter(|(cell, _)| cell[2] == 0)
                .count()
                .min(count),
            count
        );
    }
    assert_eq!(
        cells("vox.radial(8) vox.box(12, -3, 0, 17, 2, 0)")
            .within(Bounds::between([9, 9, 0], [11, 11, 0]))
            .count(),
        9
    );
}

#[test]
fn a_sculpting_stroke_is_shown_first_mirrored_and_one_step() {
    let mut painter = Painter::with("vox.box(-10, -10, 0, 9, 9, 3)");
    painter.keys("1 E");
    painter.send(eframe::egui::Event::PointerMoved(painter.above([5, 0])));
    assert!(
        painter.app().workspace.editor.document.bounds(&[], 0).unwrap().max[2] == 4
            && painter.steps().is_empty()
    );
    painter.draw(&[[5, -3], [5, 3]]);
    assert_eq!(
        [[5, 0, 4], [-6, 0, 4], [0, 0, 4], [5, 0, 5]].map(|cell| painter.cells().get(cell) != 0),
        [true, true, false, false]
    );
    painter.hold(Modifiers::SHIFT);
    painter.draw(&[[9, 9]]);
    assert_eq!(painter.steps(), ["Sculpt: Inflate", "Sculpt: Smooth"]);
}

#[test]
fn a_mirror_plane_is_dragged_by_its_handle() {
    let mut painter = Painter::with(SLAB);
    painter.keys("1");
    let handle = |x: f32| painter.app().on_screen([x, 12.0, 12.0]).unwrap();
    painter.stroke(&[handle(0.0), handle(2.5)]);
    assert_eq!((painter.app().workspace.editor.mirror[0], painter.steps().len()), (Some(5), 0));
}

#[test]
fn an_operation_shows_before_it_is_applied_and_leaves_nothing_if_it_is_not() {
    let mut painter = Painter::with(CUBE);
    let previewed = |painter: &Painter| shown(&painter.app().workspace.editor.document, 0).count();
    for leave in ["Escape", "Ctrl+Z", "B"] {
        painter.menu("Voxels", "Sculpt it all");
        painter.press("Inflate");
        assert_eq!([previewed(&painter), painter.cells().count()], [896, 512]);
        painter.keys(&format!("0 7 {leave}"));
        assert_eq!((previewed(&painter), painter.steps().len()), (512, 0), "{leave}");
    }
    painter.menu("Voxels", "Sculpt it all");
    painter.press("Deflate");
    painter.keys("Enter");
    assert_eq!((painter.cells().count(), painter.steps()), (216, vec!["Deflate"]));
}
