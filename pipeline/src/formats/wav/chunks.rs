//! Finds the chunks of a WAV file, in any order and whatever the length in its header says.

use crate::formats::error::SoundFault;

/// Programs that write to a pipe cannot go back to the header, and leave a length of at least this.
const PLACEHOLDER: u64 = 0x7fff_0000;
/// A Wave64 chunk starts with a GUID, whose first four bytes are its RIFF id, and a 64-bit length.
const WAVE64_HEADER: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Container {
    /// Also RF64 and BW64, which add a chunk of 64-bit lengths.
    Riff,
    /// RIFF in big-endian.
    Rifx,
    Wave64,
}

struct Chunk<'a> {
    id: [u8; 4],
    stated_length: u64,
    /// From its body to the end of the file.
    rest: &'a [u8],
}

impl Container {
    pub fn of(file: &[u8]) -> Option<Self> {
        match file.first_chunk()? {
            b"RIFF" | b"RF64" | b"BW64" => Some(Self::Riff),
            b"RIFX" => Some(Self::Rifx),
            b"riff" => Some(Self::Wave64),
            _ => None,
        }
    }

    /// The bytes of the number at `offset`, the lowest first.
    fn number_at<const N: usize>(self, bytes: &[u8], offset: usize) -> Option<[u8; N]> {
        let mut number = *bytes.get(offset..)?.first_chunk()?;
        if self == Self::Rifx {
            number.reverse();
        }
        Some(number)
    }

    pub fn u16_at(self, bytes: &[u8], offset: usize) -> Option<u16> {
        self.number_at(bytes, offset).map(u16::from_le_bytes)
    }

    pub fn u32_at(self, bytes: &[u8], offset: usize) -> Option<u32> {
        self.number_at(bytes, offset).map(u32::from_le_bytes)
    }

    fn u64_at(self, bytes: &[u8], offset: usize) -> Option<u64> {
        self.number_at(bytes, offset).map(u64::from_le_bytes)
    }

    fn chunk(self, bytes: &[u8]) -> Option<Chunk<'_>> {
        let id = *bytes.first_chunk()?;
        if self == Self::Wave64 {
            let stated_length = self.u64_at(bytes, 16)?.saturating_sub(WAVE64_HEADER as u64);
            Some(Chunk { id, stated_length, rest: &bytes[WAVE64_HEADER..] })
        } else {
            Some(Chunk { id, stated_length: self.u32_at(bytes, 4)?.into(), rest: &bytes[8..] })
        }
    }

    fn starts_with_chunk(self, bytes: &[u8]) -> bool {
        self.chunk(bytes).is_some_and(|chunk| {
            let is_named = chunk.id.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b' ');
            is_named && chunk.stated_length <= chunk.rest.len() as u64
        })
    }

    /// Skips the padding after a body of `length` bytes. Some programs leave RIFF's out.
    fn after_padding(self, rest: &[u8], length: usize) -> &[u8] {
        let alignment = if self == Self::Wave64 { 8 } else { 2 };
        let padded = rest.get(length.next_multiple_of(alignment) - length..).unwrap_or_default();
        if !self.starts_with_chunk(padded) && self.starts_with_chunk(rest) { rest } else { padded }
    }
}

pub struct Chunks<'a> {
    pub container: Container,
    pub format: &'a [u8],
    pub data: &'a [u8],
    pub sampler: Option<&'a [u8]>,
    /// How much longer the data says that it is.
    pub missing_bytes: u64,
}

impl<'a> Chunks<'a> {
    pub fn find(file: &'a [u8]) -> Result<Self, SoundFault> {
        let container = Container::of(file).ok_or(SoundFault::Damaged)?;
        let header_length = if container == Container::Wave64 { 40 } else { 12 };
        let mut rest = file.get(header_length..).ok_or(SoundFault::Damaged)?;
        let mut format = None;
        let mut data = None;
        let mut sampler = None;
        let mut long_data_length = None;
        let mut missing_bytes = 0;
        while let Some(chunk) = container.chunk(rest) {
            let available = chunk.rest.len() as u64;
            let is_data = &chunk.id == b"data" && data.is_none();
            let mut length = chunk.stated_length;
            if is_data {
                if length == u64::from(u32::MAX) {
                    length = long_data_length.unwrap_or(length);
                }
                // A recorder that is stopped abruptly leaves the length at 0.
                if length >= PLACEHOLDER || length == 0 && !container.starts_with_chunk(chunk.rest) {
                    length = available;
                }
                missing_bytes = length.saturating_sub(available);
            }
            let (body, after) = chunk.rest.split_at(length.min(available) as usize);
            match &chunk.id {
                b"data" if is_data => data = Some(body),
                b"fmt " if format.is_none() => format = Some(body),
                b"smpl" if sampler.is_none() => sampler = Some(body),
                b"ds64" => long_data_length = container.u64_at(body, 8),
                _ => {}
            }
            rest = container.after_padding(after, body.len());
        }
        let format = format.ok_or(SoundFault::NoChunk("fmt"))?;
        let data = data.ok_or(SoundFault::NoChunk("data"))?;
        Ok(Self { container, format, data, sampler, missing_bytes })
    }
}
