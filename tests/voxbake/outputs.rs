//! Outputs that cannot be written, and what is then said.

use std::fs;

use serde_json::json;
use voxcade_harness::Sandbox;

use crate::art::cube;
use crate::project::Project;

fn two_packs() -> Sandbox {
    let sandbox = Sandbox::default();
    for name in ["x", "y", "z", "in-no-pack"] {
        sandbox.write(&format!("src/{name}.vox"), cube(1, 1));
    }
    let packs = json!([{"name": "a", "include": ["x"]}, {"name": "b", "include": ["x", "y", "z"]}]);
    sandbox.write("src/voxbake.json", json!({"packs": packs}).to_string());
    sandbox
}

#[test]
fn the_summary_counts_what_is_in_each_pack() {
    let phrases = ["Baked 3 assets into", "a.vxpack (1 asset, ", "b.vxpack (3 assets, "];
    assert_eq!(two_packs().run("voxbake build src --json").fails(0, &phrases).json()["assets"], 3);
}

#[test]
fn no_pack_is_replaced_unless_all_can_be_written() {
    let sandbox = two_packs();
    sandbox.write("baked/a.vxpack", "old");
    fs::create_dir(sandbox.path("baked/b.vxpack")).unwrap();
    let reply =
        sandbox.run("voxbake build src --json").fails(1, &["b.vxpack: error", "wrote no pack"]).json();
    assert_eq!([&reply["packs"][0]["written"], &reply["packs"][1]["written"]], [false, false]);
    assert_eq!(sandbox.text("baked/a.vxpack"), "old");
    assert_eq!(sandbox.files("baked").len(), 1);
}

#[test]
fn init_writes_nothing_unless_it_can_write_all() {
    let sandbox = Sandbox::default();
    sandbox.write("game/schemas", "a file where a folder has to go");
    sandbox.run("voxbake init game").fails(1, &["cannot write it"]);
    assert_eq!(sandbox.files("game").len(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_a_failure_and_a_closed_pipe_is_not() {
    use voxcade_harness::Ran;

    let sandbox = two_packs();
    sandbox.run("voxbake build src").ok();
    let full = || fs::File::options().write(true).open("/dev/full").unwrap();
    let calls = [
        "--help",
        "--version",
        "help build",
        "export --help",
        "completions bash",
        "schema",
        "codegen --lang c src",
        "inspect baked/a.vxpack",
        "diff baked/a.vxpack baked/b.vxpack",
        "cache info",
        "build src --json",
        "check src --json",
        "export src/x.vox -o x.glb --json",
    ];
    for call in calls.into_iter().chain(["watch src --json"]) {
        let ran = Ran::from(sandbox.command(&format!("voxbake {call}")).stdout(full()));
        ran.fails(1, &["cannot write to standard output"]);
    }
    for call in calls {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Ran::from(sandbox.command(&format!("voxbake -q {call}")).stdout(writer)).ok().stderr, "");
    }
    sandbox.run("voxbake schema -o /dev/full").fails(1, &["No space left"]);
}
