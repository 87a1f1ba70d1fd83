//! Making, renaming and ordering levels.

use glam::Vec3;
use voxcade_harness::Sandbox;

use crate::project::Project;

#[test]
fn a_new_level_has_a_file_of_its_own_with_the_setting_of_the_open_one() {
    let mut project = Project::new();
    assert!(project.editor.new_level(" Night Run "));
    project.editor.place_prefab("drone", 2.0, Vec3::NEG_Z);
    project.assert_sound();
    let expected = r##"{
  "levels": {
    "night-run": {
      "title": "Night Run",
      "background": "#000000",
      "events": [
        {"prefab": "ship", "position": [0, 0, 9]},
        {"time": 2, "prefab": "drone", "position": [0, 0, -1]}
      ]
    }
  }
}
"##;
    assert_eq!(project.text("levels/night-run.json"), expected);
    assert_eq!(*project.scene().world.progress.level, *"night-run");
    project.editor.undo();
    project.editor.undo();
    assert!(!project.sandbox.path("src/levels/night-run.json").exists());
    assert_eq!(project.settle().level().name, "one");
}

#[test]
fn a_name_that_is_taken_or_empty_is_refused() {
    let mut project = Project::new();
    for (name, phrase) in [("ONE", "there is already a level `one`"), ("../", "a letter or a digit")] {
        assert!(!project.editor.new_level(name));
        assert!(project.editor.notice.as_ref().unwrap().contains(phrase));
    }
    assert_eq!(project.editor.undo_label(), None);
}

#[test]
fn the_first_level_of_an_empty_folder_can_be_made() {
    let sandbox = Sandbox::default();
    sandbox.write("src/notes.txt", "");
    let mut project = Project::of(sandbox);
    assert!(project.editor.levels().is_empty() && project.editor.new_level("First"));
    assert!(project.settle().rehearsal().is_some());
}

#[test]
fn a_level_is_renamed_also_where_it_is_extended() {
    let mut project = Project::new();
    project.sandbox.write("src/heir.json", r#"{"levels": {"heir": {"extends": "one", "order": 2}}}"#);
    project.until("the heir", |editor| editor.levels().len() == 2);
    assert!(project.editor.rename_level("uno"));
    project.assert_level(&[(r#""one""#, r#""uno""#)]);
    assert!(project.text("heir.json").contains(r#""extends": "uno""#));
    assert_eq!(*project.scene().world.progress.level, *"uno");
}

#[test]
fn a_level_joins_the_campaign_moves_through_it_and_leaves_it() {
    let mut project = Project::new();
    project.editor.new_level("Extra");
    let made = project.text("levels/extra.json");
    let mut orders = Vec::new();
    for is_up in [true, true, true, false, false] {
        project.editor.move_level(is_up);
        orders.push(project.editor.order_of("extra"));
        let baked: Vec<_> =
            project.settle().baked().content.levels().iter().map(|(name, _)| name.to_string()).collect();
        assert_eq!(baked, project.editor.levels());
    }
    assert_eq!(orders, [Some(2.0), Some(1.0), Some(1.0), Some(2.0), None]);
    project.assert_level(&[]);
    assert_eq!(project.text("levels/extra.json"), made);
}
