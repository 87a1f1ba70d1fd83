//! High scores and replays.

use voxcade_defs::Difficulty;
use voxcade_sim::Outcome;

use super::player::{Player, high_scores};
use crate::stage::Line;

#[test]
fn the_board_opens_at_the_new_score_and_browsing_it_changes_no_setting() {
    let mut player = Player::at_title();
    player.choose("Stage select").select("Forge").press("Enter").select("Difficulty").press("ArrowRight");
    player.choose("Launch").wait(0.1).score(800).end_level(Outcome::Cleared).wait(1.0).press("Escape");
    for mut player in [player, Player::at_title()] {
        player.choose("High scores").sees("Board Forge");
        let lines = player.0.menu().unwrap().panel.lines;
        assert!(matches!(&lines[0], Line::GoldenCells(cells) if cells[1] == "800"));
        player.select("Difficulty").sees("Difficulty Hard").press("ArrowRight").sees("Difficulty Easy");
        assert_eq!(player.0.settings.value.difficulty, Difficulty::Hard);
    }
}

#[test]
fn two_windows_keep_each_others_scores_and_settings() {
    let mut first = Player::in_level("outpost");
    let mut second = Player::in_level("forge");
    first.score(100).end_level(Outcome::Cleared).wait(2.0).press("Escape");
    second.score(200).end_level(Outcome::Cleared).wait(2.0).press("Escape");
    first.choose("Settings");
    second.choose("Settings").press("ArrowLeft");
    first.select("Sounds").press("ArrowLeft");
    let settings = Player::at_title().0.settings.value;
    assert_eq!((high_scores(), settings.music, settings.effects), (vec![100, 200], 6, 7));
}

#[test]
fn a_run_that_was_cut_off_is_listed_with_the_score_at_the_cut() {
    let mut crashed = Player::in_level("outpost");
    crashed.0.game.session.run_mut().unwrap().autopilot = true;
    while crashed.world().progress.tick < 9 * 60 {
        crashed.0.tick();
    }
    let score = crashed.world().progress.score;
    assert!(score > 0);
    Player::at_title().choose("Replays").sees(&format!("Outpost {score}  0:09"));
}

#[test]
fn a_replay_that_is_paused_at_its_start_shows_the_level() {
    Player::in_level("outpost").wait(1.0).close();
    let mut player = Player::at_title();
    player.choose("Replays").press("Enter").choose("Watch").press("Enter");
    assert!(!player.0.game.session.view.latest.models.is_empty());
    player.press("ArrowRight ArrowLeft").sees("replay paused at tick 1");
    assert!(!player.0.game.session.view.latest.models.is_empty());
}

#[test]
fn a_high_score_is_signed_by_keys_a_gamepad_or_a_finger_and_the_name_is_kept_for_the_next() {
    let names = |player: &Player| {
        Vec::from_iter(player.0.game.scores.value.scores.iter().map(|score| score.name.to_string()))
    };
    let mut player = Player::in_level("outpost");
    player.score(100).end_level(Outcome::Cleared).wait(2.0).choose("Enter a name");
    player.0.type_text("Zoë q");
    player.press("KeyQ KeyZ Backspace Enter").sees("cleared");
    assert_eq!(names(&player), ["Zoë"]);

    player
        .choose("Name: Zoë")
        .press("PadWest PadWest PadRight PadDown PadSouth")
        .tap_row(2)
        .press("PadUp PadSouth");
    assert_eq!(names(&player), ["ZLC"]);
    player.choose("Name: ZLC");
    player.0.type_text("not this one at all");
    player.press("Escape").wait(1.0).choose("Next stage").wait(0.1).score(300).end_level(Outcome::Cleared);
    assert_eq!(names(&player), ["ZLC", "ZLC"]);
}
