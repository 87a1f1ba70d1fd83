//! The `include` or the `exclude` patterns of all packs as one list, so that a name is matched only once.

use crate::pattern::{Pattern, PatternError, Patterns};

/// Where a pattern is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackPattern {
    pub pack: usize,
    /// In that pack's list.
    pub index: usize,
}

#[derive(Default)]
pub struct PackPatterns {
    patterns: Patterns,
    /// One for each pattern.
    places: Vec<PackPattern>,
}

impl PackPatterns {
    pub fn new(by_pack: Vec<Vec<Pattern>>) -> Result<Self, PatternError> {
        let mut places = Vec::new();
        for (pack, patterns) in by_pack.iter().enumerate() {
            places.extend((0..patterns.len()).map(|index| PackPattern { pack, index }));
        }
        Ok(Self { patterns: Patterns::new(&by_pack.concat())?, places })
    }

    pub fn all(&self) -> &[PackPattern] {
        &self.places
    }

    /// Each that matches a name or a folder above it, perhaps more than once.
    pub fn matching(&self, name: &str) -> impl Iterator<Item = PackPattern> + use<'_> {
        self.patterns.matching(name).into_iter().map(|index| self.places[index])
    }

    /// The indices of the packs that match either name, in order.
    pub fn packs_matching(&self, names: [&str; 2]) -> Vec<usize> {
        let matching = names.into_iter().flat_map(|name| self.matching(name));
        let mut packs: Vec<usize> = matching.map(|pattern| pattern.pack).collect();
        packs.sort_unstable();
        packs.dedup();
        packs
    }
}
