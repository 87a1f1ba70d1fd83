//! Eight masks side by side, which the compiler keeps in vector registers.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

pub(super) const LANES: usize = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Lanes(pub [u64; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn load(masks: &[u64], index: usize) -> Self {
        Self(*masks[index..index + LANES].first_chunk().expect("it is that long"))
    }

    /// Masks that start `bytes` times eight cells after those at `index`.
    #[inline(always)]
    pub fn load_shifted(masks: &[u64], index: usize, bytes: isize) -> Self {
        const { assert!(cfg!(target_endian = "little")) };
        let start = (8 * index).wrapping_add_signed(bytes);
        Self(bytemuck::pod_read_unaligned(&bytemuck::cast_slice(masks)[start..start + 8 * LANES]))
    }

    /// For each cell of the masks at `index`, the bit of the cell before it.
    #[inline(always)]
    pub fn load_before(masks: &[u64], index: usize) -> Self {
        Self::load(masks, index) << 1 | Self::load(masks, index - 1) >> 63
    }

    /// And of the cell after it.
    #[inline(always)]
    pub fn load_after(masks: &[u64], index: usize) -> Self {
        Self::load(masks, index) >> 1 | Self::load(masks, index + 1) << 63
    }

    #[inline(always)]
    pub fn store(self, masks: &mut [u64], index: usize) {
        masks[index..index + LANES].copy_from_slice(&self.0);
    }
}

macro_rules! lane_by_lane {
    ($operator:ident, $method:ident) => {
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    };
}

lane_by_lane!(BitAnd, bitand);
lane_by_lane!(BitOr, bitor);
lane_by_lane!(BitXor, bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|lane| !self.0[lane]))
    }
}

impl Shl<u32> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(from_fn(|lane| self.0[lane] << bits))
    }
}

impl Shr<u32> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(from_fn(|lane| self.0[lane] >> bits))
    }
}
