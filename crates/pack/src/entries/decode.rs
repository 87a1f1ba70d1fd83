//! Decoding entries, so that any error names the entry.

use super::malformed::Malformed;
use crate::{Blob, Error, Kind, Pack};

pub fn to_json(value: &impl serde::Serialize) -> Blob {
    Blob::new(serde_json::to_vec(value).expect("entries have only text keys"))
}

pub fn decode_entry<'a, T>(
    pack: &'a Pack,
    kind: Kind,
    name: &str,
    decode: impl FnOnce(&'a [u8]) -> Result<T, Malformed>,
) -> Result<T, Error> {
    decode(pack.bytes(kind, name)?).map_err(|cause| Error::in_entry(kind, name, cause))
}

pub fn decode_json<T: serde::de::DeserializeOwned>(
    pack: &Pack,
    kind: Kind,
    name: &str,
    is_valid: impl FnOnce(&T) -> bool,
) -> Result<T, Error> {
    decode_entry(pack, kind, name, |bytes| {
        let value = serde_json::from_slice(bytes)?;
        if is_valid(&value) { Ok(value) } else { Err(Malformed::Values) }
    })
}
