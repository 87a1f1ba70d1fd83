//! The level editor's real window. `game/editor/tests` has the tests of what it does.

use voxcade_harness::{Display, Running, Sandbox, eventually};

/// The first tile of the palette, and a place in the field that the formation covers.
const TILE: [u32; 2] = [44, 140];
const FIELD: [u32; 2] = [680, 260];

/// The editor on the starter project. The display is last, so that it outlives the program.
struct Window {
    _program: Running,
    display: Display,
}

impl Window {
    fn open(sandbox: &Sandbox) -> Self {
        let display = Display::start(1440, 900);
        let program = display.open(&mut sandbox.command("voxcade --edit game"), "voxcade");
        let window = Self { _program: program, display };
        window.await_title("the level", |title| title.starts_with("first"));
        eventually("the formation", || window.has_colors_around(FIELD).then_some(()));
        eventually("a thumbnail", || window.has_colors_around(TILE).then_some(()));
        window
    }

    /// The panels are grey.
    fn has_colors_around(&self, [x, y]: [u32; 2]) -> bool {
        let picture = self.display.screenshot();
        let mut pixels =
            (y - 20..y + 20).flat_map(|y| (x - 20..x + 20).map(move |x| (x, y))).map(|at| picture[at].0);
        pixels.any(|[red, green, blue]| red.max(green).max(blue) - red.min(green).min(blue) > 80)
    }

    #[track_caller]
    fn await_title(&self, what: &str, is_it: impl Fn(&str) -> bool) {
        eventually(what, || is_it(&self.display.title()).then_some(()));
    }

    /// Moves the pointer, and waits until a frame has seen it.
    fn point_at(&self, [x, y]: [u32; 2]) {
        let before = self.display.screenshot();
        self.display.xdotool(&format!("mousemove {x} {y}"));
        eventually("another picture", || (self.display.screenshot() != before).then_some(()));
    }
}

fn starter() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("voxbake init game").ok();
    sandbox
}

fn lines(sandbox: &Sandbox) -> Vec<String> {
    String::from_utf8(sandbox.read("game/game.json")).unwrap().lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dragged_prefab_is_one_more_line_that_survives_a_trial_and_a_kill() {
    let sandbox = starter();
    let before = lines(&sandbox);
    let window = Window::open(&sandbox);
    // On a busy machine a press and the move after it can fall into one frame, and then make no drag.
    eventually("the new event", || {
        window.point_at(TILE);
        window.display.xdotool("mousedown 1 sleep 0.5");
        window.point_at([TILE[0] + 20, TILE[1]]);
        window.point_at(FIELD);
        window.display.xdotool("mouseup 1 sleep 1");
        (lines(&sandbox) != before).then_some(())
    });
    let after = lines(&sandbox);
    // The line before it gets a comma.
    let is_old = |line: &str| before.iter().any(|old| line == old || line.strip_suffix(',') == Some(old));
    let added: Vec<_> = after.iter().filter(|line| !is_old(line)).collect();
    assert_eq!(after.len(), before.len() + 1);
    assert!(added.len() == 1 && added[0].contains("\"position\""), "{added:?}");

    window.display.xdotool("key F5");
    window.await_title("the game", |title| title.contains("score"));
    window.display.xdotool("key Escape");
    window.await_title("the editor", |title| title.contains("editor"));
    window.display.xdotool("key ctrl+z");
    eventually("the undo", || (lines(&sandbox) == before).then_some(()));
    window.display.xdotool("key ctrl+y");
    eventually("the redo", || (lines(&sandbox) == after).then_some(()));
    drop(window);
    assert_eq!(lines(&sandbox), after);
    sandbox.run("voxbake check game --deny-warnings").ok();
}

#[test]
#[ignore = "needs Xvfb"]
fn the_level_plays_on_through_a_mistake_that_is_saved_from_outside() {
    let sandbox = starter();
    let window = Window::open(&sandbox);
    let sound = sandbox.read("game/game.json");
    sandbox.write("game/game.json", &sound[..sound.len() / 2]);
    window.await_title("the mistake", |title| title.contains("mistakes: 1"));
    window.display.xdotool("key F5");
    window.await_title("the game", |title| title.contains("score"));
    window.display.xdotool("key F5");
    sandbox.write("game/game.json", &sound);
    window.await_title("the mending", |title| title.contains("editor") && !title.contains("mistakes"));
}
