//! Pictures for phones of several sizes, both ways up and in each language.

use std::sync::Arc;

use glam::{Vec2, vec2};
use serde_json::json;
use voxcade_defs::{Kind, Name};
use voxcade_pack::{Blob, Pack, PackWriter};
use voxcade_sim::{Content, Outcome, Setup, World, dev};

use super::phone::{Model, NOTCHED, ODD, PLAIN, Phone, SMALL};
use super::player::Player;
use crate::app::App;
use crate::app::PointerEvent::{Down, Move, Up};
use crate::packs::{self, Packs};
use crate::run::Run;
use crate::session::Source;

const MODELS: [Model; 4] = [SMALL, PLAIN, NOTCHED, ODD];
const LANGUAGES: [&str; 2] = ["de", "en"];

/// Shows what is on the screen in every way, and then as before. Turning is kept from pausing.
fn in_every_way(phone: &mut Phone, check: impl Fn(&mut Phone)) {
    let model = phone.model;
    let is_upright = phone.is_upright;
    for language in LANGUAGES {
        phone.player.0.settings.value.language = language.into();
        phone.player.0.follow_language();
        for (model, is_upright) in MODELS.into_iter().flat_map(|model| [(model, true), (model, false)]) {
            hold(phone, model, is_upright);
            check(phone);
        }
    }
    hold(phone, model, is_upright);
}

fn hold(phone: &mut Phone, model: Model, is_upright: bool) {
    phone.model = model;
    phone.is_upright = is_upright;
    phone.player.0.pointers.size = phone.size();
    phone.show();
}

fn describe(phone: &Phone) -> String {
    format!("{} at {}", phone.player.0.title(), phone.size())
}

fn assert_all_is_in_the_safe_area(phone: &mut Phone) {
    let safe_area = phone.safe_area().shrunk(Vec2::NEG_ONE);
    let targets = phone.player.0.targets().into_iter().map(|(_, area)| area);
    let letters = phone.letters();
    assert!(!letters.is_empty(), "{}", describe(phone));
    for area in letters.into_iter().chain(targets) {
        let is_inside = safe_area.contains(area.corner) && safe_area.contains(area.end());
        assert!(is_inside, "{area:?} on {}", describe(phone));
    }
}

/// Each row and each left arrow can be scrolled to, and is then 44 CSS pixels both ways.
fn assert_a_finger_fits_every_row(phone: &mut Phone) {
    assert_all_is_in_the_safe_area(phone);
    for row in phone.player.0.menu().unwrap().panel.rows {
        phone.find(&row.label);
        if row.is_stepped {
            phone.find(&format!("< {}", row.label));
        }
    }
    assert_all_is_in_the_safe_area(phone);
    if phone.stage.scroll_range > 0.0 {
        phone.drag(Vec2::Y * 1e4);
    }
}

/// Each step is the row to tap.
fn tour(phone: &mut Phone, steps: &[&str]) {
    for step in steps {
        phone.tap(step);
        if *step != "Back" {
            in_every_way(phone, assert_a_finger_fits_every_row);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn taps_alone_reach_the_screens_before_a_run_and_a_finger_fits_every_row() {
    Player::paused_with(500).close();
    let mut player = Player::in_level("outpost");
    player.score(1_234_560).end_level(Outcome::Cleared).close();
    let mut phone = Phone::new(SMALL, Player::at_title());
    in_every_way(&mut phone, assert_a_finger_fits_every_row);
    tour(&mut phone, &["New game", "Launch", "Keep it", "Play together", "P1", "Back", "Back"]);
    tour(&mut phone, &["Saved games", "20", "Back", "Back"]);
    tour(&mut phone, &["Stage select", "Back", "High scores", "Back", "Credits", "Back"]);
    tour(&mut phone, &["Replays", "20", "Back", "Back", "Settings", "Controls", "Back", "Back"]);
    phone.player.sees("title");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn taps_alone_pause_restart_and_sign_a_score() {
    let mut phone = Phone::new(NOTCHED, Player::in_level("outpost"));
    phone.player.score(900);
    tour(&mut phone, &["pause", "Restart", "Keep going"]);
    phone.tap("Resume").player.end_level(Outcome::Cleared).wait(3.0);
    in_every_way(&mut phone, assert_a_finger_fits_every_row);
    tour(&mut phone, &["Enter a name"]);
    phone.tap("Z").tap("9").tap("Erase").tap("0").tap("Done");
    assert_eq!(&*phone.player.0.game.last_entry().unwrap().name, "Z0");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn on_its_side_the_title_needs_no_scrolling_and_a_list_scrolls_no_further_than_its_end() {
    let mut phone = Phone::new(PLAIN, Player::at_title());
    phone.is_upright = false;
    assert_eq!(phone.show().stage.scroll_range, 0.0);
    // A browser's bars take the rest.
    hold(&mut phone, Model { size: vec2(270.0, 568.0), ..SMALL }, false);
    let start = phone.tap("Settings").find("Quality").corner.y;
    let range = phone.stage.scroll_range;
    let mut risen_after = |pixels: f32| {
        let targets = phone.drag(Vec2::NEG_Y * pixels).player.sees("settings").0.targets();
        start - targets.iter().find(|(name, _)| name == "Quality").unwrap().1.corner.y
    };
    assert!(range > 30.0);
    assert_eq!(risen_after(1e4).round(), range.round());
    assert_eq!(risen_after(1e4).round(), range.round());
    assert_eq!(risen_after(-30.0).round(), (range - 30.0).round());
    assert_eq!(risen_after(-1e4).round(), 0.0);
}

/// The first stage, at the hint that tells how to dash, which is near the bottom.
fn at_the_dash_hint() -> Player {
    let mut player = Player::in_level("outpost");
    let events = &player.world().level().events;
    let hint = events.iter().position(|event| event.message.contains("DASH")).unwrap();
    *player.world_mut() = dev::at_event(player.world(), hint).unwrap();
    player.0.tick();
    player
}

fn assert_no_text_crosses_a_button(phone: &mut Phone) {
    assert_all_is_in_the_safe_area(phone);
    let with_message = phone.letters();
    // An epilogue is shown in place of the world.
    let mut silent = phone.player.world().clone();
    silent.progress.message = Default::default();
    phone.player.0.game.session.epilogue = Some(silent);
    let without = phone.show().letters();
    phone.player.0.game.session.epilogue = None;
    let of_message: Vec<_> = with_message.into_iter().filter(|letter| !without.contains(letter)).collect();
    assert!(of_message.len() > 40);
    for (name, area) in phone.player.0.targets() {
        phone.find(&name);
        assert!(!of_message.iter().any(|letter| letter.overlaps(area)), "{name} on {}", describe(phone));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn in_play_no_notch_hides_the_hud_or_a_button_and_no_hint_crosses_one() {
    let mut phone = Phone::new(NOTCHED, at_the_dash_hint());
    assert_eq!(phone.show().player.0.targets().len(), 3);
    in_every_way(&mut phone, assert_no_text_crosses_a_button);
}

/// A replay of the first stage, as far as just after the hint that tells how to dash.
fn watching() -> Phone {
    let mut player = Player::in_level("outpost");
    player.0.game.session.run_mut().unwrap().autopilot = true;
    while !player.world().progress.message.contains("DASH") {
        assert!(player.0.tick());
    }
    player.wait(1.0).close();
    let mut phone = Phone::new(PLAIN, Player::at_title());
    phone.tap("Replays").tap("20").tap("Watch");
    phone
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_replay_bar_follows_a_finger_and_leaves_the_hints_clear() {
    let mut phone = watching();
    let timeline = phone.find("timeline");
    let share = |phone: &Phone| {
        let playback = phone.player.0.game.session.playback().unwrap();
        (100.0 * playback.position() as f32 / playback.replay().ticks() as f32).round()
    };
    phone.player.finger(Down, 1, timeline.point(vec2(0.2, 0.5))).wait(0.5);
    assert_eq!(share(&phone), 20.0);
    phone.player.finger(Move, 1, timeline.point(vec2(1.5, -3.0))).wait(0.5);
    assert_eq!(share(&phone), 100.0);
    phone.player.finger(Up, 1, timeline.point(vec2(0.6, 0.5))).sees("replay x1");
    assert_eq!(share(&phone), 60.0);

    let end = timeline.point(vec2(0.99, 0.5));
    phone.tap("accept").player.finger(Down, 1, end).finger(Up, 1, end).sees("replay paused");
    in_every_way(&mut phone, assert_no_text_crosses_a_button);
    phone.tap("back").player.sees("replays");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_line_of_the_ending_fits() {
    let setup = Setup { level: "ending".into(), ..Setup::default() };
    let world = World::new(packs::built_in().unwrap(), &setup).unwrap();
    let app = App::new(Packs::default(), Some(Source::Ending(Box::new(world)))).unwrap();
    let mut phone = Phone::new(PLAIN, Player(app));
    for seconds in [2.0, 4.5, 4.0, 12.0] {
        phone.player.wait(seconds);
        in_every_way(&mut phone, assert_all_is_in_the_safe_area);
    }
}

fn playing(content: Arc<Content>, setup: &Setup) -> Player {
    let run = Run::new(World::new(content, setup).unwrap());
    let mut player = Player(App::new(Packs::default(), Some(Source::Live(Box::new(run)))).unwrap());
    player.wait(0.1);
    player
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_kind_of_text_runs_off_a_side() {
    let long = "Donaudampfschifffahrtsgesellschaft sucht dringend einen neuen Steuermann";
    let level = json!({
        "clearWhenEmpty": false,
        "hud": [{"text": long, "size": 2, "offset": [5, 9]}, {"text": "Am Rand", "anchor": "right", "align": 0}],
        "events": [
            {"message": long},
            {"position": [0.9, 0, 0.3], "components": [{"type": "Text", "text": long, "hud": true, "size": 0.06}]},
            {"position": [15, 0, 0], "components": [{"type": "Text", "text": long, "align": 0.5}]},
        ],
    });
    let mut writer = PackWriter::default();
    writer.add(Kind::Level, "wordy", Blob::new(level.to_string().into()));
    let mut packs = packs::built_in().unwrap().packs().to_vec();
    packs.push(Arc::new(Pack::from_vec(writer.finish().unwrap()).unwrap()));
    let content = Arc::new(Content::load(packs).unwrap());
    let mut phone = Phone::new(PLAIN, playing(content, &Setup { level: "wordy".into(), ..Setup::default() }));
    phone.player.0.notices.banner = Some(long.to_owned());
    in_every_way(&mut phone, |phone| {
        // Five times, of which three have a shadow.
        assert!(phone.letters().len() >= 8 * long.replace(' ', "").len(), "{}", describe(phone));
        assert_all_is_in_the_safe_area(phone);
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_pause_button_hides_no_partners_score() {
    let setup = Setup { level: "outpost".into(), partners: vec![Name::default()], ..Setup::default() };
    let mut phone = Phone::new(PLAIN, playing(packs::built_in().unwrap(), &setup));
    in_every_way(&mut phone, |phone| {
        let button = phone.find("pause");
        let on_button = phone.letters().into_iter().filter(|letter| letter.overlaps(button));
        // Its own two, with their shadows.
        assert_eq!(on_button.count(), 4, "{}", describe(phone));
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn turning_pauses_but_a_browsers_bar_or_a_resized_window_does_not() {
    let mut phone = Phone::new(PLAIN, Player::in_level("outpost"));
    phone.show().model.size.y -= 56.0;
    assert!(phone.show().player.0.is_flying());
    phone.is_upright = false;
    phone.show().player.sees("paused");

    phone.tap("Resume").stage.viewport.angle = 180.0;
    phone.player.0.compose(&mut phone.stage, [584, 360]);
    phone.player.sees("paused");

    phone.show().player.press("Enter");
    phone.is_upright = true;
    assert!(phone.show().player.0.is_flying());
}
