//! The trimmed picture of one frame, as it waits between its import and the atlas.
//!
//! Most wait as their pixels. A small PNG of a vast picture waits as its file instead, so that an atlas
//! that is past a limit can be refused before memory is taken for any of its pictures.

mod pixels;

use std::borrow::Cow;

use image::RgbaImage;
pub use pixels::{Crop, Ink};
use serde::{Deserialize, Serialize};
use voxcade_pack::{Blob, Page};

use crate::formats::png::Rows;

/// A PNG waits as its file if it has this many pixels, and this many for each of its bytes.
const MANY_PIXELS: u64 = 1 << 20;
const MANY_PIXELS_A_BYTE: u64 = 16;
/// No page starts like this.
const FILE_MARK: [u8; 4] = *b"FILE";
/// The bytes of a page before its pixels.
const PAGE_HEADER: u64 = 32;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub trim: bool,
    pub bleed: bool,
}

/// A trimmed picture, and where it was in the whole one.
pub struct Trimmed {
    /// [`Waiting::decode`] reads it.
    pub blob: Blob,
    pub crop: Crop,
    pub whole_size: [u32; 2],
}

/// What stands before the file of a picture that waits as its file.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct FileHeader {
    mark: [u8; 4],
    crop: Crop,
    /// 1 if it has clear pixels for colour to bleed into.
    bleeds: u32,
    /// Of its pixels before that.
    hash: [u8; 32],
}

impl Trimmed {
    pub fn of(picture: RgbaImage, options: Options) -> Self {
        let whole_size: [u32; 2] = picture.dimensions().into();
        let crop =
            if options.trim { Ink::of(&picture).unwrap_or(Crop::BLANK) } else { Crop::whole(whole_size) };
        let mut bytes = picture.into_raw();
        let pixels = bytes.as_chunks_mut().0;
        // The kept rows move to the front, since a copy of a large picture costs much memory.
        let mut length = 0;
        for y in 0..whole_size[1] {
            if let Some(columns) = crop.columns_in(y) {
                let row = y as usize * whole_size[0] as usize;
                pixels.copy_within(row + columns.start..row + columns.end, length);
                length += columns.len();
            }
        }
        let pixels = &mut pixels[..length];
        let has_clear = pixels::blacken_clear(pixels);
        if options.bleed && has_clear {
            pixels::bleed(pixels, crop.size[0] as usize);
        }
        Self { blob: Page::new(crop.size, pixels).encode(), crop, whole_size }
    }

    /// None unless the file is an undamaged PNG that is worth keeping as it is.
    pub fn of_vast_png(file: &[u8], options: Options) -> Option<Self> {
        let mut rows = Rows::open(file)?;
        let whole_size = rows.size();
        let pixel_count = u64::from(whole_size[0]) * u64::from(whole_size[1]);
        if pixel_count < MANY_PIXELS.max(file.len() as u64 * MANY_PIXELS_A_BYTE) {
            return None;
        }
        let is_opaque = rows.is_opaque();
        let mut crop = Crop::whole(whole_size);
        if options.trim && !is_opaque {
            let mut ink = Ink::default();
            for y in 0..whole_size[1] {
                ink.add_row(y, rows.next_row().ok()?);
            }
            crop = ink.0.unwrap_or(Crop::BLANK);
        }
        let mut hasher = blake3::Hasher::new();
        let mut has_clear = false;
        each_cropped_row(file, crop, |row| {
            has_clear |= !is_opaque && pixels::blacken_clear(row);
            hasher.update(row.as_flattened());
        })?;
        let bleeds = u32::from(options.bleed && has_clear);
        let header = FileHeader { mark: FILE_MARK, crop, bleeds, hash: hasher.finalize().into() };
        Some(Self { blob: Blob::new([bytemuck::bytes_of(&header), file].concat()), crop, whole_size })
    }
}

/// None if the file is damaged.
fn each_cropped_row(file: &[u8], crop: Crop, mut visit: impl FnMut(&mut [[u8; 4]])) -> Option<()> {
    let mut rows = Rows::open(file)?;
    for y in 0..crop.corner[1] + crop.size[1] {
        let row = rows.next_row().ok()?;
        if let Some(columns) = crop.columns_in(y) {
            visit(&mut row[columns]);
        }
    }
    Some(())
}

/// Equal for two pictures only if their pixels are.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity {
    pub size: [u32; 2],
    hash: [u8; 32],
    is_yet_to_bleed: bool,
}

/// The bytes of a page of this size.
pub fn page_bytes([width, height]: [u32; 2]) -> u64 {
    PAGE_HEADER + 4 * u64::from(width) * u64::from(height)
}

/// A view of a [`Trimmed::blob`].
#[derive(Clone, Copy)]
pub enum Waiting<'a> {
    Pixels(Page<'a>),
    File(FileHeader, &'a [u8]),
}

impl<'a> Waiting<'a> {
    pub fn decode(blob: &'a Blob) -> Self {
        let bytes = blob.bytes();
        if bytes.starts_with(&FILE_MARK) {
            let (header, file) = bytes.split_at(size_of::<FileHeader>());
            Self::File(bytemuck::pod_read_unaligned(header), file)
        } else {
            Self::Pixels(Page::decode(bytes).expect("an importer wrote this"))
        }
    }

    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Pixels(page) => page.size,
            Self::File(header, _) => header.crop.size,
        }
    }

    /// Its bytes as a page, which is what budgets count.
    pub fn page_bytes(&self) -> u64 {
        page_bytes(self.size())
    }

    pub fn identity(&self) -> Identity {
        let size = self.size();
        match self {
            Self::Pixels(page) => Identity {
                size,
                hash: blake3::hash(page.pixels.as_flattened()).into(),
                is_yet_to_bleed: false,
            },
            Self::File(header, _) => {
                Identity { size, hash: header.hash, is_yet_to_bleed: header.bleeds == 1 }
            }
        }
    }

    pub fn pixels(&self) -> Cow<'a, [[u8; 4]]> {
        match *self {
            Self::Pixels(page) => page.pixels.into(),
            Self::File(header, file) => {
                let [width, height] = header.crop.size.map(|side| side as usize);
                let mut pixels = Vec::with_capacity(width * height);
                each_cropped_row(file, header.crop, |row| pixels.extend_from_slice(row))
                    .expect("its importer read these rows");
                pixels::blacken_clear(&mut pixels);
                if header.bleeds == 1 {
                    pixels::bleed(&mut pixels, width);
                }
                pixels.into()
            }
        }
    }
}
