//! The file patterns of a manifest.

use globset::{Glob, GlobBuilder, GlobSet, GlobSetBuilder};

use crate::names::{normalize, without_extension};

/// Why a pattern is refused.
#[derive(Debug, thiserror::Error)]
#[error("this is not a valid pattern: {}", .0.kind())]
pub struct PatternError(#[from] globset::Error);

/// A glob that ignores case. One without a `/` matches at any depth, and one that matches a folder
/// matches all that is in it.
pub struct Pattern(Glob);

impl Pattern {
    pub fn new(written: &str) -> Result<Self, PatternError> {
        let pattern = normalize(written).to_lowercase();
        let pattern = pattern.trim_end_matches('/');
        let depth = if pattern.contains('/') { "" } else { "**/" };
        let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
        Ok(Self(GlobBuilder::new(&format!("{depth}{pattern}")).literal_separator(true).build()?))
    }
}

/// Patterns that are tried all at once, so that a path costs little more for there being many.
#[derive(Default)]
pub struct Patterns(GlobSet);

impl Patterns {
    pub fn new(patterns: Vec<Pattern>) -> Result<Self, PatternError> {
        let mut set = GlobSetBuilder::new();
        for Pattern(glob) in patterns {
            set.add(glob);
        }
        Ok(Self(set.build()?))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether one matches `path` or a folder above it.
    pub fn matches(&self, path: &str) -> bool {
        !self.0.is_empty() && with_folders(&path.to_lowercase()).any(|part| self.0.is_match(part))
    }

    /// The same for a file, whose extension a pattern may leave out.
    pub fn matches_file(&self, path: &str) -> bool {
        self.matches(path) || self.matches(without_extension(path))
    }

    /// The index of each that [`Self::matches`], perhaps more than once.
    pub fn matching(&self, path: &str) -> Vec<usize> {
        with_folders(&path.to_lowercase()).flat_map(|part| self.0.matches(part)).collect()
    }

    /// The indices of those that match a file, in order.
    pub fn matching_file(&self, path: &str) -> Vec<usize> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let mut indices = self.matching(path);
        indices.extend(self.0.matches(without_extension(path).to_lowercase()));
        indices.sort_unstable();
        indices.dedup();
        indices
    }
}

/// Each folder above `path`, and then `path`.
fn with_folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end]).chain([path])
}
