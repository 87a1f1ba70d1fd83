//! Playing whatever has loaded.

use std::sync::Arc;

use voxcade_pack::Pack;
use voxcade_sim::{Content, Effects, Setup, View, World, autopilot};

/// Long enough for the fixture's boss to arrive and be shot at.
pub const FIXTURE_TICKS: u32 = 100;
/// Runaway spawning has tests of its own, and would take all the time here.
const MOST_ENTITIES: usize = 200;

/// Plays the first level of a pack, and says whether the pack loaded.
pub fn pack(pack: Pack, ticks: u32) -> bool {
    let Ok(content) = Content::load(vec![Arc::new(pack)]) else { return false };
    if let Ok(level) = content.find_level(None) {
        world(World::new(Arc::new(content), &Setup { level, ..Setup::default() }).unwrap(), ticks);
    }
    true
}

/// Plays on. The run may stop with a fault, but may not panic or hang.
pub fn world(mut world: World, ticks: u32) {
    let mut effects = Effects::default();
    let mut view = View::default();
    for tick in 1..=ticks {
        if world.step(autopilot(&world)).is_err() || world.entities.identities.ids().len() > MOST_ENTITIES {
            return;
        }
        effects.step(&world);
        if tick % 20 == 0 || tick == ticks {
            view.capture(&world);
        }
    }
}
