//! The pictures that a mesh's materials name, each decoded once.

use std::io::ErrorKind;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{Affine2, Vec2};
use image::ImageFormat;
use voxcade_voxelize::{Texture, Wrap};

use super::error::MeshFault;
use super::loaded::ReadSideFile;
use crate::formats::still;

/// The most texels in all the textures of a mesh: sixteen of 4096 a side.
const MAX_TEXELS: u64 = 1 << 28;
const FORMATS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Bmp, ImageFormat::Tga];

/// A texture that is missing, or in a format that is not read, is left out with a warning. One that is
/// damaged is an error.
#[derive(Default)]
pub struct Textures {
    by_name: HashMap<String, Option<Texture>>,
    texels: u64,
    pub warnings: Vec<String>,
}

impl Textures {
    pub fn side_file(&mut self, name: &str, read: ReadSideFile) -> Result<Option<Texture>, MeshFault> {
        if let Some(known) = self.by_name.get(name) {
            return Ok(known.clone());
        }
        match read(name) {
            Ok(bytes) => self.decode(name, &bytes),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(self.leave_out(name, "was not found")),
            Err(cause) => Err(MeshFault::SideFile { name: name.to_owned(), cause }),
        }
    }

    /// `name` tells it from the mesh's other pictures.
    pub fn decode(&mut self, name: &str, bytes: &[u8]) -> Result<Option<Texture>, MeshFault> {
        if let Some(known) = self.by_name.get(name) {
            return Ok(known.clone());
        }
        // A TGA file has no signature.
        let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(name));
        let Some(format) = format.ok().filter(|format| FORMATS.contains(format)) else {
            return Ok(self.leave_out(name, "is not a PNG, JPEG, WebP, BMP or TGA picture"));
        };
        let damaged = |cause| MeshFault::Texture { name: name.to_owned(), cause };
        let [width, height] = still::size(bytes, format).map_err(damaged)?;
        self.texels += u64::from(width) * u64::from(height);
        if self.texels > MAX_TEXELS {
            return Err(MeshFault::TooMuch { what: "textures", limit: "268,435,456 pixels" });
        }
        let picture = still::read(bytes, format).map_err(damaged)?;
        let texture = Texture {
            size: picture.dimensions().into(),
            texels: Arc::new(picture.into_raw()),
            transform: Affine2::IDENTITY,
            wrap: [Wrap::Repeat; 2],
        };
        self.by_name.insert(name.to_owned(), Some(texture.clone()));
        Ok(Some(texture))
    }

    fn leave_out(&mut self, name: &str, cause: &str) -> Option<Texture> {
        self.warnings.push(format!("its texture `{name}` {cause}, so it was left out"));
        self.by_name.insert(name.to_owned(), None);
        None
    }
}

/// For the formats whose texture coordinates start at the bottom of a picture.
pub fn from_bottom_left() -> Affine2 {
    Affine2::from_scale_angle_translation(Vec2::new(1.0, -1.0), 0.0, Vec2::Y)
}
