//! Between bytes, bit masks and positions.

/// One bit for each byte that is not zero.
#[inline(always)]
pub(super) fn nonzero_bits(bytes: &[u8; 64]) -> u64 {
    unequal_bits(bytes, &[0; 64])
}

/// One bit for each byte that is not the same as the other's.
#[inline(always)]
pub(super) fn unequal_bits(bytes: &[u8; 64], others: &[u8; 64]) -> u64 {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let [bytes, others] = [bytes.as_chunks::<8>().0, others.as_chunks::<8>().0];
    let mut bits = 0;
    for index in 0..8 {
        let differences = u64::from_le_bytes(bytes[index]) ^ u64::from_le_bytes(others[index]);
        bits |= top_bits(((differences & LOW) + LOW) | differences) << (8 * index);
    }
    bits
}

/// The top bit of each of eight bytes.
#[inline(always)]
pub(super) fn top_bits(bytes: u64) -> u64 {
    // The product gathers them in its top byte.
    (bytes & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56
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
