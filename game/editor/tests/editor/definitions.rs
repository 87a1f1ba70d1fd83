//! Paths, patterns and prefabs.

use glam::vec3;
use voxcade_defs::Kind;
use voxcade_editor::{Gesture, Moment, PatternLoop};

use crate::project::{Project, THINGS, id, replaced};

#[test]
fn a_path_is_edited_by_its_points_and_keeps_two() {
    let mut project = Project::new();
    let hook = id(Kind::Path, "hook");
    for z in [1.0, 3.0] {
        project.editor.insert_point(&hook, 2, vec3(0.0, 0.0, z), Some(Gesture::default()));
    }
    project.editor.move_point(&hook, 0, vec3(-12.0, 0.0, -14.0), None);
    assert_eq!(
        project.text("things.json"),
        replaced(THINGS, &[("-10,", "-12,"), ("[20,", "[0, 0, 3], [20,")])
    );
    project.seek(Moment { clock: 121, waited: 0 });
    assert!((project.places_of("flyer")[0][0] + 12.0).abs() < 0.1);
    (0..3).for_each(|_| project.editor.remove_point(&hook, 1));
    assert_eq!(project.editor.route(&hook).unwrap().path.points.len(), 2);
    assert_eq!(project.editor.notice.as_deref(), Some("A path needs at least two points."));
}

#[test]
fn a_point_is_found_again_through_a_mirror_and_a_shift() {
    let mut project = Project::new();
    project.select(&[2]).mirror_selection();
    project.editor.move_selection(vec3(1.0, 0.0, 2.0), None);
    let route = project.editor.plan().events[2].route.clone().unwrap();
    assert_eq!(route.place(route.path.points[1]), vec3(9.0, 0.0, 2.0));
    assert_eq!(route.point_at(vec3(9.0, 0.0, 2.0)), route.path.points[1]);
}

#[test]
fn new_definitions_go_into_the_file_of_the_level_and_bake() {
    let mut project = Project::new();
    let editor = &mut project.editor;
    let path = editor.new_definition(Kind::Path, "Wide Arc", None).unwrap();
    editor.set_path(1, &path.name);
    let pattern = editor.new_definition(Kind::Pattern, "burst", None).unwrap();
    editor.new_definition(Kind::Prefab, "big-drone", Some(&id(Kind::Prefab, "drone"))).unwrap();
    assert!(editor.new_definition(Kind::Path, "hook", None).is_none());
    assert_eq!(editor.written(&pattern)["steps"][0]["fire"], "sting");
    assert_eq!(editor.plan().events[1].start, vec3(0.0, 0.0, -18.0));
    project.assert_sound();
    assert_eq!(project.text("things.json"), THINGS);
    let on_its_own_line = "\n  \"prefabs\": {\n    \"big-drone\": {\"extends\": \"drone\"}\n  }\n";
    assert!(project.text("one.json").contains(on_its_own_line));
}

#[test]
fn a_pattern_loops_by_itself_and_shows_its_edits() {
    let mut project = Project::new();
    let most_shots = |project: &mut Project| {
        let mut preview = PatternLoop::new(&project.settle().baked().content, "one", "fan").unwrap();
        let mut counts = Vec::new();
        for _ in 0..1300 {
            preview.step().unwrap();
            counts.push(preview.world.entities.tables.projectile.ids().len());
        }
        assert_eq!(counts[..100], counts[1200..]);
        counts[10]
    };
    assert_eq!(most_shots(&mut project), 9);
    let fan = id(Kind::Pattern, "fan");
    let mut written = project.editor.written(&fan);
    written["steps"][0]["count"] = 4.into();
    project.editor.set_definition(&fan, &written, None);
    assert_eq!(project.text("things.json"), replaced(THINGS, &[(r#""count": 9"#, r#""count": 4"#)]));
    assert_eq!(most_shots(&mut project), 4);
}
