//! From any name to the words of an identifier.

use std::collections::BTreeMap;
use std::path::Path;

use pipeline::{Diagnostic, list_some};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use voxcade_pack::{Kind, name_hash};

pub struct Id {
    pub name: String,
    /// In lower-case ASCII.
    pub words: Vec<String>,
}

/// The ids of one kind.
pub struct Table {
    pub kind: Kind,
    pub ids: Vec<Id>,
    pub clashes: Vec<Clash>,
}

/// Names that have the same letters and digits.
pub struct Clash {
    names: Vec<String>,
}

impl Clash {
    /// Until the second name came, the first had an id without a hash, and code may be using that.
    pub fn warning(&self, kind: Kind, input: &Path) -> Diagnostic {
        let plain = pascal_case(&words(&self.names[0]));
        let names = list_some(self.names.iter());
        let message = format!(
            "the {kind} names {names} give the same id, so each id ends in a hash and none is `{plain}`"
        );
        Diagnostic::warning(input, message).with_help("make them differ in a letter or a digit".to_owned())
    }
}

/// Names whose words are not theirs alone get their hash as one more word.
pub fn identify(kind: Kind, names: Vec<String>) -> Table {
    let mut ids: Vec<Id> = names.into_iter().map(|name| Id { words: words(&name), name }).collect();
    let mut by_letters = BTreeMap::<String, Vec<&mut Id>>::new();
    for id in &mut ids {
        by_letters.entry(id.words.concat()).or_default().push(id);
    }
    let mut clashes = Vec::new();
    for alike in by_letters.into_values().filter(|alike| alike.len() > 1) {
        clashes.push(Clash { names: alike.iter().map(|id| id.name.clone()).collect() });
        for id in alike {
            id.words.push(format!("x{:016x}", name_hash(&id.name)));
        }
    }
    Table { kind, ids, clashes }
}

fn words(name: &str) -> Vec<String> {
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
        words.insert(0, "asset".to_owned());
    }
    words
}

pub fn pascal_case<S: AsRef<str>>(words: &[S]) -> String {
    words.iter().map(|word| word.as_ref()[..1].to_uppercase() + &word.as_ref()[1..]).collect()
}
