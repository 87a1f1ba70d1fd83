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
}

#[test]
fn the_page_on_reading_packs_shows_the_example_as_it_is() {
    let example = std::fs::read_to_string(repository("crates/pack/examples/read_pack.rs")).unwrap();
    assert_eq!(code_block("docs/reading-packs.md", "rust"), example.trim());
}
