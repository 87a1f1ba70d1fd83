//! Walls, the camera that follows, and what scripts can ask of space.

use voxcade_sim::Input;

use crate::rig::{Play, play, play_scripts, rounded};

const ME: &str = r#"{"prefab": "ship", "name": "me"}"#;

fn wall(place: &str, fields: &str) -> String {
    format!(r#"{{"name": "wall", {place}, "components": [{{"type": "Wall", {fields}}}]}}"#)
}

fn with_wall(place: &str, fields: &str, events: &str) -> Play {
    play(&format!("{}, {events}", wall(place, fields)))
}

#[test]
fn a_player_stops_at_a_wall_and_slides_along_it() {
    let mut play = with_wall(r#""position": [3, 0, 0]"#, r#""size": [2, 20]"#, ME);
    assert_eq!(play.hold(Input::new(1.0, 0.0, 0), 60).at("me"), [1.5, 0.0, 0.0]);
    assert_eq!(play.hold(Input::new(1.0, -1.0, 0), 60).at("me"), [1.5, 0.0, -4.24]);
}

#[test]
fn a_turned_wall_leads_aside_and_a_pillar_is_round() {
    let mut turned = with_wall(r#""position": [2, 0, 0], "rotation": [0, 45, 0]"#, r#""size": [30, 0]"#, ME);
    let [x, _, z] = turned.hold(Input::new(1.0, 0.0, 0), 60).at("me");
    assert!(z < -2.0 && (x + z - 1.29).abs() < 0.02, "{x} {z}");
    let mut pillar = with_wall(r#""position": [3, 0, 0]"#, r#""size": [0, 0], "radius": 1"#, ME);
    assert_eq!(pillar.hold(Input::new(1.0, 0.0, 0), 60).at("me"), [1.5, 0.0, 0.0]);
}

#[test]
fn nothing_is_fast_enough_to_pass_a_thin_wall_but_other_layers_do() {
    let runner = |mask: u32| {
        let events = format!(
            r#"{{"name": "it", "components": [{{"type": "TargetHandler", "radius": 0.2, "colliderMask": {mask}}},
                {{"type": "LinearVelocity", "velocity": [3000, 0, 0]}}]}}"#
        );
        with_wall(r#""position": [5, 0, 0]"#, r#""size": [0, 9]"#, &events).to(3).at("it")[0]
    };
    assert_eq!([1, 4].map(runner), [4.8, 150.0]);
}

#[test]
fn a_wall_uses_up_shots_and_is_hit_by_them_if_it_is_a_target() {
    let events = r#"{"name": "behind", "prefab": "target", "position": [0, 0, -4]}, {"prefab": "bolt", "position": [0, 0, 4]}"#;
    let fields = r#""size": [6, 2], "onHit": [{"prefab": "dot"}]"#;
    let mut plain = with_wall(r#""position": [2, 0, 0]"#, fields, events);
    assert_eq!((plain.to(30).health("behind"), plain.count("bolt")), (3.0, 0));
    assert_eq!(rounded(plain.entities.position(plain.all("dot")[0])), [0.0, 0.0, 1.0]);
    assert_eq!(
        with_wall(r#""position": [2, 0, 0]"#, r#""size": [6, 2], "stopsShots": false"#, events)
            .to(30)
            .health("behind"),
        2.0
    );
    assert_eq!(
        with_wall(r#""position": [2, 0, 0], "prefab": "target""#, fields, events).to(30).health("wall"),
        2.0
    );
}

#[test]
fn a_camera_follows_and_stops_where_it_would_see_past_the_field() {
    let eye = r#"{"name": "eye", "components": [{"type": "Follow", "offset": [0, 10, 5], "lag": 0, "view": [16, 12]}]}"#;
    let mut play = play(&format!(r#"{ME}, {eye}, {{"prefab": "target", "position": [0, 0, 50]}}"#));
    assert_eq!(play.hold(Input::new(1.0, 0.0, 0), 60).at("eye"), [6.0, 10.0, 5.0]);
    assert_eq!(play.hold(Input::new(1.0, 0.0, 0), 60).at("eye"), [8.0, 10.0, 5.0]);
}

#[test]
fn it_stands_back_to_see_all_that_it_follows() {
    let mut play = play(
        r#"{"prefab": "dot", "name": "pair", "position": [-6, 0, 0], "count": 2, "offset": [12, 0, 0]},
           {"name": "eye", "components": [{"type": "Follow", "target": "pair", "offset": [0, 10, 0], "view": [10, 10]}]}"#,
    );
    assert_eq!(play.to(1).at("eye"), [0.0, 20.0, 0.0]);
}

#[test]
fn scripts_test_overlaps_and_cast_rays() {
    let script = r#"
        local function name(entity) return world.about(entity).name end
        local function ray(x, layers, ignore)
            local hit = world.raycast(vector.create(x, 1, 10), vector.create(x, 1, -10), layers, ignore)
            print(if hit then `{name(hit.entity)} {math.round(hit.distance * 10)} {hit.point.y} {math.round(hit.normal.z)}` else "none")
        end
        return { spawn = function()
            ray(0) ray(0, nil, world.find("near")) ray(0, 4) ray(9) ray(20)
            for _, entity in world.overlap(vector.create(0, 0, 2), 1.6) do print(name(entity)) end
            print(#world.overlap(vector.create(9, 0, 1.5), 0.5), #world.overlap(vector.create(9, 0, 0.8), 0.5))
        end }"#;
    let level = format!(
        r#""events": [{}, {{"name": "near", "prefab": "target", "position": [0, 0, 4]}},
          {{"name": "voxels", "position": [9, 0, 0], "components": [{{"type": "MeshRenderer", "mesh": "wall"}}, {{"type": "TargetHandler"}}, {{"type": "Destructible"}}]}},
          {{"components": [{{"type": "Script", "script": "probe"}}]}}]"#,
        wall(r#""position": [0, 0, 0]"#, r#""size": [4, 2]"#)
    );
    let printed = play_scripts(&[("probe", script)], &level).to(1).printed();
    assert_eq!(
        printed,
        ["near 55 1 1", "wall 90 1 1", "none", "voxels 95 1 1", "none", "wall", "near", "0 1"]
    );
}
