//! The `fmt` chunk of a WAV file.

use symphonia::core::codecs::audio::AudioCodecId;
use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_ADPCM_IMA_WAV, CODEC_ID_ADPCM_MS, CODEC_ID_PCM_ALAW, CODEC_ID_PCM_MULAW,
};

use super::chunks::Container;
use crate::formats::error::SoundFault;

/// The real tag is then the start of a GUID.
const EXTENSIBLE: u16 = 0xfffe;

#[derive(Clone, Copy)]
pub enum Encoding {
    Integer,
    Float,
    /// A-law or µ-law, one byte a sample.
    Companded(AudioCodecId),
    Adpcm(Adpcm),
    Mpeg,
}

/// A kind of ADPCM. A block has a header for each channel, then four bits a sample.
#[derive(Clone, Copy)]
pub struct Adpcm {
    pub codec: AudioCodecId,
    pub header_bytes: usize,
    pub header_frames: usize,
    /// The bytes of one channel that lie together, or 0 if the channels take turns within each byte.
    pub run_bytes: usize,
}

const MICROSOFT_ADPCM: Adpcm =
    Adpcm { codec: CODEC_ID_ADPCM_MS, header_bytes: 7, header_frames: 2, run_bytes: 0 };
const IMA_ADPCM: Adpcm =
    Adpcm { codec: CODEC_ID_ADPCM_IMA_WAV, header_bytes: 4, header_frames: 1, run_bytes: 4 };

pub struct Spec {
    tag: u16,
    pub channels: usize,
    pub rate: u32,
    /// The bytes of a frame, or of a block of compressed frames.
    pub block_size: usize,
    pub bits: usize,
    pub is_big_endian: bool,
}

impl Spec {
    pub fn read(chunk: &[u8], container: Container) -> Result<Self, SoundFault> {
        let field = |offset| container.u16_at(chunk, offset).ok_or(SoundFault::Damaged);
        let mut tag = field(0)?;
        if tag == EXTENSIBLE {
            tag = container.u32_at(chunk, 24).ok_or(SoundFault::Damaged)? as u16;
        }
        Ok(Self {
            tag,
            channels: field(2)?.into(),
            rate: container.u32_at(chunk, 4).ok_or(SoundFault::Damaged)?,
            block_size: field(12)?.into(),
            // The oldest form of the chunk ends before this.
            bits: field(14).unwrap_or(8).into(),
            is_big_endian: container == Container::Rifx,
        })
    }

    /// None if it is one that is not read.
    pub fn encoding(&self) -> Option<Encoding> {
        let is_plain_adpcm = self.bits == 4 && self.channels <= 2;
        Some(match self.tag {
            0x01 if (1..=64).contains(&self.bits) => Encoding::Integer,
            0x02 if is_plain_adpcm => Encoding::Adpcm(MICROSOFT_ADPCM),
            0x03 if matches!(self.bits, 32 | 64) => Encoding::Float,
            0x06 => Encoding::Companded(CODEC_ID_PCM_ALAW),
            0x07 => Encoding::Companded(CODEC_ID_PCM_MULAW),
            0x11 if is_plain_adpcm => Encoding::Adpcm(IMA_ADPCM),
            0x50 | 0x55 => Encoding::Mpeg,
            _ => return None,
        })
    }

    /// What to call an encoding that is not read.
    pub fn encoding_name(&self) -> String {
        let name = match self.tag {
            0x01 | 0x03 => return format!("samples of {} bits", self.bits),
            0x02 | 0x11 => return format!("{}-bit ADPCM in {} channels", self.bits, self.channels),
            0x10 | 0x17 => "OKI ADPCM",
            0x20 => "Yamaha ADPCM",
            0x31 | 0x32 => "GSM 6.10",
            0x14 | 0x40 | 0x45 | 0x64 => "G.726 ADPCM",
            0x42 => "G.723.1",
            0x65 | 0x28f => "G.722",
            0xff | 0x1600 | 0x1610 | 0x706d => "AAC",
            0x160..=0x163 => "Windows Media Audio",
            0x2000 => "AC-3",
            0x2001 => "DTS",
            0x5346 => "Flash ADPCM",
            0x566f | 0x674f..=0x6751 | 0x676f..=0x6771 => "Vorbis",
            0xa109 => "Speex",
            0xf1ac => "FLAC",
            tag => return format!("the encoding 0x{tag:04x}"),
        };
        name.to_owned()
    }
}
