//! The bytes of a glTF file's buffers and views, wherever they are kept.

use std::cell::{Cell, OnceCell};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::Document;
use gltf::buffer::{Source, View};
use percent_encoding::percent_decode_str;

use super::compression::{self, Compressed};
use crate::formats::polygons::error::MeshFault;
use crate::formats::polygons::loaded::ReadSideFile;

/// For all buffers, and again for all that is unpacked from them.
const MAX_BYTES: usize = 1 << 30;
const TOO_MANY_BYTES: MeshFault = MeshFault::TooMuch { what: "buffers", limit: "1 GiB" };

/// What a `uri` stands for.
pub enum Uri {
    Bytes(Vec<u8>),
    File(String),
}

impl Uri {
    /// None if its data is damaged.
    pub fn parse(uri: &str) -> Option<Self> {
        let Some(data) = uri.strip_prefix("data:") else {
            let path = uri.strip_prefix("file://").unwrap_or(uri);
            return Some(Self::File(percent_decode_str(path).decode_utf8_lossy().into_owned()));
        };
        let (_, encoded) = data.split_once(";base64,")?;
        STANDARD_NO_PAD.decode(encoded.trim_end_matches('=')).ok().map(Self::Bytes)
    }
}

pub struct Buffers {
    buffers: Vec<Vec<u8>>,
    /// For each view, if it is compressed and has been used.
    unpacked: Vec<OnceCell<Vec<u8>>>,
    unpacked_bytes: Cell<usize>,
}

impl Buffers {
    /// `chunk` is the binary part of a GLB file.
    pub fn load(
        document: &Document,
        mut chunk: Option<Vec<u8>>,
        read: ReadSideFile,
    ) -> Result<Self, MeshFault> {
        let mut buffers = Vec::new();
        let mut total = 0;
        for buffer in document.buffers() {
            let is_fallback = compression::EXTENSIONS.into_iter().any(|name| {
                buffer.extension_value(name).is_some_and(|extension| extension["fallback"] == true)
            });
            if is_fallback {
                buffers.push(Vec::new());
                continue;
            }
            let mut what = format!("buffer {}", buffer.index());
            let bytes = match buffer.source() {
                Source::Bin => chunk.take(),
                Source::Uri(uri) => match Uri::parse(uri) {
                    Some(Uri::File(name)) => {
                        what = format!("its buffer `{name}`");
                        Some(read(&name).map_err(|cause| MeshFault::SideFile { name, cause })?)
                    }
                    Some(Uri::Bytes(bytes)) => Some(bytes),
                    None => None,
                },
            };
            let bytes =
                bytes.filter(|bytes| bytes.len() >= buffer.length()).ok_or(MeshFault::DamagedPart(what))?;
            total += bytes.len();
            if total > MAX_BYTES {
                return Err(TOO_MANY_BYTES);
            }
            buffers.push(bytes);
        }
        Ok(Self {
            buffers,
            unpacked: vec![OnceCell::new(); document.views().len()],
            unpacked_bytes: Cell::new(0),
        })
    }

    pub fn view(&self, view: &View) -> Result<&[u8], MeshFault> {
        let damaged = || MeshFault::DamagedPart(format!("buffer view {}", view.index()));
        let Some(extension) = compression::EXTENSIONS.into_iter().find_map(|name| view.extension_value(name))
        else {
            return self.slice(view.buffer().index(), view.offset(), view.length()).ok_or_else(damaged);
        };
        let unpacked = &self.unpacked[view.index()];
        if let Some(bytes) = unpacked.get() {
            return Ok(bytes);
        }
        let compressed: Compressed = serde_json::from_value(extension.clone()).map_err(|_| damaged())?;
        self.unpacked_bytes.set(self.unpacked_bytes.get().saturating_add(compressed.unpacked_length()));
        if self.unpacked_bytes.get() > MAX_BYTES {
            return Err(TOO_MANY_BYTES);
        }
        let packed = self.slice(compressed.buffer, compressed.byte_offset, compressed.byte_length);
        let bytes = packed.and_then(|packed| compressed.unpack(packed)).ok_or_else(damaged)?;
        Ok(unpacked.get_or_init(|| bytes))
    }

    fn slice(&self, buffer: usize, offset: usize, length: usize) -> Option<&[u8]> {
        self.buffers.get(buffer)?.get(offset..)?.get(..length)
    }
}
