//! Where an edit of an event is written, in a level that may inherit its events or be a base pack's.

use std::collections::BTreeSet;

use pipeline::AssetId;
use serde_json::{Value, json};
use voxcade_defs::Step;

use super::definitions::make_own;
use crate::baked::{Baked, items};
use crate::error::EditError;
use crate::plan::{Plan, as_written, lists};
use crate::sources::{Folder, key};

/// The list of a level's own events, in a folder that is being edited.
pub struct OwnEvents<'a> {
    folder: &'a mut Folder,
    level: &'a AssetId,
    plan: Plan,
}

impl<'a> OwnEvents<'a> {
    /// Makes sure that the level has a list of its own, and that the events with these indices are in it.
    /// So to change an inherited event copies them all, while to add one leaves them where they are.
    pub fn claim(
        folder: &'a mut Folder,
        baked: &Baked,
        level: &'a AssetId,
        indices: &BTreeSet<usize>,
    ) -> Result<Self, EditError> {
        make_own(folder, baked, level)?;
        let plan = Plan::of(folder, baked, level);
        let mut written = as_written(folder, baked, level);
        let is_copied = indices.first().is_some_and(|&first| first < plan.inherited);
        let is_appended = plan.inherited > 0 && !is_copied;
        if plan.inherited > 0
            && is_appended != lists(&written, "append", "events")
            && let Some(fields) = written.as_object_mut()
        {
            let mut appended = items(&fields.remove("append").unwrap_or_default()).to_vec();
            appended.retain(|list| list != "events");
            appended.extend(is_appended.then(|| "events".into()));
            if !appended.is_empty() {
                fields.insert("append".to_owned(), appended.into());
            }
            folder.set(level, &[], &written)?;
        }
        if !written["events"].is_array() {
            folder.set(level, &[key("events")], &json!([]))?;
        }
        let mut own = Self { folder, level, plan };
        if is_copied {
            let inherited = std::mem::take(&mut own.plan.inherited);
            for index in 0..inherited {
                own.insert(index, &own.plan.events[index].written.clone())?;
            }
        }
        Ok(own)
    }

    pub fn set(&mut self, index: usize, event: &Value) -> Result<(), EditError> {
        self.folder.set(self.level, &[key("events"), Step::Index(index - self.plan.inherited)], event)
    }

    pub fn insert(&mut self, index: usize, event: &Value) -> Result<(), EditError> {
        self.folder.change(self.level, &[key("events")], |text, list| {
            text.insert_line(list, index - self.plan.inherited, event);
            Ok(())
        })
    }

    pub fn duplicate(&mut self, index: usize) -> Result<(), EditError> {
        self.folder.change(self.level, &[key("events")], |text, list| {
            text.duplicate(list, index - self.plan.inherited);
            Ok(())
        })
    }

    pub fn remove(&mut self, index: usize) -> Result<(), EditError> {
        let path = [key("events"), Step::Index(index - self.plan.inherited)];
        self.folder.change(self.level, &path, |text, event| {
            text.remove(event);
            Ok(())
        })
    }
}
