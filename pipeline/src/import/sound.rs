//! WAV and Ogg Vorbis files, decoded to 16-bit samples.

use std::io::Cursor;

use hound::{SampleFormat, WavReader};
use lewton::inside_ogg::OggStreamReader;
use voxcade_pack::{Kind, Sound};

use super::{Imported, guarded};

/// The most samples in a sound, which is 50 minutes in stereo at 44.1 kHz.
const MAX_SAMPLES: usize = 1 << 28;

struct Decoded {
    rate: u32,
    channels: usize,
    samples: Vec<i16>,
}

pub fn import(bytes: &[u8]) -> Result<Imported, String> {
    let Decoded { rate, mut channels, mut samples } = match bytes {
        [b'R', b'I', b'F', b'F', ..] => {
            guarded("WAV file", || wav(bytes).map_err(|error| error.to_string()))?
        }
        [b'O', b'g', b'g', b'S', ..] if bytes.get(28..36) == Some(b"OpusHead") => {
            return Err(
                "this Ogg file holds Opus, which is not read; export it as Ogg Vorbis or WAV".to_owned()
            );
        }
        [b'O', b'g', b'g', b'S', ..] => guarded("Ogg Vorbis file", || vorbis(bytes))?,
        _ => return Err("not a WAV or an Ogg Vorbis file".to_owned()),
    };
    if rate == 0 || channels == 0 {
        return Err("the sound has no channels or a rate of 0".to_owned());
    }
    samples.truncate(samples.len() / channels * channels);
    let mut warnings = Vec::new();
    if channels > 2 {
        warnings.push(format!("its {channels} channels were mixed into one"));
        let mix = |frame: &[i16]| {
            (frame.iter().map(|&sample| i32::from(sample)).sum::<i32>() / frame.len() as i32) as i16
        };
        (samples, channels) = (samples.chunks(channels).map(mix).collect(), 1);
    }
    Ok(Imported {
        warnings,
        ..Imported::of(Kind::Sound, Sound::new(rate, channels as u32, &samples).encode())
    })
}

/// The file with only its format and samples. `hound` loses its place after a chunk of odd length, and
/// refuses the placeholder length that programs leave when they write to a pipe.
fn plain_wav(bytes: &[u8]) -> Vec<u8> {
    let (mut plain, mut rest) = (b"RIFF\0\0\0\0WAVE".to_vec(), bytes.get(12..).unwrap_or_default());
    while let Some((&[a, b, c, d, length @ ..], body)) = rest.split_first_chunk::<8>() {
        let (id, mut length) = ([a, b, c, d], u32::from_le_bytes(length) as usize);
        if &id == b"data" && length >= 0x7fff_0000 {
            length = body.len();
        }
        if matches!(&id, b"fmt " | b"data") {
            plain.extend([id, (length as u32).to_le_bytes()].as_flattened());
            plain.extend(&body[..length.min(body.len())]);
        }
        rest = body.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
    plain
}

fn wav(bytes: &[u8]) -> hound::Result<Decoded> {
    let reader = WavReader::new(Cursor::new(plain_wav(bytes)))?;
    let spec = reader.spec();
    let samples: hound::Result<_> = match spec.sample_format {
        SampleFormat::Float => {
            reader.into_samples::<f32>().map(|sample| Ok(libm::roundf(sample? * 32768.0) as i16)).collect()
        }
        SampleFormat::Int => reader
            .into_samples::<i32>()
            .map(|sample| Ok((i64::from(sample?) << 16 >> spec.bits_per_sample) as i16))
            .collect(),
    };
    Ok(Decoded { rate: spec.sample_rate, channels: spec.channels.into(), samples: samples? })
}

fn vorbis(bytes: &[u8]) -> Result<Decoded, String> {
    let mut reader = OggStreamReader::new(Cursor::new(bytes)).map_err(|error| error.to_string())?;
    let (rate, channels, mut samples) =
        (reader.ident_hdr.audio_sample_rate, reader.ident_hdr.audio_channels.into(), Vec::new());
    while let Some(packet) = reader.read_dec_packet_itl().map_err(|error| error.to_string())? {
        samples.extend(packet);
        if samples.len() > MAX_SAMPLES {
            return Err(format!("it is longer than the limit of {MAX_SAMPLES} samples"));
        }
    }
    // The last page says where the sound ends within the last packet.
    if let Some(frames) = reader.get_last_absgp() {
        samples.truncate((frames as usize).saturating_mul(channels));
    }
    Ok(Decoded { rate, channels, samples })
}
