//! A file from a newer release is refused by its version, and left alone. The tests of the game's menus and
//! of the painter do the same for settings, scores and recovery files.

use voxcade_harness::{Sandbox, fixture};

#[test]
fn a_newer_pack_save_or_replay_is_refused_by_version_and_left_alone() {
    let sandbox = Sandbox::default();
    for (name, calls) in [
        ("game.vxpack", &["voxcade sim --pack", "voxbake inspect", "voxbake check --base"][..]),
        ("halfway.vxsave", &["voxcade sim --save halfway.vxsave --load"]),
        ("run.vxreplay", &["voxcade replay --headless"]),
    ] {
        let mut newer = fixture(name);
        newer[8] = 2;
        sandbox.write(name, &newer);
        for call in calls {
            sandbox
                .run(&format!("{call} {name}"))
                .fails(1, &[name, "format version 2", "use a newer release"]);
            assert!(sandbox.read(name) == newer, "{call}");
        }
    }
}
