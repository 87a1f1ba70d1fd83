//! Where things will go in the next seconds.

use std::collections::BTreeMap;

use glam::Vec3;
use voxcade_defs::EntityId;
use voxcade_sim::TICK_RATE;

use super::scene::{Pilot, Scene};

const HORIZON: u32 = 3 * TICK_RATE;
const POINT_TICKS: u32 = 6;
/// Ticks that are run in one call, so that a scrub is not held up.
const SLICE: u32 = 60;
const MOST_TRAILS: usize = 600;

pub struct Forecast {
    /// Of enemies, their shots and pickups, also of those that have yet to come.
    pub trails: BTreeMap<EntityId, Trail>,
    scene: Scene,
    ticks: u32,
}

pub struct Trail {
    /// The index of the event behind it.
    pub event: Option<usize>,
    pub is_shot: bool,
    pub points: Vec<Vec3>,
}

impl Forecast {
    pub(super) fn new(scene: &Scene) -> Self {
        Self { trails: BTreeMap::new(), scene: scene.clone(), ticks: 0 }
    }

    pub fn is_whole(&self) -> bool {
        self.ticks > HORIZON
    }

    pub(super) fn advance(&mut self, pilot: &Pilot) {
        for _ in 0..SLICE {
            if self.is_whole() {
                return;
            }
            if self.ticks.is_multiple_of(POINT_TICKS) {
                self.add_points();
            }
            self.ticks = if self.scene.step(pilot).is_ok() { self.ticks + 1 } else { u32::MAX };
        }
    }

    fn add_points(&mut self) {
        let entities = &self.scene.world.entities;
        let tables = &entities.tables;
        let players = tables.player_control.ids().iter().filter_map(|&id| tables.target_handler.get(id));
        let layers = players.fold(0, |layers, target| layers | target.collider_mask);
        let shots = tables.projectile.iter().filter(|(_, shot)| shot.collider_mask & layers != 0);
        let shots = shots.map(|(id, _)| id).filter(|&id| !tables.health.has(id));
        let bodies = tables.health.ids().iter().chain(tables.pickup.ids()).copied();
        for id in bodies.filter(|&id| entities.player_above(id).is_none()).chain(shots) {
            if self.trails.len() >= MOST_TRAILS && !self.trails.contains_key(&id) {
                continue;
            }
            let trail = self.trails.entry(id).or_insert_with(|| Trail {
                event: self.scene.event_behind(id),
                is_shot: !tables.health.has(id) && !tables.pickup.has(id),
                points: Vec::new(),
            });
            trail.points.push(entities.position(id));
        }
    }
}
