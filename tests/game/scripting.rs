//! Scripts through the real programs: the guide, the examples, baking, and the second VM.

use std::process::Command;

use voxcade_harness::{Ran, Sandbox, assert_generated, repository};

/// Bakes a folder of the repository into `game.vxpack`.
fn example(folder: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    Ran::from(sandbox.command("voxbake build --deny-warnings -o game.vxpack").arg(repository(folder))).ok();
    sandbox
}

/// The starter project with every file that the guide shows. Each block's first line names its file.
fn guide() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("voxbake init src").ok();
    let page = std::fs::read_to_string(repository("docs/scripting.md")).unwrap();
    let code_blocks = page.split("```").skip(1).step_by(2);
    for block in code_blocks {
        if block.starts_with("luau") || block.starts_with("json") {
            let (_language, text) = block.split_once('\n').unwrap();
            let name = text.lines().next().unwrap().trim_start_matches(['-', '/', ' ']);
            sandbox.write(&format!("src/{name}"), text);
        }
    }
    sandbox.run("voxbake build src --deny-warnings -o game.vxpack").ok();
    sandbox
}

#[test]
fn the_guide_plays_and_survives_a_restore_at_every_tick() {
    let sandbox = guide();
    let report = sandbox.run("voxcade sim --pack game.vxpack --autopilot --json").ok().json();
    assert_eq!(report["level"], "hunt");
    assert_eq!(report["outcome"], "cleared");
    let half = sandbox
        .run("voxcade sim --pack game.vxpack --autopilot --ticks 200 --sync-test --save half --json")
        .ok()
        .json();
    assert_eq!(half["tick"], 200);
    assert_eq!(
        sandbox.run("voxcade sim --pack game.vxpack --autopilot --load half --json").ok().json(),
        report
    );
}

#[test]
fn the_swarm_has_30000_sprites_that_move() {
    let sandbox = example("examples/swarm");
    let report = sandbox.run("voxcade sim --pack game.vxpack --ticks 12 --save full --json").ok().json();
    assert_eq!(report["live"]["mote"], 30_000);
    let resumed = sandbox.run("voxcade sim --pack game.vxpack --load full --ticks 2 --json").ok().json();
    assert_eq!(resumed, sandbox.run("voxcade sim --pack game.vxpack --ticks 14 --json").ok().json());
}

#[test]
fn blocks_pile_up_until_an_idle_player_loses() {
    let report = example("examples/blocks").run("voxcade sim --pack game.vxpack --json").ok().json();
    assert_eq!(report["outcome"], "lost");
    assert!(report["score"].as_u64().unwrap() > 5, "{report}");
}

#[test]
fn baking_places_every_mistake_in_a_script_or_its_overrides() {
    let sandbox = Sandbox::default();
    sandbox.write("broken.luau", "local a = 1\nlocal b = = 2");
    sandbox.write("eager.luau", "\n\nworld.spawn()\nreturn {}");
    sandbox.write("typo.lua", "return { updat = function() end }");
    sandbox.write("other-engine.lua", "love.graphics.print('never run')");
    sandbox.write(
        "spin.luau",
        "return { properties = { turns = { type = 'number', min = 0, max = 9 }, label = '' } }",
    );
    let definitions = r#"{"prefabs": {"top": {"components": [{"type": "Script", "script": "spin"}]},
  "a": {"extends": "top", "components": [{"type": "Script", "properties": {"turn": 1}}]},
  "b": {"components": [{"type": "Script", "script": "eager"}, {"type": "Systems", "join": [{"system": "spin"}]}]}},
 "levels": {"l": {"script": "typo", "events": [
  {"prefab": "top", "components": [{"type": "Script", "properties": {"turns": 10, "label": 3}}]}]}}}"#;
    sandbox.write("game.json", definitions);
    let ran = sandbox.run("voxbake check").fails(
        1,
        &[
            "broken.luau:2:1: error: Expected",
            "eager.luau:3:1: error: `spawn` cannot be used while a script loads",
            "typo.lua:1:1: error: `updat` is not a handler",
            "game.json:2:76: error: the script `spin` declares no property `turn`",
            "did you mean `turns`?",
            "`spin` is no system",
            "game.json:5:79: error: the property `turns` must be from 0 to 9",
            "`label` must be a string",
        ],
    );
    assert!(!ran.stderr.contains("other-engine"));
}

#[test]
fn a_mistake_in_a_declaration_is_placed_at_its_own_line() {
    for (entry, phrase) in [
        (
            "properties = {\nspeed = { type = 'number', max = 'a' } }",
            "5:1: error: the property `speed`: its `max`",
        ),
        ("properties = {\nspeed = print }", "5:1: error: the property `speed`: it is not plain data"),
        ("fields = {\nspeed = 'a' }", "5:1: error: the field `speed` must be a number"),
        ("\n  updat = print", "5:3: error: `updat` is not a handler"),
    ] {
        let sandbox = Sandbox::default();
        sandbox.write(
            "bad.luau",
            format!("-- properties, fields and updat\nlocal speed = 1\nreturn {{\n{entry} }}"),
        );
        sandbox.write("game.json", r#"{"levels": {"l": {"script": "bad"}}}"#);
        sandbox.run("voxbake check").fails(1, &[&format!("bad.luau:{phrase}")]);
    }
}

#[test]
fn the_luau_types_are_current() {
    assert_generated(
        "docs/reference/world.d.luau",
        &Sandbox::default().run("voxbake schema --luau").ok().stdout,
    );
}

/// What the simulation, built for wasm, makes of `game.vxpack`.
fn in_wasm(sandbox: &Sandbox, ticks: u32) -> String {
    const RUN: &str = "const fs = require('fs'), pack = fs.readFileSync(process.argv[1]);
        const code = new WebAssembly.Module(fs.readFileSync(process.env.SIM_WASM)), zeros = new Proxy({}, { get: () => () => 0 });
        const { memory, reserve, run } = new WebAssembly.Instance(code, new Proxy({}, { get: () => zeros })).exports;
        const at = reserve(pack.length);
        new Uint8Array(memory.buffer).set(pack, at);
        const length = run(Number(process.argv[2]));
        process.stdout.write(Buffer.from(memory.buffer, at, length));";
    Ran::from(Command::new("node").args(["-e", RUN]).arg(sandbox.path("game.vxpack")).arg(ticks.to_string()))
        .ok()
        .stdout
}

#[test]
#[ignore = "needs Node and SIM_WASM"]
fn wasm_reaches_the_native_state_hash() {
    let maths = Sandbox::default();
    for name in ["hive.luau", "orbit.luau"] {
        maths.write(name, std::fs::read(repository("game/sim/tests/sim").join(name)).unwrap());
    }
    maths.write("game.json", r#"{"levels": {"l": {"events": [{"components": [{"type": "Script", "script": "hive"}, {"type": "Text"}]}]}}}"#);
    maths.run("voxbake build -o game.vxpack").ok();
    for (sandbox, ticks) in
        [(maths, 900), (guide(), 900), (example("examples/blocks"), 300), (example("assets-src"), 1500)]
    {
        let native = sandbox
            .run(&format!("voxcade sim --pack game.vxpack --autopilot --ticks {ticks} --json"))
            .ok()
            .json();
        assert_eq!(in_wasm(&sandbox, ticks), native["stateHash"], "{native}");
    }
}

/// Each of these scripts checks itself, and stops the run if it finds a difference.
#[test]
#[ignore = "needs Node and SIM_WASM"]
fn both_vms_give_the_same_maths() {
    for script in ["crates/script/tests/maths.luau", "game/sim/tests/sim/bulk.luau"] {
        let sandbox = Sandbox::default();
        sandbox.write("check.luau", std::fs::read(repository(script)).unwrap());
        sandbox.write("game.json", r#"{"levels": {"l": {"script": "check"}}}"#);
        sandbox.run("voxbake build -o game.vxpack").ok();
        let native = sandbox.run("voxcade sim --pack game.vxpack --ticks 1 --json").ok().json();
        assert_eq!(in_wasm(&sandbox, 1), native["stateHash"], "{script}");
    }
}

#[test]
#[ignore = "needs Node and SIM_WASM"]
fn both_vms_stop_bad_scripts_with_the_same_words() {
    for body in [
        "while true do pcall(function() while true do end end) end",
        "os.time()",
        "count = 1",
        "buffer.create(5e8)",
        "bulk.add(buffer.create(12), 1, {})",
    ] {
        let sandbox = Sandbox::default();
        sandbox.write("bad.luau", format!("\nreturn {{ update = function() {body} end }}"));
        sandbox.write("game.json", r#"{"levels": {"l": {"script": "bad"}}}"#);
        sandbox.run("voxbake build -o game.vxpack").ok();
        let native =
            sandbox.run("voxcade sim --pack game.vxpack --json").fails(1, &["bad:2: ", "`level`"]).json();
        assert_eq!(in_wasm(&sandbox, 5), native["error"]);
    }
}
