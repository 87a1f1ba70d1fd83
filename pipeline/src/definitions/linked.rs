//! A definition with full names in its references and its inheritance flattened.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use voxcade_defs::{Mention, Target, check, definition_shape};
use voxcade_pack::Kind;

use super::entities::{Findings, text_at};
use super::written::NamedLabel;
use crate::catalog::DefinitionEntry;
use crate::json::items;
use crate::names::AssetId;

#[derive(Default, Serialize, Deserialize)]
pub struct Linked {
    /// As a pack holds it.
    pub json: String,
    /// Sorted.
    pub uses: Vec<AssetId>,
    /// The prefabs that its children, and theirs, start from.
    pub contained: Vec<String>,
    pub supplied: Supplied,
    /// Empty unless it has labels to check against them.
    pub own: OwnLabels,
    pub findings: Findings,
    /// Its pack entry, once this process has made it.
    #[serde(skip)]
    pub entry: OnceLock<DefinitionEntry>,
}

/// The fields that other definitions fall back on: those of a prefab's `Script` and `Text`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Supplied {
    pub script: Option<String>,
    pub text: Option<String>,
    pub font: Option<String>,
}

/// What a prefab's own components, in any of its states, show and declare.
#[derive(Default, Serialize, Deserialize)]
pub struct OwnLabels {
    pub assets: Vec<AssetId>,
    pub declared: Vec<NamedLabel>,
}

impl Linked {
    pub fn new(kind: Kind, mut flattened: Value, own: OwnLabels, findings: Findings) -> Self {
        let json = flattened.to_string();
        let mut contained = Vec::new();
        add_contained(&flattened, &mut contained);
        let supplied = Supplied::of(&flattened);
        let mut uses = Vec::new();
        for mention in mentions_in(kind, &mut flattened) {
            if let Target::Entry(kind) = mention.target {
                uses.push(AssetId::new(kind, mention.text));
            }
        }
        uses.sort_unstable();
        uses.dedup();
        Self { json, uses, contained, supplied, own, findings, entry: OnceLock::new() }
    }

    pub fn value(&self) -> Value {
        serde_json::from_str(&self.json).unwrap_or_default()
    }
}

impl Supplied {
    pub fn of(flattened: &Value) -> Self {
        let field = |component: &str, key: &str| {
            text_at(items(&flattened["components"]).iter().find(|own| own["type"] == component)?, key)
        };
        Self { script: field("Script", "script"), text: field("Text", "text"), font: field("Text", "font") }
    }
}

impl OwnLabels {
    pub fn of(prefab: &Value) -> Self {
        let components =
            items(&prefab["components"]).iter().filter(|component| component["type"] != "TimedEffect");
        let mut own = Self::default();
        for mention in mentions_in(Kind::Prefab, &mut json!({"components": components.collect::<Vec<_>>()})) {
            match mention.target {
                Target::Entry(kind @ (Kind::Model | Kind::Sprite)) => {
                    own.assets.push(AssetId::new(kind, mention.text))
                }
                Target::Declaration(kind) => own.declared.push(NamedLabel { kind, name: mention.text }),
                _ => {}
            }
        }
        own
    }
}

pub fn mentions_in(kind: Kind, value: &mut Value) -> Vec<Mention> {
    definition_shape(kind).map(|shape| check(&shape, value).mentions).unwrap_or_default()
}

fn add_contained(prefab: &Value, names: &mut Vec<String>) {
    for child in items(&prefab["children"]) {
        names.extend(text_at(child, "prefab"));
        add_contained(child, names);
    }
}
