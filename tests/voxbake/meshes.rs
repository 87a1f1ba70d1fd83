//! Polygon meshes, through `export --voxelize` and `inspect`.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::RgbaImage;
use pipeline::formats::Format;
use serde_json::{Value, json};
use voxcade_harness::Sandbox;
use voxcade_voxel::{Cell, Scene, vox};

use crate::art::{BLUE, GREEN, RED, model, png, robot, vox_of};
use crate::mesh_file::{binary_stl, glb, gltf, gltf_buffer, obj, ply, ply_of_strips, text_stl};
use crate::true_color::shown;

const GREY: [u8; 4] = [200, 200, 200, 255];
const TEAL: [u8; 4] = [10, 128, 140, 255];

#[track_caller]
fn voxelized(sandbox: &Sandbox, arguments: &str) -> Scene {
    assert_eq!(sandbox.run(&format!("voxbake export {arguments} -o out.vox --quiet")).ok().stderr, "");
    vox::read(&sandbox.read("out.vox")).unwrap().scene
}

#[track_caller]
fn alone(name: &str, bytes: impl AsRef<[u8]>, flags: &str) -> Scene {
    let sandbox = Sandbox::default();
    sandbox.write(name, bytes);
    voxelized(&sandbox, &format!("{name} {flags}"))
}

fn colors(scene: &Scene) -> Vec<[u8; 4]> {
    Vec::from_iter(shown(scene).values().map(|swatch| swatch.color).collect::<BTreeSet<_>>())
}

/// The colours, with the lowest corner at the origin.
fn from_corner(scene: &Scene) -> BTreeMap<Cell, [u8; 4]> {
    let min = scene.flatten(0).bounds().unwrap().min;
    let moved = |cell: Cell| [0, 1, 2].map(|axis| cell[axis] - min[axis]);
    shown(scene).into_iter().map(|(cell, swatch)| (moved(cell), swatch.color)).collect()
}

fn with_buffer_at(uri: &str) -> Value {
    let mut document = gltf();
    document["buffers"][0]["uri"] = json!(uri);
    document
}

fn embedded() -> Value {
    with_buffer_at(&format!("data:application/octet-stream;base64,{}", STANDARD.encode(gltf_buffer())))
}

/// Red and blue in its top row, and green and teal below.
fn texture() -> Vec<u8> {
    png(&RgbaImage::from_vec(2, 2, [RED, BLUE, GREEN, TEAL].concat()).unwrap())
}

/// A name, its bytes, its size at 16 and its colour.
type BoxFile = (&'static str, Vec<u8>, [i32; 3], [u8; 4]);

fn boxes() -> Vec<BoxFile> {
    let y_up = [16, 4, 8];
    let z_up = [16, 8, 4];
    let mut with_empty_scene = gltf();
    with_empty_scene["scenes"] = json!([{"nodes": [0]}, {"name": "empty"}]);
    vec![
        ("a.obj", obj("", "").into(), y_up, GREY),
        ("a.OBJ", obj("# é", " 1 0 0").replace('\n', "\r\n").into(), y_up, RED),
        ("a.glb", glb(&gltf()), y_up, RED),
        ("a.glb", glb(&with_empty_scene), y_up, RED),
        ("a.gltf", embedded().to_string().into(), y_up, RED),
        ("a.gltf", glb(&gltf()), y_up, RED),
        ("a.stl", text_stl("a box").into(), z_up, GREY),
        ("a.stl", text_stl("").to_uppercase().into(), z_up, GREY),
        ("a.stl", binary_stl(b"solid box", 0), z_up, GREY),
        ("a.stl", binary_stl(b"", 0x801f), z_up, BLUE),
        ("a.stl", binary_stl(b"COLOR=\0\xff\0\xff", 0x001f), z_up, RED),
        ("a.ply", ply("ascii", [10, 128, 140]), z_up, TEAL),
        ("a.ply", ply_of_strips().into(), z_up, RED),
        ("a.ply", ply_of_strips().replace("comment a box", "Created by Blender3D 247").into(), z_up, RED),
        ("a.ply", ply("binary_little_endian", [10, 128, 140]), z_up, TEAL),
        ("a.ply", ply("binary_big_endian", [10, 128, 140]), z_up, TEAL),
    ]
}

#[test]
fn a_box_in_each_format_has_its_size_and_colour_as_a_shell_and_as_a_solid() {
    for (name, bytes, size, color) in boxes() {
        let shell = alone(name, &bytes, "--voxelize 16");
        assert_eq!(shell.flatten(0).bounds().unwrap().size(), size, "{name}");
        assert_eq!(shown(&shell).len(), 16 * 8 * 4 - 14 * 6 * 2, "{name}");
        let solid = alone(name, &bytes, "--voxelize 16 --solid");
        assert_eq!(shown(&solid).len(), 16 * 8 * 4, "{name}");
        assert_eq!(colors(&solid), [color], "{name}");
    }
    assert_eq!(alone("a.obj", obj("", ""), "--voxelize 16 --up z").facts().size, [16, 8, 4]);
}

#[test]
fn no_prefix_of_a_file_gives_part_of_a_model() {
    for (name, bytes, ..) in boxes() {
        let format = Format::of_file(name.as_ref()).unwrap();
        for length in 0..bytes.len() {
            let Ok(loaded) = format.read_mesh(&bytes[..length], &mut |_| unreachable!()) else { continue };
            // Nothing in an OBJ file says where it ends.
            if format.name == "OBJ" {
                loaded.voxelize(Default::default()).unwrap();
            } else {
                assert_eq!(&bytes[length..], b"\n", "{name} at {length}");
            }
        }
    }
}

#[test]
fn an_export_comes_back_voxel_for_voxel() {
    let steps = vox_of(model([7, 5, 3], |[x, y, z]| if x > y && x >= 2 * z { 1 + x % 3 } else { 0 }));
    for source in [steps, robot()] {
        let scene = vox::read(&source).unwrap().scene;
        let size = scene.facts().size.into_iter().max().unwrap();
        for arguments in
            ["a.glb", "a.obj", "a.glb --mesh textured", "a.glb --compress", "a.glb --palette-texture"]
        {
            let sandbox = Sandbox::default();
            sandbox.write("a.vox", &source);
            sandbox.run(&format!("voxbake export a.vox -o {arguments}")).ok();
            let back = voxelized(&sandbox, &format!("{} --voxelize {size} --solid", &arguments[..5]));
            assert!(from_corner(&back).keys().eq(from_corner(&scene).keys()), "{arguments}");
            assert_eq!(colors(&back), colors(&scene), "{arguments}");
        }
    }
}

#[test]
fn an_obj_takes_its_materials_and_textures_from_where_they_really_are() {
    let sandbox = Sandbox::default();
    sandbox.write("art/a.obj", obj("mtllib my things.mtl\nusemtl old wood", ""));
    sandbox.write("art/my things.mtl", "newmtl old wood\nKd 0.0392 0.502 0.549\n");
    assert_eq!(colors(&voxelized(&sandbox, "art/a.obj --voxelize 8")), [TEAL]);

    sandbox.write("art/maps/wood.png", texture());
    sandbox.write("art/old bark.png", texture());
    for map in ["maps\\wood.png", "-s 1 1 1 -bm 0.5 maps/WOOD.png", "C:\\Users\\me\\old bark.png"] {
        sandbox.write("art/my things.mtl", format!("newmtl old wood\nKd 0.5 0.5 0.5\nmap_Kd {map}\n"));
        let found = from_corner(&voxelized(&sandbox, "art/a.obj --voxelize 8"));
        assert_eq!([0, 3, 4, 7].map(|x| found[&[x, 0, 0]]), [GREEN, GREEN, TEAL, TEAL], "{map}");
    }

    let export = || sandbox.run("voxbake export art/a.obj --voxelize 8 -o out.vox");
    sandbox.write("art/old bark.png", &texture()[..40]);
    export().fails(1, &["a.obj: error:", "old bark.png` cannot be read"]);
    std::fs::remove_file(sandbox.path("art/old bark.png")).unwrap();
    export().fails(0, &["a.obj: warning:", "old bark.png` was not found"]);
    std::fs::remove_file(sandbox.path("art/my things.mtl")).unwrap();
    export().fails(0, &["`my things.mtl` was not found"]);
}

#[test]
fn a_gltf_takes_its_buffer_and_texture_from_files_and_moves_the_texture() {
    let sandbox = Sandbox::default();
    let mut document = with_buffer_at("my%20box.bin");
    document["images"] = json!([{"uri": "skin.png"}]);
    document["textures"] = json!([{"source": 0}]);
    sandbox.write("skin.png", texture());
    sandbox.write("a.gltf", document.to_string());
    sandbox.run("voxbake inspect a.gltf").fails(1, &["a.gltf: error:", "it needs `my box.bin`"]);
    sandbox.write("my box.bin", gltf_buffer());
    for (down, expected) in [(0.0, [RED, BLUE]), (0.5, [GREEN, TEAL])] {
        let map = json!({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0, down]}}});
        document["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorTexture": map}});
        sandbox.write("a.gltf", document.to_string());
        let found = from_corner(&voxelized(&sandbox, "a.gltf --voxelize 8"));
        assert_eq!([0, 7].map(|x| found[&[x, 0, 0]]), expected);
    }
}

#[test]
fn nodes_are_placed_by_all_above_them_and_can_be_parts() {
    let mut document = gltf();
    let quarter_turn = [0.0, 0.0, 0.5f32.sqrt(), 0.5f32.sqrt()];
    document["nodes"] = json!([
        {"name": "hull", "mesh": 0, "children": [1]},
        {"translation": [4, 2, 0], "rotation": quarter_turn, "children": [2]},
        {"name": "mast", "mesh": 0, "scale": [1, 0.5, 1]},
        {"name": "not in the scene", "mesh": 0, "translation": [99, 0, 0]},
    ]);
    let whole = alone("a.glb", glb(&document), "--voxelize 6 --solid");
    let hull = (0..4).flat_map(|x| [[x, 0, 0], [x, 0, 1]]);
    let expected: BTreeSet<Cell> = hull.chain((2..6).map(|z| [3, 0, z])).collect();
    assert!(from_corner(&whole).keys().eq(&expected));
    assert_eq!(whole.facts().parts, 1);

    let parts = alone("a.glb", glb(&document), "--voxelize 6 --solid --parts");
    assert_eq!(shown(&parts), shown(&whole));
    assert_eq!(Vec::from_iter(parts.root.children().iter().map(|node| node.name())), ["hull", "mast"]);
}

#[test]
fn too_many_colours_are_reduced_and_a_long_side_is_split_with_notes() {
    let sandbox = Sandbox::default();
    let square = "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 1 1 0 0 0 1\nv 0 1 0 1 1 1\nf -4 -3 -2 -1\n";
    sandbox.write("a.obj", square);
    sandbox.run("voxbake export a.obj --voxelize 260 -o a.vox").fails(0, &["a.obj: note:", "255", "split"]);
    assert_eq!(sandbox.run("voxbake inspect a.vox --json").json()["voxels"], 260 * 260);
}

#[test]
fn inspect_gives_the_keys_of_a_vox_file() {
    let sandbox = Sandbox::default();
    sandbox.write("a.stl", text_stl(""));
    sandbox.run("voxbake export a.stl --voxelize 16 --solid -o a.vox").ok();
    let of_vox = sandbox.run("voxbake inspect a.vox --json").json();
    let of_mesh = sandbox.run("voxbake inspect a.stl --voxelize 16 --solid --json").ok().json();
    assert!(of_mesh.as_object().unwrap().keys().eq(of_vox.as_object().unwrap().keys()));
    for key in ["voxels", "size", "surface", "positionSum", "colorSum"] {
        assert_eq!(of_mesh[key], of_vox[key], "{key}");
    }
    let unasked = sandbox.run("voxbake inspect a.stl --json").fails(0, &["12 triangles", "`--voxelize 64`"]);
    assert_eq!(unasked.json()["size"], json!([64, 32, 16]));
}

#[test]
fn the_flags_are_checked() {
    let sandbox = Sandbox::default();
    sandbox.write("a.obj", obj("", ""));
    for flags in ["", "--solid", "--voxelize 0", "--voxelize 1025"] {
        sandbox.run(&format!("voxbake export a.obj -o a.vox {flags}")).fails(2, &["--voxelize"]);
    }
    sandbox.run("voxbake export a.obj -o a.obj --voxelize 4").fails(1, &["this is the input"]);
    sandbox.write("b.vox", robot());
    sandbox.run("voxbake export b.vox -o b.glb --voxelize 4").fails(0, &["`--voxelize` was ignored"]);
}

#[test]
fn a_mistake_is_named_and_nothing_is_written() {
    let changed = |pointer: &str, value: Value| {
        let mut document = gltf();
        document["extensionsRequired"] = json!([]);
        *document.pointer_mut(pointer).unwrap() = value;
        glb(&document)
    };
    let cases = [
        ("a.obj", Vec::new(), "the file is empty"),
        ("a.obj", b"v 0 0 0\n\nv 1 one 1\n".to_vec(), "a.obj:3:1: error:"),
        ("a.obj", obj("f 1 2 9", "").into(), "a vertex that the file does not have"),
        ("a.obj", obj("v nan 0 0\nf 1 2 9", "").into(), "no finite position"),
        ("a.obj", b"\x64\x86 a compiler's object file".to_vec(), "it has no faces"),
        ("a.stl", binary_stl(b"", 0)[..300].to_vec(), "states 12 triangles, but it holds 4"),
        ("a.stl", text_stl("").replacen("4e0", "four", 1).into(), "a.stl:16:1: error:"),
        ("a.ply", ply("binary_little_endian", [0; 3])[..300].to_vec(), "of 8 is cut short"),
        ("a.ply", b"version https://git-lfs".to_vec(), "Git LFS"),
        ("a.gltf", b"{\n  \"asset\" 3}".to_vec(), "a.gltf:2:11: error:"),
        ("a.gltf", br#"{"accessors": {"a": {}}}"#.to_vec(), "version 1 of the format"),
        ("a.glb", b"glTF\x01\0\0\0".to_vec(), "version 1 of the format"),
        ("a.glb", changed("/nodes/0/mesh", json!(7)), "`nodes[0].mesh` is the index of"),
        ("a.glb", changed("/nodes/0", json!({"mesh": 0, "children": [0]})), "within itself"),
        ("a.glb", changed("/accessors/0/count", json!(99)), "accessor 0 is cut short"),
        ("a.glb", changed("/extensionsRequired", json!(["KHR_draco_mesh_compression"])), "KHR_draco"),
    ];
    for (name, bytes, cause) in cases {
        let sandbox = Sandbox::default();
        sandbox.write(name, bytes);
        sandbox.run(&format!("voxbake export {name} --voxelize 8 -o a.vox")).fails(1, &[name, cause]);
        assert!(!sandbox.path("a.vox").exists());
    }
}
