//! What every entity has, and where ids come from.

use voxcade_defs::{EntityId, Name, Record};

/// The most entities that can be alive at once.
pub const MAX_ENTITIES: usize = 200_000;
/// The most generations from an entity up to the root.
pub const MAX_DEPTH: u32 = 64;

/// What an entity is, and how it is tied to others.
#[derive(Clone, Debug, Record)]
pub struct Identity {
    /// The prefab that it came from.
    pub prefab: Name,
    /// What events, joints and transitions call it.
    pub name: Name,
    /// The entity whose space it is in.
    pub parent: EntityId,
    /// The attachment point of the parent that it sits on.
    pub attach: Name,
    /// The entity that spawned it.
    pub owner: EntityId,
    /// The entities in its space, oldest first. A timed effect counts from when it takes hold.
    pub children: Vec<EntityId>,
    /// Whether it, and all beneath it, is hidden and out of play, as a player between lives is.
    pub dormant: bool,
    /// The index of the player whose doing it is, or else 0.
    pub player: u32,
}

/// The slots that entity ids point into.
#[derive(Clone, Debug, Record)]
pub struct Slots {
    /// The generation of each slot's latest entity.
    pub generations: Vec<u32>,
    /// Empty slots. The last is used first.
    pub free: Vec<u32>,
}

impl Slots {
    pub fn allocate(&mut self) -> EntityId {
        let index = self.free.pop().unwrap_or_else(|| {
            self.generations.push(0);
            self.generations.len() as u32 - 1
        });
        let generation = &mut self.generations[index as usize];
        *generation = generation.checked_add(1).unwrap_or(1);
        EntityId { index, generation: *generation }
    }
}
