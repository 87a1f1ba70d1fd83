//! With a base pack, edits make a mod.

use glam::{Vec3, vec3};
use serde_json::json;
use voxcade_defs::Kind;
use voxcade_editor::{Editor, Options};

use crate::project::{Project, at, id, sources};

/// An empty mod of the small game.
fn modding() -> Project {
    let sandbox = sources();
    let baked =
        pipeline::bake(&pipeline::Options { dir: sandbox.path("src"), ..Default::default() }, &|_, _| {});
    sandbox.write("base.vxpack", baked.packs[0].file.to_vec().unwrap());
    std::fs::remove_dir_all(sandbox.path("src")).unwrap();
    sandbox.write("src/notes.txt", "");
    let options =
        Options { dir: sandbox.path("src"), base: vec![sandbox.path("base.vxpack")], ..Options::default() };
    let mut project = Project { editor: Editor::open(options).unwrap(), sandbox };
    project.settle();
    project
}

#[test]
fn a_new_event_is_appended_and_a_changed_one_copies_the_rest() {
    let mut project = modding();
    let level = id(Kind::Level, "one");
    assert_eq!(project.editor.plan().inherited, 7);
    project.editor.place_prefab("gift", 1.0, Vec3::X);
    let gift = json!({"time": 1, "prefab": "gift", "position": [1, 0, 0]});
    assert_eq!(
        project.editor.written(&level),
        json!({"extends": "one", "append": ["events"], "events": [gift]})
    );
    project.assert_sound();
    assert_eq!((project.places_of("gift").len(), project.places_of("drone")), (1, vec![[4.0, -6.0]]));

    project.select(&[1]).move_selection(Vec3::X, None);
    project.assert_sound();
    let written = project.editor.written(&level);
    assert_eq!((&written["events"][7], written.get("append")), (&gift, None));
    assert_eq!((project.places_of("gift").len(), project.places_of("drone")), (1, vec![[5.0, -6.0]]));
    assert_eq!(project.editor.plan().events.len(), 8);
}

#[test]
fn a_path_is_copied_a_prefab_is_extended_and_a_level_keeps_its_name() {
    let mut project = modding();
    project.editor.move_point(&id(Kind::Path, "hook"), 2, vec3(25.0, 0.0, 0.0), None);
    assert!(project.text("paths/hook.json").contains("[[-10, 0, -14], [-8, 0, 0], [25, 0, 0]]"));
    let turret = id(Kind::Prefab, "turret");
    let mut written = project.editor.written(&turret);
    written["components"] = json!([{"type": "Health", "maxHealth": 77}]);
    project.editor.set_definition(&turret, &written, None);
    project.assert_sound();
    let tables = &project.seek(at(15)).world.entities.tables;
    let own = tables.state_machine.ids()[0];
    assert_eq!(tables.health.get(own).unwrap().max_health, 77.0);
    assert!(!project.editor.rename_level("mine"));
}
