//! Symphonia's decoders, giving 16-bit samples.

use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::packet::PacketRef;

use crate::Error;

/// A sample from −1 to 1, rounded as FFmpeg rounds it.
pub fn to_16_bits(sample: f64) -> i16 {
    (sample * 32768.0).round_ties_even() as i16
}

/// Decodes the packets of one track. It trims none of them.
pub struct PacketDecoder {
    codec: Box<dyn AudioDecoder>,
    floats: Vec<f32>,
}

impl PacketDecoder {
    /// It fails for an encoding that is not built in.
    pub fn new(parameters: &AudioCodecParameters) -> Result<Self, Error> {
        let options = AudioDecoderOptions::default().gapless(false);
        let codec = symphonia::default::get_codecs().make_audio_decoder(parameters, &options)?;
        Ok(Self { codec, floats: Vec::new() })
    }

    /// The packet's samples, each channel in turn.
    pub fn decode(&mut self, packet: &PacketRef) -> Result<Vec<i16>, Error> {
        self.codec.decode_ref(packet)?.copy_to_vec_interleaved(&mut self.floats);
        Ok(self.floats.iter().map(|&sample| to_16_bits(sample.into())).collect())
    }
}
