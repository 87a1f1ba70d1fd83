//! Reads a binary file from the front. Numbers are little-endian.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::GzDecoder;

use super::fault::{ModelFault, Result};

const GZIP: &[u8] = &[0x1f, 0x8b];
/// All of it is held at once.
const MAX_GUNZIPPED: u64 = 256 << 20;

#[derive(Clone)]
pub struct Input<'a> {
    rest: &'a [u8],
    /// Where `rest` starts in the file.
    offset: usize,
}

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, offset: 0 }
    }

    /// What follows the signature that a file must start with.
    pub fn after(signature: &[u8], bytes: &'a [u8]) -> Result<Self> {
        if !signature.iter().zip(bytes).all(|(expected, found)| expected == found) {
            return Err(ModelFault::Foreign);
        }
        let mut input = Self::new(bytes);
        input.take(signature.len() as u64)?;
        Ok(input)
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn take(&mut self, length: u64) -> Result<&'a [u8]> {
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        let end = self.offset + self.rest.len();
        let taken = self.rest.split_off(..length).ok_or(ModelFault::CutShort { offset: end })?;
        self.offset += length;
        Ok(taken)
    }

    /// The next bytes, to be read by themselves.
    pub fn section(&mut self, length: u64) -> Result<Self> {
        let offset = self.offset;
        Ok(Self { rest: self.take(length)?, offset })
    }

    /// `count` records of `N` bytes each.
    pub fn records<const N: usize>(&mut self, count: u64) -> Result<&'a [[u8; N]]> {
        Ok(self.take(count.saturating_mul(N as u64))?.as_chunks().0)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.records(1)?[0])
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// An X, a Y and a Z, such as with `i32::from_le_bytes`.
    pub fn vector<T>(&mut self, decode: fn([u8; 4]) -> T) -> Result<[T; 3]> {
        Ok([self.array()?, self.array()?, self.array()?].map(decode))
    }

    /// Bytes that follow a count of them.
    pub fn counted(&mut self) -> Result<&'a [u8]> {
        let length = self.u32()?;
        self.take(length.into())
    }

    /// The bytes up to `end`, which is passed too.
    pub fn until(&mut self, end: u8) -> Result<&'a [u8]> {
        let length = self.rest.iter().position(|&byte| byte == end).unwrap_or(self.rest.len());
        Ok(&self.take(length as u64 + 1)?[..length])
    }
}

/// A name, in whatever encoding its editor used. Some pad it with zeros.
pub fn name(bytes: &[u8]) -> String {
    voxcade_files::decode_text(bytes.split(|&byte| byte == 0).next().unwrap_or_default())
}

/// A file's content, whether it is in gzip or not.
pub fn gunzip(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    if !bytes.starts_with(GZIP) {
        return Ok(bytes.into());
    }
    // Measuring first refuses a huge file before it takes any memory.
    let length = std::io::copy(&mut GzDecoder::new(bytes).take(MAX_GUNZIPPED + 1), &mut std::io::sink());
    let length = length.map_err(|_| ModelFault::Compression)?;
    if length > MAX_GUNZIPPED {
        return Err(ModelFault::UnpacksTooLarge { limit: MAX_GUNZIPPED });
    }
    let mut content = Vec::new();
    content.try_reserve_exact(length as usize).map_err(|_| ModelFault::OutOfMemory { bytes: length })?;
    content.resize(length as usize, 0);
    unpack(&mut GzDecoder::new(bytes), &mut content)?;
    Ok(content.into())
}

/// Fills `buffer` from a decompressor.
pub fn unpack(stream: &mut impl Read, buffer: &mut [u8]) -> Result<()> {
    stream.read_exact(buffer).map_err(|_| ModelFault::Compression)
}

/// Checks that a decompressor has no more to give, which also has it compare its checksum.
pub fn finish_unpacking(mut stream: impl Read) -> Result<()> {
    match stream.read(&mut [0]) {
        Ok(0) => Ok(()),
        Ok(_) => Err(ModelFault::Damaged("a part has more voxels than its box holds")),
        // Some writers flush the stream and never end it.
        Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => Ok(()),
        Err(_) => Err(ModelFault::Compression),
    }
}
