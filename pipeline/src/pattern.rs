//! The file patterns of a manifest.
//!
//! A set of globs tries many of them one by one. So a long list is parted by a piece of plain text from each
//! pattern, and a path meets only the patterns whose piece it holds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use aho_corasick::AhoCorasick;
use foldhash::HashMap;
use globset::{Glob, GlobBuilder, GlobSet};

use crate::names::{normalize, without_extension};

/// Up to this many patterns are not worth parting.
const FEW: usize = 32;

/// Why a pattern is refused.
#[derive(Debug, thiserror::Error)]
#[error("this is not a valid pattern: {}", .0.kind())]
pub struct PatternError(#[from] globset::Error);

/// A glob that ignores case. One without a `/` matches at any depth, and one that matches a folder
/// matches all that is in it.
#[derive(Clone)]
pub struct Pattern(Glob);

impl Pattern {
    pub fn new(written: &str) -> Result<Self, PatternError> {
        let pattern = normalize(written).to_lowercase();
        let pattern = pattern.trim_end_matches('/');
        let depth = if pattern.contains('/') { "" } else { "**/" };
        let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
        Ok(Self(GlobBuilder::new(&format!("{depth}{pattern}")).literal_separator(true).build()?))
    }

    /// What every path that it matches starts with, in small letters.
    pub fn start(&self) -> &str {
        self.0.glob().split(['*', '?', '[', '{']).next().unwrap_or_default()
    }

    /// Pieces of text that every path which it matches holds. Those between brackets or braces are left out.
    fn pieces(&self) -> Vec<&str> {
        let glob = self.0.glob();
        let before = glob.find(['[', '{']).map_or(glob, |start| &glob[..start]);
        let after = glob[before.len()..].rsplit_once([']', '}']).map_or("", |(_, after)| after);
        let pieces = before.split(['*', '?']).chain(after.split(['*', '?']));
        // `**/` may stand for no folder at all.
        pieces.map(|piece| piece.trim_matches('/')).filter(|piece| !piece.is_empty()).collect()
    }
}

/// Patterns that are tried together.
#[derive(Default)]
struct Group {
    globs: GlobSet,
    /// Those of its patterns in the whole list.
    indices: Vec<usize>,
}

impl Group {
    fn new(all: &[Pattern], indices: Vec<usize>) -> Result<Self, PatternError> {
        Ok(Self { globs: GlobSet::new(indices.iter().map(|&index| &all[index].0))?, indices })
    }
}

/// Patterns that are tried all at once, so that a path costs little more for there being many.
#[derive(Default)]
pub struct Patterns {
    count: usize,
    /// Tried on every path.
    general: Group,
    /// Finds the piece of each of `by_piece`.
    pieces: Option<AhoCorasick>,
    by_piece: Vec<Group>,
}

impl Patterns {
    pub fn new(patterns: &[Pattern]) -> Result<Self, PatternError> {
        let count = patterns.len();
        if count > FEW {
            let mut groups = group_by_rarest_piece(patterns);
            let general = Group::new(patterns, groups.remove("").unwrap_or_default())?;
            if let Ok(pieces) = AhoCorasick::new(groups.keys()) {
                let by_piece = groups.into_values().map(|indices| Group::new(patterns, indices));
                let by_piece = by_piece.collect::<Result<_, _>>()?;
                return Ok(Self { count, general, pieces: Some(pieces), by_piece });
            }
        }
        Ok(Self { count, general: Group::new(patterns, (0..count).collect())?, ..Self::default() })
    }

    /// Whether one matches `path` or a folder above it.
    pub fn matches(&self, path: &str) -> bool {
        if self.count == 0 {
            return false;
        }
        let path = path.to_lowercase();
        self.groups_for(&path).any(|group| with_folders(&path).any(|part| group.globs.is_match(part)))
    }

    /// The same for a file, whose extension a pattern may leave out.
    pub fn matches_file(&self, path: &str) -> bool {
        self.matches(path) || self.matches(without_extension(path))
    }

    /// The index of each that [`Self::matches`], perhaps more than once.
    pub fn matching(&self, path: &str) -> Vec<usize> {
        let mut indices = Vec::new();
        if self.count > 0 {
            let path = path.to_lowercase();
            self.add_matching(&path, with_folders(&path), &mut indices);
        }
        indices
    }

    /// The indices of those that match a file, in order.
    pub fn matching_file(&self, path: &str) -> Vec<usize> {
        let mut indices = self.matching(path);
        if self.count > 0 {
            let name = without_extension(path).to_lowercase();
            self.add_matching(&name, std::iter::once(&*name), &mut indices);
        }
        indices.sort_unstable();
        indices.dedup();
        indices
    }

    /// Each of `parts` is a start of `path`.
    fn add_matching<'a>(
        &self,
        path: &str,
        parts: impl Iterator<Item = &'a str> + Clone,
        indices: &mut Vec<usize>,
    ) {
        for group in self.groups_for(path) {
            let matched = parts.clone().flat_map(|part| group.globs.matches(part));
            indices.extend(matched.map(|index| group.indices[index]));
        }
    }

    fn groups_for(&self, path: &str) -> impl Iterator<Item = &Group> {
        let found = self.pieces.iter().flat_map(move |pieces| pieces.find_overlapping_iter(path));
        let groups = found.map(|piece| &self.by_piece[piece.pattern().as_usize()]);
        groups.chain([&self.general]).filter(|group| !group.indices.is_empty())
    }
}

/// The indices of the patterns, by the piece of each that the fewest have. It is empty if there is none.
fn group_by_rarest_piece(patterns: &[Pattern]) -> BTreeMap<&str, Vec<usize>> {
    let mut counts = HashMap::<&str, usize>::default();
    for piece in patterns.iter().flat_map(Pattern::pieces) {
        *counts.entry(piece).or_default() += 1;
    }
    let mut groups = BTreeMap::<&str, Vec<usize>>::new();
    for (index, pattern) in patterns.iter().enumerate() {
        let rarest = pattern.pieces().into_iter().min_by_key(|piece| (counts[piece], Reverse(piece.len())));
        groups.entry(rarest.unwrap_or_default()).or_default().push(index);
    }
    groups
}

/// Each folder above `path`, and then `path`.
fn with_folders(path: &str) -> impl Iterator<Item = &str> + Clone {
    path.match_indices('/').map(|(end, _)| &path[..end]).chain([path])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_matches_what_its_patterns_match_one_by_one() {
        let mut seed = 1_u32;
        let mut join = |parts: &[&str]| -> String {
            let mut below = |limit: usize| {
                seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                (seed >> 16) as usize % limit
            };
            (0..=below(5)).map(|_| parts[below(parts.len())]).collect()
        };
        let syntax = ["a", "B", "é", "/", ".", ",", "*", "?", "**/", "/**", "[ab]", "[]*]", "{a,b/}", "]"];
        let patterns: Vec<_> = (0..200).filter_map(|_| Pattern::new(&join(&syntax)).ok()).collect();
        let alone: Vec<_> = patterns.chunks(1).map(|one| Patterns::new(one).unwrap()).collect();
        let together = Patterns::new(&patterns).unwrap();
        assert!(together.by_piece.len() > 20);
        let mut matches = 0;
        for _ in 0..300 {
            let path = join(&["a", "b", "A", "É", "/a", "/b", ".a", ",", "]"]);
            let expected: Vec<_> =
                (0..alone.len()).filter(|&index| alone[index].matches_file(&path)).collect();
            assert_eq!(together.matching_file(&path), expected, "{path}");
            assert_eq!(together.matches(&path), alone.iter().any(|one| one.matches(&path)), "{path}");
            matches += expected.len();
        }
        assert!(matches > 1000, "{matches}");
    }
}
