//! Prefabs.

use glam::Vec3;

use super::condition::Condition;
use crate::{ComponentKind, Name, Override, Record, Ref, to};

/// A recipe for an entity and its children.
#[derive(Clone, Debug, Record)]
pub struct Prefab {
    /// The prefab to start from. Components merge by type, field by field; a list replaces a list.
    pub extends: Ref<to::Prefab>,
    /// Its components.
    pub components: Vec<Override>,
    /// Inherited components to drop.
    pub remove: Vec<ComponentKind>,
    /// Entities that are created with it, move with it and go with it.
    pub children: Vec<Child>,
}

/// An entity within a prefab.
#[derive(Clone, Debug, Record)]
pub struct Child {
    /// The prefab to start from, if any.
    pub prefab: Ref<to::Prefab>,
    /// What joints, transitions and events call it.
    #[field(declares = Entity)]
    pub name: Name,
    /// The attachment point of the parent's model that it sits on.
    #[field(names = Attachment)]
    pub attach: Name,
    /// Where it is, from the parent or the attachment point.
    pub position: Option<Vec3>,
    /// How it is turned.
    pub rotation: Option<Vec3>,
    /// Whether it only starts at the parent, and then moves and lasts by itself.
    pub detached: bool,
    /// Fields and components to set.
    pub components: Vec<Override>,
    /// Components to drop.
    pub remove: Vec<ComponentKind>,
    /// More children.
    pub children: Vec<Child>,
    /// The runs in which it is there.
    pub when: Condition,
}
