//! Luau's library gives the same results on both systems.

use std::collections::BTreeSet;

use voxcade_harness::Sandbox;

use crate::other;

#[test]
fn every_function_gives_the_same_results_for_odd_arguments_too() {
    let sandbox = Sandbox::default();
    sandbox.write("library.luau", include_str!("library.luau"));
    let line = "voxpaint --script library.luau -o nothing.vox";
    let ours = sandbox.run(line).ok().stdout;
    let theirs = other::run(&sandbox, line).ok().stdout;
    let ours: BTreeSet<_> = ours.lines().collect();
    let theirs: BTreeSet<_> = theirs.lines().collect();
    assert!(ours.len() > 100);
    let differences: Vec<_> = ours.symmetric_difference(&theirs).collect();
    assert!(differences.is_empty(), "{differences:#?}");
}
