//! Several players at one game.

use voxcade_sim::Outcome;

use super::player::Player;
use crate::app::KeyState;

/// Two at the keyboard and one with the gamepad 5, in the first stage.
fn three() -> Player {
    let mut player = Player::at_title();
    player.choose("New game").choose("Play together").press("Space Period KeyD KeyD");
    player.pads(&[(5, "PadSouth")]).pads(&[(5, "")]).choose("Start").pads(&[(5, "")]).pads(&[(5, "")]);
    player
}

fn across(player: &Player) -> Vec<f32> {
    let world = player.world();
    world.standings().map(|standing| world.entities.position(standing.entity).x).collect()
}

#[test]
fn each_joins_with_a_ship_and_flies_only_that() {
    let mut player = three();
    let ships = [0, 1, 2].map(|index| player.world().progress.ship_of(index).to_string());
    assert_eq!(ships, ["player-manta", "player-stiletto", "player-manta"]);
    assert_eq!(across(&player), [-4.0, 0.0, 4.0]);
    player.0.key(&"KeyA".into(), KeyState::Pressed);
    player.pads(&[(5, "PadRight"), (6, "PadLeft")]).pads(&[(5, "PadRight"), (6, "PadLeft")]);
    let moved = across(&player);
    assert!(moved[0] < -4.0 && moved[1] == 0.0 && moved[2] > 4.0, "{moved:?}");
    player.press("KeyM").pads(&[(5, "")]).pads(&[(5, "")]);
    assert_eq!(Vec::from_iter(player.world().standings().map(|standing| standing.bombs)), [3, 2, 3]);
}

#[test]
fn one_alone_cannot_start_and_one_who_leaves_frees_the_seat() {
    let mut player = Player::at_title();
    player.choose("New game").choose("Play together").press("Space Space").sees("Waiting for players");
    player.pads(&[(0, "PadSouth")]).sees("Start").pads(&[(0, "PadEast")]).sees("Waiting for players");
    player.pads(&[(0, "PadSouth")]).sees("Start").pads(&[]).sees("Waiting for players");
}

#[test]
fn an_unplugged_gamepad_pauses_and_another_can_take_its_seat() {
    let mut player = three();
    player.pads(&[(5, ""), (6, "")]).pads(&[(5, "")]);
    assert!(player.0.is_flying(), "nobody played with that one");
    player.pads(&[]).sees("players");
    player.pads(&[(8, "PadSouth")]).pads(&[(8, "")]).press("Escape").sees("paused").choose("Resume");
    for _ in 0..60 {
        player.pads(&[(8, "PadRight")]);
    }
    assert!(across(&player)[2] > 4.0);
}

#[test]
fn it_pauses_one_who_plays_alone_with_it_too() {
    let mut player = Player::in_level("outpost");
    player.pads(&[(0, "")]).pads(&[]);
    assert!(player.0.is_flying());
    player.pads(&[(0, "PadSouth")]).pads(&[]).sees("paused");
}

#[test]
fn a_saved_run_comes_back_with_its_players_and_its_score_goes_on_their_board() {
    let mut before = three();
    before.score(900).press("Escape").choose("Save and leave");
    let mut player = Player::at_title();
    player.choose("Continue").wait(0.1).sees("players");
    player.pads(&[(0, "PadSouth")]).pads(&[(0, "")]).press("Escape").choose("Resume");
    assert_eq!(player.world().progress.players(), 3);
    player.end_level(Outcome::Cleared);
    let scores = &player.0.game.scores.value.scores;
    assert_eq!(Vec::from_iter(scores.iter().map(|score| (score.points, score.players))), [(900, 3)]);
}
