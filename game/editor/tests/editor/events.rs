//! Each edit of events, and the text that it leaves.

use glam::{Vec3, vec3};
use serde_json::json;
use voxcade_editor::{Gesture, Moment, Sort};

use crate::project::{Project, at};

#[test]
fn the_plan_knows_what_each_event_makes_and_where() {
    let project = Project::new();
    let plan = project.editor.plan();
    let sorts: Vec<_> = plan.events.iter().map(|planned| planned.sort).take(4).collect();
    assert_eq!(sorts, [Some(Sort::Other), Some(Sort::Enemy), Some(Sort::Enemy), None]);
    assert_eq!([plan.events[1].start, plan.events[2].start], [vec3(4.0, 0.0, -6.0), vec3(-10.0, 0.0, -14.0)]);
    assert_eq!(plan.headings, [(1, "The first wave.".to_owned())]);
}

#[test]
fn a_placed_prefab_gets_a_line_among_those_of_its_time_and_is_seen_at_once() {
    let mut project = Project::new();
    project.seek(Moment { clock: 97, waited: 0 });
    let time = project.editor.time_at_playhead(0.25);
    project.editor.place_prefab("gift", time, vec3(2.5, 0.0, -1.0));
    let line = "// alone\n        {\"time\": 1.5, \"prefab\": \"gift\", \"position\": [2.5, 0, -1]},";
    project.assert_level(&[("// alone", line)]);
    assert_eq!(project.editor.selection, [2].into());
    assert_eq!(project.places_of("gift"), [[2.5, -1.0]]);
}

#[test]
fn what_is_placed_in_a_wait_comes_after_it() {
    let mut project = Project::new();
    assert_eq!(project.seek(Moment { clock: 960, waited: 30 }).moment().waited, 30);
    let time = project.editor.time_at_playhead(0.25);
    project.editor.place_prefab("gift", time, Vec3::ZERO);
    project.settle();
    assert!(project.editor.plan().events[6].follows_wait);
    assert_eq!((project.places_of("gift").len(), project.places_of("turret").len()), (1, 0));
}

#[test]
fn several_move_together_and_a_path_then_starts_where_its_event_is() {
    let mut project = Project::new();
    project.select(&[1, 2, 3]).move_selection(vec3(1.5, 0.0, 0.0), None);
    let flyer = r#""interval": 0.5, "components": [{"type": "PathFollower", "relative": true}], "position": [-8.5, 0, -14]}"#;
    project.assert_level(&[("4.0", "5.5"), (r#""interval": 0.5}"#, flyer)]);
    project.seek(Moment { clock: 121, waited: 0 });
    assert!((project.places_of("flyer")[0][0] + 8.5).abs() < 0.1);
}

#[test]
fn a_mirrored_level_plays_as_the_mirror_image() {
    let mut project = Project::new();
    let moment = Moment { clock: 150, waited: 0 };
    project.seek(moment);
    let [x, z] = project.places_of("flyer")[0];
    project.select(&[0, 1, 2, 3, 6]).mirror_selection();
    let flyer = r#""interval": 0.5, "components": [{"type": "PathFollower", "mirror": true}]}"#;
    project.assert_level(&[
        ("4.0", "-4"),
        (r#""interval": 0.5}"#, flyer),
        ("[-6,", "[6,"),
        ("[2, 0, 0]", "[-2, 0, 0]"),
    ]);
    assert_eq!(project.places_of("flyer")[0], [-x, z]);
}

#[test]
fn a_row_turns_with_its_first_and_several_go_round_their_middle() {
    let mut project = Project::new();
    let middle = project.select(&[4, 6]).selection_middle().unwrap();
    project.editor.turn_selection(90.0, middle, None);
    project.assert_level(&[
        ("[-3, 0, -8]", r#"[-5.5, 0, -8.5], "rotation": [0, 90, 0]"#),
        ("[-6, 0, -6]", "[-3.5, 0, -5.5]"),
        ("[2, 0, 0]", r#"[0, 0, -2], "rotation": [0, 90, 0]"#),
    ]);
}

#[test]
fn copies_keep_their_spelling_and_become_the_selection() {
    let mut project = Project::new();
    project.select(&[1, 3]).duplicate_selection();
    assert_eq!(project.editor.selection, [2, 5].into());
    let wait = "        {\"time\": 4, \"waitUntilCleared\": true},\n";
    let drone = "// alone\n        {\"time\": 1, \"prefab\": \"drone\", \"position\": [ 4.0, 0, -6 ]},";
    project.assert_level(&[("// alone", drone), (wait, &wait.repeat(2))]);
    project.editor.delete_selection();
    project.assert_level(&[]);
    assert!(project.editor.selection.is_empty());
}

#[test]
fn times_counts_intervals_and_messages_change_in_place() {
    let mut project = Project::new();
    project.select(&[0, 1]).delay_selection(0.1, None);
    project.select(&[1]).lengthen_selection(2);
    project.editor.set_interval(2, 0.35, None);
    project.editor.set_event_keys(0, &json!({"message": "Los, \"über\"\nalles"}), None);
    project.editor.set_event_keys(5, &json!({"checkpoint": null}), None);
    project.assert_level(&[
        (r#""Go""#, r#""Los, \"über\"\nalles", "time": 0.1"#),
        (r#""time": 1,"#, r#""time": 1.1,"#),
        ("-6 ]", r#"-6 ], "count": 3, "interval": 0.4"#),
        ("0.5}", "0.35}"),
        (r#", "checkpoint": true"#, ""),
    ]);
}

#[test]
fn a_drag_is_one_step_and_leaves_no_trace_if_it_ends_where_it_began() {
    let mut project = Project::new();
    let drag = Gesture::default();
    for x in [1.0, 2.0, 3.0] {
        project.select(&[1]).move_selection(vec3(x, 0.0, 0.0), Some(drag));
    }
    project.assert_level(&[("4.0", "7")]);
    for x in [5.0, 0.0] {
        project.select(&[2]).move_selection(vec3(x, 0.0, 0.0), Some(drag.next()));
    }
    project.assert_level(&[("4.0", "7")]);
    let third = drag.next().next();
    project.editor.move_selection(Vec3::X, Some(third));
    project.editor.cancel(third);
    project.editor.move_selection(Vec3::Z, Some(third));
    project.editor.undo();
    project.assert_level(&[]);
    assert_eq!(project.editor.undo_label(), None);
    assert_eq!(project.seek(at(1)).tick(), 60);
}
