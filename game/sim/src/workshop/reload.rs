//! Going on with a run under other content.
//!
//! Each way in which a live entity can have been made is tried under both contents, in empty worlds.
//! Where the two results differ in a field, and the live entity still has the old value, play has not
//! changed that field, and it takes the new one.

use std::collections::BTreeMap;
use std::sync::Arc;

use voxcade_defs::components::Undo;
use voxcade_defs::{ComponentKind, EntityId, Event, Kind, Map, Name, Override, Value};

use crate::world::Recipe;
use crate::{Content, Fault, World};

/// One component before and after, as the fields that differ. A side that lacks the component is `None`,
/// and the other then has all fields.
struct Change {
    kind: ComponentKind,
    old: Option<Map>,
    new: Option<Map>,
}

/// What tells entities of one origin from others: their prefab, name and attachment point.
type Origin = [u64; 3];

impl World {
    /// The same run under `content`. Entities keep their state, and take the new value of each field
    /// that play has not changed.
    pub fn reloaded(&self, content: Arc<Content>) -> Result<Self, Fault> {
        let blanks = [Self::new(self.content.clone(), &self.setup())?, Self::new(content, &self.setup())?];
        let mut world = self.clone();
        (world.content, world.timeline) = (blanks[1].content.clone(), blanks[1].timeline.clone());
        (world.runtime, world.scratch) = Default::default();
        world.progress.next_event = self.place_in(&blanks[1]);
        let changes = self.changes(&blanks);
        for &id in self.identities.ids() {
            let [prefab, ..] = self.origin(id);
            // What a child or an event sets comes before what the prefab does.
            let own = changes.get(&self.origin(id)).or_else(|| changes.get(&[prefab, 0, 0]));
            own.into_iter().flatten().for_each(|change| world.take_change(id, change));
            world.follow_layers(self, id);
            world.drop_stale_state(self, id);
        }
        world.scratch.fault.take().map_or(Ok(world), Err)
    }

    /// How much of `other`'s schedule lies behind this world's clock.
    fn place_in(&self, other: &Self) -> u32 {
        let until = |world: &Self, end: u32| world.timeline.schedule.partition_point(|entry| entry.0 < end);
        let clock = self.progress.clock;
        let done_now = (self.progress.next_event as usize).saturating_sub(until(self, clock));
        (until(other, clock) + done_now).min(until(other, clock.saturating_add(1))) as u32
    }

    fn origin(&self, id: EntityId) -> Origin {
        self.identities.get(id).map_or([0; 3], |own| [own.prefab.hash(), own.name.hash(), own.attach.hash()])
    }

    fn changes(&self, blanks: &[Self; 2]) -> BTreeMap<Origin, Vec<Change>> {
        let mut changes: BTreeMap<Origin, Vec<Change>> = BTreeMap::new();
        let mut compare = |recipes: [Recipe; 2]| {
            let [mut old, mut new] = blanks.clone();
            [&mut old, &mut new].into_iter().zip(recipes).for_each(|(world, recipe)| _ = world.spawn(recipe));
            let mut unmatched = new.identities.ids().to_vec();
            for &before in old.identities.ids() {
                if let Some(place) = unmatched.iter().position(|&id| new.origin(id) == old.origin(before)) {
                    let found = differences((&old, before), (&new, unmatched.remove(place)));
                    changes.entry(old.origin(before)).or_default().extend(found);
                }
            }
        };
        let [old_events, new_events] = [0, 1].map(|side| &blanks[side].level().events);
        let mut unmatched: Vec<&Event> = new_events.iter().collect();
        for old in old_events.iter().filter(|event| event.target.is_empty()) {
            let is_twin = |new: &&Event| {
                (&*new.prefab, &new.name, &new.target, new.time)
                    == (&*old.prefab, &old.name, &old.target, old.time)
            };
            if let Some(place) = unmatched.iter().position(is_twin) {
                compare([old, unmatched.remove(place)].map(Recipe::of_event));
            }
        }
        let prefabs: BTreeMap<u64, &Name> =
            self.identities.iter().map(|(_, own)| (own.prefab.hash(), &own.prefab)).collect();
        for prefab in
            prefabs.into_values().filter(|name| blanks[1].content.holder(Kind::Prefab, name).is_some())
        {
            compare([(); 2].map(|()| Recipe::of(prefab, EntityId::default())));
        }
        changes
    }

    fn take_change(&mut self, id: EntityId, Change { kind, old, new }: &Change) {
        let kind = *kind;
        match (old, new) {
            (None, Some(new)) if !self.tables.of(kind).holds(id) => {
                self.apply(id, &[Override { kind, fields: new.clone() }], &[])
            }
            (Some(_), None) => self.apply(id, &[], &[kind]),
            (Some(old), Some(new)) => {
                let fields = untouched(kind, old, new, |key| self.field(id, kind, key));
                if !fields.is_empty() {
                    self.apply(id, &[Override { kind, fields }], &[]);
                }
                self.revise_undos(id, kind, old, new);
            }
            _ => {}
        }
    }

    /// A field that a state or an effect has covered takes the new value when that ends.
    fn revise_undos(&mut self, id: EntityId, kind: ComponentKind, old: &Map, new: &Map) {
        let revise = |undo: &mut Undo| {
            let mut restore = undo.restore.to_vec();
            for covered in restore.iter_mut().filter(|covered| covered.kind == kind) {
                covered.fields.extend(untouched(kind, old, new, |key| covered.fields.get(key).cloned()));
            }
            undo.restore = restore.into();
        };
        if let Some(machine) = self.tables.state_machine.get_mut(id) {
            revise(&mut machine.undo);
        }
        for child in self.children(id).to_vec() {
            if let Some(undo) =
                self.tables.timed_effect.get_mut(child).and_then(|effect| effect.undo.as_mut())
            {
                revise(undo);
            }
        }
    }

    /// Passes on changes in what an entity's present state sets on it, and its effect on its parent.
    fn follow_layers(&mut self, before: &Self, id: EntityId) {
        let layers = |world: &Self| {
            let state = world.tables.state_machine.get(id).and_then(|machine| {
                machine.states.iter().find(|state| Some(&state.name) == machine.current.as_ref())
            });
            let effect = world.tables.timed_effect.get(id).filter(|effect| effect.undo.is_some());
            [state.map(|state| state.components.clone()), effect.map(|effect| effect.components.to_vec())]
        };
        for ((old, new), target) in layers(before).into_iter().zip(layers(self)).zip([id, self.parent(id)]) {
            for (old, new) in old.iter().flatten().zip(new.iter().flatten()) {
                let kind = old.kind;
                if kind == new.kind && old.fields != new.fields {
                    let fields =
                        untouched(kind, &exact(old), &exact(new), |key| self.field(target, kind, key));
                    self.apply(target, &[Override { kind, fields }], &[]);
                }
            }
        }
    }

    /// A place in a pattern that has changed, or a hole in a model of another size, means nothing.
    fn drop_stale_state(&mut self, before: &Self, id: EntityId) {
        let contents = [&before.content, &self.content];
        if let Some(weapon) = self.tables.weapon.get_mut(id) {
            weapon.run.take_if(|run| {
                let [old, new] = contents.map(|content| content.text(Kind::Pattern, &run.pattern));
                old != new
            });
        }
        if let Some(own) = self.tables.destructible.get_mut(id).filter(|own| !own.carved.is_empty()) {
            let [old, new] =
                contents.map(|content| content.model(&own.model).map(|info| info.body().solid.size()));
            if old != new {
                own.carved = Default::default();
            }
        }
    }
}

/// The fields of an override as a table would give them back: 0.1 is then the nearest `f32`.
fn exact(written: &Override) -> Map {
    let (mut tables, id) = (crate::Tables::default(), EntityId::default());
    let table = tables.of_mut(written.kind);
    table.ensure(id);
    let through = |(key, value): (&String, &Value)| {
        table.set_field(id, key, value).ok()?;
        Some((key.clone(), table.field(id, key)?))
    };
    written.fields.iter().filter_map(through).collect()
}

fn differences(old: (&World, EntityId), new: (&World, EntityId)) -> impl Iterator<Item = Change> {
    ComponentKind::ALL.iter().filter_map(move |&kind| {
        let fields = |(world, id): (&World, EntityId)| {
            let keys = kind.record_shape().authored().map(|field| field.key);
            keys.map(|key| Some((key.to_owned(), world.field(id, kind, key)?))).collect::<Option<Map>>()
        };
        let (old, mut new) = (fields(old), fields(new));
        if old == new {
            return None;
        } else if let (Some(old), Some(new)) = (&old, &mut new) {
            new.retain(|key, value| old[key] != *value);
        }
        Some(Change { kind, old, new })
    })
}

/// Those of the `new` fields for which `live` still gives the `old` value.
fn untouched(kind: ComponentKind, old: &Map, new: &Map, live: impl Fn(&str) -> Option<Value>) -> Map {
    let take = |(key, new): (&String, &Value)| {
        let (old, live) = (old.get(key)?, live(key)?);
        if !kind.merges(key) {
            return (live == *old).then(|| (key.clone(), new.clone()));
        }
        let names = [old, new].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
        let names = names.filter(|&name| live[name] == old[name]);
        Some((key.clone(), names.map(|name| (name.clone(), new[name].clone())).collect()))
    };
    new.iter().filter_map(take).collect()
}
