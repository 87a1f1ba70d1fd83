//! Greedy merging: take the first face left, grow it along u, then along v, and clear what it covers.
//!
//! Two faces side by side with equal occlusion at all four corners have it constant in that direction,
//! so merging by look never changes the shading.

use super::geometry::Quad;
use super::slice::Slice;

/// Covers the slice's faces with quads, and clears them.
pub(super) fn merge(slice: &mut Slice, quads: &mut Vec<Quad>) {
    let (width, words) = (slice.width, slice.words);
    for v in slice.rows.clone() {
        for word in 0..words {
            while slice.bits[v * words + word] != 0 {
                let u = word * 64 + slice.bits[v * words + word].trailing_zeros() as usize;
                let reach = run_length(&slice.bits[v * words..][..words], u);
                let looks = &slice.looks[v * width + u..][..reach];
                let look = looks[0];
                let length = looks.iter().take_while(|&&other| other == look).count();
                let mut end = v;
                loop {
                    clear(&mut slice.bits[end * words..][..words], u, length);
                    end += 1;
                    let grows = end < slice.rows.end
                        && run_length(&slice.bits[end * words..][..words], u) >= length
                        && slice.looks[end * width + u..][..length].iter().all(|&other| other == look);
                    if !grows {
                        break;
                    }
                }
                quads.push(slice.quad(u, v, [length, end - v]));
            }
        }
    }
}

/// How many bits are set in a row from bit `start` on.
#[inline]
fn run_length(row: &[u64], start: usize) -> usize {
    let mut end = start + (row[start / 64] >> (start % 64)).trailing_ones() as usize;
    let mut word = start / 64 + 1;
    while end == word * 64 && word < row.len() {
        end += row[word].trailing_ones() as usize;
        word += 1;
    }
    end - start
}

#[inline]
fn clear(row: &mut [u64], mut start: usize, mut length: usize) {
    while length > 0 {
        let here = length.min(64 - start % 64);
        row[start / 64] &= !(u64::MAX >> (64 - here) << (start % 64));
        start += here;
        length -= here;
    }
}
