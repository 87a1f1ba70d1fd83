//! State machines.

use glam::{Vec3, Vec3Swizzles};
use voxcade_defs::components::{State, StateMachine, Transition};
use voxcade_defs::{EntityId, Name};

use crate::scripting::Happening;
use crate::{World, ticks};

impl World {
    /// Sends a signal to one entity's state machine and script, or to all.
    pub(crate) fn signal(&mut self, to: Option<EntityId>, signal: &Name) {
        if !signal.is_empty() && !self.tables.script.ids().is_empty() {
            self.scratch.happenings.push_back(Happening::Signal(to, signal.clone()));
        }
        let inbox = match to {
            Some(id) => self.tables.state_machine.get_mut(id).map(|machine| &mut machine.inbox),
            None => Some(&mut self.scratch.broadcasts),
        };
        if let Some(inbox) = inbox.filter(|inbox| !signal.is_empty() && !inbox.contains(signal)) {
            inbox.push(signal.clone());
        }
    }
}

/// Hands out the signals that were sent to all. So every machine hears one in the same tick, whatever
/// its place in the table, and a thousand senders cost no more than one.
pub fn deliver_signals(world: &mut World) {
    for signal in std::mem::take(&mut world.scratch.broadcasts) {
        let machines = world.tables.state_machine.iter_mut().map(|(_, machine)| &mut machine.inbox);
        machines.filter(|inbox| !inbox.contains(&signal)).for_each(|inbox| inbox.push(signal.clone()));
    }
}

pub fn switch_states(world: &mut World) {
    for id in world.tables.state_machine.ids().to_vec() {
        let Some(own) = world.tables.state_machine.get_mut(id) else { continue };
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
                let applies = |transition: &Transition| holds(world, id, &machine, transition);
                let general = machine
                    .transitions
                    .iter()
                    .zip(0..)
                    .find(|(transition, index)| !machine.taken.contains(index) && applies(transition));
                let transition = general
                    .map(|found| found.0)
                    .or_else(|| state.transitions.iter().find(|transition| applies(transition)));
                if let Some(own) = world.tables.state_machine.get_mut(id) {
                    own.taken.extend(general.map(|found| found.1));
                }
                transition.and_then(|transition| state_named(&transition.to))
            }
        };
        if let Some(state) = next {
            enter(world, id, &machine, state);
        }
    }
}

fn holds(world: &World, id: EntityId, machine: &StateMachine, transition: &Transition) -> bool {
    let distance = || {
        let here = world.position(id);
        world.nearest_player(here).map_or(f32::INFINITY, |player| player.xz().distance(here.xz()))
    };
    let is_lost = |part: &Name| !world.holds_named(id, part) && !world.has_part(id, part);
    machine.age >= ticks(transition.after)
        && (transition.signal.is_empty() || machine.inbox.contains(&transition.signal))
        && (!transition.path_ended
            || world.tables.path_follower.get(id).is_some_and(|follower| follower.ended))
        && transition.health_below.is_none_or(|share| {
            world.tables.health.get(id).is_some_and(|health| health.health < share * health.max_health)
        })
        && transition.player_within.is_none_or(|reach| distance() <= reach)
        && transition.player_beyond.is_none_or(|reach| distance() > reach)
        && transition.lost_parts.iter().all(is_lost)
}

fn enter(world: &mut World, id: EntityId, machine: &StateMachine, state: &State) {
    world.beneath_effects(id, |world| {
        world.undo(id, &machine.undo);
        let undo = world.apply_undoably(id, &state.components, &state.remove);
        if let Some(own) = world.tables.state_machine.get_mut(id) {
            (own.current, own.age, own.undo) = (Some(state.name.clone()), 0, undo);
        }
    });
    // A pattern does not run on into the next state.
    if let Some(weapon) = world.tables.weapon.get_mut(id) {
        (weapon.run, weapon.spent) = Default::default();
    }
    world.scatter(&state.spawn, id, world.position(id), Vec3::ZERO);
    world.signal(None, &state.signal);
    world.play(&state.sound, 1.0);
}
