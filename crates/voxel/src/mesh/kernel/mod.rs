//! From cells to bit masks of them, in the vector instructions that the processor has, or else in none.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod classes;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;

pub(super) use classes::Classes;

use super::bits::{nonzero_bits, set_bits, unequal_bits};
use super::lanes::Lanes;
use classes::Comparison;

/// The instructions to mesh with. By default, the best that the processor has.
#[derive(Clone, Copy)]
pub(super) enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
}

impl Default for Kernel {
    fn default() -> Self {
        Self::available().next().map_or(Self::Portable, |(_, kernel)| kernel)
    }
}

impl Kernel {
    /// Those that the processor can run, with their names, from the best to the portable one.
    pub fn available() -> impl Iterator<Item = (&'static str, Self)> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            ("AVX-512", avx512::Avx512::detect().map(Self::Avx512)),
            #[cfg(target_arch = "x86_64")]
            ("AVX2", avx2::Avx2::detect().map(Self::Avx2)),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            ("NEON", Some(Self::Neon)),
            ("portable", Some(Self::Portable)),
        ];
        all.into_iter().filter_map(|(name, kernel)| Some((name, kernel?)))
    }

    /// Runs `work`. What is inlined into it is compiled for this kernel's instructions, and for the kernel that
    /// it is handed, with no choice left to make.
    #[inline(always)]
    pub fn run(self, work: impl FnOnce(Self)) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(
                #[inline(always)]
                move || work(Self::Avx2(avx2)),
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => avx512.run(
                #[inline(always)]
                move || work(Self::Avx512(avx512)),
            ),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => work(Self::Neon),
            Self::Portable => work(Self::Portable),
        }
    }

    #[inline(always)]
    pub fn compare(self, cells: &[u8; 64], others: [&[u8; 64]; 3], classes: &Classes) -> Comparison {
        match self {
            Self::Portable => compare(cells, others, classes),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.compare(cells, others, classes),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => avx512.compare(cells, others, classes),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => neon::compare(cells, others, classes),
        }
    }

    /// One bit for each byte that is not zero.
    #[inline(always)]
    pub fn nonzero_bits(self, bytes: &[u8; 64]) -> u64 {
        match self {
            Self::Portable => nonzero_bits(bytes),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.nonzero_bits(bytes),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => avx512.nonzero_bits(bytes),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => neon::nonzero_bits(bytes),
        }
    }

    /// One bit for each mask that is not empty.
    #[inline(always)]
    pub fn nonzero_lanes(self, Lanes(masks): Lanes) -> u8 {
        match self {
            Self::Portable => masks.iter().rfold(0, |bits, &mask| bits << 1 | u8::from(mask != 0)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.nonzero_lanes(masks),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => avx512.nonzero_lanes(masks),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => neon::nonzero_lanes(masks),
        }
    }
}

#[inline(always)]
fn compare(cells: &[u8; 64], [x, y, z]: [&[u8; 64]; 3], classes: &Classes) -> Comparison {
    let same = [!unequal_bits(cells, x), !unequal_bits(cells, y), !unequal_bits(cells, z)];
    let mut found = Comparison { filled: nonzero_bits(cells), same, ..Comparison::default() };
    if classes.has_unshaded {
        for bit in set_bits(found.filled) {
            found.glass |= u64::from(classes.glass.contains(cells[bit])) << bit;
            found.unshaded |= u64::from(classes.unshaded.contains(cells[bit])) << bit;
        }
    }
    found
}
