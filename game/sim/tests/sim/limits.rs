//! Content that runs away, or goes to extremes.

use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, Difficulty, MAX_NUMBER, RecordInfo, ValueType};
use voxcade_sim::{Effects, Input, MAX_ENTITIES, View, World};

use crate::rig::{Play, bake, load_folder, play_with, random_inputs};

fn fault(mut play: Play) -> String {
    (0..600).find_map(|_| play.world.step(Input::default()).err()).expect("it ran on").0
}

#[test]
fn runaway_spawning_stops_at_the_limit_and_names_the_prefab() {
    let tables = r#""prefabs": {"weed": {"components": [{"type": "AutoDestroy", "lifeTime": 0.01, "onExpire": [{"prefab": "weed", "spawnCount": 100}]}]}}"#;
    let message = fault(play_with(tables, r#"{"prefab": "weed"}"#));
    let expected = format!(
        "level `test`, tick 3: runaway spawning: the prefab `weed` would pass the limit of {MAX_ENTITIES} entities"
    );
    assert!(message.starts_with(&expected), "{message}");
}

#[test]
fn runaway_nesting_names_the_prefab() {
    let tables =
        r#""prefabs": {"doll": {"components": [{"type": "Formation", "rows": ["doll"], "columns": 1}]}}"#;
    let message = fault(play_with(tables, r#"{"prefab": "doll"}"#));
    assert!(message.contains("the prefab `doll` would nest deeper than the limit of 64"), "{message}");
}

#[test]
fn a_pattern_that_never_waits_is_named() {
    let tables = r#""patterns": {"spin": {"steps": [{"repeat": 100000, "steps": [{"repeat": 100000, "steps": []}]}]}}"#;
    let message = fault(play_with(tables, r#"{"components": [{"type": "Weapon", "pattern": "spin"}]}"#));
    assert!(message.contains("the pattern `spin` ran") && message.contains("without a wait"), "{message}");
}

#[test]
fn a_destructible_model_that_is_too_large_is_named() {
    let events = r#"{"components": [{"type": "MeshRenderer", "mesh": "span"}, {"type": "Destructible"}]}, {"prefab": "bolt"}"#;
    let message = fault(play_with("", events));
    assert!(message.contains("the model `span` is over 256 voxels across"), "{message}");
}

/// Sets about a third of a record's fractional numbers, and of those in the records within it, to the
/// least or the most that is allowed, or to nearly nothing.
fn push_to_extremes(record: &RecordInfo, value: &mut Value, dice: &mut dyn FnMut() -> usize) {
    for field in record.authored() {
        let [low, high] = field.range.unwrap_or([-MAX_NUMBER, MAX_NUMBER]);
        let is_chosen = dice().is_multiple_of(3) && !["time", "interval"].contains(&field.key) && !field.verb;
        let mut extreme = || json!([low, high, 1e-40_f64.max(low)][dice() % 3]);
        let value_type =
            if let ValueType::Optional(inner) = &field.value_type { inner } else { &field.value_type };
        match value_type {
            ValueType::Number if is_chosen => value[field.key] = extreme(),
            ValueType::Tuple(_, length) if is_chosen => {
                value[field.key] = (0..*length).map(|_| extreme()).collect()
            }
            ValueType::List(inner) => {
                for item in value.get_mut(field.key).and_then(Value::as_array_mut).into_iter().flatten() {
                    match (&**inner, item["type"].as_str().and_then(ComponentKind::parse)) {
                        (ValueType::Record(record), _) => push_to_extremes(record(), item, dice),
                        (_, Some(kind)) => push_to_extremes(kind.record_info(), item, dice),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
}

#[test]
fn extreme_values_never_make_the_state_non_finite() {
    use voxcade_defs::{Level, Pattern, Prefab, Record};
    for seed in 0..40 {
        let mut definitions: Value = serde_json::from_str(include_str!("everything.json")).unwrap();
        let mut bytes =
            random_inputs(seed).step_by(16).map(|input| usize::from(input.players[0].axes[0][0] as u8));
        let tables = [
            ("prefabs", Prefab::record_info()),
            ("patterns", Pattern::record_info()),
            ("levels", Level::record_info()),
        ];
        for (table, record) in tables {
            for definition in definitions[table].as_object_mut().unwrap().values_mut() {
                push_to_extremes(record, definition, &mut || bytes.next().unwrap());
            }
        }
        let mut world = Play::new(&bake(&[&definitions.to_string()]), seed, Difficulty::Hard).world;
        let mut effects = Effects::default();
        let mut view = View::default();
        for (tick, input) in random_inputs(seed).take(240).enumerate() {
            world.step(if seed % 2 == 0 { input } else { voxcade_sim::autopilot(&world) }).unwrap();
            view.capture(&world);
            assert!(view.models.iter().all(|model| model.pose.matrix().is_finite()), "seed {seed}");
            if tick % 40 == 39 {
                effects.step(&world);
                // A number that is not finite is saved as null, which no number field reads back.
                let restored = World::restore(world.content().clone(), &world.snapshot());
                assert_eq!(restored.map(|twin| twin.state_hash()), Ok(world.state_hash()), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_snapshot_cannot_widen_a_formation_past_its_range() {
    let play = &mut play_with("", r#"{"components": [{"type": "Formation", "rows": ["dot"]}]}"#);
    let mut snapshot = play.to(1).snapshot();
    snapshot["tables"]["Formation"][0][1] = json!({"rows": ["", "dot"], "columns": u32::MAX});
    play.world = World::restore(play.content().clone(), &snapshot).unwrap();
    assert_eq!(play.to(2).count("dot"), 8 + 256);
}

#[test]
fn levels_that_are_not_in_play_are_not_expanded() {
    // Expanded, these would be 4 billion events.
    let events = [r#"{"prefab": "dot", "count": 100000, "interval": 1}"#; 40].join(",");
    let levels: Vec<_> =
        (0..1000).map(|index| format!(r#""other{index}": {{"events": [{events}]}}"#)).collect();
    let mut play = play_with(&format!(r#""levels": {{{}}}"#, levels.join(",")), r#"{"prefab": "dot"}"#);
    assert_eq!(play.to(1).count("dot"), 1);
}

#[test]
fn a_level_with_too_many_events_is_refused_though_it_is_not_played() {
    let events = [r#"{"components": [{"type": "Score"}], "count": 100000}"#; 42].join(",");
    let folder = tempfile::tempdir().unwrap();
    let definitions = format!(r#"{{"levels": {{"flood": {{"events": [{events}]}}}}}}"#);
    std::fs::write(folder.path().join("game.json"), definitions).unwrap();
    let error = load_folder(folder.path()).err().unwrap();
    assert_eq!(error.message, "level `flood`: its events create more than the limit of 4194304 entities");
}
