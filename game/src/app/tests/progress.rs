//! Progress goes only after a question that a stray press cannot answer.

use std::path::Path;

use voxcade_sim::Outcome;

use super::player::{Player, high_scores, save_files, saved_scores};
use crate::app::KeyState;
use crate::platform::files;

/// At the game over of a campaign with all its continues, as the screen comes up.
fn at_game_over() -> Player {
    let mut player = Player::paused_with(500);
    player.press("Escape").wait(1.0).end_level(Outcome::Lost).wait(0.8).sees("lost - Continue (3 left)");
    player
}

#[test]
fn a_new_game_replaces_the_saved_one_only_after_a_yes() {
    Player::paused_with(500).close();
    let mut player = Player::at_title();
    player.choose("New game").press("Enter").sees("replace the saved game - Keep it");
    player.press("Enter Enter Enter Space Space").sees("hangar - Launch");
    assert_eq!(saved_scores(), [500]);
    player.press("Enter").choose("Replace it").wait(0.1).score(20).close();
    assert_eq!(saved_scores(), [20]);
}

#[test]
fn a_single_stage_is_saved_beside_the_campaign_with_no_question() {
    Player::paused_with(500).close();
    let mut player = Player::at_title();
    player.choose("Endless").choose("Launch").wait(0.1).score(30).close();
    assert_eq!(saved_scores(), [500, 30]);
}

#[test]
fn a_level_from_the_command_line_and_a_dropped_save_leave_the_campaign_and_are_kept_too() {
    Player::in_level("forge").score(40).close();
    let dropped = files::read(&save_files()[0]).unwrap();
    files::remove(&save_files()[0]).unwrap();
    Player::paused_with(500).close();

    Player::in_level("forge").score(30).close();
    let mut player = Player::at_title();
    player.0.take_file(Path::new("friend.vxsave"), dropped);
    player.sees("score 40").choose("Save and leave");
    assert_eq!(saved_scores(), [500, 30, 40]);
    player.choose("Continue").sees("score 500").choose("Save and leave");

    player.choose("Saved games").press("ArrowDown Delete").sees("delete a saved game - Keep it");
    player.choose("Delete it").sees("saved games");
    assert_eq!((saved_scores().len(), saved_scores()[0]), (2, 500));
}

#[test]
fn losing_a_level_from_the_command_line_does_not_delete_the_campaign() {
    Player::paused_with(500).close();
    let mut player = Player::in_level("outpost");
    player.world_mut().progress.carried.continues = 3;
    player.end_level(Outcome::Lost).close();
    assert_eq!(saved_scores(), [500]);
}

#[test]
fn a_restart_asks_and_a_shortcut_is_not_one() {
    let mut player = Player::paused_with(500);
    player.0.has_modifier = true;
    player.press("KeyR KeyQ").sees("paused - Resume");
    assert!(!player.0.has_quit);
    player.0.has_modifier = false;
    player.press("KeyR KeyR").sees("score 500").sees("restart the stage - Keep going");
    player.press("Enter").choose("Restart").choose("Restart the stage").sees("score 0");
    assert!(player.0.is_flying());
}

#[test]
fn tapping_one_place_never_restarts() {
    Player::paused_with(500).close();
    let mut player = Player::at_title();
    player.tap_row(0).wait(0.2).tap_row(1).sees("paused - Resume");
    for _ in 0..12 {
        player.wait(0.3).tap_row(1);
    }
    player.sees("score 500").sees("restart the stage - Keep going");
    player.wait(0.5).tap_row(1).sees("score 0");
}

#[test]
fn fire_spends_no_continue_however_it_is_pressed() {
    for pause in [0.1, 0.5, 1.0] {
        let mut player = at_game_over();
        for _ in 0..6 {
            player.wait(pause).press("Space").wait(pause).press("PadSouth").wait(pause).tap_row(0);
            player.0.key(&"Space".into(), KeyState::Repeated);
            assert_eq!(player.world().progress.outcome, Outcome::Lost);
        }
        files::remove(&save_files()[0]).unwrap();
    }
}

#[test]
fn dodging_and_firing_on_into_the_game_over_chooses_nothing() {
    let mut player = at_game_over();
    for _ in 0..20 {
        player.press("ArrowDown Space").wait(0.2).sees("lost - Continue (3 left)");
    }
    player.wait(1.0).press("Space").choose("Use a continue");
    assert_eq!(player.world().progress.carried.continues, 1);
}

#[test]
fn a_lost_campaign_with_continues_outlives_leaving_and_asks_before_a_new_run() {
    at_game_over().press("Escape").sees("title - Continue");
    let mut player = Player::at_title();
    player.choose("Continue").wait(2.0).sees("score 500").sees("lost - Continue (3 left)");
    player.press("KeyR").sees("start a new run - Keep this run").press("Enter Enter");
    assert!(player.0.is_flying());
    assert_eq!((player.world().progress.carried.continues, high_scores()), (1, vec![500]));
}

#[test]
fn the_score_and_the_run_are_stored_in_the_frame_of_the_last_life() {
    let mut player = Player::paused_with(500);
    player.press("Escape").score(600).end_level(Outcome::Lost);
    assert_eq!((high_scores(), saved_scores()), (vec![600], vec![600]));
}

#[test]
fn a_run_with_no_continue_left_is_over_and_restarts_at_once() {
    let mut player = Player::paused_with(500);
    player.world_mut().progress.carried.continues = 3;
    player.press("Escape").end_level(Outcome::Lost);
    assert_eq!((high_scores(), saved_scores()), (vec![500], vec![]));
    player.press("KeyR").sees("score 0");
    assert!(player.0.is_flying());
}

#[test]
fn a_window_that_was_left_open_erases_nothing_and_one_that_plays_on_keeps_both_runs() {
    let mut older = Player::paused_with(100);
    let mut newer = Player::at_title();
    newer.choose("Continue").press("Enter").score(900).press("Escape");
    older.0.lose_focus();
    older.close();
    assert_eq!(saved_scores(), [900]);
    older.press("Enter").score(150).press("Escape");
    assert_eq!(saved_scores(), [900, 150]);
}

#[test]
fn leaving_saves_a_run_again_whose_save_another_window_has_deleted() {
    let mut player = Player::paused_with(100);
    files::remove(&save_files()[0]).unwrap();
    player.choose("Save and leave");
    assert_eq!(saved_scores(), [100]);
}

#[test]
fn a_yes_is_only_for_the_save_that_was_asked_about() {
    let mut playing = Player::paused_with(100);
    let mut asked = Player::at_title();
    asked.choose("New game").choose("Launch");
    playing.press("Enter").score(900).press("Escape");
    asked.choose("Replace it").wait(0.1).score(5).close();
    assert_eq!(saved_scores(), [900, 5]);
}

#[test]
fn an_unreadable_save_is_set_aside_and_not_replaced() {
    let main = Path::new("saves/voxcade_campaign.vxsave");
    files::write(main, b"from a later release").unwrap();
    Player::paused_with(500);
    let aside = save_files().into_iter().find(|path| path != main).unwrap();
    assert_eq!(files::read(&aside).unwrap(), b"from a later release");
}
