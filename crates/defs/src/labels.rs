//! The labels that need no definition.

use crate::{Choice, ComponentKind, HudValue, Label, key_names};

/// The names of this kind that the game itself gives.
pub fn built_in_labels(kind: Label) -> Vec<String> {
    match kind {
        Label::Action => ["move", "fire", "dash", "bomb"].map(str::to_owned).into(),
        Label::Key => key_names(),
        Label::Value => {
            let mut names: Vec<String> = HudValue::ALL.iter().map(|value| value.word().to_owned()).collect();
            for kind in ComponentKind::ALL {
                names.extend(
                    kind.record_info().fields.iter().map(|field| format!("{}.{}", kind.name(), field.key)),
                );
            }
            names
        }
        Label::Clip | Label::Attachment | Label::State | Label::Entity => Vec::new(),
    }
}
