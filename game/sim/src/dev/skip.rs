//! Skipping to an event of the level.

use crate::entities::lifecycle::despawn;
use crate::input::Input;
use crate::outbox::Fault;
use crate::rules::objectives;
use crate::time::TICK_RATE;
use crate::world::World;

/// Scripts can hold a level up for ever, so skipping ends after an hour of play.
const MAX_TICKS: u32 = 3600 * TICK_RATE;

/// The level's events in the order that they happen, each with whether it has.
pub fn events(world: &World) -> impl Iterator<Item = (usize, bool)> {
    let firsts = world.timeline.schedule.iter().zip(0..).filter(|(occurrence, _)| occurrence.copy == 0);
    firsts.map(|(occurrence, place)| (occurrence.event as usize, place < world.progress.next_event))
}

/// The same level, played afresh until one of its events has just happened. On the way the player is
/// safe, and whatever the level would wait for is removed.
pub fn at_event(run: &World, event: usize) -> Result<World, Fault> {
    let mut world = World::new(run.content().clone(), &run.progress.setup())?;
    let schedule = &run.timeline.schedule;
    let last = schedule.iter().position(|occurrence| occurrence.event as usize == event).unwrap_or(0);
    let last_wait = schedule.iter().take(last + 1).rposition(|occurrence| run.timeline.waits_at(occurrence));
    for _ in 0..MAX_TICKS {
        let next = world.progress.next_event as usize;
        if next > last || next == schedule.len() {
            break;
        }
        if last_wait.is_some_and(|wait| next <= wait) {
            clear_the_field(&mut world);
        }
        for (_, player) in world.entities.tables.player_control.iter_mut() {
            player.safe = 1.0;
        }
        world.step(Input::default())?;
    }
    Ok(world)
}

fn clear_the_field(world: &mut World) {
    let tables = &world.entities.tables;
    let shots = tables.projectile.ids().iter().copied().filter(|&id| tables.auto_destroy.has(id));
    let doomed: Vec<_> = objectives::remaining(&world.entities).chain(shots).collect();
    for id in doomed {
        despawn(&mut world.entities, &mut world.outbox, id);
    }
}
