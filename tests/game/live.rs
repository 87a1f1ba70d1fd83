//! The live loop, with the real watcher and the real window.

use std::process::Stdio;

use voxcade_harness::{Running, Sandbox, eventually};

use crate::player::{Game, kept, score};
use crate::project::{baked, middle_of};

const RED: usize = 0;
const GREEN: usize = 1;

const SCENE: &str = r##"{
  "prefabs": {
    // The comment stays.
    "block": {"components": [{"type": "Transform", "scale": 4}, {"type": "MeshRenderer", "mesh": "block", "litAmount": 0}]},
    "pilot": {"components": [{"type": "PlayerControl"}]}
  },
  "levels": {"one": {"background": "#000000", "script": "rules", "events": [{"prefab": "block"}, {"prefab": "pilot"}]}}
}"##;

fn paint(sandbox: &Sandbox, color: &str) {
    sandbox.write("block.luau", format!("vox.color('{color}') vox.box(0, 0, 0, 7, 7, 7)"));
    sandbox.run("voxpaint --script block.luau -o src/block.vox").ok();
}

/// A level script that scores `points` once.
fn rules(points: u32) -> String {
    format!(
        "return {{ properties = {{ paid = 0 }}, update = function(self)\n\
         if self.paid ~= {points} then self.paid = {points} world.addScore({points}) end end }}"
    )
}

/// A project that is being watched, and the game on it.
fn start() -> (Sandbox, Running, Game) {
    let sandbox = baked("{}");
    paint(&sandbox, "#ff0000");
    sandbox.write("src/game.json", SCENE);
    sandbox.write("src/rules.luau", rules(5));
    let watcher =
        Running(sandbox.command("voxbake watch src -o live.vxpack").stderr(Stdio::null()).spawn().unwrap());
    eventually("the first build", || sandbox.path("live.vxpack.status").exists().then_some(()));
    let game = Game::open(&sandbox, "--dev --pack live.vxpack");
    game.await_title("the script's points", |title| score(title) == 5);
    (sandbox, watcher, game)
}

/// The pixels that are strong in `RED` or `GREEN`, and weak in the other.
fn count(game: &Game, channel: usize) -> usize {
    game.display.screenshot().pixels().filter(|pixel| pixel[channel] > 150 && pixel[1 - channel] < 80).count()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_model_a_prefab_and_a_script_are_edited_broken_and_mended_in_the_running_game() {
    let (sandbox, _watcher, game) = start();
    eventually("a red block", || middle_of(&game.display.screenshot(), RED));
    paint(&sandbox, "#00ff00");
    let size = eventually("a green block", || {
        let size = count(&game, GREEN);
        (size > 100 && count(&game, RED) == 0).then_some(size)
    });
    sandbox.write("src/game.json", SCENE.replace(r#""scale": 4"#, r#""scale": 8"#));
    eventually("a larger block", || (count(&game, GREEN) > 3 * size).then_some(()));
    sandbox.write("src/rules.luau", rules(20));
    game.await_title("more points, on top of the old", |title| score(title) == 25);

    sandbox.write("src/game.json", SCENE.replace("scale", "skale"));
    game.await_title("the mistake", |title| {
        title.contains("game.json:4:") && title.contains("skale") && score(title) == 25
    });
    assert!(count(&game, GREEN) > 3 * size);
    sandbox.write("src/game.json", SCENE);
    game.await_title("the recovery", |title| title.ends_with("score 25 - lives 3"));
    eventually("the first size", || (count(&game, GREEN) < 2 * size).then_some(()));

    sandbox.write("src/rules.luau", "return { update = function()\nerror('no luck') end }");
    game.await_title("the script's error", |title| title.contains("rules:2: no luck"));
    sandbox.write("src/rules.luau", rules(100));
    game.await_title("the run to go on", |title| title.ends_with("score 125 - lives 3"));
    game.quit();
    let replays = kept(&sandbox, "replays");
    assert_eq!(replays.len(), 1);
    assert_eq!(kept(&sandbox, "packs").len(), 1);
    assert_eq!(kept(&sandbox, "saves").len(), 0);
    let mut replay = sandbox.command("voxcade replay --headless --json");
    assert_eq!(voxcade_harness::Ran::from(replay.arg(&replays[0])).ok().json()["score"], 125);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_overlay_picks_an_entity_changes_a_field_saves_it_and_runs_luau() {
    let (sandbox, _watcher, game) = start();
    let size = eventually("a red block", || Some(count(&game, RED)).filter(|&size| size > 100));
    let is_panel = |x: u32| game.display.screenshot().get_pixel(x, 680).0 != [0; 3];
    game.display.xdotool("key F1");
    eventually("the overlay", || is_panel(5).then_some(()));
    game.display.xdotool("mousemove 640 350 click 1");
    eventually("the inspector", || is_panel(1275).then_some(()));
    eventually("a larger block", || {
        game.display.xdotool(SLIDER);
        (count(&game, RED) > 2 * size).then_some(())
    });
    game.display.xdotool(BUTTON);
    let saved = eventually("the saved file", || {
        String::from_utf8(sandbox.read("src/game.json")).ok().filter(|text| text != SCENE)
    });
    let (before, after) = SCENE.split_once("4}").unwrap();
    let scale =
        saved.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)?.strip_suffix('}')).unwrap();
    assert!(scale.parse::<f32>().unwrap() > 6.0, "{scale}");
    eventually("the cursor in the console", || {
        game.display.xdotool(CONSOLE);
        has_console_focus(&game).then_some(())
    });
    game.display.xdotool("type world.addScore(1000)");
    // In one slow frame with a click from above, Return leaves the line typed. It can run only once.
    eventually("the console's points", || {
        game.display.xdotool("key Return");
        (score(&game.display.title()) == 1005).then_some(())
    });
}

/// Clicks in the inspector: on the slider of `Transform.scale`, and on "Save to prefab".
const SLIDER: &str = "mousemove 1137 158 mousedown 1 sleep 0.3 mouseup 1";
const BUTTON: &str = "mousemove 980 60 click 1";
const CONSOLE: &str = "mousemove 640 708 click 1";

/// The console has a blue border while it has the keyboard. Until then, keys go to the game.
fn has_console_focus(game: &Game) -> bool {
    let picture = game.display.screenshot();
    (695..720).any(|y| {
        let [red, _, blue] = picture.get_pixel(640, y).0;
        blue.saturating_sub(red) > 20
    })
}
