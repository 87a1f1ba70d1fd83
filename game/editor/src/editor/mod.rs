//! The editor without its panels. Each other file here adds the edits of one kind of definition.

mod definitions;
mod events;
mod levels;
mod own_events;
mod player;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use pipeline::{AssetId, Diagnostic};
pub use player::Player;
use player::Playing;
use serde_json::Value;
use voxcade_defs::{Kind, Step};

use crate::baked::Baked;
use crate::baker::{Bake, Baker};
use crate::error::EditError;
use crate::plan::Plan;
use crate::rehearsal::Rehearsal;
use crate::sources::{Folder, Gesture, Sources, is_edited};

#[derive(Clone, Default)]
pub struct Options {
    /// The source folder.
    pub dir: PathBuf,
    /// The packs that it is a mod of.
    pub base: Vec<PathBuf>,
    pub cache: Option<PathBuf>,
    /// The level to start with, if not the first.
    pub level: Option<String>,
}

/// An error or a warning of the last bake.
pub struct Problem {
    pub diagnostic: Diagnostic,
    /// The definition that it is in, and the way to it within that.
    pub place: Option<(AssetId, Vec<Step>)>,
}

pub struct Editor {
    /// The indices of the events that edits apply to.
    pub selection: BTreeSet<usize>,
    /// What the user should be told of the last thing that they did.
    pub notice: Option<String>,
    dir: PathBuf,
    sources: Sources,
    baker: Baker,
    baked: Baked,
    has_baked: bool,
    /// Whether `baked` is of a bake with no error.
    is_baked_whole: bool,
    files: BTreeMap<AssetId, PathBuf>,
    problems: Vec<Problem>,
    /// Its name is empty while there is none.
    level: AssetId,
    plan: Plan,
    playing: Playing,
    rehearsal: Option<Rehearsal>,
}

impl Editor {
    /// It returns at once. The level is there once [`Self::update`] has met the first bake.
    pub fn open(options: Options) -> Result<Self, EditError> {
        // The bake names its files without a leading `./`.
        let dir = options.dir.strip_prefix(".").unwrap_or(&options.dir).to_owned();
        if !options.dir.is_dir() {
            return Err(Diagnostic::error(&options.dir, "there is no such folder of sources").into());
        }
        let bake = pipeline::Options {
            dir: options.dir.clone(),
            base: options.base,
            cache: options.cache,
            ..Default::default()
        };
        let baker = Baker::start(bake).map_err(|cause| {
            Diagnostic::error(&std::env::temp_dir(), format!("cannot write there: {cause}"))
        })?;
        Ok(Self {
            selection: BTreeSet::new(),
            notice: None,
            sources: Sources::new(&dir),
            dir: options.dir,
            baker,
            baked: Baked::default(),
            has_baked: false,
            is_baked_whole: false,
            files: BTreeMap::new(),
            problems: Vec::new(),
            level: AssetId { kind: Kind::Level, name: options.level.unwrap_or_default() },
            plan: Plan::default(),
            playing: Playing::default(),
            rehearsal: None,
        })
    }

    /// Takes in what the threads have done, and says whether the files have been baked again.
    pub fn update(&mut self) -> bool {
        if let Some(rehearsal) = &mut self.rehearsal {
            rehearsal.update();
            // In a drag, each bake would otherwise cut off the sketch of the one before.
            if rehearsal.is_sketching() {
                return false;
            }
        }
        let Some(bake) = self.baker.take() else { return false };
        self.take_bake(bake);
        true
    }

    fn take_bake(&mut self, bake: Bake) {
        self.has_baked = true;
        self.files = bake.sources;
        let definitions = self.files.iter().filter(|(id, _)| is_edited(id.kind));
        self.sources.refresh(definitions.map(|(_, path)| path));
        self.sources.take_news();
        let is_whole = !bake.diagnostics.iter().any(Diagnostic::is_error);
        self.problems = bake.diagnostics.into_iter().map(|diagnostic| self.locate(diagnostic)).collect();
        self.problems.sort_by_key(|problem| std::cmp::Reverse(problem.diagnostic.severity));
        let mut is_new = false;
        if let Some(content) = bake.content
            && (is_whole || !self.is_baked_whole)
        {
            is_new = !std::sync::Arc::ptr_eq(&content, &self.baked.content);
            self.is_baked_whole = is_whole;
            self.baked = Baked::new(content, bake.base, bake.art_revision);
        }
        if is_new {
            self.rehearse();
        }
        self.follow_files();
    }

    fn locate(&self, diagnostic: Diagnostic) -> Problem {
        let location = diagnostic.location.as_ref();
        let place = location.and_then(|location| self.folder().locate(&diagnostic.path, location));
        Problem { diagnostic, place }
    }

    /// Reads the level again. The selection goes if other events may now have its indices.
    fn follow_files(&mut self) {
        let levels = self.levels();
        if !levels.contains(&self.level.name) {
            let meant = self.baked.resolve(Kind::Level, &self.level.name).name;
            if !levels.contains(&meant) && !meant.is_empty() && self.sources.redo_label().is_none() {
                self.notice = Some(format!("There is no level named `{meant}`."));
            }
            let first = levels.first().cloned().unwrap_or_default();
            return self.open_level(if levels.contains(&meant) { &meant } else { &first });
        }
        let plan = Plan::of(self.folder(), &self.baked, &self.level);
        if plan.events.len() != self.plan.events.len() {
            self.selection.clear();
        }
        self.plan = plan;
    }

    /// Makes an edit, or says why not. Returns whether it was made.
    fn edit(
        &mut self,
        label: &str,
        gesture: Option<Gesture>,
        edit: impl FnOnce(&mut Folder, &Baked) -> Result<(), EditError>,
    ) -> bool {
        let result = self.sources.edit(label, gesture, |folder| edit(folder, &self.baked));
        self.after_edit(result)
    }

    fn after_edit(&mut self, result: Result<(), EditError>) -> bool {
        self.notice = result.as_ref().err().map(ToString::to_string);
        if self.sources.take_news() {
            self.baker.request();
            self.follow_files();
        }
        result.is_ok()
    }

    pub fn undo(&mut self) {
        let result = self.sources.undo();
        self.after_edit(result);
    }

    pub fn redo(&mut self) {
        let result = self.sources.redo();
        self.after_edit(result);
    }

    /// Takes back what a gesture has done so far, and ignores the rest of it.
    pub fn cancel(&mut self, gesture: Gesture) {
        let result = self.sources.cancel(gesture);
        self.after_edit(result);
    }

    /// Whether a gesture was cancelled, or a file has changed under it.
    pub fn is_over(&self, gesture: Gesture) -> bool {
        self.sources.is_over(gesture)
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.sources.undo_label()
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.sources.redo_label()
    }

    fn folder(&self) -> &Folder {
        self.sources.folder()
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn baked(&self) -> &Baked {
        &self.baked
    }

    /// Whether the first bake is done.
    pub fn has_baked(&self) -> bool {
        self.has_baked
    }

    /// Whether an edit has yet to be baked.
    pub fn is_baking(&self) -> bool {
        self.baker.is_busy()
    }

    /// Errors first.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The errors within a definition, each with the way to it.
    pub fn mistakes_in(&self, id: &AssetId) -> impl Iterator<Item = (&[Step], &Diagnostic)> {
        self.problems.iter().filter(|problem| problem.diagnostic.is_error()).filter_map(move |problem| {
            let (own, path) = problem.place.as_ref()?;
            (own == id).then_some((&path[..], &problem.diagnostic))
        })
    }

    /// The file that something comes from, unless it is a base pack's.
    pub fn file_of(&self, id: &AssetId) -> Option<&Path> {
        self.folder().home(id).or_else(|| self.files.get(id).map(PathBuf::as_path))
    }

    pub fn level(&self) -> &AssetId {
        &self.level
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// `None` while the level is in no pack.
    pub fn rehearsal(&self) -> Option<&Rehearsal> {
        self.rehearsal.as_ref()
    }

    pub fn rehearsal_mut(&mut self) -> Option<&mut Rehearsal> {
        self.rehearsal.as_mut()
    }
}

/// A number as an author would write it, to a thousandth.
fn number(value: f32) -> Value {
    let rounded = (f64::from(value) * 1000.0).round() / 1000.0;
    if rounded.fract() == 0.0 { Value::from(rounded as i64) } else { Value::from(rounded) }
}

fn vector(value: glam::Vec3) -> Value {
    value.to_array().map(number).into_iter().collect()
}
