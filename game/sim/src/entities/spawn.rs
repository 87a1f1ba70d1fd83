//! Making entities from prefabs.

use glam::Vec3;
use voxcade_defs::{Child, ComponentKind, EntityId, Event, Name, Override};

use super::identity::{Identity, MAX_DEPTH};
use super::lifecycle::{create, too_deep};
use super::overrides::apply;
use super::store::Entities;
use crate::footprint::steps_to_copy;
use crate::outbox::Outbox;
use crate::space::{Pose, bounded};

/// The steps of a script's work that copying a component, and removing it again, takes.
const COMPONENT_STEPS: usize = 3;

/// A prefab, and what to override in it.
#[derive(Default)]
pub struct SpawnRequest<'a> {
    pub identity: Identity,
    pub position: Option<Vec3>,
    pub rotation: Option<Vec3>,
    pub components: &'a [Override],
    pub remove: &'a [ComponentKind],
    pub children: &'a [Child],
    /// A space that the position and rotation are in, instead of a parent's.
    pub within: Option<Pose>,
    /// Added to the position.
    pub shift: Vec3,
}

impl<'a> SpawnRequest<'a> {
    pub fn of(prefab: &Name, owner: EntityId) -> Self {
        let identity = Identity { prefab: prefab.clone(), owner, ..Identity::default() };
        Self { identity, ..Self::default() }
    }

    /// What a level's event creates.
    pub fn of_event(event: &'a Event) -> Self {
        let Event { prefab, name, position, rotation, components, remove, .. } = event;
        let identity = Identity { prefab: (**prefab).clone(), name: name.clone(), ..Identity::default() };
        Self { identity, position: *position, rotation: *rotation, components, remove, ..Self::default() }
    }

    pub fn child_of(prefab: &Name, parent: EntityId) -> Self {
        let mut request = Self::of(prefab, parent);
        request.identity.parent = parent;
        request
    }

    /// One of the `children` of the entity `parent`.
    pub fn of_child(child: &'a Child, parent: EntityId, entities: &Entities) -> Self {
        let mut request = Self {
            position: child.position,
            rotation: child.rotation,
            components: &child.components,
            remove: &child.remove,
            children: &child.children,
            ..Self::of(&child.prefab, parent)
        };
        request.identity.name = child.name.clone();
        if child.detached {
            let attachment = entities.attachment(parent, &child.attach).unwrap_or_default();
            request.within = Some(entities.pose(parent).then(attachment));
        } else {
            request.identity.parent = parent;
            request.identity.attach = child.attach.clone();
        }
        request
    }
}

/// The new entity, unless a limit is reached, which ends the run.
pub fn spawn(entities: &mut Entities, outbox: &mut Outbox, request: SpawnRequest) -> Option<EntityId> {
    spawn_nested(entities, outbox, request, 0)
}

fn spawn_nested(
    entities: &mut Entities,
    outbox: &mut Outbox,
    request: SpawnRequest,
    depth: u32,
) -> Option<EntityId> {
    // Detached children have no parent, so `create` would not see how deep they go.
    if depth >= MAX_DEPTH {
        outbox.fail(too_deep(&request.identity));
    }
    let prefab = entities.content.prefabs.get(&request.identity.prefab.hash()).cloned();
    let id = create(entities, outbox, request.identity)?;
    if let Some(prefab) = &prefab {
        outbox.count_steps(COMPONENT_STEPS * prefab.components.len() + steps_to_copy(prefab.unshared_bytes));
        outbox.count_bytes(prefab.unshared_bytes);
        for component in &prefab.components {
            entities.tables.insert(id, component);
        }
    }
    apply(entities, outbox, id, request.components, request.remove);
    let transform = entities.tables.transform.get_mut(id)?;
    transform.position = bounded(request.position.unwrap_or(transform.position) + request.shift);
    transform.rotation = request.rotation.unwrap_or(transform.rotation);
    if let Some(space) = request.within {
        *transform = space.then(Pose::from(&*transform)).into();
    }
    for child in prefab.iter().flat_map(|prefab| &prefab.children).chain(request.children) {
        if child.when.holds(entities.mode) {
            spawn_nested(entities, outbox, SpawnRequest::of_child(child, id, entities), depth + 1)?;
        }
    }
    if entities.mode.players > 1 && entities.tables.player_control.has(id) && depth == 0 {
        dress_player(entities, outbox, id)?;
    }
    Some(id)
}

/// Gives one of several players what tells it from the others.
fn dress_player(entities: &mut Entities, outbox: &mut Outbox, id: EntityId) -> Option<()> {
    let content = entities.content.clone();
    if let Some(look) = content.game.coop.players.get(entities.player_of(id)) {
        apply(entities, outbox, id, &look.components, &[]);
        for child in &look.children {
            if child.when.holds(entities.mode) {
                spawn_nested(entities, outbox, SpawnRequest::of_child(child, id, entities), 1)?;
            }
        }
    }
    Some(())
}
