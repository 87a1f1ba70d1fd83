//! A glTF document and its one buffer.

use std::array::from_fn;
use std::collections::BTreeMap;

use serde_json::{Value, json};

pub const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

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

    pub fn add_view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.extend_from_slice(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    /// An accessor of vectors of `width` numbers each.
    pub fn add_floats(&mut self, values: &[f32], width: usize, target: Option<u32>) -> usize {
        let accessor = json!({
            "bufferView": self.add_view(bytemuck::cast_slice(values), target), "componentType": FLOAT, "count": values.len() / width,
            "type": (["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1]),
        });
        self.add("accessors", accessor)
    }

    /// The same with its bounds, which glTF wants of positions and of an animation's times.
    pub fn add_bounded<const WIDTH: usize>(
        &mut self,
        vectors: &[[f32; WIDTH]],
        target: Option<u32>,
    ) -> usize {
        let (mut min, mut max) = ([f32::MAX; WIDTH], [f32::MIN; WIDTH]);
        for vector in vectors {
            min = from_fn(|lane| if vector[lane] < min[lane] { vector[lane] } else { min[lane] });
            max = from_fn(|lane| if vector[lane] > max[lane] { vector[lane] } else { max[lane] });
        }
        let index = self.add_floats(vectors.as_flattened(), WIDTH, target);
        let accessor = &mut self.list("accessors")[index];
        (accessor["min"], accessor["max"]) = (min[..].into(), max[..].into());
        index
    }

    pub fn add_indices(&mut self, indices: &[u32]) -> usize {
        let view = self.add_view(bytemuck::cast_slice(indices), Some(INDEX_BUFFER));
        self.add("accessors", json!({"bufferView": view, "componentType": UNSIGNED_INT, "count": indices.len(), "type": "SCALAR"}))
    }

    pub fn finish(mut self) -> Vec<u8> {
        if !self.buffer.is_empty() {
            self.add("buffers", json!({"byteLength": self.buffer.len()}));
        }
        let mut root = json!({"asset": {"version": "2.0", "generator": "voxbake"}, "scene": 0, "scenes": [{"nodes": [0]}]});
        self.lists
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
            .for_each(|(name, list)| root[name] = list.into());
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let mut file = b"glTF\x02\0\0\0\0\0\0\0".to_vec();
        for (kind, chunk) in
            [(*b"JSON", text), (*b"BIN\0", self.buffer)].into_iter().filter(|(_, chunk)| !chunk.is_empty())
        {
            file.extend([(chunk.len() as u32).to_le_bytes(), kind].as_flattened());
            file.extend(chunk);
        }
        let length = file.len() as u32;
        file[8..12].copy_from_slice(&length.to_le_bytes());
        file
    }
}
