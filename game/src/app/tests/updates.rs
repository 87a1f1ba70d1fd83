//! Runs and scores when the content changes.

use std::path::Path;

use serde_json::Value;
use voxcade_pack::{Blob, Kind, PackWriter};
use voxcade_sim::Outcome;

use super::player::{Player, saved_scores};
use crate::app::App;
use crate::packs::{self, OpenPack, PackSource, Packs};
use crate::stage::Line;

/// A pack with one entry: the built-in one called `original`, under `name`.
fn copy_of(kind: Kind, original: &str, name: &str) -> PackSource {
    let value: Value = packs::built_in().unwrap().text(kind, original).unwrap().parse().unwrap();
    let mut writer = PackWriter::default();
    writer.add(kind, name, Blob::new(format!("{value:#}").into()));
    PackSource::Dropped(OpenPack::new(Path::new("mod.vxpack"), writer.finish().unwrap()).unwrap())
}

fn with_pack(pack: PackSource) -> Player {
    Player(App::new(Packs { base: Vec::new(), mods: vec![pack] }, None).unwrap())
}

fn with_mod() -> Player {
    with_pack(copy_of(Kind::Game, "game", "game"))
}

fn is_modded(player: &Player) -> bool {
    !player.world().content().mods().is_empty()
}

#[test]
fn continue_offers_changed_content_and_stray_presses_keep_the_run_as_it_was() {
    Player::paused_with(500).close();
    let mut player = with_mod();
    player.choose("Continue").sees("new version - Go on in the old version").press("Enter").sees("paused");
    assert_eq!((player.world().progress.score, is_modded(&player)), (500, false));
    player.close();

    let mut player = with_mod();
    player.choose("Continue").choose("Take the new version");
    let progress = &player.world().progress;
    assert_eq!((&*progress.level, progress.tick, progress.score), ("outpost", 0, 0));
    assert!(is_modded(&player));
    player.wait(0.1).score(7).close();
    with_mod().choose("Continue").sees("score 7").sees("paused");
}

#[test]
fn a_cleared_stage_stays_cleared_in_the_new_content() {
    let mut player = Player::paused_with(500);
    player.press("Escape").wait(1.0).end_level(Outcome::Cleared).close();
    let mut player = with_mod();
    player.choose("Continue").wait(2.0).choose("Take the new version");
    assert_eq!((player.world().progress.score, is_modded(&player)), (500, true));
    assert_ne!(&*player.world().progress.level, "outpost");
}

#[test]
fn a_lost_stage_costs_a_continue_in_the_new_content() {
    let mut player = Player::paused_with(500);
    player.press("Escape").wait(1.0).end_level(Outcome::Lost).close();
    let mut player = with_mod();
    player.choose("Continue").wait(2.0).choose("Take the new version");
    assert_eq!((player.world().progress.carried.continues, is_modded(&player)), (1, true));
}

#[test]
fn neither_a_new_ship_nor_a_missing_mod_is_a_new_version() {
    Player::paused_with(500).close();
    assert_eq!(saved_scores(), [500]);
    let mut player = with_pack(copy_of(Kind::Prefab, "player", "hangar/twin"));
    player.choose("Continue").sees("paused").close();
    let mut player = with_mod();
    player.choose("Continue").choose("Take the new version").wait(0.1).close();
    Player::at_title().choose("Continue").sees("paused");
}

#[test]
fn scores_with_a_mod_are_on_boards_of_their_own() {
    let win = |mut player: Player, score| {
        player.choose("Stage select").press("Enter").choose("Launch").wait(0.1).score(score);
        player.end_level(Outcome::Cleared).close();
    };
    let board = |mut player: Player| {
        let lines = player.choose("High scores").0.menu().unwrap().panel.lines;
        let points = |line: &Line| match line {
            Line::Cells(cells) | Line::GoldenCells(cells) => cells[1].parse::<u64>().ok(),
            _ => None,
        };
        lines.iter().filter_map(points).collect::<Vec<_>>()
    };
    win(Player::at_title(), 100);
    win(with_pack(copy_of(Kind::Prefab, "player", "hangar/twin")), 200);
    win(with_mod(), 900);
    assert_eq!(board(Player::at_title()), [200, 100]);
    assert_eq!(board(with_mod()), [900]);
}
