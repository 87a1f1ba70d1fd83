//! How headers and snapshots are stored: as CBOR in zlib.

use std::io::{self, BufReader, Read};

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush};
use serde_json::Value;

use super::error::{StoredError, damaged};

/// The largest that a value may be once it is decompressed.
const MAX_BYTES: u64 = 256 << 20;
/// A byte of CBOR can become 32 bytes of memory, and an object's three some 600, so both are counted.
const MAX_ITEMS: u64 = 1 << 26;
const MAX_OBJECTS: u64 = 1 << 22;

pub fn pack_value(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("a vector takes any bytes");
    miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 3)
}

pub fn unpack_value(body: &[u8]) -> Result<Value, StoredError> {
    let open = || BufReader::new(Inflated { rest: body, state: InflateState::new_boxed(DataFormat::Zlib) });
    measure(open()).map_err(damaged)?;
    ciborium::from_reader(open()).map_err(damaged)
}

/// Refuses CBOR that is past a limit, without keeping any of it.
fn measure(mut cbor: impl Read) -> io::Result<()> {
    let mut bytes = 0_u64;
    let mut items = 1_u64;
    let mut objects = 0;
    let mut head = [0];
    while cbor.read(&mut head)? == 1 {
        let major = head[0] >> 5;
        let width = match head[0] & 31 {
            0..24 => 0,
            code @ 24..28 => 1 << (code - 24),
            _ => return Err(io::Error::other("a value does not state its length")),
        };
        let mut digits = [0; 8];
        cbor.read_exact(&mut digits[8 - width..])?;
        let length = if width == 0 { (head[0] & 31).into() } else { u64::from_be_bytes(digits) };
        let text = if matches!(major, 2 | 3) { length } else { 0 };
        bytes = (bytes + 1 + width as u64).saturating_add(text);
        items = items.saturating_add(if matches!(major, 4 | 5) { length } else { 0 });
        objects += u64::from(major == 5);
        if bytes > MAX_BYTES || items > MAX_ITEMS || objects > MAX_OBJECTS {
            return Err(io::Error::other(format!(
                "it expands past the limit of {} MiB, {MAX_ITEMS} values or {MAX_OBJECTS} objects",
                MAX_BYTES >> 20
            )));
        } else if text > 0 {
            io::copy(&mut cbor.by_ref().take(text), &mut io::sink())?;
        }
    }
    Ok(())
}

struct Inflated<'a> {
    rest: &'a [u8],
    state: Box<InflateState>,
}

impl Read for Inflated<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let result = inflate(&mut self.state, self.rest, into, MZFlush::None);
        self.rest = &self.rest[result.bytes_consumed..];
        result.status.map(|_| result.bytes_written).map_err(|_| io::Error::other("it does not decompress"))
    }
}
