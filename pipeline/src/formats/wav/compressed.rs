//! Compressed samples, cut into packets for Symphonia's decoders.

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters};
use symphonia::core::packet::PacketRef;
use symphonia::core::units::{Duration, Timestamp};
use voxcade_codec::{Decoder, PacketDecoder};

use super::spec::{Adpcm, Spec};
use crate::formats::compressed_sound::read_link;
use crate::formats::decoded::Audio;
use crate::formats::error::SoundFault;

fn block_decoder(codec: AudioCodecId, spec: &Spec, block_frames: usize) -> Result<PacketDecoder, SoundFault> {
    let mut parameters = AudioCodecParameters::new();
    parameters
        .for_codec(codec)
        .with_sample_rate(spec.rate)
        .with_channels(Channels::Discrete(spec.channels as u16))
        .with_frames_per_block(block_frames as u64)
        .with_max_frames_per_packet(block_frames as u64);
    Ok(PacketDecoder::new(&parameters)?)
}

fn packet(block: &[u8], frames: usize) -> PacketRef<'_> {
    PacketRef::new(0, Timestamp::ZERO, Duration::new(frames as u64), block)
}

pub fn decode_companded(
    data: &[u8],
    codec: AudioCodecId,
    spec: &Spec,
    audio: &mut Audio,
) -> Result<(), SoundFault> {
    const BLOCK_FRAMES: usize = 256;
    let frames = data.len() / spec.channels;
    audio.reserve(frames as u64)?;
    let mut decoder = block_decoder(codec, spec, BLOCK_FRAMES)?;
    for block in data[..frames * spec.channels].chunks(BLOCK_FRAMES * spec.channels) {
        let samples = decoder.decode(&packet(block, block.len() / spec.channels))?;
        audio.extend(&samples, spec.channels)?;
    }
    Ok(())
}

/// The frames in a block of `length` bytes.
fn adpcm_frames(adpcm: Adpcm, channels: usize, length: usize) -> usize {
    let Some(body) = length.checked_sub(adpcm.header_bytes * channels) else { return 0 };
    let group = (adpcm.run_bytes * channels).max(1);
    adpcm.header_frames + (body - body % group) * 2 / channels
}

pub fn decode_adpcm(data: &[u8], adpcm: Adpcm, spec: &Spec, audio: &mut Audio) -> Result<(), SoundFault> {
    if adpcm_frames(adpcm, spec.channels, spec.block_size) == 0 {
        return Err(SoundFault::Damaged);
    }
    let whole_length = data.len() - data.len() % spec.block_size;
    let (whole, last) = data.split_at(whole_length);
    // The last block may be shorter than the others.
    for (blocks, block_size) in [(whole, spec.block_size), (last, last.len())] {
        let frames = adpcm_frames(adpcm, spec.channels, block_size);
        if frames > 0 {
            audio.reserve((blocks.len() / block_size) as u64 * frames as u64)?;
            let mut decoder = block_decoder(adpcm.codec, spec, frames)?;
            for block in blocks.chunks(block_size) {
                audio.extend(&decoder.decode(&packet(block, frames))?, spec.channels)?;
            }
        }
    }
    Ok(())
}

/// MP3 and its elder layers, whose frames carry headers of their own.
pub fn decode_mpeg(data: &[u8], audio: &mut Audio) -> Result<(), SoundFault> {
    let decoded = read_link(&mut Decoder::open(data)?)?.audio;
    audio.rate = decoded.rate;
    audio.extend(&decoded.samples, decoded.channels)
}
