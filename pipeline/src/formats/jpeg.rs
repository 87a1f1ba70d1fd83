//! JPEG.

use image::ImageFormat;

use super::decoded::{Frames, Picture};
use super::error::ReadError;
use super::still;

pub fn recognizes(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xff\xd8\xff")
}

pub fn size(bytes: &[u8]) -> Result<[u32; 2], ReadError> {
    Ok(still::size(bytes, ImageFormat::Jpeg)?)
}

pub fn read(bytes: &[u8], _: Frames) -> Result<Picture, ReadError> {
    Ok(still::read(bytes, ImageFormat::Jpeg)?.into())
}
