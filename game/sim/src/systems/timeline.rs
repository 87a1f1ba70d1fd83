//! A level's events, and how it ends.

use glam::Vec3;
use voxcade_defs::components::Script;
use voxcade_defs::{ComponentKind, Event, LoseWhen, Map, Name, Override};

use crate::content::{Occurrence, Timeline};
use crate::cue::Cue;
use crate::entities::lifecycle::{create, despawn};
use crate::entities::overrides::{apply, beneath_effects};
use crate::entities::spawn::{SpawnRequest, spawn};
use crate::entities::{Entities, Identity, Tables};
use crate::outbox::Outbox;
use crate::progress::{Outcome, Progress};
use crate::rules::{objectives, signals};
use crate::time::{count_down, ticks};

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
        let happens = event.when.holds(entities.mode);
        let is_waiting =
            happens && timeline.waits_at(next) && objectives::remaining(entities).next().is_some();
        if progress.outcome != Outcome::Running || is_waiting {
            return;
        }
        progress.next_event += 1;
        if !happens {
            continue;
        }
        if event.target.is_empty() {
            spawn_for(entities, progress, outbox, timeline, next);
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

fn spawn_for(
    entities: &mut Entities,
    progress: &Progress,
    outbox: &mut Outbox,
    timeline: &Timeline,
    occurrence: &Occurrence,
) {
    let event = timeline.event(occurrence);
    if event.prefab.is_empty() && event.components.is_empty() {
        return;
    }
    let content = entities.content.clone();
    let request_for = |player: usize| {
        let shift = event.offset * occurrence.copy as f32;
        let mut request = SpawnRequest { shift, ..SpawnRequest::of_event(event) };
        let ship = progress.ship_of(player);
        if content.ship(&event.prefab).is_some() && content.ship(ship).is_some() {
            request.identity.prefab = ship.clone();
        }
        request
    };
    let spawn = |entities: &mut Entities, outbox: &mut Outbox, request: SpawnRequest| {
        let id = spawn(entities, outbox, request)?;
        outbox.journal.created.push((id, occurrence.event as usize));
        Some(id)
    };
    let Some(id) = spawn(entities, outbox, request_for(0)) else { return };
    let Some(player) = entities.tables.player_control.get(id).map(|own| own.index()) else { return };
    let count = progress.players();
    if player > 0 || (count > 1 && timeline.places_players()) {
        // Only now is it known whose it is, and so which ship.
        despawn(entities, outbox, id);
        if player < count {
            spawn(entities, outbox, request_for(player));
        }
    } else if count > 1 {
        despawn(entities, outbox, id);
        for player in 0..count {
            let mut components = event.components.clone();
            let fields = Map::from_iter([("player".to_owned(), (player + 1).into())]);
            components.push(Override { kind: ComponentKind::PlayerControl, fields });
            let mut request = SpawnRequest { components: &components, ..request_for(player) };
            request.shift += Vec3::X * content.game.coop.spacing * (player as f32 - (count - 1) as f32 / 2.0);
            spawn(entities, outbox, request);
        }
    }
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
    if let Some(finish) = event.finish {
        progress.finish(finish.into());
    }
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
    let level = timeline.level();
    let down = players.iter().filter(|(_, player)| player.lives == 0).count();
    let is_lost = match level.lose_when {
        LoseWhen::AllDown => down > 0 && down == players.ids().len(),
        LoseWhen::AnyDown => down > 0,
        LoseWhen::Never => false,
    };
    let is_calm = is_spent && progress.calm >= ticks(entities.content.game.clear_delay);
    if is_lost {
        progress.outcome = Outcome::Lost;
    } else if is_calm && level.clear_when_empty.unwrap_or(level.script.is_empty()) {
        progress.outcome = Outcome::Cleared;
    }
}
