//! The data of a compressed file. All accessors of one layout share a view, which is compressed as a whole.

use std::collections::BTreeMap;

use bytemuck::Pod;
use serde_json::Value;

use super::layout::{INDEX_BUFFER, Layout};
use crate::formats::baked::ExportError;

/// The only version of the vertex codec that `EXT_meshopt_compression` allows. It has no levels.
const VERTEX_CODEC: i32 = 0;

#[derive(Default)]
pub struct Streams(BTreeMap<Layout, Stream>);

pub struct Stream {
    /// Its index among the buffer views.
    pub view: usize,
    pub target: Option<u32>,
    /// Bytes an item.
    pub stride: usize,
    pub bytes: Vec<u8>,
}

impl Streams {
    /// Returns the view of the items and their offset in it. A new stream keeps a place in `views`.
    pub fn append<T: Pod>(
        &mut self,
        layout: Layout,
        items: impl Iterator<Item = T>,
        views: &mut Vec<Value>,
    ) -> (usize, usize) {
        let stream = self.0.entry(layout).or_insert_with(|| {
            views.push(Value::Null);
            Stream { view: views.len() - 1, target: layout.target, stride: size_of::<T>(), bytes: Vec::new() }
        });
        let offset = stream.bytes.len();
        for item in items {
            stream.bytes.extend_from_slice(bytemuck::bytes_of(&item));
        }
        (stream.view, offset)
    }

    /// Bytes before compression.
    pub fn size(&self) -> usize {
        self.0.values().map(|stream| stream.bytes.len()).sum()
    }

    pub fn into_list(self) -> impl Iterator<Item = Stream> {
        self.0.into_values()
    }
}

impl Stream {
    pub fn encode(&self) -> Result<Vec<u8>, ExportError> {
        let encoded = match self.stride {
            _ if self.target == Some(INDEX_BUFFER) => self.encode_indices(),
            4 => self.encode_items::<4>(),
            8 => self.encode_items::<8>(),
            12 => self.encode_items::<12>(),
            _ => self.encode_items::<16>(),
        };
        encoded.map_err(|error| ExportError::Compression(error.to_string()))
    }

    fn encode_items<const STRIDE: usize>(&self) -> meshopt::Result<Vec<u8>> {
        meshopt::encode_vertex_buffer_level(self.bytes.as_chunks::<STRIDE>().0, 0, Some(VERTEX_CODEC))
    }

    fn encode_indices(&self) -> meshopt::Result<Vec<u8>> {
        let indices: Vec<u32> = match self.stride {
            2 => self.bytes.as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes).into()).collect(),
            _ => self.bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect(),
        };
        let vertex_count = indices.iter().max().map_or(0, |&highest| highest as usize + 1);
        meshopt::encode_index_buffer(&indices, vertex_count)
    }
}
