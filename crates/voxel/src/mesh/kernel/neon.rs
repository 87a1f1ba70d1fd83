//! The kernel in NEON, 16 cells at a time.
//!
//! It takes no pointers: vectors are cast from arrays by value. All that is unsafe is to run it on a
//! processor without NEON, and this module is compiled only for targets that always have it.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::classes::{Classes, ColorSet, Comparison};

type Cells = [uint8x16_t; 4];

const POWERS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

#[inline(always)]
pub(super) fn compare(cells: &[u8; 64], [x, y, z]: [&[u8; 64]; 3], classes: &Classes) -> Comparison {
    let filled = nonzero_bits(cells);
    let cells: Cells = cast(*cells);
    // SAFETY: the target has NEON.
    unsafe {
        Comparison {
            filled,
            glass: if classes.has_glass { members(cells, &classes.glass) } else { 0 },
            unshaded: if classes.has_unshaded { members(cells, &classes.unshaded) } else { 0 },
            same: [equal(cells, cast(*x)), equal(cells, cast(*y)), equal(cells, cast(*z))],
        }
    }
}

#[inline(always)]
pub(super) fn nonzero_bits(bytes: &[u8; 64]) -> u64 {
    // SAFETY: the target has NEON.
    unsafe { !equal(cast(*bytes), cast([0u8; 64])) }
}

#[inline(always)]
pub(super) fn nonzero_lanes(masks: [u64; 8]) -> u8 {
    let [a, b, c, d]: [uint64x2_t; 4] = cast(masks);
    // SAFETY: the target has NEON.
    unsafe {
        // Narrowing with saturation keeps a lane that is not zero so.
        let low = vqmovn_high_u64(vqmovn_u64(a), b);
        let high = vqmovn_high_u64(vqmovn_u64(c), d);
        let lanes = vqmovn_high_u32(vqmovn_u32(low), high);
        vaddvq_u16(vandq_u16(vtstq_u16(lanes, lanes), cast([1u16, 2, 4, 8, 16, 32, 64, 128]))) as u8
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn equal(a: Cells, b: Cells) -> u64 {
    let quarter = |quarter: usize| vceqq_u8(a[quarter], b[quarter]);
    to_bits([quarter(0), quarter(1), quarter(2), quarter(3)])
}

#[inline]
#[target_feature(enable = "neon")]
fn members(cells: Cells, set: &ColorSet) -> u64 {
    let table = uint8x16x2_t(cast(set.0[0]), cast(set.0[1]));
    let is_member = |colors: uint8x16_t| {
        // The top bit chooses the half of the table, and the low four bits the byte.
        let place = vsliq_n_u8::<4>(colors, vshrq_n_u8::<7>(colors));
        let bit = vqtbl1q_u8(cast(POWERS), vshrq_n_u8::<4>(colors));
        vtstq_u8(vqtbl2q_u8(table, place), bit)
    };
    to_bits([is_member(cells[0]), is_member(cells[1]), is_member(cells[2]), is_member(cells[3])])
}

/// One bit for each byte, which must be all ones or all zeros.
#[inline]
#[target_feature(enable = "neon")]
fn to_bits(answers: Cells) -> u64 {
    // Each byte keeps its own bit, and three rounds of adding neighbours gather eight in a byte.
    let own_bit = |quarter: usize| vandq_u8(answers[quarter], cast(POWERS));
    let fours = vpaddq_u8(vpaddq_u8(own_bit(0), own_bit(1)), vpaddq_u8(own_bit(2), own_bit(3)));
    vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
}
