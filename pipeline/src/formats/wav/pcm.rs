//! Samples that are not compressed.

use voxcade_codec::to_16_bits;

use super::spec::Spec;
use crate::formats::decoded::Audio;
use crate::formats::error::SoundFault;

const FRAMES_AT_ONCE: usize = 4096;

/// A sample fills its bytes from the top, however few of its bits are valid, so the top two are kept.
pub fn decode_integers(data: &[u8], spec: &Spec, audio: &mut Audio) -> Result<(), SoundFault> {
    let width = spec.bits.div_ceil(8);
    if width == 3 && spec.block_size == 4 * spec.channels && !spec.is_big_endian {
        return decode_24_in_32(data, spec, audio);
    }
    convert(data, width, spec, audio, |bytes| match *bytes {
        [unsigned] => (i16::from(unsigned) - 128) << 8,
        [high, low, ..] if spec.is_big_endian => i16::from_le_bytes([low, high]),
        [.., low, high] => i16::from_le_bytes([low, high]),
        [] => 0,
    })
}

/// A header of 24 bits with four bytes a sample means one of three things, which only the samples tell
/// apart: the top three bytes, the low three (ALSA), or floats of that range (Cool Edit).
fn decode_24_in_32(data: &[u8], spec: &Spec, audio: &mut Audio) -> Result<(), SoundFault> {
    let words = data.as_chunks::<4>().0;
    let is_in_range = |word: &[u8; 4]| {
        let size = f32::from_le_bytes(*word).abs();
        size == 0.0 || (1e-20..=16_777_216.0).contains(&size)
    };
    if words.iter().all(|word| matches!(word[3], 0 | 0xff)) && words.iter().any(|word| word[0] != 0) {
        convert(data, 4, spec, audio, |bytes| i16::from_le_bytes([bytes[1], bytes[2]]))
    } else if words.iter().all(is_in_range) {
        convert(data, 4, spec, audio, |bytes| to_16_bits(float(bytes, spec) / 8_388_608.0))
    } else {
        convert(data, 4, spec, audio, |bytes| i16::from_le_bytes([bytes[2], bytes[3]]))
    }
}

pub fn decode_floats(data: &[u8], spec: &Spec, audio: &mut Audio) -> Result<(), SoundFault> {
    convert(data, spec.bits / 8, spec, audio, |bytes| to_16_bits(float(bytes, spec)))
}

/// The value of four or eight bytes.
fn float(bytes: &[u8], spec: &Spec) -> f64 {
    let mut ordered = [0; 8];
    ordered[..bytes.len()].copy_from_slice(bytes);
    if spec.is_big_endian {
        ordered[..bytes.len()].reverse();
    }
    let bits = u64::from_le_bytes(ordered);
    if bytes.len() == 4 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
}

fn convert(
    data: &[u8],
    width: usize,
    spec: &Spec,
    audio: &mut Audio,
    sample: impl Fn(&[u8]) -> i16,
) -> Result<(), SoundFault> {
    let frame_size = width * spec.channels;
    audio.reserve((data.len() / frame_size) as u64)?;
    let mut samples = Vec::new();
    for frames in data.chunks(FRAMES_AT_ONCE * frame_size) {
        samples.clear();
        samples.extend(frames.chunks_exact(width).map(&sample));
        audio.extend(&samples, spec.channels)?;
    }
    Ok(())
}
