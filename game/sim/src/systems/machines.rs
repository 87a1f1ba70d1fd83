//! State machines.

use glam::{Vec3, Vec3Swizzles};
use voxcade_defs::components::{State, StateMachine, Transition};
use voxcade_defs::{EntityId, Name};

use crate::entities::overrides::{apply_undoably, beneath_effects, undo};
use crate::entities::{Entities, Table};
use crate::input::Input;
use crate::outbox::{Broadcasts, Outbox};
use crate::progress::Progress;
use crate::rules::spawning::{Source, spawn_list};
use crate::rules::{carving, clips, players, signals};
use crate::time::ticks;

/// Hands out the signals that were sent to all. So every machine hears one in the same tick, whatever
/// its place in the table, and a thousand senders cost no more than one.
pub fn deliver_signals(machines: &mut Table<StateMachine>, broadcasts: &mut Broadcasts) {
    if broadcasts.names().is_empty() {
        return;
    }
    let broadcasts = std::mem::take(broadcasts);
    let mut heard = Vec::new();
    for (_, machine) in machines.iter_mut() {
        heard.clear();
        heard.extend(machine.inbox.iter().map(Name::hash));
        heard.sort_unstable();
        let news = broadcasts.names().iter().filter(|name| heard.binary_search(&name.hash()).is_err());
        machine.inbox.extend(news.cloned());
    }
}

pub fn switch_states(entities: &mut Entities, progress: &mut Progress, outbox: &mut Outbox, input: &Input) {
    for id in entities.tables.state_machine.ids().to_vec() {
        let Some(own) = entities.tables.state_machine.get_mut(id) else { continue };
        own.age = own.age.saturating_add(1);
        let machine = own.clone();
        // What is sent to a new machine waits for its first state.
        if machine.current.is_some() {
            own.inbox.clear();
        }
        let state_named = |name: &Name| machine.states.iter().find(|state| state.name == *name);
        let next = match machine.current.as_ref().and_then(state_named) {
            None => machine.states.first(),
            Some(state) => {
                take_transition(entities, Keys { progress, input }, id, &machine, state).and_then(state_named)
            }
        };
        if let Some(state) = next {
            enter(entities, progress, outbox, id, &machine, state);
        }
    }
}

/// What the players hold in this tick, and held in the last.
#[derive(Clone, Copy)]
struct Keys<'a> {
    progress: &'a Progress,
    input: &'a Input,
}

impl Keys<'_> {
    /// Whether they are as a transition of the entity `id` asks.
    fn allow(self, entities: &Entities, id: EntityId, transition: &Transition) -> bool {
        let Transition { pressed, held, not_held, .. } = transition;
        if pressed.is_empty() && held.is_empty() && not_held.is_empty() {
            return true;
        }
        let scheme = entities.content.scheme();
        let players = entities.player_above(id).map_or(0..self.progress.players(), |own| own..own + 1);
        let is_held = |name: &Name| players.clone().any(|player| scheme.is_held(name, self.input.of(player)));
        let has_pressed = |player: usize| {
            self.progress.newly_pressed(player, self.input.of(player).buttons) & scheme.bit(pressed) != 0
        };
        (pressed.is_empty() || players.clone().any(has_pressed))
            && (held.is_empty() || is_held(held))
            && !is_held(not_held)
    }
}

/// The state that a machine goes to now. Its own transitions come before its state's, and are taken once.
fn take_transition<'a>(
    entities: &mut Entities,
    keys: Keys,
    id: EntityId,
    machine: &'a StateMachine,
    state: &'a State,
) -> Option<&'a Name> {
    for (transition, index) in machine.transitions.iter().zip(0..) {
        if !machine.taken.contains(&index) && is_met(entities, keys, id, machine, transition) {
            entities.tables.state_machine.get_mut(id)?.taken.push(index);
            return Some(&transition.to);
        }
    }
    let transition =
        state.transitions.iter().find(|transition| is_met(entities, keys, id, machine, transition))?;
    Some(&transition.to)
}

fn is_met(
    entities: &Entities,
    keys: Keys,
    id: EntityId,
    machine: &StateMachine,
    transition: &Transition,
) -> bool {
    let tables = &entities.tables;
    let distance = || {
        let here = entities.position(id);
        players::nearest_player(entities, here)
            .map_or(f32::INFINITY, |player| player.xz().distance(here.xz()))
    };
    let has_path_ended = || tables.path_follower.get(id).is_some_and(|follower| follower.ended);
    let is_below = |share: f32| tables.health.get(id).is_some_and(|own| own.health < share * own.max_health);
    let is_lost = |part: &Name| !holds_named(entities, id, part) && !carving::has_part(entities, id, part);
    machine.age >= ticks(transition.after)
        && (transition.signal.is_empty() || machine.inbox.contains(&transition.signal))
        && (!transition.path_ended || has_path_ended())
        && (!transition.clip_ended || clips::has_ended(entities, id))
        && transition.when.holds(entities.mode)
        && keys.allow(entities, id, transition)
        && transition.health_below.is_none_or(is_below)
        && transition.player_within.is_none_or(|reach| distance() <= reach)
        && transition.player_beyond.is_none_or(|reach| distance() > reach)
        && transition.lost_parts.iter().all(is_lost)
}

/// Whether an entity, or anything beneath it, has this name.
fn holds_named(entities: &Entities, id: EntityId, name: &Name) -> bool {
    let Some(identity) = entities.identities.get(id) else { return false };
    identity.name == *name || identity.children.iter().any(|&child| holds_named(entities, child, name))
}

fn enter(
    entities: &mut Entities,
    progress: &mut Progress,
    outbox: &mut Outbox,
    id: EntityId,
    machine: &StateMachine,
    state: &State,
) {
    beneath_effects(entities, outbox, id, |entities, outbox| {
        undo(entities, outbox, id, &machine.undo);
        let way_back = apply_undoably(entities, outbox, id, &state.components, &state.remove);
        if let Some(own) = entities.tables.state_machine.get_mut(id) {
            own.current = Some(state.name.clone());
            own.age = 0;
            own.undo = way_back;
        }
    });
    // A pattern does not run on into the next state.
    if let Some(weapon) = entities.tables.weapon.get_mut(id) {
        weapon.run = None;
        weapon.spent = Name::default();
    }
    let source = Source { owner: id, position: entities.position(id), push: Vec3::ZERO };
    spawn_list(entities, &mut progress.random(), outbox, &state.spawn, source);
    signals::broadcast(&entities.tables, outbox, &state.signal);
    outbox.play(&state.sound, 1.0);
    if let Some(finish) = state.finish {
        progress.finish(finish.into());
    }
}
