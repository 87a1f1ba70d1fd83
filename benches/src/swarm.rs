//! `examples/swarm`, 30,000 entities in two batched systems, beside the same work in LuaJIT.

use std::path::Path;
use std::process::Command;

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
    let mut luajit = || {
        let output =
            Command::new("luajit").arg(here.join("luajit/swarm.lua")).arg(&engine).output().expect("luajit");
        String::from_utf8_lossy(&output.stdout).trim().parse().unwrap_or_else(|_| panic!("{output:?}"))
    };
    let mut world = start(&here.join("../examples/swarm"), "swarm");
    tick(&mut world, 20);
    assert_eq!(world.entities.tables.sprite.ids().len(), 30_000);
    let [ours, theirs] = best_of(30, [&mut || tick(&mut world, 30), &mut luajit]);
    show("LuaJIT, the two loops alone", theirs, "");
    show("ours, the whole tick", ours, format!("{:.2}× the time", ours / theirs));
}
