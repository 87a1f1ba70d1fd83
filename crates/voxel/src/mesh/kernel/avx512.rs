//! The kernel in AVX-512, 64 cells at a time.
//!
//! It takes no pointers: vectors are cast from arrays by value. All that is unsafe is to run it on a
//! processor without these instructions, and an [`Avx512`] exists only where they were detected.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use bytemuck::{Pod, cast};

use super::avx2::Avx2;
use super::classes::{Classes, ColorSet, Comparison};

/// Proof that the processor has AVX-512. Those too old for VBMI2 slow down their clock for it, and go without.
#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let is_present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2");
        is_present.then_some(Self(()))
    }

    #[inline(always)]
    pub fn run(self, work: impl FnOnce()) {
        #[target_feature(
            enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2"
        )]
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
        unsafe { _mm512_test_epi8_mask(vector(*bytes), vector(*bytes)) }
    }

    #[inline(always)]
    pub(super) fn nonzero_lanes(self, masks: [u64; 8]) -> u8 {
        // SAFETY: `self` comes from `detect`.
        unsafe { _mm512_test_epi64_mask(vector(masks), vector(masks)) }
    }
}

#[inline(always)]
fn vector(bytes: impl Pod) -> __m512i {
    // SAFETY: any 64 bytes are a vector.
    unsafe { transmute::<[u64; 8], __m512i>(cast(bytes)) }
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn compare(cells: &[u8; 64], [x, y, z]: [&[u8; 64]; 3], classes: &Classes) -> Comparison {
    let cells = vector(*cells);
    let equal = |other: &[u8; 64]| _mm512_cmpeq_epi8_mask(cells, vector(*other));
    Comparison {
        filled: _mm512_test_epi8_mask(cells, cells),
        glass: if classes.has_glass { members(cells, &classes.glass) } else { 0 },
        unshaded: if classes.has_unshaded { members(cells, &classes.unshaded) } else { 0 },
        same: [equal(x), equal(y), equal(z)],
    }
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn members(colors: __m512i, set: &ColorSet) -> u64 {
    let table = |half: usize| _mm512_broadcast_i32x4(cast(set.0[half]));
    let powers = _mm512_set1_epi64(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
    // A shuffle looks up by the low four bits, and gives 0 where the top bit is set.
    let flipped = _mm512_xor_si512(colors, _mm512_set1_epi8(i8::MIN));
    let byte = _mm512_or_si512(_mm512_shuffle_epi8(table(0), colors), _mm512_shuffle_epi8(table(1), flipped));
    let bit = _mm512_and_si512(_mm512_srli_epi16::<4>(colors), _mm512_set1_epi8(7));
    _mm512_test_epi8_mask(byte, _mm512_shuffle_epi8(powers, bit))
}
