//! Warns of text with characters that its font cannot draw.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use voxcade_defs::GAME_ENTRY;
use voxcade_pack::Kind;

use super::definition::{Definition, Prefabs, base_value};
use super::entities::TextComponent;
use super::linked::Supplied;
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::json::Pointer;
use crate::names::{AssetId, list_some, spell};

pub fn check(definitions: &[Definition], catalog: &Catalog) -> Vec<Diagnostic> {
    let mut checker = Checker {
        catalog,
        prefabs: Prefabs::new(definitions),
        game_font: game_font(definitions, catalog).unwrap_or_default(),
        characters: HashMap::default(),
    };
    let game_font = checker.game_font.clone();
    let mut warnings = Vec::new();
    for definition in definitions.iter().filter(|definition| !definition.is_broken) {
        let findings = &definition.linked.findings;
        for shown in &findings.game_texts {
            warnings.extend(checker.check(definition, &shown.pointer, &shown.text, &game_font));
        }
        for component in &findings.text_components {
            warnings.extend(checker.check_component(definition, component));
        }
    }
    warnings
}

fn game_font(definitions: &[Definition], catalog: &Catalog) -> Option<String> {
    match definitions.iter().find(|definition| definition.id().kind == Kind::Game) {
        Some(game) => game.linked.supplied.font.clone(),
        None => Supplied::of(Kind::Game, &base_value(catalog, &AssetId::new(Kind::Game, GAME_ENTRY))?).font,
    }
}

struct Checker<'a> {
    catalog: &'a Catalog,
    prefabs: Prefabs<'a>,
    /// Empty if the game has none.
    game_font: String,
    /// By font. None for one that is missing or could not be imported.
    characters: HashMap<String, Option<HashSet<char>>>,
}

impl Checker<'_> {
    fn check_component(&mut self, definition: &Definition, component: &TextComponent) -> Option<Diagnostic> {
        let supplied = self.prefabs.supplied_by(&component.entity, self.catalog);
        let text = match &component.text {
            Some(text) => text,
            None => supplied.as_ref()?.text.as_ref()?,
        };
        let font = match &component.font {
            Some(font) => font.clone(),
            None if supplied.is_some() => supplied.as_ref()?.font.clone().unwrap_or_default(),
            None => self.only_font()?,
        };
        let font = if font.is_empty() { self.game_font.clone() } else { font };
        let pointer = component.pointer.key(if component.text.is_some() { "text" } else { "font" });
        self.check(definition, &pointer, text, &font)
    }

    /// An entity that is only known in play may have any font, so there is a sure one only if there is one.
    fn only_font(&self) -> Option<String> {
        let from_first = AssetId::new(Kind::Font, "")..;
        let is_font = |id: &&AssetId| id.kind == Kind::Font;
        let own = self.catalog.assets.range(from_first.clone()).map(|(id, _)| id).take_while(is_font);
        let base = self.catalog.base.range(from_first).map(|(id, _)| id).take_while(is_font);
        let mut fonts = own.chain(base);
        let first = fonts.next()?;
        fonts.all(|font| font == first).then(|| first.name.clone())
    }

    fn check(
        &mut self,
        definition: &Definition,
        pointer: &Pointer,
        text: &str,
        font: &str,
    ) -> Option<Diagnostic> {
        let catalog = self.catalog;
        let characters = self.characters.entry(font.to_owned()).or_insert_with(|| catalog.characters(font));
        let characters = characters.as_ref()?;
        // The game draws a missing small letter as its capital.
        let is_missing = |letter: &char| {
            !characters.contains(letter) && !characters.contains(&letter.to_ascii_uppercase())
        };
        let missing: BTreeSet<char> = text.lines().flat_map(str::chars).filter(is_missing).collect();
        if missing.is_empty() {
            return None;
        }
        let effect = if characters.contains(&'?') { "shows as `?`" } else { "is left out" };
        let message =
            format!("the font `{font}` has no {}, which {effect}", list_some(missing.into_iter().map(spell)));
        let help =
            "list it in the rule's `characters`, and draw it if the font is a sheet; or change the text";
        // A level or a ship without a title shows its name, which is its key.
        let warning = if *pointer == Pointer::default() {
            definition.key_error(pointer, message)
        } else {
            definition.error(pointer, message)
        };
        Some(warning.into_warning().with_help(help.to_owned()))
    }
}
