//! Whole ticks of levels in which one native system has nearly all the work.

use glam::Vec3;
use serde_json::{Value, json};
use voxcade_defs::components::{LinearVelocity, Transform};
use voxcade_sim::{Input, TICK, World};

use crate::measure::{best_of, cpu_time, show};
use crate::project::{level, scene};
use crate::random::Random;

/// The CPU time of a tick, as the mean of `count`.
pub fn tick(world: &mut World, count: u32) -> f64 {
    let seconds = cpu_time(|| {
        for _ in 0..count {
            world.step(Input::default()).unwrap();
        }
    });
    seconds / f64::from(count)
}

pub fn movement() {
    let moving = json!([{"type": "LinearVelocity", "velocity": [1, 0, -2]}]);
    let mut ours = level(json!([{"count": 100_000, "offset": [0.01, 0, 0], "components": moving}]), None);
    tick(&mut ours, 1);
    let entities = ours.entities.tables.linear_velocity.iter();
    let entities: Vec<_> = entities
        .map(|(id, own)| (ours.entities.tables.transform.get(id).unwrap().clone(), own.clone()))
        .collect();
    let [mut plain, mut tuned] = [(); 2].map(|()| {
        let mut world = hecs::World::new();
        world.spawn_batch(entities.clone());
        world
    });
    let their_tick = |world: &mut hecs::World, drift: fn(&mut hecs::World)| {
        let seconds = cpu_time(|| {
            for _ in 0..10 {
                drift(world);
            }
        });
        seconds / 10.0
    };
    let [our_time, plain_time, tuned_time] = best_of(
        200,
        [&mut || tick(&mut ours, 10), &mut || their_tick(&mut plain, plain_drift), &mut || {
            their_tick(&mut tuned, tuned_drift)
        }],
    );
    for theirs in [&mut plain, &mut tuned] {
        let positions = theirs.query_mut::<&Transform>().into_iter().map(|transform| transform.position);
        assert!(positions.eq(ours.entities.tables.transform.iter().map(|(_, transform)| transform.position)));
    }
    show("ours, the whole tick", our_time, "");
    show(
        "hecs, the plain loop alone",
        plain_time,
        format!("ours takes {:.2}× the time", our_time / plain_time),
    );
    show(
        "hecs, the tuned loop alone",
        tuned_time,
        format!("ours takes {:.2}× the time", our_time / tuned_time),
    );
}

const LIMIT: f32 = voxcade_defs::MAX_NUMBER as f32;

fn bounded(vector: Vec3) -> Vec3 {
    vector.map(|value| if value.is_nan() { 0.0 } else { value.clamp(-LIMIT, LIMIT) })
}

fn drift_one(transform: &mut Transform, own: &mut LinearVelocity) {
    if own.acceleration != Vec3::ZERO || own.drag != 0.0 {
        own.velocity = bounded((own.velocity + own.acceleration * TICK) * (1.0 - own.drag * TICK));
    }
    transform.position = bounded(transform.position + own.velocity * TICK);
}

/// The simulation's rule, over the same components.
fn plain_drift(world: &mut hecs::World) {
    for (transform, own) in world.query_mut::<(&mut Transform, &mut LinearVelocity)>() {
        drift_one(transform, own);
    }
}

/// The quickest loop by entity that we found for it: two tests pass the usual case.
fn tuned_drift(world: &mut hecs::World) {
    for (transform, own) in world.query_mut::<(&mut Transform, &mut LinearVelocity)>() {
        let forces = own
            .acceleration
            .to_array()
            .into_iter()
            .fold(own.drag.to_bits(), |bits, axis| bits | axis.to_bits());
        let moved = transform.position + own.velocity * TICK;
        if forces == 0 && moved.abs().element_sum() <= LIMIT {
            transform.position = moved;
        } else {
            std::hint::cold_path();
            drift_one(transform, own);
        }
    }
}

pub fn collision() {
    for (what, spacing) in [("spread out", 1.0), ("in one heap", 0.0)] {
        let [few, many] = [1000, 10_000].map(|bullets| battle(bullets, spacing));
        let time = |world: &World| tick(&mut world.clone(), if spacing > 0.0 { 10 } else { 1 });
        let [short, long] = best_of(30, [&mut || time(&few), &mut || time(&many)]);
        show(&format!("1,000 bullets, 100 targets, {what}"), short, "");
        show(
            &format!("10,000 bullets, 1,000 targets, {what}"),
            long,
            format!("{:.1}× the time", long / short),
        );
    }
}

/// Bullets flying every way, `spacing` apart on average, and a target for each ten. The targets appear
/// in the next tick.
fn battle(bullets: u32, spacing: f32) -> World {
    let mut random = Random(1);
    let reach = spacing * (bullets as f32).sqrt() / 2.0;
    let mut on_plane = |reach: f32| json!([reach * random.signed(), 0, reach * random.signed()]);
    let event = |index: u32| {
        let moving = json!({"type": "LinearVelocity", "velocity": on_plane(10.0)});
        let (time, components) = if index < bullets {
            (0.0, json!([{"type": "Projectile"}, moving]))
        } else {
            (TICK, json!([{"type": "TargetHandler"}, {"type": "Health", "maxHealth": 5}]))
        };
        json!({"time": time, "position": on_plane(reach), "components": components})
    };
    let mut world = level((0..bullets + bullets / 10).map(event).collect::<Value>(), None);
    tick(&mut world, 1);
    world
}

pub fn carving() {
    const SHOTS: u32 = 20;
    for side in [32, 128] {
        let target = json!([{"type": "MeshRenderer", "mesh": "model", "voxelSize": 8.0 / side as f32},
            {"type": "TargetHandler"}, {"type": "Destructible"}]);
        let shot = json!([{"type": "Projectile"}, {"type": "LinearVelocity", "velocity": [0, 0, -600]}]);
        let events = json!([{"components": target},
            {"count": SHOTS, "position": [-3.0, 0, 16], "offset": [0.3, 0, 0], "components": shot}]);
        let mut world = level(events, Some(scene([side, side, side / 4], |_| 1)));
        tick(&mut world, 1);
        let mut volley = || {
            let mut world = world.clone();
            let time = tick(&mut world, 1);
            assert!(world.entities.tables.projectile.ids().is_empty());
            time / f64::from(SHOTS)
        };
        let [time] = best_of(10, [&mut volley]);
        show(&format!("a hit on a solid model of {side}×{side}×{}", side / 4), time, "");
    }
}
