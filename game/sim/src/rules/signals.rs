//! Sending signals to state machines and scripts.

use voxcade_defs::{EntityId, Name};

use crate::entities::Tables;
use crate::outbox::{Outbox, ScriptEvent};

/// Names that are compared in a step of a script's work.
const NAMES_PER_STEP: usize = 16;

/// Sends a signal to one entity's state machine and script.
pub fn send(tables: &mut Tables, outbox: &mut Outbox, target: EntityId, name: &Name) {
    if name.is_empty() {
        return;
    }
    if !tables.script.ids().is_empty() {
        outbox.script_events.push_back(ScriptEvent::Signal { target, name: name.clone() });
    }
    if let Some(machine) = tables.state_machine.get_mut(target) {
        outbox.count_steps(machine.inbox.len() / NAMES_PER_STEP);
        if !machine.inbox.contains(name) {
            machine.inbox.push(name.clone());
        }
    }
}

/// Sends a signal to every state machine and script.
pub fn broadcast(tables: &Tables, outbox: &mut Outbox, name: &Name) {
    if name.is_empty() {
        return;
    }
    if !tables.script.ids().is_empty() {
        outbox.script_events.push_back(ScriptEvent::Broadcast(name.clone()));
    }
    let search_steps = outbox.broadcasts.names().len() / NAMES_PER_STEP;
    outbox.count_steps(search_steps);
    if outbox.broadcasts.add(name) {
        // Delivering it adds to every machine's inbox.
        let machines = tables.state_machine.ids().len();
        outbox.count_steps(machines.saturating_mul(1 + search_steps));
        outbox.count_bytes(machines * size_of::<Name>());
    }
}
