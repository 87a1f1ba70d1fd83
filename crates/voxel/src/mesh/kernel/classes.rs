//! What a kernel is told about a palette, and what it finds.

use crate::{Palette, Swatch};

/// A set of cell values, laid out for byte shuffles: value `v` is bit `v / 16 % 8` of `[v / 128][v % 16]`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct ColorSet(pub [[u8; 16]; 2]);

impl ColorSet {
    fn new(palette: &Palette, is_member: impl Fn(Swatch) -> bool) -> Self {
        let mut set = Self::default();
        for color in 1..256 {
            set.0[color / 128][color % 16] |= u8::from(is_member(palette.0[color])) << (color / 16 % 8);
        }
        set
    }

    pub fn contains(&self, color: u8) -> bool {
        self.0[usize::from(color / 128)][usize::from(color % 16)] >> (color / 16 % 8) & 1 == 1
    }
}

/// The colours of a palette that are not plain.
#[derive(Default)]
pub struct Classes {
    pub(super) has_glass: bool,
    pub(super) has_unshaded: bool,
    pub(super) glass: ColorSet,
    /// Those that take no occlusion, glass included.
    pub(super) unshaded: ColorSet,
}

impl Classes {
    #[inline(always)]
    pub fn has_glass(&self) -> bool {
        self.has_glass
    }

    pub fn new(palette: &Palette) -> Self {
        let glass = ColorSet::new(palette, Swatch::is_glass);
        let unshaded = ColorSet::new(palette, |swatch| !swatch.takes_occlusion());
        let none = ColorSet::default();
        Self { has_glass: glass != none, has_unshaded: unshaded != none, glass, unshaded }
    }
}

/// One bit a cell.
#[derive(Debug, Default, PartialEq)]
pub struct Comparison {
    pub filled: u64,
    pub glass: u64,
    pub unshaded: u64,
    /// The cells that equal those of each other word.
    pub same: [u64; 3],
}
