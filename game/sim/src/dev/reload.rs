//! Going on with a run under other content.
//!
//! Each way in which a live entity can have been made is tried under both contents, in empty worlds.
//! Where the two results differ in a field, and the live entity still has the old value, play has not
//! changed that field, and it takes the new one.

use std::collections::BTreeMap;
use std::sync::Arc;

use voxcade_defs::components::Undo;
use voxcade_defs::{ComponentKind, EntityId, Event, Kind, Map, Name, Override, Value};

use super::children;
use crate::content::{Content, Timeline};
use crate::entities::overrides::apply;
use crate::entities::spawn::{SpawnRequest, spawn};
use crate::entities::{Entities, Tables};
use crate::outbox::{Fault, Outbox};
use crate::progress::Progress;
use crate::world::World;

/// How one component of an entity differs under the new content.
enum Diff {
    Added(Override),
    Removed(ComponentKind),
    /// `new` has only the fields that differ.
    Edited {
        kind: ComponentKind,
        old: Map,
        new: Map,
    },
}

/// What tells entities that were made in one way from others, as hashes of names.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Origin {
    prefab: u64,
    name: u64,
    attach: u64,
}

impl Origin {
    fn of(entities: &Entities, id: EntityId) -> Self {
        let Some(own) = entities.identities.get(id) else { return Self::default() };
        Self { prefab: own.prefab.hash(), name: own.name.hash(), attach: own.attach.hash() }
    }
}

type Diffs = BTreeMap<Origin, Vec<Diff>>;

/// The same run under `content`. Entities keep their state, and take the new value of each field that play
/// has not changed, and the children that their prefabs have gained or lost.
pub fn reload(old: &World, content: Arc<Content>) -> Result<World, Fault> {
    let mut world = World::new(content.clone(), &old.progress.setup())?;
    world.progress = old.progress.clone();
    world.progress.next_event = next_event(&old.progress, &old.timeline, &world.timeline);
    world.entities = Entities { content, ..old.entities.clone() };
    world.scripts = old.scripts.clone();
    world.scripts.runtime = None;
    let diffs = find_diffs(old, &world);
    let World { entities, outbox, .. } = &mut world;
    for &id in old.entities.identities.ids() {
        let origin = Origin::of(&old.entities, id);
        let plain_prefab = Origin { prefab: origin.prefab, ..Origin::default() };
        // What a child or an event sets comes before what the prefab does.
        for diff in diffs.get(&origin).or_else(|| diffs.get(&plain_prefab)).into_iter().flatten() {
            take_diff(entities, outbox, id, diff, &old.entities);
        }
        let old_state = state_overrides(&old.entities, id);
        let old_effect = effect_overrides(&old.entities, id);
        let new_state = state_overrides(entities, id);
        let new_effect = effect_overrides(entities, id);
        let parent = entities.parent(id);
        follow_overrides(entities, outbox, id, &old_state, &new_state);
        follow_overrides(entities, outbox, parent, &old_effect, &new_effect);
        drop_stale_state(entities, old.content(), id);
    }
    // Last, since a new child may take the slot of an old one.
    for &id in old.entities.identities.ids() {
        children::follow(entities, outbox, old.content(), id);
    }
    outbox.take_fault()?;
    Ok(world)
}

/// How much of the new schedule lies behind the level's clock.
fn next_event(progress: &Progress, old: &Timeline, new: &Timeline) -> u32 {
    let before =
        |timeline: &Timeline, tick: u32| timeline.schedule.partition_point(|entry| entry.tick < tick);
    let clock = progress.clock;
    let done_in_this_tick = (progress.next_event as usize).saturating_sub(before(old, clock));
    (before(new, clock) + done_in_this_tick).min(before(new, clock.saturating_add(1))) as u32
}

fn find_diffs(old: &World, new: &World) -> Diffs {
    let mut diffs = Diffs::new();
    let mut compare = |old_request: SpawnRequest, new_request: SpawnRequest| {
        add_diffs(&mut diffs, &spawn_alone(old, old_request), &spawn_alone(new, new_request));
    };
    let mut unmatched: Vec<&Event> = new.level().events.iter().collect();
    for event in old.level().events.iter().filter(|event| event.target.is_empty()) {
        let is_twin = |other: &&Event| {
            *other.prefab == *event.prefab
                && other.name == event.name
                && other.target == event.target
                && other.time == event.time
        };
        if let Some(place) = unmatched.iter().position(is_twin) {
            compare(SpawnRequest::of_event(event), SpawnRequest::of_event(unmatched.remove(place)));
        }
    }
    let prefabs: BTreeMap<u64, &Name> =
        old.entities.identities.iter().map(|(_, own)| (own.prefab.hash(), &own.prefab)).collect();
    for prefab in prefabs.into_values().filter(|name| new.content().holder(Kind::Prefab, name).is_some()) {
        let request = || SpawnRequest::of(prefab, EntityId::default());
        compare(request(), request());
    }
    diffs
}

fn spawn_alone(world: &World, request: SpawnRequest) -> Entities {
    let mut entities = Entities::new(world.content().clone(), world.entities.mode);
    spawn(&mut entities, &mut Outbox::default(), request);
    entities
}

/// Pairs the entities of two spawns by their origins, and notes how each pair differs.
fn add_diffs(diffs: &mut Diffs, old: &Entities, new: &Entities) {
    let mut unmatched = new.identities.ids().to_vec();
    for &before in old.identities.ids() {
        let origin = Origin::of(old, before);
        let Some(place) = unmatched.iter().position(|&id| Origin::of(new, id) == origin) else { continue };
        let after = unmatched.remove(place);
        let found = diffs.entry(origin).or_default();
        for &kind in ComponentKind::ALL {
            found.extend(diff(kind, authored_fields(old, before, kind), authored_fields(new, after, kind)));
        }
    }
}

fn authored_fields(entities: &Entities, id: EntityId, kind: ComponentKind) -> Option<Map> {
    let keys = kind.record_info().authored().map(|field| field.key);
    keys.map(|key| Some((key.to_owned(), entities.field(id, kind, key)?))).collect()
}

fn diff(kind: ComponentKind, old: Option<Map>, new: Option<Map>) -> Option<Diff> {
    match (old, new) {
        (None, Some(fields)) => Some(Diff::Added(Override { kind, fields })),
        (Some(_), None) => Some(Diff::Removed(kind)),
        (Some(old), Some(mut new)) if old != new => {
            new.retain(|key, value| old[key] != *value);
            Some(Diff::Edited { kind, old, new })
        }
        _ => None,
    }
}

/// It is judged by the entity as it was `before` the reload, or one of several alike would take the diffs of
/// the others in turn.
fn take_diff(entities: &mut Entities, outbox: &mut Outbox, id: EntityId, diff: &Diff, before: &Entities) {
    match diff {
        Diff::Added(component) => {
            if !entities.tables.of(component.kind).holds(id) {
                apply(entities, outbox, id, std::slice::from_ref(component), &[]);
            }
        }
        Diff::Removed(kind) => apply(entities, outbox, id, &[], &[*kind]),
        Diff::Edited { kind, old, new } => {
            let fields = untouched(*kind, old, new, |key| before.field(id, *kind, key));
            if !fields.is_empty() {
                apply(entities, outbox, id, &[Override { kind: *kind, fields }], &[]);
            }
            revise_undos(entities, id, *kind, old, new);
        }
    }
}

/// A field that a state or an effect has covered takes the new value when that ends.
fn revise_undos(entities: &mut Entities, id: EntityId, kind: ComponentKind, old: &Map, new: &Map) {
    let revise = |undo: &mut Undo| {
        let mut restore = undo.restore.to_vec();
        for covered in restore.iter_mut().filter(|covered| covered.kind == kind) {
            covered.fields.extend(untouched(kind, old, new, |key| covered.fields.get(key).cloned()));
        }
        undo.restore = restore.into();
    };
    if let Some(machine) = entities.tables.state_machine.get_mut(id) {
        revise(&mut machine.undo);
    }
    for child in entities.children(id).to_vec() {
        if let Some(effect) = entities.tables.timed_effect.get_mut(child)
            && let Some(undo) = &mut effect.undo
        {
            revise(undo);
        }
    }
}

/// What an entity's present state sets on it.
fn state_overrides(entities: &Entities, id: EntityId) -> Vec<Override> {
    let Some(machine) = entities.tables.state_machine.get(id) else { return Vec::new() };
    let state = machine.states.iter().find(|state| Some(&state.name) == machine.current.as_ref());
    state.map(|state| state.components.clone()).unwrap_or_default()
}

/// What an entity's timed effect has set on its parent.
fn effect_overrides(entities: &Entities, id: EntityId) -> Vec<Override> {
    match entities.tables.timed_effect.get(id) {
        Some(effect) if effect.undo.is_some() => effect.components.to_vec(),
        _ => Vec::new(),
    }
}

/// Passes on to `target` what has changed in the overrides that lie on it.
fn follow_overrides(
    entities: &mut Entities,
    outbox: &mut Outbox,
    target: EntityId,
    old: &[Override],
    new: &[Override],
) {
    for (old, new) in old.iter().zip(new) {
        let kind = old.kind;
        if kind == new.kind && old.fields != new.fields {
            let fields = untouched(kind, &exact(old), &exact(new), |key| entities.field(target, kind, key));
            apply(entities, outbox, target, &[Override { kind, fields }], &[]);
        }
    }
}

/// A place in a pattern that has changed, or a hole in a model of another size, means nothing.
fn drop_stale_state(entities: &mut Entities, old_content: &Content, id: EntityId) {
    let contents = [old_content, &entities.content];
    if let Some(weapon) = entities.tables.weapon.get_mut(id)
        && let Some(run) = &weapon.run
    {
        let [old, new] = contents.map(|content| content.text(Kind::Pattern, &run.pattern));
        if old != new {
            weapon.run = None;
        }
    }
    if let Some(own) = entities.tables.destructible.get_mut(id)
        && !own.carved.is_empty()
    {
        let [old, new] =
            contents.map(|content| content.model(&own.model).map(|info| info.collider().solid.size()));
        if old != new {
            own.carved = Default::default();
        }
    }
}

/// The fields of an override as a table would give them back: 0.1 is then the nearest `f32`.
fn exact(written: &Override) -> Map {
    let mut tables = Tables::default();
    let id = EntityId::default();
    let table = tables.of_mut(written.kind);
    table.ensure(id);
    let through = |(key, value): (&String, &Value)| {
        table.set_field(id, key, value).ok()?;
        Some((key.clone(), table.field(id, key)?))
    };
    written.fields.iter().filter_map(through).collect()
}

/// Those of the `new` fields for which `live` still gives the `old` value.
fn untouched(kind: ComponentKind, old: &Map, new: &Map, live: impl Fn(&str) -> Option<Value>) -> Map {
    let mut fields = Map::new();
    for (key, new) in new {
        let Some(old) = old.get(key) else { continue };
        let Some(live) = live(key) else { continue };
        if kind.merges(key) {
            let names = [old, new].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
            let names = names.filter(|&name| live[name] == old[name]);
            fields.insert(key.clone(), names.map(|name| (name.clone(), new[name].clone())).collect());
        } else if live == *old {
            fields.insert(key.clone(), new.clone());
        }
    }
    fields
}
