//! Between bytes, bit masks and positions.

/// One bit for each byte that is not zero.
#[inline(always)]
pub(super) fn nonzero_bits(bytes: &[u8; 64]) -> u64 {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let mut bits = 0;
    for (index, eight) in bytes.as_chunks::<8>().0.iter().enumerate() {
        let bytes = u64::from_le_bytes(*eight);
        let high = (((bytes & LOW) + LOW) | bytes) & !LOW;
        // The product gathers the top bit of each byte in its top byte.
        bits |= (high.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
    }
    bits
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}
