//! A model that comes apart piece by piece. Each piece is the model with all the rest carved away.

use std::sync::Arc;

use glam::{IVec3, Quat, Vec3};
use voxcade_defs::components::{Particles, Wreck};
use voxcade_defs::{Child, Component, ComponentKind, EntityId, Name, Record};
use voxcade_pack::Swatch;
use voxcade_voxel::Grid;

use crate::content::{Content, VoxelCollider};
use crate::random::Random;
use crate::rules::solid::Solid;
use crate::space::Pose;
use crate::time::TICK;
use crate::view::ModelView;

/// The most voxels that the pieces of one model burst into. Of a larger one only some show, enlarged.
const MAX_DEBRIS: usize = 9000;
/// The most seconds from a piece's tearing off to its burst.
const TUMBLING: f32 = 0.7;
const GRAVITY: f32 = 7.0;
/// Units a second at which pieces part while they still hang together.
const CREEP: f32 = 0.22;
/// Cells by which the cracks between pieces are ragged.
const RAGGEDNESS: f32 = 2.5;

/// A piece of a wreck.
#[derive(Clone)]
pub struct Fragment {
    /// What to draw. Its id is no entity's.
    pub model: ModelView,
    /// Units a second.
    pub velocity: Vec3,
    /// Seconds until it bursts.
    pub fuse: f32,
    /// Its middle, in the space of the model's pose.
    middle: Vec3,
    /// Radians a second about each axis.
    spin: Vec3,
    /// Seconds until it tears off, unless it has.
    hold: Option<f32>,
    /// What it gains in velocity then.
    kick: Vec3,
    /// What it bursts into, in the space of the model's pose, and their size there.
    voxels: Vec<(Vec3, Swatch)>,
    voxel_size: f32,
    pub(super) particles: Arc<[Particles]>,
}

impl Fragment {
    /// In the world.
    pub fn middle(&self) -> Vec3 {
        self.model.pose.point(self.middle)
    }

    /// Its voxels in the world, and their size.
    pub(super) fn voxels(&self) -> (Vec<(Vec3, Swatch)>, f32) {
        let pose = &self.model.pose;
        let voxels = self.voxels.iter().map(|&(position, swatch)| (pose.point(position), swatch));
        (voxels.collect(), self.voxel_size * pose.scale)
    }

    pub(super) fn step(&mut self) {
        let middle = self.middle() + self.velocity * TICK;
        let pose = &mut self.model.pose;
        if let Some(hold) = &mut self.hold {
            *hold -= TICK;
            if *hold <= 0.0 {
                self.hold = None;
                self.velocity += self.kick;
            }
        } else {
            self.velocity.y -= GRAVITY * TICK;
            pose.rotation = (Quat::from_scaled_axis(self.spin * TICK) * pose.rotation).normalize();
        }
        pose.position = middle - pose.rotation * self.middle * pose.scale;
        self.fuse -= TICK;
    }
}

/// The pieces of a model, which burst from the outermost to the innermost. `next_id` names each.
pub fn break_up(
    content: &Content,
    model: &ModelView,
    wreck: &Wreck,
    random: &mut Random,
    mut next_id: impl FnMut() -> EntityId,
) -> Vec<Fragment> {
    let Some(info) = content.model(&model.renderer.mesh) else { return Vec::new() };
    let solid = Solid::new(info, &model.renderer, &model.carved, Pose::default());
    let grid = VoxelCollider::without(solid.frame, solid.carved);
    let filled: Vec<usize> = (0..grid.cells().len()).filter(|&index| grid.cells()[index] != 0).collect();
    let stride = filled.len().div_ceil(MAX_DEBRIS).max(1);
    let voxel_size = model.renderer.voxel_size;
    let place = |index: usize| solid.seen_at(index);
    let centre_of =
        |cells: &[usize]| cells.iter().map(|&index| place(index)).sum::<Vec3>() / cells.len() as f32;
    let centre = centre_of(&filled);

    let mut pieces = divide(&grid, &filled, wreck.pieces, random);
    pieces.sort_by_cached_key(|cells| -(centre_of(cells).distance(centre) / voxel_size) as i32);
    let particles: Arc<[Particles]> = particles_of(content, &wreck.particles).into();
    let mut fragments = Vec::new();
    for (number, cells) in pieces.iter().enumerate() {
        let middle = centre_of(cells);
        let outward = model.pose.rotation * (middle - centre).normalize_or_zero();
        let fuse = wreck.duration * (0.15 + 0.85 * (number + 1) as f32 / pieces.len() as f32);
        let shown = cells.iter().step_by(stride);
        fragments.push(Fragment {
            model: ModelView {
                id: next_id(),
                carved: all_but(cells, grid.cells().len()).into(),
                ..model.clone()
            },
            velocity: outward * CREEP,
            fuse,
            middle,
            spin: random.in_ball() * 3.0,
            hold: Some(fuse - TUMBLING),
            kick: outward * random.between(3.0, 6.5) + Vec3::Y * random.between(0.0, 3.0),
            voxels: shown.map(|&index| (place(index), info.palette[grid.cells()[index]])).collect(),
            voxel_size: voxel_size * libm::cbrtf(stride as f32),
            particles: particles.clone(),
        });
    }
    fragments
}

fn middle_of(grid: &Grid, index: usize) -> Vec3 {
    IVec3::from(grid.cell(index)).as_vec3() + 0.5
}

/// At most `count` groups, none empty: the cells that are nearest to each of some scattered ones.
fn divide(grid: &Grid, filled: &[usize], count: u32, random: &mut Random) -> Vec<Vec<usize>> {
    const TRIES: usize = 6;
    let mut seeds: Vec<Vec3> = Vec::new();
    for _ in 0..count {
        let room = |point: &Vec3| seeds.iter().map(|seed| seed.distance(*point)).fold(f32::MAX, f32::min);
        let tried = (0..TRIES).filter_map(|_| random.pick(filled)).map(|index| middle_of(grid, index));
        let loneliest = tried.max_by(|a, b| room(a).total_cmp(&room(b)));
        seeds.extend(loneliest);
    }
    let mut groups = vec![Vec::new(); seeds.len()];
    for &index in filled {
        let cell = middle_of(grid, index);
        let wobble = Vec3::new(libm::sinf(cell.z * 0.7), 0.0, libm::sinf(cell.x * 0.7));
        let point = cell + wobble * RAGGEDNESS;
        let distance = |seed: usize| seeds[seed].distance_squared(point);
        if let Some(nearest) = (0..seeds.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b))) {
            groups[nearest].push(index);
        }
    }
    groups.retain(|cells| !cells.is_empty());
    groups
}

/// The list of carved cells that leaves only `kept`, which rise, in a grid of `length` cells.
fn all_but(kept: &[usize], length: usize) -> Vec<u32> {
    let mut edges = vec![0];
    for run in kept.chunk_by(|a, b| a + 1 == *b) {
        edges.push(run[0] as u32);
        edges.push((run[0] + run.len()) as u32);
    }
    edges.push(length as u32);
    edges
}

/// The `Particles` of a prefab and of its children.
fn particles_of(content: &Content, prefab: &Name) -> Vec<Particles> {
    let own = |name: &Name| {
        content.prefabs.get(&name.hash())?.components.iter().find_map(|component| match component {
            Component::Particles(particles) => Some(particles.clone()),
            _ => None,
        })
    };
    let of_child = |child: &Child| {
        let mut particles = own(&child.prefab);
        for change in child.components.iter().filter(|change| change.kind == ComponentKind::Particles) {
            particles.get_or_insert_default().patch(&change.fields).ok()?;
        }
        particles
    };
    let children = content.prefabs.get(&prefab.hash()).map_or(&[][..], |prefab| &prefab.children);
    own(prefab).into_iter().chain(children.iter().filter_map(of_child)).collect()
}
