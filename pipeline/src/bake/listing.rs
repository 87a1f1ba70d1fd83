//! A look at a build's inputs, before any of them is read.

use crate::scan::{Source, scan};
use crate::stamp::Stamp;
use crate::{Diagnostic, MANIFEST_FILE, Options};

/// The files that a build may read, with their stamps.
pub struct Listing {
    pub(super) sources: Vec<Source>,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// Of the manifest and the base packs, on which all else depends.
    pub(super) settings: Option<Stamp>,
}

impl Listing {
    /// Looks at the source folder and the base packs.
    pub fn new(options: &Options) -> Self {
        let manifest = Some(options.dir.join(MANIFEST_FILE)).filter(|path| path.exists());
        let settings = Stamp::of_all(manifest.iter().chain(&options.base).map(|path| Stamp::settled(path)));
        let mut diagnostics = Vec::new();
        Self { sources: scan(&options.dir, &mut diagnostics), diagnostics, settings }
    }

    /// One stamp for all of them.
    pub(super) fn stamp(&self) -> Option<Stamp> {
        Stamp::of_all([self.settings, stamp_of(&self.sources)]).filter(|_| self.diagnostics.is_empty())
    }
}

pub fn stamp_of(sources: &[Source]) -> Option<Stamp> {
    Stamp::of_all(sources.iter().map(|source| source.stamp))
}
