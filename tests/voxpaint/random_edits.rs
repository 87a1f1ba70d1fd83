//! Random edits of voxels, the selection, parts, frames, the rig and the palette.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use voxcade_voxel::{Bounds, Cell, Clip, Rotation, Swatch, vox};
use voxpaint::{Boolean, Edge, Editor, Mode, Pattern, Refusal, Sculpt, SortKey, Transform};

use crate::documents::{SLAB, bytes, made, scene, shown};

const KINDS: u8 = 62;

fn edit(editor: &mut Editor, kind: u8, cell: Cell, number: u8) -> Result<(), Refusal> {
    let (axis, frames, paths) =
        (usize::from(number % 3), editor.document.scene.frame_count(), editor.document.paths());
    let (path, frame) = (paths[usize::from(number) % paths.len()].clone(), u32::from(number) % frames);
    let (near, point) = (Bounds::between(cell, cell).grown(2), cell.map(|c| c as f32 / 2.0));
    match kind {
        0..=3 => {
            editor.mode = [Mode::Add, Mode::Add, Mode::Erase, Mode::Paint][usize::from(kind)];
            editor.stroke(near.cells().map(|cell| (cell, number)))?;
        }
        4 => editor.stroke([(cell.map(|c| c * 35), number)])?,
        5 => editor.set_mirror(axis, number > 128),
        6 => editor.select(near.grown(2).cells(), true),
        7 => editor.invert_selection(),
        8 => editor.move_selection(cell)?,
        9 => editor.turn_selection(Rotation::quarter_turn(axis))?,
        10 => editor.scale_selection([1.5, 0.1, 0.2])?,
        11 => editor.hollow()?,
        12 => editor.cut()?,
        13 => editor.paste(cell)?,
        14 => editor.crop()?,
        15 => editor.resize_canvas(cell.map(|c| c + 9))?,
        16 => editor.add_part("part")?,
        17 => editor.choose(path),
        18 => editor.duplicate_part()?,
        19 => editor.group_part("group")?,
        20 => editor.reparent(path, axis)?,
        21 => editor.merge_part()?,
        22 => editor.delete_part()?,
        23 => editor.move_part(cell)?,
        24 => editor.turn_part(Rotation::quarter_turn(axis) * Rotation::mirror(0))?,
        25 => editor.set_pivot(point)?,
        26 => editor.add_attachment("point", point)?,
        27 => editor.set_hidden(&path, axis == 0),
        28 => editor.add_frame()?,
        29 => editor.delete_frame()?,
        30 => editor.move_frame(frame)?,
        31 => (editor.frame, editor.all_frames) = (frame, axis == 0),
        32 => editor.set_clips(&[Clip::new("clip", frame, frames - 1, 12.0, true)])?,
        33 => {
            let mut swatch = Swatch::matt([number; 3]);
            swatch.emission = number;
            editor.set_swatch(number, swatch);
        }
        34 => editor.sort_palette([SortKey::Hue, SortKey::Brightness, SortKey::Use][axis]),
        35..=37 => editor.toggle_chosen(path),
        38 => editor.duplicate_linked()?,
        39 => editor.unlink()?,
        40 => editor.combine([Boolean::Union, Boolean::Subtract, Boolean::Intersect][axis])?,
        41 => editor.align(axis, Edge::Middle)?,
        42 => editor.move_chosen_into(path, axis)?,
        43 => editor.transform(Transform::turn_about(axis, number.into()))?,
        44 => {
            editor.sculpt_selection([Sculpt::Smooth, Sculpt::Inflate, Sculpt::Roughen { seed: 1 }][axis])?
        }
        45 => editor.sculpt_cells(Sculpt::Inflate, &Vec::from_iter(near.cells()))?,
        46 => editor.pattern_selection(Pattern::Noise { size: 2.0, seed: 0 }, &[1, number])?,
        47 => editor.set_radial(axis, u32::from(number % 4)),
        48 => {
            editor.is_masked = axis == 0;
            editor.crosses_parts = number > 64;
        }
        49 => editor.move_color(editor.color, number),
        50 => editor.place_model("placed", &editor.committed().clone(), cell)?,
        51 | 52 => editor.parent_to(&path)?,
        53 => editor.ungroup()?,
        54 | 55 => {
            editor.set_playhead("clip", f32::from(number) / 200.0);
            editor.turn_pose(axis, number.into())?;
            editor.move_pose(point.into())?;
        }
        56 => editor.mirror_pose()?,
        57 => drop(editor.move_keys("clip", &editor.key_ids("clip"), point[0], [0.0; 3])?),
        58 => {
            let limb = editor.limbs().pop().ok_or(Refusal::NotALimb)?;
            editor.reach(&limb, point.into(), axis == 0)?;
        }
        59 => editor.stretch_clip("clip", f32::from(number) / 1000.0)?,
        60 => editor.set_frame_duration(Some(number.into()))?,
        _ => editor.reduce_palette(axis + 1),
    }
    Ok(())
}

fn edits() -> impl Strategy<Value = Vec<(u8, Cell, u8)>> {
    prop::collection::vec((0..KINDS, [-6..=6, -6..=6, -2..=4], 1..=255u8), 1..40)
}

proptest! {
    #![proptest_config(Config { cases: 192, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn undo_and_redo_pass_through_every_state(edits in edits()) {
        let mut editor = made(SLAB);
        let state = |editor: &Editor| (bytes(&editor.document), editor.document.selection.clone());
        let mut states = vec![state(&editor)];
        for (kind, cell, number) in edits {
            editor.transaction("Edit", |editor| edit(editor, kind, cell, number)).ok();
            if editor.history().done() == states.len() {
                states.push(state(&editor));
            }
            prop_assert!(states.last() == Some(&state(&editor)), "a change is no step");
        }
        for expected in states.iter().rev().skip(1) {
            editor.undo();
            prop_assert!(state(&editor) == *expected && editor.document.node(&editor.part).is_some());
        }
        for expected in &states[1..] {
            editor.redo();
            prop_assert!(state(&editor) == *expected && editor.document.node(&editor.part).is_some());
        }
    }

    #[test]
    fn what_is_saved_is_what_is_shown(edits in edits()) {
        let mut editor = made(SLAB);
        for (kind, cell, number) in edits {
            editor.transaction("Edit", |editor| edit(editor, kind, cell, number)).ok();
        }
        let (document, file) = (&editor.document, bytes(&editor.document));
        let (saved, reopened) = (scene(&file), voxpaint::Document::from(scene(&file)));
        prop_assert_eq!((saved.frame_count(), saved.clips()), (document.scene.frame_count(), document.scene.clips()));
        prop_assert!(saved.palette() == document.scene.palette());
        prop_assert!(bytes(&reopened) == file);
        prop_assert_eq!(vox::read(&file).unwrap().warnings, [""; 0]);
        prop_assert_eq!(Editor::new(reopened.clone()).key_ids("clip"), editor.key_ids("clip"));
        for frame in 0..saved.frame_count() {
            prop_assert!(saved.flatten(frame) == shown(document, frame), "frame {frame}");
            for path in document.paths() {
                prop_assert_eq!(reopened.pivot(&path, frame), document.pivot(&path, frame));
            }
        }
    }
}
