//! A world that can be kept cheaply, and sent to another thread.

use std::sync::Arc;

use crate::content::Timeline;
use crate::entities::Entities;
use crate::input::Input;
use crate::outbox::Outbox;
use crate::progress::Progress;
use crate::scripting::{Scripts, SystemTable};
use crate::world::World;

/// The state of a [`World`] without its VM. It is much quicker to make and to thaw than a snapshot.
pub struct FrozenWorld {
    progress: Progress,
    entities: Entities,
    timeline: Arc<Timeline>,
    systems: Vec<SystemTable>,
}

impl FrozenWorld {
    /// The state that `world` has now.
    pub fn of(world: &World) -> Self {
        Self {
            progress: world.progress.clone(),
            entities: world.entities.clone(),
            timeline: world.timeline.clone(),
            systems: world.scripts.systems.iter().map(|system| system.table.clone()).collect(),
        }
    }

    /// How many entities it holds, which is what it costs to keep.
    pub fn entity_count(&self) -> usize {
        self.entities.identities.ids().len()
    }

    /// The world again. If `sibling` has the same content, its VM is shared instead of being loaded anew.
    pub fn thaw(&self, sibling: Option<&World>) -> World {
        let mut scripts = Scripts::default();
        scripts.systems = self.systems.iter().cloned().map(Into::into).collect();
        if let Some(sibling) = sibling
            && Arc::ptr_eq(sibling.content(), &self.entities.content)
        {
            scripts.runtime = sibling.scripts.runtime.clone();
        }
        World {
            progress: self.progress.clone(),
            entities: self.entities.clone(),
            timeline: self.timeline.clone(),
            scripts,
            input: Input::default(),
            outbox: Outbox::default(),
        }
    }
}
