//! The screens around the game, in the real window.

use std::fs;

use serde_json::{Value, json};
use voxcade_harness::{Ran, Sandbox, eventually, fixture};

use crate::player::{Game, kept, score};
use crate::project::{GALLERY, baked, middle_of};

fn stored(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_slice(&fs::read(sandbox.data_dir().join(name)).unwrap()).unwrap()
}

fn store(sandbox: &Sandbox, name: &str, bytes: &[u8]) {
    fs::create_dir_all(sandbox.data_dir()).unwrap();
    fs::write(sandbox.data_dir().join(name), bytes).unwrap();
}

fn report(sandbox: &Sandbox, call: &str, file: &std::path::Path) -> Value {
    Ran::from(sandbox.command(call).arg(file)).ok().json()
}

#[test]
#[ignore = "needs Xvfb"]
fn from_the_title_to_play_pause_quit_continue_and_replay() {
    let sandbox = Sandbox::default();
    let game = Game::open(&sandbox, "");
    game.await_title("the title", |title| title.ends_with("title - New game"));
    game.press("Return", "hangar - Launch");
    game.press("Right Up Left", "hangar - Difficulty Easy");
    game.press("Down Return", "score 0 - lives 3");
    game.display.xdotool("keydown space");
    game.await_title("a score", |title| score(title) > 0);
    game.display.xdotool("keyup space");
    let left = game.quit();

    let saves = kept(&sandbox, "saves");
    let replays = kept(&sandbox, "replays");
    let saved = report(&sandbox, "voxcade sim --ticks 0 --json --load", &saves[0]);
    assert_eq!(saved["score"], score(&left));
    assert_eq!(saved["live"]["player-stiletto"], 1);
    assert_eq!(report(&sandbox, "voxcade replay --headless --json", &replays[0]), saved);
    assert!(replays[0].file_name().unwrap().to_str().unwrap().starts_with("outpost_20"));

    let game = Game::open(&sandbox, "");
    game.await_title("the title", |title| title.ends_with("title - Continue"));
    assert_eq!(game.press("Return", "paused - Resume"), left);
    game.press("Down Down Down Return", "title - Continue");
    assert_eq!(report(&sandbox, "voxcade sim --ticks 0 --json --load", &saves[0]), saved);

    game.press("Up Up Up Up", "title - Replays");
    game.press("Return Return", "replay - Watch");
    game.display.xdotool("key Return Up Up Right");
    let hash = format!("state hash {}", saved["stateHash"].as_str().unwrap());
    game.await_title("the replay's end", |title| title.ends_with(&hash));
    game.display.xdotool("key Left");
    game.await_title("an earlier tick", |title| title.contains("replay paused at tick"));
    game.press("Escape Delete", "delete a replay - Keep it");
    game.press("Down Return", "replays - Back");
    assert!(kept(&sandbox, "replays").is_empty());
    game.press("Return Escape", "title - Quit");
    assert_eq!(game.end_with("Return"), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dragged_ship_clears_a_stage_and_the_scores_and_continues_are_counted() {
    let sandbox = baked(GALLERY);
    let game = Game::open(&sandbox, "--pack game.vxpack --level range");
    eventually("the ship", || middle_of(&game.display.screenshot(), 0));
    game.display.xdotool("mousemove 300 500 mousedown 1");
    let mut sweep = (300..900).step_by(15).chain((300..900).step_by(15).rev()).cycle();
    eventually("every target", || {
        game.display.xdotool(&format!("mousemove {} 500", sweep.next()?));
        (score(&game.display.title()) == 700).then_some(())
    });
    game.await_title("the results", |title| title.ends_with("cleared - Next stage"));
    game.display.xdotool("mouseup 1");
    game.press("Return", "score 700 - lives 0 - lost - Continue (3 left)");
    game.press("Return", "score 0 - lives 0 - lost - Continue (2 left)");
    game.press("r", "start a new run - Keep this run");
    game.press("Down Return", "lost - Continue (3 left)");
    assert_eq!(game.end_with("q"), Some(0));
    let boards = stored(&sandbox, "scores.json")["scores"].as_array().unwrap().clone();
    let boards: Vec<_> =
        boards.iter().map(|score| json!([score["board"], score["points"], score["remark"]])).collect();
    assert_eq!(boards, [json!(["range", 700, null]), json!([null, 700, "The end"])]);
    assert_eq!(kept(&sandbox, "replays").len(), 4);
    assert_eq!(kept(&sandbox, "saves").len(), 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn neither_a_shortcut_nor_another_level_costs_the_saved_run() {
    let sandbox = baked(GALLERY);
    let play = || {
        let game = Game::open(&sandbox, "--pack game.vxpack --level range");
        eventually("the ship", || middle_of(&game.display.screenshot(), 0));
        game
    };
    let game = play();
    game.press("Escape ctrl+r Down", "paused - Restart");
    game.press("Return", "restart the stage - Keep going");
    game.press("Return", "paused - Restart");
    assert_eq!(game.end_with("q"), Some(0));
    let first = fs::read(&kept(&sandbox, "saves")[0]).unwrap();
    play().quit();
    let saves = kept(&sandbox, "saves");
    assert_eq!(saves.len(), 2);
    assert_eq!(fs::read(&saves[0]).unwrap(), first);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_run_that_cannot_be_saved_is_left_only_after_a_question() {
    let sandbox = baked(GALLERY);
    store(&sandbox, "saves", b"a file where the folder should be");
    let game = Game::open(&sandbox, "--pack game.vxpack --level range");
    eventually("the ship", || middle_of(&game.display.screenshot(), 0));
    game.press("Escape q", "not saved - Stay");
    game.press("Return q Down", "not saved - Leave anyway");
    assert_eq!(game.end_with("Return"), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_rebound_key_is_kept_and_moves_the_ship_and_losing_the_focus_pauses() {
    let sandbox = baked(GALLERY);
    let game = Game::open(&sandbox, "--pack game.vxpack");
    game.press("Up Up Return Left", "settings - Music 60%");
    game.press("Up Up Return Down Return", "press a key - Cancel ESC");
    game.press("l", "Move right L | Pad RIGHT");
    game.press("Escape Escape", "title - Settings");
    assert_eq!(game.end_with("q"), Some(0));
    let settings = stored(&sandbox, "settings.json");
    assert_eq!(settings["music"], 6);
    assert_eq!(settings["bindings"], json!({"right": ["KeyL", "PadRight"]}));

    let game = Game::open(&sandbox, "--pack game.vxpack --level range");
    let [x, _] = eventually("the ship", || middle_of(&game.display.screenshot(), 0));
    game.display.xdotool("keydown l");
    eventually("the ship to move", || {
        middle_of(&game.display.screenshot(), 0).filter(|now| now[0] > x + 200)
    });
    let window = game.display.xdotool("getwindowfocus");
    game.display.xdotool("keyup l search --maxdepth 0 --name .* windowfocus");
    eventually("the pause", || {
        game.display.xdotool(&format!("getwindowname {window}")).contains("paused").then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
    let sandbox = baked(GALLERY);
    let damaged = b"{\"scores\": [{\"poi";
    let newer = br#"{"format": "voxcade settings", "version": 2, "music": "loud"}"#;
    store(&sandbox, "scores.json", damaged);
    store(&sandbox, "settings.json", newer);
    let game = Game::open(&sandbox, "--pack game.vxpack");
    game.press("Up Up Return Left", "settings - Music 60%");
    game.press("Left", "settings - Music 50%");
    game.press("Escape", "title - Settings");
    assert_eq!(game.end_with("q"), Some(0));
    let said = String::from_utf8(sandbox.read("stderr")).unwrap();
    assert!(
        said.contains("set aside as scores.damaged-1.json") && said.contains("newer than this release"),
        "{said}"
    );
    let read = |name: &str| fs::read(sandbox.data_dir().join(name)).unwrap();
    assert_eq!(read("scores.damaged-1.json"), damaged);
    assert_eq!(read("settings.json"), newer);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_first_settings_and_scores_open_whole() {
    let sandbox = baked(GALLERY);
    for name in ["settings.json", "scores.json"] {
        store(&sandbox, name, &fixture(name));
    }
    let before = ["settings.json", "scores.json"].map(|name| stored(&sandbox, name));
    let game = Game::open(&sandbox, "--pack game.vxpack --level doom");
    game.await_title("the loss", |title| title.contains("lost"));
    game.press("Escape Up Up Return Left", "settings - Music 20%");
    game.press("Right", "settings - Music 30%");
    assert_eq!(["settings.json", "scores.json"].map(|name| stored(&sandbox, name)), before);
    assert!(!String::from_utf8(sandbox.read("stderr")).unwrap().contains(".json"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_saved_run_outlives_its_pack_and_the_copy_goes_with_the_last_file_that_needs_it() {
    let sandbox = baked(GALLERY);
    let game = Game::open(&sandbox, "--pack game.vxpack --level range");
    eventually("the ship", || middle_of(&game.display.screenshot(), 0));
    game.quit();
    sandbox.write("src/game.json", GALLERY.replace(r#""lives": 1"#, r#""lives": 2"#));
    sandbox.run("voxbake build src -o game.vxpack").ok();
    let game = Game::open(&sandbox, "--pack game.vxpack");
    game.press("Return", "new version - Go on in the old version");
    game.press("Return", "lives 1 - paused - Resume");
    assert_eq!(game.end_with("q"), Some(0));
    assert_eq!(kept(&sandbox, "packs").len(), 1);
    for folder in ["saves", "replays"] {
        fs::remove_dir_all(sandbox.data_dir().join(folder)).unwrap();
    }
    let game = Game::open(&sandbox, "--pack game.vxpack");
    game.press("Down", "title - Stage select");
    assert_eq!(game.end_with("q"), Some(0));
    assert_eq!(kept(&sandbox, "packs").len(), 0);
}
