//! Sifts a model's records: each cell counts once, and only within the model's box.

use crate::{MAX_SIDE, Voxel, threads};

/// The records that count, and how many were outside the box and how many had no colour.
pub(super) fn sound_voxels(records: &[Voxel], size: [u32; 3]) -> (Vec<Voxel>, [usize; 2]) {
    let size = size.map(|side| (side as usize).min(MAX_SIDE));
    let mut kept = bytemuck::zeroed_vec(records.len());
    let (seen, faults) = copy_and_mark(records, &mut kept, size);
    let count: usize = seen.iter().map(|word| word.count_ones() as usize).sum();
    if count < records.len() {
        let (mut unclaimed, mut first) = (seen, count);
        kept.truncate(count);
        // Backwards, because the last record for a cell wins.
        for &record in records.iter().rev() {
            if let Ok(index) = index(record, size)
                && unclaimed[index / 64] >> (index % 64) & 1 == 1
            {
                unclaimed[index / 64] ^= 1 << (index % 64);
                first -= 1;
                kept[first] = record;
            }
        }
    }
    (kept, faults)
}

/// The number of a record's cell, or of what is wrong with it.
#[inline]
fn index(record: Voxel, [width, height, depth]: [usize; 3]) -> Result<usize, usize> {
    match record.position.map(usize::from) {
        [x, y, z] if x >= width || y >= height || z >= depth => Err(0),
        _ if record.color == 0 => Err(1),
        [x, y, z] => Ok(x + width * (y + height * z)),
    }
}

/// Returns a bit for each cell that a sound record fills, and how many records have each fault.
fn copy_and_mark(records: &[Voxel], copy: &mut [Voxel], size: [usize; 3]) -> (Vec<u64>, [usize; 2]) {
    if records.len() > 1 << 21 {
        let middle = records.len() / 2;
        let ((front, back), (front_copy, back_copy)) = (records.split_at(middle), copy.split_at_mut(middle));
        let ((mut seen, faults), (more, other)) =
            threads::join(|| copy_and_mark(front, front_copy, size), || copy_and_mark(back, back_copy, size));
        // A page of fresh zeros costs nothing until it is written to.
        seen.iter_mut().zip(more).filter(|(_, more)| *more != 0).for_each(|(word, more)| *word |= more);
        return (seen, [faults[0] + other[0], faults[1] + other[1]]);
    }
    let (mut seen, mut faults) = (vec![0u64; size.iter().product::<usize>().div_ceil(64)], [0; 2]);
    copy.copy_from_slice(records);
    for &record in records {
        match index(record, size) {
            Ok(index) => seen[index / 64] |= 1 << (index % 64),
            Err(fault) => faults[fault] += 1,
        }
    }
    (seen, faults)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_list_is_sifted_as_a_whole() {
        let voxel = |cell: u32| Voxel { position: [0, 8, 16].map(|shift| (cell >> shift) as u8), color: 1 };
        let sound: Vec<_> = (0..40 << 16).map(voxel).collect();
        assert!(sound_voxels(&sound, [256, 256, 40]) == (sound.clone(), [0, 0]));
        let (again, outside, empty) =
            (Voxel { color: 2, ..sound[0] }, voxel(40 << 16), Voxel { color: 0, ..sound[1] });
        let records = [&[outside], &sound[..], &[outside, again, empty]].concat();
        assert!(sound_voxels(&records, [256, 256, 40]) == ([&sound[1..], &[again]].concat(), [2, 1]));
    }
}
