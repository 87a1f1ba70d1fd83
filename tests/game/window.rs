//! The real window, on a virtual display.

use voxcade_harness::{Display, Ran, Sandbox, eventually};

use crate::player::{Game, score};
use crate::project::{GALLERY, assert_one_error, baked, middle_of, without_drivers};

#[test]
#[ignore = "needs Xvfb"]
fn keys_move_the_ship_and_raise_the_score_and_the_recording_agrees() {
    let sandbox = baked(GALLERY);
    let game = Game::open(&sandbox, "--pack game.vxpack --record replay --save save");
    let ship = || middle_of(&game.display.screenshot(), 0);
    let [x, y] = eventually("the ship", ship);
    assert_eq!(score(&game.display.title()), 0);
    game.display.xdotool("keydown Right");
    eventually("the ship to move right", || ship().filter(|now| now[0] > x + 500));
    game.display.xdotool("keyup Right keydown w");
    eventually("the ship to move up", || ship().filter(|now| now[1] + 30 < y));
    game.display.xdotool("keyup w keydown s keydown space");
    game.await_title("a score", |title| score(title) > 0);
    game.display.xdotool("keyup s keyup space");
    let title = game.quit();
    let replayed = sandbox.run("voxcade replay replay --headless --json --pack game.vxpack").ok().json();
    assert_eq!(replayed["score"], score(&title));
    assert_eq!(
        replayed,
        sandbox.run("voxcade sim --load save --ticks 0 --json --pack game.vxpack").ok().json()
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_embedded_game_scores_pauses_with_a_caption_and_resumes() {
    let sandbox = Sandbox::default();
    let game = Game::open(&sandbox, "--difficulty easy --seed 1");
    game.display.xdotool("keydown space");
    game.await_title("a score", |title| score(title) > 0);
    game.display.xdotool("keyup space key p");
    game.await_title("the pause", |title| title.contains("paused"));
    let paused = eventually("a still picture with a golden heading", || {
        let picture = game.display.screenshot();
        let gold = picture.enumerate_pixels().filter(|(x, y, pixel)| {
            x.abs_diff(640) < 150
                && y.abs_diff(200) < 80
                && pixel[0] > 200
                && pixel[1] > 160
                && pixel[2] < 120
        });
        (gold.count() > 1000 && picture == game.display.screenshot()).then_some(picture)
    });
    game.display.xdotool("key p");
    game.await_title("play to go on", |title| !title.contains("paused"));
    eventually("another picture", || (game.display.screenshot() != paused).then_some(()));
    game.quit();
    let said = String::from_utf8(sandbox.read("stderr")).unwrap();
    assert!(!said.contains("error"), "{said}");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_cleared_level_leads_to_the_next_and_a_lost_one_can_be_quit() {
    let sandbox = baked(GALLERY);
    let game = Game::open(&sandbox, "--pack game.vxpack --autopilot --save save");
    assert_eq!(score(&game.await_title("the win", |title| title.contains("cleared"))), 700);
    game.display.xdotool("key Return");
    game.await_title("the loss", |title| title.contains("lives 0 - lost"));
    assert_eq!(game.end_with("q"), Some(0));
    assert_eq!(sandbox.run("voxcade sim --load save --json --pack game.vxpack").ok().json()["level"], "doom");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_without_an_adapter_gives_one_message_and_leaves_the_save() {
    let sandbox = Sandbox::default();
    sandbox.write("save", "older");
    let display = Display::start(640, 480);
    let display_name = display.xdotool("exec --sync printenv DISPLAY");
    let mut command = sandbox.command("voxcade --save save");
    without_drivers(&mut command).env("DISPLAY", display_name.trim());
    assert_one_error(Ran::from(&mut command), &["no graphics adapter was found"]);
    assert_eq!(sandbox.read("save"), b"older");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_that_shrinks_to_nothing_or_is_hidden_comes_back() {
    let sandbox = baked(GALLERY);
    let game = Game::open(&sandbox, "--pack game.vxpack --level range");
    let ship = || middle_of(&game.display.screenshot(), 0);
    eventually("the ship", ship);
    let window = game.display.xdotool("getwindowfocus");
    for change in [
        "windowsize --sync _ 1 1",
        "windowsize --sync _ 2 700",
        "windowunmap --sync _",
        "windowsize _ 1280 720 windowmap --sync _",
    ] {
        game.display.xdotool(&format!("{} sleep 0.2", change.replace('_', &window)));
    }
    game.display.xdotool(&format!("windowfocus --sync {window}"));
    game.await_title("a pause", |title| title.ends_with("paused - Resume"));
    game.press("p", "lives 1");
    eventually("the ship again", ship);
    game.quit();
}

#[test]
fn without_a_display_the_game_says_how_to_play_without_one() {
    assert_one_error(Sandbox::default().run("voxcade"), &["no display", "voxcade sim"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_script_error_stays_on_the_screen_and_then_fails_the_game() {
    let sandbox = Sandbox::default();
    sandbox.run("voxbake init src").ok();
    sandbox.write("src/bad.luau", "return {\n update = function() error('no luck') end }");
    sandbox.write("src/bad.json", r#"{"levels": {"bad": {"script": "bad"}}}"#);
    sandbox.run("voxbake build src -o game.vxpack").ok();
    let game = Game::open(&sandbox, "--pack game.vxpack --level bad");
    game.await_title("the error", |title| title.contains("bad:2: no luck"));
    assert!(String::from_utf8_lossy(&sandbox.read("stderr")).contains("bad:2: no luck"));
    eventually("the error's text", || {
        (game.display.screenshot().pixels().filter(|pixel| pixel.0 == [255; 3]).count() > 1000).then_some(())
    });
    assert_eq!(game.end_with("q"), Some(1));
}
