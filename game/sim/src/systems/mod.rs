//! What a tick does, in order.

mod broad_phase;
mod carving;
mod collisions;
mod damage;
mod formations;
mod homing;
mod joints;
mod lifetimes;
mod machines;
mod movement;
mod players;
mod presentation;
mod timeline;
mod weapons;

use crate::{World, scripting};

/// A system's name, and the system.
type System = (&'static str, fn(&mut World));

macro_rules! named {
    ($($system:path,)*) => { &[$((stringify!($system), $system),)*] };
}

pub const ORDER: &[System] = named![
    collisions::remember_starts,
    timeline::run_events,
    machines::deliver_signals,
    machines::switch_states,
    lifetimes::run_effects,
    scripting::run_updates,
    players::control,
    formations::march,
    homing::steer,
    movement::drift,
    movement::spin,
    movement::follow_paths,
    joints::pull,
    movement::wrap,
    presentation::animate,
    weapons::fire,
    collisions::hit_targets,
    collisions::collect_pickups,
    lifetimes::expire,
    scripting::run_handlers,
    presentation::sound_and_spark,
    machines::deliver_signals,
    timeline::judge,
];
