//! Fingers in play and on rows, and what a phone's screens say.

use glam::{Vec2, Vec3Swizzles, vec2};
use voxcade_sim::{Input, Outcome};

use super::own_game::twin_stick;
use super::player::Player;
use crate::app::PointerEvent::{Cancel, Down, Move, Up};
use crate::controls::Device;
use crate::stage::{Hotspot, Line, Rect, Target};

const START: Vec2 = vec2(180.0, 600.0);

fn flying() -> Player {
    let mut player = Player::in_level("outpost");
    player.0.pointers.size = vec2(360.0, 720.0);
    player
}

fn position(player: &Player) -> Vec2 {
    let world = player.world();
    world.entities.position(world.standing(0).entity).xz()
}

fn holds(player: &Player, button: u32) -> bool {
    player.world().progress.buttons & button != 0
}

/// Where the ship ends after a slow drag from `START` through these offsets.
fn after_slow_drag(offsets: &[Vec2]) -> Vec2 {
    let mut player = flying();
    player.finger(Down, 1, START);
    let mut from = Vec2::ZERO;
    for &to in offsets {
        for step in 1..=100 {
            player.finger(Move, 1, START + from.lerp(to, step as f32 / 100.0)).wait(0.01);
        }
        from = to;
    }
    position(player.wait(0.2))
}

#[test]
fn a_second_finger_takes_over_when_the_first_lifts_with_no_jump_and_no_gap_in_the_fire() {
    let mut player = flying();
    let home = position(&player);
    player.finger(Down, 1, START).finger(Down, 2, vec2(50.0, 500.0)).finger(Move, 2, vec2(90.0, 650.0));
    assert_eq!(position(player.wait(0.2)), home);
    player.finger(Up, 1, START);
    for _ in 0..10 {
        assert!(holds(player.wait(0.01), Input::FIRE));
    }
    assert_eq!(position(&player), home);
    player.finger(Move, 2, vec2(130.0, 650.0)).wait(1.0);
    assert!(position(&player).distance(after_slow_drag(&[Vec2::X * 40.0])) < 0.1);
    assert!(position(&player).x > home.x + 3.0);
}

#[test]
fn a_swipe_between_two_ticks_goes_as_far_as_a_slow_drag_and_stops_firing() {
    // The second is further than the ship flies in a second.
    for way in [vec2(60.0, 0.0), vec2(-110.0, -90.0)] {
        let mut player = flying();
        player.finger(Down, 1, START).finger(Move, 1, START + way / 2.0).finger(Up, 1, START + way);
        assert!(holds(player.wait(0.01), Input::FIRE));
        assert!(!holds(player.wait(0.01), Input::FIRE));
        player.wait(1.8);
        assert!(position(&player).distance(after_slow_drag(&[way])) < 0.1, "{way}");
    }
}

#[test]
fn two_quick_swipes_add_up() {
    let mut player = flying();
    for finger in [1, 2] {
        player.finger(Down, finger, START).finger(Up, finger, START + Vec2::X * 40.0).wait(0.05);
    }
    assert!(position(player.wait(1.0)).distance(after_slow_drag(&[Vec2::X * 80.0])) < 0.1);
}

#[test]
fn a_swipe_beyond_the_field_owes_nothing_to_the_way_back() {
    let mut player = flying();
    player.finger(Down, 1, START).finger(Move, 1, START + Vec2::X * 900.0).wait(1.6);
    let edge = position(&player).x;
    player.finger(Move, 1, START + Vec2::X * 880.0).wait(0.1);
    assert!(position(&player).x < edge - 1.0);
}

#[test]
fn a_finger_that_the_system_takes_moves_nothing() {
    let mut player = flying();
    let home = position(&player);
    player.finger(Down, 1, START).finger(Cancel, 1, Vec2::ZERO).wait(0.2);
    assert_eq!(position(&player), home);
    assert!(!holds(&player, Input::FIRE));
}

#[test]
fn a_finger_that_stayed_down_through_a_pause_steers_again() {
    let mut player = flying();
    player.finger(Down, 1, START).press("Escape Escape").wait(0.7);
    player.finger(Move, 1, START).finger(Move, 1, START + Vec2::X * 40.0).wait(1.0);
    assert!(position(&player).distance(after_slow_drag(&[Vec2::X * 40.0])) < 0.1);
}

#[test]
fn a_button_is_held_until_its_last_finger_lifts() {
    let mut player = flying();
    let area = Rect::new(Vec2::ZERO, Vec2::splat(50.0));
    player.0.pointers.hotspots = vec![Hotspot { area, target: Target::Action(Input::DASH) }];
    player.finger(Down, 1, Vec2::ONE).finger(Down, 2, Vec2::ONE).finger(Up, 1, Vec2::ONE);
    assert!(holds(player.wait(0.1), Input::DASH));
    assert!(!holds(player.finger(Up, 2, Vec2::ONE).wait(0.1), Input::DASH));
}

#[test]
fn a_second_thumb_takes_over_the_stick_of_its_side() {
    let mut player = twin_stick();
    player.finger(Down, 1, vec2(100.0, 400.0)).finger(Down, 2, vec2(200.0, 300.0));
    player.finger(Move, 2, vec2(300.0, 300.0)).finger(Up, 1, vec2(100.0, 400.0));
    assert_eq!(position(player.wait(0.2)), Vec2::ZERO);
    player.finger(Move, 2, vec2(300.0, 400.0)).wait(0.5);
    assert_eq!(position(&player).round(), Vec2::Y * 6.0);
}

/// With the first two rows one over the other, each 100 by 44.
fn at_two_rows() -> Player {
    let mut player = Player::at_title();
    let row = |row: usize| Hotspot {
        area: Rect::new(Vec2::Y * 44.0 * row as f32, vec2(100.0, 44.0)),
        target: Target::Row(row),
    };
    player.0.pointers.hotspots = vec![row(0), row(1)];
    player
}

#[test]
fn a_row_is_selected_when_it_is_pressed_and_acts_when_it_is_let_go() {
    for device in [Device::Touch, Device::Mouse] {
        let mut player = at_two_rows();
        player.0.pointer(Down, 1, vec2(50.0, 50.0), device);
        player.sees("title - Stage select");
        player.0.pointer(Up, 1, vec2(70.0, 80.0), device);
        player.sees("stage select - Outpost");
    }
}

#[test]
fn a_press_that_slides_off_scrolls_or_is_cancelled_does_nothing() {
    let on_row = vec2(50.0, 50.0);
    at_two_rows().finger(Down, 1, on_row).finger(Up, 1, vec2(50.0, 20.0)).sees("title - Stage select");
    at_two_rows().finger(Down, 1, on_row).finger(Cancel, 1, on_row).finger(Up, 1, on_row).sees("title");
    let mut player = at_two_rows();
    player.finger(Down, 1, on_row).finger(Move, 1, vec2(150.0, 50.0)).finger(Up, 1, on_row).sees("title");
    player.0.pointers.scroll_range = 100.0;
    player.finger(Down, 1, vec2(50.0, 85.0)).finger(Move, 1, vec2(50.0, 55.0)).finger(Up, 1, on_row);
    assert_eq!(player.sees("title").0.menu().unwrap().panel.scroll, 35.0);
}

#[test]
fn a_finger_that_rests_on_the_screen_does_not_keep_another_from_tapping() {
    let mut player = at_two_rows();
    player.finger(Down, 1, vec2(300.0, 300.0)).finger(Down, 2, Vec2::ONE).finger(Up, 1, vec2(300.0, 300.0));
    player.sees("title").finger(Up, 2, Vec2::ONE).sees("hangar");
}

#[test]
fn a_press_that_a_screen_ignored_does_not_act_when_it_lifts_later() {
    let mut player = flying();
    player.press("Escape");
    player.0.pointers.hotspots = at_two_rows().0.pointers.hotspots;
    player.finger(Down, 1, Vec2::ONE).wait(1.0).finger(Up, 1, Vec2::ONE).sees("paused");
}

/// All that the screen says to one who plays by touch.
fn words(player: &mut Player) -> String {
    player.0.expect_fingers();
    let panel = player.0.menu().unwrap().panel;
    let mut words = vec![panel.hint];
    for line in panel.lines {
        match line {
            Line::Text(text) | Line::Golden(text) => words.push(text),
            Line::Cells(cells) | Line::GoldenCells(cells) => words.extend(cells),
        }
    }
    words.extend(panel.rows.into_iter().flat_map(|row| [row.label, row.value]));
    words.retain(|word| !word.is_empty());
    words.join("|")
}

#[test]
fn no_screen_names_a_key_to_a_finger() {
    let mut player = Player::in_level("outpost");
    player.press("Escape").choose("Settings").choose("Controls");
    assert_eq!(
        words(&mut player),
        "Keys and gamepads show here once you use one.|Move|DRAG|Fire|THE SCREEN|Dash|DASH|Bomb|BOMB|Back"
    );
    player.press("KeyX").choose("Pause");
    assert_eq!(words(&mut player), "Press a key or a button.|Cancel");

    let mut player = Player::at_title();
    player.choose("Endless").choose("Launch").end_level(Outcome::Lost).wait(3.0);
    assert!(player.0.menu().unwrap().panel.hint.starts_with("R starts"));
    assert!(!words(&mut player).contains("R starts"));
}

#[test]
fn a_finger_takes_one_seat_and_keeps_its_buttons_beside_a_gamepad() {
    let mut player = Player::at_title();
    player.choose("New game").choose("Play together");
    assert!(words(&mut player).starts_with("Tap Join, or press A on a gamepad.|P1|Join|"));
    player.tap_row(0).tap_row(1);
    assert!(words(&mut player).starts_with("To join, press A on a gamepad|P1 Touch screen|Kestrel|P2|-|"));
    player.pads(&[(0, "PadSouth")]).pads(&[(0, "")]).tap_row(5).pads(&[(0, "PadSouth")]);
    assert_eq!((player.0.players(), player.0.controls.device), (2, Device::Touch));
    assert_eq!(player.0.hints()[0].keys, "DRAG / STICK");
}

#[test]
fn a_tap_that_changes_what_a_screen_offers_takes_no_row() {
    let mut player = Player::at_title();
    player.choose("Settings").choose("Controls").tap_row(0).sees("controls - Back");
}
