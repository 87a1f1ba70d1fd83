//! The bit masks of a volume's cells, and the faces that they show.

use super::geometry::Face;
use super::lanes::Lanes;

/// Cell `i` of the volume is bit `i % 64` of mask `i / 64`. A loop takes a copy, which stays in registers.
#[derive(Clone, Copy)]
pub(super) struct Masks<'a> {
    /// The cells that get faces.
    pub meshed: &'a [u64],
    pub opaque: &'a [u64],
    /// Only where the palette has glass.
    pub filled: Option<&'a [u64]>,
    /// The cells that take no occlusion, where the palette has such. Stale where no cell is meshed.
    pub unshaded: Option<&'a [u64]>,
    /// For each axis, the cells that have the colour of the cell before them. Stale likewise.
    pub same: [&'a [u64]; 3],
    /// From a mask to the next along each axis.
    pub steps: [usize; 3],
}

impl Masks<'_> {
    /// The cells that show a face, of the masks from `index` on.
    #[inline(always)]
    pub fn faces(self, index: usize, face: Face) -> Lanes {
        let exposed = Lanes::load(self.meshed, index) & !self.beyond(self.opaque, index, face);
        match self.filled {
            Some(filled) => exposed & (Lanes::load(self.opaque, index) | !self.beyond(filled, index, face)),
            None => exposed,
        }
    }

    /// Of those `faces`, the ones that look like the face before them along u and along v, if there is one.
    #[inline(always)]
    pub fn alike(self, index: usize, face: Face, faces: Lanes, creases: Option<[Lanes; 2]>) -> [Lanes; 2] {
        let [u, v] = face.plane_axes();
        let along_u = faces & Lanes::load(self.same[u], index);
        let along_v = faces & Lanes::load(self.same[v], index);
        let Some([creases_u, creases_v]) = creases else { return [along_u, along_v] };
        let unshaded = match self.unshaded {
            Some(unshaded) => Lanes::load(unshaded, index),
            None => Lanes::default(),
        };
        [along_u & (unshaded | !creases_u), along_v & (unshaded | !creases_v)]
    }

    /// For each cell, the bit in `masks` of the cell beyond its face.
    #[inline(always)]
    fn beyond(self, masks: &[u64], index: usize, face: Face) -> Lanes {
        let step = self.steps[face.axis()];
        match face {
            Face::PosX => Lanes::load_after(masks, index),
            Face::NegX => Lanes::load_before(masks, index),
            Face::PosY | Face::PosZ => Lanes::load(masks, index + step),
            Face::NegY | Face::NegZ => Lanes::load(masks, index - step),
        }
    }
}
