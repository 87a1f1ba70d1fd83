//! What the player reads, in the player's language.
//!
//! A text is looked up by how it is written: first in the game's own table, then in the menus' own.

use std::collections::HashMap;
use std::sync::Arc;

use voxcade_defs::{Language, Name};
use voxcade_sim::Content;

/// The menus in each language other than English, as JSON from English to that language. They are
/// model-translated.
const MENUS: [(&str, &str); 1] = [("de", include_str!("../text/de.json"))];

#[derive(Default)]
pub struct Text {
    /// The language's; empty if the game offers none.
    code: Name,
    words: HashMap<String, String>,
    /// What it was read from.
    content: Arc<Content>,
    /// Empty if the language has no font of its own.
    font: Name,
}

/// The language with this code, or else the first that the game offers.
pub fn chosen_language<'a>(content: &'a Content, code: &Name) -> Option<&'a Language> {
    let languages = &content.game.languages;
    languages.iter().find(|language| language.code == *code).or(languages.first())
}

fn menu_words(code: &str) -> HashMap<String, String> {
    // The menus have one text for all who speak a language, as `de-AT` does.
    let language = code.split(['-', '_']).next().unwrap_or(code);
    let found = MENUS.iter().find(|(own, _)| own.eq_ignore_ascii_case(language));
    found.and_then(|(_, json)| serde_json::from_str(json).ok()).unwrap_or_default()
}

/// One column of the game's table, without its empty cells. A mod's rows come after its base's.
fn game_words(content: &Content, code: &str) -> Vec<(String, String)> {
    let mut words = Vec::new();
    for table in content.table_layers(&content.game.text) {
        for (key, row) in table.keys().zip(table.rows()) {
            if let Some(key) = key.as_str()
                && let Some(text) = row.get(code).and_then(|cell| cell.as_str())
                && !text.is_empty()
            {
                words.push((key.to_owned(), text.to_owned()));
            }
        }
    }
    words
}

impl Text {
    pub fn new(content: &Arc<Content>, code: &Name) -> Self {
        let mut text = Self { content: content.clone(), ..Self::default() };
        let Some(language) = chosen_language(content, code) else { return text };
        // What the language lacks is in the first.
        text.words.extend(game_words(content, &content.game.languages[0].code));
        text.words.extend(menu_words(&language.code));
        text.words.extend(game_words(content, &language.code));
        text.code = language.code.clone();
        text.font = (*language.font).clone();
        text
    }

    /// Whether [`Self::new`] would give the same.
    pub fn is_of(&self, content: &Arc<Content>, code: &Name) -> bool {
        Arc::ptr_eq(&self.content, content)
            && chosen_language(content, code).is_none_or(|own| own.code == self.code)
    }

    /// The language's font, if it has one, and the content that holds that.
    pub fn font(&self) -> Option<(&Arc<Content>, &Name)> {
        (!self.font.is_empty()).then_some((&self.content, &self.font))
    }

    pub fn get<'a>(&'a self, written: &'a str) -> &'a str {
        self.words.get(written).map_or(written, String::as_str)
    }

    /// The same, with `{NAME}` replaced by the value of that name.
    pub fn fill(&self, written: &str, values: &[(&str, &dyn ToString)]) -> String {
        let value = |name: &str| Some(values.iter().find(|(own, _)| *own == name)?.1.to_string());
        fill_in(self.get(written), value)
    }
}

/// Replaces each `{NAME}` for which there is a value. `{NAME:3}` pads a number with zeros to three digits.
/// What is put in is not looked at again.
pub fn fill_in(template: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut filled = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        filled += before;
        let field = after.split_once('}');
        match field.and_then(|(field, after)| Some((field_text(field, &value)?, after))) {
            Some((text, after)) => {
                filled += &text;
                rest = after;
            }
            None => {
                filled.push('{');
                rest = after;
            }
        }
    }
    filled + rest
}

fn field_text(field: &str, value: impl Fn(&str) -> Option<String>) -> Option<String> {
    let Some((name, digits)) = field.split_once(':') else { return value(field) };
    let width = usize::from(digits.parse::<u8>().ok()?);
    let text = value(name)?;
    Some(text.parse::<i64>().map_or(text, |number| format!("{number:0width$}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_are_filled_once_and_all_else_stays_as_it_is() {
        let value = |name: &str| match name {
            "score" => Some("-42".to_owned()),
            "name" => Some("{score}".to_owned()),
            _ => None,
        };
        let filled = fill_in("{{score:5}} {name} {name:3} {other} {score:x} {", value);
        assert_eq!(filled, "{-0042} {score} {score} {other} {score:x} {");
    }

    /// The literals that start with a capital, outside comments and tests.
    fn shown_literals(source: &str) -> impl Iterator<Item = &str> {
        let not_text = ["Voxcade", "Health.invulnerable", "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789&-."];
        let code = source.split("#[cfg(test)]").next().unwrap();
        let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        let literals = lines.flat_map(|line| line.split('"').skip(1).step_by(2));
        literals.filter(move |literal| literal.starts_with(char::is_uppercase) && !not_text.contains(literal))
    }

    #[test]
    fn every_text_of_the_menus_is_in_each_language_with_the_same_fields() {
        let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let menus = std::fs::read_dir(root.join("menus")).unwrap().map(|entry| entry.unwrap().path());
        let others =
            ["stage/transport.rs", "stage/hud/usual.rs", "campaign.rs", "game/library.rs", "app/joining.rs"];
        let sources: Vec<_> =
            menus.chain(others.map(|path| root.join(path))).map(std::fs::read_to_string).collect();
        let fields = |text: &str| {
            let fields = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0.to_owned()));
            fields.collect::<std::collections::BTreeSet<_>>()
        };
        for (code, _) in MENUS {
            let words = menu_words(code);
            let literals = sources.iter().flat_map(|source| shown_literals(source.as_ref().unwrap()));
            let missing: Vec<_> = literals.filter(|literal| !words.contains_key(*literal)).collect();
            assert_eq!(missing, [""; 0], "game/text/{code}.json lacks these");
            for (english, translated) in &words {
                assert_eq!(fields(english), fields(translated));
            }
        }
    }
}
