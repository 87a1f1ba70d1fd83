//! Playing whatever has loaded.

use std::sync::Arc;

use voxcade_pack::Pack;
use voxcade_sim::{Content, Effects, Setup, View, World, autopilot};

/// Long enough for the fixture's boss to arrive and be shot at.
const TICKS: u32 = 100;
/// Runaway spawning has tests of its own, and would take all the time here.
const MOST_ENTITIES: usize = 2000;

/// Plays the first level of a pack, and says whether the pack loaded.
pub fn pack(pack: Pack) -> bool {
    let Ok(content) = Content::load(vec![Arc::new(pack)]) else { return false };
    if let Ok(level) = content.find_level(None) {
        world(World::new(Arc::new(content), &Setup { level, ..Setup::default() }).unwrap());
    }
    true
}

/// Plays on. The run may stop with a fault, but may not panic or hang.
pub fn world(mut world: World) {
    let mut effects = Effects::default();
    let mut view = View::default();
    for tick in 0..TICKS {
        if world.step(autopilot(&world)).is_err() || world.entities.identities.ids().len() > MOST_ENTITIES {
            return;
        }
        if tick % 20 == 0 {
            effects.step(&world);
            view.capture(&world);
        }
    }
}
