//! What scripts can reach, and what stops them.
#![allow(clippy::unwrap_used)]

use std::time::Duration;

use voxcade_script::{CallError, Datum, Host, Limits, Meter, Sandbox, ScriptError};

const LIMITS: Limits = Limits {
    steps: 1_000_000,
    work: 4_000_000,
    memory: 16 << 20,
    host_memory: 16 << 20,
    overtime: Duration::MAX,
};

struct TestHost;

impl Host for TestHost {
    fn call(&mut self, name: &str, arguments: Vec<Datum>, meter: &Meter) -> Result<Datum, CallError> {
        match (name, &arguments[..]) {
            ("echo", _) => return Ok(Datum::List(arguments)),
            ("zeros", &[Datum::Number(count)]) => return Ok(Datum::Buffer(vec![0; count as usize])),
            ("charge", &[Datum::Number(steps)]) => meter.charge(steps as u64)?,
            ("reserve", &[Datum::Number(bytes)]) => meter.reserve(bytes as usize)?,
            ("hold", &[Datum::Number(bytes)]) => meter.hold(bytes as usize)?,
            ("ignore", _) => {}
            _ => return Err(CallError::refused("refused")),
        }
        Ok(Datum::Nil)
    }
}

fn sandbox(limits: Limits) -> Sandbox {
    let prelude = "local core = ...
        return function(source) return core.load('test', source, core.environment({ host = core.host }))() end";
    Sandbox::new(prelude, limits).unwrap()
}

fn run(source: &str) -> Result<Datum, ScriptError> {
    sandbox(LIMITS).call(vec![source.into()], &mut TestHost)
}

/// Checks that `source` stops on its own line, for `cause`.
#[track_caller]
fn assert_stops(limits: Limits, source: &str, cause: &str) {
    let error =
        sandbox(limits).call(vec![format!("\n{source}").as_str().into()], &mut TestHost).expect_err(source);
    assert!(error.message.contains(cause), "{source}: {error}");
    assert_eq!(error.place, Some(("test".to_owned(), 2)), "{source}: {error}");
}

#[test]
fn data_crosses_both_ways() {
    let map = Datum::Map([("a".to_owned(), Datum::Bool(true))].into());
    assert_eq!(
        run("return host('echo', 1.5, vector.create(1, 2, 3), {a = true})"),
        Ok(Datum::List(vec![1.5.into(), Datum::Vector([1.0, 2.0, 3.0]), map]))
    );
    assert_eq!(run("return math.sin(1)"), Ok(libm::sin(1.0).into()));
}

#[test]
fn all_maths_gives_the_same_bits_on_every_target() {
    let source = format!("local pinned = (function() {} end)() pinned.spawn()", include_str!("maths.luau"));
    assert_eq!(run(&source), Ok(Datum::Nil));
}

#[test]
fn the_outside_world_is_not_there() {
    for name in
        ["io", "os", "debug", "require", "loadstring", "getfenv", "setfenv", "gcinfo", "collectgarbage"]
    {
        assert_eq!(run(&format!("return {name}")), Ok(Datum::Nil), "{name}");
    }
}

#[test]
fn every_failure_names_the_script_and_line() {
    for (source, cause) in [
        ("while true do end", "steps"),
        ("while true do pcall(function() while true do end end) end", "steps"),
        ("coroutine.resume(coroutine.create(function() while true do end end))", "steps"),
        ("string.find(string.rep('a', 300), string.rep('a-', 30) .. 'b')", "steps"),
        ("while true do buffer.create(2e5) end", "steps"),
        ("table.move({}, 1, 2e9, 1)", "steps"),
        ("table.sort(5)", "table expected"),
        ("string.find('a', '[')", "malformed pattern"),
        ("local function f() return 1 + f() end f()", "overflow"),
        ("local t = {} while true do table.insert(t, string.rep('x', 99999) .. #t) end", "memory"),
        ("pcall(string.rep, 'x', 1e8)", "memory"),
        ("local t = {} t.t = t host('echo', t)", "nest"),
        ("host('other')", "refused"),
        ("error({})", "table"),
        ("math.sin = nil", "readonly"),
        ("local x = = 1", "Expected"),
    ] {
        assert_stops(LIMITS, source, cause);
    }
}

#[test]
fn library_calls_and_operators_pay_for_the_size_of_their_work() {
    let repeat = |size: u32, call: &str| {
        let source = format!(
            "local t, b, s = table.create({size}, 1), buffer.create({size} * 16), string.rep('x', {size} * 16)
            local empties = table.create({size}, '')
            for _ = 1, 800 do {call} end"
        );
        sandbox(Limits { memory: 256 << 20, ..LIMITS }).call(vec![source.as_str().into()], &mut TestHost)
    };
    for call in [
        "table.sort(t)",
        "table.find(t, 2)",
        "table.insert(t, 1, 1)",
        "table.remove(t, 1)",
        "table.move(t, 2, #t, 1)",
        "table.create(#t)",
        "table.clone(t)",
        "table.concat(empties)",
        "table.maxn(t)",
        "buffer.fill(b, 0, 1)",
        "buffer.copy(b, 0, b)",
        "buffer.tostring(b)",
        "buffer.fromstring(s)",
        "buffer.writestring(b, 0, s)",
        "string.rep('x', #s)",
        "s:lower()",
        "buffer.readstring(b, 0, #s)",
        "s:split(',')",
        "string.format('%s!', s)",
        "utf8.len(s)",
        "local _ = s .. '!'",
        "host('ignore', s)",
        "host('ignore', t)",
    ] {
        assert_eq!(repeat(100, call), Ok(Datum::Nil), "{call}");
        let error = repeat(100_000, call).expect_err(call);
        assert!(error.message.contains("steps"), "{call}: {error}");
    }
    assert_eq!(repeat(100_000, "table.insert(t, 1) table.remove(t)"), Ok(Datum::Nil));
}

#[test]
fn one_call_that_would_take_hours_is_not_begun() {
    for call in [
        "string.find(text, sought, 1, true)",
        "text:find(sought)",
        "text:split(sought)",
        "text:match(`[{sought}]*c`)",
        "text:gsub(`[{sought}]*c`, '')",
        "text:gmatch(`[{sought}]*c`)()",
        "local list = table.create(1e5, text) for i = 1, #list, 2 do list[i] = sought end table.sort(list)",
    ] {
        let strings = "local text, sought = string.rep('a', 2e6), string.rep('a', 1e6) .. 'b'";
        assert_stops(LIMITS, &format!("{strings} {call}"), "steps of work");
    }
}

#[test]
fn pricing_a_call_takes_none_of_the_steps() {
    // A round and a call are two steps.
    let searches = "for _ = 1, 499000 do string.find('abc', 'c', 1, true) end";
    assert_eq!(run(searches), Ok(Datum::Nil));
    assert_stops(LIMITS, &searches.replace("499", "501"), "1000000 steps");
    let limits = Limits { steps: 10_100, ..LIMITS };
    let sort = "table.sort(table.create(1e4, 'x'))";
    assert_eq!(sandbox(limits).call(vec![sort.into()], &mut TestHost), Ok(Datum::Nil));
}

#[test]
fn work_that_the_vm_does_not_report_is_stopped_by_the_clock() {
    let limits = Limits { steps: u64::MAX / 2, overtime: Duration::from_millis(20), ..LIMITS };
    for source in [
        "local a, b = string.rep('x', 4e6), string.rep('x', 4e6 + 1) while a < b do end",
        "local s = string.rep('x', 4e6) while true do string.sub(s, 1) end",
        "local empty = table.create(5e5) while true do for _ in empty do end end",
    ] {
        assert_stops(limits, source, "past the time");
    }
}

#[test]
fn tables_that_share_subtables_count_as_their_copies() {
    let shared = |depth: u32| format!("local t = {{}} for _ = 1, {depth} do t = {{ a = t, b = t }} end");
    assert_eq!(run(&format!("{} host('ignore', t)", shared(10))), Ok(Datum::Nil));
    assert_stops(LIMITS, &format!("{} pcall(host, 'ignore', t)", shared(30)), "memory");
    assert_stops(LIMITS, &format!("{} host('ignore', unpack(table.create(999, t)))", shared(10)), "memory");
}

#[test]
fn what_a_host_charges_ends_the_script_despite_pcall() {
    assert_eq!(run("for _ = 1, 99 do host('reserve', 1e7) host('charge', 1e4) end"), Ok(Datum::Nil));
    for (source, cause) in [
        ("for _ = 1, 5 do pcall(host, 'charge', 1e6) end", "4000000 steps of work"),
        ("pcall(host, 'reserve', 2e7)", "not enough memory"),
        ("for _ = 1, 2 do pcall(host, 'hold', 1e7) end", "not enough memory"),
        ("pcall(host, 'zeros', 2e7)", "not enough memory"),
    ] {
        assert_stops(LIMITS, source, cause);
    }
}

#[test]
fn each_call_has_the_whole_of_its_limits() {
    let sandbox = sandbox(LIMITS);
    let run = |source: &str| sandbox.call(vec![source.into()], &mut TestHost);
    assert!(run("host('hold', 1e7) host('charge', 1e9)").is_err());
    assert_eq!(run("host('hold', 1e7) host('charge', 3e6)"), Ok(Datum::Nil));
}
