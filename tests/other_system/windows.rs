//! What only the programs for Windows have to get right.

use std::process::Command;

use voxcade_harness::{Display, Ran, Running, Sandbox, eventually};

use crate::other;

const WINDOWED: [&str; 3] = ["voxpaint", "voxcade", "voxcade-editor"];
/// Every Windows since 10 has these, and those that start with `api-ms-win-`.
const SYSTEM_LIBRARIES: &str = "advapi32 bcrypt bcryptprimitives combase comctl32 dwmapi dxgi gdi32 imm32 kernel32 \
    mmdevapi msvcrt ntdll ole32 oleaut32 opengl32 propsys rpcrt4 setupapi shell32 shlwapi user32 userenv uxtheme winmm ws2_32";

/// What the headers of a program say.
fn headers(name: &str) -> String {
    Ran::from(Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(other::program(name))).ok().stdout
}

/// Writes `calls.bat`, which has the programs on its path.
fn batch_file(sandbox: &Sandbox, lines: &[&str]) {
    let folder = other::program("voxbake").with_file_name("");
    let start = format!("@echo off\r\nset PATH=Z:{};%PATH%\r\n", folder.display());
    sandbox.write("calls.bat", start + &lines.join("\r\n"));
}

#[test]
fn the_programs_need_no_library_but_those_of_windows() {
    for name in WINDOWED.into_iter().chain(["voxbake"]) {
        let headers = headers(name).to_lowercase();
        let libraries: Vec<_> =
            headers.lines().filter_map(|line| line.strip_prefix("\tdll name: ")).collect();
        assert!(libraries.contains(&"kernel32.dll"));
        for library in libraries {
            let is_listed = SYSTEM_LIBRARIES.split(' ').any(|known| library == format!("{known}.dll"));
            assert!(is_listed || library.starts_with("api-ms-win-"), "{name} needs {library}");
        }
    }
}

#[test]
fn only_voxbake_opens_a_console() {
    assert!(headers("voxbake").contains("(Windows CUI)"));
    for name in WINDOWED {
        assert!(headers(name).contains("(Windows GUI)"), "{name}");
    }
}

/// The largest picture of a program's icon.
fn icon_of(sandbox: &Sandbox, program: std::path::PathBuf) -> image::RgbaImage {
    let mut extract = Command::new("wrestool");
    Ran::from(extract.args(["-x", "-t", "14", "-o"]).arg(sandbox.path("icon.ico")).arg(program)).ok();
    let mut largest = Command::new("icotool");
    largest.args(["-x", "--width=256", "-o", "largest.png", "icon.ico"]);
    Ran::from(largest.current_dir(sandbox.path(""))).ok();
    image::open(sandbox.path("largest.png")).unwrap().into_rgba8()
}

#[test]
fn the_windowed_programs_and_a_shipped_game_have_their_icons() {
    let sandbox = Sandbox::default();
    for (name, folder) in WINDOWED.into_iter().zip(["voxpaint", "game", "game"]) {
        let expected = image::open(voxcade_harness::repository(folder).join("icon/icon.png")).unwrap();
        assert!(icon_of(&sandbox, other::program(name)) == expected.into_rgba8(), "{name}");
    }
    other::run(&sandbox, "voxbake init game").ok();
    other::run(&sandbox, "voxbake ship game -o out").ok();
    let expected = image::open(sandbox.path("out/icon.png")).unwrap();
    assert!(icon_of(&sandbox, sandbox.path("out/my-game.exe")) == expected.into_rgba8());
}

#[test]
fn a_windowed_program_prints_to_the_console_that_called_it_unless_that_is_redirected() {
    let sandbox = Sandbox::default();
    batch_file(
        &sandbox,
        &["voxpaint --version", "voxcade --pack missing.vxpack", "voxcade --version >version.txt"],
    );
    // It gives `cmd` a terminal.
    let mut terminal = Command::new("script");
    terminal.args(["-qec", "wine cmd /c calls.bat", "/dev/null"]).env_remove("DISPLAY");
    let shown = Ran::from(terminal.current_dir(sandbox.path(""))).stdout;
    assert!(shown.contains("voxpaint") && shown.contains("missing.vxpack"), "{shown}");
    assert!(sandbox.read("version.txt").starts_with(b"voxcade "));
}

/// Wine stays on the display that it was started with, so it is ended first.
fn new_display() -> Display {
    Command::new("wineserver").arg("--kill").status().unwrap();
    Command::new("wineserver").arg("--wait").status().unwrap();
    Display::start(1280, 800)
}

#[test]
fn the_painter_draws_takes_a_click_and_saves() {
    let sandbox = Sandbox::default();
    let display = new_display();
    sandbox.write("slab.luau", "vox.color('#ff0000') vox.box(0, 0, 0, 5, 5, 1)");
    sandbox.run("voxpaint --script slab.luau -o slab.vox").ok();
    let await_title = |title: &str| eventually(title, || display.window(title));
    let _painter = display.open(&mut other::command(&sandbox, "voxpaint slab.vox"), "voxpaint");
    await_color(&display, [640, 420], 0);
    display.xdotool("mousemove 630 410 sleep 0.5 mousemove 640 420 click 1");
    await_title("^slab.vox[*]");
    display.xdotool("key ctrl+s");
    await_title("^slab.vox.-");
    assert_eq!(sandbox.run("voxbake inspect slab.vox --json").ok().json()["voxels"], 73);
}

/// Waits until one channel of a pixel is far brighter than the others.
fn await_color(display: &Display, [x, y]: [u32; 2], channel: usize) {
    eventually("the colour", || {
        let color = display.screenshot().get_pixel(x, y).0;
        (0..3)
            .all(|other| if other == channel { color[other] > 120 } else { color[other] < 80 })
            .then_some(())
    });
}

#[test]
fn the_game_follows_a_pack_that_is_baked_again_while_it_plays() {
    let sandbox = Sandbox::default();
    let display = new_display();
    let paint_sky = |color: &str| {
        let level = serde_json::json!({"background": color, "events": [{"prefab": "pilot"}]});
        let pilot = serde_json::json!({"components": [{"type": "PlayerControl"}]});
        sandbox.write(
            "src/a.json",
            serde_json::json!({"levels": {"l": level}, "prefabs": {"pilot": pilot}}).to_string(),
        );
    };
    paint_sky("#ff0000");
    let _watcher = Running(other::command(&sandbox, "voxbake watch src -q").spawn().unwrap());
    eventually("the pack", || sandbox.path("baked/main.vxpack.status").exists().then_some(()));
    let _game = display.open(&mut other::command(&sandbox, "voxcade --dev"), "voxcade");
    await_color(&display, [640, 200], 0);
    paint_sky("#00ff00");
    await_color(&display, [640, 200], 1);
    display.xdotool("key p");
    eventually("the pause", || display.title().contains("paused").then_some(()));
}
