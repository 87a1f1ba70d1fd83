//! Both systems write the same bytes.

use voxcade_harness::Sandbox;

use crate::other::{assert_same_files, copy_in};

const BUILD: &str = "voxbake build src --no-cache -o OUT/packs/main.vxpack --emit OUT/files";

fn with_sources(folder: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    copy_in(&sandbox, folder, "src");
    sandbox
}

#[test]
fn the_shooter_bakes_to_the_same_packs_and_files() {
    assert_same_files(&with_sources("assets-src"), BUILD);
}

#[test]
fn tables_and_the_first_releases_sources_bake_to_the_same_packs_and_files() {
    for folder in ["tests/fixtures/tables/base", "tests/fixtures/v1/source"] {
        assert_same_files(&with_sources(folder), BUILD);
    }
}

#[test]
fn compressed_sounds_bake_to_the_same_packs_and_files() {
    let sandbox = Sandbox::default();
    for name in ["music.ogg", "tone.mp3", "ramp.flac"] {
        let bytes = std::fs::read(voxcade_harness::repository("tests/voxbake").join(name)).unwrap();
        sandbox.write(&format!("src/{name}"), bytes);
    }
    assert_same_files(&sandbox, BUILD);
}

#[test]
fn a_template_is_the_same_text() {
    assert_same_files(&Sandbox::default(), "voxbake init OUT --template arena");
}

#[test]
fn a_rigged_model_exports_to_the_same_meshes_and_pictures() {
    let sandbox = with_sources("tests/fixtures/rig");
    for options in [
        "-o OUT/plain.glb",
        "-o OUT/small.glb --compress --scale 0.1 --lod 1",
        "-o OUT/hull.obj --collider hull",
        "-o OUT/plain.png --size 128",
        "-o OUT/turning.gif --size 64 --turntable 4",
        "-o OUT/traced.png --size 48 --trace --samples 4",
    ] {
        assert_same_files(&sandbox, &format!("voxbake export src/crane.vox {options}"));
    }
    assert_same_files(&sandbox, "voxbake export ours/small.glb --voxelize 24 --solid -o OUT/again.vox");
}

#[test]
fn painter_scripts_paint_the_same_models() {
    let sandbox = with_sources("examples/humanoid/painting");
    copy_in(&sandbox, "tests/voxpaint/every_function.luau", "every_function.luau");
    assert_same_files(&sandbox, "voxpaint --script src/humanoid.luau -o OUT/humanoid.vox");
    assert_same_files(&sandbox, "voxpaint --script every_function.luau -o OUT/all.vox");
}
