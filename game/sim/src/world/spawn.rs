//! Making entities from prefabs.

use glam::Vec3;
use voxcade_defs::components::Spawn;
use voxcade_defs::{Child, ComponentKind, EntityId, Event, Name, Override};

use super::entities::MAX_DEPTH;
use super::{Identity, World};
use crate::space::bounded;

/// A prefab, and what to change about it.
#[derive(Default)]
pub struct Recipe<'a> {
    pub identity: Identity,
    pub position: Option<Vec3>,
    pub rotation: Option<Vec3>,
    pub components: &'a [Override],
    pub remove: &'a [ComponentKind],
    pub children: &'a [Child],
    /// A space that the position and rotation are in, instead of a parent's.
    pub within: Option<crate::Pose>,
    /// Added to the position.
    pub shift: Vec3,
}

impl<'a> Recipe<'a> {
    pub fn of(prefab: &Name, owner: EntityId) -> Self {
        Self {
            identity: Identity { prefab: prefab.clone(), owner, ..Identity::default() },
            ..Self::default()
        }
    }

    /// What a level's event creates.
    pub fn of_event(event: &'a Event) -> Self {
        let Event { prefab, name, position, rotation, components, remove, .. } = event;
        let identity = Identity { prefab: (**prefab).clone(), name: name.clone(), ..Identity::default() };
        Self { identity, position: *position, rotation: *rotation, components, remove, ..Self::default() }
    }

    pub fn child_of(prefab: &Name, parent: EntityId) -> Self {
        let mut recipe = Self::of(prefab, parent);
        recipe.identity.parent = parent;
        recipe
    }
}

impl World {
    pub(crate) fn spawn(&mut self, recipe: Recipe) -> Option<EntityId> {
        self.spawn_nested(recipe, 0)
    }

    fn spawn_nested(&mut self, recipe: Recipe, depth: u32) -> Option<EntityId> {
        if depth >= MAX_DEPTH {
            let prefab = &recipe.identity.prefab;
            self.fail(format!("runaway spawning: the prefab `{prefab}` would nest deeper than the limit of {MAX_DEPTH} entities"));
        }
        let content = self.content.clone();
        let blueprint = content.prefabs.get(&recipe.identity.prefab.hash());
        let id = self.create(recipe.identity)?;
        blueprint
            .iter()
            .flat_map(|blueprint| &blueprint.components)
            .for_each(|component| self.tables.insert(id, component));
        self.apply(id, recipe.components, recipe.remove);
        let transform = self.tables.transform.get_mut(id)?;
        transform.position = bounded(recipe.position.unwrap_or(transform.position) + recipe.shift);
        transform.rotation = recipe.rotation.unwrap_or(transform.rotation);
        if let Some(space) = recipe.within {
            *transform = space.then((&*transform).into()).into();
        }
        for child in blueprint.iter().flat_map(|blueprint| &blueprint.children).chain(recipe.children) {
            let Child { position, rotation, components, remove, children, .. } = child;
            let mut recipe = Recipe {
                position: *position,
                rotation: *rotation,
                components,
                remove,
                children,
                ..Recipe::of(&child.prefab, id)
            };
            recipe.identity.name = child.name.clone();
            if child.detached {
                recipe.within =
                    Some(self.pose(id).then(self.attachment(id, &child.attach).unwrap_or_default()));
            } else {
                (recipe.identity.parent, recipe.identity.attach) = (id, child.attach.clone());
            }
            self.spawn_nested(recipe, depth + 1)?;
        }
        Some(id)
    }

    /// Runs a list of spawns at `position`. `push` is the velocity of the shot that caused them.
    pub(crate) fn scatter(&mut self, spawns: &[Spawn], owner: EntityId, position: Vec3, push: Vec3) {
        for spawn in spawns {
            let count = if spawn.chance >= 1.0 || self.random().unit() < spawn.chance {
                spawn.spawn_count
            } else {
                0
            };
            for _ in 0..count {
                let Some(id) =
                    self.spawn(Recipe { shift: position + spawn.offset, ..Recipe::of(&spawn.prefab, owner) })
                else {
                    return;
                };
                let ([low, high], mut random) = (spawn.bullet_velocity_factor, self.random());
                let velocity = push * random.between(low, high)
                    + random.in_box(spawn.min_random_velocity_range, spawn.max_random_velocity_range);
                self.add_velocity(id, velocity);
            }
        }
    }

    /// Adds to an entity's `LinearVelocity`, which it gets if it needs one.
    pub(crate) fn add_velocity(&mut self, id: EntityId, velocity: Vec3) {
        if velocity != Vec3::ZERO {
            self.tables.of_mut(ComponentKind::LinearVelocity).ensure(id);
            if let Some(own) = self.tables.linear_velocity.get_mut(id) {
                own.velocity = bounded(own.velocity + velocity);
            }
        }
    }
}
