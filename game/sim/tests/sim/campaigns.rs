//! Ships, ranks, and what a run carries from level to level.

use std::path::Path;
use std::sync::Arc;

use voxcade_defs::{Choice, Difficulty};
use voxcade_sim::{Carried, Content, Cue, Outcome, Setup, TICK_RATE, World, autopilot};

use crate::rig::{Play, bake, load_folder};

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

/// Lets the autopilot play every stage in turn, with the lives that it has left and no continue.
fn win_the_campaign(content: &Arc<Content>, difficulty: Difficulty) {
    let mut stages = content.levels();
    stages.retain(|(_, level)| level.order.is_some());
    assert_eq!(stages.len(), 5);
    let mut carried = Carried::default();
    for (stage, _) in stages {
        let setup = Setup { level: stage.clone(), seed: 1, difficulty, carried, ..Setup::default() };
        let mut world = World::new(content.clone(), &setup).unwrap();
        while world.progress.outcome == Outcome::Running && world.progress.tick < 600 * TICK_RATE {
            world.step(autopilot(&world)).unwrap();
        }
        assert_eq!(world.progress.outcome, Outcome::Cleared, "{stage} on {difficulty:?}");
        carried = world.carry();
    }
}

#[test]
fn the_autopilot_wins_the_game_s_campaign_on_every_difficulty() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets-src");
    let content = Arc::new(load_folder(&source).unwrap());
    std::thread::scope(|scope| {
        for &difficulty in Difficulty::ALL {
            let content = &content;
            scope.spawn(move || win_the_campaign(content, difficulty));
        }
    });
}
