//! A glTF document and its one buffer.

use std::collections::{BTreeMap, BTreeSet};

use bytemuck::Pod;
use serde_json::{Value, json};

use super::layout::{INDEX_BUFFER, Layout, VERTEX_BUFFER};
use super::streams::Streams;
use crate::formats::baked::ExportError;

const VERSION: u32 = 2;
/// The most bytes of meshes.
const MAX_BUFFER: usize = 1 << 31;
const MESHOPT: &str = "EXT_meshopt_compression";

#[derive(Default)]
pub struct Document {
    lists: BTreeMap<&'static str, Vec<Value>>,
    /// The nodes at the top of the scene.
    roots: Vec<usize>,
    used_extensions: BTreeSet<&'static str>,
    required_extensions: BTreeSet<&'static str>,
    buffer: Vec<u8>,
    /// In a compressed file, the data of accessors waits here until the end.
    streams: Option<Streams>,
}

impl Document {
    pub fn new(is_compressed: bool) -> Self {
        Self { streams: is_compressed.then(Streams::default), ..Self::default() }
    }

    /// One of the top-level lists.
    pub fn list(&mut self, name: &'static str) -> &mut Vec<Value> {
        self.lists.entry(name).or_default()
    }

    /// Adds to a list, and returns the index.
    pub fn add(&mut self, list: &'static str, item: Value) -> usize {
        self.list(list).push(item);
        self.list(list).len() - 1
    }

    /// Like `add`, unless the list has an equal item.
    pub fn share(&mut self, list: &'static str, item: Value) -> usize {
        self.list(list).iter().position(|other| *other == item).unwrap_or_else(|| self.add(list, item))
    }

    pub fn add_node(&mut self, node: Value, parent: Option<usize>) -> usize {
        let index = self.add("nodes", node);
        match parent {
            Some(parent) => match &mut self.list("nodes")[parent]["children"] {
                Value::Array(children) => children.push(index.into()),
                none => *none = json!([index]),
            },
            None => self.roots.push(index),
        }
        index
    }

    /// Declares an extension that a reader may ignore.
    pub fn use_extension(&mut self, name: &'static str) {
        self.used_extensions.insert(name);
    }

    pub fn require_extension(&mut self, name: &'static str) {
        self.use_extension(name);
        self.required_extensions.insert(name);
    }

    /// Makes room for a mesh of `bytes`, if the buffer is within its limit with them.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), ExportError> {
        if self.buffer.len() + self.streams.as_ref().map_or(0, Streams::size) + bytes > MAX_BUFFER {
            return Err(ExportError::GlbTooLarge);
        }
        if self.streams.is_none() {
            self.make_room(bytes);
        }
        Ok(())
    }

    /// A large buffer is too much to double.
    fn make_room(&mut self, bytes: usize) {
        if self.buffer.capacity() - self.buffer.len() < bytes {
            self.buffer.reserve_exact(bytes + self.buffer.len().clamp(1 << 16, 1 << 26));
        }
    }

    /// Adds to the buffer, and describes where that lies.
    fn append<T: Pod>(&mut self, items: impl ExactSizeIterator<Item = T>) -> Value {
        let start = self.buffer.len();
        self.make_room(size_of::<T>() * items.len());
        for item in items {
            self.buffer.extend_from_slice(bytemuck::bytes_of(&item));
        }
        let view = json!({"buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start});
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        view
    }

    pub fn add_image(&mut self, png: &[u8]) -> usize {
        let view = self.append(png.iter().copied());
        let view = self.add("bufferViews", view);
        self.add("images", json!({"bufferView": view, "mimeType": "image/png"}))
    }

    /// Only in a compressed file may an item have padding after its components.
    pub fn add_accessor<T: Pod>(&mut self, layout: Layout, items: impl ExactSizeIterator<Item = T>) -> usize {
        let mut accessor = layout.accessor(items.len());
        if let Some(streams) = &mut self.streams {
            let (view, offset) = streams.append(layout, items, self.lists.entry("bufferViews").or_default());
            accessor["bufferView"] = view.into();
            if offset > 0 {
                accessor["byteOffset"] = offset.into();
            }
        } else {
            let mut view = self.append(items);
            if let Some(target) = layout.target {
                view["target"] = target.into();
            }
            accessor["bufferView"] = self.add("bufferViews", view).into();
        }
        self.add("accessors", accessor)
    }

    /// The same with its bounds, which glTF wants of positions and of an animation's times.
    pub fn add_bounded<T: Pod + PartialOrd + Into<Value>, const LANES: usize>(
        &mut self,
        layout: Layout,
        vectors: impl ExactSizeIterator<Item = [T; LANES]>,
    ) -> usize
    where
        [T; LANES]: Pod,
    {
        let mut bounds = None;
        let measured = vectors.inspect(|vector| {
            let [min, max] = bounds.get_or_insert([*vector; 2]);
            for (lane, &value) in vector.iter().enumerate() {
                min[lane] = if value < min[lane] { value } else { min[lane] };
                max[lane] = if value > max[lane] { value } else { max[lane] };
            }
        });
        let index = self.add_accessor(layout, measured);
        let accessor = &mut self.list("accessors")[index];
        for (key, bound) in ["min", "max"].into_iter().zip(bounds.into_iter().flatten()) {
            accessor[key] = bound[..layout.width].into();
        }
        index
    }

    pub fn add_indices(&mut self, indices: &[u32]) -> usize {
        // The highest value of a type restarts a strip, and is no index.
        if self.streams.is_some() && indices.iter().all(|&index| index < u16::MAX.into()) {
            self.add_accessor(Layout::SHORT_INDICES, indices.iter().map(|&index| index as u16))
        } else {
            self.add_accessor(Layout::INDICES, indices.iter().copied())
        }
    }

    /// Compresses each stream into the buffer. Returns the length of the buffer that they are decoded into.
    fn store_streams(&mut self) -> Result<usize, ExportError> {
        let mut decoded_length = 0;
        for stream in self.streams.take().into_iter().flat_map(Streams::into_list) {
            let mut stored = self.append(stream.encode()?.into_iter());
            stored["byteStride"] = stream.stride.into();
            stored["count"] = (stream.bytes.len() / stream.stride).into();
            stored["mode"] =
                if stream.target == Some(INDEX_BUFFER) { "TRIANGLES" } else { "ATTRIBUTES" }.into();
            let mut view =
                json!({"buffer": 1, "byteOffset": decoded_length, "byteLength": stream.bytes.len()});
            view["extensions"][MESHOPT] = stored;
            if let Some(target) = stream.target {
                view["target"] = target.into();
            }
            if stream.target == Some(VERTEX_BUFFER) {
                view["byteStride"] = stream.stride.into();
            }
            self.list("bufferViews")[stream.view] = view;
            decoded_length += stream.bytes.len().next_multiple_of(4);
        }
        Ok(decoded_length)
    }

    /// The file, which is made in the buffer's own memory.
    pub fn finish(mut self) -> Result<Vec<u8>, ExportError> {
        let decoded_length = self.store_streams()?;
        let buffer_length = self.buffer.len() as u32;
        if buffer_length > 0 {
            self.add("buffers", json!({"byteLength": buffer_length}));
        }
        if decoded_length > 0 {
            self.require_extension(MESHOPT);
            self.add(
                "buffers",
                json!({"byteLength": decoded_length, "extensions": {MESHOPT: {"fallback": true}}}),
            );
        }
        self.lists.insert("extensionsUsed", self.used_extensions.into_iter().map(Value::from).collect());
        self.lists
            .insert("extensionsRequired", self.required_extensions.into_iter().map(Value::from).collect());
        let asset = json!({"version": "2.0", "generator": "voxbake"});
        let mut root = json!({"asset": asset, "scene": 0, "scenes": [{"nodes": self.roots}]});
        for (name, list) in self.lists {
            if !list.is_empty() {
                root[name] = list.into();
            }
        }
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let mut chunks = Vec::new();
        chunks.extend((text.len() as u32).to_le_bytes());
        chunks.extend(b"JSON");
        chunks.extend(text);
        if buffer_length > 0 {
            chunks.extend(buffer_length.to_le_bytes());
            chunks.extend(b"BIN\0");
        }
        let file_length = 12 + chunks.len() as u32 + buffer_length;
        let header = [*b"glTF", VERSION.to_le_bytes(), file_length.to_le_bytes()];
        let front = [header.as_flattened(), &chunks].concat();
        self.buffer.reserve_exact(front.len());
        self.buffer.splice(..0, front);
        Ok(self.buffer)
    }
}
