//! What is wrong with another editor's model.

use crate::formats::true_color::TooLarge;

/// What is wrong with another editor's model.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ModelFault {
    #[error("it does not start as one")]
    Foreign,
    #[error("it is cut short or damaged: more should follow at byte {offset}")]
    CutShort { offset: usize },
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    #[error("its compressed data is cut short or damaged")]
    Compression,
    #[error("line {line} should be {expected}")]
    Line { line: usize, expected: &'static str },
    #[error("it has the unknown {field} {value}")]
    Unknown { field: &'static str, value: u32 },
    #[error("{0}")]
    Unsupported(&'static str),
    #[error("it has a box of {}×{}×{}, past the limit of {side} a side and {cells} cells", size[0], size[1], size[2])]
    BoxTooLarge { size: [u32; 3], side: u32, cells: u64 },
    #[error("it unpacks to more than the limit of {} MiB", limit >> 20)]
    UnpacksTooLarge { limit: u64 },
    #[error("it unpacks to {} MiB, and there is not that much memory", bytes >> 20)]
    OutOfMemory { bytes: u64 },
    #[error("its voxels are spread over more than the limit of {limit} cubes of {side} a side")]
    TooSpread { limit: usize, side: i32 },
    #[error("its NBT is cut short or damaged: {0}")]
    Nbt(String),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

pub type Result<T> = std::result::Result<T, ModelFault>;
