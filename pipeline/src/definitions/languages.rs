//! Warns of text that players cannot read: one that a language lacks, or that its font cannot draw.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use serde_json::Value;
use voxcade_defs::GAME_ENTRY;
use voxcade_pack::{Kind, Table};

use super::definition::{Definition, base_value};
use super::entities::text_at;
use super::fonts::{self, Fonts};
use super::shown::{self, Font, Shown, Template};
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::json::{Pointer, items};
use crate::names::{AssetId, suggest};

/// The game's own menus in each language other than English, as JSON from English to that language.
const MENUS: [(&str, &str); 1] = [("de", include_str!("../../../game/text/de.json"))];

/// Translations, by the text as it is written.
type Words = BTreeMap<String, String>;

struct Language {
    code: String,
    /// Its own, or else the game's.
    font: String,
    /// What the settings say of it.
    captions: Vec<String>,
    /// None if the table has no such column.
    words: Option<Words>,
    menus: Words,
}

impl Language {
    fn new(language: &Value, game_font: &str, table: Option<&Table>) -> Self {
        let code = text_at(language, "code").unwrap_or_default();
        let own_font = text_at(language, "font").filter(|font| !font.is_empty());
        Self {
            font: own_font.unwrap_or_else(|| game_font.to_owned()),
            captions: ["title", "note"].iter().filter_map(|key| text_at(language, key)).collect(),
            words: table.and_then(|table| column(table, &code)),
            menus: menu_words(&code),
            code,
        }
    }

    fn translation(&self, written: &str) -> Option<&String> {
        self.words.as_ref()?.get(written)
    }
}

fn column_names<'a>(table: &'a Table) -> impl Iterator<Item = &'a str> {
    table.schema().fields.iter().map(|field| &*field.name)
}

/// Without its empty cells.
fn column(table: &Table, code: &str) -> Option<Words> {
    column_names(table).find(|name| *name == code)?;
    let mut words = Words::new();
    for (key, row) in table.keys().zip(table.rows()) {
        if let Some(text) = row.get(code).and_then(|cell| cell.as_str())
            && !text.is_empty()
        {
            words.insert(key.to_string(), text.to_owned());
        }
    }
    Some(words)
}

/// Those of `de` serve `de-AT` too.
fn menu_words(code: &str) -> Words {
    let is_meant = |own: &str| code.split(['-', '_']).next().is_some_and(|it| it.eq_ignore_ascii_case(own));
    let menus = MENUS.iter().find(|(own, _)| is_meant(own));
    menus.and_then(|(_, json)| serde_json::from_str(json).ok()).unwrap_or_default()
}

pub fn check(definitions: &[Definition], catalog: &Catalog) -> Vec<Diagnostic> {
    let game_id = AssetId::new(Kind::Game, GAME_ENTRY);
    let own_game = definitions.iter().find(|definition| definition.id().kind == Kind::Game);
    let game = match own_game {
        Some(game) => game.linked.value(),
        None => base_value(catalog, &game_id).unwrap_or_default(),
    };
    let game_font = text_at(&game, "font").unwrap_or_default();
    let table_name = text_at(&game, "text").unwrap_or_default();
    let table = catalog.table(&table_name);
    let language_of = |language| Language::new(language, &game_font, table.as_ref());
    let languages: Vec<Language> = items(&game["languages"]).iter().map(language_of).collect();
    let shown = shown::find_all(definitions, catalog);
    let mut checker = Checker {
        languages: &languages,
        game_font: &game_font,
        table_name: &table_name,
        fonts: Fonts::new(catalog),
        warnings: Vec::new(),
    };

    checker.check_as_written(&shown);
    if let Some(game) = own_game {
        checker.check_offer(game, table.as_ref());
    }
    checker.check_rows(&shown, catalog);
    // A mod may well be in one language.
    if !catalog.base.contains_key(&game_id) {
        checker.check_translated(&shown);
    }
    checker.warnings
}

struct Checker<'a> {
    languages: &'a [Language],
    /// Empty if the game has none.
    game_font: &'a str,
    table_name: &'a str,
    fonts: Fonts<'a>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    fn warn(&mut self, diagnostic: Diagnostic, help: &str) {
        self.warnings.push(diagnostic.into_warning().with_help(help.to_owned()));
    }

    /// What every language falls back on.
    fn in_first_language(&self, written: &str) -> Option<&'a String> {
        self.languages.first()?.translation(written)
    }

    /// A language's font stands in for the game's alone.
    fn font_of<'f>(&self, font: &'f Font, language_font: &'f str) -> Option<&'f str> {
        match font {
            Font::Own(own) if own != self.game_font => Some(own),
            Font::Own(_) | Font::Game => Some(language_font),
            Font::Unknown => None,
        }
    }

    fn check_as_written(&mut self, shown: &[Shown]) {
        let first_font = self.languages.first().map_or(self.game_font, |first| first.font.as_str());
        for shown in shown {
            if self.in_first_language(&shown.text).is_none()
                && let Some(font) = self.font_of(&shown.font, first_font)
                && let Some(message) = self.fonts.lacks(font, [shown.text.as_str()])
            {
                self.warn(shown.warning(message), fonts::ADVICE);
            }
        }
    }

    /// The entries of `game.languages`. The first is what texts are written in, and needs no column.
    fn check_offer(&mut self, game: &Definition, table: Option<&Table>) {
        let written = game.written().value();
        for (index, language) in self.languages.iter().enumerate() {
            let code = &language.code;
            let is_this = |own: &Value| own["code"] == code.as_str();
            // One that a mod inherits is not its to mend.
            let Some(place) = items(&written["languages"]).iter().position(is_this) else { continue };
            let pointer = Pointer::to_key("languages").index(place).key("code");
            if let Some(table) = table
                && index > 0
                && language.words.is_none()
            {
                let message = format!("the table `{}` has no column `{code}`", self.table_name);
                let help = suggest(code, column_names(table));
                self.warn(game.error(&pointer, message), help.as_deref().unwrap_or("add it to its `fields`"));
            }
            let menus = language.menus.iter().filter(|(english, _)| language.translation(english).is_none());
            let texts = menus.map(|(_, text)| text).chain(&language.captions);
            if let Some(message) = self.fonts.lacks(&language.font, texts.map(String::as_str)) {
                self.warn(
                    game.error(&pointer, format!("in the menus in `{code}`, {message}")),
                    fonts::ADVICE,
                );
            }
        }
    }

    /// Every translation, since scripts may show any. Those of a base pack are its author's to mend.
    fn check_rows(&mut self, shown: &[Shown], catalog: &Catalog) {
        let id = AssetId::new(Kind::Table, self.table_name);
        let Some(table) = catalog.assets.get(&id) else { return };
        let base = catalog.base.get(&id).and_then(|pack| pack.table(self.table_name).ok());
        let fonts: HashMap<&str, &Font> = shown.iter().map(|shown| (&*shown.text, &shown.font)).collect();
        for language in self.languages {
            let inherited = base.as_ref().and_then(|base| column(base, &language.code)).unwrap_or_default();
            for (written, text) in language.words.iter().flatten() {
                if inherited.get(written) == Some(text) {
                    continue;
                }
                let place = format!("in `{}` for {written:?}", language.code);
                let wanted = Template::of(self.in_first_language(written).unwrap_or(written)).fields;
                let found = Template::of(text).fields;
                if let Some(field) = wanted.symmetric_difference(&found).next() {
                    let fault = if wanted.contains(field) { "is missing" } else { "is not in the original" };
                    let help = "keep the names in braces as they are, since the game fills them in";
                    self.warn(table.error(format!("{place}, `{{{field}}}` {fault}")), help);
                }
                let font = fonts.get(written.as_str()).copied().unwrap_or(&Font::Game);
                if let Some(font) = self.font_of(font, &language.font)
                    && let Some(message) = self.fonts.lacks(font, [text.as_str()])
                {
                    self.warn(table.error(format!("{place}, {message}")), fonts::ADVICE);
                }
            }
        }
    }

    /// Each text is reported once, where it is first written.
    fn check_translated(&mut self, shown: &[Shown]) {
        let mut seen = HashSet::default();
        for shown in shown {
            let written = &shown.text;
            if shown.is_name() || !Template::of(written).has_words() || !seen.insert(written) {
                continue;
            }
            let lacks = |language: &&Language| {
                language.words.as_ref().is_some_and(|words| !words.contains_key(written))
                    && !language.menus.contains_key(written)
            };
            let lacking = self.languages.iter().skip(1).filter(lacks);
            let codes: Vec<String> = lacking.map(|language| format!("`{}`", language.code)).collect();
            if !codes.is_empty() {
                let message = format!(
                    "the table `{}` does not have this text in {}",
                    self.table_name,
                    codes.join(", ")
                );
                let help =
                    "translate it in a row with exactly this key; repeat it there if it stays the same";
                self.warn(shown.warning(message), help);
            }
        }
    }
}
