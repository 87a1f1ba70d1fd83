//! Voxels anywhere in space, kept in blocks so that memory follows what is filled.

mod blocks;

use std::array::from_fn;
use std::cell::RefCell;
use std::sync::Arc;

use crate::{Bounds, Cell};
use blocks::{Block, Blocks, SIDE};

/// An unbounded grid. Clones share their blocks until one of them is changed, so a clone costs
/// little and the difference between two is quick to find.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellMap {
    /// No block is empty.
    blocks: Blocks,
}

/// The key of the block that `cell` is in, and its index there.
#[inline]
fn split(cell: Cell) -> (Cell, usize) {
    let [x, y, z] = cell.map(|c| c.rem_euclid(SIDE));
    (cell.map(|c| c.div_euclid(SIDE)), (x + SIDE * (y + SIDE * z)) as usize)
}

fn block_cells(key: Cell, block: &Block) -> impl Iterator<Item = (Cell, u8)> + Clone + '_ {
    block.iter().enumerate().filter(|&(_, &color)| color != 0).map(move |(index, &color)| {
        let index = index as i32;
        let within = [index % SIDE, index / SIDE % SIDE, index / (SIDE * SIDE)];
        (from_fn(|axis| key[axis] * SIDE + within[axis]), color)
    })
}

fn block_bounds(key: Cell) -> Bounds {
    Bounds { min: key.map(|c| c * SIDE), max: key.map(|c| c * SIDE + SIDE - 1) }
}

/// The rows along X of the cells of `block` that are in `bounds`, each with its first cell.
fn block_rows(block: &Block, bounds: Bounds) -> impl Iterator<Item = (Cell, &[u8])> + Clone {
    let Bounds { min, max } = bounds;
    let firsts = (min[2]..max[2] + 1).flat_map(move |z| (min[1]..max[1] + 1).map(move |y| [min[0], y, z]));
    firsts.map(move |first| {
        let (_, index) = split(first);
        let length = (max[0] - min[0] + 1) as usize;
        (first, &block[index..][..length])
    })
}

/// The smallest box around the cells in which two versions of the block at `key` differ.
fn block_difference(key: Cell, ours: &Block, theirs: &Block) -> Option<Bounds> {
    // A row of 16 cells is compared as one number.
    let rows = ours.as_chunks().0.iter().zip(theirs.as_chunks().0);
    let changes = rows.map(|(&our, &their)| u128::from_le_bytes(our) ^ u128::from_le_bytes(their));
    let changed_rows = changes.zip(0..).filter(|&(changed, _)| changed != 0);
    let spans = changed_rows.map(|(changed, row)| {
        let cell = |x: u32| {
            let within = [x as i32, row % SIDE, row / SIDE];
            from_fn(|axis| key[axis] * SIDE + within[axis])
        };
        Bounds { min: cell(changed.trailing_zeros() / 8), max: cell(changed.ilog2() / 8) }
    });
    spans.reduce(Bounds::union)
}

/// Looks up the cells of a map, faster than [`CellMap::get`] where one lies near the last.
pub struct CellReader<'a> {
    blocks: &'a Blocks,
    /// The key of `block`, once a cell has been read.
    key: Option<Cell>,
    block: Option<&'a Block>,
}

impl CellReader<'_> {
    /// The colour of `cell`, or 0.
    #[inline]
    pub fn get(&mut self, cell: Cell) -> u8 {
        let (key, index) = split(cell);
        if self.key != Some(key) {
            self.key = Some(key);
            self.block = self.blocks.get(key).map(|block| &**block);
        }
        self.block.map_or(0, |block| block[index])
    }
}

impl CellMap {
    pub fn reader(&self) -> CellReader<'_> {
        CellReader { blocks: &self.blocks, key: None, block: None }
    }

    /// Like [`Self::reader`], but it borrows nothing, and shows the cells as they are now.
    pub fn snapshot(&self) -> impl Fn(Cell) -> u8 + use<> {
        let blocks = self.blocks.clone();
        // By the parity of their keys, so that the eight blocks around a corner are all at hand.
        let recent = RefCell::new([const { None::<(Cell, Option<Arc<Block>>)> }; 8]);
        move |cell| {
            let (key, index) = split(cell);
            let [x, y, z] = key.map(|coordinate| (coordinate & 1) as usize);
            let place = &mut recent.borrow_mut()[x + 2 * y + 4 * z];
            place.take_if(|(own, _)| *own != key);
            let (_, block) = place.get_or_insert_with(|| (key, blocks.get(key).cloned()));
            block.as_ref().map_or(0, |block| block[index])
        }
    }

    /// The memory of its blocks, shared with a clone or not. Iterating reads all of it.
    pub fn bytes(&self) -> usize {
        self.blocks.count() * size_of::<Block>()
    }

    /// The colour of `cell`, or 0.
    #[inline]
    pub fn get(&self, cell: Cell) -> u8 {
        let (key, index) = split(cell);
        self.blocks.get(key).map_or(0, |block| block[index])
    }

    /// Colours `cell`, or empties it with 0.
    pub fn set(&mut self, cell: Cell, color: u8) {
        self.extend([(cell, color)]);
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.iter().next().is_none()
    }

    /// How many cells are filled.
    pub fn count(&self) -> usize {
        self.blocks.iter().map(|(_, block)| block.iter().filter(|&&color| color != 0).count()).sum()
    }

    /// The filled cells, in an order that depends only on which they are.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, u8)> + Clone + '_ {
        self.blocks.iter().flat_map(|(key, block)| block_cells(key, block))
    }

    /// The filled cells inside `bounds`.
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = (Cell, u8)> + Clone + '_ {
        self.rows(bounds).flat_map(|([first, y, z], row)| {
            row.iter()
                .zip(first..)
                .filter(|&(&color, _)| color != 0)
                .map(move |(&color, x)| ([x, y, z], color))
        })
    }

    /// Stretches along X, each with its first cell, that hold all the filled cells inside `bounds`.
    pub(crate) fn rows(&self, bounds: Bounds) -> impl Iterator<Item = (Cell, &[u8])> + Clone {
        let keys = Bounds { min: split(bounds.min).0, max: split(bounds.max).0 };
        self.blocks
            .within(keys)
            .filter_map(move |(key, block)| Some((block, block_bounds(key).intersection(bounds)?)))
            .flat_map(|(block, shared)| block_rows(block, shared))
    }

    /// The smallest box around the filled cells.
    pub fn bounds(&self) -> Option<Bounds> {
        let keys = self.blocks.keys()?;
        let mut found: Option<Bounds> = None;
        for (key, block) in self.blocks.iter().filter(|&(key, _)| !keys.grown(-1).contains(key)) {
            if found.is_none_or(|found| found.union(block_bounds(key)) != found) {
                found = found.into_iter().chain(block_difference(key, block, &[0; _])).reduce(Bounds::union);
            }
        }
        found
    }

    /// A box around the filled cells, up to 15 cells too large on each side, found without reading them.
    pub fn rough_bounds(&self) -> Option<Bounds> {
        self.blocks.keys().map(|keys| block_bounds(keys.min).union(block_bounds(keys.max)))
    }

    /// Boxes that together hold every cell that differs from `other`.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Bounds> {
        self.blocks.differing(&other.blocks).into_iter().filter_map(move |key| {
            let [ours, theirs] =
                [self, other].map(|map| map.blocks.get(key).map_or(&[0; _], |block| &**block));
            block_difference(key, ours, theirs)
        })
    }

    /// What [`Self::swap`] needs to turn this map into `other`. It holds only the blocks that differ.
    pub fn patch_to(&self, other: &Self) -> CellPatch {
        let keys = self.blocks.differing(&other.blocks);
        CellPatch(keys.into_iter().map(|key| (key, other.blocks.get(key).cloned())).collect())
    }

    /// Applies a patch, and turns it into the one that goes back.
    pub fn swap(&mut self, patch: &mut CellPatch) {
        for (key, block) in &mut patch.0 {
            *block = match block.take() {
                Some(block) => self.blocks.insert(*key, block),
                None => self.blocks.remove(*key),
            };
        }
    }
}

/// The difference between two [`CellMap`]s.
#[derive(Clone, Debug, Default)]
pub struct CellPatch(Vec<(Cell, Option<Arc<Block>>)>);

impl CellPatch {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The most memory that it holds on to.
    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<Block>()
    }
}

impl Extend<(Cell, u8)> for CellMap {
    fn extend<I: IntoIterator<Item = (Cell, u8)>>(&mut self, cells: I) {
        let mut cells = cells.into_iter().map(|(cell, color)| (split(cell), color)).peekable();
        let mut erased_in = Vec::new();
        while let Some(&((key, index), color)) = cells.peek() {
            // A block that does not change stays shared with the clones.
            if self.blocks.get(key).map_or(0, |block| block[index]) == color {
                cells.next();
                continue;
            }
            let block = self.blocks.get_or_add(key);
            while let Some(((_, index), color)) = cells.next_if(|&((next, _), _)| next == key) {
                block[index] = color;
                if color == 0 && erased_in.last() != Some(&key) {
                    erased_in.push(key);
                }
            }
        }
        erased_in.sort_unstable();
        erased_in.dedup();
        for key in erased_in {
            if self.blocks.get(key).is_some_and(|block| **block == [0; _]) {
                self.blocks.remove(key);
            }
        }
    }
}

impl FromIterator<(Cell, u8)> for CellMap {
    fn from_iter<I: IntoIterator<Item = (Cell, u8)>>(cells: I) -> Self {
        let mut map = Self::default();
        map.extend(cells);
        map
    }
}
