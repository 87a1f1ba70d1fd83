//! The kernel in AVX2, 32 cells at a time.
//!
//! It takes no pointers: vectors are cast from arrays by value. All that is unsafe is to run it on a
//! processor without AVX2, and an [`Avx2`] exists only where it was detected.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::classes::{Classes, ColorSet, Comparison};

/// Proof that the processor has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let is_present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        is_present.then_some(Self(()))
    }

    #[inline(always)]
    pub fn run(self, work: impl FnOnce()) {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn run(work: impl FnOnce()) {
            work();
        }
        // SAFETY: `self` comes from `detect`.
        unsafe { run(work) }
    }

    #[inline(always)]
    pub(super) fn compare(self, cells: &[u8; 64], others: [&[u8; 64]; 3], classes: &Classes) -> Comparison {
        // SAFETY: `self` comes from `detect`.
        unsafe { compare(cells, others, classes) }
    }

    #[inline(always)]
    pub(super) fn nonzero_bits(self, bytes: &[u8; 64]) -> u64 {
        // SAFETY: `self` comes from `detect`.
        unsafe { !equal(cast(*bytes), cast([0u8; 64])) }
    }

    #[inline(always)]
    pub(super) fn nonzero_lanes(self, masks: [u64; 8]) -> u8 {
        // SAFETY: `self` comes from `detect`.
        unsafe { nonzero_lanes(cast(masks)) }
    }
}

type Cells = [__m256i; 2];

#[inline]
#[target_feature(enable = "avx2")]
fn compare(cells: &[u8; 64], [x, y, z]: [&[u8; 64]; 3], classes: &Classes) -> Comparison {
    let cells: Cells = cast(*cells);
    Comparison {
        filled: !equal(cells, [_mm256_setzero_si256(); 2]),
        glass: if classes.has_glass { members(cells, &classes.glass) } else { 0 },
        unshaded: if classes.has_unshaded { members(cells, &classes.unshaded) } else { 0 },
        same: [equal(cells, cast(*x)), equal(cells, cast(*y)), equal(cells, cast(*z))],
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn equal(a: Cells, b: Cells) -> u64 {
    let half = |half: usize| u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(a[half], b[half])) as u32);
    half(0) | half(1) << 32
}

#[inline]
#[target_feature(enable = "avx2")]
fn members(cells: Cells, set: &ColorSet) -> u64 {
    let table = |half: usize| _mm256_broadcastsi128_si256(cast(set.0[half]));
    let powers = _mm256_set1_epi64x(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
    let own_bit = |colors: __m256i| {
        // A shuffle looks up by the low four bits, and gives 0 where the top bit is set.
        let flipped = _mm256_xor_si256(colors, _mm256_set1_epi8(i8::MIN));
        let byte =
            _mm256_or_si256(_mm256_shuffle_epi8(table(0), colors), _mm256_shuffle_epi8(table(1), flipped));
        let bit = _mm256_and_si256(_mm256_srli_epi16::<4>(colors), _mm256_set1_epi8(7));
        _mm256_and_si256(byte, _mm256_shuffle_epi8(powers, bit))
    };
    !equal([own_bit(cells[0]), own_bit(cells[1])], [_mm256_setzero_si256(); 2])
}

#[inline]
#[target_feature(enable = "avx2")]
fn nonzero_lanes(masks: [__m256i; 2]) -> u8 {
    let zeros = |half: usize| {
        _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(masks[half], _mm256_setzero_si256())))
    };
    !(zeros(0) | zeros(1) << 4) as u8
}
