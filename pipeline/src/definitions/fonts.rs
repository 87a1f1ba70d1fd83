//! Finds the characters of a text that its font cannot draw.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::shown::Template;
use crate::catalog::Catalog;
use crate::names::{list_some, spell};

pub const ADVICE: &str =
    "list it in the rule's `characters`, and draw it if the font is a sheet; or change the text";

pub struct Fonts<'a> {
    catalog: &'a Catalog,
    /// By font. None for one that is missing or could not be imported.
    characters: HashMap<String, Option<HashSet<char>>>,
}

impl<'a> Fonts<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, characters: HashMap::default() }
    }

    /// A message, if the font lacks any character of the texts.
    pub fn lacks<'t>(&mut self, font: &str, texts: impl IntoIterator<Item = &'t str>) -> Option<String> {
        let catalog = self.catalog;
        let characters = self.characters.entry(font.to_owned()).or_insert_with(|| catalog.characters(font));
        let characters = characters.as_ref()?;
        // The game draws a missing small letter as its capital.
        let is_missing = |letter: &char| {
            !characters.contains(letter) && !characters.contains(&letter.to_ascii_uppercase())
        };
        let mut missing = BTreeSet::new();
        for text in texts {
            missing.extend(Template::of(text).drawn.lines().flat_map(str::chars).filter(is_missing));
        }
        if missing.is_empty() {
            return None;
        }
        let effect = if characters.contains(&'?') { "shows as `?`" } else { "is left out" };
        Some(format!(
            "the font `{font}` has no {}, which {effect}",
            list_some(missing.into_iter().map(spell))
        ))
    }
}
