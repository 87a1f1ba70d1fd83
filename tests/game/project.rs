//! Small games to run, and what every failure must look like.

use image::RgbImage;
use voxcade_harness::{Ran, Sandbox, fixture, repository};

/// A sandbox with `busy.vxpack`, whose one level, `test`, uses most components and lasts for minutes.
pub fn busy() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("busy.vxpack", fixture("game.vxpack"));
    sandbox
}

/// A sandbox with `game.vxpack`, baked from `definitions` and the model `walker`, whose first frame is
/// a red block and whose second is a green one.
#[track_caller]
pub fn baked(definitions: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("src/walker.vox", fixture("source/walker.vox"));
    sandbox.write("src/game.json", definitions);
    sandbox.run("voxbake build src -o game.vxpack").ok();
    sandbox
}

/// A red ship on black. In `range`, a row of green targets lies to its right. In `doom`, it is shot.
pub const GALLERY: &str = r##"{
  "prefabs": {
    "ship": {"components": [
      {"type": "MeshRenderer", "mesh": "walker", "litAmount": 0}, {"type": "PlayerControl", "lives": 1},
      {"type": "Weapon", "pattern": "gun", "trigger": "player", "cooldown": 0.1},
      {"type": "Health"}, {"type": "TargetHandler", "colliderMask": 2}]},
    "shot": {"components": [{"type": "Projectile"}, {"type": "AutoDestroy", "outside": 1}]},
    "target": {"components": [
      {"type": "MeshRenderer", "mesh": "walker", "frame": 1, "litAmount": 0},
      {"type": "Health"}, {"type": "TargetHandler", "radius": 1}, {"type": "Score"}]}
  },
  "patterns": {"gun": {"steps": [{"fire": "shot", "speed": 40}]}},
  "levels": {
    "range": {"order": 1, "background": "#000000", "events": [
      {"prefab": "ship", "position": [-8, 0, 8]}, {"prefab": "target", "position": [3, 0, -6], "count": 7, "offset": [2, 0, 0]}]},
    "doom": {"order": 2, "title": "The end", "events": [
      {"prefab": "ship"}, {"time": 1, "components": [{"type": "Projectile", "colliderMask": 2}]}]},
    "bare": {}
  }
}"##;

/// The real page with no real program, which takes minutes to build. `scripts/test-web` ships that.
pub fn stand_in_web_runtime(folder: &std::path::Path) {
    std::fs::create_dir_all(folder).unwrap();
    for name in ["index.html", "worker.js"] {
        std::fs::copy(repository(&format!("game/web/{name}")), folder.join(name)).unwrap();
    }
    std::fs::write(folder.join("program.bin"), "a stand-in").unwrap();
}

/// Checks that a run exited with 1 and said one line, which holds each of `phrases`.
#[track_caller]
pub fn assert_one_error(ran: Ran, phrases: &[&str]) -> Ran {
    assert!(ran.stderr.starts_with("error: ") && ran.stderr.lines().count() == 1, "{}", ran.stderr);
    ran.fails(1, phrases)
}

/// The middle of the pixels that are clearly red (channel 0) or green (1), if there are enough to see.
pub fn middle_of(picture: &RgbImage, channel: usize) -> Option<[u32; 2]> {
    let found =
        picture.enumerate_pixels().filter(|(.., pixel)| pixel[channel] > 150 && pixel[1 - channel] < 80);
    let [x, y, count] = found.fold([0; 3], |sum, (x, y, _)| [sum[0] + x, sum[1] + y, sum[2] + 1]);
    (count > 100).then(|| [x / count, y / count])
}

/// Makes the loaders of Vulkan and EGL find no driver.
#[cfg(target_os = "linux")]
pub fn without_drivers(command: &mut std::process::Command) -> &mut std::process::Command {
    let lists = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"];
    command.envs(lists.map(|name| (name, "/nonexistent.json"))).env_remove("XDG_RUNTIME_DIR")
}
