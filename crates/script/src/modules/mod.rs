//! A game's scripts: loading them as modules that can keep no state, and running their handlers.

mod declaration;

use std::collections::BTreeMap;

pub use declaration::{Declaration, Property, PropertyType};

use crate::{Datum, Host, Limits, Sandbox, ScriptError};

/// For one round of handlers, and for the loading of one module.
const LIMITS: Limits = Limits { steps: 10_000_000, memory: 128 << 20 };

/// The Luau types of `world` and of scripts, without those of the components.
pub const WORLD_TYPES: &str = include_str!("world.d.luau");

/// The scripts of a game, in one VM.
pub struct Modules {
    sandbox: Sandbox,
    sources: BTreeMap<String, String>,
}

/// While a module loads, it can only `require` others.
struct Loader<'a>(&'a BTreeMap<String, String>);

impl Host for Loader<'_> {
    fn call(&mut self, name: &str, arguments: Vec<Datum>) -> Result<Datum, String> {
        match (name, &arguments[..]) {
            ("[find]", [Datum::Text(wanted), Datum::Text(from)]) => {
                find(self.0, wanted, from).map(Datum::from)
            }
            ("[source]", [Datum::Text(name)]) => {
                Ok(self.0.get(name).map_or(Datum::Nil, |source| source.as_str().into()))
            }
            ("print", _) => Ok(Datum::Nil),
            _ => Err(format!(
                "`{name}` cannot be used while a script loads, because that happens again after every restore; use it in a handler"
            )),
        }
    }
}

/// The module that `wanted` means in the script `from`: a path from there, a full name or a last part.
fn find<'a>(sources: &'a BTreeMap<String, String>, wanted: &str, from: &str) -> Result<&'a str, String> {
    let mut path: Vec<&str> = from.split('/').collect();
    path.pop();
    for part in wanted.split('/').filter(|&part| part != ".") {
        if part == ".." { path.pop().map_or((), drop) } else { path.push(part) }
    }
    let mut by_last_part = sources.keys().filter(|name| name.rsplit('/').next() == Some(wanted));
    let only = by_last_part.next().filter(|_| by_last_part.next().is_none());
    let found = sources
        .get_key_value(&path.join("/"))
        .or(sources.get_key_value(wanted))
        .map(|entry| entry.0)
        .or(only);
    found.map(String::as_str).ok_or_else(|| format!("no one script is named `{wanted}`"))
}

impl Modules {
    /// Takes the source of each script by its name. Nothing runs yet.
    pub fn new(sources: BTreeMap<String, String>) -> Result<Self, ScriptError> {
        Ok(Self { sandbox: Sandbox::new(include_str!("prelude.luau"), LIMITS)?, sources })
    }

    /// Compiles a script without running it.
    pub fn compile(&self, name: &str) -> Result<(), ScriptError> {
        self.sandbox.call(vec!["compile".into(), name.into()], &mut Loader(&self.sources)).map(drop)
    }

    /// Loads a script, and returns what it declares.
    pub fn declaration(&self, name: &str) -> Result<Declaration, ScriptError> {
        let declared = self.sandbox.call(vec!["declare".into(), name.into()], &mut Loader(&self.sources));
        let placed =
            |error: ScriptError| ScriptError { place: error.place.or(Some((name.to_owned(), 1))), ..error };
        declared.and_then(|datum| Ok(Declaration::read(datum)?)).map_err(placed)
    }

    /// Runs handlers of loaded scripts until there are no more.
    ///
    /// The host is asked `[next]` with the last job's result. It answers nil, or a list: the script,
    /// the handler's name, and the handler's arguments. A job's result is its first argument after the call.
    pub fn run(&self, host: &mut dyn Host) -> Result<(), ScriptError> {
        self.sandbox.call(vec!["run".into()], host).map(drop)
    }
}
