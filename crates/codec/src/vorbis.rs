//! Vorbis packets, through `lewton`. Symphonia 0.6 decodes 5.1 wrongly where its channels are coupled,
//! and refuses more than eight channels.

use lewton::VorbisError;
use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use lewton::samples::InterleavedSamples;

use crate::Error;

const IDENTIFICATION_SIZE: usize = 30;

pub struct VorbisDecoder {
    identification: IdentHeader,
    setup: SetupHeader,
    overlap: PreviousWindowRight,
}

impl VorbisDecoder {
    /// `headers` is the identification header, then the setup header.
    pub fn new(headers: &[u8]) -> Result<Self, Error> {
        let (identification, setup) = headers.split_at_checked(IDENTIFICATION_SIZE).ok_or(Error::Damaged)?;
        let identification = read_header_ident(identification).map_err(VorbisError::from)?;
        let block_sizes = (identification.blocksize_0, identification.blocksize_1);
        let setup = read_header_setup(setup, identification.audio_channels, block_sizes)
            .map_err(VorbisError::from)?;
        Ok(Self { identification, setup, overlap: PreviousWindowRight::new() })
    }

    pub fn channels(&self) -> usize {
        self.identification.audio_channels.into()
    }

    /// The packet's samples, each channel in turn.
    pub fn decode(&mut self, packet: &[u8]) -> Result<Vec<i16>, Error> {
        let decoded: InterleavedSamples<i16> =
            read_audio_packet_generic(&self.identification, &self.setup, packet, &mut self.overlap)
                .map_err(VorbisError::from)?;
        Ok(decoded.samples)
    }
}
