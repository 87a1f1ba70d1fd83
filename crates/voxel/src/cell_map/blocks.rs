//! The blocks of a cell map, in slabs along X that clones share.
//!
//! A full model has 4,096 blocks but 16 slabs, so a clone, a comparison and a change each visit few blocks.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Bounds, Cell};

/// Cells along a block's side.
pub const SIDE: i32 = 16;
pub type Block = [u8; (SIDE * SIDE * SIDE) as usize];

/// The blocks whose keys have one X. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Slab {
    blocks: BTreeMap<Cell, Arc<Block>>,
    /// The smallest box around their keys.
    keys: Bounds,
}

/// Blocks in the order of their keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Blocks(BTreeMap<i32, Arc<Slab>>);

impl Blocks {
    #[inline]
    pub fn get(&self, key: Cell) -> Option<&Arc<Block>> {
        self.0.get(&key[0])?.blocks.get(&key)
    }

    /// The block at `key`, which starts empty if there is none.
    pub fn get_or_add(&mut self, key: Cell) -> &mut Block {
        Arc::make_mut(self.slab_for(key).entry(key).or_insert_with(|| Arc::new([0; _])))
    }

    pub fn insert(&mut self, key: Cell, block: Arc<Block>) -> Option<Arc<Block>> {
        self.slab_for(key).insert(key, block)
    }

    pub fn remove(&mut self, key: Cell) -> Option<Arc<Block>> {
        let slab = Arc::make_mut(self.0.get_mut(&key[0])?);
        let block = slab.blocks.remove(&key);
        match Bounds::around(slab.blocks.keys().copied()) {
            Some(keys) => slab.keys = keys,
            None => {
                self.0.remove(&key[0]);
            }
        }
        block
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &Block)> + Clone {
        self.0.values().flat_map(|slab| &slab.blocks).map(|(&key, block)| (key, &**block))
    }

    pub fn count(&self) -> usize {
        self.0.values().map(|slab| slab.blocks.len()).sum()
    }

    /// The blocks whose keys are in `keys`.
    pub fn within(&self, keys: Bounds) -> impl Iterator<Item = (Cell, &Block)> + Clone {
        let Bounds { min, max } = keys;
        let slabs = self.0.range(min[0]..=max[0]);
        let near =
            slabs.flat_map(move |(&x, slab)| slab.blocks.range([x, min[1], min[2]]..=[x, max[1], max[2]]));
        near.filter(move |&(&key, _)| keys.contains(key)).map(|(&key, block)| (key, &**block))
    }

    /// The smallest box around the keys.
    pub fn keys(&self) -> Option<Bounds> {
        self.0.values().map(|slab| slab.keys).reduce(Bounds::union)
    }

    /// The keys at which `other` has other cells.
    pub fn differing(&self, other: &Self) -> Vec<Cell> {
        let no_blocks = BTreeMap::new();
        let mut keys = Vec::new();
        each_unshared(&self.0, &other.0, |_, slabs| {
            let [ours, theirs] = slabs.map(|slab| slab.map_or(&no_blocks, |slab| &slab.blocks));
            each_unshared(ours, theirs, |key, [our_block, their_block]| {
                if our_block != their_block {
                    keys.push(key);
                }
            });
        });
        keys
    }

    /// The blocks that one at `key` is about to join.
    fn slab_for(&mut self, key: Cell) -> &mut BTreeMap<Cell, Arc<Block>> {
        let keys = Bounds::between(key, key);
        let slab = self.0.entry(key[0]).or_insert_with(|| Arc::new(Slab { blocks: BTreeMap::new(), keys }));
        let slab = Arc::make_mut(slab);
        slab.keys = slab.keys.union(keys);
        &mut slab.blocks
    }
}

/// Visits each key at which two maps do not hold the very same value, with what each has there.
fn each_unshared<K: Copy + Ord, V>(
    ours: &BTreeMap<K, Arc<V>>,
    theirs: &BTreeMap<K, Arc<V>>,
    mut visit: impl FnMut(K, [Option<&V>; 2]),
) {
    let mut theirs = theirs.iter().peekable();
    for (key, our) in ours {
        while let Some((&gone, their)) = theirs.next_if(|(their_key, _)| *their_key < key) {
            visit(gone, [None, Some(their)]);
        }
        match theirs.next_if(|(their_key, _)| *their_key == key) {
            Some((_, their)) if Arc::ptr_eq(our, their) => {}
            their => visit(*key, [Some(our), their.map(|(_, their)| &**their)]),
        }
    }
    for (&gone, their) in theirs {
        visit(gone, [None, Some(their)]);
    }
}
