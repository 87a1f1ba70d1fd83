//! Keys, clips and joints, and what the other commands do to them. No window is needed.

use glam::Vec3;
use voxcade_harness::Sandbox;
use voxcade_voxel::{Channel, Ease, Keyframe, RigClip, RigEvent, RotationOrder};
use voxpaint::script::Console;
use voxpaint::{Document, Editor, Refusal};

use crate::documents::{FIGURE, assert_near, bytes, made, node_mut, outline, run, scene, seen_pivot, shown};

/// The figure, whose left leg swings and bends while its body rises.
fn walker() -> Editor {
    made(&format!(
        "{FIGURE}
        vox.part('body') vox.key('walk', 0, {{ position = vector.zero }}) vox.key('walk', 1, {{ position = {{ 1, 2, 3 }} }})
        vox.part('left thigh') vox.key('walk', 1, {{ rotation = {{ 40, 10, 20 }} }})
        vox.part('left shin') vox.key('walk', 1, {{ rotation = {{ -30, 0, 0 }}, scale = {{ 1, 2, 1 }} }})
        vox.event('walk', 0.5, 'step')"
    ))
}

fn foot(editor: &Editor) -> Vec3 {
    seen_pivot(editor, "left foot", "walk", 1.0)
}

#[test]
fn a_key_sets_only_its_channels_and_a_new_clip_loops_to_its_last_key() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "turret.luau",
        "vox.brush(0, 0, 0) vox.key('spin', 2, { rotation = vector.create(0, 0, 720), ease = 'easeInOut' })
        vox.key('spin', 0.5, { position = { 1, 2, 3 } }) vox.key('spin', 0.5, { ease = 'step' })
        vox.rigClip('fire', 0.25, false) vox.event('fire', 0.1, 'shot')",
    );
    assert_eq!(sandbox.run("voxpaint --script turret.luau -o turret.vox").ok().stderr, "");
    let saved = scene(&sandbox.read("turret.vox"));
    let mut fire = RigClip::new("fire", 0.25, false);
    fire.events.push(RigEvent::new(0.1, "shot"));
    assert_eq!(saved.rig_clips(), [RigClip::new("spin", 2.0, true), fire]);
    let track = saved.root.children()[0].track("spin");
    assert_eq!(track.rotation, [Keyframe::new(2.0, [0.0, 0.0, 720.0], Ease::InOut)]);
    assert_eq!(track.position, [Keyframe::new(0.5, [1.0, 2.0, 3.0], Ease::Step)]);
    assert_eq!(track.scale, []);
}

#[test]
fn a_wrong_call_says_why_and_changes_nothing_even_if_it_is_caught() {
    for (call, cause) in [
        ("key('new', -1, {})", "a number from 0 to 86400"),
        ("key('', 0, {})", "1 to 200 characters"),
        ("key('new', 0, { scale = -1 })", "A scale is from 0 to 1000"),
        ("key('new', 0, { rotate = vector.zero })", "`rotate` is not one of"),
        ("key('new', 0, { position = { 1, 2 } })", "expected a number"),
        ("key('new', 0, { position = { 1, 2, 3, 4 } })", "too many"),
        ("key('new', 0, { ease = 'bounce' })", "easeInOut"),
        ("event('new', 0, '')", "1 to 200 characters"),
        ("removeKeys('run')", "no clip called \"run\""),
        ("duplicateClip('walk', 'walk')", "already"),
        ("frameDuration(0.0001)", "from 0.001"),
        ("part('body') vox.parent('left foot')", "cannot go into itself"),
        ("part('body') vox.reach('new', 0, 0, 0, 0)", "Choose a limb"),
        ("part('left foot') vox.ungroup()", "Choose a group"),
    ] {
        let mut editor = walker();
        let before = bytes(&editor.document);
        let error = Console::default().run(&mut editor, "test", &format!("vox.{call}")).unwrap_err();
        assert!(error.to_string().contains(cause), "{call}: {error}");
        run(&mut editor, &format!("pcall(function() vox.{call} end)"));
        assert!(bytes(&editor.document) == before, "{call}");
    }
}

#[test]
fn a_part_carries_another_through_a_joint_that_takes_its_keys_and_gives_them_back() {
    let mut editor = made(
        "vox.rename('arm') vox.box(0, 0, 0, 3, 0, 0) vox.key('wave', 0, { rotation = { 0, 0, 90 } })
        vox.addPart('hand') vox.brush(4, 0, 0) vox.pivot(4, 0, 0)",
    );
    let at_rest = shown(&editor.document, 0);
    let apart = editor.document.scene.clone();
    run(
        &mut editor,
        "vox.part('hand') vox.parent('arm') vox.part('arm') vox.rename('wing') assert(vox.count() == 4)",
    );
    assert_eq!(outline(&editor.document), ["wing joint", ">wing", ">hand"]);
    assert!(shown(&editor.document, 0) == at_rest);
    assert_near(seen_pivot(&editor, "hand", "wave", 0.0), [0.0, 4.0, 0.0]);

    run(&mut editor, "vox.pivot(1, 0, 0)");
    editor = Editor::new(scene(&bytes(&editor.document)).into());
    assert_near(seen_pivot(&editor, "hand", "wave", 0.0), [1.0, 3.0, 0.0]);
    run(&mut editor, "vox.part('wing') vox.movePart(0, 0, 2) vox.duplicatePart() vox.ungroup()");
    assert_eq!(outline(&editor.document), ["wing joint", ">wing", ">hand", "wing 2", "hand"]);
    assert_near(seen_pivot(&editor, "hand", "wave", 0.0), [1.0, 3.0, 2.0]);
    assert_eq!(editor.document.node(&[1]).unwrap().tracks(), apart.root.children()[0].tracks());
}

#[test]
fn a_model_that_is_turned_mirrored_or_resampled_moves_as_it_did() {
    let before = foot(&walker());
    let Vec3 { x, y, z } = before;
    for (script, wanted) in [
        ("vox.rotatePart('z')", [-y, x, z]),
        ("vox.rotatePart('x') vox.flipPart('y')", [x, z, y]),
        ("vox.scalePart(2)", [2.0 * x, 2.0 * y, 2.0 * z]),
        (
            "vox.part('left shin') vox.group('knee') vox.part('') vox.scalePart(2)",
            [2.0 * x, 2.0 * y, 2.0 * z],
        ),
        ("vox.part('body') vox.group('all') vox.ungroup()", [x, y, z]),
    ] {
        let mut editor = walker();
        run(&mut editor, &format!("vox.part('') {script}"));
        assert_near(foot(&editor), wanted);
        editor.undo();
        assert_near(foot(&editor), before.into());
    }
    // Pivots go to the nearest half cell.
    let mut editor = walker();
    run(&mut editor, "vox.part('') vox.turnPart('z', 30)");
    assert!(foot(&editor).distance(before.rotate_z(30f32.to_radians())) < 0.5);
}

#[test]
fn keys_stay_when_one_frame_of_several_is_turned() {
    let mut editor = walker();
    let before = foot(&editor);
    run(&mut editor, "vox.addFrame() vox.rotatePart('z') vox.frame(0)");
    assert_near(foot(&editor), before.into());
}

#[test]
fn an_imported_or_placed_model_brings_its_rig() {
    let mut source = walker();
    run(&mut source, "vox.part('') vox.key('walk', 1, { position = { 0, 0, 5 } }) vox.frameDuration(0.5)");
    let mut editor = made("vox.key('idle', 1, {})");
    editor.transaction("", |editor| editor.import_model("walker", &source.document)).unwrap();
    assert_near(foot(&editor), foot(&source).into());
    assert_eq!(editor.document.scene.rig_clips()[1], source.document.scene.rig_clips()[0]);
    assert_eq!(editor.frame_duration(), Ok(Some(0.5)));

    let fan = made("vox.brush(0, 0, 0) vox.part('') vox.key('spin', 1, { rotation = { 0, 0, 360 } })");
    editor.transaction("", |editor| editor.place_model("fan", &fan.document, [9, 9, 0])).unwrap();
    assert_eq!(editor.track(&editor.document.find("fan").unwrap(), "spin").rotation.len(), 1);
}

#[test]
fn a_file_whose_root_is_a_shape_keeps_its_clips_when_a_part_is_added() {
    let mut file = made("vox.brush(0, 0, 0)").document.to_scene();
    file.root = file.root.children()[0].clone();
    let mut editor = Editor::new(Document::from(file));
    run(
        &mut editor,
        "vox.clip('blink', 0, 0) vox.frameDuration(2) vox.key('hop', 1, { scale = 2 }) vox.addPart('hat')",
    );
    let saved = scene(&bytes(&editor.document));
    assert_eq!((saved.clips().len(), saved.rig_clips().len(), saved.durations().0[&0]), (1, 1, 2.0));
    assert_eq!(saved.root.children()[0].track("hop").scale.len(), 1);
}

#[test]
fn merging_a_keyed_part_says_that_its_keys_go() {
    let mut editor =
        made("vox.brush(0, 0, 0) vox.addPart('fin') vox.brush(1, 0, 0) vox.key('flap', 0, { scale = 2 })");
    editor.choose(vec![1]);
    editor.merge_part().unwrap();
    assert!(editor.notice.unwrap().contains("lost its keys") && !editor.has_keys(&[]));
}

#[test]
fn a_duration_stays_with_its_frame() {
    let mut editor = made("vox.addFrame() vox.frameDuration(0.5) vox.addFrame() vox.frameDuration(2)");
    for (script, wanted) in [
        ("vox.frame(1) vox.addFrame()", &[(1, 0.5), (2, 0.5), (3, 2.0)][..]),
        ("vox.frame(3) vox.moveFrame(0)", &[(0, 2.0), (2, 0.5), (3, 0.5)]),
        ("vox.frame(2) vox.deleteFrame()", &[(0, 2.0), (2, 0.5)]),
    ] {
        run(&mut editor, script);
        assert_eq!(Vec::from_iter(editor.document.scene.durations().0), wanted, "{script}");
    }
}

#[test]
fn a_renamed_clip_takes_its_keys_and_its_frames_along() {
    let mut editor = walker();
    let before = foot(&editor);
    run(&mut editor, "vox.clip('walk', 0, 0) vox.renameClip('walk', 'run')");
    assert_near(seen_pivot(&editor, "left foot", "run", 1.0), before.into());
    assert!(editor.key_ids("walk").is_empty());
    assert_eq!(editor.document.scene.clips()[0].name, "run");
    run(&mut editor, "vox.deleteClip('run')");
    assert!(!editor.has_keys(&[]) && editor.document.scene.rig_clips().is_empty());
}

#[test]
fn a_mirrored_pose_finds_twins_by_name_or_by_place() {
    let names = |left: &str, right: &str| {
        format!(
            "for _, bone in {{ 'thigh', 'shin', 'foot' }} do
                vox.part(`left {{bone}}`) vox.rename(`{left}`) vox.part(`right {{bone}}`) vox.rename(`{right}`)
            end"
        )
    };
    // A name wins, although the place of this leg does not match.
    let lopsided = "vox.part('right foot') vox.box(9, 0, 0, 19, 0, 0)";
    for (script, right_foot) in [
        (lopsided.to_owned(), "right foot"),
        (lopsided.to_owned() + &names("{bone}.L", "{bone}.R"), "foot.R"),
        (names("a {bone}", "b {bone}"), "b foot"),
    ] {
        let mut editor = walker();
        let Vec3 { x, y, z } = foot(&editor);
        run(&mut editor, &format!("{script} vox.copyPose('walk', 1, 2, true)"));
        assert_near(seen_pivot(&editor, right_foot, "walk", 2.0), [-x, y, z]);
    }
}

#[test]
fn a_turn_about_the_parents_axis_is_right_in_every_order_and_counts_whole_turns() {
    for order in RotationOrder::ALL {
        let mut editor = walker();
        let thigh = editor.document.find("left thigh joint").unwrap();
        let mut file = editor.document.to_scene();
        let mut track = editor.track(&thigh, "walk");
        track.order = order;
        node_mut(&mut file, &thigh).set_track("walk", &track);
        editor = Editor::new(file.into());
        editor.turn_to_time("walk", 1.0);
        editor.choose(thigh.clone());
        let hip = seen_pivot(&editor, "left thigh", "walk", 1.0);
        for axis in 0..3 {
            let wanted = hip + (foot(&editor) - hip).rotate_axis(Vec3::AXES[axis], 50f32.to_radians());
            editor.turn_pose(axis, 50.0).unwrap();
            assert_near(foot(&editor), wanted.into());
        }
        editor.reset_pose().unwrap();
        editor.turn_pose(1, 450.0).unwrap();
        assert_eq!(editor.posed_value(&thigh, Channel::Rotation), [0.0, 450.0, 0.0]);
    }
}

#[test]
fn a_limb_reaches_what_it_can_and_points_at_the_rest() {
    for target in [[-2.0, 3.0, 4.0], [-5.0, -2.0, 3.0], [-2.0, 5.0, 10.0]] {
        let mut editor = made(FIGURE);
        let [x, y, z] = target;
        run(&mut editor, &format!("vox.part('left foot') vox.reach('kick', 0, {x}, {y}, {z})"));
        assert_near(seen_pivot(&editor, "left foot", "kick", 0.0), target);
        let sole = editor.pose_at("kick", 0.0).of(&editor.part).transform_vector3(Vec3::Z);
        assert_near(sole, [0.0, 0.0, 1.0]);
        // From a bent limb, too.
        run(&mut editor, "vox.reach('kick', 0, -2, 0, 4)");
        assert_near(seen_pivot(&editor, "left foot", "kick", 0.0), [-2.0, 0.0, 4.0]);
    }
    let knee = |call: &str| {
        seen_pivot(&made(&format!("{FIGURE} vox.part('left thigh') vox.{call}")), "left shin", "kick", 0.0)
    };
    let forward = 7f32.sqrt();
    assert_near(knee("reach('kick', 0, -2, 0, 3)"), [-2.0, forward, 6.0]);
    assert_near(knee("reach('kick', 0, -2, 0, 3, true)"), [-2.0, -forward, 6.0]);
    assert_near(knee("reach('kick', 0, -2, 90, 9)"), [-2.0, 4.0, 9.0]);
}

#[test]
fn a_pose_waits_for_its_key_unless_keying_is_automatic() {
    let mut editor = made("vox.brush(0, 0, 0)");
    editor.turn_to_time("idle", 0.5);
    editor.keying.is_automatic = false;
    editor.transaction("Move", |editor| editor.move_pose(Vec3::Z)).unwrap();
    assert_eq!((editor.history().done(), editor.pose().of(&[0]).translation.z), (0, 1.0));
    editor.transaction("Key", Editor::key_pose).unwrap();
    let keys =
        [Keyframe::new(0.0, [0.0; 3], Ease::Linear), Keyframe::new(0.5, [0.0, 0.0, 1.0], Ease::Linear)];
    assert_eq!(editor.track(&[0], "idle").position, keys);
    assert_eq!(editor.document.scene.rig_clips(), [RigClip::new("idle", 1.0, true)]);

    editor.transaction("Move", |editor| editor.move_pose(Vec3::X)).unwrap();
    editor.turn_to_time("idle", 0.25);
    assert_near(editor.pose().of(&[0]).translation.into(), [0.0, 0.0, 0.5]);
    editor.undo();
    assert!(!editor.has_keys(&[]) && editor.playhead.unwrap().time == 0.5);
}

#[test]
fn keys_are_moved_stretched_looped_and_pasted_into_another_model() {
    let mut editor = walker();
    let body = editor.document.find("body joint").unwrap();
    let times =
        |editor: &Editor| Vec::from_iter(editor.track(&body, "walk").position.iter().map(|key| key.time));
    let moved = editor.move_keys("walk", &editor.key_ids("walk"), 0.5, [0.0; 3]).unwrap();
    assert_eq!((times(&editor), editor.rig_clip("walk").unwrap().seconds), (vec![0.5, 1.5], 1.5));
    editor.move_keys("walk", &moved, -9.0, [0.0; 3]).unwrap();
    editor.close_loop("walk").unwrap();
    editor.stretch_clip("walk", 3.0).unwrap();
    assert_eq!((times(&editor), editor.rig_clip("walk").unwrap().events[0].time), (vec![0.0, 2.0, 3.0], 1.0));
    assert_eq!(editor.track(&body, "walk").value(Channel::Position, 3.0), [0.0; 3]);

    let copied = editor.copy_keys("walk", &editor.key_ids("walk"));
    let mut other = made(&format!("vox.addPart('first') vox.addPart('second') {FIGURE}"));
    other.turn_to_time("stroll", 1.0);
    other.paste_keys(&copied, false).unwrap();
    assert_near(
        seen_pivot(&other, "left foot", "stroll", 2.5),
        seen_pivot(&editor, "left foot", "walk", 1.5).into(),
    );
    let mut unlike = made("");
    unlike.turn_to_time("idle", 0.0);
    assert_eq!(unlike.paste_keys(&copied, false), Err(Refusal::NoMatchingParts));
}

#[test]
fn frames_play_along_with_the_clip_of_their_name() {
    let mut editor = made(
        "vox.addFrame() vox.frameDuration(1) vox.addFrame() vox.frameDuration(0)
        vox.clip('talk', 0, 2) vox.rigClip('talk', 2)",
    );
    let frames = [0.05, 0.2, 1.05, 1.15, 1.25].map(|time| {
        editor.turn_to_time("talk", time);
        editor.frame
    });
    assert_eq!(frames, [0, 1, 1, 2, 0]);
    run(&mut editor, "vox.deleteClip('talk')");
    assert_eq!(editor.posed_clip(), Some(RigClip::new("talk", 1.2, true)));
}
