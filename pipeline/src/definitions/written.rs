//! A definition as its own file gives it, with the names that only the whole project can check.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use voxcade_defs::{Label, Mention, Step, Target};

use crate::catalog::reference_name;
use crate::digest::Digest;
use crate::json::Pointer;
use crate::names::AssetId;

/// One entry of a table, checked against its declaration.
#[derive(Serialize, Deserialize)]
pub struct Written {
    pub table: String,
    pub id: AssetId,
    /// Where it is in its file. The pointers below start from here.
    pub pointer: Pointer,
    json: String,
    /// Of its table, its name and its value.
    pub digest: Digest,
    pub references: Vec<Reference>,
    pub label_uses: Vec<LabelUse>,
    /// The states and entities that it names for others to refer to.
    pub declared: Vec<NamedLabel>,
    pub has_errors: bool,
}

/// The name of an asset or of another definition.
#[derive(Serialize, Deserialize)]
pub struct Reference {
    pub pointer: Pointer,
    /// As it is written.
    pub text: String,
    /// Its name may be only a last part.
    pub wanted: AssetId,
}

/// The name of something within a model or a definition.
#[derive(Serialize, Deserialize)]
pub struct NamedLabel {
    #[serde(with = "LabelKind")]
    pub kind: Label,
    pub name: String,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Label")]
enum LabelKind {
    Clip,
    Attachment,
    State,
    Entity,
    Action,
    Key,
    Value,
}

/// A label that has to exist.
#[derive(Serialize, Deserialize)]
pub struct LabelUse {
    pub pointer: Pointer,
    pub label: NamedLabel,
    /// Whether, in a prefab, it is about the prefab's own entity and not a child or an effect's target.
    pub is_own: bool,
}

impl Written {
    pub fn new(table: &str, id: AssetId, pointer: Pointer, value: &Value, mentions: Vec<Mention>) -> Self {
        let json = value.to_string();
        let mut written = Self {
            table: table.to_owned(),
            digest: Digest::of(&(table, &id.name, &json)),
            id,
            pointer,
            json,
            references: Vec::new(),
            label_uses: Vec::new(),
            declared: Vec::new(),
            has_errors: false,
        };
        for Mention { path, target, text } in mentions {
            match target {
                Target::Entry(kind) => {
                    let wanted = AssetId::new(kind, reference_name(&text));
                    written.references.push(Reference { pointer: Pointer::of(&path), text, wanted });
                }
                Target::Label(kind) => written.label_uses.push(LabelUse {
                    pointer: Pointer::of(&path),
                    label: NamedLabel { kind, name: text },
                    is_own: is_own(&path),
                }),
                Target::Declaration(kind) => written.declared.push(NamedLabel { kind, name: text }),
            }
        }
        written
    }

    pub fn value(&self) -> Value {
        serde_json::from_str(&self.json).unwrap_or_default()
    }
}

fn is_own(path: &[Step]) -> bool {
    let mut keys = Vec::new();
    for step in path {
        if let Step::Key(key) = step {
            keys.push(key.as_str());
        }
    }
    matches!(
        keys[..],
        ["children", "attach"] | ["components", _] | ["components", "states" | "transitions", ..]
    )
}
