//! From any name to the words of an identifier.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use pipeline::{Diagnostic, list_some};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use voxcade_pack::name_hash;

#[derive(Clone)]
pub struct Id {
    pub name: String,
    /// In lower-case ASCII.
    pub words: Vec<String>,
}

/// Names that have the same letters and digits.
pub struct Clash {
    names: Vec<String>,
}

/// Hands out each identifier once.
#[derive(Default)]
pub struct Namer {
    taken: HashSet<String>,
}

impl Id {
    pub fn pascal_case(&self) -> String {
        pascal_case(&self.words)
    }

    /// Whether the name is an identifier as it is, unless it is a keyword.
    pub fn is_plain(&self) -> bool {
        self.name.starts_with(|first: char| first.is_ascii_alphabetic())
            && self.name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    }

    pub fn snake_case(&self) -> String {
        self.words.join("_")
    }

    pub fn upper_case(&self) -> String {
        self.snake_case().to_uppercase()
    }
}

impl Clash {
    /// Until the second name came, the first had an id without a hash, and code may be using that.
    pub fn warning(&self, noun: &str, input: &Path) -> Diagnostic {
        let plain = pascal_case(&asset_words(&self.names[0]));
        let names = list_some(self.names.iter());
        let message = format!(
            "the {noun} names {names} give the same id, so each id ends in a hash and none is `{plain}`"
        );
        Diagnostic::warning(input, message).with_help("make them differ in a letter or a digit".to_owned())
    }
}

impl Namer {
    /// `wanted`, or if that is taken, the same with the first free number.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while !self.taken.insert(name.clone()) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        name
    }
}

/// The ids of assets. A capital within a name starts no word.
pub fn identify_assets(names: Vec<String>) -> (Vec<Id>, Vec<Clash>) {
    let mut ids: Vec<Id> = names.into_iter().map(|name| Id { words: asset_words(&name), name }).collect();
    let clashes = part_clashes(&mut ids);
    (ids, clashes)
}

/// The ids of fields, keys and the like. One that could not start an identifier starts with `noun`.
pub fn identify(noun: &str, names: impl IntoIterator<Item = String>) -> Vec<Id> {
    let id_of = |name: String| Id { words: words(noun, &split_humps(&name)), name };
    let mut ids: Vec<Id> = names.into_iter().map(id_of).collect();
    part_clashes(&mut ids);
    ids
}

/// Names whose words are not theirs alone get their hash as one more word.
fn part_clashes(ids: &mut [Id]) -> Vec<Clash> {
    let mut by_letters = BTreeMap::<String, Vec<&mut Id>>::new();
    for id in ids {
        by_letters.entry(id.words.concat()).or_default().push(id);
    }
    let mut clashes = Vec::new();
    for alike in by_letters.into_values().filter(|alike| alike.len() > 1) {
        clashes.push(Clash { names: alike.iter().map(|id| id.name.clone()).collect() });
        for id in alike {
            id.words.push(format!("x{:016x}", name_hash(&id.name)));
        }
    }
    clashes
}

/// From `maxHealth` to `max Health`.
pub fn split_humps(name: &str) -> String {
    let mut split = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && split.ends_with(|last: char| last.is_lowercase() || last.is_ascii_digit())
        {
            split.push(' ');
        }
        split.push(letter);
    }
    split
}

fn asset_words(name: &str) -> Vec<String> {
    words("asset", name)
}

fn words(noun: &str, name: &str) -> Vec<String> {
    let plain: String = name.nfkd().filter(|&character| !is_combining_mark(character)).collect();
    let mut words: Vec<_> = plain
        .split(|character: char| !character.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect();
    let starts_well = words.first().is_some_and(|first| {
        !first.starts_with(|character: char| character.is_ascii_digit()) && first != "self"
    });
    // `ALL` is the list of a Rust enum's variants.
    if !starts_well || pascal_case(&words) == "ALL" {
        words.insert(0, noun.to_owned());
    }
    words
}

pub fn pascal_case<S: AsRef<str>>(words: &[S]) -> String {
    words.iter().map(|word| word.as_ref()[..1].to_uppercase() + &word.as_ref()[1..]).collect()
}

/// An identifier, with `_` after it if it is among the words of `reserved`.
pub fn avoiding(reserved: &str, identifier: String) -> String {
    if reserved.split_whitespace().any(|word| word == identifier) { identifier + "_" } else { identifier }
}
