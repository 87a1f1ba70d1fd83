//! Where a pack's bytes are: in memory, or in a file that is read a piece at a time.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

/// Every number in an entry is at most this wide.
const WORD: usize = 4;

pub enum Storage {
    /// In the file's order, with no gaps. There are several only in a pack that shares bytes with another.
    Memory(Vec<Piece>),
    File(Mutex<File>),
}

/// A stretch of a pack's file, in memory.
#[derive(Clone)]
pub struct Piece {
    /// Where it starts in the file.
    pub offset: usize,
    pub buffer: Arc<Cow<'static, [u8]>>,
    /// Within the buffer.
    pub range: Range<usize>,
}

impl Piece {
    /// Where it ends in the file.
    pub fn end(&self) -> usize {
        self.offset + self.range.len()
    }

    /// Its bytes from an offset in the file on.
    fn bytes_from(&self, offset: usize) -> &[u8] {
        self.buffer[self.range.clone()].get(offset - self.offset..).unwrap_or_default()
    }
}

impl Storage {
    pub fn whole(bytes: Cow<'static, [u8]>) -> Self {
        Self::Memory(vec![Piece { offset: 0, range: 0..bytes.len(), buffer: Arc::new(bytes) }])
    }

    /// The piece that holds this offset, if the pack is in memory.
    pub fn piece_at(&self, offset: usize) -> Option<&Piece> {
        let Self::Memory(pieces) = self else { return None };
        pieces[..pieces.partition_point(|piece| piece.offset <= offset)].last()
    }

    /// The bytes in place, if they are in memory and can be read there as words.
    pub fn borrow(&self, offset: usize, length: usize) -> Option<&[u8]> {
        let bytes = self.piece_at(offset)?.bytes_from(offset).get(..length);
        bytes.filter(|bytes| bytes.as_ptr().addr() % WORD == 0)
    }

    pub fn read(&self, mut offset: usize, mut into: &mut [u8]) -> io::Result<()> {
        if let Self::File(file) = self {
            let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
            file.seek(SeekFrom::Start(offset as u64))?;
            return file.read_exact(into);
        }
        while !into.is_empty() {
            let mut bytes = self.piece_at(offset).map(|piece| piece.bytes_from(offset)).unwrap_or_default();
            let length = bytes.read(into)?;
            if length == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            offset += length;
            into = &mut into[length..];
        }
        Ok(())
    }
}

/// Owned bytes that can be read as words.
pub struct Aligned {
    words: Vec<u32>,
    length: usize,
}

impl Aligned {
    /// The length is one that a pack states, so too little memory for it is an error and no abort.
    pub fn zeroed(length: usize) -> io::Result<Self> {
        let words = bytemuck::try_zeroed_vec(length.div_ceil(WORD));
        Ok(Self { words: words.map_err(|()| io::ErrorKind::OutOfMemory)?, length })
    }

    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.length]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.length]
    }
}
