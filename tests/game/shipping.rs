//! `voxbake ship`, and the program that it makes.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::Command;

use serde_json::json;
use voxcade_harness::{Ran, Sandbox};

use crate::project::{assert_one_error, stand_in_web_runtime};

const TITLE: &str = "Moth <&> Flame";
const PROGRAM: &str = "moth-flame";

fn starter() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("voxbake init game").ok();
    let definitions = String::from_utf8(sandbox.read("game/game.json")).unwrap();
    sandbox.write("game/game.json", definitions.replace("My game", TITLE));
    sandbox.write("game/fonts/OFL.txt", "The terms of the font");
    sandbox
}

/// A shipped program, with no data folder named and nothing on the PATH.
fn shipped(sandbox: &Sandbox, program: &str, arguments: &str) -> Command {
    let mut command = Command::new(sandbox.path(&format!("{program}{EXE_SUFFIX}")));
    command.args(arguments.split_whitespace()).current_dir(sandbox.path("")).env("PATH", "");
    command
        .env_remove("VOXCADE_DATA_DIR")
        .env("HOME", sandbox.path("home"))
        .env("XDG_DATA_HOME", sandbox.path("home"));
    command
}

fn names_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}

#[test]
fn a_shipped_folder_plays_its_own_game_anywhere_and_holds_nothing_of_the_shooter() {
    let sandbox = starter();
    sandbox.run("voxbake ship game -o game/out --deny-warnings").ok();
    // Its icon and its licences are not taken for sources.
    sandbox.run("voxbake build game -o main.vxpack --deny-warnings").ok();
    fs::rename(sandbox.path("game/out"), sandbox.path("far")).unwrap();
    let file = format!("{PROGRAM}{EXE_SUFFIX}");
    assert_eq!(names_in(&sandbox, "far"), ["game.vxpack", "icon.png", "licences.txt", &file]);
    let run = |arguments: &str| Ran::from(&mut shipped(&sandbox, &format!("far/{PROGRAM}"), arguments));

    let expected = sandbox.run("voxcade sim --pack main.vxpack --autopilot --json").ok().json();
    assert_eq!(run("sim --autopilot --json").ok().json(), expected);
    run("extract -o extracted.vxpack").ok();
    assert!(sandbox.read("extracted.vxpack") == sandbox.read("main.vxpack"));
    run("extract --flight -o flight.vxpack").fails(1, &["no test flights"]);
    let help = run("--help").ok().stdout;
    assert!(help.contains(PROGRAM) && !help.contains("shooter") && !help.contains("bombs"), "{help}");
    assert!(run("--version").ok().stdout.starts_with(PROGRAM));

    // Only what the program holds for the built-in game differs, and that is now blank.
    let original = fs::read(sandbox.command("voxcade").get_program()).unwrap();
    let slot = voxcade_files::Slot::find(&original).unwrap();
    let copy = sandbox.read(&format!("far/{file}"));
    assert!(slot.len() > 100_000 && copy[slot.start + 100..slot.end].iter().all(|&byte| byte == 0));

    if cfg!(target_os = "linux") {
        run("sim --ticks 10 --save run.vxsave").ok();
        assert_eq!(names_in(&sandbox, "home"), [PROGRAM]);
    }
    let icon = image::load_from_memory(&sandbox.read("far/icon.png")).unwrap().into_rgba8();
    let colors: std::collections::HashSet<_> = icon.pixels().collect();
    assert!(icon.dimensions() == (256, 256) && colors.len() > 200 && icon[(0, 0)][3] == 0);
    let licences = String::from_utf8(sandbox.read("far/licences.txt")).unwrap();
    for phrase in
        ["fonts/OFL.txt", "The terms of the font", "Permission is hereby", "= wgpu ", "Roblox Corporation"]
    {
        assert!(licences.contains(phrase), "{phrase}");
    }

    fs::remove_file(sandbox.path("far/game.vxpack")).unwrap();
    assert_one_error(run("levels"), &["game.vxpack", "keep the game's files in one folder"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Xvfb"]
fn a_game_with_no_title_or_font_gets_both_and_its_window_has_its_name() {
    use crate::project::{GALLERY, baked};

    let sandbox = baked(GALLERY);
    fs::rename(sandbox.path("game.vxpack"), sandbox.path("Gallery.vxpack")).unwrap();
    sandbox.run("voxbake ship Gallery.vxpack -o out").fails(0, &["it is called `Gallery`", "has no `font`"]);
    let display = voxcade_harness::Display::start(1280, 720);
    let _game = display.open(&mut shipped(&sandbox, "out/gallery", ""), "Gallery");
    voxcade_harness::eventually("the menu's text", || {
        let picture = display.screenshot();
        let bright = picture.pixels().filter(|pixel| pixel.0.iter().all(|&channel| channel > 150));
        (bright.count() > 1000).then_some(())
    });
    assert_eq!(display.title().trim_end(), "Gallery - title - New game");
}

fn ship_site(sandbox: &Sandbox, options: &str) -> Ran {
    let mut ship = sandbox.command(&format!("voxbake ship game --web {options}"));
    Ran::from(ship.env("VOXCADE_WEB_RUNTIME", sandbox.path("runtime")))
}

#[test]
fn a_site_has_the_games_title_and_icon_and_a_missing_runtime_says_where_to_get_one() {
    let sandbox = starter();
    ship_site(&sandbox, "-o site")
        .fails(1, &["the web runtime is missing", "release archive", "scripts/web --runtime"]);
    assert!(!sandbox.path("site").exists());
    stand_in_web_runtime(&sandbox.path("runtime"));
    let definitions = String::from_utf8(sandbox.read("game/game.json")).unwrap();
    sandbox.write(
        "game/game.json",
        definitions.replace(r#""font": "arcade""#, r#""font": "arcade", "icon": "badge""#),
    );
    image::RgbaImage::from_pixel(16, 8, [255, 0, 0, 255].into())
        .save(sandbox.path("game/badge.png"))
        .unwrap();
    let report = ship_site(&sandbox, "-o site --deny-warnings --json").ok().json();
    assert_eq!([&report["title"], &report["name"]], [TITLE, PROGRAM]);
    let page = String::from_utf8(sandbox.read("site/index.html")).unwrap();
    assert!(page.contains("<title>Moth &lt;&amp;&gt; Flame</title>") && page.contains(r#"href="icon.png""#));
    let icon = image::load_from_memory(&sandbox.read("site/icon.png")).unwrap().into_rgba8();
    assert_eq!(
        [icon[(0, 63)][3], icon[(0, 64)][0], icon[(255, 191)][0], icon[(0, 192)][3]],
        [0, 255, 255, 0]
    );
    let size = sandbox.read("site/program.bin").len() + sandbox.read("site/pack.bin").len();
    let list: serde_json::Value = serde_json::from_slice(&sandbox.read("site/files.json")).unwrap();
    assert_eq!(list, json!({"program": "program.bin", "pack": "pack.bin", "bytes": size}));
}

#[test]
fn a_site_is_an_app_whose_title_stays_text_and_whose_worker_changes_only_with_its_files() {
    let title = r#"</script> "Q" \ <title>Voxcade</title>"#;
    let sandbox = starter();
    stand_in_web_runtime(&sandbox.path("runtime"));
    let text = |name: &str| String::from_utf8(sandbox.read(name)).unwrap();
    let written = json!(title).to_string();
    sandbox.write("game/game.json", text("game/game.json").replace(&json!(TITLE).to_string(), &written));
    ship_site(&sandbox, "-o site").ok();
    let page = text("site/index.html");
    assert_eq!(page.matches("&lt;/script&gt; &quot;Q&quot; \\ &lt;title&gt;Voxcade").count(), 2, "{page}");
    let manifest: serde_json::Value = serde_json::from_str(&text("site/manifest.json")).unwrap();
    assert_eq!(manifest["name"], title);
    for (name, side, corner_alpha) in [("192", 192, 0), ("512", 512, 0), ("maskable", 512, 255)] {
        let png = sandbox.read(&format!("site/icon-{name}.png"));
        let icon = image::load_from_memory(&png).unwrap().into_rgba8();
        assert_eq!((icon.dimensions(), icon[(0, 0)][3]), ((side, side), corner_alpha));
    }

    let worker = text("site/worker.js");
    ship_site(&sandbox, "-o site").ok();
    assert_eq!(text("site/worker.js"), worker);
    sandbox.write("runtime/index.html", text("runtime/index.html").replace("Loading", "Wait"));
    ship_site(&sandbox, "-o site").ok();
    assert_ne!(text("site/worker.js"), worker);
    fs::remove_file(sandbox.path("runtime/worker.js")).unwrap();
    ship_site(&sandbox, "-o site").fails(1, &["not this version's web runtime"]);
}

#[test]
fn shipping_replaces_only_its_own_files_and_only_with_a_game_that_bakes() {
    let sandbox = starter();
    stand_in_web_runtime(&sandbox.path("runtime"));
    ship_site(&sandbox, "-o game/models").fails(1, &["files that `voxbake ship` did not write"]);
    ship_site(&sandbox, "-o .").fails(1, &["the game's source, or holds it"]);
    ship_site(&sandbox, "-o game/game.json").fails(1, &["cannot use it as a folder"]);
    ship_site(&sandbox, "-o site --base other.vxpack").fails(1, &["a mod cannot be shipped"]);

    sandbox.write("runtime/old.js", "");
    sandbox.write("site/.git/HEAD", "");
    ship_site(&sandbox, "-o site").ok();
    sandbox.write("site/CNAME", "mine");
    fs::rename(sandbox.path("runtime/old.js"), sandbox.path("runtime/new.js")).unwrap();
    ship_site(&sandbox, "-o site").ok();
    let has = |name: &str| sandbox.path(&format!("site/{name}")).exists();
    assert_eq!(["old.js", "new.js", "CNAME", ".git/HEAD"].map(has), [false, true, true, true]);
    sandbox.write("runtime/CNAME", "theirs");
    ship_site(&sandbox, "-o site").fails(1, &["CNAME: error", "nothing was replaced"]);
    fs::remove_file(sandbox.path("runtime/CNAME")).unwrap();

    let before = sandbox.read("site/pack.bin");
    sandbox.write("game/more.json", r#"{"prefabs": {"a": {"extends": "nothing"}}}"#);
    ship_site(&sandbox, "-o site").fails(1, &["more.json:1:", "shipped nothing"]);
    sandbox.write("game/game.json", "{}");
    fs::remove_file(sandbox.path("game/more.json")).unwrap();
    ship_site(&sandbox, "-o site").fails(1, &["there is no level to play"]);
    assert!(sandbox.read("site/pack.bin") == before && sandbox.read("site/CNAME") == b"mine");
}

#[test]
fn a_shipped_game_has_none_of_the_editor() {
    let sandbox = starter();
    sandbox.run("voxbake ship game -o out").ok();
    let has_editor = |program: &[u8]| String::from_utf8_lossy(program).contains("Drag to turn it");
    assert!(has_editor(&fs::read(sandbox.command("voxcade-editor").get_program()).unwrap()));
    // MinGW's linker keeps unused code, so `scripts/release` builds the game without the editor there.
    if !cfg!(all(windows, target_env = "gnu")) {
        assert!(!has_editor(&sandbox.read(&format!("out/{PROGRAM}{EXE_SUFFIX}"))));
    }
    let run = |arguments: &str| Ran::from(&mut shipped(&sandbox, &format!("out/{PROGRAM}"), arguments));
    assert_one_error(run("--edit game"), &["a shipped game has no editor"]);
    assert!(!run("--help").ok().stdout.contains("--edit"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs bash and jq"]
fn the_licences_that_voxbake_embeds_are_current() {
    use voxcade_harness::{assert_generated, repository};

    let targets = "x86_64-unknown-linux-gnu,x86_64-pc-windows-gnu,x86_64-pc-windows-msvc,aarch64-apple-darwin,wasm32-unknown-unknown";
    let mut script = Command::new(repository("scripts/licences"));
    assert_generated(
        "pipeline/game-licences.txt",
        &Ran::from(script.args([targets, "game", "voxcade-decoders"])).ok().stdout,
    );
}
