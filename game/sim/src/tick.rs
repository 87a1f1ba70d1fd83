//! What a tick does, in order, and what each system reads and writes.

use crate::input::{Input, PlayerInput};
use crate::outbox::Fault;
use crate::scripting;
use crate::systems::{
    animation, collisions, following, formations, homing, joints, lifetimes, machines, movement, players,
    presentation, revival, sliding, timeline, weapons,
};
use crate::world::World;

struct System {
    name: &'static str,
    run: fn(&mut World),
}

macro_rules! schedule {
    (|$world:ident| { $($module:ident::$system:ident($($data:expr),* $(,)?);)* }) => {
        &[$(System {
            name: concat!(stringify!($module), "::", stringify!($system)),
            run: |$world| $module::$system($($data),*),
        }),*]
    };
}

const SYSTEMS: &[System] = schedule!(|w| {
    collisions::remember_starts(&mut w.entities);
    timeline::run_events(&mut w.entities, &mut w.progress, &mut w.outbox, &w.timeline);
    machines::deliver_signals(&mut w.entities.tables.state_machine, &mut w.outbox.broadcasts);
    machines::switch_states(&mut w.entities, &mut w.progress, &mut w.outbox, &w.input);
    lifetimes::run_effects(&mut w.entities, &mut w.outbox);
    scripting::run_updates(w.script_context());
    players::control(&mut w.entities, &w.progress, &mut w.outbox, &w.input, w.timeline.half_field());
    revival::revive(&mut w.entities, &w.progress, &mut w.outbox);
    formations::march(&mut w.entities, &mut w.progress, &mut w.outbox, w.timeline.half_field());
    homing::steer(&mut w.entities);
    movement::drift(&mut w.entities.tables.linear_velocity, &mut w.entities.tables.transform);
    movement::spin(&mut w.entities.tables.angular_velocity, &mut w.entities.tables.transform);
    movement::follow_paths(&mut w.entities, &mut w.outbox);
    joints::pull(&mut w.entities);
    movement::wrap(&mut w.entities, w.timeline.half_field());
    sliding::slide(&mut w.entities);
    following::follow(&mut w.entities, w.timeline.half_field());
    animation::play(&mut w.entities, &mut w.outbox);
    presentation::age_blends(&mut w.entities.tables.blend);
    weapons::fire(&mut w.entities, &mut w.progress, &mut w.outbox, &w.input, w.timeline.half_field());
    collisions::hit_targets(&mut w.entities, &mut w.progress, &mut w.outbox);
    collisions::collect_pickups(&mut w.entities, &mut w.progress, &mut w.outbox);
    lifetimes::expire(&mut w.entities, &mut w.progress.random(), &mut w.outbox, w.timeline.half_field());
    scripting::run_handlers(w.script_context());
    presentation::sound_and_spark(&mut w.entities.tables, &mut w.outbox.cues);
    machines::deliver_signals(&mut w.entities.tables.state_machine, &mut w.outbox.broadcasts);
    timeline::judge(&w.entities, &mut w.progress, &w.timeline);
});

impl World {
    /// Runs one tick.
    pub fn step(&mut self, input: Input) -> Result<(), Fault> {
        self.step_watched(input, &mut |_| {})
    }

    /// Runs one tick, and names each system to `watcher` when it has run.
    pub fn step_watched(&mut self, input: Input, watcher: &mut dyn FnMut(&'static str)) -> Result<(), Fault> {
        self.input = input;
        self.input.players[self.progress.players()..].fill(PlayerInput::default());
        self.outbox.begin_tick();
        self.entities.begin_tick();
        for system in SYSTEMS {
            (system.run)(self);
            watcher(system.name);
            if self.outbox.fault.is_some() {
                break;
            }
        }
        self.entities.end_tick();
        if let Some(fault) = &self.outbox.fault {
            let tick = self.progress.tick.saturating_add(1);
            return Err(Fault(format!("level `{}`, tick {tick}: {fault}", self.progress.level)));
        }
        self.progress.remember_buttons(&input);
        self.progress.tick = self.progress.tick.saturating_add(1);
        Ok(())
    }
}
