//! The frame strip, clips and playback.

use std::collections::BTreeSet;

use voxcade_voxel::Clip;

use crate::documents::shown;
use crate::painter::Painter;

/// Frames of one, two and three voxels.
const THREE: &str = "for x = 0, 2 do if x > 0 then vox.addFrame() end vox.brush(x, 0, 0) end";

fn counts(painter: &Painter) -> Vec<usize> {
    let document = painter.app().workspace.editor.committed();
    (0..document.scene.frame_count()).map(|frame| shown(document, frame).count()).collect()
}

#[test]
fn a_stroke_goes_into_its_own_frame_unless_all_are_edited() {
    let mut painter = Painter::with("vox.brush(0, 0, 0)");
    painter.press("Add frame");
    painter.keys("Alt+N Comma");
    painter.draw(&[[4, 4]]);
    assert_eq!(counts(&painter), [1, 2, 1]);
    painter.press("Edit all frames");
    painter.draw(&[[6, 6]]);
    assert_eq!(counts(&painter), [2, 3, 2]);
    painter.press("Frame 0");
    painter.keys("Ctrl+Z");
    assert_eq!((counts(&painter), painter.app().workspace.editor.frame), (vec![1, 2, 1], 1));
}

#[test]
fn frames_are_dragged_and_deleted() {
    let mut painter = Painter::with(THREE);
    painter.drop_on("Frame 0", "Frame 2");
    assert_eq!(counts(&painter), [2, 3, 1]);
    painter.keys("Alt+Comma");
    assert_eq!(counts(&painter), [2, 1, 3]);
    painter.keys("Alt+Delete Alt+Delete Alt+Delete");
    assert_eq!(counts(&painter), [2]);
    assert!(painter.says("The only frame"));
}

#[test]
fn a_clip_loops_or_stops_at_its_end_and_grows_with_its_frames() {
    let mut painter = Painter::with(THREE);
    painter.press("New clip");
    painter.keys("Enter");
    let mut seen = BTreeSet::new();
    for _ in 0..12 {
        painter.ui.step();
        seen.insert(painter.app().workspace.editor.frame);
    }
    assert_eq!(seen, [0, 1, 2].into());
    painter.keys("Enter");
    painter.press("Loop");
    painter.keys("Enter");
    painter.ui.run_steps(20);
    assert_eq!(painter.app().workspace.editor.frame, 2);
    painter.keys("Alt+N");
    assert_eq!(
        painter.app().workspace.editor.committed().scene.clips(),
        [Clip::new("idle", 0, 3, 10.0, false)]
    );
    painter.press("Delete clip");
    assert_eq!(painter.app().workspace.editor.committed().scene.clips(), []);
}
