//! Filters a model's records: each cell counts once, and only within the model's box.

use crate::{MAX_SIDE, Voxel, threads};

/// A list with more records than this is shared between two threads.
const MOST_FOR_ONE_THREAD: usize = 1 << 21;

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
}
