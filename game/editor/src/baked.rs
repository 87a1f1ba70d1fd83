//! What the last good bake says of each definition, with all that it inherits.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use pipeline::AssetId;
use serde_json::Value;
use voxcade_defs::components::{Trigger, Weapon};
use voxcade_defs::{ComponentKind, Kind, Record};
use voxcade_sim::Content;

/// How deep a prefab's children are looked through for what it is.
const DEPTH: u32 = 3;

/// What an entity is to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Enemy,
    Pickup,
    /// A player, scenery, a light or an effect.
    Other,
}

#[derive(Default)]
pub struct Baked {
    /// The folder's first pack, over the base packs.
    pub content: Arc<Content>,
    pub base: Arc<Content>,
    /// It changes when a prefab may look different.
    pub art_revision: u64,
    definitions: RefCell<BTreeMap<AssetId, Rc<Value>>>,
}

/// The items of a list; none for any other value.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn kind_of(component: &Value) -> Option<ComponentKind> {
    ComponentKind::parse(component["type"].as_str()?)
}

/// Sets the fields that are written rightly. The bake reports the others.
pub fn take_fields(record: &mut impl Record, written: &Value) {
    for (key, value) in written.as_object().into_iter().flatten() {
        record.set(key, value).ok();
    }
}

/// The component that an entity gets from `layers`, each a prefab or an event, unless it gets none.
pub fn component<T: Record>(layers: &[&Value]) -> Option<T> {
    let kind = ComponentKind::parse(T::record_info().name);
    let mut component = None;
    for layer in layers {
        if items(&layer["remove"]).iter().any(|name| name.as_str().and_then(ComponentKind::parse) == kind) {
            component = None;
        }
        for written in items(&layer["components"]).iter().filter(|written| kind_of(written) == kind) {
            take_fields(component.get_or_insert_with(T::default), written);
        }
    }
    component
}

fn read(content: &Content, kind: Kind, name: &str) -> Value {
    let text = content.resolve(kind, name).ok().and_then(|name| content.text(kind, &name));
    text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default()
}

impl Baked {
    pub fn new(content: Arc<Content>, base: Arc<Content>, art_revision: u64) -> Self {
        Self { content, base, art_revision, definitions: RefCell::default() }
    }

    /// The full name that a reference means.
    pub fn resolve(&self, kind: Kind, written: &str) -> AssetId {
        let name = self.content.resolve(kind, written);
        AssetId { kind, name: name.map_or_else(|_| written.to_owned(), |name| name.to_string()) }
    }

    /// It is null if there is none of that name.
    pub fn definition(&self, kind: Kind, name: &str) -> Rc<Value> {
        let mut definitions = self.definitions.borrow_mut();
        let known = definitions.entry(AssetId { kind, name: name.to_owned() });
        known.or_insert_with(|| Rc::new(read(&self.content, kind, name))).clone()
    }

    /// The prefab of an event or a child.
    pub fn prefab_of(&self, written: &Value) -> Rc<Value> {
        self.definition(Kind::Prefab, written["prefab"].as_str().unwrap_or_default())
    }

    /// What a definition that is `written` so inherits. In a mod, its own name means the base pack's.
    pub fn parent(&self, id: &AssetId, written: &Value) -> Rc<Value> {
        let parent = self.resolve(id.kind, written["extends"].as_str().unwrap_or_default());
        if parent == *id {
            Rc::new(read(&self.base, id.kind, &id.name))
        } else {
            self.definition(id.kind, &parent.name)
        }
    }

    /// What an event or a child creates.
    pub fn sort_of(&self, written: &Value) -> Sort {
        self.sort_within(written, DEPTH)
    }

    fn sort_within(&self, written: &Value, depth: u32) -> Sort {
        let prefab = self.prefab_of(written);
        let components = || [&*prefab, written].into_iter().flat_map(|layer| items(&layer["components"]));
        let has = |kind: ComponentKind| components().any(|own| kind_of(own) == Some(kind));
        // Blasts fire their sparks once.
        let shoots = component::<Weapon>(&[&prefab, written]).is_some_and(|own| own.trigger == Trigger::Auto);
        if has(ComponentKind::PlayerControl) {
            Sort::Other
        } else if has(ComponentKind::Pickup) {
            Sort::Pickup
        } else if shoots || has(ComponentKind::Health) || has(ComponentKind::Formation) {
            Sort::Enemy
        } else if depth > 0 {
            let children = items(&prefab["children"]).iter().chain(items(&written["children"]));
            children.map(|child| self.sort_within(child, depth - 1)).min().unwrap_or(Sort::Other)
        } else {
            Sort::Other
        }
    }
}
