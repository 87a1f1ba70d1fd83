//! A build that only takes some saved files into the last one, so that its work follows the edit.
//!
//! Most saves change voxels, pixels or numbers, and nothing that another file could refer to. Naming, linking
//! and checking the project would then come to what they came to before. Each stage says for itself whether a
//! save is of that kind. If one refuses, all that was kept is dropped, and a whole build follows.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;

use crate::assemble::Choice;
use crate::cache::Cache;
use crate::catalog::Catalog;
use crate::definitions::{DefinitionState, Entered};
use crate::diagnostic::Diagnostic;
use crate::enter;
use crate::job::{self, ImportState, JobResult, Saved, Sighting};
use crate::manifest::Plan;
use crate::options::Options;
use crate::scan::{Scan, Survey};

/// A build without errors, as it was before its packs were put together.
pub struct KeptBuild {
    pub options: Options,
    pub survey: Survey,
    pub plan: Plan,
    pub imports: Vec<JobResult>,
    pub definitions: Entered,
    /// It is copied if an outcome still has it.
    pub catalog: Arc<Catalog>,
    pub diagnostics: Vec<Diagnostic>,
    pub skipped: Vec<PathBuf>,
    pub choices: Vec<Choice>,
}

impl KeptBuild {
    /// The same as a whole build of `scan` would be, if that is sure.
    pub fn amended(
        mut self,
        scan: &Scan,
        imports: &mut ImportState,
        definitions: &mut DefinitionState,
        cache: Option<&Cache>,
    ) -> Option<Self> {
        let survey = scan.survey()?;
        let saved = survey.saved_since(&self.survey, scan)?;
        if !imports.sightings.iter().all(Sighting::still_holds) {
            return None;
        }
        let mut saved: Saved = saved.into_iter().map(|source| (&*source.relative, source)).collect();
        let catalog = Arc::make_mut(&mut self.catalog);
        for [old, new] in job::import_saved(&mut self.imports, &mut saved, imports, cache)? {
            enter::replace(&old, &new, catalog)?;
        }
        let has_diagnostics: HashSet<&Path> = if saved.is_empty() {
            HashSet::default()
        } else {
            self.diagnostics.iter().map(|found| &*found.path).collect()
        };
        self.definitions.amend(
            saved.into_values(),
            |source| has_diagnostics.contains(&*source.path),
            catalog,
            definitions,
        )?;
        self.survey = survey;
        Some(self)
    }
}
