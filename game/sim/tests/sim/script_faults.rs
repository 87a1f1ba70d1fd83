//! Scripts that go wrong stop the run, and say where.

use voxcade_sim::Input;

use crate::rig::play_scripts;

/// The fault of a script whose line 1 is `top` and whose `update`, on line 2, is `body`.
#[track_caller]
fn fault(top: &str, body: &str) -> String {
    let source = format!(
        "{top}\nreturn {{ properties = {{ n = 0, list = {{}} }}, update = function(self) {body} end }}"
    );
    let mut play = play_scripts(
        &[("bad", &source)],
        r#""events": [{"name": "culprit", "components": [{"type": "Script", "script": "bad"}]}]"#,
    );
    (0..3).find_map(|_| play.world.step(Input::default()).err()).expect(body).0
}

#[test]
fn errors_loops_and_greed_name_the_script_line_and_entity() {
    for (body, cause) in [
        ("error('oops')", "oops"),
        ("local x = nil + 1", "arithmetic"),
        ("while true do pcall(function() while true do end end) end", "endless loop"),
        ("coroutine.wrap(function() while true do end end)()", "endless loop"),
        ("local function f() return 1 + f() end f()", "overflow"),
        (
            "local t = {} while true do table.insert(t, buffer.create(1e7)) end",
            "memory: scripts are past their limit of 128 MiB",
        ),
        ("os.time()", "nil"),
        ("world.spawn('nobody')", "no prefab named `nobody`"),
        ("world.add(self.entity, 'Helth')", "did you mean `Health`"),
        ("world.Transform(self.entity).scale = 0", "must be from 0.001 to 1000"),
        ("world.Transform(self.entity).position = vector.one / 0", "finite"),
        ("require('bad')", "top of a script"),
    ] {
        let fault = fault("", body);
        assert!(
            fault.contains("bad:2: ") && fault.contains(cause) && fault.contains("`culprit`"),
            "{body}: {fault}"
        );
    }
}

#[test]
fn state_that_a_snapshot_would_miss_is_refused() {
    for (top, body, cause) in [
        ("", "count = 1", "readonly"),
        ("count = 0", "count += 1", "readonly"),
        ("local cache = { inner = {} }", "cache.inner.x = 1", "readonly"),
        ("local cache = {}", "setmetatable(cache, {})", "readonly"),
        ("", "rawset(world, 'x', 1)", "readonly"),
        ("local count = 0", "count += 1", "the local `count`"),
        (
            "local function counter() local n = 0 return function() n += 1 end end local bump = counter()",
            "bump()",
            "the local `n`",
        ),
        ("", "self.other = 1", "`self.other` is not declared"),
        ("", "self.n = 'text'", "must be a number"),
        ("", "self.n = 0 / 0", "finite"),
        ("", "self.list = { print }", "not plain data"),
        ("", "self.list = { self.list } table.insert(self.list[1], self.list)", "hold itself"),
    ] {
        let fault = fault(top, body);
        assert!(fault.contains("script bad") && fault.contains(cause), "{body}: {fault}");
    }
}

#[test]
fn scripts_that_breed_or_signal_for_ever_are_stopped() {
    assert!(
        fault("", "for _ = 1, 1e6 do world.spawn('dot') end").contains("runaway spawning: the prefab `dot`")
    );
    assert!(
        fault("", "for _ = 1, 2e4 do world.spawn() end while true do world.find('nobody') end")
            .contains("searched more than")
    );
    let echo =
        "return { spawn = function() world.signal('a') end, signal = function() world.signal('a') end }";
    assert!(
        play_scripts(&[("echo", echo)], r#""script": "echo""#)
            .world
            .step(Input::default())
            .unwrap_err()
            .0
            .contains("budget")
    );
}
