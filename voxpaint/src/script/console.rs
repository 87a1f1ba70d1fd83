//! Running a script as one undo step, within its limits.

use std::path::Path;
use std::time::Duration;

use voxcade_script::{Datum, Exceeded, Limits, Sandbox, ScriptError};

use super::bridge::{Bridge, Session};
use super::parameters::Parameters;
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
    session: Session,
    /// Scripts have a mask of their own, which is off until one asks for it.
    is_masked: bool,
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
        Self { output: Vec::new(), session: Session::default(), is_masked: false, limits, sandbox: None }
    }

    pub fn parameters(&mut self) -> &mut Parameters {
        &mut self.session.parameters
    }

    /// Runs a script as one undo step. If it fails, the document is as it was.
    pub fn run(&mut self, editor: &mut Editor, name: &str, source: &str) -> Result<(), ScriptError> {
        let sandbox = match self.sandbox.take() {
            Some(sandbox) => sandbox,
            None => Sandbox::new(include_str!("prelude.luau"), self.limits)?,
        };
        let names = Datum::List(vox::signatures().map(|signature| signature.name.into()).collect());
        let progress = editor.budget.progress.clone();
        sandbox.cancel_by(progress.cancel_flag());
        editor.budget = Budget::new(self.limits.work, self.limits.host_memory, progress.clone());
        let was_masked = std::mem::replace(&mut editor.is_masked, self.is_masked);
        let crossed_parts = std::mem::take(&mut editor.crosses_parts);
        self.session.parameters.declared.clear();
        let result = editor.transaction("Script", |editor| {
            // A script works on the rest pose.
            let playhead = editor.playhead.take();
            let mut bridge = Bridge::new(editor, &mut self.output, &mut self.session, Path::new(name));
            sandbox.call(vec![names, name.into(), source.into()], &mut bridge)?;
            editor.playhead = playhead;
            check_saved_size(editor, name, &self.limits)
        });
        self.is_masked = std::mem::replace(&mut editor.is_masked, was_masked);
        editor.crosses_parts = crossed_parts;
        editor.budget = Budget::unlimited(progress);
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
