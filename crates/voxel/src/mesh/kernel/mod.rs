//! From 64 cells to bit masks of them: with AVX2 where the processor has it, else eight bytes at a time.

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::array::from_fn;

use crate::{Palette, Swatch};

/// A set of cell values, laid out for byte shuffles: value `v` is bit `v / 16 % 8` of `[v / 128][v % 16]`.
#[derive(Clone, Copy, Default, PartialEq)]
struct ColorSet([[u8; 16]; 2]);

impl ColorSet {
    fn new(palette: &Palette, is_member: impl Fn(Swatch) -> bool) -> Self {
        let mut set = Self::default();
        for color in 1..256 {
            set.0[color / 128][color % 16] |= u8::from(is_member(palette.0[color])) << (color / 16 % 8);
        }
        set
    }

    fn contains(&self, color: u8) -> bool {
        self.0[usize::from(color / 128)][usize::from(color % 16)] >> (color / 16 % 8) & 1 == 1
    }
}

/// The colours of a palette that are not plain.
#[derive(Default)]
pub(super) struct Classes {
    has_glass: bool,
    has_unshaded: bool,
    glass: ColorSet,
    /// Those that take no occlusion, glass included.
    unshaded: ColorSet,
}

impl Classes {
    #[inline(always)]
    pub fn has_glass(&self) -> bool {
        self.has_glass
    }

    pub fn new(palette: &Palette) -> Self {
        let glass = ColorSet::new(palette, Swatch::is_glass);
        let unshaded = ColorSet::new(palette, |swatch| !swatch.takes_occlusion());
        let [has_glass, has_unshaded] = [glass, unshaded].map(|set| set != ColorSet::default());
        Self { has_glass, has_unshaded, glass, unshaded }
    }
}

/// One bit a cell.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Comparison {
    pub filled: u64,
    pub glass: u64,
    pub unshaded: u64,
    /// The cells that equal those of each other word.
    pub same: [u64; 3],
}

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

/// One bit for each byte that is not zero.
#[inline(always)]
pub(super) fn nonzero_bits(bytes: &[u8; 64]) -> u64 {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let mut bits = 0;
    for (index, eight) in bytes.as_chunks::<8>().0.iter().enumerate() {
        let bytes = u64::from_le_bytes(*eight);
        let high = (((bytes & LOW) + LOW) | bytes) & !LOW;
        // The product gathers the top bit of each byte in its top byte.
        bits |= (high.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
    }
    bits
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}
