//! Random numbers that are spread more evenly than chance would spread them.
//!
//! There is one table of Sobol points in four dimensions, with Owen's scrambling. Each pixel, at each
//! bounce, goes through it in an order of its own and flips bits of its own. Both keep the first 2ⁿ
//! samples stratified, as in Burley's "Practical Hash-based Owen Scrambling".

use std::array::from_fn;
use std::sync::LazyLock;

const TABLE_BITS: u32 = 10;
const TABLE_SIZE: usize = 1 << TABLE_BITS;

type Table = [[u32; 4]; TABLE_SIZE];

/// The bits of an index are reversed here, as [`permute`] gives them.
static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let directions = [
        from_fn(|bit| 1 << (31 - bit)),
        direction_numbers(&[1], 0),
        direction_numbers(&[1, 3], 1),
        direction_numbers(&[1, 3, 1], 2),
    ];
    from_fn(|place| {
        let index = (place as u32).reverse_bits() >> (32 - TABLE_BITS);
        from_fn(|dimension| {
            let bits = (0..TABLE_BITS as usize).filter(|bit| index >> bit & 1 == 1);
            let point = bits.fold(0, |point: u32, bit| point ^ directions[dimension][bit]);
            permute(point.reverse_bits(), hash(dimension as u64 + 1) as u32).reverse_bits()
        })
    })
});

/// Sobol's recurrence. Bit n − 1 of `taps` is the polynomial's term for the number n places back.
fn direction_numbers(first: &[u32], taps: u32) -> [u32; TABLE_BITS as usize] {
    let degree = first.len();
    let mut numbers = [0; TABLE_BITS as usize];
    for bit in 0..numbers.len() {
        if bit < degree {
            numbers[bit] = first[bit] << (31 - bit);
            continue;
        }
        numbers[bit] = numbers[bit - degree] ^ numbers[bit - degree] >> degree;
        for back in (1..degree).filter(|back| taps >> (back - 1) & 1 == 1) {
            numbers[bit] ^= numbers[bit - back];
        }
    }
    numbers
}

/// Flips each bit by a hash of the bits below it.
#[inline]
fn permute(mut bits: u32, seed: u32) -> u32 {
    bits ^= bits.wrapping_mul(0x3d20_adea);
    bits = bits.wrapping_add(seed);
    bits = bits.wrapping_mul(seed >> 16 | 1);
    bits ^= bits.wrapping_mul(0x0552_6c56);
    bits ^ bits.wrapping_mul(0x53a2_2864)
}

/// The finaliser of SplitMix64.
#[inline]
fn hash(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// One sample of one pixel.
#[derive(Clone, Copy)]
pub struct Seed {
    /// Samples past the table's end start again, as those of another pixel would.
    stream: u64,
    reversed_index: u32,
}

impl Seed {
    #[inline]
    pub fn new(pixel: u32, sample: u32) -> Self {
        let stream = u64::from(pixel) << 32 | u64::from(sample >> TABLE_BITS) << 10;
        Self { stream, reversed_index: (sample % TABLE_SIZE as u32).reverse_bits() }
    }
}

#[derive(Clone, Copy)]
pub struct Sampler(&'static Table);

impl Sampler {
    pub fn new() -> Self {
        Self(&TABLE)
    }

    /// Four numbers between 0 and 1, never either. `depth` is below 1,024.
    #[inline]
    pub fn draw(self, seed: Seed, depth: u32) -> [f32; 4] {
        let first = hash((seed.stream | u64::from(depth)).wrapping_add(0x9e37_79b9_7f4a_7c15));
        let second = (first ^ first >> 29).wrapping_mul(0xd6e8_feb8_6659_fd93);
        let order = ((first ^ second) >> 16) as u32;
        let point = self.0[(permute(seed.reversed_index, order) >> (32 - TABLE_BITS)) as usize];
        let flips = [first as u32, (first >> 32) as u32, second as u32, (second >> 32) as u32];
        from_fn(|dimension| ((point[dimension] ^ flips[dimension]) >> 8 | 1) as i32 as f32 / (1 << 24) as f32)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_power_of_two_of_samples_is_stratified() {
        for (pixel, depth) in [(0, 0), (1, 0), (70_000, 5)] {
            let points: Vec<_> =
                (0..256).map(|sample| Sampler::new().draw(Seed::new(pixel, sample), depth)).collect();
            for side in [2, 4, 16] {
                let first = &points[..side * side];
                let stratum = |number: f32, count: usize| (number * count as f32) as usize;
                let squares: BTreeSet<_> =
                    first.iter().map(|point| (stratum(point[0], side), stratum(point[1], side))).collect();
                assert_eq!(squares.len(), first.len());
                for dimension in 0..4 {
                    let strips: BTreeSet<_> =
                        first.iter().map(|point| stratum(point[dimension], first.len())).collect();
                    assert_eq!(strips.len(), first.len());
                }
            }
        }
    }
}
