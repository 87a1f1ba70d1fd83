//! Whatever stops a write, each file is afterwards the old one or the new one, whole.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Stdio;

use voxcade_harness::{Sandbox, fixture};

use crate::rig::under;

const OLD: &[u8] = b"the old file";
const PAINT: &str = "voxpaint src/walker.vox --script paint.luau -o out/file.vox";
const BUILD: &str = "voxbake build src --no-cache -o out/file.vxpack";
const SAVE: &str = "voxcade sim --pack game.vxpack --autopilot --ticks 2 --save out/file.vxsave";
const RECORD: &str = "voxcade sim --pack game.vxpack --autopilot --ticks 400 --record out/file.vxreplay";

fn studio() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("src/walker.vox", fixture("source/walker.vox"));
    sandbox.write(
        "src/game.json",
        r#"{"levels": {"a": {"events": [{"components": [{"type": "MeshRenderer", "mesh": "walker"}]}]}}}"#,
    );
    sandbox.write("paint.luau", "vox.brush(0, 0, 9)");
    sandbox.run("voxbake build src --no-cache -o game.vxpack").ok();
    sandbox
}

fn output(line: &str) -> &str {
    line.rsplit(' ').next().unwrap()
}

/// What `line` writes when nothing goes wrong. The old file is then put back.
fn expected_output(sandbox: &Sandbox, line: &str) -> Vec<u8> {
    sandbox.run(line).ok();
    let new = sandbox.read(output(line));
    sandbox.write(output(line), OLD);
    new
}

/// The system kills a program that writes past its limit on file sizes, so a test can choose the very byte.
fn kill_at(sandbox: &Sandbox, line: &str, byte: usize) {
    let ran = under(sandbox, &format!("prlimit --core=0 --fsize={byte}"), line);
    assert_eq!(ran.code, None, "{line} outlived byte {byte}: {}", ran.stderr);
}

/// `count` places in a file. The date in a save or a replay can shorten it by a few bytes.
fn places(file: &[u8], count: usize) -> impl Iterator<Item = usize> {
    (0..count).map(move |index| index * (file.len() - 8) / count)
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_the_old_file() {
    let sandbox = studio();
    for line in [PAINT, BUILD, SAVE] {
        let new = expected_output(&sandbox, line);
        for byte in places(&new, 60) {
            kill_at(&sandbox, line, byte);
            assert!(sandbox.read(output(line)) == OLD, "{line}, at byte {byte}");
        }
        // What the dead left behind is in nobody's way.
        sandbox.run(line).ok();
        assert!(line == SAVE || sandbox.read(output(line)) == new, "{line}");
    }
    assert_eq!(sandbox.run("voxcade sim --load out/file.vxsave --ticks 0 --json").ok().json()["tick"], 2);
}

#[test]
fn a_kill_while_the_cache_fills_changes_no_later_build() {
    let sandbox = studio();
    let new = expected_output(&sandbox, BUILD);
    for byte in places(&new, 10) {
        let line = BUILD.replace("--no-cache", &format!("--cache {byte}"));
        kill_at(&sandbox, &line, byte);
        assert!(expected_output(&sandbox, &line) == new, "at byte {byte}");
    }
}

#[test]
fn a_killed_recording_is_the_old_file_or_plays_up_to_the_kill() {
    let sandbox = studio();
    let mut ticks = Vec::new();
    for byte in places(&expected_output(&sandbox, RECORD), 40) {
        sandbox.write(output(RECORD), OLD);
        kill_at(&sandbox, RECORD, byte);
        if sandbox.read(output(RECORD)) != OLD {
            let played =
                sandbox.run("voxcade replay out/file.vxreplay --headless --json").fails(0, &["cut off"]);
            ticks.push(played.json()["tick"].as_u64().unwrap());
        }
    }
    ticks.dedup();
    assert_eq!(ticks, [0, 60, 120, 180, 240, 300, 360, 400]);
}

#[test]
fn a_full_disk_or_a_read_only_folder_is_a_clear_error_and_loses_nothing() {
    let sandbox = studio();
    let is_root = fs::metadata(sandbox.path("")).unwrap().uid() == 0;
    let without_privilege = if is_root { "setpriv --bounding-set -dac_override" } else { "env" };
    let set_mode = |mode| fs::set_permissions(sandbox.path("out"), fs::Permissions::from_mode(mode)).unwrap();
    for line in [PAINT, BUILD, SAVE, RECORD] {
        expected_output(&sandbox, line);
        let name = output(line);
        let files = || fs::read_dir(sandbox.path("out")).unwrap().count();
        let before = files();
        // With that signal ignored, a write past the limit fails halfway, as one to a full disk does.
        under(&sandbox, "env --ignore-signal=XFSZ prlimit --fsize=99", line)
            .fails(1, &[name, "cannot write it"]);
        set_mode(0o555);
        let ran = under(&sandbox, without_privilege, line);
        set_mode(0o755);
        ran.fails(1, &[name, "cannot write it: Permission denied"]);
        assert!(sandbox.read(name) == OLD && files() == before, "{line}");

        fs::remove_file(sandbox.path(name)).unwrap();
        std::os::unix::fs::symlink("/dev/full", sandbox.path(name)).unwrap();
        sandbox.run(line).fails(1, &[name, "cannot write it: No space left on device"]);
    }
}

/// Runs every line at once.
fn together(sandbox: &Sandbox, lines: impl Iterator<Item = String>) {
    let start =
        |line: String| sandbox.command(&line).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    for child in lines.map(start).collect::<Vec<_>>() {
        let ended = child.wait_with_output().unwrap();
        assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
    }
}

#[test]
fn several_instances_at_once_leave_the_whole_file_of_one() {
    let sandbox = studio();
    (0..4).for_each(|index| sandbox.write(&format!("{index}.luau"), format!("vox.brush({index}, 0, 9)")));
    let paintings = (0..4).map(|index| PAINT.replace("paint.luau", &format!("{index}.luau")));
    let modes = ["greedy", "optimal", "watertight", "textured"];
    let builds = modes.map(|mode| BUILD.replace("--no-cache", &format!("--mesh {mode}")));
    for lines in [paintings.collect(), Vec::from(builds)] {
        together(&sandbox, lines.iter().cloned());
        let left = sandbox.read(output(&lines[0]));
        assert!(lines.iter().any(|line| expected_output(&sandbox, line) == left), "{}", lines[0]);
    }
    together(&sandbox, (0..4).map(|seed| format!("{RECORD} --save out/file.vxsave --seed {seed}")));
    for call in ["replay out/file.vxreplay --headless", "sim --load out/file.vxsave --ticks 0"] {
        assert_eq!(sandbox.run(&format!("voxcade {call} --json")).ok().json()["tick"], 400);
    }
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 4);
}
