//! Adding past the edge of a part.

use std::sync::Arc;

use voxcade_voxel::{Cell, Node, NodeContent};
use voxpaint::{Document, Editor, Refusal};

use crate::documents::{bytes, made, run, scene, shown};

const BAR: &str = "vox.box(0, 0, 0, 4, 1, 0) vox.set(0, 0, 1, 9) vox.crop()";
const BEYOND: [Cell; 3] = [[31, 0, 0], [0, -22, 0], [-17, 20, -9]];

fn reopened(document: &Document) -> Document {
    scene(&bytes(document)).into()
}

/// Grows the first part in frame 0, with a save between the steps. Each cell shows `copies` times.
#[track_caller]
fn assert_grows_in_place(mut document: Document, copies: usize) {
    for cell in BEYOND {
        let (before, mut editor) = (document.clone(), Editor::new(document));
        editor.transaction("Add", |editor| editor.stroke([(cell, 7)])).unwrap();
        document = reopened(&editor.document);
        assert_eq!(shown(&document, 0).get(cell), 7);
        for frame in 0..before.scene.frame_count() {
            let (old, new) = (shown(&before, frame), shown(&document, frame));
            assert!(old.iter().all(|(cell, color)| new.get(cell) == color), "voxels moved in frame {frame}");
            assert_eq!(new.count() - old.count(), if frame == 0 { copies } else { 0 });
            for path in before.paths() {
                assert_eq!(document.pivot(&path, frame), before.pivot(&path, frame), "{path:?}");
            }
        }
    }
}

#[test]
fn voxels_and_pivots_stay_where_they_are() {
    for more in [
        "",
        "vox.pivot(1.5, 0, 0.5)",
        "vox.pivot(1, 1, 0) vox.rotatePart('z') vox.flipPart('y') vox.group('g') vox.rotatePart('x')",
        "vox.addFrame() vox.rotatePart('y') vox.addFrame() vox.movePart(3, 0, 0) vox.brush(9, 9, 9)",
    ] {
        let document = made(&format!("{BAR} {more}")).document;
        assert_grows_in_place(reopened(&document), 1);
        assert_grows_in_place(document, 1);
    }
}

#[test]
fn instances_grow_together_and_stay_one_model() {
    let mut document =
        made(&format!("{BAR} vox.duplicatePart() vox.rotatePart('z') vox.movePart(0, 0, 40)")).document;
    let NodeContent::Group(parts) = &mut Arc::make_mut(&mut document.scene).root.content else {
        panic!("no group")
    };
    parts[1].content = Node::shape(0).content;
    let mut editor = Editor::new(document.clone());
    run(&mut editor, "vox.brush(30, 0, 0)");
    assert_eq!(editor.document.to_scene().models.len(), 1);
    assert_grows_in_place(document, 2);
}

#[test]
fn a_part_stops_at_256_cells_counting_all_its_frames() {
    for (more, kept) in [("", 256), ("vox.addFrame() vox.delete()", 0)] {
        let mut editor = made("vox.brush(0, 0, 0)");
        run(&mut editor, more);
        editor.transaction("Add", |editor| editor.stroke((1..300).map(|x| ([x, 0, 0], 7)))).unwrap();
        assert!(editor.notice.unwrap().contains("256"));
        let saved = scene(&bytes(&editor.document));
        assert_eq!(saved.flatten(editor.frame).bounds().unwrap().max, [255, 0, 0]);
        assert_eq!(saved.flatten(0).count(), kept.max(1));
        assert!(saved.models.iter().all(|model| model.size[0] == 256));
    }
}

#[test]
fn voxels_stop_moving_where_their_file_could_not_be_opened() {
    let mut editor = made("vox.brush(0, 0, 0)");
    let refusal = (0..30)
        .find_map(|_| editor.transaction("Move", |editor| editor.move_selection([100_000, 0, 0])).err());
    assert_eq!(shown(&reopened(&editor.document), 0).bounds().unwrap().max, [2_000_000, 0, 0]);
    assert_eq!(refusal, Some(Refusal::TooFar));
    assert_eq!(editor.move_part([100_000, 0, 0]), Err(Refusal::TooFar));
}

#[test]
fn a_part_cannot_join_a_group_that_is_too_far_for_its_file() {
    let mut editor = made("vox.brush(0, 0, 0) vox.group('west') vox.addPart('east') vox.moveInto('')");
    for (path, step) in [(vec![0], -100_000), (vec![1], 100_000)] {
        editor.part = path;
        (0..10).for_each(|_| editor.move_part([step, 0, 0]).unwrap());
    }
    editor.commit("Part them");
    let before = bytes(&editor.document);
    let refusal = editor.transaction("Move", |editor| editor.reparent(vec![0], 0));
    assert!(refusal.unwrap_err().to_string().contains("too far") && bytes(&editor.document) == before);
}
