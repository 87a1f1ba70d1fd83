//! The frame that saves and replays share: a magic, a version, and chunks that each check themselves.

use super::error::{StoredError, damaged};

const VERSION: u32 = 1;

pub const HEADER: u8 = b'H';
pub const SNAPSHOT: u8 = b'S';
pub const CHECKPOINT: u8 = b'C';
pub const INPUTS: u8 = b'I';
pub const WIDE_INPUTS: u8 = b'J';
pub const END: u8 = b'E';

pub struct Format {
    pub magic: &'static [u8; 8],
    pub name: &'static str,
}

pub const SAVE: Format = Format { magic: b"VXSAVE\r\n", name: "save" };
pub const REPLAY: Format = Format { magic: b"VXREPLAY", name: "replay" };

pub struct Chunk<'a> {
    pub kind: u8,
    pub body: &'a [u8],
}

fn check<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let hash = blake3::hash(bytes);
    std::array::from_fn(|index| hash.as_bytes()[index])
}

pub fn write(file: &mut Vec<u8>, kind: u8, body: &[u8]) {
    let head = [&[kind][..], &(body.len() as u32).to_le_bytes()].concat();
    // The head has a check of its own, so that a damaged length is not taken for a cut.
    file.extend([&head, &check::<3>(&head)[..], body, &check::<8>(body)].concat());
}

impl Format {
    /// What comes before the chunks.
    pub fn start(&self) -> Vec<u8> {
        [&self.magic[..], &VERSION.to_le_bytes()].concat()
    }

    /// The whole chunks of a file. A cut chunk at the end is left out.
    pub fn read<'a>(&self, file: &'a [u8]) -> Result<Vec<Chunk<'a>>, StoredError> {
        if !self.magic.starts_with(&file[..file.len().min(8)]) {
            return Err(StoredError::Foreign(self.name));
        }
        let (version, mut rest) =
            file.get(8..).and_then(<[u8]>::split_first_chunk).ok_or(StoredError::Truncated)?;
        match u32::from_le_bytes(*version) {
            0 => return Err(damaged("it has no version")),
            version if version > VERSION => return Err(StoredError::TooNew("format", version)),
            _ => {}
        }
        let mut chunks = Vec::new();
        while let Some((head @ &[kind, a, b, c, d, ..], after)) = rest.split_first_chunk::<8>() {
            let bad = || damaged(format!("the chunk at byte {} fails its check", file.len() - rest.len()));
            // A power cut can leave zeros where the last writes should be.
            if rest.iter().all(|&byte| byte == 0) {
                break;
            } else if head[5..] != check::<3>(&head[..5]) {
                return Err(bad());
            }
            let length = u32::from_le_bytes([a, b, c, d]) as usize;
            let Some((body, after)) = after.split_at_checked(length) else { break };
            let Some((sum, after)) = after.split_first_chunk::<8>() else { break };
            if *sum != check(body) {
                return Err(bad());
            }
            chunks.push(Chunk { kind, body });
            rest = after;
        }
        Ok(chunks)
    }
}
