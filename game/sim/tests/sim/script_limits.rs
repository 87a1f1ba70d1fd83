//! A script pays for what its calls cost the world, in work and in memory.

use std::sync::Arc;
use std::time::Duration;

use voxcade_defs::Difficulty;
use voxcade_script::{GAME_LIMITS, Limits};
use voxcade_sim::Input;

use crate::rig::{Play, STOCK, bake_with};

/// A hundredth of the game's work, so that the tests are quick. No test is to be ended by the clock.
const SMALL: Limits =
    Limits { work: 2_000_000, host_memory: 8 << 20, overtime: Duration::MAX, ..GAME_LIMITS };

/// A level whose script runs `setup` in the first tick, and `body` in each of the others, on line 2.
fn level(limits: Limits, setup: &str, body: &str) -> Play {
    let source = format!(
        "return {{ properties = {{ kept = {{}}, it = {{ type = 'entity' }} }}, spawn = function(self) {setup} end,
        update = function(self) if world.level().tick > 0 then {body} end end }}"
    );
    let children = [r#"{"prefab": "dot"}"#; 1000].join(",");
    let definitions = format!(
        r#"{{"levels": {{"test": {{"script": "rules"}}}}, "prefabs": {{
        "big": {{"children": [{children}]}},
        "deaf": {{"components": [{{"type": "Script", "script": "idle"}}]}},
        "machine": {{"components": [{{"type": "StateMachine"}}]}},
        "pod": {{"components": [{{"type": "Health"}}, {{"type": "TargetHandler", "onDestroy": [{{"prefab": "big"}}]}}]}}}}}}"#
    );
    let scripts = [
        ("rules", &*source),
        ("idle", "return { properties = { note = '' } }"),
        ("flock", "return { fields = { phase = 0 }, batch = function() end }"),
    ];
    let mut content = bake_with(&[STOCK, &definitions], &scripts);
    Arc::get_mut(&mut content).unwrap().script_limits = limits;
    Play::new(&content, 1, Difficulty::Normal)
}

#[track_caller]
fn assert_stops(mut play: Play, body: &str, cause: &str) {
    play.to(1);
    let fault = (0..200).find_map(|_| play.world.step(Input::default()).err()).expect(body).0;
    assert!(fault.contains(cause) && fault.contains("script "), "{body}: {fault}");
}

#[test]
fn a_call_whose_work_grows_with_the_world_pays_for_it() {
    let many = |prefab: &str| format!("for _ = 1, 5000 do self.it = world.spawn({prefab}) end");
    let family = "self.it = world.spawn() for _ = 1, 5 do world.spawn('big', { parent = self.it }) end";
    let chain = "for _ = 1, 60 do self.it = world.spawn(nil, { parent = self.it }) end \
                 world.spawn('big', { parent = self.it })";
    let flock = "self.it = world.spawn() world.join(self.it, 'flock') \
                 for _ = 1, 2e4 do world.join(world.spawn(), 'flock') end";
    let filled = "self.it = world.spawn('deaf') \
                  world.add(self.it, 'Script', { properties = { note = string.rep('x', 1e5) } })";
    // Each is repeated 5,000 times, which is far within the steps.
    for (setup, call) in [
        ("", "world.destroy(world.spawn('big'))"),
        ("", "world.hurt(world.spawn('pod'), 1) world.destroy(world.query('Transform')[2])"),
        (&many("'dot'"), "world.query('Transform')"),
        (&many("'dot'"), "world.find('nobody')"),
        (&many("'dot'"), "world.near(vector.one * 99, 1, 'Transform')"),
        (&many("'deaf'"), "world.signal('a')"),
        (&many("'machine'"), "world.signal(tostring(i))"),
        (chain, "if i < 20 then world.near(vector.one * 99, 1, 'Transform') end"),
        (family, "world.add(self.it, 'Transform', { position = vector.one })"),
        ("self.it = world.spawn('big')", "world.about(self.it)"),
        (flock, "world.join(self.it, 'flock')"),
        (filled, "world.add(self.it, 'Script', { properties = { other = i } })"),
        (filled, "world.property(self.it, 'note')"),
        (filled, "world.get(self.it, 'Script', 'properties')"),
        ("", "bulk.sin(buffer.create(4000), i)"),
        ("", "world.message(string.rep('x', 1e5))"),
    ] {
        let body = format!("for i = 1, 5000 do {call} end");
        let limits = Limits { host_memory: GAME_LIMITS.host_memory, ..SMALL };
        assert_stops(level(limits, setup, &body), &body, "2000000 steps of work");
    }
}

#[test]
fn what_a_round_queues_counts_as_memory() {
    for body in [
        "local s = string.rep('x', 1e6) while true do world.signal(s) end",
        "local s = string.rep('x', 1e6) while true do pcall(world.signal, s, self.entity) end",
        "while true do world.signal('a') end",
        "local s = string.rep('x', 1000) while true do print(s) end",
        "while true do world.shake(1) end",
        "local t = {} for _ = 1, 25 do t = { a = t, b = t } end self.kept = { t }",
    ] {
        assert_stops(level(Limits { work: GAME_LIMITS.work, ..SMALL }, "", body), body, "not enough memory");
    }
}

#[test]
fn what_scripts_keep_in_the_world_counts_as_memory_across_ticks() {
    for call in [
        "world.spawn(nil, { name = text })",
        "world.spawn(nil, { components = { { type = 'Text', text = text } } })",
        "world.add(world.spawn(), 'Text', { text = text })",
        "local it = world.spawn() world.add(it, 'Text') world.Text(it).text = text",
        "world.add(world.spawn('deaf'), 'Script', { properties = { note = text } })",
        "world.signal(text, world.spawn('machine'))",
    ] {
        let body = format!("local text = string.rep('x', 1e6) {call}");
        assert_stops(level(SMALL, "", &body), &body, "not enough memory");
    }
}

#[test]
fn what_is_replaced_or_destroyed_counts_no_more() {
    let body = "local text = string.rep('x', 5e5) .. world.level().tick \
        self.kept = { text } world.destroy(self.it) \
        self.it = world.spawn(nil, { name = text, components = { { type = 'Text', text = text } } })";
    assert_eq!(level(SMALL, "", body).to(40).entities.tables.text.ids().len(), 1);
}

#[test]
fn the_game_s_limits_leave_room_for_a_tick_that_fills_the_world() {
    let body = "for _ = 1, 150 do world.spawn('big') end \
        for i = 1, 4e4 do world.join(world.spawn('deaf', { position = vector.one * i }), 'flock', { phase = i }) end \
        for _ = 1, 20 do world.signal('a') world.near(vector.zero, 1, 'Transform') end \
        self.kept = table.create(1e5, 7)";
    let mut play = level(Limits { overtime: Duration::MAX, ..GAME_LIMITS }, "", body);
    assert_eq!(play.to(2).entities.identities.ids().len(), 1 + 150 * 1001 + 40_000);
}
