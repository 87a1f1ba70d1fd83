//! The file patterns of a manifest.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use crate::scan::normalize;

/// Globs that ignore case. One without a `/` matches at any depth, and one that matches a folder
/// matches all that is in it.
pub struct Patterns(GlobSet);

impl Patterns {
    pub fn new<'a>(patterns: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        let mut set = GlobSetBuilder::new();
        for pattern in patterns {
            let pattern = normalize(pattern).to_lowercase();
            let pattern = pattern.trim_end_matches('/');
            let depth = if pattern.contains('/') { "" } else { "**/" };
            let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
            let glob = GlobBuilder::new(&format!("{depth}{pattern}")).literal_separator(true).build();
            set.add(glob.map_err(|error| error.kind().to_string())?);
        }
        set.build().map(Self).map_err(|error| error.kind().to_string())
    }

    /// Whether one matches `path` or a folder above it.
    pub fn matches(&self, path: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let path = path.to_lowercase();
        path.match_indices('/')
            .map(|(end, _)| &path[..end])
            .chain([path.as_str()])
            .any(|part| self.0.is_match(part))
    }
}
