//! The Luau sandbox. Scripts get no files, clock, network or process, and have a step budget and a
//! memory limit.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! The seam between Rust and the VM is narrow: plain data ([`Datum`]) crosses it through one call in
//! ([`Sandbox::call`]) and one call out ([`Host::call`]). A program builds its API on those, in a
//! prelude of its own that is written in Luau. Behind the seam is the reference VM, or in wasm one
//! that is plain Rust.

mod budget;
mod convert;
mod datum;
mod json;
mod maths;
mod modules;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod portable;
#[cfg(not(target_family = "wasm"))]
mod raw;

pub use datum::Datum;
pub use modules::{Declaration, Modules, Property, PropertyType, WORLD_TYPES};
#[cfg(not(target_family = "wasm"))]
pub use native::Sandbox;
#[cfg(target_family = "wasm")]
pub use portable::Sandbox;

/// The part of the sandbox that is written in Luau.
const CORE: &str = include_str!("core.luau");

/// What one call may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Rounds of loops, calls and returns.
    pub steps: u64,
    /// Bytes that the whole VM may hold.
    pub memory: usize,
}

/// What scripts can ask of the program.
pub trait Host {
    /// Runs the function `name`. An error is raised in the script, at the line that called.
    fn call(&mut self, name: &str, arguments: Vec<Datum>) -> Result<Datum, String>;
}

/// Why a script stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", place.as_ref().map(|(script, line)| format!("{script}:{line}: ")).unwrap_or_default())]
pub struct ScriptError {
    /// The script and line, if they are known.
    pub place: Option<(String, u32)>,
    /// What went wrong.
    pub message: String,
}

impl From<String> for ScriptError {
    fn from(message: String) -> Self {
        Self { place: None, message }
    }
}

impl ScriptError {
    /// What `xpcall` returned, as a result.
    fn unless(is_ok: bool, datum: Datum) -> Result<Datum, Self> {
        match datum {
            _ if is_ok => Ok(datum),
            Datum::Text(text) => Err(Self::parse(&text)),
            _ => Err("it failed without saying why".to_owned().into()),
        }
    }

    /// Splits Luau's `script:line: message`.
    fn parse(text: &str) -> Self {
        let split = text.match_indices(": ").find_map(|(end, _)| {
            let (script, line) = text[..end].rsplit_once(':')?;
            Some(Self {
                place: Some((script.to_owned(), line.parse().ok()?)),
                message: text[end + 2..].to_owned(),
            })
        });
        split.unwrap_or_else(|| Self { place: None, message: text.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Echo;

    impl Host for Echo {
        fn call(&mut self, name: &str, arguments: Vec<Datum>) -> Result<Datum, String> {
            if name == "echo" { Ok(Datum::List(arguments)) } else { Err("refused".to_owned()) }
        }
    }

    fn run(source: &str) -> Result<Datum, ScriptError> {
        let prelude = "local core = ... return function(source) return core.load('test', source, core.environment({ host = core.host }))() end";
        Sandbox::new(prelude, Limits { steps: 1_000_000, memory: 16 << 20 })?
            .call(vec![source.into()], &mut Echo)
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
    fn the_outside_world_is_not_there() {
        for name in
            ["io", "os", "debug", "require", "loadstring", "getfenv", "setfenv", "gcinfo", "collectgarbage"]
        {
            assert_eq!(run(&format!("return {name}")), Ok(Datum::Nil), "{name}");
        }
    }

    #[test]
    fn library_calls_pay_for_the_size_of_their_work() {
        let repeat = |size: u32, call: &str| {
            run(&format!(
                "local t, b = table.create({size}, 1), buffer.create({size} * 16) for _ = 1, 500 do {call} end"
            ))
        };
        for call in [
            "table.sort(t)",
            "table.find(t, 2)",
            "table.insert(t, 1, 1)",
            "table.remove(t, 1)",
            "table.move(t, 2, #t, 1)",
            "buffer.fill(b, 0, 1)",
            "buffer.copy(b, 0, b)",
        ] {
            assert_eq!(repeat(1000, call), Ok(Datum::Nil), "{call}");
            assert!(repeat(100_000, call).unwrap_err().message.contains("steps"), "{call}");
        }
        assert_eq!(repeat(100_000, "table.insert(t, 1) table.remove(t)"), Ok(Datum::Nil));
    }

    #[test]
    fn every_failure_names_the_script_and_line() {
        let cases = [
            ("while true do end", "steps"),
            ("while true do pcall(function() while true do end end) end", "steps"),
            ("coroutine.resume(coroutine.create(function() while true do end end))", "steps"),
            ("string.find(string.rep('a', 300), string.rep('a-', 30) .. 'b')", "steps"),
            ("while true do buffer.create(2e5) end", "steps"),
            ("table.move({}, 1, 2e9, 1)", "steps"),
            ("table.sort(5)", "table expected"),
            ("local function f() return 1 + f() end f()", "overflow"),
            ("local t = {} while true do table.insert(t, string.rep('x', 99999) .. #t) end", "memory"),
            ("pcall(string.rep, 'x', 1e8)", "memory"),
            ("local t = {} t.t = t host('echo', t)", "nest"),
            ("host('other')", "refused"),
            ("error({})", "table"),
            ("math.sin = nil", "readonly"),
            ("local x = = 1", "Expected"),
        ];
        for (source, cause) in cases {
            let error = run(&format!("\n{source}")).unwrap_err();
            assert!(
                error.message.contains(cause) && error.place == Some(("test".to_owned(), 2)),
                "{source}: {error}"
            );
        }
    }
}
