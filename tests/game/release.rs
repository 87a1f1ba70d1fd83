//! The archive of `scripts/release`, unpacked far from the checkout.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use voxcade_harness::{Ran, Sandbox, repository};

use crate::project::stand_in_web_runtime;

#[track_caller]
fn only_entry(folder: &Path) -> PathBuf {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 1, "{paths:?}");
    paths.remove(0)
}

/// Makes the archive from the programs beside this test, and returns the folder that it unpacks to.
fn unpack(sandbox: &Sandbox) -> PathBuf {
    let built = PathBuf::from(sandbox.command("voxcade").get_program());
    let mut release = Command::new("bash");
    release.arg("scripts/release").arg(sandbox.path("the archive")).current_dir(repository(""));
    // Unless PATH is set for the child, Windows finds WSL's bash before Git's.
    release.env("PATH", std::env::var_os("PATH").unwrap());
    stand_in_web_runtime(&sandbox.path("runtime"));
    release.env("VOXCADE_WEB_RUNTIME", sandbox.path("runtime"));
    Ran::from(release.env("VOXCADE_PROGRAMS", built.parent().unwrap())).ok();
    let archive = only_entry(&sandbox.path("the archive"));
    let far = sandbox.path("far away");
    fs::create_dir(&far).unwrap();
    Ran::from(Command::new("tar").arg("-xf").arg(archive).current_dir(&far)).ok();
    only_entry(&far)
}

#[test]
#[ignore = "needs bash and jq"]
fn the_archive_paints_bakes_and_plays_wherever_it_is_unpacked() {
    let sandbox = Sandbox::default();
    let top = unpack(&sandbox);
    let run = |line: &str| {
        let mut words = line.split(' ');
        let mut command = Command::new(top.join(format!("bin/{}{EXE_SUFFIX}", words.next().unwrap())));
        command.args(words).current_dir(top.join("starter"));
        // With no PATH, the programs can find each other only within the archive.
        Ran::from(command.env("PATH", "").env("VOXCADE_DATA_DIR", sandbox.data_dir())).ok()
    };
    let text = |name: &str| String::from_utf8_lossy(&fs::read(top.join(name)).unwrap()).into_owned();

    fs::write(top.join("block.luau"), "vox.color('#ff0000') vox.box(0, 0, 0, 4, 5, 2)").unwrap();
    run("voxpaint --script ../block.luau -o models/bolt.vox");
    run("voxbake build --no-cache --deny-warnings");
    run("voxbake export baked/main.vxpack --asset models/bolt -o ../bolt.vox");
    assert_eq!(run("voxbake inspect ../bolt.vox --json").json()["voxels"], 5 * 6 * 3);
    let end = run("voxcade sim --pack baked/main.vxpack --autopilot --json").json();
    assert_eq!(end["outcome"], "cleared");

    // The editor's program answers.
    let mut edit = Command::new(top.join(format!("bin/voxcade{EXE_SUFFIX}")));
    Ran::from(edit.args(["--edit", "nowhere"]).env("PATH", "")).fails(1, &["no such folder of sources"]);

    run("voxbake ship --no-cache -o ../site --web");
    assert_eq!(text("site/program.bin"), "a stand-in");

    run("voxpaint --script ../block.luau -o ../block.vxpack");
    let flown = run("voxcade sim --mod ../block.vxpack --autopilot --ticks 300 --json").json();
    assert!(flown["score"].as_u64() > Some(0), "{flown}");

    for (program, flag) in [("voxpaint", "script"), ("voxbake", "keep-going"), ("voxcade", "autopilot")] {
        for form in ["NAME.bash", "_NAME", "NAME.fish", "NAME.ps1"] {
            let name = format!("completions/{}", form.replace("NAME", program));
            assert!(text(&name).contains(flag), "{name}");
        }
    }
    assert!(text("licences/LICENSE-MIT").contains("Permission is hereby granted"));
    assert!(text("licences/LICENSE-APACHE").contains("Apache License"));
    let others = text("licences/DEPENDENCIES.txt");
    // Gamepads are behind a feature, Luau comes in a build dependency, and a font has a licence of its own.
    for phrase in ["======== wgpu ", "======== gilrs ", "Roblox Corporation", "SIL OPEN FONT LICENSE"] {
        assert!(others.contains(phrase), "{phrase}");
    }
    assert!(!others.contains("======== proptest "));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs bash and Python"]
fn each_bundle_for_macos_holds_its_icon_and_the_programs_that_it_starts() {
    let sandbox = Sandbox::default();
    for program in ["voxcade", "voxpaint"] {
        sandbox.write(&format!("the archive/bin/{program}"), program);
    }
    let mut bundles = Command::new(repository("scripts/app-bundles"));
    Ran::from(bundles.arg(sandbox.path("the archive")).arg("1.2.3")).ok();
    fs::remove_dir_all(sandbox.path("the archive/bin")).unwrap();
    for (name, program) in [("Voxcade", "voxcade"), ("Voxpaint", "voxpaint")] {
        let contents = format!("the archive/{name}.app/Contents");
        let mut python = Command::new("python3");
        python.args([
            "-c",
            "import json, plistlib; print(json.dumps(plistlib.load(open('Info.plist', 'rb'))))",
        ]);
        let info = Ran::from(python.current_dir(sandbox.path(&contents))).ok().json();
        let named = |folder: &str, key: &str| {
            sandbox.read(&format!("{contents}/{folder}/{}", info[key].as_str().unwrap()))
        };
        assert_eq!(named("MacOS", "CFBundleExecutable"), program.as_bytes());
        assert!(named("Resources", "CFBundleIconFile").starts_with(b"icns"));
        assert_eq!(info["CFBundleShortVersionString"], "1.2.3");
    }
    // For test flights.
    assert_eq!(sandbox.read("the archive/Voxpaint.app/Contents/MacOS/voxcade"), b"voxcade");
}
