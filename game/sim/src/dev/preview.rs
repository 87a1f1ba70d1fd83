//! Things shown by themselves, outside a run.

use std::sync::Arc;

use glam::Vec3;
use voxcade_defs::{Name, Path};

use crate::content::{Content, Track};
use crate::outbox::Fault;
use crate::progress::Setup;
use crate::world::World;

/// A world with the field and the light of `level`, in which neither its events nor its script ever run.
pub fn empty_level(content: Arc<Content>, level: &Name) -> Result<World, Fault> {
    let mut world = World::new(content, &Setup { level: level.clone(), ..Setup::default() })?;
    world.progress.next_event = world.timeline.schedule.len() as u32;
    world.progress.tick = 1;
    Ok(world)
}

/// The line that a follower of `path` takes, as `pieces` straight ones of equal length.
pub fn path_line(path: &Path, pieces: u32) -> Vec<Vec3> {
    let track = Track::new(path);
    let point = |piece: u32| track.sample(track.length() * piece as f32 / pieces as f32).position;
    (0..=pieces).map(point).collect()
}
