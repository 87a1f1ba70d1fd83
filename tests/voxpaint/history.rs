//! What undo keeps, and the list of steps.

use crate::documents::{SLAB, made, run};
use crate::painter::Painter;

#[test]
fn a_step_costs_memory_for_what_it_changed() {
    let cost = |model: &str| {
        let mut editor = made(model);
        (0..20).for_each(|x| run(&mut editor, &format!("vox.set({x}, 0, 0, 5)")));
        run(&mut editor, "vox.addFrame() vox.movePart(1, 0, 0) vox.palette(3, '#123456')");
        assert_eq!(editor.history().done(), 21);
        editor.history().voxel_bytes()
    };
    assert_eq!(cost("vox.box(0, 0, 0, 79, 79, 79)"), cost("vox.brush(0, 0, 0)"));
    assert_eq!(cost(""), 20 * 16 * 16 * 16);
}

#[test]
fn the_list_jumps_to_any_step_and_a_new_one_ends_what_was_undone() {
    let mut painter = Painter::with(SLAB);
    (0..3).for_each(|x| painter.draw(&[[x, 0]]));
    painter.press("History");
    painter.press("0  Start");
    assert_eq!((painter.cells().count(), painter.app().is_modified()), (72, false));
    painter.press("3  Brush: Add");
    assert_eq!(painter.cells().count(), 75);
    painter.keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Y Alt+N Ctrl+Shift+Z");
    assert_eq!(painter.steps(), ["Brush: Add", "Add frame"]);
}
