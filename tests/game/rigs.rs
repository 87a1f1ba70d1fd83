//! Rigs as the renderer draws them.

use serde_json::{Value, json};
use voxcade_harness::{Sandbox, repository};

use crate::project::middle_of;

/// Cranes are red, with a green arm that rests pointing right. `raised` points it up the screen.
fn yard(events: Value) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox
        .write("src/crane.vox", std::fs::read(repository("tests/fixtures/co-op/source/crane.vox")).unwrap());
    let crane = json!([{"type": "MeshRenderer", "mesh": "crane", "litAmount": 0}, {"type": "TargetHandler"}, {"type": "Destructible"}]);
    let level = json!({"background": "#000000", "events": events});
    sandbox.write(
        "src/game.json",
        json!({"prefabs": {"crane": {"components": crane}}, "levels": {"yard": level}}).to_string(),
    );
    sandbox.run("voxbake build src -o game.vxpack").ok();
    sandbox
}

fn cranes(clip: &str, count: u32) -> Value {
    json!({"prefab": "crane", "count": count, "offset": [0.01, 0, 0], "components": [{"type": "Animation", "clip": clip}]})
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_part_is_drawn_where_its_clip_has_it_also_once_it_is_damaged() {
    let arm = |events: Value| {
        let sandbox = yard(events);
        sandbox.run("voxcade sim --pack game.vxpack --ticks 240 --screenshot shot.png").ok();
        middle_of(&image::load_from_memory(&sandbox.read("shot.png")).unwrap().into_rgb8(), 1).unwrap()
    };
    let [resting_x, resting_y] = arm(json!([cranes("", 1)]));
    let [raised_x, raised_y] = arm(json!([cranes("raised", 1)]));
    assert!(resting_x > 690 && raised_x.abs_diff(640) < 3 && raised_y + 40 < resting_y);
    let shot = json!({"position": [0, 0, -4], "components": [{"type": "Projectile", "carve": 4}]});
    let [cut_x, cut_y] = arm(json!([cranes("raised", 1), shot]));
    assert!(cut_x.abs_diff(640) < 3 && cut_y > raised_y + 5, "{cut_x} {cut_y} {raised_y}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_thousand_rigs_take_no_more_draw_calls_than_one() {
    let draw_calls = |count: u32| {
        let sandbox = yard(json!([cranes("spin", count)]));
        sandbox.run("voxcade sim --pack game.vxpack --ticks 3 --record run.vxreplay").ok();
        let bench =
            sandbox.run("voxcade bench run.vxreplay --pack game.vxpack --width 160 --height 90 --json");
        bench.ok().json()["drawCalls"].take()
    };
    assert_eq!(draw_calls(1000), draw_calls(1));
}
