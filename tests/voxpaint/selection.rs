//! Selecting, and what is done with a selection.

use eframe::egui::Modifiers;
use voxcade_voxel::Bounds;

use crate::documents::SLAB;
use crate::painter::Painter;

/// The slab, a bar of colour 20 on it, and a voxel of each colour apart.
fn painter() -> Painter {
    Painter::with(&format!("{SLAB} vox.box(0, 0, 2, 2, 0, 2) vox.set(8, 8, 0, 10) vox.set(-8, 8, 0, 20)"))
}

fn selected(painter: &Painter) -> usize {
    painter.app().workspace.editor.committed().selection.count()
}

#[test]
fn each_way_of_selecting_takes_its_own_voxels() {
    let mut painter = painter();
    let cases: [(_, &[_], _); 4] = [
        ("M", &[[-3, -3], [-1, -2]], "3 × 2 × 1, 6 voxels"),
        ("Shift+M", &[[-5, -5], [5, 5]], "6 × 6 × 3, 75 voxels"),
        ("Shift+W", &[[1, 0]], "11 × 9 × 3, 4 voxels"),
        ("W", &[[-2, -2]], "6 × 6 × 2, 72 voxels"),
    ];
    for (key, drag, readout) in cases {
        painter.keys(&format!("Ctrl+D {key}"));
        painter.draw(drag);
        assert!(painter.says(readout), "{key}: {} are selected", selected(&painter));
    }
    assert!(!painter.app().is_modified());
}

#[test]
fn shift_adds_and_ctrl_removes() {
    let mut painter = painter();
    painter.keys("W");
    painter.draw(&[[1, 0]]);
    painter.hold(Modifiers::SHIFT);
    painter.draw(&[[8, 8]]);
    assert_eq!(selected(&painter), 4);
    painter.hold(Modifiers::COMMAND);
    painter.draw(&[[1, 0]]);
    assert_eq!(selected(&painter), 1);
    painter.keys("Ctrl+Shift+I");
    assert_eq!(selected(&painter), 76);
}

#[test]
fn a_dragged_selection_moves_and_harms_nothing_on_its_way() {
    let mut painter = painter();
    painter.keys("W");
    painter.draw(&[[8, 8]]);
    painter.draw(&[[8, 8], [-1, -1], [6, -7]]);
    let cells = painter.cells();
    assert_eq!((cells.count(), cells.get([8, 8, 0]), cells.get([6, -7, 0])), (77, 0, 10));
    painter.keys("Left Up PageUp");
    assert_eq!(painter.cells().get([5, -6, 1]), 10);
}

#[test]
fn a_copy_is_pasted_beside_its_original_and_a_cut_in_its_place() {
    let mut painter = Painter::with(SLAB);
    let slab = painter.cells();
    painter.keys("Ctrl+A Ctrl+X");
    assert!(painter.cells().is_empty());
    painter.keys("Ctrl+V");
    assert!(painter.cells() == slab);
    painter.keys("Ctrl+C Ctrl+V Ctrl+F");
    assert_eq!((painter.cells().count(), painter.cells().get([4, 0, 0])), (144, 20));
    painter.keys("Delete");
    assert!(painter.cells() == slab);
}

#[test]
fn four_turns_or_two_flips_come_back_to_the_start() {
    let mut painter = Painter::with("vox.box(0, 0, 0, 4, 1, 0) vox.set(0, 0, 2, 9)");
    let start = painter.cells();
    for (modifier, times) in [("Shift", 4), ("Alt", 2)] {
        for axis in ["X", "Y", "Z"] {
            for done in 1..=times {
                painter.keys(&format!("{modifier}+{axis}"));
                assert_eq!(
                    (painter.cells() == start, painter.cells().count()),
                    (done == times, 11),
                    "{axis}"
                );
            }
        }
    }
}

#[test]
fn scaling_hollowing_and_cropping_are_in_the_menu() {
    let mut painter = Painter::with(SLAB);
    painter.menu("Voxels", "Scale…");
    painter.keys("Enter");
    assert_eq!(painter.cells().count(), 12 * 12 * 4);
    painter.menu("Voxels", "Hollow");
    assert_eq!(painter.cells().count(), 12 * 12 * 4 - 10 * 10 * 2);
    painter.menu("Voxels", "Crop canvas");
    assert_eq!(painter.app().workspace.editor.canvas(), Some(Bounds::between([-6, -6, 0], [5, 5, 3])));
}
