//! The files stay the truth: undo, edits from outside, and mistakes.

use glam::Vec3;
use voxcade_defs::{Kind, Step};
use voxcade_editor::{Editor, Gesture, Options};
use voxcade_harness::Sandbox;

use crate::project::{Project, at, id, level_text, open, replaced, sources};

fn edit_outside(project: &Project, old: &str, new: &str) {
    project.sandbox.write("src/one.json", replaced(&project.text("one.json"), &[(old, new)]));
}

#[test]
fn any_number_of_steps_is_undone_and_redone_byte_for_byte_in_any_encoding() {
    let sandbox = sources();
    let text = format!("\u{feff}{}", level_text().replace('\n', "\r\n"));
    let first: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("src/one.json", &first);
    let mut project = Project::of(sandbox);
    for round in 0..150 {
        let editor = project.select(&[1 + round % 2]);
        match round % 5 {
            0 => editor.duplicate_selection(),
            1 => editor.delete_selection(),
            _ => editor.move_selection(Vec3::Z * 0.1, None),
        }
    }
    project.assert_sound();
    let last = project.sandbox.read("src/one.json");
    (0..150).for_each(|_| project.editor.undo());
    assert!(project.sandbox.read("src/one.json") == first && last != first);
    (0..150).for_each(|_| project.editor.redo());
    assert!(project.sandbox.read("src/one.json") == last);
}

#[test]
fn an_edit_from_outside_is_picked_up_and_outlasts_an_undo() {
    let mut project = Project::new();
    project.seek(at(25));
    project.select(&[1]).move_selection(Vec3::X, None);
    project.settle();
    edit_outside(&project, r#""count": 2"#, r#""count": 5"#);
    project.until("the longer row", |editor| editor.plan().events[6].event.count == 5);
    // The plan can be one bake ahead of the world.
    voxcade_harness::eventually("more drones", || {
        project.settle();
        (project.places_of("drone").len() > 2).then_some(())
    });
    project.editor.undo();
    project.assert_level(&[(r#""count": 2"#, r#""count": 5"#)]);
}

#[test]
fn an_edit_from_outside_that_has_not_been_seen_yet_is_not_overwritten() {
    let mut project = Project::new();
    let drag = Some(Gesture::default());
    project.select(&[1]).move_selection(Vec3::X, drag);
    edit_outside(&project, "[ 5, 0", "[ 9, 0");
    project.editor.move_selection(Vec3::X * 2.0, drag);
    assert!(project.editor.notice.as_ref().unwrap().contains("one.json was changed outside the editor"));
    project.editor.move_selection(Vec3::X * 3.0, drag);
    project.editor.undo();
    assert!(project.editor.notice.as_ref().unwrap().contains("\"Move\" was passed over"));
    project.assert_level(&[("4.0", "9")]);
}

#[test]
fn two_editors_on_one_folder_lose_nothing_of_each_other() {
    let mut project = Project::new();
    let mut other = open(&project.sandbox);
    voxcade_harness::eventually("the other's bake", || other.update().then_some(()));
    project.select(&[1]).move_selection(Vec3::X, None);
    other.selection = [4].into();
    other.move_selection(Vec3::X, None);
    assert!(other.notice.is_some());
    other.move_selection(Vec3::X, None);
    project.assert_level(&[("4.0", "5"), ("[-3,", "[-2,")]);
}

#[test]
fn a_mistake_is_placed_in_its_event_while_the_last_good_level_runs() {
    let mut project = Project::new();
    edit_outside(&project, r#""turret""#, r#""turet""#);
    let editor = project.until("the mistake", |editor| editor.mistakes_in(editor.level()).count() == 1);
    let (path, mistake) = editor.mistakes_in(editor.level()).next().unwrap();
    assert_eq!(path, [Step::Key("events".into()), Step::Index(4), Step::Key("prefab".into())]);
    assert_eq!(mistake.help.as_deref(), Some("did you mean `turret`?"));
    project.seek(at(15));
    assert_eq!(project.places_of("turret").len(), 1);
    project.editor.set_event_keys(4, &serde_json::json!({"prefab": "turret"}), None);
    project.assert_level(&[]);
}

#[test]
fn a_file_that_is_not_json_keeps_its_timeline_and_is_not_written() {
    let mut project = Project::new();
    edit_outside(&project, "// alone", "alone");
    let broken = project.text("one.json");
    project.until("the mistake", |editor| !editor.problems().is_empty());
    assert_eq!(project.editor.plan().events.len(), 7);
    project.select(&[1]).delete_selection();
    assert!(project.editor.notice.as_ref().unwrap().contains("one.json:9:"));
    assert_eq!(project.text("one.json"), broken);
}

#[test]
fn events_of_any_shape_can_be_edited_without_a_panic() {
    let sandbox = sources();
    let events = r#"[7, null, {"time": "soon", "count": -1, "position": [1]}, {"prefab": "flyer", "components": 3},
        {"time": 1e30, "count": 4000000000, "interval": 1e30, "components": [{"type": "PathFollower", "path": "none"}]}]"#;
    sandbox.write("src/one.json", format!(r#"{{"levels": {{"one": {{"events": {events}}}, "two": 5}}}}"#));
    let mut project = Project::of(sandbox);
    assert!(project.editor.rehearsal().is_none());
    let editor = project.select(&[0, 1, 2, 3, 4]);
    editor.move_selection(Vec3::X, None);
    editor.mirror_selection();
    editor.delay_selection(1.0, None);
    editor.lengthen_selection(1);
    editor.delete_selection();
    editor.open_level("two");
    editor.place_prefab("drone", 1.0, Vec3::ZERO);
    project.assert_sound();
    assert_eq!(project.editor.written(&id(Kind::Level, "one"))["events"], serde_json::json!([]));
}

#[test]
fn a_folder_that_is_not_there_is_named() {
    let dir = Sandbox::default().path("nowhere");
    let error = Editor::open(Options { dir, ..Options::default() }).err().unwrap();
    assert!(error.to_string().ends_with("nowhere: there is no such folder of sources"));
}
