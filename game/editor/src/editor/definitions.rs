//! Editing and making prefabs, paths and patterns.

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::Vec3;
use pipeline::AssetId;
use serde_json::{Value, json};
use voxcade_defs::{Kind, Step};

use super::{Editor, vector};
use crate::baked::{Baked, Sort, items};
use crate::error::EditError;
use crate::plan::{Route, as_written};
use crate::sources::{Folder, Gesture, key};

/// Gives a mod a definition of its own for one of its base, so that it can be edited.
pub fn make_own(folder: &mut Folder, baked: &Baked, id: &AssetId) -> Result<(), EditError> {
    if folder.written(id).is_some() {
        Ok(())
    } else if baked.content.holder(id.kind, &id.name).is_some() {
        folder.add(id, &as_written(folder, baked, id), None)
    } else {
        Err(EditError::Missing(id.clone()))
    }
}

impl Editor {
    /// The folder's own, also those with mistakes, and those of its base packs.
    pub fn names(&self, kind: Kind) -> BTreeSet<String> {
        let own = self.folder().definitions(kind).map(|(id, _)| &id.name);
        own.chain(self.baked.base.names(kind)).cloned().collect()
    }

    pub fn written(&self, id: &AssetId) -> Value {
        as_written(self.folder(), &self.baked, id)
    }

    /// What a definition has from the one that it extends.
    pub fn inherited(&self, id: &AssetId) -> Rc<Value> {
        self.baked.parent(id, &self.written(id))
    }

    pub fn route(&self, path: &AssetId) -> Option<Route> {
        Route::plain(self.folder(), &self.baked, path.clone())
    }

    /// Only what differs from the present text is written.
    pub fn set_definition(&mut self, id: &AssetId, value: &Value, gesture: Option<Gesture>) {
        self.edit(&format!("Edit {}", id.name), gesture, |folder, baked| {
            make_own(folder, baked, id)?;
            folder.set(id, &[], value)
        });
    }

    /// An id that nothing has yet, from what the user has typed.
    pub(super) fn free_id(&self, kind: Kind, typed: &str) -> Result<AssetId, EditError> {
        if !typed.contains(char::is_alphanumeric) {
            return Err(EditError::Unnamed);
        }
        let id = AssetId { kind, name: voxcade_files::slug(typed) };
        let is_taken = self.names(kind).iter().any(|name| name.to_lowercase() == id.name);
        if is_taken { Err(EditError::Taken(id)) } else { Ok(id) }
    }

    /// Makes a prefab, a path or a pattern in the level's file. It starts from `like`, if that is given.
    pub fn new_definition(&mut self, kind: Kind, name: &str, like: Option<&AssetId>) -> Option<AssetId> {
        let id = self.free_id(kind, name).inspect_err(|error| self.notice = Some(error.to_string())).ok()?;
        let value = match (kind, like) {
            (Kind::Prefab, Some(parent)) => json!({"extends": parent.name}),
            (_, Some(original)) => self.written(original),
            (Kind::Path, None) => json!({"points": [[0, 0, -18], [0, 0, -6], [8, 0, 2], [26, 0, 4]]}),
            (Kind::Pattern, None) => self.first_pattern(),
            (_, None) => json!({}),
        };
        let level = self.level.clone();
        let label = format!("New {kind}");
        self.edit(&label, None, |folder, _| folder.add(&id, &value, Some(&level))).then_some(id)
    }

    /// A fan of the first shot that an enemy's pattern fires.
    fn first_pattern(&self) -> Value {
        let patterns = self.baked.content.names(Kind::Pattern);
        let steps =
            patterns.flat_map(|name| items(&self.baked.definition(Kind::Pattern, name)["steps"]).to_vec());
        let is_aimed_shot = |step: &Value| {
            step["aim"] == "player" && self.baked.sort_of(&json!({"prefab": step["fire"]})) == Sort::Other
        };
        match steps.filter(|step| step["fire"].is_string()).find(is_aimed_shot) {
            Some(step) => {
                json!({"steps": [{"fire": step["fire"], "aim": "player", "count": 3, "spread": 30}]})
            }
            None => json!({"steps": [{"wait": 1}]}),
        }
    }

    pub fn move_point(&mut self, path: &AssetId, index: usize, to: Vec3, gesture: Option<Gesture>) {
        self.edit("Move a point", gesture, |folder, baked| {
            make_own(folder, baked, path)?;
            folder.set(path, &[key("points"), Step::Index(index)], &vector(to))
        });
    }

    pub fn insert_point(&mut self, path: &AssetId, index: usize, at: Vec3, gesture: Option<Gesture>) {
        self.edit("Add a point", gesture, |folder, baked| {
            make_own(folder, baked, path)?;
            let mut points = items(&as_written(folder, baked, path)["points"]).to_vec();
            points.insert(index.min(points.len()), vector(at));
            folder.set(path, &[key("points")], &points.into())
        });
    }

    pub fn remove_point(&mut self, path: &AssetId, index: usize) {
        if items(&self.written(path)["points"]).len() <= 2 {
            self.notice = Some("A path needs at least two points.".to_owned());
            return;
        }
        self.edit("Delete a point", None, |folder, baked| {
            make_own(folder, baked, path)?;
            folder.change(path, &[key("points"), Step::Index(index)], |text, point| {
                text.remove(point);
                Ok(())
            })
        });
    }
}
