//! From the words of a volume that were written to, to their masks.

use super::kernel::{Classes, Kernel};
use crate::threads;

/// What is read.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub kernel: Kernel,
    pub classes: &'a Classes,
    pub cells: &'a [u8],
    /// Steps in `cells` along each axis.
    pub strides: [usize; 3],
}

/// The masks from the one at `first` on. [`Masks`](super::masks::Masks) describes them.
pub(super) struct Target<'a> {
    pub first: usize,
    /// Meshed, opaque, filled and unshaded, and then the same along each axis.
    pub masks: [&'a mut [u64]; 7],
}

impl Source<'_> {
    /// Two threads each take half of the `words`, which are in order.
    pub fn compare_halves(self, words: &[u32], target: Target) {
        let (near_words, far_words) = words.split_at(words.len() / 2);
        let Some(&middle) = far_words.first() else { return };
        let middle = middle as usize;
        let mut far = Target { first: middle, masks: target.masks };
        let near = far
            .masks
            .each_mut()
            .map(|masks| masks.split_off_mut(..middle - target.first).unwrap_or_default());
        let near = Target { first: target.first, masks: near };
        threads::join(|| self.compare(near_words, near), || self.compare(far_words, far));
    }

    pub fn compare(self, words: &[u32], target: Target) {
        let Self { kernel, classes, cells, strides: [step_x, step_y, step_z] } = self;
        kernel.run(
            #[inline(always)]
            move |kernel| {
                // With one length, one check of an index serves all.
                let count = target.masks[0].len();
                let [meshed, opaque, filled, unshaded, same_x, same_y, same_z] = target.masks;
                let [opaque, same_x, same_y, same_z] =
                    [&mut opaque[..count], &mut same_x[..count], &mut same_y[..count], &mut same_z[..count]];
                for &word in words {
                    let start = 64 * word as usize;
                    let before = |step: usize| {
                        cells[start - step..start - step + 64].first_chunk().expect("it is that long")
                    };
                    let found =
                        kernel.compare(before(0), [before(step_x), before(step_y), before(step_z)], classes);
                    let index = word as usize - target.first;
                    meshed[index] = found.filled;
                    opaque[index] = found.filled & !found.glass;
                    same_x[index] = found.same[0];
                    same_y[index] = found.same[1];
                    same_z[index] = found.same[2];
                    if classes.has_unshaded() {
                        filled[index] = found.filled;
                        unshaded[index] = found.unshaded;
                    }
                }
            },
        );
    }
}
