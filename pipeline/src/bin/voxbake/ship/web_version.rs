//! One version of a site. Each file is fetched at an address of its own and checked against its digest, so
//! neither a cache nor a half-finished upload can mix two versions.

use std::io::Read;

use base64::prelude::*;
use flate2::read::GzDecoder;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::folder::File;

/// The page never fetches it.
const LICENCES: &str = "licences.txt";

pub struct Version {
    id: String,
    /// From each file's name to its address.
    addresses: Map<String, Value>,
    /// From each address to the value of an `integrity` attribute.
    digests: Map<String, Value>,
}

impl Version {
    /// `templates` are the texts that the version is then written into.
    pub fn new(files: &[File], templates: &[&str]) -> Self {
        let mut whole = blake3::Hasher::new();
        let mut addresses = Map::new();
        let mut digests = Map::new();
        for file in files.iter().filter(|file| file.name != LICENCES) {
            let address = Self::address_of(file);
            whole.update(address.as_bytes());
            digests.insert(address.clone(), integrity(&file.bytes).into());
            addresses.insert(format!("./{}", file.name), address.into());
        }
        for template in templates {
            whole.update(template.as_bytes());
        }
        Self { id: short(whole.finalize()), addresses, digests }
    }

    /// It changes only with the file's bytes, so an update downloads only what has changed.
    pub fn address_of(file: &File) -> String {
        format!("./{}?v={}", file.name, short(blake3::hash(&file.bytes)))
    }

    pub fn address(&self, name: &str) -> &str {
        self.addresses.get(&format!("./{name}")).and_then(Value::as_str).unwrap_or_default()
    }

    /// For the page's head. `game/web/site.js` reads them.
    pub fn tags(&self) -> String {
        let map = json!({"imports": self.addresses, "integrity": self.digests});
        let map = format!("{map:#}").replace('<', "\\u003c");
        let meta = format!(r#"<meta name="voxcade-version" content="{}">"#, self.id);
        format!("{meta}\n<script type=\"importmap\">\n{map}\n</script>")
    }

    /// The first lines of `game/web/worker.js`.
    pub fn declaration(&self) -> String {
        format!("const SITE = {:#};\n\n", json!({"version": self.id, "digests": self.digests}))
    }
}

fn short(hash: blake3::Hash) -> String {
    hash.to_hex()[..16].to_owned()
}

/// Some servers have the browser unpack a gzipped file on the way, so such a file has two digests.
fn integrity(bytes: &[u8]) -> String {
    let digest = |bytes: &[u8]| format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)));
    let mut unpacked = Vec::new();
    match GzDecoder::new(bytes).read_to_end(&mut unpacked) {
        Ok(_) => format!("{} {}", digest(bytes), digest(&unpacked)),
        Err(_) => digest(bytes),
    }
}
