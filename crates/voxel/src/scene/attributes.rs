//! The text pairs that `.vox` files hang on nodes, layers and materials.

use std::collections::BTreeMap;

pub type Attributes = BTreeMap<String, String>;

// Of nodes and of layers.
pub(super) const NAME: &str = "_name";
pub(super) const HIDDEN: &str = "_hidden";

pub(super) fn flag(attributes: &Attributes, key: &str) -> bool {
    attributes.get(key).is_some_and(|value| value.trim() == "1")
}

pub(super) fn set(attributes: &mut Attributes, key: &str, value: Option<String>) {
    match value {
        Some(value) => attributes.insert(key.to_owned(), value),
        None => attributes.remove(key),
    };
}
