//! Luau scripts, with the same operations as the tools.

mod arguments;
mod functions;

use std::path::{Component, Path};

use arguments::Arguments;
pub use functions::{FUNCTIONS, Function};
use voxcade_script::{Datum, Host, Limits, Sandbox, ScriptError};

use crate::{Editor, files};

const LIMITS: Limits = Limits { steps: 200_000_000, memory: 1 << 30 };
/// The most lines of output that are kept.
const MAX_OUTPUT: usize = 100_000;

/// Runs scripts one after another. Globals last from each to the next.
#[derive(Default)]
pub struct Console {
    /// What scripts have printed.
    pub output: Vec<String>,
    sandbox: Option<Sandbox>,
}

struct Bridge<'a> {
    editor: &'a mut Editor,
    output: &'a mut Vec<String>,
    /// The path of the script that is running.
    script: &'a Path,
}

impl Bridge<'_> {
    /// The source of a module, which must be a `.luau` file in the script's folder or below it.
    fn module(&self, name: &str) -> Result<Datum, String> {
        if !Path::new(name).components().all(|part| matches!(part, Component::CurDir | Component::Normal(_)))
        {
            return Err(format!("`{name}` is outside the script's folder, so it cannot be required"));
        }
        let path = self.script.with_file_name(format!("{}.luau", name.trim_start_matches("./")));
        files::read_text(&path).map(Datum::Text)
    }
}

impl Host for Bridge<'_> {
    fn call(&mut self, name: &str, values: Vec<Datum>) -> Result<Datum, String> {
        let mut arguments = Arguments::new(values);
        if name == "require" {
            return self.module(&arguments.text().map_err(|problem| format!("require(name): {problem}"))?);
        }
        let Some(function) = FUNCTIONS.iter().find(|function| function.name == name) else {
            self.output.extend(arguments.text().ok().filter(|_| self.output.len() < MAX_OUTPUT));
            return Ok(Datum::Nil);
        };
        let result =
            (function.run)(self.editor, &mut arguments).and_then(|result| arguments.end().map(|()| result));
        result.map_err(|problem| format!("vox.{name}({}): {problem}", function.parameters))
    }
}

impl Console {
    /// Runs a script as one undo step. If it fails, the document is as it was.
    pub fn run(&mut self, editor: &mut Editor, name: &str, source: &str) -> Result<(), ScriptError> {
        let sandbox =
            self.sandbox.take().map_or_else(|| Sandbox::new(include_str!("prelude.luau"), LIMITS), Ok)?;
        let names = Datum::List(FUNCTIONS.iter().map(|function| function.name.into()).collect());
        let result = editor.perform("Script", |editor| {
            sandbox.call(
                vec![names, name.into(), source.into()],
                &mut Bridge { editor, output: &mut self.output, script: Path::new(name) },
            )
        });
        self.sandbox = Some(sandbox);
        result.map(drop)
    }
}

/// A line for each function of `vox`.
pub fn help() -> Vec<String> {
    let line =
        |function: &Function| format!("vox.{}({})  {}", function.name, function.parameters, function.help);
    FUNCTIONS.iter().map(line).collect()
}
