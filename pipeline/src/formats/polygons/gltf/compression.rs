//! Views that are compressed with meshopt, as `export --compress` and gltfpack write them.

use bytemuck::Pod;
use serde::Deserialize;

pub const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
/// No stream unpacks to more than this many times its length.
const BEST_RATIO: usize = 1024;

type Decode = fn(&[u8], usize) -> Option<Vec<u8>>;

/// By the words of four bytes in a vertex, from 1. The crate wants that number as a type.
const VERTEX_DECODERS: [Decode; 8] = [
    vertices::<[u32; 1]>,
    vertices::<[u32; 2]>,
    vertices::<[u32; 3]>,
    vertices::<[u32; 4]>,
    vertices::<[u32; 5]>,
    vertices::<[u32; 6]>,
    vertices::<[u32; 7]>,
    vertices::<[u32; 8]>,
];

/// What the extension says of a view.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Compressed {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

impl Compressed {
    pub fn unpacked_length(&self) -> usize {
        self.count.saturating_mul(self.byte_stride)
    }

    /// Only the filters that suit positions, texture coordinates and colours are known.
    pub fn unpack(&self, packed: &[u8]) -> Option<Vec<u8>> {
        let count = self.count;
        if self.unpacked_length() > packed.len() * BEST_RATIO {
            return None;
        }
        let bytes = match (self.mode.as_str(), self.byte_stride) {
            ("TRIANGLES", _) if !count.is_multiple_of(3) => None,
            ("TRIANGLES", 2) => bytes_of(meshopt::decode_index_buffer::<u16>(packed, count)),
            ("TRIANGLES", 4) => bytes_of(meshopt::decode_index_buffer::<u32>(packed, count)),
            ("INDICES", 2) => bytes_of(meshopt::decode_index_sequence::<u16>(packed, count)),
            ("INDICES", 4) => bytes_of(meshopt::decode_index_sequence::<u32>(packed, count)),
            ("ATTRIBUTES", stride @ 4..) if stride.is_multiple_of(4) => {
                VERTEX_DECODERS.get(stride / 4 - 1)?(packed, count)
            }
            _ => None,
        }?;
        match (self.filter.as_deref(), self.byte_stride) {
            (None | Some("NONE"), _) => Some(bytes),
            (Some("EXPONENTIAL"), 4..) => Some(filtered(&bytes, meshopt::decode_filter_exp::<1>)),
            (Some("COLOR"), 4) => Some(filtered(&bytes, meshopt::decode_filter_color::<u8>)),
            (Some("COLOR"), 8) => Some(filtered(&bytes, meshopt::decode_filter_color::<u16>)),
            _ => None,
        }
    }
}

fn bytes_of<T: Pod>(decoded: meshopt::Result<Vec<T>>) -> Option<Vec<u8>> {
    Some(bytemuck::cast_slice(&decoded.ok()?).to_vec())
}

fn vertices<T: Pod + Default>(packed: &[u8], count: usize) -> Option<Vec<u8>> {
    bytes_of(meshopt::decode_vertex_buffer::<T>(packed, count))
}

fn filtered<T: Pod>(bytes: &[u8], filter: fn(&mut [T])) -> Vec<u8> {
    let mut items = bytemuck::pod_collect_to_vec(bytes);
    filter(&mut items);
    bytemuck::cast_slice(&items).to_vec()
}
