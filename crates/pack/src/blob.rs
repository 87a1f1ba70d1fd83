//! The bytes of one entry.

use std::sync::Arc;

use crate::layout::checksum;

/// The bytes of an entry, with their checksum. Clones share the bytes.
#[derive(Clone, Debug)]
pub struct Blob {
    bytes: Arc<Vec<u8>>,
    compressed: Option<Arc<Vec<u8>>>,
    checksum: [u8; 16],
}

impl Blob {
    /// Takes the bytes and sums them.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { checksum: checksum(&bytes), bytes: Arc::new(bytes), compressed: None }
    }

    /// The same, to be stored compressed if that makes it smaller.
    #[must_use]
    pub fn compressed(self) -> Self {
        let compressed = miniz_oxide::deflate::compress_to_vec_zlib(&self.bytes, 6);
        if compressed.len() < self.bytes.len() {
            Self { compressed: Some(compressed.into()), ..self }
        } else {
            self
        }
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The name of a shape or a palette with these bytes: their checksum in hexadecimal.
    pub fn content_name(&self) -> String {
        format!("{:032x}", u128::from_be_bytes(self.checksum))
    }

    /// The first 16 bytes of the BLAKE3 hash of the bytes.
    pub fn checksum(&self) -> [u8; 16] {
        self.checksum
    }

    /// The bytes as a pack holds them.
    pub fn stored(&self) -> &[u8] {
        self.compressed.as_ref().unwrap_or(&self.bytes)
    }
}
