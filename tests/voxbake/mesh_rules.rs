//! The `voxelize` rule, and the files that meshes name.

use serde_json::json;
use voxcade_harness::{Sandbox, eventually};
use voxcade_pack::Kind;

use crate::art::{BLUE, GREEN, RED, cube, swatch_png};
use crate::mesh_file::{gltf, gltf_buffer, obj, text_stl};
use crate::project::{PACK, Project, names, settle};
use crate::true_color::shown;
use crate::watch::watch;

const RULE: &str = r#"{"rules": [{"match": "art", "voxelize": {"size": 8, "solid": true}}]}"#;

/// How many voxels a baked model has, and the colour of one.
fn baked(sandbox: &Sandbox, name: &str) -> (usize, [u8; 4]) {
    sandbox.run(&format!("voxbake export {PACK} --asset {name} -o out.vox")).ok();
    let voxels = shown(&voxcade_voxel::vox::read(&sandbox.read("out.vox")).unwrap().scene);
    (voxels.len(), voxels.values().next().unwrap().color)
}

/// The texture lies outside the source folder.
fn textured() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("src/voxbake.json", RULE);
    sandbox.write("src/art/crate.obj", obj("mtllib crate.mtl\nusemtl wood", ""));
    sandbox.write("src/art/crate.mtl", "newmtl wood\nKd 0 1 0\nmap_Kd ../../maps/wood.png");
    sandbox.write("maps/wood.png", swatch_png(1, 1, RED));
    sandbox
}

#[test]
fn a_mesh_is_read_only_where_a_rule_names_it() {
    let sandbox = Sandbox::default();
    sandbox.write("art/box.stl", text_stl(""));
    sandbox.write("junk.glb", "no mesh");
    sandbox.write("a.vox", cube(1, 1));
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", sandbox.path("gone.obj")).unwrap();
    sandbox.run("voxbake build --deny-warnings").fails(0, &["2 files skipped"]);
    sandbox.write(
        "game.json",
        r#"{"prefabs": {"a": {"components": [{"type": "MeshRenderer", "mesh": "box"}]}}}"#,
    );
    sandbox.run("voxbake build").fails(1, &["art/box.stl was skipped", "no rule gives it a size"]);
    sandbox.manifest(RULE);
    assert_eq!(names(&sandbox.bake(), Kind::Model), ["a", "art/box"]);
    assert_eq!(baked(&sandbox, "box").0, 8 * 4 * 2);

    sandbox.write("art/box.stl", "solid");
    sandbox.run("voxbake build").fails(1, &["box.stl: error: cannot read this STL file"]);
}

#[test]
fn a_folder_is_exported_by_its_rules_or_all_by_the_flag() {
    let sandbox = textured();
    sandbox.write("src/loose.stl", text_stl(""));
    let size = |file: &str| sandbox.run(&format!("voxbake inspect {file} --json")).json()["size"][0].clone();
    sandbox.run("voxbake export src -o ruled --format vox").ok();
    assert_eq!(sandbox.files("ruled").len(), 1);
    assert_eq!(size("ruled/art/crate.vox"), 8);
    sandbox.run("voxbake export src -o all --format vox --voxelize 12").ok();
    assert_eq!([size("all/art/crate.vox"), size("all/loose.vox")], [12, 12]);
}

#[test]
fn the_files_that_a_mesh_names_are_inputs_of_the_cache() {
    let sandbox = textured();
    // Another pack file has another build state, and the same cache.
    for (other_pack, imported) in [("", 1), ("", 0), ("-o other.vxpack", 0)] {
        settle();
        assert_eq!(
            sandbox.run(&format!("voxbake build src --json {other_pack}")).ok().json()["imported"],
            imported
        );
    }
    let color_after = |edit: &dyn Fn()| {
        edit();
        settle();
        sandbox.run("voxbake build src").ok();
        baked(&sandbox, "crate").1
    };
    assert_eq!(color_after(&|| sandbox.write("maps/wood.png", swatch_png(1, 1, BLUE))), BLUE);
    assert_eq!(color_after(&|| std::fs::remove_file(sandbox.path("maps/wood.png")).unwrap()), GREEN);
    assert_eq!(color_after(&|| sandbox.write("maps/wood.png", swatch_png(1, 1, RED))), RED);
    assert_eq!(color_after(&|| sandbox.write("src/art/crate.mtl", "newmtl wood\nKd 0 0 1")), BLUE);

    sandbox.write("src/art/copy/crate.obj", sandbox.read("src/art/crate.obj"));
    sandbox.write("src/art/copy/crate.mtl", "newmtl wood\nKd 0 1 0");
    sandbox.run("voxbake build src").ok();
    assert_eq!([baked(&sandbox, "art/crate").1, baked(&sandbox, "art/copy/crate").1], [BLUE, GREEN]);
}

#[test]
fn watch_follows_the_files_that_a_mesh_names() {
    let sandbox = textured();
    let _watch = watch(&sandbox, "src", "log.txt");
    let await_color = |color| {
        let has_it = || sandbox.path(PACK).exists() && baked(&sandbox, "crate").1 == color;
        eventually("the colour", || has_it().then_some(()));
    };
    await_color(RED);
    sandbox.write("maps/wood.png", swatch_png(1, 1, BLUE));
    await_color(BLUE);
    sandbox.write("src/art/crate.mtl", "newmtl wood\nKd 0 1 0");
    await_color(GREEN);

    let mut document = gltf();
    document["buffers"][0]["uri"] = json!("late.bin");
    sandbox.write("src/art/late.gltf", document.to_string());
    eventually("the error", || sandbox.text("log.txt").contains("it needs `late.bin`").then_some(()));
    sandbox.write("src/art/late.bin", gltf_buffer());
    eventually("the model", || (names(&sandbox.pack(PACK), Kind::Model).len() == 2).then_some(()));
}

#[test]
fn a_texture_is_a_sprite_only_if_it_is_used_as_one() {
    let sandbox = Sandbox::default();
    sandbox.manifest(RULE);
    sandbox.write("art/crate.obj", obj("mtllib crate.mtl\nusemtl wood", ""));
    sandbox.write("art/crate.mtl", "newmtl wood\nmap_Kd wood.png");
    sandbox.write("art/wood.png", swatch_png(1, 1, RED));
    sandbox.write("art/icon.png", swatch_png(1, 1, RED));
    assert_eq!(names(&sandbox.bake(), Kind::Sprite), ["art/icon"]);
    sandbox.write("game.json", r#"{"game": {"panel": "wood"}}"#);
    assert_eq!(names(&sandbox.bake(), Kind::Sprite), ["art/icon", "art/wood"]);
}
