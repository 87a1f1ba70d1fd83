//! Turning by any angle, and the newer ways to select.

use voxcade_voxel::{Cell, Face};

use crate::documents::{SLAB, cells, made};
use crate::painter::Painter;

fn neighbours(cell: Cell) -> [Cell; 6] {
    Face::ALL.map(|face| [0, 1, 2].map(|axis| cell[axis] + face.normal()[axis]))
}

#[test]
fn a_turned_solid_keeps_its_volume_and_its_skin() {
    let skinned = "vox.color(9) vox.box(1, 1, 1, 18, 12, 8) vox.color(5) vox.box(0, 0, 0, 19, 13, 9)";
    for degrees in [7, 30, 45, 100, -135] {
        let turned = cells(&format!("{skinned} vox.turn('z', {degrees}) vox.turn('x', {degrees})"));
        assert!(turned.count().abs_diff(2800) < 280, "{degrees}: {}", turned.count());
        let once = cells(&format!("{skinned} vox.turn('y', {degrees})"));
        let mut core = once.iter().filter(|&(_, color)| color == 9);
        assert!(core.all(|(cell, _)| neighbours(cell).iter().all(|&near| once.get(near) != 0)), "{degrees}");
    }
}

#[test]
fn a_turned_rod_has_no_gaps() {
    for degrees in (5..90).step_by(10) {
        let rod = cells(&format!("vox.box(0, 0, 0, 29, 0, 0) vox.turn('z', {degrees})"));
        let bounds = rod.bounds().unwrap();
        for axis in 0..2 {
            let is_crossed = |level: i32| rod.iter().any(|(cell, _)| cell[axis] == level);
            assert!((bounds.min[axis]..=bounds.max[axis]).all(is_crossed), "{degrees}");
        }
        assert!((22..45).contains(&rod.count()), "{degrees}: {}", rod.count());
    }
}

#[test]
fn quarter_turns_are_exact_and_others_go_the_same_way() {
    let hook = "vox.box(0, 0, 0, 8, 0, 0) vox.box(0, 0, 0, 0, 4, 0)";
    let quarter = cells(&format!("{hook} vox.rotate('z')"));
    assert!(cells(&format!("{hook} vox.turn('z', -270)")) == quarter);
    assert!(cells(&format!("{hook} vox.turn('z', 89.9)")) == quarter);
}

#[test]
fn a_part_is_turned_and_scaled_about_its_pivot_with_its_points() {
    made(
        "vox.box(2, 0, 0, 3, 0, 0) vox.attach('tip', 4, 0, 0) vox.part('') vox.scalePart(2)
        vox.part('tip') assert(vox.pivot() == vector.create(8, 0, 0))
        vox.part('part') assert(vox.count() == 16 and vox.bounds().min.x == 4)
        vox.turnPart('z', 45) assert(vox.bounds().max.y >= 5)",
    );
}

#[test]
fn a_lasso_and_a_face_select_and_the_selection_grows_and_shrinks() {
    let mut painter = Painter::with(SLAB);
    let selected = |painter: &Painter| painter.app().workspace.editor.committed().selection.count();
    painter.keys("Q");
    let corner = |x: f32, y: f32| painter.app().on_screen([x, y, 0.0]).unwrap();
    painter.stroke(&[corner(-4.0, -4.0), corner(3.5, -4.0), corner(-4.0, 3.5)]);
    assert_eq!(selected(&painter), 2 * 15);
    painter.keys("Ctrl+CloseBracket");
    assert_eq!(selected(&painter), 2 * 21);
    painter.keys("Ctrl+OpenBracket Ctrl+OpenBracket");
    assert_eq!(selected(&painter), 2 * 10);
    painter.keys("Shift+F");
    painter.draw(&[[2, 2]]);
    assert_eq!(selected(&painter), 36);
}
