//! Writes a large file in whole blocks.
//!
//! Linux keeps a file in large pages only where a write covers them whole. So blocks that start at multiples
//! of their size take less than half the time of the system's own copy, whose ranges start anywhere.

use std::fs::File;
use std::io::{self, Read, Write};

/// Small enough to stay in the processor's cache.
const BLOCK: usize = 1 << 18;
const SENT_AT_ONCE: u64 = 1 << 20;

/// Sets aside the room for a file in one go, which spares the file system a count for every block. If that
/// fails, the writes will say why.
pub fn reserve(file: &File, size: u64) {
    #[cfg(target_os = "linux")]
    rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, 0, size).ok();
    #[cfg(not(target_os = "linux"))]
    let _ = (file, size);
}

/// A file whose bytes set out for the disk as they are written, so that less is left to wait for at its end.
pub struct EagerFile<'a> {
    file: &'a File,
    written: u64,
    sent: u64,
}

impl<'a> EagerFile<'a> {
    pub fn new(file: &'a File) -> Self {
        Self { file, written: 0, sent: 0 }
    }
}

impl Write for EagerFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.file.write(bytes)?;
        self.written += length as u64;
        if self.written - self.sent >= SENT_AT_ONCE {
            start_writing_back(self.file, self.sent, self.written - self.sent);
            self.sent = self.written;
        }
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// It is only a hint. Syncing the file reports any error.
#[cfg(all(target_os = "linux", feature = "cli"))]
#[allow(unsafe_code)]
fn start_writing_back(file: &File, start: u64, length: u64) {
    let file = std::os::fd::AsRawFd::as_raw_fd(file);
    // SAFETY: it takes no pointer, and the file is open.
    unsafe { libc::sync_file_range(file, start as _, length as _, libc::SYNC_FILE_RANGE_WRITE) };
}

#[cfg(not(all(target_os = "linux", feature = "cli")))]
fn start_writing_back(_: &File, _: u64, _: u64) {}

pub struct BlockWriter<W> {
    to: W,
    block: Vec<u8>,
    filled: usize,
}

impl<W: Write> BlockWriter<W> {
    /// `size` is how much will be written in all.
    pub fn new(to: W, size: u64) -> Self {
        Self { to, block: vec![0; size.clamp(1, BLOCK as u64) as usize], filled: 0 }
    }

    /// Whole blocks go to the file as they are.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (start, rest) = bytes.split_at(bytes.len().min(self.block.len() - self.filled));
        let (whole, end) = rest.split_at(rest.len() - rest.len() % self.block.len());
        self.copy(start, start.len() as u64)?;
        for block in whole.chunks(self.block.len()) {
            self.to.write_all(block)?;
        }
        self.copy(end, end.len() as u64)
    }

    /// Writes the next `length` bytes of `from`.
    pub fn copy(&mut self, mut from: impl Read, mut length: u64) -> io::Result<()> {
        while length > 0 {
            let room = &mut self.block[self.filled..];
            let taken = length.min(room.len() as u64) as usize;
            from.read_exact(&mut room[..taken])?;
            length -= taken as u64;
            self.filled += taken;
            if self.filled == self.block.len() {
                self.to.write_all(&self.block)?;
                self.filled = 0;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.to.write_all(&self.block[..self.filled])
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    /// Keeps each write apart.
    #[derive(Default)]
    struct Writes(Vec<Vec<u8>>);

    impl Write for Writes {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.push(bytes.to_vec());
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn pieces_of_any_length_reach_the_file_in_whole_blocks() {
        let lengths = [0, 1, BLOCK - 1, BLOCK, BLOCK + 1, 3 * BLOCK + 7];
        let bytes: Vec<u8> = (0..7 * BLOCK).map(|at| (at % 251) as u8).collect();
        for copied in lengths {
            for written in lengths {
                let all = &bytes[..copied + written + 5];
                let mut writes = Writes::default();
                let mut writer = BlockWriter::new(&mut writes, all.len() as u64);
                writer.copy(all, copied as u64).unwrap();
                writer.write(&all[copied..][..written]).unwrap();
                writer.write(&all[copied + written..]).unwrap();
                writer.finish().unwrap();
                assert!(writes.0.iter().eq(all.chunks(BLOCK)), "{copied} copied and {written} written");
            }
        }
    }
}
