//! The painter's side of a script's calls: `require`, `print` and the functions of `vox`.

use std::path::{Component, Path};

use voxcade_script::{Arguments, CallError, Datum, Host, Meter, Signature};

use super::arguments::spread;
use super::vox;
use crate::editor::Editor;
use crate::files;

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

pub struct Bridge<'a> {
    pub editor: &'a mut Editor,
    pub output: &'a mut Vec<String>,
    /// The path of the script that is running.
    pub script: &'a Path,
}

impl Host for Bridge<'_> {
    fn call(&mut self, name: &str, values: Vec<Datum>, meter: &Meter) -> Result<Datum, CallError> {
        let mut arguments = Arguments::new(spread(values));
        match name {
            "require" => self.read_module(&arguments.read::<String>()?, meter),
            "print" => self.print(arguments.read()?, meter),
            _ => self.call_vox(name, &mut arguments, meter),
        }
    }
}

impl Bridge<'_> {
    /// The source of a module, which must be a `.luau` file in the script's folder or below it.
    fn read_module(&self, name: &str, meter: &Meter) -> Result<Datum, CallError> {
        let goes_down = |part| matches!(part, Component::CurDir | Component::Normal(_));
        if !Path::new(name).components().all(goes_down) {
            let reason = format!("`{name}` is outside the script's folder, so it cannot be required");
            return Err(CallError::Refused(reason));
        }
        let path = self.script.with_file_name(format!("{}.luau", name.trim_start_matches("./")));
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
        let result = vox::call(self.editor, name, arguments);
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
