//! The bytes of an entry: in memory, or still in the pack that the last build wrote.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use voxcade_pack::{Blob, Entry, Kind};

#[derive(Clone)]
pub enum Body {
    Blob(Blob),
    Left(Arc<OldPack>, Span),
}

/// Where an entry lies in a pack.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Span {
    pub offset: u64,
    pub size: usize,
    pub stored_size: usize,
    pub checksum: [u8; 16],
}

/// A pack of the last build. It stays readable when a new one takes its name.
pub struct OldPack {
    pub file: File,
    pub modified: SystemTime,
}

impl From<Blob> for Body {
    fn from(blob: Blob) -> Self {
        Self::Blob(blob)
    }
}

impl Body {
    /// Whether imports of this kind go into packs unread, and so can be left in one.
    pub fn is_unread(kind: Kind) -> bool {
        matches!(kind, Kind::Model | Kind::Shape | Kind::Palette | Kind::Sound)
    }

    /// For an import that is fresh, or of a kind that later stages read.
    pub fn blob(&self) -> &Blob {
        match self {
            Self::Blob(blob) => blob,
            Self::Left(..) => unreachable!("only what no stage reads is left in a pack"),
        }
    }

    /// Its size before compression.
    pub fn size(&self) -> usize {
        self.span_at(0).size
    }

    pub fn checksum(&self) -> [u8; 16] {
        self.span_at(0).checksum
    }

    /// One that is left in a pack is already stored as the project's packs store it.
    pub fn compressed(&self) -> Self {
        match self {
            Self::Blob(blob) => blob.clone().compressed().into(),
            Self::Left(..) => self.clone(),
        }
    }

    pub fn span_at(&self, offset: u64) -> Span {
        match self {
            Self::Blob(blob) => {
                let (size, stored_size) = (blob.bytes().len(), blob.stored().len());
                Span { offset, size, stored_size, checksum: blob.checksum() }
            }
            Self::Left(_, span) => Span { offset, ..*span },
        }
    }

    pub fn entry(&self, kind: Kind, name: String) -> Entry {
        let span = self.span_at(0);
        Entry::new(kind, name, span.size, span.stored_size, span.checksum)
    }
}

impl OldPack {
    /// From one file to another, the system copies without our reading.
    pub fn copy(&self, range: Range<u64>, to: &mut impl Write) -> io::Result<()> {
        let length = range.end - range.start;
        (&self.file).seek(SeekFrom::Start(range.start))?;
        let copied = io::copy(&mut (&self.file).take(length), to)?;
        if copied == length && self.file.metadata()?.modified()? == self.modified {
            Ok(())
        } else {
            Err(io::Error::other("another program wrote into the last build's pack meanwhile; build again"))
        }
    }
}
