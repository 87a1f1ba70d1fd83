//! A level's events, and how it ends.

use voxcade_defs::components::Script;
use voxcade_defs::{EntityId, Event};

use crate::world::Recipe;
use crate::{Cue, Identity, Outcome, World, count_down};

/// Ticks between the last kill and the end of a level, to see it burst.
const CLEARED_AFTER: u32 = 90;

impl World {
    /// The entities that the level waits for.
    pub(crate) fn objectives(&self) -> impl Iterator<Item = EntityId> {
        let alive = self.tables.health.iter().filter(|&(id, health)| {
            health.objective && !self.lineage(id).any(|(id, _)| self.tables.player_control.has(id))
        });
        let forming = self
            .tables
            .formation
            .iter()
            .filter(|(_, formation)| formation.members.is_empty() && !formation.rows.is_empty());
        alive.map(|(id, _)| id).chain(forming.map(|(id, _)| id))
    }

    /// Whether every event has happened and no objective is left.
    pub fn is_spent(&self) -> bool {
        self.progress.next_event as usize >= self.timeline.schedule.len()
            && self.objectives().next().is_none()
    }
}

pub fn run_events(world: &mut World) {
    let timeline = world.timeline.clone();
    if world.progress.tick == 0 && !timeline.level.script.is_empty() {
        let rules = world.create(Identity { name: "level".into(), ..Identity::default() });
        let script = Script { script: timeline.level.script.clone(), ..Script::default() };
        if let Some(id) = rules {
            world.tables.script.insert(id, script);
        }
    }
    while let Some(&(_, event, copy)) = timeline
        .schedule
        .get(world.progress.next_event as usize)
        .filter(|next| next.0 <= world.progress.clock)
    {
        let event = &timeline.level.events[event];
        if world.progress.outcome != Outcome::Running
            || copy == 0 && event.wait_until_cleared && world.objectives().next().is_some()
        {
            return;
        }
        world.progress.next_event += 1;
        change_entities(world, event, copy);
        if copy == 0 {
            give_cues(world, event);
        }
    }
    world.progress.clock = world.progress.clock.saturating_add(1);
}

fn change_entities(world: &mut World, event: &Event, copy: u32) {
    let Event { position, rotation, components, remove, .. } = event;
    for id in world.named(&event.target).collect::<Vec<_>>() {
        world.beneath_effects(id, |world| world.apply(id, components, remove));
        if let Some(transform) = world.tables.transform.get_mut(id) {
            (transform.position, transform.rotation) =
                (position.unwrap_or(transform.position), rotation.unwrap_or(transform.rotation));
        }
        if position.is_some() {
            world.jumped(id);
        }
        world.signal(Some(id), &event.signal);
    }
    if event.target.is_empty() && !(event.prefab.is_empty() && components.is_empty()) {
        let mut recipe = Recipe { shift: event.offset * copy as f32, ..Recipe::of_event(event) };
        let chosen = &world.progress.ship;
        if [&event.prefab, chosen].iter().all(|name| world.content.ship(name).is_some()) {
            recipe.identity.prefab = chosen.clone();
        }
        world.spawn(recipe);
    }
}

fn give_cues(world: &mut World, event: &Event) {
    world.progress.announce(&event.message);
    world.play(&event.sound, 1.0);
    if event.target.is_empty() {
        world.signal(None, &event.signal);
    }
    if let Some(music) = &event.music {
        world.progress.music = (**music).clone();
    }
    if let Some(camera) = &event.camera {
        world.progress.camera = camera.clone();
    }
    world.scratch.cues.extend(event.checkpoint.then_some(Cue::Checkpoint));
    world.scratch.cues.extend((event.shake > 0.0).then_some(Cue::Shake(event.shake)));
}

pub fn judge(world: &mut World) {
    let (is_spent, players) = (world.is_spent(), &world.tables.player_control);
    let progress = &mut world.progress;
    if count_down(&mut progress.chain_wait) {
        progress.chain = 0;
    }
    if count_down(&mut progress.message_wait) {
        progress.message = Default::default();
    }
    progress.has_player |= !players.ids().is_empty();
    if progress.has_player && progress.outcome == Outcome::Running {
        progress.calm = if is_spent { progress.calm.saturating_add(1) } else { 0 };
        if !players.ids().is_empty() && players.iter().all(|(_, player)| player.lives == 0) {
            progress.outcome = Outcome::Lost;
        } else if progress.calm >= CLEARED_AFTER && world.timeline.level.script.is_empty() {
            progress.outcome = Outcome::Cleared;
        }
    }
}
