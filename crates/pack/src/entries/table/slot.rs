//! How a table stores its values: eight bytes each, which may point at text or at more values.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

/// One stored value, for a [`TableWriter`](crate::TableWriter). Its field's type says how it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct TableSlot([u8; 8]);

impl TableSlot {
    /// No value. As a number or a span it would be out of range.
    pub const NULL: Self = Self(i64::MAX.to_le_bytes());
    /// Empty text, or an empty list.
    pub const EMPTY: Self = Self([0; 8]);

    /// A whole number.
    #[inline]
    pub fn int(number: i64) -> Self {
        Self(number.to_le_bytes())
    }

    /// A float.
    #[inline]
    pub fn float(number: f64) -> Self {
        Self(number.to_le_bytes())
    }

    /// True or false.
    #[inline]
    pub fn bool(flag: bool) -> Self {
        Self::int(flag.into())
    }

    /// Red, green, blue and opacity.
    #[inline]
    pub fn color([red, green, blue, opacity]: [u8; 4]) -> Self {
        Self([red, green, blue, opacity, 0, 0, 0, 0])
    }

    /// The number that [`Self::int`] was given.
    #[inline]
    pub fn to_int(self) -> i64 {
        i64::from_le_bytes(self.0)
    }

    pub(super) fn to_float(self) -> f64 {
        f64::from_le_bytes(self.0)
    }

    pub(super) fn to_color(self) -> [u8; 4] {
        let [red, green, blue, opacity, ..] = self.0;
        [red, green, blue, opacity]
    }

    /// An entry is at most 1 GiB, so a span that does not fit is never written.
    #[inline]
    pub(super) fn span(start: usize, length: usize) -> Self {
        Self((u64::from(start as u32) | u64::from(length as u32) << 32).to_le_bytes())
    }

    #[inline]
    pub(super) fn to_span(self) -> Range<usize> {
        let bits = u64::from_le_bytes(self.0);
        let start = bits as u32 as usize;
        start..start.saturating_add((bits >> 32) as usize)
    }
}
