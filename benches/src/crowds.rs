//! How a tick grows with its crowd, in each shape of level in which every entity looks for another.

use serde_json::{Value, json};
use voxcade_sim::{TICK, World};

use crate::measure::{best_of, show};
use crate::project::{start, write};
use crate::simulation::tick;

/// A level whose third tick has the work.
struct Shape {
    name: &'static str,
    /// The smaller crowd. The larger is ten times that.
    count: u32,
    events: fn(u32) -> Vec<Value>,
}

const SHAPES: &[Shape] = &[
    Shape { name: "homing shots among targets", count: 2000, events: homing },
    Shape { name: "homing shots, each with its mask", count: 2000, events: homing_masks },
    Shape { name: "shots along a row of targets", count: 2000, events: shots_in_a_row },
    Shape { name: "shots in two far fleets", count: 2000, events: far_fleets },
    Shape { name: "piercing shots in a heap", count: 1000, events: piercing_shots },
    Shape { name: "pickups in a heap", count: 1000, events: pickups },
    Shape { name: "targets against a row of walls", count: 1000, events: walls },
    Shape { name: "members of a formation that expire", count: 6400, events: expiring_members },
    Shape { name: "events aimed at names", count: 2000, events: aimed_events },
    Shape { name: "followers of names", count: 2000, events: followers },
    Shape { name: "followers of one crowd", count: 1000, events: followers_of_a_crowd },
    Shape { name: "joints to names", count: 2000, events: joints },
    Shape { name: "different signals to all", count: 2000, events: broadcasts },
    Shape { name: "scripts that signal to all", count: 400, events: |count| scripted("signals", count) },
    Shape { name: "scripts that find a name", count: 900, events: |count| scripted("finds", count) },
    Shape { name: "scripts that probe", count: 300, events: |count| scripted("probes", count) },
    Shape { name: "scripts that look near", count: 900, events: |count| scripted("looks", count) },
    Shape { name: "scripts that set their row", count: 6000, events: |count| scripted("joins", count) },
];

/// The body of each script's `update`.
const UPDATES: &[(&str, &str)] = &[
    ("signals", "world.signal('here')"),
    ("finds", "world.find('last')"),
    (
        "probes",
        "local at = world.position(self.entity) world.overlap(at, 2) world.raycast(at, at + vector.one)",
    ),
    ("looks", "world.near(world.position(self.entity), 3, 'TargetHandler')"),
    ("joins", "world.join(self.entity, 'flock', { phase = 1 })"),
];

/// When the third tick begins.
const LATE: f32 = 2.0 * TICK;

pub fn run() {
    for shape in SHAPES {
        let [few, many] = [shape.count, 10 * shape.count].map(|count| after_two_ticks((shape.events)(count)));
        let time = |world: &World| tick(&mut world.clone(), 1);
        let [short, long] = best_of(7, [&mut || time(&few), &mut || time(&many)]);
        let note = format!("{:.1}× the time of {}", long / short, shape.count);
        show(&format!("{} {}", 10 * shape.count, shape.name), long, note);
    }
}

fn after_two_ticks(events: Vec<Value>) -> World {
    let folder = tempfile::tempdir().unwrap();
    let prefabs = json!({
        "target": {"components": [{"type": "Health", "maxHealth": 3}, {"type": "TargetHandler", "colliderMask": 3}]},
        "brief": {"components": [{"type": "AutoDestroy", "lifeTime": 3.0 * TICK}]},
    });
    let definitions = json!({"prefabs": prefabs, "levels": {"bench": {"events": events}}});
    write(folder.path(), "game.json", definitions.to_string());
    for (name, body) in UPDATES {
        write(
            folder.path(),
            &format!("{name}.luau"),
            format!("return {{ update = function(self) {body} end }}"),
        );
    }
    write(folder.path(), "flock.luau", "return { fields = { phase = 0 }, batch = function() end }");
    write(folder.path(), "listens.luau", "return { signal = function() end }");
    let mut world = start(folder.path(), "bench");
    tick(&mut world, 2);
    world
}

/// A square of copies of `event`, two units apart, from the corner at `x`.
fn square(count: u32, x: f32, event: Value) -> Vec<Value> {
    let side = count.isqrt();
    let row = |first: u32| {
        let mut row = event.clone();
        row["position"] = json!([x, 0, 2 * first / side]);
        row["count"] = json!(side.min(count - first));
        row["offset"] = json!([2, 0, 0]);
        row
    };
    (0..count).step_by(side as usize).map(row).collect()
}

fn targets() -> Value {
    json!({"prefab": "target"})
}

fn homing(count: u32) -> Vec<Value> {
    let shot = json!({"components": [{"type": "Homing"}, {"type": "LinearVelocity", "velocity": [1, 0, 0]}]});
    [square(count, 0.0, targets()), square(count, 0.5, shot)].concat()
}

fn homing_masks(count: u32) -> Vec<Value> {
    let shot = |index: u32| {
        let homing = json!({"type": "Homing", "colliderMask": 4 * index + 1});
        json!({"position": [index % 50, 0, index % 70], "components": [homing]})
    };
    square(count, 0.0, targets()).into_iter().chain((0..count).map(shot)).collect()
}

fn shots_in_a_row(count: u32) -> Vec<Value> {
    let shots = json!([{"type": "Projectile"}]);
    vec![
        json!({"prefab": "target", "count": count, "offset": [2, 0, 0]}),
        json!({"position": [1, 0, 0], "count": count, "offset": [2, 0, 0], "components": shots}),
    ]
}

fn far_fleets(count: u32) -> Vec<Value> {
    let shot = json!({"components": [{"type": "Projectile"}]});
    let fleet = |x: f32| [square(count / 2, x, targets()), square(count / 2, x + 1.0, shot.clone())].concat();
    [fleet(0.0), fleet(50_000.0)].concat()
}

fn heap(count: u32, component: Value) -> Vec<Value> {
    vec![
        json!({"prefab": "target", "count": count}),
        json!({"time": LATE, "count": count, "components": [component]}),
    ]
}

fn piercing_shots(count: u32) -> Vec<Value> {
    heap(count, json!({"type": "Projectile", "hits": 3}))
}

fn pickups(count: u32) -> Vec<Value> {
    heap(count, json!({"type": "Pickup"}))
}

fn walls(count: u32) -> Vec<Value> {
    let pushing = json!([{"type": "LinearVelocity", "velocity": [0, 0, -5]}]);
    vec![
        json!({"count": count, "offset": [2, 0, 0], "components": [{"type": "Wall"}]}),
        json!({"prefab": "target", "position": [0, 0, 1], "count": count, "offset": [2, 0, 0], "components": pushing}),
    ]
}

fn expiring_members(count: u32) -> Vec<Value> {
    let rows = vec!["brief"; count as usize / 256];
    vec![json!({"components": [{"type": "Formation", "columns": 256, "rows": rows}]})]
}

/// Entities with a name each, and as many events that are given one of those names.
fn by_name(count: u32, event: fn(String) -> Value) -> Vec<Value> {
    let names = (0..count).map(|index| format!("n{index}"));
    names.clone().map(|name| json!({"prefab": "target", "name": name})).chain(names.map(event)).collect()
}

fn aimed_events(count: u32) -> Vec<Value> {
    by_name(count, |name| json!({"time": LATE, "target": name, "position": [1, 0, 0]}))
}

fn followers(count: u32) -> Vec<Value> {
    by_name(count, |name| json!({"components": [{"type": "Follow", "target": name}]}))
}

fn followers_of_a_crowd(count: u32) -> Vec<Value> {
    let crowd = square(count, 0.0, json!({"prefab": "target", "name": "crowd"}));
    [crowd, vec![json!({"count": count, "components": [{"type": "Follow", "target": "crowd"}]})]].concat()
}

fn joints(count: u32) -> Vec<Value> {
    by_name(count, |name| json!({"time": LATE, "components": [{"type": "Joint", "anchor": name}]}))
}

fn broadcasts(count: u32) -> Vec<Value> {
    let machines =
        json!({"count": 10, "components": [{"type": "StateMachine", "states": [{"name": "idle"}]}]});
    let signals = (0..count).map(|index| json!({"time": LATE, "signal": format!("s{index}")}));
    signals.chain([machines]).collect()
}

fn scripted(script: &str, count: u32) -> Vec<Value> {
    let crowd = json!({"prefab": "target", "components": [{"type": "Script", "script": script}]});
    let last = json!({"name": "last", "components": [{"type": "Script", "script": "listens"}]});
    [square(count, 0.0, crowd), vec![last]].concat()
}
