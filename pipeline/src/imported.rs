//! What the import of one file gives.

use serde::{Deserialize, Serialize};
use voxcade_pack::{Blob, Kind, Model, Sprite};

/// One entry that a file gives.
#[derive(Clone)]
pub struct Item {
    pub kind: Kind,
    /// For an asset, what follows the file's own name: nothing, `/part`, or a font's `-16`.
    pub name: String,
    pub blob: Blob,
}

impl Item {
    pub fn new(kind: Kind, name: impl Into<String>, blob: Blob) -> Self {
        Self { kind, name: name.into(), blob }
    }
}

/// The names within an asset that definitions can refer to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Labels {
    /// Of a model or a sprite.
    pub clips: Vec<String>,
    /// A model's attachment points.
    pub attachments: Vec<String>,
    /// Its other nodes. Some have an empty name.
    pub parts: Vec<String>,
    /// The events of a model's rig.
    pub events: Vec<String>,
}

impl Labels {
    /// Those of a baked model.
    pub fn of_model(model: &Model) -> Self {
        let mut labels = Self::default();
        labels.clips.extend(model.clip_names().into_iter().map(str::to_owned));
        labels
            .events
            .extend(model.rig_clips.iter().flat_map(|clip| &clip.events).map(|event| event.name.clone()));
        for part in &model.parts {
            if part.attachment {
                labels.attachments.push(part.name.clone());
            } else {
                labels.parts.push(part.name.clone());
            }
        }
        labels
    }

    /// A sprite has only clips.
    pub fn of_sprite(sprite: &Sprite) -> Self {
        Self { clips: sprite.clips.iter().map(|clip| clip.name.clone()).collect(), ..Self::default() }
    }
}

/// What one file gives. It says nothing of the file's name or place, so it can be cached by content.
///
/// Its sprites are not laid out yet: each frame's `page` counts this file's own `Page` items, which
/// hold one trimmed picture each.
#[derive(Clone, Default)]
pub struct Imported {
    pub items: Vec<Item>,
    pub warnings: Vec<String>,
    /// What is worth knowing, and no mistake.
    pub notes: Vec<String>,
    /// In a model's heaviest frame.
    pub triangles: u64,
    pub labels: Labels,
}
