//! Painted models in the game.

use std::fs;

use voxcade_harness::{Ran, Sandbox, repository};

const SHIP: &str = "vox.color('#ff0000') vox.box(-6, -6, 0, 5, 5, 1)";

#[test]
fn a_script_makes_a_ship_that_flies_and_fires_with_or_without_attachment_points() {
    let sandbox = Sandbox::default();
    for (name, points) in
        [("plain", ""), ("pointed", "vox.attach('Muzzle 1', 5, 5, 0) vox.attach('engine', 0, -6, 0)")]
    {
        sandbox.write("ship.luau", format!("{SHIP} {points}"));
        sandbox.run(&format!("voxpaint --script ship.luau -o {name}.vxpack")).ok();
        let listed = sandbox.run(&format!("voxcade sim --mod {name}.vxpack --ship none")).stderr;
        let ship = listed.split('`').find(|word| word.starts_with("hangar/")).unwrap();
        let call = format!("voxcade sim --mod {name}.vxpack --ship {ship} --autopilot --ticks 400 --json");
        let report = sandbox.run(&call).ok().json();
        assert!(
            report["live"][ship] == 1
                && report["live"]["engine-trail"] == 2
                && report["score"].as_u64() > Some(0),
            "{report}"
        );
    }
    sandbox.write("ship.luau", "");
    sandbox.run("voxpaint --script ship.luau -o empty.vxpack").fails(1, &["nothing to fly"]);
}

#[test]
fn each_model_of_the_game_is_what_its_script_paints() {
    let sandbox = Sandbox::default();
    for model in fs::read_dir(repository("assets-src/models")).unwrap().map(|entry| entry.unwrap().path()) {
        let script =
            repository("assets-src/painting").join(model.with_extension("luau").file_name().unwrap());
        Ran::from(sandbox.command("voxpaint -o again.vox --script").arg(&script)).ok();
        assert!(
            sandbox.read("again.vox") == fs::read(&model).unwrap(),
            "run scripts/paint for {}",
            model.display()
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
#[cfg(target_os = "linux")]
fn a_painted_model_is_flown_follows_the_brush_and_is_kept_in_the_hangar() {
    use voxcade_harness::{Display, eventually};

    let (sandbox, display) = (Sandbox::default(), Display::start(2560, 800));
    sandbox.write("ship.luau", SHIP);
    sandbox.run("voxpaint --script ship.luau -o Robin.vox").ok();
    let mut painter = display.open(&mut sandbox.command("voxpaint Robin.vox"), "voxpaint");
    let focus = |title: &str| {
        display.xdotool(&format!("search --sync --onlyvisible --name {title} windowfocus --sync"))
    };
    // The game's window is moved to the right half of the screen.
    let red_in_game = || {
        let picture = display.screenshot();
        picture
            .enumerate_pixels()
            .filter(|(x, _, pixel)| *x > 1290 && pixel[0] > 150 && pixel[1] < 40 && pixel[2] < 40)
            .count()
    };
    eventually("the model", || (display.screenshot().get_pixel(640, 400)[0] > 120).then_some(()));
    display.xdotool("key F5 search --sync --onlyvisible --name ^voxcade windowmove 1280 0");
    let whole = eventually("a red ship", || Some(red_in_game()).filter(|&red| red > 3500));
    focus("voxpaint");
    display.xdotool("key r key --repeat 8 bracketright mousemove 640 400 click 1");
    eventually("a hole in the ship", || (500..whole * 4 / 5).contains(&red_in_game()).then_some(()));
    assert!(display.title().starts_with("Robin.vox*"));

    for (key, what) in [("F6", "enemies"), ("F7", "a boss")] {
        let old = display.xdotool("search --onlyvisible --name ^voxcade");
        display.xdotool(&format!("key {key}"));
        eventually(what, || {
            let window = display
                .window("^voxcade.*lives.9")
                .filter(|window| *window != old.trim() || red_in_game() == 0)?;
            display.xdotool(&format!("windowmove {window} 1280 0"));
            Some(())
        });
        eventually(what, || (red_in_game() > 6000).then_some(()));
        focus("voxpaint");
    }
    display.xdotool("key F8");
    eventually("the ship's pack", || sandbox.data_dir().join("hangar/Robin.vxpack").exists().then_some(()));
    display.xdotool("key ctrl+s");
    eventually("the save", || display.title().starts_with("Robin.vox -").then_some(()));
    display.xdotool("key ctrl+q");
    assert!(eventually("the end", || painter.0.try_wait().unwrap()).success());
    eventually("the flight to end", || display.window("^voxcade").is_none().then_some(()));

    let _game = display.open(&mut sandbox.command("voxcade"), "voxcade");
    display.xdotool("key Return Left Up Up");
    eventually("the ship in the hangar", || display.title().trim().ends_with("Ship Robin").then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
#[cfg(target_os = "linux")]
fn a_ship_that_is_kept_again_keeps_its_name_and_a_painter_that_is_ended_ends_its_game() {
    use voxcade_harness::{Display, eventually};

    let sandbox = Sandbox::default();
    let display = Display::start(1280, 800);
    sandbox.write("ship.luau", SHIP);
    sandbox.run("voxpaint --script ship.luau -o Robin.vox").ok();
    let painter = display.open(&mut sandbox.command("voxpaint Robin.vox"), "voxpaint");
    let pack = || fs::read(sandbox.data_dir().join("hangar/Robin.vxpack")).ok();
    let ships = || sandbox.run("voxcade sim --ship none").stderr;
    eventually("the model", || (display.screenshot().get_pixel(640, 400)[0] > 120).then_some(()));
    display.xdotool("key F8");
    let first_pack = eventually("the ship's pack", pack);
    let first_ships = ships();
    display.xdotool("mousemove 640 400 click 1");
    eventually("a change", || display.title().starts_with("Robin.vox*").then_some(()));
    display.xdotool("key F8");
    eventually("another pack", || pack().filter(|pack| *pack != first_pack));
    assert!(first_ships.contains("hangar/") && ships() == first_ships, "{first_ships}");

    display.xdotool("key F5");
    eventually("the game", || display.window("^voxcade"));
    Ran::from(std::process::Command::new("kill").args(["-TERM", &painter.0.id().to_string()])).ok();
    eventually("the game to end", || display.window("^voxcade").is_none().then_some(()));
}
