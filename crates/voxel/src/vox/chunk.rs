//! The framing of a `.vox` file: chunks, and the numbers, strings and dictionaries in them.

use super::error::Error;
use crate::Attributes;

/// A chunk starts with its id, the length of its content and the length of its children.
const HEADER: usize = 12;
/// The `MAIN` chunk follows `VOX ` and the version.
pub(super) const MAIN_OFFSET: usize = 8;

/// Which chunk of a file something came from.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pub id: [u8; 4],
    pub offset: usize,
}

impl Location {
    pub fn error(self, cause: impl Into<String>) -> Error {
        Error::Chunk { chunk: self.id.escape_ascii().to_string(), offset: self.offset, cause: cause.into() }
    }
}

/// A chunk whose content is read from the front.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub location: Location,
    pub content: &'a [u8],
    pub children: &'a [u8],
}

impl<'a> Chunk<'a> {
    /// The chunk that starts at `offset` and must end within `bytes`.
    pub fn at(bytes: &'a [u8], offset: usize) -> Result<Self, Error> {
        let rest = bytes.get(offset..).unwrap_or_default();
        let location = Location { id: std::array::from_fn(|i| rest.get(i).copied().unwrap_or(b'?')), offset };
        let (header, body) =
            rest.split_at_checked(HEADER).ok_or_else(|| location.error("the file is cut short here"))?;
        let mut lengths = Self { location, content: &header[4..], children: &[] };
        let content_length = u64::from(lengths.u32()?);
        let children_length = u64::from(lengths.u32()?);
        let claimed = content_length + children_length;
        let left = body.len();
        if claimed > left as u64 {
            return Err(location.error(format!(
                "it claims {claimed} bytes but only {left} follow; the file is cut short or damaged"
            )));
        }
        let (content, rest) = body.split_at(content_length as usize);
        Ok(Self { location, content, children: &rest[..children_length as usize] })
    }

    /// Where its children start, while nothing has been read.
    pub fn children_offset(&self) -> usize {
        self.location.offset + HEADER + self.content.len()
    }

    /// Where the next chunk starts, while nothing has been read.
    pub fn end(&self) -> usize {
        self.children_offset() + self.children.len()
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8], Error> {
        self.content.split_off(..length).ok_or_else(|| self.location.error("its content ends too early"))
    }

    pub fn u32(&mut self) -> Result<u32, Error> {
        self.take(4).map(bytemuck::pod_read_unaligned).map(u32::from_le)
    }

    /// A count of `things` that each take at least `size` of the bytes that are left.
    pub fn count(&mut self, size: usize, things: &str) -> Result<usize, Error> {
        let count = self.u32()? as usize;
        let room = self.content.len() / size;
        if count > room {
            return Err(self.location.error(format!("it claims {count} {things} but has room for {room}")));
        }
        Ok(count)
    }

    pub fn dict(&mut self) -> Result<Attributes, Error> {
        let mut attributes = Attributes::new();
        for _ in 0..self.count(8, "attributes")? {
            let key = self.text()?;
            let value = self.text()?;
            attributes.insert(key, value);
        }
        Ok(attributes)
    }

    /// UTF-8, or else Latin-1, which old versions on Windows wrote.
    fn text(&mut self) -> Result<String, Error> {
        let length = self.count(1, "bytes of text")?;
        let bytes = self.take(length)?;
        Ok(match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().copied().map(char::from).collect(),
        })
    }
}

/// A `.vox` file being written.
pub(super) struct Output(Vec<u8>);

impl Output {
    pub fn new(version: u32) -> Self {
        Self([*b"VOX ", version.to_le_bytes(), *b"MAIN", [0; 4], [0; 4]].concat())
    }

    pub fn u32(&mut self, value: u32) {
        self.bytes(&value.to_le_bytes());
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    pub fn dict(&mut self, attributes: &Attributes) {
        self.u32(attributes.len() as u32);
        for text in attributes.iter().flat_map(|(key, value)| [key, value]) {
            self.u32(text.len() as u32);
            self.bytes(text.as_bytes());
        }
    }

    /// Adds a chunk without children, whose content `fill` writes.
    pub fn chunk<T>(&mut self, id: &[u8; 4], fill: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.0.len();
        self.bytes(id);
        self.bytes(&[0; 8]);
        let result = fill(self);
        self.set_length(start + 4, start + HEADER);
        result
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.set_length(MAIN_OFFSET + 8, MAIN_OFFSET + HEADER);
        self.0
    }

    /// Stores at the offset `field` how many bytes have been written since the offset `from`.
    fn set_length(&mut self, field: usize, from: usize) {
        let length = (self.0.len() - from) as u32;
        self.0[field..field + 4].copy_from_slice(&length.to_le_bytes());
    }
}
