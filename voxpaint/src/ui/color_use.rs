//! How many voxels have each colour, kept up to date by what has changed.

use std::collections::BTreeMap;

use voxcade_voxel::CellMap;

use crate::Document;

pub struct ColorUse {
    counted: BTreeMap<usize, CellMap>,
    counts: [i64; 256],
}

impl Default for ColorUse {
    fn default() -> Self {
        Self { counted: BTreeMap::new(), counts: [0; 256] }
    }
}

impl ColorUse {
    pub fn update(&mut self, document: &Document) {
        let mut before = std::mem::take(&mut self.counted);
        for cel in document.cels_in_use() {
            let cells = &document.cels[cel].cells;
            self.count_change(&before.remove(&cel).unwrap_or_default(), cells);
            self.counted.insert(cel, cells.clone());
        }
        for gone in before.values() {
            self.count_change(gone, &CellMap::default());
        }
    }

    fn count_change(&mut self, old: &CellMap, new: &CellMap) {
        for changed in new.differences(old) {
            old.within(changed).for_each(|(_, color)| self.counts[usize::from(color)] -= 1);
            new.within(changed).for_each(|(_, color)| self.counts[usize::from(color)] += 1);
        }
    }

    pub fn of(&self, color: u8) -> i64 {
        self.counts[usize::from(color)]
    }
}
