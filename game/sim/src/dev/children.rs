//! Giving live entities the children that their prefabs have under other content.
//!
//! Children of one origin are paired in their order, as for their fields. So it is the last ones that
//! come or go, and those before them take on each other's fields.

use voxcade_defs::{Child, EntityId, Name};

use crate::content::Content;
use crate::entities::Entities;
use crate::entities::lifecycle::despawn;
use crate::entities::spawn::{SpawnRequest, spawn};
use crate::outbox::Outbox;

/// Adds and removes children of the entity `id`, which was made under `old_content`.
pub fn follow(entities: &mut Entities, outbox: &mut Outbox, old_content: &Content, id: EntityId) {
    let content = entities.content.clone();
    let Some(identity) = entities.identities.get(id) else { return };
    if let Some(old) = children_of(old_content, &identity.prefab)
        && let Some(new) = children_of(&content, &identity.prefab)
        && !std::ptr::eq(old, new)
    {
        reconcile(entities, outbox, id, old, new);
    }
}

fn children_of<'a>(content: &'a Content, prefab: &Name) -> Option<&'a [Child]> {
    Some(&content.prefabs.get(&prefab.hash())?.children)
}

fn is_alike(a: &Child, b: &Child) -> bool {
    *a.prefab == *b.prefab && a.name == b.name && a.attach == b.attach && a.detached == b.detached
}

fn reconcile(entities: &mut Entities, outbox: &mut Outbox, parent: EntityId, old: &[Child], new: &[Child]) {
    let mode = entities.mode;
    let old: Vec<&Child> = old.iter().filter(|child| child.when.holds(mode)).collect();
    let mut unpaired: Vec<&Child> = new.iter().filter(|child| child.when.holds(mode)).collect();
    let live = live_children(entities, parent, &old);
    for (before, live) in old.into_iter().zip(live) {
        let place = unpaired.iter().position(|after| is_alike(before, after));
        let after = place.map(|place| unpaired.remove(place));
        // One that play has destroyed stays so.
        let Some(live) = live else { continue };
        match after {
            Some(after) => reconcile(entities, outbox, live, &before.children, &after.children),
            None => despawn(entities, outbox, live),
        }
    }
    for child in unpaired {
        let request = SpawnRequest::of_child(child, parent, entities);
        spawn(entities, outbox, request);
    }
}

/// The entity that each definition has made, if it is still there.
fn live_children(entities: &Entities, parent: EntityId, children: &[&Child]) -> Vec<Option<EntityId>> {
    let mut unclaimed = entities.children(parent).to_vec();
    if children.iter().any(|child| child.detached) {
        let detached =
            entities.identities.iter().filter(|(_, own)| own.owner == parent && own.parent != parent);
        unclaimed.extend(detached.map(|(id, _)| id));
    }
    let is_made_by = |id: EntityId, child: &Child| {
        entities.identities.get(id).is_some_and(|own| {
            let is_placed_so = if child.detached {
                own.parent != parent
            } else {
                own.parent == parent && own.attach == child.attach
            };
            own.prefab == *child.prefab && own.name == child.name && is_placed_so
        })
    };
    let stands_at = |id: EntityId, child: &Child| {
        entities.tables.transform.get(id).is_some_and(|own| Some(own.position) == child.position)
    };
    // Where one of several alike is gone, their places tell which.
    let mut live = vec![None; children.len()];
    for must_be_in_place in [true, false] {
        for (child, live) in children.iter().zip(&mut live).filter(|(_, live)| live.is_none()) {
            let is_it = |&id: &EntityId| is_made_by(id, child) && (!must_be_in_place || stands_at(id, child));
            *live = unclaimed.iter().position(is_it).map(|place| unclaimed.remove(place));
        }
    }
    live
}
