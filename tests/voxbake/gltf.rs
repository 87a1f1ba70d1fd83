//! Exports to binary glTF.

use std::process::Command;

use serde_json::{Value, json};
use voxcade_harness::{Ran, Sandbox};
use voxcade_pack::MeshMode;
use voxcade_voxel::{Node, Rotation, vox};

use crate::art::{model, placed, robot, scene, vox_of};
use crate::project::Project;

struct Glb {
    json: Value,
    buffer: Vec<u8>,
}

impl Glb {
    fn of_robot() -> Self {
        let sandbox = Sandbox::default();
        sandbox.write("robot.vox", robot());
        sandbox.run("voxbake export robot.vox -o robot.glb").ok();
        let bytes = sandbox.read("robot.glb");
        let (text, rest) =
            bytes[20..].split_at(u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize);
        Self { json: serde_json::from_slice(text).unwrap(), buffer: rest[8..].to_vec() }
    }

    fn item(&self, list: &str, index: &Value) -> &Value {
        &self.json[list][index.as_u64().unwrap() as usize]
    }

    fn named(&self, list: &str, name: &str) -> &Value {
        self.json[list].as_array().unwrap().iter().find(|item| item["name"] == name).unwrap()
    }

    fn primitive(&self, node: &str) -> &Value {
        &self.item("meshes", &self.named("nodes", node)["mesh"])["primitives"][0]
    }

    fn floats(&self, accessor: &Value) -> Vec<f32> {
        let view = self.item("bufferViews", &self.item("accessors", accessor)["bufferView"]);
        let [start, length] = ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
        self.buffer[start..][..length].as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
    }

    /// The times and values by which a clip drives a node.
    fn track(&self, clip: &str, node: &str, path: &str) -> [Vec<f32>; 2] {
        let animation = self.named("animations", clip);
        let drives = |channel: &&Value| {
            channel["target"]["path"] == path
                && self.item("nodes", &channel["target"]["node"])["name"] == node
        };
        let channel = animation["channels"].as_array().unwrap().iter().find(drives).unwrap();
        let sampler = &animation["samplers"][channel["sampler"].as_u64().unwrap() as usize];
        ["input", "output"].map(|end| self.floats(&sampler[end]))
    }
}

#[test]
fn nodes_keep_their_names_hierarchy_and_pivots() {
    let glb = Glb::of_robot();
    let children = |node: &Value| -> Vec<Value> {
        node["children"]
            .as_array()
            .unwrap()
            .iter()
            .map(|child| glb.item("nodes", child)["name"].clone())
            .collect()
    };
    assert_eq!(children(&glb.json["nodes"][0]), ["body", "arm", "lamp", "head", "muzzle"]);
    assert_eq!(children(glb.named("nodes", "head")), ["visor"]);
    assert_eq!(glb.named("nodes", "muzzle")["translation"], json!([1.0, 0.0, -5.0]));
    assert_eq!(glb.named("nodes", "arm")["scale"], json!([-1.0, 1.0, 1.0]));
    assert_eq!(glb.named("nodes", "body")["translation"], json!([0.0, -1.0, -0.5]));
    let positions = glb.item("accessors", &glb.primitive("body")["attributes"]["POSITION"]);
    assert_eq!([&positions["min"], &positions["max"]], [&json!([-2.0, 0.0, -0.5]), &json!([2.0, 2.0, 1.5])]);
}

#[test]
fn colours_and_materials_are_kept() {
    let glb = Glb::of_robot();
    let material = |node| glb.item("materials", &glb.primitive(node)["material"]);
    assert_eq!(glb.floats(&glb.primitive("body")["attributes"]["COLOR_0"]), [1.0, 0.0, 0.0].repeat(24));
    assert_eq!(material("visor")["alphaMode"], "BLEND");
    assert_eq!(material("visor")["pbrMetallicRoughness"]["baseColorFactor"][3].as_f64().unwrap() as f32, 0.4);
    assert_eq!(material("lamp")["emissiveFactor"], json!([1.0, 1.0, 0.0]));
}

#[test]
fn clips_become_animations() {
    let glb = Glb::of_robot();
    let shown = |scales: [f32; 3]| [vec![0.0, 0.25, 0.5], scales.map(|scale| [scale; 3]).concat()];
    assert_eq!(glb.track("wave", "arm 0", "scale"), shown([1.0, 0.0, 0.0]));
    assert_eq!(glb.track("wave", "arm 1", "scale"), shown([0.0, 1.0, 1.0]));
    let heights = [0.0, 2.0, 2.0].map(|y| [0.0, y, -3.0]).concat();
    assert_eq!(glb.track("lift", "lamp", "translation"), [vec![0.0, 0.125, 0.25], heights]);
}

/// Prints a line for each error in each file, and then how many files it read.
const VALIDATE: &str = "(async files => {
    for (const file of files) {
        const report = await require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync(file)));
        for (const issue of report.issues.messages) if (issue.severity == 0) console.log(file, issue.pointer, issue.message);
    }
    console.log(files.length);
})(process.argv.slice(1))";

#[test]
#[ignore = "needs node, and gltf-validator in NODE_PATH"]
fn the_khronos_validator_finds_no_error() {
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
    sandbox.write("src/glass.vox", vox_of(model([2; 3], |_| 3)));
    sandbox.write("src/empty.vox", vox_of(model([2; 3], |_| 0)));
    sandbox.write("src/nothing.vox", vox::write(&scene(Vec::new(), Vec::new())));
    for mode in MeshMode::ALL.iter().map(|mode| mode.name()) {
        sandbox.run(&format!("voxbake export src -o out/{mode} --mesh {mode}")).ok();
        sandbox.run(&format!("voxbake build src -o game.vxpack --mesh {mode}")).ok();
        sandbox.run(&format!("voxbake export game.vxpack -o out/baked-{mode} --occlusion")).ok();
    }
    // Tests run in their package's folder, but a relative NODE_PATH is meant from the repository's.
    let mut node = Command::new("node");
    node.current_dir(voxcade_harness::repository("")).args(["-e", VALIDATE]).args(sandbox.files("out"));
    assert_eq!(Ran::from(&mut node).ok().stdout, "40\n");
}
