//! Small meshes that ask for much. Each is refused in little memory.

use serde_json::{Value, json};
use voxcade_harness::Sandbox;

use crate::limits::cramped;
use crate::mesh_file::{binary_stl, glb, gltf, obj};

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, flags: &str, cause: &str) {
    let sandbox = Sandbox::default();
    sandbox.write(name, bytes);
    cramped(&sandbox, &format!("voxbake -j 1 export {name} -o a.vox {flags}")).fails(1, &[name, cause]);
}

fn ply(vertices: u64, faces: u64, body: &[u8]) -> Vec<u8> {
    let header = format!(
        "ply\nformat binary_little_endian 1.0\nelement vertex {vertices}\nproperty float x\nproperty float y\n\
         property float z\nelement face {faces}\nproperty list uint int vertex_indices\nend_header\n"
    );
    [header.as_bytes(), body].concat()
}

#[test]
fn a_count_that_the_file_does_not_hold_takes_no_memory() {
    let mut stl = binary_stl(b"", 0);
    stl[80..84].fill(255);
    assert_refused("a.stl", stl, "--voxelize 8", "states 4294967295 triangles");
    assert_refused("a.ply", ply(1 << 40, 0, &[]), "--voxelize 8", "more than the limit");
    assert_refused("a.ply", ply(50_000_000, 0, &[]), "--voxelize 8", "vertex 0 of 50000000 is cut short");
    assert_refused("a.ply", ply(0, 1, &[255; 8]), "--voxelize 8", "face 0 of 1 is cut short");

    let mut document = gltf();
    document["accessors"][2]["count"] = json!(48_000_000);
    assert_refused("a.glb", glb(&document), "--voxelize 8", "accessor 2 is cut short");
    document["accessors"][2].as_object_mut().unwrap().remove("bufferView");
    assert_refused("a.glb", glb(&document), "--voxelize 8", "cannot read this glTF file");
}

#[test]
fn instances_are_counted_before_any_is_made() {
    let mut document = gltf();
    document["meshes"][0]["primitives"] = vec![document["meshes"][0]["primitives"][0].clone(); 2000].into();
    document["nodes"] = vec![json!({"mesh": 0}); 2000].into();
    document["scenes"][0]["nodes"] = Value::from_iter(0..2000);
    assert_refused("a.glb", glb(&document), "--voxelize 8", "more than the limit");
}

#[test]
fn a_size_that_would_make_too_many_voxels_is_refused_before_any_is_made() {
    let cube = obj("", "").replace("v 4 ", "v 2 ").replace(" 1\nv", " 2\nv");
    assert_refused("a.obj", cube, "--voxelize 1024 --solid", "choose a smaller size");
    assert_refused("a.obj", obj(&"f 1 2 8\n".repeat(9999), ""), "--voxelize 1024", "choose a smaller size");
}

#[test]
fn a_vast_file_that_a_mesh_names_is_not_read() {
    let mut document = gltf();
    document["buffers"][0]["uri"] = json!("vast.bin");
    let sandbox = Sandbox::default();
    sandbox.write("a.gltf", document.to_string());
    std::fs::File::create(sandbox.path("vast.bin")).unwrap().set_len(1 << 32).unwrap();
    cramped(&sandbox, "voxbake -j 1 inspect a.gltf").fails(1, &["vast.bin", "larger than the limit"]);
}
