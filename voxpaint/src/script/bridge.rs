//! The painter's side of a script's calls: `require`, `print` and the functions of `vox`.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use voxcade_script::{Arguments, CallError, Datum, Host, Meter, Signature};

use super::arguments::spread;
use super::parameters::{Parameters, Value};
use super::vox;
use crate::editor::Editor;
use crate::files;
use crate::tools::Font;

/// The most lines of output that are kept.
const MAX_OUTPUT: usize = 100_000;

/// The steps of any call of `vox`, and for each group around the present part.
const CALL_STEPS: usize = 5;
const DEPTH_STEPS: usize = 8;
/// The steps to word an error and raise it, which a script may catch.
const ERROR_STEPS: u64 = 300;
/// The steps to open a module, and to read and compile a byte of it.
const MODULE_STEPS: u64 = 2000;
const SOURCE_BYTE_STEPS: u64 = 10;

/// What lasts from one script to the next, besides their globals.
#[derive(Default)]
pub struct Session {
    pub font: Option<Font>,
    pub parameters: Parameters,
}

pub struct Bridge<'a> {
    pub editor: &'a mut Editor,
    pub session: &'a mut Session,
    output: &'a mut Vec<String>,
    /// The path of the script that is running.
    script: &'a Path,
    /// The script's own, while a built-in generator runs.
    outer_parameters: Option<Parameters>,
}

impl Host for Bridge<'_> {
    fn call(&mut self, name: &str, values: Vec<Datum>, meter: &Meter) -> Result<Datum, CallError> {
        let mut arguments = Arguments::new(spread(values));
        match name {
            "require" => self.read_module(&arguments.read::<String>()?, meter),
            "print" => self.print(arguments.read()?, meter),
            "endGenerator" => self.end_generator(),
            _ => self.call_vox(name, &mut arguments, meter),
        }
    }
}

impl<'a> Bridge<'a> {
    pub fn new(
        editor: &'a mut Editor,
        output: &'a mut Vec<String>,
        session: &'a mut Session,
        script: &'a Path,
    ) -> Self {
        Self { editor, session, output, script, outer_parameters: None }
    }

    /// Scripts reach only the files in their folder and below it.
    pub fn file_beside(&self, name: &str) -> Result<PathBuf, CallError> {
        let goes_down = |part| matches!(part, Component::CurDir | Component::Normal(_));
        if !Path::new(name).components().all(goes_down) {
            return Err(CallError::Refused(format!(
                "`{name}` is outside the script's folder, so it cannot be read"
            )));
        }
        Ok(self.script.with_file_name(name.trim_start_matches("./")))
    }

    pub fn begin_generator(&mut self, given: BTreeMap<String, Value>) {
        let own = Parameters { given, declared: Vec::new() };
        self.outer_parameters = Some(std::mem::replace(&mut self.session.parameters, own));
    }

    fn end_generator(&mut self) -> Result<Datum, CallError> {
        let outer = self.outer_parameters.take().unwrap_or_default();
        let Parameters { given, declared } = std::mem::replace(&mut self.session.parameters, outer);
        let names: Vec<&str> = declared.iter().map(|parameter| parameter.name.as_str()).collect();
        match given.keys().find(|name| !names.contains(&name.as_str())) {
            Some(name) => Err(CallError::Refused(format!("there is no parameter {name:?}, only {names:?}"))),
            None => Ok(Datum::Nil),
        }
    }

    fn read_module(&self, name: &str, meter: &Meter) -> Result<Datum, CallError> {
        let path = self.file_beside(name)?.with_added_extension("luau");
        let size = path.metadata().map_or(0, |metadata| metadata.len());
        meter.charge(size.saturating_mul(SOURCE_BYTE_STEPS).saturating_add(MODULE_STEPS))?;
        files::read_text(&path).map(Datum::Text).map_err(CallError::refused)
    }

    fn print(&mut self, line: String, meter: &Meter) -> Result<Datum, CallError> {
        if self.output.len() < MAX_OUTPUT {
            meter.hold(line.len())?;
            self.output.push(line);
        }
        Ok(Datum::Nil)
    }

    /// The editor counts what its operations cost, and gives up past the limits. The meter is told
    /// afterwards, also of a call that failed, and it is what ends the script.
    fn call_vox(&mut self, name: &str, arguments: &mut Arguments, meter: &Meter) -> Result<Datum, CallError> {
        let steps_before = self.editor.budget.steps();
        self.editor.budget.record(CALL_STEPS + DEPTH_STEPS * self.editor.part.len());
        let result = vox::call(self, name, arguments);
        meter.charge(self.editor.budget.steps() - steps_before)?;
        meter.check_memory(self.editor.budget.peak_bytes())?;
        let problem = match (result, arguments.end()) {
            (Ok(returned), Ok(())) => return Ok(returned),
            (Err(problem), _) | (_, Err(problem)) => problem,
        };
        meter.charge(ERROR_STEPS)?;
        let signature = vox::signatures().find(|signature| signature.name == name);
        let parameters = signature.map(Signature::parameter_names).unwrap_or_default();
        Err(CallError::Refused(format!("vox.{name}({parameters}): {problem}")))
    }
}
