//! The guides in `docs/`, followed to the letter.

use voxcade_harness::{Sandbox, code_block, fixture, repository};

#[test]
fn the_guide_adds_an_enemy_that_arrives_fires_and_can_be_shot() {
    let block = |language| code_block("docs/adding-an-enemy.md", language);
    let sandbox = Sandbox::default();
    sandbox.write("wasps/wasp.vox", fixture("source/walker.vox"));
    sandbox.write("wasps/wasp.json", block("json"));
    let runs: Vec<_> = block("sh").lines().map(|line| sandbox.run(&format!("{line} --json")).ok()).collect();
    assert!(runs.iter().all(|ran| !ran.stderr.contains("warning")), "{runs:?}");
    let end = runs.last().unwrap().json();
    assert!(end["outcome"] == "cleared" && end["score"].as_u64() >= Some(250), "{end}");
    let early = sandbox.run("voxcade sim --mod wasps.vxpack --level wasps --ticks 150 --json").ok().json();
    assert_eq!([&early["live"]["wasp"], &early["live"]["wasp-sting"]], [3, 3]);

    let bombed = r#"{"levels": {"bombed": {"extends": "wasps", "append": ["events"], "events": [{"time": 2.4, "prefab": "bomb"}]}}}"#;
    sandbox.write("wasps/bombed.json", bombed);
    sandbox.run("voxbake build wasps --base voxcade.vxpack -o wasps.vxpack").ok();
    let after = sandbox.run("voxcade sim --mod wasps.vxpack --level bombed --ticks 150 --json").ok().json();
    assert!(after["live"]["wasp"].is_number() && after["live"]["wasp-sting"].is_null(), "{after}");
}

#[test]
fn the_page_on_mods_patches_the_game_and_names_prefabs_that_it_has() {
    let block = |language| code_block("docs/mods.md", language);
    let sandbox = Sandbox::default();
    sandbox.write("my-mod/mod.json", block("json"));
    let runs: Vec<_> = block("sh").lines().map(|line| sandbox.run(&format!("{line} --json")).ok()).collect();
    assert_eq!(runs[1].json()["warnings"], 0);
    assert_eq!(runs[2].json()["live"]["pickup-shield"], 1);
    let page = std::fs::read_to_string(repository("docs/mods.md")).unwrap();
    let (_, table) = page.split_once("| prefab | is |").unwrap();
    let first_cells = table.lines().filter_map(|row| row.split('|').nth(1));
    let prefabs: Vec<_> = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let pack = voxcade_pack::Pack::from_vec(sandbox.read("base.vxpack")).unwrap();
    assert!(prefabs.len() > 9);
    for prefab in prefabs {
        pack.text(voxcade_pack::Kind::Prefab, prefab).unwrap();
    }
}

#[test]
fn the_page_on_reading_packs_shows_the_example_as_it_is() {
    let example = std::fs::read_to_string(repository("crates/pack/examples/read_pack.rs")).unwrap();
    assert_eq!(code_block("docs/reading-packs.md", "rust"), example.trim());
}

#[test]
fn the_pages_on_controls_co_op_and_the_hud_bake_and_play() {
    for page in ["controls", "co-op", "hud"] {
        let sandbox = Sandbox::default();
        sandbox.run("voxbake init game").ok();
        let starter = String::from_utf8(sandbox.read("game/game.json")).unwrap();
        let without_game: Vec<_> = starter.lines().filter(|line| !line.contains(r#""game":"#)).collect();
        sandbox.write("game/game.json", without_game.join("\n"));
        sandbox.write("game/page.json", code_block(&format!("docs/{page}.md"), "json"));
        sandbox.run("voxbake build game --deny-warnings -o game.vxpack").ok();
        let end = sandbox
            .run("voxcade sim --pack game.vxpack --players 2 --autopilot --ticks 200 --json")
            .ok()
            .json();
        assert_eq!(end["live"]["player"], 2, "{page}");
    }
}
