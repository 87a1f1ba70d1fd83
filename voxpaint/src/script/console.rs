//! Running a script as one undo step, within its limits.

use std::path::Path;
use std::time::Duration;

use voxcade_script::{Datum, Exceeded, Limits, Sandbox, ScriptError};

use super::bridge::Bridge;
use super::vox;
use crate::document::Document;
use crate::editor::{Budget, Editor};

pub const LIMITS: Limits = Limits {
    steps: 200_000_000,
    work: 1_000_000_000,
    memory: 1 << 30,
    host_memory: 1 << 30,
    overtime: Duration::from_secs(10),
};

/// What a voxel takes in a `.vox` file, and in memory on its way there.
const SAVED_VOXEL_BYTES: usize = 4;

/// Runs scripts one after another. Globals last from each to the next.
pub struct Console {
    /// What scripts have printed.
    pub output: Vec<String>,
    limits: Limits,
    sandbox: Option<Sandbox>,
}

impl Default for Console {
    fn default() -> Self {
        Self::new(LIMITS)
    }
}

impl Console {
    pub fn new(limits: Limits) -> Self {
        Self { output: Vec::new(), limits, sandbox: None }
    }

    /// Runs a script as one undo step. If it fails, the document is as it was.
    pub fn run(&mut self, editor: &mut Editor, name: &str, source: &str) -> Result<(), ScriptError> {
        let sandbox = match self.sandbox.take() {
            Some(sandbox) => sandbox,
            None => Sandbox::new(include_str!("prelude.luau"), self.limits)?,
        };
        let names = Datum::List(vox::signatures().map(|signature| signature.name.into()).collect());
        editor.budget = Budget::new(self.limits.work, self.limits.host_memory);
        let result = editor.transaction("Script", |editor| {
            let mut bridge = Bridge { editor, output: &mut self.output, script: Path::new(name) };
            sandbox.call(vec![names, name.into(), source.into()], &mut bridge)?;
            check_saved_size(editor, name, &self.limits)
        });
        editor.budget = Budget::unlimited();
        self.sandbox = Some(sandbox);
        result
    }
}

/// Copies share their memory until they are saved, so a small document can be too large to save.
fn check_saved_size(editor: &Editor, name: &str, limits: &Limits) -> Result<(), ScriptError> {
    let max_added = limits.host_memory / SAVED_VOXEL_BYTES;
    // Counting is slow, and a voxel takes at least a byte.
    let bytes: usize = editor.document.cels.iter().map(|cel| cel.cells.bytes()).sum();
    if bytes <= max_added || saved_voxels(&editor.document) <= saved_voxels(editor.committed()) + max_added {
        return Ok(());
    }
    let exceeded = Exceeded::Memory { vm: limits.memory, host: limits.host_memory };
    Err(format!("{name}: {exceeded}; it added more than {max_added} voxels").into())
}

fn saved_voxels(document: &Document) -> usize {
    document.cels_in_use().into_iter().map(|cel| document.cels[cel].cells.count()).sum()
}
