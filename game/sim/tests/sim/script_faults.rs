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
        ("world.Transform(self.entity).position = vector.one / 0", "`position`: inf is not a finite"),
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

#[test]
fn what_cannot_be_kept_is_placed_at_the_line_that_set_it() {
    for (mistake, line, cause) in [
        ("self.other = 1", 7, "`self.other` is not declared"),
        ("self.n = 'text'", 7, "the property `n` must be a number"),
        ("self.n = nil", 7, "the property `n` must be a number"),
        ("self.n = 0 / 0", 7, "the property `n`: NaN"),
        ("table.insert(self.list, print)", 7, "the property `list`: a function is not plain data"),
        ("spoil(self)", 2, "the property `n` must be a number"),
        ("if #world.query('Transform') == 2 then self.once = 1 end", 7, "`self.once` is not declared"),
        ("count += 1", 7, "the local `count`"),
    ] {
        let source = format!(
            "local count = 0
            local function spoil(own) own.n = true end
            return {{ properties = {{ n = 0, list = {{}} }},
                update = function(self)
                    world.spawn('dot') print('once')
                    self.n = 1
                    {mistake}
                    if self.entity == nil then self.n = 2 end
                end }}"
        );
        let mut play = play_scripts(&[("bad", &source)], r#""script": "bad""#);
        let fault = play.world.step(Input::default()).unwrap_err().0;
        assert!(fault.contains(&format!("bad:{line}: {cause}")), "{mistake}: {fault}");
        assert_eq!((play.count("dot"), play.world.cues().len()), (1, 1), "{mistake}");
    }
}

#[test]
fn so_is_a_field_of_a_system() {
    let system = "return { fields = { age = 0 },\neach = function(row)\nrow.age = 1\nrow.age /= 0\nend }";
    let events = r#""events": [{"components": [{"type": "Systems", "join": [{"system": "bad"}]}]}]"#;
    let mut play = play_scripts(&[("bad", system)], events);
    let fault = (0..3).find_map(|_| play.world.step(Input::default()).err()).unwrap().0;
    assert!(fault.contains("bad:4: `age` was set to inf"), "{fault}");
}
