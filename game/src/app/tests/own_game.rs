//! A game that has nothing of the shooter.

use std::path::Path;

use glam::{Mat4, Vec2, Vec3, vec2};
use serde_json::{Value, json};
use voxcade_defs::{GAME_ENTRY, Kind};
use voxcade_pack::{Blob, PackWriter};
use voxcade_render::Camera;

use super::player::Player;
use crate::app::{KeyState, PointerEvent};
use crate::controls::Device;
use crate::stage::Line;

/// At its title screen. Its player faces along `aim`, if the game has that.
pub fn own_game(mut game: Value) -> Player {
    game["title"] = "Mine".into();
    let level = json!({"clearWhenEmpty": false, "events": [{"components": [{"type": "PlayerControl", "aim": "aim"}]}]});
    let mut writer = PackWriter::default();
    writer.add(Kind::Level, "own", Blob::new(level.to_string().into()));
    writer.add(Kind::Game, GAME_ENTRY, Blob::new(game.to_string().into()));
    let mut player = Player::at_title();
    player.0.take_file(Path::new("own.vxpack"), writer.finish().unwrap());
    player
}

pub fn twin_stick() -> Player {
    let mut player = own_game(json!({
        "axes": [
            {"name": "move", "keys": [["KeyW", "KeyA", "KeyS", "KeyD"]], "touch": "leftStick"},
            {"name": "aim", "keys": [["KeyI", "KeyJ", "KeyK", "KeyL"]], "mouse": "point", "touch": "rightStick"}],
        "actions": [{"name": "jump", "title": "Jump", "keys": ["Space"]}, {"name": "fire", "mouse": "left", "withAxis": "aim"}],
    }));
    player.choose("New game").choose("Start").wait(0.1);
    player.0.pointers.size = vec2(800.0, 600.0);
    player
}

fn heading(player: &Player) -> f32 {
    let world = player.world();
    world.entities.tables.transform.get(world.standing(0).entity).unwrap().rotation.y.round()
}

fn facts(player: &Player) -> Vec<String> {
    let lines = player.0.menu().unwrap().panel.lines.into_iter();
    lines
        .filter_map(|line| if let Line::Cells(cells) = line { Some(cells.join(" ")) } else { None })
        .collect()
}

#[test]
fn it_shows_no_hangar_dash_bomb_or_replay_of_the_shooter() {
    Player::in_level("outpost").close();
    let mut player = own_game(json!({}));
    player.choose("Replays").sees("replays - Back").press("Escape");
    player.choose("New game").sees("new game - Start").press("Enter").wait(0.1).press("Escape");
    assert_eq!(facts(&player), ["Move ARROWS", "Fire SPACE"]);
    player.choose("Save and leave").choose("Replays").sees("own");
    Player::at_title().choose("Replays").sees("Outpost").press("ArrowDown").sees("Back");
}

#[test]
fn keys_aim_and_fire_and_the_mouse_takes_over_when_it_moves() {
    let mut player = twin_stick();
    player.0.key(&"KeyJ".into(), KeyState::Pressed);
    player.wait(0.1);
    assert_eq!((heading(&player), player.world().progress.buttons), (90.0, 1));
    player.0.key(&"KeyJ".into(), KeyState::Released);

    let from_above = Mat4::from_translation(Vec3::Y * 20.0) * Mat4::from_rotation_x(-90f32.to_radians());
    player.0.pointers.to_clip = Camera::perspective(from_above, 1.0, 4.0 / 3.0, [0.25, 1000.0]).matrix();
    player.0.pointer(PointerEvent::Move, 0, vec2(500.0, 400.0), Device::Mouse);
    player.wait(0.1);
    assert_eq!((heading(&player), player.world().progress.buttons), (-135.0, 0));
    player.press("Escape");
    assert_eq!(facts(&player), ["move W A S D", "aim MOUSE", "Jump SPACE", "fire LEFT CLICK"]);
}

#[test]
fn two_thumbs_are_two_sticks() {
    let mut player = twin_stick();
    for (finger, start, way) in [(1, vec2(100.0, 400.0), Vec2::X), (2, vec2(700.0, 400.0), Vec2::NEG_X)] {
        player.0.pointer(PointerEvent::Down, finger, start, Device::Touch);
        player.0.pointer(PointerEvent::Move, finger, start + way * 350.0, Device::Touch);
    }
    player.wait(0.5);
    player.0.pointer(PointerEvent::Up, 1, Vec2::ZERO, Device::Touch);
    player.wait(0.5);
    let world = player.world();
    assert_eq!(world.entities.position(world.standing(0).entity).round(), Vec3::X * 6.0);
    assert_eq!((heading(&player), world.progress.buttons), (90.0, 1));
}

#[test]
fn its_keys_are_rebound_apart_from_those_of_other_games() {
    let mut player = twin_stick();
    player.press("Escape").choose("Settings").choose("Controls").choose("Jump").press("KeyI").sees("Jump I");
    player.select("aim up").sees("aim up SPACE");
    let settings = Player::at_title().0.settings.value;
    assert!(settings.bindings.is_empty());
    assert_eq!(Vec::from_iter(settings.game_bindings["Mine"].keys()), ["aim.up", "jump"]);
}
