//! Filters a model's records: each cell counts once, and only within the model's box.

use crate::threads::{self, MOST_FOR_ONE_THREAD};
use crate::{MAX_SIDE, Voxel};

/// How many records were left out for each reason.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct LeftOut {
    pub outside: usize,
    pub colorless: usize,
}

enum Invalid {
    Outside,
    Colorless,
}

/// The records that count, in their order.
pub(super) fn valid_voxels(records: &[Voxel], size: [u32; 3]) -> (Vec<Voxel>, LeftOut) {
    let size = size.map(|side| (side as usize).min(MAX_SIDE));
    let mut kept = bytemuck::zeroed_vec(records.len());
    if copy_if_in_order(records, &mut kept, size) {
        return (kept, LeftOut::default());
    }
    let (filled, left_out) = copy_and_mark(records, &mut kept, size);
    let count: usize = filled.iter().map(|word| word.count_ones() as usize).sum();
    if count < records.len() {
        kept.truncate(count);
        let mut unclaimed = filled;
        let mut first_kept = count;
        // Backwards, because the last record for a cell wins.
        for &record in records.iter().rev() {
            if let Ok(index) = cell_index(record, size)
                && unclaimed[index / 64] >> (index % 64) & 1 == 1
            {
                unclaimed[index / 64] ^= 1 << (index % 64);
                first_kept -= 1;
                kept[first_kept] = record;
            }
        }
    }
    (kept, left_out)
}

/// Copies the records, and says whether all are valid and in the order of a grid's cells, so that no two share one.
/// That is how most programs write large models. It soon gives up on any others.
fn copy_if_in_order(records: &[Voxel], copy: &mut [Voxel], size: [usize; 3]) -> bool {
    const BLOCK: usize = 1024;
    let rank = |record: Voxel| u32::from_le_bytes(bytemuck::cast(record)) & 0xff_ffff;
    if records.len() > MOST_FOR_ONE_THREAD {
        let (front, back) = records.split_at(records.len() / 2);
        let (front_copy, back_copy) = copy.split_at_mut(front.len());
        let halves = threads::join(
            || copy_if_in_order(front, front_copy, size),
            || copy_if_in_order(back, back_copy, size),
        );
        return halves == (true, true) && rank(front[front.len() - 1]) < rank(back[0]);
    }
    let [width, height, depth] = size.map(|side| side as u32);
    for (number, copy) in copy.chunks_mut(BLOCK).enumerate() {
        let start = number * BLOCK;
        let block = &records[start..start + copy.len()];
        copy.copy_from_slice(block);
        // Without a branch, these run on several records at once.
        let mut is_sound = start == 0 || rank(records[start - 1]) < rank(block[0]);
        for (&before, &record) in block.iter().zip(&block[1..]) {
            is_sound &= rank(before) < rank(record);
        }
        for &record in block {
            let bits = u32::from_le_bytes(bytemuck::cast(record));
            is_sound &= (bits & 0xff < width)
                & (bits >> 8 & 0xff < height)
                & (bits >> 16 & 0xff < depth)
                & (bits >> 24 != 0);
        }
        if !is_sound {
            return false;
        }
    }
    true
}

#[inline]
fn cell_index(record: Voxel, [width, height, depth]: [usize; 3]) -> Result<usize, Invalid> {
    let [x, y, z] = record.position.map(usize::from);
    if x >= width || y >= height || z >= depth {
        Err(Invalid::Outside)
    } else if record.color == 0 {
        Err(Invalid::Colorless)
    } else {
        Ok(x + width * (y + height * z))
    }
}

/// Copies the records, and returns a bit for each cell that a valid one fills.
fn copy_and_mark(records: &[Voxel], copy: &mut [Voxel], size: [usize; 3]) -> (Vec<u64>, LeftOut) {
    if records.len() > MOST_FOR_ONE_THREAD {
        return copy_and_mark_halves(records, copy, size);
    }
    copy.copy_from_slice(records);
    let mut filled = vec![0u64; size.iter().product::<usize>().div_ceil(64)];
    let mut left_out = LeftOut::default();
    for &record in records {
        match cell_index(record, size) {
            Ok(index) => filled[index / 64] |= 1 << (index % 64),
            Err(Invalid::Outside) => left_out.outside += 1,
            Err(Invalid::Colorless) => left_out.colorless += 1,
        }
    }
    (filled, left_out)
}

fn copy_and_mark_halves(records: &[Voxel], copy: &mut [Voxel], size: [usize; 3]) -> (Vec<u64>, LeftOut) {
    let middle = records.len() / 2;
    let (front, back) = records.split_at(middle);
    let (front_copy, back_copy) = copy.split_at_mut(middle);
    let ((mut filled, mut left_out), (back_filled, back_left_out)) =
        threads::join(|| copy_and_mark(front, front_copy, size), || copy_and_mark(back, back_copy, size));
    for (word, back_word) in filled.iter_mut().zip(back_filled) {
        // A page of fresh zeros costs nothing until it is written to.
        if back_word != 0 {
            *word |= back_word;
        }
    }
    left_out.outside += back_left_out.outside;
    left_out.colorless += back_left_out.colorless;
    (filled, left_out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_list_is_filtered_as_a_whole() {
        let voxel = |cell: u32| Voxel { position: [0, 8, 16].map(|shift| (cell >> shift) as u8), color: 1 };
        let valid: Vec<_> = (0..40 << 16).map(voxel).collect();
        assert!(valid_voxels(&valid, [256, 256, 40]) == (valid.clone(), LeftOut::default()));

        let again = Voxel { color: 2, ..valid[0] };
        let outside = voxel(40 << 16);
        let empty = Voxel { color: 0, ..valid[1] };
        let records = [&[outside], &valid[..], &[outside, again, empty]].concat();
        let (kept, left_out) = valid_voxels(&records, [256, 256, 40]);
        assert!(kept == [&valid[1..], &[again]].concat());
        assert_eq!(left_out, LeftOut { outside: 2, colorless: 1 });
    }

    #[test]
    fn one_flaw_in_an_ordered_list_is_found_wherever_it_is() {
        let voxel = |cell: u32| Voxel { position: [0, 8, 16].map(|shift| (cell >> shift) as u8), color: 1 };
        let size = [255, 256, 34];
        let valid: Vec<_> = (0..34 << 16).map(voxel).filter(|voxel| voxel.position[0] < 255).collect();
        for place in [1, 1023, 1024, valid.len() / 2, valid.len() - 1] {
            let [_, y, z] = valid[place].position;
            let outside = Voxel { position: [255, y, z], color: 1 };
            for flaw in [valid[place - 1], Voxel { color: 0, ..valid[place] }, outside] {
                let mut records = valid.clone();
                records[place] = flaw;
                let (kept, _) = valid_voxels(&records, size);
                assert!(kept[..place] == valid[..place] && kept[place..] == valid[place + 1..]);
            }
        }
    }
}
