//! A glTF document and its one buffer.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::formats::baked::ExportError;

pub const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERSION: u32 = 2;
/// The most bytes of meshes.
const MAX_BUFFER: usize = 1 << 31;

#[derive(Default)]
pub struct Document {
    lists: BTreeMap<&'static str, Vec<Value>>,
    buffer: Vec<u8>,
}

impl Document {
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
        if let Some(parent) = parent {
            match &mut self.list("nodes")[parent]["children"] {
                Value::Array(children) => children.push(index.into()),
                none => *none = json!([index]),
            }
        }
        index
    }

    /// Makes room for a mesh of `bytes`, if the buffer is within its limit with them.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), ExportError> {
        if self.buffer.len() + bytes > MAX_BUFFER {
            return Err(ExportError::GlbTooLarge);
        }
        self.make_room(bytes);
        Ok(())
    }

    /// A large buffer is too much to double.
    fn make_room(&mut self, bytes: usize) {
        if self.buffer.capacity() - self.buffer.len() < bytes {
            self.buffer.reserve_exact(bytes + self.buffer.len().clamp(1 << 16, 1 << 26));
        }
    }

    pub fn add_view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let start = self.buffer.len();
        self.make_room(bytes.len());
        self.buffer.extend_from_slice(bytes);
        self.add_view_from(start, target)
    }

    /// A view of the buffer from `start` to its end.
    fn add_view_from(&mut self, start: usize, target: Option<u32>) -> usize {
        let mut view = json!({"buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    /// Adds an accessor.
    pub fn add_vectors<const WIDTH: usize>(
        &mut self,
        vectors: impl ExactSizeIterator<Item = [f32; WIDTH]>,
        target: Option<u32>,
    ) -> usize {
        let count = vectors.len();
        let start = self.buffer.len();
        self.make_room(4 * WIDTH * count);
        for vector in vectors {
            self.buffer.extend_from_slice(bytemuck::cast_slice(&vector));
        }
        let view = self.add_view_from(start, target);
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][WIDTH - 1];
        self.add(
            "accessors",
            json!({"bufferView": view, "componentType": FLOAT, "count": count, "type": kind}),
        )
    }

    /// The same with its bounds, which glTF wants of positions and of an animation's times.
    pub fn add_bounded<const WIDTH: usize>(
        &mut self,
        vectors: impl ExactSizeIterator<Item = [f32; WIDTH]>,
        target: Option<u32>,
    ) -> usize {
        let mut min = [f32::MAX; WIDTH];
        let mut max = [f32::MIN; WIDTH];
        let measured = vectors.inspect(|vector| {
            for (lane, &value) in vector.iter().enumerate() {
                min[lane] = if value < min[lane] { value } else { min[lane] };
                max[lane] = if value > max[lane] { value } else { max[lane] };
            }
        });
        let index = self.add_vectors(measured, target);
        let accessor = &mut self.list("accessors")[index];
        accessor["min"] = min[..].into();
        accessor["max"] = max[..].into();
        index
    }

    pub fn add_indices(&mut self, indices: &[u32]) -> usize {
        let view = self.add_view(bytemuck::cast_slice(indices), Some(INDEX_BUFFER));
        let count = indices.len();
        let accessor =
            json!({"bufferView": view, "componentType": UNSIGNED_INT, "count": count, "type": "SCALAR"});
        self.add("accessors", accessor)
    }

    /// The file, which is made in the buffer's own memory.
    pub fn finish(mut self) -> Vec<u8> {
        let buffer_length = self.buffer.len() as u32;
        if buffer_length > 0 {
            self.add("buffers", json!({"byteLength": buffer_length}));
        }
        let asset = json!({"version": "2.0", "generator": "voxbake"});
        let mut root = json!({"asset": asset, "scene": 0, "scenes": [{"nodes": [0]}]});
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
        self.buffer
    }
}
