//! From 64 cells to bit masks of them: with AVX2 where the processor has it, else eight bytes at a time.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod classes;

use std::array::from_fn;

pub(super) use classes::Classes;

use super::bits::{nonzero_bits, set_bits};
use classes::Comparison;

/// The instructions to compare with. By default, the best that the processor has.
#[derive(Clone, Copy)]
pub(super) enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

#[cfg_attr(not(target_arch = "x86_64"), expect(clippy::derivable_impls))]
impl Default for Kernel {
    fn default() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }
}

impl Kernel {
    /// Runs `work`. What is inlined into it is compiled for this kernel's instructions.
    #[inline(always)]
    pub fn run(self, work: impl FnOnce()) {
        match self {
            Self::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(work),
        }
    }

    #[inline(always)]
    pub fn compare(self, cells: &[u8; 64], others: [&[u8; 64]; 3], classes: &Classes) -> Comparison {
        match self {
            Self::Portable => compare(cells, others, classes),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.compare(cells, others, classes),
        }
    }
}

#[inline(always)]
fn compare(cells: &[u8; 64], others: [&[u8; 64]; 3], classes: &Classes) -> Comparison {
    let same = others.map(|other| !nonzero_bits(&from_fn(|index| cells[index] ^ other[index])));
    let mut found = Comparison { filled: nonzero_bits(cells), same, ..Comparison::default() };
    if classes.has_unshaded {
        for bit in set_bits(found.filled) {
            found.glass |= u64::from(classes.glass.contains(cells[bit])) << bit;
            found.unshaded |= u64::from(classes.unshaded.contains(cells[bit])) << bit;
        }
    }
    found
}
