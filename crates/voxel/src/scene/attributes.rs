//! The text pairs that `.vox` files hang on nodes, layers and materials.

use std::collections::BTreeMap;

pub type Attributes = BTreeMap<String, String>;

/// A flag of nodes and of layers.
pub(super) const HIDDEN: &str = "_hidden";

pub(super) fn flag(attributes: &Attributes, key: &str) -> bool {
    attributes.get(key).is_some_and(|value| value.trim() == "1")
}
