//! The shapes of walls, and what meets them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::EntityId;

use super::area::Area;
use super::broad_phase::BroadPhase;
use crate::entities::Entities;
use crate::space::first_touch;

/// A box with round corners, on the play plane.
#[derive(Clone, Copy)]
pub struct Slab {
    pub id: EntityId,
    pub mask: u32,
    pub stops_shots: bool,
    middle: Vec2,
    /// The way of its width, as a unit vector.
    across: Vec2,
    half_size: Vec2,
    radius: f32,
}

/// Where a moving circle first meets something.
#[derive(Clone, Copy)]
pub struct Touch {
    pub id: EntityId,
    /// A share of the way.
    pub time: f32,
    /// Out of what it meets.
    pub normal: Vec2,
}

impl Slab {
    fn to_local(self, point: Vec2) -> Vec2 {
        let apart = point - self.middle;
        Vec2::new(apart.dot(self.across), self.across.perp_dot(apart))
    }

    fn area(&self) -> Area {
        let reach =
            self.across.abs() * self.half_size.x + self.across.perp().abs() * self.half_size.y + self.radius;
        Area { low: self.middle - reach, high: self.middle + reach }
    }

    /// How far `point` is outside it, or less than 0 inside, and the shortest way out.
    pub fn distance(&self, point: Vec2) -> (f32, Vec2) {
        let local = self.to_local(point);
        let beyond = local.abs() - self.half_size;
        let (distance, outward) = if beyond.max_element() > 0.0 {
            let (outward, distance) = beyond.max(Vec2::ZERO).normalize_and_length();
            (distance, outward)
        } else if beyond.x > beyond.y {
            (beyond.x, Vec2::X)
        } else {
            (beyond.y, Vec2::Y)
        };
        (distance - self.radius, self.across.rotate(outward * local.signum()))
    }

    /// When a circle that goes from `from` to `to` first touches it.
    fn first_touch(&self, from: Vec2, to: Vec2, radius: f32) -> Option<Touch> {
        let [start, end] = [from, to].map(|point| self.to_local(point));
        let reach = self.radius + radius;
        // Grown by the circle, it is two boxes and four discs.
        let boxes = [Vec2::X, Vec2::Y].map(|axis| box_entry(start, end, self.half_size + axis * reach));
        let corners = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
        let discs = corners
            .map(|side| first_touch(start - side * self.half_size, end - side * self.half_size, reach));
        let time = boxes.into_iter().chain(discs).flatten().min_by(f32::total_cmp)?;
        Some(Touch { id: self.id, time, normal: self.distance(from.lerp(to, time)).1 })
    }
}

/// How far from `from` to `to`, between 0 and 1, a point is first within a box around the origin.
fn box_entry(from: Vec2, to: Vec2, half_size: Vec2) -> Option<f32> {
    let mut entry: f32 = 0.0;
    let mut exit: f32 = 1.0;
    for axis in 0..2 {
        let way = to[axis] - from[axis];
        if way != 0.0 {
            let [a, b] = [-half_size[axis], half_size[axis]].map(|side| (side - from[axis]) / way);
            entry = entry.max(a.min(b));
            exit = exit.min(a.max(b));
        } else if from[axis].abs() > half_size[axis] {
            return None;
        }
    }
    (entry <= exit).then_some(entry)
}

/// Every wall in play.
pub struct Walls {
    slabs: Vec<Slab>,
    grid: BroadPhase,
    near: Vec<u32>,
}

impl Walls {
    /// None if there is no wall.
    pub fn of(entities: &Entities) -> Option<Self> {
        let mut slabs = Vec::new();
        for (id, wall) in entities.tables.wall.iter().filter(|&(id, _)| entities.is_active(id)) {
            let pose = entities.pose(id);
            slabs.push(Slab {
                id,
                mask: wall.collider_mask,
                stops_shots: wall.stops_shots,
                middle: pose.position.xz(),
                across: (pose.rotation * Vec3::X).xz().normalize_or(Vec2::X),
                half_size: Vec2::from(wall.size).abs() * pose.scale / 2.0,
                radius: wall.radius.abs() * pose.scale,
            });
        }
        let areas: Vec<_> = slabs.iter().map(Slab::area).collect();
        (!slabs.is_empty()).then(|| Self { slabs, grid: BroadPhase::new(areas), near: Vec::new() })
    }

    /// Those that a circle may touch on its way.
    pub fn near(&mut self, from: Vec2, to: Vec2, radius: f32) -> impl Iterator<Item = &Slab> + Clone {
        self.grid.near(Area::swept(from, to, radius), usize::MAX, |_| false, &mut self.near);
        self.near.iter().map(|&index| &self.slabs[index as usize])
    }

    /// The same, with all others in the grid's cells there.
    pub fn in_cells(&mut self, from: Vec2, to: Vec2, radius: f32) -> impl Iterator<Item = &Slab> + Clone {
        self.grid.in_cells(Area::swept(from, to, radius), usize::MAX, |_| false, &mut self.near);
        self.near.iter().map(|&index| &self.slabs[index as usize])
    }

    /// The first that `counts` and that a circle touches on its way.
    pub fn first_touch(
        &mut self,
        from: Vec2,
        to: Vec2,
        radius: f32,
        counts: impl Fn(&Slab) -> bool,
    ) -> Option<Touch> {
        let touches = self.near(from, to, radius).filter(|slab| counts(slab));
        touches.filter_map(|slab| slab.first_touch(from, to, radius)).min_by(|a, b| a.time.total_cmp(&b.time))
    }
}
