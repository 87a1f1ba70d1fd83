//! Luau scripts. The VM keeps nothing from one call to the next: each handler is handed its state from
//! the tables, and what it changed is written back. So a snapshot needs no help from a script.

mod api;
mod console;
mod fields;
mod jobs;
mod members;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use jobs::{Happening, run_handlers, run_updates};
pub use members::SystemTable;
use voxcade_defs::{EntityId, Kind, Name};
use voxcade_script::{Datum, Declaration, Modules, ScriptError};

use crate::{Content, MAX_ENTITIES, World};

/// A game's scripts, loaded. A script that failed to load stops the run only when it is needed.
pub struct Runtime {
    modules: Modules,
    declarations: BTreeMap<String, Result<Declaration, ScriptError>>,
}

impl Runtime {
    /// Loads the scripts of `content`, and an `extra` one by its name and source.
    fn load(content: &Content, extra: Option<(&str, String)>) -> Result<Self, ScriptError> {
        let source = |name: &String| Some((name.clone(), content.text(Kind::Script, name)?.to_owned()));
        let mut sources: BTreeMap<_, _> = content.names(Kind::Script).filter_map(source).collect();
        sources.extend(extra.map(|(name, source)| (name.to_owned(), source)));
        let names: Vec<_> = sources.keys().cloned().collect();
        let modules = Modules::new(sources)?;
        let declarations = names.into_iter().map(|name| (name.clone(), modules.declaration(&name))).collect();
        Ok(Self { modules, declarations })
    }

    fn declaration(&self, script: &Name) -> Result<&Declaration, String> {
        self.declarations
            .get(&**script)
            .ok_or_else(|| format!("there is no script named `{script}`"))?
            .as_ref()
            .map_err(ScriptError::to_string)
    }
}

impl World {
    fn runtime(&mut self) -> Result<Rc<Runtime>, String> {
        let runtime = self
            .runtime
            .clone()
            .map_or_else(|| Runtime::load(&self.content, None).map(Rc::new), Ok)
            .map_err(|error| error.to_string())?;
        Ok(self.runtime.insert(runtime).clone())
    }
}

/// An entity as scripts see it: a number, so that it is plain data and sorts the same everywhere.
fn entity_datum(id: EntityId) -> Datum {
    if id == EntityId::default() {
        Datum::Nil
    } else {
        Datum::Number(f64::from(id.generation) * MAX_ENTITIES as f64 + f64::from(id.index))
    }
}

fn entity_of(number: f64) -> EntityId {
    let (number, slots) = (number as u64, MAX_ENTITIES as u64);
    EntityId { index: (number % slots) as u32, generation: (number / slots).try_into().unwrap_or(0) }
}

fn table<const N: usize>(fields: [(&str, Datum); N]) -> Datum {
    Datum::Map(fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}
