//! Exports to binary glTF.

use serde_json::{Value, json};
use voxcade_harness::Sandbox;
use voxcade_pack::MeshMode;
use voxcade_voxel::{Node, Swatch, vox};

use crate::art::{model, robot, scene, speckled, vox_of};
use crate::glb_file::Glb;

fn exported(file: &[u8], flags: &str) -> Glb {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", file);
    sandbox.run(&format!("voxbake export a.vox -o a.glb {flags}")).ok();
    Glb::new(&sandbox.read("a.glb"))
}

#[test]
fn nodes_keep_their_names_hierarchy_and_pivots() {
    let glb = exported(&robot(), "");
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
    let glb = exported(&robot(), "");
    let material = |node| glb.item("materials", &glb.primitive(node)["material"]);
    assert_eq!(glb.floats(&glb.primitive("body")["attributes"]["COLOR_0"]), [1.0, 0.0, 0.0].repeat(24));
    assert_eq!(material("visor")["alphaMode"], "BLEND");
    assert_eq!(material("visor")["pbrMetallicRoughness"]["baseColorFactor"][3].as_f64().unwrap() as f32, 0.4);
    assert_eq!(material("lamp")["emissiveFactor"], json!([1.0, 1.0, 0.0]));
}

#[test]
fn clips_become_animations() {
    let glb = exported(&robot(), "");
    let shown = |scales: [f32; 3]| [vec![0.0, 0.25, 0.5], scales.map(|scale| [scale; 3]).concat()];
    assert_eq!(glb.track("wave", "arm 0", "scale"), shown([1.0, 0.0, 0.0]));
    assert_eq!(glb.track("wave", "arm 1", "scale"), shown([0.0, 1.0, 1.0]));
    let heights = [0.0, 2.0, 2.0].map(|y| [0.0, y, -3.0]).concat();
    assert_eq!(glb.track("lift", "lamp", "translation"), [vec![0.0, 0.125, 0.25], heights]);
}

#[test]
fn glow_glass_and_metal_are_as_khronos_defines_them() {
    let glb = exported(&robot(), "");
    let extension = |material, name: &str| &glb.named("materials", material)["extensions"][name];
    assert_eq!(extension("emissive", "KHR_materials_emissive_strength")["emissiveStrength"], 2.0);
    let transmission = &extension("glass", "KHR_materials_transmission")["transmissionFactor"];
    assert_eq!(transmission.as_f64().unwrap() as f32, 0.6);
    assert_eq!(
        glb.json["extensionsUsed"],
        json!(["KHR_materials_emissive_strength", "KHR_materials_transmission"])
    );
    assert_eq!(glb.json["extensionsRequired"], Value::Null);

    let mut steel = scene(vec![model([1; 3], |_| 5)], vec![Node::shape(0)]);
    let mut swatch = Swatch::matt([200; 3]);
    swatch.metal = 255;
    swatch.roughness = 51;
    steel.set_swatch(5, swatch);
    let glb = exported(&vox::write(&steel), "");
    let surface = &glb.named("materials", "metal")["pbrMetallicRoughness"];
    let factors = ["metallicFactor", "roughnessFactor"].map(|key| surface[key].as_f64().unwrap() as f32);
    assert_eq!(factors, [1.0, 0.2]);
}

#[test]
fn no_option_changes_the_shape_or_the_colours() {
    for file in [robot(), vox_of(speckled([9, 7, 5], 1))] {
        for mode in MeshMode::ALL.iter().map(|mode| mode.name()) {
            let fitted = format!("--mesh {mode} --origin center --scale 0.25");
            let plain = exported(&file, &fitted).triangles();
            assert!(!plain.is_empty());
            for flags in ["--compress", "--palette-texture", "--compress --palette-texture"] {
                assert_eq!(
                    exported(&file, &format!("{fitted} {flags}")).triangles(),
                    plain,
                    "{mode} {flags}"
                );
            }
        }
    }
}

#[test]
fn a_palette_texture_takes_the_place_of_vertex_colours() {
    let glb = exported(&robot(), "--palette-texture");
    let attributes = glb.primitive("body")["attributes"].as_object().unwrap();
    assert_eq!(Vec::from_iter(attributes.keys()), ["NORMAL", "POSITION", "TEXCOORD_0"]);
    assert_eq!(glb.json["images"].as_array().unwrap().len(), 1);
}

#[test]
fn a_compressed_file_keeps_its_nodes_and_its_animation() {
    let [plain, compressed] = ["", "--compress"].map(|flags| exported(&robot(), flags));
    assert_eq!(
        compressed.json["extensionsRequired"],
        json!(["EXT_meshopt_compression", "KHR_mesh_quantization"])
    );
    for name in ["body", "arm", "visor", "muzzle"] {
        assert_eq!(compressed.placement(name), plain.placement(name), "{name}");
    }
    for (clip, node, path) in [("wave", "arm 1", "scale"), ("lift", "lamp", "rotation")] {
        assert_eq!(compressed.track(clip, node, path), plain.track(clip, node, path));
    }
}

#[test]
fn a_compressed_mesh_may_have_more_vertices_than_sixteen_bits_count() {
    let checkers = vox_of(model([20, 20, 14], |[x, y, z]| (x + y + z) % 2));
    let [plain, compressed] = ["", "--compress"].map(|flags| exported(&checkers, flags));
    assert_eq!(compressed.json["accessors"][0]["count"], 24 * 2800);
    assert!(compressed.triangles() == plain.triangles());
}
