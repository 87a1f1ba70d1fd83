//! Room for what is known of one layer. Its size is that of the largest, which the compiler can hold a place to.

use std::ops::Range;

use bytemuck::Zeroable;

use crate::mesh::kernel::Kernel;
use crate::mesh::lanes::{LANES, Lanes};
use crate::mesh::volume::{MOST_WORDS_A_ROW, Volume};

/// More than the words of a layer.
pub(super) const WORDS: usize = 2048;

/// Room for the words that are looked at before and after a layer's.
const MARGIN: usize = 32;

/// A mask for each word.
#[derive(Zeroable)]
#[repr(align(64))]
pub(super) struct Layer([[u64; LANES]; (WORDS + 2 * MARGIN) / LANES]);

/// The number of a word within its layer.
#[derive(Clone, Copy)]
pub(super) struct Place(usize);

impl Place {
    #[inline(always)]
    pub fn new(word: usize) -> Self {
        Self(MARGIN + word % WORDS)
    }

    #[inline(always)]
    pub fn word(self) -> usize {
        self.0 - MARGIN
    }

    /// At most the margin away.
    #[inline(always)]
    pub fn before(self, words: usize) -> Self {
        Self(self.0 - words)
    }

    #[inline(always)]
    pub fn after(self, words: usize) -> Self {
        Self(self.0 + words)
    }
}

impl Layer {
    #[inline(always)]
    pub fn load(&self, place: Place) -> Lanes {
        Lanes::load(self.0.as_flattened(), place.0)
    }

    /// For each cell, the bit of the cell before it along X.
    #[inline(always)]
    pub fn load_before(&self, place: Place) -> Lanes {
        Lanes::load_before(self.0.as_flattened(), place.0)
    }

    #[inline(always)]
    pub fn store(&mut self, place: Place, masks: Lanes) {
        masks.store(self.0.as_flattened_mut(), place.0);
    }
}

impl std::ops::Index<Place> for Layer {
    type Output = u64;

    #[inline(always)]
    fn index(&self, place: Place) -> &u64 {
        &self.0.as_flattened()[place.0]
    }
}

impl std::ops::IndexMut<Place> for Layer {
    #[inline(always)]
    fn index_mut(&mut self, place: Place) -> &mut u64 {
        &mut self.0.as_flattened_mut()[place.0]
    }
}

/// The first of every [`LANES`] of `words`.
#[inline(always)]
pub(super) fn groups(words: &Range<usize>) -> impl Iterator<Item = Place> {
    (words.start / LANES..words.end.div_ceil(LANES)).map(|group| Place::new(group * LANES))
}

/// The words from one row to the next.
#[inline(always)]
pub(super) fn row_step(volume: &Volume) -> usize {
    (volume.strides[1] / 64).clamp(1, MOST_WORDS_A_ROW)
}

/// Some words of a layer, in order.
#[derive(Zeroable)]
pub(super) struct List([[u16; LANES]; WORDS / LANES + 1]);

impl List {
    /// Adds the words from `place` on whose `masks` are not empty to the first `count`, without a branch.
    #[inline(always)]
    pub fn add(&mut self, count: &mut usize, kernel: Kernel, place: Place, masks: Lanes) {
        let lanes = kernel.nonzero_lanes(masks);
        let words = &mut self.0.as_flattened_mut()[*count % WORDS..][..LANES];
        let first = place.word() as u16;
        let set: [u16; LANES] =
            std::array::from_fn(|rank| first.wrapping_add(SET_BITS[usize::from(lanes)][rank]));
        words.copy_from_slice(&set);
        *count += lanes.count_ones() as usize;
    }

    #[inline(always)]
    pub fn first(&self, count: usize) -> impl Iterator<Item = Place> {
        self.0.as_flattened()[..count].iter().map(|&word| Place::new(word.into()))
    }
}

/// The positions of the set bits of each byte.
static SET_BITS: [[u16; LANES]; 256] = {
    let mut table = [[0; LANES]; 256];
    let mut byte: usize = 0;
    while byte < 256 {
        let mut left = byte;
        while left != 0 {
            table[byte][(byte ^ left).count_ones() as usize] = left.trailing_zeros() as u16;
            left &= left - 1;
        }
        byte += 1;
    }
    table
};

/// The X and Y of the first cell of each word, in the low and the high byte.
#[derive(Zeroable)]
pub(super) struct Corners([u16; WORDS]);

impl Corners {
    pub fn reset(&mut self, volume: &Volume) {
        let row = row_step(volume);
        for (words, y) in self.0.chunks_mut(row).zip(0..volume.size[1]) {
            for (word, x) in words.iter_mut().zip((0..).step_by(64)) {
                *word = u16::from_le_bytes([x as u8, y as u8]);
            }
        }
    }

    /// The bytes of a quad of one face at a word's first cell. Adding to them moves it, and makes it larger.
    #[inline(always)]
    pub fn quad(&self, place: Place, z: usize, face: u8) -> u64 {
        u64::from(self.0[place.word()]) | (z as u64) << 16 | u64::from(face) << 24
    }
}

/// Where a quad's two extras are in its bytes.
pub(super) const EXTRA_U: u32 = 32;
pub(super) const EXTRA_V: u32 = 40;
