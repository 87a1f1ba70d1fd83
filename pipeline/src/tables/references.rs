//! Checks that each `ref` is the key of a row.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use voxcade_pack::{FieldType, Table};

use super::draft::Draft;
use super::keys::{Adviser, Key, KeyIndex, key_text};
use super::place::Place;
use super::values::Reference;

const BATCH: usize = 1024;

/// A table that references point into.
pub enum Target<'a> {
    Draft(&'a Draft<'a>),
    /// One from the cache or a base pack.
    Baked(Table<'a>),
}

/// The keys of a [`Target`].
pub struct Keys<'a> {
    target: Target<'a>,
    index: Cow<'a, KeyIndex>,
    texts: OnceLock<Vec<String>>,
}

/// A reference to a row that is not there.
pub struct Dangling {
    place: Place,
    table: String,
    key: String,
    suggestion: Option<String>,
}

impl Dangling {
    pub fn advise(&mut self, targets: &BTreeMap<&str, Keys>, adviser: &mut Adviser) {
        self.suggestion = adviser.suggest(&self.key, targets[&*self.table].texts());
    }
}

impl<'a> Keys<'a> {
    pub fn of(target: Target<'a>) -> Self {
        let index = match &target {
            Target::Draft(draft) => Cow::Borrowed(&draft.index),
            Target::Baked(table) => Cow::Owned(table.keys().map(Key::of_value).zip(0..).collect()),
        };
        Self { target, index, texts: OnceLock::new() }
    }

    fn texts(&self) -> &[String] {
        self.texts.get_or_init(|| match &self.target {
            Target::Draft(draft) => draft.key_texts(),
            Target::Baked(table) => table.keys().map(|key| key.to_string()).collect(),
        })
    }
}

/// `targets` lacks the tables that could not be read whole. Their own errors are the ones to mend.
pub fn find_dangling(draft: &Draft, targets: &BTreeMap<&str, Keys>) -> Vec<Dangling> {
    let writer = &draft.values.writer;
    let mut dangling = Vec::new();
    for column in draft.row.all() {
        let field_type = &column.field.field_type;
        let FieldType::Ref { table, .. } = field_type else { continue };
        let Some(keys) = targets.get(&**table) else { continue };
        let references = &draft.values.seen[column.id].references;
        let hash = |reference: &Reference| Key::of_slot(writer, field_type, reference.slot);
        // Hashing a batch first lets the processor wait for several lookups at once.
        let hashed = references
            .chunks(BATCH)
            .flat_map(|batch| batch.iter().zip(Vec::from_iter(batch.iter().map(hash))));
        for (reference, _) in hashed.filter(|(_, key)| !keys.index.contains_key(key)) {
            let key = key_text(writer, field_type, reference.slot);
            dangling.push(Dangling {
                place: reference.place.clone(),
                table: table.clone(),
                key,
                suggestion: None,
            });
        }
    }
    dangling
}

impl Draft<'_> {
    pub fn report(&mut self, dangling: Vec<Dangling>) {
        for Dangling { place, table, key, suggestion } in dangling {
            let help = suggestion.unwrap_or_else(|| "add that row, or name another".to_owned());
            self.values.places.error(&place, format!("the table `{table}` has no row `{key}`"), help);
        }
    }
}
