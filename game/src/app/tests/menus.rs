//! The keys of the menus, and what is dropped on them.

use std::path::Path;

use voxcade_defs::Kind;
use voxcade_pack::{Blob, PackWriter};

use super::player::Player;
use crate::app::KeyState;

#[test]
fn a_menu_key_that_is_bound_to_pause_keeps_its_job_in_the_menus() {
    let mut player = Player::at_title();
    player.choose("Settings").choose("Controls").choose("Pause").press("Enter Escape Escape");
    player.choose("New game").choose("Launch").wait(0.1).press("Enter").sees("paused - Resume");
    player.choose("Settings").sees("settings - Music").press("Escape");
    player.choose("Resume");
    assert!(player.0.is_flying());
}

#[test]
fn the_usual_pause_keys_resume_from_any_row() {
    for key in ["KeyP", "PadStart"] {
        let mut player = Player::in_level("outpost");
        player.press(key).select("Restart").press(key);
        assert!(player.0.is_flying(), "{key}");
    }
}

#[test]
fn a_held_key_moves_on_through_the_rows_but_takes_only_one() {
    let mut player = Player::at_title();
    player.press("Enter");
    for _ in 0..3 {
        player.0.key(&"Enter".into(), KeyState::Repeated);
    }
    player.0.key(&"ArrowUp".into(), KeyState::Repeated);
    player.sees("hangar - Difficulty");
}

#[test]
fn leaving_the_full_screen_pauses() {
    let mut player = Player::in_level("outpost");
    player.press("F11").wait(0.1);
    assert!(player.0.is_flying());
    player.press("F11").wait(0.1).sees("paused");
}

#[test]
fn a_refused_drop_with_the_name_of_the_loaded_pack_does_not_break_continue() {
    let mut writer = PackWriter::default();
    let level = br#"{"events": [{"components": [{"type": "PlayerControl"}]}]}"#;
    writer.add(Kind::Level, "own", Blob::new(level.to_vec()));
    let mut player = Player::at_title();
    player.0.take_file(Path::new("own.vxpack"), writer.finish().unwrap());
    player.choose("New game").choose("Start").wait(0.1).score(70).press("Escape").choose("Save and leave");
    player.0.take_file(Path::new("own.vxpack"), b"VXPACK\r\nand no more".to_vec());
    player.choose("Continue").sees("score 70").sees("paused");
    assert_eq!(&*player.world().progress.level, "own");
}
