//! A run at one tick, to resume.

use std::sync::Arc;

use serde_json::Value;

use super::chunks::{self, CHECKPOINT, END, SAVE, SNAPSHOT};
use super::error::{StoredError, unreadable};
use super::header::{Header, read_file, start_file};
use super::values::{pack_value, unpack_value};
use crate::content::Content;
use crate::world::World;

/// A save file that has been read and checked.
pub struct Save {
    /// What it is of.
    pub header: Header,
    snapshot: Value,
    checkpoint: Option<Value>,
}

impl Save {
    /// Whether a file starts as a save does. Its first eight bytes are enough.
    pub fn recognizes(file: &[u8]) -> bool {
        file.starts_with(SAVE.magic)
    }

    /// The bytes of a save of `world`, with the world at its last checkpoint if there was one.
    pub fn write(world: &World, checkpoint: Option<&World>, date: u64) -> Vec<u8> {
        let mut file = start_file(&SAVE, world, date);
        chunks::write(&mut file, SNAPSHOT, &pack_value(&world.snapshot()));
        if let Some(checkpoint) = checkpoint {
            chunks::write(&mut file, CHECKPOINT, &pack_value(&checkpoint.snapshot()));
        }
        chunks::write(&mut file, END, &[]);
        file
    }

    /// Reads a save file.
    pub fn read(file: &[u8]) -> Result<Self, StoredError> {
        let (header, chunks) = read_file(&SAVE, file)?;
        let value = |kind: u8| {
            chunks.iter().find(|chunk| chunk.kind == kind).map(|chunk| unpack_value(chunk.body)).transpose()
        };
        let snapshot = value(SNAPSHOT)?.ok_or(StoredError::Truncated)?;
        if !chunks.iter().any(|chunk| chunk.kind == END) {
            return Err(StoredError::Truncated);
        }
        Ok(Self { header, snapshot, checkpoint: value(CHECKPOINT)? })
    }

    /// The world, and the world at its last checkpoint.
    pub fn resume(&self, content: &Arc<Content>) -> Result<(World, Option<World>), StoredError> {
        let restore = |snapshot: &Value| World::restore(content.clone(), snapshot).map_err(unreadable);
        Ok((restore(&self.snapshot)?, self.checkpoint.as_ref().map(restore).transpose()?))
    }
}
