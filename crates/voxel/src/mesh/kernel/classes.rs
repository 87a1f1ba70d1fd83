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

    #[inline(always)]
    pub fn contains(&self, color: u8) -> bool {
        self.0[usize::from(color / 128)][usize::from(color % 16)] >> (color / 16 % 8) & 1 == 1
    }
}

/// The colours of a palette that are not plain.
pub struct Classes {
    pub(super) has_glass: bool,
    pub(super) has_unshaded: bool,
    pub(super) glass: ColorSet,
    /// Those that take no occlusion, glass included.
    pub(super) unshaded: ColorSet,
    shaded: [u8; 256],
}

impl Default for Classes {
    fn default() -> Self {
        Self::new(&Palette::default())
    }
}

impl Classes {
    #[inline(always)]
    pub fn has_glass(&self) -> bool {
        self.has_glass
    }

    #[inline(always)]
    pub fn has_unshaded(&self) -> bool {
        self.has_unshaded
    }

    /// For each colour, all ones if it takes occlusion, and else 0.
    pub fn shaded(&self) -> &[u8; 256] {
        &self.shaded
    }

    pub fn new(palette: &Palette) -> Self {
        let glass = ColorSet::new(palette, Swatch::is_glass);
        let unshaded = ColorSet::new(palette, |swatch| !swatch.takes_occlusion());
        let none = ColorSet::default();
        let shaded = palette.0.map(|swatch| if swatch.takes_occlusion() { u8::MAX } else { 0 });
        Self { has_glass: glass != none, has_unshaded: unshaded != none, glass, unshaded, shaded }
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
