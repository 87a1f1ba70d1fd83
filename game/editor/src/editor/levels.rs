//! Making, renaming and ordering levels.

use std::collections::BTreeSet;

use pipeline::AssetId;
use serde_json::{Value, json};
use voxcade_defs::Kind;

use super::definitions::make_own;
use super::own_events::OwnEvents;
use super::{Editor, number};
use crate::baked::Sort;
use crate::error::EditError;
use crate::plan::{Plan, lists};
use crate::sources::key;

/// What a new level takes from the one that is open.
const SETTING: [&str; 5] = ["field", "background", "fogDepth", "sunlight", "ambient"];

fn level_id(name: &str) -> AssetId {
    AssetId { kind: Kind::Level, name: name.to_owned() }
}

impl Editor {
    /// A key of a level as it is written or inherited.
    pub fn level_key(&self, name: &str, key: &str) -> Value {
        let id = level_id(name);
        let written = self.written(&id);
        match written.get(key) {
            Some(value) => value.clone(),
            None if lists(&written, "remove", key) => Value::Null,
            None => self.baked.parent(&id, &written)[key].clone(),
        }
    }

    /// A level's place in the campaign.
    pub fn order_of(&self, name: &str) -> Option<f64> {
        self.level_key(name, "order").as_f64()
    }

    /// In playing order: the campaign, then the others by name.
    pub fn levels(&self) -> Vec<String> {
        let ordered = |name: String| (self.order_of(&name).unwrap_or(f64::INFINITY), name);
        let mut levels: Vec<_> = self.names(Kind::Level).into_iter().map(ordered).collect();
        levels.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        levels.into_iter().map(|(_, name)| name).collect()
    }

    pub fn open_level(&mut self, name: &str) {
        self.level = level_id(name);
        self.plan = Plan::of(self.folder(), &self.baked, &self.level);
        self.selection.clear();
        self.playing.forget_recording();
        self.rehearsal = None;
        self.rehearse();
    }

    /// Makes a level in a file of its own, and opens it. It starts as the open one does, without its
    /// enemies, pickups and messages, and is outside the campaign.
    pub fn new_level(&mut self, title: &str) -> bool {
        let id = self.free_id(Kind::Level, title);
        let setting = SETTING.map(|key| (key, self.level_key(&self.level.name, key)));
        let opening = self.plan.events.iter().filter(|planned| planned.clock() == 0 && !planned.follows_wait);
        let mut events: Vec<Value> = opening
            .filter(|planned| planned.sort == Some(Sort::Other))
            .map(|planned| planned.written.clone())
            .collect();
        for fields in events.iter_mut().filter_map(Value::as_object_mut) {
            fields.remove("message");
        }
        let name = id.as_ref().map(|id| id.name.clone()).unwrap_or_default();
        let is_made = self.edit("New level", None, |folder, baked| {
            let id = id?;
            folder.add(&id, &json!({"title": title.trim()}), None)?;
            for (name, value) in setting.iter().filter(|(_, value)| !value.is_null()) {
                folder.set(&id, &[key(name)], value)?;
            }
            let mut own = OwnEvents::claim(folder, baked, &id, &BTreeSet::new())?;
            events.iter().enumerate().try_for_each(|(index, event)| own.insert(index, event))
        });
        if is_made {
            self.open_level(&name);
        }
        is_made
    }

    /// Gives the open level another name, also where other levels extend it. Its file keeps its own.
    pub fn rename_level(&mut self, typed: &str) -> bool {
        let old = self.level.clone();
        let new = self.free_id(Kind::Level, typed);
        let name = new.as_ref().map(|new| new.name.clone()).unwrap_or_default();
        let result = self.sources.edit("Rename the level", None, |folder| {
            let new = new?;
            if self.baked.base.holder(Kind::Level, &old.name).is_some() {
                return Err(EditError::NotOwn(old));
            }
            let extends_it = |written: &Value| {
                written["extends"]
                    .as_str()
                    .is_some_and(|parent| self.baked.resolve(Kind::Level, parent) == old)
            };
            let heirs = folder.definitions(Kind::Level).filter(|(_, written)| extends_it(written));
            for heir in heirs.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
                folder.set(&heir, &[key("extends")], &new.name.as_str().into())?;
            }
            folder.change(&old, &[], |text, level| {
                text.rename(level, &new.name);
                Ok(())
            })
        });
        if result.is_ok() {
            self.level = level_id(&name);
        }
        self.after_edit(result)
    }

    /// Moves the open level one place up or down the list. One that is outside the campaign joins it at its
    /// end, and the last one leaves it.
    pub fn move_level(&mut self, is_up: bool) {
        let campaign: Vec<(String, f64)> = self
            .levels()
            .into_iter()
            .filter_map(|name| self.order_of(&name).map(|order| (name, order)))
            .collect();
        let own = self.level.name.clone();
        let place = campaign.iter().position(|(name, _)| *name == own);
        let other =
            place.and_then(|place| campaign.get(if is_up { place.checked_sub(1)? } else { place + 1 }));
        let orders = match (place, other) {
            (Some(place), Some((name, order))) if *order != campaign[place].1 => {
                vec![(own, Some(*order)), (name.clone(), Some(campaign[place].1))]
            }
            (Some(_), Some((_, order))) => vec![(own, Some(order + if is_up { -0.5 } else { 0.5 }))],
            (Some(_), None) if !is_up => vec![(own, None)],
            (None, _) if is_up => {
                vec![(own, Some(campaign.last().map_or(1.0, |(_, last)| last.floor() + 1.0)))]
            }
            _ => return,
        };
        self.edit("Reorder the levels", None, |folder, baked| {
            for (name, order) in orders {
                let id = level_id(&name);
                make_own(folder, baked, &id)?;
                let extends = folder.written(&id).is_some_and(|written| written["extends"].is_string());
                match order {
                    Some(order) => folder.set(&id, &[key("order")], &number(order as f32))?,
                    None if extends => folder.set(&id, &[key("order")], &Value::Null)?,
                    None => folder.change(&id, &[key("order")], |text, order| {
                        text.remove(order);
                        Ok(())
                    })?,
                }
            }
            Ok(())
        });
    }
}
