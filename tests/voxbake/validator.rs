//! Every kind of GLB, before the Khronos validator.

use std::process::Command;

use voxcade_harness::{Ran, Sandbox, corpus};
use voxcade_pack::{Kind, MeshMode};
use voxcade_voxel::{Node, Rotation, vox};

use crate::art::{model, placed, robot, scene, vox_of};
use crate::project::{PACK, Project};
use crate::rigged::crane;

/// Prints a line for each error and warning in each file, and then how many files it read.
const VALIDATE: &str = "(async files => {
    for (const file of files) {
        const report = await require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync(file)));
        for (const issue of report.issues.messages) if (issue.severity <= 1) console.log(file, issue.pointer, issue.message);
    }
    console.log(files.length);
})(process.argv.slice(1))";

/// Gives the number of GLB files under `out`, none of which may have an error or a warning.
fn validate(sandbox: &Sandbox) -> usize {
    let mut files = sandbox.files("out");
    files.retain(|file| file.extension().unwrap() == "glb");
    // Tests run in their package's folder, but a relative NODE_PATH is meant from the repository's.
    let mut node = Command::new("node");
    node.current_dir(voxcade_harness::repository("")).args(["-e", VALIDATE]).args(&files);
    assert_eq!(Ran::from(&mut node).ok().stdout, format!("{}\n", files.len()));
    files.len()
}

#[test]
#[ignore = "needs node, and gltf-validator in NODE_PATH"]
fn the_khronos_validator_finds_no_error_or_warning() {
    let sandbox = Sandbox::default();
    let turned = |(index, rotation): (i32, Rotation)| {
        let mut node = placed(Node::shape(0), "\"é\n", [4 * index, 0, 0]);
        node.keys[0].placement.rotation = rotation;
        node
    };
    let every_turn = (0..).zip((0..128).filter_map(Rotation::from_byte)).map(turned).collect();
    let mixed = model([3, 2, 2], |[x, y, z]| (x + 2 * y + z) % 5);
    sandbox.write("src/turns.vox", vox::write(&scene(vec![mixed], every_turn)));
    sandbox.write("src/robot.vox", robot());
    sandbox.write("src/crane.vox", vox::write(&crane()));
    sandbox.write("src/glass.vox", vox_of(model([2; 3], |_| 3)));
    sandbox.write("src/empty.vox", vox_of(model([2; 3], |_| 0)));
    sandbox.write("src/nothing.vox", vox::write(&scene(Vec::new(), Vec::new())));
    let options = [
        "",
        "--compress --scale 0.1 --origin bottom --front -x",
        "--palette-texture --lod 1 --occlusion",
        "--palette-texture --compress --occlusion",
    ];
    for mode in MeshMode::ALL.iter().map(|mode| mode.name()) {
        for (number, flags) in options.iter().enumerate() {
            sandbox.run(&format!("voxbake export src -o out/{mode}-{number} --mesh {mode} {flags}")).ok();
        }
        sandbox.run(&format!("voxbake build src -o game.vxpack --mesh {mode}")).ok();
        sandbox.run(&format!("voxbake export game.vxpack -o out/baked-{mode} --occlusion")).ok();
    }
    for (collider, compress) in [("boxes", false), ("boxes", true), ("hull", false), ("hull", true)] {
        let rule = format!(r#""collider": "{collider}", "compress": {compress}, "lods": 1, "scale": 0.3"#);
        sandbox.write("src/voxbake.json", format!(r#"{{"rules": [{{"match": "*.vox", {rule}}}]}}"#));
        sandbox.run(&format!("voxbake build src --emit out/emitted-{collider}-{compress}")).ok();
        sandbox.run(&format!("voxbake export src -o out/{collider}-{compress} --collider {collider}")).ok();
    }
    assert_eq!(validate(&sandbox), 192);
}

#[test]
#[ignore = "needs VOX_CORPUS, node, and gltf-validator in NODE_PATH"]
fn the_khronos_validator_passes_the_corpus() {
    let sandbox = Sandbox::default();
    let commands = [
        "voxbake build --keep-going --emit out/emitted",
        "voxbake export -o out/small --compress --palette-texture --lod 1 --origin bottom --front -y --scale 0.1",
        "voxbake export -o out/hulls --collider hull",
    ];
    for command in commands {
        Ran::from(sandbox.command(command).arg(corpus("real"))).fails(1, &["not a MagicaVoxel file"]);
    }
    let models =
        sandbox.pack(PACK).entries().unwrap().iter().filter(|entry| entry.kind == Kind::Model).count();
    assert!(models > 0);
    assert_eq!(validate(&sandbox), commands.len() * models);
}
