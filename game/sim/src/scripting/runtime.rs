//! A game's scripts, loaded into a VM.

use std::collections::BTreeMap;

use voxcade_defs::{Kind, Name};
use voxcade_script::{CallError, Declaration, Modules, ScriptError};

use crate::content::Content;

/// A script that failed to load stops the run only when it is needed.
pub struct Runtime {
    pub(super) modules: Modules,
    declarations: BTreeMap<String, Result<Declaration, ScriptError>>,
}

impl Runtime {
    /// Loads the scripts of `content`, and an `extra` one by its name and source.
    pub fn load(content: &Content, extra: Option<(&str, String)>) -> Result<Self, ScriptError> {
        let mut sources = BTreeMap::new();
        for name in content.names(Kind::Script) {
            if let Some(source) = content.text(Kind::Script, name) {
                sources.insert(name.clone(), source.to_owned());
            }
        }
        if let Some((name, source)) = extra {
            sources.insert(name.to_owned(), source);
        }
        let names: Vec<_> = sources.keys().cloned().collect();
        let modules = Modules::with_limits(sources, content.script_limits)?;
        let mut declarations = BTreeMap::new();
        for name in names {
            let declaration = modules.declaration(&name, &|table, meter| content.read_table(table, meter));
            declarations.insert(name, declaration);
        }
        Ok(Self { modules, declarations })
    }

    pub fn declaration(&self, script: &Name) -> Result<&Declaration, CallError> {
        match self.declarations.get(&**script) {
            Some(loaded) => loaded.as_ref().map_err(CallError::refused),
            None => Err(CallError::Refused(format!("there is no script named `{script}`"))),
        }
    }
}
