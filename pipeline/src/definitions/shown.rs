//! The texts that a project's definitions show, each with its font.

use std::collections::BTreeSet;

use voxcade_pack::Kind;

use super::definition::{Definition, Prefabs};
use super::entities::TextComponent;
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::json::Pointer;

pub struct Shown<'a> {
    definition: &'a Definition,
    pointer: Pointer,
    /// As it is written.
    pub text: String,
    pub font: Font,
}

pub enum Font {
    Game,
    Own(String),
    /// That of an entity which is only known in play.
    Unknown,
}

impl Shown<'_> {
    /// A level or a ship without a title shows its name, which is its key.
    pub fn is_name(&self) -> bool {
        self.pointer == Pointer::default()
    }

    pub fn warning(&self, message: String) -> Diagnostic {
        let error = if self.is_name() {
            self.definition.key_error(&self.pointer, message)
        } else {
            self.definition.error(&self.pointer, message)
        };
        error.into_warning()
    }
}

pub fn find_all<'a>(definitions: &'a [Definition], catalog: &Catalog) -> Vec<Shown<'a>> {
    let prefabs = Prefabs::new(definitions);
    let mut all = Vec::new();
    for definition in definitions.iter().filter(|definition| !definition.is_broken) {
        let findings = &definition.linked.findings;
        for found in &findings.game_texts {
            let pointer = found.pointer.clone();
            all.push(Shown { definition, pointer, text: found.text.clone(), font: Font::Game });
        }
        for component in &findings.text_components {
            all.extend(of_component(definition, component, &prefabs, catalog));
        }
    }
    all
}

fn of_component<'a>(
    definition: &'a Definition,
    component: &TextComponent,
    prefabs: &Prefabs,
    catalog: &Catalog,
) -> Option<Shown<'a>> {
    let supplied = prefabs.supplied_by(&component.entity, catalog);
    let text = component.text.clone().or_else(|| supplied.as_ref()?.text.clone())?;
    let font = match (&component.font, &supplied) {
        (Some(font), _) => Some(font.clone()),
        (None, Some(supplied)) => Some(supplied.font.clone().unwrap_or_default()),
        (None, None) => only_font(catalog),
    };
    let font = match font {
        Some(name) if name.is_empty() => Font::Game,
        Some(name) => Font::Own(name),
        None => Font::Unknown,
    };
    let pointer = component.pointer.key(if component.text.is_some() { "text" } else { "font" });
    Some(Shown { definition, pointer, text, font })
}

/// An entity that is only known in play may have any font, so there is a sure one only if there is one.
fn only_font(catalog: &Catalog) -> Option<String> {
    let own = catalog.own_of_kind(Kind::Font).map(|(id, _)| id);
    let base = catalog.base_of_kind(Kind::Font).map(|(id, _)| id);
    let mut fonts = own.chain(base);
    let first = fonts.next()?;
    fonts.all(|font| font == first).then(|| first.name.clone())
}

/// A text, parted into what is drawn as it stands and the fields that the game fills in.
pub struct Template<'a> {
    /// Without the fields, and without the `#` of a heading.
    pub drawn: String,
    /// Their names, without any padding.
    pub fields: BTreeSet<&'a str>,
}

impl<'a> Template<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut template = Self { drawn: String::new(), fields: BTreeSet::new() };
        let mut rest = text.strip_prefix('#').map_or(text, str::trim);
        while let Some((before, after)) = rest.split_once('{') {
            template.drawn += before;
            rest = after;
            match after.split_once('}') {
                Some((field, after)) if !field.is_empty() && !field.contains(['{', ' ', '\n']) => {
                    template.fields.insert(field.split_once(':').map_or(field, |(name, _)| name));
                    rest = after;
                }
                _ => template.drawn.push('{'),
            }
        }
        template.drawn += rest;
        template
    }

    /// Whether there is anything to translate, as there is not in `x{multiplier}` or the rank `S`.
    pub fn has_words(&self) -> bool {
        self.drawn.chars().filter(|letter| letter.is_alphabetic()).count() > 1
    }
}
