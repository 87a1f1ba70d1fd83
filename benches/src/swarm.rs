//! `examples/swarm`, 30,000 entities in two batched systems, beside the same work in LuaJIT.

use std::path::Path;
use std::process::Command;

use voxcade_sim::World;

use crate::measure::{best_of, show, usage};
use crate::project::start;
use crate::simulation::tick;

pub fn run() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = tempfile::tempdir().unwrap();
    let engine = folder.path().join("engine.so");
    let mut compile = Command::new("cc");
    compile.args(["-O2", "-shared", "-fPIC", "-o"]).arg(&engine).arg(here.join("luajit/engine.c"));
    assert!(usage(&mut compile).succeeded);
    let luajit = |access: &str| {
        let mut command = Command::new("luajit");
        let output =
            command.arg(here.join("luajit/swarm.lua")).arg(&engine).arg(access).output().expect("luajit");
        String::from_utf8_lossy(&output.stdout).trim().parse().unwrap_or_else(|_| panic!("{output:?}"))
    };
    let [mut looped, mut in_bulk] = ["swarm", "swarm-bulk"].map(|level| {
        let mut world = start(&here.join("../examples/swarm"), level);
        tick(&mut world, 20);
        assert_eq!(world.entities.tables.sprite.ids().len(), 30_000);
        world
    });
    let [by_calls, direct, loop_time, bulk_time] = best_of(
        30,
        [&mut || luajit("calls"), &mut || luajit("direct"), &mut || tick(&mut looped, 30), &mut || {
            tick(&mut in_bulk, 30)
        }],
    );
    assert_alike(&looped, &in_bulk);
    show("LuaJIT, two loops with a call an entity", by_calls, "");
    show("LuaJIT, the same with no call", direct, "");
    let ratios = |time: f64| format!("{:.2}× and {:.2}× the time", time / by_calls, time / direct);
    show("ours, the whole tick with the same loops", loop_time, ratios(loop_time));
    show("ours, the whole tick with `bulk`", bulk_time, ratios(bulk_time));
}

/// `bulk` rounds to 32 bits after each call, so the two drift apart a little.
fn assert_alike(looped: &World, in_bulk: &World) {
    let [looped, in_bulk] = [looped, in_bulk].map(|world| world.entities.tables.transform.iter());
    for ((_, a), (_, b)) in looped.zip(in_bulk) {
        let turn = (a.rotation.y - b.rotation.y).abs();
        assert!(a.position.distance(b.position) < 0.01 && turn.min(360.0 - turn) < 0.1, "{a:?} {b:?}");
    }
}
