//! Where a pack's bytes are: in memory, or in a file that is read a piece at a time.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

/// Every number in an entry is at most this wide.
const WORD: usize = 4;

pub enum Storage {
    Memory(Cow<'static, [u8]>),
    File(Mutex<File>),
}

impl Storage {
    /// The bytes in place, if they are in memory and can be read there as words.
    pub fn borrow(&self, offset: usize, length: usize) -> Option<&[u8]> {
        let Self::Memory(bytes) = self else { return None };
        bytes.get(offset..)?.get(..length).filter(|bytes| bytes.as_ptr().addr() % WORD == 0)
    }

    pub fn read(&self, offset: usize, into: &mut [u8]) -> io::Result<()> {
        match self {
            Self::Memory(bytes) => bytes.get(offset..).unwrap_or_default().read_exact(into),
            Self::File(file) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(offset as u64))?;
                file.read_exact(into)
            }
        }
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
