//! Freezing a run and going on with it.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, Difficulty};
use voxcade_sim::{Save, World, autopilot};

use crate::rig::{EVERYTHING, Play, random_inputs};

#[test]
fn saving_restoring_and_simulating_again_at_every_tick_changes_nothing() {
    let mut seen = BTreeSet::new();
    for (seed, difficulty) in [(1, Difficulty::Easy), (2, Difficulty::Hard)] {
        let mut unbroken = Play::new(&EVERYTHING, seed, difficulty).world;
        let mut resumed = unbroken.clone();
        for input in random_inputs(seed).take(700) {
            resumed = Save::read(&Save::write(&resumed, None, 0)).unwrap().resume(&EVERYTHING).unwrap().0;
            assert_eq!(autopilot(&resumed), autopilot(&unbroken));
            [&mut unbroken, &mut resumed].into_iter().for_each(|world| world.step(input).unwrap());
            let snapshot = unbroken.snapshot();
            assert_eq!(
                resumed.state_hash(),
                unbroken.state_hash(),
                "tick {}: {:?}",
                unbroken.progress.tick,
                resumed.difference(&snapshot)
            );
            seen.extend(snapshot["tables"].as_object().unwrap().keys().cloned());
        }
        assert!(
            unbroken.progress.score > 0
                && unbroken.entities.tables.destructible.iter().any(|(_, own)| !own.carved.is_empty())
        );
    }
    let unused = ComponentKind::ALL.iter().filter(|&&kind| !seen.contains(kind.name()));
    assert_eq!(unused.collect::<Vec<_>>(), [] as [&ComponentKind; 0], "add these to everything.json");
}

#[test]
fn a_seed_decides_the_run() {
    let places = |seed| {
        Play::new(&EVERYTHING, seed, Difficulty::Normal).to(300).snapshot()["tables"]["Transform"].take()
    };
    assert!(places(1) == places(1) && places(1) != places(2));
}

#[test]
fn a_snapshot_that_contradicts_itself_is_refused() {
    let whole = Play::new(&EVERYTHING, 1, Difficulty::Normal).to(60).snapshot();
    let refusal = |pointer: &str, value: Value| {
        let mut snapshot = whole.clone();
        *snapshot.pointer_mut(pointer).unwrap() = value;
        World::restore(EVERYTHING.clone(), &snapshot).err().unwrap().to_string()
    };
    let first = whole["tables"]["Identity"][0][0].clone();
    assert_eq!(
        refusal("/tables/Identity/0/1", json!({"parent": first})),
        "its entities contradict each other"
    );
    assert_eq!(refusal("/slots/generations", json!([])), "its entities contradict each other");
    assert_eq!(
        refusal("/tables/Health/0/0", json!([4_000_000_000_u32, 1])),
        "`Health` has an impossible entity"
    );
    assert_eq!(
        refusal("/tables/Health/0/1", json!({"health": 1e300})),
        "`Health.health` must be a finite number"
    );
    assert_eq!(refusal("/progress/level", json!("gone")), "there is no level named `gone`");
}
