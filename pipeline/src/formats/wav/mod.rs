//! WAV, in its RIFF, RIFX, RF64 and Wave64 containers.
//!
//! The chunks are found here, because Symphonia's demuxer takes only RIFF whose lengths are all right,
//! and reads no loops. Compressed samples go to its decoders.

mod chunks;
mod compressed;
mod pcm;
mod spec;

use chunks::{Chunks, Container};
use spec::{Encoding, Spec};
use voxcade_codec::after_id3;
use voxcade_pack::{LoopPoints, Sound};

use super::decoded::Audio;
use super::error::{ReadError, SoundFault};
use super::guard::guarded;

/// As many as an entry of a pack holds.
const MAX_SAMPLES: usize = (1 << 29) - 16;
/// Some programs count their header into the length of the samples, so this much may be missing.
const MISCOUNTED_BYTES: u64 = 1024;

/// Where a `smpl` chunk has its number of loops, and the first and last frames of the first.
const LOOP_COUNT: usize = 28;
const LOOP_FIRST: usize = 44;
const LOOP_LAST: usize = 48;

pub fn recognizes(bytes: &[u8]) -> bool {
    Container::of(after_id3(bytes)).is_some()
}

pub fn read(bytes: &[u8]) -> Result<Audio, ReadError> {
    let chunks = Chunks::find(after_id3(bytes)).map_err(ReadError::Wav)?;
    let spec = Spec::read(chunks.format, chunks.container).map_err(ReadError::Wav)?;
    let Some(encoding) = spec.encoding() else {
        return Err(ReadError::Encoding { container: "WAV", encoding: spec.encoding_name() });
    };
    let mut audio =
        guarded(SoundFault::Damaged, || decode(&chunks, &spec, encoding)).map_err(ReadError::Wav)?;
    audio.loop_points = first_loop(&chunks, audio.frames() as u32);
    if chunks.missing_bytes > MISCOUNTED_BYTES {
        let missing = chunks.missing_bytes;
        audio.warnings.push(format!("the file is cut short: {missing} bytes of its samples are missing"));
    }
    Ok(audio)
}

fn decode(chunks: &Chunks, spec: &Spec, encoding: Encoding) -> Result<Audio, SoundFault> {
    let mut audio = Audio::new(spec.rate, spec.channels, MAX_SAMPLES)?;
    match encoding {
        Encoding::Integer => pcm::decode_integers(chunks.data, spec, &mut audio)?,
        Encoding::Float => pcm::decode_floats(chunks.data, spec, &mut audio)?,
        Encoding::Companded(codec) => compressed::decode_companded(chunks.data, codec, spec, &mut audio)?,
        Encoding::Adpcm(adpcm) => compressed::decode_adpcm(chunks.data, adpcm, spec, &mut audio)?,
        Encoding::Mpeg => compressed::decode_mpeg(chunks.data, &mut audio)?,
    }
    Ok(audio)
}

fn first_loop(chunks: &Chunks, frames: u32) -> Option<LoopPoints> {
    let field = |offset| chunks.container.u32_at(chunks.sampler?, offset);
    if field(LOOP_COUNT)? == 0 {
        return None;
    }
    let start = field(LOOP_FIRST)?;
    // Some editors write the frame after the last, which may be past the end.
    let end = field(LOOP_LAST)?.saturating_add(1).min(frames);
    (start < end.saturating_sub(1)).then_some(LoopPoints { start, end })
}

/// A 16-bit PCM file of the sound's samples, with its loop.
pub fn encode_wav(sound: &Sound) -> Vec<u8> {
    const INTEGER_PCM: u16 = 1;
    const MIDDLE_C: u32 = 60;
    let frame_size = 2 * sound.channels;
    let mut format = Vec::new();
    format.extend(INTEGER_PCM.to_le_bytes());
    format.extend((sound.channels as u16).to_le_bytes());
    format.extend(sound.rate.to_le_bytes());
    format.extend(sound.rate.saturating_mul(frame_size).to_le_bytes());
    format.extend((frame_size as u16).to_le_bytes());
    format.extend(16_u16.to_le_bytes());

    let mut file = b"RIFF\0\0\0\0WAVE".to_vec();
    let mut add_chunk = |id: &[u8; 4], body: &[u8]| {
        file.extend(id);
        file.extend((body.len() as u32).to_le_bytes());
        file.extend(body);
    };
    add_chunk(b"fmt ", &format);
    add_chunk(b"data", bytemuck::cast_slice(sound.samples));
    if let Some(LoopPoints { start, end }) = sound.loop_points {
        let nanoseconds_a_frame = 1_000_000_000 / sound.rate;
        let mut sampler = [0, 0, nanoseconds_a_frame, MIDDLE_C].to_vec();
        // Zeros make it a forward loop that repeats for ever.
        sampler.resize(15, 0);
        sampler[LOOP_COUNT / 4] = 1;
        sampler[LOOP_FIRST / 4] = start;
        sampler[LOOP_LAST / 4] = end - 1;
        add_chunk(b"smpl", bytemuck::cast_slice(&sampler));
    }
    let length = file.len() as u32 - 8;
    file[4..8].copy_from_slice(&length.to_le_bytes());
    file
}
