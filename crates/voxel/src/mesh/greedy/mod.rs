//! Greedy merging: take the first face left, grow it along u, then along v, and go on with what is left.
//!
//! It goes through the volume a layer at a time, so that all that it writes but the quads stays in the cache.
//! The faces that look along Z lie within a layer, and [`flat`] grows their quads one by one. The others have
//! one row in each layer, and [`upright`] settles all those rows at once.
//!
//! Two faces side by side with equal occlusion at all four corners have it constant in that direction, so
//! merging them never changes the shading.

mod flat;
mod layer;
mod upright;

use flat::Flat;
use upright::Upright;

use super::geometry::{Face, Quad};
use super::volume::Volume;
use crate::threads;

/// The buffers that faces are merged in.
#[derive(Default)]
pub(super) struct Greedy {
    /// A large volume has one for each of two threads.
    upright: [Upright; 2],
    flat: Flat,
    /// For each axis, those that look either way along it.
    quads: [[Vec<Quad>; 2]; 3],
}

impl Greedy {
    /// Covers the volume's faces with quads, ordered by direction and then by first cell.
    pub fn cover(&mut self, volume: &Volume, occlusion: bool) -> Vec<Quad> {
        if occlusion {
            self.cover_each_axis::<true>(volume);
        } else {
            self.cover_each_axis::<false>(volume);
        }
        self.quads.as_flattened().concat()
    }

    fn cover_each_axis<const OCCLUSION: bool>(&mut self, volume: &Volume) {
        let [own, spare] = &mut self.upright;
        let [quads_x, quads_y, quads_z] = &mut self.quads;
        let mut along_x = |upright: &mut Upright| {
            upright.cover::<0, OCCLUSION>(volume, quads_x);
            paint::<0, OCCLUSION>(volume, quads_x);
        };
        let mut along_y = |upright: &mut Upright| {
            upright.cover::<1, OCCLUSION>(volume, quads_y);
            paint::<1, OCCLUSION>(volume, quads_y);
        };
        let mut along_z = || {
            self.flat.cover::<OCCLUSION>(volume, quads_z);
            paint::<2, OCCLUSION>(volume, quads_z);
        };
        if volume.is_large() && threads::count() > 1 {
            threads::join(|| along_x(own), || threads::join(|| along_y(spare), along_z));
        } else {
            along_x(own);
            along_y(own);
            along_z();
        }
    }
}

/// Gives each quad the colour and the occlusion of its first face.
fn paint<const AXIS: usize, const OCCLUSION: bool>(volume: &Volume, quads: &mut [Vec<Quad>; 2]) {
    volume.kernel.run(
        #[inline(always)]
        |_| {
            paint_face::<OCCLUSION>(volume, Face::ALL[2 * AXIS], &mut quads[0]);
            paint_face::<OCCLUSION>(volume, Face::ALL[2 * AXIS + 1], &mut quads[1]);
        },
    );
}

#[inline(always)]
fn paint_face<const OCCLUSION: bool>(volume: &Volume, face: Face, quads: &mut [Quad]) {
    let cells = volume.cells();
    let masks = volume.masks();
    let origin = volume.index([0; 3]);
    let [_, row, layer] = volume.strides;
    let shaded = volume.classes.shaded();
    for quad in quads {
        let [x, y, z] = quad.cell.map(usize::from);
        let index = origin + x + y * row + z * layer;
        quad.color = cells[index];
        if OCCLUSION {
            quad.occlusion = masks.shade(index, face) & shaded[usize::from(quad.color)];
        }
    }
}
