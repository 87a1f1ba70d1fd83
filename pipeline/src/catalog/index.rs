//! The names of one kind, for finding what a reference means.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use foldhash::HashMap;

use crate::names::last_part;

/// Names by their last part.
#[derive(Clone, Default)]
pub struct NameIndex(HashMap<String, Namesakes>);

/// Nearly every name is the only one, and a set takes far more memory than it.
#[derive(Clone)]
enum Namesakes {
    One(String),
    Several(BTreeSet<String>),
}

/// What a reference means.
pub enum Lookup<'a> {
    Found(&'a str),
    /// It is the last part of all these.
    Ambiguous(&'a BTreeSet<String>),
    Missing,
}

impl NameIndex {
    pub fn add(&mut self, name: &str) {
        match self.0.entry(last_part(name).to_owned()) {
            Entry::Vacant(entry) => _ = entry.insert(Namesakes::One(name.to_owned())),
            Entry::Occupied(mut entry) => match entry.get_mut() {
                Namesakes::One(only) if only == name => {}
                Namesakes::One(only) => {
                    let both = [std::mem::take(only), name.to_owned()];
                    entry.insert(Namesakes::Several(both.into()));
                }
                Namesakes::Several(names) => _ = names.insert(name.to_owned()),
            },
        }
    }

    pub fn remove(&mut self, name: &str) {
        let Entry::Occupied(mut entry) = self.0.entry(last_part(name).to_owned()) else { return };
        match entry.get_mut() {
            Namesakes::One(only) if only == name => _ = entry.remove(),
            Namesakes::One(_) => {}
            Namesakes::Several(names) => {
                names.remove(name);
                if names.len() == 1
                    && let Some(only) = names.pop_first()
                {
                    entry.insert(Namesakes::One(only));
                }
            }
        }
    }

    /// A full name goes before the names that end in it.
    pub fn look_up(&self, wanted: &str) -> Lookup<'_> {
        let part = last_part(wanted);
        let is_last_part = part.len() == wanted.len();
        match self.0.get(part) {
            Some(Namesakes::One(only)) if is_last_part || only == wanted => Lookup::Found(only),
            Some(Namesakes::Several(names)) if let Some(name) = names.get(wanted) => Lookup::Found(name),
            Some(Namesakes::Several(names)) if is_last_part => Lookup::Ambiguous(names),
            _ => Lookup::Missing,
        }
    }

    pub fn has_last_part(&self, part: &str) -> bool {
        self.0.contains_key(part)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
