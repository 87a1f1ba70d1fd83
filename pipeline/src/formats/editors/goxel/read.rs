//! From a file to a part for each layer.

use voxcade_voxel::Swatch;

use super::image::Image;
use super::layers;
use crate::formats::editors::fault::Result;
use crate::formats::editors::input::gunzip;
use crate::formats::editors::reading::Reading;
use crate::formats::true_color::Part;

/// Early versions of Goxel compress the whole file.
pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Part> {
    let bytes = gunzip(bytes)?;
    let image = Image::parse(&bytes)?;
    let mut parts = Vec::new();
    for (index, layer) in image.layers.iter().enumerate() {
        let finish = layer.material.and_then(|material| image.finishes.get(material)).copied();
        let finish = finish.unwrap_or(Swatch::matt([0; 3]).finish());
        let mut part = Part::shape(&layer.name, layers::voxels(&image, index, finish, reading)?);
        part.is_hidden = !layer.is_shown();
        parts.push(part);
    }
    Ok(Part::group("", parts))
}

/// What a file has that is not read.
pub fn extras(bytes: &[u8]) -> Vec<&'static str> {
    let extras = gunzip(bytes).and_then(|bytes| Ok(Image::parse(&bytes)?.extras));
    extras.unwrap_or_default().into_iter().collect()
}
