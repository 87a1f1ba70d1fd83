//! Tests of the simulation. Each bakes a little content and plays it.
#![allow(clippy::unwrap_used)]

// Making content and playing it.
mod art;
mod rig;

// One topic each.
mod bulk;
mod campaigns;
mod carving;
mod columns;
mod combat;
mod controls;
mod coop;
mod crowds;
mod dev;
mod effects;
mod graph;
mod homing;
mod levels;
mod light;
mod limits;
mod linking;
mod machines;
mod movement;
mod patterns;
mod players;
mod presentation;
mod reference;
mod rigs;
mod script_faults;
mod script_limits;
mod scripts;
mod searches;
mod snapshots;
mod spectacle;
mod stages;
mod stored;
mod tables;
mod walls;
mod winning;
