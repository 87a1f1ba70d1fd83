//! Still pictures, through the `image` crate.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, RgbaImage};

use super::decoded::check_size;
use super::error::PictureFault;
use super::guard::guarded;

/// Reads no more than the header.
fn open(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, PictureFault> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(Limits::default());
    let decoder = reader.into_decoder()?;
    check_size(decoder.dimensions().into(), 1)?;
    Ok(decoder)
}

pub fn size(bytes: &[u8], format: ImageFormat) -> Result<[u32; 2], PictureFault> {
    guarded(PictureFault::Damaged, || Ok(open(bytes, format)?.dimensions().into()))
}

/// Decodes a picture, and turns it upright.
pub fn read(bytes: &[u8], format: ImageFormat) -> Result<RgbaImage, PictureFault> {
    guarded(PictureFault::Damaged, || {
        let mut decoder = open(bytes, format)?;
        let orientation = decoder.orientation()?;
        let mut picture = DynamicImage::from_decoder(decoder)?;
        picture.apply_orientation(orientation);
        Ok(picture.into_rgba8())
    })
}
