//! Which scenery is still enough to be kept as a picture. It needs no GPU.
//!
//! Seen from above, all that is below some height lies behind all that is above it. So the backdrop is what
//! lies wholly below the lowest thing that moves.

use std::ops::Range;

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4Swizzles};

use crate::frame::{Camera, Instance};
use crate::lighting::Lighting;
use crate::mesh_layout::Aabb;

/// Pixels that a mesh may move in a frame, and count as still.
const STILL: f32 = 0.15;
/// Pixels that a mesh may be from where the picture has it.
const STALE: f32 = 0.6;
/// Only so many of the lowest meshes are followed.
const MAX_MARKS: usize = 128;
/// Sprites and cubes are not followed. Those that are this many times further below the play plane than the
/// eye is above it hardly move in the picture, and are drawn again every [`LOOSE_FRAMES`].
pub const FAR: f32 = 2.0;
const LOOSE_FRAMES: u32 = 6;

/// What is to be done about the backdrop in a frame. It holds all that is no higher than the number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plan {
    None,
    Draw(f32),
    Reuse(f32),
}

/// An instance of a mesh, as it shows.
#[derive(Clone)]
pub struct Mark {
    mesh: u64,
    instance: Instance,
    bounds: Aabb,
    heights: Range<f32>,
    /// Where some corners of its box are, in pixels.
    corners: [Vec2; 4],
}

impl Mark {
    pub fn new(mesh: u64, instance: &Instance, bounds: Aabb) -> Self {
        let heights = bounds.heights(&instance.transform);
        Self { mesh, instance: *instance, bounds, heights, corners: [Vec2::ZERO; 4] }
    }

    fn project(&mut self, to_clip: &Mat4, size: Vec2) {
        let Aabb { min, max } = self.bounds;
        let corners = [min, max.with_x(min.x), max.with_y(min.y), max.with_z(min.z)];
        self.corners = corners.map(|corner: Vec3| {
            let clip = *to_clip * (self.instance.transform * corner.extend(1.0));
            clip.xy() / clip.w * size / 2.0
        });
    }

    fn is_within(&self, pixels: f32, other: &Self) -> bool {
        let look = |&Instance { tint, lit, flash, glow, .. }: &Instance| (tint, lit, flash, glow);
        self.mesh == other.mesh
            && look(&self.instance) == look(&other.instance)
            && self.corners.iter().zip(other.corners).all(|(a, b)| a.distance(b) <= pixels)
    }
}

/// What a frame holds, as far as the backdrop is concerned.
pub struct Survey<'a> {
    /// Of the meshes in sight.
    pub marks: Vec<Mark>,
    /// The heights of the sprites and cubes.
    pub loose: &'a mut dyn Iterator<Item = f32>,
    pub camera: &'a Camera,
    pub lighting: &'a Lighting,
    pub size: [u32; 2],
}

/// What the kept picture shows.
struct Kept {
    marks: Vec<Mark>,
    lighting: Lighting,
    has_loose: bool,
    /// In frames.
    age: u32,
}

#[derive(Default)]
pub struct Backdrop {
    previous: Vec<Mark>,
    kept: Option<Kept>,
}

impl Backdrop {
    pub fn plan(&mut self, survey: Survey) -> Plan {
        let Survey { mut marks, loose, camera, lighting, size } = survey;
        marks.sort_by(|a, b| a.heights.start.total_cmp(&b.heights.start));
        let unfollowed = marks.get(MAX_MARKS).map_or(0.0, |mark| mark.heights.start);
        marks.truncate(MAX_MARKS);
        let to_clip = camera.matrix();
        for mark in &mut marks {
            mark.project(&to_clip, UVec2::from(size).as_vec2());
        }

        let has_moved = |mark: &&Mark| !self.previous.iter().any(|before| mark.is_within(STILL, before));
        let mut ceiling = marks.iter().find(has_moved).map_or(unfollowed, |mark| mark.heights.start).min(0.0);
        let eye_height = camera.pose.w_axis.y;
        let mut lowest_loose = f32::INFINITY;
        for height in loose {
            lowest_loose = lowest_loose.min(height);
            if height > -FAR * eye_height {
                ceiling = ceiling.min(height.next_down());
            }
        }
        let still: Vec<_> = marks.iter().filter(|mark| mark.heights.end <= ceiling).cloned().collect();
        self.previous = marks;

        let top = still.iter().map(|mark| mark.heights.end).reduce(f32::max);
        let Some(top) = top.filter(|_| eye_height > 0.0 && camera.eye().y > 0.0) else { return Plan::None };
        let has_loose = lowest_loose <= top;
        if let Some(kept) = &mut self.kept
            && kept.shows(&still, lighting, has_loose)
        {
            kept.age = kept.age.saturating_add(1);
            return Plan::Reuse(top);
        }
        self.kept = Some(Kept { marks: still, lighting: *lighting, has_loose, age: 1 });
        Plan::Draw(top)
    }
}

impl Kept {
    fn shows(&self, marks: &[Mark], lighting: &Lighting, has_loose: bool) -> bool {
        let is_loose_fresh = self.has_loose == has_loose && (!has_loose || self.age < LOOSE_FRAMES);
        is_loose_fresh
            && self.lighting == *lighting
            && self.marks.len() == marks.len()
            && marks.iter().all(|mark| self.marks.iter().any(|kept| mark.is_within(STALE, kept)))
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use glam::vec3;

    use super::*;

    /// The plan for unit cubes at these X and Y, from 20 above, where a unit is a pixel.
    fn plan(backdrop: &mut Backdrop, cubes: &[[f32; 2]], loose: &[f32], lighting: Lighting) -> Plan {
        let pose = Mat4::from_translation(Vec3::Y * 20.0) * Mat4::from_rotation_x(-FRAC_PI_2);
        let bounds = Aabb { min: Vec3::ZERO, max: Vec3::ONE };
        let mark =
            |&[x, y]: &[f32; 2]| Mark::new(0, &Instance::at(Mat4::from_translation(vec3(x, y, y))), bounds);
        backdrop.plan(Survey {
            marks: cubes.iter().map(mark).collect(),
            loose: &mut loose.iter().copied(),
            camera: &Camera::orthographic(pose, 400.0, 1.0, [1.0, 500.0]),
            lighting: &lighting,
            size: [400; 2],
        })
    }

    fn plans<const N: usize>(cubes: impl Fn(f32) -> Vec<[f32; 2]>, loose: &[f32]) -> [Plan; N] {
        let mut backdrop = Backdrop::default();
        std::array::from_fn(|frame| plan(&mut backdrop, &cubes(frame as f32), loose, Lighting::default()))
    }

    #[test]
    fn what_is_still_below_all_that_moves_is_drawn_once() {
        let found = plans(|frame| vec![[0.0, -5.0], [frame, -10.0], [0.0, -20.0], [5.0, -30.0]], &[]);
        assert_eq!(found, [Plan::None, Plan::Draw(-19.0), Plan::Reuse(-19.0), Plan::Reuse(-19.0)]);
        assert_eq!(plans(|frame| vec![[0.0, -5.0], [frame, -10.0]], &[]), [Plan::None; 3]);
    }

    #[test]
    fn what_creeps_is_drawn_again_before_it_is_a_pixel_out() {
        let found: [Plan; 12] = plans(|frame| vec![[frame * 0.13, -20.0]], &[]);
        let drawn: Vec<_> = (0..12).filter(|&frame| found[frame] == Plan::Draw(-19.0)).collect();
        assert_eq!(drawn, [1, 6, 11]);
    }

    #[test]
    fn far_sprites_are_drawn_now_and_then_and_near_ones_in_every_frame() {
        let far: [Plan; 9] = plans(|_| vec![[0.0, -60.0]], &[-100.0]);
        let drawn: Vec<_> = (0..9).filter(|&frame| far[frame] == Plan::Draw(-59.0)).collect();
        assert_eq!(drawn, [1, 7]);
        assert_eq!(plans(|_| vec![[0.0, -20.0]], &[-25.0]), [Plan::None; 3]);
    }

    #[test]
    fn a_change_of_light_or_one_mesh_fewer_is_drawn_at_once() {
        let mut backdrop = Backdrop::default();
        let cubes = [[0.0, -20.0], [5.0, -30.0]];
        let dark = Lighting { sun: Vec3::ZERO, ..Lighting::default() };
        plan(&mut backdrop, &cubes, &[], Lighting::default());
        plan(&mut backdrop, &cubes, &[], Lighting::default());
        assert_eq!(plan(&mut backdrop, &cubes, &[], dark), Plan::Draw(-19.0));
        assert_eq!(plan(&mut backdrop, &cubes, &[], dark), Plan::Reuse(-19.0));
        assert_eq!(plan(&mut backdrop, &cubes[..1], &[], dark), Plan::Draw(-19.0));
    }
}
