//! What the sound formats share: Symphonia's decoders, 16-bit samples, and ID3 tags.

use std::io::Cursor;

use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions, ReadOnlySource};
use symphonia::core::packet::PacketRef;

use super::decoded::Audio;
use super::error::SoundFault;

/// A sample from −1 to 1, rounded as FFmpeg rounds it.
pub fn to_16_bits(sample: f64) -> i16 {
    (sample * 32768.0).round_ties_even() as i16
}

/// What follows the ID3v2 tags that some taggers put in front of any sound file.
pub fn after_id3(mut bytes: &[u8]) -> &[u8] {
    const HEADER: usize = 10;
    const HAS_FOOTER: u8 = 0x10;
    while let Some(&[b'I', b'D', b'3', _, _, flags, length @ ..]) = bytes.first_chunk::<HEADER>() {
        let length = length.iter().fold(0, |length, &byte| length << 7 | usize::from(byte & 0x7f));
        let footer = if flags & HAS_FOOTER != 0 { HEADER } else { 0 };
        bytes = bytes.get(HEADER + length + footer..).unwrap_or_default();
        let padding = bytes.iter().take_while(|&&byte| byte == 0).count();
        bytes = &bytes[padding..];
    }
    bytes
}

/// A stream that cannot seek, so that a demuxer reads it once from the front, as a player does.
pub fn stream(bytes: &[u8]) -> MediaSourceStream<'_> {
    let source = ReadOnlySource::new(Cursor::new(bytes));
    MediaSourceStream::new(Box::new(source), MediaSourceStreamOptions::default())
}

pub struct Decoder {
    codec: Box<dyn AudioDecoder>,
    floats: Vec<f32>,
    samples: Vec<i16>,
}

impl Decoder {
    pub fn new(parameters: &AudioCodecParameters) -> Result<Self, SoundFault> {
        let codecs = symphonia::default::get_codecs();
        let codec = codecs.make_audio_decoder(parameters, &AudioDecoderOptions::default())?;
        Ok(Self { codec, floats: Vec::new(), samples: Vec::new() })
    }

    /// Adds a packet's samples to `audio`.
    pub fn decode(&mut self, packet: &PacketRef, audio: &mut Audio) -> Result<(), SoundFault> {
        let decoded = self.codec.decode_ref(packet)?;
        let channels = decoded.spec().channels().count();
        decoded.copy_to_vec_interleaved(&mut self.floats);
        self.samples.clear();
        self.samples.extend(self.floats.iter().map(|&sample| to_16_bits(sample.into())));
        audio.extend(&self.samples, channels)
    }
}
