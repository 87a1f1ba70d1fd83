//! Moving entities that neither accelerate nor slow down, with AVX2.
//!
//! A `Transform` and a `LinearVelocity` are both seven floats, with the position and the velocity first. So a
//! stretch of each is a plain array, and one is added to the other under a mask.
#![allow(unsafe_code)]

use voxcade_defs::components::{LinearVelocity, Transform};

/// Moves the entities up to about the first that accelerates or slows down, and returns how many.
#[cfg(target_arch = "x86_64")]
#[inline]
pub fn advance(velocities: &[LinearVelocity], transforms: &mut [Transform]) -> usize {
    if velocities.len() < avx2::GROUP || !avx2::ARE_PLAIN_ARRAYS || !is_x86_feature_detected!("avx2") {
        return 0;
    }
    // SAFETY: both of its conditions have just been checked.
    unsafe { avx2::advance(velocities, transforms) }
}

/// With narrower vectors, the masks cost more than they save.
#[cfg(not(target_arch = "x86_64"))]
pub fn advance(_: &[LinearVelocity], _: &mut [Transform]) -> usize {
    0
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::mem::offset_of;
    use std::slice;

    use glam::Vec3;

    use super::{LinearVelocity, Transform};
    use crate::space::bounded_number;
    use crate::time::TICK;

    /// Entities that are moved at once.
    pub const GROUP: usize = 16;
    /// The floats of a component, and of a group.
    const WIDTH: usize = 7;
    const FLOATS: usize = GROUP * WIDTH;

    /// Whether each is two vectors and a float, with no padding.
    pub const ARE_PLAIN_ARRAYS: bool = size_of::<Vec3>() == 3 * 4
        && size_of::<Transform>() == WIDTH * 4
        && size_of::<LinearVelocity>() == WIDTH * 4
        && offset_of!(Transform, position) == 0
        && offset_of!(LinearVelocity, velocity) == 0;

    /// It stops compiling if either gets another field, or one of another type.
    const _: fn(Vec3, f32) -> (Transform, LinearVelocity) = |vector, float| {
        let transform = Transform { position: vector, rotation: vector, scale: float };
        (transform, LinearVelocity { velocity: vector, acceleration: vector, drag: float })
    };

    /// All ones at each float of a position or a velocity.
    const MASK: [u32; FLOATS] = {
        let mut mask = [0; FLOATS];
        let mut index = 0;
        while index < FLOATS {
            if index % WIDTH < 3 {
                mask[index] = u32::MAX;
            }
            index += 1;
        }
        mask
    };

    /// # Safety
    ///
    /// The processor must have AVX2, and [`ARE_PLAIN_ARRAYS`] must hold.
    #[target_feature(enable = "avx2")]
    pub unsafe fn advance(velocities: &[LinearVelocity], transforms: &mut [Transform]) -> usize {
        // SAFETY: the memory is all floats, and stays borrowed in the same way.
        let velocities: &[f32] =
            unsafe { slice::from_raw_parts(velocities.as_ptr().cast(), velocities.len() * WIDTH) };
        // SAFETY: the same, and any floats make a valid `Transform`.
        let transforms: &mut [f32] =
            unsafe { slice::from_raw_parts_mut(transforms.as_mut_ptr().cast(), transforms.len() * WIDTH) };
        let mut done = 0;
        for (own, places) in
            velocities.as_chunks::<FLOATS>().0.iter().zip(transforms.as_chunks_mut::<FLOATS>().0)
        {
            let mut forces = 0;
            for index in 0..FLOATS {
                forces |= own[index].to_bits() & !MASK[index];
            }
            if forces != 0 {
                break;
            }
            for index in 0..FLOATS {
                let moved = bounded_number(places[index] + own[index] * TICK).to_bits();
                places[index] = f32::from_bits(moved & MASK[index] | places[index].to_bits() & !MASK[index]);
            }
            done += GROUP;
        }
        done
    }
}
