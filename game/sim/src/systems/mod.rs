//! What a tick does, in order.

mod broad_phase;
mod carving;
mod collisions;
mod damage;
mod formations;
mod joints;
mod lifetimes;
mod machines;
mod movement;
mod players;
mod presentation;
mod timeline;
mod weapons;

use crate::World;

pub const ORDER: &[fn(&mut World)] = &[
    collisions::remember_starts,
    timeline::run_events,
    machines::switch_states,
    lifetimes::run_effects,
    players::control,
    formations::march,
    movement::home,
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
    presentation::sound_and_spark,
    timeline::judge,
];
