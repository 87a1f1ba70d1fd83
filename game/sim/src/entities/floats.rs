//! One field of many entities, to and from a column of 32-bit floats.

use std::ops::Range;

use voxcade_defs::EntityId;

use super::table::{STRETCH, Table};

/// A component's field of one or a few floats.
pub struct FloatField {
    pub key: &'static str,
    /// Which of its floats are meant.
    pub numbers: Range<usize>,
    /// The least and the most that they can be set to.
    pub limits: [f32; 2],
}

impl<T> Table<T> {
    /// Copies a field, which `floats` finds, into equal shares of `column`. An entity that lacks the component
    /// gets zeros.
    pub(crate) fn gather_by(
        &mut self,
        floats: impl Fn(&mut T) -> &mut [f32],
        ids: &[EntityId],
        field: &FloatField,
        column: &mut [[u8; 4]],
    ) {
        let first = field.numbers.start;
        let copy = |item: Option<&mut T>, share: &mut [[u8; 4]]| {
            let Some(item) = item else { return share.fill([0; 4]) };
            for (slot, number) in share.iter_mut().zip(&floats(item)[first..]) {
                *slot = number.to_le_bytes();
            }
        };
        // With a width that is known, the inner loop is unrolled.
        match column.len() / ids.len() {
            0 => {}
            1 => self.each_of(ids, column.as_chunks_mut::<1>().0.chunks_mut(STRETCH), |item, share| {
                copy(item, share)
            }),
            3 => self.each_of(ids, column.as_chunks_mut::<3>().0.chunks_mut(STRETCH), |item, share| {
                copy(item, share)
            }),
            width => self.each_of(
                ids,
                column.chunks_mut(width * STRETCH).map(|shares| shares.chunks_exact_mut(width)),
                copy,
            ),
        }
    }

    /// The reverse, with each number clamped to the field's limits.
    pub(crate) fn scatter_by(
        &mut self,
        floats: impl Fn(&mut T) -> &mut [f32],
        ids: &[EntityId],
        field: &FloatField,
        column: &[[u8; 4]],
    ) {
        let [low, high] = field.limits;
        let copy = |item: Option<&mut T>, share: &[[u8; 4]]| {
            let Some(item) = item else { return };
            for (number, &bytes) in floats(item)[field.numbers.clone()].iter_mut().zip(share) {
                *number = f32::from_le_bytes(bytes).clamp(low, high);
            }
        };
        match column.len() / ids.len() {
            0 => {}
            1 => {
                self.each_of(ids, column.as_chunks::<1>().0.chunks(STRETCH), |item, share| copy(item, share))
            }
            3 => {
                self.each_of(ids, column.as_chunks::<3>().0.chunks(STRETCH), |item, share| copy(item, share))
            }
            width => self.each_of(
                ids,
                column.chunks(width * STRETCH).map(|shares| shares.chunks_exact(width)),
                copy,
            ),
        }
    }
}
