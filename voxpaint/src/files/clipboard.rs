//! Copied voxels as text for the system's clipboard: a heading, then a deflated `.vox` file in Base64.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use voxcade_voxel::vox;

use crate::document::Document;

const HEADING: &str = "voxpaint voxels ";
/// A full part is 64 MiB.
const MAX_BYTES: u64 = 80 << 20;

pub fn to_text(model: &Document) -> String {
    let file = vox::write(&model.to_scene());
    let mut deflated = Vec::new();
    // Reading from memory cannot fail.
    ZlibEncoder::new(&file[..], Compression::fast()).read_to_end(&mut deflated).ok();
    HEADING.to_owned() + &STANDARD.encode(deflated)
}

/// None for any other text.
pub fn from_text(text: &str) -> Option<Document> {
    let deflated = STANDARD.decode(text.trim().strip_prefix(HEADING)?).ok()?;
    let mut file = Vec::new();
    ZlibDecoder::new(&deflated[..]).take(MAX_BYTES).read_to_end(&mut file).ok()?;
    Some(vox::read(&file).ok()?.scene.into())
}
