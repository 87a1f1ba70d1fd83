//! A level's events, and how it ends.

use voxcade_defs::components::Script;
use voxcade_defs::{Event, Name};

use crate::content::Timeline;
use crate::cue::Cue;
use crate::entities::lifecycle::create;
use crate::entities::overrides::{apply, beneath_effects};
use crate::entities::spawn::{SpawnRequest, spawn};
use crate::entities::{Entities, Identity, Tables};
use crate::outbox::Outbox;
use crate::progress::{Outcome, Progress};
use crate::rules::{objectives, signals};
use crate::time::count_down;

/// Ticks between the last kill and the end of a level, to see it burst.
const CLEARED_AFTER: u32 = 90;

pub fn run_events(
    entities: &mut Entities,
    progress: &mut Progress,
    outbox: &mut Outbox,
    timeline: &Timeline,
) {
    let level = timeline.level();
    if progress.tick == 0
        && !level.script.is_empty()
        && let Some(id) = create(entities, outbox, Identity { name: "level".into(), ..Identity::default() })
    {
        entities.tables.script.insert(id, Script { script: level.script.clone(), ..Script::default() });
    }
    while let Some(next) = timeline.schedule.get(progress.next_event as usize)
        && next.tick <= progress.clock
    {
        let event = timeline.event(next);
        let is_waiting = timeline.waits_at(next) && objectives::remaining(entities).next().is_some();
        if progress.outcome != Outcome::Running || is_waiting {
            return;
        }
        progress.next_event += 1;
        if event.target.is_empty() {
            spawn_for(entities, outbox, event, next.copy, &progress.ship);
        } else {
            apply_to_targets(entities, outbox, event);
        }
        if next.copy == 0 {
            give_cues(&entities.tables, progress, outbox, event);
        }
    }
    progress.clock = progress.clock.saturating_add(1);
}

fn apply_to_targets(entities: &mut Entities, outbox: &mut Outbox, event: &Event) {
    let targets: Vec<_> = entities.named(&event.target).collect();
    for id in targets {
        beneath_effects(entities, outbox, id, |entities, outbox| {
            apply(entities, outbox, id, &event.components, &event.remove);
        });
        if let Some(transform) = entities.tables.transform.get_mut(id) {
            transform.position = event.position.unwrap_or(transform.position);
            transform.rotation = event.rotation.unwrap_or(transform.rotation);
        }
        if event.position.is_some() {
            entities.mark_teleported(id);
        }
        signals::send(&mut entities.tables, outbox, id, &event.signal);
    }
}

fn spawn_for(entities: &mut Entities, outbox: &mut Outbox, event: &Event, copy: u32, chosen_ship: &Name) {
    if event.prefab.is_empty() && event.components.is_empty() {
        return;
    }
    let mut request = SpawnRequest { shift: event.offset * copy as f32, ..SpawnRequest::of_event(event) };
    let content = &entities.content;
    if content.ship(&event.prefab).is_some() && content.ship(chosen_ship).is_some() {
        request.identity.prefab = chosen_ship.clone();
    }
    spawn(entities, outbox, request);
}

fn give_cues(tables: &Tables, progress: &mut Progress, outbox: &mut Outbox, event: &Event) {
    progress.announce(&event.message);
    outbox.play(&event.sound, 1.0);
    if event.target.is_empty() {
        signals::broadcast(tables, outbox, &event.signal);
    }
    if let Some(music) = &event.music {
        progress.music = (**music).clone();
    }
    if let Some(camera) = &event.camera {
        progress.camera = camera.clone();
    }
    if event.checkpoint {
        outbox.cues.push(Cue::Checkpoint);
    }
    outbox.shake(event.shake);
}

pub fn judge(entities: &Entities, progress: &mut Progress, timeline: &Timeline) {
    if count_down(&mut progress.chain_wait) {
        progress.chain = 0;
    }
    if count_down(&mut progress.message_wait) {
        progress.message = Name::default();
    }
    let players = &entities.tables.player_control;
    progress.has_player |= !players.ids().is_empty();
    if !progress.has_player || progress.outcome != Outcome::Running {
        return;
    }
    let is_spent = objectives::is_spent(entities, progress, timeline);
    progress.calm = if is_spent { progress.calm.saturating_add(1) } else { 0 };
    if !players.ids().is_empty() && players.iter().all(|(_, player)| player.lives == 0) {
        progress.outcome = Outcome::Lost;
    } else if progress.calm >= CLEARED_AFTER && timeline.level().script.is_empty() {
        progress.outcome = Outcome::Cleared;
    }
}
