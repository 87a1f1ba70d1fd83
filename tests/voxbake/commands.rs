//! `init`, `check`, `inspect`, `diff` and `completions`, and the defaults that commands share.

use serde_json::json;
use voxcade_harness::Sandbox;
use voxcade_pack::Kind;

use crate::art::{GREEN, cube, swatch_png};
use crate::project::{PACK, Project, game, names};

#[test]
fn init_writes_a_project_that_bakes_and_overwrites_nothing() {
    let sandbox = Sandbox::default();
    sandbox.run("voxbake init .").ok();
    assert_eq!(names(&sandbox.bake(), Kind::Level), ["first"]);
    sandbox.write("game.json", "mine");
    sandbox.run("voxbake init .").fails(1, &["exists already"]);
    assert_eq!(sandbox.text("game.json"), "mine");
}

#[test]
fn init_writes_every_file_of_the_arena() {
    let sandbox = Sandbox::default();
    sandbox.run("voxbake init . --template arena").ok();
    let template = voxcade_harness::repository("pipeline/templates/arena");
    let entries = walkdir::WalkDir::new(&template).into_iter().map(Result::unwrap);
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let name = file.path().strip_prefix(&template).unwrap();
        assert!(sandbox.path("").join(name).is_file(), "init.rs does not list {}", name.display());
    }
    assert_eq!(names(&sandbox.bake(), Kind::Level), ["garden", "graveyard"]);
    sandbox.run("voxbake init other --template racer").fails(2, &["shooter, arena"]);
}

#[test]
fn the_folder_is_assets_src_where_there_is_one() {
    let sandbox = Sandbox::default();
    sandbox.write("loose.vox", cube(1, 1));
    assert_eq!(names(&sandbox.bake(), Kind::Model), ["loose"]);
    sandbox.write("assets-src/models/kept.vox", cube(1, 1));
    assert_eq!(names(&sandbox.bake(), Kind::Model), ["models/kept"]);
    sandbox.run("voxbake build nowhere").fails(1, &["nowhere: error: there is no such folder"]);
}

#[test]
fn check_reports_what_build_would_and_writes_nothing() {
    let sandbox = game(".");
    sandbox.run("voxbake check --cache cache").fails(0, &["Checked 9 assets"]);
    sandbox.manifest(r#"{"packs": [{"budget": {"bytes": 1}}]}"#);
    sandbox.write("torn.png", "");
    let files = sandbox.files(".");
    let checked = sandbox.run("voxbake check --cache cache").fails(1, &["2 errors"]);
    assert_eq!(sandbox.files("."), files);
    assert_eq!(sandbox.run("voxbake build").stderr, checked.stderr);
}

#[test]
fn inspect_describes_models_and_packs() {
    let sandbox = game(".");
    let hash = blake3::Hash::from(sandbox.bake().content_hash()).to_string();
    let model = sandbox.run("voxbake inspect models/robot.vox --json").ok().json();
    let facts = ["parts", "voxels", "surface", "size", "frames", "clips"].map(|key| model[key].clone());
    assert_eq!(facts, [json!(4), json!(21), json!(66), json!([7, 5, 5]), json!(3), json!(["wave", "lift"])]);
    assert!(sandbox.run("voxbake inspect models/robot.vox").ok().stdout.contains("21 in 4 visible parts"));
    let pack = sandbox.run("voxbake inspect baked/main.vxpack --json").ok().json();
    assert_eq!((&pack["contentHash"], &pack["counts"]["prefab"]), (&json!(hash), &json!(3)));
    let text = sandbox.run("voxbake inspect baked/main.vxpack").ok().stdout;
    assert!(text.contains("2×2×2, 8 voxels, 12 triangles, 1 part, 1 frame, greedy"), "{text}");
}

#[test]
fn a_bad_pack_gives_one_message_in_every_command() {
    let sandbox = game(".");
    let mut bytes = sandbox.bake().to_vec().unwrap();
    sandbox.write("cut.vxpack", &bytes[..bytes.len() / 2]);
    sandbox.write("foreign.vxpack", "PK and so on");
    *bytes.last_mut().unwrap() ^= 1;
    sandbox.write("flipped.vxpack", bytes);
    sandbox.run("voxbake inspect flipped.vxpack").fails(1, &["the pack is damaged"]);
    for (file, cause) in
        [("missing", "cannot read it"), ("cut", "truncated"), ("foreign", "not a Voxcade pack")]
    {
        for line in ["inspect FILE", "diff baked/main.vxpack FILE", "export FILE -o out", "check --base FILE"]
        {
            let line = format!("voxbake {} --quiet", line.replace("FILE", &format!("{file}.vxpack")));
            assert_eq!(sandbox.run(&line).fails(1, &[file, cause]).stderr.lines().count(), 1, "{line}");
        }
    }
}

#[test]
fn diff_lists_assets_and_not_their_places_in_the_atlas() {
    let sandbox = game(".");
    sandbox.write("scripts/spare.luau", "return {}");
    sandbox.run("voxbake build -o old.vxpack").ok();
    sandbox.run("voxbake diff old.vxpack old.vxpack --exit-code").fails(0, &["identical"]);
    std::fs::remove_file(sandbox.path("scripts/spare.luau")).unwrap();
    sandbox.write("models/crate.vox", cube(2, 2));
    sandbox.write("sprites/big.png", swatch_png(9, 9, GREEN));
    sandbox.run("voxbake build").ok();
    let line = format!("voxbake diff old.vxpack {PACK}");
    let expected = "changed model models/crate\nadded   sprite sprites/big\nremoved script scripts/spare\n";
    assert_eq!(sandbox.run(&line).ok().stdout, expected);
    let reply = sandbox
        .run(&format!("{line} --exit-code --json"))
        .fails(1, &["1 added, 1 changed, 1 removed"])
        .json();
    assert_eq!(reply["added"], json!([{"kind": "sprite", "name": "sprites/big"}]));
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Sandbox::default().run(&format!("voxbake completions {shell}")).ok().stdout;
        assert!(
            ["codegen", "deny-warnings", "keep-going"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
}
