//! `watch`.

use std::fs::{self, File};

use voxcade_harness::{Running, Sandbox, eventually};
use voxcade_pack::{Kind, Pack};

use crate::art::cube;
use crate::project::{PACK, Project, definition, game, names};

pub fn watch(sandbox: &Sandbox, arguments: &str, log: &str) -> Running {
    let log = File::create(sandbox.path(log)).unwrap();
    Running(sandbox.command(&format!("voxbake watch {arguments}")).stderr(log).spawn().unwrap())
}

#[track_caller]
fn await_pack(sandbox: &Sandbox, is_wanted: impl Fn(&Pack) -> bool) {
    eventually("the pack", || sandbox.path(PACK).exists().then(|| sandbox.pack(PACK)).filter(&is_wanted));
}

#[track_caller]
fn await_models(sandbox: &Sandbox, models: &[&str]) {
    await_pack(sandbox, |pack| names(pack, Kind::Model) == models);
}

#[test]
fn it_builds_after_every_change_and_outlives_errors() {
    let sandbox = Sandbox::default();
    sandbox.write("src/a.vox", cube(1, 1));
    let _watch = watch(&sandbox, "src", "log.txt");
    await_models(&sandbox, &["a"]);
    sandbox.write("src/new/folder/b.vox", cube(1, 1));
    await_models(&sandbox, &["a", "new/folder/b"]);
    sandbox.write("src/bad.json", "{\n  oops");
    eventually("the error", || sandbox.text("log.txt").contains("bad.json:2:").then_some(()));
    await_models(&sandbox, &["a", "new/folder/b"]);
    fs::remove_file(sandbox.path("src/bad.json")).unwrap();
    fs::rename(sandbox.path("src/new"), sandbox.path("elsewhere")).unwrap();
    await_models(&sandbox, &["a"]);
    sandbox.write("src/voxbake.json", r#"{"ignore": ["a"]}"#);
    await_models(&sandbox, &[]);
}

#[test]
fn it_follows_a_folder_that_is_removed_and_made_again() {
    let sandbox = Sandbox::default();
    sandbox.write("src/a.vox", cube(1, 1));
    let _watch = watch(&sandbox, "src", "log.txt");
    await_models(&sandbox, &["a"]);
    fs::remove_dir_all(sandbox.path("src")).unwrap();
    sandbox.write("src/b.vox", cube(1, 1));
    await_models(&sandbox, &["b"]);
    sandbox.write("src/c.vox", cube(1, 1));
    await_models(&sandbox, &["b", "c"]);
}

#[test]
fn a_mod_is_built_again_when_its_base_changes() {
    let sandbox = game("src");
    sandbox.write("mod/mod.json", r#"{"prefabs": {"clone": {"extends": "robot"}}}"#);
    sandbox.run("voxbake build src -o game.vxpack").ok();
    let _watch = watch(&sandbox, "mod --base game.vxpack", "log.txt");
    let health = |pack: &Pack| definition(pack, Kind::Prefab, "clone")["components"][1]["maxHealth"].clone();
    await_pack(&sandbox, |pack| health(pack) == 4);
    sandbox.write(
        "src/game.json",
        sandbox.text("src/game.json").replace("\"maxHealth\": 4", "\"maxHealth\": 7"),
    );
    sandbox.run("voxbake build src -o game.vxpack").ok();
    await_pack(&sandbox, |pack| health(pack) == 7);
}

#[test]
fn its_own_outputs_start_no_build() {
    let sandbox = game(".");
    sandbox.run("voxbake build --cache cache").ok();
    let _watch = watch(&sandbox, "--cache cache --report report.html", "log.txt");
    let builds = || sandbox.text("log.txt").matches("Baked").count();
    eventually("the first build", || (builds() > 0).then_some(()));
    // A slow machine can only hide a build that should not happen; it cannot fail the test.
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(builds(), 1);
}

#[test]
#[cfg(unix)]
fn what_it_remembers_never_makes_its_pack_differ_from_a_fresh_build() {
    let sandbox = Sandbox::default();
    let painted = |name: &str, script: &str| {
        sandbox.write("paint.luau", script);
        sandbox.run(&format!("voxpaint --script paint.luau -o {name}")).ok();
        sandbox.read(name)
    };
    let definitions = r#"{"prefabs": {"a": {"components": [{"type": "MeshRenderer", "mesh": "a"}, {"type": "Weapon", "muzzle": "gun"}]}}}"#;
    let armed =
        |color: u8| painted("model.vox", &format!("vox.set(0, 0, 0, {color}) vox.attach('gun', 0, 1, 0)"));
    sandbox.write("src/a.vox", armed(1));
    sandbox.write("src/a.json", definitions);
    let _watch = watch(&sandbox, "src", "log.txt");
    // Only files that have been at rest for two seconds are remembered, by the build after that.
    let settle = || {
        std::thread::sleep(std::time::Duration::from_millis(2200));
        let builds = sandbox.text("log.txt").matches("Baked").count();
        fs::create_dir(sandbox.path(&format!("src/{builds}"))).unwrap();
        eventually("a build", || (sandbox.text("log.txt").matches("Baked").count() > builds).then_some(()));
    };
    for (file, bytes) in
        [("src/a.vox", armed(2)), ("src/a.json", definitions.replace("\"a\":", "\"b\":").into())]
    {
        settle();
        // The same length and the same date, as a copy that keeps dates may leave.
        let date = fs::metadata(sandbox.path(file)).unwrap().modified().unwrap();
        sandbox.write(file, bytes);
        File::options().append(true).open(sandbox.path(file)).unwrap().set_modified(date).unwrap();
        sandbox.run("voxbake build src -o fresh.vxpack --no-cache").ok();
        eventually("the same pack", || (sandbox.read(PACK) == sandbox.read("fresh.vxpack")).then_some(()));
    }
    settle();
    sandbox.write("src/a.vox", painted("model.vox", "vox.set(0, 0, 0, 1)"));
    eventually("the error", || {
        sandbox.text("log.txt").contains("no attachment point named `gun`").then_some(())
    });
}

#[cfg(unix)]
#[track_caller]
fn await_size(sandbox: &Sandbox, model: &str, side: i32) {
    let is_wanted = |model: voxcade_pack::Model| model.bounds[1][0] - model.bounds[0][0] == side;
    await_pack(sandbox, |pack| pack.model(model).is_ok_and(is_wanted));
}

#[test]
#[cfg(unix)]
fn it_sees_edits_behind_links_that_are_old_new_or_pointed_elsewhere() {
    let sandbox = Sandbox::default();
    let link = |target: &str, name: &str| std::os::unix::fs::symlink(target, sandbox.path(name)).unwrap();
    for file in ["src/own.vox", "art/a.vox", "library/b.vox", "other/c.vox"] {
        sandbox.write(file, cube(1, 1));
    }
    link("../art/a.vox", "src/a.vox");
    let _watch = watch(&sandbox, "src", "log.txt");
    await_size(&sandbox, "a", 1);
    sandbox.write("art/a.vox", cube(2, 1));
    await_size(&sandbox, "a", 2);
    sandbox.write("saved.vox", cube(3, 1));
    fs::rename(sandbox.path("saved.vox"), sandbox.path("art/a.vox")).unwrap();
    await_size(&sandbox, "a", 3);

    link("library", "current");
    link("../current", "src/lent");
    await_size(&sandbox, "lent/b", 1);
    sandbox.write("library/b.vox", cube(2, 1));
    await_size(&sandbox, "lent/b", 2);
    fs::remove_file(sandbox.path("current")).unwrap();
    link("other", "current");
    await_models(&sandbox, &["a", "lent/c", "own"]);

    link("../later/d.vox", "src/d.vox");
    eventually("the error", || {
        sandbox.text("log.txt").contains("d.vox: error: cannot read it").then_some(())
    });
    sandbox.write("later/d.vox", cube(4, 1));
    await_size(&sandbox, "d", 4);
}

#[test]
#[cfg(unix)]
fn it_follows_a_folder_that_is_swapped_for_another() {
    // The source folder itself, one above it, and the one that the program runs in.
    for (swapped, runs_in, dir) in
        [("game/src", "", "game/src"), ("game", "", "game/src"), ("game", "game/src", ".")]
    {
        let sandbox = Sandbox::default();
        sandbox.write("game/src/a.vox", cube(1, 1));
        let mut command = sandbox.command(&format!("voxbake watch {dir} -q -o"));
        let _watch =
            Running(command.arg(sandbox.path(PACK)).current_dir(sandbox.path(runs_in)).spawn().unwrap());
        await_models(&sandbox, &["a"]);
        sandbox.write("next/game/src/b.vox", cube(1, 1));
        fs::rename(sandbox.path(swapped), sandbox.path("old")).unwrap();
        fs::rename(sandbox.path(&format!("next/{swapped}")), sandbox.path(swapped)).unwrap();
        await_models(&sandbox, &["b"]);
        sandbox.write("game/src/c.vox", cube(1, 1));
        await_models(&sandbox, &["b", "c"]);
    }
}
