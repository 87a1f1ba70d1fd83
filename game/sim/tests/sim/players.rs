//! The player's control, lives and pickups.

use voxcade_sim::{Input, Outcome, autopilot};

use crate::rig::{play, play_with};

#[test]
fn any_entity_moves_with_the_input_and_stays_on_the_field() {
    let mut play = play(
        r#"{"name": "me", "components": [{"type": "PlayerControl", "speed": 6, "margin": 2, "bank": 30}]}"#,
    );
    assert_eq!(play.hold(Input::new(1.0, 0.0, 0), 60).at("me"), [6.0, 0.0, 0.0]);
    assert_eq!(play.entities.tables.transform.get(play.id("me")).unwrap().rotation.z, -30.0);
    assert_eq!(play.hold(Input::new(-1.0, -1.0, 0), 60).at("me"), [1.76, 0.0, -4.24]);
    assert_eq!(play.hold(Input::new(1.0, 1.0, 0), 600).at("me"), [14.0, 0.0, 10.0]);
}

#[test]
fn a_player_comes_back_home_is_safe_for_a_while_and_loses_with_the_last_life() {
    let mut play = play(
        r#"{"name": "me", "prefab": "ship"}, {"time": 600},
      {"time": 1, "prefab": "sting", "components": [{"type": "Projectile", "radius": 20, "hits": 0}]}"#,
    );
    play.hold(Input::new(1.0, 0.0, 0), 61);
    assert_eq!((play.lives(), play.entities.live().get("ship")), (1, None));
    assert_eq!((play.to(91).at("me"), play.entities.live()["ship"]), ([0.0; 3], 1));
    assert_eq!([150, 151].map(|tick| play.to(tick).progress.outcome), [Outcome::Running, Outcome::Lost]);
}

#[test]
fn a_dash_is_quick_and_passes_through_shots() {
    let mut play = play(
        r#"{"prefab": "sting", "position": [2, 0, 0]}, {"time": 600},
      {"name": "me", "prefab": "ship", "components": [{"type": "PlayerControl", "dashSpeed": 30, "dashTime": 0.2, "dashSound": "ping"}]}"#,
    );
    let dash = Input::new(1.0, 0.0, Input::DASH);
    assert_eq!((play.hold(dash, 12).at("me"), play.lives()), ([6.0, 0.0, 0.0], 2));
    assert_eq!(play.to(20).hold(dash, 10).at("me"), [7.0, 0.0, 0.0], "it is too soon for another");
    assert_eq!(play.sounds(), ["ping"]);
}

#[test]
fn each_press_uses_one_bomb_while_there_are_any() {
    let mut play =
        play(r#"{"prefab": "ship", "components": [{"type": "PlayerControl", "bombs": 2, "bomb": "dot"}]}"#);
    let used = [0, 10, 20].map(|tick| play.to(tick).hold(Input::new(0.0, 0.0, Input::BOMB), 5).count("dot"));
    assert_eq!(used, [1, 2, 2]);
}

#[test]
fn a_pickup_rewards_only_its_layers() {
    let mut play = play(
        r#"
      {"name": "me", "prefab": "ship", "components": [{"type": "Health", "maxHealth": 5, "health": 1}]},
      {"prefab": "target", "position": [0, 0, -4]},
      {"name": "gift", "position": [0, 0, -6], "components": [
        {"type": "Pickup", "heal": 9, "lives": 1, "bombs": 3, "sound": "ping", "message": "Repairs"},
        {"type": "Score", "points": 50}, {"type": "LinearVelocity", "velocity": [0, 0, 6]}]}"#,
    );
    assert_eq!([play.to(40).has("gift"), play.to(50).has("gift")], [true, false]);
    let player = play.entities.tables.player_control.get(play.id("me")).unwrap();
    assert_eq!((play.health("me"), player.lives, player.bombs, play.progress.score), (5.0, 3, 3, 50));
    assert_eq!((&*play.progress.message, play.sounds()), ("Repairs", vec!["ping"]));
}

#[test]
fn the_autopilot_finds_what_is_left_of_a_target_whose_middle_is_gone() {
    let mut play = play_with(
        r#""patterns": {"gun": {"steps": [{"fire": "bolt", "speed": 1}]}}"#,
        r#"{"prefab": "ship", "position": [0, 0, 9], "components": [{"type": "Weapon", "pattern": "gun", "trigger": "player", "cooldown": 0.1}]},
           {"name": "wall", "prefab": "target", "components": [{"type": "Health", "maxHealth": 999},
             {"type": "MeshRenderer", "mesh": "wall", "voxelSize": 0.5}, {"type": "Destructible", "support": "ground", "collapse": 0}]}"#,
    );
    for _ in 0..3600 {
        play.hold(autopilot(&play), 1);
    }
    assert_eq!(play.progress.outcome, Outcome::Cleared);
}

#[test]
fn the_autopilot_dodges_and_shoots_its_way_to_the_end() {
    let mut play = play_with(
        r#""patterns": {"gun": {"steps": [{"fire": "bolt", "speed": 0}]}, "spit": {"steps": [{"fire": "sting", "aim": "player"}]}}"#,
        r#"{"prefab": "ship", "position": [0, 0, 9], "components": [{"type": "Weapon", "pattern": "gun", "trigger": "player", "cooldown": 0.3}]},
           {"prefab": "target", "position": [-8, 0, -5], "count": 3, "offset": [8, 0, 0], "components": [{"type": "Weapon", "pattern": "spit"}]}"#,
    );
    while play.progress.outcome == Outcome::Running && play.progress.tick < 3600 {
        play.hold(autopilot(&play), 1);
    }
    assert_eq!((play.progress.outcome, play.lives()), (Outcome::Cleared, 2));
}
