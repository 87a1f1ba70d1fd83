//! The names of one kind, for finding what a reference means.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::names::last_part;

/// Names by their last part.
#[derive(Default)]
pub struct NameIndex(HashMap<String, BTreeSet<String>>);

/// What a reference means.
pub enum Lookup<'a> {
    Found(&'a str),
    /// It is the last part of all these.
    Ambiguous(&'a BTreeSet<String>),
    Missing,
}

impl NameIndex {
    pub fn add(&mut self, name: &str) {
        self.0.entry(last_part(name).to_owned()).or_default().insert(name.to_owned());
    }

    pub fn remove(&mut self, name: &str) {
        if let Some(names) = self.0.get_mut(last_part(name))
            && names.remove(name)
            && names.is_empty()
        {
            self.0.remove(last_part(name));
        }
    }

    /// A full name goes before the names that end in it.
    pub fn look_up(&self, wanted: &str) -> Lookup<'_> {
        let Some(names) = self.0.get(last_part(wanted)) else { return Lookup::Missing };
        match (names.get(wanted), names.first()) {
            (Some(name), _) => Lookup::Found(name),
            _ if wanted.contains('/') => Lookup::Missing,
            (None, Some(only)) if names.len() == 1 => Lookup::Found(only),
            _ => Lookup::Ambiguous(names),
        }
    }

    pub fn has_last_part(&self, part: &str) -> bool {
        self.0.contains_key(part)
    }
}
