//! Entity ids, transforms, parents and attachment points.

use crate::rig::{play, play_with, rounded};

#[test]
fn a_stale_id_resolves_to_nothing_once_its_slot_is_used_again() {
    let mut play = play(
        r#"
      {"name": "old", "prefab": "target", "components": [{"type": "AutoDestroy", "lifeTime": 0.1}]},
      {"name": "tied", "components": [{"type": "Joint", "anchor": "old"}]},
      {"time": 0.5, "name": "new", "prefab": "target", "position": [9, 0, 0]}"#,
    );
    let old = play.to(1).id("old");
    let new = play.to(60).id("new");
    assert_eq!((new.index, new.generation), (old.index, old.generation + 1));
    assert!(
        play.entities.tables.health.has(new)
            && !play.entities.tables.health.has(old)
            && !play.entities.identities.has(old)
    );
    assert_eq!([rounded(play.entities.position(old)), play.at("tied")], [[0.0; 3]; 2]);
}

#[test]
fn a_transform_turns_about_z_then_x_then_y_and_scales_its_children() {
    let mut play = play_with(
        r#""prefabs": {"arm": {"components": [{"type": "Transform", "scale": 2}], "children": [{"name": "hand", "position": [1, 0, 0]}]}}"#,
        r#"{"prefab": "arm", "position": [5, 0, 0], "rotation": [90, 90, 90]}"#,
    );
    assert_eq!(play.to(1).at("hand"), [7.0, 0.0, 0.0]);
}

#[test]
fn children_sit_on_attachment_points_move_in_their_parents_space_and_go_with_it() {
    let mut play = play_with(
        r#""prefabs": {"boss": {
             "components": [{"type": "MeshRenderer", "mesh": "boss"}, {"type": "AutoDestroy", "lifeTime": 2}],
             "children": [
               {"name": "turret", "attach": "gun", "children": [{"name": "barrel", "position": [0, 0, -1]}]},
               {"name": "probe", "attach": "nose", "components": [{"type": "LinearVelocity", "velocity": [0, 0, -2]}]},
               {"name": "buoy", "attach": "nose", "detached": true}]}}"#,
        r#"{"name": "boss", "prefab": "boss", "position": [4, 0, 0]}, {"time": 0.5, "target": "boss", "rotation": [0, 90, 0]}"#,
    );
    assert_eq!(play.to(1).at("turret"), [2.5, 0.0, 0.0]);
    play.to(60);
    let places = ["turret", "barrel", "probe", "buoy"].map(|name| play.at(name));
    assert_eq!(places, [[4.0, 0.0, 1.5], [3.0, 0.0, 1.5], [1.0, 0.0, 0.0], [4.0, 0.0, -1.0]]);
    play.to(120);
    assert_eq!(play.entities.identities.ids(), [play.id("buoy")]);
}

#[test]
fn auto_destroy_ends_on_time_or_outside_the_field_and_scores_nothing() {
    let mut play = play(
        r#"
      {"name": "fuse", "position": [2, 0, 0], "components": [
        {"type": "AutoDestroy", "lifeTime": 0.5, "onExpire": [{"prefab": "dot", "spawnCount": 3}]}, {"type": "Score"}]},
      {"name": "passer", "position": [0, 0, -20], "components": [
        {"type": "AutoDestroy", "outside": 1}, {"type": "LinearVelocity", "velocity": [0, 0, 30]}]}"#,
    );
    assert_eq!([play.to(29).has("fuse"), play.to(30).has("fuse")], [true, false]);
    assert_eq!(
        (play.count("dot"), play.entities.position(play.all("dot")[0]).x, play.progress.score),
        (3, 2.0, 0)
    );
    assert_eq!([play.to(65).has("passer"), play.to(67).has("passer")], [true, false]);
}
