//! Ships, ranks, and what a run carries from level to level.

use voxcade_sim::{Carried, Cue, Setup, World};

use crate::rig::{Play, bake};

const GAME: &str = r#"{
  "prefabs": {
    "a": {"components": [{"type": "Ship", "order": 2}, {"type": "PlayerControl", "bombs": 2}]},
    "b": {"extends": "a", "components": [{"type": "Ship", "order": 1}]},
    "foe": {"components": [{"type": "Health"}, {"type": "TargetHandler", "hitStop": 0.25}, {"type": "Score"}]}
  },
  "levels": {"test": {"ranks": [{"name": "A", "score": 200}, {"name": "S", "score": 300}, {"name": "C"}], "events": [
    {"prefab": "a"}, {"prefab": "foe", "count": 2, "interval": 1},
    {"time": 0.5, "components": [{"type": "Projectile"}], "count": 2, "interval": 1}]}}
}"#;

#[test]
fn the_chosen_ship_stands_in_with_the_carried_lives_and_only_this_levels_points_earn_a_rank() {
    let content = bake(&[GAME]);
    assert_eq!(Vec::from_iter(content.ships().iter().map(|ship| ship.name.to_string())), ["b", "a"]);
    let carried = Carried { score: 1000, lives: 5, bombs: 1, ..Carried::default() };
    let setup = Setup { level: "test".into(), ship: "b".into(), carried, ..Setup::default() };
    let mut play = Play { world: World::new(content, &setup).unwrap(), cues: Vec::new() };
    assert_eq!(&**play.to(60).rank().unwrap(), "C");
    assert_eq!(&**play.to(120).rank().unwrap(), "A");
    let Carried { score, lives, bombs, .. } = play.carry();
    assert_eq!(
        (play.count("a"), play.count("b"), score, lives, bombs, play.progress.tally.kills),
        (0, 1, 1200, 5, 2, 2)
    );
    assert_eq!(play.cues.iter().filter(|cue| matches!(cue, Cue::HitStop(0.25))).count(), 2);
}
