//! A game's scripts: loading them as modules that can keep no state, and running their handlers.

mod declaration;

use std::collections::BTreeMap;
use std::time::Duration;

use declaration::read_texts;
pub use declaration::{Declaration, HANDLERS, Property, PropertyType, Wanted};

use crate::{CallError, Datum, Host, Limits, Meter, Sandbox, ScriptError};

/// For one round of handlers, and for the loading of one module.
pub const GAME_LIMITS: Limits = Limits {
    steps: 10_000_000,
    work: 200_000_000,
    memory: 128 << 20,
    host_memory: 512 << 20,
    overtime: Duration::from_secs(4),
};

impl Default for Limits {
    fn default() -> Self {
        GAME_LIMITS
    }
}

/// The Luau types of `world` and of scripts, without those of the components. The simulation generates
/// the file from its functions, so that voxbake can write the types without linking it.
pub const WORLD_TYPES: &str = include_str!("world.d.luau");

/// The scripts of a game, in one VM.
pub struct Modules {
    sandbox: Sandbox,
    sources: BTreeMap<String, String>,
}

/// Gives the [`table_datum`](crate::table_datum) of the table that a script names.
pub type ReadTable<'a> = &'a dyn Fn(&str, &Meter) -> Result<Datum, CallError>;

/// While a module loads, it can only `require` others and read tables.
struct Loader<'a> {
    sources: &'a BTreeMap<String, String>,
    read_table: Option<ReadTable<'a>>,
}

impl Host for Loader<'_> {
    fn call(&mut self, name: &str, arguments: Vec<Datum>, meter: &Meter) -> Result<Datum, CallError> {
        match (name, &arguments[..]) {
            ("[find]", [Datum::Text(wanted), Datum::Text(from)]) => {
                required_script(self.sources, wanted, from).map(Datum::from)
            }
            ("[source]", [Datum::Text(name)]) => {
                Ok(self.sources.get(name).map_or(Datum::Nil, |source| source.as_str().into()))
            }
            ("table", [Datum::Text(name)]) if let Some(read_table) = self.read_table => {
                read_table(name, meter)
            }
            ("table", _) => Err(CallError::refused("`world.table` takes the name of a table")),
            ("print", _) => Ok(Datum::Nil),
            _ => Err(CallError::Refused(format!(
                "`{name}` cannot be used while a script loads, because that happens again after every restore; use it in a handler"
            ))),
        }
    }
}

/// The module that `wanted` means in the script `from`: a path from there, a full name or a last part.
pub fn required_script<'a>(
    sources: &'a BTreeMap<String, String>,
    wanted: &str,
    from: &str,
) -> Result<&'a str, CallError> {
    let mut path: Vec<&str> = from.split('/').collect();
    path.pop();
    for part in wanted.split('/').filter(|&part| part != ".") {
        if part == ".." {
            path.pop();
        } else {
            path.push(part);
        }
    }
    for full_name in [&path.join("/"), wanted] {
        if let Some((name, _)) = sources.get_key_value(full_name) {
            return Ok(name);
        }
    }
    let mut by_last_part = sources.keys().filter(|name| name.rsplit('/').next() == Some(wanted));
    match (by_last_part.next(), by_last_part.next()) {
        (Some(only), None) => Ok(only),
        _ => Err(CallError::Refused(format!("no one script is named `{wanted}`"))),
    }
}

impl Modules {
    /// Takes the source of each script by its name. Nothing runs yet.
    pub fn new(sources: BTreeMap<String, String>) -> Result<Self, ScriptError> {
        Self::with_limits(sources, GAME_LIMITS)
    }

    /// The same, with other limits than [`GAME_LIMITS`].
    pub fn with_limits(sources: BTreeMap<String, String>, limits: Limits) -> Result<Self, ScriptError> {
        Ok(Self { sandbox: Sandbox::new(include_str!("prelude.luau"), limits)?, sources })
    }

    /// Compiles a script without running it.
    pub fn compile(&self, name: &str) -> Result<(), ScriptError> {
        let mut loader = Loader { sources: &self.sources, read_table: None };
        self.sandbox.call(vec!["compile".into(), name.into()], &mut loader).map(drop)
    }

    /// Loads a script, and returns what it declares.
    pub fn declaration(&self, name: &str, read_table: ReadTable) -> Result<Declaration, ScriptError> {
        let mut loader = Loader { sources: &self.sources, read_table: Some(read_table) };
        let declared = self.sandbox.call(vec!["declare".into(), name.into()], &mut loader);
        let placed = |error: ScriptError, line: Option<u32>| ScriptError {
            place: error.place.or(Some((name.to_owned(), line.unwrap_or(1)))),
            ..error
        };
        Declaration::read(declared.map_err(|error| placed(error, None))?).map_err(|error| {
            let line = self.sources.get(name).and_then(|source| error.line_in(source));
            placed(error.to_string().into(), line)
        })
    }

    /// The globals that a script has, each with its keys if it is a library.
    pub fn globals(&self) -> Result<BTreeMap<String, Vec<String>>, ScriptError> {
        let mut loader = Loader { sources: &self.sources, read_table: None };
        let globals =
            self.sandbox.call(vec!["globals".into()], &mut loader)?.into_fields().unwrap_or_default();
        Ok(globals.into_iter().map(|(name, keys)| (name, read_texts(keys).unwrap_or_default())).collect())
    }

    /// Runs handlers of loaded scripts until there are no more.
    ///
    /// The host is asked `[next]` with the last job's result. It answers nil, or a list: the script,
    /// the handler's name, and the handler's arguments. A job's result is its first argument after the call.
    ///
    /// For `batch`, the first argument gives the bytes of each column, and [`Host::fill`] is asked for them.
    /// A last item lists the columns that go to [`Host::store`] afterwards. It has no result.
    pub fn run(&self, host: &mut dyn Host) -> Result<(), ScriptError> {
        self.sandbox.call(vec!["run".into()], host).map(drop)
    }

    /// Gives a line and a key to an error that [`Self::run`] met in a job's result. `given` is that job's
    /// first argument as it was handed over.
    ///
    /// The host is asked `[keeps]` with a key and a value, and says whether it could keep them. The handler
    /// may run a second time, so the host must undo what that does.
    pub fn place_error(&self, error: ScriptError, given: Datum, host: &mut dyn Host) -> ScriptError {
        let Ok(Datum::List(found)) = self.sandbox.call(vec!["blame".into(), given], host) else {
            return error;
        };
        match &found[..] {
            [Datum::Text(place), Datum::Text(key)] if !error.message.contains(&format!("{key}`")) => {
                ScriptError::parse(&format!("{place}the property `{key}`: {error}"))
            }
            [Datum::Text(place), ..] => ScriptError::parse(&format!("{place}{error}")),
            _ => error,
        }
    }
}
